package commits

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
)

// Group is one commit, through all its amends, rebases and cherry-picks.
type Group struct {
	Versions []*Object // oldest first
	// Edits lists the recorded edits that it holds, as changes. [Graph.Allocate] fills it.
	Edits []Change
}

// Latest returns the newest version.
func (g *Group) Latest() *Object { return g.Versions[len(g.Versions)-1] }

// AsMade returns the version that was made or last amended. A rebase may fold other commits into a later one.
func (g *Group) AsMade() *Object {
	made := g.Versions[0]
	for _, version := range g.Versions[1:] {
		if made.Lost || version.Amend && !version.Lost {
			made = version
		}
	}
	return made
}

// Makers returns the call that made the commit, and then those that amended it.
func (g *Group) Makers() (makers []Maker) {
	for _, version := range g.Versions {
		makers = appendUnique(makers, version.Makers...)
	}
	slices.SortFunc(makers, compareMakers)
	return makers
}

func compareMakers(a, b Maker) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Session, b.Session))
}

// Citations returns the tasks to which a ledger gives some version.
func (g *Group) Citations() (citations []Citation) {
	for _, version := range g.Versions {
		citations = appendUnique(citations, version.Citations...)
	}
	return citations
}

// IsSquash reports whether a call made the commit after "git merge --squash".
func (g *Group) IsSquash() bool {
	return slices.ContainsFunc(g.Versions, func(version *Object) bool { return version.Squash })
}

// objectIndex finds objects by a full or abbreviated id.
type objectIndex map[string][]indexEntry

type indexEntry struct {
	id     string
	object *Object
}

func (x objectIndex) add(id string, object *Object) {
	if len(id) >= minIDLength {
		x[id[:minIDLength]] = append(x[id[:minIDLength]], indexEntry{id, object})
	}
}

// find returns the first object that was added under id, or nil.
func (x objectIndex) find(id string) *Object {
	for _, entry := range x[id[:min(minIDLength, len(id))]] {
		if strings.HasPrefix(entry.id, id) || strings.HasPrefix(id, entry.id) {
			return entry.object
		}
	}
	return nil
}

// groupObjects gives each object its group, and returns an index of every id that an object has or replaces.
//
// Two objects are the same commit if one replaces the other, if they are records of one
// call's commit, or if one is a copy with the author and author time of the other.
func groupObjects(objects []*Object) objectIndex {
	index := objectIndex{}
	for _, object := range objects {
		object.group = &Group{Versions: []*Object{object}}
	}
	link := func(id string, object *Object) {
		if other := index.find(id); other != nil {
			other.group.join(object.group)
		}
		index.add(id, object)
	}
	for _, object := range objects {
		link(cmp.Or(object.ID, object.Key()), object)
	}
	byMaker, byAuthorTime := map[Maker][]*Object{}, map[int64][]*Object{}
	for _, object := range objects {
		for _, id := range object.Earlier {
			link(id, object)
		}
		for _, maker := range object.Makers {
			byMaker[maker] = append(byMaker[maker], object)
		}
		byAuthorTime[object.AuthorTime] = append(byAuthorTime[object.AuthorTime], object)
	}
	for _, object := range objects {
		if object.Lost && len(object.Makers) > 0 {
			joinLostRecord(object, byMaker[object.Makers[0]])
		}
	}
	for _, object := range objects {
		if sameTime := byAuthorTime[object.AuthorTime]; sameTime[0] == object {
			joinCopies(sameTime)
		}
	}
	return index
}

// joinLostRecord joins a commit that git had lost with the record of it that was made while git still had it.
func joinLostRecord(lost *Object, sameMaker []*Object) {
	others := slices.DeleteFunc(slices.Clone(sameMaker), func(other *Object) bool { return other.Lost })
	index := slices.IndexFunc(others, func(other *Object) bool { return namekey.Equal(other.Subject, lost.Subject) })
	if index < 0 && len(others) == 1 && lost.Order == 0 { // a hook may have changed the subject
		index = 0
	}
	if index >= 0 {
		others[index].group.join(lost.group)
	}
}

// similarity is how well an object is shown to be a copy of another with the same author time. More is better.
type similarity int

const (
	unrelated similarity = iota
	sameFile
	sameSubject
	sameContent
	sameSubjectAndContent
)

// joinCopies joins the copies among objects with one author time, best evidence first.
func joinCopies(objects []*Object) {
	if len(objects) < 2 {
		return
	}
	type pair struct {
		first, second *Object
		similarity    similarity
	}
	var pairs []pair
	for i, first := range objects {
		// A script or an import may give thousands of commits one time.
		for _, second := range objects[i+1 : min(len(objects), i+maxBranchLength)] {
			if found := measureSimilarity(first, second); found != unrelated {
				pairs = append(pairs, pair{first, second, found})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, p := range pairs {
		if !p.first.group.isDistinctFrom(p.second.group) {
			p.first.group.join(p.second.group)
		}
	}
}

func measureSimilarity(a, b *Object) similarity {
	if a.group == b.group || a.Merge != b.Merge || a.Author != b.Author && a.Author != "" && b.Author != "" {
		return unrelated
	}
	hasSubject := a.Subject != "" && namekey.Equal(a.Subject, b.Subject)
	hasContent := a.computeContent().matches(b.computeContent())
	hasFile := collectPaths(a.Changes).hasAny(b.Changes)
	switch {
	case hasSubject && (hasContent || a.Merge):
		return sameSubjectAndContent
	case !a.isRewritten() && !b.isRewritten() && a.hasKnownLines() && b.hasKnownLines():
		return unrelated // neither is later than the other, so only an exact copy counts
	case hasContent:
		return sameContent
	case hasSubject && (hasFile || len(a.Changes) == 0 || len(b.Changes) == 0):
		return sameSubject
	case hasFile && (a.isRewritten() || b.isRewritten()):
		return sameFile
	}
	return unrelated
}

// isDistinctFrom reports whether two groups cannot be one commit: each was made anew, or one is the other's parent.
func (g *Group) isDistinctFrom(other *Group) bool {
	isOriginal := func(version *Object) bool { return version.Original }
	if slices.ContainsFunc(g.Versions, isOriginal) && slices.ContainsFunc(other.Versions, isOriginal) {
		return true
	}
	return g.hasChildIn(other) || other.hasChildIn(g)
}

func (g *Group) hasChildIn(other *Group) bool {
	return slices.ContainsFunc(other.Versions, func(child *Object) bool {
		isParent := func(parent *Object) bool { return strings.HasPrefix(parent.ID, child.Parent) }
		return child.Parent != "" && slices.ContainsFunc(g.Versions, isParent)
	})
}

// join moves the versions of other into g.
func (g *Group) join(other *Group) {
	if g == other {
		return
	}
	for _, version := range other.Versions {
		version.group = g
	}
	g.Versions = append(g.Versions, other.Versions...)
	slices.SortStableFunc(g.Versions, func(a, b *Object) int {
		return cmp.Or(cmp.Compare(a.CommitterTime, b.CommitterTime), compareBools(b.Original, a.Original),
			compareBools(a.Reachable, b.Reachable), cmp.Compare(a.Order, b.Order))
	})
}
