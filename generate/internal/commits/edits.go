package commits

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"octimings/generate/internal/namekey"
)

// event is the making or amending of a commit, which takes the edits that are pending in its work tree.
type event struct {
	object *Object
	// worktree is empty if no reflog and no call shows where the commit was made.
	// It may then have been made in any work tree whose reflog has a gap at that time.
	worktree         string
	presumedWorktree string // for an empty worktree, that of the edits which it takes
	time             int64  // no earlier than the commit was made

	isLogged    bool    // it comes from a reflog
	isRewrite   bool    // it amends a commit, or copies one and resolves a conflict
	isAutomatic bool    // it takes no edit
	tip         string  // see [ReflogEntry.Tip]
	reset       Move    // see [ReflogEntry.Reset]
	amended     *Object // the version that it replaced, if git has that
	limit       pathSet // if not nil, it takes only the edits to these files
}

// addCallEvent adds the event of a call that made object.
// If a reflog has that event, the call only makes its time exact.
func (r *recorder) addCallEvent(call *ShellCall, attempt Attempt, object *Object) {
	for _, index := range r.state[object].loggedEvents {
		if e := &r.events[index]; call.ranAt(e.time - secondSlack) {
			e.time = min(e.time, call.End)
			return
		}
	}
	e := event{object: object, worktree: cmp.Or(attempt.Worktree, call.Worktree), time: call.End,
		isRewrite: attempt.Amend, isAutomatic: attempt.Automatic}
	if attempt.Amend {
		e.amended = object.findPreviousVersion()
	}
	r.events = append(r.events, e)
}

// findPreviousVersion returns nil for the first version of a commit.
func (o *Object) findPreviousVersion() *Object {
	if index := slices.Index(o.group.Versions, o); index > 0 {
		return o.group.Versions[index-1]
	}
	return nil
}

// listPaths returns the files whose pending edits the event takes. Those of an amend are the files that it changed.
func (e *event) listPaths() pathSet {
	changes := e.object.Changes
	if e.amended != nil && !e.amended.Lost {
		counts := map[Change]int{}
		changes = slices.Concat(changes, e.amended.Changes)
		for _, change := range changes {
			counts[change]++
		}
		changes = slices.DeleteFunc(changes, func(change Change) bool { return counts[change] > 1 })
	}
	paths := collectPaths(changes)
	for path := range paths {
		if e.limit != nil && !e.limit[path] {
			delete(paths, path)
		}
	}
	return paths
}

// editSearch finds the next commit of an edit's work tree that changes its file. A lost commit changes every file.
type editSearch struct {
	byLocation  map[location][]*event
	findWindow  func(PendingEdit) (gap Interval, deadline int64)
	isOffBranch func(unlogged *event, worktree string) bool
}

// location is a file of a work tree. An empty path stands for every file.
type location struct{ worktree, path string }

// newEditSearch indexes events, which are in time order. Its functions take every reflog to be whole.
func newEditSearch(events []event) *editSearch {
	s := &editSearch{byLocation: map[location][]*event{},
		findWindow: func(PendingEdit) (Interval, int64) { return Interval{}, math.MaxInt64 }}
	for i := range events {
		switch e := &events[i]; {
		case e.isAutomatic:
		case e.object.Lost:
			s.byLocation[location{e.worktree, ""}] = append(s.byLocation[location{e.worktree, ""}], e)
		default:
			for path := range e.listPaths() {
				s.byLocation[location{e.worktree, path}] = append(s.byLocation[location{e.worktree, path}], e)
			}
		}
	}
	return s
}

// listBetween returns the events at a location from one time through another.
func (s *editSearch) listBetween(at location, earliest, latest int64) []*event {
	list := s.byLocation[at]
	list = list[sort.Search(len(list), func(i int) bool { return list[i].time >= earliest }):]
	return list[:sort.Search(len(list), func(i int) bool { return list[i].time > latest })]
}

// maxPresumed is the most unlogged commits that are kept as candidates for one edit.
const maxPresumed = 4

// findEvents returns the candidates for the commit of an edit, earliest first: the unlogged
// commits that may hold it, and then the first commit that is known to be of its work tree.
func (s *editSearch) findEvents(edit PendingEdit) (candidates []*event) {
	gap, deadline := s.findWindow(edit)
	path := namekey.Key(edit.Path)
	var known *event
	locations := []location{{edit.Worktree, path}, {edit.Worktree, ""}}
	if edit.Ignored {
		locations = locations[:1]
	}
	for _, at := range locations {
		if list := s.listBetween(at, edit.Time, deadline); len(list) > 0 && (known == nil || list[0].time < known.time) {
			known, deadline = list[0], list[0].time
		}
	}
	for _, e := range s.listBetween(location{"", path}, max(edit.Time, gap.Start), min(gap.End, deadline-1)) {
		if len(candidates) == maxPresumed {
			break
		}
		if !s.isOffBranch(e, edit.Worktree) {
			candidates = append(candidates, e)
		}
	}
	if known != nil {
		candidates = append(candidates, known)
	}
	return slices.DeleteFunc(candidates, func(e *event) bool { return e.lacksDiscarded(edit) })
}

// assign sets the commits of each edit, and returns them all.
func (s *editSearch) assign(edits []PendingEdit) map[*Object]bool {
	holders := map[*Object]bool{}
	for _, edit := range edits {
		for _, e := range s.findEvents(edit) {
			if holders[e.object] = true; e.worktree == "" {
				edit.Presumed = appendUnique(edit.Presumed, e.object.Key())
			} else {
				edit.Commits = []string{e.object.Key()}
			}
		}
		slices.Sort(edit.Presumed)
	}
	return holders
}

// lacksDiscarded reports whether edit was thrown away before the event. git restores no file that it does not track.
func (e *event) lacksDiscarded(edit PendingEdit) bool {
	if edit.Discarded == 0 || edit.Discarded >= e.time-secondSlack || e.object.Lost {
		return false
	}
	isCreation := func(change Change) bool { return change.Path == edit.Path && change.Before == "" }
	return !slices.ContainsFunc(e.object.Changes, isCreation)
}

// AssignEditsByMakers finds the commit of each edit in a log that stores none. It goes by the calls that made the
// commits: locate returns the work tree of such a call, or anything else that
// tells work trees apart, and when it ended.
// Such a log has no changes for a merge, so that holds the edits before it that no other commit holds.
func AssignEditsByMakers(edits []PendingEdit, recorded []Commit, locate func(Maker) (worktree string, end int64)) {
	var events []event
	for _, commit := range recorded {
		object := &Object{Commit: commit}
		for _, maker := range commit.Makers {
			if worktree, end := locate(maker); worktree != "" {
				events = append(events, event{object: object, worktree: worktree, time: end})
			}
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	newEditSearch(events).assign(edits)
	merges := slices.DeleteFunc(events, func(e event) bool { return !e.object.Merge })
	for _, e := range merges {
		e.object.Lost = true // so that it is taken to change every file
	}
	isAssigned := func(edit PendingEdit) bool { return len(edit.Commits) > 0 }
	newEditSearch(merges).assign(slices.DeleteFunc(slices.Clone(edits), isAssigned))
}
