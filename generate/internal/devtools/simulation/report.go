package main

import (
	"encoding/json"
	"math"
	"slices"
)

// projectReport holds the keys of a project in report.json that the checks read.
type projectReport struct {
	Cost    reportCost
	Plans   []planReport
	People  []personReport
	Commits []commitReport
	Code    struct {
		UncommittedCost reportCost `json:"uncommitted_cost"`
	}
}

type personReport struct {
	Name string
	Cost reportCost
}

type commitReport struct {
	ID   string
	Cost reportCost
}

type planReport struct {
	Tasks []struct {
		ID, Title, Status string
		Cost              reportCost
	}
}

type reportCost struct{ Recorded, Estimated float64 }

func (cost reportCost) sumDollars() float64 { return cost.Recorded + cost.Estimated }

func (report *projectReport) sumCommitRows() float64 {
	sum := 0.0
	for _, row := range report.Commits {
		sum += row.Cost.sumDollars()
	}
	return sum
}

// isSameCost allows for the error of floating-point sums only.
func isSameCost(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

// readReport runs the product with the flags of v and extraFlags.
func (s *story) readReport(v *view, extraFlags ...string) *projectReport {
	output := s.runProduct(v.machine, slices.Concat([]string{"--json"}, v.flags, extraFlags)...)
	var report struct{ Projects []*projectReport }
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		panic(failure{"product-error", v.name + ": invalid JSON: " + err.Error()})
	}
	if len(report.Projects) != 1 {
		panic(failure{"product-error", v.name + ": expected exactly one project"})
	}
	return report.Projects[0]
}
