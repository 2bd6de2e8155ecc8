package commits

import (
	"maps"
	"slices"
)

// addRebases makes the result of each rebase and cherry-pick visible,
// since its branch may have been squashed and deleted since.
func (r *recorder) addRebases() {
	for _, worktree := range slices.Sorted(maps.Keys(r.Worktrees)) {
		for _, id := range r.Worktrees[worktree].Copies {
			r.copiedTips = append(r.copiedTips, r.repository.Find(id))
		}
		for _, rebase := range r.Worktrees[worktree].Rebases {
			r.copiedTips = append(r.copiedTips, r.repository.Find(rebase.NewTip))
			for _, id := range rebase.Committed {
				r.linkRecommitted(r.repository.Find(id), rebase.OldTip)
			}
		}
	}
}

// linkRecommitted links object, which may be nil, to the commit before oldTip whose conflict it resolves.
// "git commit" in a stopped rebase keeps the message of that commit, but not its author time.
func (r *recorder) linkRecommitted(object *Object, oldTip string) {
	if object == nil {
		return
	}
	kept := map[int64]bool{} // the author times of the commits that are still before object
	for _, ancestor := range r.listFirstParents(r.findParent(object)) {
		kept[ancestor.AuthorTime] = true
	}
	var replaced *Object
	for _, original := range r.listFirstParents(r.repository.Find(oldTip)) {
		if original.Subject == object.Subject && !kept[original.AuthorTime] {
			replaced = original // a rebase takes the oldest first
		}
	}
	if replaced != nil {
		object.Earlier, object.Original = appendUnique(object.Earlier, r.add(replaced).ID), false
	}
}

// listFirstParents returns tip, which may be nil, and its first parents up to maxBranchLength, newest first.
func (r *recorder) listFirstParents(tip *Object) (objects []*Object) {
	for object := tip; object != nil && len(objects) < maxBranchLength; object = r.findParent(object) {
		objects = append(objects, object)
	}
	return objects
}
