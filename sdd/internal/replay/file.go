package replay

import (
	"slices"
	"strings"
)

// Stamp tells when and where a line was written. It is zero for a line that was only read.
type Stamp struct {
	At            int64
	Session, Step int
}

// Line is a line of a file, trimmed, and when it was written.
type Line struct {
	Text string
	Stamp
}

// File is one life of a file: from its creation until it is removed or rewritten with loss.
type File struct {
	Path     string
	Removed  bool
	Exact    bool  // the whole text is known, and every change since was replayed
	LastUsed int64 // when a call last read or changed it
	// Replaced lists the dated lines that an edit later changed or took out.
	Replaced []Line

	text   buffer
	stamps map[string][]Stamp // by trimmed line, in order of writing
}

// Text is the file's last content.
func (f *File) Text() string { return f.text.String() }

// HasLineMissingFrom reports whether text, a later copy of the file, lacks one of its lines.
func (f *File) HasLineMissingFrom(text string) bool { return len(missing(f.Text(), text)) > 0 }

// Stamps dates each line of a text, the file's own or a later copy.
func (f *File) Stamps(text string) []Stamp {
	lines := strings.Split(text, "\n")
	stamps, used := make([]Stamp, len(lines)), map[string]int{}
	for i, line := range slices.Backward(lines) {
		line = strings.TrimSpace(line)
		if used[line]++; used[line] <= len(f.stamps[line]) {
			stamps[i] = f.stamps[line][len(f.stamps[line])-used[line]]
		}
	}
	return stamps
}

func (f *File) append(text string) {
	size := f.text.size
	if size+len(text) >= MaxSize {
		return
	}
	if size > 0 && f.text.slice(size-1, size) != "\n" && !strings.HasPrefix(text, "\n") {
		text = "\n" + text
	}
	f.text.splice(size, size, text)
}

// holds reports whether the file has every line of a text.
func (f *File) holds(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !f.holdsLine(line) {
			return false
		}
	}
	return true
}

func (f *File) holdsLine(line string) bool {
	at := f.text.index(line, 0)
	for at >= 0 {
		start, end := f.text.lines(at, at)
		if strings.TrimSpace(f.text.slice(start, end)) == line {
			return true
		}
		at = f.text.index(line, end)
	}
	return false
}
