package generate

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/pkg/browser"

	"octimings/generate/internal/export"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/output"
	"octimings/generate/internal/publish"
	"octimings/generate/internal/report"
	"octimings/generate/internal/site"
)

// Publish says where the site is published.
type Publish struct {
	Remote, Branch, Path string
	Yes, DryRun          bool
	// PrePushRemote is the remote that git passes to a pre-push hook. Standard input then lists the pushed refs.
	PrePushRemote string
}

// target returns the format, and the folder or file to write it to. That is empty for standard output.
func (o *Options) target() (Format, string, error) {
	format, known := FormatNamed(o.Format)
	if !known {
		return format, "", fmt.Errorf("unknown format %q", o.Format)
	}
	if !format.IsFolder() && (o.Out == "-" || o.Out == "/dev/stdout" || output.LeadsTo(o.Out, o.Stdout)) {
		return format, "", nil
	}
	return format, cmp.Or(o.Out, format.DefaultOut), nil
}

// inputs lists the files that output must never replace, as far as they are known yet.
func (o *Options) inputs() []string {
	return slices.Concat([]string{o.Prices, o.Baseline, opencode.PriceFile()}, o.Databases, opencode.NotesPaths(o.Databases), o.filesRead)
}

// checkOutput refuses a wrong place for the output. It runs before any time is spent, and again when all inputs are known.
func (o *Options) checkOutput(ctx context.Context) error {
	if o.Publish != nil {
		return publish.Check(ctx, o.publishing())
	}
	format, target, err := o.target()
	switch {
	case err != nil || target == "":
		return err
	case !format.IsFolder():
		return output.CheckFile(target, o.inputs())
	case o.Out == "": // the default folder is there to be replaced, so a report may be compared with the last one
		return output.CheckFolder(target, nil)
	}
	return output.CheckFolder(target, o.inputs())
}

// deliver publishes a report, or writes it in the chosen format.
func (o *Options) deliver(ctx context.Context, r *report.Report) error {
	if o.Publish != nil {
		return publish.Run(ctx, r, o.publishing())
	}
	if err := o.checkOutput(ctx); err != nil {
		return err
	}
	format, target, err := o.target()
	switch {
	case err != nil:
		return err
	case target == "":
		return o.render(ctx, o.Stdout, format, r)
	case format.IsFolder():
		err = output.Folder(ctx, target, o.Out == "", func(put output.Put) error { return site.Write(ctx, r, put) })
		target = filepath.Join(target, "index.html")
	default:
		err = output.File(target, o.inputs(), func(w io.Writer) error { return o.render(ctx, w, format, r) })
	}
	if err != nil {
		return err
	}
	return o.announce(r, format, target)
}

// announce tells the user of the file that was written, and opens it if asked.
func (o *Options) announce(r *report.Report, format Format, file string) error {
	if format.ForBrowser && !o.Quiet {
		if err := export.Headline(o.Stdout, r, o.style(o.Stdout)); err != nil {
			return err
		}
	}
	o.say("Wrote %s", file)
	if format.IsFolder() && o.Out == "" {
		o.say("That folder ignores itself in git; use --out for a folder to commit.")
	}
	if o.Open {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		if err := browser.OpenFile(file); err != nil {
			o.say("No browser could be started (%v); open the file yourself.", err)
		}
	}
	return nil
}

// render writes a format that is one stream.
func (o *Options) render(ctx context.Context, to io.Writer, format Format, r *report.Report) error {
	w := bufio.NewWriterSize(to, 64<<10)
	if err := format.render(w, rendering{ctx: ctx, report: r, style: o.style(to), table: o.Table, task: o.task}); err != nil {
		return err
	}
	return cmp.Or(w.Flush(), ctx.Err())
}

func (o *Options) publishing() publish.Options {
	p := o.Publish
	to := publish.Options{Dir: o.here(), Checkouts: o.checkouts, Remote: p.Remote, Branch: p.Branch, Path: p.Path, Yes: p.Yes, DryRun: p.DryRun,
		Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr,
		Unattended: o.isUnattended(), PrePushRemote: p.PrePushRemote, Builtins: listBuiltins()}
	if o.Quiet && p.Yes && !p.DryRun {
		to.Stderr = io.Discard
	}
	return to
}
