package sdd

import (
	"slices"
	"sort"
	"strconv"

	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// timeline is the revisions that a path has had. A call or a ledger line refers to the one in use at its time.
type timeline struct {
	revisions []*revision // by start, once resolved
	resolved  bool
}

// findIndex returns the index of the revision in use at a time. Before all revisions, that is the first.
func (t *timeline) findIndex(at int64) int {
	return max(0, sort.Search(len(t.revisions), func(i int) bool { return t.revisions[i].start > at })-1)
}

func (t *timeline) insertRevision(r *revision) {
	i := sort.Search(len(t.revisions), func(i int) bool { return t.revisions[i].start > r.start })
	t.revisions = slices.Insert(t.revisions, i, r)
}

// asOf returns the plan that had k's path at a time. An unknown time gives k, which may be nil.
func (c *catalog) asOf(k *knownPlan, at int64) *knownPlan {
	if k == nil || at == 0 || k.replaced || !k.tracked || len(k.timeline.revisions) == 0 {
		return k
	}
	return k.timeline.revisions[k.timeline.findIndex(at)].owner
}

// listRevisions returns the revisions of k, without those of other plans at its path.
func (k *knownPlan) listRevisions() []*revision {
	return slices.DeleteFunc(slices.Clone(k.timeline.revisions), func(r *revision) bool { return r.owner != k })
}

// getRevisionInUse returns the revision of k at the catalog's clock. It is nil if the present text applies.
func (k *knownPlan) getRevisionInUse() *revision {
	revisions := k.timeline.revisions
	if *k.clock == 0 || !k.tracked || len(revisions) == 0 {
		return nil
	}
	for _, r := range slices.Backward(revisions[:k.timeline.findIndex(*k.clock)+1]) {
		if r.owner == k {
			return r
		}
	}
	return nil
}

// Find is [plan.Plan.Find] with the numbering in use. An id that this lacks is looked up in the present text.
func (k *knownPlan) Find(ref words.Ref) (tasks []int, part bool) {
	if r := k.getRevisionInUse(); r != nil {
		found, part := r.Find(ref)
		for _, i := range found {
			tasks = append(tasks, r.tasks[i])
		}
		if tasks != nil {
			return tasks, part
		}
	}
	return k.Plan.Find(ref)
}

// listTasksInUse returns the tasks that the plan has at the catalog's clock, and those that only dispatches name.
func (k *knownPlan) listTasksInUse() (tasks []int) {
	r := k.getRevisionInUse()
	for i := range k.Tasks {
		isListed := r == nil && i < k.listed || r != nil && slices.Contains(r.tasks, i)
		if isListed || i >= k.listed && !k.IsRemoved(i) {
			tasks = append(tasks, i)
		}
	}
	return tasks
}

// isInUse reports whether the plan has a task at the catalog's clock.
func (k *knownPlan) isInUse(task int) bool {
	if !k.IsRemoved(task) {
		return true
	}
	r := k.getRevisionInUse()
	return r != nil && slices.Contains(r.tasks, task)
}

// confirmRevision corrects the timeline of k by a dispatch that gives a task both an id and a title, and returns
// the plan in use. File and commit times only show when an edit had been made at the latest.
func (c *controller) confirmRevision(k *knownPlan, ref words.Ref, title words.Bag) *knownPlan {
	t, inUse := k.timeline, k.getRevisionInUse()
	if inUse == nil || len(title) == 0 {
		return k
	}
	rate := func(r *revision) float64 { return title.Likeness(r.getTitleWords(ref.From)) }
	threshold := words.SameTitle
	if title.Shared(inUse.getTitleWords(ref.From)) == len(title) {
		threshold = wholeTitle // a shortened title also resembles those of related tasks
	}
	chosen, index := inUse, t.findIndex(c.now)
	earlier := slices.Clone(t.revisions[:index+1])
	slices.Reverse(earlier)
	for _, r := range slices.Concat(t.revisions[index+1:], earlier) {
		if r.tasks != nil && rate(r) >= threshold && rate(r) > rate(chosen) {
			chosen = r
		}
	}
	isEditedLater := t.revisions[len(t.revisions)-1].start > c.now
	titled := best(len(inUse.Tasks), func(i int) float64 { return title.Likeness(inUse.Tasks[i].Words) })
	if rate(chosen) < words.SameTitle && isEditedLater && titled != nil {
		if title.Likeness(inUse.Tasks[titled[0]].Words) >= threshold {
			chosen = inUse.withID(titled[0], ref.From) // no known revision has this numbering
		}
	}
	if chosen != inUse {
		inferred := *chosen
		inferred.kind, inferred.start = inferredRevision, c.now
		t.insertRevision(&inferred)
	}
	if i, found := chosen.Index(ref.From); found && rate(chosen) >= words.SameTitle {
		chosen.owner.record(chosen.tasks[i]).markTitled(c.now)
	}
	return chosen.owner
}

func (r *revision) getTitleWords(id string) words.Bag {
	if i, found := r.Index(id); found {
		return r.Tasks[i].Words
	}
	return nil
}

// withID returns a copy of r in which the task at index has id. The id of the task that had it becomes unknown.
func (r *revision) withID(index int, id string) *revision {
	patched := &revision{document: &document{Plan: plan.Parse(""), key: r.key}, owner: r.owner, tasks: r.tasks}
	for i, task := range r.Tasks {
		if i == index {
			task.ID = id
		} else if words.Key(task.ID) == words.Key(id) {
			task.ID = "unknown" + strconv.Itoa(i)
		}
		patched.Add(task)
	}
	return patched
}
