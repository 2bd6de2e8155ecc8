package generate_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
)

// commitThreeFiles makes the branch "cart" with the commits A, B and C, for $1, $2 and $4.
func (s *story) commitThreeFiles() *story {
	s.byHand("checkout -b cart").write(1, "a", 3).commit(0, "-m A")
	return s.write(2, "b", 3).commit(0, "-m B").write(4, "c", 3).commit(0, "-m C").prompt()
}

// prepareConflict makes the branch "cart" with the commits A and B, for $1 and $2. A conflicts with main.
func (s *story) prepareConflict() *story {
	s.byHand("checkout -b cart").writeText(1, "README.md", "Ours\n").commit(0, "-m A").write(2, "b", 3).commit(0, "-m B")
	s.byHand("checkout main").Commit("shop", "README.md", "Theirs\n")
	return s.byHand("checkout cart").prompt()
}

// runUntilConflict runs a git command that is expected to stop at a conflict.
func (s *story) runUntilConflict(command string) *story {
	s.Git("shop", "-c", "alias.conflict=!git "+command+"; test $? = 1", "conflict")
	return s.byHand()
}

// rebaseInteractively rebases onto main with the given lines as the todo list.
func (s *story) rebaseInteractively(lines ...string) *story {
	for i, line := range lines {
		action, revision, _ := strings.Cut(line, " ")
		lines[i] = action + " " + s.short(revision) + "\n"
	}
	s.Write("todo", strings.Join(lines, ""))
	s.Git("shop", "-c", "sequence.editor=cp ../todo", "-c", "core.editor=true", "rebase", "-i", "main")
	return s.byHand()
}

func TestCostAfterRebasesAndConflicts(t *testing.T) {
	for name, c := range map[string]struct {
		script   func(*story)
		expected rangeCosts
	}{
		"an agent commits a person's squash": {func(s *story) {
			s.commitThreeFiles().byHand("checkout main", "merge --squash cart").commit(8, "-m Topic")
		}, rangeCosts{"main^!": 15}},
		"an agent resets to a base that the branch merged": {func(s *story) {
			s.commitThreeFiles().moveMain().byHand("merge --no-edit main").byAgent(8, "reset --soft main", "commit -m All")
		}, rangeCosts{"cart^!": 15}},
		"an agent makes one shell change on two branches": {func(s *story) {
			s.byAgent(1, "checkout -b one", "rm README.md", "commit -m Remove").prompt()
			s.byAgent(2, "checkout -b two main", "rm README.md", "commit -m Remove")
		}, rangeCosts{"main..one": 1, "main..two": 2}},
		"a rebased branch is squashed and deleted": {func(s *story) {
			s.commitThreeFiles().rebaseInteractively("pick HEAD~2", "pick HEAD").squashByHand("cart", "Topic")
			s.byHand("branch -D cart")
		}, rangeCosts{"main^!": 5}},
		"a commit is folded into a later one": {func(s *story) {
			s.commitThreeFiles().rebaseInteractively("pick HEAD~1", "pick HEAD", "fixup HEAD~2")
		}, rangeCosts{"cart~1^!": 2, "cart^!": 5}},
		"git commit resolves a conflict of a rebase": {func(s *story) {
			s.prepareConflict().runUntilConflict("rebase main").writeText(4, "README.md", "Both\n")
			s.byHand("commit -a --no-edit", "rebase --continue")
		}, rangeCosts{"cart~1^!": 5, "cart^!": 2}},
		"a rebase splits a commit and keeps its subject": {func(s *story) {
			s.byHand("checkout -b cart").write(1, "a", 9).write(2, "b", 3).commitByHand("A").rebaseInteractively("edit HEAD")
			s.byHand("reset HEAD~1", "add a", "commit -m A").commitByHand("B").byHand("rebase --continue")
		}, rangeCosts{"cart~1^!": 1, "cart^!": 2}},
		"an agent's squash has a conflict": {func(s *story) {
			s.prepareConflict().byHand("checkout main").runUntilConflict("merge --squash cart")
			call := mockdb.Bash("git merge --squash cart", time.Second)
			call.Output, call.Exit = "CONFLICT (content): Merge conflict in README.md\n", 1
			s.step(0, call).writeText(4, "README.md", "Both\n").commit(0, "-m Topic")
		}, rangeCosts{"main^!": 7}},
		"an agent edits every file of a squash that lists its commits": {func(s *story) {
			s.prepareConflict().byHand("checkout main").runUntilConflict("merge --squash cart")
			s.writeText(4, "README.md", "Both\n").write(8, "b", 4).byHand("commit -a --no-edit")
		}, rangeCosts{"main^!": 15}},
	} {
		t.Run(name, func(t *testing.T) { checkStoryCosts(t, c.script, c.expected) })
	}
}

func TestCostOfCommitsMadeAfterTheLastSave(t *testing.T) {
	for name, c := range map[string]struct {
		beforeSave, afterSave func(*story)
		expected              rangeCosts
	}{
		"git converts line endings": {
			func(s *story) { s.byHand("config core.autocrlf input").writeText(1, "a", "One\r\nTwo\r\n") },
			func(s *story) { s.commitByHand("A") },
			rangeCosts{"main^!": 1}},
		"a rebase squashes, and the result is amended": {
			func(s *story) { s.commitThreeFiles() },
			func(s *story) {
				s.rebaseInteractively("pick HEAD~2", "squash HEAD~1", "squash HEAD").Must(os.Remove(s.Path("shop/README.md")))
				s.byHand("commit -a --amend --no-edit")
			},
			rangeCosts{"cart^!": 7}},
		"a squash lacks a dropped commit": {
			func(s *story) { s.commitThreeFiles() },
			func(s *story) {
				s.rebaseInteractively("pick HEAD~2", "pick HEAD").squashByHand("cart", "Topic\n\n* A\n* C")
				s.byHand("branch -D cart")
			},
			rangeCosts{"main^!": 5}},
		"a squash holds one recorded commit and a reviewer's": {
			func(s *story) { s.byHand("checkout -b cart").write(1, "a", 3).commit(0, "-m A") },
			func(s *story) {
				s.Commit("shop", "b", "Suggested\n")
				s.squashByHand("cart", "Topic\n\n* A\n* Apply a suggestion").byHand("branch -D cart")
			},
			rangeCosts{"main^!": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			var s *story
			o := tell(t, func(told *story) {
				s = told
				c.beforeSave(s)
			})
			o = saved(t, o, s.Path("shop"), "Person A")
			c.afterSave(s)
			checkRangeCosts(t, cloneForReport(s, o), c.expected)
		})
	}
}
