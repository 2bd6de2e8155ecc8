package commits

import (
	"cmp"
	"maps"
	"slices"
)

// recorder gathers the objects that the evidence bears on.
type recorder struct {
	Evidence
	repository Repository

	candidates []*Object // in the order in which they were added
	state      map[*Object]*objectState
	loaded     int // how many of the candidates have their changes
	events     []event
	copiedTips []*Object
}

type objectState struct {
	worktree     string // whose reflog shows the object being made, if any
	loggedEvents []int  // the indexes of its reflog entries among the events, until those are sorted
	recorded     bool   // a log is to have it
}

// Record returns the commits that some work made, that hold its edits or that its ledgers cite, oldest first.
// It also sets the commit of each of evidence.Edits.
func Record(repository Repository, evidence Evidence) []Commit {
	r := &recorder{Evidence: evidence, repository: repository, state: map[*Object]*objectState{}}
	r.addReflogEvents()
	r.addRebases()
	claims := r.listClaims()
	cited, lostCited := r.resolveLedgerRanges()
	unlogged := r.addUnloggedCommits()
	r.addCopies()
	r.loadChanges()

	groupObjects(r.candidates)
	r.assignMakers(claims)
	assignCitations(cited)
	lost := r.addLostCommits()
	r.addUnloggedEvents(unlogged)
	slices.SortStableFunc(r.events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	r.linkLostCommits()
	r.locateUnloggedEvents()
	r.findUndoneCommits()
	holders := r.newEditSearch().assign(r.Edits)

	r.selectRecorded(holders)
	r.loadChanges()
	return Union(slices.Concat(r.listRecords(), listCommits(lost), lostCited))
}

// add makes object, which may be nil, a candidate for the record, and returns it.
func (r *recorder) add(object *Object) *Object {
	if object != nil && r.state[object] == nil {
		r.state[object], r.candidates = &objectState{}, append(r.candidates, object)
	}
	return object
}

func (r *recorder) loadChanges() {
	if pending := r.candidates[r.loaded:]; len(pending) > 0 {
		r.repository.LoadChanges(pending)
	}
	r.loaded = len(r.candidates)
}

// findParent returns the first parent of object. It is nil for a root, and if git lacks it.
func (r *recorder) findParent(object *Object) *Object {
	if len(object.Parents) == 0 {
		return nil
	}
	return r.repository.Find(object.Parents[0])
}

// addReflogEvents adds the commits that the reflogs show being made.
func (r *recorder) addReflogEvents() {
	for _, worktree := range slices.Sorted(maps.Keys(r.Worktrees)) {
		for _, entry := range r.Worktrees[worktree].Entries {
			object := r.add(r.repository.Find(entry.ID))
			if object == nil {
				continue
			}
			r.state[object].recorded = true
			if entry.Kind != ResolvedCopy {
				r.state[object].worktree, object.Original = worktree, entry.Kind != AmendedEntry
			}
			e := event{object: object, worktree: worktree, time: entry.Time + secondSlack, tip: entry.Tip, reset: entry.Reset,
				isLogged: true, isRewrite: entry.Kind == AmendedEntry || entry.Kind == ResolvedCopy,
				isAutomatic: entry.Kind == Automatic}
			if entry.Kind == AmendedEntry {
				object.Amend, e.amended = true, r.findAmended(object, entry.Tip)
			}
			r.state[object].loggedEvents = append(r.state[object].loggedEvents, len(r.events))
			r.events = append(r.events, e)
		}
	}
}

// findAmended returns the commit that amend replaced, given an earlier tip of its branch, and links the two.
// It may be nil.
func (r *recorder) findAmended(amend *Object, tip string) *Object {
	replaced := r.listReplaced(r.repository.Find(tip), amend)
	if len(replaced) == 0 {
		return nil
	}
	amended := r.add(replaced[len(replaced)-1])
	amend.Earlier = appendUnique(amend.Earlier, amended.ID)
	return amended
}

// listReplaced returns the commits from tip, which may be nil, back to the one that has the parents of next.
// It returns nil if there is no such commit.
func (r *recorder) listReplaced(tip, next *Object) (replaced []*Object) {
	for object := tip; object != nil && object != next && len(replaced) < maxBranchLength; object = r.findParent(object) {
		if slices.Contains(next.Parents, object.ID) {
			break
		}
		if replaced = append(replaced, object); slices.Equal(object.Parents, next.Parents) {
			return replaced
		}
	}
	return nil
}

// addCopies adds the commits that may be other versions of the candidates.
func (r *recorder) addCopies() {
	type authorship struct {
		author string
		time   int64
	}
	known := map[authorship]bool{}
	for _, object := range r.candidates {
		known[authorship{object.Author, object.AuthorTime}] = true
	}
	for _, object := range r.listVisibleObjects() {
		if known[authorship{object.Author, object.AuthorTime}] {
			r.add(object)
		}
	}
}

// selectRecorded marks every version of the commits that have work, and the commits that complete their branches.
func (r *recorder) selectRecorded(holders map[*Object]bool) {
	hasWork := func(object *Object) bool {
		return r.state[object].recorded || holders[object] || len(object.Makers) > 0 || len(object.Citations) > 0
	}
	var recorded []*Object
	for _, object := range r.candidates {
		if hasWork(object) || object.group != nil && slices.ContainsFunc(object.group.Versions, hasWork) {
			recorded = append(recorded, object)
		}
	}
	for _, object := range recorded {
		r.state[object].recorded = true
	}
	for _, object := range recorded {
		r.recordAncestors(object)
	}
	if r.KeepBranches {
		r.recordDescendants()
	}
}

// recordAncestors records the commits before object on its branch, as far as a later report may not find them in git.
func (r *recorder) recordAncestors(object *Object) {
	for range maxBranchLength {
		object = r.findParent(object)
		if object == nil || object.OnTrunk || object.Reachable && !r.KeepBranches || r.state[r.add(object)].recorded {
			return
		}
		r.state[object].recorded = true
	}
}

// recordDescendants records the commits that follow recorded ones on a branch.
func (r *recorder) recordDescendants() {
	distances := map[*Object]int{}
	for _, object := range r.repository.ListRecent() {
		if object.OnTrunk || r.state[object] != nil && r.state[object].recorded {
			continue
		}
		parent := r.findParent(object)
		if state := r.state[parent]; state != nil && state.recorded && !parent.OnTrunk &&
			distances[parent] < maxBranchLength {
			r.state[r.add(object)].recorded, distances[object] = true, distances[parent]+1
		}
	}
}

// listRecords returns the recorded objects as a log stores them.
func (r *recorder) listRecords() []Commit {
	objects := slices.DeleteFunc(slices.Clone(r.candidates), func(object *Object) bool {
		return !r.state[object].recorded
	})
	bySecond := map[int64][]*Object{}
	for _, object := range objects {
		bySecond[object.AuthorTime] = append(bySecond[object.AuthorTime], object)
	}
	for _, sameSecond := range bySecond {
		setOrder(sameSecond)
	}
	return listCommits(objects)
}

// setOrder numbers the commits of one second, so that each follows its parent and the versions that it replaced.
func setOrder(objects []*Object) {
	if len(objects) == 1 {
		return
	}
	byID := map[string]*Object{}
	for _, object := range objects {
		byID[object.ID] = object
	}
	order := 0
	var visit func(object *Object)
	visit = func(object *Object) {
		delete(byID, object.ID)
		for _, id := range slices.Concat(object.Parents, object.Earlier, object.Absorbed) {
			if before := byID[id]; before != nil {
				visit(before)
			}
		}
		object.Order, order = order, order+1
	}
	for _, object := range objects {
		if byID[object.ID] != nil {
			visit(object)
		}
	}
}

func listCommits(objects []*Object) (list []Commit) {
	for _, object := range objects {
		commit := object.Commit
		if commit.Merge {
			commit.Changes = nil
		}
		list = append(list, commit)
	}
	return list
}
