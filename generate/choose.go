package generate

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"octimings/generate/internal/opencode"
	"octimings/generate/internal/place"
	"octimings/generate/internal/project"
)

// choose returns the projects that the user asked for.
func (o *Options) choose(ctx context.Context, store *opencode.Store) ([]*project.Project, error) {
	paths, err := o.paths()
	if err != nil {
		return nil, err
	}
	index := o.groupSessions(store, paths)
	var chosen []*project.Project
	dirs := o.Dirs
	if o.All {
		chosen = slices.Clone(index.Projects)
	} else if len(dirs) == 0 && o.Session == "" {
		dirs = []string{"."}
	}
	hasPlans := func(p *project.Project) bool { return place.HasPlans(ctx, p) }
	for _, dir := range dirs {
		p, err := index.At(dir, hasPlans)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, p) {
			chosen = append(chosen, p)
		}
	}
	if o.Session != "" {
		return o.projectsOfSession(index, chosen)
	}
	if len(chosen) == 0 {
		return nil, errors.New("the database holds no sessions yet; work in OpenCode first, or try --demo")
	}
	return chosen, nil
}

// projectsOfSession returns the projects in which the chosen session worked. If any are named, it keeps to those.
func (o *Options) projectsOfSession(index *project.Index, named []*project.Project) ([]*project.Project, error) {
	holding := index.Holding(o.Session)
	if len(holding) == 0 {
		return nil, fmt.Errorf("no session %q in the database; list the sessions with --format csv --table sessions", o.Session)
	}
	first := holding[0]
	holding = slices.DeleteFunc(holding, func(p *project.Project) bool { return len(named) > 0 && !slices.Contains(named, p) })
	switch {
	case len(holding) > 0:
		return holding, nil
	case first.Former:
		return nil, fmt.Errorf("session %q belongs to a repository that used to be at %s; name no folder", o.Session, first.Root)
	}
	return nil, fmt.Errorf("session %q belongs to %s; name that folder, or none", o.Session, first.Root)
}

func (o *Options) paths() (*project.Paths, error) {
	var moves []project.Move
	for _, m := range o.Moves {
		now, err := filepath.Abs(m.New)
		if err != nil {
			return nil, err
		}
		moves = append(moves, project.Move{Old: m.Old, New: now})
	}
	return project.NewPaths(moves), nil
}
