package opencode

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
)

// toolCall is a tool call of either generation. Where they name a member differently, both names are tried.
type toolCall struct {
	part, state data
	name        string
	asked       int64 // when the model began to write it
	run         fact.Span
}

func (t *toolCall) id() string { return cmp.Or(t.part.text("callID"), t.part.text("id")) }

func (t *toolCall) finished() bool {
	return t.state.is("status", "completed") || t.state.is("status", "error")
}

func (t *toolCall) output() string {
	output := slices.Clip(t.state.GetStringBytes("output")) // so that appending cannot overwrite the row
	for _, item := range t.state.GetArray("content") {
		output = append(output, item.GetStringBytes("text")...)
	}
	return string(output)
}

// toolKinds says what each of OpenCode's own tools does, by its name in 1.x.
var toolKinds = map[string]fact.ToolKind{
	"bash": fact.ShellTool, "read": fact.ReadTool, "write": fact.WriteTool, "edit": fact.EditTool, "multiedit": fact.EditTool,
	"patch": fact.PatchTool, "apply_patch": fact.PatchTool, "glob": fact.SearchTool, "grep": fact.SearchTool, "list": fact.SearchTool,
	"skill": fact.SkillTool, "todowrite": fact.TodoTool, "todoread": fact.TodoTool,
	"webfetch": fact.WebTool, "websearch": fact.WebTool, "codesearch": fact.WebTool, "task": fact.DispatchTool, "question": fact.QuestionTool,
}

// addCall adds a call to a step.
func (d *draft) addCall(m *message, t *toolCall) {
	if c := d.call(m, t); t.name == "execute" {
		m.step.Calls = append(m.step.Calls, d.scriptCalls(m, t, c)...)
	} else {
		m.step.Calls = append(m.step.Calls, c)
	}
	for len(d.notes) > 0 && len(m.callIDs) < len(m.step.Calls) {
		m.callIDs = append(m.callIDs, t.id())
	}
	if t.asked != t.run.Start {
		m.step.Marks = append(m.step.Marks, t.asked)
	}
	m.step.Replied = max(m.step.Replied, t.run.Start)
}

// call reads a call, with as much of its text as the reader was asked to keep.
func (d *draft) call(m *message, t *toolCall) history.Call {
	in, name := t.state.get("input"), oldName(t.name)
	c := history.Call{Call: fact.Call{Tool: name, Kind: toolKinds[name], Span: t.run, Timeout: min(max(in.GetInt64("timeout"), 0), 1<<40)}}
	if c.Kind == fact.OtherTool && d.namesChild(m, t) {
		c.Kind = fact.DispatchTool
	}
	c.OutputBytes = d.outputBytes(t.state) // first, while the output is as it was written
	c.Outcome, c.Failure = t.outcome(m.step.Outcome)
	if c.Outcome == fact.Crashed && t.finished() {
		c.End = 0 // stamped when OpenCode resumed
	}
	var subject string
	switch c.Kind {
	case fact.ShellTool:
		c.Path, subject = d.name(in, "workdir"), in.text("command")
	case fact.ReadTool, fact.WriteTool, fact.EditTool:
		c.Path = cmp.Or(d.name(in, "filePath"), d.name(in, "path"))
	case fact.PatchTool:
		subject = in.text("patchText")
		c.Path = patchedFile(subject)
	case fact.SearchTool:
		c.Path, subject = d.name(in, "path"), in.text("pattern")
	case fact.DispatchTool:
		c.Dispatch = t.dispatch()
	case fact.SkillTool:
		c.Skill = cmp.Or(d.name(t.state.get("metadata"), "name"), d.name(in, "name"), d.name(in, "id"))
		if c.Outcome == fact.OK && c.OutputBytes > 0 {
			c.SkillHash = skillHash(t.output())
		}
	}
	if c.Kind.ChangesFiles() && c.Outcome == fact.OK {
		c.Edits = listFileEdits(&c, t.state, subject)
	}
	keep := d.keep(c.Kind, c.Path, subject)
	if keep >= history.KeepSubject && c.Kind != fact.PatchTool {
		c.Subject = subject
	}
	if keep >= history.KeepStart {
		c.Text = d.text(c.Kind, t, keep)
	}
	d.visit.anchor(&c, m.created)
	return c
}

// text reads the arguments and output of a call.
func (d *draft) text(kind fact.ToolKind, t *toolCall, keep history.Keep) *history.Text {
	in, text := t.state.get("input"), &history.Text{Whole: keep == history.KeepAll}
	switch kind {
	case fact.ShellTool, fact.ReadTool:
		text.Output, text.Exit = t.output(), t.state.GetInt("metadata", "exit")
		if !text.Whole {
			text.Output = strings.Clone(text.Output[:min(history.StartBytes, len(text.Output))])
		}
	case fact.WriteTool, fact.EditTool:
		text.Content, text.Old, text.New, text.ReplaceAll = in.text("content"), in.text("oldString"), in.text("newString"), in.GetBool("replaceAll")
	case fact.PatchTool:
		text.Patch = in.text("patchText")
	case fact.TodoTool:
		if !in.has("todos") { // it only read the list
			return nil
		}
		for _, item := range in.GetArray("todos") {
			text.Todos = append(text.Todos, history.Todo{Content: d.name(data{item}, "content"), Status: d.name(data{item}, "status")})
		}
	case fact.DispatchTool:
		text.Prompt, text.Output = in.text("prompt"), ends(t.output())
	}
	return text
}

// oldName is a tool's name in 1.x.
func oldName(tool string) string {
	switch tool {
	case "shell":
		return "bash"
	case "subagent":
		return "task"
	case "":
		return "invalid"
	}
	return tool
}

// patchedFile is the first file that a patch names.
func patchedFile(patch string) string {
	_, rest, _ := strings.Cut(patch, " File: ")
	return firstLine(rest)
}

// ends returns the start and the end of a subagent's reply, where a reviewer gives its verdict.
func ends(reply string) string {
	const each = 2048
	if len(reply) <= 2*each {
		return reply
	}
	return reply[:each] + "\n" + reply[len(reply)-each:]
}
