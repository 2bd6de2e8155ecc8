package place

import (
	"cmp"
	"context"
	"sort"
	"strings"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/generate/internal/project"
	"octimings/sdd/shell"
)

// locations says where a project's work was done.
type locations struct {
	*project.Workspace
	branchOfStep map[string][]stepBranches // by session, parallel to its steps

	scripts *scripts
	sites   map[[2]string]site // by session folder and recorded path
}

// locate finds the work tree and branch of every step. A step that names no
// folder stays where its session was; a subagent starts where its parent is.
func locate(ctx context.Context, in Input) *locations {
	m := &locations{scripts: newScripts(in.History), sites: map[[2]string]site{}}
	m.Workspace = in.Project.Open(ctx, m.scripts.gitCommands(in.History))
	routes := map[string]route{}
	for _, s := range in.History.Sessions {
		home := m.worktree(s.Dir)
		tree := cmp.Or(routes[s.Above()].at(s.Created), home)
		trees := make([]string, len(s.Steps))
		for i := range s.Steps {
			if moved := s.Steps[i].MovedTo; moved != "" {
				tree = m.worktree(moved)
			}
			for j := range s.Steps[i].Calls {
				tree = cmp.Or(m.workedIn(s, home, &s.Steps[i].Calls[j]), tree)
			}
			trees[i] = tree
		}
		routes[s.ID] = route{s.Steps, trees}
	}
	m.branchOfStep = m.branches(ctx, in.History.Sessions, routes)
	return m
}

// route is the work tree of each step of a session.
type route struct {
	steps []history.Step
	trees []string
}

// at returns the work tree of the last step that began by a given time, or is empty.
func (r route) at(at int64) string {
	if i := sort.Search(len(r.steps), func(i int) bool { return r.steps[i].Start > at }); i > 0 {
		return r.trees[i-1]
	}
	return ""
}

// worktree returns the work tree that holds a recorded path, or is empty.
func (m *locations) worktree(recorded string) string {
	tree, _, _ := m.Within(m.Local(recorded))
	return tree
}

// site is where a call worked.
type site struct {
	worktree string // empty outside the project
	name     string // relative to it, or [fact.Outside]
}

// site locates the path that a call names, or else its session's folder.
func (m *locations) site(s *history.Session, c *history.Call) site {
	key := [2]string{s.Dir, c.Path}
	found, known := m.sites[key]
	if !known {
		found = site{name: fact.Outside}
		unexpanded := strings.ContainsAny(c.Path[:min(1, len(c.Path))], "$~%")
		if tree, name, inside := m.Within(m.Local(shell.Resolve(s.Dir, c.Path))); inside && !unexpanded {
			found = site{tree, name}
		}
		m.sites[key] = found
	}
	return found
}

// workedIn returns the work tree that a call worked in, or is empty if the call does not tell.
func (m *locations) workedIn(s *history.Session, home string, c *history.Call) string {
	if c.Kind != fact.ShellTool && c.Path == "" {
		return ""
	}
	tree := m.site(s, c).worktree
	for _, command := range m.scripts.of(s, c) {
		names := append([]string{"."}, command.Args[1:]...)
		for _, w := range command.Writes {
			names = append(names, w.Path)
		}
		for _, name := range names {
			if name == "." || strings.Contains(name, "/") {
				if named := m.worktree(m.scripts.complete(shell.Resolve(command.Dir, name))); named != "" && named != home {
					tree = named
				}
			}
		}
	}
	return tree
}
