// Package plan reads the tasks of a plan and finds them by id.
//
// A task is a line that declares an id and a title, with the text under it. [Parse] reads
//
//	# Kiln
//	### Task 1: Driver
//	- [x] Step 1: Write a test
//	### Task 2a: Grammar
//	### Task 2b: Errors
//
// as three tasks, of which the first has one step, ticked. Ledgers and dispatches do not always
// use the same ids, so [Plan.Find] takes "T01" for task 1, "2" for both 2a and 2b, and "1c" for a part of 1.
package plan

import (
	"slices"
	"strconv"
	"strings"

	"octimings/sdd/internal/markdown"
	"octimings/sdd/internal/words"
)

// Plan is a parsed plan.
type Plan struct {
	Title string
	Tasks []Task

	index map[string]int   // by key
	parts map[string][]int // by the key of the task they are parts of
}

// Task is one task.
type Task struct {
	ID, Title string
	Words     words.Bag // of the title
	Text      string    // the Markdown under its heading
	Steps     []string  // the text of its checkboxes
	Ticked    int       // how many of those are ticked
	Marked    bool      // its own heading or list item is ticked
	removed   bool
}

// Parse reads a plan. Its tasks are its headings of the form "Task 4"; failing
// those, such list items; failing those, either with an id alone.
func Parse(source string) *Plan {
	p := &Plan{index: map[string]int{}, parts: map[string][]int{}}
	lines := markdown.Lines(source)
	title := slices.IndexFunc(lines, func(l markdown.Line) bool { return l.Heading == 1 })
	if title >= 0 {
		p.Title = plain(lines[title].Text)
	}
	for _, f := range forms {
		heads := f.heads(lines)
		// A plan's title may name a task of another plan.
		if len(heads) > 0 && heads[0].line == title && (len(heads) == 1 || lines[heads[1].line].Heading != 1) {
			heads = heads[1:]
		}
		for i, h := range heads {
			end := len(lines)
			if i+1 < len(heads) {
				end = heads[i+1].line
			}
			p.add(h, lines[h.line:end], source, lines[end:])
		}
		if len(p.Tasks) > 0 {
			break
		}
	}
	return p
}

// add appends the tasks that a head declares. Their body is within section,
// which the lines of rest follow.
func (p *Plan) add(h head, section []markdown.Line, source string, rest []markdown.Line) {
	first, end := section[0], len(source)
	if len(rest) > 0 {
		end = rest[0].Start
	}
	task := Task{Title: h.title, Words: words.BagOf(h.title), Marked: h.marked}
	for _, line := range section[1:] {
		if closes(first, line) {
			end = line.Start
			break
		}
		if line.Box != "" {
			task.Steps = append(task.Steps, line.Text)
		}
		if line.Ticked() {
			task.Ticked++
		}
	}
	task.Text = strings.Trim(source[min(first.End, end):end], "\n")
	for _, task.ID = range h.ids {
		p.Add(task)
	}
}

// closes reports whether a line lies past the body of the task that starts at first.
func closes(first, line markdown.Line) bool {
	if line.Heading > 0 {
		return !line.Suspect && (first.Heading == 0 || line.Heading <= first.Heading)
	}
	return first.Item && (line.Depth < first.Depth || line.Item && line.Depth == first.Depth)
}

// plain removes emphasis and code marks.
func plain(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text, "**", ""), "`", ""))
}

// maxRange is the most tasks that a range of numbers may stand for.
const maxRange = 200

// Numbers spells out a rising range of whole numbers, and is nil for anything else.
func Numbers(ref words.Ref) (ids []string) {
	from, err := strconv.Atoi(words.Key(ref.From))
	to, _ := strconv.Atoi(words.Key(ref.To)) // zero if it is no number
	if err != nil || to <= from || to-from >= maxRange {
		return nil
	}
	for n := from; n <= to; n++ {
		ids = append(ids, strconv.Itoa(n))
	}
	return ids
}
