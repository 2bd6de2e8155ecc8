package publish

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"octimings/generate/internal/checkout/git"
)

const branchPrefix = "refs/heads/"

// remoteContent answers what a remote holds now, or is being sent by the running git push. It asks the remote for its
// refs, because remote-tracking refs may be stale or those of an earlier address.
type remoteContent struct {
	repo git.Runner // at the top of the work tree, without network access

	branches       map[string]bool // by their names on the remote
	sourceBranches map[string]bool // the local branches that are being pushed, under any name
	tips           []string        // the commits of its branches and tags that this repository has
	trees          []string        // those of tips in which files are looked up
}

// readContent lists the remote's refs. workBranches are the branches on which recorded work was done.
func (to *destination) readContent(ctx context.Context, updates []refUpdate, workBranches map[string]bool,
) (*remoteContent, error) {
	c := &remoteContent{repo: git.Runner{Dir: to.repo.Dir}, branches: map[string]bool{},
		sourceBranches: map[string]bool{}}
	if top, err := c.repo.Run(ctx, nil, "rev-parse", "--show-toplevel"); err == nil { // a bare repository has none
		c.repo.Dir = top
	}
	listing, err := to.contact(ctx, []string{"ls-remote", "--heads", "--tags"})
	if err != nil {
		return nil, err
	}
	localRefs, err := c.queryLines(ctx, nil, "for-each-ref", "--format=%(refname)", branchPrefix)
	if err != nil {
		return nil, err
	}
	isLocal := makeSet(localRefs)
	var tips, trees []string
	usedRefs := map[string]string{} // the commits of the branches that are in use here
	for line := range strings.Lines(listing) {
		id, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		tips = append(tips, id)
		branch, isBranch := strings.CutPrefix(ref, branchPrefix)
		if !isBranch {
			continue
		}
		c.branches[branch] = true
		if isLocal[ref] || workBranches[branch] {
			usedRefs[ref], trees = id, append(trees, id)
		}
	}
	for _, update := range updates {
		tips, trees = append(tips, update.objectID), append(trees, update.objectID)
		if branch, isBranch := strings.CutPrefix(update.remoteRef, branchPrefix); isBranch {
			c.branches[branch] = true
		}
		if branch, isBranch := strings.CutPrefix(update.localRef, branchPrefix); isBranch {
			c.sourceBranches[branch] = true
		}
	}
	if err := c.fetchMissing(ctx, to, usedRefs); err != nil {
		return nil, err
	}
	return c, c.resolveTips(ctx, tips, trees)
}

// fetchMissing fetches the objects of those refs, given with their commits, that others have advanced. Without them
// git cannot tell which local commits the refs contain.
func (c *remoteContent) fetchMissing(ctx context.Context, to *destination, refs map[string]string) error {
	present, err := c.resolve(ctx, slices.Collect(maps.Values(refs)), "^{commit}")
	if err != nil {
		return err
	}
	isPresent := func(ref string) bool { return present[refs[ref]] != "" }
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(refs)), isPresent)
	if len(missing) > 0 {
		_ = to.fetchObjects(ctx, missing...) // after a failure, their commits count as unpushed
	}
	return nil
}

func (c *remoteContent) resolveTips(ctx context.Context, tips, trees []string) error {
	commits, err := c.resolve(ctx, tips, "^{commit}")
	if err != nil {
		return err
	}
	c.tips = slices.Compact(slices.Sorted(maps.Values(commits)))
	pushedHead, err := c.findCommits(ctx, []string{"HEAD"})
	c.trees = slices.Collect(maps.Values(pushedHead))
	for _, id := range trees {
		if commits[id] != "" {
			c.trees = append(c.trees, commits[id])
		}
	}
	slices.Sort(c.trees)
	c.trees = slices.Compact(c.trees)
	return err
}

// findCommits returns the full ids of those revisions that name a commit on the remote, by revision.
func (c *remoteContent) findCommits(ctx context.Context, revisions []string) (map[string]string, error) {
	commits, err := c.resolve(ctx, revisions, "^{commit}")
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	input := slices.Collect(maps.Values(commits))
	for _, tip := range c.tips {
		input = append(input, "^"+tip)
	}
	unpushed, err := c.queryLines(ctx, input, "rev-list", "--stdin")
	if err != nil {
		return nil, err
	}
	isUnpushed := makeSet(unpushed)
	maps.DeleteFunc(commits, func(_, id string) bool { return isUnpushed[id] })
	return commits, nil
}

// listPaths returns the paths of the files in c.trees: all those of the first, and those that differ in the others.
func (c *remoteContent) listPaths(ctx context.Context) (map[string]bool, error) {
	if len(c.trees) == 0 {
		return map[string]bool{}, nil
	}
	first, err := c.repo.Run(ctx, nil, "ls-tree", "-r", "-z", "--name-only", c.trees[0])
	if err != nil {
		return nil, err
	}
	var pairs strings.Builder
	for _, commit := range c.trees[1:] {
		fmt.Fprintln(&pairs, commit, c.trees[0])
	}
	others, err := c.repo.Run(ctx, strings.NewReader(pairs.String()),
		"diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-commit-id", "--no-renames")
	return makeSet(strings.Split(first+others, "\x00")), err
}

// resolve returns the id of the object that each revision, followed by suffix, names in this repository.
func (c *remoteContent) resolve(ctx context.Context, revisions []string, suffix string) (map[string]string, error) {
	revisions = slices.DeleteFunc(slices.Clone(revisions), func(revision string) bool {
		return revision == "" || strings.ContainsAny(revision, "\r\n")
	})
	ids := map[string]string{}
	if len(revisions) == 0 {
		return ids, nil
	}
	input := make([]string, len(revisions))
	for i, revision := range revisions {
		input[i] = revision + suffix
	}
	lines, err := c.queryLines(ctx, input, "cat-file", "--batch-check=%(objectname)")
	for i, line := range lines[:min(len(lines), len(revisions))] {
		if !strings.Contains(line, " ") { // otherwise "REVISION missing" or "REVISION ambiguous"
			ids[revisions[i]] = line
		}
	}
	return ids, err
}

// queryLines runs git with input as the lines of its standard input, and returns the lines of its output.
func (c *remoteContent) queryLines(ctx context.Context, input []string, args ...string) ([]string, error) {
	output, err := c.repo.Run(ctx, strings.NewReader(strings.Join(input, "\n")+"\n"), args...)
	if err != nil || output == "" {
		return nil, err
	}
	return strings.Split(output, "\n"), nil
}

func makeSet(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
