// Package project decides which sessions belong to which project, what a project is
// called, and whether a path is inside it.
//
// A project is one checkout of a repository, with its worktrees, or one folder outside git.
// Say that sessions ran in ~/shop, in ~/shop/.worktrees/cart, which has since been
// removed, and in ~/shop/vendor/lib, which is a repository of its own. [Group] makes two
// projects of them. For the first, [Workspace.Within] finds ~/shop/.worktrees/cart/a.go
// inside, as a.go, and ~/shop/vendor/lib/b.go outside.
//
// A recorded path is one in the database. A local path is where that is on this machine: see [Paths].
package project

import (
	"maps"
	"slices"

	"octimings/generate/internal/opencode"
)

// Project is one checkout and the sessions that ran in it or in its worktrees.
// Its paths are local.
type Project struct {
	Name     string // unlike that of any other project in the index
	Root     string
	Former   bool     // the root has since been used for something else
	Folders  []string // those inside it that the user named
	Sessions []*opencode.Entry

	index     *Index
	ids       []string // OpenCode's ids for its repository, in order; none outside git
	goneTrees []string // the work trees that the database names and that are gone; git knows the others
	oldRoots  []string // those of them that were the root, before the checkout was moved
	maybeRoot []string // those of them that may have been
}

// Checkout returns the folder that holds the project's own files, or "". The root
// of a former project holds another's, and a home folder holds all kinds of things.
func (p *Project) Checkout() string {
	if p.Former || p.index.paths.isHome(p.Root) {
		return ""
	}
	return p.Root
}

// Index is the projects of a store.
type Index struct {
	Projects []*Project // by root

	paths        *Paths
	byRoot       map[string]*Project   // by key; no former projects
	byGoneTree   map[string]*Project   // by key
	repositories map[string]string     // what [Index.repository] has found, by folder
	clones       map[string][]string   // the repositories on disk, by project id
	namesakes    map[string][]*Project // by the name of their folder
	names        map[string]bool       // taken, in lower case

	requireEvidence bool // see [GroupForRemote]
}

// newProject makes the project of some sites.
func (x *Index) newProject(root string, sites []*site) *Project {
	p := &Project{Root: root, index: x}
	known := map[string]*opencode.Checkout{}
	for _, at := range sites {
		for _, s := range at.sessions {
			p.Sessions = append(p.Sessions, s.Entry)
		}
		if at.known != nil {
			known[at.id] = at.known
		}
	}
	p.ids = slices.Sorted(maps.Keys(known))
	gone := map[string]bool{} // by key
	add := func(tree string) bool {
		isNew := Key(tree) != Key(root) && !gone[Key(tree)] && !isFolder(tree)
		if isNew {
			gone[Key(tree)], p.goneTrees = true, append(p.goneTrees, tree)
		}
		return isNew
	}
	for _, id := range p.ids {
		if old := x.paths.recorded(known[id].Root); add(old) && !holds(root, old) {
			p.oldRoots = append(p.oldRoots, old)
		}
		for _, tree := range known[id].Worktrees {
			add(x.paths.recorded(tree))
		}
	}
	// A session may have started in a folder of a work tree, so the outer folders come first.
	for _, at := range slices.SortedStableFunc(slices.Values(sites), func(a, b *site) int { return len(a.dir) - len(b.dir) }) {
		if !holds(root, at.dir) && innermost(gone, at.dir) == "" {
			add(at.dir)
		}
	}
	p.maybeRoot = p.leftBefore(sites, gone)
	return p
}

// leftBefore returns the gone folders, outside the root, whose sessions all began before any at the root.
// That is how a moved checkout looks once OpenCode has noted its new place.
func (p *Project) leftBefore(sites []*site, gone map[string]bool) (dirs []string) {
	arrived, left := int64(0), map[string]int64{}
	for _, at := range sites {
		tree := innermost(gone, at.dir)
		for _, s := range at.sessions {
			if !holds(p.Root, at.dir) {
				left[tree] = max(left[tree], s.began)
			} else if arrived == 0 || s.began < arrived {
				arrived = s.began
			}
		}
	}
	for _, tree := range p.goneTrees {
		if last := left[Key(tree)]; last > 0 && last < arrived && !p.looksLikeWorktree(tree) {
			dirs = append(dirs, tree)
		}
	}
	return dirs
}

// innermost returns the key of the innermost of some folders, given by key, that holds a path, or "".
func innermost[T any](dirs map[string]T, name string) string {
	for name = Key(name); name != ""; name = above(name) {
		if _, ok := dirs[name]; ok {
			break
		}
	}
	return name
}
