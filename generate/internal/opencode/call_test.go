package opencode_test

import (
	"fmt"
	"testing"
	"time"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/history"
	"octimings/generate/internal/opencode/mockdb"
)

type object = map[string]any

func keepAll(fact.ToolKind, string, string) history.Keep { return history.KeepAll }

// callsOf returns what is read of one call.
func callsOf(t *testing.T, schema mockdb.Schema, call mockdb.Call) []history.Call {
	t.Helper()
	return read(t, schema, func(_ *mockdb.DB, p *mockdb.Project) { p.Session("Work").Step(paid(1, call)) }).Sessions[0].Steps[0].Calls
}

func TestOutcomesOfOpenCode2(t *testing.T) {
	for want, call := range map[string]mockdb.Call{
		"refused":                  {Tool: "bash", Error: "Keep that folder", ErrorType: "permission.rejected"},
		"error timed out":          {Tool: "bash", Metadata: object{"exit": nil, "timeout": true, "signal": "SIGTERM"}},
		"error killed by a signal": {Tool: "bash", Metadata: object{"exit": nil, "signal": "SIGKILL"}},
		"error script failed":      {Tool: "execute", Metadata: object{"error": true}},
		"ok":                       {Tool: "radio_scan", Metadata: object{"signal": "strong", "timeout": true}},
	} {
		c := callsOf(t, mockdb.V2, call)[0]
		got := c.Outcome.String()
		if c.Failure != nil {
			got += " " + c.Failure.Kind
		}
		same(t, "outcome", got, want)
	}
}

func TestCallsInsideAScript(t *testing.T) {
	done, failed := object{"tool": "wiki.get", "status": "completed"}, object{"tool": "wiki.put", "status": "error"}
	for name, c := range map[string]struct {
		call mockdb.Call
		want []string // tool, outcome, seconds and bytes
	}{
		"share its time": {mockdb.Call{Took: 8 * time.Second, Output: "12345", Metadata: object{"toolCalls": []any{done, failed}, "error": true}},
			[]string{"wiki_get ok 4 2", "wiki_put error 4 3"}},
		"its own fault": {mockdb.Call{Took: 8 * time.Second, Output: "12", Metadata: object{"toolCalls": []any{done}, "error": true}},
			[]string{"wiki_get ok 4 1", "execute error 4 1"}},
		"a long wait stays whole": {mockdb.Call{Took: time.Hour, Output: "12", Metadata: object{"toolCalls": []any{done, done}}},
			[]string{"wiki_get ok 3450 1", "wiki_get ok 150 1"}},
		"refused": {mockdb.Call{Took: time.Minute, Error: "No", ErrorType: "permission.rejected",
			Metadata: object{"toolCalls": []any{done, object{"tool": "wiki.put", "status": "running"}}}},
			[]string{"wiki_get ok 0 1", "wiki_put refused 60 1"}},
		"none": {mockdb.Call{Took: time.Second, Output: "1", Metadata: object{"toolCalls": []any{}}}, []string{"execute ok 1 1"}},
	} {
		c.call.Tool = "execute"
		var got []string
		for _, call := range callsOf(t, mockdb.V2, c.call) {
			got = append(got, fmt.Sprint(call.Tool, " ", call.Outcome, " ", (call.End-call.Start)/1000, call.OutputBytes))
		}
		same(t, name, got, c.want)
	}
}

func TestAPluginsToolMayDispatch(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, schema mockdb.Schema) {
		var child *mockdb.Session
		work := func(c *mockdb.Session) { child = c.Step(paid(2)) }
		naming := func(id string) mockdb.Step {
			return paid(1, mockdb.Call{Tool: "peek", Metadata: object{"sessionId": id}})
		}
		p := read(t, schema, func(_ *mockdb.DB, p *mockdb.Project) {
			s, other := p.Session("Work"), p.SessionAt(mockdb.Start.Add(time.Hour), "Other").Step(paid(1))
			s.Step(paid(1, mockdb.Call{Tool: "delegate", Subagent: &mockdb.Subagent{Description: "Survey", Run: work}}))
			s.Step(naming(child.ID)).Step(naming(other.ID)).Step(naming(s.ID)).Step(naming("browser-7"))
			s.Step(paid(1, mockdb.Call{Tool: "delegate", Subagent: &mockdb.Subagent{Resume: child, Run: work}}))
		})
		var got []string
		for d := range p.Sessions[0].Dispatches() {
			got = append(got, d.Description+" "+d.Child)
		}
		same(t, "dispatches", got, []string{"Survey " + child.ID, "Survey " + child.ID})
		same(t, "tool", p.Sessions[0].Steps[0].Calls[0].Tool, "delegate")
	})
}

func TestSizesOfCalls(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, schema mockdb.Schema) {
		const output = "a \"quoted\"\tline\né"
		counted := mockdb.Edit("a.go", "x", "y")
		counted.Metadata = object{"filediff": object{"additions": 7, "deletions": 5}}
		if schema == mockdb.V2 {
			counted.Metadata = object{"files": []any{object{"additions": 7, "deletions": 5}}}
		}
		for name, c := range map[string]struct {
			call mockdb.Call
			want [3]int32
		}{
			"read":         {mockdb.Read("a.go", output), [3]int32{int32(len(output)), 0, 0}},
			"failed write": {mockdb.Call{Tool: "write", Input: mockdb.Input{"content": "a\n"}, Error: "No room"}, [3]int32{7, 0, 0}},
			"write":        {mockdb.Call{Tool: "write", Input: mockdb.Input{"content": "a\\n\nb\nc"}, Output: "ok"}, [3]int32{2, 3, 0}},
			"edit":         {mockdb.Edit("a.go", "a\nb\nz", "a\nc\nd\nz"), [3]int32{7, 2, 1}},
			"counted edit": {counted, [3]int32{7, 7, 5}},
			"patch": {mockdb.Call{Tool: "apply_patch", Output: "ok",
				Input: mockdb.Input{"patchText": "*** Update File: a\n@@\n a\n-b\n+c\n+d\n"}}, [3]int32{2, 2, 1}},
		} {
			got := callsOf(t, schema, c.call)[0]
			sizes := [3]int32{got.OutputBytes}
			for _, edit := range got.Edits {
				sizes[1], sizes[2] = sizes[1]+edit.Added, sizes[2]+edit.Removed
			}
			same(t, name, sizes, c.want)
		}
		patch := "*** Begin Patch\n*** Add File: a\n+x\n+y\n*** Update File: b\n*** Move to: c\n@@\n-x\n*** Delete File: d\n*** End Patch"
		got := callsOf(t, schema, mockdb.Call{Tool: "apply_patch", Input: mockdb.Input{"patchText": patch}})[0]
		same(t, "files of a patch", got.Edits, []history.FileEdit{{Path: "a", Added: 2}, {Path: "c", Removed: 1}, {Path: "d"}})
	})
}

func TestASkillIsKnownByItsText(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, schema mockdb.Schema) {
		load := func(text, folder string) history.Call {
			return callsOf(t, schema, mockdb.Skill("tidy", text, folder))[0]
		}
		first := load("Be tidy.", "/a")
		same(t, "name", first.Skill, "tidy")
		same(t, "hash in another folder", load("Be tidy.", "/b").SkillHash, first.SkillHash)
		same(t, "hash of another text is the same", load("Be very tidy.", "/a").SkillHash == first.SkillHash, false)
	})
}
