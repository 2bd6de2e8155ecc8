package main

import (
	"fmt"
	"slices"
	"strings"
)

// playAmend adds edits to the tip of a branch, or only rewords it.
func (s *story) playAmend() bool {
	b := s.pickBranch((*branch).canAmend)
	if b == nil {
		return false
	}
	s.switchTo(b)
	a, c := s.newActor(b.worktree, "Amend the commit"), b.getTip()
	if s.drawChance(60) {
		a.editRandomFiles()
	}
	if a.turn != nil && s.features.manualCommits && s.drawChance(30) {
		a.endTurn()
		a = s.newPerson(b.worktree)
	}
	args := []string{"--amend", "--no-edit"}
	if len(b.worktree.pendingEdits) == 0 || s.drawChance(30) {
		c.subject = a.generateSubject()
		args = []string{"--amend", "-m", c.subject}
	}
	a.assignEdits(c, listPaths(b.worktree.pendingEdits))
	wasPrinted := c.isPrinted
	a.runGitCommands([]string{"add", "-A"}, a.formatCommitArguments(c, args...)).commit = c
	c.isPrinted = c.isPrinted && wasPrinted
	a.endTurn()
	s.pushIfTracked(b)
	return true
}

func (s *story) playRebase() bool {
	b := s.pickCleanBranch(func(b *branch) bool { return b.canRebase() && b.baseRevision < s.mainRevision })
	if b == nil {
		return false
	}
	s.rebaseOntoMain(b)
	s.pushIfTracked(b)
	return true
}

func (s *story) rebaseOntoMain(b *branch) {
	s.switchTo(b)
	s.fetchRemote(b.machine)
	args := []string{"rebase", "origin/main"}
	if b.parent != nil {
		args = []string{"rebase", "--onto", "origin/main", formatBase(b)}
	}
	a := s.newActor(b.worktree, "Rebase onto main")
	a.runGitCommands(args)
	a.endTurn()
	b.setParent(nil)
	b.baseRevision = s.mainRevision
}

// formatBase returns the revision before the first commit of b, which must be checked out and have no merge.
func formatBase(b *branch) string { return fmt.Sprintf("HEAD~%d", len(b.commits)) }

// playFixup makes a fixup! commit and squashes it into its target with an interactive rebase.
func (s *story) playFixup() bool {
	b := s.pickCleanBranch(func(b *branch) bool { return b.canRewriteAll() && len(listFixupTargets(b)) > 0 })
	if b == nil {
		return false
	}
	target := pick(s, listFixupTargets(b))
	a := s.newActor(b.worktree, "Fix the earlier commit")
	path := a.newSourcePath()
	for _, candidate := range filter(target.paths, b.worktree.hasFile) {
		changesPath := func(c *commit) bool { return c != target && slices.Contains(c.paths, candidate) }
		if slices.Contains(b.files, candidate) && !slices.ContainsFunc(b.commits, changesPath) {
			path = candidate
		}
	}
	a.editFiles(path)
	fixup := a.commitPaths("fixup! "+target.subject, []string{path})
	if a.turn != nil && s.drawChance(50) {
		a.endTurn()
		a = s.newPerson(b.worktree)
	}
	a.runGitCommands([]string{"rebase", "-i", "--autosquash", formatBase(b)})
	a.endTurn()
	b.commits = b.commits[:len(b.commits)-1]
	target.originals, target.addsFilesOnly = append(target.originals, fixup), false
	target.paths = append(target.paths, path)
	s.pushIfTracked(b)
	return true
}

// listFixupTargets returns the commits of b that git can identify by their subject.
func listFixupTargets(b *branch) []*commit {
	return filter(b.commits, func(c *commit) bool {
		hasSameSubject := func(other *commit) bool { return other != c && other.subject == c.subject }
		return !c.isRevert && !slices.ContainsFunc(b.commits, hasSameSubject)
	})
}

// playResetSquash combines all commits of a branch with git reset --soft.
func (s *story) playResetSquash() bool {
	b := s.pickCleanBranch(func(b *branch) bool { return b.canRewriteAll() && len(b.commits) > 1 })
	if b == nil {
		return false
	}
	a := s.newActor(b.worktree, "Squash the commits")
	c := &commit{subject: a.generateSubject(), originals: b.commits}
	for _, original := range b.commits {
		c.paths = append(c.paths, original.paths...)
	}
	reset := []string{"reset", "--soft", formatBase(b)}
	b.commits = nil
	a.createCommit(c, reset, a.formatCommitArguments(c, "-m", c.subject))
	a.endTurn()
	s.pushIfTracked(b)
	return true
}

// playCherryPick copies the tip of one branch to another branch of the same machine.
func (s *story) playCherryPick() bool {
	source := s.pickBranch(func(b *branch) bool {
		return b.canAmend() && b.getTip().addsFilesOnly && !b.hasPendingEdits()
	})
	if source == nil {
		return false
	}
	target := s.pickCleanBranch(func(b *branch) bool {
		return b.isOpen() && b.machine == source.machine && b != source
	})
	if target == nil {
		return false
	}
	c := source.getTip()
	c.isShared = true
	source.files = filter(source.files, func(path string) bool { return !slices.Contains(c.paths, path) })
	s.discloseMarkers(func(m *marker) bool { return strings.Contains(c.subject+strings.Join(c.paths, " "), m.text) })
	a := s.newActor(target.worktree, "Cherry-pick the commit")
	a.runGitCommands([]string{"cherry-pick", source.name})
	a.endTurn()
	target.commits = append(target.commits, c)
	return true
}

// playRevert reverts the tip of a branch. An earlier commit remains, so that the branch's change is not empty.
func (s *story) playRevert() bool {
	b := s.pickCleanBranch(func(b *branch) bool {
		if !b.canAmend() || len(b.commits) < 2 || b.commits[0].isMerge {
			return false
		}
		isOtherFile := func(path string) bool { return path != sharedFile && !slices.Contains(b.files, path) }
		return !slices.ContainsFunc(b.getTip().paths, isOtherFile)
	})
	if b == nil {
		return false
	}
	a := s.newActor(b.worktree, "Revert the commit")
	c := &commit{subject: fmt.Sprintf("Revert %q", b.getTip().subject), paths: b.getTip().paths, isRevert: true}
	a.createCommit(c, []string{"revert", "--no-edit", "HEAD"})
	a.endTurn()
	return true
}

func (s *story) playMergeFromMain() bool {
	b := s.pickCleanBranch(func(b *branch) bool {
		return b.canSquash() && b.parent == nil && b.baseRevision < s.mainRevision
	})
	if b == nil {
		return false
	}
	s.fetchRemote(b.machine)
	a := s.newActor(b.worktree, "Merge main")
	a.createCommit(&commit{subject: "Merge main", isMerge: true}, []string{"merge", "--no-edit", "origin/main"})
	a.endTurn()
	b.baseRevision = s.mainRevision
	return true
}
