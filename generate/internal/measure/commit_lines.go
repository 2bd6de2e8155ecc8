package measure

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// fileKinds tells code from the files whose lines are left out. It holds the paths of plans.
type fileKinds map[string]bool

func newFileKinds(plans []worklog.Plan) fileKinds {
	kinds := fileKinds{}
	for i := range plans {
		for _, name := range append([]string{plans[i].Path}, plans[i].Formerly...) {
			kinds[name] = true
		}
	}
	return kinds
}

// leftOut returns the count to which a change belongs, or nil if it is code.
func (k fileKinds) leftOut(c commits.Change, counts *report.LeftOut) *int {
	switch {
	case c.IsLockFile():
		return &counts.LockFiles
	case c.Generated:
		return &counts.Generated
	case k[c.Path] || worklog.IsPlanPath(c.Path):
		return &counts.Plans
	}
	return nil
}

// counted returns a size with only its changes to code.
func (k fileKinds) counted(s size) size {
	var unused report.LeftOut
	s.changes = slices.DeleteFunc(slices.Clone(s.changes), func(c commits.Change) bool {
		return k.leftOut(c, &unused) != nil
	})
	return s
}

// lineSum sums the sizes of some commits.
type lineSum struct {
	added, removed int
	files          map[string]bool
	commits        map[*commits.Object]bool
	sources        map[report.LineSource]bool
}

func (l *lineSum) add(c *commits.Object, s size, part share) {
	if l.files == nil {
		l.files, l.commits, l.sources = map[string]bool{}, map[*commits.Object]bool{}, map[report.LineSource]bool{}
	}
	var added, removed int64
	for _, change := range s.changes {
		added, removed, l.files[change.Path] = added+int64(change.Added), removed+int64(change.Removed), true
	}
	l.added += int(part.count(added))
	l.removed += int(part.count(removed))
	l.commits[c], l.sources[s.source] = true, true
}

func (l *lineSum) lines() report.Lines {
	return report.Lines{Added: l.added, Removed: l.removed, Files: len(l.files)}
}

func (l *lineSum) report() report.Committed {
	sum := report.Committed{CommitCount: len(l.commits), LinesFromEdits: l.sources[report.FromEdits]}
	if l.sources[report.FromGit] || l.sources[report.FromEdits] {
		sum.Lines, sum.LinesPartial = new(l.lines()), l.sources[report.FromNowhere]
	}
	return sum
}

// codeSum sums all the commits of a project.
type codeSum struct {
	kinds      fileKinds
	code       report.Code
	total      lineSum
	unrecorded lineSum
	cost       report.Cost
	folders    map[string]*folderSum
}

type folderSum struct {
	lineSum
	cost report.Cost
}

func newCodeSum(kinds fileKinds) *codeSum {
	return &codeSum{kinds: kinds, folders: map[string]*folderSum{}}
}

func (s *codeSum) add(r commitRow, c *report.Commit) {
	for _, change := range r.size.changes {
		if lines := s.kinds.leftOut(change, &s.code.LeftOut); lines != nil {
			*lines += change.Added + change.Removed
		}
	}
	counted := s.kinds.counted(r.size)
	s.total.add(r.Object, counted, whole)
	s.cost = s.cost.Plus(c.Cost)
	if !c.Recorded {
		s.unrecorded.add(r.Object, counted, whole)
	}
	s.code.OtherFilesCost = s.code.OtherFilesCost.Plus(when(c.Changed() == 0, c.Cost))
	for i, change := range counted.changes {
		folder := entry(s.folders, folderOf(change.Path))
		folder.add(r.Object, size{counted.changes[i : i+1], counted.source}, whole)
		folder.cost = folder.cost.Plus(c.Cost.Times(report.Ratio(change.Added+change.Removed, c.Changed())))
	}
}

// folderDepth is deep enough to tell "src/cart" from "src/search", and keeps the list short.
const folderDepth = 2

func folderOf(file string) string {
	parts := strings.Split(path.Dir(file), "/")
	return strings.Join(parts[:min(folderDepth, len(parts))], "/")
}

// report takes the cost of the whole project.
func (s *codeSum) report(project report.Cost) report.Code {
	code := s.code
	code.Committed, code.Unrecorded = s.total.report(), s.unrecorded.report()
	code.UnrecordedCommits = code.Unrecorded.CommitCount
	code.UncommittedCost = report.Cost{Recorded: remainder(project.Recorded, s.cost.Recorded),
		Estimated: remainder(project.Estimated, s.cost.Estimated)}
	for name, f := range s.folders {
		code.Folders = append(code.Folders, report.Folder{Path: name, Lines: f.lines(), Cost: f.cost})
	}
	slices.SortFunc(code.Folders, func(a, b report.Folder) int {
		return cmp.Or(cmp.Compare(b.Cost.Total(), a.Cost.Total()), b.Changed()-a.Changed(), cmp.Compare(a.Path, b.Path))
	})
	return code
}

// remainder subtracts dollars, without the noise that two sums in different orders leave.
func remainder(total, part float64) float64 {
	const noise = 1e-9
	return when(total-part > noise, total-part)
}
