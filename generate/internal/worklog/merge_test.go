package worklog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"octimings/generate/internal/fact"
	"octimings/sdd/term"
)

// paid is a step of a second that begins some seconds into the morning, and costs as many dollars.
func paid(second int64) Step {
	start := morning + second*1000
	return Step{AgentVersion: Undefined, Step: fact.Step{Start: start, End: start + 900, Agent: "build", Model: large, Cost: float64(second), Tokens: fact.Tokens{Input: second}}}
}

func session(id, person string, seconds ...int64) Session {
	s := Session{Session: fact.Session{ID: id, Created: morning}, Saves: []SaveRecord{{PersonID: person}}, Purposes: []Purpose{{}}}
	for _, second := range seconds {
		s.Steps = append(s.Steps, paid(second))
	}
	return s
}

// placed returns the session with all its steps on a task.
func (s Session) placed(plan, task string) Session {
	s.Purposes, s.Steps = []Purpose{{}, {Plan: plan, Tasks: []string{task}}}, slices.Clone(s.Steps)
	for i := range s.Steps {
		s.Steps[i].Purpose = 1
	}
	return s
}

func (s Session) forkedAt(second int64) Session {
	s.Fork, s.Created = true, morning+second*1000
	return s
}

func logOf(sessions ...Session) *Log { return &Log{Sessions: sessions} }

func planOf(tasks ...Task) *Log {
	return &Log{Plans: []Plan{{Path: cart, Title: "Cart", Tasks: tasks}}}
}

// task has a status since some second of the morning. At zero it has no date.
func task(id string, status term.Status, evidence term.Evidence, second int64) Task {
	t := Task{ID: id, State: State{Status: status, Evidence: evidence}}
	if second > 0 {
		t.History = []State{{At: morning + second*1000, Status: status, Evidence: evidence}}
	}
	return t
}

func pending(id string) Task { return task(id, term.Pending, term.NoEvidence, 0) }

// outline words a log: its sessions with the cost and task of each step, and its plans with their tasks.
func outline(merged *Log) string {
	log := resolvePlans(merged)
	var parts []string
	for _, s := range log.Sessions {
		text := s.ID + " by " + s.Saves[0].PersonID + ":"
		for _, st := range s.Steps {
			text += fmt.Sprintf(" $%g", st.Cost)
			if purpose := s.Purposes[st.Purpose]; purpose.Plan != "" {
				text += fmt.Sprint(purpose.Tasks)
			}
		}
		if s.Unitemised > 0 {
			text += fmt.Sprintf(" and $%g", s.Unitemised)
		}
		parts = append(parts, text)
	}
	for _, p := range log.Plans {
		var tasks []string
		for _, t := range p.Tasks {
			tasks = append(tasks, t.ID+" "+string(t.Status)+strings.Repeat(" unlisted", oneIf(t.Unlisted)))
		}
		parts = append(parts, strings.Join(tasks, ", "))
	}
	return strings.Join(parts, "; ")
}

func TestMergeRules(t *testing.T) {
	unfinished := session("a", "one", 1, 2)
	unfinished.Steps[1].Outcome, unfinished.Steps[1].Cost, unfinished.Steps[1].End = fact.Crashed, 0, unfinished.Steps[1].Start+1
	afterRevert := session("a", "one", 1, 3)
	afterRevert.Unitemised = 2.5
	retried := session("a", "one", 1, 2)
	retried.Steps[1].Retries, retried.Steps[1].Start, retried.Steps[1].Marks = 1, morning+1950, []int64{morning + 2000}

	for name, c := range map[string]struct {
		a, b *Log
		want string
	}{
		"the fuller record wins":   {logOf(unfinished.placed(cart, "1")), logOf(session("a", "one", 1, 2, 3).placed(cart, "2")), "a by one: $1[2] $2[2] $3[2]"},
		"a purpose outlives proof": {logOf(session("a", "one", 1).placed(cart, "1")), logOf(session("a", "one", 1, 2)), "a by one: $1[1] $2"},
		"a reverted step stays":    {logOf(session("a", "one", 1, 2)), logOf(afterRevert), "a by one: $1 $2 $3 and $0.5"},
		"a retimed step is one":    {logOf(session("a", "one", 1, 2)), logOf(retried), "a by one: $1 $2"},
		"two people saved it":      {logOf(session("a", "two", 1, 2)), logOf(session("a", "one", 1)), "a by one: $1 $2"},

		"a fork of another's":       {logOf(session("a", "one", 1, 2)), logOf(session("f", "two", 1, 2, 6).forkedAt(5)), "a by one: $1 $2; f by two: $6"},
		"a fork of a retried step":  {logOf(retried), logOf(session("f", "two", 1, 2, 6).forkedAt(5)), "a by one: $1 $2; f by two: $6"},
		"a fork that knows more":    {logOf(unfinished), logOf(session("f", "one", 1, 2, 6).forkedAt(5)), "a by one: $1; f by one: $2 $6"},
		"two forks, no original":    {logOf(session("f", "one", 1, 6).forkedAt(5)), logOf(session("g", "two", 1, 8).forkedAt(7)), "f by one: $1 $6; g by two: $8"},
		"two sessions at one time":  {logOf(session("a", "one", 1)), logOf(session("b", "two", 1)), "a by one: $1; b by two: $1"},
		"a task that was reopened":  {planOf(task("1", term.Complete, term.FromLedger, 1)), planOf(task("1", term.InProgress, term.FromTodos, 2)), "1 in_progress"},
		"no record erases nothing":  {planOf(task("1", term.Complete, term.FromTicks, 0)), planOf(pending("1")), "1 complete"},
		"a date beats none":         {planOf(task("1", term.Complete, term.FromTicks, 0)), planOf(task("1", term.Blocked, term.FromLedger, 1)), "1 blocked"},
		"a checkout that is behind": {planOf(pending("1"), pending("10")), planOf(pending("1"), pending("2")), "1 pending, 2 pending, 10 pending"},
	} {
		for _, merged := range []*Log{Merge(c.a, c.b), Merge(c.b, c.a)} {
			if got := outline(merged); got != c.want {
				t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
			}
		}
	}
}

func TestUpdateRules(t *testing.T) {
	done, begun := task("1", term.Complete, term.FromLedger, 2), task("1", term.InProgress, term.FromDispatch, 1)
	reopened := task("1", term.InProgress, term.FromLedger, 3)
	reopened.History = slices.Concat(done.History, reopened.History)
	for name, c := range map[string]struct {
		earlier, fresh *Log
		want           string
	}{
		"a deleted original":           {logOf(session("a", "one", 1), session("f", "one", 6).forkedAt(5)), logOf(session("f", "one", 1, 6).forkedAt(5)), "a by one: $1; f by one: $6"},
		"a tick by hand":               {planOf(begun), planOf(task("1", term.Complete, term.FromTicks, 0)), "1 complete"},
		"another machine's old ledger": {planOf(done), planOf(task("1", term.Blocked, term.FromLedger, 1)), "1 complete"},
		"an old copy of a done task":   {planOf(reopened), planOf(task("1", term.Complete, term.FromLedger, 0)), "1 in_progress"},
		"a pruned database":            {planOf(done), planOf(begun), "1 complete"},
	} {
		once := Update(c.earlier, c.fresh)
		if got := outline(once); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		if d := diff(once, Update(once, c.fresh)); d != "" {
			t.Errorf("%s, saved again:\n%s", name, d)
		}
	}
}

func TestWeakerEvidenceThatAgreesLosesNothing(t *testing.T) {
	saved := task("1", term.Complete, term.FromRebuiltLedger, 1)
	saved.Commits = "abc1234"
	pruned := planOf(task("1", term.Complete, term.FromTodos, 2))
	once := Update(planOf(saved), pruned)
	if got := resolvePlans(once).Plans[0].Tasks[0]; got.State != saved.State || got.Commits != saved.Commits {
		t.Errorf("got %+v", got)
	}
	if d := diff(once, Update(once, pruned)); d != "" {
		t.Errorf("saved again:\n%s", d)
	}
}

func TestRenamedPlansAreOne(t *testing.T) {
	const old = "docs/plans/basket.md"
	before := &Log{Plans: []Plan{{Path: old, Tasks: []Task{task("1", term.Complete, term.FromLedger, 1)}}}, Sessions: []Session{session("a", "one", 1).placed(old, "1")}}
	after := &Log{Plans: []Plan{{Path: cart, Formerly: []string{old}, Tasks: []Task{pending("1")}}}}
	merged := resolvePlans(Merge(before, after))
	if outline(Merge(before, after)) != "a by one: $1[1]; 1 complete" || merged.Plans[0].Path != cart || merged.Sessions[0].Purposes[1].Plan != cart {
		t.Errorf("got %+v", merged)
	}
	after.Plans = append(after.Plans, Plan{Path: old, Title: "Other", Tasks: []Task{{ID: "1", Title: "Other task"}}})
	if plans := resolvePlans(Merge(after)).Plans; len(plans) != 2 {
		t.Errorf("a new plan at the old path: got %+v", plans)
	}
}

func TestAPlanIsDormantOnlyForEveryone(t *testing.T) {
	dormant := planOf(pending("1"))
	dormant.Plans[0].Dormant = true
	if !resolvePlans(Merge(dormant, planOf(pending("1")))).Plans[0].Dormant {
		t.Error("a clone with no work woke the plan")
	}
	if resolvePlans(Merge(dormant, planOf(task("1", term.Complete, term.FromLedger, 1)))).Plans[0].Dormant {
		t.Error("a plan that somebody worked on is dormant")
	}
}

func TestStepsKeepTheirVersionOfAnAgent(t *testing.T) {
	using := func(id string, versions ...Version) *Log {
		s := session(id, "one", 1)
		s.Steps[0].AgentVersion = int32(len(versions) - 1)
		return &Log{Sessions: []Session{s}, Agents: []Agent{{Name: "build", Versions: versions}}}
	}
	first, second, third := Version{Hash: "1", At: 1}, Version{Hash: "2", At: 2}, Version{Hash: "3", At: 3}
	merged := Merge(using("a", first, third), using("b", second), using("c", first, second, Version{Hash: "1", At: 4}))
	var got []int64
	for _, s := range merged.Sessions {
		got = append(got, merged.Agents[0].Versions[s.Steps[0].AgentVersion].At)
	}
	if !slices.Equal(got, []int64{3, 2, 4}) || len(merged.Agents[0].Versions) != 4 {
		t.Errorf("the sessions used the versions of %v, among %v", got, merged.Agents)
	}
}
