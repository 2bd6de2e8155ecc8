package sdd

import (
	"cmp"
	"slices"
)

// stage is how far a controller is with its plan.
type stage int

const (
	betweenTasks stage = iota // it has begun no task, or its last one has ended
	onTask                    // its tasks are under way
	wrappingUp                // the review of the whole branch has begun
)

// controller follows one session call by call, and keeps track of what it is working on.
type controller struct {
	*attribution
	session, step int
	now           int64
	turnStart     int64 // the time of the first step after the user's last prompt

	spot  // the plan it is on, and the tasks it was last on
	stage stage
	// otherPlan is a plan that it has read or written since it last worked on its own. It may turn to that next.
	otherPlan *knownPlan
	// activeThisTurn means that it has worked on its plan since the user's last prompt.
	// Until it does, the user may have asked for something else.
	activeThisTurn bool
	// outsidePlans means that it works on tasks that are in none of the project's plans.
	outsidePlans bool
	// implementerUnplaced means that its last implementer matched no task, so the reviews that follow match none either.
	implementerUnplaced bool

	dispatched dispatchedWork
	cues       []cue
}

// walk follows the whole session.
func (c *controller) walk() {
	session := &c.Sessions[c.session]
	for i := range session.Steps {
		step := &session.Steps[i]
		c.step = i
		if step.Prompt {
			c.activeThisTurn, c.turnStart = false, step.At
		}
		for j := range step.Calls {
			c.now = cmp.Or(step.Calls[j].At, step.At)
			*c.clock = c.now
			c.followCall(&step.Calls[j], CallRef{c.session, i, j})
		}
	}
	if session.Parent == "" && slices.ContainsFunc(c.cues, func(q cue) bool { return q.plan != nil }) {
		c.out.Steps[session.ID] = placeSteps(session.Steps, c.cues)
	}
}

func (c *controller) followCall(call *Call, ref CallRef) {
	session := &c.Sessions[c.session]
	c.plan = cmp.Or(c.plan, c.ancestor(session.ID, c.now).plan)
	switch {
	case call.Action == DispatchAction:
		c.out.Dispatches[ref] = c.dispatch(call)
	case call.Action == TodoAction && !call.Failed && session.Parent == "":
		c.todos(call.Todos) // a subagent's list holds the steps of its one task
	default:
		c.follow(c.uses[ref])
	}
}

// enter makes a plan the controller's own, and marks the turn as spent on it.
func (c *controller) enter(k *knownPlan) {
	changed := k != c.plan
	if changed {
		c.spot, c.stage, c.implementerUnplaced = spot{plan: k}, betweenTasks, false
	}
	if changed || !c.activeThisTurn {
		c.cue(cue{spot: spot{k, when(c.stage == onTask, c.tasks)}, passing: true})
	}
	c.otherPlan, c.outsidePlans, c.activeThisTurn = nil, false, true
}

// beginTasks moves the controller to tasks that are now under way. Without tasks it only enters the plan.
func (c *controller) beginTasks(s spot) {
	c.enter(s.plan)
	if len(s.tasks) == 0 {
		return
	}
	c.cue(cue{spot: s})
	for _, task := range s.tasks {
		s.plan.record(task).ended = false
	}
	c.spot, c.stage, c.implementerUnplaced = s, onTask, false
}

// endTasks notes that the controller has closed tasks. Another task that is under way stays so.
func (c *controller) endTasks(s spot) {
	c.enter(s.plan)
	if len(s.tasks) == 0 {
		return
	}
	c.cue(cue{spot: s, ends: true})
	for _, task := range s.tasks {
		s.plan.record(task).ended = true
	}
	if c.stage == onTask && !slices.ContainsFunc(c.tasks, func(i int) bool { return slices.Contains(s.tasks, i) }) {
		return
	}
	c.putTaskDown()
	c.spot, c.implementerUnplaced = s, false
}

func (c *controller) putTaskDown() {
	if c.stage == onTask {
		c.stage = betweenTasks
	}
}

// leavePlans moves the controller to work that is in none of the project's plans.
func (c *controller) leavePlans() {
	c.spot, c.stage, c.otherPlan, c.outsidePlans = spot{}, betweenTasks, nil, true
	c.cue(cue{})
}
