package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/logstore"
)

const defaultRemote = "origin"

// readBranch reads a log from a branch as it was last fetched. If git lacks the branch or its files,
// the error ends with a command that fetches them.
func (o *Options) readBranch(ctx context.Context, ref string) (store *logstore.Store, source logBranch, err error) {
	repository := git.Runner{Dir: o.here()}
	remote, branch := splitRemoteRef(ctx, repository, ref)
	commit, err := repository.Run(ctx, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	switch {
	case err != nil && remote == "":
		return nil, source, fmt.Errorf("--log %s is neither a directory nor a branch that git has here; "+
			"for a team's log, name %s/%s in the checkout", ref, defaultRemote, LogBranch)
	case err != nil:
		return nil, source, describeUnfetchedBranch(ctx, repository, ref, remote, branch)
	}
	err = logstore.InCommit(ctx, repository, commit, ref, func(s *logstore.Store) error {
		store = s
		return nil
	})
	if (err != nil || len(store.Logs()) == 0) && hasMissingObjects(ctx, repository, commit) {
		err = fmt.Errorf("--log %s: this partial clone has not fetched the files of that branch; "+
			"run: git fetch --refetch --no-filter %s %s", ref, cmp.Or(remote, defaultRemote), cmp.Or(branch, ref))
	}
	return store, logBranch{directory: o.here(), remote: remote}, err
}

// splitRemoteRef returns the remote and the branch that ref names, or empty strings if ref names no configured remote.
func splitRemoteRef(ctx context.Context, repository git.Runner, ref string) (remote, branch string) {
	ref = strings.TrimPrefix(strings.TrimPrefix(ref, "refs/"), "remotes/")
	remotes, _ := repository.Run(ctx, nil, "remote") // outside git there are none
	for name := range strings.FieldsSeq(remotes) {
		if rest, found := strings.CutPrefix(ref, name+"/"); found {
			remote, branch = name, rest
		}
	}
	return remote, branch
}

// describeUnfetchedBranch returns the error for a remote's branch that has no remote-tracking ref.
func describeUnfetchedBranch(ctx context.Context, repository git.Runner, ref, remote, branch string) error {
	refspecs, _ := repository.Run(ctx, nil, "config", "--get-all", "remote."+remote+".fetch") // fails if unset
	isFetched := slices.ContainsFunc(strings.Fields(refspecs), func(refspec string) bool {
		source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		prefix, isPattern := strings.CutSuffix(source, "*")
		return source == "refs/heads/"+branch || isPattern && strings.HasPrefix("refs/heads/"+branch, prefix)
	})
	if isFetched {
		return fmt.Errorf("--log %s is neither a directory nor a fetched branch; "+
			"once someone has saved a log, run: git fetch %s", ref, remote)
	}
	// With an exact name in place of the pattern, every git fetch would fail until the branch exists.
	return fmt.Errorf("--log %s: this single-branch clone does not fetch that branch; "+
		"run: git remote set-branches --add %s \"%s*\" && git fetch %s", ref, remote, branch, remote)
}

// hasMissingObjects reports whether the repository is a partial clone that lacks a tree or a file of commit.
func hasMissingObjects(ctx context.Context, repository git.Runner, commit string) bool {
	// A command that fails lists no missing object.
	objects, _ := repository.Run(ctx, nil, "rev-list", "--objects", "--no-walk", "--missing=print", commit)
	return strings.Contains(objects, "\n?")
}
