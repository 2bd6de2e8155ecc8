package generate_test

import (
	"io"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode/mockdb"
)

func TestPathsInGitCommandsAreMappedOnce(t *testing.T) {
	box := gittest.New(t)
	box.Init("moved/shop")
	database := mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
		s := db.Project(box.Path("shop")).Session("Work")
		s.Step(mockdb.Step{Calls: []mockdb.Call{mockdb.Bash("git worktree add -b topic '"+box.Path("beside")+"'", time.Second)}})
		s.Step(mockdb.Step{Cost: 1, Calls: []mockdb.Call{mockdb.Read(box.Path("beside/a.go"), "")}})
	})
	var out strings.Builder
	err := generate.Run(t.Context(), generate.Options{Databases: []string{database}, All: true, Branch: "topic", Format: "json",
		Moves: []generate.Move{{Old: box.Root, New: box.Path("moved")}}, Zone: time.UTC, IdleThreshold: time.Minute, Stdout: &out, Stderr: io.Discard})
	if err != nil || !strings.Contains(out.String(), `"path":"a.go"`) {
		t.Errorf("the work in the removed worktree is not on its branch: %v", err)
	}
}

// story is a repository and its sessions on one clock. Each thing that happens takes a minute.
type story struct {
	*gittest.Sandbox
	project *mockdb.Project
	session *mockdb.Session
}

// tell plays a story in the repository "shop", and returns the options that report on it.
func tell(t *testing.T, script func(*story)) generate.Options {
	s := &story{Sandbox: gittest.New(t)}
	s.Now = mockdb.Start.Unix()
	s.Init("shop")
	return options(t, mockdb.Temp(t, mockdb.V1, func(db *mockdb.DB) {
		s.project = db.Project(s.Path("shop"))
		script(s.begin())
	}))
}

// begin starts a new session.
func (s *story) begin() *story {
	s.Now += 60
	s.session = s.project.SessionAt(time.Unix(s.Now, 0), "Work")
	return s
}

func (s *story) prompt() *story {
	s.session.Now = time.Unix(s.Now+1, 0)
	s.session.Prompt("Next")
	return s
}

func (s *story) step(cost float64, calls ...mockdb.Call) *story {
	s.session.Now = time.Unix(s.Now+2, 0)
	step := paid(cost, calls...)
	if cost == 0 {
		step.Tokens = mockdb.Tokens{} // free, not unpriced
	}
	s.session.Step(step)
	s.Now = max(s.Now+60, s.session.Now.Unix()+1)
	return s
}

// editing changes a file of the checkout, and returns the call that did it.
func (s *story) editing(file string) mockdb.Call {
	s.Write("shop/"+file, time.Unix(s.Now, 0).String())
	return mockdb.Call{Tool: "write", Input: mockdb.Input{"filePath": s.Path("shop/" + file)}}
}

func (s *story) edit(cost float64, file string) *story { return s.step(cost, s.editing(file)) }

// byHand runs git commands that no session records.
func (s *story) byHand(commands ...string) *story {
	for _, command := range commands {
		s.Git("shop", strings.Fields(command)...)
	}
	s.Now += 60
	return s
}

// byAgent runs git commands in one recorded shell call.
func (s *story) byAgent(cost float64, commands ...string) *story {
	call := mockdb.Bash("git "+strings.Join(commands, " && git "), time.Second)
	s.Now += 12 // the call runs after a reply of ten seconds
	for _, command := range commands {
		call.Output += s.Git("shop", strings.Fields(command)...) + "\n"
	}
	s.Now -= 12
	return s.step(cost, call)
}

// forget drops from the reflog what no branch leads to, as "git gc" does after a month.
const forget = "reflog expire --expire=never --expire-unreachable=all --all"

func TestTheBranchOfWork(t *testing.T) {
	type costs = map[string]float64
	commitOnNew := []string{"checkout -b topic", "add .", "commit -m Work"}
	for name, c := range map[string]struct {
		script func(*story)
		want   costs
	}{
		"made afterwards by the agent": {func(s *story) { s.step(1).edit(2, "a").step(4).byAgent(8, commitOnNew...).step(16) }, costs{"topic": 31}},
		"made afterwards by hand":      {func(s *story) { s.step(1).edit(2, "a").step(4).byHand(commitOnNew...) }, costs{"topic": 7}},
		"made in a later session": {func(s *story) { s.edit(1, "a").begin().step(2).begin().byAgent(4, commitOnNew...) },
			costs{"topic": 5, "main": 2}},
		"changed through the shell": {func(s *story) {
			s.Write("shop/a", "")
			s.step(1, mockdb.Bash("touch a", time.Second)).byAgent(2, "checkout -qb topic", "add .", "commit -qm Work", "checkout -q main")
		}, costs{"topic": 3}},
		"by subagents": {func(s *story) {
			s.step(1, mockdb.Dispatch("Write", func(child *mockdb.Session) { child.Step(paid(2, s.editing("a"))) }))
			s.step(4, mockdb.Dispatch("Review", func(child *mockdb.Session) { child.Step(paid(8)) })).byHand(commitOnNew...)
		}, costs{"topic": 15}},
		"designed in an earlier turn": {func(s *story) { s.step(1).prompt().edit(2, "a").byHand(commitOnNew...) }, costs{"topic": 3}},
		"asked before work on an old branch": {func(s *story) {
			s.byHand("checkout -b topic").step(1).byHand("checkout main").prompt().edit(2, "a").byHand("add .", "commit -m Work")
		}, costs{"topic": 1, "main": 2}},
		"two branches in turn": {func(s *story) {
			s.edit(1, "a").byAgent(2, commitOnNew...).step(4).prompt().step(8).edit(16, "b").byAgent(32, "checkout -b next", "add .", "commit -m More")
		}, costs{"topic": 7, "next": 56}},
		"left out of the next commit": {func(s *story) {
			s.edit(1, "a").begin().edit(2, "b").byHand("add b", "commit -m Fix").byHand(commitOnNew...)
		}, costs{"topic": 1, "main": 2}},
		"never committed": {func(s *story) { s.edit(1, "a").byHand("checkout -b topic", "commit --allow-empty -m Other") }, costs{"main": 1}},
		"thrown away": {func(s *story) {
			s.edit(1, "README.md").byAgent(2, "restore README.md").begin().edit(4, "README.md").byHand(commitOnNew...)
		}, costs{"main": 3, "topic": 4}},
		"committed while detached": {func(s *story) {
			s.byHand("checkout --detach").edit(1, "a").byHand("add .", "commit -m Work").byHand("switch -c topic")
		}, costs{"topic": 1}},
		"squashed and forgotten": {func(s *story) {
			s.step(1).byHand("checkout -b topic").begin().edit(2, "a").byHand("add .", "commit -m Work").step(4)
			s.byHand("checkout main", "merge --squash topic", "commit -m Squash", "branch -D topic", forget).begin().step(8)
		}, costs{"main": 9, "topic": 6}},
		"made afterwards, squashed and forgotten": {func(s *story) {
			s.edit(1, "a").byHand(commitOnNew...).byHand("checkout main", "merge --squash topic", "commit -m Squash", "branch -D topic", forget)
		}, costs{"topic": 1}},
		"a second branch forgotten whole": {func(s *story) {
			s.byHand("checkout -b topic").edit(1, "a").byAgent(2, "add .", "commit -m Work")
			s.begin().byAgent(4, "checkout -b next").edit(8, "b").byAgent(16, "add .", "commit -m More")
			s.byHand("checkout main", "merge --squash next", "commit -m Squash", "branch -D topic next", forget)
		}, costs{"topic": 3, "next": 28}},
		"renamed from elsewhere, and the name used again": {func(s *story) {
			s.byHand("checkout -b wip").step(1).byHand("checkout main", "branch -m wip topic").byHand("checkout -b wip").begin().step(2)
		}, costs{"topic": 1, "wip": 2}},
		"renamed twice": {func(s *story) {
			s.byHand("checkout -b wip").step(1).byHand("branch -m draft").byHand("checkout main", "branch -m draft topic")
		}, costs{"topic": 1}},
		"in a worktree added through a variable": {func(s *story) {
			s.step(1, mockdb.Bash(`dir="$HOME/trees/cart"; git worktree add -b topic "$dir"`, time.Second))
			s.begin().step(2, mockdb.Read(s.Path("someone/trees/cart/a.go"), ""))
		}, costs{"topic": 3}},
		"in a checkout that was moved": {func(s *story) {
			s.byHand("checkout -b topic").step(1)
			s.Write("shop/.git/opencode", s.project.ID)
			s.Must(os.Rename(s.Path("shop"), s.Path("moved")))
			s.begin().session.Directory = s.Path("moved")
			s.step(2)
		}, costs{"topic": 3}},
	} {
		t.Run(name, func(t *testing.T) {
			got := costs{}
			for _, b := range only(t, tell(t, c.script)).Branches {
				got[b.Name] = b.Cost.Recorded
			}
			if !maps.Equal(got, c.want) {
				t.Errorf("costs by branch %v, want %v", got, c.want)
			}
		})
	}
}
