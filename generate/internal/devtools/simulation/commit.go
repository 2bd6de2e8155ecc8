package main

import (
	"fmt"
	"slices"
)

// commit is the identity of a commit, which its amended, rebased and cherry-picked copies share.
type commit struct {
	subject   string
	paths     []string
	originals []*commit // the commits that were squashed into it

	isMerge       bool
	isRevert      bool
	addsFilesOnly bool // it only creates source files, so it can be cherry-picked without a conflict
	isShared      bool // another branch has it, so it is no longer amended
	isPrinted     bool // a recorded call printed its id
	isOnMain      bool
}

// listIdentities returns c and, recursively, its originals.
func (c *commit) listIdentities() []*commit {
	identities := []*commit{c}
	for _, original := range c.originals {
		identities = append(identities, original.listIdentities()...)
	}
	return identities
}

// registerCommit records that c was just made on b.
func (s *story) registerCommit(b *branch, c *commit) {
	s.commits[s.now.Unix()] = c
	b.commits = append(b.commits, c)
}

// createCommit runs git commands that make the commit c on the current branch.
func (a *actor) createCommit(c *commit, commands ...[]string) {
	a.runGitCommands(commands...).commit = c
	a.registerCommit(a.worktree.branch, c)
}

func (a *actor) generateSubject() string {
	switch {
	case a.features.identicalText && a.drawChance(50):
		return "Fix lint"
	case a.features.maskedNames && a.drawChance(60):
		return fmt.Sprintf("Update kit digest to a%05x1", a.random.IntN(1<<20))
	}
	return "Add " + a.newMarker(a.worktree.branch, subjectText)
}

// formatCommitArguments returns the arguments of git commit, randomly with -q.
func (a *actor) formatCommitArguments(c *commit, args ...string) []string {
	isQuiet := a.drawChance(35)
	c.isPrinted = a.turn != nil && !isQuiet
	if isQuiet {
		return append([]string{"commit", "-q"}, args...)
	}
	return append([]string{"commit"}, args...)
}

// commitAll commits all pending edits.
func (a *actor) commitAll() *commit {
	return a.commitPaths(a.generateSubject(), listPaths(a.worktree.pendingEdits))
}

// commitSome commits the pending edits of one file, and leaves the rest if they would make a nonempty commit anywhere.
func (a *actor) commitSome() {
	paths := filter(listPaths(a.worktree.pendingEdits), func(path string) bool { return path != identicalFile })
	if len(paths) < 2 {
		a.commitAll()
		return
	}
	a.commitPaths(a.generateSubject(), []string{pick(a.story, paths)})
}

func (a *actor) commitPaths(subject string, paths []string) *commit {
	c := &commit{subject: subject, addsFilesOnly: true}
	a.assignEdits(c, paths)
	add := []string{"add", "-A"}
	if len(a.worktree.pendingEdits) > 0 {
		add = append([]string{"add"}, paths...)
	}
	a.createCommit(c, add, a.formatCommitArguments(c, "-m", subject))
	return c
}

// assignEdits moves the pending edits of paths to c.
func (a *actor) assignEdits(c *commit, paths []string) {
	w := a.worktree
	for _, edit := range w.pendingEdits {
		if slices.Contains(paths, edit.path) {
			edit.commit = c
			c.addsFilesOnly = c.addsFilesOnly && edit.isNew && slices.Contains(w.branch.files, edit.path)
		}
	}
	c.paths = append(c.paths, paths...)
	w.pendingEdits = filter(w.pendingEdits, func(edit *fileEdit) bool { return edit.commit == nil })
	w.machine.hasUnsavedWork = true
}

// commitPendingEdits makes w clean.
func (s *story) commitPendingEdits(w *worktree) {
	if len(w.pendingEdits) == 0 {
		return
	}
	if s.features.manualCommits && s.drawChance(70) {
		s.newPerson(w).commitAll()
		return
	}
	agent := s.newAgent(w, "Commit it")
	agent.commitAll()
	agent.endTurn()
}

func listPaths(edits []*fileEdit) []string {
	var paths []string
	for _, edit := range edits {
		paths = append(paths, edit.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
