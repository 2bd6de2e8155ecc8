package replay

import (
	"slices"
	"strconv"
	"strings"
)

// maxLines bounds the line numbers of a read.
const maxLines = 100_000

// Read learns from the output of the read tool, whose lines are "12: text" or "00012| text".
func (fs *Files) Read(path, output string) {
	f := fs.use(path)
	if f == nil {
		return
	}
	var lines []string
	first, more := 0, false
	for line := range strings.SplitSeq(strings.Replace(Clean(output), "<content>", "\n", 1), "\n") {
		text := strings.TrimLeft(line, "0123456789")
		number, _ := strconv.Atoi(line[:len(line)-len(text)]) // zero if the line has none
		if number < max(1, first+len(lines)) || number > maxLines || strings.IndexAny(text, ":|") != 0 {
			if first > 0 && (strings.HasPrefix(line, "</") || strings.Contains(line, "End of file")) {
				break
			}
			more = first > 0 && (more || line != "") // a notice that the file goes on
			continue
		}
		if first == 0 {
			first = number
		}
		lines = append(lines, make([]string, number-first-len(lines))...)
		lines = append(lines, strings.TrimPrefix(text[1:], " "))
	}
	switch {
	case first == 0:
	case first == 1 && !more:
		fs.replace(f, strings.Join(lines, "\n")+"\n")
	case fs.Kind(f.Path) == Log:
		f.glimpse(excerpt{text: strings.Join(lines, "\n"), atStart: first == 1})
	default:
		old := f.Text()
		known := strings.Split(old, "\n")
		known = append(known, make([]string, max(0, first-1+len(lines)-len(known)))...)
		text := strings.Join(slices.Replace(known, first-1, first-1+len(lines), lines...), "\n")
		if text != old && len(text) <= MaxSize {
			f.Exact = false
			f.text.set(text)
		}
	}
}

// excerpt is a part of a file that a call showed.
type excerpt struct {
	text    string
	atStart bool // it is the file's beginning
}

// glimpse takes in part of a log. Each line that is new goes before the next
// one that is known; the rest go at the start or the end.
func (f *File) glimpse(shown excerpt) {
	part, atStart := shown.text, shown.atStart
	if f.holds(part) {
		return
	}
	text := f.Text()
	known := map[string]bool{}
	for line := range strings.Lines(text) {
		known[strings.TrimSpace(line)] = true
	}
	before, rest := map[string]string{}, strings.Builder{}
	for line := range strings.SplitSeq(part, "\n") {
		if trimmed := strings.TrimSpace(line); trimmed != "" && !known[trimmed] {
			rest.WriteString(line + "\n")
		} else if trimmed != "" {
			before[trimmed] += rest.String()
			rest.Reset()
			atStart = false
		}
	}
	if len(text)+len(part) > MaxSize {
		return
	}
	f.text.set("")
	if atStart {
		f.append(rest.String())
	}
	for line := range strings.Lines(text) {
		f.append(before[strings.TrimSpace(line)] + line)
		delete(before, strings.TrimSpace(line))
	}
	if !atStart {
		f.append(rest.String())
	}
}
