package sdd_test

import (
	"testing"

	"octimings/sdd"
)

func TestTaskIdentitySurvivesReadOfOutdatedRevision(t *testing.T) {
	original, renumbered := planText("Door", "Hinge", "Latch"), planText("Door", "Hinge", "Frame", "Latch")
	edited := planText("Door", "Hinge", "Frame", "Latch spring")
	recorded := session("s", view(door, original), send("Implement Task 2", door), record(doorLedger, "Task 2: complete"))
	in := input(checkout(t, files{door: edited}), recorded)
	in.History = func([]string, func(string) bool) []sdd.FileVersion {
		return []sdd.FileVersion{
			{Path: door, Text: original, CommitTime: 1},
			{Path: door, Text: renumbered, PreviousText: original, CommitTime: 2},
			{Path: door, Text: edited, PreviousText: renumbered, CommitTime: 9000},
		}
	}
	if actual, expected := describeTasks(sdd.Read(in)), "Hinge:p, Frame:p, Latch spring:c+"; actual != expected {
		t.Errorf("tasks = %q, expected %q", actual, expected)
	}
}
