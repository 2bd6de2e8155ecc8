package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
)

const remoteLogRef = "origin/" + generate.LogBranch

// saveToRemote saves one session from checkout to a remote. The cost also determines the session's id.
func saveToRemote(t *testing.T, s *gittest.Sandbox, checkout, remote string, cost int) error {
	o := saving(t, working(t, s.Path(checkout), 60*cost, float64(cost)), "")
	o.Dirs, o.Publish.Yes, o.Publish.Remote = []string{s.Path(checkout)}, true, remote
	return generate.Save(t.Context(), o, fmt.Sprint("Person ", cost))
}

func reportInCheckout(t *testing.T, s *gittest.Sandbox, checkout, log string) generate.Options {
	o := fromLogs(t, log)
	o.Dirs = []string{s.Path(checkout)}
	return o
}

func createRemote(t *testing.T) *gittest.Sandbox {
	s := gittest.New(t)
	s.Init("shop")
	s.Git("", "init", "--bare", "remote.git")
	s.Git("remote.git", "config", "uploadpack.allowFilter", "true")
	s.Git("shop", "remote", "add", "origin", s.Path("remote.git"))
	s.Git("shop", "push", "origin", "main")
	return s
}

func TestLogSurvivesARewrittenRootCommit(t *testing.T) {
	s := createRemote(t)
	must(t, saveToRemote(t, s, "shop", "origin", 1))
	s.Git("", "clone", "remote.git", "before")
	s.Git("shop", "commit", "--amend", "-m", "Rewritten")
	s.Git("shop", "push", "--force", "origin", "main")
	s.Git("", "clone", "--origin=upstream", "remote.git", "after")
	o := reportInCheckout(t, s, "after", "upstream/"+generate.LogBranch)
	near(t, "cost before the next save", only(t, o).Cost.Total(), 1)
	must(t, saveToRemote(t, s, "after", "upstream", 2))

	s.Git("", "clone", "--branch", generate.LogBranch, "remote.git", "log")
	for _, checkout := range []string{"before", "shop"} {
		s.Git(checkout, "fetch")
		for _, log := range []string{remoteLogRef, s.Path("log")} {
			near(t, "cost of "+log+" in "+checkout, only(t, reportInCheckout(t, s, checkout, log)).Cost.Total(), 3)
		}
	}
	near(t, "cost outside a checkout", only(t, fromLogs(t, s.Path("log"))).Cost.Total(), 3)
}

func TestLogOnTheRemoteOfAnotherRepositoryIsRefused(t *testing.T) {
	s := createRemote(t)
	must(t, saveToRemote(t, s, "shop", "origin", 1))
	s.Now++ // so that the root commit differs
	s.Init("blog")
	s.Git("blog", "remote", "add", "-f", "shop", s.Path("remote.git"))
	refused(t, reportInCheckout(t, s, "blog", "shop/"+generate.LogBranch), "another repository")
	for _, remote := range []string{"shop", s.Path("remote.git")} {
		err := saveToRemote(t, s, "blog", remote, 2)
		if err == nil || !strings.Contains(err.Error(), "another repository") {
			t.Errorf("save --remote %s: error = %v, expected a refusal", remote, err)
		}
	}
}

// followInstructions runs the git commands that end each error of a report, until the report succeeds.
func followInstructions(t *testing.T, s *gittest.Sandbox, o generate.Options) {
	t.Helper()
	seen := map[string]bool{}
	for _, err := output(t, o); err != nil; _, err = output(t, o) {
		_, commands, found := strings.Cut(err.Error(), "run: ")
		if !found || seen[commands] {
			t.Fatalf("error = %v, expected a command that has not been run", err)
		}
		seen[commands] = true
		for command := range strings.SplitSeq(commands, " && ") {
			s.Git("clone", strings.Fields(strings.ReplaceAll(command, `"`, ""))[1:]...)
		}
	}
}

func TestIncompleteClonesWorkOrGetAWorkingCommand(t *testing.T) {
	for _, flags := range []string{"--depth=1", "--single-branch", "--filter=blob:none", "--filter=tree:0 --depth=1"} {
		t.Run(flags, func(t *testing.T) {
			s := createRemote(t)
			s.Git("shop", "switch", "-c", "cart")
			s.Commit("shop", "cart.js", "one\n")
			s.Commit("shop", "cart.js", "one\ntwo\n")
			s.Git("shop", "push", "origin", "cart")
			must(t, saveToRemote(t, s, "shop", "origin", 1))
			s.Git("", append([]string{"clone", "file://" + s.Path("remote.git"), "clone"}, strings.Fields(flags)...)...)

			o := reportInCheckout(t, s, "clone", remoteLogRef)
			followInstructions(t, s, o)
			near(t, "cost", only(t, o).Cost.Total(), 1)

			must(t, saveToRemote(t, s, "clone", "origin", 2))
			s.Git("clone", "fetch")
			followInstructions(t, s, o)
			near(t, "cost after a save and git fetch", only(t, o).Cost.Total(), 3)

			o.Commits = "origin/main..origin/cart"
			followInstructions(t, s, o)
			near(t, "lines added in the range", only(t, o).Code.Lines.Added, 2)
		})
	}
}
