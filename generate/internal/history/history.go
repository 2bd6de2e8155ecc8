// Package history is what happened in a project, with the text that is needed to
// tell what it was for: the paths of files, some shell commands, the prompts of
// dispatches. It is the same for every source and every version of OpenCode.
//
// A source, such as package opencode, makes a [Project]. Package place reads its
// text, and passes the work on without it.
package history

import (
	"iter"

	"octimings/generate/internal/fact"
)

// Project is the sessions of one checkout.
type Project struct {
	Sessions []*Session // in order of creation
	Losses   fact.Losses
}

// Session is one conversation.
type Session struct {
	fact.Session
	Dir   string // where it started, as recorded
	Steps []Step // in time order
	// Commands are the shell commands that a person ran in it, in time order. They are
	// nobody's work, but they tell of branches and ledgers as an agent's commands do.
	Commands []Call
}

// Dispatches yields the session's dispatches in order.
func (s *Session) Dispatches() iter.Seq[*fact.Dispatch] {
	return func(yield func(*fact.Dispatch) bool) {
		for i := range s.Steps {
			for j := range s.Steps[i].Calls {
				if d := s.Steps[i].Calls[j].Dispatch; d != nil && !yield(d) {
					return
				}
			}
		}
	}
}

// Step is one model call and the tool calls it asked for.
type Step struct {
	fact.Step
	Calls []Call // in order of start
	// MovedTo is set on the first step after the session was moved to another folder of its project.
	// The paths of calls made away from the session's Dir are absolute.
	MovedTo string
}

// Call is one tool call.
type Call struct {
	fact.Call
	Path    string     // the file or folder it worked on or in, as recorded
	Subject string     // a search's pattern or a shell command, from KeepSubject up
	Text    *Text      // from KeepStart up
	Edits   []FileEdit // of a successful write, edit or patch

	Skill     string // the name of the skill that it loaded
	SkillHash string // the same for the same text of that skill, on any machine
}

// FileEdit is what a call did to one file.
type FileEdit struct {
	Path           string // as recorded
	Added, Removed int32  // lines
}

// Text is the arguments and the output of a call. Which fields are set depends on its kind.
type Text struct {
	Whole bool // it was kept under KeepAll

	Content    string // write
	Old, New   string // edit
	ReplaceAll bool   // edit
	Patch      string // patch
	Todos      []Todo // todo
	Prompt     string // dispatch
	Exit       int    // shell
	// Output is what the model saw of a read or a shell command. Of a dispatch it
	// is the start and the end of the subagent's reply.
	Output string
}

// Todo is one item of a session's todo list.
type Todo struct {
	Content string
	Status  string // pending, in_progress, completed or cancelled
}

// Keep is how much of a call's text a source keeps. Text is nearly all of a
// database, so keeping little is what bounds memory.
type Keep uint8

// The amounts, each with all of the one before.
const (
	KeepPath    Keep = iota
	KeepSubject      // its command or pattern
	KeepStart        // the first StartBytes of its output
	KeepAll
)

// StartBytes is enough of git's output to name a branch and a commit.
const StartBytes = 512

// Filter tells a source how much to keep of a call, given its kind, its path, and its command, pattern or patch.
type Filter func(kind fact.ToolKind, path, subject string) Keep
