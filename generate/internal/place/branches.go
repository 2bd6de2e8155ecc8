package place

import (
	"cmp"
	"context"
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
)

// change is a step's work that was committed.
type change struct {
	at        int64 // when the step began
	worktree  string
	branch    string // on which it was first committed
	committed int64
}

// stepBranches holds the branch to which a step is attributed, and the one that its work tree was on.
type stepBranches struct{ attributed, checkedOut string }

// branches gives each step the branch on which the change that it made, or led to, was
// first committed. A step that led to none stays on the branch that its work tree was on.
func (m *locations) branches(ctx context.Context, sessions []*history.Session, routes map[string]route,
) map[string][]stepBranches {
	byID := make(map[string]*history.Session, len(sessions))
	for _, s := range sessions {
		byID[s.ID] = s
	}
	lineage := func(s *history.Session) (line []*history.Session) {
		for ; s != nil && len(line) <= fact.MaxDepth; s = byID[s.Above()] {
			line = append(line, s)
		}
		return line
	}
	changes := map[string][]change{} // by session: its own, and those of its subagents
	for _, s := range sessions {
		own := m.changesOf(ctx, s, routes[s.ID])
		for _, above := range lineage(s) {
			changes[above.ID] = append(changes[above.ID], own...)
		}
	}
	for _, list := range changes {
		slices.SortStableFunc(list, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	}

	begun := m.Branches.Begun()
	branches := make(map[string][]stepBranches, len(sessions))
	for _, s := range sessions {
		// A subagent that changed nothing, such as a reviewer, goes by the changes of the session above it.
		line := lineage(s)
		guide := line[max(0, slices.IndexFunc(line, func(s *history.Session) bool { return len(changes[s.ID]) > 0 }))]
		lead := leadUp{changes[guide.ID], turnStarts(line[len(line)-1]), m.worktree(s.Dir), begun}
		branches[s.ID] = make([]stepBranches, len(s.Steps))
		for i, tree := range routes[s.ID].trees {
			st := &s.Steps[i]
			doneOn := m.Branches.At(tree, st.Start)
			if doneOn == "" {
				doneOn = m.Branches.At(tree, st.End) // the step may have made the work tree
			}
			branches[s.ID][i] = stepBranches{lead.branch(st.Start, tree, doneOn), doneOn}
		}
	}
	return branches
}

// changesOf lists the steps of a session that changed a file which was then committed, or that made a commit.
func (m *locations) changesOf(ctx context.Context, s *history.Session, r route) (found []change) {
	for i := range s.Steps {
		for j := range s.Steps[i].Calls {
			made := change{at: s.Steps[i].Start, worktree: r.trees[i]}
			if made.branch, made.committed = m.committed(ctx, s, &s.Steps[i].Calls[j]); made.branch != "" {
				found = append(found, made)
				break
			}
		}
	}
	return found
}

// committed returns the branch on which a call's work was first committed, and when. The branch may be empty.
func (m *locations) committed(ctx context.Context, s *history.Session, c *history.Call) (branch string, at int64) {
	if c.Kind.ChangesFiles() && c.Path != "" && c.Outcome == fact.OK {
		site := m.site(s, c)
		return m.Branches.Committed(ctx, site.worktree, site.name, c.Start)
	}
	if c.Text == nil || !c.Outcome.Succeeded() {
		return "", 0
	}
	for _, command := range m.scripts.of(s, c) {
		if command.Name() == "git" && slices.Contains(command.Args, "commit") {
			return m.Branches.CommittedBy(c.End), c.End
		}
	}
	return "", 0
}
