package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"octimings/generate/internal/logstore"
	"octimings/generate/internal/project"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// planSave checks that store is the log of project p, and computes the change that adds work to it as user's.
// protect is passed to [logstore.Store.Add].
func (o *Options) planSave(ctx context.Context, store *logstore.Store, work *worklog.Log, p *project.Project,
	u user, protect func(before, after *worklog.Log) error,
) (*logstore.Change, error) {
	t := team{source: cmp.Or(o.Out, LogBranch), stores: []*logstore.Store{store}, saved: store.Logs()}
	if o.Out == "" {
		t.branches = []logBranch{{directory: o.here(), remote: o.Publish.Remote}}
	}
	if len(t.saved) > 0 && !t.claims(ctx, work, p.Checkout()) {
		return nil, fmt.Errorf("%w; save to another folder with --out", t.refusal("the one at "+p.Root))
	}
	person := t.choosePerson(ctx, u, work, o.saveTime())
	if err := checkPerson(person.Name()); err != nil {
		return nil, err
	}
	return store.Add(work, person, o.saveTime(), protect)
}

// saveTime is the time with which this run dates sessions, names and choices of person.
func (o *Options) saveTime() int64 { return worklog.ClampSaveTime(o.Now.UnixMilli()) }

// identifyUser returns the user who saves, given the value of --as.
func (o *Options) identifyUser(ctx context.Context, alias string) (user, error) {
	u := readGitUser(ctx, o.here())
	u.alias, u.asSelf = personName(alias), o.AsSelf
	switch {
	case u.alias == "":
		return u, nil
	case u.asSelf:
		return u, errors.New("--as contradicts --as-self")
	}
	return u, checkPerson(u.alias)
}

func (o *Options) saveInFolder(ctx context.Context,
	plan func(*logstore.Store) (*logstore.Change, error),
) (err error) {
	var change *logstore.Change
	planned := func(store *logstore.Store) (_ *logstore.Change, err error) {
		change, err = plan(store)
		return change, err
	}
	outcome := "Saved"
	if o.Publish.DryRun {
		outcome = "Dry run: would save"
		var store *logstore.Store
		if store, err = logstore.InFolder(o.Out); err == nil {
			_, err = planned(store)
		}
	} else {
		err = logstore.SaveInFolder(ctx, o.Out, planned)
	}
	switch {
	case err != nil:
	case change.IsEmpty():
		o.say("The log in %s already holds this work.", o.Out)
	default:
		sessions := len(change.After.Sessions)
		o.say("%s %s (%d new) and %s in %s, as %s.", outcome, report.Plural(sessions, "session"),
			sessions-len(change.Before.Sessions), report.Plural(change.After.CountPlans(), "plan"),
			o.Out, change.After.People[0].Name())
	}
	return err
}
