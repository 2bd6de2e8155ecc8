package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/measure"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/place"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
)

// measureWithLogs measures the saved logs, each together with what the database and the checkout hold of its project.
func (o *Options) measureWithLogs(ctx context.Context, store *opencode.Store, prices priceTables, how measure.Options) (all []measured, err error) {
	projects, mustMatch, err := o.chooseBeside(ctx, store)
	if err != nil {
		return nil, err
	}
	inRange, err := o.resolveRanges(ctx, projects)
	if err != nil {
		return nil, err
	}
	logs := make([]*worklog.Log, len(projects))
	if err := o.placeEach(ctx, store, projects, func(i int, log *worklog.Log) { logs[i] = log }); err != nil {
		return nil, err
	}
	teams, err := o.readLogs(ctx) // only now, when the database's text is out of memory
	if err != nil {
		return nil, err
	}
	var alone []*team // the projects that no log is of
	for i, p := range projects {
		prepareForMerge(logs[i], prices)
		if n := slices.IndexFunc(teams, func(t *team) bool { return t.claims(ctx, logs[i], p.Checkout()) }); n >= 0 {
			teams[n].addLocalWork(ctx, logs[i], p, o)
		} else if mustMatch || o.All {
			t := &team{}
			t.addLocalWork(ctx, logs[i], p, o)
			alone = append(alone, t)
		}
	}

	hasSession := o.Session == ""
	add := func(log *worklog.Log, roots ...string) {
		inRange, withholdErr := o.withholdUnpushed(ctx, log, inRange)
		err = cmp.Or(err, withholdErr)
		prices.outrank(log)
		hasSession = hasSession || slices.ContainsFunc(log.Sessions, func(s worklog.Session) bool { return s.ID == o.Session })
		all = append(all, inRange.measure(log, how, roots...))
	}
	for _, t := range teams {
		switch {
		case mustMatch && len(t.local) == 0:
			return nil, fmt.Errorf("%w; name its own checkout, or run this outside any", t.refusal("the one at "+o.here()))
		case !mustMatch && !o.All && t != teams[0]:
			return nil, fmt.Errorf("%w; report on one at a time, or add --all", t.refusal(teams[0].source))
		}
		add(t.merged(), t.roots...)
	}
	for _, t := range alone {
		t.local[0].ResolveOwners()
		add(t.local[0], t.roots...)
	}
	if !hasSession {
		return nil, fmt.Errorf("no session %q in the log; list the sessions with --format csv --table sessions", o.Session)
	}
	return all, err
}

// chooseBeside returns the projects on this machine to read beside some logs. There may be none.
// mustMatch says that the user is in them or named them, so that a log of another repository is a mistake.
func (o *Options) chooseBeside(ctx context.Context, store *opencode.Store) (chosen []*project.Project, mustMatch bool, err error) {
	paths, err := o.paths()
	if err != nil {
		return nil, false, err
	}
	index := o.groupSessions(store, paths)
	if o.All {
		if o.Publish != nil {
			return nil, false, errors.New("publish takes --log or --all, not both")
		}
		return index.Projects, false, nil
	}
	hasPlans := func(p *project.Project) bool { return place.HasPlans(ctx, p) }
	dirs := o.Dirs
	if len(dirs) == 0 && (o.Publish != nil || o.Commits != "") {
		dirs = []string{"."}
	}
	for _, dir := range dirs {
		p, err := index.At(dir, hasPlans)
		if info, statErr := os.Stat(dir); err != nil && statErr == nil && info.IsDir() {
			p, err = index.At(dir, func(*project.Project) bool { return true }) // the log has what the folder lacks
		}
		if err != nil {
			return nil, false, err
		}
		if !slices.Contains(chosen, p) {
			chosen = append(chosen, p)
		}
	}
	if len(dirs) > 0 {
		return chosen, true, nil
	}
	// A folder with no sessions and no plans is no project. It may be a clone of the log's own branch.
	if p, err := index.At(".", hasPlans); err == nil {
		_, inGit := checkout.Locate(p.Root, paths.Local)
		return []*project.Project{p}, inGit, nil
	}
	if !o.namedDatabases {
		return nil, false, nil
	}
	teams, err := o.readLogs(ctx)
	if err != nil {
		return nil, false, err
	}
	for _, p := range index.Projects {
		identity := place.Identity(ctx, p)
		if slices.ContainsFunc(teams, func(t *team) bool { return t.isOf(identity) }) {
			chosen = append(chosen, p)
		}
	}
	return chosen, false, nil
}
