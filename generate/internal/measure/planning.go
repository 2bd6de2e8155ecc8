package measure

import (
	"slices"

	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
	"octimings/sdd/term"
)

// sumPlanning sums the steps that led up to the plans' tasks: a plan's overhead before its first task,
// and a session's work, its subagents' too, from loading a planning skill until it starts to build.
func sumPlanning(v *view, total report.Cost) (p report.Planning) {
	firstTask := map[*worklog.Plan]int64{}
	designing := make([]bool, v.work.stepCount)
	for _, s := range v.work.sessions {
		during := false
		for i := range s.steps {
			st := &s.steps[i]
			if plan := st.lane.plan; len(st.lane.tasks) > 0 && (firstTask[plan] == 0 || st.Start < firstTask[plan]) {
				firstTask[plan] = st.Start
			}
			during = (during || loadsPlanningSkill(st)) && !builds(st)
			designing[st.id] = during
		}
	}
	for _, st := range v.steps {
		l := st.lane
		settingUp := l.plan != nil && len(l.tasks) == 0 && (firstTask[l.plan] == 0 || st.Start < firstTask[l.plan])
		sentByDesigner := l.dispatch != nil && len(l.tasks) == 0 && designing[l.dispatch.from.id]
		if designing[st.id] || sentByDesigner || settingUp && l.role != term.Fix && l.role != term.FinalReview {
			p.Add(st.usage())
		}
	}
	p.Share = report.Ratio(p.Cost.Total(), total.Total())
	return p
}

func loadsPlanningSkill(st *step) bool {
	return slices.ContainsFunc(st.Calls, func(c worklog.Call) bool {
		return worklog.FindPlanningSkill(c.Skill) != ""
	})
}

// builds reports whether a step is past planning: it works on a task, or changes a file that is no document.
func builds(st *step) bool {
	return len(st.lane.tasks) > 0 || slices.ContainsFunc(st.Calls, func(c worklog.Call) bool {
		return c.Kind.ChangesFiles() && c.File != "" && c.File != report.Outside && !worklog.IsMarkdown(c.File)
	})
}
