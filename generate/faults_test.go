package generate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"octimings/generate/internal/opencode/mockdb"
)

// These tests hold faults that other readers of OpenCode's database have had.

func TestSubagentsCountOnceInTheirAncestors(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(_ *mockdb.DB, p *mockdb.Project) {
			p.Session("Root").Step(paid(1, mockdb.Dispatch("Child", func(child *mockdb.Session) {
				child.Step(paid(2, mockdb.Dispatch("Grandchild", func(g *mockdb.Session) { g.Step(paid(4)) })))
			})))
		})
		root := titled(t, p, "Root")
		near(t, "own cost", root.Cost.Recorded, 1)
		near(t, "total cost", root.TotalCost.Recorded, 7)
		near(t, "project's cost", p.Cost.Recorded, 7)
		near(t, "child's dispatch", p.Dispatches[0].Cost.Recorded, 6)
		near(t, "subagents", p.SubagentSessions, 2)
		near(t, "aggregate", p.Time.AggregateSeconds, 30)
	})
}

func TestStepForkedTwiceCountsOnce(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(db *mockdb.DB, p *mockdb.Project) {
			for i := range 3 {
				session := p.Session(strconv.Itoa(i))
				session.Created = mockdb.Start.Add(time.Duration(i) * time.Hour)
				session.Step(paid(1))
			}
			if s == v2 {
				db.Exec("UPDATE session_v2 SET cost = 0, fork_session_id = 'ses_0' WHERE title != '0'")
			}
		})
		near(t, "cost", p.Cost.Recorded, 1)
		near(t, "calls", p.ModelCalls, 1)
		near(t, "aggregate", p.Time.AggregateSeconds, 10)
		near(t, "the original's cost", titled(t, p, "0").Cost.Recorded, 1)
	})
}

func TestDatesCutByModelCall(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, s.write(t, func(_ *mockdb.DB, p *mockdb.Project) {
			p.Session("Two days").Step(paid(5)).Idle(24 * time.Hour).Prompt("More.").Step(paid(0.10))
		}))
		o.Since = mockdb.Start.Truncate(24*time.Hour).AddDate(0, 0, 1)
		p := only(t, o)
		near(t, "cost", p.Cost.Recorded, 0.10)
		near(t, "wall clock", p.Time.WallClockSeconds, 10)
	})
}

func TestDaysAreInTheReportsZone(t *testing.T) {
	zone, err := time.LoadLocation("America/Los_Angeles")
	must(t, err)
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, s.write(t, func(_ *mockdb.DB, p *mockdb.Project) {
			p.SessionAt(time.Date(2026, 12, 7, 15, 0, 0, 0, zone), "Afternoon").Step(paid(1)).Idle(2 * time.Hour).Prompt("More.").Step(paid(1))
		}))
		near(t, "days in UTC", len(only(t, o).Days), 2)
		o.Zone = zone
		if days := only(t, o).Days; len(days) != 1 || days[0].Date != "2026-12-07" {
			t.Errorf("days = %+v, want only 2026-12-07", days)
		}
	})
}

// acmePrices makes the tokens of [paid] cost two cents.
const acmePrices = `{"acme": {"models": {"large": {"cost": {"input": 100, "output": 1000}}}}}`

func TestOldRowsCountReasoningOnce(t *testing.T) {
	o := options(t, v1.write(t, func(db *mockdb.DB, p *mockdb.Project) {
		old := p.Session("Old").Step(mockdb.Step{Cost: 0.1605, Tokens: mockdb.Tokens{Input: 5, Output: 100, Reasoning: 60}})
		db.Exec("UPDATE message SET data = json_replace(data, '$.tokens.total', 105) WHERE session_id = ?", old.ID)
		p.Session("New").Step(mockdb.Step{Cost: 0.0505, Tokens: mockdb.Tokens{Input: 5, Output: 30, Reasoning: 20}})
	}))
	o.Prices = file(t, "models.json", []byte(acmePrices))
	p := only(t, o)
	near(t, "old row's generated tokens", titled(t, p, "Old").Tokens.Generated(), 100)
	near(t, "new row's generated tokens", titled(t, p, "New").Tokens.Generated(), 50)
	near(t, "old row's cost", titled(t, p, "Old").Cost.Recorded, 0.1005)
	near(t, "new row's cost", titled(t, p, "New").Cost.Recorded, 0.0505)
}

func TestInputThatIncludesTheCache(t *testing.T) {
	for _, c := range []struct {
		version, model string
		want           int64
	}{
		{"1.3.4", "anthropic/large", 1},
		{"1.3.5", "amazon-bedrock/large", 1},
		{"1.3.4", "acme/large", 139_499},
		{"1.3.6", "anthropic/large", 139_499},
	} {
		p := v1.measured(t, func(_ *mockdb.DB, p *mockdb.Project) {
			session := p.Session("Cached")
			session.Version, session.Model = c.version, c.model
			session.Step(mockdb.Step{Cost: 1, Tokens: mockdb.Tokens{Input: 139_499, Output: 7, CacheRead: 139_417, CacheWrite: 81}})
		})
		near(t, c.version+" "+c.model+" input", p.Tokens.Input, c.want)
	}
}

func TestTokensAtNoCostAreEstimated(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, s.write(t, func(_ *mockdb.DB, p *mockdb.Project) { p.Session("Flat rate").Step(paid(0)) }))
		near(t, "unpriced calls", only(t, o).UnpricedCalls, 1)

		t.Setenv("OPENCODE_MODELS_PATH", file(t, "models.json", []byte(acmePrices)))
		cost := only(t, o).Cost
		near(t, "recorded", cost.Recorded, 0)
		near(t, "estimated", cost.Estimated, 0.02)
		o.Format = "text"
		if text, err := output(t, o); err != nil || !bytes.Contains(text, []byte("estimated")) {
			t.Errorf("the text does not label the estimate (error %v):\n%s", err, text)
		}
	})
}

func TestPricesCachedInTheDatabase(t *testing.T) {
	p := v2.measured(t, func(db *mockdb.DB, p *mockdb.Project) {
		p.Session("Flat rate").Step(paid(0))
		const insert = "INSERT INTO kv VALUES (?1, json_object('updatedAt', ?2, 'body', ?3), ?2, ?2)"
		db.Exec(insert, "models-dev:v2:catalog", 1, strings.ReplaceAll(acmePrices, "100", "1"))
		db.Exec(insert, "models-dev:v3:catalog", 2, acmePrices)
		db.Exec(insert, "models-dev:v4:catalog", 3, "not a catalogue")
	})
	near(t, "estimate", p.Cost.Estimated, 0.02)
}

func TestCounterBeyondItsRows(t *testing.T) {
	for counter, want := range map[float64]float64{3: 3, 2: 2, 1: 2, -1: 2} {
		p := v2.measured(t, func(_ *mockdb.DB, p *mockdb.Project) { p.Session("Titled").Step(paid(2)).Cost = counter })
		near(t, fmt.Sprint("cost with a counter of ", counter), p.Cost.Recorded, want)
		near(t, "cost in no row", p.UnitemisedCost, want-2)
	}
}

func TestUpgradedSessionsCountOnceAndWhole(t *testing.T) {
	p := only(t, options(t, mockdb.Temp(t, mockdb.Both, func(db *mockdb.DB) {
		project := db.Project(shop)
		continued := project.Session("Continued").Step(paid(1)).Compact(paid(2))
		continued.Schema = mockdb.V2
		continued.Prompt("More.").Step(paid(4))
		left := project.SessionAt(mockdb.Start.Add(time.Hour), "Left behind")
		left.Schema = mockdb.V1
		left.Step(paid(8))
	})))
	near(t, "sessions", p.Sessions, 2)
	near(t, "calls", p.ModelCalls, 4)
	near(t, "aggregate", p.Time.AggregateSeconds, 40)
	near(t, "continued session", titled(t, p, "Continued").Cost.Recorded, 7)
	near(t, "session left behind", titled(t, p, "Left behind").Cost.Recorded, 8)
}

func TestOtherChannelsDatabaseIsFoundAndNamed(t *testing.T) {
	o := options(t)
	var messages strings.Builder
	o.Stderr = &messages
	dir := filepath.Join(os.Getenv("XDG_DATA_HOME"), "opencode")
	must(t, os.Mkdir(dir, 0o755))
	must(t, os.Rename(v2.write(t, oneStep), filepath.Join(dir, "opencode-local.db")))
	near(t, "cost", only(t, o).Cost.Recorded, 1)
	if !strings.Contains(messages.String(), "opencode-local.db") {
		t.Errorf("messages %q do not name the database", &messages)
	}
}

func oneStep(_ *mockdb.DB, p *mockdb.Project) { p.Session("One step").Step(paid(1)) }

func TestChildWaitingForApprovalIsNotActive(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(_ *mockdb.DB, p *mockdb.Project) {
			p.Session("Root").Step(paid(1, mockdb.Dispatch("Child", func(child *mockdb.Session) {
				child.Step(paid(1, mockdb.Call{Tool: "edit", Took: 8 * time.Hour}))
			})))
		})
		near(t, "active", p.Time.ActiveSeconds, 25)
		near(t, "aggregate", p.Time.AggregateSeconds, 25)
		near(t, "approval", share(p.Idle, "approval"), 8*3600-5)
	})
}

func TestIdsThatWrapAround(t *testing.T) {
	wrap := time.UnixMilli(26 << 36)
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(_ *mockdb.DB, p *mockdb.Project) {
			p.SessionAt(wrap.Add(-5*time.Second), "Wrapped").Step(paid(1)).Idle(2 * time.Second).
				Step(mockdb.Step{Write: 10 * time.Second, Cost: 1, Tokens: mockdb.Tokens{Input: 700}})
		})
		session := titled(t, p, "Wrapped")
		near(t, "opening context", session.Context.Opening, 100)
		near(t, "last context", session.Context.Last, 700)
		near(t, "active", p.Time.ActiveSeconds, 22)
		near(t, "retries", session.Retries, 0)
	})
}

func TestWindowsPathsWithEitherSeparator(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		o := options(t, mockdb.Temp(t, s.Schema, func(db *mockdb.DB) {
			db.Project(`Q:\r`).Session("Backslash").Step(paid(1))
			db.Project(`Q:/r`).Session("Slash").Step(paid(2))
		}))
		o.All, o.Dirs = false, []string{`Q:\r`}
		near(t, "cost", only(t, o).Cost.Recorded, 3)
	})
}

func TestCrashAndResume(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(_ *mockdb.DB, p *mockdb.Project) {
			crash := paid(0, mockdb.Dispatch("Child", func(child *mockdb.Session) { child.Step(paid(2)) }))
			crash.Crashed, crash.Down = true, 9*time.Hour
			p.Session("Root").Step(crash).Prompt("Continue.").Step(paid(1))
		})
		near(t, "active", p.Time.ActiveSeconds, 30)
		near(t, "aggregate", p.Time.AggregateSeconds, 30)
		near(t, "time lost to the crash", share(p.Idle, "crash"), 9*3600)
		near(t, "crashes", titled(t, p, "Root").Crashes, 1)
		near(t, "the dispatch's cost", p.Dispatches[0].Cost.Recorded, 2)
	})
}

func TestResumedAndBackgroundSubagents(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		p := s.measured(t, func(db *mockdb.DB, p *mockdb.Project) {
			var child *mockdb.Session
			p.Session("Root").
				Step(paid(1, mockdb.Dispatch("Build", func(c *mockdb.Session) { child = c.Step(paid(2)) }))).
				Step(paid(1, mockdb.Call{Subagent: &mockdb.Subagent{Description: "Again", Resume: child, Run: func(c *mockdb.Session) { c.Step(paid(4)) }}})).
				Step(paid(1, mockdb.Call{Subagent: &mockdb.Subagent{Description: "Aside", Background: true, Run: func(c *mockdb.Session) { c.Step(paid(8)) }}})).
				Step(paid(1))
			// Some providers give every call the same id.
			if s == v1 {
				db.Exec("UPDATE part SET data = json_replace(data, '$.callID', 'call_0')")
			} else {
				db.Exec("UPDATE session_message SET data = json_replace(data, '$.content[0].id', 'call_0')")
			}
		})
		var got []string
		for _, d := range p.Dispatches {
			got = append(got, fmt.Sprintf("%s $%v resumed=%v background=%v", d.CallID, d.Cost.Recorded, d.Resumed, d.Background))
		}
		const want = "call_0 $2 resumed=false background=false, call_0 $4 resumed=true background=false, call_0 $8 resumed=false background=true"
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("dispatches:\n got %s\nwant %s", got, want)
		}
		near(t, "sessions", p.Sessions, 3)
		near(t, "aggregate", p.Time.AggregateSeconds, 70)
		near(t, "active", p.Time.ActiveSeconds, 60)
	})
}
