// Package measure makes every figure of a report from a work log, prices and a filter.
// It reads no database, no repository and no file, and it never changes the log.
//
// A project is measured in stages, each of which returns a value:
//
//   - load times and prices every step, and puts it in a lane. A lane is the steps
//     of one session that served one purpose, such as one review of task 2.
//   - narrow applies the filter, and returns a view: the steps, lanes and plans that are kept.
//   - traceSources follows each session's context, and returns a bill: what the kept steps' tokens were for.
//   - One function for each table of the report sums that view. They only read it, so they run at once.
//
// All tables sum the same steps, which is why they agree. For example, a $1 step in
// a review of tasks 2 and 3 adds $1 to its session, model, role, day and branch,
// and $0.50 to each of the two tasks.
package measure

import (
	"time"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// Options are the same for all projects of a report, but for Range.
type Options struct {
	IdleThreshold time.Duration
	Zone          *time.Location
	Filter        report.Filter
	Range         *commits.Range // the commits that Filter.Commits names in this project; nil for none
	Details       bool
	Now           time.Time     // when the report is made
	Stall         time.Duration // zero for [DefaultStall]
	WhatIf        []fact.Model  // to price the work at, besides the models that did it
	Prices        func() price.Book
}

// Result is a measured project.
type Result struct {
	*report.Project
	// HasPlan, HasBranch and HasPerson say whether the filter's names exist here, whatever else narrows the report.
	HasPlan, HasBranch, HasPerson bool
}

const none = report.None

// Project measures one project.
func Project(log *worklog.Log, o Options) Result {
	v := narrow(load(log, newPriceList(log.Prices, o.Prices), o), o)
	p := &report.Project{Name: log.Name, ID: log.Repository, UnitemisedCost: v.unitemised()}

	var b *bill
	var plans planSums
	var clock timeSum
	var loops []loop
	priced := pricedModels(v, o.WhatIf)
	together(
		func() {
			b = traceSources(v)
			together(
				func() {
					plans = sumPlans(v, b)
					p.Choices = sumChoices(v, plans.tasks(v))
				},
				func() { p.SessionList = sumSessions(v, b) },
				func() {
					used := countUses(v)
					p.AllFiles, p.AllSearches, p.Skills = filesRead(used, b), searches(used, b), skills(used, b)
					p.Commands, p.DearestCommands = commands(used, b)
				})
		},
		func() {
			clock = sumTime(v)
			p.Activities, p.Idle, p.Stalls, p.Days = clock.activities, clock.idle, stalls(v, clock.gaps), sumDays(v, clock.active, o.Zone)
		},
		func() { p.Tools, p.Models, p.Roles = sumTools(v), sumModels(v), sumRoles(v) },
		func() { p.Agents, p.Health, p.WorstTurns = sumAgents(v), projectHealth(v), worstTurns(v) },
		func() { p.Branches, p.People, p.Dispatches = sumBranches(v), sumPeople(v), sumDispatches(v) },
		func() { p.WhatIf, p.Reviews, loops = whatIf(v, priced), sumReviews(v), findLoops(v) })

	p.Summary, p.Categories = summarise(v, clock, plans), categories(p.Tools, clock)
	p.Plans, p.Delivery, p.MedianTask = plans.list, plans.delivery, plans.median
	p.CommittedTitles = listCommittedTitles(log.Plans)
	p.Unattributed, p.UnattributedCost = plans.unattributed, plans.unattributed.Cost
	p.Weeks, p.Months = byWeek(p.Days), byMonth(p.Days)
	p.Files, p.Searches = top(p.AllFiles), top(p.AllSearches)
	p.Sources = projectSources(v, b, p.Tokens)
	p.SourceKinds = byKind(p.Sources)
	for _, l := range loops {
		p.Loops = append(p.Loops, l.Loop)
	}
	addCommits(p, v)
	together(
		func() { p.Timeline = drawTimeline(v, p, clock, b, o) },
		func() { p.Planning, p.Live = sumPlanning(v, p.Cost), live(v, o) },
		func() {
			tasks := tasksWithLanes(v, p.Plans)
			p.SetupChanges = setupChanges(v, p, tasks)
			p.Findings, p.MoreFindings, p.MinorFindings = findings(evidence{p, v, b, loops, priced, tasks})
		})
	p.Notices = append(notices(v, p), commitNotices(v, p.Code)...)
	return Result{Project: p, HasPlan: v.hasPlan, HasBranch: v.hasBranch, HasPerson: v.hasPerson}
}

// summarise makes the headline figures.
func summarise(v *view, clock timeSum, plans planSums) report.Summary {
	var total report.Usage
	for _, l := range v.lanes {
		total.Add(l.usage)
	}
	total.Cost.Recorded += v.unitemised()
	s := report.Summary{From: report.Time(clock.window.Start), To: report.Time(clock.window.End), Time: clock.Clock, Progress: plans.progress, FinishedInPeriod: plans.finishedInPeriod, MissingSubagents: len(v.missing),
		Sessions: len(v.sessions), ModelCalls: total.ModelCalls, ToolCalls: total.ToolCalls, UnpricedCalls: total.UnpricedCalls,
		Tokens: total.Tokens, Cost: total.Cost}
	for _, session := range v.sessions {
		s.SubagentSessions += count(session.IsSubagent())
	}
	return s
}

func seconds[N int64 | float64](ms N) float64 { return float64(ms) / 1000 }
