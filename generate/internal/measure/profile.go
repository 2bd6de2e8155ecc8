package measure

import (
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
	"octimings/sdd/term"
)

// anatomy divides a task's cost into parts that share no dollar, and counts what lies behind each.
type anatomy struct {
	task *report.Task

	misses, failed, rework, large float64
	// rest is all other work: the calls that a task needs when nothing goes wrong.
	rest, restCalls float64
	// restOnUsual is the rest with each role's tokens on the model that usually does that role.
	restOnUsual float64

	missedCalls   int
	calls, errors [fact.LastToolKind + 1]int
	peak, resumed int64 // the largest context, and the largest that a fix resumed
}

// dissect makes the anatomy of each task that has kept work. The tasks are the report's.
func dissect(v *view, b *bill, tasks map[*worklog.Task]*report.Task) map[*worklog.Task]*anatomy {
	usual := findUsualModels(v)
	all := map[*worklog.Task]*anatomy{}
	for _, l := range v.lanes {
		for _, t := range l.tasks {
			if tasks[t] == nil {
				continue
			}
			if all[t] == nil {
				all[t] = &anatomy{task: tasks[t]}
			}
			all[t].addLane(l, b, v.work.prices.findAlternative(l.session, usual[l.role]))
		}
	}
	return all
}

// findUsualModels returns the model that made most of each role's calls on tasks.
func findUsualModels(v *view) map[term.Role]fact.Model {
	type use struct {
		role  term.Role
		model fact.Model
	}
	calls, best, usual := map[use]int{}, map[term.Role]int{}, map[term.Role]fact.Model{}
	for _, l := range v.lanes {
		u := use{l.role, l.steps[len(l.steps)-1].model.id}
		if calls[u] += len(l.steps) * min(1, len(l.tasks)); calls[u] > best[l.role] {
			best[l.role], usual[l.role] = calls[u], u.model
		}
	}
	return usual
}

func (a *anatomy) addLane(l *keptLane, b *bill, usual *price.Price) {
	part := 1 / float64(len(l.tasks))
	if l.role == term.Fix && l.dispatch.resumed {
		a.resumed = max(a.resumed, l.steps[0].contextSize())
	}
	for _, st := range l.steps {
		traced := &b.steps[st.id]
		a.peak = max(a.peak, st.contextSize())
		a.missedCalls += count(traced.missed != report.NoMiss)
		for i := range st.Calls {
			a.calls[st.Calls[i].Kind]++
			a.errors[st.Calls[i].Kind] += count(st.Calls[i].Outcome == fact.Failed)
		}
		left := (st.cost.Total() - traced.miss - traced.large) * part
		failed := failedShare(st, "")
		a.misses += traced.miss * part
		a.large += traced.large * part
		a.failed += left * failed
		if left *= 1 - failed; l.rework {
			a.rework += left
			continue
		}
		a.rest += left
		a.restCalls += (1 - failed) * part
		a.restOnUsual += left * relativePrice(st, usual, st.model.price)
	}
}

// failedShare is the share of a step's calls that failed, and so the share of the step that was in vain.
// Only the failures of one tool count, if it is named.
func failedShare(st *step, tool string) float64 {
	failed := 0
	for i := range st.Calls {
		failed += count(st.Calls[i].Outcome == fact.Failed && (tool == "" || st.Calls[i].Tool == tool))
	}
	return report.Ratio(failed, len(st.Calls))
}

// relativePrice is what a step's tokens cost at one price over what they cost at its own. It is 1 if either is unknown.
func relativePrice(st *step, other, own *price.Price) float64 {
	if other == own || other == nil || own == nil || listCost(own, st.Tokens) == 0 {
		return 1
	}
	return listCost(other, st.Tokens) / listCost(own, st.Tokens)
}

func (a *anatomy) profile() report.Profile {
	t := a.task
	p := report.Profile{Cost: t.Cost.Total(), Seconds: t.Seconds, ModelCalls: float64(t.ModelCalls), ToolCalls: float64(t.ToolCalls),
		MeanContext: report.Ratio(t.Tokens.Context(), int64(t.ModelCalls)), PeakContext: float64(a.peak), FixRounds: float64(t.FixRounds)}
	for _, errors := range a.errors {
		p.FailedCalls += float64(errors)
	}
	if len(t.Models) > 0 {
		p.Model = t.Models[0].Model
	}
	return p
}
