package measure

import (
	"cmp"
	"fmt"
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// A finding is shown only if it has this much at stake, and this share of the project's cost
// or time. A blocked task needs neither: it stops the plan.
const (
	minDollars = 0.10
	minSeconds = 600
	minStake   = 0.01
)

const (
	topFindings  = 5
	casesPerRule = 5
	// minOverlap is the share of a finding that others must have claimed for it to say so. Less is not worth a sentence.
	minOverlap = 0.1
)

// evidence is what findings are drawn from: a project's figures, and the work behind them.
type evidence struct {
	*report.Project
	view   *view
	bill   *bill
	loops  []loop
	priced map[string]fact.Model // by the name of a model
	tasks  []taskLanes
}

// taskLanes is a task of the report with its kept lanes.
type taskLanes struct {
	*report.Task
	ref   report.Ref
	lanes []*keptLane
}

// rules lists the rules for findings, the most particular cause first. No dollar is in two
// findings: each rule can claim only what those before it have left of a step's cost.
var rules = []func(evidence) []candidate{
	cacheMisses, heavySystemPrompt, largeOutputs, growingControllers,
	failingTools, failureLoops, fixLoops, reviewLoops, rereadFiles,
	blockedTasks, costlyTasks, costlierVersions, costlyReviews, cheaperModels, longWaits,
}

// candidate is a finding that a rule proposes, and the dollars that it would save.
type candidate struct {
	report.Finding
	steps []*step
	// saves is the dollars of a step that would be saved, given what is left of its cost.
	saves func(st *step, left float64) float64
	// floor is the dollars of those steps that would be spent anyway.
	floor float64
	// savesTime says that the steps would not happen at all, so that their time is saved in proportion.
	savesTime bool
}

// fraction saves the same share of whatever is left of each step.
func fraction(share float64) func(*step, float64) float64 {
	return func(_ *step, left float64) float64 { return left * share }
}

// purse holds the dollars of each step that findings have claimed.
type purse []float64

// value returns a candidate with its saving, and the dollars that it would claim of each of its steps.
func (p purse) value(c candidate) (f report.Finding, claims []float64) {
	f, claims = c.Finding, make([]float64, len(c.steps))
	f.Cost, f.Seconds = report.Cost{}, when(!c.savesTime, f.Seconds)
	var sum float64
	for i, st := range c.steps {
		left := max(0, st.cost.Total()-p[st.id])
		claims[i] = max(0, min(left, c.saves(st, left)))
		sum += claims[i]
	}
	aboveFloor := report.Ratio(max(0, sum-c.floor), sum)
	for i, st := range c.steps {
		claims[i] *= aboveFloor
		f.Cost = f.Cost.Plus(dollarOf(st).Times(claims[i]))
		if c.savesTime {
			f.Seconds += c.saves(st, 1) * st.seconds()
		}
	}
	return f, claims
}

// findings ranks what is worth changing by the share of cost or time at stake.
// The top ones are each of another kind; the rest follow them. The minor ones are too small to show.
func findings(e evidence) (top, rest, minor []report.Finding) {
	byStake := func(a, b report.Finding) int { return cmp.Compare(e.stake(b), e.stake(a)) }
	claimed, unclaimed := make(purse, e.view.work.stepCount), make(purse, e.view.work.stepCount)
	var found []report.Finding
	for _, rule := range rules {
		cases := rule(e)
		for i := range cases {
			cases[i].Finding, _ = claimed.value(cases[i])
		}
		slices.SortStableFunc(cases, func(a, b candidate) int { return byStake(a.Finding, b.Finding) })
		for rank, c := range cases {
			if rank >= casesPerRule {
				minor = append(minor, c.Finding)
				continue
			}
			f, claims := claimed.value(c) // again, since the cases before it have claimed their dollars
			if e.stake(f) < minStake && f.Kind != "blocked_task" {
				minor = append(minor, f)
				continue
			}
			if alone, _ := unclaimed.value(c); f.Cost.Total() < (1-minOverlap)*alone.Cost.Total() {
				f.Assumption += fmt.Sprintf(" On its own it comes to %s, of which other findings already count all but %s.", alone.Cost, f.Cost)
			}
			for i, st := range c.steps {
				claimed[st.id] += claims[i]
			}
			f.Share = report.Ratio(f.Cost.Total(), e.Cost.Total())
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, byStake)
	for _, f := range found {
		if len(top) < topFindings && !slices.ContainsFunc(top, func(g report.Finding) bool { return g.Kind == f.Kind }) {
			top = append(top, f)
		} else {
			rest = append(rest, f)
		}
	}
	return top, rest, minor
}

// stake is the greater of a finding's shares of the project's cost and of its time.
func (e evidence) stake(f report.Finding) (share float64) {
	if f.Cost.Total() >= minDollars {
		share = report.Ratio(f.Cost.Total(), e.Cost.Total())
	}
	if f.Seconds >= minSeconds {
		whole := e.Time.AggregateSeconds
		if f.Page == report.PageTimeline { // idle time comes on top of the work
			whole += f.Seconds
		}
		share = max(share, f.Seconds/whole)
	}
	return share
}

// tasksWithLanes lists the tasks of a report's plans, which are parallel to the view's.
func tasksWithLanes(v *view, plans []report.Plan) (list []taskLanes) {
	lanes := map[*worklog.Task][]*keptLane{}
	for _, l := range v.lanes {
		for _, t := range l.tasks {
			lanes[t] = append(lanes[t], l)
		}
	}
	for i, p := range v.plans {
		for j := range p.Tasks {
			t := &p.Tasks[j]
			list = append(list, taskLanes{&plans[i].Tasks[j], refOf(place{p, []*worklog.Task{t}}), lanes[t]})
		}
	}
	return list
}

// stepsOf lists the steps of the lanes that pass a test.
func stepsOf(lanes []*keptLane, test func(*keptLane) bool) (steps []*step) {
	for _, l := range lanes {
		if test(l) {
			steps = append(steps, l.steps...)
		}
	}
	return steps
}

func anyLane(*keptLane) bool { return true }

// stepsWhere lists the kept steps that pass a test.
func (e evidence) stepsWhere(test func(*step) bool) (steps []*step) {
	for _, st := range e.view.steps {
		if test(st) {
			steps = append(steps, st)
		}
	}
	return steps
}
