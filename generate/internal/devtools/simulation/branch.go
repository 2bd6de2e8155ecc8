package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

// branch is a feature branch, or the main branch of one machine.
type branch struct {
	name     string
	machine  *machine
	worktree *worktree
	parent   *branch   // the branch that it is stacked on, until it is rebased onto main
	commits  []*commit // those after its base, oldest first
	files    []string  // the source files that it may edit
	region   int       // its region of sharedFile

	// ancestors are the branches whose commits it contains. A later rebase of one of them does not change that.
	ancestors []*branch

	baseRevision int // the story.mainRevision that it contains
	usedWorktree bool
	isPushed     bool
	isDisclosed  bool // it, or a branch that is stacked on it, was pushed or merged
	isIntegrated bool
	isDeleted    bool
}

// setParent bases b on the current history of parent, or on main if parent is nil.
func (b *branch) setParent(parent *branch) {
	b.parent, b.ancestors = parent, nil
	if parent != nil {
		b.ancestors = append(slices.Clone(parent.ancestors), parent)
	}
}

// markDisclosed sets isDisclosed on b and its ancestors, whose commits a push of b sends.
func (b *branch) markDisclosed() {
	b.isDisclosed = true
	for _, ancestor := range b.ancestors {
		ancestor.isDisclosed = true
	}
}

func (b *branch) isOpen() bool { return !b.isIntegrated && !b.isDeleted }

func (b *branch) isLinked() bool { return b.worktree != b.machine.checkout }

func (b *branch) getTip() *commit { return b.commits[len(b.commits)-1] }

func (b *branch) hasMerge() bool {
	return slices.ContainsFunc(b.commits, func(c *commit) bool { return c.isMerge })
}

// hasCommitOnMain reports whether main has a cherry-picked copy of one of its commits.
func (b *branch) hasCommitOnMain() bool {
	return slices.ContainsFunc(b.commits, func(c *commit) bool { return c.isOnMain })
}

func (b *branch) canSquash() bool { return b.isOpen() && len(b.commits) > 0 && !b.hasCommitOnMain() }

func (b *branch) canRebase() bool {
	return b.canSquash() && !b.hasMerge() && (b.parent == nil || b.parent.isIntegrated)
}

func (b *branch) canAmend() bool {
	return b.isOpen() && len(b.commits) > 0 && !b.getTip().isShared && !b.getTip().isMerge && !b.getTip().isRevert
}

// canRewriteAll reports whether its commits may be reordered or combined.
func (b *branch) canRewriteAll() bool {
	isShared := slices.ContainsFunc(b.commits, func(c *commit) bool { return c.isShared })
	return b.canSquash() && !b.hasMerge() && !isShared
}

func (s *story) listBranches(isKept func(*branch) bool) []*branch { return filter(s.branches, isKept) }

// pickBranch returns a random feature branch for which isKept is true, or nil.
func (s *story) pickBranch(isKept func(*branch) bool) *branch {
	candidates := s.listBranches(isKept)
	if len(candidates) == 0 {
		return nil
	}
	return pick(s, candidates)
}

// pickCleanBranch is like pickBranch for branches without pending edits, and checks out the result.
func (s *story) pickCleanBranch(isKept func(*branch) bool) *branch {
	b := s.pickBranch(func(b *branch) bool { return isKept(b) && !b.hasPendingEdits() })
	if b != nil {
		s.switchTo(b)
	}
	return b
}

func (b *branch) hasPendingEdits() bool {
	return b.worktree.branch == b && len(b.worktree.pendingEdits) > 0
}

// createBranch creates a branch from origin/main or from parent, and returns the actor that created it.
func (s *story) createBranch(m *machine, parent *branch) *actor {
	s.commitPendingEdits(m.checkout)
	b := &branch{machine: m, worktree: m.checkout, region: len(s.branches) + 1}
	b.setParent(parent)
	b.name = "feature/" + s.newMarker(b, branchNameText)
	if s.features.maskedNames {
		b.name += "-011CUoJ5kqA8xYz3mT7w"
	}
	s.branches = append(s.branches, b)
	base := "origin/main"
	if parent != nil {
		base = parent.name
		for _, c := range parent.commits {
			c.isShared = true
		}
	} else if s.drawChance(60) {
		s.fetchRemote(m)
	}
	b.baseRevision = m.fetchedRevision

	previous := m.checkout.branch
	m.checkout.branch = b // so that the title of a new session belongs to b
	a := s.newActor(m.checkout, "Start on the next feature")
	if !s.features.worktrees || s.drawChance(30) {
		isAtBase := previous == m.main && parent == nil && m.pulledRevision == m.fetchedRevision
		if isAtBase && a.turn != nil && s.drawChance(25) {
			a.editRandomFiles() // on main; the new branch takes the edits over
		}
		a.runGitCommands([]string{"switch", "--no-track", "-c", b.name, base})
		return a
	}
	directory := fmt.Sprintf(pick(s, []string{".worktrees/w%d", "../app-w%d"}), b.region)
	a.runGitCommands([]string{"worktree", "add", "--no-track", "-b", b.name, directory, base})
	m.checkout.branch = previous
	b.worktree = &worktree{machine: m, directory: filepath.Join(m.checkout.directory, directory), branch: b}
	b.worktree.isAgentMade, b.usedWorktree = a.turn != nil, true
	s.resetModificationTimes(b.worktree)
	a.worktree = b.worktree
	return a
}

// switchTo checks out b in its worktree.
func (s *story) switchTo(b *branch) {
	if b.worktree.branch == b {
		return
	}
	s.commitPendingEdits(b.worktree)
	s.newPerson(b.worktree).runGitCommands([]string{"switch", "-q", b.name})
	b.worktree.branch = b
}

func (s *story) fetchRemote(m *machine) {
	if m.fetchedRevision < s.mainRevision {
		s.newPerson(m.checkout).runGitCommands([]string{"fetch", "-q"})
		m.fetchedRevision = s.mainRevision
	}
}

// pullMain checks out main on m and brings it up to date.
func (s *story) pullMain(m *machine) {
	s.switchTo(m.main)
	if m.pulledRevision < s.mainRevision {
		s.newPerson(m.checkout).runGitCommands([]string{"pull", "-q", "--ff-only"})
		m.fetchedRevision, m.pulledRevision = s.mainRevision, s.mainRevision
	}
}

func (s *story) pushMain(m *machine) {
	s.push(m, "main")
	s.mainRevision++
	m.fetchedRevision, m.pulledRevision = s.mainRevision, s.mainRevision
}

func (s *story) pushBranch(b *branch) {
	b.markDisclosed()
	b.isPushed = true
	s.push(b.machine, "--force", b.name)
}

// pushIfTracked pushes b after a rewrite, so that the remote has no superseded version of an amended commit.
func (s *story) pushIfTracked(b *branch) {
	if b.isPushed {
		s.pushBranch(b)
	}
}

// push runs git push, and with it the pre-push hook if m has one and has sessions to save.
func (s *story) push(m *machine, args ...string) {
	args = append([]string{"push", "-q", "origin"}, args...)
	runsHook := m.hasHook && len(m.sessions) > 0
	if runsHook {
		s.flushRecords(m)
	} else if m.hasHook {
		args = append(args, "--no-verify")
	}
	s.newPerson(m.checkout).runGitCommands(args)
	if runsHook {
		s.narrate("  %s: the pre-push hook saves", m.label)
		s.registerSave(m, saveOptions{isUnattended: true})
	}
}
