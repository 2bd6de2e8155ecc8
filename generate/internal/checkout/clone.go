package checkout

import (
	"context"
	"fmt"
	"strings"
)

// checkClone returns an error if a shallow, single-branch or partial clone lacks the commits or the files of the range
// revisions. The error ends with a command that fetches them. Other faults of the range are not reported.
func (r *Repo) checkClone(ctx context.Context, gitDir, revisions string) error {
	repository := runner(gitDir)
	if _, err := repository.Run(ctx, nil, "rev-list", "-1", "--end-of-options", revisions, "--"); err != nil {
		return r.describeUnfetchedCommits(ctx, gitDir)
	}
	const promisorKeys = `^(remote\..*\.promisor|extensions\.partialclone)$`
	promisors, _ := repository.Run(ctx, nil, "config", "--get-regexp", promisorKeys) // fails if no key matches
	if promisors == "" {
		return nil
	}
	// The runner does not let git fetch. Run by the user, the same diffs fetch exactly the objects that they need.
	_, err := repository.Run(ctx, nil, "log", "--format=", "--shortstat", "--end-of-options", revisions, "--")
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf(`this partial clone has not fetched the files of that range; `+
		`run: git log --oneline --shortstat "%s"`, revisions)
}

// describeUnfetchedCommits returns the error for an unknown range in a shallow or single-branch clone, and otherwise
// nil.
func (r *Repo) describeUnfetchedCommits(ctx context.Context, gitDir string) error {
	kind, command := "", "git fetch"
	if len(r.shallowEnds()) > 0 {
		kind, command = "shallow", "git fetch --unshallow"
	}
	refspecs, _ := runner(gitDir).Run(ctx, nil, "config", "--get-regexp", `^remote\..*\.fetch$`) // fails if unset
	if refspecs != "" && !strings.Contains(refspecs, "refs/heads/*:") {
		key, _, _ := strings.Cut(refspecs, " ")
		remote := strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".fetch")
		kind = strings.TrimSpace(kind + " single-branch")
		command = fmt.Sprintf(`git remote set-branches --add %s "*" && %s %s`, remote, command, remote)
	}
	if kind == "" {
		return nil
	}
	return fmt.Errorf("git does not know that range in this %s clone; "+
		"in GitHub Actions set fetch-depth: 0, or run: %s", kind, command)
}
