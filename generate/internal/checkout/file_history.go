package checkout

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"octimings/sdd"
)

const (
	maxVersionsPerFile = 200 // the latest
	// maxCheckoutMoves is how many reflog entries after a commit are searched for the one that brought it here.
	maxCheckoutMoves = 100
)

// ListFileVersions returns, oldest first, the changes that the commits of all local branches and work trees made to
// the files at or below paths that include accepts. A move is a deletion and an addition. It runs git log once.
func (r *Repo) ListFileVersions(ctx context.Context, paths []string, include func(string) bool) []sdd.FileVersion {
	if !r.hasCommits() {
		return nil
	}
	arguments := []string{"--literal-pathspecs", "-c", "log.showRoot=true", "-c", "log.follow=false", "log",
		"--ignore-missing", "--date-order", "--no-show-signature", "--no-renames", "--no-color", "--no-abbrev",
		"--raw", "-c", "-z", rawLogFormat, "--branches"}
	arguments = append(arguments, r.ListHeadRevisions()...)
	logContext, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	// A clone that lacks some trees gives a partial result, which is used.
	output, _ := runner(r.Worktrees[0].GitDir).Run(logContext, nil, slices.Concat(arguments, []string{"--"}, paths)...)

	var changes []rawChange
	blobs, versionCounts := map[string]bool{}, map[string]int{}
	for _, change := range parseRawLog(output) {
		versionCounts[change.path]++
		if versionCounts[change.path] <= maxVersionsPerFile && include(change.path) {
			changes = append(changes, change)
			blobs[change.blob], blobs[change.previousBlob] = true, true
		}
	}
	texts := maps.Collect(r.ReadBlobs(ctx, slices.DeleteFunc(slices.Sorted(maps.Keys(blobs)), isNoCommit)))

	var versions []sdd.FileVersion
	for _, change := range changes {
		text, found := texts[change.blob]
		if !found && !isNoCommit(change.blob) {
			continue
		}
		version := sdd.FileVersion{Path: change.path, Text: text, PreviousText: texts[change.previousBlob],
			CommitTime: change.commitTime}
		if version.PreviousText != "" {
			version.CheckoutTime = r.findCheckoutTime(ctx, change)
		}
		versions = append(versions, version)
	}
	slices.Reverse(versions)
	return versions
}

// rawLogFormat is the option with which git log prints the commit headers that [parseRawLog] expects.
const rawLogFormat = "--format=%x01%H %ct"

// rawChange is one file of one commit in the output of git log --raw.
type rawChange struct {
	commit, path       string
	commitTime         int64
	blob, previousBlob string
}

// parseRawLog reads entries of the form ":MODE MODE BLOB BLOB STATUS", with a colon, a mode and a blob more for each
// further parent of a merge, each followed by a path.
func parseRawLog(output string) (changes []rawChange) {
	for _, record := range strings.Split(output, "\x01")[1:] {
		fields := strings.Split(record, "\x00")
		commit, date, _ := strings.Cut(fields[0], " ")
		seconds, _ := strconv.ParseInt(strings.TrimSpace(date), 10, 64) // zero if git printed no date
		for i := 1; i+1 < len(fields); i++ {
			entry := strings.Fields(fields[i])
			if len(entry) < 5 || !strings.HasPrefix(entry[0], ":") {
				continue
			}
			i++
			blob := entry[len(entry)-2]
			changes = append(changes, rawChange{commit: commit, path: fields[i], commitTime: max(1, seconds*1000),
				blob: blob, previousBlob: entry[len(entry)/2]})
		}
	}
	return changes
}

// findCheckoutTime returns when a work tree first received a change to the file after the commit was made.
// It returns zero if the commit was made here, or if the reflogs do not tell.
func (r *Repo) findCheckoutTime(ctx context.Context, change rawChange) int64 {
	var candidates []move
	for _, tree := range r.Worktrees {
		moves := r.heads[tree.Dir].moves
		moves = moves[sort.Search(len(moves), func(i int) bool { return moves[i].at >= change.commitTime }):]
		candidates = append(candidates, moves[:min(len(moves), maxCheckoutMoves)]...)
	}
	slices.SortStableFunc(candidates, func(a, b move) int { return cmp.Compare(a.at, b.at) })
	for _, candidate := range candidates {
		if candidate.commit == change.commit && candidate.at == change.commitTime {
			return 0
		}
		if strings.HasPrefix(candidate.message, "commit") || candidate.old == "" || isNoCommit(candidate.old) {
			continue // only a pull, a merge, a rebase or a checkout brings in another commit's content
		}
		before := r.entry(ctx, candidate.old, change.path).ID
		if before != change.blob && r.entry(ctx, candidate.commit, change.path).ID != before {
			return candidate.at
		}
	}
	return 0
}
