package checkout

import (
	"math"
	"strings"

	"octimings/generate/internal/commits"
)

// describeReflog returns the entries since a time that made a commit, and the gaps between all entries.
func (h head) describeReflog(since int64) (reflog commits.Reflog) {
	if len(h.moves) == 0 {
		return commits.Reflog{Gaps: []commits.Interval{{End: math.MaxInt64}}}
	}
	reflog.Gaps = []commits.Interval{{End: h.moves[0].at + lateBy, Head: h.moves[0].old}}
	var reset commits.Move
	_, hasGapAfter := h.branchesAfterMoves()
	for i, m := range h.moves {
		if hasGapAfter[i] {
			gap := commits.Interval{Start: m.at, End: math.MaxInt64}
			if i+1 < len(h.moves) {
				gap.End = h.moves[i+1].at + lateBy
			}
			reflog.Gaps = append(reflog.Gaps, gap)
		}
		kind, isCommit := m.classifyCommit()
		if isCommit && m.at+lateBy >= since {
			reflog.Entries = append(reflog.Entries, commits.ReflogEntry{Time: m.at, ID: m.commit, Kind: kind,
				Tip: h.findTipBefore(i), Reset: reset})
		}
		if strings.HasPrefix(m.message, "cherry-pick") && m.at+lateBy >= since {
			reflog.Copies = append(reflog.Copies, m.commit)
		}
		if from := h.findHeadBefore(i); strings.HasPrefix(m.message, "reset") && from != m.commit {
			reset = commits.Move{From: from, To: m.commit}
		} else if isCommit && kind != commits.Automatic {
			reset = commits.Move{}
		}
	}
	reflog.Rebases = h.listRebases(since)
	return reflog
}

// listRebases returns the rebases that were finished since a time.
func (h head) listRebases(since int64) (rebases []commits.Rebase) {
	var rebase commits.Rebase
	wasReset := false // the commits after a reset divide a commit, and resolve no conflict
	for i, m := range h.moves {
		switch action, _, _ := strings.Cut(m.message, ":"); {
		case strings.HasSuffix(action, "(start)"):
			rebase, wasReset = commits.Rebase{OldTip: h.findHeadBefore(i)}, false
		case action == "reset":
			wasReset = true
		case action == "commit" && !wasReset:
			rebase.Committed = append(rebase.Committed, m.commit)
		case strings.HasSuffix(action, "(finish)") && m.at+lateBy >= since:
			rebase.NewTip = m.commit
			rebases = append(rebases, rebase)
			rebase = commits.Rebase{}
		}
	}
	return rebases
}

// classifyCommit reports whether a move made a commit, as against copying one without a conflict or going to one.
func (m move) classifyCommit() (kind commits.EntryKind, isCommit bool) {
	action, _, _ := strings.Cut(m.message, ":")
	switch {
	case action == "commit (amend)":
		return commits.AmendedEntry, true
	case action == "commit (cherry-pick)", strings.HasSuffix(action, "(continue)"):
		return commits.ResolvedCopy, true
	case strings.HasPrefix(action, "commit"):
		return commits.NewCommit, true
	}
	return commits.Automatic, action == "revert" || strings.Contains(m.message, ": Merge made by")
}

// findTipBefore returns where HEAD was before the move at index, and before the resets that lead up to that.
func (h head) findTipBefore(index int) string {
	for index > 0 {
		previous := h.moves[index-1]
		if !strings.HasPrefix(previous.message, "reset") && previous.commit != h.findHeadBefore(index-1) {
			break
		}
		index--
	}
	return h.findHeadBefore(index)
}

func (h head) findHeadBefore(index int) string {
	if h.moves[index].old == "" && index > 0 {
		return h.moves[index-1].commit
	}
	return h.moves[index].old
}
