package measure

import (
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/worklog"
)

// commitScopes describes the steps of a log as package commits takes them.
type commitScopes struct {
	tasks map[*worklog.Task]*commits.Scope
	plans map[*worklog.Plan]*commits.Scope

	// These are by step id. A step that neither edits nor commits has no anchor.
	scopes  []*commits.Scopes
	anchors []*commits.Anchor

	incomplete map[*worklog.Task]bool // a subagent of the task is missing
}

func newCommitScopes(w *work) *commitScopes {
	s := &commitScopes{tasks: map[*worklog.Task]*commits.Scope{}, plans: map[*worklog.Plan]*commits.Scope{},
		scopes: make([]*commits.Scopes, w.stepCount), anchors: make([]*commits.Anchor, w.stepCount),
		incomplete: map[*worklog.Task]bool{}}
	for _, session := range w.sessions {
		for first, end := range session.Turns() {
			s.addTurn(session.steps[first:end])
		}
	}
	for _, d := range w.dispatches {
		// Only a shallower session's turn is taken as the parent, so that turns form no cycle.
		for i := 0; i < len(d.steps) && d.by.depth < d.child.depth; i++ {
			s.scopes[d.steps[i].id].Turn.Parent = s.scopes[d.from.id].Turn
		}
		for _, task := range when(d.missing, d.tasks) {
			s.incomplete[task] = true
		}
	}
	return s
}

func (s *commitScopes) addTurn(steps []step) {
	turn := &commits.Scope{}
	for i := range steps {
		st := &steps[i]
		if i > 0 && st.lane == steps[i-1].lane {
			s.scopes[st.id] = s.scopes[steps[i-1].id]
		} else {
			s.scopes[st.id] = s.newScopes(st.lane.place, turn)
		}
		for j := range st.Calls {
			for k := range st.Calls[j].Edits {
				anchor := s.getAnchor(st)
				anchor.Edits = append(anchor.Edits, &st.Calls[j].Edits[k])
			}
		}
	}
}

// newScopes returns the scopes of a call that serves a place in a turn.
func (s *commitScopes) newScopes(served place, turn *commits.Scope) *commits.Scopes {
	scopes := &commits.Scopes{Turn: turn}
	for _, task := range served.tasks {
		scopes.Tasks = append(scopes.Tasks, entry(s.tasks, task))
	}
	if served.plan != nil {
		scopes.Plan = entry(s.plans, served.plan)
	}
	return scopes
}

// getAnchor returns the anchor of a step, and creates it if the step has none.
func (s *commitScopes) getAnchor(st *step) *commits.Anchor {
	if s.anchors[st.id] == nil {
		s.anchors[st.id] = &commits.Anchor{Scopes: s.scopes[st.id], Start: st.Start}
	}
	return s.anchors[st.id]
}

// allocate gives each step of w, and each missing subagent, its shares in the commits of all.
func (s *commitScopes) allocate(all *commitWork, w *work) {
	isAbsent := func(anchor *commits.Anchor) bool { return anchor == nil }
	all.graph.Allocate(slices.DeleteFunc(slices.Clone(s.anchors), isAbsent))
	for _, session := range w.sessions {
		for i := range session.steps {
			st := &session.steps[i]
			if anchor := s.anchors[st.id]; anchor != nil {
				all.stepShares[st.id] = anchor.Shares
				all.addEditor(st, anchor)
			} else {
				all.stepShares[st.id] = s.scopes[st.id].FindShares(st.Start)
			}
			for _, share := range all.stepShares[st.id] {
				all.byGroup[share.Group].hasCost = true
			}
		}
	}
	for _, d := range w.dispatches {
		if d.missing {
			all.missingShares[d] = s.newScopes(d.place, s.scopes[d.from.id].Turn).FindShares(d.call.Start)
		}
	}
}

// addCitations gives each task the commits that its ledger lines name, unless its own calls show its commits.
func (s *commitScopes) addCitations(all *commitWork, places placeIndex) {
	hasMaker := map[*worklog.Task]bool{}
	for _, c := range all.byGroup {
		for _, st := range c.makers {
			for _, task := range st.lane.tasks {
				hasMaker[task] = true
			}
		}
	}
	for _, group := range all.graph.Groups {
		for _, task := range findCitedPlace(group, places).tasks {
			if scope := entry(s.tasks, task); !hasMaker[task] || s.incomplete[task] && !group.AsMade().Lost {
				scope.Cited = append(scope.Cited, group)
			}
		}
	}
}

// findCitedPlace returns the tasks to which a ledger gives a commit.
func findCitedPlace(group *commits.Group, places placeIndex) (cited place) {
	for _, citation := range group.Citations() {
		cited = cited.plus(places.find(&worklog.Purpose{Plan: citation.Plan, Tasks: []string{citation.Task}}))
	}
	return cited
}

// confirmCitedPlace is [findCitedPlace], less the tasks whose calls show that c is not theirs.
// It goes by the allocation of calls.
func (s *commitScopes) confirmCitedPlace(c *commit, places placeIndex) place {
	cited := findCitedPlace(c.Group, places)
	var confirmed place
	for _, task := range cited.tasks {
		isUnobserved := !entry(s.tasks, task).HasCommit() || s.incomplete[task] && !c.AsMade().Lost
		if isUnobserved || c.holdsWorkOf(task) {
			confirmed = place{cited.plan, append(confirmed.tasks, task)}
		}
	}
	return confirmed
}
