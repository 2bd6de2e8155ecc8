// Command hostile writes, for the browser tests, a database and two checkouts in
// which every text that a person or model chooses tries to become markup.
//
//	hostile DIR TEXT
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"octimings/generate/internal/opencode/mockdb"
)

func main() {
	dir, text := os.Args[1], os.Args[2]
	name := strings.ReplaceAll(text, "/", "") // as the name of a file
	shop, plan := filepath.Join(dir, "shop "+name), "docs/superpowers/plans/"+name+".md"
	code := "`" + text + "`" // a code span keeps its tags through Markdown

	write(filepath.Join(shop, plan), "# Plan "+code+"\n\n### Task 1: First "+code+"\n\n"+text+
		"\n\n<script>alert(1)</script>\n\n![image](https://example.com/a.png) [link](javascript:alert(1)) [file](../gone.md)\n\n"+
		"### Task 2: "+strings.Repeat("長い題名", 30)+"\n\n### Task 3: "+strings.Repeat("unbroken", 30)+"\n")
	write(filepath.Join(shop, ".superpowers/sdd", name, "progress.md"),
		"# SDD ledger — plan: "+plan+"\n\nTask 1: complete\n\nTask 1: parked — "+code+"\n\nTask 2: BLOCKED — "+code+"\n")
	write(filepath.Join(shop, ".opencode/agents", name+".md"), text)

	step := func(calls ...mockdb.Call) mockdb.Step {
		return mockdb.Step{Wait: time.Second, Write: time.Minute, Cost: 1, Tokens: mockdb.Tokens{Input: 900, Output: 90}, Calls: calls}
	}
	dispatch := func(description string) mockdb.Call {
		return mockdb.Call{Subagent: &mockdb.Subagent{Description: description + text, Prompt: "See " + plan, Agent: name, Run: func(s *mockdb.Session) {
			s.Step(step(mockdb.Bash(text, time.Minute), mockdb.Read(filepath.Join(shop, name), "")))
			s.Step(step(mockdb.Call{Tool: text, Error: text, Took: time.Minute}, mockdb.Call{Tool: "grep", Input: mockdb.Input{"pattern": text}}))
			s.Step(mockdb.Step{Error: text})
		}}}
	}
	err := mockdb.Write(context.Background(), filepath.Join(dir, "opencode.db"), mockdb.V2, func(db *mockdb.DB) {
		s := db.Project(shop).Session(text)
		s.Agent, s.Model = text, "acme/"+text
		s.Step(step(mockdb.Read(filepath.Join(shop, plan), ""))).Step(step(dispatch("Implement Task 1: ")))
		s.Idle(24 * time.Hour).Prompt(text).Step(step(dispatch("Review Task 1: "))).Step(step(dispatch("Implement Task 2: ")))

		// One project has no plans, subagents, tools or prices.
		db.Project(filepath.Join(dir, "bare")).Session("Only talk").Step(mockdb.Step{Tokens: mockdb.Tokens{Input: 9, Output: 9}})
	})
	if err != nil {
		log.Fatal(err)
	}
	write(filepath.Join(dir, "unstarted/docs/superpowers/plans/later.md"), "# Later\n\n### Task 1: Begin\n")
}

func write(path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		log.Fatal(err)
	}
}
