package commits

import (
	"math"
	"slices"
	"sort"
)

// This file handles the commits that a person made where no reflog shows it: in a work tree
// that has been removed, or at a time whose entries have expired.

// wholeGap is the gap of a work tree that has no reflog.
var wholeGap = []Interval{{End: math.MaxInt64}}

func (r *recorder) listGaps(worktree string) []Interval {
	if reflog, exists := r.Worktrees[worktree]; exists {
		return reflog.Gaps
	}
	return wholeGap
}

// findSearchWindow returns the first gap after an edit, and the latest time at which a commit may take the edit.
// That is the end of the first gap in which the edit may have been committed. HEAD rules that out if it is older.
func (r *recorder) findSearchWindow(edit PendingEdit) (gap Interval, deadline int64) {
	gaps := r.listGaps(edit.Worktree)
	gap = findGapAfter(gaps, edit.Time)
	if head := r.repository.Find(gap.Head); head != nil && head.CommitterTime+secondSlack < edit.Time {
		return gap, findGapAfter(gaps[1:], edit.Time).End
	}
	return gap, gap.End
}

func isInGap(gaps []Interval, time int64) bool { return findGapAfter(gaps, time).Start <= time }

// findGapAfter returns the first gap that ends at or after a time. If there is none, it returns one at the end of time.
func findGapAfter(gaps []Interval, time int64) Interval {
	if i := sort.Search(len(gaps), func(i int) bool { return gaps[i].End >= time }); i < len(gaps) {
		return gaps[i]
	}
	return Interval{Start: math.MaxInt64, End: math.MaxInt64}
}

// addUnloggedCommits adds and returns the user's commits that may have been made
// where no reflog shows it, after some edit.
func (r *recorder) addUnloggedCommits() (unlogged []*Object) {
	earliest, latest := int64(math.MaxInt64), int64(0)
	for _, edit := range r.Edits {
		if gap := findGapAfter(r.listGaps(edit.Worktree), edit.Time); gap.Start != math.MaxInt64 {
			earliest, latest = min(earliest, max(edit.Time, gap.Start)), max(latest, gap.End)
		}
	}
	if earliest > latest {
		return nil
	}
	authors := r.repository.ListUserAuthors()
	for _, object := range r.listVisibleObjects() {
		isInTime := object.CommitterTime+secondSlack >= earliest && object.AuthorTime <= latest
		if isInTime && !object.Merge && slices.Contains(authors, object.Author) {
			unlogged = append(unlogged, r.add(object))
		}
	}
	return unlogged
}

// addUnloggedEvents adds an event for the making of each commit that has none, and
// for each rewrite that changed its content.
func (r *recorder) addUnloggedEvents(unlogged []*Object) {
	hasEvent, hasCreation := map[*Object]bool{}, map[*Group]bool{}
	for _, e := range r.events {
		hasEvent[e.object], hasCreation[e.object.group] = true, hasCreation[e.object.group] || !e.isRewrite
	}
	for _, object := range unlogged {
		previous := object.findPreviousVersion()
		if previous == nil && !hasCreation[object.group] {
			r.events = append(r.events, event{object: object, time: object.AuthorTime + secondSlack})
		}
		isCopy := previous != nil && previous.computeContent().matches(object.computeContent())
		isExplained := previous != nil && hasEvent[object] || object.Amend
		if object.isRewritten() && !isCopy && !isExplained {
			r.events = append(r.events, event{object: object, time: object.CommitterTime + secondSlack, amended: previous})
		}
	}
}

// isOffBranch reports whether the next commit of a work tree shows that the unlogged event e took place elsewhere:
// that commit is on the same branch, and e's is not among its ancestors.
func (r *recorder) isOffBranch(e *event, worktree string) bool {
	index := sort.Search(len(r.events), func(i int) bool { return r.events[i].time > e.time })
	offset := slices.IndexFunc(r.events[index:], func(next event) bool {
		return next.worktree == worktree && !next.object.Lost
	})
	if offset < 0 {
		return false
	}
	next := r.events[index+offset]
	if branch := r.BranchAt(worktree, e.time); branch == "" || branch != r.BranchAt(worktree, next.time) {
		return false
	}
	// A reset may have undone it, and then the next commit has its parent and its files.
	isSibling := slices.Equal(next.object.Parents, e.object.Parents)
	if isSibling && !e.object.Reachable && collectPaths(next.object.Changes).hasAll(e.object.Changes) {
		return false
	}
	return !slices.ContainsFunc(r.listFirstParents(next.object), func(ancestor *Object) bool {
		return ancestor.AuthorTime == e.object.AuthorTime && ancestor.Author == e.object.Author
	})
}

// locateUnloggedEvents sets the presumed work tree of each unlogged event that takes an edit.
func (r *recorder) locateUnloggedEvents() {
	if !slices.ContainsFunc(r.events, func(e event) bool { return e.worktree == "" }) {
		return
	}
	search := r.newEditSearch()
	for _, edit := range r.Edits {
		if presumed := search.findEvents(edit); len(presumed) > 0 && presumed[0].worktree == "" {
			presumed[0].presumedWorktree = edit.Worktree
		}
	}
}

// newEditSearch indexes the events as they are now.
func (r *recorder) newEditSearch() *editSearch {
	type candidate struct {
		event    *event
		worktree string
	}
	search, offBranch := newEditSearch(r.events), map[candidate]bool{}
	search.findWindow = r.findSearchWindow
	search.isOffBranch = func(e *event, worktree string) bool {
		key := candidate{e, worktree}
		if _, known := offBranch[key]; !known {
			offBranch[key] = r.isOffBranch(e, worktree)
		}
		return offBranch[key]
	}
	return search
}
