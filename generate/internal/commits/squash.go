package commits

import (
	"slices"
	"sync"

	"octimings/generate/internal/namekey"
)

// ListParts returns the other commits that were squashed into object, directly or through one another.
// Call it after [Graph.Allocate].
func (g *Graph) ListParts(object *Object) []*Group {
	parts, known := g.parts[object]
	if !known {
		g.parts[object] = nil // ends a cycle
		parts = slices.DeleteFunc(g.findParts(object), func(part *Group) bool { return part == object.group })
		g.parts[object] = parts
	}
	return parts
}

func (g *Graph) findParts(object *Object) (parts []*Group) {
	var squashed []*Object
	if index := slices.Index(object.group.Versions, object); index > 0 && !object.group.Versions[index-1].Lost {
		var base *Object
		base, squashed = g.findFoldedCommits(object, object.group.Versions[:index])
		parts = slices.Clone(g.ListParts(base))
	} else if object.mayBeSquash() {
		squashed = g.findSquashedBranch(object)
	}
	if squashed == nil {
		squashed = findLostFixups(object)
	}
	for _, id := range object.Absorbed {
		if absorbed := g.index.find(id); absorbed != nil {
			squashed = append(squashed, absorbed)
		}
	}
	for _, part := range squashed {
		parts = appendUnique(parts, part.group)
		parts = appendUnique(parts, g.ListParts(part)...)
	}
	return parts
}

// mayBeSquash is false for a commit whose files were all edited anew, however alike another one is.
func (o *Object) mayBeSquash() bool {
	switch group := o.group; {
	case o.Merge || len(o.Changes) == 0:
		return false
	case group.isDeclaredSquash():
		return true
	default:
		return !collectPaths(group.Edits).hasAll(o.Changes)
	}
}

// isDeclaredSquash reports whether a call or the commit's message shows that it concluded a "git merge --squash".
func (g *Group) isDeclaredSquash() bool {
	_, body := g.findMessage()
	return g.IsSquash() || len(listSquashedIDs(body)) > 0
}

// findFoldedCommits explains a later version of a commit as one of its earlier versions,
// plus the commits of that version's branch that a rebase folded into it.
func (g *Graph) findFoldedCommits(object *Object, earlier []*Object) (base *Object, folded []*Object) {
	target := object.computeContent()
	for _, version := range earlier {
		if own := version.computeContent(); own == target || own.matches(target) {
			return version, nil
		}
	}
	ancestors := sync.OnceValue(func() map[*Group]bool { return g.collectAncestors(object) })
	for _, version := range slices.Backward(earlier) {
		difference := target.minus(version.computeContent())
		if folded := findSubset(listFoldCandidates(object, version, ancestors), difference); folded != nil {
			return version, folded
		}
	}
	// After a conflict or an amend the contents do not add up, and only subjects tell: those that
	// "git rebase --autosquash" goes by, and those that a rebase's "squash" lists in the message.
	base = earlier[len(earlier)-1]
	_, body := object.group.findMessage()
	listed, paths := collectListedSubjects("", body), collectPaths(object.Changes)
	for _, version := range earlier {
		for _, candidate := range listFoldCandidates(object, version, ancestors) {
			isListed := listed[namekey.Key(candidate.Subject)] && paths.hasAny(candidate.Changes)
			if isListed || isFixupOf(candidate, version.Subject) || isFixupOf(candidate, object.Subject) {
				folded = append(folded, candidate)
			}
		}
	}
	return base, folded
}

func isFixupOf(object *Object, subject string) bool {
	return slices.ContainsFunc([]string{"fixup! ", "squash! ", "amend! "}, func(prefix string) bool {
		return namekey.Equal(object.Subject, prefix+subject)
	})
}

// listFoldCandidates returns the commits that followed version before object was written, nearest first,
// and then those that preceded version and are no ancestors of object, as after a rebase that reorders.
func listFoldCandidates(object, version *Object, ancestors func() map[*Group]bool) []*Object {
	candidates := slices.Clone(version.children)
	for i := 0; i < len(candidates) && len(candidates) < maxBranchLength; i++ {
		candidates = append(candidates, candidates[i].children...)
	}
	if version.Parent != object.Parent {
		for before := version.previous; before != nil && len(candidates) < maxBranchLength; before = before.previous {
			if !ancestors()[before.group] {
				candidates = append(candidates, before)
			}
		}
	}
	return slices.DeleteFunc(candidates, func(candidate *Object) bool {
		return candidate.Merge || candidate.group == object.group || candidate.AuthorTime > object.CommitterTime
	})
}

// findSubset returns some candidates whose contents add up to target, or nil.
// It tries every run of them and, while there are few enough, every combination.
func findSubset(candidates []*Object, target content) []*Object {
	const maxCombined = 14
	contents := make([]content, len(candidates))
	for i, candidate := range candidates {
		contents[i] = candidate.computeContent()
	}
	for first := range contents {
		var sum content
		for last := first; last < len(contents); last++ {
			if sum = sum.plus(contents[last]); sum.matches(target) {
				return candidates[first : last+1]
			}
		}
	}
	sums := []content{{}} // by a bit mask of candidates
	for _, added := range contents[:min(maxCombined, len(contents))] {
		for _, sum := range sums {
			sums = append(sums, sum.plus(added))
		}
	}
	var subset []*Object
	for mask, i := slices.IndexFunc(sums, target.matches), 0; mask > 0; mask, i = mask>>1, i+1 {
		if mask&1 == 1 {
			subset = append(subset, candidates[i])
		}
	}
	return subset
}

// findLostFixups returns the lost commits that directly followed a commit which git has only as it was rewritten
// after them, with all their files.
func findLostFixups(object *Object) (fixups []*Object) {
	if object != object.group.AsMade() || !object.isRewritten() {
		return nil
	}
	paths := collectPaths(object.Changes)
	for last := object; ; {
		index := slices.IndexFunc(last.children, func(child *Object) bool {
			edits := child.group.Edits
			isEarlier := child.AuthorTime <= object.CommitterTime
			return child.group.AsMade().Lost && isEarlier && len(edits) > 0 && paths.hasAll(edits)
		})
		if index < 0 {
			return fixups
		}
		last = last.children[index]
		fixups = append(fixups, last)
	}
}
