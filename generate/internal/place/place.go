// Package place works out what each piece of recorded work was for.
//
// It takes a project's history, reads its plans and asks git, and gives each step
// its plan, task, branch and agent version. For example, a dispatch described as
// "Review Task 2", sent while the controller worked in the worktree of the branch
// "cart", becomes a review of task 2 of that controller's plan, on that branch.
//
// It is the last package to see prompts, git or the disk. What it returns is a
// [worklog.Log], which holds none of them.
package place

import (
	"context"
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
)

// Input is what is known of one project.
type Input struct {
	Project *project.Project
	History *history.Project
	Config  opencode.Config // where OpenCode finds the user's settings
	Details bool            // keep commands, patterns and the diffs of agents
	ForLog  bool            // the result is to be saved: see [checkout.CommitQuery]
}

// Project places a project's work, and lists the files on disk that it read.
// It uses up the history: each session's steps are dropped once they are in the log.
func Project(ctx context.Context, in Input) (log *worklog.Log, filesRead []string) {
	where := locate(ctx, in)
	log = &worklog.Log{Name: in.Project.Name, Sessions: make([]worklog.Session, len(in.History.Sessions))}
	programme := readProgramme(ctx, in.History, where.Workspace)
	log.Plans = programme.plans()
	query := newCommitQuery(in, where, log.Plans)
	settings := newSettings(where, in)
	for i, h := range in.History.Sessions {
		s := &log.Sessions[i]
		*s = withoutText(h, where, in)
		programme.setPurposes(s, i)
		settings.markUnprompted(s, h)
		query.Edits = addEdits(query.Edits, s, h, where)
		h.Steps = nil
	}
	waitForCommits := where.Repo.FindCommits(ctx, query, where, where.Branches)
	log.Agents = versionAgents(ctx, log.Sessions, settings, in)
	var setupFiles []string
	log.Setup, setupFiles = setupChanges(ctx, where.Repo, in)
	log.Repository, log.Rooted = where.ID(ctx)
	log.Commits = waitForCommits()
	finishEdits(ctx, query, log.Commits, where.Repo)
	markCommittedTitles(ctx, log, where.Repo, query.Since)
	linkToRemote(ctx, log, where.Repo)
	where.Repo.Close()
	log.Reading = worklog.Reading{Losses: in.History.Losses, PlanNotices: programme.notices(),
		GitTrouble: where.Repo.Trouble(), NoCheckout: len(where.Repo.Worktrees) == 0}
	return log, slices.Concat(programme.Files, settings.filesRead(), setupFiles)
}

// Identity returns a log that only says which repository a project is.
func Identity(ctx context.Context, p *project.Project) *worklog.Log {
	w := p.Open(ctx, nil)
	defer w.Repo.Close()
	log := &worklog.Log{Name: p.Name}
	log.Repository, log.Rooted = w.ID(ctx)
	return log
}

// withoutText copies a session's facts, with the branch of each step and the file of each call.
func withoutText(h *history.Session, where *locations, in Input) worklog.Session {
	s := worklog.Session{Session: h.Session, Steps: make([]worklog.Step, len(h.Steps))}
	branches := where.branchOfStep[h.ID]
	for i := range h.Steps {
		step := worklog.Step{Step: h.Steps[i].Step, Calls: make([]worklog.Call, len(h.Steps[i].Calls))}
		step.SetBranch(branches[i].attributed, branches[i].checkedOut)
		step.Marks, step.Thinking = slices.Clone(step.Marks), slices.Clone(step.Thinking)
		step.Failure = shownFailure(h, step.Failure)
		for j := range step.Calls {
			c := &h.Steps[i].Calls[j]
			call := worklog.Call{Call: c.Call, Skill: c.Skill, SkillHash: c.SkillHash}
			call.Failure = shownFailure(h, c.Failure)
			if c.Path != "" && (c.Kind == fact.ReadTool || c.Kind.ChangesFiles()) {
				call.File = where.site(h, c).name
			}
			if in.Details {
				call.Subject = shownSubject(h, c)
			}
			step.Calls[j] = call
		}
		s.Steps[i] = step
	}
	return s
}
