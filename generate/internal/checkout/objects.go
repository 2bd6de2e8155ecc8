package checkout

import (
	"context"
	"strings"
	"time"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/opencode"
)

const (
	gitTimeout = time.Minute // for a git that hangs
	keptTrees  = 512         // commits are read in order and share most trees, so the latest are enough
)

// reader returns the one git process through which the repository's objects are read.
func (r *Repo) reader(ctx context.Context) *git.Objects {
	if r.objects == nil {
		ctx, r.stop = context.WithTimeout(ctx, gitTimeout)
		r.objects = runner(r.Worktrees[0].GitDir).Objects(ctx, opencode.MaxConfig)
	}
	return r.objects
}

// Close ends that process, if there was need of it.
func (r *Repo) Close() {
	if r.objects != nil {
		r.note(r.objects.Close())
		r.stop()
		r.objects = nil
	}
}

// tree lists a tree, or the top of a commit. It is nil if there is no such object.
func (r *Repo) tree(ctx context.Context, id string) []git.Entry {
	entries, known := r.trees[id]
	if !known {
		if r.trees == nil || len(r.trees) >= keptTrees {
			r.trees = map[string][]git.Entry{}
		}
		entries = r.reader(ctx).Tree(id)
		r.trees[id] = entries
	}
	return entries
}

// entry returns what a tree or commit has at a path, or the zero Entry.
func (r *Repo) entry(ctx context.Context, id, path string) git.Entry {
	name, rest, deeper := strings.Cut(path, "/")
	for _, e := range r.tree(ctx, id) {
		switch {
		case e.Name != name:
		case !deeper:
			return e
		case e.IsDir():
			return r.entry(ctx, e.ID, rest)
		}
	}
	return git.Entry{}
}
