package worklog

import (
	"sort"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/namekey"
)

var editRow = newTable("edit",
	text('f', "name:file", func(e *commits.Edit) *string { return &e.Path }),
	count('a', func(e *commits.Edit) *int32 { return &e.Added }),
	count('r', func(e *commits.Edit) *int32 { return &e.Removed }),
	list('c', func(e *commits.Edit) *[]string { return &e.Commits }, (*rowWriter).text, (*rowReader).text),
	list('p', func(e *commits.Edit) *[]string { return &e.Presumed }, (*rowWriter).text, (*rowReader).text),
	list('o', func(e *commits.Edit) *[]string { return &e.Blobs }, (*rowWriter).text, (*rowReader).text),
	flag('O', func(e *commits.Edit) *bool { return &e.Optional }),
)

// workspaceDirectory is where Superpowers keeps ledgers, briefs and reports.
const workspaceDirectory = "/.superpowers/"

// IsIgnoredPath reports whether a path in a work tree is that of a ledger, a brief or a report, which git ignores.
func IsIgnoredPath(path string) bool {
	return strings.Contains("/"+path, workspaceDirectory) || strings.HasPrefix(path, ".git/")
}

// IsPlanPath reports whether a path in a work tree is where Superpowers keeps plans, their specs and their ledgers.
func IsPlanPath(path string) bool {
	isInDirectory := func(directory string) bool { return strings.Contains("/"+path, directory) }
	return IsIgnoredPath(path) || isInDirectory("/docs/superpowers/") || isInDirectory("/docs/plans/")
}

// FindStep returns the index of the step that the session was in at a time, or -1 before its first.
func (s *Session) FindStep(time int64) int {
	return sort.Search(len(s.Steps), func(i int) bool { return s.Steps[i].Start > time }) - 1
}

// migrateEdits gives edits to the calls of a log that was saved without edit rows. Such a log has
// one file for each call, and only the commits that calls made. It has no work trees, so branches stand in.
func (l *Log) migrateEdits() {
	var edits []commits.PendingEdit
	sessions := make(map[string]*Session, len(l.Sessions))
	for i := range l.Sessions {
		session := &l.Sessions[i]
		sessions[session.ID] = session
		for j := range session.Steps {
			step := &session.Steps[j]
			for k := range step.Calls {
				if call := &step.Calls[k]; call.migrateEdit() {
					edits = append(edits, commits.PendingEdit{Edit: &call.Edits[0], Worktree: namekey.Key(step.Branch),
						Time: call.Start, Ignored: IsIgnoredPath(call.File)})
				}
			}
		}
	}
	if len(edits) == 0 {
		return
	}
	commits.AssignEditsByMakers(edits, l.Commits, func(maker commits.Maker) (worktree string, end int64) {
		session := sessions[maker.Session]
		if session == nil || session.FindStep(maker.Start) < 0 {
			return "", 0
		}
		step := &session.Steps[session.FindStep(maker.Start)]
		return namekey.Key(step.Branch), step.End
	})
}

// summedLines makes a column that is only read. In a log without edit rows it holds the lines
// of all the files of a call. They are kept as an edit without a path until [Call.migrateEdit] runs.
func summedLines(letter byte, field func(*commits.Edit) *int32) column[Call] {
	lines := count(letter, field)
	return column[Call]{letter: letter, isZero: func(*Call) bool { return true }, read: func(r *rowReader, c *Call) {
		if len(c.Edits) == 0 {
			c.Edits = make([]commits.Edit, 1)
		}
		lines.read(r, &c.Edits[0])
	}}
}

// migrateEdit gives a call that has no edit row an edit of its file, and reports whether it did.
func (c *Call) migrateEdit() bool {
	var edit commits.Edit
	if len(c.Edits) > 0 {
		if edit = c.Edits[0]; edit.Path != "" {
			return false
		}
	}
	edit.Path, c.Edits = c.File, nil
	if !c.Kind.ChangesFiles() || c.Outcome != fact.OK {
		return false
	}
	if c.File == "" || namekey.Equal(c.File, fact.Outside) {
		return false
	}
	edit.Optional = IsPlanPath(c.File)
	c.Edits = []commits.Edit{edit}
	return true
}
