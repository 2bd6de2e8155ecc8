package place

import (
	"context"
	"slices"
	"strings"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
)

// newCommitQuery lists the calls that may have committed, and the commits that the ledgers cite.
func newCommitQuery(in Input, where *locations, plans []worklog.Plan) checkout.CommitQuery {
	query := checkout.CommitQuery{Since: firstWork(in.History), ForLog: in.ForLog}
	eachCall(in.History, func(s *history.Session, c *history.Call) {
		if c.Kind != fact.ShellTool || c.Outcome == fact.Refused || c.Text == nil || !mayCommit(c) {
			return
		}
		// A call that timed out or was aborted may have committed first, and git will tell.
		ran := *c
		if !c.Outcome.Succeeded() {
			ran.Outcome, ran.Text = fact.NonzeroExit, &history.Text{}
		}
		query.Calls = append(query.Calls, checkout.ShellCall{Session: s.ID, Span: c.Span, Script: c.Subject,
			Worktree: where.workedIn(s, where.worktree(s.Dir), c), Output: ran.Text.Output, Commands: where.scripts.gitIn(s,
				&ran),
			HasConflict: strings.Contains(c.Text.Output, "CONFLICT (")})
	})
	for _, p := range plans {
		for _, t := range p.Tasks {
			if t.Commits != "" {
				citation := commits.Citation{Plan: p.Path, Task: t.ID}
				query.Ranges = append(query.Ranges, commits.LedgerRange{Citation: citation, Commits: t.Commits, Time: t.At})
			}
		}
	}
	return query
}

// addEdits gives the calls of session their edits inside the checkout, and appends those to pending.
func addEdits(
	pending []commits.PendingEdit, session *worklog.Session, h *history.Session, where *locations,
) []commits.PendingEdit {
	for i := range h.Steps {
		for j := range h.Steps[i].Calls {
			recorded, call := h.Steps[i].Calls[j].Edits, &session.Steps[i].Calls[j]
			call.Edits = slices.Grow(call.Edits, len(recorded)) // so that the pointers remain valid
			for _, edit := range recorded {
				site := where.site(h, &history.Call{Path: edit.Path})
				if edit.Path == "" || site.worktree == "" {
					continue
				}
				call.Edits = append(call.Edits, commits.Edit{Path: site.name, Added: edit.Added, Removed: edit.Removed,
					Optional: worklog.IsPlanPath(site.name)})
				pending = append(pending, commits.PendingEdit{Edit: &call.Edits[len(call.Edits)-1],
					Worktree: site.worktree, Time: call.Start, Ignored: worklog.IsIgnoredPath(site.name)})
			}
		}
	}
	return pending
}

// finishEdits completes the edits once each has its commit.
func finishEdits(ctx context.Context, query checkout.CommitQuery, found []commits.Commit, repo *checkout.Repo) {
	// Until git has a commit of the work, no call has a commit to follow, and it does not matter what git ignores.
	if slices.ContainsFunc(found, func(commit commits.Commit) bool { return !commit.Lost }) {
		repo.MarkIgnoredEdits(ctx, query.Edits)
	}
	if query.ForLog {
		repo.SetUncommittedBlobs(ctx, query.Edits)
	}
}

// mayCommit is a quick test that spares most calls a closer look.
// A new commit shows in the output as a line such as "[main 1a2b3c4] Subject".
func mayCommit(c *history.Call) bool {
	named := func(verb string) bool { return strings.Contains(c.Subject, verb) }
	return named("commit") || named("merge") || named("pull") || named("revert") ||
		strings.HasPrefix(c.Text.Output, "[") || strings.Contains(c.Text.Output, "\n[")
}

// firstWork is when the first session began. Without any, no commit is recent enough to be a session's.
func firstWork(h *history.Project) int64 {
	const never = 4_000_000_000_000 // the year 2096, which git still takes for a date
	first := int64(never)
	for _, s := range h.Sessions {
		if len(s.Steps) > 0 {
			first = min(first, s.Steps[0].Start)
		}
	}
	return first
}

// linkToRemote gives a log the web address of its repository, and each plan a
// commit at which its file can be seen there.
func linkToRemote(ctx context.Context, log *worklog.Log, repo *checkout.Repo) {
	if log.Remote = repo.WebAddress(); log.Remote == "" {
		return
	}
	last := map[string][]string{} // by plan, the last commit that its ledger cites
	for _, c := range log.Commits {
		if len(c.Citations) > 0 && !c.Lost {
			last[c.Citations[0].Plan] = []string{c.ID}
		}
	}
	for i := range log.Plans {
		p := &log.Plans[i]
		p.Revision = repo.CommitWith(ctx, p.Path, last[p.Path]...)
	}
}

// Range asks a project's repository for the commits of a range.
// It needs no history, so it also serves a report from a saved log.
// HEAD is that of the work tree which the user named or is in.
func Range(ctx context.Context, p *project.Project, revisions string) (*commits.Range, error) {
	w := p.Open(ctx, nil)
	defer w.Repo.Close()
	worktree := p.Root
	if len(p.Folders) > 0 {
		worktree, _, _ = w.Within(p.Folders[0])
	}
	return w.Repo.Range(ctx, worktree, revisions)
}

// AddRangeContext asks a project's repository for what is needed to find the commits of log in a range.
func AddRangeContext(ctx context.Context, p *project.Project, inGit *commits.Range, log *worklog.Log) {
	w := p.Open(ctx, nil)
	defer w.Repo.Close()
	w.Repo.AddContext(ctx, inGit, log.Commits)
}
