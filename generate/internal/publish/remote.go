package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/output"
)

// destination is a folder on a remote's branch.
type destination struct {
	repo       git.Runner
	remote     string // as the user gave it
	url        string // where git pushes for it
	configured string // the address before git's rewriting; may be empty
	branch     string
	errand     errand
	path       string // "." for the root
}

func open(ctx context.Context, o Options, e errand) (*destination, error) {
	to := &destination{
		repo:   git.Runner{Dir: cmp.Or(o.Dir, "."), Network: true},
		remote: cmp.Or(o.Remote, "origin"),
		errand: e,
		branch: cmp.Or(o.Branch, "gh-pages"),
		path:   path.Clean(strings.Trim(filepath.ToSlash(o.Path), "/")),
	}
	if to.path != "." && !output.Portable(to.path) {
		return nil, fmt.Errorf("--path %q is not a folder on the branch; give one such as reports/timings", o.Path)
	}
	worktrees, err := to.git(ctx, nil, "worktree", "list", "--porcelain")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s needs git; install it, or %s", e.doing, e.locally)
	} else if err != nil {
		return nil, fmt.Errorf("cannot %s from %s (%w); run this in a git repository that has a remote, or %s", e.verb, cmp.Or(o.Dir, "here"), err, e.locally)
	}
	if _, err := to.git(ctx, nil, "check-ref-format", to.ref()); err != nil {
		return nil, fmt.Errorf("--pages-branch %q cannot name a branch; give one such as gh-pages", to.branch)
	}
	if slices.Contains(strings.Split(worktrees, "\n"), "branch "+to.ref()) {
		return nil, fmt.Errorf("%s is checked out, and %s would move it under you; switch branch first", to.branch, e.doing)
	}

	if to.url, err = to.git(ctx, nil, "remote", "get-url", "--push", "--", to.remote); err == nil {
		for _, key := range []string{"url", "pushurl"} {
			value, _ := to.git(ctx, nil, "config", "--get", "remote."+to.remote+"."+key) // fails if unset
			to.configured = cmp.Or(value, to.configured)
		}
	} else if strings.ContainsAny(to.remote, `:/`+string(os.PathSeparator)) {
		to.url = to.remote
	} else {
		return nil, fmt.Errorf("the repository has no remote %q; add it with git remote add, choose another --remote, or %s", to.remote, e.locally)
	}
	for _, root := range o.Checkouts {
		if err := to.checkOwns(ctx, root); err != nil {
			return nil, err
		}
	}
	return to, nil
}

func (to *destination) ref() string { return "refs/heads/" + to.branch }

func (to *destination) String() string { return to.branch + " of " + scrub(to.remote) }

// git runs git. Its error is one line without credentials.
func (to *destination) git(ctx context.Context, stdin io.Reader, args ...string) (string, error) {
	out, err := to.repo.Run(ctx, stdin, args...)
	if err == nil || ctx.Err() != nil || errors.Is(err, exec.ErrNotFound) {
		return out, err
	}
	var lines []string
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(line); line != "" && line != "remote:" && !strings.HasPrefix(line, "hint:") && !strings.HasPrefix(line, "To ") {
			lines = append(lines, strings.TrimPrefix(line, "fatal: "))
		}
	}
	return out, errors.New(scrub(strings.Join(lines[:min(len(lines), 6)], " ")))
}

// contact runs a command on the remote under a passing name. Under its own name or
// its address, git would move the user's tracking refs.
func (to *destination) contact(ctx context.Context, command []string, refspecs ...string) (string, error) {
	const name = "octimings-publish"
	config := []string{"-c", "remote." + name + ".url=" + to.url}
	return to.git(ctx, nil, slices.Concat(config, command, []string{name}, refspecs)...)
}

// fetchObjects fetches the objects of refs, and updates no local ref.
func (to *destination) fetchObjects(ctx context.Context, refs ...string) error {
	_, err := to.contact(ctx, []string{"fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head",
		"--no-write-commit-graph", "--recurse-submodules=no"}, refs...)
	return err
}

// scrub takes the user, password and query out of every address in text, and all that could steer a terminal.
func scrub(text string) string {
	text = regexp.MustCompile(`://(?:[^/\s]*@)?([^\s?']*)(?:\?[^\s']*)?`).ReplaceAllString(text, "://$1")
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
}

// tip fetches the branch and returns its commit, or "" if the remote does not have it.
func (to *destination) tip(ctx context.Context) (string, error) {
	refs, err := to.contact(ctx, []string{"ls-remote"}, to.ref())
	tip := ""
	for line := range strings.SplitSeq(refs, "\n") {
		if id, ref, _ := strings.Cut(line, "\t"); ref == to.ref() {
			tip = id
		}
	}
	if err == nil && tip != "" {
		err = to.fetchObjects(ctx, to.ref())
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s (%w); check that git fetch works, or choose another --remote", to, err)
	}
	return tip, nil
}

func (to *destination) push(ctx context.Context, commit string) error {
	_, err := to.contact(ctx, []string{"push", "--quiet", "--no-follow-tags", "--recurse-submodules=no"},
		commit+":"+to.ref())
	return err
}
