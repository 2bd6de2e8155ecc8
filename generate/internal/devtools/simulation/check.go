package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const logBranch = "origin/octimings-log"

// checkInvariants compares the reports of a fresh clone and of one machine with the oracle.
func (s *story) checkInvariants() {
	machines := filter(s.machines, func(m *machine) bool { return len(m.sessions) > 0 })
	if len(machines) == 0 {
		return
	}
	s.checkLeaks()

	s.now = s.now.Add(time.Hour)
	reader := s.createHome("reader", &person{name: "Reader", email: "reader@example.com"})
	s.cloneRemote(reader, "file://"+s.remote) // a URL, so that unreachable objects are not copied
	logView := &view{name: "fresh clone", machine: reader, flags: []string{"--log", logBranch}}
	report := s.checkView(logView)
	if s.features.separateLogs {
		s.checkStagedMerge(reader, machines, report)
	}

	m := pick(s, machines)
	s.checkView(s.prepareMachineView(m))
}

// prepareMachineView updates main on m. The view includes the log only if m has lost evidence.
func (s *story) prepareMachineView(m *machine) *view {
	s.narrate("check on %s", m.label)
	if len(m.checkout.pendingEdits) > 0 {
		s.newPerson(m.checkout).runGitCommands([]string{"stash", "-q", "--include-untracked"})
		m.checkout.pendingEdits = nil
	}
	s.pullMain(m)
	if !m.needsLog {
		return &view{name: m.label + " without log", machine: m, isLocal: true}
	}
	s.runGit(m, m.checkout.directory, "fetch", "-q")
	return &view{name: m.label + " with log", machine: m, flags: []string{"--log", logBranch}}
}

func (s *story) checkView(v *view) *projectReport {
	s.computeCosts(v)
	report := s.readReport(v)
	total, uncommitted := report.Cost.sumDollars(), report.Code.UncommittedCost.sumDollars()
	s.compareCost("total-cost", v.name, v.totalCost, total)
	s.compareCost("uncommitted-cost", v.name, v.commitCosts[nil], uncommitted)
	s.compareCost("total-sum", v.name+": commits plus uncommitted", total, report.sumCommitRows()+uncommitted)
	s.checkTasks(v, report)
	if !v.isLocal {
		s.checkPeople(v, report)
	}
	s.checkRanges(v)
	return report
}

func (s *story) compareCost(kind, subject string, expected, actual float64) {
	if !isSameCost(expected, actual) {
		s.addFailure(kind, "%s: expected $%.4f, actual $%.4f (%+.4f)", subject, expected, actual, actual-expected)
	}
}

// checkPeople compares each person's cost. A report may append a suffix to a name that two people have.
func (s *story) checkPeople(v *view, report *projectReport) {
	if len(v.personCosts) == 1 && len(report.People) == 0 {
		return // a report lists people only if there are several
	}
	unmatched := slices.Clone(report.People)
	var expected []string
	isMissing := false
	for p, cost := range v.personCosts {
		expected = append(expected, fmt.Sprintf("%s $%.2f", p.savedName, cost))
		index := slices.IndexFunc(unmatched, func(row personReport) bool {
			return strings.HasPrefix(row.Name, p.savedName) && isSameCost(row.Cost.sumDollars(), cost)
		})
		if index < 0 {
			isMissing = true
			continue
		}
		unmatched = slices.Delete(unmatched, index, index+1)
	}
	if isMissing || len(unmatched) > 0 {
		slices.Sort(expected)
		s.addFailure("person-cost", "%s: expected %q, actual %q", v.name, expected, formatPeople(report))
	}
}

func formatPeople(report *projectReport) []string {
	var rows []string
	for _, row := range report.People {
		rows = append(rows, fmt.Sprintf("%s $%.2f", row.Name, row.Cost.sumDollars()))
	}
	slices.Sort(rows)
	return rows
}

// checkStagedMerge compares the log branch, which each save merged into, with the machines' own logs merged at once.
func (s *story) checkStagedMerge(reader *machine, machines []*machine, staged *projectReport) {
	v := &view{name: "separate logs", machine: reader}
	for _, index := range s.random.Perm(len(machines)) {
		v.flags = append(v.flags, "--log", machines[index].getLogDirectory())
	}
	expected, actual := formatFigures(s.readReport(v)), formatFigures(staged)
	if expected != actual {
		s.addFailure("staged-merge", "expected (at once) %s\n  actual (in stages) %s", expected, actual)
	}
}

func formatFigures(report *projectReport) string {
	var plans, commits []string
	for _, p := range report.Plans {
		plans = append(plans, formatTasks(convertTasks(p)))
	}
	for _, row := range report.Commits {
		commits = append(commits, fmt.Sprintf("%.7s $%.3f", row.ID, row.Cost.sumDollars()))
	}
	slices.Sort(plans)
	slices.Sort(commits)
	const format = "total $%.2f, people %q, plans %s, commits %q"
	return fmt.Sprintf(format, report.Cost.sumDollars(), formatPeople(report), plans, commits)
}
