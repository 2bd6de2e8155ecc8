// Package identity decides whether two revisions are of one plan, and which of their tasks are the same.
// The reader of plans and the work log both use it, so that they agree.
package identity

import (
	"slices"
	"strings"

	"octimings/sdd/internal/words"
)

// Outline is the title and the task headings of one revision of a plan.
type Outline struct {
	Title Title
	Tasks []Task
	// Bodies holds a hash of the word counts of the text under each task heading. It is empty if unknown.
	Bodies []string
}

// Task is one task heading.
type Task struct {
	ID      string
	Title   Title
	Aliases []string // the keys of other titles that the task is known to have had
}

// Title is a title whose text may be hidden. The zero Title is unknown.
type Title struct {
	Key    string // equal for equal titles
	Text   string
	Hidden bool // Text is masked or a placeholder
}

// Tracker numbers the tasks of a plan across its revisions. The zero Tracker has seen none.
type Tracker struct {
	tasks   []Task // by task index, the latest heading with all aliases
	recency []int  // task indexes, those of the latest revision first
	// headings holds the distinct headings of all revisions, by the key of their id, in order of last occurrence.
	headings map[string][]trackedHeading
}

// trackedHeading is the title that the task at index had in some revision.
type trackedHeading struct {
	index int
	title Title
}

// Match returns the task index of each heading of the next revision. A task is the same when its title is,
// though renumbered, or when it had the id in any earlier revision and its title was only edited: branches and
// work trees interleave revisions, so the previous one need not be the parent. Any other gets the next free index.
func (t *Tracker) Match(tasks []Task) []int {
	indexes, matched := slices.Repeat([]int{-1}, len(tasks)), map[int]bool{}
	matchBy := func(listKeys func(Task) []string, accept func(known, task Task) bool) {
		candidates := map[string][]int{}
		for _, index := range t.recency {
			for _, key := range listKeys(t.tasks[index]) {
				candidates[key] = append(candidates[key], index)
			}
		}
		for i, task := range tasks {
			for _, key := range listKeys(task) {
				for _, index := range candidates[key] {
					if key != "" && indexes[i] < 0 && !matched[index] && accept(t.tasks[index], task) {
						indexes[i], matched[index] = index, true
					}
				}
			}
		}
	}
	always := func(_, _ Task) bool { return true }
	byID := func(task Task) []string { return []string{words.Key(task.ID)} }
	matchBy(byID, func(known, task Task) bool { return known.Title.Key == task.Title.Key })
	matchBy(func(task Task) []string { return []string{task.Title.Key} }, always)
	matchBy(Task.listTitleKeys, always)
	common := findCommonWords(t.tasks, tasks)
	matchBy(byID, func(known, task Task) bool {
		return known.Title.Key == "" || task.Title.Key == "" || isEdit(known.Title, task.Title, common)
	})
	for i, task := range tasks {
		for _, heading := range slices.Backward(t.headings[words.Key(task.ID)]) {
			if indexes[i] < 0 && !matched[heading.index] && isEdit(heading.title, task.Title, common) {
				indexes[i], matched[heading.index] = heading.index, true
			}
		}
	}

	for i, task := range tasks {
		if indexes[i] < 0 {
			indexes[i], t.tasks = len(t.tasks), append(t.tasks, Task{})
		}
		known := &t.tasks[indexes[i]]
		aliases := slices.Concat(known.Aliases, task.listTitleKeys())
		slices.Sort(aliases)
		known.ID, known.Aliases = task.ID, slices.Compact(aliases)
		if task.Title.Key != "" {
			known.Title = task.Title
			t.recordHeading(task.ID, trackedHeading{indexes[i], task.Title})
		}
	}
	t.recency = append(slices.Clone(indexes), slices.DeleteFunc(t.recency, func(i int) bool { return matched[i] })...)
	return indexes
}

// recordHeading makes heading the last element of t.headings for id.
func (t *Tracker) recordHeading(id string, heading trackedHeading) {
	if t.headings == nil {
		t.headings = map[string][]trackedHeading{}
	}
	key := words.Key(id)
	others := slices.DeleteFunc(t.headings[key], func(other trackedHeading) bool { return other == heading })
	t.headings[key] = append(others, heading)
}

// listTitleKeys returns the keys of all titles of the task. Letter case, accents, punctuation and
// a mark such as "(done)" make no difference.
func (t Task) listTitleKeys() []string {
	keys := append([]string{t.Title.Key}, t.Aliases...)
	if !t.Title.Hidden {
		var normalized []string
		for _, token := range words.Split(t.Title.Text).Words() {
			normalized = append(normalized, token.Text)
		}
		if last := len(normalized) - 1; last > 0 && words.List("done complete completed").Has(normalized[last]) {
			normalized = normalized[:last]
		}
		keys = append(keys, strings.Join(normalized, " "))
	}
	return keys
}

// findCommonWords returns the words that several titles of one list have, and which therefore identify none.
func findCommonWords(lists ...[]Task) map[string]bool {
	common := map[string]bool{}
	for _, tasks := range lists {
		seen := map[string]bool{}
		for _, task := range tasks {
			for _, word := range words.BagOf(task.Title.Text) {
				common[word], seen[word] = common[word] || seen[word], true
			}
		}
	}
	return common
}

// isEdit reports whether at least half of the distinctive words of the shorter title are in the other.
// Titles with different numbers, such as "Phase 1" and "Phase 2", are not edits of each other.
func isEdit(a, b Title, common map[string]bool) bool {
	const genericWords words.List = "add build create fix implement make remove set up update write " +
		"api command component endpoint form handler model module page screen service table test tests view"
	if a.Hidden && b.Hidden {
		return false
	}
	first, second := words.BagOf(a.Text), words.BagOf(b.Text)
	if min(len(first), len(second)) > 0 && first.Shared(second) == min(len(first), len(second)) {
		return true
	}
	hasOwnNumber := func(own, other words.Bag) bool {
		return slices.ContainsFunc(own, func(word string) bool {
			return words.HasDigit(word) && !slices.Contains(other, word)
		})
	}
	if hasOwnNumber(first, second) && hasOwnNumber(second, first) {
		return false
	}
	isCommon := func(word string) bool { return common[word] }
	first = slices.DeleteFunc(first.Without(genericWords), isCommon)
	second = slices.DeleteFunc(second.Without(genericWords), isCommon)
	shorterLength := min(len(first), len(second))
	shared := slices.DeleteFunc(first, func(word string) bool {
		return !slices.ContainsFunc(second, func(other string) bool { return isRespelling(word, other) })
	})
	return len(shared) > 0 && 2*len(shared) >= shorterLength
}

// isRespelling reports whether two words are equal, or differ only by one letter or by two swapped letters.
func isRespelling(a, b string) bool {
	const minLength = 5
	if min(len(a), len(b)) < minLength {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && strings.HasSuffix(a, b[len(b)-1:]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}

// IsSamePlan reports whether two outlines that had the same path are revisions of one plan: they have
// the same distinctive title, an equal or edited title and most tasks, or nearly all task titles and
// some task's text. Two plans from one template have the same task titles too.
func IsSamePlan(a, b Outline) bool {
	hasSameTitle := a.Title.Key == b.Title.Key
	if hasSameTitle && (a.Title.isDistinctive() || b.Title.isDistinctive()) {
		return true
	}
	sameTitleCount, sameTaskCount := countSharedTasks(a, b)
	shorterLength := min(len(a.Tasks), len(b.Tasks))
	if (hasSameTitle || isEdit(a.Title, b.Title, nil)) && 2*sameTaskCount > shorterLength {
		return true
	}
	isShared := func(body string) bool { return slices.Contains(b.Bodies, body) }
	isRewritten := len(a.Bodies) > 0 && len(b.Bodies) > 0 && !slices.ContainsFunc(a.Bodies, isShared)
	return 4*sameTitleCount >= 3*shorterLength && !isRewritten
}

// isDistinctive is false for a title that any plan could have, such as "Implementation Plan".
func (t Title) isDistinctive() bool {
	return t.Hidden || len(words.BagOf(t.Text).Without("current implementation md plan tasks todo")) > 0
}

// IsMovedPlan reports whether outlines with different paths have the same title and mostly the same tasks.
func IsMovedPlan(a, b Outline) bool {
	if a.Title.Key != b.Title.Key {
		return false
	}
	_, sameTaskCount := countSharedTasks(a, b)
	return 2*sameTaskCount > min(len(a.Tasks), len(b.Tasks))
}

func countSharedTasks(a, b Outline) (sameTitleCount, sameTaskCount int) {
	var tracker Tracker
	tracker.Match(a.Tasks)
	for i, index := range tracker.Match(b.Tasks) {
		if index >= len(a.Tasks) {
			continue
		}
		sameTaskCount++
		if a.Tasks[index].Title.Key == b.Tasks[i].Title.Key {
			sameTitleCount++
		}
	}
	return sameTitleCount, sameTaskCount
}
