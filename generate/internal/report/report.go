// Package report is what octimings tells: the model that every format renders,
// its privacy levels and its units.
//
// Every string field carries a text tag that says what a [Shield] does with it.
package report

import "time"

// Schema is the version of report.json that this release writes.
const Schema = 1

// Report is the whole result of one run. Its JSON form is report.json.
type Report struct {
	Schema    int    `json:"schema"`
	Generator string `json:"generator" text:"fixed"` // program and version
	Milestone string `json:"milestone" text:"typed"`
	Privacy   Level  `json:"privacy" text:"fixed"`
	Synthetic bool   `json:"synthetic"` // the demo

	// Zone names the time zone of days and of every time shown.
	Zone     string         `json:"zone" text:"fixed"`
	Location *time.Location `json:"-"`

	IdleThresholdSeconds float64 `json:"idle_threshold_seconds"`
	Filter               Filter  `json:"filter"`
	AllProjects          bool    `json:"all_projects,omitempty"` // it was made with --all

	// Total covers all projects. Time in which several of them worked is active once.
	Total    Summary    `json:"total"`
	Projects []*Project `json:"projects"`
	Notices  []Notice   `json:"notices"`
	Baseline *Baseline  `json:"baseline"` // nil without --baseline
	Change   *Change    `json:"change"`   // of all projects together; nil unless one has a change
}

// Filter says how the report was narrowed. Empty fields did not narrow it.
type Filter struct {
	Session string `json:"session" text:"id"`
	Plan    string `json:"plan" text:"name:Plan"`
	Branch  string `json:"branch" text:"name:branch"`
	Commits string `json:"commits" text:"name:range"` // a range of git, as it was typed
	Person  string `json:"person" text:"name:Person"`
	Since   Time   `json:"since"`
	Until   Time   `json:"until"` // inclusive
}

// Summary holds the headline figures.
type Summary struct {
	From             Time     `json:"from"`
	To               Time     `json:"to"`
	Sessions         int      `json:"sessions"` // subagents included
	SubagentSessions int      `json:"subagent_sessions"`
	ModelCalls       int      `json:"model_calls"`
	ToolCalls        int      `json:"tool_calls"`
	UnpricedCalls    int      `json:"unpriced_calls"`    // with tokens but no known price; in no cost
	MissingSubagents int      `json:"missing_subagents"` // dispatched, but gone from the database; in no figure
	Time             Clock    `json:"time"`
	Tokens           Tokens   `json:"tokens"`
	Cost             Cost     `json:"cost"`
	Progress         Progress `json:"progress"` // leaves out dormant plans
	// FinishedInPeriod counts the complete tasks whose end is known to lie within the filter's dates.
	FinishedInPeriod int `json:"finished_in_period"`
}

// Usage is what the summed work consumed.
func (s Summary) Usage() Usage {
	return Usage{ModelCalls: s.ModelCalls, ToolCalls: s.ToolCalls, UnpricedCalls: s.UnpricedCalls, MissingSubagents: s.MissingSubagents,
		Seconds: s.Time.AggregateSeconds, Tokens: s.Tokens, Cost: s.Cost}
}

// PeriodNote says which figures of a summary are the period's, when a filter leaves out earlier work. It is empty otherwise.
func (r *Report) PeriodNote(s Summary) string {
	if r.Filter.Since == 0 || s.Progress.Tasks == 0 {
		return ""
	}
	return "Time and cost are the period's. Progress counts all work up to its end, of which " +
		Plural(s.FinishedInPeriod, "task") + " finished in the period."
}

// Clock holds the measures of time.
type Clock struct {
	WallClockSeconds float64 `json:"wall_clock_seconds"`
	ActiveSeconds    float64 `json:"active_seconds"`
	AggregateSeconds float64 `json:"aggregate_seconds"`
	IdleSeconds      float64 `json:"idle_seconds"`
	Utilisation      float64 `json:"utilisation"` // 0 to 1
}

// Project is one checkout with its worktrees. Lists are ordered by what they
// weigh, heaviest first, unless their comment says otherwise.
type Project struct {
	Name string `json:"name" text:"name:Project"`
	ID   string `json:"id" text:"commit"` // a hash that tells its repository from others of the same name
	Summary
	// CommittedTitles lists the plan and task titles that are in a commit. [Report.Protect] reads and clears it.
	CommittedTitles []string `json:"-" text:"apart"`

	// The plans' tasks, the plans' overhead and the unattributed rest add up to the project.
	UnattributedCost Cost  `json:"unattributed_cost"`
	Unattributed     Usage `json:"unattributed"`
	// UnitemisedCost is the recorded cost that only OpenCode 2's session counters
	// hold: title calls and reverted turns. It is unattributed and has no model.
	UnitemisedCost float64 `json:"unitemised_cost"`

	Delivery Delivery `json:"delivery"` // over all plans
	Health   *Health  `json:"health"`   // nil without turns

	Activities []Share  `json:"activities"`      // by Activity, in fixed order; add up to aggregate
	Idle       []Share  `json:"idle"`            // by Cause; add up to idle
	Categories []Share  `json:"tool_categories"` // add up to the tools activity
	Tools      []Tool   `json:"tools"`
	Models     []Model  `json:"models"`
	Roles      []ByRole `json:"roles"` // in the order of Roles
	Agents     []Agent  `json:"agents"`
	Branches   []Branch `json:"branches"`
	People     []Person `json:"people"` // empty unless the work is of several
	Days       []Day    `json:"days"`   // in order; only days with work
	Weeks      []Day    `json:"weeks"`  // likewise; each is dated by its Monday
	Months     []Day    `json:"months"` // likewise; each is dated by its first day

	// Where the money went. SourceKinds sums Sources by kind.
	Sources     []Source `json:"sources"`
	SourceKinds []Source `json:"source_kinds"`
	// The 30 whose results cost most to carry. AllFiles and AllSearches are the whole lists.
	Files           []File    `json:"files"`
	Searches        []Search  `json:"searches" text:"detail"`
	DearestCommands []Command `json:"dearest_commands" text:"detail"`
	Skills          []Skill   `json:"skills"`
	AllFiles        []File    `json:"-"`
	AllSearches     []Search  `json:"-" text:"detail"`
	Commands        []Command `json:"commands" text:"detail"` // the shell commands that took longest

	MedianTask   *MedianTask   `json:"median_task"` // nil with fewer than three tasks to compare
	Choices      []Choice      `json:"choices"`     // in the order of Roles
	WhatIf       []WhatIf      `json:"what_if"`     // in the order of Roles, then by model
	Reviews      []ReviewKind  `json:"reviews"`
	Loops        []Loop        `json:"review_loops"`
	Planning     Planning      `json:"planning"`
	SetupChanges []SetupChange `json:"setup_changes"` // oldest first
	WorstTurns   []Turn        `json:"worst_turns"`   // the ten that scored lowest

	Plans       []Plan     `json:"plans"`        // by file name
	Dispatches  []Dispatch `json:"dispatches"`   // by start
	SessionList []Session  `json:"session_list"` // by start

	Commits []Commit `json:"commits"` // oldest first
	Code    Code     `json:"code"`    // what they come to

	Stalls       []Stall   `json:"stalls"`        // the ten longest
	Findings     []Finding `json:"findings"`      // at most five, each of another kind
	MoreFindings []Finding `json:"more_findings"` // the rest; no dollar is in two findings
	// MinorFindings are too small to show. They only keep a finding of a baseline from being called gone.
	MinorFindings []Finding `json:"-"`
	Notices       []Notice  `json:"notices"`
	Change        *Change   `json:"change"` // nil without --baseline, or if the baseline lacks the project

	Timeline Timeline `json:"-"`
	Live     Live     `json:"-"`
}

// Share is a named part of a length of time.
type Share struct {
	Name     string  `json:"name" text:"fixed"` // see [Label] and [Meaning]
	Seconds  float64 `json:"seconds"`
	Share    float64 `json:"share"`    // of the whole, 0 to 1
	Presumed bool    `json:"presumed"` // inferred, not recorded
}

// Stall is a stretch in which work was under way and yet no session worked.
type Stall struct {
	Start    Time    `json:"start"`
	End      Time    `json:"end"`
	Seconds  float64 `json:"seconds"`
	Cause    Cause   `json:"cause" text:"fixed"`
	Presumed bool    `json:"presumed"`
	Ongoing  bool    `json:"ongoing"`   // it had not ended when the report was made
	Where    Ref     `json:"where"`     // the session that waited, with its plan and task
	LastCall Ref     `json:"last_call"` // the tool that it waited in or called last, or else its model
}

// Ref names the thing a finding or notice is about. Unused fields are empty.
type Ref struct {
	Plan         string `json:"plan,omitempty" text:"name:Plan"` // a [Plan.Path]
	Task         string `json:"task,omitempty" text:"task"`      // a [Task.ID] of that plan
	Title        string `json:"title,omitempty" text:"name:Title"`
	Session      string `json:"session,omitempty" text:"id"`
	SessionTitle string `json:"session_title,omitempty" text:"name:Session"`
	Agent        string `json:"agent,omitempty" text:"name:agent"`
	Model        string `json:"model,omitempty" text:"name:model"`
	Tool         string `json:"tool,omitempty" text:"name:tool"`
	File         string `json:"file,omitempty" text:"name:file"`
	Role         Role   `json:"role,omitempty" text:"fixed"`
}

// Notice says what was read, presumed, skipped or could not be known.
type Notice struct {
	Warning bool   `json:"warning"` // figures are incomplete; shown beside them, not only with the method
	Text    string `json:"text" text:"fixed"`
	Subject Ref    `json:"subject"`
}
