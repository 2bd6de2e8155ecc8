package measure

import (
	"cmp"
	"slices"

	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
	"octimings/sdd/term"
)

// planSums is how a view's work divides among the plans.
type planSums struct {
	list             []report.Plan // parallel to the view's
	unattributed     report.Usage
	progress         report.Progress // of the plans that are not dormant
	delivery         report.Delivery // likewise
	finishedInPeriod int
	median           *report.MedianTask
}

// planTally gathers the work on a plan.
type planTally struct {
	workSum
	overhead report.Usage
	steps    []*step
}

// tallies holds the kept work of each plan and task.
type tallies struct {
	plans        map[*worklog.Plan]*planTally
	tasks        map[*worklog.Task]*workSum
	unattributed report.Usage
}

// tallyPlans gives each lane to its tasks, to its plan's overhead or to the unattributed rest.
func tallyPlans(v *view, b *bill) tallies {
	all := tallies{plans: map[*worklog.Plan]*planTally{}, tasks: map[*worklog.Task]*workSum{}}
	all.unattributed.Cost.Recorded = v.unitemised()
	for _, l := range v.lanes {
		if l.plan == nil {
			all.unattributed.Add(l.usage)
			continue
		}
		models := map[string]*report.Usage{}
		for _, st := range l.steps {
			entry(models, st.model.name).Add(st.usage())
		}
		plan := entry(all.plans, l.plan)
		plan.add(l, models, b.lanes[l.lane], whole)
		plan.steps = append(plan.steps, l.steps...)
		if len(l.tasks) == 0 {
			plan.overhead.Add(l.usage)
		}
		for i, t := range l.tasks {
			entry(all.tasks, t).add(l, models, b.lanes[l.lane], share{i, len(l.tasks)})
		}
	}
	for _, d := range v.dispatches {
		entry(all.plans, d.plan).dispatches++
		for _, t := range d.tasks {
			entry(all.tasks, t).dispatches++
		}
	}
	for _, d := range v.missing {
		plan := entry(all.plans, d.plan)
		plan.addMissing(d)
		plan.overhead.Add(when(len(d.tasks) == 0, gone))
		all.unattributed.Add(when(d.plan == nil, gone))
		for _, t := range d.tasks {
			entry(all.tasks, t).addMissing(d)
		}
	}
	return all
}

// sumPlans reports on each plan and task of a view.
func sumPlans(v *view, b *bill) planSums {
	all, reviews, worked := tallyPlans(v, b), reviewsOf(v), workedOn(v.work, v.filter)
	sums := planSums{unattributed: all.unattributed}
	var current deliveryTally
	for _, p := range v.plans {
		tally := entry(all.plans, p)
		out := report.Plan{Path: p.Path, Formerly: slices.Clone(p.Formerly), Title: planTitle(p), Rebuilt: p.Rebuilt, Dormant: p.Dormant, NoRecord: true,
			Work: tally.report(b), Overhead: tally.overhead, OverheadCost: tally.overhead.Cost}
		delivery := deliveryTally{spent: tally.usage, rework: tally.rework}
		for i := range p.Tasks {
			t := &p.Tasks[i]
			task := sumTask(asItStood(*t, worked[t], worked[p], v.filter), entry(all.tasks, t), reviews[t], b, v.filter)
			addTask(&out, task)
			sums.finishedInPeriod += count(task.Finished != 0 && !task.Unlisted && v.filter.inPeriod(int64(task.Finished)))
			delivery.addTask(&task, v.filter)
		}
		out.BurnUp, out.Delivery = burnUp(&out, tally.steps), delivery.report()
		out.TaskRoles = taskRoles(out.Tasks)
		sums.list = append(sums.list, out)
		if !p.Dormant {
			sums.progress = addProgress(sums.progress, out.Progress)
			current.add(delivery)
		}
	}
	sums.delivery = current.report()
	sums.median = explainTasks(v, b, sums.tasks(v))
	return sums
}

// tasks finds the report's task for each task of the view.
func (s planSums) tasks(v *view) map[*worklog.Task]*report.Task {
	tasks := map[*worklog.Task]*report.Task{}
	for i, p := range v.plans {
		for j := range p.Tasks {
			tasks[&p.Tasks[j]] = &s.list[i].Tasks[j]
		}
	}
	return tasks
}

func sumTask(t worklog.Task, work *workSum, reviews taskReviews, b *bill, f filter) report.Task {
	task := report.Task{ID: t.ID, Title: t.Title, Unlisted: t.Unlisted, Status: t.Status, Evidence: string(t.Evidence),
		Work: work.report(b), Rework: work.rework, Commits: t.Commits, Text: t.Text, Notes: slices.Clone(t.Notes)}
	if f.covers(task.Usage) {
		task.FixRounds, task.Parked, task.Deferred = max(t.FixRounds, reviews.fixes), t.Parked, t.Deferred
		task.FirstPass = reviews.firstPass(&task)
	}
	if t.Status == term.Complete {
		task.Finished = cmp.Or(report.Time(t.At), task.End)
	}
	return task
}

func addTask(p *report.Plan, t report.Task) {
	p.Tasks = append(p.Tasks, t)
	p.FixRounds += t.FixRounds
	p.Parked += t.Parked
	p.Deferred += t.Deferred
	p.NoRecord = p.NoRecord && t.Evidence == string(term.NoEvidence)
	if !t.Unlisted { // progress is through the plan as it stands
		p.Progress = addProgress(p.Progress, progressOf(t.Status))
	}
}

// listCommittedTitles returns the committed titles of plans and their tasks, as a report words them.
func listCommittedTitles(plans []worklog.Plan) (titles []string) {
	for i := range plans {
		if plans[i].Committed {
			titles = append(titles, planTitle(&plans[i]))
		}
		for j := range plans[i].Tasks {
			if task := &plans[i].Tasks[j]; task.Committed {
				titles = append(titles, task.Title)
			}
		}
	}
	return titles
}
