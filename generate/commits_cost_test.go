package generate_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
)

// rangeCosts is the expected cost of each range.
type rangeCosts map[string]float64

func checkRangeCosts(t *testing.T, o generate.Options, expected rangeCosts) {
	t.Helper()
	for revisions, cost := range expected {
		project := only(t, inRange(o, revisions))
		var sum float64
		for _, commit := range project.Commits {
			sum += commit.Cost.Total()
		}
		near(t, "cost of "+revisions, project.Cost.Total(), cost)
		near(t, "sum of the commits of "+revisions, sum, cost)
	}
}

// cloneWithLog saves the story's work, and returns the options that report on it from the log in a fresh clone.
func cloneWithLog(t *testing.T, s *story, o generate.Options) generate.Options {
	t.Helper()
	return cloneForReport(s, saved(t, o, s.Path("shop"), "Person A"))
}

func cloneForReport(s *story, o generate.Options) generate.Options {
	s.Git("", "clone", "--no-local", "shop", "ci")
	s.Git("ci", "fetch", "--update-head-ok", "origin", "refs/heads/*:refs/heads/*")
	o.Dirs = []string{s.Path("ci")}
	return o
}

func (s *story) commitByHand(subject string) *story { return s.byHand("add -A", "commit -m "+subject) }

func (s *story) writeText(cost float64, file, text string) *story {
	return s.step(cost, s.writing(file, text))
}

// patch writes files of the given numbers of lines in one call.
func (s *story) patch(cost float64, lineCounts map[string]int) *story {
	text := "*** Begin Patch\n"
	for file, lineCount := range lineCounts {
		s.Write("shop/"+file, numbered(file, lineCount))
		text += "*** Add File: " + file + "\n" + strings.Repeat("+line\n", lineCount)
	}
	return s.step(cost, mockdb.Call{Tool: "apply_patch", Input: mockdb.Input{"patchText": text + "*** End Patch"}})
}

func (s *story) squashByHand(branch, message string) *story {
	s.byHand("checkout main", "merge --squash "+branch)
	s.Git("shop", "commit", "-m", message)
	return s.byHand()
}

// mergeWithConflict merges main, and resolves the conflict in file by hand.
func (s *story) mergeWithConflict(file, resolution string) *story {
	s.byHand("merge --no-commit -X ours main")
	s.Write("shop/"+file, resolution)
	return s.commitByHand("Merge")
}

func TestCostOfRanges(t *testing.T) {
	for name, c := range map[string]struct {
		script   func(*story)
		expected rangeCosts
	}{
		"a person commits the edits, file by file": {func(s *story) {
			s.step(1).write(2, "a", 3).write(4, "b", 3).write(8, "c", 3).byHand("add a", "commit -m A").byHand("add b", "commit -m B")
		}, rangeCosts{"HEAD~1^!": 3, "HEAD^!": 4}},
		"a patch is shared by lines": {func(s *story) {
			s.patch(8, map[string]int{"a": 1, "b": 2, "c": 5}).byHand("add a", "commit -m A").byHand("add b", "commit -m B")
		}, rangeCosts{"HEAD~1^!": 1, "HEAD^!": 2, "main": 3}},
		"a later turn with no edit is uncommitted": {func(s *story) {
			s.write(1, "a", 3).commit(2, "-m A").step(4).prompt().step(8)
		}, rangeCosts{"HEAD^!": 7}},
		"a scratch file takes no other call with it": {func(s *story) {
			s.step(1).write(2, "scratch", 3).write(4, "a", 3).byAgent(8, "add a", "commit -m A")
		}, rangeCosts{"HEAD^!": 13}},
		"an ignored file and a tick in a plan are no edits": {func(s *story) {
			s.Commit("shop", ".gitignore", ".env\n")
			s.write(1, "a", 3).commit(0, "-m A").step(2).write(4, ".env", 1).write(8, cartPlanFile, 1).step(16)
		}, rangeCosts{"HEAD^!": 31}},
		"a commit is undone, and made again after a merge": {func(s *story) {
			s.byHand("checkout -b cart").write(1, "a", 3).commitByHand("Draft").moveMain()
			s.byHand("reset HEAD~1", "merge main").commitByHand("A")
		}, rangeCosts{"main..cart": 1}},
		"one of two discarded commits is made again": {func(s *story) {
			s.write(1, "a", 9).commit(0, "-m A").write(2, "b", 3).commit(0, "-m B").byHand("reset --hard HEAD~2")
			s.Commit("shop", "b", numbered("b", 3))
		}, rangeCosts{"HEAD^!": 2}},
		"a squash with a conflict and a message of its own": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 9).commit(0, "-m A").writeText(2, "README.md", "Ours\n").commit(0, "-m B")
			s.byHand("checkout main").Commit("shop", "README.md", "Theirs\n")
			s.byHand("merge --squash -X ours topic").Write("shop/README.md", "Both\n")
			s.commitByHand("Topic")
		}, rangeCosts{"main^!": 3}},
		"a branch's only file is a small part of another commit": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m A").byHand("checkout main")
			s.Write("shop/a", numbered("a", 3))
			s.Commit("shop", "b", numbered("b", 9))
		}, rangeCosts{"main^!": 0}},
		"a squashed commit was also picked to a branch that then merged": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m A").byHand("checkout -b cart main").prompt()
			s.write(2, "b", 3).commit(0, "-m B").byHand("cherry-pick topic").moveMain().prompt().byAgent(4, "merge --no-edit main")
			s.squashByHand("topic", "Topic")
		}, rangeCosts{"main^!": 1}},
		"a person commits elsewhere while edits wait in a work tree that is then removed": {func(s *story) {
			s.byAgent(0, "worktree add -b topic .worktrees/topic").prompt().write(1, ".worktrees/topic/a", 3)
			s.byHand("worktree add -b other ../other").Commit("other", "a", "Mine\n")
			s.byAgent(0, "-C .worktrees/topic add a", "-C .worktrees/topic commit -m A")
			s.byHand("worktree remove .worktrees/topic", "worktree remove ../other")
		}, rangeCosts{"main..topic": 1, "main..other": 0}},
		"a squash of a deleted branch holds a commit that was picked to it": {func(s *story) {
			s.byHand("checkout -b other").write(1, "a", 3).commit(0, "-m A").byHand("checkout -b topic main").prompt()
			s.write(2, "b", 3).commit(0, "-m B").byHand("cherry-pick other").squashByHand("topic", "Topic").byHand("branch -D topic")
		}, rangeCosts{"main^!": 3}},
		"an amend takes only the files that it changes": {func(s *story) {
			s.write(1, "a", 3).commitByHand("A").prompt().write(2, "a", 5).byHand("commit --amend -m Reworded").commitByHand("B")
		}, rangeCosts{"HEAD~1^!": 1, "HEAD^!": 2}},
		"an edit follows its file through a rename": {func(s *story) {
			s.Commit("shop", "a", numbered("a", 20))
			s.write(1, "a", 21).byHand("mv a b").commitByHand("Move")
		}, rangeCosts{"HEAD^!": 1}},
		"another work tree's commit of the same file": {func(s *story) {
			s.byHand("worktree add -b other ../other").write(1, "a", 3)
			s.Commit("other", "a", "Mine\n")
			s.commitByHand("A")
		}, rangeCosts{"main^!": 1, "other^!": 0}},
		"a person commits in a work tree that is then removed": {func(s *story) {
			s.byAgent(0, "worktree add -b topic .worktrees/topic").prompt().write(1, ".worktrees/topic/a", 3)
			s.byHand("-C .worktrees/topic add a", "-C .worktrees/topic commit -m A", "worktree remove .worktrees/topic")
		}, rangeCosts{"main..topic": 1}},
		"a person commits in a work tree that is then removed, and the agent amends": {func(s *story) {
			s.byAgent(0, "worktree add -b topic .worktrees/topic").prompt().write(1, ".worktrees/topic/a", 3)
			s.byHand("-C .worktrees/topic add a", "-C .worktrees/topic commit -m A", "worktree remove .worktrees/topic")
			s.byHand("checkout topic").prompt().write(2, "b", 3).commit(0, "--amend --no-edit")
		}, rangeCosts{"main..topic": 3}},
		"edits are pending when the reflog begins": {func(s *story) {
			s.forgetAll().write(1, "a", 3).write(2, "b", 3).byHand("add a", "commit -m A").commitByHand("B")
		}, rangeCosts{"HEAD~1^!": 1, "HEAD^!": 2}},
		"a commit is undone and split": {func(s *story) {
			s.write(1, "a", 9).write(2, "b", 3).commitByHand("Both").byHand("reset HEAD~1")
			s.byHand("add a", "commit -m A").byHand("add b", "commit -m B")
		}, rangeCosts{"HEAD~1^!": 1, "HEAD^!": 2}},
		"a commit is thrown away": {func(s *story) {
			s.write(1, "a", 9).commit(0, "-m Wrong").byHand("reset --hard HEAD~1").prompt().writeText(2, "a", "Right\n").commit(0, "-m Right")
		}, rangeCosts{"HEAD^!": 2}},
		"an edit is thrown away": {func(s *story) {
			s.write(1, "README.md", 9).write(2, "new", 9).byAgent(0, "restore .").prompt().write(4, "README.md", 3).commit(0, "-m A")
		}, rangeCosts{"HEAD^!": 6}},
		"a commit is moved to a new branch": {func(s *story) {
			s.write(1, "a", 9).commit(2, "-m A").byHand("reset --soft HEAD~1", "checkout -b topic").commitByHand("Again")
		}, rangeCosts{"main..topic": 3}},
		"two branches make the same change": {func(s *story) {
			s.byHand("checkout -b one").write(1, "a", 3).commit(0, "-m Same")
			s.byHand("checkout -b two main").prompt().write(2, "a", 3).commitByHand("Same")
		}, rangeCosts{"main..one": 1, "main..two": 2}},
		"a person makes a reverted change again": {func(s *story) {
			s.write(1, "a", 3).commit(0, "-m A").byHand("revert --no-edit HEAD").Commit("shop", "a", numbered("a", 3))
		}, rangeCosts{"HEAD~2^!": 1, "HEAD~2..": 0}},
		"a person adds the same empty file": {func(s *story) {
			s.byHand("checkout -b one").writeText(1, "empty", "").commit(0, "-m Empty").byHand("checkout main").Commit("shop", "empty", "")
		}, rangeCosts{"main^!": 0}},
		"a stack is squashed branch by branch": {func(s *story) {
			s.byHand("checkout -b one").write(1, "a", 3).commit(0, "-m A").write(2, "a", 5).commit(0, "-m B")
			s.byHand("checkout -b two").write(4, "c", 3).commit(0, "-m C").squashByHand("one", "One")
			s.byHand("checkout two", "merge --no-edit main").write(8, "d", 3).commit(0, "-m D")
			s.squashByHand("two", "Two\n\n* A\n* B\n* C\n* D").byHand("branch -D one two")
		}, rangeCosts{"main~1^!": 3, "main^!": 12}},
		"a squash holds a person's commits too": {func(s *story) {
			s.byHand("checkout -b topic").Commit("shop", "first", "Mine\n")
			s.begin().write(1, "a", 3).commit(0, "-m A").Commit("shop", "a", "Mine\n")
			s.squashByHand("topic", "Topic").byHand("branch -D topic")
		}, rangeCosts{"main^!": 1}},
		"a squash of a branch that resolved a conflict": {func(s *story) {
			s.byHand("checkout -b topic").writeText(1, "README.md", "Ours\n").commit(0, "-m A").byHand("checkout main")
			s.Commit("shop", "README.md", "Theirs\n")
			s.byHand("checkout topic").mergeWithConflict("README.md", "Both\n").write(2, "b", 3).commit(0, "-m B")
			s.squashByHand("topic", "Topic").byHand("branch -D topic")
		}, rangeCosts{"main^!": 3}},
		"a squash with a change of its own lists its commits": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m A").write(2, "b", 3).commit(0, "-m B")
			s.byHand("checkout main", "merge --squash topic").Write("shop/a", "Suggested\n")
			s.Git("shop", "commit", "-am", "Topic (#1)\n\n* A\n\n* B\n\n* Apply a suggestion")
		}, rangeCosts{"main^!": 3}},
		"one subject and one file are no squash": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m Lint").byHand("checkout main").Write("shop/a", "Other\n")
			s.byHand("add a").Git("shop", "commit", "-m", "Lint (#1)")
		}, rangeCosts{"main^!": 0}},
		"a squash of a rename": {func(s *story) {
			s.byHand("checkout -b cart").byAgent(1, "mv README.md READ.md", "commit -m Move").moveMain().squashByHand("cart", "Topic")
		}, rangeCosts{"main^!": 1}},
		"a squash of a binary file": {func(s *story) {
			s.byHand("checkout -b topic").writeText(1, "a.bin", "\x00one").commit(0, "-m A").writeText(2, "a.bin", "\x00two").commit(0, "-m B")
			s.squashByHand("topic", "Topic")
		}, rangeCosts{"main^!": 3}},
		"a squash of a squash": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m A").write(2, "b", 3).commit(0, "-m B")
			s.byHand("checkout -b develop main", "merge --squash topic", "commit -m Topic").write(4, "c", 3).commit(0, "-m C")
			s.squashByHand("develop", "Release").byHand("branch -D topic develop")
		}, rangeCosts{"main^!": 7}},
		"two fixups, apart from each other": {func(s *story) {
			s.byHand("checkout -b topic").write(1, "a", 3).commit(0, "-m A").write(2, "a", 5).commit(0, "--fixup HEAD")
			s.write(4, "b", 3).commit(0, "-m B").write(8, "a", 7).commit(0, "--fixup HEAD~2")
			s.byHand("-c sequence.editor=: rebase -i --autosquash main")
		}, rangeCosts{"topic~1^!": 11, "topic^!": 4}},
	} {
		t.Run(name, func(t *testing.T) { checkStoryCosts(t, c.script, c.expected) })
	}
}

// checkStoryCosts runs script and checks the costs, from the database and from a log in a fresh clone.
func checkStoryCosts(t *testing.T, script func(*story), expected rangeCosts) {
	t.Helper()
	var s *story
	o := tell(t, func(told *story) {
		s = told
		script(s)
	})
	checkRangeCosts(t, o, expected)
	t.Run("from a log", func(t *testing.T) { checkRangeCosts(t, cloneWithLog(t, s, o), expected) })
}

func TestEditsSavedBeforeTheirCommit(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) { s = told.step(1).write(2, "a", 3).prompt().write(4, "b", 3) })
	o = saved(t, o, s.Path("shop"), "Person A")
	s.Must(os.Remove(s.Path("shop/b")))
	s.commitByHand("A").Commit("shop", "b", "Mine\n")
	checkRangeCosts(t, cloneForReport(s, o), rangeCosts{"HEAD~1^!": 3, "HEAD^!": 0})
}

func TestSquashOfCommitsThatOnlyTheLogHas(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) {
		s = told
		s.Commit("shop", "list", numbered("list", 20))
		s.byHand("checkout -b topic").write(1, "list", 25).commitByHand("A").write(2, "list", 22).commitByHand("B")
	})
	o = saved(t, o, s.Path("shop"), "Person A")
	s.byHand("checkout main").Commit("shop", "list", "First\n"+numbered("list", 20))
	s.squashByHand("topic", "Topic").byHand("branch -D topic")
	checkRangeCosts(t, cloneForReport(s, o), rangeCosts{"main^!": 3, "main~1^!": 0})
}

func TestLinesGoToTheTaskThatEditedTheFile(t *testing.T) {
	o := tell(t, func(s *story) {
		s.startCart(0)
		for task, file := range []string{"a", "b"} {
			s.send(fmt.Sprint("Implement Task ", task+1), func() { s.write(2, file, 10*(task+1)) })
		}
		s.commitByHand("Both")
	})
	wantLines(t, wantCommits(t, o, "Both [1 2] +30 −0 $4.00"), "1 commit, 1 file, +10 −0", "1 commit, 1 file, +20 −0", "1 commit, 2 files, +30 −0")
}

func TestSavedCommitOutranksItsLostRecord(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) {
		s = told.byHand("checkout -b topic").write(1, "scratch", 3).prompt().write(2, "a", 3).byAgent(0, "add a", "commit -qm A")
	})
	withLog := saved(t, o, s.Path("shop"), "Person A")
	s.byHand("checkout main", "branch -D topic").forgetAll()
	withLog.Databases = o.Databases
	wantCommits(t, withLog, "A [] +3 −0 $2.00")
}

func TestSavedOriginOutranksPresumedCommit(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) {
		s = told.byHand("worktree add -b topic .worktrees/topic").write(1, ".worktrees/topic/a", 3)
		s.Commit("shop", "a", "Mine\n")
	})
	withLog := saved(t, o, s.Path("shop"), "Person A")
	s.forgetAll()
	withLog.Databases = o.Databases
	checkRangeCosts(t, withLog, rangeCosts{"main^!": 0})
}
