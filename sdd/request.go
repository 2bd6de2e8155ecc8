package sdd

import (
	"octimings/sdd/internal/dispatch"
	"octimings/sdd/internal/words"
	"octimings/sdd/term"
)

// request is a dispatch that is being placed.
type request struct {
	dispatch.Request
	c     *controller // that sends it
	child string      // the subagent's session

	planInPrompt      *knownPlan  // named by a path
	briefs            []words.Ref // the tasks of the briefs in the prompt, or else of its one report
	citesOtherProject bool        // the prompt names the plan or workspace of another project
	earlier           *sent       // the last dispatch to the same subagent

	refs      []words.Ref // the tasks that it names, by the best source
	refsBasis string      // that source
}

func (c *controller) readRequest(call *Call) *request {
	r := &request{Request: dispatch.Parse(call.Description, call.Prompt), c: c, child: call.Child}
	c.readPaths(r, call.Prompt)
	if before := c.children[call.Child]; len(before) > 0 {
		r.earlier = &before[len(before)-1]
	}
	r.refs, r.refsBasis = r.tasksNamed()
	return r
}

// tasksNamed returns the ids that a request gives, from the best source that has any.
func (r *request) tasksNamed() (refs []words.Ref, basis string) {
	// An opening may mention other tasks as background, so a single brief is surer, unless the opening says "You are implementing".
	briefIsSurer := len(r.briefs) == 1 && !r.Commissioned
	switch {
	case r.Named != nil:
		return r.Named, term.ByDescription
	case r.Opened != nil && !briefIsSurer:
		return r.Opened, term.ByPrompt
	case r.briefs != nil:
		return r.briefs, term.ByBrief
	case r.Final, r.Whole:
		return nil, "" // a heading that it quotes is only an example
	}
	return r.Quoted, term.ByPrompt
}

func (r *request) namesOneTask() bool { return len(r.refs) == 1 && r.refs[0].To == "" }

// goesOn reports whether a dispatch that names nothing can be taken to go on with the controller's plan.
func (r *request) goesOn() bool { return r.c.activeThisTurn || r.Findings }

// isForWholePlan reports whether a review or fix is of the plan as a whole, whatever tasks it mentions.
func (r *request) isForWholePlan() bool {
	switch r.Verb {
	case dispatch.Review:
		return r.reviewsWholePlan()
	case dispatch.Fix:
		return r.fixesWholePlan()
	default:
		return false
	}
}

// reviewsWholePlan tells "Final review Tasks 1-4" from "Final review Task 4", which is that task's last review.
func (r *request) reviewsWholePlan() bool {
	switch {
	case r.namesOneTask():
		// A second review of the whole branch may open with the task that was just fixed.
		return r.c.stage == wrappingUp && r.Final && r.Whole && r.Named == nil
	case r.Whole:
		return true
	case r.Final:
		return r.refs != nil || !r.concludesTask()
	}
	return false
}

// concludesTask reports whether a "final" review that names no task is the last one of the
// task under way. "Final sensing review" is, if the dispatches before it spoke of sensing.
func (r *request) concludesTask() bool {
	c := r.c
	if c.stage != onTask || c.plan.endsWith(c.tasks) {
		return false
	}
	topic := r.Topic.Without(words.List(c.plan.name.String() + " " + c.plan.title.String()))
	return r.Single || topic.Shared(c.dispatched.topic)+topic.Shared(c.plan.Tasks[c.tasks[0]].Words) > 0
}

// fixesWholePlan reports whether a fix answers the review of the whole branch.
func (r *request) fixesWholePlan() bool {
	followsFinalReview := r.c.stage == wrappingUp && (r.Final || r.Named == nil && r.goesOn())
	switch {
	case followsFinalReview:
		return true
	case r.namesOneTask():
		return false
	case r.Whole:
		return true
	}
	// "Fix final review findings", after a review that another session held.
	return r.Final && r.Findings && r.c.stage != onTask
}

const (
	// quotedShare is how much of a title a prompt's first sentence must hold to be quoting it. A long title may lose a word.
	quotedShare = 0.75
	// wholeTitle is the least that [request.describes] gives a request that has a title word for word.
	wholeTitle = 1.0
)

// describes scores how well a request gives a task's title. The description gives up to 1, and a
// title quoted in the prompt's first sentence gives 1 for each word. A chance word gives nothing.
func (r *request) describes(k *knownPlan, task int) float64 {
	title := k.Tasks[task].Words
	shared := title.Shared(r.Lead)
	quoted := shared > 1 && fraction(shared, len(title)) >= quotedShare
	return when(r.Topic.Resembles(title), r.Topic.Likeness(title)) + when(quoted, float64(shared))
}

// taskDescribed is the one task of a plan that a request describes best, or nil.
func (r *request) taskDescribed(k *knownPlan) []int {
	return best(len(k.Tasks), func(i int) float64 { return when(k.isInUse(i), r.describes(k, i)) })
}
