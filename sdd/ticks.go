package sdd

import (
	"slices"
	"strings"

	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// unticked removes the ticks from a plan's text.
var unticked = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]")

// logTicks dates the ticks in a passage that a call put in a plan. A tick that
// the plan no longer has is left out. A step belongs to the task whose heading
// is above it in the passage, or else to the one task that the passage fits.
func (c *controller) logTicks(k *knownPlan, passage string) {
	if k.Ticks() == 0 {
		return
	}
	headed := plan.Parse(passage).Tasks
	for _, written := range headed {
		if tasks, isPart := k.Find(words.Ref{From: written.ID}); len(tasks) == 1 && !isPart {
			task := tasks[0]
			c.logSteps(k, task, written.Text)
			if written.Marked && k.Tasks[task].Marked {
				k.record(task).log(c.now, func(f *facts) { f.marked = true })
			}
		}
	}
	if len(headed) > 0 {
		passage, _, _ = strings.Cut("\n"+passage, "\n#")
	}
	for _, task := range c.tasksHolding(k, passage) {
		c.logSteps(k, task, passage)
	}
}

// tasksHolding is the one task that has every step ticked in a passage. Where several do,
// it is the one that has the whole passage, or else the controller's.
func (c *controller) tasksHolding(k *knownPlan, passage string) []int {
	ticked, text := tickedSteps(passage), unticked.Replace(strings.TrimSpace(passage))
	if len(ticked) == 0 {
		return nil
	}
	return best(len(k.Tasks), func(i int) float64 {
		task := k.Tasks[i]
		if !k.isInUse(i) || slices.ContainsFunc(ticked, func(step string) bool { return stepIndex(task, step) < 0 }) {
			return 0
		}
		const forSteps, forWholePassage, forTaskInHand = 1, 2, 1
		hasPassage := strings.Contains(unticked.Replace(task.Text), text)
		inHand := k == c.plan && slices.Contains(c.tasks, i)
		return forSteps + forWholePassage*score(hasPassage) + forTaskInHand*score(inHand)
	})
}

func (c *controller) logSteps(k *knownPlan, task int, passage string) {
	for _, step := range tickedSteps(passage) {
		if i := stepIndex(k.Tasks[task], step); i >= 0 && k.Tasks[task].Ticked > 0 {
			k.record(task).log(c.now, func(f *facts) {
				f.steps = union(f.steps, []int{i})
				f.ticked = min(len(f.steps), k.Tasks[task].Ticked)
			})
		}
	}
}

// tickedSteps lists the text after each tick. An edit may hold only the start of it.
func tickedSteps(passage string) (steps []string) {
	for line := range strings.Lines(strings.ReplaceAll(passage, "[X]", "[x]")) {
		if _, step, _ := strings.Cut(line, "[x]"); strings.TrimSpace(step) != "" {
			steps = append(steps, strings.TrimSpace(step))
		}
	}
	return steps
}

func stepIndex(task plan.Task, start string) int {
	return slices.IndexFunc(task.Steps, func(step string) bool { return strings.HasPrefix(step, start) })
}
