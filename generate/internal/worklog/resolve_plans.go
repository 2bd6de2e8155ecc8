package worklog

import (
	"cmp"
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/sdd/identity"
	"octimings/sdd/term"
)

// ResolvePlans turns the plan records of a merged log into plans that each have a path of their own, and makes
// purposes and citations name those paths and today's task ids. The result is for measuring, and must not be saved.
// It modifies no memory that l shares with other logs.
func (l *Log) ResolvePlans() {
	r := resolver{records: wrapRecords(l.Plans), byID: map[string]*planRecord{}, cited: map[*Task]*resolvedTask{}}
	for _, record := range r.records {
		r.byID[record.RecordID] = record
	}
	lineages := groupLineages(r.records)
	for _, lineage := range lineages {
		lineage.matchTasks()
	}
	r.distributeEvidence()

	targets := map[*Purpose]workTarget{}
	l.rewritePurposes(func(purpose *Purpose, lastUsed int64) {
		if record := r.byID[purpose.RecordID]; record != nil {
			targets[purpose] = r.findTarget(record, purpose.Tasks, lastUsed)
		}
	})
	for _, lineage := range lineages {
		lineage.buildPlan()
	}
	l.Plans = assignPaths(lineages)
	for purpose, target := range targets {
		purpose.Plan, purpose.Tasks = target.lineage.plan.Path, nil
		for _, task := range target.tasks {
			purpose.Tasks = append(purpose.Tasks, task.ID)
		}
	}
	l.rewriteCitations(r.resolveCitation)
	l.updateDormant()
}

// CountPlans returns the number of plans of which a merged log has records.
func (l *Log) CountPlans() int { return len(groupLineages(wrapRecords(l.Plans))) }

// resolver holds the state of one call to [Log.ResolvePlans].
type resolver struct {
	records []*planRecord // by start time
	byID    map[string]*planRecord
	cited   map[*Task]*resolvedTask // for a record's task, the task to which its commits were resolved
}

// workTarget is a plan and some of its tasks.
type workTarget struct {
	lineage *lineage
	tasks   []*resolvedTask
}

// findTarget resolves the task ids of work that record's recorder saw at a time, and marks the result as used.
func (r *resolver) findTarget(record *planRecord, ids []string, at int64) workTarget {
	target := workTarget{lineage: record.lineage}
	isKnown := func(task Task) bool { return task.Title != "" && !task.Unlisted && task.KnownSince <= at }
	if len(ids) == 0 && !slices.ContainsFunc(record.Tasks, isKnown) {
		target.lineage = cmp.Or(r.findEarlierRecord(record, at), record).lineage
	}
	for _, id := range ids {
		index := record.findTask(id)
		if index < 0 {
			continue
		}
		task := r.resolveTask(record, index, at)
		if len(target.tasks) == 0 {
			target.lineage = task.lineage
		}
		if task.lineage == target.lineage && !slices.Contains(target.tasks, task) {
			task.used, target.tasks = true, append(target.tasks, task)
		}
	}
	target.lineage.used = true
	return target
}

func (r *planRecord) findTask(id string) int {
	return slices.IndexFunc(r.Tasks, func(t Task) bool { return namekey.Equal(t.ID, id) })
}

func (r *resolver) resolveCitation(citation *commits.Citation) {
	record := r.byID[citation.RecordID]
	if record == nil {
		return
	}
	*citation = commits.Citation{Plan: record.lineage.plan.Path, Task: citation.Task}
	if index := record.findTask(citation.Task); index >= 0 {
		task := cmp.Or(r.cited[&record.Tasks[index]], record.resolved[index])
		*citation = commits.Citation{Plan: task.lineage.plan.Path, Task: task.ID}
	}
}

// buildPlan sets l.plan, except that its path may be another plan's too.
func (l *lineage) buildPlan() {
	located := l.choosePath()
	l.plan = Plan{Path: located.Path, Title: l.latest.Title, Revision: located.Revision, Rebuilt: true,
		Replaced: l.latest.Replaced, ChangeTime: l.latest.ChangeTime, Tasks: l.listTasks()}
	for _, record := range l.records {
		l.plan.Formerly = uniteStrings(l.plan.Formerly, append([]string{record.Path}, record.Formerly...))
		l.plan.Dormant = l.plan.Dormant || record.Dormant
		l.plan.Committed = l.plan.Committed || record.Committed && record.Title == l.plan.Title
		if record.Path == located.Path {
			l.plan.Rebuilt = l.plan.Rebuilt && record.Rebuilt
			l.plan.Revision = cmp.Or(l.plan.Revision, record.Revision)
		}
	}
	l.plan.Formerly = slices.DeleteFunc(l.plan.Formerly, func(name string) bool { return name == located.Path })
}

// assignPaths returns the plans of lineages. Of several with one path, the most recently changed keeps it.
// The others were overwritten: each gets a made-up path, or is left out if it has neither work nor progress.
func assignPaths(lineages []*lineage) (plans []Plan) {
	slices.SortStableFunc(lineages, func(a, b *lineage) int {
		return cmp.Or(compareBools(b.plan.Replaced, a.plan.Replaced), cmp.Compare(a.plan.ChangeTime, b.plan.ChangeTime))
	})
	taken := map[string]bool{}
	isTaken := func(name string) bool { return taken[name] }
	isBegun := func(t Task) bool { return t.Status != term.Pending }
	for _, lineage := range slices.Backward(lineages) {
		plan := &lineage.plan
		if plan.Replaced || taken[plan.Path] {
			if !lineage.used && !slices.ContainsFunc(plan.Tasks, isBegun) {
				continue
			}
			plan.Formerly = uniteStrings(plan.Formerly, []string{plan.Path})
			plan.Path = identity.FindReplacedPath(namekey.Display(plan.Path), isTaken)
			plan.Rebuilt, plan.Replaced, plan.Revision = true, true, ""
		}
		taken[plan.Path] = true
		plans = append(plans, *plan)
	}
	slices.SortFunc(plans, comparePaths)
	return plans
}

// updateDormant leaves a plan dormant only if nobody has begun it or an older one.
func (l *Log) updateDormant() {
	worked := map[string]bool{}
	for i := range l.Sessions {
		for _, purpose := range l.Sessions[i].Purposes {
			worked[purpose.Plan] = true
		}
	}
	begun := false
	for i := range l.Plans {
		plan := &l.Plans[i]
		begun = begun || worked[plan.Path] || slices.ContainsFunc(plan.Tasks, Task.hasEvidence)
		plan.Dormant = plan.Dormant && !begun
	}
}
