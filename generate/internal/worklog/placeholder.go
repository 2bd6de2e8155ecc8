package worklog

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/namekey"
)

// withheldTitle replaces a session title or a dispatch description that is withheld.
const withheldTitle = "Unpushed work"

// placeholders holds the display text of a withheld name, by text tag.
var placeholders = map[string]string{
	"name:branch": "unpushed branch", "name:Commit": "Unpushed commit", "name:Title": "Unpushed task",
	"name:agent": "unpushed agent", "name:tool": "unpushed tool", "name:skill": "unpushed skill",
}

// makePlaceholder returns what a log stores in place of withheld text other than a path.
func makePlaceholder(text Text) string {
	if text.Tag == "name:Session" {
		return withheldTitle
	}
	if !isIdentifier(text.Tag) {
		return ""
	}
	display := cmp.Or(placeholders[text.Tag], "unpushed")
	if _, isPlan := text.Owner.(*Plan); isPlan && text.Tag == "name:Title" {
		display = "Unpushed plan"
	}
	if text.Tag == "name:skill" {
		display = cmp.Or(FindPlanningSkill(text.Value), display)
	}
	return namekey.Withhold(text.Value, display)
}

// superpowersDirectories are the directory names that Superpowers prescribes. They mark a file as part of a plan.
var superpowersDirectories = []string{"docs", "superpowers", "plans", "specs", ".superpowers", "sdd"}

// planDate matches the date with which the file name of a plan begins.
var planDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d-`)

// makePathPlaceholder returns what a log stores in place of a withheld path. It keeps what figures depend on: the
// identity of each directory, whether the file is Markdown or a lock file, and the date of a plan.
// A directory keeps its name if it is in publicDirectories.
func makePathPlaceholder(file string, isPlan bool, publicDirectories map[string]bool) string {
	segments := strings.Split(file, "/")
	shown := slices.Clone(segments)
	last := len(segments) - 1
	for i, segment := range segments[:last] {
		directory := strings.Join(segments[:i+1], "/")
		if !publicDirectories[directory] && !slices.Contains(superpowersDirectories, segment) {
			shown[i] = namekey.Withhold(directory, "unpushed")
		}
	}
	shown[last] = "unpushed file"
	if isPlan {
		shown[last] = planDate.FindString(path.Base(file)) + "unpushed plan"
	}
	if IsMarkdown(file) {
		shown[last] += ".md"
	}
	if (commits.Change{Path: file}).IsLockFile() {
		shown[last] += ".lock"
	}
	return namekey.Withhold(file, strings.Join(shown, "/"))
}
