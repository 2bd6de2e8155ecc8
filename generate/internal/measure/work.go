package measure

import (
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/report"
	"octimings/generate/internal/timeline"
	"octimings/generate/internal/worklog"
)

// work is all of a log, timed, priced and in lanes. Only [narrow] changes it, where a range has part of a step.
type work struct {
	log        *worklog.Log
	prices     *priceList
	sessions   []*session  // in order of creation
	dispatches []*dispatch // by start
	lanes      []*lane
	commits    *commitWork
	life       liveness
	stepCount  int
	unlinked   int // sessions cut from a parent that made a cycle or too deep a nest
}

// session is a session and its place in the tree of subagents.
type session struct {
	*worklog.Session
	parent *session // nil for a top-level session or an orphan; never cyclic
	depth  int
	steps  []step // parallel to the log's
}

// step is a step and what it consumed.
type step struct {
	*worklog.Step
	id    int // its position among all steps, by which the results of a stage are kept
	time  *timeline.Step
	cost  report.Cost
	model *model
	lane  *lane
	turn  *turn
}

func (st *step) usage() report.Usage {
	return report.Usage{ModelCalls: count(!st.ByPerson), ToolCalls: len(st.Calls), UnpricedCalls: count(st.unpriced()),
		Seconds: st.seconds(), Tokens: st.Tokens, Cost: st.cost}
}

// seconds is the step's working time.
func (st *step) seconds() float64 { return seconds(st.time.Working.Length()) }

// load takes in the whole log, whatever the filter, since a step is judged against work that the filter may leave out.
func load(log *worklog.Log, prices *priceList, o Options) *work {
	places := indexPlaces(log.Plans)
	life := newLiveness(log.Sessions, o)
	sessions, unlinked := linkSessions(withRunningWork(log.Sessions, life, o))
	dispatches := linkDispatches(sessions, places)
	children := timeline.Children{}
	for _, d := range dispatches {
		if len(d.steps) > 0 {
			children[d.Dispatch] = d.childSpan
		}
	}
	id := 0
	for _, s := range sessions {
		for i := range s.steps {
			st := &s.steps[i]
			st.id, id = id, id+1
			if i > 0 && st.Model == s.steps[i-1].Model {
				st.model = s.steps[i-1].model
			} else {
				st.model = prices.recordUse(s.Session, st.Model)
			}
		}
	}
	across(sessions, func(_ int, s *session) {
		times := timeline.Of(s.Session, children, o.IdleThreshold.Milliseconds())
		for i := range s.steps {
			st := &s.steps[i]
			st.time, st.cost = &times[i], costOf(st.Step, st.model.price)
		}
	})
	lanes := layLanes(sessions, dispatches, places)
	w := &work{log: log, prices: prices, life: life, sessions: sessions, dispatches: dispatches, lanes: lanes, stepCount: id, unlinked: unlinked}
	together(func() { scoreTurns(sessions) }, func() { w.commits = loadCommits(w, o.rangeInGit()) })
	return w
}

// linkSessions makes a forest of sessions, and says how many it had to cut from their parents.
func linkSessions(logged []worklog.Session) (sessions []*session, cut int) {
	byID := make(map[string]*session, len(logged))
	for i := range logged {
		s := &session{Session: &logged[i], steps: make([]step, len(logged[i].Steps))}
		for j := range s.steps {
			s.steps[j].Step = &s.Steps[j]
		}
		sessions, byID[s.ID] = append(sessions, s), s
	}
	children := map[*session][]*session{}
	for _, s := range sessions {
		parent := byID[s.Above()]
		children[parent] = append(children[parent], s)
	}
	hung := make(map[*session]bool, len(sessions))
	var hang func(s, parent *session, depth int)
	hang = func(s, parent *session, depth int) {
		if depth > fact.MaxDepth {
			cut, parent, depth = cut+1, nil, 0
		}
		s.parent, s.depth, hung[s] = parent, depth, true
		for _, child := range children[s] {
			if !hung[child] {
				hang(child, s, depth+1)
			}
		}
	}
	for _, s := range children[nil] {
		hang(s, nil, 0)
	}
	for _, s := range sessions {
		if !hung[s] { // it is in a cycle, which opens at its oldest session
			cut++
			hang(s, nil, 0)
		}
	}
	return sessions, cut
}

// under reports whether a session is the one with an id, or lies below it.
func (s *session) under(id string) bool {
	for s != nil && s.ID != id {
		s = s.parent
	}
	return s != nil
}

// versionHash names the version of the agent that a turn had, or is empty.
func (w *work) versionHash(t *turn) string {
	if versions := w.versions(t.agent); t.version >= 0 && t.version < len(versions) {
		return versions[t.version].Hash
	}
	return ""
}

func (w *work) versions(agent string) []worklog.Version {
	if i := slices.IndexFunc(w.log.Agents, func(a worklog.Agent) bool { return a.Name == agent }); i >= 0 {
		return w.log.Agents[i].Versions
	}
	return nil
}
