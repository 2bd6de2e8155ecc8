package sdd

import (
	"cmp"
	"maps"
	"slices"

	"octimings/sdd/term"
)

// spot is a place in the programme. The zero spot is unattributed.
type spot struct {
	plan  *knownPlan
	tasks []int // none for the plan's overhead
}

func (s spot) placement(role term.Role, basis string) Placement {
	if s.plan == nil {
		return Placement{Role: role, Basis: term.ByNothing}
	}
	s.plan.used = true
	out := Placement{Plan: s.plan.path, Role: role, Basis: basis}
	for _, i := range s.tasks {
		s.plan.record(i).used = true
		out.Tasks = append(out.Tasks, s.plan.Tasks[i].ID)
	}
	return out
}

// sent is a dispatch that has been placed.
type sent struct {
	spot
	role term.Role
	at   int64
}

// servesWholeBranch reports whether a dispatch without tasks is a plan's final review, or a fix that follows it.
func (d sent) servesWholeBranch() bool {
	return d.plan != nil && (d.role == term.FinalReview || d.role == term.Fix)
}

// planBy is the dispatch's plan if it was sent by a time, and otherwise nil.
func (d sent) planBy(now int64) *knownPlan { return when(d.at <= now, d.plan) }

type stepRef struct{ session, step int }

// writer is the plan that a controller was on when it wrote to a ledger.
type writer struct {
	plan *knownPlan // nil if it was on work outside the plans
	sure bool       // it had done more than read the plan
}

// attribution is what the sessions of a project share.
type attribution struct {
	*project
	out      Programme
	children map[string][]sent     // the dispatches to each session
	touched  map[string]*knownPlan // the first plan whose files each session uses

	// Sessions are followed one after another but may have overlapped, so these can lie in a controller's future.
	lastOpening  sent // the last use of a plan's file
	lastDispatch sent // the last dispatch to a task
}

// attribute places every dispatch, and the steps of every controller.
func (p *project) attribute() Programme {
	a := &attribution{
		project: p, children: map[string][]sent{}, touched: map[string]*knownPlan{},
		out: Programme{Dispatches: map[CallRef]Placement{}, Steps: map[string][]Placement{}},
	}
	a.findTouched()
	for i := range p.Sessions {
		c := controller{attribution: a, session: i}
		c.walk()
	}
	*p.clock = 0
	return a.out
}

func (a *attribution) findTouched() {
	refs := slices.SortedFunc(maps.Keys(a.uses), func(a, b CallRef) int {
		return cmp.Or(cmp.Compare(a.Session, b.Session), cmp.Compare(a.Step, b.Step), cmp.Compare(a.Call, b.Call))
	})
	for _, ref := range refs {
		id := a.Sessions[ref.Session].ID
		for _, t := range a.uses[ref].touches {
			if a.touched[id] == nil {
				a.touched[id] = a.asOf(a.planOf(t.location), a.Sessions[ref.Session].Steps[ref.Step].At)
			}
		}
	}
}

// planOf is the plan that a file is, or whose workspace holds it.
func (p *project) planOf(l location) *knownPlan {
	if l.kind != planFile {
		return p.workspacePlan(l)
	}
	if k := p.planAt(l); k.plausible() {
		return k
	}
	return nil
}

// ancestor is the dispatch under which a session was working at a time.
func (a *attribution) ancestor(session string, at int64) (above sent) {
	for i, d := range a.children[session] {
		if i == 0 || d.at <= at {
			above = d
		}
	}
	return above
}
