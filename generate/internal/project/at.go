package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"octimings/generate/internal/opencode"
)

// At returns the project at a folder that the user named. It has no sessions if none ran there.
// Outside git, a folder that holds plans is a project of its own.
func (x *Index) At(dir string, hasPlans func(*Project) bool) (*Project, error) {
	if !hasDrive(dir) || onThisSystem(dir) {
		var err error
		if dir, err = filepath.Abs(dir); err != nil {
			return nil, err
		}
	}
	dir = x.paths.named(dir)
	repository := x.repository(dir)
	root := cmp.Or(repository, dir)
	if p := x.projectAt(root); p != nil {
		p.addFolder(dir)
		return p, nil
	}
	idle := &Project{Root: root, Name: baseName(root), index: x}
	if idle.addFolder(dir); hasPlans(idle) {
		x.adopt(idle)
		return idle, nil
	}
	// Sessions once started in the home folder or at "/" are not the work of every folder below.
	for around := above(root); repository == "" && around != "" && !x.paths.isHome(around); around = above(around) {
		if p := x.projectAt(around); p != nil {
			p.addFolder(dir)
			return p, nil
		}
	}
	return nil, fmt.Errorf("no sessions and no plans at %s; %s", root, x.holdings())
}

// projectAt returns the project that has a folder as its root, or had it as a work tree, or nil.
func (x *Index) projectAt(dir string) *Project {
	return cmp.Or(x.byRoot[Key(dir)], x.byGoneTree[Key(dir)])
}

// adopt adds a project in which no session ran. It leaves the names of the others as they are.
func (x *Index) adopt(p *Project) {
	x.byRoot[Key(p.Root)] = p
	x.name(p, x.qualifiers(append(slices.Clip(x.namesakes[nameKey(p)]), p))[p])
}

// addFolder notes a folder inside the project that the user named.
func (p *Project) addFolder(dir string) {
	if dir != p.Root && !slices.Contains(p.Folders, dir) {
		p.Folders = append(p.Folders, dir)
	}
}

// holdings tells the user which projects there are.
func (x *Index) holdings() string {
	const shown = 20
	if len(x.Projects) == 0 {
		return "the database holds no sessions at all, so try --demo"
	}
	busiest := slices.SortedStableFunc(slices.Values(x.Projects), func(a, b *Project) int { return len(b.Sessions) - len(a.Sessions) })
	var roots []string
	for _, p := range busiest[:min(shown, len(busiest))] {
		if p.Former {
			roots = append(roots, "an earlier repository at "+p.Root+" (in --all; if it is this one, add --map "+
				p.Root+"="+p.Root+")")
		} else {
			roots = append(roots, p.Root)
		}
	}
	if len(busiest) > shown {
		roots = append(roots, fmt.Sprintf("and %d more", len(busiest)-shown))
	}
	return "name a project that the database holds, or use --map OLD=NEW if it has moved: " + strings.Join(roots, ", ")
}

// Holding returns the projects in which a session worked. There are several if it was moved between them.
func (x *Index) Holding(session string) (projects []*Project) {
	for _, p := range x.Projects {
		if slices.ContainsFunc(p.Sessions, func(e *opencode.Entry) bool { return e.SessionID == session }) {
			projects = append(projects, p)
		}
	}
	return projects
}
