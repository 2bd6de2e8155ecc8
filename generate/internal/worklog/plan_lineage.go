package worklog

import (
	"cmp"
	"slices"

	"octimings/generate/internal/namekey"
	"octimings/sdd/identity"
)

// planRecord is a record of a plan while [Log.ResolvePlans] matches it to others.
type planRecord struct {
	*Plan
	outline     identity.Outline // of the listed tasks
	outlineHash string
	pathKeys    []string // of its present and former paths
	lineage     *lineage
	resolved    []*resolvedTask // parallel to Tasks
}

// lineage is the records of one plan.
type lineage struct {
	records []*planRecord
	latest  *planRecord     // the most recently changed, which defines the tasks
	tasks   []*resolvedTask // of all records
	plan    Plan
	used    bool // work refers to it
}

func convertTitle(title string) identity.Title {
	switch {
	case title == "":
		return identity.Title{}
	case namekey.IsWithheld(title):
		return identity.Title{Key: namekey.Key(title), Hidden: true}
	}
	return identity.Title{Key: namekey.Key(title), Text: namekey.Display(title), Hidden: namekey.IsHidden(title)}
}

// getHeading returns the heading of task, which is one of the record's. An ambiguous key is replaced by a unique one.
func (r *planRecord) getHeading(task *Task) identity.Task {
	heading := identity.Task{ID: task.ID, Title: convertTitle(task.Title), Aliases: task.Aliases}
	if r.hasAmbiguousKey(task) {
		heading.Title.Key = r.RecordID + task.ID
	}
	return heading
}

// wrapRecords returns the records of plans in order of [Plan.StartTime], each in a lineage of its own.
func wrapRecords(plans []Plan) (records []*planRecord) {
	for i := range plans {
		record := &planRecord{Plan: &plans[i], outline: identity.Outline{Title: convertTitle(plans[i].Title)}}
		record.outline.Bodies = record.Bodies
		listed := slices.DeleteFunc(slices.Clone(record.Tasks), func(t Task) bool { return t.Unlisted })
		for j := range listed {
			record.outline.Tasks = append(record.outline.Tasks, record.getHeading(&listed[j]))
		}
		record.outlineHash = hashHeadings(record.Title, listed, HashTitle)
		for _, name := range append([]string{record.Path}, record.Formerly...) {
			record.pathKeys = append(record.pathKeys, namekey.Key(name))
		}
		record.lineage = &lineage{records: []*planRecord{record}}
		records = append(records, record)
	}
	slices.SortFunc(records, func(a, b *planRecord) int {
		return cmp.Or(cmp.Compare(a.StartTime, b.StartTime), compareChanges(a, b))
	})
	return records
}

// hasOutline is false for a plan that its recorder knew only by name.
func (r *planRecord) hasOutline() bool { return len(r.outline.Tasks) > 0 }

func (r *planRecord) sharesPath(other *planRecord) bool {
	return slices.ContainsFunc(r.pathKeys, func(key string) bool { return slices.Contains(other.pathKeys, key) })
}

func (r *planRecord) descendsFrom(other *planRecord) bool {
	return slices.Contains(r.Ancestors, other.outlineHash)
}

// forEachCandidatePair visits the pairs of records that share a path, and then those that share
// their title and the title of a task.
func forEachCandidatePair(records []*planRecord, visit func(a, b *planRecord)) {
	byPath, byTitles := map[string][]*planRecord{}, map[string][]*planRecord{}
	for _, record := range slices.Backward(records) {
		for _, key := range record.pathKeys {
			for _, later := range slices.Backward(byPath[key]) {
				visit(record, later)
			}
			byPath[key] = append(byPath[key], record)
		}
	}
	for _, record := range records {
		visited := map[*planRecord]bool{record: true}
		for _, task := range record.outline.Tasks {
			key := record.outline.Title.Key + task.Title.Key
			for _, earlier := range byTitles[key] {
				if !visited[earlier] && !earlier.sharesPath(record) {
					visit(earlier, record)
				}
				visited[earlier] = true
			}
			byTitles[key] = append(byTitles[key], record)
		}
	}
}

func isSamePlan(a, b *planRecord) bool {
	switch {
	case !a.hasOutline() || !b.hasOutline():
		return false
	case a.sharesPath(b) && a.outlineHash == b.outlineHash:
		return true
	case a.sharesPath(b):
		return a.descendsFrom(b) || b.descendsFrom(a) || identity.IsSamePlan(a.outline, b.outline)
	case !identity.HaveCompatibleDates(namekey.Display(a.Path), namekey.Display(b.Path)):
		return false
	}
	return identity.IsMovedPlan(a.outline, b.outline)
}

// groupLineages puts the records of each plan into one lineage, and returns the lineages.
func groupLineages(records []*planRecord) (lineages []*lineage) {
	forEachCandidatePair(records, func(a, b *planRecord) {
		if a.lineage != b.lineage && isSamePlan(a, b) && !a.lineage.isDistinctFrom(b.lineage) {
			a.lineage.absorb(b.lineage)
		}
	})
	for _, record := range records {
		if record.hasOutline() {
			continue
		}
		for _, other := range slices.Backward(records) { // those without an outline come last
			if other != record && other.sharesPath(record) {
				other.lineage.absorb(record.lineage)
				break
			}
		}
	}
	for _, record := range records {
		if record.lineage.latest == nil {
			record.lineage.sortRecords()
			lineages = append(lineages, record.lineage)
		}
	}
	return lineages
}

func (l *lineage) isDistinctFrom(other *lineage) bool {
	return slices.ContainsFunc(l.records, func(a *planRecord) bool {
		return slices.ContainsFunc(other.records, func(b *planRecord) bool {
			return slices.Contains(a.Distinct, b.RecordID)
		})
	})
}

func (l *lineage) absorb(other *lineage) {
	if l == other {
		return
	}
	for _, record := range other.records {
		record.lineage = l
	}
	l.records = append(l.records, other.records...)
}

// compareChanges orders records by when their outline was last changed.
func compareChanges(a, b *planRecord) int {
	return cmp.Or(compareBools(a.hasOutline(), b.hasOutline()), cmp.Compare(a.ChangeTime, b.ChangeTime),
		compareBools(b.Rebuilt, a.Rebuilt), len(a.Tasks)-len(b.Tasks),
		a.countCommittedTitles()-b.countCommittedTitles(), cmp.Compare(a.RecordID, b.RecordID))
}

func (r *planRecord) countCommittedTitles() int {
	count := oneIf(r.Committed)
	for i := range r.Tasks {
		count += oneIf(r.Tasks[i].Committed)
	}
	return count
}

// sortRecords orders the records by change and sets l.latest. An outline that another is known to have replaced
// is older whatever its time, which may be that of a squash or of the end of a shallow clone.
func (l *lineage) sortRecords() {
	superseded := map[*planRecord]bool{}
	for _, record := range l.records {
		superseded[record] = !record.hasOutline() || slices.ContainsFunc(l.records, func(other *planRecord) bool {
			return other.descendsFrom(record) && !l.hasDescendant(other, record.outlineHash)
		})
	}
	slices.SortFunc(l.records, func(a, b *planRecord) int {
		return cmp.Or(compareBools(superseded[b], superseded[a]), compareChanges(a, b))
	})
	l.latest = l.records[len(l.records)-1]
}

// hasDescendant reports whether a record with the outline of outlineHash descends from ancestor, as after a revert.
func (l *lineage) hasDescendant(ancestor *planRecord, outlineHash string) bool {
	return slices.ContainsFunc(l.records, func(r *planRecord) bool {
		return r.outlineHash == outlineHash && r.descendsFrom(ancestor)
	})
}

// choosePath returns the record with the plan's present path: one that the plan is not known to have left.
func (l *lineage) choosePath() *planRecord {
	left, missing := map[string]bool{}, map[string]bool{}
	for _, record := range l.records {
		missing[record.pathKeys[0]] = missing[record.pathKeys[0]] || record.Rebuilt
		for _, key := range record.pathKeys[1:] {
			left[key] = true
		}
	}
	return slices.MaxFunc(l.records, func(a, b *planRecord) int {
		first, second := a.pathKeys[0], b.pathKeys[0]
		return cmp.Or(compareBools(left[second], left[first]), compareBools(missing[second], missing[first]),
			cmp.Compare(a.PathTime, b.PathTime), slices.Index(l.records, a)-slices.Index(l.records, b))
	})
}
