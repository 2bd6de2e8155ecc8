package sdd

import (
	"octimings/sdd/identity"
	"octimings/sdd/term"
)

// Programme is a project's plans and the work tied to them.
type Programme struct {
	Plans []Plan // ordered by file name, each once
	// Dispatches places every task call of the input.
	Dispatches map[CallRef]Placement
	// Steps places the steps of each controller, keyed by session id and
	// parallel to [Session.Steps]. A session that worked on no plan is absent.
	Steps   map[string][]Placement
	Notices []Notice
	Files   []string // those read from disk
}

// CallRef locates a call by its indexes in [Input].
type CallRef struct{ Session, Step, Call int }

// Placement ties work to the programme.
type Placement struct {
	Plan  string    // a [Plan.Path]; empty when unattributed
	Tasks []string  // ids in that plan; several for a batch, none for the plan's overhead
	Role  term.Role // of a dispatch
	Basis string    // how it was known, as a fixed phrase that quotes no input

	Verdict term.Verdict // of a review
	Focus   term.Focus   // of a review
}

// Plan is one plan file.
type Plan struct {
	Path string // relative to its work tree, with forward slashes
	// Formerly lists the other paths that the plan has had, before it was renamed or archived.
	Formerly []string
	Title    string
	Rebuilt  bool // the file is gone; this comes from recorded calls
	// Dormant marks a plan with no evidence that is older than the first plan with some.
	Dormant bool
	Tasks   []Task

	Replaced   bool               // another plan has overwritten it; Path is made up, and Formerly has the real one
	StartTime  int64              // from when its present outline was in use
	ChangeTime int64              // when it was last changed to that outline
	PathTime   int64              // when it got its path, if that is known
	Ancestors  []identity.Outline // its earlier outlines
	Bodies     []string           // see [identity.Outline]
}

// Task is one task of a plan.
type Task struct {
	ID       string // as the heading has it
	Title    string
	Text     string // the Markdown under its heading
	Unlisted bool   // a dispatch or an earlier revision names it, the plan does not
	Status   term.Status
	Evidence term.Evidence
	Finished int64 // when it was recorded complete, if known

	FixRounds int      // the highest round the ledger names
	Parked    int      // findings
	Deferred  int      // findings
	Commits   string   // a range "a..b" or one id; hexadecimal only
	Notes     []string // the ledger's lines about it

	StatusTime int64  // of the evidence for Status
	Undated    bool   // StatusTime is only an upper bound, from a file or a commit
	LineHash   string // identifies the ledger line that gives Status, in every copy of the ledger

	FormerTitles []string
	// Before KnownSince no revision is known, and evidence was given to the task only because it names FirstID.
	KnownSince int64
	FirstID    string

	// History is how the task would have read over time, from dated evidence
	// alone. Before its first change the task was pending, with no evidence.
	History []Change
}

// Change is how a task read from some moment on.
type Change struct {
	At       int64
	Status   term.Status
	Evidence term.Evidence

	FixRounds, Parked, Deferred int
	LineHash                    string // as in [Task]
}

// Notice tells of an input that was left out or not understood.
type Notice struct {
	Text string // a fixed sentence that quotes no input
	File string // the file concerned, relative to its work tree; may be empty
}
