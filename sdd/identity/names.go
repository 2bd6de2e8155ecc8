package identity

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

var datePrefix = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// HaveCompatibleDates reports false if the file names of both paths start with a date, and the dates differ.
// Such files are two plans even if one was copied from the other, unless a move is on record.
func HaveCompatibleDates(a, b string) bool {
	first, second := datePrefix.FindString(path.Base(a)), datePrefix.FindString(path.Base(b))
	return first == "" || second == "" || first == second
}

// FindRemovedID returns an id for a task that its plan no longer lists: id itself, unless another task has taken it.
func FindRemovedID(id string, isTaken func(string) bool) string {
	if !isTaken(id) {
		return id
	}
	return findFreeName(id+"-removed", "", isTaken)
}

// FindReplacedPath returns a path for a plan that another has overwritten at name.
func FindReplacedPath(name string, isTaken func(string) bool) string {
	extension := path.Ext(name)
	return findFreeName(strings.TrimSuffix(name, extension)+" (replaced", ")"+extension, isTaken)
}

func findFreeName(prefix, suffix string, isTaken func(string) bool) string {
	name := prefix + suffix
	for number := 2; isTaken(name); number++ {
		name = prefix + "-" + strconv.Itoa(number) + suffix
	}
	return name
}
