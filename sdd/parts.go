package sdd

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/markdown"
	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// part returns the verdict on a part of the task, such as 6A or 6.1.
func (v *verdict) part(key string) *verdict {
	if v.parts == nil {
		v.parts = map[string]*verdict{}
	}
	if v.parts[key] == nil {
		v.parts[key] = &verdict{}
	}
	return v.parts[key]
}

// partsInPlan lists the ids, such as 6.1, with which the lines of a task begin.
func partsInPlan(task plan.Task) (keys []string) {
	for _, line := range markdown.Lines(task.Text) {
		t := words.List("step task subtask part").Trim(words.Split(words.Clip(line.Text, 40)).Words())
		if ledger.IsDotted(t.At(0)) && strings.HasPrefix(t.At(0), words.Key(task.ID)+".") {
			keys = append(keys, t.At(0))
		}
	}
	return keys
}

// hasAllParts reports whether no part of the task is still unwritten. The plan
// may list the parts. If it does not, a ledger has them all once the work has
// passed on, or if it is a checklist or a table.
func (v *verdict) hasAllParts() bool {
	if len(v.wanted) > 0 {
		return !slices.ContainsFunc(v.wanted, func(key string) bool { return v.parts[key] == nil })
	}
	if len(v.parts) == 1 { // "6A" implies a "6B", while "6.1" may stand alone
		return v.passed && ledger.IsDotted(slices.Collect(maps.Keys(v.parts))[0])
	}
	return v.passed || v.tabled
}

// join settles a task that the ledger treats in parts.
func (v *verdict) join() {
	if v.state >= ledger.Blocked {
		return
	}
	states, last := map[ledger.State]int{}, lineOrigin{}
	for _, part := range v.parts {
		states[part.state]++
		last.at = max(last.at, part.at)
		if cmp.Or(cmp.Compare(part.origin.latest, last.latest), cmp.Compare(part.origin.hash, last.hash)) > 0 {
			last.latest, last.hash = part.origin.latest, part.origin.hash
		}
	}
	ended := states[ledger.Complete] + states[ledger.Skipped] + states[ledger.Postponed]
	switch {
	case states[ledger.Blocked] > 0:
		v.move(ledger.Blocked, last)
	case ended == len(v.parts) && states[ledger.Complete] > 0 && v.hasAllParts():
		v.move(ledger.Complete, last)
	case states[ledger.Mentioned]+states[ledger.Listed]+states[ledger.Pending] < len(v.parts):
		v.move(ledger.Noted, last)
	}
}

// markPassed tells each task in parts when a later task began.
func markPassed(tasks map[int]*verdict) {
	var later *verdict
	for _, task := range slices.Backward(slices.Sorted(maps.Keys(tasks))) {
		v := tasks[task]
		if later != nil && len(v.parts) > 0 {
			v.tell(later.begunAt, func(v *verdict) { v.passed = true })
		}
		if v.begun {
			later = v
		}
	}
}

// hasRowsOf reports whether the numbered rows of a section stand for a plan's
// tasks. No line may use the word "Task", and at least half of the rows must
// bear it out: by a word of the task's title, by a commit, or by holding a status alone.
// One such row is too few, unless a line such as "2.1: done" shows that this ledger numbers its tasks so.
func (k *knownPlan) hasRowsOf(s ledger.Section) bool {
	rows, borne, hasParts := 0, 0, false
	for _, e := range s.Entries {
		if plain(e) && e.State.Stated() {
			return false
		}
		if !e.Numbered {
			hasParts = hasParts || e.Bare && ledger.IsDotted(e.Refs[0].From)
			continue
		}
		rows++
		if tasks, part := k.Find(e.Refs[0]); len(tasks) == 1 && !k.denies(e.Refs, e.Label) {
			borne += count(part || e.Commits != "" || len(e.Label) == 0 || e.Label.Shared(k.Tasks[tasks[0]].Words) > 0)
		}
	}
	return borne+count(hasParts) > 1 && atLeastHalf(borne, rows)
}

// deniesRow reports whether a numbered row has a title unlike its task's. A part such as 2.1 has a title of its own.
func (k *knownPlan) deniesRow(e ledger.Entry) bool {
	return k.denies(e.Refs, e.Label) && !ledger.IsDotted(e.Refs[0].From)
}
