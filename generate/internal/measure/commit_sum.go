package measure

import (
	"cmp"
	"slices"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// keptRows lists the commits in which the steps of a view have a share. It needs the view's steps and lanes.
func keptRows(v *view) (kept []commitRow) {
	f := v.filter
	if len(f.rows) == 0 {
		return nil
	}
	spent, worked := sumCommitUsage(v), map[*worklog.Task]bool{}
	for _, l := range v.lanes {
		for _, t := range l.tasks {
			worked[t] = true
		}
	}
	isLeftOut := func(c *commit) bool {
		switch {
		case spent[c.Group] != nil:
			return false
		case c.hasCost:
			return true
		case len(c.makers) > 0:
			return !f.keepsSession(c.makers[0].lane.session) || !f.keepsApartFromRange(c.makers[0])
		}
		return !f.inPeriod(c.AsMade().AuthorTime) || !f.keepsPlan(c.owner.plan) || f.picksSteps() && !worked[c.owner.tasks[0]]
	}
	for _, row := range f.rows {
		isUnrecorded := len(row.parts) == 0 && f.inPeriod(row.AuthorTime) && f.Plan == "" && !f.picksSteps()
		if row.parts = slices.DeleteFunc(slices.Clone(row.parts), isLeftOut); len(row.parts) > 0 || isUnrecorded {
			kept = append(kept, row)
		}
	}
	return kept
}

// sumCommitUsage returns the cost of each commit within a view, and how many of its calls are unpriced or missing.
func sumCommitUsage(v *view) map[*commits.Group]*report.Usage {
	all, spent := v.work.commits, map[*commits.Group]*report.Usage{}
	if all.stepShares == nil {
		return spent
	}
	for _, st := range v.steps {
		for _, share := range all.stepShares[st.id] {
			cost := st.cost.Times(share.Fraction / v.filter.rangeShare(st))
			entry(spent, share.Group).Add(report.Usage{Cost: cost, UnpricedCalls: count(st.unpriced())})
		}
	}
	for _, d := range v.missing {
		for _, share := range all.missingShares[d] {
			entry(spent, share.Group).Add(gone)
		}
	}
	return spent
}

// addCommits lists a project's commits, and gives its plans and tasks their lines.
func addCommits(p *report.Project, v *view) {
	p.Code.UncommittedCost = p.Cost
	links, files := remote(v.work.log.Remote), newFileKinds(v.work.log.Plans)
	for i, plan := range v.plans {
		p.Plans[i].URL = links.file(plan.Revision, plan.Path)
	}
	if len(v.commits) == 0 {
		return
	}
	spent, code := sumCommitUsage(v), newCodeSum(files)
	plans, tasks := map[*worklog.Plan]*lineSum{}, map[*worklog.Task]*lineSum{}
	noTask := map[*worklog.Plan]*lineSum{} // outside plans, the key is nil
	for _, row := range v.commits {
		credits := row.listCredits()
		out := describeCommit(row, credits, spent, files)
		out.URL = when(!row.Lost || v.filter.Commits != "", links.commit(row.ID))
		p.Commits = append(p.Commits, out)
		code.add(row, &out)
		for _, c := range credits {
			counted := files.counted(c.size)
			entry(plans, c.plan).add(row.Object, counted, whole)
			if len(c.tasks) == 0 {
				entry(noTask, c.plan).add(row.Object, counted, whole)
			}
			for i, t := range c.tasks {
				entry(tasks, t).add(row.Object, counted, share{i, len(c.tasks)})
			}
		}
	}
	for i, plan := range v.plans {
		p.Plans[i].Committed = entry(plans, plan).report()
		p.Plans[i].OverheadCode = entry(noTask, plan).report()
		for j := range plan.Tasks {
			p.Plans[i].Tasks[j].Committed = entry(tasks, &plan.Tasks[j]).report()
		}
	}
	p.Code = code.report(p.Cost)
	p.Code.Unattributed = entry(noTask, nil).report()
}

// listCredits says whose lines a row holds. A squash of several tasks leaves each the lines of its own commits.
func (r commitRow) listCredits() (credits []credit) {
	if len(r.parts) == 1 {
		return r.parts[0].listCredits(r.size)
	}
	for _, part := range r.parts {
		credits = append(credits, part.listCredits(part.size)...)
	}
	if len(credits) > 0 && !slices.ContainsFunc(credits, func(c credit) bool { return !c.equal(credits[0].place) }) {
		return []credit{{credits[0].place, r.size}}
	}
	return credits
}

func describeCommit(
	row commitRow, credits []credit, spent map[*commits.Group]*report.Usage, files fileKinds,
) report.Commit {
	var lines lineSum
	lines.add(row.Object, files.counted(row.size), whole)
	out := report.Commit{ID: row.ID, Subject: row.Subject, At: report.Time(row.AuthorTime), Merge: row.Merge,
		Recorded: len(row.parts) > 0, Lines: lines.lines(), LinesFrom: row.size.source, Squashed: row.squashed}
	for _, part := range row.parts {
		if usage := spent[part.Group]; usage != nil && !row.isCopy {
			out.Cost, out.Partial = out.Cost.Plus(usage.Cost), out.Partial || usage.Partial()
		}
		out.Session = cmp.Or(out.Session, part.findSession())
	}
	var served place
	for _, c := range credits {
		served = served.plus(c.place)
	}
	if served.plan != nil {
		out.Plan = new(served.plan.Path)
	}
	for _, t := range served.tasks {
		out.Tasks = append(out.Tasks, t.ID)
	}
	if len(out.Tasks) > 0 {
		out.Task = new(out.Tasks[0])
	}
	return out
}

// commitNotices says what the commits and lines of a project rest on.
func commitNotices(v *view, code report.Code) (list []report.Notice) {
	note := func(holds bool, n report.Notice) {
		if holds {
			list = append(list, n)
		}
	}
	if inGit := v.filter.inGit; inGit != nil {
		note(len(inGit.Commits) == 0, report.Notice{Warning: true, Text: "The range holds no commits."})
		note(inGit.Shallow, report.Notice{Warning: true,
			Text: "The range reaches the end of a shallow clone, so older commits may be missing. Run git fetch --unshallow."})
	}
	note(code.UnrecordedCommits > 0, report.Notice{Text: "No recorded work made " +
		report.Plural(code.UnrecordedCommits, "commit") + " of the range. Those have lines and no cost."})
	note(code.LinesFromEdits, report.Notice{Text: "git no longer has some commits. " +
		"Their lines are those of the recorded edits, and are marked ~."})
	note(code.LeftOut.Total() > 0, report.Notice{Text: "Counts of lines leave out " +
		report.Plural(code.LeftOut.Total(), "line") + " of lock files, generated files and plans."})
	return list
}
