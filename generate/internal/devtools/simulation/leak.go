package main

import "strings"

// The kinds of text that hold a marker.
const (
	branchNameText = "branch name"
	titleText      = "session title"
	subjectText    = "commit subject"
	pathText       = "path"
	planText       = "plan text"
)

// marker is a unique word in some text of a branch.
type marker struct {
	text        string
	kind        string
	branch      *branch
	isDisclosed bool // a save listed it, or another branch published it
}

// newMarker returns a pronounceable word, which masking leaves unchanged.
func (s *story) newMarker(b *branch, kind string) string {
	var word strings.Builder
	for range 4 {
		word.WriteByte(pick(s, []byte("bdfgklmnprstvz")))
		word.WriteByte(pick(s, []byte("aeiou")))
	}
	s.markers = append(s.markers, &marker{text: word.String(), kind: kind, branch: b})
	return word.String()
}

func (s *story) discloseMarkers(isDisclosed func(*marker) bool) {
	for _, each := range s.markers {
		each.isDisclosed = each.isDisclosed || isDisclosed(each)
	}
}

// checkLeaks searches every object of the remote, reachable or not, for the text of branches that were never pushed.
func (s *story) checkLeaks() {
	private := filter(s.markers, func(each *marker) bool { return !each.isDisclosed && !each.branch.isDisclosed })
	if len(private) == 0 {
		return
	}
	objects := strings.ToLower(s.runGit(s.forge, s.remote, "cat-file", "--batch-all-objects", "--batch").stdout)
	var leaked []string
	for _, each := range private {
		if strings.Contains(objects, each.text) {
			leaked = append(leaked, each.kind+" "+each.text)
		}
	}
	if len(leaked) > 0 {
		s.addFailure("leak", "expected no unpushed text on the remote, actual: %s", strings.Join(leaked, ", "))
	}
}
