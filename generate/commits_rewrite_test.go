package generate_test

import (
	"strings"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
)

// byScript records a shell call whose text does not show the git commands that it ran.
func (s *story) byScript(cost float64, script string, commands ...string) *story {
	call := mockdb.Bash(script, time.Second)
	s.Now += 12
	for _, command := range commands {
		call.Output += s.Git("shop", strings.Fields(command)...) + "\n"
	}
	s.Now -= 12
	return s.step(cost, call)
}

func TestCommitsByScriptsAndWrappers(t *testing.T) {
	for _, c := range []struct {
		script, ran string
		made        bool
	}{
		{"./scripts/commit.sh", "commit -m One", true},
		{"git ci -m One", "commit -m One", true},
		{"timeout 60 git commit -qm One", "commit -qm One", true},
		{"bash -c 'git commit -qm One'", "commit -qm One", true},
		{"pre-commit run --all-files", "commit -qm One", false}, // a person committed meanwhile
	} {
		t.Run(c.script, func(t *testing.T) {
			var expected []string
			if c.made {
				expected = []string{"One [] +3 −0 $2.00"}
			}
			wantCommits(t, tell(t, func(s *story) {
				s.Write("shop/a", numbered("a", 3))
				s.byScript(2, c.script, "add -A", c.ran)
			}), expected...)
		})
	}
	t.Run("a person's commit that the agent picks", func(t *testing.T) {
		wantCommits(t, tell(t, func(s *story) {
			s.step(1).byHand("checkout -b cart").Commit("shop", "notes", "Mine\n")
			s.moveMain().byAgent(2, "checkout main", "cherry-pick cart").forgetAll()
		}))
	})
	t.Run("a pull that merges", func(t *testing.T) {
		wantCommits(t, tell(t, func(s *story) {
			s.byHand("checkout -b cart").Commit("shop", "notes", "Mine\n")
			s.moveMain().byAgent(2, "pull --no-rebase --no-edit . main")
		}), "Merge branch 'main' into cart [] $2.00")
	})
}

func TestRewrittenCommitsCountOnceAndKeepTheirCost(t *testing.T) {
	const autosquash = "-c sequence.editor=: rebase -i --autosquash main"
	for name, c := range map[string]struct {
		afterOne      func(*story) // after the commit "One", of 20 lines in the file "a", for $1
		made, inRange []string
	}{
		"undone, unstaged and made again": {func(s *story) {
			s.byAgent(0, "reset --soft HEAD~1", "reset").write(2, "a", 25).commit(0, "-m Again")
		}, []string{"Again [] +25 −0 $3.00"}, []string{"Again [] +25 −0 $3.00"}},
		"squashed with one more edit": {func(s *story) {
			s.write(2, "a", 25).commit(0, "-m Two").byAgent(0, "reset --soft main").write(4, "a", 26).commit(0, "-m All")
		}, []string{"One [] +20 −0 $1.00", "Two [] +5 −0 $2.00", "All [] +1 −0 $4.00"}, []string{"All [] +26 −0 $7.00"}},
		"squashed after lines were removed": {func(s *story) {
			s.write(2, "a", 15).commit(0, "-m Two").byAgent(4, "reset --soft main", "commit -m All")
		}, []string{"One [] +20 −0 $1.00", "Two [] +0 −5 $2.00", "All [] +0 −0 $4.00"}, []string{"All [] +15 −0 $7.00"}},
		"folded in by an amend": {func(s *story) {
			s.write(2, "b", 5).commit(0, "-m Two").byAgent(4, "reset --soft HEAD~1", "commit --amend --no-edit")
		}, []string{"One [] +20 −0 $5.00", "Two [] +5 −0 $2.00"}, []string{"One [] +25 −0 $7.00"}},
		"fixed up, and then reworded": {func(s *story) {
			s.write(2, "a", 25).commit(0, "--fixup HEAD").byAgent(0, autosquash).commit(4, "--amend -m Final")
		}, []string{"Final [] +20 −0 $5.00", "fixup! One [] +5 −0 $2.00"}, []string{"Final [] +25 −0 $7.00"}},
		"fixed up across another commit to the file": {func(s *story) {
			s.write(2, "a", 25).commit(0, "-m Two")
			s.step(4, s.writing("a", "First\n"+numbered("a", 25))).commit(0, "--fixup HEAD~1").byAgent(0, autosquash)
		}, []string{"One [] +20 −0 $1.00", "Two [] +5 −0 $2.00", "fixup! One [] +1 −0 $4.00"}, []string{"One [] +21 −0 $5.00", "Two [] +5 −0 $2.00"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := tell(t, func(s *story) { c.afterOne(s.byHand("checkout -b cart").write(1, "a", 20).commit(0, "-m One")) })
			wantCommits(t, o, c.made...)
			wantCommits(t, inRange(o, "main.."), c.inRange...)
		})
	}
}

func TestAnEditThatIsMadeAgainIsNoSquash(t *testing.T) {
	o := tell(t, func(s *story) {
		s.write(1, "a", 3).commit(0, "-m One").byAgent(2, "revert --no-edit HEAD").write(4, "a", 3).commit(0, "-m Again")
	})
	all := []string{"One [] +3 −0 $1.00", `Revert "One" [] +0 −3 $2.00`, "Again [] +3 −0 $4.00"}
	wantCommits(t, o, all...)
	wantCommits(t, inRange(o, "HEAD~2^!"), all[0])
	wantCommits(t, inRange(o, "HEAD^!"), all[2])
}

func TestARangeWithACommitAndItsCherryPick(t *testing.T) {
	o := tell(t, func(s *story) {
		s.twoTasks().moveMain().byHand("checkout main", "cherry-pick cart~2", "merge -m Join cart")
	})
	p := wantCommits(t, inRange(o, "main~2..main"), cartCommits[0], "Totals [1] +0 −0 $0.00", cartCommits[1], cartCommits[2], "Join []")
	wantLines(t, p, "2 commits, 1 file, +10 −0", cartLines[1], "4 commits, 2 files, +35 −0")
}

func TestASquashThatListsNoSubjects(t *testing.T) {
	squash := func(s *story, tip string) *story {
		return s.byHand("checkout main", "merge --squash "+tip, "commit -m Cart")
	}
	t.Run("after git lost its commits", func(t *testing.T) {
		o := tell(t, func(s *story) {
			s.startCart(0).write(1, "a", 3).commit(0, "-m One").write(2, "README.md", 5).commit(0, "-m Two")
			squash(s, "cart").byHand("branch -D cart").forgetAll().Commit("shop", "a", "Mine\n")
		})
		wantCommits(t, inRange(o, "main~1^!"), "Cart [] +8 −1 $3.00")
		wantCommits(t, inRange(o, "main^!"), "Change a [] +1 −3")
	})
	t.Run("when main changed a file too", func(t *testing.T) {
		o := tell(t, func(s *story) {
			s.Commit("shop", "list", numbered("list", 20))
			s.byHand("checkout -b cart").write(1, "a", 3).commit(0, "-m One").write(2, "list", 25).commit(0, "-m Two")
			s.byHand("checkout main").Commit("shop", "list", "First\n"+numbered("list", 20))
			squash(s, "cart")
		})
		wantCommits(t, inRange(o, "main^!"), "Cart [] +8 −0 $3.00")
	})
	t.Run("and leaves out the last commit", func(t *testing.T) {
		o := tell(t, func(s *story) {
			squash(s.byHand("checkout -b cart").write(1, "a", 3).commit(0, "-m One").write(2, "a", 5).commit(0, "-m Two"), "cart~1")
		})
		wantCommits(t, inRange(o, "main^!"), "Cart [] +3 −0 $1.00")
	})
}

func TestCommitsOfNoTaskHaveRowsInTheComment(t *testing.T) {
	o := tell(t, func(s *story) {
		s.twoTasks().send("Final whole-branch review", func() { s.step(1) })
		s.send("Fix final review findings", func() { s.write(32, "a", 7).commit(0, "-m Final") })
		s.begin().write(64, "b", 9).commit(0, "-m Aside").Commit("shop", "notes", "Mine\n")
	})
	o.Format = "markdown"
	out, err := output(t, inRange(o, "main.."))
	must(t, err)
	for _, row := range []string{"## 6 commits, 5 files, +52 −0", "| Overhead |  | 1 | +7 −0 |", "| Unattributed |  | 1 | +9 −0 |", "| No recorded work |  | 1 | +1 −0 |"} {
		if !strings.Contains(string(out), row) {
			t.Errorf("the comment lacks %q:\n%s", row, out)
		}
	}
}
