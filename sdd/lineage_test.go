package sdd_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"octimings/sdd"
)

func readWithHistory(directory string, history []sdd.FileVersion, sessions ...sdd.Session) sdd.Programme {
	in := input(directory, sessions...)
	in.History = func([]string, func(string) bool) []sdd.FileVersion { return history }
	return sdd.Read(in)
}

func TestLaterLineOfRebuiltLedgerOutranksAnotherLedgerOnDisk(t *testing.T) {
	const otherLedger, header = ".superpowers/sdd/progress.md", "Plan: " + door + "\n"
	onDisk := files{door: planText("Door", "Hinge"), doorLedger: "Task 1: blocked\n"}
	programme := read(t, onDisk, session("s", record(doorLedger, "Task 1: blocked"),
		write(otherLedger, header+"Task 1: complete\n"), bash("rm "+otherLedger)))
	if actual, expected := describeTasks(programme), "Hinge:c"; actual != expected {
		t.Errorf("tasks = %q, expected %q", actual, expected)
	}
}

func TestRenumberingAPrunedLedgerIsNoWorkOnItsTasks(t *testing.T) {
	original, swapped := planText("Door", "Hinge", "Latch"), planText("Door", "Latch", "Hinge")
	programme := readWithHistory(checkout(t, files{door: swapped}),
		[]sdd.FileVersion{{Path: door, Text: original, CommitTime: 1}},
		session("s", write(door, swapped), write(doorLedger, "Task 2: complete\n"), think))
	for i, placed := range programme.Steps["s"] {
		if placed.Plan != door || placed.Tasks != nil {
			t.Errorf("step %d = %s, expected the plan's overhead", i, short(placed))
		}
	}
	if actual, expected := describeTasks(programme), "Latch:p, Hinge:c"; actual != expected {
		t.Errorf("tasks = %q, expected %q", actual, expected)
	}
}

func TestUnrecordedLedgerThatPrecedesTheCommitOfAnInsertion(t *testing.T) {
	original, inserted := planText("Door", "Hinge", "Latch", "Lock"), planText("Door", "Frame", "Hinge", "Latch", "Lock")
	history := []sdd.FileVersion{{Path: door, Text: original, CommitTime: 1000},
		{Path: door, Text: inserted, PreviousText: original, CommitTime: 9000}}
	for _, ledger := range []string{"Task 1: complete\nTask 2: complete\n", "Task 2: complete\nTask 3: complete\n"} {
		directory := checkout(t, files{door: inserted, doorLedger: ledger})
		if err := os.Chtimes(filepath.Join(directory, doorLedger), time.UnixMilli(5000), time.UnixMilli(5000)); err != nil {
			t.Fatal(err)
		}
		const expected = "Frame:p, Hinge:c, Latch:c, Lock:p"
		if actual := describeTasks(readWithHistory(directory, history)); actual != expected {
			t.Errorf("ledger %q: tasks = %q, expected %q", ledger, actual, expected)
		}
	}
}

func TestCommitsThatMoveAPlan(t *testing.T) {
	const first, second = "docs/plans/2031-03-01-door.md", "docs/plans/2031-03-02-gate.md"
	original := planText("Door", "Hinge", "Latch")
	commitMove := func(from, to, text string, at int64) []sdd.FileVersion {
		return []sdd.FileVersion{{Path: from, PreviousText: original, CommitTime: at},
			{Path: to, Text: text, CommitTime: at}}
	}
	for name, test := range map[string]struct {
		via, path, text string
		calls           []sdd.Call
		expected        bool
	}{
		"moved twice": {second, "docs/plans/done/2031-03-02-gate.md", original, nil, true},
		"rewritten by a call": {"", "docs/plans/2031-03-01-gate.md", planText("Door and gate", "Hinge", "Latch", "Lock"),
			calls(write(first, original), send("Implement Task 1", first)), true},
		"deleted for another plan": {"", second, planText("Gate", "Post", "Bolt"), nil, false},
	} {
		history, last := []sdd.FileVersion{{Path: first, Text: original, CommitTime: 1}}, first
		if test.via != "" {
			history, last = append(history, commitMove(first, test.via, original, 8000)...), test.via
		}
		history = append(history, commitMove(last, test.path, test.text, 9000)...)
		programme := readWithHistory(checkout(t, files{test.path: test.text}), history, session("s", test.calls...))
		if formerly := planAt(programme, test.path).Formerly; slices.Contains(formerly, first) != test.expected {
			t.Errorf("%s: Formerly = %v, expected containment of %s to be %v", name, formerly, first, test.expected)
		}
	}
}

func TestOverwritingWithTheSameTaskTitles(t *testing.T) {
	const original = "# Door\n## Task 1: Build\nOak frame\n## Task 2: Test\nSwing it\n"
	for text, expected := range map[string]string{
		"# Gate\n## Task 1: Build\nOak frame\n## Task 2: Test\nLock it\n": "Build:c, Test:p",
		"# Lid\n## Task 1: Build\nCast iron rim\n## Task 2: Test\nLift\n": "Build:c, Test:p, Build:p, Test:p",
	} {
		recorded := session("s", write(door, original), record(doorLedger, "Task 1: complete"), write(door, text))
		if actual := describeTasks(read(t, files{door: text}, recorded)); actual != expected {
			t.Errorf("%q: tasks = %q, expected %q", text, actual, expected)
		}
	}
}

func TestRewritingAPrunedLedgerAfterAPlanEditIsNoWorkOnItsTasks(t *testing.T) {
	history := []sdd.FileVersion{{Path: door, Text: planText("Door", "Hinge", "Latch"), CommitTime: 1}}
	for name, edited := range map[string]string{
		"last task removed": planText("Door", "Hinge"),
		"task appended":     planText("Door", "Hinge", "Latch", "Lock"),
		"title edited":      planText("Door", "Hinge", "Latch spring"),
	} {
		programme := readWithHistory(checkout(t, files{door: edited}), history,
			session("s", write(door, edited), write(doorLedger, "Task 1: complete\n"), think))
		for i, placed := range programme.Steps["s"] {
			if placed.Tasks != nil {
				t.Errorf("%s: step %d = %s, expected no task", name, i, short(placed))
			}
		}
	}
}

func TestManuallyRenumberedLineKeepsItsRecordedTime(t *testing.T) {
	onDisk := files{door: planText("Door", "Latch", "Hinge"), doorLedger: "Task 2: complete\n"}
	programme := read(t, onDisk,
		session("s", write(door, planText("Door", "Hinge", "Latch")), record(doorLedger, "Task 1: complete")))
	if task := planAt(programme, door).Tasks[1]; task.Undated || task.StatusTime != 2000 {
		t.Errorf("Undated = %v, StatusTime = %d, expected false and 2000", task.Undated, task.StatusTime)
	}
}

func TestLaterCopyOnAnotherBranchDefinesTheTasks(t *testing.T) {
	const original = "# Door\n## Task 1: Hinge\n- [ ] Oil\n## Task 2: Latch\n"
	edited := strings.Replace(original, "Latch", "Latch spring", 1)
	history := []sdd.FileVersion{{Path: door, Text: original, CommitTime: 1},
		{Path: door, Text: edited, PreviousText: original, CommitTime: 2}}
	for name, test := range map[string]struct{ disk, expected string }{
		"older copy":        {original, "Hinge:p, Latch spring:p"},
		"ticked older copy": {strings.Replace(original, "[ ]", "[x]", 1), "Hinge:c, Latch spring:p"},
		"uncommitted edit":  {original + "## Task 3: Lock\n", "Hinge:p, Latch:p, Lock:p"},
	} {
		programme := readWithHistory(checkout(t, files{door: test.disk}), history)
		if actual := describeTasks(programme); actual != test.expected {
			t.Errorf("%s: tasks = %q, expected %q", name, actual, test.expected)
		}
	}
}

func TestLedgerWrittenAfterTheFirstKnownRevision(t *testing.T) {
	text := planText("Door", "Hinge", "Latch")
	writePlan, writeLedger := write(door, text), write(doorLedger, "Task 1: complete\n")
	for name, test := range map[string]struct {
		calls             []sdd.Call
		expectedTaskCount int
	}{
		"no step between":  {calls(writePlan, writeLedger), 0},
		"one step between": {calls(writePlan, bash("make"), writeLedger), 1},
	} {
		placed := read(t, files{door: text}, session("s", test.calls...)).Steps["s"][len(test.calls)-1]
		if len(placed.Tasks) != test.expectedTaskCount {
			t.Errorf("%s: last step = %s, expected %d tasks", name, short(placed), test.expectedTaskCount)
		}
	}
}
