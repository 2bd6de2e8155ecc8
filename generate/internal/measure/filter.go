package measure

import (
	"cmp"
	"path"
	"strings"
	"time"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// filter says which work a report keeps.
type filter struct {
	report.Filter
	zone   *time.Location
	plans  map[*worklog.Plan]bool // those that it names; all, if it names none
	people map[string]bool        // the labels of those that it names

	inGit       *commits.Range // nil unless it names commits
	rows        []commitRow    // the commits from which the report's are chosen
	rangeShares []float64      // with a range, the part of each step that belongs to it, by step id
}

func newFilter(o Options, w *work) filter {
	f := filter{Filter: o.Filter, zone: o.Zone, plans: plansNamed(o.Filter.Plan, w.log.Plans),
		people: w.log.People.Select(o.Filter.Person), inGit: o.rangeInGit()}
	f.rows, f.rangeShares = w.commits.selectRows(f.inGit != nil, w.stepCount)
	return f
}

// rangeInGit returns the commits that the filter names, or nil if it names no range.
func (o Options) rangeInGit() *commits.Range {
	if o.Filter.Commits == "" {
		return nil
	}
	return cmp.Or(o.Range, &commits.Range{})
}

func (f filter) inPeriod(at int64) bool { return at >= int64(f.Since) && f.byEnd(at) }
func (f filter) byEnd(at int64) bool    { return f.Until == 0 || at <= int64(f.Until) }

func (f filter) keepsSession(s *session) bool {
	return f.keepsPerson(s) && (f.Session == "" || s.under(f.Session))
}

func (f filter) keepsPerson(s *session) bool {
	return f.Person == "" || f.people[s.Person]
}
func (f filter) keepsPlan(p *worklog.Plan) bool { return f.Plan == "" || f.plans[p] }
func (f filter) keepsBranch(st *step) bool {
	return f.Branch == "" || namekey.Equal(st.Branch, f.Branch)
}

// keepsStep reports whether a step of a kept session is kept.
func (f filter) keepsStep(st *step) bool {
	return f.keepsApartFromRange(st) && (f.Commits == "" || f.rangeShares[st.id] > 0)
}

func (f filter) keepsApartFromRange(st *step) bool {
	return f.inPeriod(st.Start) && f.keepsPlan(st.lane.plan) && f.keepsBranch(st)
}

// keepsLoose reports whether the filter keeps something that has a time, but no plan, no branch and no commit.
func (f filter) keepsLoose(at int64) bool {
	return f.inPeriod(at) && f.Plan == "" && f.Branch == "" && f.Commits == ""
}

// namesWork reports whether the filter names one piece of work. Plans which that work never touched are no part of it.
func (f filter) namesWork() bool { return f.picksSteps() || f.Commits != "" }

// picksSteps reports whether the filter asks what only a step can tell.
func (f filter) picksSteps() bool { return f.Session != "" || f.Branch != "" || f.Person != "" }

// cutsTasks reports whether the filter may keep only a part of a finished task.
func (f filter) cutsTasks() bool { return f.namesWork() || f.Since != 0 }

// covers reports whether a task's reviews and findings belong in the report, given its kept usage.
func (f filter) covers(kept report.Usage) bool { return !f.cutsTasks() || kept != report.Usage{} }

// planMatchers are the ways in which --plan names a plan, strictest first. All texts are in lower case.
var planMatchers = []func(name, file, title string) bool{
	func(name, file, _ string) bool { return file == name || strings.HasSuffix(name, "/"+file) },
	func(name, file, title string) bool {
		sameFile := strings.TrimSuffix(path.Base(file), ".md") == strings.TrimSuffix(name, ".md")
		return sameFile || title == strings.TrimSuffix(name, " implementation plan")
	},
	func(name, file, title string) bool {
		return strings.Contains(path.Base(file), name) || strings.Contains(title, name)
	},
}

// plansNamed finds the plans that a name stands for, by the first matcher that finds any.
func plansNamed(name string, plans []worklog.Plan) map[*worklog.Plan]bool {
	folded := strings.ToLower(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	found := map[*worklog.Plan]bool{}
	for _, matches := range planMatchers {
		for i := range plans {
			p := &plans[i]
			file, title := revealPlanNames(p, name)
			if name == "" || matches(folded, strings.ToLower(file), strings.ToLower(title)) {
				found[p] = true
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// planTitle leaves out the words with which Superpowers ends every plan's title.
func planTitle(p *worklog.Plan) string {
	title := strings.TrimSuffix(namekey.Display(p.Title), planTitleSuffix)
	return cmp.Or(strings.TrimRight(title, " -–—:"), p.Path)
}
