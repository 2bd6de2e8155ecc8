package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type taskRow struct {
	id, status string
	title      string // in an expected row, empty if the log may hide it
	cost       float64
}

// checkTasks compares the tasks of each plan that has work in v. Other plans need not be listed, but none twice.
func (s *story) checkTasks(v *view, report *projectReport) {
	var expected, actual [][]taskRow
	for _, p := range s.plans {
		expected = append(expected, s.listExpectedTasks(v, p))
	}
	for _, p := range report.Plans {
		actual = append(actual, convertTasks(p))
	}
	if len(actual) > len(expected) {
		s.addFailure("plan-count", "%s: expected at most %d plans, actual %d", v.name, len(expected), len(actual))
	}
	expected, actual = filter(expected, hasWork), filter(actual, hasWork)
	hasSameStatus := func(expected, actual taskRow) bool {
		hasSameTitle := expected.title == "" || expected.title == actual.title
		return expected.id == actual.id && expected.status == actual.status && hasSameTitle
	}
	hasSameCost := func(expected, actual taskRow) bool {
		return hasSameStatus(expected, actual) && isSameCost(expected.cost, actual.cost)
	}
	kind := "task-status"
	if matchPlans(expected, actual, hasSameCost) {
		return
	}
	if matchPlans(expected, actual, hasSameStatus) {
		kind = "task-cost"
	}
	s.addFailure(kind, "%s:\n  expected %s\n  actual   %s", v.name, formatPlans(expected), formatPlans(actual))
}

func (s *story) listExpectedTasks(v *view, p *plan) []taskRow {
	isOnMain := p.branch == nil && !p.isReplaced
	var rows []taskRow
	for index, entry := range p.getLatestVersion().tasks {
		row := taskRow{id: strconv.Itoa(index + 1), status: entry.task.status, cost: v.taskCosts[entry.task]}
		if v.isLocal && entry.task.worktree != nil && entry.task.worktree.machine != v.machine {
			row.status = statusPending
		}
		if v.isLocal || isOnMain || !s.hasHiddenText {
			row.title = entry.title
		}
		rows = append(rows, row)
	}
	return rows
}

func convertTasks(p planReport) []taskRow {
	var rows []taskRow
	for _, t := range p.Tasks {
		rows = append(rows, taskRow{id: t.ID, status: t.Status, title: t.Title, cost: t.Cost.sumDollars()})
	}
	return rows
}

func hasWork(rows []taskRow) bool {
	return slices.ContainsFunc(rows, func(row taskRow) bool { return row.status != statusPending || row.cost > 0 })
}

// matchPlans reports whether some order of actual equals expected, comparing tasks with isSame.
func matchPlans(expected, actual [][]taskRow, isSame func(expected, actual taskRow) bool) bool {
	if len(expected) == 0 {
		return len(actual) == 0
	}
	for index, rows := range actual {
		others := slices.Concat(actual[:index], actual[index+1:])
		if slices.EqualFunc(expected[0], rows, isSame) && matchPlans(expected[1:], others, isSame) {
			return true
		}
	}
	return false
}

func formatPlans(plans [][]taskRow) string {
	var texts []string
	for _, rows := range plans {
		texts = append(texts, formatTasks(rows))
	}
	return strings.Join(texts, " ")
}

func formatTasks(rows []taskRow) string {
	var texts []string
	for _, row := range rows {
		texts = append(texts, fmt.Sprintf("%s %q %s $%.2f", row.id, row.title, row.status, row.cost))
	}
	return "[" + strings.Join(texts, "; ") + "]"
}
