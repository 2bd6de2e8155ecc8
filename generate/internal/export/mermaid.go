package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"octimings/generate/internal/report"
)

const (
	ganttBars  = 30 // keeps the diagram readable, and far below Mermaid's 50,000 characters
	ganttTasks = 15 // more tasks than this, over several plans, would be slivers
)

type ganttBar struct {
	section string // empty to stay in the one before
	label   string // begins with a word of ours, since Mermaid reads some first words as commands
	tag     string
	report.Extent
}

// gantt draws the tasks that had work or, if there are too many, their plans.
func gantt(r *report.Report, plans []*report.Plan) string {
	bars := taskBars(plans)
	title := "Tasks"
	if coarse := planBars(plans); len(coarse) > 1 && len(bars) > ganttTasks {
		bars, title = coarse, "Plans"
	}
	if len(bars) == 0 {
		return ""
	}
	if len(bars) > ganttBars {
		bars, title = bars[len(bars)-ganttBars:], fmt.Sprintf("The last %d %s", ganttBars, strings.ToLower(title))
	}
	var b strings.Builder
	b.WriteString("```mermaid\n")
	if bars[0].section != "" {
		b.WriteString("%%{init: {\"gantt\": {\"leftPadding\": 170}}}%%\n")
	}
	fmt.Fprintf(&b, "gantt\n  title %s, from first to last activity (%s)\n  dateFormat YYYY-MM-DD HH:mm:ss\n  axisFormat %s\n  todayMarker off\n",
		title, ganttText(r.Zone, 40), axisFormat(bars))
	for _, bar := range bars {
		if bar.section != "" {
			fmt.Fprintf(&b, "  section %s\n", bar.section)
		}
		// A length in place of an end stays right when the clocks go back.
		fmt.Fprintf(&b, "  %s :%s%s, %.0fs\n", bar.label, when(bar.tag != "", bar.tag+", "),
			bar.Start.In(r.Location).Format(time.DateTime), max(1, seconds(bar.End-bar.Start)))
	}
	return b.String() + "```"
}

func taskBars(plans []*report.Plan) []ganttBar {
	tags := map[report.Status]string{report.Complete: "done", report.InProgress: "active", report.Blocked: "crit"}
	var bars []ganttBar
	for _, plan := range plans {
		section := when(len(plans) > 1, cmp.Or(ganttText(plan.Title, 26), "Plan"))
		for i := range plan.Tasks {
			if task := &plan.Tasks[i]; task.Start != 0 {
				bars = append(bars, ganttBar{section, join(" ", "Task", ganttText(task.ID+dot+task.Title, 40)), tags[task.Status], task.Extent})
				section = ""
			}
		}
	}
	return bars
}

func planBars(plans []*report.Plan) []ganttBar {
	var bars []ganttBar
	for _, plan := range plans {
		if plan.Start != 0 && !plan.NoRecord {
			tag := cmp.Or(when(plan.Progress.Blocked > 0, "crit"), when(plan.Progress.InProgress+plan.Progress.Pending > 0, "active"), "done")
			bars = append(bars, ganttBar{"", "Plan" + dot + ganttText(plan.Title, 40), tag, plan.Extent})
		}
	}
	slices.SortStableFunc(bars, func(a, b ganttBar) int { return cmp.Compare(a.Start, b.Start) })
	return bars
}

// axisFormat tells ticks apart over the time that the bars span.
func axisFormat(bars []ganttBar) string {
	start, end := bars[0].Start, bars[0].End
	for _, bar := range bars {
		start, end = min(start, bar.Start), max(end, bar.End)
	}
	switch span := time.Duration(end-start) * time.Millisecond; {
	case span < 10*time.Minute:
		return "%H:%M:%S"
	case span < 20*time.Hour:
		return "%H:%M"
	case span < 8*24*time.Hour:
		return "%a %H:%M"
	default:
		return "%b %d"
	}
}

// ganttText keeps the characters that mean nothing to Mermaid, whose Gantt has no way to escape the others.
func ganttText(s string, width int) string {
	s = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(".,'()/+-_?!·–—’", r) {
			return r
		}
		return ' '
	}, s)
	return clip(strings.Join(strings.Fields(s), " "), width)
}
