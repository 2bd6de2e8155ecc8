package worklog

import (
	"cmp"
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
)

// joinedPurposes is the purposes of two records of a session, one list after the other.
type joinedPurposes struct {
	list   []Purpose
	second int32 // where those of the second record begin
}

// adopt returns a step of the second record, with its purposes as places in the joined list.
func (p joinedPurposes) adopt(st Step) Step {
	st.Purpose, st.Calls = st.Purpose+p.second, slices.Clone(st.Calls)
	for i := range st.Calls {
		st.Calls[i].Purpose += p.second
	}
	return st
}

// withAsOf returns the record s for merging into a session that ends at mergedEnd. If s ends earlier,
// its purposes, its title and its branches get its own end as their AsOf.
func (s Session) withAsOf(mergedEnd int64) Session {
	end := s.findEndTime()
	if end >= mergedEnd {
		return s
	}
	setAsOf := func(asOf *int64, isKnown bool) {
		if isKnown && *asOf == 0 {
			*asOf = end
		}
	}
	s.Purposes, s.Steps = slices.Clone(s.Purposes), slices.Clone(s.Steps)
	setAsOf(&s.TitleAsOf, isKnownText(s.Title))
	for i := range s.Purposes {
		setAsOf(&s.Purposes[i].AsOf, !s.Purposes[i].isZero())
	}
	for i := range s.Steps {
		setAsOf(&s.Steps[i].BranchAsOf, isKnownText(s.Steps[i].Branch))
	}
	return s
}

func (s *Session) findEndTime() int64 {
	end := s.Created
	for i := range s.Steps {
		end = max(end, s.Steps[i].End)
	}
	return end
}

func (p *Purpose) isZero() bool { return p.Plan == "" && p.Role == "" }

// choose returns the index of the better of two purposes of a step or call: one that is in a plan, then one
// that is not presumed, and then the one that was decided with more of the session in view.
// The order is total, so merging in stages chooses the same one.
func (p joinedPurposes) choose(first, other int32) int32 {
	a, b := &p.list[first], &p.list[other]
	order := cmp.Or(compareBools(a.Plan != "", b.Plan != ""), compareBools(!a.isZero(), !b.isZero()),
		compareBools(b.Presumed, a.Presumed), compareAsOf(a.AsOf, b.AsOf),
		compareBools(len(a.Tasks) > 0, len(b.Tasks) > 0), compareBools(b.Migrated, a.Migrated),
		cmp.Compare(a.RecordID, b.RecordID))
	if order == 0 && !a.isZero() {
		order = compareJSON(a, b)
	}
	if order < 0 {
		return other
	}
	return first
}

// uniteSteps merges the steps of two records of a session. A step is known by its start.
func uniteSteps(first, second []Step, purposes joinedPurposes, order precedence) []Step {
	united := make([]Step, 0, len(first))
	for len(second) > 0 {
		switch other := &second[0]; {
		case len(first) > 0 && first[0].Start < other.Start:
			united, first = append(united, first[0]), first[1:]
			continue
		case len(first) > 0 && first[0].Start == other.Start:
			united, first = append(united, mergeStep(first[0], purposes.adopt(*other), purposes, order)), first[1:]
		case len(first) > 0 && other.isRetimed(&first[0]), len(united) > 0 && other.isRetimed(&united[len(united)-1]):
		default:
			united = append(united, purposes.adopt(*other))
		}
		second = second[1:]
	}
	return append(united, first...)
}

// isRetimed reports whether a step is another one under a different start, as when only one record shows its first attempt.
func (st *Step) isRetimed(other *Step) bool {
	overlaps := st.Start < other.End && other.Start < st.End
	return overlaps && (st.End == other.End || st.Outcome == fact.Crashed || st.Reverted || other.Reverted)
}

// compareSteps orders the records of a step by how much of it they have seen.
func compareSteps(a, b *Step) int {
	return cmp.Or(compareBools(a.Outcome != fact.Crashed, b.Outcome != fact.Crashed), cmp.Compare(len(a.Calls), len(b.Calls)),
		cmp.Compare(a.End, b.End), compareBools(a.Observed, b.Observed))
}

// mergeStep joins two records of a step. order applies if they have seen equally much of it.
func mergeStep(first, other Step, purposes joinedPurposes, order precedence) Step {
	branch, branchAsOf := chooseLater(datedText{first.Branch, first.BranchAsOf},
		datedText{other.Branch, other.BranchAsOf}, order)
	if comparison := compareSteps(&first, &other); comparison != 0 {
		order = fullerPrecedence
		if comparison < 0 {
			first, other = other, first
		}
	}
	st, timesFit := first, other.End <= first.End
	if timesFit {
		st = stepRow.joined(first, &other, order)
		st.Failure = failureRow.joinOptional(first.Failure, other.Failure, order)
		st.Calls = mergeCalls(first.Calls, other.Calls, purposes, order)
	}
	if order == equalPrecedence {
		st.Billing = chooseGreater(first.Billing, other.Billing)
	}
	if order == fullerPrecedence { // [Session.Unitemised] relies on a merge never lowering a cost
		st.Cost = max(first.Cost, other.Cost)
	}
	st.Branch, st.BranchAsOf = branch, branchAsOf
	st.OtherBranchKeys = mergeOtherBranchKeys(&first, &other, branch)
	st.Purpose = purposes.choose(first.Purpose, other.Purpose)
	st.Reverted = first.Reverted || other.Reverted
	st.Instructions = chooseGreater(first.Instructions, other.Instructions)
	if order == equalPrecedence || first.AgentVersion < 0 {
		st.AgentVersion = max(first.AgentVersion, other.AgentVersion)
	}
	return st
}

// mergeCalls returns first, in which each call is joined with the same call of other.
func mergeCalls(first, other []Call, purposes joinedPurposes, order precedence) []Call {
	merged := slices.Clone(first)
	for i := range min(len(first), len(other)) {
		a, b, c := &first[i], &other[i], &merged[i]
		if a.Tool != b.Tool || a.Start != b.Start {
			continue
		}
		*c = callRow.joined(*a, b, order)
		c.Edits = commits.MergeEdits(a.Edits, b.Edits)
		c.Purpose = purposes.choose(a.Purpose, b.Purpose)
		c.Failure = failureRow.joinOptional(a.Failure, b.Failure, order)
		c.Dispatch = dispatchRow.joinOptional(a.Dispatch, b.Dispatch, order)
	}
	return merged
}

// joinOptional is [table.joined] for values that may be nil. A nil row that takes precedence stays nil.
func (t *table[T]) joinOptional(row, other *T, order precedence) *T {
	switch {
	case row != nil && other != nil:
		return new(t.joined(*row, other, order))
	case order == equalPrecedence:
		return cmp.Or(row, other)
	}
	return row
}
