package measure

import (
	"cmp"
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// commit is a commit that holds recorded work, or that a ledger gives to a task.
type commit struct {
	*commits.Group
	makers  []*step // the step that made it, and those that amended it
	editors []editor
	hasCost bool // some step has a share in it

	owner place // whose it is where no edit tells
	size  size
}

// editor is a step whose edit to a file a commit holds.
type editor struct {
	step *step
	path string
}

// size is the changes that count for a commit, and where they come from.
type size struct {
	changes []commits.Change
	source  report.LineSource
}

func sizeInGit(object *commits.Object) size {
	if object.Lost {
		return size{source: report.FromNowhere}
	}
	return size{object.Changes, report.FromGit}
}

// commitWork is a log's commits, and the share that each step has in them.
type commitWork struct {
	graph         *commits.Graph
	byGroup       map[*commits.Group]*commit
	stepShares    [][]commits.Share             // by step id; nil without commits
	missingShares map[*dispatch][]commits.Share // of each dispatch whose subagent is missing
}

// loadCommits allocates the steps of w to commits. inGit may be nil.
func loadCommits(w *work, inGit *commits.Range) *commitWork {
	sessions := make(map[string]*session, len(w.sessions))
	for _, s := range w.sessions {
		sessions[s.ID] = s
	}
	graph := commits.NewGraph(w.log.Commits, inGit, func(maker commits.Maker) string {
		if st := findMakerStep(sessions, maker); st != nil {
			return cmp.Or(st.Branch, "session "+maker.Session) // no branch has a space in its name
		}
		return ""
	})
	all := &commitWork{graph: graph, byGroup: map[*commits.Group]*commit{}}
	if len(graph.Groups) == 0 {
		return all
	}
	scopes := newCommitScopes(w)
	all.stepShares, all.missingShares = make([][]commits.Share, w.stepCount), map[*dispatch][]commits.Share{}
	places := indexPlaces(w.log.Plans)
	for _, group := range graph.Groups {
		c := &commit{Group: group}
		for _, maker := range group.Makers() {
			if st := findMakerStep(sessions, maker); st != nil {
				anchor := scopes.getAnchor(st)
				c.makers, anchor.Made = append(c.makers, st), append(anchor.Made, group)
			}
		}
		all.byGroup[group] = c
	}
	scopes.addCitations(all, places)
	scopes.allocate(all, w)
	for _, group := range graph.Groups {
		c := all.byGroup[group]
		c.owner, c.size = c.findOwner(scopes.confirmCitedPlace(c, places)), c.measureSize()
		if !c.hasCost && len(c.makers) == 0 && len(c.owner.tasks) == 0 {
			delete(all.byGroup, group)
		}
	}
	return all
}

// findMakerStep returns nil if the session is gone, or if a person ran the command between two steps.
func findMakerStep(sessions map[string]*session, maker commits.Maker) *step {
	s := sessions[maker.Session]
	if s == nil {
		return nil
	}
	if index := s.FindStep(maker.Start); index >= 0 && maker.Start <= s.steps[index].End {
		return &s.steps[index]
	}
	return nil
}

// addEditor adds a step to the commits that hold its edits.
func (all *commitWork) addEditor(st *step, anchor *commits.Anchor) {
	for i, holder := range anchor.Holders {
		if c := all.byGroup[holder]; c != nil {
			c.editors = append(c.editors, editor{st, anchor.Edits[i].Path})
		}
	}
}

// findOwner gives a commit to the tasks whose call made it, or else to those that
// the ledger names or whose edits it holds.
// Of a batch of tasks, the ledger picks the one that it names.
func (c *commit) findOwner(cited place) place {
	var made, edited place
	if len(c.makers) > 0 {
		made = c.makers[0].lane.place
	}
	makerEdited := false
	for _, e := range c.editors {
		edited = edited.plus(e.step.lane.place)
		makerEdited = makerEdited || made.plan != nil && made.equal(e.step.lane.place)
	}
	switch {
	case overlap(made.tasks, cited.tasks):
		return cited
	case len(made.tasks) > 0:
		return made
	case len(cited.tasks) > 0:
		return cited
	case len(edited.tasks) > 0 && !makerEdited || made.plan == nil:
		return edited
	}
	return made
}

// plus returns the tasks of both places. Tasks outrank a plan's overhead, and of two plans the first counts.
func (p place) plus(other place) place {
	switch {
	case len(p.tasks) == 0 && (len(other.tasks) > 0 || p.plan == nil):
		return other
	case p.plan != other.plan:
		return p
	}
	for _, task := range other.tasks {
		if !slices.Contains(p.tasks, task) {
			p.tasks = append(slices.Clip(p.tasks), task)
		}
	}
	return p
}

func overlap(a, b []*worklog.Task) bool {
	return slices.ContainsFunc(a, func(t *worklog.Task) bool { return slices.Contains(b, t) })
}

// measureSize returns the changes that the commit was made with. The recorded edits stand in if git has lost it.
func (c *commit) measureSize() size {
	made := c.AsMade()
	if made.Lost && len(c.Edits) > 0 {
		return size{c.Edits, report.FromEdits}
	}
	return sizeInGit(made)
}

// credit is the part of a commit's changes that counts for one place.
type credit struct {
	place
	size size
}

// listCredits gives each change of a size to the tasks that edited its file, and the others to the commit's owner.
func (c *commit) listCredits(total size) []credit {
	byPath := map[string]place{}
	for _, e := range c.editors {
		if own := e.step.lane.place; len(own.tasks) == 1 || len(own.tasks) > 0 && !overlap(own.tasks, c.owner.tasks) {
			byPath[namekey.Key(e.path)] = byPath[namekey.Key(e.path)].plus(own)
		}
	}
	credits := []credit{{c.owner, size{source: total.source}}}
	for _, change := range total.changes {
		own, isEdited := byPath[namekey.Key(change.Path)]
		if !isEdited {
			own = c.owner
		}
		index := slices.IndexFunc(credits, func(other credit) bool { return other.equal(own) })
		if index < 0 {
			index, credits = len(credits), append(credits, credit{own, size{source: total.source}})
		}
		credits[index].size.changes = append(credits[index].size.changes, change)
	}
	return credits
}

func (p place) equal(other place) bool {
	return p.plan == other.plan && slices.Equal(p.tasks, other.tasks)
}

// findSession returns the id of the session that made the commit, or else of the last that edited for it, or "".
func (c *commit) findSession() string {
	switch {
	case len(c.makers) > 0:
		return c.makers[0].lane.session.ID
	case len(c.editors) > 0:
		last := slices.MaxFunc(c.editors, func(a, b editor) int { return cmp.Compare(a.step.Start, b.step.Start) })
		return last.step.lane.session.ID
	}
	return ""
}

// holdsWorkOf reports whether a step of task made the commit or edited for it.
func (c *commit) holdsWorkOf(task *worklog.Task) bool {
	isOfTask := func(st *step) bool { return slices.Contains(st.lane.tasks, task) }
	return slices.ContainsFunc(c.makers, isOfTask) || slices.ContainsFunc(c.editors, func(e editor) bool {
		return isOfTask(e.step)
	})
}
