package generate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"octimings/generate/internal/measure"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// build reads and measures the chosen projects.
func (o *Options) build(ctx context.Context) (*report.Report, error) {
	store, err := opencode.Open(ctx, o.Databases)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	prices, err := o.prices(ctx, store)
	if err != nil {
		return nil, err
	}
	how := measure.Options{IdleThreshold: o.IdleThreshold, Zone: o.Zone, Details: o.Details, Now: o.Now, Stall: o.Stall, Prices: prices.book,
		Filter: report.Filter{Session: o.Session, Plan: o.Plan, Branch: o.Branch, Commits: o.Commits, Person: personName(o.Person), Since: moment(o.Since), Until: moment(o.Until)}}
	if how.WhatIf, err = o.whatIf(how.Prices); err != nil {
		return nil, err
	}
	if o.Task != "" {
		how.Filter.Plan = ""
	}
	var all []measured
	if len(o.Logs) > 0 {
		all, err = o.measureWithLogs(ctx, store, prices, how)
	} else {
		all, err = o.measureDatabase(ctx, store, how)
	}
	if err != nil {
		return nil, err
	}

	r := &report.Report{Schema: report.Schema, Generator: "octimings " + o.Version, Milestone: o.Milestone, Synthetic: o.Demo,
		Zone: zoneName(o.Zone), Location: o.Zone, IdleThresholdSeconds: o.IdleThreshold.Seconds(), Filter: how.Filter, AllProjects: o.All}
	var results []measure.Result
	for _, m := range all {
		results = append(results, m.Result)
	}
	if err := gather(r, results); err != nil {
		return nil, err
	}
	for _, m := range all {
		if !o.Demo && slices.Contains(r.Projects, m.Project) {
			o.checkouts = append(o.checkouts, m.roots...)
		}
	}
	r.Total = measure.Total(r.Projects)
	return r, nil
}

// measured is the figures of a project, and the checkouts here that they are about.
type measured struct {
	measure.Result
	roots []string
}

// measureDatabase measures the chosen projects from the database and their checkouts.
func (o *Options) measureDatabase(ctx context.Context, store *opencode.Store, how measure.Options) ([]measured, error) {
	projects, err := o.choose(ctx, store)
	if err != nil {
		return nil, err
	}
	inRange, err := o.resolveRanges(ctx, projects)
	if err != nil {
		return nil, err
	}
	all := make([]measured, len(projects))
	errs := make([]error, len(projects))
	err = o.placeEach(ctx, store, projects, func(i int, log *worklog.Log) {
		inRange, err := o.withholdUnpushed(ctx, log, inRange)
		all[i], errs[i] = inRange.measure(log, how, projects[i].Checkout()), err
	})
	return all, cmp.Or(err, cmp.Or(errs...))
}

func moment(t time.Time) report.Time {
	if t.IsZero() {
		return 0
	}
	const year9999 = 253_370_000_000_000 // JSON has no later times
	return report.Time(min(max(1, t.UnixMilli()), year9999))
}
