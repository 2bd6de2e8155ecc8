package measure

import (
	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// commitRow is a commit that a report lists, and the recorded commits that it stands for.
type commitRow struct {
	*commits.Object
	size     size
	parts    []*commit // none if it holds no recorded work, several for a squash; oldest first
	squashed int       // how many recorded commits were squashed into it
	isCopy   bool      // it repeats its one part, whose lines and cost an earlier row has
}

// selectRows lists the recorded commits or, with a range, the commits of that
// and the share of each step that they have.
func (all *commitWork) selectRows(hasRange bool, stepCount int) (rows []commitRow, rangeShares []float64) {
	if !hasRange {
		return all.listRecordedRows(), nil
	}
	rows, rangeShares = all.listRangeRows(), make([]float64, stepCount)
	inRange := map[*commits.Group]bool{}
	for _, row := range rows {
		for _, part := range row.parts {
			inRange[part.Group] = true
		}
	}
	for id, shares := range all.stepShares {
		for _, share := range shares {
			rangeShares[id] += when(inRange[share.Group], share.Fraction)
		}
	}
	return rows, rangeShares
}

// rangeShare is the part of a kept step's cost that the filter keeps.
// It is less than 1 only if the step edited files for a commit outside the range too.
func (f filter) rangeShare(st *step) float64 {
	if f.rangeShares == nil {
		return 1
	}
	return f.rangeShares[st.id]
}

// listCommits returns those of some groups that hold recorded work.
func (all *commitWork) listCommits(groups ...*commits.Group) (list []*commit) {
	for _, group := range groups {
		if c := all.byGroup[group]; c != nil {
			list = append(list, c)
		}
	}
	return list
}

func (all *commitWork) listRangeRows() (rows []commitRow) {
	for _, match := range all.graph.MatchRange() {
		row := commitRow{Object: match.Object, size: sizeInGit(match.Object), parts: all.listCommits(match.Groups...)}
		if original := all.byGroup[match.CopyOf]; original != nil {
			row.size, row.parts, row.isCopy = size{source: report.FromGit}, []*commit{original}, true
		} else if len(row.parts) == 1 && row.Lost {
			row.size = row.parts[0].size
		}
		row.squashed = when(len(row.parts) > 1, len(row.parts))
		rows = append(rows, row)
	}
	all.removeSquashedLines()
	return rows
}

func (all *commitWork) listRecordedRows() (rows []commitRow) {
	all.removeSquashedLines()
	for _, c := range all.listCommits(all.graph.Groups...) {
		squashed := all.listCommits(all.graph.ListParts(c.AsMade())...)
		rows = append(rows, commitRow{Object: c.Latest(), size: c.size, parts: []*commit{c}, squashed: len(squashed)})
	}
	return rows
}

// removeSquashedLines leaves the lines of a squash with the commits that went into it, so that they count once.
func (all *commitWork) removeSquashedLines() {
	for _, c := range all.listCommits(all.graph.Groups...) {
		if c.IsSquash() {
			c.size = size{source: report.FromGit}
			continue
		}
		var known []commits.Change
		for _, part := range all.listCommits(all.graph.ListParts(c.AsMade())...) {
			if known = append(known, part.AsMade().Changes...); part.AsMade().Lost {
				part.size = size{source: report.FromGit} // git's count outranks the edits
			}
		}
		c.size.changes = subtractChanges(c.size.changes, known)
	}
}

// subtractChanges returns what a squash changes besides its parts.
func subtractChanges(squash, parts []commits.Change) (rest []commits.Change) {
	if len(parts) == 0 {
		return squash
	}
	sums := map[string]*commits.Change{}
	for _, change := range parts {
		sum := entry(sums, namekey.Key(change.Path))
		sum.Added, sum.Removed = sum.Added+change.Added, sum.Removed+change.Removed
	}
	for _, change := range squash {
		sum := sums[namekey.Key(change.Path)]
		if sum != nil {
			// A line that one part added and another removed is in the parts twice, and not in the squash.
			cancelled := max(0, sum.Added-change.Added, sum.Removed-change.Removed)
			change.Added, change.Removed = change.Added-sum.Added+cancelled, change.Removed-sum.Removed+cancelled
		}
		if sum == nil || change.Added+change.Removed > 0 {
			rest = append(rest, change)
		}
	}
	return rest
}
