package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// worktree is the main checkout of a machine, or a linked worktree.
type worktree struct {
	machine      *machine
	directory    string
	branch       *branch
	isAgentMade  bool        // a recorded command created it, so sessions of the main checkout also work in it
	pendingEdits []*fileEdit // edits that no commit holds yet, including a person's
	ledgers      map[string]*ledger
}

// fileEdit is the change of one file by one action.
type fileEdit struct {
	path      string // relative to the worktree
	isNew     bool
	lineCount int     // added plus removed, at least 1
	commit    *commit // nil while it is uncommitted
}

func (w *worktree) resolvePath(path string) string { return filepath.Join(w.directory, path) }

// readFile returns the content of path, or "" if it does not exist.
func (w *worktree) readFile(path string) string {
	content, err := os.ReadFile(w.resolvePath(path))
	if !os.IsNotExist(err) {
		abortOnError(err)
	}
	return string(content)
}

func (w *worktree) hasFile(path string) bool {
	_, err := os.Stat(w.resolvePath(path))
	return err == nil
}

// isReachableFrom reports whether a session that started in directory may work in w.
func (w *worktree) isReachableFrom(directory string) bool {
	return directory == w.directory || w.isAgentMade && directory == w.machine.checkout.directory
}

func (change fileChange) formatOldText() string {
	return change.contextLine + strings.Join(change.removedLines, "")
}

func (change fileChange) formatNewText() string {
	return change.contextLine + strings.Join(change.addedLines, "")
}

// newSourcePath returns the path of a new file that belongs to the current branch.
func (a *actor) newSourcePath() string {
	b := a.worktree.branch
	path := pick(a.story, []string{"src/", "lib/"}) + a.newMarker(b, pathText) + ".js"
	b.files = append(b.files, path)
	return path
}

// choosePath returns the shared file, an existing file of the current branch, or a new one.
func (a *actor) choosePath() string {
	existing := filter(a.worktree.branch.files, a.worktree.hasFile)
	switch {
	case a.drawChance(30):
		return sharedFile
	case len(existing) > 0 && a.drawChance(35):
		return pick(a.story, existing)
	}
	return a.newSourcePath()
}

// editRandomFiles changes one file, or several with one patch.
func (a *actor) editRandomFiles() {
	paths := []string{a.choosePath()}
	if a.drawChance(25) {
		paths = append(paths, a.choosePath(), a.newSourcePath())
		slices.Sort(paths)
	}
	a.editFiles(slices.Compact(paths)...)
	if a.features.identicalText && !a.worktree.hasFile(identicalFile) && a.drawChance(50) {
		a.writeContent(identicalFile, "")
	}
}

// editFiles adds unique lines to each of paths with one tool call.
func (a *actor) editFiles(paths ...string) {
	var changes []fileChange
	var edits []*fileEdit
	var descriptions []string
	for _, path := range paths {
		change := a.generateChange(path)
		lineCount := len(change.addedLines) + len(change.removedLines)
		changes = append(changes, change)
		edits = append(edits, &fileEdit{path: path, isNew: change.isNew, lineCount: lineCount})
		descriptions = append(descriptions, fmt.Sprintf("%s (%d lines)", path, lineCount))
	}
	verb, tool := "patch", any(patchTool{changes})
	switch {
	case len(changes) > 1:
	case changes[0].isNew:
		verb, tool = "write", writeTool{changes[0].path, changes[0].formatNewText()}
	default:
		verb, tool = "edit", editTool{changes[0]}
	}
	call := a.perform(verb+" "+strings.Join(descriptions, ", "), func() any {
		for index, change := range changes {
			content := a.worktree.readFile(paths[index])
			content = strings.Replace(content, change.formatOldText(), change.formatNewText(), 1)
			abortOnError(writeFile(change.path, content))
		}
		return tool
	})
	call.edits = edits
	a.worktree.pendingEdits = append(a.worktree.pendingEdits, edits...)
}

func (a *actor) generateChange(path string) fileChange {
	change := fileChange{path: a.worktree.resolvePath(path), isNew: !a.worktree.hasFile(path)}
	for range 1 + a.random.IntN(6) {
		change.addedLines = append(change.addedLines, fmt.Sprintf("export const value%d = true;\n", a.nextSerial()))
	}
	lines := slices.Collect(strings.Lines(a.worktree.readFile(path)))
	switch {
	case path == sharedFile:
		change.contextLine = formatRegionHeader(a.worktree.branch.region)
	case !change.isNew:
		change.contextLine = lines[0]
		change.removedLines = lines[1:min(len(lines), 1+a.random.IntN(3))]
	}
	return change
}

// writeContent creates or overwrites path.
func (a *actor) writeContent(path, content string) {
	edit := &fileEdit{path: path, isNew: !a.worktree.hasFile(path), lineCount: max(1, strings.Count(content, "\n"))}
	call := a.perform("write "+path, func() any {
		abortOnError(writeFile(a.worktree.resolvePath(path), content))
		return writeTool{a.worktree.resolvePath(path), content}
	})
	if !strings.HasPrefix(path, ledgerRoot) {
		call.edits = []*fileEdit{edit}
		a.worktree.pendingEdits = append(a.worktree.pendingEdits, edit)
	}
}
