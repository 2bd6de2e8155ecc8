package worklog

import (
	"cmp"
	"path"
	"slices"

	"octimings/generate/internal/namekey"
)

// mergePlans returns the union of the plan records of logs. Each field of a record is joined by a minimum, a maximum
// or a union, so the result does not depend on order, repetition or grouping.
func mergePlans(logs []*Log) (merged []Plan) {
	var all []Plan
	for _, l := range logs {
		all = append(all, l.Plans...)
	}
	for _, records := range groups(all, func(p Plan) string { return p.RecordID }) {
		record := records[0]
		for i := range records { // joining the first with itself sorts its lists
			record = joinRecords(record, &records[i])
		}
		merged = append(merged, record)
	}
	slices.SortStableFunc(merged, comparePaths)
	return merged
}

func comparePaths(a, b Plan) int {
	first, second := path.Base(namekey.Display(a.Path)), path.Base(namekey.Display(b.Path))
	return cmp.Or(cmp.Compare(first, second), cmp.Compare(a.Path, b.Path))
}

// joinRecords joins two records with the same [Plan.RecordID], and therefore the same path and headings.
func joinRecords(a Plan, b *Plan) Plan {
	if cmp.Or(compareBools(b.Migrated, a.Migrated), cmp.Compare(a.ChangeTime, b.ChangeTime)) < 0 {
		a.Migrated, a.ChangeTime = b.Migrated, b.ChangeTime
	}
	a.StartTime, a.PathTime = min(a.StartTime, b.StartTime), max(a.PathTime, b.PathTime)
	a.Rebuilt, a.Replaced = a.Rebuilt && b.Rebuilt, a.Replaced && b.Replaced
	a.Dormant, a.Committed = a.Dormant || b.Dormant, a.Committed || b.Committed
	a.Revision = longer(a.Revision, b.Revision)
	a.Formerly = uniteStrings(a.Formerly, b.Formerly)
	a.Ancestors = uniteStrings(a.Ancestors, b.Ancestors)
	a.Distinct = uniteStrings(a.Distinct, b.Distinct)
	a.Bodies = uniteStrings(a.Bodies, b.Bodies)
	a.Tasks = slices.Clone(a.Tasks)
	for i := range min(len(a.Tasks), len(b.Tasks)) {
		a.Tasks[i].join(&b.Tasks[i])
	}
	return a
}

func uniteStrings(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
