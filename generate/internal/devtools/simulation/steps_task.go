package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// playPlanExecution works on tasks of a plan, on a branch that may have an old copy of it.
func (s *story) playPlanExecution() bool {
	candidates := filter(s.plans, func(p *plan) bool {
		isOpen := func(entry taskEntry) bool { return entry.task.status != statusComplete }
		hasOpenTask := slices.ContainsFunc(p.getLatestVersion().tasks, isOpen)
		return hasOpenTask && !p.isReplaced && !p.isReviewed && (p.branch == nil || p.branch.isOpen())
	})
	if len(candidates) == 0 {
		return false
	}
	p := pick(s, candidates)
	b := s.pickBranch(func(b *branch) bool {
		if p.branch != nil {
			return b == p.branch || b.isOpen() && b.parent == p.branch
		}
		return b.isOpen() && b.worktree.branch == b && p.findVersion(b.worktree) != nil
	})
	if p.branch == nil && (b == nil || s.drawChance(25)) {
		m := pick(s, s.machines)
		s.fetchRemote(m)
		a := s.createBranch(m, nil)
		a.endTurn()
		b = a.worktree.branch
	}
	s.switchTo(b)
	s.executePlan(p, b.worktree)
	return true
}

// executePlan plays one turn that works on up to two tasks of p, if w has a usable copy of it.
func (s *story) executePlan(p *plan, w *worktree) {
	version := p.findVersion(w)
	if version == nil || version.index < p.readVersion[w.machine] {
		return
	}
	if current := w.ledgers[version.getLedgerPath()]; current != nil && current.plan == p {
		if current.version.index > version.index {
			return
		}
	}
	entries := filter(version.tasks, func(entry taskEntry) bool {
		isAvailable := entry.task.worktree == nil || entry.task.worktree == w
		return isAvailable && entry.task.status != statusComplete && p.getLatestVersion().findNumber(entry.task) > 0
	})
	if len(entries) == 0 {
		return
	}
	p.readVersion[w.machine] = version.index
	controller := s.newAgent(w, "Execute "+version.path)
	controller.plan, controller.isFree = p, true
	controller.recordRead(version.path)
	current := controller.updateLedger(p, version)
	isInline := s.drawChance(35)
	for _, entry := range entries[:min(len(entries), 1+s.random.IntN(2))] {
		worker := *controller
		worker.task, worker.isFree = entry.task, false
		entry.task.worktree = w
		if isInline {
			worker.executeTaskInline(current)
		} else {
			worker.executeTaskWithSubagents(current, entry.title)
		}
		if entry.task.status != statusComplete {
			break
		}
	}
	controller.endTurn()
	s.reviewFinishedPlan(p, w)
	controller.finishManually()
}

func (a *actor) executeTaskWithSubagents(current *ledger, title string) {
	version := current.version
	number := version.findNumber(a.task)
	prompt := fmt.Sprintf("Task %d: %s, of the plan %s", number, title, a.worktree.resolvePath(version.path))
	dispatch := func(verb, reply string, work func(*actor)) {
		a.dispatchSubagent(fmt.Sprintf("%s Task %d: %s", verb, number, title), verb+" "+prompt, reply, work)
	}
	dispatch("Implement", "DONE", (*actor).implementChange)
	switch {
	case a.task.status == statusPending && a.drawChance(15):
		a.task.status = statusInProgress
		return
	case a.drawChance(10):
		a.task.status = statusBlocked
	default:
		if a.drawChance(15) {
			dispatch("Review", "Spec ❌ A case is missing.", (*actor).inspectCode)
			dispatch("Fix review findings of", "DONE", (*actor).implementChange)
		}
		dispatch("Review", "Spec ✅ Quality ✅ Approved", (*actor).inspectCode)
		a.task.status = statusComplete
	}
	line := version.formatLedgerLine(a.task)
	a.appendLedgerLine(current, line, fmt.Sprintf("echo %q >> %s", line, version.getLedgerPath()), "")
}

// executeTaskInline works on a task between the task-start and task-done scripts of Superpowers.
func (a *actor) executeTaskInline(current *ledger) {
	version := current.version
	number := version.findNumber(a.task)
	scripts := filepath.Join(a.worktree.machine.home, "superpowers/skills/executing-plans/scripts")
	brief := a.worktree.resolvePath(fmt.Sprintf("%s/task-%d-brief.md", path.Dir(version.getLedgerPath()), number))
	base := a.resolveHead()
	a.recordShell(fmt.Sprintf("bash %s/task-start %s %d", scripts, version.path, number),
		fmt.Sprintf("brief: %s\nbase: %s\n", brief, base))
	a.implementChange()
	a.task.status = statusComplete
	a.task.remark = fmt.Sprintf(" (commits %.7s..%.7s, tests: npm test → 3 passing)", base, a.resolveHead())
	line := version.formatLedgerLine(a.task)
	command := fmt.Sprintf("bash %s/task-done %s %d %s -- npm test", scripts, version.path, number, base)
	a.appendLedgerLine(current, line, command, "3 passing\nledger: "+line+"\n")
}

func (a *actor) resolveHead() string {
	return strings.TrimSpace(a.runGit(a.worktree.machine, a.worktree.directory, "rev-parse", "HEAD").stdout)
}

// appendLedgerLine appends line to the ledger, and records command and output as its cause.
func (a *actor) appendLedgerLine(current *ledger, line, command, output string) {
	ledgerPath := current.version.getLedgerPath()
	a.perform("ledger: "+line, func() any {
		abortOnError(writeFile(a.worktree.resolvePath(ledgerPath), a.worktree.readFile(ledgerPath)+line+"\n"))
		return a.newShellTool(command, output)
	})
	if !slices.Contains(current.tasks, a.task) {
		current.tasks = append(current.tasks, a.task)
	}
}

// reviewFinishedPlan plays the final review in a turn of its own, and deletes the ledger,
// if all tasks of p are complete and committed in w.
func (s *story) reviewFinishedPlan(p *plan, w *worktree) {
	version := p.getLatestVersion()
	isUnfinished := func(entry taskEntry) bool {
		return entry.task.status != statusComplete || entry.task.worktree != w
	}
	if slices.ContainsFunc(version.tasks, isUnfinished) || len(w.pendingEdits) > 0 || p.findVersion(w) != version {
		return
	}
	p.isReviewed = true
	controller := s.newAgent(w, "Review the whole branch")
	controller.plan = p
	prompt := "Final review of the whole branch against the plan " + w.resolvePath(version.path)
	controller.dispatchSubagent("Final whole-branch review", prompt, "Approved", (*actor).inspectCode)
	controller.isFree = true
	directory := path.Dir(version.getLedgerPath())
	controller.recordShell("rm -rf "+directory, "")
	abortOnError(os.RemoveAll(w.resolvePath(directory)))
	delete(w.ledgers, version.getLedgerPath())
	controller.endTurn()
}

func (a *actor) createParentDirectory(file string) {
	abortOnError(os.MkdirAll(a.worktree.resolvePath(path.Dir(file)), 0o755))
}
