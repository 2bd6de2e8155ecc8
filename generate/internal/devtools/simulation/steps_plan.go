package main

import (
	"path"
	"slices"
	"strings"
)

// playNewPlan writes a plan on main, or on a feature branch where its execution starts at once.
func (s *story) playNewPlan() bool {
	if len(s.plans) >= 2 {
		return false
	}
	m := pick(s, s.machines)
	var a *actor
	if s.drawChance(65) {
		s.pullMain(m)
		a = s.newActor(m.checkout, "Write a plan")
	} else {
		a = s.createBranch(m, nil)
		a.endTurn()
		a = s.newAgent(a.worktree, "Write a plan")
	}
	a.publishNewPlan(a.newPlanPath())
	return true
}

func (a *actor) publishNewPlan(planPath string) {
	p := a.newPlan(planPath)
	a.writePlan(p)
	a.commitPlanChange(p)
	if p.branch != nil {
		a.executePlan(p, a.worktree)
	}
}

func (a *actor) commitPlanChange(p *plan) {
	a.commitAll()
	a.endTurn()
	if p.branch == nil {
		a.pushMain(a.worktree.machine)
	}
}

// pickPlanEditor returns a random plan for which isKept is true, and an actor on the branch that edits it.
// A plan on a feature branch is changed only by agents, since nothing else would record the change.
func (s *story) pickPlanEditor(isKept func(*plan) bool) (*plan, *actor) {
	candidates := filter(s.plans, func(p *plan) bool {
		return !p.isReplaced && isKept(p) && (p.branch == nil || p.branch.isOpen() && !p.isReviewed)
	})
	if len(candidates) == 0 {
		return nil, nil
	}
	p := pick(s, candidates)
	if p.branch != nil {
		s.switchTo(p.branch)
		s.commitPendingEdits(p.branch.worktree)
		return p, s.newAgent(p.branch.worktree, "Update the plan")
	}
	m := pick(s, s.machines)
	s.pullMain(m)
	if p.isReviewed {
		return p, s.newPerson(m.checkout)
	}
	return p, s.newActor(m.checkout, "Update the plan")
}

// playPlanEdit inserts, deletes, reorders or retitles a task, or retitles the plan.
func (s *story) playPlanEdit() bool {
	p, a := s.pickPlanEditor(func(p *plan) bool { return len(p.versions) < 4 })
	if p == nil {
		return false
	}
	version := p.addVersion()
	index := s.random.IntN(len(version.tasks))
	canDelete := len(version.tasks) > 2 && version.tasks[index].task.status == statusPending
	switch {
	case canDelete && s.drawChance(50):
		version.tasks = slices.Delete(version.tasks, index, index+1)
	case s.drawChance(45):
		version.tasks = slices.Insert(version.tasks, index, a.newTaskEntry())
	case s.drawChance(35):
		other := (index + 1) % len(version.tasks)
		version.tasks[index], version.tasks[other] = version.tasks[other], version.tasks[index]
	case s.drawChance(70):
		version.tasks[index].title += " lazily"
	default:
		version.title += " Revised"
	}
	a.writePlan(p)
	if current := a.worktree.ledgers[version.getLedgerPath()]; current != nil && current.plan == p {
		a.updateLedger(p, version)
	}
	a.commitPlanChange(p)
	return true
}

// playPlanMove archives or renames a plan.
func (s *story) playPlanMove() bool {
	p, a := s.pickPlanEditor(func(p *plan) bool { return !strings.Contains(p.getLatestVersion().path, "/done/") })
	if p == nil {
		return false
	}
	oldPath := p.getLatestVersion().path
	version := p.addVersion()
	version.path = planDirectory + "done/" + path.Base(oldPath)
	if s.drawChance(40) {
		version.path = a.newPlanPath()
	}
	a.createParentDirectory(version.path)
	c := &commit{subject: a.generateSubject(), paths: []string{oldPath, version.path}}
	a.createCommit(c, []string{"mv", oldPath, version.path}, a.formatCommitArguments(c, "-m", c.subject))
	a.endTurn()
	if p.branch == nil {
		s.pushMain(a.worktree.machine)
	}
	return true
}

// playPlanReplacement overwrites a plan with another. Each machine that worked on it has a record of its last version.
func (s *story) playPlanReplacement() bool {
	p, a := s.pickPlanEditor(func(p *plan) bool {
		for _, index := range p.readVersion {
			if index != p.getLatestVersion().index {
				return false
			}
		}
		return len(p.readVersion) > 0 && len(s.plans) < 4
	})
	if p == nil {
		return false
	}
	p.isReplaced = true
	a.publishNewPlan(p.getLatestVersion().path)
	return true
}
