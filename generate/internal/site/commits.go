package site

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/report"
)

// committedCells say what some work has to show in git.
func committedCells(c report.Committed) []cell {
	files, lines := unknown("Files"), unknown("Lines")
	if c.Lines != nil {
		files, lines = count("Files", c.Lines.Files), figure("Lines", float64(c.Lines.Changed()), c.Size())
	}
	commits := count("Commits", c.CommitCount)
	if c.CommitCount == 0 {
		commits = unknown("Commits")
	}
	return []cell{commits.ifAny(), files.ifAny(), lines.ifAny()}
}

// remoteLink leads out of the report, to the repository's host. Without a web address it is just its content.
func remoteLink(address string, content markup) markup {
	if !strings.HasPrefix(address, "https://") {
		return content
	}
	return `<a rel="noreferrer" href="` + escape(address) + `">` + content + `</a>`
}

// CommitTable lists the commits, oldest first.
func (p *page) CommitTable() markup {
	t := table{key: "commits", caption: "Commits"}
	for _, c := range pointers(p.Project.Commits) {
		subject := escape(cmp.Or(c.Subject, "No subject")) + tagIf(c.Merge, "merge") +
			tagIf(c.Squashed > 0, report.Number(c.Squashed)+" squashed") + tagIf(c.LinesFrom == report.FromEdits, "lines from edits")
		files, lines, cost := unknown("Files"), unknown("Lines"), unknown("Cost")
		if size := c.Size(); size != "" {
			files, lines = count("Files", c.Files), figure("Lines", float64(c.Changed()), size)
		}
		if c.Recorded {
			cost = cell{column: "Cost", content: slanted(c.Spent(), c.Cost), order: c.Cost.Total()}
		}
		t.add(name("Subject", subject), text("Commit", remoteLink(c.URL, code(commitName(c)))).ifAny(), name("Work of", p.commitMaker(c)),
			files, lines, cost, moment("When", p.Report, c.At))
	}
	return t.render()
}

// commitName abbreviates a commit's id, but not a label that stands in for it.
func commitName(c *report.Commit) string {
	if shortHash(c.ID) == c.ID {
		return c.ID
	}
	return c.ShortID()
}

// commitMaker links to the work behind a commit, or says that none is recorded.
func (p *page) commitMaker(c *report.Commit) markup {
	if !c.Recorded {
		return tag("no recorded work")
	}
	return p.Subject(makerOf(c)) + tagIf(len(c.Tasks) > 1, "and "+report.Number(len(c.Tasks)-1)+" more")
}

// makerOf is a commit's task, or else its plan, or else its session.
func makerOf(c *report.Commit) report.Ref {
	switch {
	case c.Plan == nil:
		return report.Ref{Session: c.Session}
	case c.Task == nil:
		return report.Ref{Plan: *c.Plan}
	default:
		return report.Ref{Plan: *c.Plan, Task: *c.Task}
	}
}

// FolderTable is cost by folder of the code.
func (p *page) FolderTable() markup {
	t := table{key: "folders", caption: "Cost by folder"}
	folders := p.Project.Code.Folders
	whole := largest(folders, func(f *report.Folder) float64 { return f.Cost.Total() })
	for _, f := range folders {
		t.add(name("Folder", code(f.Path)+tagIf(f.Path == ".", "top")), count("Files", f.Files), figure("Lines", float64(f.Changed()), f.String()),
			dollars("Cost", f.Cost).ifAny(), meter("Relative cost", f.Cost.Total(), bar(whole, costSegments("series-0", f.Cost)...)))
	}
	return t.render()
}

// dot is a task or a commit, placed by its size and its cost.
type dot struct {
	point
	lines, cost float64
}

// SizeChart sets the cost of each task against the lines that it changed. Where too few tasks
// have lines, it draws the commits. It is nil if those are too few as well.
func (p *page) SizeChart() *chart {
	const fewestDots = 2
	title, dots := "Each dot is a task", p.Project.taskDots()
	if len(dots) < fewestDots {
		title, dots = "Each dot is a commit", p.Project.commitDots()
	}
	if len(dots) < fewestDots {
		return nil
	}
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Compare(a.lines, b.lines) })
	dearest := slices.MaxFunc(pointers(dots), func(a, b *dot) int { return cmp.Compare(a.cost, b.cost) })
	dearest.Short = dearest.Title
	rows := mapped(dots, func(d *dot) [2]float64 { return [2]float64{d.lines, d.cost} })
	return &chart{
		Title: title, View: "points", Points: mapped(dots, func(d *dot) point { return d.point }),
		Variants: map[string]variant{"": scatter("Lines added and removed", rows)},
	}
}

func (p *project) taskDots() (dots []dot) {
	for _, it := range p.items() {
		if it.Task != nil && it.Lines != nil && it.Cost.Total() > 0 {
			facts := [][2]string{{"Cost", it.Spent()}, {"Lines", it.Size()}, {"Commits", report.Number(it.CommitCount)}}
			dots = append(dots, dot{point{Title: it.title, Note: it.Plan.Title, Facts: facts, Link: it.link}, float64(it.Lines.Changed()), it.Cost.Total()})
		}
	}
	return dots
}

func (p *project) commitDots() (dots []dot) {
	for _, c := range pointers(p.Commits) {
		if c.Size() != "" && c.Cost.Total() > 0 {
			facts := [][2]string{{"Cost", c.Spent()}, {"Lines", c.Size()}}
			dots = append(dots, dot{point{Title: cmp.Or(c.Subject, commitName(c)), Facts: facts, Link: p.refLink(makerOf(c))}, float64(c.Changed()), c.Cost.Total()})
		}
	}
	return dots
}
