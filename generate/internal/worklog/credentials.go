package worklog

import (
	"fmt"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
	"octimings/sdd/identity"
)

// No hash in a log may depend on a credential in a title or a subject, since it would confirm a guessed password.
// The functions in this file remove credentials before any hash is computed.

// HashTitle returns the key of a title that may be uncommitted, without its credentials.
func HashTitle(title string) string {
	if namekey.IsHidden(title) {
		return namekey.Key(title)
	}
	return namekey.Key(report.RemoveCredentials(title, false))
}

// HideTitleCredentials replaces each plan and task title that holds a credential with a hidden name whose key does not
// depend on the credential. Call it on a log that was read from a checkout, before the log is merged.
func (l *Log) HideTitleCredentials() {
	committedTitles := listCommittedTitles(l)
	hideCredentials := func(title string) string {
		remainder := report.RemoveCredentials(title, committedTitles[title])
		if remainder == title {
			return title
		}
		return namekey.AppendKey(report.MaskText("name:Title", title, committedTitles[title]), remainder)
	}
	for i := range l.Plans {
		plan := &l.Plans[i]
		plan.Title = hideCredentials(plan.Title)
		for j := range plan.Tasks {
			plan.Tasks[j].Title = hideCredentials(plan.Tasks[j].Title)
		}
	}
}

// SetAncestors sets p.Ancestors from its earlier outlines, oldest first. The titles of p must be clear.
//
// Titles that differ only in a credential have one key, and committing a title can change its key. Each task whose
// title may hold a credential therefore gets an alias for its position in every outline that has that title.
func (p *Plan) SetAncestors(outlines []identity.Outline) {
	aliasesByTitle, outlineCounts := map[string][]string{}, map[string]int{}
	addOutline := func(title string, tasks []Task) (hash string) {
		hash = hashHeadings(title, tasks, HashTitle)
		outlineCounts[hash]++ // swapping two such titles does not change the hash
		for _, task := range tasks {
			alias := namekey.Key(fmt.Sprintln(hash, outlineCounts[hash], task.ID))
			aliasesByTitle[task.Title] = append(aliasesByTitle[task.Title], alias)
		}
		return hash
	}
	for _, outline := range outlines {
		tasks := make([]Task, len(outline.Tasks))
		for i, task := range outline.Tasks {
			tasks[i] = Task{ID: task.ID, Title: task.Title.Text}
		}
		p.Ancestors = append(p.Ancestors, addOutline(outline.Title.Text, tasks))
	}
	addOutline(p.Title, slices.DeleteFunc(slices.Clone(p.Tasks), func(task Task) bool { return task.Unlisted }))
	for i := range p.Tasks {
		if task := &p.Tasks[i]; report.RemoveCredentials(task.Title, false) != task.Title {
			task.Aliases = uniteStrings(task.Aliases, aliasesByTitle[task.Title])
		}
	}
}

// hasAmbiguousKey reports whether task, an element of p.Tasks, has a hidden title with the key of another task's title.
// Only its aliases then identify it.
func (p *Plan) hasAmbiguousKey(task *Task) bool {
	if !namekey.IsHidden(task.Title) || len(task.Aliases) == 0 {
		return false
	}
	return slices.ContainsFunc(p.Tasks, func(other Task) bool {
		return other.ID != task.ID && namekey.IsHidden(other.Title) && namekey.Equal(other.Title, task.Title)
	})
}

// RemoveSubjectCredentials masks the credentials in the subjects of l.Commits, in place.
func (l *Log) RemoveSubjectCredentials() {
	for i := range l.Commits {
		l.Commits[i].Subject = report.RemoveCredentials(l.Commits[i].Subject, true)
	}
}

// RemoveMessageCredentials masks the credentials in the messages of objects, in place, so that their subjects and the
// subjects that a squash lists equal those in a log.
func RemoveMessageCredentials(objects []commits.Object) {
	for i := range objects {
		object := &objects[i]
		lines := strings.Split(object.Body, "\n")
		for j, line := range lines {
			lines[j] = report.RemoveCredentials(line, true)
		}
		object.Subject, object.Body = report.RemoveCredentials(object.Subject, true), strings.Join(lines, "\n")
	}
}
