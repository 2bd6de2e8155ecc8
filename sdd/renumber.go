package sdd

import (
	"slices"

	"octimings/sdd/internal/ledger"
)

// statementKey is what a ledger entry says of its task.
type statementKey struct {
	state ledger.State
	round int
}

// statement is when recorded calls wrote such an entry.
type statement struct{ original, last int64 }

// findOneTask returns the task of an entry that is about one whole task.
func (k *knownPlan) findOneTask(e ledger.Entry) (task int, found bool) {
	if len(e.Refs) != 1 {
		return 0, false
	}
	tasks, isPart := k.Find(e.Refs[0])
	if len(tasks) != 1 || isPart {
		return 0, false
	}
	return tasks[0], true
}

// noteEntry records that the touch t wrote e at a time, and reports whether it only rewrote an earlier entry
// after its task was renumbered. Such an entry is no work on the task, and keeps the time of the original.
func (k *knownPlan) noteEntry(e ledger.Entry, t touch, at int64) (isRenumbered bool) {
	task, found := k.findOneTask(e)
	if !found {
		return false
	}
	r, key := k.record(task), statementKey{e.State, e.Round}
	earlier, found := r.statements[key]
	isRewritten := found && (t.Whole || len(t.Deleted) > 0)
	if !isRewritten || !k.isRenumberedBetween(task, earlier.last, at) {
		r.statements[key] = statement{at, at}
		return false
	}
	r.statements[key] = statement{earlier.original, at}
	r.originalTimes[at] = max(r.originalTimes[at], earlier.original)
	return true
}

// restoreOrigin returns origin, which no recorded call dates, with the time of the recorded entry that e repeats
// under the task's new id. It returns origin unchanged if e repeats none.
func (k *knownPlan) restoreOrigin(e ledger.Entry, origin lineOrigin) lineOrigin {
	task, found := k.findOneTask(e)
	if !found {
		return origin
	}
	earlier, found := k.record(task).statements[statementKey{e.State, e.Round}]
	if found && k.isRenumberedBetween(task, earlier.last, *k.clock) {
		origin.at, origin.latest = earlier.original, earlier.original
	}
	return origin
}

// isRenumberedBetween reports whether a task changed its id, or was removed, between two times.
func (k *knownPlan) isRenumberedBetween(task int, from, to int64) bool {
	t := k.timeline
	if !k.tracked || len(t.revisions) == 0 || to < from {
		return false
	}
	ids := map[string]bool{}
	for _, r := range t.revisions[t.findIndex(from) : t.findIndex(to)+1] {
		if i := slices.Index(r.tasks, task); r.owner == k && i >= 0 {
			ids[r.Tasks[i].ID] = true
		} else if r.owner == k {
			ids[""] = true
		}
	}
	return len(ids) > 1
}

// isRestatement reports whether entries, which the touch t wrote, restate progress after an edit of the plan k.
// The calls that wrote the original entries may have been pruned, so that noteEntry cannot recognise them.
func (c *controller) isRestatement(k *knownPlan, t touch, entries []ledger.Entry) bool {
	isRewrite := t.Whole || len(t.Deleted) > 0
	endsTask := slices.ContainsFunc(entries, func(e ledger.Entry) bool { return e.State >= ledger.Blocked })
	current := k.getRevisionInUse()
	if !isRewrite || !endsTask || c.activeThisTurn || current == nil {
		return false
	}
	earlier := k.timeline.revisions[k.timeline.findIndex(c.turnStart-1)]
	if earlier.start < c.turnStart {
		return earlier.owner == k && earlier.key != current.key
	}
	// A squash may have removed the earlier revisions. No task was done if no step followed the first known one.
	previousStepStart := c.Sessions[c.session].Steps[max(0, c.step-1)].At
	return current.kind == writtenRevision && earlier.start >= previousStepStart
}

// findRenumberingTime returns the start of the revision of k whose ids the unrecorded entries of s use, if a person
// renumbered the ledger l before the time that a commit or a file gives that revision. Otherwise it returns zero.
// The sign is that only under the new ids an entry repeats a recorded one that is gone, or, if no entry is recorded,
// that only under the new ids the completed tasks are the first ones of the earlier revision.
func (k *knownPlan) findRenumberingTime(l *ledgerFile, s ledger.Section) int64 {
	if k == nil || !k.tracked || len(k.timeline.revisions) == 0 || len(s.Entries) == 0 {
		return 0
	}
	if !slices.ContainsFunc(s.Entries, func(e ledger.Entry) bool { return l.origins[e.Line].at != 0 }) {
		at := l.origins[s.Entries[len(s.Entries)-1].Line].latest
		inUse, next := k.timeline.findNextChange(at)
		isUpperBound := next != nil && (next.kind == committedRevision || next.kind == diskRevision)
		if isUpperBound && !k.completesPrefix(s, inUse, at) && k.completesPrefix(s, inUse, next.start) {
			return next.start
		}
	}
	if !l.rewritten {
		return 0
	}
	isRepeated := func(e ledger.Entry, at int64) bool {
		*k.clock = at
		task, found := k.findOneTask(e)
		return found && k.record(task).statements[statementKey{e.State, e.Round}] != statement{}
	}
	for _, e := range s.Entries {
		origin := l.origins[e.Line]
		if origin.at != 0 || isRepeated(e, origin.latest) {
			continue
		}
		if _, next := k.timeline.findNextChange(origin.latest); next != nil && isRepeated(e, next.start) {
			return next.start
		}
	}
	return 0
}

// findNextChange returns the revision in use at a time, and the first later one with another outline, or nil.
func (t *timeline) findNextChange(at int64) (inUse, next *revision) {
	later := t.revisions[t.findIndex(at):]
	if i := slices.IndexFunc(later, func(r *revision) bool { return r.key != later[0].key }); i >= 0 {
		return later[0], later[i]
	}
	return later[0], nil
}

// completesPrefix reports whether the tasks that s completes, with the ids in use at a time, are the first ones of r.
func (k *knownPlan) completesPrefix(s ledger.Section, r *revision, at int64) bool {
	*k.clock = at
	completed := map[int]bool{}
	for _, e := range s.Entries {
		if e.State == ledger.Complete {
			for _, task := range k.find(e.Refs) {
				completed[task] = true
			}
		}
	}
	if r.owner != k || len(completed) > len(r.tasks) {
		return false
	}
	return !slices.ContainsFunc(r.tasks[:len(completed)], func(task int) bool { return !completed[task] })
}
