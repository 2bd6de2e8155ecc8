package place

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/generate/internal/project"
	"octimings/generate/internal/worklog"
	"octimings/sdd"
	"octimings/sdd/shell"
	"octimings/sdd/term"
)

// programme is what the reader of plans made of a project.
type programme struct {
	sdd.Programme
	transcripts []transcript        // by session
	knownSince  map[[2]string]int64 // [sdd.Task.KnownSince], by plan path and task id
}

// onDisk tells package sdd where a project's plans may be.
func onDisk(w *project.Workspace) sdd.Input {
	input := sdd.Input{Within: w.Within, Local: w.Local, Folders: w.Folders}
	for _, tree := range w.Repo.Worktrees {
		input.Checkouts = append(input.Checkouts, sdd.Checkout{Dir: tree.Dir, GitDir: tree.GitDir})
	}
	return input
}

// HasPlans reports whether a project has plans on disk.
func HasPlans(ctx context.Context, p *project.Project) bool {
	w := p.Open(ctx, nil)
	defer w.Repo.Close()
	return len(sdd.Read(onDisk(w)).Plans) > 0
}

// readProgramme hands the calls that bear on plans to package sdd.
func readProgramme(ctx context.Context, h *history.Project, w *project.Workspace) programme {
	input := onDisk(w)
	input.Folders = slices.Concat(input.Folders, touchedFolders(h, w))
	input.Commits = func(ids []string) []sdd.Commit { return w.Repo.LookUp(ctx, ids) }
	input.History = func(paths []string, include func(string) bool) []sdd.FileVersion {
		return w.Repo.ListFileVersions(ctx, paths, include)
	}
	transcripts := make([]transcript, len(h.Sessions))
	for i, s := range h.Sessions {
		transcripts[i] = transcribe(s, i)
		input.Sessions = append(input.Sessions, sdd.Session{ID: s.ID, Parent: s.ParentID, Dir: s.Dir, Steps: transcripts[i].steps})
	}
	p := programme{sdd.Read(input), transcripts, map[[2]string]int64{}}
	for _, plan := range p.Plans {
		for i := range plan.Tasks {
			p.knownSince[[2]string{plan.Path, plan.Tasks[i].ID}] = plan.Tasks[i].KnownSince
		}
	}
	return p
}

// isPresumed reports whether work at a time precedes everything that shows the numbering of one of its tasks.
func (p programme) isPresumed(placed sdd.Placement, at int64) bool {
	return slices.ContainsFunc(placed.Tasks, func(id string) bool { return at < p.knownSince[[2]string{placed.Plan, id}] })
}

// touchedFolders lists the local folders in which calls read, wrote, searched or ran something.
func touchedFolders(h *history.Project, w *project.Workspace) (folders []string) {
	seen := map[[2]string]bool{}
	eachCall(h, func(s *history.Session, c *history.Call) {
		dir := c.Path
		if c.Kind == fact.ReadTool || c.Kind.ChangesFiles() {
			dir = dir[:strings.LastIndexAny(dir, `/\`)+1]
		}
		if key := [2]string{s.Dir, dir}; dir != "" && !seen[key] {
			seen[key] = true
			folders = append(folders, w.Local(shell.Resolve(s.Dir, dir)))
		}
	})
	return folders
}

// setPurposes says what the steps and dispatches of the session at an index were for.
func (p programme) setPurposes(s *worklog.Session, index int) {
	s.Purposes = []worklog.Purpose{{}}
	add := func(purpose worklog.Purpose) int32 {
		purpose.Tasks = slices.Clone(purpose.Tasks)
		s.Purposes = append(s.Purposes, purpose)
		return int32(len(s.Purposes) - 1)
	}
	var last sdd.Placement
	var current int32
	placements := p.Steps[s.ID] // none unless it is a controller
	for i, position := range p.transcripts[index].positions {
		if position >= len(placements) {
			break
		}
		placed := placements[position]
		presumed := p.isPresumed(placed, s.Steps[i].End)
		if placed.Plan != last.Plan || !slices.Equal(placed.Tasks, last.Tasks) || presumed != s.Purposes[current].Presumed {
			last, current = placed, add(worklog.Purpose{Plan: placed.Plan, Tasks: placed.Tasks, Presumed: presumed})
		}
		s.Steps[i].Purpose = current
	}
	refs := p.transcripts[index].dispatches
	for i := range s.Steps {
		for j := range s.Steps[i].Calls {
			if c := &s.Steps[i].Calls[j]; c.Dispatch != nil {
				placed := p.Dispatches[refs[0]]
				c.Purpose = add(worklog.Purpose{Plan: placed.Plan, Tasks: placed.Tasks, Role: cmp.Or(placed.Role, term.Other), Basis: placed.Basis,
					Verdict: placed.Verdict, Focus: placed.Focus, Presumed: p.isPresumed(placed, c.Start)})
				refs = refs[1:]
			}
		}
	}
}

func (p programme) plans() (list []worklog.Plan) {
	for _, plan := range p.Plans {
		out := worklog.Plan{Path: plan.Path, Formerly: plan.Formerly, Title: plan.Title, Rebuilt: plan.Rebuilt, Dormant: plan.Dormant}
		out.Replaced, out.PathTime, out.Bodies = plan.Replaced, plan.PathTime, plan.Bodies
		out.StartTime, out.ChangeTime = plan.StartTime, plan.ChangeTime
		for i := range plan.Tasks {
			out.Tasks = append(out.Tasks, convertTask(&plan.Tasks[i]))
		}
		out.SetAncestors(plan.Ancestors)
		list = append(list, out)
	}
	return list
}

func convertTask(t *sdd.Task) worklog.Task {
	state := worklog.State{At: t.Finished, Status: t.Status, Evidence: t.Evidence,
		FixRounds: t.FixRounds, Parked: t.Parked, Deferred: t.Deferred, LineHash: t.LineHash}
	out := worklog.Task{ID: t.ID, Title: t.Title, Unlisted: t.Unlisted, State: state,
		Commits: t.Commits, Text: t.Text, Notes: t.Notes, KnownSince: t.KnownSince}
	if t.Evidence != term.NoEvidence {
		observation := worklog.Observation{State: state, Time: t.StatusTime, Undated: t.Undated, Commits: t.Commits}
		out.Observations = []worklog.Observation{observation}
	}
	if t.FirstID != t.ID {
		out.FirstID = t.FirstID
	}
	for _, change := range t.History {
		out.History = append(out.History, worklog.State(change))
	}
	for _, title := range t.FormerTitles {
		out.Aliases = append(out.Aliases, worklog.HashTitle(title))
	}
	return out
}

func (p programme) notices() (list []worklog.Notice) {
	for _, n := range p.Notices {
		list = append(list, worklog.Notice(n))
	}
	return list
}
