package commits

// Repository is what [Record] may ask of git. It returns the same *Object each time that it gives a commit.
type Repository interface {
	// ListRecent returns the commits that some ref reaches and that are no older than the recorded work, parents first.
	ListRecent() []*Object
	// Find returns the commit with a full or abbreviated id, or nil.
	Find(id string) *Object
	// LoadChanges sets the Changes and Fingerprint of each object, or else Lost.
	// Those of a merge are against its second parent.
	LoadChanges(objects []*Object)
	// CountLines returns how often each line of each file is added by an object, less how often it is removed.
	CountLines(objects []*Object) map[*Object]LineCounts
	// ListUserAuthors returns the values of [Commit.Author] that stand for the user of this checkout.
	ListUserAuthors() []string
}

// LineCounts maps the hash of a file's path and one of its lines to a count.
type LineCounts map[Fingerprint]int

// Evidence is what the recorded work and the reflogs show of how commits came about.
type Evidence struct {
	Calls     []*ShellCall // those of a session are in order
	Edits     []PendingEdit
	Ranges    []LedgerRange
	Worktrees map[string]Reflog // by directory; a removed work tree is absent

	// BranchAt returns the branch that a work tree was on at a time, or "".
	BranchAt func(worktree string, time int64) string
	// KeepBranches also records the other commits of each branch that has recorded ones. With them, a log
	// shows the whole change of a branch after it has been squashed and deleted. It needs [Object.OnTrunk].
	KeepBranches bool
}

// PendingEdit is an edit whose commit is to be found.
type PendingEdit struct {
	*Edit
	Worktree string
	Time     int64
	// Discarded is when a recorded command next restored the file from git. It is
	// zero, or the end of time, if none did.
	Discarded int64
	Ignored   bool // git normally ignores the file, so only a commit that is known to change it holds the edit
}

// Reflog is the history of a work tree's HEAD.
type Reflog struct {
	Entries []ReflogEntry // those that made a commit, oldest first
	Rebases []Rebase      // those that were finished
	// Copies holds the commits that a cherry-pick made without a conflict.
	Copies []string
	Gaps   []Interval // in which git has dropped entries, or had not begun to keep them; oldest first
}

// Rebase holds the ids of a branch's tip before and after a rebase.
type Rebase struct {
	OldTip, NewTip string
	Committed      []string // the commits that "git commit" made while it was stopped
}

// Interval is a gap in a reflog, from Start through End.
type Interval struct {
	Start, End int64
	// Head is the commit that the work tree was at when the gap before the first entry ended. It may be empty.
	Head string
}

// ReflogEntry says that a commit was made in a work tree.
type ReflogEntry struct {
	Time int64 // in whole seconds
	ID   string
	Kind EntryKind
	// Tip is where HEAD was before the entry and before any resets that directly precede it.
	Tip string
	// Reset is the last reset that moved HEAD since the previous entry, with other moves after it. It may be zero.
	Reset Move
}

// Move says that HEAD went from one commit to another.
type Move struct{ From, To string }

// EntryKind is how a commit was made.
type EntryKind int

// The kinds of [ReflogEntry].
const (
	NewCommit    EntryKind = iota // from the index
	AmendedEntry                  // from the index, in place of Tip
	ResolvedCopy                  // from the index, after a conflict in a rebase or a cherry-pick
	Automatic                     // by a merge or a revert with no conflict, so it holds no edit
)

// ShellCall is a shell call that may have made or amended commits.
type ShellCall struct {
	Maker
	End      int64
	Worktree string // in which its model call worked
	Script   string
	Attempts []Attempt // empty if only a script, an alias or a wrapper can have committed
	Printed  []Summary
	Foreign  bool // it also committed in another repository, which may have printed a summary

	claimCount int // how many commits it has been given
}

// Attempt is a git command that may have made a commit.
type Attempt struct {
	Worktree  string // empty if unknown
	Subject   string // empty if unknown
	Automatic bool   // a merge, a pull or a revert
	Merge     bool   // it makes a merge commit or none
	Amend     bool
	Squash    bool // it concludes a "git merge --squash"
	Succeeded bool // it is known to have ended well in this project
}

// Summary is the line in which git reports a new commit.
type Summary struct{ ID, Subject string }

// LedgerRange is the commits that a ledger gives for a task.
type LedgerRange struct {
	Citation
	Commits string // a range "a..b" or one id
	Time    int64  // when the task was complete, or zero
}
