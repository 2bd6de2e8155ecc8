package sdd

import (
	"cmp"
	"slices"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/words"
)

// follow takes in the files and scripts that a call used.
func (c *controller) follow(u use) {
	// A call may end one task and start the next, so a start comes after the ledger's lines.
	var starts []run
	for _, r := range u.scripts {
		if r.Name() == startScript {
			starts = append(starts, r)
			continue
		}
		if r.Name() == doneScript {
			starts = slices.DeleteFunc(starts, func(start run) bool { return slices.Equal(start.tasks, r.tasks) })
		}
		c.runScript(r)
	}
	for _, t := range u.touches {
		c.followFile(t)
	}
	for _, r := range starts {
		c.runScript(r)
	}
}

func (c *controller) followFile(t touch) {
	k := c.asOf(c.planOf(t.location), c.now)
	if k != nil && t.kind == planFile {
		c.lastOpening = sent{spot: spot{plan: k}, at: c.now}
	}
	switch {
	case t.kind == foreignFile:
		if c.plan == nil {
			c.outsidePlans = true
		}
	case t.kind == progressFile && t.Changed:
		c.wroteLedger(k, t)
	case t.kind == briefFile && c.briefStartsTask(t):
		c.begin(k, []words.Ref{{From: t.task}})
	case k == nil:
	case t.kind == planFile && t.Changed:
		c.logTicks(k, t.Passage)
		c.wrotePlan(k, t.Added)
	case k != c.plan:
		c.otherPlan = k
	}
}

// briefStartsTask tells work on a task from a look at its brief, out of curiosity or for the final review.
func (c *controller) briefStartsTask(t touch) bool {
	return c.stage != wrappingUp && (t.Changed || c.activeThisTurn)
}

// begin moves to tasks of a plan, or of the likeliest plan if k is nil, and returns them.
func (c *controller) begin(k *knownPlan, refs []words.Ref) (s spot) {
	if k == nil {
		k = c.choose(question{refs: refs, starting: true})
	}
	if k != nil {
		s = spot{k, k.find(refs)}
		c.beginTasks(s)
	}
	return s
}

// wroteLedger follows new lines in a ledger. The plan is that of the ledger's folder, or nil.
func (c *controller) wroteLedger(k *knownPlan, t touch) {
	k, entries := c.readAdded(k, t)
	if ranges(entries) > maxRanges {
		return
	}
	entries = slices.DeleteFunc(entries, func(e ledger.Entry) bool {
		return e.Qualifier != "" || e.State < ledger.Working || e.State == ledger.Pending // none of these shows work
	})
	w := writer{plan: k, sure: true}
	if k == nil {
		w = c.unnamedWriter(entries)
	}
	if w.plan != nil || c.outsidePlans {
		c.writers[stepRef{c.session, c.step}] = w
	}
	if w.plan == nil {
		return
	}
	entryCount := len(entries)
	entries = slices.DeleteFunc(entries, func(e ledger.Entry) bool { return w.plan.noteEntry(e, t, c.now) })
	if entryCount > 0 && (len(entries) == 0 || c.isRestatement(w.plan, t, entries)) {
		return
	}
	c.enter(w.plan)
	for _, e := range entries {
		if s := (spot{w.plan, w.plan.find(e.Refs)}); e.State >= ledger.Blocked && e.IsSure() {
			c.endTasks(s)
		} else {
			c.beginTasks(s)
		}
	}
}

// readAdded returns the plan that a ledger's new lines last name, or else k, with the entries that follow that name.
func (c *controller) readAdded(k *knownPlan, t touch) (*knownPlan, []ledger.Entry) {
	var entries []ledger.Entry
	for _, line := range t.Added {
		name, firm := ledger.PlanName(line)
		if !firm {
			entries = append(entries, ledger.ParseLine(line)...)
			continue
		}
		named, foreign := c.planNamed(name, t.location, c.startedIn(c.session))
		k, entries = when(!foreign, cmp.Or(c.asOf(named, c.now), k)), nil
		if k == nil {
			c.leavePlans()
		}
	}
	return k, entries
}

// unnamedWriter tells the plan of entries in a ledger that names none, from what the controller has in reach.
func (c *controller) unnamedWriter(entries []ledger.Entry) writer {
	k := cmp.Or(c.otherPlan, c.plan)
	if k != nil && len(entries) > 0 {
		k = c.choose(question{refs: entries[0].Refs, title: entries[0].Label})
	}
	hasOnePlanInReach := c.plan != nil && c.otherPlan == nil
	return writer{plan: k, sure: k == c.plan || hasOnePlanInReach || c.outsidePlans}
}

// wrotePlan follows a change to a plan: ticking a task's steps, or writing the plan.
func (c *controller) wrotePlan(k *knownPlan, added []string) {
	var tasks []int
	for _, line := range added {
		for _, step := range tickedSteps(line) {
			hasStep := func(i int) float64 { return score(k.isInUse(i) && stepIndex(k.Tasks[i], step) >= 0) }
			tasks = union(tasks, best(len(k.Tasks), hasStep))
		}
	}
	switch {
	case tasks != nil && c.stage != wrappingUp:
		c.endTasks(spot{k, tasks})
	case k == c.plan:
	case c.stage == onTask && c.activeThisTurn, k.isGone():
		c.otherPlan = k // the step stays with the task under way, and a draft has no cost of its own
	default:
		c.otherPlan = k
		c.cue(cue{spot: spot{plan: k}})
	}
}
