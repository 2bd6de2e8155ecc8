package replay

import "strings"

// Change replaces one text by another. An empty Old appends.
type Change struct {
	Old, New string
	All      bool // every occurrence, and not only the first
}

// Edit applies a call of the edit tool.
func (fs *Files) Edit(path string, c Change) {
	c.Old, c.New = Clean(c.Old), Clean(c.New)
	fs.edit(fs.change(path), c, 0)
}

// edit looks for the old text from an offset on, and returns the offset after the change.
func (fs *Files) edit(f *File, c Change, from int) int {
	old, replacement := c.Old, c.New
	fs.touches[len(fs.touches)-1].Passage += replacement + "\n"
	added := missing(replacement, old)
	if f == nil {
		fs.wrote(nil, added)
		return 0
	}
	if old == "" {
		fs.wrote(f, added)
		f.append(replacement)
		return from
	}
	at := f.text.index(old, from)
	if at < 0 {
		f.Exact = false
		fs.recordDeleted(missing(old, replacement))
		if fs.wrote(f, added); fs.Kind(f.Path) == Log {
			f.append(strings.Join(added, "\n"))
		}
		return from
	}
	// The change is widened to whole lines, which are what stamps date.
	start, end := f.text.lines(at, at+len(old))
	times := 1
	if c.All && f.text.index(old, at+len(old)) >= 0 {
		end = f.text.size
		times = strings.Count(f.text.slice(at, end), old)
	}
	if f.text.size+times*(len(replacement)-len(old)) > MaxSize {
		return from
	}
	fs.rewrite(f, start, end, f.text.slice(start, at)+strings.Replace(f.text.slice(at, end), old, replacement, times))
	return at + len(replacement)
}

// recordDeleted adds lines to the last touch.
func (fs *Files) recordDeleted(lines []string) {
	touch := &fs.touches[len(fs.touches)-1]
	touch.Deleted = append(touch.Deleted, lines...)
}

// rewrite replaces the whole lines between two offsets.
func (fs *Files) rewrite(f *File, start, end int, lines string) {
	old := f.text.slice(start, end)
	deleted := missing(old, lines)
	fs.recordDeleted(deleted)
	for _, line := range deleted {
		if stamps := f.stamps[line]; len(stamps) > 0 {
			f.Replaced = append(f.Replaced, Line{line, stamps[len(stamps)-1]})
		}
	}
	fs.wrote(f, missing(lines, old))
	f.text.splice(start, end, lines)
}
