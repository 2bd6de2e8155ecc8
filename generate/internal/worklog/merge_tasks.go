package worklog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"octimings/sdd/term"
)

// join adds what other, the same heading in another copy of the plan record, knows.
func (t *Task) join(other *Task) {
	t.Unlisted, t.Committed = t.Unlisted && other.Unlisted, t.Committed || other.Committed
	t.Text = longer(t.Text, other.Text)
	if cmp.Or(cmp.Compare(len(other.Notes), len(t.Notes)), slices.Compare(other.Notes, t.Notes)) > 0 {
		t.Notes = other.Notes
	}
	if cmp.Or(cmp.Compare(other.KnownSince, t.KnownSince), cmp.Compare(other.FirstID, t.FirstID)) < 0 {
		t.KnownSince, t.FirstID = other.KnownSince, other.FirstID
	}
	t.Aliases = uniteStrings(t.Aliases, other.Aliases)
	t.History = uniteHistory(slices.Concat(t.History, other.History))
	t.Observations = uniteObservations(slices.Concat(t.Observations, other.Observations))
	current := chooseObservation(t.Observations)
	t.State, t.Commits = current.State, current.Commits
}

// uniteHistory sorts states in place by time, and keeps the strongest of each time.
func uniteHistory(states []State) []State {
	slices.SortFunc(states, func(a, b State) int { return cmp.Or(cmp.Compare(a.At, b.At), compareStates(b, a)) })
	return slices.CompactFunc(states, func(a, b State) bool { return a.At == b.At })
}

// uniteObservations keeps one of the observations that differ only in time: the last recorded time, or the
// earliest upper bound. To touch or copy a file therefore does not make its evidence newer.
func uniteObservations(observations []Observation) (united []Observation) {
	times := map[Observation]int64{}
	for _, observation := range observations {
		key := observation
		key.Time = 0
		if known, found := times[key]; !found || observation.Undated == (observation.Time < known) {
			times[key] = observation.Time
		}
	}
	for observation, time := range times {
		observation.Time = time
		united = append(united, observation)
	}
	slices.SortFunc(united, compareObservations)
	return united
}

func compareObservations(a, b Observation) int {
	if a.Time != b.Time {
		return cmp.Compare(a.Time, b.Time)
	}
	return cmp.Or(compareStates(a.State, b.State), cmp.Compare(a.Commits, b.Commits),
		compareBools(b.Undated, a.Undated))
}

// chooseObservation returns the one of observations, which are sorted, that says how the task stands.
func chooseObservation(observations []Observation) Observation {
	current := Observation{State: State{Status: term.Pending, Evidence: term.NoEvidence}}
	for _, next := range observations {
		if next.overrides(current) {
			current = next
		}
	}
	return current
}

// overrides reports whether o replaces an earlier observation. It does unless its evidence is weaker and only confirms
// the status, only shows that work began, or is a tick of unknown age against a status that ends the task.
func (o Observation) overrides(earlier Observation) bool {
	switch {
	case rateEvidence(o.Evidence) >= rateEvidence(earlier.Evidence):
		return true
	case o.Status == earlier.Status, o.Status == term.Pending:
		return false
	case earlier.Status == term.Pending:
		return true
	case o.Evidence == term.FromDispatch, o.Evidence == term.FromTaskStart:
		return earlier.Evidence == term.FromReview
	}
	return !o.Undated || earlier.Status == term.InProgress
}

// rateEvidence returns a higher number for stronger evidence. A ledger is as strong when it was rebuilt.
func rateEvidence(evidence term.Evidence) int {
	return -max(slices.Index(term.Evidences, evidence), slices.Index(term.Evidences, term.FromRebuiltLedger))
}

func (s State) hasEvidence() bool { return s.Evidence != term.NoEvidence }

// compareStates orders states that no date tells apart: by the strength of their evidence, and then by progress.
func compareStates(a, b State) int {
	if a == b {
		return 0
	}
	return cmp.Or(rateEvidence(a.Evidence)-rateEvidence(b.Evidence),
		slices.Index(term.Statuses, b.Status)-slices.Index(term.Statuses, a.Status),
		a.FixRounds-b.FixRounds, a.Parked-b.Parked, a.Deferred-b.Deferred,
		slices.Index(term.Evidences, b.Evidence)-slices.Index(term.Evidences, a.Evidence),
		cmp.Compare(a.At, b.At), cmp.Compare(a.LineHash, b.LineHash))
}

var digits = regexp.MustCompile(`\d+`)

// compareIDs orders the ids of tasks as a reader does, with 2 before 2a and 10.
func compareIDs(a, b string) int {
	const width = 9
	pad := func(number string) string { return strings.Repeat("0", max(0, width-len(number))) + number }
	return cmp.Or(cmp.Compare(digits.ReplaceAllStringFunc(a, pad), digits.ReplaceAllStringFunc(b, pad)), cmp.Compare(a, b))
}
