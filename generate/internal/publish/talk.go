package publish

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"octimings/generate/internal/report"
)

// disclose says what a push would make public.
func disclose(w io.Writer, r *report.Report, to *destination, dir string, d *draft) error {
	var b strings.Builder
	listText(&b, listReportText(r), "will be public")
	fmt.Fprintf(&b, "Publishing to %s makes this public:\n\n", to)

	var names []string
	plans, tasks := 0, 0
	for _, p := range r.Projects {
		names, plans = append(names, strconv.Quote(p.Name)), plans+len(p.Plans)
		for _, plan := range p.Plans {
			tasks += len(plan.Tasks)
		}
	}
	row(&b, "Projects", strings.Join(names, ", "))
	if people := peopleIn(r); len(people) > 0 {
		row(&b, "People", "the time and cost of "+strings.Join(people, ", "))
	}
	row(&b, "Figures", fmt.Sprintf("working times, tokens and cost of %s, %s and %s",
		report.Plural(r.Total.Sessions, "session"), report.Plural(plans, "plan"), report.Plural(tasks, "task")))
	if r.Filter != (report.Filter{}) {
		row(&b, "", "narrowed by a filter, so not all of the work")
	}
	textRows(&b, textAt(r.Privacy))
	folder := fmt.Sprintf("%s/ (%s, %s)", path.Join(to.path, dir), report.Plural(d.files, "file"), size(d.bytes))
	if d.replaces {
		folder += ", replacing the report there"
	}
	if d.others > 0 {
		folder += ", beside " + report.Plural(d.others, "other milestone")
	}
	row(&b, "Folder", folder)

	b.WriteString("\nA GitHub Pages site is public even when its repository is private, and the branch's history keeps every report.\n")
	for _, note := range d.notes {
		b.WriteString(note + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// peopleIn lists the people whom a report names.
func peopleIn(r *report.Report) (names []string) {
	for _, p := range r.Projects {
		for _, person := range p.People {
			names = append(names, strconv.Quote(person.Name))
		}
	}
	return names
}

func row(b *strings.Builder, label, text string) { fmt.Fprintf(b, "  %-9s %s\n", label, text) }

// textRows says what text is shown, and what never is.
func textRows(b *strings.Builder, lines []string) {
	label := "Text"
	for _, line := range lines {
		row(b, label, line)
		label = ""
	}
	row(b, "Never", "prompts, reasoning, tool output, absolute paths, credentials")
}

// size words a number of bytes.
func size(bytes int) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d kB", (bytes+999)/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

const (
	shownNames   = "names of projects, plans, tasks, sessions, agents, models, tools and branches;"
	shownPaths   = "paths inside the checkout; commit ids and subjects; links to the remote; kinds of error"
	shownDetails = "with --details: plan text, ledger notes, commands, search patterns, error messages, agent-file diffs;"

	dryRunOutcome = "Dry run: nothing was pushed."
)

// textAt says what text a privacy level lets through, a line each.
func textAt(level report.Level) []string {
	switch level {
	case report.Redacted:
		return []string{"with --redact: the milestone's name, and neutral labels for all other names"}
	case report.Detailed:
		return []string{shownDetails, shownNames, shownPaths}
	}
	return []string{"at the default level (--redact hides it):", shownNames, shownPaths}
}

// confirm returns an error unless the user says yes.
func confirm(ctx context.Context, o Options, e errand) error {
	if o.Yes {
		return nil
	}
	if _, err := io.WriteString(o.Stderr, "\n"+report.Label(e.verb)+"? [y/N] "); err != nil {
		return err
	}
	answers := make(chan string, 1)
	go func() { // a read cannot be interrupted
		line := ""
		if o.Stdin != nil {
			line, _ = bufio.NewReader(o.Stdin).ReadString('\n')
		}
		answers <- line
	}()
	var err error
	select {
	case <-ctx.Done():
		err = ctx.Err()
	case line := <-answers:
		if answer := strings.ToLower(strings.TrimSpace(line)); answer == "y" || answer == "yes" {
			return nil
		} else if line != "" {
			return errors.New("nothing was " + e.done)
		}
		err = errors.New("nothing was " + e.done + ", as nobody answered; in a script, pass --yes")
	}
	_, _ = io.WriteString(o.Stderr, "\n") // no answer ended the prompt's line
	return err
}

// conclude gives the outcome, the one-time setting and the page's address.
func conclude(o Options, to *destination, address, outcome string) error {
	where := "the repository's Settings > Pages on GitHub"
	if owner, name := to.github(); owner != "" {
		where = "https://github.com/" + owner + "/" + name + "/settings/pages"
	}
	_, err := fmt.Fprintf(o.Stderr, "\n%s\nIf Pages is not set up yet: in %s, choose \"Deploy from a branch\", %s and / (root).\n", outcome, where, to.branch)
	if err == nil && address != "" {
		_, err = fmt.Fprintln(o.Stdout, address)
	}
	return err
}
