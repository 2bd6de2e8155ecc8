package commits

import (
	"slices"
	"strings"
)

// citedRange is the commits that git has of a [LedgerRange].
type citedRange struct {
	Citation
	objects []*Object
}

// resolveLedgerRanges finds the commits of each range, and makes a record of each last commit that git lacks.
func (r *recorder) resolveLedgerRanges() (cited []citedRange, lost []Commit) {
	for _, ledgerRange := range r.Ranges {
		baseID, lastID := ledgerRange.splitIDs()
		if baseID != "" && (strings.HasPrefix(lastID, baseID) || strings.HasPrefix(baseID, lastID)) {
			continue // the task committed nothing
		}
		last := r.repository.Find(lastID)
		if last == nil {
			lost = append(lost, Commit{ID: lastID, AuthorTime: ledgerRange.Time, Lost: true,
				Citations: []Citation{ledgerRange.Citation}})
			continue
		}
		objects := r.listRange(baseID, last)
		for _, object := range objects {
			r.add(object)
		}
		cited = append(cited, citedRange{ledgerRange.Citation, objects})
	}
	return cited, lost
}

// splitIDs returns the id of the commit before the task's work, which may be empty, and that of its last commit.
func (l LedgerRange) splitIDs() (baseID, lastID string) {
	text := strings.ToLower(l.Commits)
	baseID, _, isRange := strings.Cut(text, "..")
	if !isRange {
		return "", text
	}
	return baseID, text[strings.LastIndexByte(text, '.')+1:]
}

// listRange follows first parents from last to baseID. It keeps only the author of last, since a merge or a
// rebase brings other people's commits into a range. If baseID is not an ancestor, only last is known.
func (r *recorder) listRange(baseID string, last *Object) (objects []*Object) {
	object := last
	for length := 0; baseID != "" && object != nil && len(object.Parents) > 0 && length < maxBranchLength; length++ {
		if object.Author == last.Author {
			objects = append(objects, object)
		}
		if strings.HasPrefix(object.Parents[0], baseID) {
			return objects
		}
		object = r.findParent(object)
	}
	return []*Object{last}
}

// assignCitations gives each commit to the smallest range that holds it, since ranges overlap when all
// start at the branch's base. Tasks with ranges of the same size share it.
func assignCitations(cited []citedRange) {
	slices.SortStableFunc(cited, func(a, b citedRange) int { return len(a.objects) - len(b.objects) })
	smallest := map[*Group]int{}
	for _, c := range cited {
		for _, object := range c.objects {
			if size, seen := smallest[object.group]; !seen || size == len(c.objects) {
				smallest[object.group], object.Citations = len(c.objects), appendUnique(object.Citations, c.Citation)
			}
		}
	}
}
