package commits

import (
	"cmp"
	"fmt"
	"slices"
)

// Union merges the commits of several logs into one record for each object, oldest first.
// The result does not depend on the order or the grouping of the records. It changes none of them.
func Union(records []Commit) (merged []Commit) {
	indexByID := make(map[string]int, len(records))
	for _, record := range records {
		id := cmp.Or(record.ID, record.Key())
		if index, seen := indexByID[id]; seen {
			merged[index] = mergeRecords(merged[index], record)
		} else {
			indexByID[id], merged = len(merged), append(merged, record)
		}
	}
	slices.SortFunc(merged, func(a, b Commit) int {
		if order := compareByAge(&a, &b); order != 0 {
			return order
		}
		return cmp.Compare(a.Key(), b.Key())
	})
	return merged
}

// mergeRecords takes what git told from the record that knows more, and the evidence of both.
func mergeRecords(a, b Commit) Commit {
	merged := a
	if compareObjectFacts(&b, &a) > 0 {
		merged = b
	}
	merged.Original, merged.Amend, merged.Squash = a.Original || b.Original, a.Amend || b.Amend, a.Squash || b.Squash
	merged.Earlier = mergeSets(a.Earlier, b.Earlier, cmp.Compare)
	merged.Absorbed = mergeSets(a.Absorbed, b.Absorbed, cmp.Compare)
	merged.Makers = mergeSets(a.Makers, b.Makers, compareMakers)
	merged.Citations = mergeSets(a.Citations, b.Citations, compareCitations)
	return merged
}

func compareObjectFacts(a, b *Commit) int {
	order := cmp.Or(compareBools(b.Lost, a.Lost), compareBools(a.Subject != "", b.Subject != ""),
		cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Author, b.Author),
		cmp.Compare(a.Parent, b.Parent), compareByAge(a, b), cmp.Compare(a.CommitterTime, b.CommitterTime),
		cmp.Compare(a.Subject, b.Subject), compareBools(a.Merge, b.Merge))
	if order != 0 || slices.Equal(a.Changes, b.Changes) {
		return order
	}
	return cmp.Compare(fmt.Sprint(a.Changes), fmt.Sprint(b.Changes))
}

func compareCitations(a, b Citation) int {
	// A shorter id comes first, so that task 2 precedes task 10.
	return cmp.Or(cmp.Compare(a.Plan, b.Plan), cmp.Compare(len(a.Task), len(b.Task)), cmp.Compare(a.Task, b.Task),
		cmp.Compare(a.RecordID, b.RecordID))
}

// mergeSets returns the sorted union of two lists.
func mergeSets[T comparable](a, b []T, compare func(T, T) int) []T {
	union := slices.Concat(a, b)
	slices.SortFunc(union, compare)
	return slices.Compact(union)
}

// MergeEdits merges two records of the edits of one tool call. It changes neither.
func MergeEdits(a, b []Edit) []Edit {
	if len(a) != len(b) { // a log may hold only the first file of a patch
		return slices.MaxFunc([][]Edit{a, b}, func(a, b []Edit) int { return len(a) - len(b) })
	}
	merged := slices.Clone(a)
	for i := range merged {
		edit := &merged[i]
		edit.Presumed = mergeSets(edit.Presumed, b[i].Presumed, cmp.Compare)
		edit.Optional = edit.Optional || b[i].Optional
		edit.Commits, edit.Blobs = mergeSets(edit.Commits, b[i].Commits, cmp.Compare), mergeSets(edit.Blobs, b[i].Blobs,
			cmp.Compare)
	}
	return merged
}
