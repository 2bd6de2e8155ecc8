package commits

import (
	"cmp"
	"slices"
)

// undo is some commits that a reset took off a branch, and the commits that were then made in their stead.
type undo struct {
	undone    []*Object // newest first
	followers []*Object // oldest first
}

// findUndoneCommits links the commits that were reset and committed again to the commits that now hold their changes.
// What "git reset --hard" threw away is told by its lines, which those commits lack.
func (r *recorder) findUndoneCommits() {
	undos := r.listUndos()
	var objects []*Object
	for _, u := range undos {
		objects = appendUnique(appendUnique(objects, u.undone...), u.followers...)
	}
	if len(objects) == 0 {
		return
	}
	for _, object := range objects {
		r.add(object)
	}
	r.loadChanges()
	lines := r.repository.CountLines(objects)
	for _, u := range undos {
		r.applyUndo(u, lines)
	}
}

// listUndos finds each commit that was made on an ancestor of its branch's previous tip.
func (r *recorder) listUndos() (undos []*undo) {
	previous, open := map[string]event{}, map[string]*undo{} // by work tree
	for _, e := range r.events {
		e.worktree = cmp.Or(e.worktree, e.presumedWorktree)
		if e.worktree == "" || e.isAutomatic || e.object.Lost {
			continue
		}
		before := previous[e.worktree]
		previous[e.worktree] = e
		undone := r.listReplaced(r.findTip(e, before), e.object)
		if undone == nil { // the branch may have moved on since the reset, as by a pull
			undone = r.listReplaced(r.repository.Find(e.reset.From), &Object{Parents: []string{e.reset.To}})
		}
		undone = slices.DeleteFunc(undone, func(object *Object) bool { return object.group == e.object.group })
		switch u := open[e.worktree]; {
		case len(undone) > 0:
			open[e.worktree] = &undo{undone, []*Object{e.object}}
			undos = append(undos, open[e.worktree])
		case u != nil && slices.Contains(e.object.Parents, before.object.ID) && len(u.followers) < maxFollowers:
			u.followers = append(u.followers, e.object)
		default:
			delete(open, e.worktree)
		}
	}
	return undos
}

// maxFollowers is the most commits that undone changes are taken to be divided among.
const maxFollowers = 10

// findTip returns the tip of the branch before e and any reset, given the previous event of its work tree.
// It may be nil.
func (r *recorder) findTip(e, before event) *Object {
	if e.isLogged {
		return r.repository.Find(e.tip)
	}
	if before.object == nil || r.BranchAt(e.worktree, before.time) != r.BranchAt(e.worktree, e.time) {
		return nil
	}
	return before.object
}

// applyUndo gives each undone commit to the follower that has most of its files. A single one was in effect amended.
func (r *recorder) applyUndo(u *undo, lines map[*Object]LineCounts) {
	undoneLines := LineCounts{}
	for _, object := range u.undone {
		for line, count := range lines[object] {
			undoneLines[line] += count
		}
	}
	followers := slices.DeleteFunc(slices.Clone(u.followers), func(follower *Object) bool {
		return !undoneLines.overlaps(lines[follower]) || !collectPaths(listChanges(u.undone...)).hasAny(follower.Changes)
	})
	if len(followers) == 0 {
		return
	}
	for _, object := range u.undone {
		paths := collectPaths(object.Changes)
		countShared := func(follower *Object) int {
			return len(slices.DeleteFunc(slices.Clone(follower.Changes), func(change Change) bool {
				return !paths.has(change.Path)
			}))
		}
		successor := slices.MaxFunc(followers, func(a, b *Object) int { return countShared(a) - countShared(b) })
		if countShared(successor) == 0 && undoneLines.hasAny(lines[object]) {
			continue // it was left out, and not cancelled by a later commit
		}
		// Only what a reflog or a call shows is recorded as an amend.
		isObserved := successor.Original || len(successor.Makers) > 0
		if len(u.undone) == 1 && !successor.Amend && isObserved {
			successor.Earlier, successor.Amend = appendUnique(successor.Earlier, object.ID), true
		} else {
			successor.Absorbed = appendUnique(successor.Absorbed, object.ID)
		}
		r.state[object].recorded, r.state[successor].recorded = true, true
		r.releaseEdits(object, successor, followers)
	}
}

// releaseEdits passes on the edits of an undone commit to files that another follower than its successor commits.
func (r *recorder) releaseEdits(undone, successor *Object, followers []*Object) {
	kept, committed := collectPaths(successor.Changes), collectPaths(listChanges(followers...))
	for path := range collectPaths(undone.Changes) {
		kept[path] = kept[path] || !committed[path]
	}
	for i := range r.events {
		if e := &r.events[i]; e.object == undone || undone.group != nil && e.object.group == undone.group &&
			e.object != successor {
			e.limit = kept
		}
	}
}

// hasAny reports whether c adds or removes some line of other.
func (c LineCounts) hasAny(other LineCounts) bool {
	for line := range other {
		if c[line] != 0 {
			return true
		}
	}
	return false
}

// overlaps reports whether at least half of the lines of the smaller of two changes are in the other.
func (c LineCounts) overlaps(other LineCounts) bool {
	var common, size, otherSize int
	for line, count := range c {
		size += max(count, -count)
		common += max(0, min(count, other[line]), min(-count, -other[line]))
	}
	for _, count := range other {
		otherSize += max(count, -count)
	}
	return 2*common >= min(size, otherSize)
}
