// Package gittest makes repositories for tests, apart from the user's own git settings.
package gittest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"octimings/generate/internal/checkout/git"
)

// Start is the time of a new Sandbox, in Unix seconds.
const Start = 1_700_000_000

// Sandbox is a temporary folder with a clock. Its methods take paths relative to Root.
type Sandbox struct {
	Root string // without links, with forward slashes
	Now  int64  // Unix seconds; dates commits, reflogs and files
	t    testing.TB
}

// New returns an empty sandbox.
func New(t testing.TB) *Sandbox {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &Sandbox{Root: filepath.ToSlash(root), Now: Start, t: t}
	s.Write("gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\ndefaultRefFormat = files\n")
	t.Setenv("GIT_CONFIG_GLOBAL", s.Path("gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return s
}

// Path makes a name absolute.
func (s *Sandbox) Path(name string) string { return s.Root + "/" + name }

// Git runs git in dir and returns its output.
func (s *Sandbox) Git(dir string, args ...string) string {
	s.t.Helper()
	date := fmt.Sprintf("%d +0000", s.Now)
	runner := git.Runner{Dir: s.Path(dir), Network: true, Env: []string{"GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date}}
	out, err := runner.Run(s.t.Context(), nil, args...)
	if err != nil {
		s.t.Fatalf("git %q: %v", args, err)
	}
	return out
}

// Write writes a file, and the folders it needs.
func (s *Sandbox) Write(name, text string) {
	s.t.Helper()
	path, now := s.Path(name), time.Unix(s.Now, 0)
	s.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.Must(os.WriteFile(path, []byte(text), 0o644))
	s.Must(os.Chtimes(path, now, now))
}

// Commit writes one file of the work tree dir and commits it.
func (s *Sandbox) Commit(dir, name, text string) {
	s.t.Helper()
	s.Write(dir+"/"+name, text)
	s.Git(dir, "add", name)
	s.Git(dir, "commit", "-m", "Change "+name)
}

// Init makes a repository with one commit.
func (s *Sandbox) Init(dir string) {
	s.t.Helper()
	s.Git("", "init", dir)
	s.Commit(dir, "README.md", "A project.\n")
}

// Must ends the test if err is not nil.
func (s *Sandbox) Must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
