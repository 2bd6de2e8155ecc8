package opencode

import (
	"regexp"
	"slices"
	"strings"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/sdd/shell"
)

// visit is the entries of one session that are being read, in order: its only one, or some of its stays.
type visit []*Entry

// visitsOf groups entries by session.
func visitsOf(entries []*Entry) []visit {
	var visits []visit
	bySession := map[string]int{}
	for _, e := range entries {
		i, again := bySession[e.SessionID]
		if !again {
			i, visits = len(visits), append(visits, nil)
			bySession[e.SessionID] = i
		}
		visits[i] = append(visits[i], e)
	}
	for _, v := range visits {
		slices.SortStableFunc(v, func(a, b *Entry) int { return a.stay - b.stay })
	}
	return visits
}

// entryAt returns the entry that holds a time of the session, whether or not it is being read.
func (v visit) entryAt(t int64) *Entry {
	if stays := v[0].stays; stays != nil {
		return stays[stays.at(t)].entry
	}
	return v[0]
}

// holds reports whether a time of the session is in an entry that is being read.
func (v visit) holds(t int64) bool { return slices.Contains(v, v.entryAt(t)) }

// partial reports whether some of the session was worked in another project.
func (v visit) partial() bool { return len(v) < len(v[0].stays) }

// movedTitle replaces the title of a session that was worked in several projects.
// Nothing records in which of them the title was written, and it must not show in the others.
const movedTitle = "Moved session"

// narrow takes from a session's own row what may be of another project.
func (v visit) narrow(s *history.Session) {
	if !v.partial() {
		return
	}
	// A subagent is named by its dispatch, in its first stay.
	if !s.IsSubagent() || v[0].stay > 0 {
		s.Title = movedTitle
	}
	s.Agent = ""
	if !v.holds(s.Created) {
		s.Unitemised = 0
	}
	if !v.holds(s.RevertedFrom) {
		s.RevertedFrom = 0
	}
	s.Created = max(s.Created, v[0].Created)
}

// markMoves notes the folder on the first step after each move.
func (v visit) markMoves(steps []history.Step) {
	for i, last := 0, v[0]; len(v) > 1 && i < len(steps); i++ {
		if e := v.entryAt(steps[i].Start); e != last {
			steps[i].MovedTo, last = e.Dir, e
		}
	}
}

// patchHeader is a line of a patch that names a file.
var patchHeader = regexp.MustCompile(`(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): .+`)

// anchor makes the paths of a call absolute if, at its time, the session was not in the folder in which it started.
func (v visit) anchor(c *history.Call, at int64) {
	dir := v.entryAt(at).Dir
	if dir == v[0].Dir {
		return
	}
	resolve := func(path string) string {
		if strings.IndexAny(path, "~$%") == 0 { // a shell would expand it
			return path
		}
		return shell.Resolve(dir, path)
	}
	if c.Path != "" || c.Kind == fact.ShellTool {
		c.Path = resolve(c.Path)
	}
	for i := range c.Edits {
		c.Edits[i].Path = resolve(c.Edits[i].Path)
	}
	if c.Text != nil {
		c.Text.Patch = patchHeader.ReplaceAllStringFunc(c.Text.Patch, func(line string) string {
			verb, path, _ := strings.Cut(line, ": ")
			return verb + ": " + resolve(path)
		})
	}
}
