package plan

import (
	"strings"

	"octimings/sdd/internal/words"
)

// Add appends a task unless its id is taken, and returns the index of that id.
func (p *Plan) Add(task Task) int {
	key := words.Key(task.ID)
	if i, ok := p.index[key]; ok {
		return i
	}
	p.index[key] = len(p.Tasks)
	if whole := parent(key); whole != "" {
		p.parts[whole] = append(p.parts[whole], len(p.Tasks))
	}
	p.Tasks = append(p.Tasks, task)
	return len(p.Tasks) - 1
}

// Clone returns a copy of the plan to which tasks can be added.
func (p *Plan) Clone() *Plan {
	clone := Parse("")
	clone.Title = p.Title
	for _, task := range p.Tasks {
		clone.Add(task)
	}
	return clone
}

// AddRemoved appends a task of an earlier revision, whose id must be free, and returns its index. It is no sub-task.
func (p *Plan) AddRemoved(task Task) int {
	task.removed = true
	p.index[words.Key(task.ID)] = len(p.Tasks)
	p.Tasks = append(p.Tasks, task)
	return len(p.Tasks) - 1
}

// IsRemoved reports whether [Plan.AddRemoved] added the task at an index.
func (p *Plan) IsRemoved(task int) bool { return p.Tasks[task].removed }

// Index returns the index of the task with exactly this id.
func (p *Plan) Index(id string) (task int, ok bool) {
	task, ok = p.index[words.Key(id)]
	return task, ok
}

// Find returns the indexes of the tasks that a reference names. If it names
// only a part of one, as 6A does of 6, part is true.
func (p *Plan) Find(ref words.Ref) (tasks []int, part bool) {
	key := words.Key(ref.String())
	if i, ok := p.index[key]; ok {
		return []int{i}, false
	}
	if ref.To != "" {
		if tasks = p.between(ref); tasks != nil {
			return tasks, false
		}
	}
	if i, ok := p.index[parent(key)]; ok {
		return []int{i}, true
	}
	return p.parts[key], false
}

// Parts returns the tasks, such as 2.1 and 2.2, into which the plan divides a task.
func (p *Plan) Parts(task int) []int { return p.parts[words.Key(p.Tasks[task].ID)] }

// between lists a range: by number if it is one of numbers, else in the plan's order.
func (p *Plan) between(ref words.Ref) (tasks []int) {
	for _, id := range Numbers(ref) {
		found, _ := p.Find(words.Ref{From: id})
		tasks = append(tasks, found...)
	}
	from := words.Key(ref.From)
	first, okFirst := p.index[from]
	last, okLast := p.index[strings.TrimRight(from, digits)+words.Key(ref.To)] // "B1-4"
	if !okLast {
		last, okLast = p.index[words.Key(ref.To)]
	}
	if tasks != nil || !okFirst || !okLast || last-first >= maxRange {
		return tasks
	}
	for i := first; i <= last; i++ {
		tasks = append(tasks, i)
	}
	return tasks
}

const digits = "0123456789"

// parent is the key of the task that "6a", "6.1" or "6-1" is a part of, or empty.
func parent(key string) string {
	whole := strings.TrimRight(key, "abcdefghijklmnopqrstuvwxyz")
	if whole == key {
		whole = key[:max(0, strings.LastIndexAny(key, ".-"))]
	}
	return strings.TrimRight(whole, ".-")
}

// Ticks counts the plan's ticked boxes and marked tasks.
func (p *Plan) Ticks() (n int) {
	for _, task := range p.Tasks {
		if n += task.Ticked; task.Marked {
			n++
		}
	}
	return n
}
