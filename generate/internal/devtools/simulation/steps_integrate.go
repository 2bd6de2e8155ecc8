package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

func (s *story) playPush() bool {
	b := s.pickBranch(func(b *branch) bool { return b.isOpen() && len(b.commits) > 0 })
	if b == nil {
		return false
	}
	s.pushBranch(b)
	return true
}

// playIntegration merges or squashes a branch into main, and then perhaps deletes it.
func (s *story) playIntegration() bool {
	b := s.pickBranch(func(b *branch) bool {
		if b.parent != nil {
			return b.canRebase()
		}
		isNew := func(c *commit) bool { return !c.isOnMain }
		return b.isOpen() && slices.ContainsFunc(b.commits, isNew)
	})
	if b == nil {
		return false
	}
	if b.hasPendingEdits() {
		s.commitPendingEdits(b.worktree)
	}
	if b.parent != nil {
		s.rebaseOntoMain(b)
		s.pushIfTracked(b)
	}
	switch {
	case !b.canSquash() || s.drawChance(25):
		s.mergeLocally(b)
	case s.drawChance(40):
		s.squashLocally(b)
	default:
		s.pushBranch(b)
		s.squashOnForge(b)
	}
	if s.drawChance(60) {
		s.deleteBranch(b)
	}
	return true
}

func (s *story) mergeLocally(b *branch) {
	s.pullMain(b.machine)
	a := s.newActor(b.machine.checkout, "Merge the branch")
	c := &commit{subject: "Merge " + b.name, isMerge: true}
	a.createCommit(c, []string{"merge", "--no-ff", "--no-edit", b.name})
	a.endTurn()
	b.isDisclosed = true
	s.markIntegrated(b)
	s.pushMain(b.machine)
}

func (s *story) squashLocally(b *branch) {
	s.pullMain(b.machine)
	a := s.newActor(b.machine.checkout, "Squash the branch into main")
	c := &commit{subject: "Squashed commit of the following:", originals: b.commits}
	args := []string{"--no-edit"}
	if s.drawChance(60) {
		c.subject = a.generateSubject()
		args = []string{"-m", c.subject}
	} else {
		b.isDisclosed = true
	}
	a.createCommit(c, []string{"merge", "--squash", b.name}, a.formatCommitArguments(c, args...))
	a.endTurn()
	s.markIntegrated(b)
	s.pushMain(b.machine)
}

// squashOnForge squashes the pushed branch b in the remote itself, where no machine's reflog records it.
func (s *story) squashOnForge(b *branch) {
	s.now = s.now.Add(10 * time.Minute)
	number := s.nextSerial()
	c := &commit{subject: fmt.Sprintf("Ship the feature (#%d)", number), originals: b.commits}
	body := ""
	if s.drawChance(50) {
		c.subject = fmt.Sprintf("%s (#%d)", b.commits[0].subject, number)
		for _, original := range b.commits {
			body += "\n\n* " + original.subject
		}
	}
	s.narrate("  forge: squash %s into main as %q", b.name, c.subject+body)
	runGit := func(args ...string) string { return strings.TrimSpace(s.runGit(s.forge, s.remote, args...).stdout) }
	tree := runGit("merge-tree", "--write-tree", "main", b.name)
	runGit("update-ref", "refs/heads/main", runGit("commit-tree", "-p", "main", "-m", c.subject+body, tree))
	s.commits[s.now.Unix()] = c
	s.mainRevision++
	s.markIntegrated(b)
}

// markIntegrated records that main has the content of b. A squash publishes neither its name nor its subjects.
func (s *story) markIntegrated(b *branch) {
	b.isIntegrated = true
	for _, c := range b.commits {
		c.isOnMain = true
	}
	s.discloseMarkers(func(m *marker) bool {
		return m.branch == b && m.kind != branchNameText && m.kind != subjectText
	})
	for _, p := range s.plans {
		if p.branch == b {
			p.branch = nil
		}
	}
}

func (s *story) playAbandonment() bool {
	b := s.pickBranch(func(b *branch) bool { return b.isOpen() && (b.isLinked() || !b.hasPendingEdits()) })
	if b == nil {
		return false
	}
	s.deleteBranch(b)
	return true
}

// deleteBranch deletes b locally and on the remote, with its linked worktree.
func (s *story) deleteBranch(b *branch) {
	m := b.machine
	if b.isLinked() {
		s.removeWorktree(b)
	}
	if b.usedWorktree && hasUnprintedCommit(b) {
		// Neither a reflog nor a recorded call will name the commit.
		s.saveIfNeeded(m)
		m.needsLog = true
	}
	if m.checkout.branch == b {
		s.switchTo(m.main)
	}
	s.newPerson(m.checkout).runGitCommands([]string{"branch", "-q", "-D", b.name})
	if b.isPushed {
		s.runGit(s.forge, s.remote, "update-ref", "-d", "refs/heads/"+b.name)
		s.runGit(m, m.checkout.directory, "update-ref", "-d", "refs/remotes/origin/"+b.name)
	}
	b.isDeleted = true
}

func hasUnprintedCommit(b *branch) bool {
	return slices.ContainsFunc(b.commits, func(c *commit) bool {
		return slices.ContainsFunc(c.listIdentities(), func(identity *commit) bool { return !identity.isPrinted })
	})
}

func (s *story) playWorktreeRemoval() bool {
	b := s.pickBranch((*branch).isLinked)
	if b == nil {
		return false
	}
	s.removeWorktree(b)
	return true
}

// removeWorktree removes the linked worktree of b, with its uncommitted edits and its ledgers.
func (s *story) removeWorktree(b *branch) {
	s.newPerson(b.machine.checkout).runGitCommands([]string{"worktree", "remove", "--force", b.worktree.directory})
	b.worktree = b.machine.checkout
}

// playGarbageCollection saves, and then drops all reflog entries and unreachable commits.
func (s *story) playGarbageCollection() bool {
	m := pick(s, s.machines)
	if len(m.sessions) == 0 {
		return false
	}
	s.saveIfNeeded(m)
	s.newPerson(m.checkout).runGitCommands(
		[]string{"reflog", "expire", "--expire=now", "--all"}, []string{"gc", "-q", "--prune=now"})
	m.needsLog = true
	return true
}
