package generate_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

// This file holds what the tests of commits add to a story.

// startCart commits a plan of two tasks by hand, and makes the branch "cart". The session takes it up, at a cost.
func (s *story) startCart(cost float64) *story {
	s.Commit("shop", ".gitignore", ".superpowers/\n.worktrees/\n")
	s.Commit("shop", cartPlanFile, "# Cart\n\n### Task 1: Totals\n\n### Task 2: Taxes\n")
	s.byHand("checkout -b cart")
	return s.step(cost, mockdb.Read(s.Path("shop/"+cartPlanFile), ""), s.writing(cartLedger, "# SDD ledger — plan: "+cartPlanFile+"\n"))
}

const cartLedger = ".superpowers/sdd/cart/progress.md"

// writing writes a file of the checkout, and returns the call that did it.
func (s *story) writing(file, text string) mockdb.Call {
	s.Write("shop/"+file, text)
	return mockdb.Call{Tool: "write", Input: mockdb.Input{"filePath": s.Path("shop/" + file), "content": text}}
}

// numbered is a text of so many lines, none like those of another file.
func numbered(file string, lines int) (text string) {
	for n := range lines {
		text += fmt.Sprintln(file, n)
	}
	return text
}

// write makes a file so many lines long.
func (s *story) write(cost float64, file string, lines int) *story {
	return s.step(cost, s.writing(file, numbered(file, lines)))
}

// commit commits all changes in one recorded call.
func (s *story) commit(cost float64, options string) *story {
	return s.byAgent(cost, "add -A", "commit "+options)
}

// send dispatches a subagent, which acts out a part of the story.
func (s *story) send(description string, part func()) *story {
	controller := s.session
	s.step(0, mockdb.Dispatch(description, func(child *mockdb.Session) {
		s.session, s.Now = child, child.Now.Unix()
		part()
		s.session = controller
	}))
	return s
}

// cite notes in the ledger that a task is complete, with the range between two revisions.
func (s *story) cite(task, from, to string) *story {
	line := fmt.Sprintf("Task %s: complete (commits %s..%s, review clean)", task, s.short(from), s.short(to))
	before, _ := os.ReadFile(s.Path("shop/" + cartLedger))
	s.Write("shop/"+cartLedger, string(before)+line+"\n")
	return s
}

func (s *story) short(revision string) string { return s.Git("shop", "rev-parse", "--short", revision) }

// twoTasks costs $1 of overhead, which goes to the first commit,
// $6 for 10 lines of task 1, and $24 for the two commits and 25 lines of task 2.
func (s *story) twoTasks() *story {
	s.startCart(1)
	s.send("Implement Task 1", func() { s.write(2, "src/cart/totals.go", 10).commit(0, "-qm Totals") })
	s.send("Review Task 1", func() { s.step(4) })
	s.send("Implement Task 2", func() { s.write(8, "src/tax/rates.go", 20).commit(0, "-m Taxes") })
	return s.send("Fix Task 2 review findings", func() { s.write(16, "src/tax/rates.go", 25).commit(0, "-qm Rounding") })
}

// moveMain commits to main by hand, and comes back.
func (s *story) moveMain() *story {
	s.byHand("checkout main")
	s.Commit("shop", "other.txt", "Meanwhile\n")
	return s.byHand("checkout cart")
}

// forgetAll leaves git with nothing but what its branches lead to.
func (s *story) forgetAll() *story {
	s.Must(os.Chtimes(s.Path("shop/.git/description"), mockdb.Start, mockdb.Start)) // it now tells the repository's age

	return s.byHand("reflog expire --expire=all --all", "gc -q --prune=now")
}

// inRange reports on a range.
func inRange(o generate.Options, revisions string) generate.Options {
	o.Commits = revisions
	return o
}

// wantCommits checks a report's commits, each worded as "SUBJECT TASKS LINES COST", and the sums that always hold.
func wantCommits(t *testing.T, o generate.Options, want ...string) *report.Project {
	t.Helper()
	p := only(t, o)
	var got []string
	byFolder, byCommit := p.Code.UncommittedCost.Plus(p.Code.OtherFilesCost), p.Code.UncommittedCost
	for _, c := range p.Commits {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(c.Subject, " ", c.Tasks, " ", c.Size(), " ", c.Spent())), " "))
		byCommit = byCommit.Plus(c.Cost)
	}
	for _, f := range p.Code.Folders {
		byFolder = byFolder.Plus(f.Cost)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("commits of %q (-want +got):\n%s", o.Commits, diff)
	}
	near(t, "folders and the rest", byFolder.Total(), p.Cost.Total())
	near(t, "commits and the rest", byCommit.Total(), p.Cost.Total())
	return p
}

// wantLines checks what the first plan's tasks, and then the plan, have committed.
func wantLines(t *testing.T, p *report.Project, want ...string) {
	t.Helper()
	var got []string
	for _, task := range p.Plans[0].Tasks {
		got = append(got, task.Summary())
	}
	if diff := cmp.Diff(want, append(got, p.Plans[0].Summary())); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}
