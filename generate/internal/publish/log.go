package publish

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/logstore"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// LogBranch is the branch that holds a team's log.
const LogBranch = "octimings-log"

// CheckSave returns the errors of [Save] that need neither the work nor the network.
func CheckSave(ctx context.Context, o Options) error {
	_, err := openLog(ctx, o)
	return err
}

func openLog(ctx context.Context, o Options) (*destination, error) {
	o.Branch, o.Path = LogBranch, ""
	return open(ctx, o, saving)
}

// WithholdFunc receives a person's log before and after an update, and removes from after what must not be pushed.
type WithholdFunc func(before, after *worklog.Log) error

// PlanFunc computes the change to the log in store. It calls withhold before it masks and encodes the updated log.
type PlanFunc func(store *logstore.Store, withhold WithholdFunc) (*logstore.Change, error)

// Save says what it would add to the remote's log, asks, and pushes it.
// plan works out the change to the log as it stands, and may be called more than once.
func Save(ctx context.Context, o Options, level report.Level, plan PlanFunc) error {
	to, err := openLog(ctx, o)
	if err != nil {
		return err
	}
	updates, err := to.readRefUpdates(o)
	if err != nil {
		return err
	}
	var newText []worklog.Addition
	withhold := func(before, after *worklog.Log) error {
		disclosure, err := to.findDisclosure(ctx, o, updates, after, []*worklog.Log{before})
		if err != nil {
			return err
		}
		newText = disclosure.ListAdditions()
		if o.Unattended {
			*after = *disclosure.WithholdUnpushed()
			newText = slices.DeleteFunc(newText, func(text worklog.Addition) bool { return !text.Pushed })
		}
		return nil
	}
	var added *logstore.Change
	draft := func(tip string) (string, error) {
		err := logstore.InCommit(ctx, to.repo, tip, LogBranch, func(s *logstore.Store) (err error) {
			added, err = plan(s, withhold)
			return err
		})
		if err != nil || added.IsEmpty() {
			return tip, err
		}
		c := change{remove: map[string]bool{}, write: files{}}
		for name, data := range added.Write {
			c.write[path.Join(added.Folder, name)] = data
		}
		for _, name := range added.Remove {
			c.remove[path.Join(added.Folder, name)] = true
		}
		return to.commit(ctx, tip, c, "Save the octimings log "+added.Folder)
	}
	end, err := to.advance(ctx, o, draft, func() error { return discloseLog(o.Stderr, added, newText, level, to) })
	if err != nil {
		return err
	}
	outcome := map[ending]string{unchanged: "The log on " + to.String() + " already holds this work.", rehearsed: "\n" + dryRunOutcome,
		pushed: "\nSaved to " + to.String() + ". After git fetch, --log reads it from the remote's " + LogBranch + " branch."}
	_, err = fmt.Fprintln(o.Stderr, outcome[end])
	return err
}

// discloseLog says what a push would add to the log.
func discloseLog(w io.Writer, c *logstore.Change, newText []worklog.Addition, level report.Level, to *destination,
) error {
	var b strings.Builder
	listText(&b, newText, "will be added")
	fmt.Fprintf(&b, "Saving to %s shows this to everyone who can read the repository:\n\n", to)
	row(&b, "Figures", fmt.Sprintf("the time, tokens and cost of every call in %s (%d new), and the progress of %s",
		report.Plural(len(c.After.Sessions), "session"), len(c.After.Sessions)-len(c.Before.Sessions), report.Plural(c.After.CountPlans(), "plan")))
	text := []string{"the name that you save under, and git's name and address for you as the commit's author;", shownNames, shownPaths}
	if level == report.Detailed {
		text = append([]string{shownDetails}, text...)
	}
	textRows(&b, text)
	bytes := 0
	for _, data := range c.Write {
		bytes += len(data)
	}
	row(&b, "Folder", fmt.Sprintf("%s/ (%s to write, %s)", c.Folder, report.Plural(len(c.Write), "file"), size(bytes)))
	b.WriteString("\nThe branch's history keeps whatever was once saved.\n")
	_, err := io.WriteString(w, b.String())
	return err
}
