// Package fact holds the plain values that describe recorded work, whichever
// version of OpenCode recorded it.
//
// A session is a conversation. Each of its steps is one call to a model,
// together with the tool calls that the model asked for. For example, "run the
// tests" usually takes two steps: in the first the model asks for a shell call,
// and in the second it reports the result. A call that starts another session,
// a subagent, is a dispatch.
//
// Facts hold no prompt, output or absolute path. Package history adds that text
// to them, and package worklog adds what the work was for.
//
// Times are Unix milliseconds, and zero means unknown.
package fact

import (
	"cmp"
	"strings"
)

// MaxDepth is how deep subagents may nest. A deeper one is cut from its parent.
const MaxDepth = 200

// Session is what is known of a conversation, apart from its steps.
type Session struct {
	ID string
	// ParentID is the session that started this one, as recorded. That session may be gone.
	ParentID string
	// HeirID is a fork that stands in for a parent that is gone, or is empty.
	HeirID  string
	Title   string
	Agent   string // may be empty
	Created int64
	Fork    bool

	Prompts      []Prompt // in time order
	RevertedFrom int64    // the time of the first reverted message
	IdleAt       int64    // when OpenCode 2 last recorded the end of a turn
	Unitemised   float64  // recorded cost that no step holds

	Messages map[string]int // by role
	Parts    map[string]int // by type
}

// IsSubagent reports whether another session started this one.
func (s *Session) IsSubagent() bool { return s.ParentID != "" }

// Above is the id of the session under which this one works, or is empty.
func (s *Session) Above() string { return cmp.Or(s.HeirID, s.ParentID) }

// Prompt is a message that sets a session to work.
type Prompt struct {
	At        int64
	Synthetic bool // OpenCode wrote it, so it starts no turn
	// Passive says that it only adds to the context and sets nothing to work, as the output of
	// a person's own shell command does. A passive prompt is synthetic too.
	Passive bool
	Bytes   int32 // all the text that entered the context with it
}

// TakePrompts takes the prompts up to a time from the front of a list, and reports whether one of them starts a turn.
func TakePrompts(prompts []Prompt, until int64) (startsTurn bool, rest []Prompt) {
	for ; len(prompts) > 0 && prompts[0].At <= until; prompts = prompts[1:] {
		startsTurn = startsTurn || !prompts[0].Synthetic
	}
	return startsTurn, prompts
}

// Step is one model call. Its times, and those of its tool calls, lie between Start and End.
type Step struct {
	Start      int64 // the first attempt's request
	FirstToken int64
	Replied    int64   // the end of the model's reply
	End        int64   // of an unfinished step, its last evidence
	Thinking   []Span  // recorded reasoning
	Marks      []int64 // other moments at which something was recorded

	Agent      string
	Model      Model
	Effort     string // the reasoning effort or variant, as the user's settings name it; empty for the default
	Compaction bool
	// ByPerson says that no model was called: a person's command started a subagent, and the step only holds that dispatch.
	ByPerson bool
	Outcome  Outcome
	Failure  *Failure // set when Outcome is Failed

	Retries      int32 // without the plugin at most 1, however often it was retried
	RetriesShown bool  // this version of OpenCode, or the plugin, leaves a trace of retries

	// Observed says that the plugin saw the step, so that none of its waits for approval or its retries is missing.
	Observed bool
	// Reverted says that a revert deleted the step. It is rebuilt from the plugin's notes, which lack its calls.
	Reverted     bool
	Instructions *Instructions // nil unless the plugin saw them

	Tokens  Tokens
	Cost    float64  // as recorded
	Billing *Billing // nil for the usual step
}

// Instructions identifies what a model was told before the conversation. A hash is empty if unknown.
type Instructions struct {
	SystemBytes int32
	SystemHash  string
	AgentHash   string // of the prompt in the agent's definition
}

// Billing qualifies the tokens and cost of an unusual step.
type Billing struct {
	Replies []Tokens // the step's tokens by reply, if it had several
	Charged Tokens   // what its cost was computed on; more than its tokens after a double count
}

// Call is one tool call.
type Call struct {
	Tool     string // its name, for the reader; rules go by Kind
	Span            // its run, with any wait for approval
	Timeout  int64  // its own argument, in milliseconds
	Kind     ToolKind
	Outcome  Outcome
	Failure  *Failure  // set when Outcome is Failed
	Dispatch *Dispatch // set when it starts or resumes a subagent

	// Approval is when it waited for a person's approval, which only the plugin sees.
	// It is zero if nobody was seen to be asked, and its End is zero while nobody has answered.
	Approval Span

	OutputBytes int32 // its result or error, as the model saw it
}

// Dispatch is the part of a call that starts or resumes a subagent.
type Dispatch struct {
	CallID      string
	Description string
	Agent       string
	Child       string // the subagent's session; empty if it never started
	Asked       int64  // when the model began to write the call
	Background  bool
}

// Span is a stretch of time, without its end.
type Span struct{ Start, End int64 }

// Model identifies a model at a provider.
type Model struct {
	Provider string `json:"provider"`
	ID       string `json:"id"`
}

// Name is "provider/id", or as much of that as is known.
func (m Model) Name() string { return cmp.Or(strings.Trim(m.Provider+"/"+m.ID, "/"), "unknown") }
