package measure

import (
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// costOf is what a step cost, given its model's list price or nil.
func costOf(st *worklog.Step, p *price.Price) report.Cost {
	switch {
	case needsEstimate(st) && p != nil:
		return report.Cost{Estimated: estimate(p, st)}
	case overcharged(st):
		return report.Cost{Recorded: st.Cost * fairShare(p, st)}
	}
	return report.Cost{Recorded: st.Cost}
}

func (st *step) unpriced() bool { return st.model.price == nil && needsEstimate(st.Step) }

func needsEstimate(st *worklog.Step) bool { return st.Cost == 0 && st.Tokens != fact.Tokens{} }

// estimate is what a step's tokens cost at a list price.
func estimate(p *price.Price, st *worklog.Step) (dollars float64) {
	if st.Billing == nil || st.Billing.Replies == nil {
		return listCost(p, st.Tokens)
	}
	for _, tokens := range st.Billing.Replies { // each has its own context tier
		dollars += listCost(p, tokens)
	}
	return dollars
}

// overcharged reports whether OpenCode charged some of the step's tokens twice.
func overcharged(st *worklog.Step) bool {
	return st.Cost > 0 && st.Billing != nil && st.Billing.Charged != st.Tokens
}

// fairShare is the part of an overcharged step's cost that it really had. Without a price it is all of it.
// Scaling, where subtracting would not, stays right when prices have changed since.
func fairShare(p *price.Price, st *worklog.Step) float64 {
	if p == nil || listCost(p, st.Billing.Charged) <= 0 {
		return 1
	}
	return listCost(p, st.Tokens) / listCost(p, st.Billing.Charged)
}

func listCost(p *price.Price, t fact.Tokens) float64 {
	return p.Cost(t.Input, t.Output, t.Reasoning, t.CacheRead, t.CacheWrite)
}
