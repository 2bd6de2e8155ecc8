package measure

import (
	"fmt"
	"strings"

	"octimings/generate/internal/report"
	"octimings/sdd/term"
)

// This file holds the findings about tasks, roles, models and waits.

const (
	// A task is costly from costlyRatio times the median, once that rests on minMedian tasks.
	costlyRatio = 3
	minMedian   = 5
	// cheaperRatio is the most that another model may cost, for the same tokens, to be worth trying.
	cheaperRatio = 0.6
	// minTrial is how many calls the project must have made to a model before it is suggested.
	minTrial = 20
	// longWait is the idle seconds of one cause that make a finding.
	longWait = 1800
)

func blockedTasks(e evidence) (found []candidate) {
	for _, t := range e.tasks {
		if t.Status == term.Blocked && e.view.filter.covers(t.Usage) {
			found = append(found, candidate{steps: stepsOf(t.lanes, anyLane), saves: taskShare(1), savesTime: true, Finding: report.Finding{
				Kind: "blocked_task", Page: report.PagePlan, Subject: t.ref,
				Headline:   "A task is blocked" + when(t.Seconds > 0, " after "+report.Duration(t.Seconds)+" of work"),
				Advice:     "It needs a decision. Its ledger line, shown with --details, says why it stopped.",
				Assumption: "If it stays blocked, its work so far is lost."}})
		}
	}
	return found
}

// causeToActOn is the largest cause, unless that is the task's sheer size and something that went wrong is at least half as large.
func causeToActOn(causes []report.Reason) report.Reason {
	for _, c := range causes {
		if c.Kind != "calls" && c.Kind != "context" && 2*c.Cost.Total() >= causes[0].Cost.Total() {
			return c
		}
	}
	return causes[0]
}

func costlyTasks(e evidence) (found []candidate) {
	if e.MedianTask == nil || e.MedianTask.Tasks < minMedian {
		return nil
	}
	for _, t := range e.tasks {
		why := t.Explanation
		if why == nil || why.Ratio < costlyRatio || len(why.Causes) == 0 {
			continue
		}
		cause := causeToActOn(why.Causes)
		found = append(found, candidate{steps: stepsOf(t.lanes, anyLane), saves: taskShare(1), floor: e.MedianTask.Cost, Finding: report.Finding{
			Kind: "costly_task", Page: report.PagePlan, Subject: t.ref,
			Headline:   fmt.Sprintf("One task cost %s, %.1f times the median; %s went to %s", t.Cost, why.Ratio, cause.Cost, cause.Words),
			Advice:     cause.Advice,
			Assumption: "If it had cost what the median task did."}})
	}
	return found
}

func costlierVersions(e evidence) (found []candidate) {
	for _, agent := range e.Agents {
		for i, version := range agent.Versions {
			for _, d := range version.Differences {
				if d.Metric != "cost" || d.Verdict != "worse" {
					continue
				}
				steps := e.stepsWhere(func(st *step) bool { return st.turn.agent == agent.Name && st.turn.version == i })
				found = append(found, candidate{steps: steps, saves: fraction(d.Change / d.After), Finding: report.Finding{
					Kind: "costlier_version", Page: report.PageAgents, Subject: report.Ref{Agent: agent.Name},
					Headline:   fmt.Sprintf("After a change to an agent, its sessions cost %s more each", version.Derived(d.Change)),
					Advice:     "Compare the two versions: the change may be worth it, or easy to undo.",
					Assumption: "If its sessions had cost what they did before. Their tasks differed too."}})
			}
		}
	}
	return found
}

func isReview(l *keptLane) bool { return l.role == term.Review || l.role == term.FinalReview }

func costlyReviews(e evidence) []candidate {
	var built, reviewed report.Usage
	for _, r := range e.Roles {
		built.Add(when(r.Role == term.Implement, r.Usage))
		reviewed.Add(when(r.Role == term.Review || r.Role == term.FinalReview, r.Usage))
	}
	if built.Partial() || reviewed.Partial() || built.Cost.Total() == 0 || reviewed.Cost.Total() <= built.Cost.Total() {
		return nil
	}
	return []candidate{{steps: stepsOf(e.view.lanes, isReview), saves: fraction(1), floor: built.Cost.Total(), Finding: report.Finding{
		Kind: "costly_reviews", Page: report.PageCost,
		Headline:   fmt.Sprintf("Reviews cost %s, against %s for implementation", reviewed.Cost, built.Cost),
		Advice:     "Give reviewers only the diff and the brief, or try a cheaper model for them.",
		Assumption: "If reviews had cost no more than implementation."}}}
}

// cheaperModels suggests for each role a much cheaper model that the project already trusts. Of several it names the
// dearest, which is the likeliest to do the work as well. It leaves alone the final review and a person's own sessions.
func cheaperModels(e evidence) (found []candidate) {
	trusted := map[string]bool{}
	for _, m := range e.Models {
		trusted[m.Name] = m.ModelCalls >= minTrial
	}
	for _, role := range e.Roles {
		if role.Partial() || role.Role == term.Interactive || role.Role == term.FinalReview {
			continue
		}
		var best report.WhatIf
		for _, other := range e.WhatIf {
			if other.Role == role.Role && trusted[other.Model] && other.Dollars > best.Dollars && other.Dollars <= cheaperRatio*role.Cost.Total() {
				best = other
			}
		}
		if best.Model == "" {
			continue
		}
		steps := stepsOf(e.view.lanes, func(l *keptLane) bool { return l.role == role.Role })
		if most(callsByModel(steps)) == best.Model {
			continue
		}
		saves := func(st *step, left float64) float64 {
			cheaper := e.view.work.prices.findAlternative(st.lane.session, e.priced[best.Model])
			return left * (1 - relativePrice(st, cheaper, st.model.price))
		}
		found = append(found, candidate{steps: steps, saves: saves, Finding: report.Finding{
			Kind: "cheaper_model", Page: report.PageCost, Subject: report.Ref{Model: best.Model, Role: role.Role},
			Headline: fmt.Sprintf("The role %q would cost %s less on a model that you already use",
				strings.ToLower(report.Label(role.Role)), report.Percent(1-best.Dollars/role.Cost.Total())),
			Advice:     "Try that model in this role for one plan, and compare the first-pass rate.",
			Assumption: "If it had used the same tokens. In practice, tokens and quality would differ."}})
	}
	return found
}

func callsByModel(steps []*step) map[string]int {
	calls := map[string]int{}
	for _, st := range steps {
		calls[st.model.name]++
	}
	return calls
}

func longWaits(e evidence) (found []candidate) {
	const allowRoutine = "Allow the routine calls in OpenCode's permission settings."
	wording := map[string][2]string{
		"question":   {"Work stood still for %s, waiting for answers", "Settle open decisions in the plan, or turn on notifications for questions."},
		"approval":   {"Work stood still for %s, presumably waiting for approval", allowRoutine},
		"permission": {"Work stood still for %s, waiting for approval", allowRoutine},
		"crash":      {"Work stood still for %s after OpenCode stopped mid-step", "Keep octimings watch open beside long runs: an interrupted session waits until it is resumed."},
	}
	for _, idle := range e.Idle {
		if words, ok := wording[idle.Name]; ok && idle.Seconds >= longWait {
			found = append(found, candidate{Finding: report.Finding{Kind: idle.Name + "_wait", Page: report.PageTimeline, Seconds: idle.Seconds,
				Headline: fmt.Sprintf(words[0], report.Duration(idle.Seconds)), Advice: words[1], Assumption: "If the work had gone on at once."}})
		}
	}
	return found
}
