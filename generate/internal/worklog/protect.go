package worklog

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// Protect masks the log's text, and drops what a report at the same level would not hold. A masked name that
// identifies something keeps its identity as a hidden name. Protect modifies no memory that l shares with other logs.
//
// level is [report.Default] or [report.Detailed]. The labels of a redacted report depend on all that it holds, so they
// could not be matched from one save to the next.
func (l *Log) Protect(level report.Level) {
	*l = *l.mapText(newMasker(l, level).protect)
	l.compactNotes()
}

// DropDetails removes the text that only a log with details holds.
func (l *Log) DropDetails() {
	*l = *l.mapText(func(text Text) string {
		if text.Tag == "detail" {
			return ""
		}
		return text.Value
	})
	l.compactNotes()
}

// compactNotes removes the notes of tasks that have been emptied.
func (l *Log) compactNotes() {
	l.Plans = slices.Clone(l.Plans)
	for i := range l.Plans {
		tasks := slices.Clone(l.Plans[i].Tasks)
		for j := range tasks {
			tasks[j].Notes = slices.DeleteFunc(slices.Clone(tasks[j].Notes), func(note string) bool { return note == "" })
		}
		l.Plans[i].Tasks = tasks
	}
}

// textKey is a string within the set of names that can be equal to it.
type textKey struct{ namespace, value string }

// pathNamespace holds the paths of files and of plans, which are compared with each other.
const pathNamespace = "name:file"

func makeTextKey(text Text) textKey {
	if text.Tag == "name:Plan" {
		return textKey{pathNamespace, text.Value}
	}
	return textKey{text.Tag, text.Value}
}

// isIdentifier reports whether strings with the tag identify something. Session titles, dispatch descriptions and
// details do not.
func isIdentifier(tag string) bool {
	return tag == "id" || tag == "task" || strings.HasPrefix(tag, "name:") && tag != "name:Session"
}

// masker masks each distinct string of one log once.
type masker struct {
	level           report.Level
	committedTitles map[string]bool
	cache           map[textKey]string
}

func newMasker(log *Log, level report.Level) *masker {
	return &masker{level: level, committedTitles: listCommittedTitles(log), cache: map[textKey]string{}}
}

// listCommittedTitles returns whether each plan and task title of log is committed in any of its plans.
func listCommittedTitles(log *Log) map[string]bool {
	titles := map[string]bool{}
	for _, plan := range log.Plans {
		titles[plan.Title] = titles[plan.Title] || plan.Committed
		for _, task := range plan.Tasks {
			titles[task.Title] = titles[task.Title] || task.Committed
		}
	}
	return titles
}

// protect returns the form in which a log stores text.
func (m *masker) protect(text Text) string {
	if isIdentifier(text.Tag) && namekey.IsHidden(text.Value) {
		return text.Value
	}
	key := makeTextKey(text)
	stored, found := m.cache[key]
	if found {
		return stored
	}
	shield := report.NewShield(m.level) // a shared one would number the names that mask alike
	if text.Tag == "name:Title" && m.committedTitles[text.Value] {
		shield.MarkCommitted(text.Value)
	}
	stored = shield.Text(text.Tag, text.Value)
	if text.Tag == "name:skill" && FindPlanningSkill(stored) == "" {
		stored = cmp.Or(FindPlanningSkill(text.Value), stored) // figures depend on it
	}
	if isIdentifier(text.Tag) {
		stored = namekey.Hide(text.Value, stored)
	}
	m.cache[key] = stored
	return stored
}
