package export

import (
	"cmp"
	"io"
	"strings"

	"octimings/generate/internal/report"
)

// MarkdownMarker is the first line of every summary. GitHub hides it, and a script finds its own comment by it.
const MarkdownMarker = "<!-- octimings -->"

// A GitHub comment holds 65,536 characters. The budget, in bytes, leaves room for words of the user's own.
const (
	markdownBudget   = 60000
	markdownProjects = 30 // in the table of projects
	markdownDetailed = 3  // projects with sections of their own
	markdownPlans    = 15
	markdownTasks    = 50
	markdownCommits  = 50
	markdownSources  = 6
	markdownFindings = 10
	markdownPeople   = 15
	markdownChanges  = 15
	markdownWarnings = 5

	unfoldedRows     = 15 // a longer table of tasks starts folded
	unfoldedFindings = 3
)

// Markdown writes a short summary for a pull request comment or a job summary.
// Its heading is the answer: what was committed, and what that cost.
func Markdown(w io.Writer, r *report.Report) error {
	m := &markdown{r: r}
	if len(r.Projects) == 1 {
		p := r.Projects[0]
		m.top(name(p.Name), &p.Summary, p.Code.Committed)
		m.project(p, "### ")
	} else {
		m.top(report.Plural(len(r.Projects), "project"), &r.Total, report.Committed{})
		m.add(projectTable(first(r.Projects, markdownProjects), clipName).markdown(), more(len(r.Projects), markdownProjects, "project"))
		if r.Change != nil {
			m.add("Change since " + baselineName(r, name) + ": " + figures(gains(r.Change)))
		}
		for _, p := range first(r.Projects, markdownDetailed) {
			m.add("### " + name(p.Name) + ": " + answer(&p.Summary, p.Code.Committed))
			m.project(p, "#### ")
		}
	}
	_, err := io.WriteString(w, m.text.String()+"<sub>"+join(" ",
		when(m.full, "Cut short to fit a comment."),
		"Agent time is active time, which counts parallel agents once.", figures(costKey(&r.Total)), "Made by "+name(r.Generator)+".")+"</sub>\n")
	return err
}

type markdown struct {
	r    *report.Report
	text strings.Builder
	full bool // a section did not fit
}

// add writes blocks that belong together: all of them, or none once the budget is spent.
func (m *markdown) add(blocks ...string) {
	section := join("\n\n", blocks...)
	m.full = m.full || m.text.Len()+len(section) > markdownBudget
	if section != "" && !m.full {
		m.text.WriteString(section + "\n\n")
	}
}

// fold adds blocks that open on a click, unless all are empty. The title is HTML, so it must hold no text of the user's.
func (m *markdown) fold(title string, blocks ...string) {
	if content := join("\n\n", blocks...); content != "" {
		m.add("<details>\n<summary>"+title+"</summary>", content, "</details>")
	}
}

// answer words what some work committed and what it took:
// "14 commits, 23 files, +1,840 −210, for ~$31.00 and 2h 10m of agent time".
func answer(s *report.Summary, code report.Committed) string {
	made, cost, time := code.Summary(), totalSpent(s), report.Duration(s.Time.ActiveSeconds)+" of agent time"
	switch {
	case s.Sessions == 0 && made == "":
		return "No recorded work"
	case s.Sessions == 0:
		return figures(made) + ", with no recorded time or cost"
	case cost == report.Unpriced:
		return figures(join(", in ", made, time)) + ", at no known price"
	}
	return figures(join(", for ", made, cost+" and "+time))
}

// top writes the answer, what it is about, and the warnings that bear on it.
func (m *markdown) top(subject string, s *report.Summary, code report.Committed) {
	m.add(MarkdownMarker + "\n## " + answer(s, code))
	m.add("> " + join(dot, "Agents' work on "+subject, when(s.Progress.Tasks > 0, "Progress: "+progress(s.Progress, m.r.Projects...)), scope(m.r, name)))
	if warnings := notices(m.r, true); len(warnings) > 0 {
		lines := each(first(warnings, markdownWarnings), func(n *notice) string { return "Warning: " + join(dot, name(n.about()), sentence(n.Text)) })
		m.add("> " + join("\n>\n> ", append(lines, more(len(warnings), markdownWarnings, "warning"))...))
	}
	m.add(m.r.PeriodNote(*s))
}

// project writes a project's sections under headings of some level, the most telling first.
func (m *markdown) project(p *report.Project, level string) {
	m.add(m.unknowns(p))
	m.tasks(p, level)
	if len(p.Sources) > 0 {
		m.add(level+"Where the money went", sourceTable(p.Sources, markdownSources, clipName).markdown())
	}
	m.findings(p, level)
	if m.r.Baseline != nil {
		m.change(p, level)
	}
	m.commits(p)
	m.plans(p)
	m.fold(cmp.Or(when(len(p.People) > 0, "Time, tokens and people"), "Time and tokens"), m.totals(&p.Summary),
		peopleTable(first(p.People, markdownPeople), clipName).markdown(), when(len(p.People) > markdownPeople, "The others spent less."))
	m.fold("Timeline", gantt(m.r, current(p)))
}

// unknowns says what the answer leaves out or presumes about a project's commits.
func (m *markdown) unknowns(p *report.Project) string {
	code, filter := p.Code, m.r.Filter
	return figures(join(" ",
		when(code.CommitCount > 0 && code.UncommittedCost.Total() > 0,
			"Of that cost, "+code.UncommittedCost.String()+" is work that no commit holds."),
		when(code.UnrecordedCommits > 0, "No recorded work made "+report.Number(code.UnrecordedCommits)+" of the "+report.Plural(code.CommitCount, "commit")+
			". The lines above include that work, and the cost does not."),
		when(code.LinesFromEdits, "Lines with ~ come from recorded edits, since git no longer has the commit."),
		when(code.LinesPartial, "Lines with + at the end leave out a commit of unknown size."),
		when(code.CommitCount > 0 && (filter.Since != 0 || filter.Until != 0), "Commits and lines are only the period's."),
		when(code.LeftOut.Total() > 0, "Lines leave out lock files, generated files and plans.")))
}
