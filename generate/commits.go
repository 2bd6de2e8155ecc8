package generate

import (
	"context"
	"errors"
	"fmt"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/measure"
	"octimings/generate/internal/place"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
)

// ranges holds the commits that --commits names, by the checkout of each project whose repository knows the range.
// Each entry completes its range for the commits of a log.
type ranges map[string]func(*worklog.Log) *commits.Range

// resolveRanges asks git for the range, if there is one. A range that no project knows is an error.
func (o *Options) resolveRanges(ctx context.Context, projects []*project.Project) (ranges, error) {
	if o.Commits == "" {
		return nil, nil
	}
	found, why := ranges{}, errors.New("it needs a checkout of the project; name one")
	for _, p := range projects {
		if inGit, err := place.Range(ctx, p, o.Commits); err != nil {
			why = err
		} else {
			found[p.Checkout()] = func(log *worklog.Log) *commits.Range {
				place.AddRangeContext(ctx, p, inGit, log)
				worklog.RemoveMessageCredentials(inGit.Commits)
				worklog.RemoveMessageCredentials(inGit.Context)
				return inGit
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("--commits %q: %w", o.Commits, why)
	}
	return found, nil
}

// measure measures a project's log, within the range of the first of its checkouts that has one.
func (r ranges) measure(log *worklog.Log, how measure.Options, checkouts ...string) measured {
	for _, dir := range checkouts {
		if how.Range == nil && r[dir] != nil {
			how.Range = r[dir](log)
		}
	}
	return measured{measure.Project(log, how), checkouts}
}
