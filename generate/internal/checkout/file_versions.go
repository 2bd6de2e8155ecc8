package checkout

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path"
	"strconv"
	"strings"
)

// ListHeadRevisions returns a revision for the HEAD of each work tree, the main one first.
func (r *Repo) ListHeadRevisions() []string {
	revisions := []string{"HEAD"}
	for i, tree := range r.Worktrees {
		if i > 0 {
			revisions = append(revisions, "worktrees/"+path.Base(tree.GitDir)+"/HEAD")
		}
	}
	return revisions
}

// FindBlob returns the id of the content of file at revision, or "" if revision has no such file.
func (r *Repo) FindBlob(ctx context.Context, revision, file string) string {
	if !r.hasCommits() {
		return ""
	}
	if entry := r.entry(ctx, revision, file); entry.IsFile() {
		return entry.ID
	}
	return ""
}

// ReadBlobs yields the id and content of each of the blobs ids that the repository has.
func (r *Repo) ReadBlobs(ctx context.Context, ids []string) iter.Seq2[string, string] {
	return func(yield func(id, content string) bool) {
		for _, id := range r.filterFetchedObjects(ctx, ids) {
			if found, content := r.reader(ctx).Read(id); found != "" && !yield(id, string(content)) {
				return
			}
		}
	}
}

// filterFetchedObjects removes from ids the objects that a partial clone has not fetched. "git cat-file" exits at those.
func (r *Repo) filterFetchedObjects(ctx context.Context, ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	gitDir := r.Worktrees[0].GitDir
	if packs, _ := fs.Glob(os.DirFS(commonDir(gitDir)), "objects/pack/*.promisor"); len(packs) == 0 {
		return ids
	}
	output, _ := runner(gitDir).Run(ctx, strings.NewReader(strings.Join(ids, "\n")+"\n"),
		"rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin")
	return strings.Fields(output)
}

// ListChangedBlobs returns, for each of files, the ids of its content before and after each change that was committed
// on any branch at or after since. It runs git once. The result is partial if the clone lacks some trees.
func (r *Repo) ListChangedBlobs(ctx context.Context, files []string, since int64) map[string][]string {
	if len(files) == 0 || !r.hasCommits() {
		return nil
	}
	pathspecs := strings.NewReader("--\n" + strings.Join(files, "\n") + "\n")
	output, _ := runner(r.Worktrees[0].GitDir).Run(ctx, pathspecs,
		"--literal-pathspecs", "-c", "log.showRoot=true", "-c", "log.follow=false", "log", "--branches", "--remotes",
		"--since=@"+strconv.FormatInt(since/1000, 10)+" +0000", "--full-history", "--no-show-signature", "--no-renames",
		"--raw", "--no-abbrev", "-z", rawLogFormat, "--stdin")
	blobs := map[string][]string{}
	for _, change := range parseRawLog(output) {
		blobs[change.path] = append(blobs[change.path], change.blob, change.previousBlob)
	}
	return blobs
}
