package sdd

import (
	"cmp"
	"math"
	"slices"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/plan"
	"octimings/sdd/term"
)

// event is a piece of evidence: when it came, and what it changes in a T.
type event[T any] struct {
	at    int64
	apply func(*T)
}

func (r *record) log(at int64, apply func(*facts)) {
	r.events = append(r.events, event[facts]{at, apply})
}

// replay goes through the dated evidence in order of time. It returns the
// task's changes, and the facts that this evidence leaves.
func (r *record) replay(task plan.Task) (history []Change, f facts) {
	events := slices.Concat(r.events, r.ledgerEvents())
	events = slices.DeleteFunc(events, func(e event[facts]) bool { return e.at == 0 })
	slices.SortStableFunc(events, func(a, b event[facts]) int { return cmp.Compare(a.at, b.at) })
	for i, e := range events {
		e.apply(&f)
		if i+1 < len(events) && events[i+1].at == e.at {
			continue
		}
		t := f.weigh(task)
		history = extend(history, Change{e.at, t.Status, t.Evidence, t.FixRounds, t.Parked, t.Deferred, t.LineHash})
	}
	return history, f
}

// ledgerEvents are the lines of all ledgers. After each, the ledgers are ranked as they stood then.
func (r *record) ledgerEvents() (events []event[facts]) {
	past := make([]verdict, len(r.verdicts))
	for i, v := range r.verdicts {
		past[i].evidence, past[i].wanted, past[i].ledgerPath = v.evidence, v.wanted, v.ledgerPath
		for _, line := range v.lines {
			events = append(events, event[facts]{line.at, func(f *facts) {
				line.apply(&past[i])
				f.verdict = strongest(past)
			}})
		}
	}
	return events
}

// extend appends a change unless it changes nothing.
func extend(history []Change, next Change) []Change {
	last := Change{Status: term.Pending, Evidence: term.NoEvidence}
	if len(history) > 0 {
		last = history[len(history)-1]
	}
	if last.At, last.LineHash = next.At, next.LineHash; last == next {
		return history
	}
	return append(history, next)
}

// sumHistories is the history of a task that has the status of its sub-tasks.
func sumHistories(parts []Task) (history []Change) {
	var moments []int64
	for _, part := range parts {
		for _, change := range part.History {
			moments = append(moments, change.At)
		}
	}
	slices.Sort(moments)
	then := make([]Task, len(parts))
	for _, at := range slices.Compact(moments) {
		for i, part := range parts {
			if n, found := slices.BinarySearchFunc(part.History, at, func(c Change, at int64) int { return cmp.Compare(c.At, at) }); found {
				then[i].Status, then[i].Evidence = part.History[n].Status, part.History[n].Evidence
			}
		}
		status, evidence := sum(then)
		history = extend(history, Change{At: at, Status: status, Evidence: evidence})
	}
	return history
}

// recall adds to the tasks' histories the lines that were edited into later ones.
// A line that was only taken out is treated as a mistake, and stays out, unless its task lost that number.
func (p *project) recall(l *ledgerFile, tally verdicts) {
	earlier := verdicts{}
	for _, line := range l.replaced {
		k := p.writers[stepRef{line.Session, line.Step}].plan
		if tally[k] == nil || k.listed == 0 {
			continue
		}
		for _, e := range ledger.ParseLine(line.Text) {
			if e.Qualifier == "" && ranges([]ledger.Entry{e}) == 0 {
				*p.clock = line.At
				earlier.add(k, e, lineOrigin{at: line.At, latest: line.At, hash: hashLines(line.Text)[0]})
			}
		}
	}
	*p.clock = 0
	for k, tasks := range earlier {
		for task, old := range tasks {
			if tally[k][task] == nil && k.isRenumberedBetween(task, old.at, math.MaxInt64) {
				tally[k][task] = old
				continue
			}
			if v := tally[k][task]; v != nil && v.state >= ledger.Working {
				superseded := slices.DeleteFunc(old.lines, func(line event[verdict]) bool { return v.at != 0 && line.at >= v.at })
				v.lines = append(superseded, v.lines...)
			}
		}
	}
}
