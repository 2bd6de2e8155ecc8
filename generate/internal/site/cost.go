package site

import (
	"cmp"
	"fmt"
	"slices"

	"octimings/generate/internal/report"
)

// TaskCostTable lists what the task chart draws, dearest first.
func (p *page) TaskCostTable() markup {
	t := table{key: "tasks", caption: "Cost per task"}
	items := slices.DeleteFunc(p.Project.items(), func(it item) bool { return it.ModelCalls == 0 && it.Cost.Total() == 0 && it.CommitCount == 0 })
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(b.Cost.Total(), a.Cost.Total()) })
	for _, it := range items {
		t.add(slices.Concat(
			[]cell{name("Task", link(it.link, it.title)), spent("Cost", it.Usage), it.meter(items[0].Cost.Total())},
			committedCells(it.Committed),
			[]cell{duration("Working time", it.Seconds), tokens("Tokens", it.Tokens.Total()), name("Plan", it.planTitle()).ifAny()},
		)...)
	}
	return t.render()
}

// breakdown is a table of usage by one thing.
func breakdown[T any](key, caption string, list []T, describe func(i int, of *T) (first cell, u report.Usage, colour string)) *table {
	t := &table{key: key, caption: caption}
	whole := largest(list, func(of *T) float64 {
		_, u, _ := describe(0, of)
		return u.Cost.Total()
	})
	for i := range list {
		first, u, colour := describe(i, &list[i])
		t.add(usageCells(first, u, colour, whole)...)
	}
	return t
}

// RoleTable is cost by role.
func (p *page) RoleTable() markup {
	return breakdown("roles", "Cost by role", p.Project.Roles, func(_ int, r *report.ByRole) (cell, report.Usage, string) {
		colour := "role-" + string(r.Role)
		return name("Role", swatch(colour)+explained(report.Label(r.Role), report.Meaning(r.Role))), r.Usage, colour
	}).render()
}

// ModelCostTable is cost by model.
func (p *page) ModelCostTable() markup {
	t := breakdown("models", "Cost by model", p.Project.Models, func(i int, m *report.Model) (cell, report.Usage, string) {
		return name("Model", swatch(seriesColour(i))+escape(m.Name)+tagIf(m.Price != nil && m.Price.Free && m.Cost.Estimated == 0, "free")), m.Usage, seriesColour(i)
	})
	for i, m := range p.Project.Models {
		t.rows[i].id = p.rowID(report.Ref{Model: m.Name})
		t.rows[i].cells = slices.Insert(t.rows[i].cells, 4,
			percent("Cache hit rate", m.Tokens.CacheHitRate()), count("Unpriced", m.UnpricedCalls).ifAny(),
			dollars("Recorded", report.Cost{Recorded: m.Cost.Recorded}).ifAny(),
			dollars("Estimated", report.Cost{Estimated: m.Cost.Estimated}).ifAny())
	}
	return t.render()
}

// AgentCostTable is cost by agent.
func (p *page) AgentCostTable() markup {
	return breakdown("agents", "Cost by agent", p.Project.Agents, func(_ int, a *report.Agent) (cell, report.Usage, string) {
		return name("Agent", p.agentName(a.Name)), a.Usage, "series-0"
	}).render()
}

// PersonTable is cost and time by person. It is empty unless the work is of several.
func (p *page) PersonTable() markup {
	t := breakdown("people", "Cost by person", p.Project.People, func(_ int, who *report.Person) (cell, report.Usage, string) {
		return name("Person", escape(who.Name)), who.Usage, "series-0"
	})
	for i, who := range p.Project.People {
		t.rows[i].cells = slices.Insert(t.rows[i].cells, 1, count("Sessions", who.Sessions))
		t.rows[i].cells = slices.Insert(t.rows[i].cells, 3, duration("Active", who.ActiveSeconds))
	}
	return t.render()
}

// BranchTable is cost by branch.
func (p *page) BranchTable() markup {
	return breakdown("branches", "Cost by branch", p.Project.Branches, func(_ int, b *report.Branch) (cell, report.Usage, string) {
		return name("Branch", cmp.Or(code(b.Name), explained("Unknown", "Nothing recorded says which branch this work was on."))), b.Usage, "series-0"
	}).render()
}

// DayTable is cost by day.
func (p *page) DayTable() markup {
	t := breakdown("days", "Cost by day", p.Project.Days, func(_ int, d *report.Day) (cell, report.Usage, string) {
		return name("Day", escape(d.Date)), d.Usage, "series-0"
	})
	for i, day := range p.Project.Days {
		t.rows[i].cells = slices.Insert(t.rows[i].cells, 2, duration("Active", day.ActiveSeconds))
	}
	return t.render()
}

// TokenTable is the five token buckets of each model.
func (p *page) TokenTable() markup {
	t := table{key: "tokens", caption: "Tokens by model"}
	for _, m := range p.Project.Models {
		n := m.Tokens
		t.add(name("Model", escape(m.Name)), tokens("Input", n.Input), tokens("Output", n.Output), tokens("Reasoning", n.Reasoning),
			tokens("Cache read", n.CacheRead), tokens("Cache write", n.CacheWrite), tokens("Tokens", n.Total()))
	}
	return t.render()
}

// PriceTable lists the prices that estimates used.
func (p *page) PriceTable() markup {
	t := table{key: "prices", caption: "Prices used"}
	rate := func(column string, usd float64) cell { return figure(column, usd, fmt.Sprintf("$%.4g", usd)) }
	for _, m := range p.Project.Models {
		for _, price := range m.ListPrices() {
			t.add(name("Model", escape(m.Name)+tagIf(price.Free, "free")), name("Listed as", escape(price.Listing)), text("Source", escape(price.Source)),
				rate("Input", price.Input), rate("Output", price.Output), rate("Cache read", price.CacheRead), rate("Cache write", price.CacheWrite))
		}
	}
	return t.render()
}
