package checkout

import (
	"context"
	"maps"
	"slices"
	"strings"
)

const (
	maxMoves = 2000 // of each reflog, the latest; before them, the main line stands in
	// maxWalk is how many commits are read one by one. Beyond that, a second git process is quicker.
	maxWalk = 200
)

// state is the definitions that a commit has, and how a work tree or the main line came to it.
type state struct {
	definitions
	commit string
	visit  bool // by a checkout or the like, which changes no definition
}

// states turns moves into the times at which the definitions changed.
func (a *archive) states(ctx context.Context, moves []move) (states periods[state]) {
	for i, m := range moves {
		if defs := a.in(ctx, m.commit); i == 0 || !maps.Equal(defs, states[len(states)-1].value.definitions) {
			visit := strings.HasPrefix(m.message, "checkout") || strings.Contains(m.message, "(start)") || strings.Contains(m.message, "(abort)")
			states = append(states, period[state]{m.at, state{defs, m.commit, visit}})
		}
	}
	return states
}

// mainline returns the states of HEAD's first parents, by commit time.
func (a *archive) mainline(ctx context.Context) periods[state] {
	commits := a.repo.recentCommits(ctx)
	if len(commits) > 0 && commits[0].old != "" {
		commits = append(a.changesUpTo(ctx, commits[0].old), commits...)
	}
	commits = slices.Clone(commits)
	for i := 1; i < len(commits); i++ {
		commits[i].at = max(commits[i].at, commits[i-1].at)
	}
	return a.states(ctx, commits)
}

// recentCommits returns the last of HEAD's first parents, oldest first.
func (r *Repo) recentCommits(ctx context.Context) []move {
	if r.recent != nil {
		return r.recent
	}
	for revision := "HEAD"; revision != "" && len(r.recent) < maxWalk; {
		id, data := r.reader(ctx).Read(revision)
		if id == "" {
			break
		}
		c := parseCommit(id, string(data))
		r.recent, revision = append(r.recent, c), c.old
	}
	slices.Reverse(r.recent)
	return r.recent
}

// parseCommit reads a commit's time and first parent.
func parseCommit(id, text string) move {
	o := parseObject(id, text)
	c := move{commit: id, at: o.CommitterTime}
	if len(o.Parents) > 0 {
		c.old = o.Parents[0]
	}
	return c
}

// changesUpTo lists the first parents of a commit, and itself, that touch the archive's places, oldest first.
func (a *archive) changesUpTo(ctx context.Context, commit string) []move {
	var paths []string
	for _, place := range a.places {
		paths = append(paths, string(place))
	}
	return a.repo.touching(ctx, commit, paths)
}

// touching lists the first parents of a commit, and itself, that touch some paths, oldest first.
func (r *Repo) touching(ctx context.Context, commit string, paths []string, options ...string) []move {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	out, err := runner(r.Worktrees[0].GitDir).Run(ctx, nil, slices.Concat(
		[]string{"--literal-pathspecs", "rev-list", "--timestamp", "--reverse", "--first-parent", "--ignore-missing"}, options, []string{commit, "--"}, paths)...)
	r.note(err)
	var found head
	for line := range strings.Lines(out) {
		seconds, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		found.add("", id, seconds, "")
	}
	return found.moves
}
