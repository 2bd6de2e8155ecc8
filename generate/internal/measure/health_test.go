package measure_test

import (
	"fmt"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

func steps(s *mockdb.Session, n int) *mockdb.Session {
	for range n {
		s.Step(mockdb.Step{})
	}
	return s
}

func points(h *report.Health, name string) *float64 {
	for _, signal := range h.Signals {
		if signal.Name == name {
			return signal.Points
		}
	}
	return nil
}

func TestEachHealthRule(t *testing.T) {
	failed, retried := mockdb.Step{Error: "overloaded"}, mockdb.Step{Retry: 4 * time.Second}
	good, bad := mockdb.Read(root+"/a", ""), mockdb.Call{Tool: "read", Error: "File not found"}
	for name, c := range map[string]struct {
		script func(*mockdb.Session)
		signal string
		points float64
		score  float64
	}{
		"clean":         {func(s *mockdb.Session) { steps(s, 2) }, "errors", 30, 100},
		"one error":     {func(s *mockdb.Session) { steps(s, 1).Step(failed) }, "errors", 10, 80},
		"an abort":      {func(s *mockdb.Session) { steps(s, 1).Step(mockdb.Step{Aborted: true}) }, "errors", 10, 80},
		"two errors":    {func(s *mockdb.Session) { s.Step(failed).Step(failed) }, "errors", 0, 70},
		"reverted":      {func(s *mockdb.Session) { steps(s, 2).Revert() }, "revert", 0, 75},
		"last reverted": {func(s *mockdb.Session) { steps(steps(s, 2).Idle(time.Minute).Prompt("more"), 2).Revert() }, "revert", 12.5, 87.5},
		"one retry":     {func(s *mockdb.Session) { steps(s, 1).Step(retried) }, "retries", 10, 95},
		"four retries":  {func(s *mockdb.Session) { s.Step(retried).Step(retried).Step(retried).Step(retried) }, "retries", 0, 85},
		"a failed tool": {func(s *mockdb.Session) { steps(s.Step(calling(good, good, bad)), 1) }, "tool_success", 10, 95},
		"non-zero exit": {func(s *mockdb.Session) { steps(s.Step(calling(mockdb.Call{Tool: "bash", Exit: 1})), 1) }, "tool_success", 15, 100},
		"1 step":        {func(s *mockdb.Session) { steps(s, 1) }, "steps", 10, 95},
		"15 steps":      {func(s *mockdb.Session) { steps(s, 15) }, "steps", 15, 100},
		"16 steps":      {func(s *mockdb.Session) { steps(s, 16) }, "steps", 8, 93},
		"30 steps":      {func(s *mockdb.Session) { steps(s, 30) }, "steps", 8, 93},
		"31 steps":      {func(s *mockdb.Session) { steps(s, 31) }, "steps", 0, 85},
	} {
		t.Run(name, func(t *testing.T) {
			h := measured(t, mockdb.V2, func(p *mockdb.Project) { c.script(p.Session("Work")) }).Health
			near(t, c.signal, *points(h, c.signal), c.points)
			near(t, "score", h.Score, c.score)
		})
	}
}

func TestRetriesThatCannotShowAreNotScoredAsClean(t *testing.T) {
	h := measured(t, mockdb.V1, func(p *mockdb.Project) { steps(p.Session("Work"), 1).Step(mockdb.Step{Error: "overloaded"}) }).Health
	if points(h, "retries") != nil {
		t.Error("retries are scored")
	}
	near(t, "score", h.Score, 100*65.0/85)
}

func TestDispatchesAreJudgedAgainstTheirRole(t *testing.T) {
	run := func(lengths ...int) []report.Session {
		return measured(t, mockdb.V2, func(p *mockdb.Project) {
			c := startPlan(p, len(lengths))
			for i, n := range lengths {
				c.Step(calling(mockdb.Dispatch(fmt.Sprintf("Implement Task %d", i+1), func(s *mockdb.Session) { steps(s, n) })))
			}
		}).SessionList[1:]
	}
	for i, s := range run(40, 40, 40, 100, 170) {
		near(t, s.Title, *points(s.Health, "steps"), []float64{15, 15, 15, 8, 0}[i])
	}
	if s := run(40, 170)[1]; points(s.Health, "steps") != nil {
		t.Error("two runs were enough to judge one")
	}
}

func TestATaskIsNotBlamedForItsControllersTurn(t *testing.T) {
	tasks := measured(t, mockdb.V2, func(p *mockdb.Project) {
		c := startPlan(p, 2)
		c.finish(1, 1, 1, 0)
		c.note(2, "in progress")
		c.Step(mockdb.Step{Error: "overloaded"})
		c.note(2, "complete")
	}).Plans[0].Tasks
	near(t, "with subagents", *tasks[0].Health, 100)
	near(t, "without", *tasks[1].Health, 100*65.0/85)
}
