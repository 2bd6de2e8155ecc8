// Package worklog holds one project's placed work: what happened, and what each
// piece of it was for. It stands in the middle of the program. Package place
// makes a [Log] from the database, the plans and git; package measure makes every
// figure from a Log and needs nothing else but prices.
//
// A Log is plain values that refer to each other by id. For example, a dispatch
// with the purpose {Plan: "docs/plans/cart.md", Tasks: ["2"], Role: review} and
// the child "ses_b" says that session ses_b reviewed task 2 of that plan. A Log
// holds no prompt, no output and no absolute path.
//
// A Log can be written down and merged with others: see [Encode] and [Merge], and docs/log.md.
// To have a new field saved, give it a column in columns.go if it belongs to a session, a step or
// a call. Anything else is saved as JSON, and needs a json tag and, for text, a [report.Shield] tag.
//
// Times are Unix milliseconds, and zero means unknown.
package worklog

import (
	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
)

// Log is the work on one project.
type Log struct {
	Name string `json:"name" text:"name:Project"`
	// Repository tells this project from others of the same name. Rooted says that it was made from the root commit.
	Repository string `json:"repository" text:"commit"`
	Rooted     bool   `json:"rooted,omitempty"`
	// OtherRoots holds the other values that Repository has had while Rooted, since a root commit can be rewritten.
	OtherRoots []string `json:"other_roots,omitempty" text:"commit"`
	Remote     string   `json:"remote,omitempty" text:"link"` // the repository's web address, if it is on GitHub or GitLab

	People   People           `json:"people,omitempty" text:"apart"` // by id; a saved log has one
	Sessions []Session        `json:"-" text:"apart"`                // in order of creation
	Plans    []Plan           `json:"plans,omitempty"`               // by file name
	Agents   []Agent          `json:"agents,omitempty"`              // those with a definition, by name
	Setup    []SetupChange    `json:"setup,omitempty"`               // by time
	Commits  []commits.Commit `json:"commits,omitempty"`             // the objects that the work bears on, oldest first
	Prices   []Price          `json:"prices,omitempty" text:"apart"` // by model; none until the log is saved or merged
	Reading  Reading          `json:"-" text:"apart"`                // of this run, so not saved
}

// Price is the list price that was found for a model.
type Price struct {
	ID    string      `json:"id,omitempty" text:"apart"` // by which sessions refer to it
	Model fact.Model  `json:"for"`
	Price price.Price `json:"price"`
}

// Session is one conversation.
type Session struct {
	fact.Session
	Saves []SaveRecord // the first save first; empty unless logs are read
	// Person is the [Person.Label] of its owner, and PriceIDs are its saved prices in order of precedence.
	// [Log.ResolveOwners] derives both from Saves.
	Person   string
	PriceIDs []string

	TitleAsOf int64 // as [Purpose.AsOf], for Title

	Steps []Step // in time order
	// Purposes are what its steps and dispatches were for. The first is always the zero Purpose.
	Purposes []Purpose
}

// Step is one model call and the tool calls it asked for.
type Step struct {
	fact.Step
	Calls  []Call // in order of start
	Branch string // empty if unknown
	// BranchAsOf is as [Purpose.AsOf], for Branch.
	BranchAsOf int64
	// OtherBranchKeys are the sorted hashes of the branches, except Branch, that any record has given the step.
	OtherBranchKeys []string
	// Purpose indexes [Session.Purposes]. It is zero in a subagent, whose steps serve the dispatch that caused them.
	Purpose int32
	// AgentVersion indexes the [Agent.Versions] of the agent of its turn, or is Undefined or UnknownVersion.
	AgentVersion int32
}

// The values of [Step.AgentVersion] that name no version.
const (
	Undefined      = -1 // the agent had no definition then
	UnknownVersion = -2 // it may have had one that is lost
)

// Call is one tool call.
type Call struct {
	fact.Call
	File       string         // that it read or changed: relative to its work tree, or [fact.Outside]
	Edits      []commits.Edit // of a successful write, edit or patch, one for each file inside the checkout
	Subject    string         // its pattern or the first line of its command; only with details
	Skill      string         // the name of the skill that it loaded
	SkillHash  string         // the same for the same text of that skill
	Purpose    int32          // of a dispatch; indexes [Session.Purposes]
	Unprompted bool           // no approval was asked, as the plugin saw or OpenCode's settings imply
}

// Agent is the definitions that an agent has had.
type Agent struct {
	Name     string    `json:"name" text:"name:agent"`
	Versions []Version `json:"versions"` // oldest first
}

// Version is one definition of an agent.
type Version struct {
	Hash   string `json:"hash" text:"hash"` // of its text
	At     int64  `json:"at"`
	Commit string `json:"commit,omitempty" text:"commit"`  // empty if uncommitted or global
	File   string `json:"file,omitempty" text:"name:file"` // relative to the checkout; empty if global
	Diff   string `json:"diff,omitempty" text:"detail"`    // from the version before; only with details
}

// Reading says what went wrong, or was missing, while the work was read and placed.
type Reading struct {
	fact.Losses
	PlanNotices []Notice
	GitTrouble  string // a fixed sentence; empty if git answered or was not needed
	NewerLog    bool   // a saved log holds something that a later release added, and that was passed over
	NoCheckout  bool   // the project's folder is not on this machine
}

// Notice tells of a plan or ledger that was left out or not understood.
type Notice struct {
	Text string `text:"fixed"`     // a fixed sentence that quotes no input
	File string `text:"name:file"` // relative to its work tree; may be empty
}
