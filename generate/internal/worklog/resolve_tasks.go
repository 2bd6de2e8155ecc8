package worklog

import (
	"cmp"
	"math"
	"slices"

	"octimings/sdd/identity"
	"octimings/sdd/term"
)

// resolvedTask is one task through all records of its plan.
type resolvedTask struct {
	Task    // its latest heading, and the evidence of all records
	lineage *lineage
	used    bool                     // work refers to it
	notes   map[Observation][]string // the ledger lines that came with each observation
}

// matchTasks sets l.tasks, and the resolved tasks of each record.
func (l *lineage) matchTasks() {
	var tracker identity.Tracker
	records := slices.Clone(l.records)
	// The ids of a record without an outline are looked up in the latest one.
	slices.SortStableFunc(records, func(a, b *planRecord) int { return compareBools(b.hasOutline(), a.hasOutline()) })
	for _, record := range records {
		headings := make([]identity.Task, len(record.Tasks))
		for i := range record.Tasks {
			headings[i] = record.getHeading(&record.Tasks[i])
		}
		for i, index := range tracker.Match(headings) {
			if index == len(l.tasks) {
				l.tasks = append(l.tasks, &resolvedTask{lineage: l, notes: map[Observation][]string{}})
			}
			l.tasks[index].takeHeading(&record.Tasks[i])
			record.resolved = append(record.resolved, l.tasks[index])
		}
	}
}

func (t *resolvedTask) takeHeading(newer *Task) {
	t.ID = newer.ID
	if newer.Title != "" {
		t.Committed = newer.Committed || t.Committed && t.Title == newer.Title
		t.Title, t.Text = newer.Title, cmp.Or(newer.Text, t.Text)
	}
	if !newer.hasEvidence() {
		t.Notes = newer.Notes
	}
}

// resolveTask returns the task that evidence of a time means, which the recorder gave to record.Tasks[index].
// That is another task if the recorder went by the id alone, and an earlier record shows which task had the id then.
func (r *resolver) resolveTask(record *planRecord, index int, at int64) *resolvedTask {
	task := &record.Tasks[index]
	if at == 0 || record.hasOutline() && at >= task.KnownSince {
		return record.resolved[index]
	}
	if earlier := r.findEarlierRecord(record, at); earlier != nil {
		if i := earlier.findTask(cmp.Or(task.FirstID, task.ID)); i >= 0 && !earlier.Tasks[i].Unlisted {
			return earlier.resolved[i]
		}
	}
	return record.resolved[index]
}

// findEarlierRecord returns the record in use at a time, among those of record's plan or path that precede
// every revision that its recorder knew. It returns nil if there is none.
func (r *resolver) findEarlierRecord(record *planRecord, at int64) (found *planRecord) {
	knownSince := int64(0)
	for i := range record.Tasks {
		knownSince = max(knownSince, record.Tasks[i].KnownSince)
	}
	if !record.hasOutline() {
		knownSince = math.MaxInt64
	}
	for _, other := range r.records {
		isCandidate := other.hasOutline() && (other.lineage == record.lineage || other.sharesPath(record))
		if isCandidate && other.StartTime < knownSince && (found == nil || other.StartTime <= at) {
			found = other
		}
	}
	return found
}

// lineKey identifies a ledger line of one plan.
type lineKey struct {
	lineage *lineage
	hash    string
}

// firstReading is the earliest time at which a ledger line is known, and the task that it meant then.
type firstReading struct {
	time int64
	task *resolvedTask
}

// distributeEvidence gives the history and the observations of every record to the resolved tasks. A ledger line keeps
// the time and the task of its first reading, so a later copy of the ledger is neither newer nor renumbered.
func (r *resolver) distributeEvidence() {
	firstReadings := map[lineKey]firstReading{}
	r.forEachEvidence(func(record *planRecord, index int, evidence Observation, _ bool) {
		key := lineKey{record.lineage, evidence.LineHash}
		if key.hash == "" || evidence.Time == 0 {
			return
		}
		if first, found := firstReadings[key]; !found || evidence.Time < first.time {
			firstReadings[key] = firstReading{evidence.Time, r.resolveTask(record, index, evidence.Time)}
		}
	})
	r.forEachEvidence(func(record *planRecord, index int, evidence Observation, isHistory bool) {
		task := record.resolved[index]
		first, found := firstReadings[lineKey{record.lineage, evidence.LineHash}]
		switch {
		case found && (evidence.Undated || evidence.Time == first.time):
			evidence.Time, task = first.time, first.task
		case evidence.Evidence != term.FromTicks: // a tick is under a title, whatever the id
			task = r.resolveTask(record, index, evidence.Time)
		}
		if isHistory {
			task.History = append(task.History, evidence.State)
			return
		}
		task.Observations = append(task.Observations, evidence)
		if notes := record.Tasks[index].Notes; len(notes) >= len(task.notes[evidence]) {
			task.notes[evidence] = notes
		}
		if evidence.Commits != "" {
			r.cited[&record.Tasks[index]] = task
		}
	})
}

func (r *resolver) forEachEvidence(visit func(record *planRecord, index int, evidence Observation, isHistory bool)) {
	for _, record := range r.records {
		for index := range record.Tasks {
			for _, state := range record.Tasks[index].History {
				visit(record, index, Observation{State: state, Time: state.At}, true)
			}
			for _, observation := range record.Tasks[index].Observations {
				visit(record, index, observation, false)
			}
		}
	}
}

// listTasks returns the tasks of the latest record, and then as unlisted the other tasks that have work or progress.
// Migrated records do not tell which is the latest, so a task that one of them lists stays listed if its id is free.
func (l *lineage) listTasks() (tasks []Task) {
	taken := map[string]bool{}
	added := map[*resolvedTask]bool{}
	add := func(task *resolvedTask, id string, unlisted bool) {
		task.ID = identity.FindRemovedID(id, func(id string) bool { return taken[id] })
		task.Unlisted, taken[task.ID], added[task] = unlisted, true, true
		tasks = append(tasks, task.Task)
	}
	for _, task := range l.tasks {
		task.resolveState()
	}
	for i, task := range l.latest.resolved {
		add(task, l.latest.Tasks[i].ID, l.latest.Tasks[i].Unlisted)
	}
	for _, record := range l.records {
		for i, task := range record.resolved {
			isListed := l.latest.Migrated && record.Migrated && !record.Tasks[i].Unlisted
			if isListed && !added[task] && !taken[task.ID] {
				add(task, task.ID, false)
				slices.SortStableFunc(tasks, func(a, b Task) int { return compareIDs(a.ID, b.ID) })
			}
		}
	}
	for _, task := range l.tasks {
		isBegun := task.Status != term.Pending && task.Status != term.Skipped && task.Evidence != term.FromTicks
		if !added[task] && (task.used || isBegun) {
			add(task, task.ID, true)
		}
	}
	return tasks
}

// resolveState sets the present state and the history from the evidence of all records.
func (t *resolvedTask) resolveState() {
	slices.SortFunc(t.Observations, compareObservations)
	current := chooseObservation(t.Observations)
	t.State, t.Commits, t.History = current.State, current.Commits, uniteHistory(t.History)
	if notes := t.notes[current]; len(notes) > 0 {
		t.Notes = notes
	}
	for _, observation := range slices.Backward(t.Observations) { // a correction need not repeat the task's history
		if rateEvidence(observation.Evidence) == rateEvidence(term.FromLedger) {
			t.FixRounds, t.Commits = max(t.FixRounds, observation.FixRounds), cmp.Or(t.Commits, observation.Commits)
			t.Parked, t.Deferred = max(t.Parked, observation.Parked), max(t.Deferred, observation.Deferred)
		}
	}
	t.Observations = nil
}
