package measure

import (
	"testing"

	"octimings/generate/internal/report"
)

func TestFindingsOfTasksWithSimilarCommittedTitlesStayApart(t *testing.T) {
	createFinding := func(title string) report.Finding {
		return report.Finding{Kind: "blocked_task", Subject: report.Ref{Plan: "a.md", Task: "1", Title: title}}
	}
	plans := []report.Plan{{Tasks: []report.Task{{Title: "Passwort ändern"}, {Title: "Passwort vergessen"}}}}
	baseline := &report.Project{Plans: plans, MoreFindings: []report.Finding{createFinding("Passwort ändern")}}
	project := &report.Project{Plans: plans, Findings: []report.Finding{createFinding("Passwort vergessen")}}
	gone := markTrends(project, baseline, report.Default)
	if trend := project.Findings[0].Trend; trend != "new" || len(gone) != 1 {
		t.Errorf("trend = %q with %d findings gone, expected \"new\" with 1", trend, len(gone))
	}
}
