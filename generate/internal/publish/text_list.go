package publish

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"octimings/generate/internal/report"
	"octimings/generate/internal/textwalk"
	"octimings/generate/internal/worklog"
)

// textKind is one section of the list of text that a push would make readable.
type textKind struct {
	heading string
	tags    []string // nil in the last kind, which takes every other tag
	inline  bool     // several entries share a line
}

var textKinds = []textKind{
	{"titles of plans and tasks", []string{"name:Title", "heading"}, false},
	{"titles of sessions and of subagents' jobs", []string{"name:Session"}, false},
	{"commit subjects", []string{"name:Commit"}, false},
	{"branches", []string{"name:branch"}, true},
	{"paths", []string{"name:file", "name:Plan", "name:folder"}, true},
	{"details", []string{"detail"}, false},
	{"names of agents, tools, skills and other things", nil, true},
}

const (
	unpushedMark  = "*"
	listLineWidth = 100
)

// subagentSuffix is what OpenCode appends to a dispatch's description to title the subagent's session.
var subagentSuffix = regexp.MustCompile(` \(@\S+ subagent\)$`)

// listText writes each of entries once, by kind. outcome completes the headings, as in "will be added".
func listText(b *strings.Builder, entries []worklog.Addition, outcome string) {
	sections := make([][]string, len(textKinds))
	isListed := map[string]bool{}
	hasUnpushed := false
	for _, entry := range entries {
		index := slices.IndexFunc(textKinds, func(k textKind) bool {
			return k.tags == nil || slices.Contains(k.tags, entry.Tag)
		})
		line := strings.Join(strings.Fields(entry.Text), " ")
		if entry.Tag == "name:Session" {
			line = subagentSuffix.ReplaceAllString(line, "")
		}
		if line == "" {
			continue
		}
		if !entry.Pushed {
			line, hasUnpushed = line+" "+unpushedMark, true
		}
		if key := textKinds[index].heading + "\n" + line; !isListed[key] {
			isListed[key], sections[index] = true, append(sections[index], line)
		}
	}
	for i, lines := range sections {
		if textKinds[i].inline {
			lines = packLines(slices.Sorted(slices.Values(lines)))
		}
		if len(lines) > 0 {
			fmt.Fprintf(b, "These %s %s:\n\n  %s\n\n", textKinds[i].heading, outcome, strings.Join(lines, "\n  "))
		}
	}
	if hasUnpushed {
		b.WriteString(unpushedMark + " From work that has not been pushed to this remote.\n\n")
	}
}

// packLines joins items with commas into lines of about listLineWidth characters.
func packLines(items []string) (lines []string) {
	for _, item := range items {
		last := len(lines) - 1
		if last >= 0 && utf8.RuneCountInString(lines[last]+", "+item) <= listLineWidth {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// listReportText returns the work text in a protected report, without marks.
func listReportText(r *report.Report) (entries []worklog.Addition) {
	if r.Privacy == report.Redacted {
		return nil
	}
	isSeen := map[worklog.Addition]bool{}
	walker := textwalk.Walker{Map: func(text textwalk.Text) string {
		if entry := (worklog.Addition{Tag: text.Tag, Text: text.Value, Pushed: true}); !isSeen[entry] {
			isSeen[entry] = true
			if worklog.IsWorkText(text) {
				entries = append(entries, entry)
			}
		}
		return text.Value
	}}
	walker.WalkRoot(r)
	return entries
}
