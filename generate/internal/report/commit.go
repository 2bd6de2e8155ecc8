package report

// Lines is the size of some commits. It measures size, not value, so nothing is scored by it.
// Lock files, generated files and plans are in none of its counts.
type Lines struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Files   int `json:"files"` // a file that several of the commits change counts once
}

// Changed is the lines added and removed together.
func (l Lines) Changed() int { return l.Added + l.Removed }

// String words the lines: "+1,840 −210".
func (l Lines) String() string { return "+" + Number(l.Added) + " −" + Number(l.Removed) }

// Committed is what a task, a plan or a project has to show in git.
type Committed struct {
	// CommitCount counts an amended or rebased commit once. A commit of two tasks counts for each, and once for their plan.
	CommitCount int `json:"commit_count"`
	// Lines is summed over the commits. It is nil without commits, or if the size of none is known.
	// Tasks that share a commit share its lines equally.
	Lines *Lines `json:"lines"`
	// LinesFromEdits says that git no longer has some of the commits, so that the recorded edits stand in for them.
	// Such lines are presumed, and are to be shown so.
	LinesFromEdits bool `json:"lines_from_edits"`
	// LinesPartial says that Lines leaves out a commit of unknown size.
	LinesPartial bool `json:"lines_partial"`
}

// Size words the lines, led by "~" if they are presumed and followed by "+" if partial. It is empty if they are unknown.
func (c Committed) Size() string {
	if c.Lines == nil {
		return ""
	}
	size := c.Lines.String()
	if c.LinesFromEdits {
		size = "~" + size
	}
	if c.LinesPartial {
		size += "+"
	}
	return size
}

// Summary words all of it: "14 commits, 23 files, +1,840 −210". It is empty without commits.
func (c Committed) Summary() string {
	switch {
	case c.CommitCount == 0:
		return ""
	case c.Lines == nil:
		return Plural(c.CommitCount, "commit")
	}
	return Plural(c.CommitCount, "commit") + ", " + Plural(c.Lines.Files, "file") + ", " + c.Size()
}

// Code is what a project's commits come to.
type Code struct {
	Committed // over all of [Project.Commits], whoever made them
	// UnrecordedCommits counts those that no recorded work made. Only --commits lists any.
	UnrecordedCommits int     `json:"unrecorded_commits"`
	LeftOut           LeftOut `json:"left_out"`

	// Unrecorded sums those commits, and Unattributed the commits of work outside all plans.
	Unrecorded   Committed `json:"unrecorded"`
	Unattributed Committed `json:"unattributed"`

	// Folders shares each commit's cost among its folders, by lines changed.
	// The folders, OtherFilesCost and UncommittedCost add up to the project's cost.
	Folders []Folder `json:"folders"`
	// OtherFilesCost is that of the commits with no counted line, such as a merge or the commit of a plan.
	OtherFilesCost Cost `json:"other_files_cost"`
	// UncommittedCost is that of the work behind no commit: open tasks, discarded edits, questions.
	UncommittedCost Cost `json:"uncommitted_cost"`
}

// LeftOut counts the lines, added and removed together, that are in no other count.
type LeftOut struct {
	LockFiles int `json:"lock_files"`
	Generated int `json:"generated"` // marked linguist-generated in .gitattributes
	Plans     int `json:"plans"`     // with their specs and ledgers
}

// Total is the sum of the three counts.
func (l LeftOut) Total() int { return l.LockFiles + l.Generated + l.Plans }

// Folder is the commits' changes in one folder of the code, and their share of the cost.
type Folder struct {
	// Path has at most two parts, such as "src/cart", and then holds all that is below. It is "." for the top.
	Path string `json:"path" text:"name:folder"`
	Lines
	Cost Cost `json:"cost"`
}

// Commit is one commit, however often it was amended or rebased.
//
// Without --commits, a project lists the commits that hold recorded work, also if they were squashed later.
// With it, a project lists the commits of the range as git has them.
type Commit struct {
	ID      string `json:"id" text:"commit"` // its latest; if git no longer has the commit, short or empty
	Subject string `json:"subject" text:"name:Commit"`
	At      Time   `json:"at"`              // its author date
	URL     string `json:"url" text:"link"` // empty unless the remote is on GitHub or GitLab
	Merge   bool   `json:"merge"`           // a merge has no lines of its own
	// Squashed counts the recorded commits that were squashed into it, or is zero.
	Squashed int `json:"squashed"`

	// Recorded says that it holds recorded work, or that a ledger gives it to a task.
	// If not, it has no plan, task, session or cost, and is to be shown as such, not as free.
	Recorded bool     `json:"recorded"`
	Plan     *string  `json:"plan" text:"name:Plan"` // nil outside plans
	Task     *string  `json:"task" text:"task"`      // the first of Tasks; nil if there is none
	Tasks    []string `json:"tasks" text:"task"`     // several for a batch or a squash
	Session  string   `json:"session_id" text:"id"`  // whose call made it, or else whose edit it holds; empty if only a ledger tells of it

	Lines
	LinesFrom LineSource `json:"lines_from" text:"fixed"`

	// Cost is that of the model calls that belong to it: see package commits.
	Cost Cost `json:"cost"`
	// Partial says that the cost leaves out unpriced calls or a missing subagent.
	Partial bool `json:"cost_partial"`
}

// LineSource says where a commit's lines come from.
type LineSource string

// The sources of lines.
const (
	FromGit     LineSource = "git"
	FromEdits   LineSource = "edits"   // git no longer has the commit, so the recorded edits stand in
	FromNowhere LineSource = "unknown" // its lines are zero, and not to be shown
)

// ShortID is the start of the commit's id, as git shows it.
func (c *Commit) ShortID() string { return c.ID[:min(7, len(c.ID))] }

// Size words the commit's lines as [Committed.Size] does. It is empty for a merge.
func (c *Commit) Size() string {
	if c.Merge || c.LinesFrom == FromNowhere {
		return ""
	}
	return Committed{Lines: &c.Lines, LinesFromEdits: c.LinesFrom == FromEdits}.Size()
}

// Spent words the commit's cost. It is empty if no recorded work made the commit.
func (c *Commit) Spent() string {
	switch {
	case !c.Recorded:
		return ""
	case c.Partial && c.Cost == Cost{}:
		return Unpriced
	case c.Partial:
		return c.Cost.String() + "+"
	}
	return c.Cost.String()
}
