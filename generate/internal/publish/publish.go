// Package publish commits a report's site to a branch of a remote, for GitHub Pages, and
// a person's log to another.
//
// Each milestone has a folder of its own, under an index that is rebuilt from the
// report.json files on the branch. The commit is made without an index and pushed
// by its id, so the user's work tree, index and refs stay as they are.
package publish

import (
	"context"
	"io"
	"path"

	"octimings/generate/internal/report"
	"octimings/generate/internal/site"
)

// Options say where to publish, and whom to ask.
type Options struct {
	Dir    string // a folder of the repository
	Remote string // a remote's name or address; "origin" if empty
	Branch string // "gh-pages" if empty
	Path   string // the folder on the branch; its root if empty

	// Checkouts are the roots of the projects in the report, with "" for one whose folder
	// now holds something else. Each must belong to the repository.
	Checkouts []string

	Yes    bool // do not ask
	DryRun bool // do everything but ask and push

	// Unattended says that nobody sees what is listed, so that [Save] withholds the text of unpushed work.
	Unattended bool
	// PrePushRemote is the remote of the git push whose pre-push hook runs [Save]. Stdin then lists the pushed refs.
	PrePushRemote string
	Builtins      report.Builtins // names that are never withheld

	Stdin  io.Reader // the answer
	Stdout io.Writer // the page's address, if it is known
	Stderr io.Writer // everything else
}

// Check returns the errors of [Run] that need neither a report nor the network.
func Check(ctx context.Context, o Options) error {
	_, err := open(ctx, o, publishing)
	return err
}

// Run says what will become public, asks, and publishes r, to which its privacy
// level must already be applied.
func Run(ctx context.Context, r *report.Report, o Options) error {
	return run(ctx, r, o, renderer{site.WriteMilestone, site.Milestones})
}

// renderer makes the files of one milestone, and of the index over all.
type renderer struct {
	milestone func(context.Context, *report.Report, putter) error
	index     func([]site.Milestone, putter) error
}

func run(ctx context.Context, r *report.Report, o Options, render renderer) error {
	to, err := open(ctx, o, publishing)
	if err != nil {
		return err
	}
	pages, err := collect(func(put putter) error { return render.milestone(ctx, r, put) })
	if err != nil {
		return err
	}
	e := edition{Milestone: site.Milestone{Dir: slug(r.Milestone), Report: r}, pages: pages, index: render.index}
	var d *draft
	end, err := to.advance(ctx, o, func(tip string) (_ string, err error) {
		if d, err = e.draft(ctx, to, tip); err != nil {
			return "", err
		}
		return d.commit, nil
	}, func() error { return disclose(o.Stderr, r, to, e.Dir, d) })
	if err != nil {
		return err
	}
	outcome := map[ending]string{unchanged: "This report is already on " + to.String() + ".", rehearsed: dryRunOutcome, pushed: "Published to " + to.String() + "."}
	return conclude(o, to, to.address(d.domain, path.Join(to.path, e.Dir)), outcome[end])
}
