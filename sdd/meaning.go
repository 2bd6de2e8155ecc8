package sdd

import (
	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/words"
)

// meaning is an entry's state for a task with a title.
func meaning(e ledger.Entry, title words.Bag) ledger.State {
	switch titled := e.Label.Resembles(title); {
	case e.Doubtful && !titled:
		if e.Bare {
			return ledger.Mentioned // "2. Order clay: done"
		}
		return ledger.Working // "Task 2 spec review: complete"
	case e.Faint && !e.Doubtful && e.Label.Shared(title) == 0:
		return ledger.Mentioned // "Task 2 interfaces: pass"
	case e.State == ledger.Working && e.Round == 0 && e.Commits == "" && e.Label.Likeness(title) > words.SameTitle:
		return ledger.Listed // "Task 4: Fix the parser"
	}
	return e.State
}

func (v *verdict) note(e ledger.Entry, state ledger.State) {
	v.notes, v.rounds = append(v.notes, e.Text), max(v.rounds, e.Round)
	if e.Parked {
		v.parked++
	}
	if e.Deferred {
		v.deferred++
	}
	if state == ledger.Complete && e.Commits != "" {
		v.commits = e.Commits
	}
}

// move applies a state. The last one stated wins; one that is only implied never undoes an ending.
func (v *verdict) move(state ledger.State, origin lineOrigin) {
	var moves bool
	switch state {
	case ledger.Mentioned, ledger.Listed:
		moves = v.state < state
	case ledger.Noted:
		moves = v.state < state || v.state == ledger.Pending
	case ledger.Working:
		moves = v.state <= ledger.Postponed
	case ledger.Postponed:
		moves = v.state != ledger.Complete && v.state != ledger.Working
	default:
		moves = v.state != state
	}
	if moves {
		v.state, v.at = state, origin.at
	}
	if v.state == state {
		v.origin = origin
	}
}
