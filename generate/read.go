package generate

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"octimings/generate/internal/opencode"
	"octimings/generate/internal/place"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
)

// placeEach reads and places some projects, and hands each log to use with the project's index.
// That runs while the next project is read, so only a few histories are in memory at once.
func (o *Options) placeEach(ctx context.Context, store *opencode.Store, projects []*project.Project, use func(int, *worklog.Log)) error {
	var config opencode.Config
	if !o.Demo {
		config = opencode.UserConfig()
	}
	keep := place.Needs
	if o.Details {
		keep = place.NeedsForDetails
	}
	files := make([][]string, len(projects))
	advance, done := o.progress(projects)
	defer done()
	var group errgroup.Group
	group.SetLimit(max(2, runtime.GOMAXPROCS(0)))
	for i, p := range projects {
		history, err := store.Read(ctx, p.Sessions, opencode.Options{Keep: keep, Done: advance})
		if err != nil {
			return errors.Join(err, group.Wait())
		}
		group.Go(func() error {
			var log *worklog.Log
			log, files[i] = place.Project(ctx, place.Input{Project: p, History: history, Config: config, Details: o.Details, ForLog: o.isSaving})
			log.RemoveSubjectCredentials()
			use(i, log)
			return nil
		})
	}
	err := errors.Join(group.Wait(), ctx.Err())
	o.filesRead = append(o.filesRead, slices.Concat(files...)...)
	return err
}
