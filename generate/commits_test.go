package generate_test

import (
	"strings"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

// The commits and lines of [story.twoTasks].
var (
	cartCommits = []string{"Totals [1] +10 −0 $7.00", "Taxes [2] +20 −0 $8.00", "Rounding [2] +5 −0 $16.00"}
	cartLines   = []string{"1 commit, 1 file, +10 −0", "2 commits, 1 file, +25 −0", "3 commits, 2 files, +35 −0"}
)

// fixUp squashes the last commit into the one before, by an interactive rebase.
func (s *story) fixUp() *story {
	s.Git("shop", "-c", "sequence.editor=sed -i.old 2s/pick/fixup/", "rebase", "-i", "HEAD~2")
	return s
}

func TestCommitsStayWithTheirTasks(t *testing.T) {
	for name, afterwards := range map[string]func(*story){
		"as made":              func(*story) {},
		"without a reflog":     func(s *story) { s.forgetAll() },
		"rebased":              func(s *story) { s.moveMain().byHand("rebase main") },
		"rebased and pruned":   func(s *story) { s.moveMain().byHand("rebase main").forgetAll() },
		"rebased by the agent": func(s *story) { s.moveMain().begin().byAgent(0, "rebase main") },
		"merged":               func(s *story) { s.moveMain().byHand("checkout main", "merge cart", "branch -d cart") },
		"squashed":             func(s *story) { s.byHand("checkout main", "merge --squash cart", "commit -m Cart", "branch -D cart") },
		"fixed up":             func(s *story) { s.fixUp() },
		"cherry-picked":        func(s *story) { s.moveMain().byHand("checkout main").begin().byAgent(0, "cherry-pick cart~2") },
	} {
		t.Run(name, func(t *testing.T) {
			wantLines(t, wantCommits(t, tell(t, func(s *story) { afterwards(s.twoTasks()) }), cartCommits...), cartLines...)
		})
	}
}

func TestWhoMadeACommit(t *testing.T) {
	for name, c := range map[string]struct {
		script func(*story)
		want   []string
	}{
		"outside plans, the steps of its turn": {func(s *story) {
			s.step(1).write(2, "a", 3).commit(4, "-qm One").write(8, "b", 5).commit(16, "-m Two").step(32)
		}, []string{"One [] +3 −0 $7.00", "Two [] +5 −0 $56.00"}},
		"with its subagents": {func(s *story) {
			s.step(1).send("Write", func() { s.write(2, "a", 3) }).commit(4, "-qm One")
		}, []string{"One [] +3 −0 $7.00"}},
		"by hand": {func(s *story) { s.write(1, "a", 3).byHand("add -A", "commit -m Mine") }, []string{"Mine [] +3 −0 $1.00"}},
		"by hand, while a commit of the agent failed": {func(s *story) {
			s.write(1, "a", 3).Now += 30
			s.Git("shop", "commit", "--allow-empty", "-m", "Mine")
			s.Now -= 30
			failed := mockdb.Bash("make test && git commit -am Theirs", time.Minute)
			failed.Exit = 2
			s.step(2, failed)
		}, nil},
		"refused by a hook, with the failure piped away": {func(s *story) {
			s.write(1, "a", 3).step(2, mockdb.Bash("git commit -qam One 2>&1 | tail -3", time.Second))
		}, nil},
		"tried again, and no reflog tells": {func(s *story) {
			s.write(1, "a", 3).step(2, mockdb.Bash("git commit -qam One 2>&1 | tail -3", time.Second)).commit(4, "-qm One").forgetAll()
		}, []string{"One [] +3 −0 $7.00"}},
		"quietly, on a branch that git has dropped": {func(s *story) {
			s.byHand("checkout -b cart").write(1, "a", 3).commit(2, "-qm One").byHand("checkout main", "branch -D cart", forget, "gc -q --prune=now")
		}, []string{"One [] ~+3 −0 $3.00"}},
		"in another repository": {func(s *story) {
			s.Init("other")
			s.step(1, mockdb.Bash("cd "+s.Path("other")+" && git commit -qm Private", time.Second))
		}, nil},
		"amended": {func(s *story) {
			s.write(1, "a", 3).commit(2, "-m Draft").write(4, "a", 5).commit(8, "-q --amend -m Final")
		}, []string{"Final [] +5 −0 $15.00"}},
		"amended, and the first one pruned": {func(s *story) {
			s.write(1, "a", 3).commit(2, "-m Draft").write(4, "a", 5).commit(8, "-q --amend -m Final").forgetAll()
		}, []string{"Final [] +5 −0 $15.00"}},
		"amended by hand": {func(s *story) {
			s.write(1, "a", 3).commit(2, "-qm Draft").write(0, "a", 4).byHand("commit -a --amend -m Final")
		}, []string{"Final [] +4 −0 $3.00"}},
		"undone and made again": {func(s *story) {
			s.write(1, "a", 3).commit(2, "-qm Draft").byAgent(0, "reset --soft HEAD~1").write(4, "a", 5).commit(8, "-qm Final")
		}, []string{"Final [] +5 −0 $15.00"}},
		"two in one call": {func(s *story) {
			s.write(1, "a", 3).write(0, "b", 5).byAgent(2, "add a", "commit -qm One", "add b", "commit -qm Two")
		}, []string{"One [] +3 −0 $1.75", "Two [] +5 −0 $1.25"}},
		"a merge": {func(s *story) {
			s.byHand("checkout -b cart").write(1, "a", 3).commit(2, "-qm One").moveMain().byAgent(4, "checkout main", "merge -m Join cart")
		}, []string{"One [] +3 −0 $3.00", "Join [] $4.00"}},
		"a squash of its own commits": {func(s *story) {
			s.byHand("checkout -b cart").write(1, "a", 3).commit(0, "-qm One").write(2, "a", 5).commit(0, "-qm Two")
			s.byAgent(4, "reset --soft main", "commit -qm Both")
		}, []string{"One [] +3 −0 $1.00", "Two [] +2 −0 $2.00", "Both [] +0 −0 $4.00"}},
		"fixed up, and then pruned": {func(s *story) {
			s.write(1, "a", 3).commit(0, "-qm One").write(2, "a", 5).commit(0, "-qm Two").fixUp().forgetAll()
		}, []string{"One [] +5 −0 $1.00", "Two [] +0 −0 $2.00"}},
		"a move": {func(s *story) { s.byAgent(1, "mv README.md READ.md", "commit -qm Move") }, []string{"Move [] +0 −0 $1.00"}},
	} {
		t.Run(name, func(t *testing.T) { wantCommits(t, tell(t, c.script), c.want...) })
	}
}

func TestTwoAgentsCommitInTwoWorktreesAtOnce(t *testing.T) {
	for _, removed := range []bool{false, true} {
		o := tell(t, func(s *story) {
			s.startCart(0)
			start := s.Now
			for i, name := range []string{"Totals", "Taxes"} {
				tree := ".worktrees/" + name
				s.Git("shop", "worktree", "add", "-b", name, tree)
				message := map[bool]string{false: "Work", true: name}[removed] // only a reflog or a subject can tell them apart
				s.Now = start
				s.send("Implement Task "+[]string{"1", "2"}[i], func() {
					s.write(float64(i+1), tree+"/"+name, 10*(i+1)).byAgent(0, "-C "+tree+" add -A", "-C "+tree+" commit -qm "+message)
				})
				if removed {
					s.Git("shop", "worktree", "remove", tree)
				}
			}
		})
		p := only(t, o)
		wantLines(t, p, "1 commit, 1 file, +10 −0", "1 commit, 1 file, +20 −0", "2 commits, 2 files, +30 −0")
		if p.Commits[0].At != p.Commits[1].At {
			t.Error("the commits are not of the same second")
		}
	}
}

func TestTwoTasksInOneCommit(t *testing.T) {
	o := tell(t, func(s *story) {
		s.startCart(0).send("Implement Tasks 1-2", func() { s.write(8, "a", 11).commit(0, "-qm Both") })
	})
	wantLines(t, wantCommits(t, o, "Both [1 2] +11 −0 $8.00"), "1 commit, 1 file, +5 −0", "1 commit, 1 file, +6 −0", "1 commit, 1 file, +11 −0")
}

func TestTheLedgerStandsIn(t *testing.T) {
	unseen := func(s *story) *story {
		s.startCart(0).send("Implement Task 1", func() { s.write(2, "a", 3).byHand("add -A", "commit -m One") })
		s.send("Implement Task 2", func() { s.write(4, "b", 5).byHand("add -A", "commit -m Two") })
		return s.cite("1", "main", "HEAD~1").cite("2", "main", "HEAD")
	}
	want := []string{"One [1] +3 −0 $2.00", "Two [2] +5 −0 $4.00"}
	t.Run("where no call shows a commit", func(t *testing.T) { wantCommits(t, tell(t, func(s *story) { unseen(s) }), want...) })
	t.Run("also after a rebase", func(t *testing.T) {
		wantCommits(t, inRange(tell(t, func(s *story) { unseen(s).moveMain().byHand("rebase main") }), "main..cart"), want...)
	})
	t.Run("with the edits, if git has lost the commits", func(t *testing.T) {
		o := tell(t, func(s *story) { unseen(s).byHand("checkout main", "branch -D cart").forgetAll() })
		wantLines(t, only(t, o), "1 commit, 1 file, ~+3 −0", "1 commit, 1 file, ~+5 −0", "2 commits, 2 files, ~+8 −0")
	})
	t.Run("but not for a commit by hand among the task's own", func(t *testing.T) {
		wantCommits(t, tell(t, func(s *story) {
			s.startCart(0).Commit("shop", "notes", "Mine\n")
			s.send("Implement Task 1", func() { s.write(2, "a", 3).commit(0, "-qm One") }).cite("1", "main", "HEAD")
		}), want[0])
	})
}

func TestEditsStandInForLostCommits(t *testing.T) {
	o := tell(t, func(s *story) {
		s.startCart(0).send("Implement Task 1", func() { s.write(2, "a", 3).commit(0, "-qm One").write(0, "scratch", 50) })
		s.send("Implement Task 2", func() { s.write(4, "b", 5).commit(0, "-m Two") })
		s.byHand("checkout main", "merge --squash cart", "commit --no-edit", "branch -D cart").forgetAll()
	})
	p := wantCommits(t, o, "One [1] ~+3 −0 $2.00", "Two [2 1] ~+55 −0 $4.00")
	if !p.Plans[0].LinesFromEdits || p.Commits[0].ID != "" || len(p.Commits[1].ID) != 7 {
		t.Errorf("got %+v", p.Commits)
	}
	// The message of the squash still names them.
	wantCommits(t, inRange(o, "main~1..main"), "Squashed commit of the following: [1 2] +58 −0 $6.00")
}

func TestLinesLeaveOutWhatIsNotCode(t *testing.T) {
	o := tell(t, func(s *story) {
		s.Commit("shop", "api/.gitattributes", "*.pb.go linguist-generated\n")
		s.write(0, "web/package-lock.json", 100).write(0, "api/cart.pb.go", 200).write(0, "docs/superpowers/specs/cart.md", 400)
		s.write(0, "api/v1/cart/cart.go", 30).write(0, "main.go", 10).commit(8, "-qm Cart")
	})
	code := wantCommits(t, o, "Cart [] +40 −0 $8.00").Code
	if code.LeftOut != (report.LeftOut{LockFiles: 100, Generated: 200, Plans: 400}) || code.Lines.Files != 2 {
		t.Errorf("got %+v", code)
	}
	if f := code.Folders; len(f) != 2 || f[0].Path != "api/v1" || f[0].Cost.Recorded != 6 || f[1].Path != "." {
		t.Errorf("folders %+v", f)
	}
}

func TestLinksToTheRemote(t *testing.T) {
	o := tell(t, func(s *story) {
		s.twoTasks().byHand("remote add origin https://user:hunter2@gitlab.com/acme/web/shop.git")
	})
	p := only(t, o)
	if got := p.Commits[0].URL; got != "https://gitlab.com/acme/web/shop/-/commit/"+p.Commits[0].ID {
		t.Errorf("a commit links to %q", got)
	}
	if got := p.Plans[0].URL; got != "https://gitlab.com/acme/web/shop/-/blob/"+p.Commits[2].ID+"/"+cartPlanFile {
		t.Errorf("the plan links to %q", got)
	}
	o.Redact = true
	out, err := output(t, inRange(o, "main..cart"))
	must(t, err)
	for _, private := range []string{"gitlab", "Totals", "cart", "src/", p.Commits[0].ShortID()} {
		if strings.Contains(string(out), private) {
			t.Errorf("a redacted report holds %q", private)
		}
	}
}
