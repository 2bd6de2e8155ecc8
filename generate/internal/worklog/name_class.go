package worklog

import (
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
)

// This file classifies names, which may be hidden. A withheld name must keep each class: see placeholder.go.

// planningSkills are the skills with which Superpowers designs a change and writes its plan.
var planningSkills = []string{"brainstorming", "writing-plans"}

// FindPlanningSkill returns the planning skill that skill names, without any namespace, or "" if it names none.
func FindPlanningSkill(skill string) string {
	name := namekey.Display(skill)
	name = name[strings.LastIndexAny(name, ":/")+1:]
	if slices.Contains(planningSkills, name) {
		return name
	}
	return ""
}

// IsMarkdown reports whether file is the path of a Markdown document.
func IsMarkdown(file string) bool { return path.Ext(namekey.Display(file)) == ".md" }
