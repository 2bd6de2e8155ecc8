package mockdb_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
)

func shop(db *mockdb.DB) *mockdb.Session { return db.Project("/src/shop").Session("Fix totals") }

func TestRows(t *testing.T) {
	minute := func(s *mockdb.Session) { s.Step(mockdb.Step{Write: time.Minute, Cost: 2}) }
	dispatch := func(s *mockdb.Session) {
		s.Step(mockdb.Step{Cost: 1, Calls: []mockdb.Call{mockdb.Dispatch("Review", minute)}})
	}
	crash := func(s *mockdb.Session) {
		s.Step(mockdb.Step{Crashed: true, Down: time.Hour, Calls: []mockdb.Call{mockdb.Bash("make", time.Second)}})
	}
	revert := func(s *mockdb.Session) {
		s.Step(mockdb.Step{Cost: 1}).Idle(time.Second).Prompt("More.").Step(mockdb.Step{Cost: 2}).Revert().Prompt("Stop.")
	}
	retry := func(s *mockdb.Session) { s.Step(mockdb.Step{Retry: 8 * time.Second, Wait: time.Second}) }
	compact := func(s *mockdb.Session) { s.Compact(mockdb.Step{Cost: 3}) }

	for _, test := range []struct {
		name        string
		schema      mockdb.Schema
		script      func(*mockdb.Session)
		query, want string
	}{
		{"1.x dispatch spans its child", mockdb.V1, dispatch,
			`SELECT title || ' ' || (data ->> '$.state.time.end' - data ->> '$.state.time.start')
			FROM part JOIN session ON session.id = data ->> '$.state.metadata.sessionId'`, "Review (@general subagent) 60000"},
		{"2.x renames tools and arguments", mockdb.V2, dispatch,
			`SELECT data ->> '$.content[0].name' || ' ' || (data ->> '$.content[0].state.input.agent') || ' ' || cost
			FROM session_message JOIN session_v2 s ON s.id = data ->> '$.content[0].state.metadata.sessionID'`, "subagent general 2.0"},
		{"an upgrade copies rows under their ids", mockdb.Both, dispatch,
			`SELECT count(*) FROM message JOIN session_message USING (id)`, "4"},
		{"1.x leaves a crashed call running", mockdb.V1, crash,
			`SELECT data ->> '$.state.status' FROM part WHERE data ->> 'tool' = 'bash'`, "running"},
		{"2.x stamps a crashed step at the resume", mockdb.V2, crash,
			`SELECT data ->> '$.time.completed' - time_created FROM session_message WHERE type = 'assistant' AND data ->> 'finish' IS NULL`, "3602000"},
		{"1.x forgets a reverted turn", mockdb.V1, revert,
			`SELECT sum(data ->> 'cost') || ' ' || (SELECT cost FROM session) FROM message`, "1 1.0"},
		{"the 2.x counter keeps a reverted turn", mockdb.V2, revert,
			`SELECT sum(data ->> 'cost') || ' ' || (SELECT cost FROM session_v2) FROM session_message`, "1 3.0"},
		{"a 2.x retry moves the creation time", mockdb.V2, retry,
			`SELECT max(time_created) - min(time_created) FROM session_message WHERE type <> 'idle'`, "8000"},
		{"a 1.x compaction is a summary", mockdb.V1, compact,
			`SELECT data ->> 'cost' FROM message WHERE data -> 'summary' = 'true'`, "3"},
		{"a 2.x compaction ends when its row was updated", mockdb.V2, compact,
			`SELECT time_updated - time_created FROM session_message WHERE type = 'compaction'`, "1000"},
	} {
		t.Run(test.name, func(t *testing.T) {
			mockdb.Temp(t, test.schema, func(db *mockdb.DB) {
				test.script(shop(db))
				var got string
				if err := db.SQL().QueryRow(test.query).Scan(&got); err != nil || got != test.want {
					t.Errorf("got %q, %v; want %q", got, err, test.want)
				}
			})
		})
	}
}

func TestSameScriptGivesSameBytes(t *testing.T) {
	var files [2][]byte
	for i := range files {
		var err error
		files[i], err = os.ReadFile(mockdb.Temp(t, mockdb.Both, func(db *mockdb.DB) {
			shop(db).Step(mockdb.Step{Calls: []mockdb.Call{mockdb.Dispatch("Review", nil), mockdb.Read("/src/shop/a", "text")}})
		}))
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the two databases differ")
	}
}

func TestWriteReportsFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "opencode.db")
	if err := mockdb.Write(context.Background(), path, mockdb.V1, func(db *mockdb.DB) { db.Exec("DELETE FROM nowhere") }); err == nil {
		t.Error("a failed statement went unreported")
	}
	if err := mockdb.Write(context.Background(), path, mockdb.V1, func(*mockdb.DB) {}); !errors.Is(err, os.ErrExist) {
		t.Errorf("writing over a file gave %v", err)
	}
}
