package checkout

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
)

// Range returns the commits of a range such as "main..HEAD", as "git log" understands it.
// HEAD is that of the given work tree, or else of the main one. An error says why the range cannot be had.
func (r *Repo) Range(ctx context.Context, worktree, revisions string) (*commits.Range, error) {
	switch {
	case strings.HasPrefix(revisions, "-"):
		return nil, errors.New("that is no range of commits; give one such as main..HEAD")
	case !r.inGit():
		return nil, errors.New("the project has no git repository on this machine; name its checkout")
	}
	gitDir := r.Worktrees[0].GitDir
	for _, tree := range r.Worktrees {
		if tree.Dir == worktree {
			gitDir = tree.GitDir
		}
	}
	if err := r.checkClone(ctx, gitDir, revisions); err != nil {
		return nil, err
	}
	objects, err := listObjects(ctx, gitDir, "--end-of-options", revisions, "--")
	if err != nil {
		return nil, r.whyNoRange(err)
	}
	r.loadChanges(ctx, objects)
	found, shallowEnds := &commits.Range{}, r.shallowEnds()
	for _, object := range objects {
		object.Reachable = true
		found.Commits = append(found.Commits, copyWithoutMergedChanges(object))
		found.Shallow = found.Shallow || shallowEnds[object.ID] && len(object.Parents) > 0
	}
	return found, ctx.Err()
}

func copyWithoutMergedChanges(object *commits.Object) commits.Object {
	copied := *object
	if copied.Merge {
		copied.Changes = nil
	}
	return copied
}

// maxContext is the most unrecorded commits outside a range whose changes are read.
const maxContext = 1000

// AddContext adds to a range what is needed to find the recorded commits in its squashes:
// the ancestry since the first of those, and the unrecorded commits that are not on the default branch.
func (r *Repo) AddContext(ctx context.Context, inGit *commits.Range, recorded []commits.Commit) {
	known, since := map[string]bool{}, int64(math.MaxInt64)
	for i := range recorded {
		known[recorded[i].ID] = !recorded[i].Lost
		if time := recorded[i].AuthorTime; time > 0 {
			since = min(since, time)
		}
	}
	if since == math.MaxInt64 {
		return
	}
	catalog := r.openCatalog(ctx, since, true)
	defer catalog.close()
	inGit.Parents = map[string][]string{}
	for _, object := range catalog.recent {
		inGit.Parents[object.ID] = object.Parents
	}
	hasUnrecorded := false
	for i := range inGit.Commits {
		object := &inGit.Commits[i]
		hasUnrecorded = hasUnrecorded || !known[object.ID] && !object.Merge
		known[object.ID], inGit.Parents[object.ID] = true, object.Parents
	}
	if !hasUnrecorded {
		return
	}
	others := slices.DeleteFunc(slices.Clone(catalog.recent), func(object *commits.Object) bool {
		return object.OnTrunk || known[object.ID]
	})
	others = others[max(0, len(others)-maxContext):]
	r.loadChanges(ctx, others)
	for _, object := range others {
		inGit.Context = append(inGit.Context, copyWithoutMergedChanges(object))
	}
}

func (r *Repo) whyNoRange(err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not installed; install it")
	case !r.hasCommits():
		return errors.New("the repository has no commits yet; leave the option out")
	}
	said, _ := firstLine(strings.TrimPrefix(err.Error(), "fatal: "))
	return fmt.Errorf("git does not know that range (%s); "+
		"give one that git log takes, such as main..HEAD or origin/main..HEAD", said)
}
