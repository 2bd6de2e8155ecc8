package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"octimings/generate/internal/opencode/mockdb"
)

var harnesses = []harness{openCode{mockdb.V1}, openCode{mockdb.V2}}

// openCode writes an OpenCode database at its default path.
type openCode struct{ schema mockdb.Schema }

func (o openCode) String() string { return fmt.Sprintf("OpenCode %d", o.schema) }

func (openCode) writeListPrices(home string) error {
	return writeFile(filepath.Join(home, ".cache", "opencode", "models.json"), formatPrices(listRate))
}

func (o openCode) writeRecords(home, checkout, rootCommit string, sessions []*session) error {
	directory := filepath.Join(home, ".local", "share", "opencode")
	if err := os.RemoveAll(directory); err != nil {
		return err
	}
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return err
	}
	return mockdb.Write(context.Background(), filepath.Join(directory, "opencode.db"), o.schema, func(db *mockdb.DB) {
		project := db.ProjectWithID(rootCommit, checkout)
		isRegistered := map[string]bool{checkout: true}
		for _, each := range sessions {
			if !isRegistered[each.directory] {
				isRegistered[each.directory] = true
				project.Worktree(each.directory)
			}
			record := project.SessionAt(each.turns[0].start, each.title)
			record.Directory = each.directory
			if each.machine.hasSubscription {
				record.Model = modelProvider + "/" + subscriptionModel
			}
			for _, t := range each.turns {
				record.Now = t.start
				record.Prompt(t.prompt)
				o.writeCalls(record, t)
			}
			if each.isPruned {
				record.Delete()
			}
		}
	})
}

func (o openCode) writeCalls(record *mockdb.Session, t *turn) {
	for _, call := range t.calls {
		step := mockdb.Step{Write: replyDuration, Tokens: mockdb.Tokens{Input: call.countInputTokens()}}
		if !t.session.machine.hasSubscription {
			step.Cost = call.cost
		}
		if call.tool != nil {
			step.Calls = []mockdb.Call{o.convertTool(call.tool)}
		}
		record.Now = call.start
		record.Step(step)
	}
}

func (o openCode) convertTool(tool any) mockdb.Call {
	var call mockdb.Call
	switch tool := tool.(type) {
	case shellTool:
		call = mockdb.Call{Tool: "bash", Input: mockdb.Input{"command": tool.command}, Output: tool.output}
		if tool.directory != "" {
			call.Input["workdir"] = tool.directory
		}
	case readTool:
		call = mockdb.Read(tool.path, o.formatReadOutput(tool))
	case writeTool:
		call = mockdb.Call{Tool: "write", Input: mockdb.Input{"filePath": tool.path, "content": tool.content}}
	case editTool:
		call = mockdb.Edit(tool.change.path, tool.change.formatOldText(), tool.change.formatNewText())
	case patchTool:
		call = o.convertPatch(tool)
	case dispatchTool:
		return mockdb.Call{Output: tool.reply, Subagent: &mockdb.Subagent{
			Description: tool.description, Prompt: tool.turn.prompt,
			Run: func(child *mockdb.Session) { o.writeCalls(child, tool.turn) },
		}}
	}
	call.Took = toolDuration
	return call
}

func (openCode) formatReadOutput(tool readTool) string {
	var numbered strings.Builder
	lineCount := 0
	for line := range strings.Lines(tool.content) {
		lineCount++
		fmt.Fprintf(&numbered, "%d: %s", lineCount, line)
	}
	const format = "<path>%s</path>\n<type>file</type>\n<content>\n%s\n(End of file - total %d lines)\n</content>"
	return fmt.Sprintf(format, tool.path, numbered.String(), lineCount)
}

func (o openCode) convertPatch(tool patchTool) mockdb.Call {
	text := "*** Begin Patch\n"
	var files []map[string]any
	for _, change := range tool.changes {
		kind := "add"
		if change.isNew {
			text += "*** Add File: " + change.path + "\n"
		} else {
			kind = "update"
			text += "*** Update File: " + change.path + "\n@@\n " + change.contextLine
		}
		for _, line := range change.removedLines {
			text += "-" + line
		}
		for _, line := range change.addedLines {
			text += "+" + line
		}
		files = append(files, map[string]any{
			"filePath": change.path, "type": kind,
			"additions": len(change.addedLines), "deletions": len(change.removedLines),
		})
	}
	input := mockdb.Input{"patchText": text + "*** End Patch"}
	if o.schema == mockdb.V2 {
		return mockdb.Call{Tool: "patch", Input: input}
	}
	return mockdb.Call{Tool: "apply_patch", Input: input, Metadata: map[string]any{"files": files}}
}
