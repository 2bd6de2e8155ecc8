package main

import (
	"fmt"
	"strings"
)

// actor works in one worktree: an agent within a turn, whose actions are recorded, or a person, whose actions are not.
type actor struct {
	*story
	worktree *worktree
	turn     *turn // nil for a person
	plan     *plan
	task     *task
	isFree   bool // calls cost nothing, because no rule determines which task they belong to
}

func (s *story) newPerson(w *worktree) *actor { return &actor{story: s, worktree: w} }

// newAgent starts a turn in w, in a new session or in the machine's latest one.
func (s *story) newAgent(w *worktree, prompt string) *actor {
	m := w.machine
	var current *session
	if len(m.sessions) > 0 && s.drawChance(50) {
		current = m.sessions[len(m.sessions)-1]
	}
	if current == nil || current.isClosed || !w.isReachableFrom(current.directory) {
		current = &session{label: fmt.Sprintf("s%d", len(m.sessions)+1), directory: w.directory, machine: m}
		current.title = "Work on " + s.newMarker(w.branch, titleText)
		m.sessions = append(m.sessions, current)
	}
	s.now = s.now.Add(callInterval)
	t := &turn{session: current, start: s.now, prompt: prompt}
	current.turns = append(current.turns, t)
	s.narrate("  %s: turn in session %s (%q, started in %s)", m.label, current.label, current.title, current.directory)
	return &actor{story: s, worktree: w, turn: t}
}

// newActor returns an agent or a person with equal probability.
func (s *story) newActor(w *worktree, prompt string) *actor {
	if s.drawChance(50) {
		return s.newPerson(w)
	}
	return s.newAgent(w, prompt)
}

// perform advances the clock, calls action, and records the tool call that action returns if a is an agent.
// For a person, the result is in no record.
func (a *actor) perform(description string, action func() (tool any)) *modelCall {
	a.now = a.now.Add(callInterval)
	call := &modelCall{start: a.now, turn: a.turn, plan: a.plan, task: a.task}
	m := a.worktree.machine
	if a.turn == nil {
		a.narrate("  %s by hand on %s: %s", m.label, a.worktree.branch.name, description)
	} else {
		call.cost = a.drawCost()
		a.calls = append(a.calls, call)
		a.turn.calls = append(a.turn.calls, call)
		m.hasStaleRecords, m.hasUnsavedWork = true, true
		indent := "    "
		if a.turn.parent != nil {
			indent += "  "
		}
		a.narrate("%s$%.2f %s", indent, call.cost, description)
	}
	a.now = a.now.Add(effectDelay)
	call.tool = action()
	a.resetModificationTimes(a.worktree)
	return call
}

// drawCost returns a cost that no other call of the story has.
func (a *actor) drawCost() float64 {
	if a.isFree {
		return 0
	}
	for {
		cents := 1 + a.random.IntN(1999)
		if !a.usedCosts[cents] {
			a.usedCosts[cents] = true
			return float64(cents) / 100
		}
	}
}

// newShellTool returns the record of a command that ran in the actor's worktree.
func (a *actor) newShellTool(command, output string) shellTool {
	switch {
	case a.turn == nil || a.turn.session.directory == a.worktree.directory:
		return shellTool{command: command, output: output}
	case a.drawChance(50):
		return shellTool{command: "cd " + a.worktree.directory + " && " + command, output: output}
	}
	return shellTool{command: command, directory: a.worktree.directory, output: output}
}

// recordShell records a command without running it.
func (a *actor) recordShell(command, output string) {
	a.perform(command, func() any { return a.newShellTool(command, output) })
}

// runGitCommands runs git once for each list of arguments, as a single tool call.
func (a *actor) runGitCommands(commands ...[]string) *modelCall {
	var commandLines []string
	for _, args := range commands {
		commandLines = append(commandLines, formatCommand("git", args))
	}
	script := strings.Join(commandLines, " && ")
	return a.perform(script, func() any {
		var printed strings.Builder
		for _, args := range commands {
			output := a.runGit(a.worktree.machine, a.worktree.directory, args...)
			printed.WriteString(output.stdout + output.stderr)
		}
		return a.newShellTool(script, printed.String())
	})
}

func (a *actor) recordRead(path string) {
	a.perform("read "+path, func() any { return readTool{a.worktree.resolvePath(path), a.worktree.readFile(path)} })
}

// inspectCode records a call that neither edits nor commits.
func (a *actor) inspectCode() {
	if a.drawChance(50) {
		a.recordRead(".gitignore")
		return
	}
	a.recordShell("npm test", "3 passing\n")
}

// endTurn records an agent's final reply.
func (a *actor) endTurn() {
	if a.turn != nil {
		a.perform("reply", func() any { return nil })
	}
}

// dispatchSubagent records a dispatch, whose subagent does work and then answers with reply.
func (a *actor) dispatchSubagent(description, prompt, reply string, work func(subagent *actor)) {
	a.perform("dispatch "+description, func() any {
		subagent := *a
		subagent.turn = &turn{session: a.turn.session, parent: a.turn, prompt: prompt}
		work(&subagent)
		subagent.endTurn()
		return dispatchTool{description: description, turn: subagent.turn, reply: reply}
	})
}
