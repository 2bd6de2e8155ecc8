package generate

import (
	"fmt"
	"io"
	"strings"

	"octimings/generate/internal/export"
	"octimings/generate/internal/measure"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// chosenTask is the task that --task names, in the report that holds it.
type chosenTask struct {
	project *report.Project
	plan    *report.Plan
	task    *report.Task
}

// chooseTask finds a task by its id, and by its plan's name unless that is empty. The report must still have its names.
func chooseTask(r *report.Report, id, planName string) (*chosenTask, error) {
	var found []chosenTask
	var plans []string
	for _, p := range r.Projects {
		for _, plan := range measure.PlansNamed(planName, p.Plans) {
			for i := range plan.Tasks {
				if strings.EqualFold(plan.Tasks[i].ID, id) || namekey.Equal(plan.Tasks[i].ID, id) {
					found, plans = append(found, chosenTask{p, plan, &plan.Tasks[i]}), append(plans, plan.Path)
				}
			}
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("no task matches --task %q; --format text lists the plans and their tasks", id)
	case 1:
		return &found[0], nil
	}
	const listed = 10
	return nil, fmt.Errorf("%d plans have a task %q; add --plan with one of %s", len(plans), id,
		joinDisplayNames(plans[max(0, len(plans)-listed):]))
}

// renderText writes the whole report for a terminal, or only the task that was asked for.
func renderText(w io.Writer, r rendering) error {
	if t := r.task; t != nil {
		return export.Task(w, r.report, t.project, t.plan, t.task, r.style)
	}
	return export.Text(w, r.report, r.style)
}
