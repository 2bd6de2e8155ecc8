package worklog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/sdd/term"
)

const (
	planPath  = "docs/plans/cart.md"
	movedPath = "docs/plans/done/cart.md"
)

func resolvePlans(merged *Log) *Log {
	resolved := *merged
	resolved.ResolvePlans()
	return &resolved
}

func toTime(second int64) int64 { return morning + second*1000 }

// makeRecord returns a fresh log with one plan, which was changed at a second and has pending tasks with titles.
func makeRecord(second int64, titles ...string) *Log {
	plan := Plan{Path: planPath, Title: "Cart", StartTime: toTime(second), ChangeTime: toTime(second)}
	for i, title := range titles {
		task := pending(strconv.Itoa(i + 1))
		task.Title, task.KnownSince = title, toTime(second)
		plan.Tasks = append(plan.Tasks, task)
	}
	return &Log{Plans: []Plan{plan}}
}

func (l *Log) withPlan(change func(*Plan)) *Log {
	change(&l.Plans[0])
	return l
}

// withLine adds a ledger line about the task with a number. A negative second is the time of the ledger's file.
func (l *Log) withLine(number int, status term.Status, second int64, hash string) *Log {
	task := &l.Plans[0].Tasks[number-1]
	task.State = State{Status: status, Evidence: term.FromLedger, LineHash: hash}
	task.Observations = []Observation{{State: task.State, Time: toTime(max(second, -second)), Undated: second < 0}}
	if second > 0 {
		task.History = append(task.History, State{At: toTime(second), Status: status, Evidence: term.FromLedger, LineHash: hash})
	}
	return l
}

// withWork adds a session whose one step, at a second, is on the task with a number and costs that many dollars.
func (l *Log) withWork(number int, second int64) *Log {
	l.Sessions = append(l.Sessions, session(fmt.Sprint("s", second), "one", second).placed(l.Plans[0].Path, strconv.Itoa(number)))
	return l
}

// describePlans lists each plan's path, and the id, title, status and cost of its tasks.
func describePlans(merged *Log) string {
	log, costs := resolvePlans(merged), map[[2]string]float64{}
	for _, s := range log.Sessions {
		for _, step := range s.Steps {
			purpose := s.Purposes[step.Purpose]
			costs[[2]string{purpose.Plan, strings.Join(purpose.Tasks, ",")}] += step.Cost
		}
	}
	var lines []string
	for _, plan := range log.Plans {
		lines = append(lines, strings.TrimPrefix(plan.Path, "docs/plans/")+":")
		for _, task := range plan.Tasks {
			lines = append(lines, fmt.Sprintf("%s %s %s $%g%s;", task.ID, namekey.Display(task.Title), task.Status,
				costs[[2]string{plan.Path, task.ID}], strings.Repeat(" unlisted", oneIf(task.Unlisted))))
		}
	}
	return strings.Join(lines, " ")
}

func TestResolvePlansKeepsIdentity(t *testing.T) {
	original := func() *Log { return makeRecord(1, "Tax", "Totals").withWork(2, 5).withLine(2, term.Complete, 6, "a1") }
	inserted := func() *Log { return makeRecord(10, "Tax", "Schema", "Totals") }
	const afterInsertion = "cart.md: 1 Tax pending $0; 2 Schema pending $0; 3 Totals complete $5;"
	const unchanged = "1 Tax pending $0; 2 Totals complete $5;"
	hideTitles := func(plan *Plan) {
		for i := range plan.Tasks {
			plan.Tasks[i].Title = namekey.Hide(plan.Tasks[i].Title, "[key]")
		}
	}
	for name, test := range map[string]struct {
		logs     []*Log
		expected string
	}{
		"inserted task": {[]*Log{original(), inserted()}, afterInsertion},
		"second recorder went by the id": {
			[]*Log{original(), inserted().withWork(2, 5).withLine(2, term.Complete, 6, "a1")}, afterInsertion},
		"ledger copy after pruning": {[]*Log{original(), inserted().withLine(2, term.Complete, -20, "a1")}, afterInsertion},
		"outdated copy with a late time": {[]*Log{original(), makeRecord(30, "Tax", "Totals"), inserted().withPlan(func(p *Plan) {
			p.Ancestors = []string{hashHeadings("Cart", original().Plans[0].Tasks, HashTitle)}
		})}, afterInsertion},
		"deleted task": {[]*Log{original(), makeRecord(10, "Tax", "Export")},
			"cart.md: 1 Tax pending $0; 2 Export pending $0; 2-removed Totals complete $5 unlisted;"},
		"deleted task without work": {[]*Log{original(), makeRecord(10, "Totals")}, "cart.md: 1 Totals complete $5;"},
		"edited title": {[]*Log{original(), makeRecord(10, "Tax", "Order totals")},
			"cart.md: 1 Tax pending $0; 2 Order totals complete $5;"},
		"hidden titles": {[]*Log{original().withPlan(hideTitles), makeRecord(10, "Totals", "Export").withPlan(hideTitles)},
			"cart.md: 1 [key] complete $5; 2 [key] pending $0;"},
		"moved plan": {[]*Log{original(), makeRecord(10, "Tax", "Totals").withPlan(func(p *Plan) { p.Path = movedPath })},
			"done/cart.md: " + unchanged},
		"moved there and back": {[]*Log{
			original().withPlan(func(p *Plan) { p.Formerly, p.PathTime = []string{movedPath}, toTime(20) }),
			makeRecord(1, "Tax", "Totals").withPlan(func(p *Plan) { p.Path, p.Formerly, p.PathTime = movedPath, []string{planPath}, toTime(10) }),
		}, "cart.md: " + unchanged},
		"copy beside the original": {[]*Log{original(), {Plans: slices.Concat(makeRecord(1, "Tax", "Totals").Plans,
			makeRecord(10, "Tax", "Totals").withPlan(func(p *Plan) { p.Path = "docs/plans/copy.md" }).Plans)}},
			"cart.md: " + unchanged + " copy.md: 1 Tax pending $0; 2 Totals pending $0;"},
		"overwritten plan": {[]*Log{original(), makeRecord(10, "Index", "Ranking").withPlan(func(p *Plan) { p.Title = "Search" })},
			"cart (replaced).md: " + unchanged + " cart.md: 1 Index pending $0; 2 Ranking pending $0;"},
		"overwritten from one template": {[]*Log{original().withPlan(func(p *Plan) { p.Bodies = []string{"aa"} }),
			makeRecord(10, "Tax", "Totals").withPlan(func(p *Plan) { p.Title, p.Bodies = "Search", []string{"bb"} })},
			"cart (replaced).md: " + unchanged + " cart.md: 1 Tax pending $0; 2 Totals pending $0;"},
		"manual correction": {[]*Log{original(), makeRecord(1, "Tax", "Totals").withLine(2, term.Blocked, -20, "b1")},
			"cart.md: 1 Tax pending $0; 2 Totals blocked $5;"},
		"correction, then completion, then a touched file": {[]*Log{
			makeRecord(1, "Tax", "Totals").withLine(2, term.Blocked, -3, "b1"), original(),
			makeRecord(1, "Tax", "Totals").withLine(2, term.Blocked, -20, "b1"),
		}, "cart.md: " + unchanged},
		"old ledger copy": {[]*Log{original().withLine(2, term.InProgress, 8, "a2"), makeRecord(1, "Tax", "Totals").withLine(2, term.Complete, -20, "a1")},
			"cart.md: 1 Tax pending $0; 2 Totals in_progress $5;"},
	} {
		staged := &Log{}
		for _, log := range test.logs {
			staged = Update(staged, log)
		}
		slices.Reverse(test.logs)
		for _, merged := range []*Log{staged, Merge(test.logs...)} {
			if actual := describePlans(merged); actual != test.expected {
				t.Errorf("%s:\n  actual %s\nexpected %s", name, actual, test.expected)
			}
		}
	}
}

func TestCitationFollowsRenumberedTask(t *testing.T) {
	original := makeRecord(1, "Tax", "Totals")
	original.Commits = []commits.Commit{{ID: "aaaaaaa111", Citations: []commits.Citation{{Plan: planPath, Task: "2"}}}}
	moved := makeRecord(10, "Tax", "Schema", "Totals").withPlan(func(p *Plan) { p.Path = movedPath })
	actual := resolvePlans(Merge(original, moved)).Commits[0].Citations
	if expected := []commits.Citation{{Plan: movedPath, Task: "3"}}; !slices.Equal(actual, expected) {
		t.Errorf("citations = %v, expected %v", actual, expected)
	}
}

// drawRecord draws one machine's log: some revision of a plan, evidence on its tasks, and a prefix of one session
// whose steps it attributes in its own way.
func drawRecord(t *rapid.T) *Log {
	titles := rapid.Permutation([]string{"Tax", "Totals", "Order totals", "Schema"}).Draw(t, "titles")
	titles = titles[:rapid.IntRange(1, len(titles)).Draw(t, "task count")]
	log := makeRecord(oneOf[int64](t, 1, 2, 9), titles...)
	plan := &log.Plans[0]
	plan.Path, plan.Title = oneOf(t, planPath, movedPath), oneOf(t, "Cart", "Search")
	plan.Ancestors = some(t, hashHeadings("Cart", makeRecord(1, "Tax").Plans[0].Tasks, HashTitle))
	for number := range titles {
		if rapid.Bool().Draw(t, "has evidence") {
			log.withLine(number+1, oneOf(t, term.Statuses...), oneOf[int64](t, -8, -3, 3, 4), oneOf(t, "a1", "b1"))
		}
	}
	if rapid.Bool().Draw(t, "release 1") {
		plan.ChangeTime, plan.StartTime = 0, 0
	}
	s := session("a", "one", []int64{1, 2, 3, 4}[:rapid.IntRange(1, 4).Draw(t, "step count")]...)
	s.Purposes = append(s.Purposes, Purpose{Plan: plan.Path})
	for _, task := range plan.Tasks {
		presumed := rapid.Bool().Draw(t, "presumed")
		s.Purposes = append(s.Purposes, Purpose{Plan: plan.Path, Tasks: []string{task.ID}, Presumed: presumed})
	}
	for i := range s.Steps {
		s.Steps[i].Purpose = rapid.Int32Range(0, int32(len(s.Purposes)-1)).Draw(t, "purpose")
	}
	log.Sessions = []Session{s}
	return log
}

func TestStagedMergeOfPlansAndPurposesEqualsSingleMerge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c, d := drawRecord(t), drawRecord(t), drawRecord(t), drawRecord(t)
		expected := Merge(a, b, c, d)
		for name, actual := range map[string]*Log{
			"reversed": Merge(d, c, b, a),
			"in pairs": Merge(Merge(a, c), Merge(b, d)),
			"as saves": Update(Update(Update(Merge(d), a), c), b),
			"repeated": Merge(expected, b, b, expected),
		} {
			if difference := diff(expected, actual); difference != "" {
				t.Fatalf("merged %s:\n%s", name, difference)
			}
		}
		resolved := resolvePlans(expected)
		if difference := diff(expected, Merge(a, b, c, d)); difference != "" {
			t.Fatalf("ResolvePlans modified the merged log:\n%s", difference)
		}
		known := map[[2]string]int{}
		for _, plan := range resolved.Plans {
			known[[2]string{plan.Path, ""}]++
			for _, task := range plan.Tasks {
				known[[2]string{plan.Path, task.ID}]++
			}
		}
		for _, purpose := range resolved.Sessions[0].Purposes[1:] {
			if key := [2]string{purpose.Plan, strings.Join(purpose.Tasks, ",")}; known[key] != 1 {
				t.Fatalf("purpose %v has %d targets, expected 1", key, known[key])
			}
		}
	})
}
