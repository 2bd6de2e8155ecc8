package main

import (
	"context"
	"errors"

	"octimings/generate"
)

func defineSave(c *call) action {
	f, o, p := c.group("Saving"), &c.options, &generate.Publish{}
	person := f.String("as", "", "save the work under the person `NAME` (default: as last time, or git's user)")
	f.BoolVar(&o.AsSelf, "as-self", false, "save as git's user again, after an earlier --as")
	f.StringVarP(&o.Out, "out", "o", "", "save to the folder `PATH` instead of the "+generate.LogBranch+" branch")
	f.StringVar(&p.Remote, "remote", "origin", "push to the remote `NAME`")
	f.BoolVarP(&p.Yes, "yes", "y", false, "do not ask before pushing")
	f.StringVar(&p.PrePushRemote, "pre-push", "",
		"in a pre-push hook: count the refs on standard input as pushed to `REMOTE`")
	f.BoolVar(&p.DryRun, "dry-run", false, "say what would be saved, and save nothing")
	f.BoolVar(&o.Details, "details", false, "also save plan text, ledger notes, commands, patterns, errors and agent diffs")
	f.BoolVar(&o.Redact, "redact", false, "refused: redact the report that is made from the log instead")
	o.Publish = p
	c.check(func() error {
		switch {
		case o.Redact:
			return errors.New("a log cannot be redacted, because its labels would not match from one save or person to the next; " +
				"keep the log private, and share a report made with --log and --redact")
		case len(c.operands) > 1:
			return errors.New("a log holds one project, so save takes one DIR")
		case o.Out == "-":
			return errors.New("a log is a folder, and cannot go to standard output")
		case o.Out != "" && f.Changed("remote"):
			return errors.New("--out contradicts --remote")
		case p.PrePushRemote != "" && o.Out != "":
			return errors.New("--out contradicts --pre-push")
		case p.PrePushRemote != "" && !p.Yes && !p.DryRun:
			return errors.New("--pre-push reads git's list of refs from standard input, so it cannot ask; add --yes")
		}
		return nil
	})
	c.databaseFlags(c.group("What to read"))
	c.timeFlags()
	c.messageFlags()
	return func(ctx context.Context) error { return generate.Save(ctx, c.options, *person) }
}
