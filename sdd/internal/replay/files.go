// Package replay rebuilds files from the tool calls that wrote and read them.
//
// A ledger is deleted when its plan is finished, but the calls remain. Given
//
//	10:00  write  progress.md: "Task 1: pending"
//	10:20  edit   progress.md: "pending" becomes "complete"
//	10:30  shell  rm progress.md
//
// [Files] ends with one [File], which is removed. Its text is "Task 1: complete", with a [Stamp] of 10:20.
//
// The record has gaps, since people and programs change files too. A read fills some of them: its lines
// are taken in, without a time. Nothing here touches the disk or runs a command.
package replay

import (
	"slices"
	"strings"
)

// MaxSize is the most bytes that a rebuilt file may have.
const MaxSize = 4 << 20

// Kind is how a file is followed.
type Kind int

// The kinds.
const (
	Ignored  Kind = iota
	Document      // only a change that can be placed counts
	Log           // lines stand alone, so a change that cannot be placed is appended
)

// Touch is a call's use of a path, followed or not.
type Touch struct {
	Path     string
	Changed  bool
	Whole    bool     // the change replaced all of the file
	Replaced bool     // the call wrote or showed all of the file
	Added    []string // the new lines
	Deleted  []string // the lines that an edit took out
	Passage  string   // the text that a write or an edit put in, with the lines it repeats
}

// Move is a file's change of path.
type Move struct {
	From, To string
	At       int64
}

// Files follows calls, which must be given in order of time. Its methods take
// paths as recorded, and report what they touched through [Files.Take].
type Files struct {
	// Local gives the one name of a recorded absolute path.
	Local func(string) string
	// Kind tells how to follow a local path.
	Kind func(string) Kind
	// Now stamps what the next call writes.
	Now Stamp
	// All lists every life of every file, in order of creation.
	All []*File
	// Moves lists the moves of files, followed or not, in order of time.
	Moves []Move

	live    map[string]*File
	touches []Touch
}

// Take returns the touches made since it was last called.
func (fs *Files) Take() []Touch {
	touches := fs.touches
	fs.touches = nil
	return touches
}

// Live is the present life of a local path, or nil.
func (fs *Files) Live(path string) *File { return fs.live[path] }

// change is [Files.use] for a call that changes the file.
func (fs *Files) change(recorded string) *File {
	f := fs.use(recorded)
	fs.touches[len(fs.touches)-1].Changed = true
	return f
}

// use notes a touch and returns the file, which is nil if it is not followed.
func (fs *Files) use(recorded string) *File {
	path := fs.Local(recorded)
	fs.touches = append(fs.touches, Touch{Path: path})
	if f := fs.live[path]; f != nil {
		f.LastUsed = fs.Now.At
		return f
	}
	if fs.Kind(path) == Ignored {
		return nil
	}
	return fs.create(path)
}

func (fs *Files) create(path string) *File {
	if fs.live == nil {
		fs.live = map[string]*File{}
	}
	f := &File{Path: path, LastUsed: fs.Now.At, stamps: map[string][]Stamp{}}
	fs.live[path], fs.All = f, append(fs.All, f)
	return f
}

// wrote records new lines, for the last touch and the file.
func (fs *Files) wrote(f *File, lines []string) {
	touch := &fs.touches[len(fs.touches)-1]
	touch.Added = append(touch.Added, lines...)
	for _, line := range lines {
		if f != nil {
			f.stamps[line] = append(f.stamps[line], fs.Now)
		}
	}
}

// Write replaces a file's content.
func (fs *Files) Write(path, text string) {
	f := fs.change(path)
	touch := &fs.touches[len(fs.touches)-1]
	touch.Whole, touch.Passage = true, text
	if f != nil {
		f, added := fs.replace(f, text)
		fs.wrote(f, added)
	}
}

// replace sets the content and returns the new lines. If any are lost, the
// old content stays behind as a life of its own.
func (fs *Files) replace(f *File, text string) (*File, []string) {
	if text = Clean(text); len(text) > MaxSize {
		return f, nil
	}
	fs.touches[len(fs.touches)-1].Replaced = true
	old := f.Text()
	if old == text {
		f.Exact = true
		return f, nil
	}
	added := missing(text, old)
	if len(missing(old, text)) > 0 {
		before := f
		f = fs.create(f.Path)
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			f.stamps[line] = slices.Clip(before.stamps[line])
		}
	}
	f.text.set(text)
	f.Exact = true
	return f, added
}

// Append adds text on a line of its own.
func (fs *Files) Append(path, text string) {
	f := fs.change(path)
	text = Clean(text)
	fs.wrote(f, missing(text, ""))
	if f != nil {
		f.append(text)
	}
}

// Remove deletes a file, or a folder and what it holds.
func (fs *Files) Remove(recorded string) {
	path := fs.Local(recorded)
	fs.touches = append(fs.touches, Touch{Path: path})
	for name, f := range fs.live {
		if rest, ok := strings.CutPrefix(name, path); ok && (rest == "" || rest[0] == '/') {
			f.Removed = true
			delete(fs.live, name)
		}
	}
}

// Copy gives a file the content and dates of another.
func (fs *Files) Copy(from, to string) {
	source := fs.live[fs.Local(from)]
	if f := fs.use(to); f != nil && source != nil && f != source {
		f, _ = fs.replace(f, source.Text())
		f.Exact = source.Exact
		for line, stamps := range source.stamps {
			f.stamps[line] = slices.Clip(stamps)
		}
	}
}

// missing lists the lines of text, trimmed, that other lacks or has fewer times.
func missing(text, other string) (lines []string) {
	count := map[string]int{}
	for line := range strings.Lines(other) {
		count[strings.TrimSpace(line)]++
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if count[line]--; count[line] < 0 && line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
