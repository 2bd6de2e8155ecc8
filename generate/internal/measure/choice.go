package measure

import (
	"cmp"
	"maps"
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
	"octimings/sdd/term"
)

type choiceKey struct {
	role          term.Role
	model, effort string
}

// choiceTally gathers the work of one model, at one effort, in one role.
type choiceTally struct {
	usage         report.Usage
	tasks         map[*worklog.Task]*report.Usage
	runs          []report.Usage
	judged, first int // the tasks with a known result that it was the first to work on, and those that passed at once
}

// sumChoices compares the models that did each role.
func sumChoices(v *view, reported map[*worklog.Task]*report.Task) (list []report.Choice) {
	tallies := map[choiceKey]*choiceTally{}
	type turnAt struct {
		task *worklog.Task
		role term.Role
	}
	taken := map[turnAt]bool{}
	for _, l := range v.lanes {
		for i, part := range byChoice(l) {
			t := entry(tallies, part.key)
			if t.tasks == nil {
				t.tasks = map[*worklog.Task]*report.Usage{}
			}
			t.usage.Add(part.usage)
			t.runs = append(t.runs, part.usage)
			for j, task := range l.tasks {
				entry(t.tasks, task).Add(share{j, len(l.tasks)}.of(part.usage))
				known := reported[task] != nil && reported[task].FirstPass != nil
				if at := (turnAt{task, l.role}); known && i == 0 && !taken[at] && (l.role == term.Implement || l.role == term.Review) {
					taken[at], t.judged, t.first = true, t.judged+1, t.first+count(*reported[task].FirstPass)
				}
			}
		}
	}
	for key, t := range tallies {
		list = append(list, t.report(key))
	}
	slices.SortFunc(list, func(a, b report.Choice) int {
		return cmp.Or(slices.Index(term.Roles, a.Role)-slices.Index(term.Roles, b.Role), heavier(a.Usage, b.Usage),
			cmp.Compare(a.Model, b.Model), cmp.Compare(a.Effort, b.Effort))
	})
	return list
}

type choiceUsage struct {
	key   choiceKey
	usage report.Usage
}

// byChoice sums a lane's steps by model and effort, with the one that made most calls first.
func byChoice(l *keptLane) (list []choiceUsage) {
	for _, st := range l.steps {
		if st.ByPerson {
			continue
		}
		key := choiceKey{l.role, st.model.name, st.Effort}
		i := slices.IndexFunc(list, func(c choiceUsage) bool { return c.key == key })
		if i < 0 {
			i, list = len(list), append(list, choiceUsage{key: key})
		}
		list[i].usage.Add(st.usage())
	}
	slices.SortStableFunc(list, func(a, b choiceUsage) int { return b.usage.ModelCalls - a.usage.ModelCalls })
	return list
}

func (t *choiceTally) report(key choiceKey) report.Choice {
	cases := t.runs
	if len(t.tasks) > 0 {
		cases = nil
		for _, u := range t.tasks {
			cases = append(cases, *u)
		}
	}
	return report.Choice{Role: key.role, Model: key.model, Effort: key.effort, Usage: t.usage, Tasks: len(t.tasks), Runs: len(t.runs),
		MedianCost:    medianOf(cases, func(u report.Usage) float64 { return u.Cost.Total() }),
		MedianSeconds: medianOf(cases, func(u report.Usage) float64 { return u.Seconds }), FirstPass: wilson(t.first, t.judged)}
}

// pricedModels lists, by name, each model with a price that the view used or that the user asked about.
func pricedModels(v *view, asked []fact.Model) map[string]fact.Model {
	priced := map[string]fact.Model{}
	add := func(m *model) {
		if m.price != nil {
			priced[m.name] = m.id
		}
	}
	var last *model
	for _, st := range v.steps {
		if st.model != last && !st.ByPerson {
			last = st.model
			add(last)
		}
	}
	for _, id := range asked {
		add(v.work.prices.findListed(id))
	}
	return priced
}

// whatIf prices each role's tokens at each model's list price.
func whatIf(v *view, priced map[string]fact.Model) (list []report.WhatIf) {
	byRole := map[term.Role][]*keptLane{}
	for _, l := range v.lanes {
		byRole[l.role] = append(byRole[l.role], l)
	}
	names := slices.Sorted(maps.Keys(priced))
	for _, role := range term.Roles {
		for _, name := range names {
			row := report.WhatIf{Role: role, Model: name}
			for _, l := range byRole[role] {
				row.Dollars += costOn(v.work.prices.findAlternative(l.session, priced[name]), l)
			}
			if len(byRole[role]) > 0 {
				list = append(list, row)
			}
		}
	}
	return list
}

// costOn is what a lane's tokens cost at a price. Only tiers make it depend on how they were divided into calls.
func costOn(p *price.Price, l *keptLane) (dollars float64) {
	if len(p.Tiers) == 0 {
		return listCost(p, l.usage.Tokens)
	}
	for _, st := range l.steps {
		dollars += estimate(p, st.Step)
	}
	return dollars
}
