package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Level says how much text a report holds.
type Level string

// The privacy levels.
const (
	Default  Level = "default"
	Detailed Level = "details"
	Redacted Level = "redact"
)

// Builtins are the names of the agents and tools that come with OpenCode. Nobody chose them, so every level shows them.
type Builtins struct{ Agents, Tools []string }

// Protect brings a report to a privacy level, before any format sees it. See [Shield].
func (r *Report) Protect(level Level, builtins Builtins) error {
	r.Privacy = level
	s := NewShield(level)
	s.builtins = builtins
	for _, p := range r.Projects {
		for _, title := range p.CommittedTitles {
			s.MarkCommitted(title)
		}
		p.CommittedTitles = nil
	}
	for _, p := range r.Projects { // so that labels are numbered in the order they are shown
		for i := range p.Plans {
			s.Text("name:Plan", p.Plans[i].Path)
			for j := range p.Plans[i].Tasks {
				s.Text("name:Title", p.Plans[i].Tasks[j].Title)
			}
		}
		for i := range p.SessionList {
			s.Text("name:Session", p.SessionList[i].Title)
		}
	}
	return s.Protect(r)
}

// A Shield brings text to a privacy level. It remembers what it made of each name, so that
// equal names stay equal and different ones different. A string's text tag says how it is treated:
//
//	fixed      our own words: kept
//	typed      given on the command line to label the report: masked
//	id         one of OpenCode's ids: masked if it is not a plain identifier
//	task       a task's id: kept if it is only a number such as 2a or T3.1, else treated as a name
//	name:Kind  chosen by a person or model: masked; when redacted, numbered as "Kind 3"
//	heading    a plan's title: masked; when redacted, the label of the field before it
//	commit     a commit id or range: kept if hexadecimal; dropped when redacted
//	link       a web address that we made: dropped when redacted, or if it holds a name that would be masked
//	hash       a hash of content: kept; numbered when redacted
//	detail     masked; dropped below the details level
//	apart      a field that its owner protects by other means: not visited
//
// A string with no tag is dropped. [Mask] says what masking does.
type Shield struct {
	level     Level
	builtins  Builtins
	shown     map[tagged]string // what each text became
	taken     map[tagged]bool   // the masked names that are in use
	counts    map[tagged]int    // the last number given to a kind of label, or to a masked name
	committed map[string]bool   // the titles given to [Shield.MarkCommitted], once masked
	last      string            // the latest string that [Shield.Protect] wrote
}

type tagged struct{ tag, text string }

// NewShield returns a shield for one report or log.
func NewShield(level Level) *Shield {
	return &Shield{level: level, shown: map[tagged]string{}, taken: map[tagged]bool{}, counts: map[tagged]int{},
		committed: map[string]bool{}}
}

// MarkCommitted records that a plan or task title is in a commit, so that it is masked as committed text wherever it
// appears as a title. Call it before the shield sees that title.
func (s *Shield) MarkCommitted(title string) {
	s.committed[MaskText("name:Title", title, true)] = true
}

// Text returns what may be shown of a string with a text tag.
func (s *Shield) Text(tag, text string) string {
	switch {
	case text == "" || s.drops(tag, text):
		return ""
	case tag == "heading" && s.level == Redacted:
		return s.last
	case s.keeps(tag, text):
		return text
	}
	key := tagged{tag, text}
	shown, known := s.shown[key]
	if !known {
		shown = s.hide(tag, text)
		s.shown[key] = shown
	}
	return shown
}

func (s *Shield) drops(tag, text string) bool {
	switch tag {
	case "detail":
		return s.level != Detailed
	case "commit":
		return s.level == Redacted || !hexadecimal(text)
	case "link":
		return s.level == Redacted || !harmlessLink(text)
	}
	return tag == ""
}

func (s *Shield) keeps(tag, text string) bool {
	switch tag {
	case "fixed", "commit", "link":
		return true
	case "hash":
		return s.level != Redacted && hexadecimal(text)
	case "id":
		return plainID(text)
	case "task":
		return taskNumber().MatchString(text)
	case "name:agent":
		return text == "unknown" || slices.Contains(s.builtins.Agents, text)
	case "name:tool":
		return slices.Contains(s.builtins.Tools, text) || slices.Contains(ownSources, text)
	case "name:file":
		return text == Outside
	case "name:folder":
		return text == "."
	}
	return false
}

// ownSources are our names for the sources of cost that are listed among the tools.
var ownSources = []string{MissNames[PauseMiss], MissNames[SubagentMiss], MissNames[ModelChangeMiss], MissNames[OtherMiss], ForkName}

func (s *Shield) hide(tag, text string) string {
	switch {
	case s.level == Redacted && tag != "typed":
		return s.label(tag)
	case tag == "heading", tag == "name:Title":
		// Masked forms are compared, so that a title from a log or a baseline reads as the same title from its plan.
		text = MaskText(tag, text, true)
		if s.committed[text] {
			return text
		}
		return Mask(tag, text)
	case slices.Contains([]string{"typed", "detail", "name:Session", "name:Commit"}, tag): // nothing is known by these
		return Mask(tag, text)
	}
	return s.distinct(tag, Mask(tag, text))
}

// label returns the next neutral name of a kind: "Plan 3", or "agent-3" where names have no spaces.
func (s *Shield) label(tag string) string {
	kind := strings.TrimPrefix(tag, "name:")
	switch tag {
	case "hash":
		kind = "version"
	case "task":
		kind = "no" // it follows the word "Task"
	}
	joint := "-"
	if unicode.IsUpper(rune(kind[0])) {
		joint = " "
	}
	s.counts[tagged{tag: tag}]++
	return kind + joint + strconv.Itoa(s.counts[tagged{tag: tag}])
}

// distinct keeps apart names that masking has made the same, since rows are known by them.
func (s *Shield) distinct(tag, masked string) string {
	name, key := masked, tagged{tag, masked}
	for s.taken[tagged{tag, name}] {
		s.counts[key]++
		name = masked + " (" + strconv.Itoa(s.counts[key]+1) + ")"
	}
	s.taken[tagged{tag, name}] = true
	return name
}

// taskNumber matches the ids of tasks that say nothing of their own: no two letters stand together.
var taskNumber = lazy(`^[A-Za-z]?(?:-?\d{1,4}[A-Za-z]?(?:[.-](?:\d{1,3}[A-Za-z]?|[A-Za-z])){0,2})?$`)

// plainID reports whether a string has only the characters that ids of sessions and calls have.
func plainID(id string) bool {
	return len(id) <= 80 && !strings.HasPrefix(id, "sk-") && !strings.ContainsFunc(id, func(r rune) bool {
		return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune("_-.:|", r)
	})
}

func hexadecimal(text string) bool { return strings.Trim(text, "0123456789abcdefABCDEF.") == "" }
