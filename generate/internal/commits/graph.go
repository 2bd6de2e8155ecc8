package commits

import (
	"cmp"
	"slices"

	"octimings/generate/internal/namekey"
)

// Range is the commits of a range of git. It is resolved for one report, and is no part of a log.
type Range struct {
	Commits []Object // oldest first
	Shallow bool     // it reaches the end of a shallow clone, so it may lack older commits

	// Context holds unrecorded commits outside the range, which a squash in it may contain along with recorded ones.
	Context []Object
	// Parents holds the parents of the repository's recent commits, by id.
	Parents map[string][]string
}

// Graph is the recorded commits and those of a range, grouped by identity and linked along their branches.
type Graph struct {
	Groups []*Group // oldest first

	objects []*Object
	inRange []*Object
	index   objectIndex
	parents map[string][]string

	starts branchStarts         // built on first use
	parts  map[*Object][]*Group // memoizes findParts
}

// NewGraph groups the commits of a log and of a range, which may be nil. branchOf returns the branch of a shell call.
func NewGraph(recorded []Commit, inGit *Range, branchOf func(Maker) string) *Graph {
	graph := &Graph{parts: map[*Object][]*Group{}}
	for _, commit := range recorded {
		object := &Object{Commit: commit}
		if len(commit.Makers) > 0 {
			object.Branch = branchOf(commit.Makers[0])
		}
		graph.objects = append(graph.objects, object)
	}
	if inGit != nil {
		graph.parents = inGit.Parents
		for _, object := range slices.Concat(inGit.Context, inGit.Commits) {
			graph.objects = append(graph.objects, &object)
		}
		graph.inRange = graph.objects[len(graph.objects)-len(inGit.Commits):]
	}
	graph.index = groupObjects(graph.objects)
	for _, object := range graph.objects {
		if object == object.group.Versions[0] {
			graph.Groups = append(graph.Groups, object.group)
		}
	}
	slices.SortStableFunc(graph.Groups, compareGroups)
	graph.linkBranches()
	return graph
}

func compareGroups(a, b *Group) int { return compareByAge(&a.AsMade().Commit, &b.AsMade().Commit) }

// linkBranches links each object to the one before it: its parent or, if it has none
// on record, the last commit of its branch.
func (g *Graph) linkBranches() {
	lastOnBranch := map[string]*Object{}
	for _, group := range g.Groups {
		var branch string
		for _, object := range group.Versions {
			branch = cmp.Or(branch, object.Branch)
			if object.Lost && !group.AsMade().Lost {
				continue // another record knows its parent
			}
			if object.Parent != "" {
				object.linkTo(g.index.find(object.Parent))
			} else if object.Branch != "" {
				object.linkTo(lastOnBranch[namekey.Key(object.Branch)])
			}
		}
		if branch != "" {
			lastOnBranch[namekey.Key(branch)] = group.AsMade()
		}
	}
}

// linkTo makes previous, which may be nil, the object before o. A log is other people's input, so a cycle is refused.
func (o *Object) linkTo(previous *Object) {
	if previous == nil || previous.group == o.group {
		return
	}
	if previous.Lost {
		previous = previous.group.AsMade()
	}
	for ancestor := previous; ancestor != nil && len(o.children) > 0; ancestor = ancestor.previous {
		if ancestor == o {
			return
		}
	}
	o.previous, previous.children = previous, append(previous.children, o)
}

// collectAncestors returns the groups of which some version is an ancestor of object.
func (g *Graph) collectAncestors(object *Object) map[*Group]bool {
	groups, visited := map[*Group]bool{}, map[string]bool{}
	pending := g.listParents(object.ID, object)
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if visited[id] {
			continue
		}
		visited[id] = true
		ancestor := g.index.find(id)
		if ancestor != nil {
			groups[ancestor.group] = true
		}
		pending = append(pending, g.listParents(id, ancestor)...)
	}
	return groups
}

// listParents returns the parents of the commit with the given id, from git or else from its record, which may be nil.
func (g *Graph) listParents(id string, record *Object) []string {
	if parents, known := g.parents[id]; known {
		return slices.Clone(parents)
	}
	if record == nil || record.Parent == "" {
		return nil
	}
	return []string{record.Parent}
}

// Match is a commit of a range, and the commits whose work it holds.
type Match struct {
	*Object
	// Groups holds its own group, and those that were squashed into it, oldest first.
	// No group is in two matches of a range.
	Groups []*Group
	// CopyOf is its own group if an earlier commit of the range has that, as after a cherry-pick. Otherwise it is nil.
	CopyOf *Group
}

// MatchRange returns a match for each commit of the range, oldest first. Call it after [Graph.Allocate].
func (g *Graph) MatchRange() []Match {
	matches, taken := make([]Match, len(g.inRange)), map[*Group]bool{}
	for i, object := range g.inRange {
		matches[i].Object = object
		if taken[object.group] {
			matches[i].CopyOf = object.group
		} else {
			matches[i].Groups, taken[object.group] = []*Group{object.group}, true
		}
	}
	for i := range matches {
		for _, part := range g.ListParts(matches[i].Object) {
			if !taken[part] {
				matches[i].Groups, taken[part] = append(matches[i].Groups, part), true
			}
		}
		slices.SortStableFunc(matches[i].Groups, compareGroups)
	}
	return matches
}
