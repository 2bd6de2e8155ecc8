package commits

import "sort"

// Scope is a task, a turn or a plan. A model call that neither edits nor commits follows an [Anchor] of its scope.
type Scope struct {
	Parent *Scope // of a subagent's turn, the turn that dispatched it

	// Cited holds the commits that a task's ledger lines name. They stand in where no call shows the task's commits.
	Cited []*Group

	anchors []*Anchor // by start
	// committedCount is the number of anchors through the last one that has a commit.
	committedCount int
}

// Scopes is what a model call is part of.
type Scopes struct {
	Tasks      []*Scope // several for a batch
	Turn, Plan *Scope   // Plan is nil outside plans
}

// addToScopes adds the allocated anchor to each of its scopes. Anchors are added in time order.
func (a *Anchor) addToScopes() {
	for _, task := range a.Tasks {
		task.addAnchor(a)
	}
	for turn := a.Turn; turn != nil; turn = turn.Parent {
		turn.addAnchor(a)
	}
	if a.Plan != nil && len(a.Shares) > 0 {
		a.Plan.addAnchor(a)
	}
}

// addAnchor appends anchor. If that has a commit, the uncommitted anchors before it are dropped,
// so that the calls which led up to them follow this one.
func (s *Scope) addAnchor(anchor *Anchor) {
	if len(anchor.Shares) == 0 {
		s.anchors = append(s.anchors, anchor)
		return
	}
	s.anchors = append(s.anchors[:s.committedCount], anchor)
	s.committedCount++
}

// HasCommit reports whether some call of the scope has a commit. Ask after [Graph.Allocate].
func (s *Scope) HasCommit() bool { return s.committedCount > 0 }

// findShares returns the shares of the next anchor from start on, or else of the last.
func (s *Scope) findShares(start int64) []Share {
	if s.HasCommit() {
		index := sort.Search(len(s.anchors)-1, func(i int) bool { return s.anchors[i].Start >= start })
		return s.anchors[index].Shares
	}
	if len(s.Cited) == 0 {
		return nil
	}
	index := sort.Search(len(s.Cited)-1, func(i int) bool { return s.Cited[i].AsMade().AuthorTime+secondSlack >= start })
	return []Share{{s.Cited[index], 1}}
}

// FindShares returns the shares of a model call that began at start and neither edits nor commits.
// It follows the next anchor of its scope that has a commit, or else the last anchor. Ask after [Graph.Allocate].
func (s *Scopes) FindShares(start int64) (shares []Share) {
	switch len(s.Tasks) {
	case 0:
	case 1:
		return s.Tasks[0].findShares(start)
	default: // each task of a batch has an equal part of the call
		for _, task := range s.Tasks {
			for _, share := range task.findShares(start) {
				shares = addShare(shares, share.Group, share.Fraction/float64(len(s.Tasks)))
			}
		}
		return shares
	}
	for turn := s.Turn; turn != nil; turn = turn.Parent {
		if len(turn.anchors) > 0 {
			return turn.findShares(start)
		}
	}
	if s.Plan == nil {
		return nil
	}
	return s.Plan.findShares(start)
}
