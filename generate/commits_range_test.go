package generate_test

import (
	"os"
	"strings"
	"testing"

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
)

func TestRangeCostsTheSumOfItsCommits(t *testing.T) {
	o := tell(t, func(s *story) {
		s.twoTasks().begin().step(64)
		s.Commit("shop", "notes", "Mine\n")
	})
	for revisions, c := range map[string]struct {
		want []string
		cost float64
	}{
		"main..HEAD":     {append(cartCommits[:3:3], "Change notes [] +1 −0"), 31},
		"main..HEAD~3":   {cartCommits[:1], 7},
		"HEAD~2..HEAD~1": {[]string{"Rounding [2] +5 −0 $16.00"}, 16},
		"HEAD~1..HEAD":   {[]string{"Change notes [] +1 −0"}, 0},
		"HEAD..HEAD":     {nil, 0},
	} {
		near(t, "cost of "+revisions, wantCommits(t, inRange(o, revisions), c.want...).Cost.Total(), c.cost)
	}
}

func TestARangeFindsSquashedCommits(t *testing.T) {
	t.Run("into main", func(t *testing.T) {
		o := tell(t, func(s *story) {
			s.twoTasks().moveMain().byHand("checkout main", "merge --squash cart", "commit -m Cart")
		})
		p := wantCommits(t, inRange(o, "main~1..main"), "Cart [1 2] +35 −0 $31.00")
		wantLines(t, p, "1 commit, 1 file, +10 −0", "1 commit, 1 file, +25 −0", "1 commit, 2 files, +35 −0")
	})
	t.Run("into one another", func(t *testing.T) {
		wantCommits(t, inRange(tell(t, func(s *story) { s.twoTasks().fixUp() }), "main..cart"), cartCommits[0], "Taxes [2] +25 −0 $24.00")
	})
	t.Run("but not in a revert by hand", func(t *testing.T) {
		o := tell(t, func(s *story) { s.twoTasks().byHand("revert --no-commit HEAD", "commit -m Undo") })
		wantCommits(t, inRange(o, "HEAD~1..HEAD"), "Undo [] +0 −5")
	})
}

// saved saves the log of a story, and returns the options that report on it with no database.
func saved(t *testing.T, o generate.Options, dir string, people ...string) generate.Options {
	t.Helper()
	o.All, o.Dirs, o.Out, o.Publish = false, []string{dir}, t.TempDir(), &generate.Publish{}
	for _, person := range people {
		must(t, generate.Save(t.Context(), o, person))
	}
	o.Logs, o.Out, o.Publish = []string{o.Out}, "", nil
	o.Databases = []string{mockdb.Temp(t, mockdb.V1, func(*mockdb.DB) {})}
	return o
}

func TestARangeInAFreshCloneGoesByTheLog(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) { s = told.twoTasks() })
	o = saved(t, o, s.Path("shop"), "one", "two")
	wantCommits(t, o, cartCommits...)

	s.moveMain().byHand("rebase main", "commit --amend -m Reworded")
	s.Git("", "clone", "--no-local", "shop", "ci")
	o.Dirs = []string{s.Path("ci")}
	wantCommits(t, inRange(o, "origin/main..HEAD"), cartCommits[0], cartCommits[1], "Reworded [2] +5 −0 $16.00")

	s.Git("", "clone", "--depth=2", "file://"+s.Path("shop"), "shallow/shop")
	o.Dirs = []string{s.Path("shallow/shop")}
	refused(t, inRange(o, "origin/main..HEAD"), "--unshallow")
	// The oldest commit of the clone seems to add every file, so its lines come from the log.
	if p := wantCommits(t, inRange(o, "HEAD"), cartCommits[1], "Reworded [2] +5 −0 $16.00"); !strings.Contains(warnings(p), "shallow") {
		t.Errorf("warnings: %s", warnings(p))
	}
}

func TestSavingKeepsCommitsThatGitLoses(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) { s = told.twoTasks() })
	fromLog := saved(t, o, s.Path("shop"), "one")
	s.byHand("checkout main", "branch -D cart").forgetAll()
	fromLog.Databases = o.Databases
	wantCommits(t, fromLog, cartCommits...)
}

func TestHeadIsThatOfTheNamedWorktree(t *testing.T) {
	var dir string
	o := tell(t, func(s *story) {
		s.twoTasks().byHand("checkout main", "worktree add .worktrees/cart cart")
		dir = s.Path("shop/.worktrees/cart")
	})
	o.All, o.Dirs = false, []string{dir}
	wantCommits(t, inRange(o, "main..HEAD"), cartCommits...)
}

func TestABadRangeIsRefused(t *testing.T) {
	var s *story
	o := tell(t, func(told *story) { s = told.step(1) })
	refused(t, inRange(o, "main..nowhere"), `--commits "main..nowhere"`, "does not know")
	refused(t, inRange(o, "README.md"), "does not know")
	refused(t, inRange(o, "--output="+s.Path("written")), "no range")
	if _, err := os.Stat(s.Path("written")); err == nil {
		t.Error("the range was taken for an option")
	}
}

func TestARepositoryWithoutCommits(t *testing.T) {
	o := tell(t, func(s *story) {
		s.Must(os.RemoveAll(s.Path("shop/.git")))
		s.Git("shop", "init")
		failed := mockdb.Bash("git commit -m First", 0)
		failed.Exit, failed.Output = 1, "nothing added to commit but untracked files present"
		s.step(1, failed)
	})
	if p := wantCommits(t, o); p.Code.Lines != nil || warnings(p) != "" {
		t.Errorf("lines %v and warnings %q", p.Code.Lines, warnings(p))
	}
	refused(t, inRange(o, "main..HEAD"), "no commits")
}
