package site

import (
	"sync"

	"octimings/generate/internal/report"
)

// glossary says what figures mean, by the name they have on the pages.
var glossary = sync.OnceValue(func() map[string]string {
	meanings := map[string]string{
		"Progress":       "Complete tasks over all tasks. Old plans with no record are left out.",
		"Cost":           "Recorded plus estimated cost, in US dollars. ~ marks a sum with an estimate in it, + one that leaves out unpriced calls or missing subagents.",
		"Relative cost":  "Cost against the largest in the table. The hatched part is estimated.",
		"Cost by role":   "Cost against the largest in the table, coloured by role. The hatched parts are estimated.",
		"Working time":   "Aggregate time. " + report.Meaning("aggregate"),
		"Tokens":         "Input, output, reasoning, cache reads and cache writes together.",
		"Cache hit rate": "The share of the tokens sent to the model that came from its cache.",
		"Model calls":    "Assistant messages and compactions.",
		"Sessions":       "Conversations, those of subagents included.",
		"Path":           "The critical path is the chain of work that decided when the last of it ended.",
		"Turns":          "Prompts, each with the work it caused.",
		"Median task":    "The median cost of the complete tasks whose work is all recorded.",
		"Forecast":       "The open tasks, extrapolated from the finished ones. The range is an 80% prediction interval.",
		"Evidence":       "What the status rests on. Strongest first: the ledger, a rebuilt ledger, ticked steps, the todo list, an approved review, a dispatch.",
		"Dispatches":     "Calls of a subagent.",
		"Fix rounds":     "How often the work went back to be fixed.",
		"Parked":         "Review findings that the ledger records as parked.",
		"Deferred":       "Review findings that the ledger records as deferred.",
		"Mean cost":      "Recorded plus estimated cost per session.",
		"Mean tokens":    "Tokens per session.",
		"Error rate":     "Failed calls over all calls. Non-zero exits, refusals and aborts are not failures.",
		"Errors":         "Calls that failed.",
		"Non-zero exits": report.Meaning("nonzero_exit"),
		"Refusals":       "Calls whose permission prompt was refused.",
		"Aborts":         "Calls that someone interrupted.",
		"Unfinished":     report.Meaning("crashed"),
		"Retries":        "At least this many. Without the plugin, OpenCode 1 records none, and OpenCode 2 only that a call was retried.",
		"Latency":        "The median time from a request to the end of its reply.",
		"Latency p95":    "The time within which 95% of replies ended.",
		"First token":    "The median time from a request to the first token of its reply.",
		"Tokens/s":       "Output and reasoning tokens a second, after the first.",
		"Tool time":      "Its part of aggregate time. Waiting for a subagent or a person is not in it.",
		"Mean":           "The mean time of a call, less waits for approval.",
		"Median":         "The median time of a call, less waits for approval.",
		"p95":            "The time within which 95% of calls ended.",
		"Peak context":   "The most tokens sent to the model in one call.",
		"With subagents": "Its own cost and that of every subagent beneath it.",
		"Last call":      "The tool that the session waited in or called last, or else its model.",
		"Commits":        "The commits that hold its work, or that the ledger gives it. An amended or rebased one counts once.",
		"Lines":          "Lines added and removed, without lock files, generated files and plans. ~ marks lines taken from recorded edits, a last + a sum that leaves out a commit.",
		"Work of":        "The task, or else the plan or session, whose work the commit holds.",
		"Result tokens":  "The size of the results, each counted once.",
		"Runs":           "How often it ran.",
		"Median cost":    "The median cost of its work on one task, or of one run where it had no task.",
		"Median time":    "The median working time of its work on one task, or of one run where it had no task.",
		"First pass":     "Of the tasks that it implemented or reviewed first, the share that needed no fix, with its 95% interval and the number of those tasks.",
		"95% interval":   "Where the first-pass rate probably lies, on a scale from none to all. Where two intervals overlap much, chance may explain the difference.",
		"Verdict":        "A change is called better or worse only when it stands out from how much single sessions vary.",
	}
	for _, name := range []string{
		"wall_clock", "active", "idle", "utilisation", "recorded", "estimated", "unpriced", "rework", "first_pass",
		"health", "overhead", "unattributed", "waited", "missing", "running",
		"carry_cost", "led_to_change", "planning_share", "cost_per_task",
	} {
		meanings[report.Label(name)] = report.Meaning(name)
	}
	return meanings
})
