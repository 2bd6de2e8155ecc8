package generate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/worklog"
)

// This file decides which logs and checkouts are of one repository. A branch of a repository's own remote holds that
// repository's log. Any other log is identified by its root commits or, if there are none, by name.

// rooted returns a saved log that knows the repository's root commit, or nil.
func (t *team) rooted() *worklog.Saved {
	if i := slices.IndexFunc(t.saved, func(s *worklog.Saved) bool { return s.Rooted }); i >= 0 {
		return t.saved[i]
	}
	return nil
}

// isOf reports whether a log is of the team's repository. Logs with a root commit decide that, if there are any.
func (t *team) isOf(log *worklog.Log) bool {
	comparesRoots := log.Rooted && t.rooted() != nil
	return slices.ContainsFunc(t.saved, func(s *worklog.Saved) bool {
		return (s.Rooted || !comparesRoots) && s.SameRepository(log)
	})
}

// claims reports whether work, from the checkout at root, is of the team's repository. If so, it links the identity
// of work to the team's, so that a copy of the log in a directory is still one repository.
func (t *team) claims(ctx context.Context, work *worklog.Log, root string) bool {
	isKnown := t.isOf(work)
	if !isKnown && !t.isOnOwnRemote(ctx, root) && !t.matchesShallowClone(ctx, work, root) {
		return false
	}
	switch known := cmp.Or(t.rooted(), t.saved[0]); {
	case !work.Rooted:
		work.Repository, work.Rooted = known.Repository, known.Rooted
	case !isKnown:
		work.OtherRoots = known.ListRoots()
	}
	return true
}

// logBranch says where a team's log was read from git.
type logBranch struct {
	directory string // in the repository that has the branch
	remote    string // a remote's name or address; empty for a local branch or a commit
}

// isOnOwnRemote reports whether the team's log is on a branch of the repository at root or of that repository's own
// remote: origin, or another with a fetched branch that shares the history of HEAD.
func (t *team) isOnOwnRemote(ctx context.Context, root string) bool {
	return root != "" && slices.ContainsFunc(t.branches, func(b logBranch) bool {
		switch {
		case !isSameRepository(b.directory, root):
			return false
		case b.remote == "" || b.remote == defaultRemote:
			return true
		}
		repository := git.Runner{Dir: root} // a command that fails prints nothing, so the result is false
		commit, _ := repository.Run(ctx, nil, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
		ref, _ := repository.Run(ctx, nil, "for-each-ref", "--count=1", "--contains="+commit, "refs/remotes/"+b.remote)
		return ref != ""
	})
}

// isSameRepository reports whether the directories a and b are in work trees of one git repository.
func isSameRepository(a, b string) bool {
	statMainWorktree := func(directory string) os.FileInfo { // nil outside a repository
		absolute, _ := filepath.Abs(directory)
		main, _ := checkout.Locate(filepath.ToSlash(absolute), nil)
		info, _ := os.Stat(main)
		return info
	}
	return os.SameFile(statMainWorktree(a), statMainWorktree(b))
}

// matchesShallowClone reports whether root is a shallow clone, which lacks its root commit, with one of the team's
// plans.
func (t *team) matchesShallowClone(ctx context.Context, work *worklog.Log, root string) bool {
	if work.Rooted || root == "" || !t.sharesPlanWith(work) {
		return false
	}
	shallow, _ := git.Runner{Dir: root}.Run(ctx, nil, "rev-parse", "--is-shallow-repository") // outside git it is not
	return shallow == "true"
}

func (t *team) sharesPlanWith(log *worklog.Log) bool {
	paths := map[string]bool{}
	for _, plan := range log.Plans {
		paths[namekey.Key(plan.Path)] = true
	}
	return slices.ContainsFunc(t.saved, func(s *worklog.Saved) bool {
		return slices.ContainsFunc(s.Plans, func(p worklog.Plan) bool { return paths[namekey.Key(p.Path)] })
	})
}

func (t *team) refusal(other string) error {
	return fmt.Errorf("%s holds the log of another repository (%q) than %s", t.source, cmp.Or(t.saved[0].Name, "unnamed"), other)
}
