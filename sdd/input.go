package sdd

// Input is what is known of one project.
type Input struct {
	// Checkouts are the project's work trees on this machine, the main one first.
	Checkouts []Checkout
	// Within tells whether a local absolute path is in the project. If so, it
	// returns the work tree that holds it, present or gone, and the path from there.
	Within func(local string) (worktree, rel string, inside bool)
	// Folders are the local folders that the user named or that calls touched. Plans and
	// ledgers are looked for in them, where sessions started, and in the folders above both.
	Folders []string
	// Commits returns those of some commits that the repository has. It is called at most
	// once, and only for a ledger whose plan nothing else tells. It may be nil.
	Commits func(ids []string) []Commit
	// History returns, oldest first, the committed versions of the files at or below paths that include accepts.
	// It is called at most twice, and may be nil.
	History func(paths []string, include func(path string) bool) []FileVersion
	// Local turns a recorded absolute path into a clean local one with forward slashes.
	Local func(recorded string) string
	// Sessions are in order of creation.
	Sessions []Session
}

// Checkout is a work tree on disk.
type Checkout struct {
	Dir    string
	GitDir string // empty outside git
}

// Commit is what git knows of a commit.
type Commit struct {
	ID    string   // in full
	At    int64    // when it was authored
	Files []string // those it changes, from the top of the work tree
}

// FileVersion is a commit's change to a file.
type FileVersion struct {
	Path               string // from the top of the work tree
	Text, PreviousText string // empty where there is no file
	CommitTime         int64
	CheckoutTime       int64 // when a work tree here first had it, if that is known to be later; otherwise zero
}

// Session is one recorded conversation.
type Session struct {
	ID     string
	Parent string // the dispatching session; empty for a controller
	Dir    string // where it started, as recorded
	Steps  []Step // in time order
}

// Step is one model call.
type Step struct {
	At     int64
	Prompt bool   // the first step after a prompt
	Calls  []Call // only dispatches, todo lists and calls that [Mentions] accepts
}

// Action is what a tool call does.
type Action int

// The actions that bear on plans.
const (
	ReadAction Action = iota + 1
	WriteAction
	EditAction
	PatchAction
	ShellAction
	TodoAction
	DispatchAction
)

// Call is one tool call. Paths are as recorded and may be relative.
type Call struct {
	Action Action
	At     int64 // when it ended; for a dispatch, when it began
	Failed bool  // an error, a refusal, an abort or a crash
	Exit   int   // of a shell command

	Path       string // read, write, edit
	Content    string // write
	Old, New   string // edit
	ReplaceAll bool   // edit
	Patch      string // patch
	Command    string // shell
	Workdir    string // shell
	Todos      []Todo // todo
	// Output is what the model saw of a read or a shell command, line numbers
	// included. Of a dispatch it is the start and the end of the subagent's reply.
	Output string

	Description string // dispatch
	Prompt      string // dispatch
	Child       string // dispatch: the session it started or resumed; empty if unknown
	Ended       int64  // dispatch: when the reply came
}

// Todo is one item of a session's todo list.
type Todo struct {
	Content string
	Status  string // pending, in_progress, completed or cancelled
}
