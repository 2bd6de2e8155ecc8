package measure

import (
	"cmp"
	"slices"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/timeline"
)

// modelTally gathers the calls to one model.
type modelTally struct {
	report.Model
	prices              []*price.Price // those that addPrice has seen
	latency, firstToken []int64        // in milliseconds
	generated           int64          // tokens, in the calls with a known first token
	writing             int64          // the milliseconds that those tokens took
}

// sumModels sums and times the calls to each model.
func sumModels(v *view) (list []report.Model) {
	tallies := map[string]*modelTally{}
	for _, st := range v.steps {
		if st.ByPerson {
			continue
		}
		t := entry(tallies, st.model.name)
		t.add(st)
		if needsEstimate(st.Step) {
			t.addPrice(st.model.price)
		}
	}
	for name, t := range tallies {
		t.Name, t.ErrorRate = name, report.Ratio(t.Errors, t.ModelCalls)
		t.Latency, t.FirstToken = spread(t.latency), spread(t.firstToken)
		t.TokensPerSecond = report.Ratio(float64(t.generated), seconds(t.writing))
		list = append(list, t.Model)
	}
	slices.SortFunc(list, func(a, b report.Model) int { return cmp.Or(heavier(a.Usage, b.Usage), cmp.Compare(a.Name, b.Name)) })
	return list
}

func (t *modelTally) add(st *step) {
	t.Add(st.usage())
	t.Errors += count(st.Outcome == fact.Failed)
	t.Retries += int(st.Retries)
	if st.Outcome != fact.OK {
		return
	}
	t.latency = append(t.latency, st.modelTime())
	if st.FirstToken != 0 {
		t.firstToken = append(t.firstToken, st.time.Activity[timeline.FirstToken])
		t.generated += st.Tokens.Generated()
		t.writing += min(st.Replied-st.FirstToken, st.modelTime()+st.time.Activity[timeline.Tools])
	}
}

// addPrice records a price that an estimate used. p may be nil.
func (t *modelTally) addPrice(p *price.Price) {
	if p == nil || slices.Contains(t.prices, p) {
		return
	}
	t.prices = append(t.prices, p)
	switch shown := shownPrice(p); {
	case t.Price == nil:
		t.Price = shown
	case !slices.Contains(t.ListPrices(), *shown):
		t.OtherPrices = append(t.OtherPrices, *shown)
	}
}

func shownPrice(p *price.Price) *report.Price {
	return &report.Price{Source: p.Source, Listing: fact.Model{Provider: p.Provider, ID: p.Model}.Name(),
		Free: p.Free, Input: p.Input, Output: p.Output, CacheRead: p.CacheRead, CacheWrite: p.CacheWrite}
}

// modelTime is the milliseconds that the step spent on its model.
func (st *step) modelTime() int64 {
	a := &st.time.Activity
	return a[timeline.FirstToken] + a[timeline.Thinking] + a[timeline.Generating]
}
