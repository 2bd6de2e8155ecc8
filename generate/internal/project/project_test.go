package project_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
)

// disk holds two clones, a worktree inside and one beside the first, and folders outside git.
func disk(t *testing.T) *gittest.Sandbox {
	s := gittest.New(t)
	s.Init("shop")
	s.Git("", "clone", "shop", "clone")
	s.Write("shop/.git/opencode", "a")
	s.Write("clone/.git/opencode", "a")
	s.Git("shop", "worktree", "add", ".worktrees/inner")
	s.Git("shop", "worktree", "add", "../beside")
	for _, dir := range []string{"shop/src", "beside/src", "notes/2026", "notes/drafts", "plans"} {
		s.Write(dir+"/file", "")
	}
	return s
}

// group places one session in each "ID FOLDER", which may go on with the SECONDS after the sandbox's start and OpenCode's VERSION.
// Each known project is "ID ROOT WORKTREE...". ~ is the sandbox.
func group(s *gittest.Sandbox, known, sessions []string, moves ...project.Move) *project.Index {
	fields := func(line string) []string {
		words := strings.Fields(line)
		for i := range words {
			words[i] = strings.Replace(words[i], "~", s.Root, 1)
		}
		return words
	}
	store := &opencode.Store{Projects: map[string]*opencode.Checkout{}}
	for _, line := range known {
		f := fields(line)
		store.Projects[f[0]] = &opencode.Checkout{Root: f[1], Worktrees: f[2:]}
	}
	for i, line := range sessions {
		f := fields(line)
		e := &opencode.Entry{ID: fmt.Sprint("ses_", i), SessionID: fmt.Sprint("ses_", i), ProjectID: f[0], Dir: f[1]}
		if len(f) > 2 {
			seconds, err := strconv.ParseInt(f[2], 10, 64)
			s.Must(err)
			e.Created = (gittest.Start + seconds) * 1000
		}
		if len(f) > 3 {
			e.Version = f[3]
		}
		store.Sessions = append(store.Sessions, e)
	}
	return project.Group(store, project.NewPaths(moves))
}

func short(s *gittest.Sandbox, path string) string { return strings.Replace(path, s.Root, "~", 1) }

func wantSessions(t *testing.T, s *gittest.Sandbox, x *project.Index, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, p := range x.Projects {
		got[short(s, p.Root)] = len(p.Sessions)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("sessions by root (-want +got):\n%s", diff)
	}
}

// wantAt checks the root of the project at a folder. An empty root means an error.
func wantAt(t *testing.T, s *gittest.Sandbox, x *project.Index, dir, want string) {
	t.Helper()
	p, err := x.At(strings.Replace(dir, "~", s.Root, 1), func(p *project.Project) bool { return p.Root == s.Path("plans") })
	got := ""
	if err == nil {
		got = short(s, p.Root)
	}
	if got != want {
		t.Errorf("At(%s) = %q (error %v), want %q", dir, got, err, want)
	}
}

func TestGroup(t *testing.T) {
	s := disk(t)
	root := s.Git("shop", "rev-parse", "HEAD")
	for name, c := range map[string]struct {
		known, sessions []string
		want            map[string]int
	}{
		"worktrees and subfolders": {[]string{"a ~/shop"}, []string{"a ~/shop", "a ~/shop/src/", "a ~/shop/.worktrees/inner", "a ~/beside/src"},
			map[string]int{"~/shop": 4}},
		"two clones with one id": {[]string{"a ~/shop ~/clone"}, []string{"a ~/shop", "a ~/clone"}, map[string]int{"~/shop": 1, "~/clone": 1}},
		"an id that changed": {[]string{"a ~/shop", root + " ~/shop"},
			[]string{"a ~/shop", root + " ~/shop", "global ~/shop", root + " ~/gone"}, map[string]int{"~/shop": 4}},
		"gone worktrees": {[]string{"a ~/shop"}, []string{"a ~/gone", "a ~/shop/.worktrees/gone"}, map[string]int{"~/shop": 2}},
		"gone folders of a clone": {[]string{"a ~/shop"}, []string{"a ~/clone/gone", "a ~/clone/.worktrees/gone", "a ~/clone", "a ~/shop"},
			map[string]int{"~/shop": 1, "~/clone": 3}},
		"a checkout that is gone":          {[]string{"a ~/old"}, []string{"a ~/old", "a ~/old/src", "a ~/old-tree"}, map[string]int{"~/old": 3}},
		"a checkout that has moved":        {[]string{"a ~/old"}, []string{"a ~/old", "a ~/shop"}, map[string]int{"~/shop": 2}},
		"a gone repository inside another": {[]string{"a ~/shop", "b ~/shop/lib"}, []string{"a ~/shop", "b ~/shop/lib"}, map[string]int{"~/shop": 1, "~/shop/lib": 1}},
		"outside git": {nil, []string{"global ~/notes", "global ~/notes/2026", "global ~/gone"},
			map[string]int{"~/notes": 1, "~/notes/2026": 1, "~/gone": 1}},
		"spellings of a Windows path": {nil, []string{`global Q:\r`, "global Q:/r/", `global q:\R`, `global Q:\r2`}, map[string]int{"Q:/r": 3, "Q:/r2": 1}},
	} {
		t.Run(name, func(t *testing.T) { wantSessions(t, s, group(s, c.known, c.sessions), c.want) })
	}
}

func TestSubagentsGoWithTheirTopSession(t *testing.T) {
	store := &opencode.Store{Sessions: []*opencode.Entry{
		{ID: "top", Dir: "/nowhere/a"}, {ID: "child", ParentID: "top", Dir: "/nowhere/b"}, {ID: "grandchild", ParentID: "child", Dir: "/nowhere/c"},
		{ID: "orphan", ParentID: "gone", Dir: "/nowhere/d"},
		{ID: "hen", ParentID: "egg", Dir: "/nowhere/e"}, {ID: "egg", ParentID: "hen", Dir: "/nowhere/f"},
	}}
	for _, e := range store.Sessions {
		e.SessionID = e.ID
	}
	x := project.Group(store, project.NewPaths(nil))
	for session, want := range map[string]string{"grandchild": "a", "orphan": "d", "hen": "e", "egg": "f"} {
		if got := x.Holding(session)[0].Root; got != "/nowhere/"+want {
			t.Errorf("%s is in %s, want %s", session, got, want)
		}
	}
}

func TestAt(t *testing.T) {
	s := disk(t)
	x := group(s, []string{"a ~/shop ~/gone-tree", "b ~/old"}, []string{"a ~/shop", "b ~/old", "global ~/notes", "global ~/notes/2026"})
	for dir, want := range map[string]string{
		"~/shop": "~/shop", "~/shop/src/": "~/shop", "~/shop/.worktrees/inner": "~/shop", "~/beside/src": "~/shop", "~/gone-tree": "~/shop",
		"~/old": "~/old", "~/notes/2026": "~/notes/2026", "~/notes/drafts": "~/notes", "~/plans": "~/plans",
		"~/clone": "", "~/shoq": "", "~": "",
	} {
		wantAt(t, s, x, dir, want)
	}
	t.Chdir(s.Path("beside"))
	wantAt(t, s, x, "src", "~/shop")
	if _, err := x.At(s.Root, func(*project.Project) bool { return false }); err == nil || !strings.Contains(err.Error(), s.Path("notes/2026")) {
		t.Errorf("error %v does not list the projects", err)
	}
}

func TestMoves(t *testing.T) {
	s := disk(t)
	x := group(s, []string{`a Q:\Work\shop`}, []string{`a Q:\Work\shop`, "a q:/work/beside"}, project.Move{Old: `Q:\Work\`, New: s.Root})
	wantSessions(t, s, x, map[string]int{"~/shop": 2})
	wantAt(t, s, x, "~/shop", "~/shop")
	wantAt(t, s, x, `Q:\Work\shop`, "~/shop")

	// A path moves once, even into a folder below the old one.
	s.Init("archive/blog")
	x = group(s, []string{"a ~/blog"}, []string{"a ~/blog"}, project.Move{Old: s.Root, New: s.Path("archive")})
	wantSessions(t, s, x, map[string]int{"~/archive/blog": 1})
	wantAt(t, s, x, "~/archive/blog", "~/archive/blog")
}

func TestSymbolicLinks(t *testing.T) {
	s := disk(t)
	if err := os.Symlink(s.Path("shop"), s.Path("link")); err != nil {
		t.Skip(err)
	}
	x := group(s, []string{"a ~/link"}, []string{"a ~/link/src", "a ~/link/.worktrees/gone", "a ~/link", "a ~/shop"})
	wantSessions(t, s, x, map[string]int{"~/shop": 4})
	wantAt(t, s, x, "~/link/src", "~/shop")
}

func TestLocal(t *testing.T) {
	paths := project.NewPaths([]project.Move{{Old: "/a", New: "/one"}, {Old: "/a/b/", New: "/two"}, {Old: "/mnt", New: "/"}, {Old: `\\host\share`, New: "/three"}})
	for recorded, want := range map[string]string{
		"/a": "/one", "/a/x/../y": "/one/y", "/a/b/c": "/two/c", "/ab": "/ab", "/A": "/A", "/mnt/x": "/x",
		`\\host\share\x`: "/three/x", `d:\x\y\`: "D:/x/y", `/x/a\b`: `/x/a\b`,
	} {
		if got := paths.Local(recorded); got != want {
			t.Errorf("Local(%s) = %s, want %s", recorded, got, want)
		}
	}
}
