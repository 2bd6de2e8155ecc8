package worklog

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
)

// computeRecordID returns the [Plan.RecordID] of p.
func (p *Plan) computeRecordID() string {
	content := namekey.Key(p.Path) + hashHeadings(p.Title, p.Tasks, namekey.Key)
	for i := range p.Tasks {
		if p.hasAmbiguousKey(&p.Tasks[i]) {
			content += strings.Join(p.Tasks[i].Aliases, " ")
		}
	}
	return namekey.Key(content)
}

// hashHeadings returns a hash of a plan's title and task headings, given the function that hashes one title.
func hashHeadings(title string, tasks []Task, hashTitle func(string) string) string {
	parts := []string{hashTitle(title)}
	for i := range tasks {
		parts = append(parts, namekey.Key(tasks[i].ID), hashTitle(tasks[i].Title))
	}
	return namekey.Key(strings.Join(parts, " "))
}

// identifyRecords returns logs in which every plan has a [Plan.RecordID], and work refers to plans by that.
// It modifies none of them.
func identifyRecords(logs []*Log) []*Log {
	identified := slices.Clone(logs)
	for i, log := range logs {
		if slices.ContainsFunc(log.Plans, func(p Plan) bool { return p.RecordID == "" }) {
			identified[i] = log.withRecordIDs()
		}
	}
	return identified
}

// withRecordIDs converts a log that lists each plan once under a path of its own: a fresh log, or one of release 1.
func (l *Log) withRecordIDs() *Log {
	converted := *l
	converted.Plans = slices.Clone(l.Plans)
	byPath := map[string]*Plan{}
	for i := range converted.Plans {
		plan := &converted.Plans[i]
		byPath[plan.Path] = plan
		if plan.Replaced && len(plan.Formerly) > 0 {
			plan.Path, plan.Formerly = plan.Formerly[0], plan.Formerly[1:]
		}
		plan.RecordID = plan.computeRecordID()
		if plan.ChangeTime == 0 {
			plan.migrate()
		}
	}
	markDistinctRecords(converted.Plans)

	converted.rewritePurposes(func(purpose *Purpose, lastUsed int64) {
		if plan := byPath[purpose.Plan]; plan != nil {
			purpose.Plan, purpose.RecordID, purpose.Migrated = plan.Path, plan.RecordID, plan.Migrated
			if plan.Migrated {
				plan.ChangeTime = max(plan.ChangeTime, lastUsed)
			}
		}
	})
	converted.rewriteCitations(func(citation *commits.Citation) {
		if plan := byPath[citation.Plan]; plan != nil {
			citation.Plan, citation.RecordID = plan.Path, plan.RecordID
		}
	})
	return &converted
}

// migrate derives the observations of a plan that was saved without them. Its change time is that of its last work.
func (p *Plan) migrate() {
	p.Migrated, p.Tasks = true, slices.Clone(p.Tasks)
	for i := range p.Tasks {
		task := &p.Tasks[i]
		latest := task.At
		for _, state := range task.History {
			latest = max(latest, state.At)
		}
		if task.hasEvidence() {
			task.Observations = []Observation{{State: task.State, Time: latest, Commits: task.Commits}}
		}
		p.ChangeTime = max(p.ChangeTime, latest)
	}
}

// markDistinctRecords sets [Plan.Distinct] in the plans of one checkout, so that a copy is not later taken for a move.
func markDistinctRecords(plans []Plan) {
	forEachCandidatePair(wrapRecords(plans), func(a, b *planRecord) {
		if isSamePlan(a, b) {
			a.Distinct = append(slices.Clip(a.Distinct), b.RecordID)
			b.Distinct = append(slices.Clip(b.Distinct), a.RecordID)
		}
	})
}

// rewritePurposes calls rewrite on a copy of each purpose, with the time of the last step or call that has it.
func (l *Log) rewritePurposes(rewrite func(purpose *Purpose, lastUsed int64)) {
	l.Sessions = slices.Clone(l.Sessions)
	for i := range l.Sessions {
		s := &l.Sessions[i]
		if len(s.Purposes) <= 1 {
			continue
		}
		lastUsed := make([]int64, len(s.Purposes))
		for j := range s.Steps {
			step := &s.Steps[j]
			lastUsed[step.Purpose] = step.End
			for k := range step.Calls {
				lastUsed[step.Calls[k].Purpose] = max(step.Start, step.Calls[k].Start)
			}
		}
		s.Purposes = slices.Clone(s.Purposes)
		for j := range s.Purposes {
			rewrite(&s.Purposes[j], lastUsed[j])
		}
	}
}

// rewriteCitations calls rewrite on a copy of each citation.
func (l *Log) rewriteCitations(rewrite func(*commits.Citation)) {
	l.Commits = slices.Clone(l.Commits)
	for i := range l.Commits {
		citations := slices.Clone(l.Commits[i].Citations)
		for j := range citations {
			rewrite(&citations[j])
		}
		l.Commits[i].Citations = uniteCitations(citations)
	}
}

// uniteCitations sorts citations in place and removes duplicates.
func uniteCitations(citations []commits.Citation) []commits.Citation {
	slices.SortFunc(citations, func(a, b commits.Citation) int {
		return cmp.Or(cmp.Compare(a.Plan, b.Plan), compareIDs(a.Task, b.Task), cmp.Compare(a.RecordID, b.RecordID))
	})
	return slices.Compact(citations)
}
