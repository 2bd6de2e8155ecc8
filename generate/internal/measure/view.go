package measure

import (
	"cmp"
	"slices"
	"sort"

	"octimings/generate/internal/report"
	"octimings/generate/internal/timeline"
	"octimings/generate/internal/worklog"
)

// view is the part of the work that a filter keeps, in the order of the report's lists.
type view struct {
	work   *work
	filter filter

	sessions   []*keptSession // in order of creation
	steps      []*step        // session by session
	lanes      []*keptLane    // by start
	dispatches []*dispatch    // by start
	missing    []*dispatch    // those of them whose subagent is gone
	plans      []*worklog.Plan
	commits    []commitRow     // oldest first
	leftOut    []timeline.Span // the working time of the steps that are not kept

	// These give the position of a thing in the lists above.
	sessionAt positions[*session]
	laneAt    positions[*lane]

	hasPlan, hasBranch, hasPerson bool // the filter's names exist, whatever else it leaves out
}

// keptSession is what a view holds of a session.
type keptSession struct {
	*session
	kept       []*step
	prompts    []keptPrompt
	unitemised float64
}

type keptPrompt struct {
	at        int64
	synthetic bool
	answer    *step // nil if nothing answered it
}

// keptLane is what a view holds of a lane.
type keptLane struct {
	*lane
	steps   []*step
	usage   report.Usage
	working timeline.Set
}

func (l *keptLane) span() timeline.Span {
	return stretch(l.steps[0].span(), l.steps[len(l.steps)-1].span())
}

// narrow applies a filter.
func narrow(w *work, o Options) *view {
	f := newFilter(o, w)
	v := &view{work: w, filter: f, hasPlan: len(f.plans) > 0}
	var shown []*session
	for _, s := range w.sessions {
		first, chosen := len(v.steps), f.keepsSession(s)
		v.hasPerson = v.hasPerson || f.keepsPerson(s)
		for i := range s.steps {
			st := &s.steps[i]
			v.hasBranch = v.hasBranch || f.keepsBranch(st)
			if chosen && f.keepsStep(st) {
				v.steps, st.cost = append(v.steps, st), st.cost.Times(f.rangeShare(st))
			} else {
				v.leftOut = gather(v.leftOut, st.time.Working)
			}
		}
		kept := &keptSession{session: s, kept: slices.Clip(v.steps[first:])}
		keepsRest := chosen && f.keepsLoose(s.Created)
		if keepsRest {
			kept.unitemised = s.Unitemised
		}
		if len(kept.kept) > 0 || kept.unitemised > 0 || keepsRest && len(s.steps) == 0 {
			kept.prompts = keptPrompts(s, f)
			v.sessions, shown = append(v.sessions, kept), append(shown, s)
		}
	}
	v.sessionAt = positionsOf(shown)
	v.lanes, v.laneAt = keptLanes(w.lanes, v.steps)
	for _, d := range w.dispatches {
		sentInVain := d.lane == nil && f.keepsSession(d.by) && f.keepsStep(d.from) && f.keepsPlan(d.plan)
		if v.laneAt.has(d.lane) || sentInVain {
			v.dispatches = append(v.dispatches, d)
		}
		if sentInVain && d.missing {
			v.missing = append(v.missing, d)
		}
	}
	v.commits = keptRows(v)
	v.plans = keptPlans(v)
	return v
}

// keptPrompts lists the prompts of a kept session that are in the report. Each goes with the step that answered it.
func keptPrompts(s *session, f filter) (list []keptPrompt) {
	for _, prompt := range s.Prompts {
		if prompt.Passive {
			continue
		}
		i := sort.Search(len(s.steps), func(i int) bool { return s.steps[i].Start >= prompt.At })
		switch {
		case i == len(s.steps) && f.keepsLoose(prompt.At):
			list = append(list, keptPrompt{prompt.At, prompt.Synthetic, nil})
		case i < len(s.steps) && f.keepsStep(&s.steps[i]) && f.inPeriod(prompt.At):
			list = append(list, keptPrompt{prompt.At, prompt.Synthetic, &s.steps[i]})
		}
	}
	return list
}

// keptLanes sums the lanes that have some of the given steps, and orders them by start.
func keptLanes(all []*lane, steps []*step) (list []*keptLane, at positions[*lane]) {
	sums := map[*lane]*keptLane{}
	for _, st := range steps {
		l := entry(sums, st.lane)
		l.lane, l.steps = st.lane, append(l.steps, st)
	}
	for _, l := range all {
		if sums[l] != nil {
			list = append(list, sums[l])
		}
	}
	across(list, func(_ int, l *keptLane) {
		for _, st := range l.steps {
			l.working = gather(l.working, st.time.Working)
			l.usage.Add(st.usage())
		}
	})
	slices.SortStableFunc(list, func(a, b *keptLane) int { return cmp.Compare(a.span().Start, b.span().Start) })
	at = make(positions[*lane], len(list))
	for i, l := range list {
		at[l.lane] = i
	}
	return list, at
}

// keptPlans lists the plans of a view that already has its lanes, dispatches and commits.
func keptPlans(v *view) (list []*worklog.Plan) {
	touched := map[*worklog.Plan]bool{}
	for _, l := range v.lanes {
		touched[l.plan] = true
	}
	for _, d := range v.dispatches {
		touched[d.plan] = true
	}
	for _, r := range v.commits {
		for _, c := range r.parts {
			touched[c.owner.plan] = true
		}
	}
	later := plansBegunAfter(v.work, v.filter)
	for i := range v.work.log.Plans {
		p := &v.work.log.Plans[i]
		if v.filter.keepsPlan(p) && !later[p] && (touched[p] || !v.filter.namesWork()) {
			list = append(list, p)
		}
	}
	return list
}

// unitemised is the recorded cost that no step holds.
func (v *view) unitemised() (dollars float64) {
	for _, s := range v.sessions {
		dollars += s.unitemised
	}
	return dollars
}

// positions gives the index of each item of a list.
type positions[T comparable] map[T]int

func positionsOf[T comparable](list []T) positions[T] {
	at := make(positions[T], len(list))
	for i, item := range list {
		at[item] = i
	}
	return at
}

func (p positions[T]) has(item T) bool {
	_, ok := p[item]
	return ok
}

// of is an item's index, or none.
func (p positions[T]) of(item T) int {
	if i, ok := p[item]; ok {
		return i
	}
	return none
}
