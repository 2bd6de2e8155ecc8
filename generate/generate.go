// Package generate is the pipeline of octimings: read, measure, report, render.
package generate

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"octimings/generate/internal/measure"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// Options say what to report on, and how.
type Options struct {
	Dirs      []string
	All       bool
	Databases []string // empty: where OpenCode keeps it
	Logs      []string // folders, or branches as git names them
	Moves     []Move
	Demo      bool

	Session, Plan, Branch string
	Person                string
	AsSelf                bool      // makes [Save] use git's user, whatever --as an earlier save had
	Commits               string    // a range of git, such as main..HEAD
	Since, Until          time.Time // both included; zero does not narrow

	// Now is the moment at which the report is made. [Run] takes the clock's if it is zero.
	Now time.Time

	// Stall is how long work may show no sign of life and still count as running. Zero means [DefaultStall].
	Stall  time.Duration
	Budget *float64 // in dollars, for [Status] and [Watch]; nil for none

	IdleThreshold time.Duration
	Zone          *time.Location
	Prices        string   // a file
	WhatIf        []string // models, as provider/id, to price the work at
	Details       bool
	Redact        bool
	Milestone     string
	Baseline      string // a file

	Format string // one of [Formats]
	Table  string // one of [Tables], for csv
	By     string // one of [Periods], for text; empty to choose
	// Task is the id of the one task that the text format explains. Plan then only says whose task it is:
	// it narrows nothing, so that the median task is the whole project's.
	Task    string
	Out     string // empty: the format's default
	Open    bool
	Publish *Publish // nil unless the site is to be published instead of written

	Version        string
	Verbose, Quiet bool
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	task           *chosenTask
	isSaving       bool     // the work is read for a log
	namedDatabases bool     // the user named them
	checkouts      []string // of the projects in the report; empty for one that has none
	filesRead      []string // plans, ledgers, agent files and settings: inputs too, so never replaced

	publishedLogs []*worklog.Log // see [Options.addPublishedLogs]
}

// Move says that recorded paths under Old are now under New.
type Move struct{ Old, New string }

// Run makes a report and delivers it.
func Run(ctx context.Context, o Options) error {
	if err := o.fillIn(); err != nil {
		return err
	}
	if err := o.checkOutput(ctx); err != nil {
		return err
	}
	baseline, err := o.readBaseline()
	if err != nil {
		return err
	}
	r, err := o.report(ctx, baseline)
	if err != nil {
		return err
	}
	return o.deliver(ctx, r)
}

// fillIn takes the time from the clock and finds OpenCode's databases, unless the options give them.
func (o *Options) fillIn() error {
	if o.Now.IsZero() {
		o.Now = time.Now()
	}
	if o.namedDatabases = len(o.Databases) > 0; !o.namedDatabases && !o.Demo {
		found, err := opencode.Find()
		if err != nil && len(o.Logs) > 0 {
			return nil // a log needs no database
		} else if err != nil {
			return err
		}
		o.Databases = found
		o.say("Reading %s", strings.Join(found, ", "))
	}
	return nil
}

// report makes a report at the chosen level of privacy. The baseline may be nil.
func (o *Options) report(ctx context.Context, baseline *report.Report) (*report.Report, error) {
	build := o.build
	if o.Demo {
		build = o.buildDemo
	}
	r, err := build(ctx)
	if err != nil {
		return nil, err
	}
	if baseline != nil {
		measure.Compare(r, baseline)
	}
	if o.Task != "" {
		if o.task, err = chooseTask(r, o.Task, o.Plan); err != nil {
			return nil, err
		}
	}
	return r, r.Protect(o.level(), listBuiltins())
}

func listBuiltins() report.Builtins {
	return report.Builtins{Agents: opencode.BuiltinAgents(), Tools: opencode.BuiltinTools()}
}

func (o *Options) level() report.Level {
	switch {
	case o.Redact:
		return report.Redacted
	case o.Details:
		return report.Detailed
	}
	return report.Default
}

func (o *Options) readBaseline() (*report.Report, error) {
	if o.Baseline == "" {
		return nil, nil
	}
	data, err := os.ReadFile(o.Baseline)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w; name the report.json of an earlier report", err)
	}
	r, err := report.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", o.Baseline, err)
	}
	return r, nil
}
