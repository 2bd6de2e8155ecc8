package worklog

import "octimings/sdd/term"

// Plan is one plan file. In a merged or saved log it is one record of a plan: a path and an outline, which is a title
// and a list of task headings, with what was observed of those tasks. [Log.ResolvePlans] makes one Plan of its records.
type Plan struct {
	Path     string   `json:"path" text:"name:Plan"`               // relative to its work tree, with forward slashes
	Formerly []string `json:"formerly,omitempty" text:"name:Plan"` // its earlier paths
	Title    string   `json:"title" text:"name:Title"`
	Revision string   `json:"revision,omitempty" text:"commit"` // a commit that has its file; only with a [Log.Remote]
	Rebuilt  bool     `json:"rebuilt,omitempty"`                // the file is gone; this comes from recorded calls
	Dormant  bool     `json:"dormant,omitempty"`                // it has no evidence, and is older than the first plan with some
	// Committed says that Title is in a commit of the repository, so that masking removes only credentials and addresses.
	Committed bool   `json:"committed,omitempty"`
	Tasks     []Task `json:"tasks,omitempty"`

	RecordID   string   `json:"record,omitempty" text:"hash"`    // of the path and the headings; set by [Merge]
	Migrated   bool     `json:"migrated,omitempty"`              // saved without times; see [Plan.migrate]
	Replaced   bool     `json:"replaced,omitempty"`              // another plan has overwritten it
	StartTime  int64    `json:"start_time,omitempty"`            // from when the outline was in use
	ChangeTime int64    `json:"change_time,omitempty"`           // when the plan was last changed to the outline
	PathTime   int64    `json:"path_time,omitempty"`             // when the plan got the path
	Ancestors  []string `json:"ancestors,omitempty" text:"hash"` // hashes of its earlier outlines
	Distinct   []string `json:"distinct,omitempty" text:"hash"`  // the records that resemble it but existed beside it
	Bodies     []string `json:"bodies,omitempty" text:"hash"`    // see [identity.Outline]
}

// Task is one task of a plan.
type Task struct {
	ID        string  `json:"id" text:"task"` // as its heading has it
	Title     string  `json:"title" text:"name:Title"`
	Unlisted  bool    `json:"unlisted,omitempty"`  // work or an earlier revision names it, and the plan does not
	Committed bool    `json:"committed,omitempty"` // as in [Plan], for Title
	State             // as it is now; At is when it was recorded complete, if it was
	History   []State `json:"history,omitempty"` // each time that dated evidence changed it, in order

	Commits string   `json:"commits,omitempty" text:"commit"` // a range "a..b" or one id, as the ledger has it
	Text    string   `json:"text,omitempty" text:"detail"`    // the Markdown under its heading
	Notes   []string `json:"notes,omitempty" text:"detail"`   // the ledger's lines about it

	Observations []Observation `json:"observations,omitempty"`        // each State that the task was seen to have
	Aliases      []string      `json:"aliases,omitempty" text:"hash"` // keys of its other titles and positions
	// Before KnownSince the recorder knew no revision of the plan, and gave work to the task only by the id FirstID.
	KnownSince int64  `json:"known_since,omitempty"`
	FirstID    string `json:"first_id,omitempty" text:"task"` // empty if it is ID
}

// Observation is the state of a task that one reading of all its evidence gave.
type Observation struct {
	State
	Time    int64  `json:"time,omitempty"`    // of the deciding evidence
	Undated bool   `json:"undated,omitempty"` // Time is only an upper bound, from a file or a commit
	Commits string `json:"commits,omitempty" text:"commit"`
}

// State is how far a task had come at some time.
type State struct {
	At       int64         `json:"at,omitempty"`
	Status   term.Status   `json:"status" text:"fixed"`
	Evidence term.Evidence `json:"evidence" text:"fixed"`

	FixRounds int `json:"fix_rounds,omitempty"` // the highest round that the ledger names
	Parked    int `json:"parked,omitempty"`     // findings
	Deferred  int `json:"deferred,omitempty"`   // findings

	LineHash string `json:"line,omitempty" text:"hash"` // the deciding ledger line, in any copy of its ledger
}

// Purpose says what some work was for. The zero Purpose is work outside all plans.
type Purpose struct {
	Plan  string    `json:"plan,omitempty" text:"name:Plan"` // a [Plan.Path]
	Tasks []string  `json:"tasks,omitempty" text:"task"`     // ids in that plan: several for a batch, none for the plan's overhead
	Role  term.Role `json:"role,omitempty" text:"fixed"`     // of a dispatch
	Basis string    `json:"basis,omitempty" text:"fixed"`    // how a dispatch's purpose was known, as a fixed phrase

	Verdict term.Verdict `json:"verdict,omitempty" text:"fixed"` // of a review
	Focus   term.Focus   `json:"focus,omitempty" text:"fixed"`   // of a review

	RecordID string `json:"record,omitempty" text:"hash"` // the [Plan.RecordID] to which Plan and Tasks refer
	Migrated bool   `json:"migrated,omitempty"`           // that record is [Plan.Migrated]
	// Presumed says that the work precedes the [Task.KnownSince] of one of its tasks.
	Presumed bool `json:"presumed,omitempty"`
	// AsOf is the end of the session's record that gave the purpose, if later steps have been merged in since.
	AsOf int64 `json:"as_of,omitempty"`
}
