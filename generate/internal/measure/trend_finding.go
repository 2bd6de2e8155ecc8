package measure

import (
	"path"
	"slices"

	"octimings/generate/internal/report"
)

// markTrends marks a project's findings as new or lasting, and lists those of the baseline that are gone.
//
// Gone says that the report no longer holds the cause. A cause that is merely too small to show by now,
// as happens to each when a project grows around it, is not gone.
func markTrends(p, before *report.Project, privacy report.Level) (gone []report.GoneFinding) {
	names := newBaselineNames(before, privacy)
	earlier := slices.Concat(before.Findings, before.MoreFindings)
	then, now := names.causes(earlier), names.causes(slices.Concat(p.Findings, p.MoreFindings, p.MinorFindings))

	// The first release had no more_findings and fewer kinds, so what its reports lack need not be new.
	listsAll := before.MoreFindings != nil
	for _, list := range [][]report.Finding{p.Findings, p.MoreFindings} {
		for i := range list {
			list[i].Trend = when(listsAll, "new")
			if then[names.cause(&list[i])] {
				list[i].Trend = "lasting"
			}
		}
	}

	work := names.work(p)
	for _, f := range earlier {
		remains := now[names.cause(&f)] || tellsOfPastWork(&f) && work[names.subject(f.Subject)]
		// The baseline is a file that anyone may have edited, so only kinds that we know pass as our own words.
		if !remains && report.IsFindingKind(f.Kind) {
			f.Subject.Role = ""
			gone = append(gone, report.GoneFinding{Kind: f.Kind, Subject: when(privacy != report.Redacted, f.Subject)})
		}
	}
	return gone
}

// tellsOfPastWork reports whether a finding is about what happened in one plan, task or session.
// No later work undoes that, though it may move the median that a task was measured by. A block can be lifted.
func tellsOfPastWork(f *report.Finding) bool {
	return f.Kind != "blocked_task" && (f.Subject.Plan != "" || f.Subject.Session != "")
}

// baselineNames names things so that they match between a report and a baseline of some privacy.
type baselineNames struct {
	privacy report.Level
	titles  map[string]bool // of the baseline's tasks
}

func newBaselineNames(baseline *report.Project, privacy report.Level) baselineNames {
	names := baselineNames{privacy, map[string]bool{}}
	for i := range baseline.Plans {
		for j := range baseline.Plans[i].Tasks {
			names.titles[baseline.Plans[i].Tasks[j].Title] = true
		}
	}
	return names
}

// maskTitle returns title as the baseline has it: masked as committed text, or else by the strict rule.
func (n baselineNames) maskTitle(title string) string {
	if committed := report.MaskText("name:Title", title, true); n.titles[committed] {
		return committed
	}
	return report.Mask("name:Title", title)
}

// findingCause is what two findings share if they say the same.
type findingCause struct {
	kind    string
	subject report.Ref
}

// subject keeps of a reference what lasts from one report to the next. A task is known by its title, since plans
// move and tasks are renumbered. A redacted baseline has no names, so there all subjects are alike.
func (n baselineNames) subject(ref report.Ref) report.Ref {
	if n.privacy == report.Redacted {
		return report.Ref{}
	}
	return report.Ref{
		Plan: when(ref.Task == "", path.Base(report.Mask("name:Plan", ref.Plan))), Title: n.maskTitle(ref.Title),
		Session: ref.Session, Role: ref.Role,
		Tool: report.Mask("name:tool", ref.Tool), Agent: report.Mask("name:agent", ref.Agent), File: report.Mask("name:file", ref.File),
	}
}

// cause is a finding's kind and subject. The same failed calls make a failing tool or a loop in one task,
// depending on how the tool does elsewhere, so those two kinds have one cause: the tool.
func (n baselineNames) cause(f *report.Finding) findingCause {
	if f.Kind == "failure_loop" {
		return findingCause{"failing_tool", n.subject(f.Example)}
	}
	return findingCause{f.Kind, n.subject(f.Subject)}
}

func (n baselineNames) causes(findings []report.Finding) map[findingCause]bool {
	causes := map[findingCause]bool{}
	for i := range findings {
		causes[n.cause(&findings[i])] = true
	}
	return causes
}

// work is the plans, tasks and sessions of which a project holds any work.
func (n baselineNames) work(p *report.Project) map[report.Ref]bool {
	work := map[report.Ref]bool{}
	add := func(ref report.Ref, modelCalls int) {
		if modelCalls > 0 {
			work[n.subject(ref)] = true
		}
	}
	for i := range p.Plans {
		plan := &p.Plans[i]
		add(report.Ref{Plan: plan.Path}, plan.ModelCalls)
		for j := range plan.Tasks {
			t := &plan.Tasks[j]
			add(report.Ref{Plan: plan.Path, Task: t.ID, Title: t.Title}, t.ModelCalls)
		}
	}
	for i := range p.SessionList {
		add(report.Ref{Session: p.SessionList[i].ID}, p.SessionList[i].ModelCalls)
	}
	return work
}
