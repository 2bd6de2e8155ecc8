package measure_test

import (
	"testing"
	"time"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/measure"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// second is a time, in seconds from the start of the mock sessions.
func second(n int64) int64 { return mockdb.Start.UnixMilli() + 1000*n }

// requestAt is a step of acme/large that takes a second, or as long as its calls.
func requestAt(start int64, k fact.Tokens, calls ...worklog.Call) worklog.Step {
	st := worklog.Step{Step: fact.Step{Start: second(start), Replied: second(start + 1), End: second(start + 1),
		Model: fact.Model{Provider: "acme", ID: "large"}, Tokens: k}, Calls: calls}
	for _, c := range calls {
		st.End = max(st.End, c.End)
	}
	return st
}

func readAt(start int64, tokens int32) worklog.Call {
	return worklog.Call{File: "a.go", Call: fact.Call{Tool: "read", Kind: fact.ReadTool, Span: fact.Span{Start: second(start), End: second(start)}, OutputBytes: 4 * tokens}}
}

func altered(st worklog.Step, alter func(*worklog.Step)) worklog.Step {
	alter(&st)
	return st
}

// traced measures a log of one session, for the records that the mock database cannot write.
func traced(t *testing.T, s fact.Session, filter report.Filter, steps ...worklog.Step) *report.Project {
	t.Helper()
	table, err := price.Parse("test", []byte(prices))
	if err != nil {
		t.Fatal(err)
	}
	s.ID = "ses_1"
	log := &worklog.Log{Sessions: []worklog.Session{{Session: s, Steps: steps, PriceIDs: []string{"gift"}, Purposes: []worklog.Purpose{{}}}},
		Prices: []worklog.Price{{ID: "gift", Model: fact.Model{Provider: "acme", ID: "gift"}, Price: price.Price{Free: true}}}}
	return measure.Project(log, measure.Options{IdleThreshold: 5 * time.Minute, Zone: time.UTC, Now: mockdb.Start.AddDate(1, 0, 0),
		Filter: filter, Prices: func() price.Book { return price.Book{table} }}).Project
}

func TestSourcesOfUnusualSteps(t *testing.T) {
	type k = fact.Tokens
	reverted := func(st *worklog.Step) { st.Reverted = true }
	failed := func(st *worklog.Step) { st.Outcome, st.Failure = fact.Failed, &fact.Failure{} }
	compaction := func(st *worklog.Step) { st.Compaction = true }
	dispatch := worklog.Call{Call: fact.Call{Tool: "task", Kind: fact.DispatchTool, Span: fact.Span{Start: second(1), End: second(600)}, Dispatch: &fact.Dispatch{}}}
	plain, fork := fact.Session{Created: second(0)}, fact.Session{Created: second(5), Fork: true}
	for name, c := range map[string]struct {
		session fact.Session
		steps   []worklog.Step
		want    map[string]float64
	}{
		"each of a step's replies has its own context": {plain, []worklog.Step{
			altered(requestAt(0, k{Input: 1100, CacheRead: 1000}, readAt(1, 100)), func(st *worklog.Step) {
				st.Billing = &fact.Billing{Charged: st.Tokens, Replies: []k{{Input: 1000}, {Input: 100, CacheRead: 1000}}}
			}), requestAt(2, k{CacheRead: 1100}),
		}, map[string]float64{"system": 1000 * (input + 2*cached), "tool read": 100 * (input + cached)}},
		"a reverted turn leaves the context, and is no system prompt": {plain, []worklog.Step{
			requestAt(0, k{Input: 1000}, readAt(1, 100)), requestAt(2, k{Input: 100, CacheRead: 1000}),
			altered(requestAt(4, k{Input: 10, CacheRead: 1100}), reverted), altered(requestAt(6, k{Input: 5000, CacheRead: 1110}), reverted),
			requestAt(8, k{CacheRead: 1100}),
		}, map[string]float64{"system": 1000 * (input + 4*cached), "tool read": 100 * (input + 3*cached), "unknown": 5010*input + 10*cached}},
		"a failed request does not hide the wait for a subagent": {plain, []worklog.Step{
			requestAt(0, k{Input: 1000}, dispatch), altered(requestAt(601, k{}), failed), requestAt(603, k{Input: 1000}),
		}, map[string]float64{"system": 1000 * (input + cached), "cache_miss subagent": 1000 * (input - cached)}},
		"a subagent before a compaction does not explain a pause after it": {plain, []worklog.Step{
			requestAt(0, k{Input: 1000}, dispatch), altered(requestAt(601, k{Input: 10}), compaction), requestAt(1000, k{Input: 1000}),
		}, map[string]float64{"system": 1000 * (input + cached), "compaction": 10 * input, "cache_miss pause": 1000 * (input - cached)}},
		"the cache expires during retries": {plain, []worklog.Step{
			requestAt(0, k{Input: 1000}), altered(requestAt(2, k{Input: 1000}), func(st *worklog.Step) {
				st.Retries, st.FirstToken, st.Replied, st.End = 1, second(400), second(401), second(401)
			}),
		}, map[string]float64{"system": 1000 * (input + cached), "cache_miss pause": 1000 * (input - cached)}},
		"reasoning is thinking even where no input is recorded": {plain, []worklog.Step{requestAt(0, k{Output: 10, Reasoning: 30})},
			map[string]float64{"reply": 10 * output, "thinking": 30 * output}},
		"a free model has no misses": {plain, []worklog.Step{
			altered(requestAt(0, k{Input: 1000}), func(st *worklog.Step) { st.Model.ID = "gift" }),
			altered(requestAt(2, k{Input: 1000}), func(st *worklog.Step) { st.Model.ID = "gift" }),
		}, map[string]float64{"system": 0}},
		"a fork begins with what it copied": {fork, []worklog.Step{requestAt(6, k{Input: 20_000})},
			map[string]float64{"system": 15_000 * input, "unknown fork": 5000 * input}},
		"a fork that stands in for its original begins as that did": {fork, []worklog.Step{requestAt(0, k{Input: 20_000})},
			map[string]float64{"system": 20_000 * input}},
		"a fork that is compacted at once still has a system prompt": {fork, []worklog.Step{
			altered(requestAt(6, k{Input: 10}), compaction), requestAt(8, k{Input: 16_000}),
		}, map[string]float64{"system": 15_000 * input, "compaction": 1010 * input}},
	} {
		p := traced(t, c.session, report.Filter{}, c.steps...)
		wantSources(t, name, p, c.want)
		if peak := p.SessionList[0].Context.Peak; c.steps[0].Billing != nil && peak != 1100 {
			t.Errorf("%s: the largest context is %d", name, peak)
		}
	}
}

func TestAFilesTokensAreThoseOfTheReadsThatAreKept(t *testing.T) {
	p := traced(t, fact.Session{Created: second(0)}, report.Filter{Since: report.Time(second(2))},
		requestAt(0, fact.Tokens{Input: 1000}, readAt(1, 5000)), requestAt(2, fact.Tokens{Input: 5000, CacheRead: 1000}, readAt(3, 100)),
		requestAt(4, fact.Tokens{Input: 100, CacheRead: 6000}))
	if f := p.Files[0]; f.Reads != 1 || f.ResultTokens != 100 {
		t.Errorf("the file is %+v", f)
	}
}
