package worklog

import (
	"cmp"
	"fmt"
	"slices"

	"octimings/generate/internal/fact"
)

// The limits of a saved log. Those on values are far above anything real, and keep sums from overflowing.
const (
	// MaxFile is the size in bytes of the largest file. GitHub warns of one with 50 MB.
	MaxFile = 48 << 20

	maxText    = 128 << 10         // bytes; masking cuts the longest text to 20,000 characters
	maxTime    = 7_258_118_400_000 // the year 2200
	maxCount   = 1e12
	maxDollars = 1e9
)

// ErrTooLarge completes a sentence about a file past [MaxFile].
var ErrTooLarge = fmt.Errorf("is larger than the %d MB that a file of a log may have", MaxFile>>20)

// fault says which promise the project's file breaks, or is empty.
func (f *projectFile) fault() string {
	if f.Person == "" {
		return "it names no person"
	}
	if len(f.People) > 1 {
		return fmt.Sprintf("people has %d entries, expected 1", len(f.People))
	}
	for _, p := range f.People {
		if p.ID == "" || p.IsLegacy() || p.Name() == "" {
			return "its person has no valid id or no name"
		}
	}
	for i := range f.Plans {
		if f.Plans[i].Path == "" || slices.Contains(f.Plans[i].Formerly, "") {
			return "a plan has no path"
		}
	}
	return ""
}

// fault says which promise of the types a session breaks, or is empty. The rest of the program relies on them.
func (s *Session) fault() string {
	switch {
	case s.ID == "":
		return "it has no id"
	case !slices.IsSortedFunc(s.Prompts, func(a, b fact.Prompt) int { return cmp.Compare(a.At, b.At) }):
		return "the prompts are out of order"
	}
	before := int64(1)
	for i := range s.Steps {
		st := &s.Steps[i]
		switch {
		case st.Start < before:
			return "the steps are out of order"
		case !st.timesFit():
			return "a time lies outside its step"
		case !s.purposesExist(st):
			return "a purpose is missing"
		}
		before = st.Start
	}
	return ""
}

func (st *Step) timesFit() bool {
	inside := func(at int64) bool { return at >= st.Start && at <= st.End }
	holds := func(span fact.Span) bool { return inside(span.Start) && inside(span.End) && span.Start <= span.End }
	fit := inside(st.End) && inside(cmp.Or(st.FirstToken, st.Start)) && inside(cmp.Or(st.Replied, st.Start))
	for _, at := range st.Marks {
		fit = fit && inside(at)
	}
	for _, span := range st.Thinking {
		fit = fit && holds(span)
	}
	for i := range st.Calls {
		c := &st.Calls[i]
		fit = fit && holds(c.Span) && (c.Dispatch == nil || inside(cmp.Or(c.Dispatch.Asked, st.Start)))
	}
	return fit
}

func (s *Session) purposesExist(st *Step) bool {
	highest := st.Purpose
	for i := range st.Calls {
		highest = max(highest, st.Calls[i].Purpose)
	}
	return int(highest) < len(s.Purposes)
}

func versionCounts(agents []Agent) map[string]int {
	counts := map[string]int{}
	for _, agent := range agents {
		counts[agent.Name] = len(agent.Versions)
	}
	return counts
}

// versionsExist reports whether each turn's version is among those of its agent, given how many each agent has.
func (s *Session) versionsExist(counts map[string]int) bool {
	for first := range s.Turns() {
		if int(s.Steps[first].AgentVersion) >= counts[s.AgentOf(first)] {
			return false
		}
	}
	return true
}
