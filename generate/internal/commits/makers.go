package commits

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// claimStrength is how well a call is shown to have made a commit. More is better.
type claimStrength int

const (
	noClaim   claimStrength = iota
	byTime                  // the commit is dated while the call ran, and nothing speaks against it
	byReflog                // and the reflog of the call's work tree has it
	bySubject               // or the call holds its subject
	byReflogAndSubject
	byPrintedID
)

// claim says that a call may have made an object.
type claim struct {
	call     *ShellCall
	object   *Object
	strength claimStrength
}

// listClaims pairs each call with the commits whose id it printed, or that are dated while it ran.
func (r *recorder) listClaims() (claims []claim) {
	for _, call := range r.Calls {
		for _, summary := range call.Printed {
			object := r.repository.Find(summary.ID)
			// An indirect call may also print an older commit, as a cherry-pick or an old log does.
			if object != nil && (!call.isIndirect() || call.ranAt(object.AuthorTime)) {
				claims = append(claims, claim{call, r.add(object), byPrintedID})
			}
		}
	}
	dates := r.listDates()
	for _, call := range r.Calls {
		first := sort.Search(len(dates), func(i int) bool { return dates[i].time+secondSlack >= call.Start })
		for i := first; i < len(dates) && call.ranAt(dates[i].time); i++ {
			if strength := r.rateClaim(call, dates[i]); strength != noClaim {
				claims = append(claims, claim{call, r.add(dates[i].object), strength})
			}
		}
	}
	return claims
}

// datedObject is the author time or the committer time of an object.
type datedObject struct {
	time   int64
	object *Object
}

// listDates returns the times of the recent commits, and of those that no ref reaches but that other commits lead to.
func (r *recorder) listDates() (dates []datedObject) {
	for _, object := range r.listVisibleObjects() {
		dates = append(dates, datedObject{object.AuthorTime, object})
		if object.isRewritten() {
			dates = append(dates, datedObject{object.CommitterTime, object})
		}
	}
	slices.SortStableFunc(dates, func(a, b datedObject) int { return cmp.Compare(a.time, b.time) })
	return dates
}

// listVisibleObjects returns the recent commits, and the unreachable ones that the candidates, the reflogs
// and the messages of squashes lead to.
func (r *recorder) listVisibleObjects() []*Object {
	visible := slices.Clone(r.repository.ListRecent())
	tips := slices.Concat(r.candidates, r.copiedTips)
	for _, e := range r.events {
		tips = append(tips, r.repository.Find(e.tip))
	}
	for _, object := range visible {
		if ids := listSquashedIDs(object.Body); len(ids) > 0 {
			tips = append(tips, r.repository.Find(ids[0]))
		}
	}
	seen := map[*Object]bool{}
	for _, object := range tips {
		for length := 0; object != nil && !object.Reachable && !seen[object] && length < maxBranchLength; length++ {
			seen[object], visible = true, append(visible, object)
			object = r.findParent(object)
		}
	}
	return visible
}

// isIndirect reports whether the call's own text shows no git command that commits.
func (c *ShellCall) isIndirect() bool { return len(c.Attempts) == 0 }

// ranAt reports whether the call ran during the second that begins at a time.
func (c *ShellCall) ranAt(second int64) bool { return second+secondSlack >= c.Start && second <= c.End }

// rateClaim rates an object that is dated while call ran.
func (r *recorder) rateClaim(call *ShellCall, date datedObject) (best claimStrength) {
	object, madeIn := date.object, ""
	if state := r.state[object]; state != nil {
		madeIn = state.worktree
	}
	isInScript := object.Subject != "" && strings.Contains(call.Script, object.Subject)
	if call.isIndirect() && date.time == object.AuthorTime && isInScript {
		return byTime // only the subject speaks for it, so a call that ran git itself comes first
	}
	for _, attempt := range call.Attempts {
		// A committer time alone is also what a rebase or a cherry-pick leaves.
		if attempt.Merge && !object.Merge || date.time != object.AuthorTime && !attempt.Amend && madeIn == "" {
			continue
		}
		hasSubject := object.Subject != "" && attempt.Subject == object.Subject || attempt.Subject == "" && isInScript
		isInReflog := madeIn != "" && madeIn == attempt.Worktree
		// A hook may add to a message. A wholly different one is somebody else's, unless it was reworded later.
		isPlausible := strings.Contains(object.Subject, attempt.Subject) || object.isRewritten()
		switch {
		case hasSubject && isInReflog:
			best = max(best, byReflogAndSubject)
		case hasSubject:
			best = max(best, bySubject)
		case isInReflog && isPlausible:
			best = max(best, byReflog)
		case madeIn == "" && isPlausible && (attempt.Succeeded || attempt.Merge):
			best = max(best, byTime)
		}
	}
	return best
}

// assignMakers gives each commit its calls, strongest claim first. Being made while a call ran is not
// enough if the call already has its commits: a person or another agent may have committed meanwhile.
func (r *recorder) assignMakers(claims []claim) {
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.object.CommitterTime, b.object.CommitterTime))
	})
	type role struct {
		group *Group
		amend *Object // nil for the making of the commit
	}
	taken := map[role]bool{}
	for _, c := range claims {
		call, object := c.call, c.object
		// If its original is gone, an object stands for the making of a commit as well as for its amending.
		isAmend := slices.ContainsFunc(call.Attempts, func(attempt Attempt) bool { return attempt.Amend }) &&
			!object.Original && (call.ranAt(object.CommitterTime) || c.strength == byPrintedID)
		claimed := role{group: object.group}
		if isAmend {
			claimed.amend = object
		}
		isNew := !slices.Contains(object.group.Makers(), call.Maker)
		isFull := call.claimCount >= max(1, len(call.Attempts))
		if taken[claimed] || isNew && isFull && c.strength < byReflogAndSubject {
			continue
		}
		taken[claimed] = true
		if isNew {
			call.claimCount++
		}
		attempt := call.findAttempt(object, isAmend)
		object.Makers = appendUnique(object.Makers, call.Maker)
		object.Amend = object.Amend || isAmend
		object.Squash = object.Squash || attempt.Squash
		r.addCallEvent(call, attempt, object)
	}
}

// findAttempt returns the command of the call that best fits object. It is zero for an indirect call.
func (c *ShellCall) findAttempt(object *Object, isAmend bool) Attempt {
	if c.isIndirect() {
		return Attempt{}
	}
	return slices.MaxFunc(c.Attempts, func(a, b Attempt) int {
		return cmp.Or(compareBools(a.Amend == isAmend, b.Amend == isAmend),
			compareBools(a.Subject == object.Subject, b.Subject == object.Subject),
			compareBools(a.Merge == object.Merge, b.Merge == object.Merge), compareBools(a.Subject == "", b.Subject == ""))
	})
}

// addLostCommits returns the commits that were made by the calls of which git shows none, and adds their events.
//
// A call that printed a commit's id made it. That a call ended well says less, since a pipe hides a failure.
// It is believed unless the reflog shows no commit at that time, or the session tried the same subject again.
func (r *recorder) addLostCommits() (lost []*Object) {
	retried := findRetriedAttempts(r.Calls)
	latest := map[string]*Object{} // by work tree; nil if git has its latest commit
	calls := slices.SortedStableFunc(slices.Values(r.Calls), func(a, b *ShellCall) int {
		return cmp.Compare(a.End, b.End)
	})
	for _, call := range calls {
		for i := range call.Attempts {
			attempt, summary := &call.Attempts[i], call.findSummary(i)
			if call.claimCount > 0 {
				delete(latest, attempt.Worktree)
				continue
			}
			isBelieved := attempt.Succeeded && !retried[attempt] && isInGap(r.listGaps(attempt.Worktree), call.End)
			if attempt.Merge || attempt.Worktree == "" || summary.ID == "" && !isBelieved {
				continue
			}
			object := latest[attempt.Worktree]
			switch {
			case !attempt.Amend:
				object = &Object{Commit: Commit{ID: summary.ID, Subject: summary.Subject, AuthorTime: call.End, Order: i,
					Squash: attempt.Squash, Lost: true}}
				lost, latest[attempt.Worktree] = append(lost, object), object
			case object == nil:
				continue
			case summary.ID != "":
				object.Earlier = append(object.Earlier, summary.ID)
			}
			object.Makers = appendUnique(object.Makers, call.Maker)
			r.events = append(r.events, event{object: object, worktree: attempt.Worktree, time: call.End,
				isAutomatic: attempt.Automatic})
		}
	}
	return lost
}

// linkLostCommits presumes that the parent of a lost commit is the one made before it on its work tree's branch.
func (r *recorder) linkLostCommits() {
	previous := map[string]event{} // by work tree
	for _, e := range r.events {
		before, exists := previous[e.worktree]
		previous[e.worktree] = e
		if !exists || e.worktree == "" || !e.object.Lost || e.object.Parent != "" || before.object == e.object {
			continue
		}
		if r.BranchAt(e.worktree, before.time) == r.BranchAt(e.worktree, e.time) {
			e.object.Parent = before.object.Key()
		}
	}
}

// findRetriedAttempts returns the attempts whose subject is also that of their session's next one.
func findRetriedAttempts(calls []*ShellCall) map[*Attempt]bool {
	retried, previous := map[*Attempt]bool{}, map[string]*Attempt{}
	for _, call := range calls {
		for i := range call.Attempts {
			attempt, before := &call.Attempts[i], previous[call.Session]
			if before != nil && before.Subject != "" && before.Subject == attempt.Subject && !attempt.Amend {
				retried[before] = true
			}
			previous[call.Session] = attempt
		}
	}
	return retried
}

// findSummary returns what git printed of the attempt at index. If it printed nothing, the id is empty.
func (c *ShellCall) findSummary(index int) Summary {
	if len(c.Printed) == len(c.Attempts) && !c.Foreign {
		return c.Printed[index]
	}
	subject := c.Attempts[index].Subject
	if i := slices.IndexFunc(c.Printed, func(summary Summary) bool { return summary.Subject == subject }); i >= 0 {
		return c.Printed[i]
	}
	return Summary{Subject: subject}
}
