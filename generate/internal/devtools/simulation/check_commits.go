package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// gitCommit is a commit object and its identity.
type gitCommit struct {
	id     string
	commit *commit
}

// checkRanges checks main, up to two other ranges, and one single commit.
func (s *story) checkRanges(v *view) {
	revisionRanges := s.listBranchRanges(v)
	s.random.Shuffle(len(revisionRanges), func(i, j int) {
		revisionRanges[i], revisionRanges[j] = revisionRanges[j], revisionRanges[i]
	})
	revisionRanges = append(revisionRanges[:min(2, len(revisionRanges))], s.env.rootCommit[:12]+"..origin/main")

	var checked []gitCommit
	disjointCost := 0.0 // the reported cost of the ranges that share no identity with an earlier one
	for _, revisionRange := range revisionRanges {
		commits := s.listCommits(v.machine, revisionRange)
		if len(commits) == 0 {
			continue
		}
		cost := s.checkRange(v, revisionRange, commits)
		if !slices.ContainsFunc(commits, func(each gitCommit) bool { return sharesIdentity(each, checked) }) {
			disjointCost += cost
		}
		checked = append(checked, commits...)
	}
	limit := v.sumCommitCosts(extractIdentities(checked)...)
	if disjointCost > limit && !isSameCost(disjointCost, limit) {
		const format = "%s: %q: expected at most $%.4f together, actual $%.4f"
		s.addFailure("range-overlap", format, v.name, revisionRanges, limit, disjointCost)
	}
	if len(checked) > 1 && s.drawChance(50) {
		single := pick(s, checked)
		s.checkRange(v, single.id[:12]+"^!", []gitCommit{single})
	}
}

// listBranchRanges returns the range of each feature branch that exists on the machine of v.
func (s *story) listBranchRanges(v *view) []string {
	resolveName := func(b *branch) string {
		switch {
		case b == nil || b.isDeleted:
			return ""
		case b.machine == v.machine:
			return b.name
		case b.isPushed && !v.isLocal:
			return "origin/" + b.name
		}
		return ""
	}
	var revisionRanges []string
	for _, b := range s.branches {
		if name := resolveName(b); name != "" {
			revisionRanges = append(revisionRanges, cmp.Or(resolveName(b.parent), "origin/main")+".."+name)
		}
	}
	return revisionRanges
}

func (s *story) listCommits(m *machine, revisionRange string) []gitCommit {
	var commits []gitCommit
	for line := range strings.Lines(s.runGit(m, m.checkout.directory, "log", "--format=%H %at", revisionRange).stdout) {
		var id string
		var authorTime int64
		_, err := fmt.Sscan(line, &id, &authorTime)
		abortOnError(err)
		if s.commits[authorTime] == nil {
			abortOnError(fmt.Errorf("commit %s has the unregistered author time %d", id, authorTime))
		}
		commits = append(commits, gitCommit{id, s.commits[authorTime]})
	}
	return commits
}

// checkRange checks the total and the rows of one range, and returns its reported cost.
// If the range has both a commit and its copy, either row may have the cost, so only the total checks them.
func (s *story) checkRange(v *view, revisionRange string, commits []gitCommit) float64 {
	report := s.readReport(v, "--commits", revisionRange)
	subject := v.name + ": --commits " + revisionRange
	total := report.Cost.sumDollars()
	s.compareCost("range-cost", subject, v.sumCommitCosts(extractIdentities(commits)...), total)
	s.compareCost("range-sum", subject+": sum of the rows", total, report.sumCommitRows())
	for index, each := range commits {
		rowSubject := fmt.Sprintf("%s: %.7s %q", subject, each.id, each.commit.subject)
		rowIndex := slices.IndexFunc(report.Commits, func(row commitReport) bool { return row.ID == each.id })
		switch {
		case rowIndex < 0:
			s.addFailure("commit-row", "%s: expected a row, actual none", rowSubject)
		case !sharesIdentity(each, slices.Concat(commits[:index], commits[index+1:])):
			actual := report.Commits[rowIndex].Cost.sumDollars()
			s.compareCost("commit-cost", rowSubject, v.sumCommitCosts(each.commit), actual)
		}
	}
	return total
}

func extractIdentities(commits []gitCommit) []*commit {
	var identities []*commit
	for _, each := range commits {
		identities = append(identities, each.commit.listIdentities()...)
	}
	return identities
}

func sharesIdentity(c gitCommit, others []gitCommit) bool {
	identities := extractIdentities(others)
	return slices.ContainsFunc(c.commit.listIdentities(), func(each *commit) bool {
		return slices.Contains(identities, each)
	})
}
