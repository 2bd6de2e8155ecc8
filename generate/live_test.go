package generate_test

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
)

// appendStep is the transaction in which OpenCode records one more step of $1 in the session of oneStep.
func (s schema) appendStep() string {
	seq := ""
	if s == v2 {
		seq = "type, seq + 100, "
	}
	return `BEGIN IMMEDIATE;
		INSERT INTO ` + s.messages + ` SELECT 'msg_z' || hex(randomblob(8)), session_id, ` + seq + `time_created + 10000, time_updated + 10000,
			json_replace(data, '$.time', json_object('created', time_created + 10000, 'completed', time_created + 20000))
			FROM ` + s.messages + ` WHERE ` + s.isStep + ` ORDER BY time_created DESC LIMIT 1;
		UPDATE ` + s.sessions + ` SET cost = cost + 1, time_updated = time_updated + 10000;
		COMMIT`
}

func TestWriterIsNeverBlockedAndSumsAgree(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, s.write(t, oneStep))
		db := writer(t, o.Databases[0])
		_, err := db.Exec("PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 20;" + s.appendStep())
		must(t, err)
		const steps = 300
		var writing errgroup.Group
		done := make(chan struct{})
		writing.Go(func() (err error) {
			defer close(done)
			for i := 2; i < steps && err == nil; i++ {
				_, err = db.Exec(s.appendStep())
			}
			return err
		})
		seen := 0
		for last := false; !last; {
			select {
			case <-done:
				last = true
			default:
			}
			var out bytes.Buffer
			o.Stdout = &out
			must(t, generate.Run(t.Context(), o))
			p := decode(t, out.Bytes()).Projects[0]
			if p.ModelCalls < seen {
				t.Errorf("%d calls after %d", p.ModelCalls, seen)
			}
			seen = p.ModelCalls
			near(t, "cost", p.Cost.Recorded, float64(seen))
			near(t, "active", p.Time.ActiveSeconds, float64(10*seen))
		}
		must(t, writing.Wait())
		near(t, "calls at the end", seen, steps)
	})
}

func TestUncommittedRowsAreNotRead(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, s.write(t, oneStep))
		_, err := writer(t, o.Databases[0]).Exec("BEGIN IMMEDIATE; DELETE FROM " + s.messages)
		must(t, err)
		near(t, "calls", only(t, o).ModelCalls, 1)
	})
}

// leftBehind is a database of two steps as a killed OpenCode leaves it: the second is only in the log.
func (s schema) leftBehind(t *testing.T, suffixes ...string) string {
	t.Helper()
	if runtime.GOOS == "windows" && slices.Contains(suffixes, "-shm") {
		t.Skip("the index cannot be copied while it is locked")
	}
	live := s.write(t, oneStep)
	_, err := writer(t, live).Exec(s.appendStep())
	must(t, err)
	path := filepath.Join(t.TempDir(), "a #1 100%.db")
	for _, suffix := range append(suffixes, "") {
		content, err := os.ReadFile(live + suffix)
		must(t, err)
		must(t, os.WriteFile(path+suffix, content, 0o644))
	}
	return path
}

// makeReadOnly takes away the right to write in a folder and its files, or skips the test.
func makeReadOnly(t *testing.T, dir string) {
	t.Helper()
	if runtime.GOOS == "windows" || os.Geteuid() == 0 {
		t.Skip("permissions do not stop this user from writing")
	}
	for path := range filesIn(t, dir) {
		must(t, os.Chmod(path, 0o444))
	}
	must(t, os.Chmod(dir, 0o555))
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o755)) })
}

func TestWriteAheadLog(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		for name, sidecars := range map[string][]string{"no sidecars": nil, "log": {"-wal"}, "log and index": {"-wal", "-shm"}} {
			want := 1 + min(1, len(sidecars))
			t.Run(name, func(t *testing.T) {
				near(t, "calls", only(t, options(t, s.leftBehind(t, sidecars...))).ModelCalls, want)
			})
			t.Run(name+" in a read-only folder", func(t *testing.T) {
				path := s.leftBehind(t, sidecars...)
				makeReadOnly(t, filepath.Dir(path))
				near(t, "calls", only(t, options(t, path)).ModelCalls, want)

				link := filepath.Join(t.TempDir(), "link.db")
				must(t, os.Symlink(path, link))
				near(t, "calls through a link", only(t, options(t, link)).ModelCalls, want)
			})
		}
	})
}

func TestDatabasesMergeById(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		// The backup was made during the second step. OpenCode does not date the session at every step.
		snapshot := func(running bool, other string) string {
			return s.write(t, func(db *mockdb.DB, p *mockdb.Project) {
				second := paid(2, mockdb.Bash("make", 5*time.Second))
				second.Crashed = running
				p.Session("Shared").Step(paid(1)).Step(second)
				p.SessionAt(mockdb.Start.Add(time.Hour), other).Step(paid(4))
				db.Exec("UPDATE " + s.sessions + " SET time_updated = time_created")
			})
		}
		backup, current := snapshot(true, "Deleted since"), snapshot(false, "New")
		for _, databases := range [][]string{{backup, current}, {current, backup}} {
			p := only(t, options(t, databases...))
			near(t, "sessions", p.Sessions, 3)
			near(t, "tool calls", p.ToolCalls, 1)
			near(t, "cost", p.Cost.Recorded, 11)
			near(t, "cost in no row", p.UnitemisedCost, 0)
			near(t, "aggregate", p.Time.AggregateSeconds, 45)
			near(t, "crashes", titled(t, p, "Shared").Crashes, 0)
		}
	})
}

func TestSameDatabaseTwice(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		path := s.altered(t, "UPDATE "+s.messages+" SET data = '{' WHERE data ->> 'cost' = 2")
		once, err := output(t, options(t, path))
		must(t, err)
		twice, err := output(t, options(t, path, path))
		must(t, err)
		if !bytes.Equal(once, twice) {
			t.Errorf("the reports differ:\n%s\n%s", once, twice)
		}
	})
}
