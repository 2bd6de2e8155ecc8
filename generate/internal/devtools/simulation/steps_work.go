package main

import "os"

func (s *story) playNewBranch() bool {
	s.workOnNewBranch(pick(s, s.machines), nil)
	return true
}

func (s *story) playStackedBranch() bool {
	parent := s.pickBranch(func(b *branch) bool { return b.isOpen() && len(b.commits) > 0 })
	if parent == nil {
		return false
	}
	s.workOnNewBranch(parent.machine, parent)
	return true
}

func (s *story) workOnNewBranch(m *machine, parent *branch) {
	a := s.createBranch(m, parent)
	if a.turn == nil {
		a = s.newAgent(a.worktree, "Build the feature")
	}
	a.workForOneTurn()
}

func (s *story) playBranchWork() bool {
	b := s.pickBranch((*branch).isOpen)
	if b == nil {
		return false
	}
	s.switchTo(b)
	s.newAgent(b.worktree, "Continue with the feature").workForOneTurn()
	return true
}

// playMainWork commits directly to main, which changes other lines of the files that open branches edit.
func (s *story) playMainWork() bool {
	m := pick(s, s.machines)
	s.pullMain(m)
	a := s.newActor(m.checkout, "Make a small change")
	a.editFiles(sharedFile)
	if s.drawChance(50) {
		a.commitAll()
	}
	a.endTurn()
	s.commitPendingEdits(m.checkout)
	s.pushMain(m)
	return true
}

// playDiscardedWork creates a file that a person then deletes.
func (s *story) playDiscardedWork() bool {
	b := s.pickCleanBranch((*branch).isOpen)
	if b == nil {
		return false
	}
	agent := s.newAgent(b.worktree, "Try another approach")
	path := agent.newSourcePath()
	agent.inspectCode()
	agent.editFiles(path)
	agent.endTurn()
	s.newPerson(b.worktree).perform("rm "+path, func() any {
		abortOnError(os.Remove(b.worktree.resolvePath(path)))
		return nil
	})
	b.worktree.pendingEdits = nil
	return true
}

// playQuestion plays a turn without edits.
func (s *story) playQuestion() bool {
	agent := s.newAgent(pick(s, s.machines).checkout, "How does this work?")
	agent.inspectCode()
	agent.endTurn()
	return true
}

// workForOneTurn edits and perhaps commits outside plans. A person may then edit and commit too.
func (a *actor) workForOneTurn() {
	for range 1 + a.random.IntN(2) {
		if a.drawChance(20) {
			a.dispatchSubagent("Extend the module", "Extend the module.", "DONE", (*actor).implementChange)
		} else {
			a.implementChange()
		}
	}
	if a.drawChance(20) {
		a.dispatchSubagent("Explore the code", "Explore the code.", "Nothing notable.", (*actor).inspectCode)
	}
	a.endTurn()
	a.finishManually()
}

// implementChange edits files, and usually commits them.
func (a *actor) implementChange() {
	if a.drawChance(30) {
		a.inspectCode()
	}
	for range 1 + a.random.IntN(2) {
		a.editRandomFiles()
	}
	if a.drawChance(30) {
		a.inspectCode()
	}
	switch {
	case a.features.manualCommits && a.drawChance(40), a.drawChance(10):
	case a.drawChance(15):
		a.commitSome()
	default:
		a.commitAll()
	}
}

func (a *actor) finishManually() {
	if !a.features.manualCommits {
		return
	}
	user := a.newPerson(a.worktree)
	if a.drawChance(20) {
		user.editRandomFiles()
	}
	switch {
	case len(a.worktree.pendingEdits) == 0 || a.drawChance(20):
	case a.drawChance(40):
		user.commitSome()
	default:
		user.commitAll()
	}
}
