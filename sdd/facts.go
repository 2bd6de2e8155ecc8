package sdd

import (
	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/plan"
	"octimings/sdd/term"
)

// facts is the evidence on one task at one moment.
type facts struct {
	verdict verdict // of the strongest ledger

	ticked int   // how many steps are ticked
	steps  []int // the steps that recorded calls ticked
	marked bool  // the task's heading is ticked

	todo   term.Status // empty if no todo list has it
	todoAt int64

	reviews    reviews
	reviewedAt int64

	dispatched bool
	lastSent   int64 // when it was last dispatched
	started    bool  // by task-start
}

func (f *facts) send(at int64) { f.dispatched, f.lastSent = true, max(f.lastSent, at) }

// weigh takes the strongest evidence that has something to say.
func (f *facts) weigh(task plan.Task) Task {
	t := Task{ID: task.ID, Title: task.Title, Text: task.Text}
	v := &f.verdict
	t.FixRounds, t.Parked, t.Deferred, t.Commits, t.Notes = v.rounds, v.parked, v.deferred, v.commits, v.notes
	ticked := f.marked || f.ticked > 0 && f.ticked == len(task.Steps)
	switch {
	case v.state == ledger.Complete:
		t.Status, t.Evidence, t.Finished = term.Complete, v.evidence, v.at
	case v.state == ledger.Skipped, v.state == ledger.Postponed:
		t.Status, t.Evidence = term.Skipped, v.evidence
	case v.state == ledger.Blocked:
		t.Status, t.Evidence = term.Blocked, v.evidence
	case v.state == ledger.InProgress, v.state == ledger.Working, v.state == ledger.Noted && !ticked:
		t.Status, t.Evidence = term.InProgress, v.evidence
	case v.state == ledger.Pending && (v.at == 0 || f.lastSent <= v.at):
		t.Status, t.Evidence = term.Pending, v.evidence
	case ticked:
		t.Status, t.Evidence = term.Complete, term.FromTicks
	case f.ticked > 0:
		t.Status, t.Evidence = term.InProgress, term.FromTicks
	case f.todo != "" && (f.todo != term.Pending || !f.dispatched && !f.started):
		t.Status, t.Evidence = f.todo, term.FromTodos
	case f.reviews.approve():
		t.Status, t.Evidence, t.Finished = term.Complete, term.FromReview, f.reviewedAt
	case f.dispatched:
		t.Status, t.Evidence = term.InProgress, term.FromDispatch
	case f.started:
		t.Status, t.Evidence = term.InProgress, term.FromTaskStart
	case v.state == ledger.Listed:
		t.Status, t.Evidence = term.Pending, v.evidence
	default:
		t.Status, t.Evidence = term.Pending, term.NoEvidence
	}
	t.LineHash = when(t.Evidence == v.evidence, v.origin.hash)
	if t.Status == term.Complete && t.Finished == 0 && f.todo == term.Complete {
		t.Finished = f.todoAt
	}
	return t
}
