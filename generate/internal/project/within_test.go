package project_test

import (
	"fmt"
	"strings"
	"testing"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
)

func TestWithin(t *testing.T) {
	s := disk(t)
	s.Write("shop/.git/opencode", "abcdef12")
	s.Init("shop/vendor/lib")
	s.Write("shop/worktrees/source/a.go", "")
	x := group(s, []string{"abcdef12 ~/shop ~/noted", "b ~/shop/gone-lib"}, []string{"abcdef12 ~/shop", "abcdef12 ~/started", "b ~/shop/gone-lib"})
	git := func(dir, args, output string) checkout.Command {
		return checkout.Command{Dir: s.Path(dir), Args: strings.Fields(args), Output: output}
	}
	failed, thenFailed := git("shop", "worktree add ../failed", "fatal: no\n"), git("shop", "worktree add ../tested", "Preparing worktree\nHEAD is now at 1a2b3c4\n")
	failed.Unsure, thenFailed.Unsure = true, true
	w := x.Holding("ses_0")[0].Open(t.Context(), []checkout.Command{
		git("shop", "worktree add -b a ../added", ""), git("shop", "worktree remove ../removed", ""), git("clone", "worktree add ../theirs", ""), failed, thenFailed,
		git("shop", "clone --depth 1 https://example.com/ref.git", ""), git("shop", "clone https://example.com/a.git tmp/a", ""),
		git("shop", "worktree list", s.Path("listed")+"  1a2b3c4 [a]\n"+s.Path("cut")),
	})
	for _, tree := range []string{
		"shop", "beside", "shop/.worktrees/inner", "noted", "started", "added", "removed", "listed", "tested",
		"shop/.worktrees/x", "shop/.worktrees/feature/x", "shop/worktrees/x", "shop/.opencode/worktrees/x", "shop.worktrees/x", "shop-worktrees/x",
		"worktrees/shop/x", ".config/superpowers/worktrees/shop/x", "data/opencode/worktree/abcdef12/x", "data/opencode/worktree/abcdef/x",
	} {
		if got, rel, _ := w.Within(s.Path(tree + "/src/a.go")); got != s.Path(tree) || rel != "src/a.go" {
			t.Errorf("a file of %s is %q of %q", tree, rel, got)
		}
	}
	for _, other := range []string{
		"clone", "clone/.worktrees/x", "shop/vendor/lib", "shop/gone-lib", "shop/ref", "shop/tmp/a", "theirs", "failed", "cut", "shop-admin", "notes",
		".config/superpowers/worktrees/blog/x", "data/opencode/worktree/0123456/x",
	} {
		if got, _, inside := w.Within(s.Path(other + "/a.go")); inside {
			t.Errorf("a file of %s is inside %s", other, got)
		}
	}
	for path, want := range map[string]string{"shop": ".", "shop/worktrees/source/a.go": "worktrees/source/a.go"} {
		if _, rel, _ := w.Within(s.Path(path)); rel != want {
			t.Errorf("%s is %q, want %s", path, rel, want)
		}
	}
}

func TestAMovedCheckoutIsItsOldFolder(t *testing.T) {
	s := disk(t)
	onOther := []checkout.Command{{At: 1, Dir: s.Path("old"), Args: []string{"status"}, Output: "On branch elsewhere\n"}}
	for name, c := range map[string]struct {
		known, session string
		commands       []checkout.Command
		want           string
	}{
		"noted at the old place": {"a ~/old", "a ~/old 9", nil, "shop"},
		"noted at the new place": {"a ~/shop", "a ~/old 1", nil, "shop"},
		"used at the same time":  {"a ~/shop", "a ~/old 9", nil, "old"},
		"on another branch":      {"a ~/shop", "a ~/old 1", onOther, "old"},
	} {
		w := group(s, []string{c.known}, []string{c.session, "a ~/shop 5"}).Projects[0].Open(t.Context(), c.commands)
		if got, _, _ := w.Within(s.Path("old/a.go")); got != s.Path(c.want) {
			t.Errorf("%s: the old folder is %q, want %s", name, got, c.want)
		}
	}
	w := group(s, []string{"a ~/shop"}, []string{"a ~/shop-cart 1", "a ~/shop 5"}).Projects[0].Open(t.Context(), nil)
	if got, _, _ := w.Within(s.Path("shop-cart")); got != s.Path("shop-cart") {
		t.Errorf("a worktree named after the checkout is %q", got)
	}
}

// BenchmarkRemovedWorktrees shows that the time grows in step with their number.
func BenchmarkRemovedWorktrees(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			known := &opencode.Checkout{Root: "/nowhere/shop"}
			store := &opencode.Store{Projects: map[string]*opencode.Checkout{"a": known}}
			var commands []checkout.Command
			for i := range count {
				dir := fmt.Sprint("/nowhere/trees/", i)
				known.Worktrees = append(known.Worktrees, dir)
				store.Sessions = append(store.Sessions, &opencode.Entry{ID: dir, ProjectID: "a", Dir: dir + "/src"})
				commands = append(commands, checkout.Command{At: int64(i), Dir: known.Root, Args: []string{"worktree", "add", dir}},
					checkout.Command{At: int64(i), Dir: dir, Args: []string{"branch", "-m", fmt.Sprint("topic-", i)}})
			}
			for b.Loop() {
				w := project.Group(store, project.NewPaths(nil)).Projects[0].Open(b.Context(), commands)
				for _, dir := range known.Worktrees {
					if tree, _, _ := w.Within(dir + "/a.go"); w.Branches.At(tree, int64(count)) == "" {
						b.Fatal("no branch at", dir)
					}
				}
			}
		})
	}
}
