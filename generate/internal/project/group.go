package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/opencode"
)

// site is where some top-level sessions started. It holds them and their subagents.
type site struct {
	dir, id  string             // a local folder, and OpenCode's project id
	known    *opencode.Checkout // nil outside git
	mapped   bool               // --map has changed the folder
	claimed  bool               // --map DIR=DIR gives its sessions to the repository that is there now
	sessions []session
}

// session is a session, and when its top-level session began.
type session struct {
	*opencode.Entry
	began int64
}

// Group sorts a store's sessions into projects. A subagent goes with its top-level session.
func Group(store *opencode.Store, paths *Paths) *Index { return group(store, paths, false) }

// GroupForRemote is [Group] for work that is sent to a remote. A repository without commits cannot show whether the
// sessions of a repository in its directory are its own. Group presumes so, and GroupForRemote does not.
func GroupForRemote(store *opencode.Store, paths *Paths) *Index { return group(store, paths, true) }

func group(store *opencode.Store, paths *Paths, requireEvidence bool) *Index {
	x := &Index{paths: paths, byRoot: map[string]*Project{}, byGoneTree: map[string]*Project{},
		repositories: map[string]string{}, clones: map[string][]string{}, requireEvidence: requireEvidence}
	sites := x.sites(store)
	for _, at := range sites {
		if root := x.repository(at.dir); root != "" && at.known != nil && !slices.Contains(x.clones[at.id], root) {
			x.clones[at.id] = append(x.clones[at.id], root)
		}
	}
	roots, sitesAt := map[string]string{}, map[string][]*site{} // by key
	for _, at := range sites {
		root := x.rootOf(at.dir, at.known, x.clones[at.id])
		roots[Key(root)] = cmp.Or(roots[Key(root)], root)
		sitesAt[Key(root)] = append(sitesAt[Key(root)], at)
	}
	for _, root := range slices.Sorted(maps.Values(roots)) {
		x.Projects = append(x.Projects, x.occupants(root, sitesAt[Key(root)])...)
	}
	for _, p := range x.Projects {
		if !p.Former {
			x.byRoot[Key(p.Root)] = p
		}
		for _, tree := range p.goneTrees {
			x.byGoneTree[Key(tree)] = cmp.Or(x.byGoneTree[Key(tree)], p)
		}
	}
	x.nameAll()
	return x
}

func (x *Index) sites(store *opencode.Store) (sites []*site) {
	byID := make(map[string]*opencode.Entry, len(store.Sessions))
	for _, e := range store.Sessions {
		byID[e.ID] = e
	}
	known := map[string]*opencode.Checkout{}
	for id, c := range store.Projects {
		if id != opencode.FolderID(c.Root) && !x.paths.isHome(x.paths.recorded(c.Root)) {
			known[id] = c
		}
	}
	found := map[[2]string]*site{}
	for _, e := range store.Sessions {
		top := topOf(e, byID)
		key := [2]string{top.Dir, top.ProjectID}
		if found[key] == nil {
			found[key] = &site{dir: x.paths.recorded(top.Dir), id: top.ProjectID, known: known[top.ProjectID],
				mapped: move(clean(top.Dir), x.paths.moves) != clean(top.Dir), claimed: x.paths.isMappedToItself(top.Dir)}
			sites = append(sites, found[key])
		}
		found[key].sessions = append(found[key].sessions, session{e, top.Created})
	}
	return sites
}

// topOf returns a session's top-level session. In a cycle, or too deep a nest, it has none but itself.
func topOf(e *opencode.Entry, byID map[string]*opencode.Entry) *opencode.Entry {
	top := e
	for range fact.MaxDepth + 1 {
		parent := byID[top.ParentID]
		if parent == nil {
			return top
		}
		top = parent
	}
	return e
}

// rootOf finds the checkout of a session's folder. Clones share OpenCode's project
// id, so the disk decides where it can; a folder that is gone stays with its id.
func (x *Index) rootOf(dir string, known *opencode.Checkout, clones []string) string {
	if root := x.repository(dir); root != "" {
		return root
	}
	if around, _, ok := strings.Cut(dir, "/.worktrees/"); ok && x.repository(around) != "" {
		return x.repository(around)
	}
	if known == nil {
		return dir
	}
	knownRoot := x.paths.recorded(known.Root)
	around := slices.IndexFunc(clones, func(root string) bool { return holds(root, dir) })
	switch {
	case isFolder(dir) && !holds(knownRoot, dir):
		return dir
	case around >= 0 && !holds(knownRoot, dir):
		return clones[around]
	case len(clones) > 0 && !isFolder(knownRoot): // the checkout has moved
		return slices.Min(clones)
	}
	return cmp.Or(x.repository(knownRoot), knownRoot)
}

// repository is the main work tree of the repository that holds a folder, or empty.
// A repository of a whole home, as for dotfiles, does not count.
func (x *Index) repository(dir string) string {
	root, known := x.repositories[dir]
	if known || !isFolder(dir) {
		return root
	}
	if main, ok := checkout.Locate(dir, x.paths.Local); ok {
		root = x.paths.follow(clean(main))
	}
	if root != "" && x.paths.isHome(root) {
		root = ""
	}
	x.repositories[dir] = root
	return root
}
