package export

import (
	"cmp"
	"strconv"
	"strings"

	"octimings/generate/internal/report"
)

// commit leaves the cost empty for a commit that no recorded work made, and the lines where they are unknown.
func (c *record) commit(commit *report.Commit) {
	hasLines := commit.LinesFrom != report.FromNowhere
	c.text("commit", commit.ID)
	c.time("time", commit.At)
	c.text("subject", commit.Subject)
	c.flag("recorded", commit.Recorded)
	c.text("plan", orZero(commit.Plan))
	c.text("tasks", strings.Join(commit.Tasks, " "))
	c.text("session_id", commit.Session)
	c.known("files", float64(commit.Files), hasLines)
	c.known("lines_added", float64(commit.Added), hasLines)
	c.known("lines_removed", float64(commit.Removed), hasLines)
	c.text("lines_from", string(commit.LinesFrom))
	c.known("recorded_cost_usd", commit.Cost.Recorded, commit.Recorded)
	c.known("estimated_cost_usd", commit.Cost.Estimated, commit.Recorded && (commit.Cost.Estimated > 0 || !commit.Partial))
	c.flag("cost_partial", commit.Partial)
	c.flag("merge", commit.Merge)
	c.count("squashed", commit.Squashed)
	c.text("url", commit.URL)
}

// committed adds a task's commits and lines at the end of its row.
func (c *record) committed(sum report.Committed) {
	lines := orZero(sum.Lines)
	c.last("commit_count", when(sum.CommitCount > 0, strconv.Itoa(sum.CommitCount)))
	c.last("files", when(sum.Lines != nil, strconv.Itoa(lines.Files)))
	c.last("lines_added", when(sum.Lines != nil, strconv.Itoa(lines.Added)))
	c.last("lines_removed", when(sum.Lines != nil, strconv.Itoa(lines.Removed)))
	c.last("lines_from_edits", when(sum.Lines != nil, strconv.FormatBool(sum.LinesFromEdits)))
}

// commits lists the latest commits, or all those of a range, and the cost by folder.
func (t *terminal) commits(p *report.Project) {
	if len(p.Commits) == 0 {
		return
	}
	shown := p.Commits
	if t.r.Filter.Commits == "" {
		shown = shown[max(0, len(shown)-topRows):]
	}
	t.section("Commits", commitTable(p, shown, oneLine))
	if earlier := len(p.Commits) - len(shown); earlier > 0 {
		t.note("And " + report.Plural(earlier, "earlier commit") + "; --format csv --table commits lists all.")
	}
	t.note(join(" ",
		when(p.Code.LeftOut.Total() > 0, "Lines leave out lock files, generated files and plans."),
		when(p.Code.LinesFromEdits, "Those marked ~ come from recorded edits, since git no longer has the commit.")))
	t.section("Cost by folder", folderTable(p))
}

// commitTable lists some of a project's commits. Names pass through quote.
func commitTable(p *report.Project, shown []report.Commit, quote func(string) string) *table {
	titles := map[string]string{}
	for i := range p.Plans {
		titles[p.Plans[i].Path] = when(len(p.Plans) > 1, p.Plans[i].Title)
	}
	tab := newTable("Commit", "Id", "Work of", "Plan", ">Lines", ">Cost")
	for i := range shown {
		c := &shown[i]
		tab.add(quote(cmp.Or(c.Subject, "(no subject)")), c.ShortID(), quote(maker(c)), quote(titles[orZero(c.Plan)]), c.Size(), c.Spent())
	}
	return tab
}

// noRecordedWork stands for the maker of a commit that no call made and no ledger cites.
const noRecordedWork = "No recorded work"

func maker(c *report.Commit) string {
	switch {
	case !c.Recorded:
		return noRecordedWork
	case len(c.Tasks) > 0:
		return "Task " + strings.Join(c.Tasks, ", ")
	case c.Plan != nil:
		return report.Label(overheadKind)
	}
	return "A session"
}

// folderTable adds up to the project's cost.
func folderTable(p *report.Project) *table {
	tab := newTable("Folder", ">Files", ">Lines", ">Cost")
	cost := func(c report.Cost) string { return when(c.Total() > 0, c.String()) }
	var others report.Cost
	for i, f := range p.Code.Folders {
		if i >= topRows {
			others = others.Plus(f.Cost)
			continue
		}
		tab.add(f.Path, report.Number(f.Files), f.String(), cost(f.Cost))
	}
	rest := func(name string, c report.Cost) {
		if c.Total() > 0 {
			tab.add(name, "", "", c.String())
		}
	}
	rest("Other folders", others)
	rest("Commits with no counted lines", p.Code.OtherFilesCost)
	rest("Behind no commit", p.Code.UncommittedCost)
	return tab
}
