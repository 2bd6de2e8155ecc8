package main

import (
	"fmt"
	"time"
)

// harness writes sessions in the format of one coding agent.
type harness interface {
	fmt.Stringer
	// writeRecords replaces the records under home with sessions, less the pruned ones.
	writeRecords(home, checkout, rootCommit string, sessions []*session) error
	// writeListPrices stores the harness's own price table under home, with listRate for subscriptionModel.
	writeListPrices(home string) error
}

const (
	subscriptionModel = "flat"
	modelProvider     = "acme"
	listRate          = 1.0 // dollars per million input tokens

	// A model call starts its tool after replyDuration. The tool's effects are dated effectDelay after the call starts.
	replyDuration = time.Second
	toolDuration  = 5 * time.Second
	effectDelay   = 3 * time.Second
	callInterval  = 10 * time.Second
)

type session struct {
	label     string
	title     string
	directory string
	machine   *machine
	turns     []*turn
	isPruned  bool
	isClosed  bool // it gets no further turns

	owner     *person // who saved it first; nil until then
	savedRate float64 // the rate at which it was first saved
}

// turn is a prompt and the model calls that follow it.
type turn struct {
	session *session // the top-level session, also for a subagent's turn
	parent  *turn    // the turn that dispatched the subagent, or nil
	start   time.Time
	prompt  string
	calls   []*modelCall
}

// modelCall is one request to a model, with at most one tool call.
type modelCall struct {
	start time.Time
	tool  any     // nil, shellTool, readTool, writeTool, editTool, patchTool or dispatchTool
	cost  float64 // in dollars; for a subscription, at listRate

	// The fields below are known to the oracle only.
	turn   *turn
	plan   *plan
	task   *task
	edits  []*fileEdit
	commit *commit // the commit that the call made or amended
}

// countInputTokens returns the number of tokens that cost call.cost at listRate.
func (call *modelCall) countInputTokens() int { return int(call.cost/listRate*1e6 + 0.5) }

type (
	shellTool struct{ command, directory, output string } // directory is empty for the session's own
	readTool  struct{ path, content string }
	writeTool struct{ path, content string }
	editTool  struct{ change fileChange }
	patchTool struct{ changes []fileChange }

	dispatchTool struct {
		description string
		turn        *turn
		reply       string
	}
)

// fileChange creates a file with addedLines, or replaces removedLines with addedLines after contextLine.
// Each line includes its newline.
type fileChange struct {
	path         string // absolute
	isNew        bool
	contextLine  string
	removedLines []string
	addedLines   []string
}
