package measure

import (
	"path"
	"strings"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// planTitleSuffix ends the title of every plan that Superpowers writes.
const planTitleSuffix = " Implementation Plan"

// revealPlanNames returns the path and the title with which the value of --plan is compared. For a hidden name that is
// the real name if value spells it, as the hash proves, and otherwise its display text.
func revealPlanNames(plan *worklog.Plan, value string) (file, title string) {
	file = namekey.Display(plan.Path)
	slashed := path.Clean(strings.ReplaceAll(value, `\`, "/"))
	sibling := path.Join(path.Dir(file), slashed)
	candidates := []string{sibling, sibling + ".md"}
	for suffix, found := slashed, true; found; _, suffix, found = strings.Cut(suffix, "/") {
		candidates = append(candidates, suffix)
	}
	for _, candidate := range candidates {
		if namekey.Equal(plan.Path, candidate) {
			file = candidate
		}
	}
	revealed := worklog.Plan{Path: file, Title: plan.Title}
	for _, candidate := range []string{value, value + planTitleSuffix} {
		remainder := report.RemoveCredentials(candidate, plan.Committed)
		if namekey.Equal(plan.Title, remainder) {
			revealed.Title = candidate
		}
	}
	return file, planTitle(&revealed)
}
