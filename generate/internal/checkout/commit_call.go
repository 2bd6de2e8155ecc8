package checkout

import (
	"regexp"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/sdd/shell"
)

// ShellCall is a recorded shell call that may have committed.
type ShellCall struct {
	Session string
	fact.Span
	Worktree string // in which its model call worked
	Script   string
	Output   string    // its start
	Commands []Command // those that ran git
	// HasConflict is set if git reported a conflict. A merge then fails, but the next commit concludes it.
	HasConflict bool
}

var summaryLine = regexp.MustCompile(`^\[(?:detached HEAD|\S+)(?: \(root-commit\))? ([0-9a-f]{7,})\] (.*)`)

// parseSummaries lists the new commits of which some output tells.
func parseSummaries(output string) (list []commits.Summary) {
	for line := range strings.Lines(output) {
		if match := summaryLine.FindStringSubmatch(line); match != nil {
			list = append(list, commits.Summary{ID: match[1], Subject: strings.TrimSpace(match[2])})
		}
	}
	return list
}

// nothingCommitted matches what git says when a commit would be empty.
var nothingCommitted = regexp.MustCompile(`nothing to commit|nothing added to commit|no changes added to commit`)

// parseCommitCalls picks the calls that may have committed in the project. Those of a session must be in order.
func parseCommitCalls(recorded []ShellCall, trees Trees) (calls []*commits.ShellCall) {
	squashing := map[string]bool{} // by session
	for _, sc := range recorded {
		c := &commits.ShellCall{Maker: commits.Maker{Session: sc.Session, Start: sc.Start}, End: sc.End,
			Worktree: sc.Worktree, Script: sc.Script, Printed: parseSummaries(sc.Output)}
		for _, command := range sc.Commands {
			parsed, worktree, ok := parseInProject(command, trees)
			switch {
			case !ok:
				c.Foreign = c.Foreign || slices.Contains(command.Args, "commit")
			case parsed.has("--dry-run", "--no-commit", "--abort"):
			case parsed.verb == "merge" && parsed.has("--squash"):
				squashing[sc.Session] = !command.Unsure || sc.HasConflict
			case parsed.verb == "reset" && parsed.has("--hard", "--merge"):
				squashing[sc.Session] = false
			case parsed.verb == "merge" || parsed.verb == "pull" || parsed.verb == "revert":
				c.Attempts = append(c.Attempts, commits.Attempt{Worktree: worktree, Automatic: true,
					Merge: parsed.verb != "revert"})
			case parsed.verb == "commit":
				succeeded := worktree != "" && !command.Unsure && !nothingCommitted.MatchString(command.Output)
				c.Attempts = append(c.Attempts, commits.Attempt{Worktree: worktree, Subject: subjectIn(command.Args),
					Amend: parsed.has("--amend"), Squash: squashing[sc.Session], Succeeded: succeeded})
				squashing[sc.Session] = false
			}
		}
		if len(c.Attempts) > 0 || len(c.Printed) > 0 || strings.Contains(sc.Script, "commit") {
			calls = append(calls, c)
		}
	}
	return calls
}

// parseInProject reports false for a command that ran in another repository.
// The work tree is empty if its directory is unknown.
func parseInProject(c Command, trees Trees) (parsed call, worktree string, ok bool) {
	c.Unsure = false // git will tell whether it committed
	if strings.Contains(c.Dir, shell.Unknown) {
		c.Dir = ""
		parsed, ok = parse(c)
		return parsed, "", ok
	}
	if parsed, ok = parse(c); ok {
		worktree, _, ok = trees.Within(trees.Local(parsed.ranIn))
	}
	return parsed, worktree, ok
}

// messageFlag matches -m, alone or after other letters, and --message. Its group is a value that is attached.
var messageFlag = regexp.MustCompile(`(?s)^(?:-[aqnsv]*m|--message=?)(.*)$`)

// subjectIn returns the subject that the arguments of a commit give, or "".
func subjectIn(args []string) string {
	for i, arg := range args {
		match := messageFlag.FindStringSubmatch(arg)
		if match == nil {
			continue
		}
		message := match[1]
		if message == "" && i+1 < len(args) {
			message = args[i+1]
		}
		if subject, _ := firstLine(message); !strings.Contains(subject, shell.Unknown) {
			return subject
		}
		break
	}
	return ""
}
