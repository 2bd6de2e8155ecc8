package generate

import (
	"fmt"
	"slices"
	"strings"

	"octimings/generate/internal/measure"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// gather puts in the report the projects in which its filter found something,
// or all of them if it found nothing. A name that exists nowhere is probably mistyped.
func gather(r *report.Report, results []measure.Result) error {
	f := &r.Filter
	switch {
	case f.Plan != "" && !slices.ContainsFunc(results, func(p measure.Result) bool { return p.HasPlan }):
		return fmt.Errorf("no plan matches --plan %q; --format text, without filters, lists the plans", f.Plan)
	case f.Branch != "" && !slices.ContainsFunc(results, func(p measure.Result) bool { return p.HasBranch }):
		return fmt.Errorf("no recorded work matches --branch %q; --format text, without filters, lists the branches", f.Branch)
	case f.Person != "" && !slices.ContainsFunc(results, func(p measure.Result) bool { return p.HasPerson }):
		return fmt.Errorf("no work was saved by --person %q; --format text, without filters, lists the people", f.Person)
	}
	var all []*report.Project
	var plans []string
	for _, p := range results {
		all = append(all, p.Project)
		if *f == (report.Filter{}) || p.Sessions > 0 || len(p.Commits) > 0 || f.Plan != "" && len(p.Plans) > 0 {
			r.Projects = append(r.Projects, p.Project)
		}
		for _, plan := range p.Plans {
			plans = append(plans, plan.Path)
		}
	}
	if len(r.Projects) == 0 {
		r.Projects = all
	}
	if f.Plan == "" {
		return nil
	}
	slices.Sort(plans)
	switch plans = slices.Compact(plans); len(plans) {
	case 0:
		return fmt.Errorf("--plan %q has no work within the other filters; leave one of them out", f.Plan)
	case 1:
		f.Plan = plans[0]
		return nil
	}
	return fmt.Errorf("--plan %q matches %d plans; name one of %s", f.Plan, len(plans),
		joinDisplayNames(plans[:min(10, len(plans))]))
}

// joinDisplayNames lists names for an error message, without the hashes of hidden names.
func joinDisplayNames(names []string) string {
	displayNames := make([]string, len(names))
	for i, name := range names {
		displayNames[i] = namekey.Display(name)
	}
	return strings.Join(displayNames, ", ")
}
