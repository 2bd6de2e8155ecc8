package measure

import (
	"cmp"
	"math"
	"slices"

	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
	"octimings/sdd/term"
)

const (
	// maxSetupChanges is how many changes are listed: the latest.
	maxSetupChanges = 50
	// settledRuns is how many runs in a row must use a model before it counts as the role's. Fewer are a trial or an escalation.
	settledRuns = 3
	// minTasksCompared is how many finished tasks each side needs for tasks, rather than sessions, to be compared.
	minTasksCompared = 2
)

// setupChanges lists the changes to files, skills, models and agents on one timeline, each with its before and after.
func setupChanges(v *view, p *report.Project, tasks []taskLanes) []report.SetupChange {
	changes := slices.Concat(fileChanges(v), skillChanges(v), modelChanges(v), agentChanges(p.Agents))
	changes = slices.DeleteFunc(changes, func(c report.SetupChange) bool { return c.At <= p.From || c.At > p.To })
	if len(changes) == 0 {
		return nil
	}
	slices.SortStableFunc(changes, func(a, b report.SetupChange) int { return cmp.Compare(a.At, b.At) })
	byTask, bySession := taskCases(tasks), sessionCases(v)
	shown := slices.Clone(changes[max(0, len(changes)-maxSetupChanges):])
	for i := range shown {
		c := &shown[i]
		from, to := reach(changes, c)
		var before, after []pastWork
		switch c.Kind {
		case "agent": // it has its differences, from the sessions that used each version
			before, after = sides(bySession, from, c.At, to)
		case "model":
			c.Unit = "run"
			before, after = sides(runCases(v, c.Subject.Role), from, c.At, to)
		default:
			c.Unit = "task"
			if before, after = sides(byTask, from, c.At, to); min(len(before), len(after)) < minTasksCompared {
				c.Unit = "session"
				before, after = sides(bySession, from, c.At, to)
			}
		}
		if len(before) == 0 || len(after) == 0 {
			continue
		}
		if c.Kind != "agent" {
			c.Differences, c.FirstPassBefore, c.FirstPassAfter = differences(asRuns(before), asRuns(after)), firstPassOf(before), firstPassOf(after)
		}
		for _, other := range changes {
			c.Others += count(other.At > before[0].start && other.At <= after[len(after)-1].start && !sameThing(&other, c))
		}
	}
	return shown
}

// sameThing reports whether two changes are of one file, skill, agent or role's model.
func sameThing(a, b *report.SetupChange) bool {
	x, y := a.Subject, b.Subject
	return a.Kind == b.Kind && a.Skill == b.Skill && a.Global == b.Global && x.File == y.File && x.Agent == y.Agent && x.Role == y.Role
}

// reach is the time from the change of the same thing before c to the one after it.
func reach(changes []report.SetupChange, c *report.SetupChange) (from, to report.Time) {
	to = math.MaxInt64
	for i := range changes {
		switch other := &changes[i]; {
		case !sameThing(other, c):
		case other.At < c.At:
			from = other.At
		case other.At > c.At:
			to = min(to, other.At)
		}
	}
	return from, to
}

func fileChanges(v *view) (list []report.SetupChange) {
	for _, c := range v.work.log.Setup {
		kind := "config"
		if worklog.IsMarkdown(c.File) {
			kind = "instructions"
		}
		list = append(list, report.SetupChange{At: report.Time(c.At), Kind: kind, Subject: report.Ref{File: c.File}, Global: c.Global, Commit: c.Commit})
	}
	return list
}

// skillChanges finds when each text of a skill, after its first, was first loaded. The change dates from the start of that turn.
func skillChanges(v *view) (list []report.SetupChange) {
	firstLoaded := map[[2]string]int64{} // by skill and hash
	for _, st := range v.steps {
		for i := range st.Calls {
			if c := &st.Calls[i]; c.SkillHash != "" {
				key, at := [2]string{c.Skill, c.SkillHash}, st.turn.steps[0].Start
				firstLoaded[key] = min(cmp.Or(firstLoaded[key], at), at)
			}
		}
	}
	for key, at := range firstLoaded {
		list = append(list, report.SetupChange{At: report.Time(at), Kind: "skill", Skill: key[0]})
	}
	slices.SortFunc(list, func(a, b report.SetupChange) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Skill, b.Skill))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(c report.SetupChange) bool {
		first := !seen[c.Skill]
		seen[c.Skill] = true
		return first
	})
}

// modelChanges finds when a role settled on another model.
func modelChanges(v *view) (list []report.SetupChange) {
	type streak struct {
		settled, model string
		runs           int
		since          int64
	}
	streaks := map[term.Role]*streak{}
	for _, l := range v.lanes {
		s, model := entry(streaks, l.role), l.steps[len(l.steps)-1].model.name
		if model != s.model {
			s.model, s.runs, s.since = model, 0, l.steps[0].Start
		}
		if s.runs++; s.runs != settledRuns || model == s.settled {
			continue
		}
		if s.settled != "" {
			list = append(list, report.SetupChange{At: report.Time(s.since), Kind: "model", Subject: report.Ref{Role: l.role, Model: model}, FromModel: s.settled})
		}
		s.settled = model
	}
	return list
}

func agentChanges(agents []report.Agent) (list []report.SetupChange) {
	for _, agent := range agents {
		for _, version := range agent.Versions {
			list = append(list, report.SetupChange{At: version.Date, Kind: "agent", Subject: report.Ref{Agent: agent.Name},
				Global: version.File == "", Commit: version.Commit, Unit: "session", Differences: slices.Clone(version.Differences)})
		}
	}
	return list
}
