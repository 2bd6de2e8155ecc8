package measure

import (
	"fmt"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/report"
)

// notices says what was read, skipped and presumed.
func notices(v *view, p *report.Project) (list []report.Notice) {
	note := func(when, warning bool, format string, args ...any) {
		if when {
			list = append(list, report.Notice{Warning: warning, Text: fmt.Sprintf(format, args...)})
		}
	}
	const warning, remark = true, false
	w, reading := v.work, v.work.log.Reading
	uncorrected := 0
	for _, st := range v.steps {
		uncorrected += count(overcharged(st.Step) && fairShare(st.model.price, st.Step) == 1)
	}

	note(len(w.sessions) == 0, warning, "The database holds no sessions for this project, so the report shows progress only. If the checkout has moved, use --map OLD=NEW.")
	note(len(w.sessions) > 0 && p.Sessions == 0, warning, "No session falls within the filter.")
	note(p.MissingSubagents > 0, warning, "The work of %s is gone from the database. Costs marked + leave it out, and its tasks are in no median, forecast or finding. Run octimings save before deleting sessions, and --log keeps them in the report.",
		report.Plural(p.MissingSubagents, "subagent"))
	note(reading.Unreadable > 0, warning, "%s could not be parsed and had to be skipped.", report.Plural(reading.Unreadable, "row"))
	note(reading.Oversized > 0, warning, "%s larger than %d MB had to be skipped.", report.Plural(reading.Oversized, "row"), fact.MaxRow>>20)
	note(reading.Repaired > 0, warning, "%s of the wrong type, or impossible, had to be ignored.", report.Plural(reading.Repaired, "value"))
	note(reading.NewerNotes > 0, warning, "%s of octimings-notes.jsonl came from a newer plugin and had to be skipped. Update octimings, or run octimings install again.",
		report.Plural(reading.NewerNotes, "line"))
	note(reading.NewerLog, warning, "A newer octimings saved part of the log. What this one does not know was skipped, so figures and statuses may be off. Update octimings.")
	note(w.unlinked > 0, warning, "%s had to be cut from a parent that formed a cycle or nested deeper than %d.",
		report.Plural(w.unlinked, "session"), fact.MaxDepth)
	note(uncorrected > 0, warning, "An old OpenCode charged some tokens of %s twice. Correcting that needs the model's price: see --prices.",
		report.Plural(uncorrected, "call"))
	for _, model := range p.Models {
		if model.UnpricedCalls > 0 {
			list = append(list, report.Notice{Warning: true, Subject: report.Ref{Model: model.Name},
				Text: fmt.Sprintf("No price is known for this model, so costs leave out its %s. --prices supplies one.", report.Plural(model.UnpricedCalls, "call"))})
		}
		if len(model.OtherPrices) > 0 {
			list = append(list, report.Notice{Subject: report.Ref{Model: model.Name},
				Text: "Sessions were saved with different prices for this model, and each keeps its own. " +
					"--prices sets one for all."})
		}
	}
	for _, n := range reading.PlanNotices {
		list = append(list, report.Notice{Warning: v.filter.Plan == "", Text: n.Text, Subject: report.Ref{File: n.File}})
	}
	note(reading.GitTrouble != "", warning, "%s", reading.GitTrouble)

	note(true, remark, "Read %s and %s.", report.Plural(len(w.sessions), "session"), report.Plural(len(w.log.Plans), "plan"))
	note(reading.NoCheckout, remark, "The checkout is not on this machine, so plans and branches come from recorded calls alone. If it has moved, use --map.")
	note(reading.Copies > 0, remark, "Forks had copied %s; each counts once.", report.Plural(reading.Copies, "model call"))
	note(p.UnitemisedCost > 0, remark, "%s is in OpenCode's session totals but in no message (titles, reverted turns). It is unattributed and has no model.",
		report.Money(p.UnitemisedCost))
	note(v.filter.Until != 0 && len(p.Plans) > 0, remark, "Progress is as it stood at the report's end, except for tasks whose evidence has no date.")
	note(v.filter.cutsTasks() && len(p.Plans) > 0, remark, "The filter narrows time and cost. Task status, and each session's counts of messages and parts, rest on work outside it too.")
	for _, idle := range p.Idle {
		note(idle.Presumed, remark, "%s of idle time is presumed. %s", report.Duration(idle.Seconds), report.Meaning(idle.Name))
	}
	seen := coverageOf(v)
	note(seen.observed > 0, remark, "The plugin saw %s of %s. Their waits for approval, retries and reverts are exact.",
		report.Number(seen.observed), report.Plural(seen.calls, "model call"))
	note(reading.UnreadableNotes > 0, remark, "The plugin's file, octimings-notes.jsonl, could not be read in %s.", report.Plural(reading.UnreadableNotes, "place"))
	if p.Health != nil {
		note(p.Health.Signals[retriesSignal].Turns < p.Health.Turns, remark, "OpenCode 1 records no retries, so those turns are scored on the other signals.")
		note(seen.retriesUncounted, remark, "OpenCode 2 shows that a call was retried, not how often.")
		note(seen.observed < seen.calls, remark, "A revert shows only until the next prompt, which deletes the reverted turn.")
	}
	return list
}

// coverage says how much of a view the plugin saw. It leaves out compactions, of which OpenCode 2 tells a plugin little.
type coverage struct {
	calls, observed  int
	retriesUncounted bool // of some call it is known only whether it was retried
}

func coverageOf(v *view) (c coverage) {
	for _, st := range v.steps {
		if !st.ByPerson && !st.Compaction {
			c.calls, c.observed = c.calls+1, c.observed+count(st.Observed)
			c.retriesUncounted = c.retriesUncounted || st.RetriesShown && !st.Observed
		}
	}
	return c
}
