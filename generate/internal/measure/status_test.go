package measure_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/measure"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

func statusOf(p *report.Project, later time.Duration, limits measure.Limits) *report.Snapshot {
	projects := []*report.Project{p}
	return measure.Status(&report.Report{Projects: projects, Total: measure.Total(projects)}, mockdb.Start.Add(later), limits)
}

// told words a status as "state phase tool" for each activity, with "?" if presumed and a closing "!" for the alarm.
func told(s *report.Snapshot) string {
	var words []string
	for _, u := range s.Sessions {
		for _, a := range u.Activities {
			words = append(words, strings.TrimSpace(fmt.Sprint(a.State, map[bool]string{true: "?"}[a.Presumed], " ", a.Phase, " ", a.Tool)))
		}
	}
	return strings.Join(words, ", ") + map[bool]string{true: "!"}[s.Alarm]
}

func open(calls ...mockdb.Call) mockdb.Step { return mockdb.Step{Crashed: true, Calls: calls} }

func subagentIn(call mockdb.Call) mockdb.Call {
	return mockdb.Dispatch("Work on "+call.Tool, func(s *mockdb.Session) { s.Step(open(call)) })
}

func TestStates(t *testing.T) {
	type session = mockdb.Session
	shell, question := mockdb.Bash("make", time.Second), mockdb.Call{Tool: "question"}
	patient := mockdb.Call{Tool: "bash", Input: mockdb.Input{"command": "make", "timeout": 7_200_000}}
	background := subagentIn(shell)
	background.Subagent.Background = true
	finishes := mockdb.Dispatch("Quick", func(s *session) { s.Step(mockdb.Step{}) })
	for name, c := range map[string]struct {
		script     func(*session)
		soon, late string // after twenty seconds, and after an hour
	}{
		"finished":          {func(s *session) { s.Step(calling(shell)).Step(mockdb.Step{}) }, "", ""},
		"aborted":           {func(s *session) { s.Step(mockdb.Step{Aborted: true, Calls: []mockdb.Call{shell}}) }, "", ""},
		"failed":            {func(s *session) { s.Step(mockdb.Step{Wait: time.Second, Error: "No."}) }, "", ""},
		"refused":           {func(s *session) { s.Step(calling(mockdb.Call{Tool: "bash", Rejected: true})) }, "", ""},
		"reverted":          {func(s *session) { s.Step(open(shell)).Revert() }, "", ""},
		"compacted at rest": {func(s *session) { s.Step(mockdb.Step{}).Compact(mockdb.Step{}) }, "", ""},
		"in the model":      {func(s *session) { s.Step(open()) }, "running model", "stalled model!"},
		"in a tool":         {func(s *session) { s.Step(open(shell)) }, "running tool bash", "stalled tool bash!"},
		"within a timeout":  {func(s *session) { s.Step(open(shell, patient)) }, "running tool bash", "running tool bash"},
		"between steps":     {func(s *session) { s.Step(calling(shell)) }, "running between_steps", "stalled between_steps!"},
		"compacted at work": {func(s *session) { s.Step(calling(shell)).Compact(mockdb.Step{}) }, "running between_steps", "stalled between_steps!"},
		"first prompt":      {func(s *session) { s.Prompt("Go") }, "running prompted", "stalled prompted!"},
		"next prompt":       {func(s *session) { s.Step(mockdb.Step{}).Idle(time.Second).Prompt("Go") }, "running prompted", "stalled prompted!"},
		"a plugin's notice": {func(s *session) { s.Step(mockdb.Step{}).Idle(time.Second).Notice("Note") }, "running prompted", ""},
		"a question":        {func(s *session) { s.Step(open(shell, question)) }, "waiting_for_answer tool question", "waiting_for_answer tool question!"},
		"an open edit":      {func(s *session) { s.Step(open(write(root+"/a", ""))) }, "running tool write", "waiting_for_approval? tool write!"},
		"an unwritten edit": {func(s *session) { s.Step(open(mockdb.Call{Tool: "write"})) }, "running tool write", "stalled tool write!"},
		"two deep": {func(s *session) { s.Step(open(subagentIn(subagentIn(question)))) },
			"waiting_for_answer tool question", "waiting_for_answer tool question!"},
		"side by side": {func(s *session) { s.Step(open(subagentIn(shell), subagentIn(question))) },
			"waiting_for_answer tool question, running tool bash", "waiting_for_answer tool question, stalled tool bash!"},
		"one of two silent": {func(s *session) { s.Step(open(subagentIn(mockdb.Call{Tool: "webfetch"}), subagentIn(patient))) },
			"running tool webfetch, running tool bash", "running tool bash, stalled tool webfetch"},
		"a finished subagent": {func(s *session) { s.Step(open(finishes)) }, "running tool task", "stalled tool task!"},
		"in the background":   {func(s *session) { s.Step(calling(background)).Idle(5 * time.Second).Step(mockdb.Step{}) }, "running tool bash", "stalled tool bash!"},
		"crashed and resumed": {func(s *session) {
			s.Step(mockdb.Step{Crashed: true, Down: 5 * time.Second, Calls: []mockdb.Call{subagentIn(question)}}).Prompt("Go on").Step(mockdb.Step{})
		}, "", ""},
	} {
		for _, schema := range []mockdb.Schema{mockdb.V1, mockdb.V2} {
			path := mockdb.Temp(t, schema, func(db *mockdb.DB) { c.script(db.Project(root).Session("Work")) })
			early := measureFile(t, path, root, after(20*time.Second))
			for later, want := range map[time.Duration]string{20 * time.Second: c.soon, time.Hour: c.late, 25 * time.Hour: ""} {
				// A report that was made earlier must tell the same as a fresh one.
				for _, p := range []*report.Project{early, measureFile(t, path, root, after(later))} {
					if got := told(statusOf(p, later, measure.Limits{})); got != want {
						t.Errorf("%s, schema %d, after %v: %q, want %q", name, schema, later, got, want)
					}
				}
			}
		}
	}
}

// measuredLog measures one top-level session that is given as facts.
func measuredLog(s worklog.Session, later time.Duration, tweaks ...func(*measure.Options)) *report.Project {
	s.ID, s.Created, s.Purposes = "ses_a", mockdb.Start.UnixMilli(), []worklog.Purpose{{}}
	o := measure.Options{IdleThreshold: 5 * time.Minute, Zone: time.UTC, Now: mockdb.Start.Add(later), Prices: func() price.Book { return nil }}
	for _, tweak := range tweaks {
		tweak(&o)
	}
	return measure.Project(&worklog.Log{Sessions: []worklog.Session{s}, People: worklog.People{{Label: s.Person}}}, o).Project
}

func TestStatesFromRecordedApprovalsAndIdleness(t *testing.T) {
	start := mockdb.Start.UnixMilli()
	in := func(kind fact.ToolKind, approval fact.Span) worklog.Session {
		call := worklog.Call{File: "a", Call: fact.Call{Tool: "x", Kind: kind, Span: fact.Span{Start: start, End: start}, Outcome: fact.Crashed, Approval: approval}}
		return worklog.Session{Steps: []worklog.Step{{Step: fact.Step{Start: start, End: start, Outcome: fact.Crashed}, Calls: []worklog.Call{call}}}}
	}
	closing := in(fact.ShellTool, fact.Span{})
	closing.Steps[0].Calls[0].Outcome = fact.OK
	allowed := in(fact.EditTool, fact.Span{})
	allowed.Steps[0].Calls[0].Unprompted = true
	for want, s := range map[string]worklog.Session{
		"waiting_for_approval tool x!": in(fact.ShellTool, fact.Span{Start: start + 5}),
		"running tool x":               in(fact.EditTool, fact.Span{Start: start + 5, End: start + 3_590_000}),
		"stalled between_steps!":       closing,
		"stalled tool x!":              allowed,
		"":                             {Session: fact.Session{Prompts: []fact.Prompt{{At: start}}, IdleAt: start + 5}},
	} {
		p := measuredLog(s, time.Hour)
		if got := told(statusOf(p, time.Hour, measure.Limits{})); got != want {
			t.Errorf("%q, want %q", got, want)
		}
		if goesOn := strings.Contains(want, "ing"); p.SessionList[0].Running != goesOn {
			t.Errorf("%q, and yet the report has running = %v", want, !goesOn)
		}
	}
}

func TestStatusFigures(t *testing.T) {
	script := func(p *mockdb.Project) {
		p.Session("Earlier").Step(mockdb.Step{Cost: 100})
		c := startPlan(p, 5)
		for task := 1; task <= 3; task++ {
			c.finish(task, 10, 1, 0)
		}
		c.Idle(2 * time.Hour).Prompt("Go on")
		c.Step(open(mockdb.Dispatch("Implement Task 4", func(s *mockdb.Session) {
			s.Step(mockdb.Step{Cost: 2, Tokens: mockdb.Tokens{Input: 100, CacheRead: 900}}).Step(open(mockdb.Bash("make", time.Second)))
		})))
	}
	const later = 2*time.Hour + 15*time.Minute
	p := measured(t, mockdb.V1, script, after(later))
	s := statusOf(p, later, measure.Limits{Budget: new(135.0)})
	if len(s.Sessions) != 1 || len(s.Forecasts) != 1 || s.Alarm || !statusOf(p, later, measure.Limits{Budget: new(134.99)}).Alarm {
		t.Fatalf("the status is %+v", s)
	}
	if u := s.Sessions[0]; u.Title != "Run the plan" || u.Session == u.ID || *u.Plan != planFile || *u.Task != "4" || u.Role != report.Implement || u.Context != 1000 {
		t.Errorf("the session is %+v", u)
	}
	near(t, "last hour", s.LastHour.Cost.Total(), 2)
	near(t, "last hour, an hour later", statusOf(p, later+time.Hour, measure.Limits{}).LastHour.Cost.Total(), 0)
	latest := p.Live.Latest
	if p.SessionList[latest.Sessions[0]].Title != "Run the plan" || len(latest.Sessions) != 8 || *latest.Task != "4" {
		t.Errorf("the latest session is %+v", latest)
	}

	for want, tweak := range map[string]func(*measure.Options){
		"stalled tool bash!": func(o *measure.Options) { o.Stall = time.Minute },
		"running tool bash":  func(o *measure.Options) { o.Filter.Plan, o.Filter.Session = "cart", s.Sessions[0].Session },
		"":                   func(o *measure.Options) { o.Filter.Branch = "other" },
	} {
		if got := told(statusOf(measured(t, mockdb.V1, script, after(later), tweak), later, measure.Limits{})); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestAPresumedApprovalGoesOnInTheReportToo(t *testing.T) {
	p := measured(t, mockdb.V2, caughtIn(write(root+"/a", "")), after(3*time.Hour))
	if len(p.Stalls) != 1 || p.Time.ActiveSeconds > 5 {
		t.Fatalf("stalls %+v, time %+v", p.Stalls, p.Time)
	}
	if stall := p.Stalls[0]; !stall.Presumed || !stall.Ongoing || stall.Seconds < 3*3600-60 {
		t.Errorf("the stall is %+v", stall)
	}
}

func TestStatusKeepsToOnePerson(t *testing.T) {
	start := mockdb.Start.UnixMilli()
	s := worklog.Session{Person: "person-a", Steps: []worklog.Step{{Step: fact.Step{Start: start, End: start, Outcome: fact.Crashed}}}}
	for person, want := range map[string]string{"Person-A": "stalled model!", "person-b": ""} {
		p := measuredLog(s, time.Hour, func(o *measure.Options) { o.Filter.Person = person })
		if got := told(statusOf(p, time.Hour, measure.Limits{})); got != want {
			t.Errorf("for %s: %q, want %q", person, got, want)
		}
	}
}
