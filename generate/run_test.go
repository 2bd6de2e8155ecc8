package generate_test

import (
	"bytes"
	"database/sql"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // zones on machines without a zone database

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

// shop is a checkout that is not on this machine.
const shop = "/nowhere/shop"

// schema is one of OpenCode's sets of tables, with the names that a test needs to alter its rows.
type schema struct {
	mockdb.Schema
	name               string
	sessions, messages string // tables
	isStep             string // a condition on messages
}

var (
	v1 = schema{mockdb.V1, "1.x", "session", "message", "data ->> 'role' = 'assistant'"}
	v2 = schema{mockdb.V2, "2.x", "session_v2", "session_message", "type = 'assistant'"}
)

// inBothSchemas runs a test once for each schema.
func inBothSchemas(t *testing.T, test func(*testing.T, schema)) {
	t.Helper()
	for _, s := range []schema{v1, v2} {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}

// write makes a database whose one project is shop.
func (s schema) write(t *testing.T, script func(*mockdb.DB, *mockdb.Project)) string {
	t.Helper()
	return mockdb.Temp(t, s.Schema, func(db *mockdb.DB) { script(db, db.Project(shop)) })
}

// options asks for the JSON of every project in some databases, with the command's
// defaults. It hides the user's own OpenCode, so the test cannot be parallel.
func options(t *testing.T, databases ...string) generate.Options {
	t.Helper()
	empty := t.TempDir()
	for _, name := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, empty)
	}
	t.Setenv("OPENCODE_DB", "")
	t.Setenv("OPENCODE_MODELS_PATH", "")
	return generate.Options{All: true, Databases: databases, IdleThreshold: 5 * time.Minute, Zone: time.UTC,
		Format: "json", Version: "test", Stdout: io.Discard, Stderr: io.Discard}
}

// output runs the pipeline and returns its standard output. The databases must keep their bytes.
func output(t *testing.T, o generate.Options) ([]byte, error) {
	t.Helper()
	before := map[string][]byte{}
	for _, path := range o.Databases {
		before[path], _ = os.ReadFile(path) // some tests name no file
	}
	var out bytes.Buffer
	o.Stdout = &out
	err := generate.Run(t.Context(), o)
	for path, was := range before {
		if now, _ := os.ReadFile(path); !bytes.Equal(now, was) {
			t.Errorf("%s was changed", path)
		}
	}
	return out.Bytes(), err
}

// run returns the report, whose sums must agree.
func run(t *testing.T, o generate.Options) *report.Report {
	t.Helper()
	out, err := output(t, o)
	must(t, err)
	return decode(t, out)
}

func decode(t *testing.T, out []byte) *report.Report {
	t.Helper()
	r, err := report.Decode(out)
	must(t, err)
	for _, p := range r.Projects {
		checkSums(t, p)
	}
	return r
}

// only returns the one project of a report.
func only(t *testing.T, o generate.Options) *report.Project {
	t.Helper()
	r := run(t, o)
	if len(r.Projects) != 1 {
		t.Fatalf("%d projects, want 1", len(r.Projects))
	}
	return r.Projects[0]
}

// measured returns the project of a script.
func (s schema) measured(t *testing.T, script func(*mockdb.DB, *mockdb.Project)) *report.Project {
	t.Helper()
	return only(t, options(t, s.write(t, script)))
}

// refused checks that a run fails with one line, which holds the given words and a next step after a semicolon.
func refused(t *testing.T, o generate.Options, words ...string) {
	t.Helper()
	out, err := output(t, o)
	if err == nil || len(out) > 0 {
		t.Fatalf("error %v and %d bytes of output, want only an error", err, len(out))
	}
	for _, word := range append(words, "; ") {
		if !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
			t.Errorf("error %q, want one line with %q", err, word)
		}
	}
}

// checkSums checks what holds for any project.
func checkSums(t *testing.T, p *report.Project) {
	t.Helper()
	c := p.Time
	if c.ActiveSeconds < 0 || c.ActiveSeconds > c.WallClockSeconds || c.ActiveSeconds > c.AggregateSeconds {
		t.Errorf("impossible times: %+v", c)
	}
	total := func(shares []report.Share) (seconds float64) {
		for _, share := range shares {
			seconds += share.Seconds
		}
		return seconds
	}
	near(t, "active + idle", c.ActiveSeconds+c.IdleSeconds, c.WallClockSeconds)
	near(t, "sum of activities", total(p.Activities), c.AggregateSeconds)
	near(t, "sum of idle causes", total(p.Idle), c.IdleSeconds)
	var sessions report.Usage
	for _, s := range p.SessionList {
		sessions.Add(s.Usage)
	}
	near(t, "sum of sessions' calls", sessions.ModelCalls, p.ModelCalls)
	near(t, "sum of sessions' time", sessions.Seconds, c.AggregateSeconds)
	near(t, "sum of sessions' cost", sessions.Cost.Total(), p.Cost.Total())
	placed := p.UnattributedCost
	for _, plan := range p.Plans {
		placed = placed.Plus(plan.OverheadCost)
		for _, task := range plan.Tasks {
			placed = placed.Plus(task.Cost)
		}
	}
	near(t, "tasks + overhead + unattributed", placed.Total(), p.Cost.Total())
}

func near[N int | int64 | float64](t *testing.T, what string, got, want N) {
	t.Helper()
	if !(math.Abs(float64(got-want)) < 1e-6) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// titled returns a project's session by its title.
func titled(t *testing.T, p *report.Project, title string) report.Session {
	t.Helper()
	for _, s := range p.SessionList {
		if s.Title == title {
			return s
		}
	}
	t.Fatalf("no session %q", title)
	return report.Session{}
}

// share returns the seconds of a named activity or cause.
func share(shares []report.Share, name string) float64 {
	for _, s := range shares {
		if s.Name == name {
			return s.Seconds
		}
	}
	return 0
}

// warnings joins a project's warnings.
func warnings(p *report.Project) (text string) {
	for _, n := range p.Notices {
		if n.Warning {
			text += n.Text + "\n"
		}
	}
	return text
}

// paid is a step that takes ten seconds of its own.
func paid(cost float64, calls ...mockdb.Call) mockdb.Step {
	return mockdb.Step{Write: 10 * time.Second, Cost: cost, Tokens: mockdb.Tokens{Input: 100, Output: 10}, Calls: calls}
}

// writer opens a database as OpenCode would, until the test ends. It never waits for a lock.
func writer(t *testing.T, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// file writes a file into a folder of its own.
func file(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o644))
	return path
}
