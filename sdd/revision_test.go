package sdd_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"octimings/sdd"
)

// describeTasks lists each task's title, the first letter of its status, and how many dispatches it has.
func describeTasks(programme sdd.Programme) string {
	var parts []string
	for _, plan := range programme.Plans {
		for _, task := range plan.Tasks {
			text := task.Title + ":" + string(task.Status[:1])
			for _, placed := range programme.Dispatches {
				if placed.Plan == plan.Path && strings.Join(placed.Tasks, ",") == task.ID {
					text += "+"
				}
			}
			if task.Unlisted {
				text += "(unlisted)"
			}
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, ", ")
}

func TestWorkFollowsItsTaskThroughRevisions(t *testing.T) {
	original, inserted := planText("Door", "Hinge", "Latch"), planText("Door", "Hinge", "Frame", "Latch")
	dispatch, complete := send("Implement Task 2", door), record(doorLedger, "Task 2: complete")
	edited := planText("Door", "Hinge", "Frame", "Latch spring")
	const afterInsertion = "Hinge:p, Frame:p, Latch:c+"
	committed := []sdd.FileVersion{{Path: door, Text: original, CommitTime: 1}}
	for name, test := range map[string]struct {
		disk     string
		history  []sdd.FileVersion
		calls    []sdd.Call
		expected string
	}{
		"recorded write":   {inserted, nil, calls(write(door, original), dispatch, complete, write(door, inserted)), afterInsertion},
		"recorded read":    {inserted, nil, calls(view(door, original), dispatch, complete), afterInsertion},
		"only in git":      {inserted, committed, calls(dispatch, complete), afterInsertion},
		"only in a prompt": {inserted, nil, calls(send("Implement Task 2: Latch", door), complete), afterInsertion},
		"edit that cannot be replayed": {inserted, committed,
			calls(dispatch, complete, edit(door, "### Task 2: Latch", "### Task 2: Frame"), dispatch), "Hinge:p, Frame:i+, Latch:c+"},
		"manual edit before a dispatch": {inserted, committed,
			calls(send("Implement Task 2: Frame", door), complete), "Hinge:p, Frame:c+, Latch:p"},
		"commit that was pulled later": {inserted,
			append(committed, sdd.FileVersion{Path: door, Text: inserted, PreviousText: original, CommitTime: 2, CheckoutTime: 9000}),
			calls(dispatch, complete), afterInsertion},
		"renumbered and then edited in one pull": {edited, append(committed,
			sdd.FileVersion{Path: door, Text: inserted, PreviousText: original, CommitTime: 2, CheckoutTime: math.MaxInt64},
			sdd.FileVersion{Path: door, Text: edited, PreviousText: inserted, CommitTime: 3, CheckoutTime: math.MaxInt64}),
			calls(dispatch, complete), "Hinge:p, Frame:p, Latch spring:c+"},
		"renumbered ledger": {inserted, nil, calls(write(door, original), dispatch, complete, write(door, inserted),
			edit(doorLedger, "Task 2", "Task 3")), afterInsertion},
		"all tasks before an insertion": {inserted, committed,
			calls(dispatch, record(doorLedger, "All tasks complete")), "Hinge:c, Frame:p, Latch:c+"},
		"deleted task": {planText("Door", "Hinge", "Frame"), committed, calls(dispatch, complete), "Hinge:p, Frame:p, Latch:c+(unlisted)"},
		"edited title": {planText("Door", "Hinge", "Latch spring"), committed, calls(dispatch, complete), "Hinge:p, Latch spring:c+"},
		"overwritten plan with ticks": {lidPlan, nil, calls(write(door, "# Door\n## Task 1: Hinge\n- [ ] Oil\n"),
			edit(door, "[ ] Oil", "[x] Oil"), write(door, lidPlan)), "Hinge:c, Rope seal:p, Clamp bolts:p"},
		"overwritten plan": {lidPlan, nil, calls(write(door, original), dispatch, complete, write(door, lidPlan), send("Implement Task 1", door)),
			"Hinge:p, Latch:c+, Rope seal:i+, Clamp bolts:p"},
	} {
		in := input(checkout(t, files{door: test.disk}), session("s", test.calls...))
		in.History = func([]string, func(string) bool) []sdd.FileVersion { return test.history }
		if actual := describeTasks(sdd.Read(in)); actual != test.expected {
			t.Errorf("%s: tasks = %q, expected %q", name, actual, test.expected)
		}
	}
}

func TestRenumberingALedgerIsNoWorkOnItsTasks(t *testing.T) {
	original, inserted := planText("Door", "Hinge", "Latch"), planText("Door", "Hinge", "Frame", "Latch")
	programme := read(t, files{door: inserted},
		session("first", write(door, original), send("Implement Task 2", door), record(doorLedger, "Task 2: complete")),
		session("second", write(door, inserted), write(doorLedger, "Task 3: complete\n"), think))
	for i, placed := range programme.Steps["second"] {
		if placed.Plan != door || placed.Tasks != nil {
			t.Errorf("step %d = %s, expected the plan's overhead", i, short(placed))
		}
	}
	if finished := planAt(programme, door).Tasks[2].Finished; finished != 3000 {
		t.Errorf("Finished = %d, expected 3000, the time of the original line", finished)
	}
}

func TestLedgerRenumberedManuallyBeforeThePlanWasSaved(t *testing.T) {
	directory := checkout(t, files{door: planText("Door", "Latch", "Hinge"), doorLedger: "Task 2: complete\n"})
	if err := os.Chtimes(filepath.Join(directory, doorLedger), time.UnixMilli(9000), time.UnixMilli(9000)); err != nil {
		t.Fatal(err)
	}
	recorded := session("s", write(door, planText("Door", "Hinge", "Latch")), record(doorLedger, "Task 1: complete"))
	if actual, expected := describeTasks(sdd.Read(input(directory, recorded))), "Latch:p, Hinge:c"; actual != expected {
		t.Errorf("tasks = %q, expected %q", actual, expected)
	}
}
