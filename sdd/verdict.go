package sdd

import (
	"strconv"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/words"
	"octimings/sdd/term"
)

// verdict is what one ledger says of one task.
type verdict struct {
	state    ledger.State
	at       int64      // when it came to that state, if known
	origin   lineOrigin // the last line that gives that state
	evidence term.Evidence
	lines    []event[verdict] // what brought it about, for the task's history
	unread   bool             // its last line has words that are no known status

	ledgerPath string // equal for a ledger on disk and its rebuilt text

	parts   map[string]*verdict // such as 6A and 6B of task 6
	wanted  []string            // the parts that the plan lists
	tabled  bool                // the parts are rows of a checklist or table
	passed  bool                // a later task has begun
	begun   bool                // work on the task, or on a part of it, has begun
	begunAt int64

	rounds, parked, deferred int
	commits                  string
	notes                    []string
}

// verdicts are those of one ledger, by plan and task.
type verdicts map[*knownPlan]map[int]*verdict

func (vs verdicts) of(k *knownPlan, task int) *verdict {
	if vs[k] == nil {
		vs[k] = map[int]*verdict{}
	}
	if vs[k][task] == nil {
		vs[k][task] = &verdict{}
	}
	return vs[k][task]
}

// tell changes the verdict, and keeps the change for the task's history.
func (v *verdict) tell(at int64, change func(*verdict)) {
	change(v)
	v.lines = append(v.lines, event[verdict]{at, change})
}

// add takes the next entry of a ledger.
func (vs verdicts) add(k *knownPlan, e ledger.Entry, line lineOrigin) {
	taskCount := 0
	nextOrigin := func() lineOrigin { // a line may be about several tasks
		taskCount++
		return lineOrigin{line.at, line.latest, line.hash + strconv.FormatInt(int64(taskCount), 16)}
	}
	if e.All {
		for _, task := range k.listTasksInUse() {
			origin := nextOrigin()
			vs.of(k, task).tell(line.at, func(v *verdict) {
				if v.state != ledger.Skipped && v.state != ledger.Postponed {
					v.move(ledger.Complete, origin)
				}
			})
		}
	}
	if k.listed == 0 && !e.Bare && e.State.Stated() {
		k.admit(e.Refs)
	}
	for _, ref := range e.Refs {
		tasks, isPart := k.Find(ref)
		part := ""
		if isPart {
			part = words.Key(ref.String())
		}
		if isPart && e.Bare && !words.IsShort(ref.From) && !ledger.IsDotted(ref.From) {
			continue // "2a" may be a finding
		}
		for _, task := range tasks {
			vs.addTo(k, task, part, e, nextOrigin())
		}
	}
}

// addTo takes an entry about one task, or about a part of it.
func (vs verdicts) addTo(k *knownPlan, task int, part string, e ledger.Entry, origin lineOrigin) {
	if original := k.record(task).originalTimes[origin.at]; original != 0 {
		origin.at, origin.latest = original, original
	}
	at := origin.at
	title := k.Tasks[task].Words
	e = e.ForTitle(title)
	v, state := vs.of(k, task), meaning(e, title)
	if state == ledger.Mentioned && e.Bare && e.Doubtful {
		return // some other numbered thing
	}
	if part != "" && v.parts == nil {
		v.wanted = partsInPlan(k.Tasks[task])
	}
	if !v.begun && (state == ledger.Complete || state == ledger.Working || state == ledger.InProgress) {
		v.begun, v.begunAt = true, at
	}
	if e.Unread && e.Label.Shared(title) == 0 {
		v.unread = true
	} else if state != ledger.Mentioned {
		v.unread = false
	}
	v.tell(at, func(v *verdict) {
		v.note(e, state)
		switch {
		case v.state == ledger.Complete && e.Round == 0 && len(e.Label) > 0 && !e.Label.Resembles(title):
			// "Task 1 deploy: blocked" is about something that came after.
		case part != "":
			v.part(part).move(state, origin)
			v.tabled = e.Boxed
		default:
			v.move(state, origin)
		}
	})
	for i, sub := range k.Parts(task) {
		if part == "" && state == ledger.Complete && dividedBy(k, task, sub) {
			subOrigin := lineOrigin{at, origin.latest, origin.hash + "0" + strconv.FormatInt(int64(i), 16)}
			vs.of(k, sub).tell(at, func(v *verdict) {
				if v.state < ledger.Blocked {
					v.move(state, subOrigin)
				}
			})
		}
	}
}

// unread reports whether a line that was not understood is the last word on a task that has not ended.
func (vs verdicts) unread() bool {
	for _, tasks := range vs {
		for _, v := range tasks {
			if v.unread && v.state < ledger.Postponed {
				return true
			}
		}
	}
	return false
}

// dividedBy tells a sub-task such as 2.1 from a task put in after another, such as 2b.
func dividedBy(k *knownPlan, task, sub int) bool {
	return words.IsNumber(k.Tasks[sub].ID[len(k.Tasks[sub].ID)-1:]) && len(k.Parts(task)) > 1
}
