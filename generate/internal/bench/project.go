package main

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"time"

	"octimings/generate/internal/demo/actor"
	"octimings/generate/internal/demo/gitrepo"
	"octimings/generate/internal/opencode/mockdb"
)

const (
	coderFile = ".opencode/agents/coder.md"
	branch    = "feature/last" // on which a programme's last plan runs, in a worktree
)

// habit follows the mix of tools in published sessions.
var habit = actor.Habit{Read: 28, Search: 12, Edit: 21, Test: 38, Query: 1, Slips: 0.05}

// project is one checkout whose history is being made up.
type project struct {
	*actor.Stage
	db           *mockdb.DB
	schema       mockdb.Schema
	record       *mockdb.Project
	tree         *gitrepo.Tree
	now          time.Time
	firstSession string
}

// open starts a top-level session.
func (p *project) open(title string) *actor.Actor {
	place := actor.Place{Dir: filepath.ToSlash(p.tree.Dir), Focus: "src/main.go"}
	for i := range 200 {
		place.Files = append(place.Files, fmt.Sprintf("src/module%d.go", i))
		place.Patterns = append(place.Patterns, fmt.Sprint("Handler", i%30))
	}
	if p.firstSession == "" {
		p.tree.Commit(p.now, "Define the coder", gitrepo.Files{coderFile: "---\nmode: subagent\n---\nImplement one task.\n"})
	}
	a := p.Cast(p.record.SessionAt(p.now, title), actor.Large, place)
	a.Directory = place.Dir
	p.firstSession = cmp.Or(p.firstSession, a.ID)
	return a
}

func planName(number int) string { return fmt.Sprintf("2026-12-07-part-%03d", number) }

// programme runs tasks in plans of perPlan. Effort scales each subagent's steps.
func (p *project) programme(tasks, perPlan int, effort float64) {
	for number := 1; tasks > 0; number, tasks = number+1, tasks-perPlan {
		last := tasks <= perPlan
		if last {
			p.tree = p.tree.Worktree(p.now, filepath.Join(p.tree.Dir, ".worktrees", "last"), branch)
			p.record.Worktree(filepath.ToSlash(p.tree.Dir))
		}
		p.plan(number, min(tasks, perPlan), effort, last)
	}
}

// plan writes a plan and runs it. Its ledger is deleted at the end unless kept.
func (p *project) plan(number, tasks int, effort float64, keep bool) {
	c := p.open(fmt.Sprint("Execute part ", number))
	file, workspace := "docs/superpowers/plans/"+planName(number)+".md", ".superpowers/sdd/"+planName(number)
	text := fmt.Sprintf("# Part %d Implementation Plan\n", number)
	for n := 1; n <= tasks; n++ {
		text += fmt.Sprintf("\n### Task %d: Component %d.%[1]d\n\n- [ ] **Step 1: Write it**\n\n```go\n%[3]s\n```\n", n, number, p.Text(2500, 6000))
	}
	p.tree.Commit(p.now, "Plan "+planName(number), gitrepo.Files{file: text})
	ledgerFile, ledger := path.Join(workspace, "progress.md"), "# SDD ledger — plan: "+file+"\n"
	read := c.Read(file)
	read.Output = text
	c.Prompt("Execute " + file)
	c.Do(read)
	c.Do(c.Write(ledgerFile, ledger))

	for n := 1; n <= tasks; n++ {
		send := func(agent string, model actor.Model, description string, low, high int) mockdb.Call {
			description = fmt.Sprintf(description, n)
			prompt := fmt.Sprintf("%s\n\nRead %s/task-%d-brief.md first.\n\n%s", description, c.Path(workspace), n, p.Text(1500, 4000))
			return c.Dispatch(agent, model, description, prompt, func(a *actor.Actor) {
				a.Work(int(effort*float64(low+p.IntN(high-low))), habit)
				a.Say("Done.")
			})
		}
		c.Place.Focus = fmt.Sprintf("src/part%d/component%d.go", number, n)
		base := p.tree.Short()
		c.Do(send("coder", actor.Medium, "Implement Task %d", 80, 240))
		c.Do(send("general", actor.Subscription, "Review Task %d (spec)", 20, 60),
			send("general", actor.Subscription, "Review Task %d (quality)", 20, 60))
		if p.Chance(0.4) {
			c.Do(send("coder", actor.Medium, "Fix Task %d review findings", 30, 70))
			c.Do(send("general", actor.Subscription, "Re-review Task %d fix round 1", 10, 30))
		}
		head := p.tree.Commit(c.Now, "Add "+c.Place.Focus, gitrepo.Files{c.Place.Focus: p.Text(1500, 6000)})
		line := fmt.Sprintf("Task %d: complete (commits %s..%s, review clean)", n, base, head)
		ledger += line + "\n"
		c.Do(c.Shell("echo '" + line + "' >> " + ledgerFile))
		if p.Chance(0.25) {
			c.Do(c.Ask("Go on?", p.Seconds(3600*effort, 20_000*effort)))
		}
	}
	if keep {
		p.tree.Put(c.Now, ledgerFile, ledger)
	} else {
		c.Do(c.Shell("rm -rf " + workspace))
	}
	c.Say("The plan is done.")
	p.now = c.Now.Add(p.Seconds(30_000*effort, 50_000*effort))
}
