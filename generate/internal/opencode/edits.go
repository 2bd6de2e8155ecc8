package opencode

import (
	"bytes"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
)

// listFileEdits returns the files that a successful write, edit or patch changed. The lines are
// as OpenCode counted them, or failing that from the arguments.
func listFileEdits(call *history.Call, state data, patch string) []history.FileEdit {
	edits := []history.FileEdit{{Path: call.Path}}
	switch input := state.get("input"); call.Kind {
	case fact.PatchTool:
		edits = parsePatch(patch)
	case fact.WriteTool: // what it overwrote is not recorded
		edits[0].Added = plus(0, countLines(input.GetStringBytes("content")))
	default:
		for _, edit := range append([]*fastjson.Value{input.Value}, input.GetArray("edits")...) {
			removed, added := differingLines(edit.GetStringBytes("oldString"), edit.GetStringBytes("newString"))
			edits[0].Added, edits[0].Removed = plus(edits[0].Added, added), plus(edits[0].Removed, removed)
		}
	}
	counted := state.GetArray("metadata", "files")
	if diff := state.Get("metadata", "filediff"); counted == nil && diff != nil {
		counted = append(counted, diff)
	}
	if len(counted) == len(edits) && len(edits) > 0 && counted[0].Exists("additions") {
		for i, file := range counted {
			edits[i].Added, edits[i].Removed = plus(0, file.GetInt("additions")), plus(0, file.GetInt("deletions"))
		}
	}
	return edits
}

// parsePatch returns the files of a patch, in order. A moved file has its new path.
func parsePatch(patch string) (edits []history.FileEdit) {
	for line := range strings.Lines(patch) {
		last := len(edits) - 1
		switch {
		case strings.HasPrefix(line, "*** ") && patchHeader.MatchString(line):
			verb, path, _ := strings.Cut(line, ": ")
			if verb != "*** Move to" || last < 0 {
				edits = append(edits, history.FileEdit{})
			}
			edits[len(edits)-1].Path = strings.Clone(strings.TrimSpace(path))
		case last >= 0 && line[0] == '+':
			edits[last].Added++
		case last >= 0 && line[0] == '-':
			edits[last].Removed++
		}
	}
	return edits
}

func countLines(text []byte) int {
	return bytes.Count(text, []byte("\n")) + rank(len(text) > 0 && text[len(text)-1] != '\n')
}

// differingLines counts the lines of two texts, less those with which both begin or
// end. An edit quotes those only to find its place.
func differingLines(a, b []byte) (inA, inB int) {
	const usualEdit = 64 // lines, which are then stack-allocated
	x := slices.AppendSeq(make([][]byte, 0, usualEdit), bytes.Lines(a))
	y := slices.AppendSeq(make([][]byte, 0, usualEdit), bytes.Lines(b))
	same := func(p, q []byte) bool { return bytes.Equal(bytes.TrimRight(p, "\n"), bytes.TrimRight(q, "\n")) }
	for len(x) > 0 && len(y) > 0 && same(x[0], y[0]) {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && same(x[len(x)-1], y[len(y)-1]) {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return len(x), len(y)
}
