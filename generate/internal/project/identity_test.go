package project_test

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
)

func wantNames(t *testing.T, x *project.Index, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, p := range x.Projects {
		got[p.Name] = len(p.Sessions)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("sessions by name (-want +got):\n%s", diff)
	}
}

func TestAReusedFolder(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	root := s.Git("shop", "rev-parse", "HEAD")
	s.Git("shop", "repack", "-ad") // the root commit is then found in a pack
	s.Git("shop", "remote", "add", "origin", "git@Example.com:team/shop.git")
	remote := opencode.RemoteIDs("https://example.com/team/shop")[0]
	s.Write("shop/.git/opencode", "noted")
	s.Write("plain/file", "")
	s.Now--
	s.Init("aside")
	aside := s.Git("aside", "rev-parse", "HEAD")
	folder := opencode.FolderID(s.Path("shop"))
	known := []string{"old ~/shop", "older ~/shop", "noted ~/shop", root + " ~/shop", remote + " ~/shop", folder + " ~/shop", aside + " ~/aside", "gone ~/plain", "a ~/lost", "b ~/lost"}
	for name, c := range map[string]struct {
		sessions []string
		want     map[string]int
	}{
		"another repository":     {[]string{"old ~/shop -9", "old ~/tree -8", root + " ~/shop 5"}, map[string]int{"shop": 1, "shop (earlier)": 2}},
		"no new session yet":     {[]string{"old ~/shop -9"}, map[string]int{"shop (earlier)": 1}},
		"twice":                  {[]string{"older ~/shop -9", "older ~/shop -8", "old ~/shop -5"}, map[string]int{"shop (earlier)": 1, "shop (earlier 2)": 2}},
		"the old one set aside":  {[]string{aside + " ~/shop 5", aside + " ~/aside 9", root + " ~/shop 9"}, map[string]int{"shop": 1, "shop (earlier)": 1, "aside": 1}},
		"now outside git":        {[]string{"gone ~/plain 1", "global ~/plain 2"}, map[string]int{"plain": 1, "plain (earlier)": 1}},
		"before either git init": {[]string{"global ~/shop -9", "old ~/shop -8", "global ~/shop -2"}, map[string]int{"shop": 1, "shop (earlier)": 2}},
		"before git init":        {[]string{"global ~/shop -9", folder + " ~/shop -8", root + " ~/shop 5"}, map[string]int{"shop": 3}},
		"an id that changed":     {[]string{root + " ~/shop 1", remote + " ~/shop 5"}, map[string]int{"shop": 2}},
		"an older one moved in":  {[]string{"old ~/shop 1 1.19.5", root + " ~/shop 5 1.19.5"}, map[string]int{"shop": 1, "shop (earlier)": 1}},
		"a remote that changed":  {[]string{"noted ~/shop 1 1.19.5", remote + " ~/shop 5 1.19.5"}, map[string]int{"shop": 2}},
		"both gone":              {[]string{"a ~/lost 1 1.19.5", "b ~/lost 5 1.19.5"}, map[string]int{"lost": 1, "lost (earlier)": 1}},
		"gone after an upgrade":  {[]string{"a ~/lost 1 1.19.5", "b ~/lost 5 2.2.5"}, map[string]int{"lost": 2}},
		"cloned again":           {[]string{root + " ~/shop -9", remote + " ~/shop -8", "noted ~/shop -7"}, map[string]int{"shop": 3}},
	} {
		t.Run(name, func(t *testing.T) { wantNames(t, group(s, known, c.sessions), c.want) })
	}
	mapped := group(s, []string{"old /far/shop"}, []string{"old /far/shop -9"}, project.Move{Old: "/far", New: s.Root})
	wantNames(t, mapped, map[string]int{"shop": 1})

	former := group(s, known, []string{"old ~/shop -9"})
	wantAt(t, s, former, "~/shop", "")
	if dir := former.Projects[0].Checkout(); dir != "" {
		t.Errorf("the earlier project has the checkout %s", dir)
	}
	if trees := former.Projects[0].Open(t.Context(), nil).Repo.Worktrees; len(trees) > 0 {
		t.Errorf("the earlier project reads the new one's files at %v", trees)
	}
}

func setHome(t *testing.T, dir string) {
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
}

func TestAHomeUnderGit(t *testing.T) {
	s := gittest.New(t)
	s.Init("me")
	s.Write("me/a/file", "")
	s.Write("me/b/file", "")
	s.Write("me/c/file", "")
	setHome(t, s.Path("me"))
	x := group(s, []string{"h ~/me"}, []string{"h ~/me/a", "h ~/me/b", "h ~/me/gone", "h ~/me"})
	wantNames(t, x, map[string]int{"a": 1, "b": 1, "gone": 1, "home": 1})
	wantAt(t, s, x, "~/me/a", "~/me/a")
	wantAt(t, s, x, "~/me/c", "")
	if _, _, inside := x.Holding("ses_3")[0].Open(t.Context(), nil).Within(s.Path("me/c/file")); inside {
		t.Error("a file in the home folder is inside a project")
	}
}

func TestAProgramCheckedOutAsTheHome(t *testing.T) {
	s := gittest.New(t)
	s.Init("app")
	s.Write("app/src/file", "")
	s.Commit("app", "go.mod", "")
	s.Write("app/.git/opencode", "a")
	setHome(t, s.Path("app"))
	projects := func() *project.Index { return group(s, []string{"a ~/app"}, []string{"a ~/app", "a ~/app/src"}) }
	wantNames(t, projects(), map[string]int{"app": 2})
	if _, rel, _ := projects().Projects[0].Open(t.Context(), nil).Within(s.Path("app/src/file")); rel != "src/file" {
		t.Errorf("a file of the program is known as %q", rel)
	}

	s.Commit("app", ".zshrc", "")
	wantNames(t, projects(), map[string]int{"home": 1, "src": 1})
	if dir := projects().Projects[0].Checkout(); dir != "" {
		t.Errorf("a home of dotfiles has the checkout %s", dir)
	}
}

func TestAMovedSessionIsInEachOfItsProjects(t *testing.T) {
	store := &opencode.Store{Sessions: []*opencode.Entry{{ID: "a@1", SessionID: "a", Dir: "/nowhere/one"}, {ID: "a", SessionID: "a", Dir: "/nowhere/two"}}}
	if got := project.Group(store, project.NewPaths(nil)).Holding("a"); len(got) != 2 {
		t.Errorf("it is in %d projects, want 2", len(got))
	}
}

func TestNames(t *testing.T) {
	s := gittest.New(t)
	x := group(s, nil, []string{"global /srv/work/api", "global /srv/client/API", "global /one/src/web", "global /two/src/web",
		"global /home/dev/blog", "global /home/dev/old/blog", "global /home/dev/cv", "global /home/bo/cv", "global /srv/shop", "global /"})
	wantNames(t, x, map[string]int{"api (work)": 1, "API (client)": 1, "web (one)": 1, "web (two)": 1,
		"blog": 1, "blog (old)": 1, "cv": 1, "cv (2)": 1, "shop": 1, "root": 1})
}

func TestIDFollowsTheRootCommit(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	s.Git("shop", "commit", "--amend", "-m", "Start")
	root := s.Git("shop", "rev-parse", "HEAD")
	s.Commit("shop", "a.go", "")
	s.Git("", "clone", "shop", "clone")
	s.Init("blog")
	for _, clone := range []string{"shop", "clone", "blog"} {
		s.Write(clone+"/.git/opencode", "by-remote")
	}
	id := func(projectID, dir string) string {
		w := group(s, []string{projectID + " " + dir}, []string{projectID + " " + dir}).Projects[0].Open(t.Context(), nil)
		defer w.Repo.Close()
		id, _ := w.ID(t.Context())
		return id
	}
	want := id("by-remote", "~/clone") // only git can tell
	s.Must(os.Rename(s.Path("shop"), s.Path("moved")))
	t.Setenv("PATH", s.Root)
	for _, c := range [][2]string{{"by-remote", "~/moved"}, {root, "~/clone"}, {root, "~/gone"}} {
		if got := id(c[0], c[1]); got != want {
			t.Errorf("%v has the id %s, want %s", c, got, want)
		}
	}
	if id("by-remote", "~/blog") == want || want == root[:len(want)] {
		t.Errorf("the id %s is shared, or shows the commit", want)
	}
}
