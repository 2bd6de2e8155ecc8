package sdd

import (
	"cmp"

	"octimings/sdd/internal/dispatch"
	"octimings/sdd/term"
)

// finding is the answer of a rule that places a dispatch.
type finding struct {
	spot
	basis string
}

// nowhere is the answer that a dispatch belongs to no plan. Unlike nil, it ends the search.
var nowhere = &finding{basis: term.ByNothing}

func overheadOf(k *knownPlan) *finding { return &finding{spot{plan: k}, term.ByWholePlan} }

// dispatch places a call that starts or resumes a subagent.
func (c *controller) dispatch(call *Call) Placement {
	r := c.readRequest(call)
	found := cmp.Or(firstAnswer(r.underAncestor, r.inOtherProject, r.inProject), nowhere)
	d := sent{found.spot, r.role(found.spot), c.now}
	if found.basis != term.ByAncestor {
		c.logMovingOn(d)
		c.followDispatch(d, r)
	}
	if call.Child != "" {
		c.children[call.Child] = append(c.children[call.Child], d)
	}

	for _, task := range when(found.basis == term.ByTitle, d.tasks) {
		d.plan.record(task).markTitled(c.now)
	}

	placed := d.placement(d.role, found.basis)
	if d.role == term.Review || d.role == term.FinalReview {
		placed.Verdict, placed.Focus = verdictOf(call), focusOf(r)
	}
	if started := !call.Failed || call.Child != ""; started {
		c.logDispatch(call, d.spot, placed)
	}
	return placed
}

// underAncestor keeps a subagent's own dispatches with the work that it was given.
// A subagent that was handed a whole plan is a controller itself, so the other rules apply to it.
func (r *request) underAncestor() *finding {
	above := r.c.ancestor(r.c.Sessions[r.c.session].ID, r.c.now)
	return when(above.tasks != nil || above.servesWholeBranch(), &finding{above.spot, term.ByAncestor})
}

// inOtherProject leaves out a dispatch whose prompt names only another project's plan,
// unless it gives the title of a task in the controller's own.
func (r *request) inOtherProject() *finding {
	return when(r.citesOtherProject && r.planInPrompt == nil && !r.c.plan.titles(r.refs, r.Title), nowhere)
}

// inProject finds the plan, and then the tasks within it.
func (r *request) inProject() *finding {
	k := r.findPlan()
	if k != nil && r.namesOneTask() {
		k = r.c.confirmRevision(k, r.refs[0], choice{question: question{title: r.Title, topic: r.Topic}}.likelyTitle())
	}
	switch {
	case k == nil:
		return firstAnswer(r.wholeOfRecentPlan, r.titleInAnyPlan)
	case r.isForWholePlan():
		return overheadOf(k)
	case r.refs != nil:
		return &finding{spot{k, k.admit(r.refs)}, r.refsBasis}
	case r.earlier != nil && r.earlier.plan == k:
		return &finding{r.earlier.spot, term.ByChild}
	}
	return r.unnumbered(k)
}

// findPlan returns the plan of a request, or nil.
func (r *request) findPlan() *knownPlan {
	if k := firstAnswer(r.planOfTitle, r.planOfPrompt, r.planOfSubagent, r.planOfFix); k != nil {
		return k
	}
	if r.researchesOtherPlan() {
		return nil
	}
	starting := r.Verb == dispatch.Implement || r.Verb == dispatch.Unknown
	return r.c.choose(question{refs: r.refs, title: r.Title, topic: r.Topic, words: r.Words, child: r.child, starting: starting})
}

// planOfTitle keeps the controller's plan when the prompt only cites another, as in
// "Task 3: Batch calculator. Do as was done for kiln.md". The title is of one and not of the other.
func (r *request) planOfTitle() *knownPlan {
	if r.planInPrompt == nil {
		return nil
	}
	return when(r.c.plan.titles(r.refs, r.Title) && r.planInPrompt.denies(r.refs, r.Title), r.c.plan)
}

// planOfPrompt is the plan whose file or workspace the prompt names.
func (r *request) planOfPrompt() *knownPlan { return r.planInPrompt }

// planOfSubagent keeps a resumed subagent on its plan. If the controller has
// gone on to another plan, though, "Task 2" means the task of that one.
func (r *request) planOfSubagent() *knownPlan {
	if r.earlier == nil || r.c.otherPlan != nil {
		return nil
	}
	goneOn := r.c.plan != nil && r.c.plan != r.earlier.plan
	return when(!goneOn || r.refs == nil, r.earlier.plan)
}

// planOfFix keeps "Fix the findings" on the controller's plan even when it has
// read the next one, since no plan starts with a fix.
func (r *request) planOfFix() *knownPlan {
	return when(r.Verb == dispatch.Fix && (r.refs == nil || r.fixesWholePlan()), r.c.plan)
}

// researchesOtherPlan holds for "Explore the code" between tasks, while another plan is being read or written.
// It is work on neither.
func (r *request) researchesOtherPlan() bool {
	return r.Verb == dispatch.Other && r.refs == nil && r.c.otherPlan != nil && r.c.stage != onTask
}

// wholeOfRecentPlan gives a new session's "Review the whole branch" to the plan that was last worked on.
func (r *request) wholeOfRecentPlan() *finding {
	if !r.Whole || !r.isForWholePlan() || r.c.outsidePlans {
		return nil
	}
	return overheadOf(r.c.lastDispatch.planBy(r.c.now))
}

// titleInAnyPlan places "Implement the recipe table" in the one plan that has a task of that title.
func (r *request) titleInAnyPlan() *finding {
	if r.Named != nil || r.Opened != nil || r.Verb == dispatch.Other || r.Verb == dispatch.Unknown {
		return nil
	}
	k := bestPlan(r.c.mayHaveTitle(r.Topic), func(k *knownPlan) float64 {
		task := r.taskDescribed(k)
		if task == nil {
			return 0
		}
		// A title of one word is too easily met by chance, except in the plan that was last worked on.
		if len(k.Tasks[task[0]].Words) < 2 && k != r.c.lastDispatch.plan {
			return 0
		}
		likeness := r.describes(k, task[0])
		return when(likeness >= wholeTitle, likeness)
	})
	if k == nil {
		return nil
	}
	return &finding{spot{k, r.taskDescribed(k)}, term.ByTitle}
}
