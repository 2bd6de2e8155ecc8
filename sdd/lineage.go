package sdd

import (
	"cmp"
	"slices"
	"strings"

	"octimings/sdd/identity"
)

// resolveRevisions gives each of plans its most recently changed copy, separates the other plans that had its path,
// and matches the tasks of every revision to those of its owner.
func (p *project) resolveRevisions(plans []*knownPlan) {
	for _, k := range plans {
		k.timeline.sortRevisions()
		p.takeLatestCopy(k)
	}
	for _, k := range plans {
		for _, r := range k.timeline.revisions {
			if r.kind == inferredRevision && r.owner != k {
				for r.owner.absorbedBy != nil {
					r.owner = r.owner.absorbedBy
				}
			}
		}
		p.assignOwners(k)
	}
	for _, k := range p.plans {
		if !k.tracked {
			k.trackTasks()
			p.mergeDiskTicks(k)
		}
	}
}

// sortRevisions orders the timeline. An unknown revision is replaced by the next one, if only a commit or a
// file time dates that and it has the added lines.
func (t *timeline) sortRevisions() {
	byStart := func(a, b *revision) int { return cmp.Compare(a.start, b.start) }
	slices.SortStableFunc(t.revisions, byStart)
	var next *revision
	for _, r := range slices.Backward(t.revisions) {
		isMissing := func(line string) bool { return !strings.Contains(next.source, line) }
		if r.kind != unknownRevision {
			next = when(r.kind == committedRevision || r.kind == diskRevision, r)
		} else if next != nil && !slices.ContainsFunc(r.lines, isMissing) {
			r.document, r.kind = next.document, writtenRevision
		}
	}
	t.revisions = slices.DeleteFunc(t.revisions, func(r *revision) bool { return r.document == nil })
	t.resolved = true
}

// sortByModified returns revisions in the order in which they were made. One pull may bring several at once.
func sortByModified(revisions []*revision) []*revision {
	byModified := func(a, b *revision) int { return cmp.Compare(a.modified, b.modified) }
	return slices.SortedStableFunc(slices.Values(revisions), byModified)
}

// findChangeTimes returns, by outline, when the plan was last changed to it. To find an outline again
// in a read, a checkout or a rebased commit is no change.
func (t *timeline) findChangeTimes() map[string]int64 {
	times, committed := map[string]int64{}, map[string]bool{}
	for _, r := range t.revisions {
		committed[r.key] = committed[r.key] || r.kind == committedRevision
	}
	latest := &revision{document: &document{}}
	for _, r := range sortByModified(t.revisions) {
		isChange := times[r.key] == 0
		switch r.kind {
		case writtenRevision:
			isChange = isChange || r.key != latest.key
		case committedRevision: // a revert
			isChange = isChange || times[r.parent.key] > times[r.key]
		case diskRevision: // an uncommitted edit was discarded
			isChange = isChange || r.key != latest.key && r.tree == latest.tree && !committed[latest.key]
		case inferredRevision:
			continue
		default:
		}
		if isChange {
			times[r.key], latest = max(r.modified, times[latest.key]+1), r
		}
	}
	return times
}

// takeLatestCopy takes the copy with the most recently changed outline, and of several the one with the most ticks.
func (p *project) takeLatestCopy(k *knownPlan) {
	t := k.timeline
	times := t.findChangeTimes()
	copies := t.listCopies()
	heldKey := p.parseDocument(k.source).key
	if k.rebuilt() && slices.ContainsFunc(t.revisions, func(r *revision) bool { return r.key == heldKey }) {
		copies = slices.DeleteFunc(slices.Clone(t.revisions), func(r *revision) bool { return r.owner != nil })
	}
	if len(copies) == 0 {
		return
	}
	latest := slices.MaxFunc(copies, func(a, b *revision) int {
		return cmp.Or(cmp.Compare(times[a.key], times[b.key]),
			count(a.kind == diskRevision)-count(b.kind == diskRevision), a.Ticks()-b.Ticks(),
			count(a.source == k.source)-count(b.source == k.source))
	})
	if latest.key != heldKey || !k.rebuilt() && latest.source != k.source {
		p.takeRevision(k, latest)
	}
	// The file time of an outdated copy in another work tree does not date any work.
	t.revisions = slices.DeleteFunc(t.revisions, func(r *revision) bool {
		return r.kind == diskRevision && latest.kind == diskRevision && r.key != latest.key
	})
}

// listCopies returns the revisions on disk. If one of those has a committed outline, it may be only that of the
// branch that is checked out, so the result includes the committed revisions of the same plan.
func (t *timeline) listCopies() []*revision {
	copies := slices.DeleteFunc(slices.Clone(t.revisions), func(r *revision) bool { return r.kind != diskRevision })
	committed := slices.DeleteFunc(slices.Clone(t.revisions), func(r *revision) bool {
		return r.kind != committedRevision || r.owner != nil
	})
	checkedOut := slices.IndexFunc(copies, func(onDisk *revision) bool {
		return slices.ContainsFunc(committed, func(r *revision) bool { return r.key == onDisk.key })
	})
	if checkedOut < 0 {
		return copies
	}
	isOtherPlan := func(r *revision) bool { return !identity.IsSamePlan(copies[checkedOut].outline, r.outline) }
	return append(copies, slices.DeleteFunc(committed, isOtherPlan)...)
}

// takeRevision gives k the outline of r, with the most ticks that this outline had unless r is on disk.
func (p *project) takeRevision(k *knownPlan, r *revision) {
	chosen := r.document
	for _, other := range k.timeline.revisions {
		if r.kind == diskRevision || other.getLastText == nil || other.document == nil || other.key != r.key {
			continue
		}
		if last := p.parseDocument(other.getLastText()); last.key == r.key && last.Ticks() > chosen.Ticks() {
			chosen = last
		}
	}
	k.take(chosen.source, chosen.Clone())
}

// assignOwners divides the timeline of k among plans. Revisions that are not of k belong to the plan that now has
// their content under another path, or else to a replaced plan, which it adds to the catalog.
func (p *project) assignOwners(k *knownPlan) {
	var lineages [][]*revision
	current := &revision{document: p.parseDocument(k.source), owner: k}
	for _, r := range append(sortByModified(k.timeline.revisions), current) {
		if r.owner != nil && r != current {
			continue // another plan's, or one that was moved here
		}
		i := slices.IndexFunc(lineages, func(lineage []*revision) bool {
			last := lineage[len(lineage)-1]
			return last.key == r.key || identity.IsSamePlan(last.outline, r.outline)
		})
		lineage := []*revision{r}
		if i >= 0 {
			lineages[i] = append(lineages[i], r)
			lineage = lineages[i]
			lineages = slices.Delete(lineages, i, i+1)
		}
		lineages = slices.Insert(lineages, 0, lineage)
	}
	for _, lineage := range lineages {
		last := lineage[len(lineage)-1]
		owner := last.owner
		if owner == nil {
			owner = onlyPlan(p.plans, func(other *knownPlan) bool {
				return other.Title == last.Title && identity.IsMovedPlan(last.outline, other.getOutline())
			})
		}
		if owner == nil {
			owner = p.addReplacedPlan(k, last)
		}
		if !slices.Contains(owner.paths, k.path) {
			owner.paths = append(owner.paths, k.path)
		}
		for _, r := range lineage {
			r.owner = owner
			if owner.timeline != k.timeline {
				owner.timeline.insertRevision(r)
			}
		}
	}
}

// addReplacedPlan adds the plan whose last revision k overwrote. It gets a path of its own, by which work refers to it.
func (p *project) addReplacedPlan(k *knownPlan, last *revision) *knownPlan {
	name := identity.FindReplacedPath(k.path, func(name string) bool { return p.withPath(name) != nil })
	replaced := p.add(name)
	replaced.paths, replaced.timeline, replaced.replaced = []string{k.path}, k.timeline, true
	p.takeRevision(replaced, last)
	return replaced
}

// trackTasks matches the tasks of each revision of k to k.Tasks, to which it appends those that were removed.
func (k *knownPlan) trackTasks() {
	k.tracked = true
	var tracker identity.Tracker
	revisions := sortByModified(k.listRevisions())
	for i, r := range revisions {
		if i > 0 && r.key == revisions[i-1].key {
			r.tasks = slices.Clone(revisions[i-1].tasks)
		} else {
			r.tasks = tracker.Match(r.outline.Tasks)
		}
	}
	indexes := map[int]int{} // from the tracker's to k's
	for i, tracked := range tracker.Match(k.getOutline().Tasks) {
		indexes[tracked] = i
	}
	for _, r := range slices.Backward(revisions) {
		for i, tracked := range r.tasks {
			if _, known := indexes[tracked]; !known {
				task := r.Tasks[i]
				task.ID = identity.FindRemovedID(task.ID, k.hasID)
				indexes[tracked] = k.AddRemoved(task)
			}
			r.tasks[i] = indexes[tracked]
		}
	}
}

// mergeDiskTicks gives the tasks of k the ticks on disk, if another branch's copy defines them and has fewer.
func (p *project) mergeDiskTicks(k *knownPlan) {
	key := p.parseDocument(k.source).key
	for _, r := range k.listRevisions() {
		if r.kind != diskRevision || r.key == key {
			continue
		}
		for i, index := range r.tasks {
			task, onDisk := &k.Tasks[index], &r.Tasks[i]
			task.Marked = task.Marked || onDisk.Marked
			if onDisk.Ticked > task.Ticked {
				task.Steps, task.Ticked = onDisk.Steps, onDisk.Ticked
			}
		}
	}
}

func (k *knownPlan) hasID(id string) bool {
	_, found := k.Index(id)
	return found
}

// describeLineage fills in what a work log needs to match out, the result for k, to other records of the plan.
func (p *project) describeLineage(k *knownPlan, out *Plan) {
	key, times := p.parseDocument(k.source).key, k.timeline.findChangeTimes()
	out.Replaced, out.ChangeTime, out.PathTime = k.replaced, times[key], k.pathTime
	out.Bodies = p.parseDocument(k.source).outline.Bodies
	seen := map[string]bool{key: true}
	isInferred := func(r *revision) bool { return r.kind == inferredRevision }
	for i, r := range slices.DeleteFunc(k.listRevisions(), isInferred) {
		if r.key == key {
			out.StartTime = cmp.Or(out.StartTime, r.start)
		}
		if !seen[r.key] && r.modified <= out.ChangeTime {
			seen[r.key], out.Ancestors = true, append(out.Ancestors, r.outline)
		}
		for j, index := range r.tasks {
			task := &out.Tasks[index]
			if title := r.Tasks[j].Title; title != task.Title && !slices.Contains(task.FormerTitles, title) {
				task.FormerTitles = append(task.FormerTitles, title)
			}
			if i == 0 {
				task.FirstID, task.KnownSince = r.Tasks[j].ID, min(r.start, cmp.Or(k.record(index).titledAt, r.start))
			}
		}
	}
	if out.ChangeTime == 0 { // only partial reads and edits show its text
		out.ChangeTime = max(1, k.lastUsed)
	}
}
