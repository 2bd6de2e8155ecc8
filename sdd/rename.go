package sdd

import (
	"slices"

	"octimings/sdd/identity"
	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// followMoves joins the two paths of each plan that a recorded call moved.
func (p *project) followMoves() {
	for _, move := range p.files.Moves {
		from, to := p.locate(move.From), p.locate(move.To)
		if !from.inside || !to.inside || !isMarkdown(to.rel) {
			continue
		}
		old := p.withPath(from.rel)
		if from.kind == planFile {
			old = p.planAt(from)
		}
		if old == nil {
			continue
		}
		moved := p.withPath(to.rel)
		if moved == nil {
			moved = p.readAnywhere(to.rel)
		}
		isThereAgain := old.path == from.rel && (p.files.Live(move.From) != nil || slices.Contains(old.trees, from.top))
		if isThereAgain || old.lastWritten > move.At {
			p.recordReuse(old, moved, move.At)
		} else {
			p.joinMoved(old, moved, to.rel)
			p.withPath(to.rel).pathTime = move.At
		}
	}
}

// recordReuse handles a move at a time after which the path of k is in use again. That is by a new plan,
// unless the same one came back, as it does with a change of branch. moved may be nil.
func (p *project) recordReuse(k, moved *knownPlan, at int64) {
	if moved == nil || moved == k || sameContent(moved, k) {
		return
	}
	if moved.listed == 0 && k.lastWritten <= at {
		return // nothing shows a second plan
	}
	if !slices.ContainsFunc(k.timeline.revisions, func(r *revision) bool { return r.start < at }) {
		before := &revision{document: p.parseDocument(moved.source), kind: inferredRevision,
			start: at, modified: at, owner: moved}
		k.timeline.revisions = append(k.timeline.revisions, before)
	}
	k.addRevision(revision{kind: unknownRevision, modified: at + 1})
}

// joinMoved makes one plan of those known under the old path and under the new. The latter may be nil.
func (p *project) joinMoved(old, moved *knownPlan, newPath string) {
	switch {
	case moved == nil, moved == old:
	case !moved.rebuilt():
		p.absorb(moved, old)
		return
	default:
		p.absorb(old, moved)
	}
	p.alias(old, newPath)
	if old.rebuilt() {
		old.path = newPath
	}
}

// followRenames joins the plans that were renamed with no recorded call. Of two
// paths on disk, that of the earlier work tree is the present one.
func (p *project) followRenames() {
	for _, old := range slices.Backward(slices.Clone(p.plans)) {
		if len(p.disk) > 0 && !slices.Contains(old.trees, p.disk[0].dir) {
			p.successor(old)
		}
	}
}

// likenesses are the signs that a plan on disk is an old one under a new name, strongest first.
var likenesses = []func(old, k *knownPlan) bool{sameContent, isRenamedByCommit, retitled, sameName}

// successor joins a plan to the one that it has become, and returns that. If there is none, it returns the plan.
func (p *project) successor(old *knownPlan) *knownPlan {
	for _, alike := range likenesses {
		if k := onlyPlan(p.plans, func(k *knownPlan) bool { return k.mayReplace(old) && alike(old, k) }); k != nil {
			p.absorb(k, old)
			return k
		}
	}
	return old
}

// mayReplace reports whether a plan on disk could be an old one under a new name. If some work tree has both files, they are two plans.
func (k *knownPlan) mayReplace(old *knownPlan) bool {
	if k.listed == 0 || k.rebuilt() || k.scope != old.scope {
		return false
	}
	return !slices.ContainsFunc(old.trees, func(tree string) bool { return slices.Contains(k.trees, tree) })
}

// sameContent holds when the title is the same, and so are most of the tasks.
func sameContent(old, k *knownPlan) bool {
	return old.Title == k.Title && identity.IsMovedPlan(old.getOutline(), k.getOutline())
}

// retitled holds when only the title differs, unless a recorded call wrote the new plan, which makes it new work.
func retitled(old, k *knownPlan) bool {
	return old.listed > 1 && !k.authored() && slices.EqualFunc(old.Tasks, k.Tasks, func(a, b plan.Task) bool {
		return a.Title == b.Title && slices.Equal(a.Steps, b.Steps)
	})
}

// sameName holds for a plan known by name alone, when the names differ only by a missing date or a word such as "done".
func sameName(old, k *knownPlan) bool {
	const marks words.List = "done complete completed finished archive archived old final v1"
	if old.listed > 0 || k.authored() {
		return false
	}
	if !identity.HaveCompatibleDates(old.path, k.path) {
		return false
	}
	name := old.name.Without(marks)
	return len(name) > 0 && slices.Equal(name, k.name.Without(marks))
}
