package sdd

import (
	"cmp"
	"path"
	"slices"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/plan"
	"octimings/sdd/term"
)

// record is the evidence on one task.
type record struct {
	facts                   // as far as the sessions have been followed
	ended    bool           // a controller has closed it
	used     bool           // work is attributed to it
	titledAt int64          // when a dispatch first named it by its title
	verdicts []verdict      // of the ledgers, in rising rank
	events   []event[facts] // the rest of the dated evidence

	statements    map[statementKey]statement // the last recorded ledger entry of each kind
	originalTimes map[int64]int64            // for a call that renumbered entries, when the last of them was first written
}

func (k *knownPlan) record(task int) *record {
	if k.records[task] == nil {
		k.records[task] = &record{statements: map[statementKey]statement{}, originalTimes: map[int64]int64{}}
	}
	return k.records[task]
}

func (r *record) markTitled(at int64) { r.titledAt = min(at, cmp.Or(r.titledAt, at)) }

// weigh gives every task its status, and lists the plans worth showing.
func (p *project) weigh() []Plan {
	plans := []Plan{}
	for _, k := range p.plans {
		if !k.used && (k.listed == 0 || k.isGone()) {
			continue
		}
		out := Plan{Path: k.path, Title: cmp.Or(k.Title, path.Base(k.path)), Rebuilt: k.rebuilt(), Tasks: k.weighTasks()}
		p.describeLineage(k, &out)
		out.Tasks = k.dropUnusedTasks(out.Tasks)
		for _, name := range k.paths {
			if name != k.path {
				out.Formerly = append(out.Formerly, name)
			}
		}
		out.Dormant = !k.used && !slices.ContainsFunc(out.Tasks, func(t Task) bool { return t.Evidence != term.NoEvidence })
		if !k.discarded(out.Tasks) {
			plans = append(plans, out)
		}
	}
	slices.SortFunc(plans, func(a, b Plan) int {
		return cmp.Or(cmp.Compare(path.Base(a.Path), path.Base(b.Path)), cmp.Compare(a.Path, b.Path))
	})
	// Only a date in the file name tells which plan is the older.
	first := slices.IndexFunc(plans, func(p Plan) bool { return !p.Dormant })
	for i := range plans {
		plans[i].Dormant = i < first && date(plans[i].Path) != ""
	}
	return plans
}

// dropUnusedTasks leaves out the removed tasks that have no recorded work and were never begun.
func (k *knownPlan) dropUnusedTasks(tasks []Task) (kept []Task) {
	for i, task := range tasks {
		isBegun := task.Status != term.Pending && task.Status != term.Skipped
		if !k.IsRemoved(i) || k.record(i).used || isBegun && task.Evidence != term.FromTicks {
			kept = append(kept, task)
		}
	}
	return kept
}

func (k *knownPlan) weighTasks() []Task {
	tasks := make([]Task, len(k.Tasks))
	// Backwards, so that sub-tasks are settled before their task.
	for i, task := range slices.Backward(k.Tasks) {
		t := k.record(i).settle(task)
		t.Unlisted = i >= k.listed
		if indexes := k.Parts(i); len(indexes) > 0 && t.Evidence == term.NoEvidence && dividedBy(k, i, indexes[0]) {
			var parts []Task
			for _, part := range indexes {
				parts = append(parts, tasks[part])
			}
			t.Status, t.Evidence = sum(parts)
			t.History = sumHistories(parts)
			for _, part := range parts {
				t.StatusTime = max(t.StatusTime, part.StatusTime)
			}
		}
		if t.Evidence == term.FromTicks && t.StatusTime == 0 {
			t.StatusTime, t.Undated = k.textTime, true
		}
		tasks[i] = t
	}
	return tasks
}

// settle gives a task its history, and its present status from all the evidence, dated or not.
func (r *record) settle(task plan.Task) Task {
	history, dated := r.replay(task)
	now := r.facts
	now.verdict, now.ticked, now.marked = strongest(r.verdicts), task.Ticked, task.Marked
	now.started, now.reviews, now.reviewedAt = dated.started, dated.reviews, dated.reviewedAt
	t := now.weigh(task)
	t.History = history
	if n := len(history) - 1; t.LineHash == "" && n >= 0 && history[n].Status == t.Status {
		t.StatusTime = history[n].At
	}
	if t.LineHash != "" && now.verdict.state != ledger.Listed { // a mere list of tasks corrects nothing
		t.StatusTime, t.Undated = now.verdict.origin.latest, now.verdict.origin.at == 0
	}
	// Ticks carry no time, but the recorded call that made the last of them does.
	byTicks := t.Status == term.Complete && t.Evidence == term.FromTicks
	if n := len(history) - 1; byTicks && n >= 0 && history[n].Status == term.Complete {
		t.Finished = cmp.Or(t.Finished, history[n].At)
	}
	return t
}

// sum is the status of a task that is divided into sub-tasks. A skipped one holds nothing up.
func sum(parts []Task) (term.Status, term.Evidence) {
	evidence, tally := term.NoEvidence, map[term.Status]int{}
	for _, part := range parts {
		status := cmp.Or(part.Status, term.Pending)
		tally[status]++
		if status != term.Pending {
			evidence = part.Evidence
		}
	}
	switch len(parts) {
	case tally[term.Skipped]:
		return term.Skipped, evidence
	case tally[term.Skipped] + tally[term.Complete]:
		return term.Complete, evidence
	case tally[term.Skipped] + tally[term.Pending]:
		return term.Pending, evidence
	}
	return term.InProgress, evidence
}

// discarded reports whether a plan was a draft: its text is known, its file is gone, and none of its tasks was begun.
func (k *knownPlan) discarded(tasks []Task) bool {
	return k.isGone() && k.listed > 0 && !slices.ContainsFunc(tasks, func(t Task) bool { return t.Status != term.Pending })
}

// unplaceDiscarded makes the work on discarded drafts unattributed.
func (p *Programme) unplaceDiscarded() {
	kept := map[string]bool{"": true}
	for _, plan := range p.Plans {
		kept[plan.Path] = true
	}
	unplace := func(placed Placement) Placement {
		if !kept[placed.Plan] {
			placed.Plan, placed.Tasks, placed.Basis = "", nil, term.ByNothing
		}
		return placed
	}
	for ref, placed := range p.Dispatches {
		p.Dispatches[ref] = unplace(placed)
	}
	for _, steps := range p.Steps {
		for i, placed := range steps {
			steps[i] = unplace(placed)
		}
	}
}
