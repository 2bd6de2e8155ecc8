package main

import "slices"

// view is the true cost of the calls that one report must hold.
type view struct {
	name    string
	machine *machine // where the report runs
	flags   []string
	isLocal bool // it holds only the calls of machine, at list prices

	totalCost   float64
	commitCosts map[*commit]float64 // without the originals of each commit; the key nil is uncommitted work
	taskCosts   map[*task]float64
	personCosts map[*person]float64
}

// computeCosts fills in the costs of v.
func (s *story) computeCosts(v *view) {
	v.commitCosts, v.taskCosts, v.personCosts = map[*commit]float64{}, map[*task]float64{}, map[*person]float64{}
	calls := filter(s.calls, func(call *modelCall) bool { return !v.isLocal || call.turn.session.machine == v.machine })
	for _, call := range calls {
		cost := call.cost
		if !v.isLocal && call.turn.session.machine.hasSubscription {
			cost *= call.turn.session.savedRate / listRate
		}
		v.totalCost += cost
		v.taskCosts[call.task] += cost
		v.personCosts[call.turn.session.owner] += cost
		for c, share := range computeShares(findAnchor(call, calls)) {
			v.commitCosts[c] += share * cost
		}
	}
}

// sumCommitCosts returns the cost of commits and their originals, counting each identity once.
func (v *view) sumCommitCosts(commits ...*commit) float64 {
	isCounted := map[*commit]bool{}
	sum := 0.0
	for _, c := range commits {
		for _, identity := range c.listIdentities() {
			if !isCounted[identity] {
				isCounted[identity] = true
				sum += v.commitCosts[identity]
			}
		}
	}
	return sum
}

// isAnchor reports whether call edits files or makes a commit.
func (call *modelCall) isAnchor() bool { return call.commit != nil || len(call.edits) > 0 }

func (call *modelCall) hasCommit() bool {
	isCommitted := func(edit *fileEdit) bool { return edit.commit != nil }
	return call.commit != nil || slices.ContainsFunc(call.edits, isCommitted)
}

// findAnchor returns the editing or committing call among calls whose shares call takes, or nil if it is uncommitted.
func findAnchor(call *modelCall, calls []*modelCall) *modelCall {
	if call.isAnchor() {
		return call
	}
	anchors := listAnchorsInScope(call, filter(calls, (*modelCall).isAnchor))
	if len(anchors) == 0 {
		return nil
	}
	later := filter(anchors, func(anchor *modelCall) bool { return anchor.start.After(call.start) })
	if len(later) == 0 {
		return anchors[len(anchors)-1]
	}
	if index := slices.IndexFunc(later, (*modelCall).hasCommit); index >= 0 {
		return later[index]
	}
	return nil
}

// listAnchorsInScope returns the anchors of the call's task; outside tasks, those of the innermost turn that has any;
// and failing that, those of its plan that have a commit.
func listAnchorsInScope(call *modelCall, anchors []*modelCall) []*modelCall {
	if call.task != nil {
		return filter(anchors, func(anchor *modelCall) bool { return anchor.task == call.task })
	}
	for scope := call.turn; scope != nil; scope = scope.parent {
		inTurn := filter(anchors, func(anchor *modelCall) bool {
			return anchor.turn == scope || anchor.turn.parent == scope
		})
		if len(inTurn) > 0 {
			return inTurn
		}
	}
	if call.plan == nil {
		return nil
	}
	return filter(anchors, func(anchor *modelCall) bool { return anchor.plan == call.plan && anchor.hasCommit() })
}

// computeShares divides 1 among the commits of anchor. The key nil is the uncommitted share.
func computeShares(anchor *modelCall) map[*commit]float64 {
	if anchor == nil {
		return map[*commit]float64{nil: 1}
	}
	if anchor.commit != nil {
		return map[*commit]float64{anchor.commit: 1}
	}
	lineCount := 0
	for _, edit := range anchor.edits {
		lineCount += edit.lineCount
	}
	shares := map[*commit]float64{}
	for _, edit := range anchor.edits {
		shares[edit.commit] += float64(edit.lineCount) / float64(lineCount)
	}
	return shares
}
