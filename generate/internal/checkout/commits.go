package checkout

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"

	"octimings/generate/internal/commits"
)

// CommitQuery is the recorded work whose commits are to be found.
type CommitQuery struct {
	Calls  []ShellCall
	Edits  []commits.PendingEdit
	Ranges []commits.LedgerRange
	Since  int64 // when the work began
	// ForLog also finds what a log needs once git has lost it, or before git has
	// it: see [commits.Evidence.KeepBranches].
	ForLog bool
}

// FindCommits starts to find the commits of some work and of each of its edits, and returns a
// function that waits for them. Until then the Repo may be used, but not closed, and the edits may not be read.
//
// git runs twice, however many commits there are: to list the recent commits, and to read the changes of those that
// the work bears on. A single "git log --patch" would also read everybody else's, and that is the slow part.
// A third process reads commits that no ref reaches. If nothing was edited and no call may have committed, none runs.
func (r *Repo) FindCommits(
	ctx context.Context, query CommitQuery, trees Trees, branches *Branches,
) (wait func() []commits.Commit) {
	evidence := commits.Evidence{Calls: parseCommitCalls(query.Calls, trees), Edits: query.Edits, Ranges: query.Ranges,
		Worktrees: map[string]commits.Reflog{}, BranchAt: branches.At, KeepBranches: query.ForLog}
	if len(evidence.Calls) == 0 && len(evidence.Edits) == 0 && len(evidence.Ranges) == 0 {
		return func() []commits.Commit { return nil }
	}
	found := make(chan []commits.Commit, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, gitTimeout)
		defer cancel()
		for worktree, h := range r.heads {
			evidence.Worktrees[worktree] = h.describeReflog(query.Since)
		}
		for i := range evidence.Edits {
			edit := &evidence.Edits[i]
			if tree := branches.trees[edit.Worktree]; tree != nil {
				edit.Discarded = tree.discarded(edit.Path, edit.Time)
			}
		}
		catalog := r.openCatalog(ctx, query.Since, query.ForLog)
		recorded := commits.Record(catalog, evidence)
		catalog.close()
		found <- recorded
	}()
	return func() []commits.Commit { return <-found }
}

// maxHashedFile is the size in bytes of the largest uncommitted file whose content is identified.
const maxHashedFile = 8 << 20

// SetUncommittedBlobs notes the content that the file of each uncommitted edit has now, unless HEAD has the same.
// A log then finds the commit of the edit even if that is made after the last save.
func (r *Repo) SetUncommittedBlobs(ctx context.Context, edits []commits.PendingEdit) {
	blobs := map[[2]string][]string{}
	for _, edit := range edits {
		if len(edit.Commits) > 0 {
			continue
		}
		key := [2]string{edit.Worktree, edit.Path}
		if _, known := blobs[key]; !known {
			blobs[key] = r.hashUncommittedFile(ctx, edit.Worktree, edit.Path)
		}
		edit.Blobs = blobs[key]
	}
}

// hashUncommittedFile returns the abbreviated blob ids that a file may get, or nil if it is empty or as in HEAD.
func (r *Repo) hashUncommittedFile(ctx context.Context, worktree, path string) []string {
	moves := r.heads[worktree].moves
	info, err := os.Lstat(join(worktree, path))
	if len(moves) == 0 || err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxHashedFile {
		return nil
	}
	data, err := os.ReadFile(join(worktree, path))
	if err != nil {
		return nil
	}
	head := moves[len(moves)-1].commit
	// git may convert line endings when it adds the file.
	ids := slices.Compact([]string{
		computeBlobID(data, len(head)), computeBlobID(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), len(head)),
	})
	if slices.Contains(ids, r.entry(ctx, head, path).ID) {
		return nil
	}
	for i, id := range ids {
		ids[i] = abbreviateBlob(id)
	}
	slices.Sort(ids)
	return ids
}

// computeBlobID returns the id that git gives data in a repository whose ids have digitCount digits.
func computeBlobID(data []byte, digitCount int) string {
	hasher := sha1.New()
	if digitCount == hex.EncodedLen(sha256.Size) {
		hasher = sha256.New()
	}
	_, _ = fmt.Fprintf(hasher, "blob %d\x00%s", len(data), data) // it never fails
	return hex.EncodeToString(hasher.Sum(nil))
}
