package worklog

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
)

// Merge makes one log of some logs of one project, in which everything counts once.
// The result does not depend on their order, on how often one is given, or on whether some were merged before.
// It keeps every record of a plan: call [Log.ResolvePlans] before measuring it.
// It changes none of them, but shares memory with them.
func Merge(logs ...*Log) *Log { return merge(logs, mergeSession) }

// merge is [Merge], given how to make one session of its records. Those come in the order of the logs.
func merge(logs []*Log, oneSession func([]Session) Session) *Log {
	logs = identifyRecords(revealNames(logs))
	merged := &Log{Agents: mergeAgents(logs), Setup: mergeSetup(logs), Prices: mergePrices(logs)}
	merged.takeIdentity(logs)
	merged.People = MergePeople(logs)
	var records []Session
	for _, l := range logs {
		versions := renumbering(l.Agents, merged.Agents)
		for _, s := range l.Sessions {
			records = append(records, s.withVersions(versions))
		}
	}
	for _, group := range groups(records, func(s Session) string { return s.ID }) {
		merged.Sessions = append(merged.Sessions, oneSession(group))
	}
	slices.SortStableFunc(merged.Sessions, func(a, b Session) int { return cmp.Compare(a.Created, b.Created) })
	dropCopies(merged.Sessions)
	merged.Tidy()
	merged.Plans = mergePlans(logs)
	merged.Commits = mergeCommits(logs)
	return merged
}

// Tidy numbers each session's purposes as a saved log does. [Merge] copies a session that is not tidy,
// so tidying a large log first keeps it from being in memory twice.
func (l *Log) Tidy() {
	for i := range l.Sessions {
		l.Sessions[i].tidyPurposes()
	}
}

// groups sorts items into groups with the same key. The groups are in the order of their keys.
func groups[T any](items []T, key func(T) string) (list [][]T) {
	byKey := make(map[string][]T, len(items))
	for _, item := range items {
		byKey[key(item)] = append(byKey[key(item)], item)
	}
	for _, k := range slices.Sorted(maps.Keys(byKey)) {
		list = append(list, byKey[k])
	}
	return list
}

// occurrence tells apart the items of a list that have the same name.
type occurrence[K comparable] struct {
	name K
	nth  int
}

func occurrences[T any, K comparable](list []T, name func(T) K) []occurrence[K] {
	keys, seen := make([]occurrence[K], len(list)), make(map[K]int, len(list))
	for i, item := range list {
		keys[i] = occurrence[K]{name(item), seen[name(item)]}
		seen[name(item)]++
	}
	return keys
}

// unite merges lists of named items, making one item of those that have the same name.
// Lists that have the same names keep their order. Otherwise the result is sorted.
func unite[T any, K comparable](lists [][]T, name func(T) K, one func([]T) T, order func(a, b T) int) (united []T) {
	var keys []occurrence[K]
	records, agree := map[occurrence[K]][]T{}, true
	for n, list := range lists {
		own := occurrences(list, name)
		agree = agree && (n == 0 || slices.Equal(own, keys))
		for i, key := range own {
			if records[key] == nil {
				keys = append(keys, key)
			}
			records[key] = append(records[key], list[i])
		}
	}
	for _, key := range keys {
		united = append(united, one(records[key]))
	}
	if !agree {
		slices.SortStableFunc(united, order)
	}
	return united
}

// longer returns the text that says more. Of two as long, it is always the same one.
func longer(a, b string) string {
	if cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) < 0 {
		return b
	}
	return a
}

// compareJSON settles a tie, in a way that means nothing but is always the same.
func compareJSON(a, b any) int { return bytes.Compare(asJSON(a), asJSON(b)) }

// compareBools orders false before true.
func compareBools(a, b bool) int { return oneIf(a) - oneIf(b) }

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
