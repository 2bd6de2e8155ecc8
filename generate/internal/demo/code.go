package demo

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"octimings/generate/internal/demo/actor"
	"octimings/generate/internal/demo/gitrepo"
)

// This file holds the code base, whose lines are placeholders, and the commits that change it.

const (
	// schemaFile is what every subagent rereads, since nothing documents the data model.
	schemaFile    = "db/schema.sql"
	storeFile     = "internal/store/store.go"
	generatedFile = "internal/store/queries.gen.go"
)

// source is a file that the week begins with.
type source struct {
	path  string
	lines int
}

// What agents read and search for, the most popular first.
var (
	sources = []source{
		{storeFile, 90}, {"internal/api/routes.go", 45}, {"internal/store/fixtures.go", 80}, {"internal/money/money.go", 60},
		{"internal/api/errors.go", 35}, {"internal/clock/clock.go", 30}, {"docs/architecture.md", 110}, {"api/openapi.yaml", 150},
		{"internal/config/config.go", 50}, {"cmd/ferrybook/main.go", 55}, {"internal/jobs/queue.go", 95}, {"internal/api/auth.go", 70},
		{"Makefile", 25}, {"web/confirmation.html", 65}, {"README.md", 40}, {"go.mod", 14},
	}
	patterns = []string{
		"func WithTx", "sailing_id", "ErrNotFound", `money\.Cents`, "type Booking struct", `clock\.Now`,
		"FOR UPDATE", "func Test.*Sailing", "TODO",
	}
)

func sourcePaths() (paths []string) {
	for _, s := range sources {
		paths = append(paths, s.path)
	}
	return paths
}

func (w *week) startingFiles() gitrepo.Files {
	files := gitrepo.Files{
		".gitignore": ".worktrees/\n.superpowers/\n", ".gitattributes": "*.gen.go linguist-generated\n",
		rulesFile: rulesBefore, coderFile: coderBefore, ".opencode/agents/reviewer.md": reviewerDefinition,
	}
	for _, s := range append([]source{{schemaFile, 70}, {generatedFile, 120}, {"go.sum", 60}, {".github/workflows/ci.yml", 35}}, sources...) {
		files[s.path] = w.revised("", s.lines, 0)
	}
	return files
}

// revised returns a text with lines removed from its start and added to its end.
// No two lines are alike, so git counts just those.
func (w *week) revised(text string, added, removed int) string {
	lines := slices.Collect(strings.Lines(text))
	lines = lines[min(removed, len(lines)):]
	for range added {
		w.lines++
		lines = append(lines, fmt.Sprintf("Synthetic line %d of code.\n", w.lines))
	}
	return strings.Join(lines, "")
}

// change is the next commit in a tree.
type change struct {
	*week
	tree  *gitrepo.Tree
	files gitrepo.Files
}

func (w *week) change(tree *gitrepo.Tree) change { return change{w, tree, gitrepo.Files{}} }

// revise adds about so many lines to a file, and removes about so many.
func (c change) revise(file string, added, removed int) change {
	about := func(n int) int { return int(float64(n)*c.Around(1, 1.45) + 0.5) }
	c.files[file] = c.revised(c.tree.Text(file), max(1, about(added)), about(removed))
	return c
}

// wireIn changes a new file once more, and the files that tie it to the rest of the service.
func (c change) wireIn(file string) change {
	c.files[file] = c.revised(c.tree.Text(file), 4, 1)
	switch {
	case path.Dir(file) == "internal/api":
		return c.revise("internal/api/routes.go", 6, 1).revise("api/openapi.yaml", 55, 3)
	case c.Chance(0.5):
		return c.revise(schemaFile, 9, 2).revise(storeFile, 16, 9).revise(generatedFile, 70, 12)
	}
	return c.revise("cmd/ferrybook/main.go", 5, 2)
}

// upgrade changes the dependencies, and so the lock file.
func (c change) upgrade() change { return c.revise("go.mod", 3, 1).revise("go.sum", 46, 18) }

// commit has an actor run git commit, which makes the commit while the call runs.
func (c change) commit(a *actor.Actor, subject string) {
	call := a.Shell(fmt.Sprintf("git add %s && git commit -m %q", strings.Join(slices.Sorted(maps.Keys(c.files)), " "), subject))
	step := a.Draft(call)
	ran := a.Now.Add(step.Wait + step.Think + step.Write + call.Took/2)
	step.Calls[0].Output = c.tree.CommitAloud(ran, subject, c.files)
	a.Step(step)
}
