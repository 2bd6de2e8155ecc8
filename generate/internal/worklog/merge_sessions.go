package worklog

import (
	"bytes"
	"cmp"
	"slices"

	"octimings/generate/internal/fact"
)

// mergeSession makes one session of its records.
func mergeSession(records []Session) Session {
	slices.SortFunc(records, func(a, b Session) int {
		if order := compareFullness(&b, &a); order != 0 {
			return order
		}
		return bytes.Compare(a.encoded(), b.encoded())
	})
	return fold(records, equalPrecedence)
}

// updateSession merges the records of a session, the fresh one first.
func updateSession(records []Session) Session {
	if len(records) > 1 && compareFullness(&records[0], &records[1]) < 0 {
		return mergeSession(records)
	}
	return fold(records, freshPrecedence)
}

// encoded returns the rows of the session without its save records.
func (s *Session) encoded() []byte {
	w, content := rowWriter{texts: map[string]int{}}, *s
	content.Saves = nil
	w.session(&content)
	return w.out
}

// fold completes the first record of a session from the others, in their order.
func fold(records []Session, order precedence) Session {
	s := records[0]
	for i := 1; i < len(records); i++ {
		if !bytes.Equal(s.encoded(), records[i].encoded()) { // most are the same, and completing one copies it
			s = s.completedBy(records[i], order)
		}
	}
	s.Saves = mergeSaveRecords(records)
	return s
}

// compareFullness orders the records of a session by how far they reach, then by how much they
// hold, and then by how much of that is placed.
func compareFullness(a, b *Session) int {
	fullness := func(s *Session) []int64 {
		var end, finished, calls, inPlans, inTasks, copies int64
		count := func(purpose int32) {
			inPlans += int64(oneIf(s.Purposes[purpose].Plan != ""))
			inTasks += int64(oneIf(len(s.Purposes[purpose].Tasks) > 0))
		}
		for i := range s.Steps {
			st := &s.Steps[i]
			if s.isCopy(st.Start) {
				copies++
				continue
			}
			end, finished, calls = max(end, st.End), finished+int64(oneIf(st.Outcome != fact.Crashed)), calls+int64(len(st.Calls))
			count(st.Purpose)
			for j := range st.Calls {
				count(st.Calls[j].Purpose)
			}
		}
		// A record without a fork's copies has the fork's own counts of messages.
		return []int64{end, finished, calls, inPlans, inTasks, -copies, int64(len(s.Prompts))}
	}
	return slices.Compare(fullness(a), fullness(b))
}

// completedBy returns the session with what only another record of it knows: the steps
// that a revert has deleted since, and the purposes that a pruned database could not tell.
func (s Session) completedBy(other Session, order precedence) Session {
	end := max(s.findEndTime(), other.findEndTime())
	s, other = s.withAsOf(end), other.withAsOf(end)
	merged := sessionRow.joined(s, &other, order)
	merged.Fork = s.Fork || other.Fork
	merged.Title, merged.TitleAsOf = chooseLater(datedText{s.Title, s.TitleAsOf},
		datedText{other.Title, other.TitleAsOf}, order)
	if order != freshPrecedence && compareCounts(&s, &other, merged.Fork) < 0 {
		merged.Messages, merged.Parts = other.Messages, other.Parts
	}
	merged.Purposes = slices.Concat(s.Purposes, other.Purposes)
	merged.Steps = uniteSteps(s.Steps, other.Steps, joinedPurposes{merged.Purposes, int32(len(s.Purposes))}, order)
	merged.Prompts = unite([][]fact.Prompt{s.Prompts, other.Prompts}, func(p fact.Prompt) int64 { return p.At },
		func(records []fact.Prompt) fact.Prompt { return chooseGreater(records[0], records[len(records)-1]) },
		func(a, b fact.Prompt) int { return cmp.Compare(a.At, b.At) })

	// OpenCode 2 keeps the cost of reverted steps in the session's total. Where those steps are back, it must not count twice.
	const rounding = 1e-9
	merged.Unitemised = 0
	for _, record := range []*Session{&s, &other} {
		if rest := record.Unitemised - (merged.ownCost() - record.ownCost()); rest > merged.Unitemised+rounding {
			merged.Unitemised = rest
		}
	}
	return merged
}

// compareCounts orders two records of a session by whose counts of messages and parts to keep: those of the record
// that ends later, and then the higher ones. In a fork it is the lower ones, which exclude its copies.
func compareCounts(a, b *Session, isFork bool) int {
	sumCounts := func(s *Session) (total int) {
		for _, count := range s.Messages {
			total += count
		}
		if isFork {
			return -total
		}
		return total
	}
	return cmp.Or(cmp.Compare(a.findEndTime(), b.findEndTime()), sumCounts(a)-sumCounts(b),
		compareJSON(a.Messages, b.Messages), compareJSON(a.Parts, b.Parts))
}

func (s *Session) ownCost() (dollars float64) {
	for i := range s.Steps {
		if !s.isCopy(s.Steps[i].Start) {
			dollars += s.Steps[i].Cost
		}
	}
	return dollars
}

// tidyPurposes lists each purpose once, in the order of first use, so that equal sessions are stored alike.
func (s *Session) tidyPurposes() {
	if len(s.Purposes) == 1 {
		return
	}
	tidy, byText := []Purpose{{}}, map[string]int32{string(asJSON(Purpose{})): 0}
	places, moved := map[int32]int32{0: 0}, false
	s.eachPurpose(func(index *int32) {
		if _, seen := places[*index]; seen {
			return
		}
		text := string(asJSON(s.Purposes[*index]))
		if _, listed := byText[text]; !listed {
			byText[text], tidy = int32(len(tidy)), append(tidy, s.Purposes[*index])
		}
		places[*index], moved = byText[text], moved || byText[text] != *index
	})
	if s.Purposes = tidy; !moved {
		return
	}
	s.Steps = slices.Clone(s.Steps)
	for i := range s.Steps {
		s.Steps[i].Calls = slices.Clone(s.Steps[i].Calls)
	}
	s.eachPurpose(func(index *int32) { *index = places[*index] })
}

func (s *Session) eachPurpose(visit func(index *int32)) {
	for i := range s.Steps {
		visit(&s.Steps[i].Purpose)
		for j := range s.Steps[i].Calls {
			visit(&s.Steps[i].Calls[j].Purpose)
		}
	}
}
