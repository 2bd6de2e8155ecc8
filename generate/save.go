package generate

import (
	"context"

	"octimings/generate/internal/logstore"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
	"octimings/generate/internal/publish"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// LogBranch is the branch to which [Save] commits.
const LogBranch = publish.LogBranch

// Save adds this machine's work on one project to its log, under a person's name or else git's name for the user.
// The log is the folder o.Out or, without one, a branch of the remote that o.Publish names.
func Save(ctx context.Context, o Options, person string) error {
	if err := o.fillIn(); err != nil {
		return err
	}
	user, err := o.identifyUser(ctx, person)
	if err != nil {
		return err
	}
	if o.Out == "" {
		if err := publish.CheckSave(ctx, o.publishing()); err != nil {
			return err
		}
	}
	work, p, err := o.readWork(ctx)
	if err != nil {
		return err
	}
	plan := func(store *logstore.Store, withhold publish.WithholdFunc) (*logstore.Change, error) {
		return o.planSave(ctx, store, work, p, user, func(before, after *worklog.Log) error {
			err := withhold(before, after)
			after.Protect(report.Detailed) // details that an earlier save added are kept
			return err
		})
	}
	if o.Out != "" {
		return o.saveInFolder(ctx, func(store *logstore.Store) (*logstore.Change, error) {
			return plan(store, func(_, _ *worklog.Log) error { return nil }) // a directory is not a remote
		})
	}
	o.checkouts = []string{p.Checkout()}
	return publish.Save(ctx, o.publishing(), o.level(), plan)
}

// readWork returns the chosen project, and its work in clear text.
func (o *Options) readWork(ctx context.Context) (work *worklog.Log, p *project.Project, err error) {
	store, err := opencode.Open(ctx, o.Databases)
	if err != nil {
		return nil, nil, err
	}
	defer store.Close()
	projects, err := o.choose(ctx, store)
	if err != nil {
		return nil, nil, err
	}
	prices, err := o.prices(ctx, store)
	if err != nil {
		return nil, nil, err
	}
	o.isSaving = true
	if err := o.placeEach(ctx, store, projects[:1], func(_ int, log *worklog.Log) { work = log }); err != nil {
		return nil, nil, err
	}
	if !o.Details {
		work.DropDetails()
	}
	prepareForMerge(work, prices)
	return work, projects[0], nil
}

// prepareForMerge gives the work on this machine the numbering and the prices of a saved log. Its text stays clear,
// except for titles that hold a credential.
func prepareForMerge(log *worklog.Log, prices priceTables) {
	log.HideTitleCredentials()
	log.Tidy()
	log.Prices = prices.used(log)
}
