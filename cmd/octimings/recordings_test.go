package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// truth is what the model server saw while a recording was made.
type truth struct {
	Projects map[string]struct {
		Sessions []string
		ByFate   map[string]struct{ Cost float64 } `json:"billed_by_fate"`
		Tools    map[string]map[string]int
		Time     struct {
			Active    float64 `json:"active_seconds"`
			WithWaits float64 `json:"active_seconds_if_permission_waits_count"`
			Tolerance float64 `json:"tolerance_seconds"`
		}
	}
	Plans map[string]struct {
		File  string
		Tasks []struct{ State string }
	}
	Dispatches []struct {
		Call, Plan, Session, Outcome string
		Task                         int
		Revision                     int `json:"coder_md_revision"`
		Billed                       struct{ Cost float64 }
	}
	Sessions map[string]struct{ ID string }
}

// project is part of report.json, read as a user's script would.
type project struct {
	Sessions int
	Cost     struct{ Recorded float64 }
	Time     struct {
		Active float64 `json:"active_seconds"`
	}
	Tools []struct {
		Name                                     string
		Calls, Errors, Refusals, Aborts, Crashes int
		Nonzero                                  int `json:"nonzero_exits"`
	}
	Plans []struct {
		Path  string
		Tasks []struct{ Status string }
	}
	Dispatches []struct {
		Call       string `json:"call_id"`
		Version    string `json:"agent_version"`
		Plan, Task string
		Cost       struct{ Recorded float64 }
	}
	Agents []struct {
		Name     string
		Versions []struct{ Hash string }
	}
	SessionList []struct {
		ID, Branch string
		Parent     string `json:"parent_id"`
		Retries    int
		Crashes    int
		Health     struct{ Score float64 }
	} `json:"session_list"`
}

const recordedPrices = `{"acme":{"models":{"large":{"cost":{"input":3,"output":15,"cache_read":0.3}},"small":{"cost":{"input":0.25,"output":1.25,"cache_read":0.03}}}}}`

func TestRecordings(t *testing.T) {
	for _, version := range []string{"1.2.27", "1.14.48", "1.19.5", "2.2.5", "1.19.5-upgraded-2.2.5"} {
		t.Run(version, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("XDG_CONFIG_HOME", dir)
			in := func(name string) string { return filepath.Join(dir, name) }
			if err := cmp.Or(unpack(version, dir), os.WriteFile(in("prices.json"), []byte(recordedPrices), 0o600)); err != nil {
				t.Fatal(err)
			}
			var want truth
			var got struct{ Projects []project }
			data, err := os.ReadFile(in("truth.json"))
			out := octimings(t, "--json", "--db", in("opencode.db"), "--map", "/home/dev="+in("home"), "--prices", in("prices.json"), in("home/shop"))
			if err := cmp.Or(err, json.Unmarshal(data, &want), json.Unmarshal([]byte(out), &got)); err != nil {
				t.Fatal(err)
			}
			for _, check := range []func(*testing.T, string, *project, *truth){checkTotals, checkProgramme, checkTools, checkSessions} {
				check(t, version, &got.Projects[0], &want)
			}
		})
	}
}

func checkTotals(t *testing.T, version string, got *project, truth *truth) {
	want := truth.Projects["shop"]
	if got.Sessions != len(want.Sessions) {
		t.Errorf("%d sessions, want %d", got.Sessions, len(want.Sessions))
	}
	// Only 2.x keeps what titles, reverted turns and aborted steps cost.
	least := want.ByFate["ordinary"].Cost + want.ByFate["compaction"].Cost
	most := least
	switch {
	case version == "2.2.5":
		least += want.ByFate["title"].Cost + want.ByFate["reverted"].Cost + want.ByFate["tool_aborted"].Cost
		most = least
	case strings.Contains(version, "upgraded"):
		most += want.ByFate["title"].Cost
	}
	if cost := got.Cost.Recorded; cost < least-1e-6 || cost > most+1e-6 {
		t.Errorf("cost %v, want %v to %v", cost, least, most)
	}
	if active := got.Time.Active; active < want.Time.Active-want.Time.Tolerance || active > want.Time.WithWaits+1 {
		t.Errorf("active for %v s, want %+v", active, want.Time)
	}
}

func checkProgramme(t *testing.T, _ string, got *project, want *truth) {
	statuses := map[string]string{"fix round 1": "in_progress", "not started": "pending"}
	for i, name := range slices.Sorted(maps.Keys(want.Plans)) {
		for j, task := range want.Plans[name].Tasks {
			if status := got.Plans[i].Tasks[j].Status; status != cmp.Or(statuses[task.State], task.State) {
				t.Errorf("%s task %d is %s, want %s", name, j+1, status, task.State)
			}
		}
	}
	revisions := map[string]int{}
	for _, agent := range got.Agents {
		for i, version := range agent.Versions {
			if agent.Name == "coder" {
				revisions[version.Hash] = i + 1
			}
		}
	}
	if len(revisions) != 2 {
		t.Errorf("coder has %d versions, want 2", len(revisions))
	}
	unseen := len(got.Dispatches)
	for _, w := range want.Dispatches {
		for _, d := range got.Dispatches {
			if d.Call != w.Call {
				continue
			}
			unseen--
			if w.Plan != "" && d.Plan != want.Plans[w.Plan].File || cmp.Or(d.Task, "0") != fmt.Sprint(w.Task) ||
				revisions[d.Version] != w.Revision || w.Outcome == "ok" && math.Abs(d.Cost.Recorded-w.Billed.Cost) > 1e-6 {
				t.Errorf("dispatch %+v, want %+v", d, w)
			}
		}
	}
	if unseen != 0 || len(got.Dispatches) < 15 {
		t.Errorf("%d dispatches, of which %d never happened", len(got.Dispatches), unseen)
	}
}

func checkTools(t *testing.T, _ string, got *project, truth *truth) {
	want := map[[2]string]int{{"read", "ok"}: -1, {"edit", "ok"}: -1} // the reverted turn's calls are gone
	for tool, outcomes := range truth.Projects["shop"].Tools {
		for outcome, n := range outcomes {
			want[[2]string{cmp.Or(map[string]string{"shell": "bash", "subagent": "task"}[tool], tool), outcome}] += n
		}
	}
	have := map[[2]string]int{}
	for _, tool := range got.Tools {
		for outcome, n := range map[string]int{"error": tool.Errors, "nonzero_exit": tool.Nonzero, "rejected": tool.Refusals, "aborted": tool.Aborts,
			"crashed": tool.Crashes, "ok": tool.Calls - tool.Errors - tool.Nonzero - tool.Refusals - tool.Aborts - tool.Crashes} {
			if n > 0 {
				have[[2]string{tool.Name, outcome}] = n
			}
		}
	}
	if !maps.Equal(have, want) {
		t.Errorf("tool outcomes %v, want %v", have, want)
	}
}

func checkSessions(t *testing.T, version string, got *project, want *truth) {
	labels := map[string]string{}
	for label, s := range want.Sessions {
		labels[s.ID] = label
	}
	var troubled, worstSubagent float64 = 100, 100
	for _, s := range got.SessionList {
		label, branch := labels[s.ID], "feature/checkout"
		switch {
		case label == "debug":
			troubled = s.Health.Score
		case s.Parent != "" && s.Crashes == 0:
			worstSubagent = min(worstSubagent, s.Health.Score)
		}
		if slices.Contains([]string{"debug", "readme", "cart-fork", "cart-docs", "after-upgrade", "after-upgrade-tests"}, label) {
			branch = "main"
		}
		if s.Branch != branch {
			t.Errorf("%s worked on %q, want %s", label, s.Branch, branch)
		}
		if retried := version == "2.2.5" && label == "cart-1-review"; retried != (s.Retries > 0) {
			t.Errorf("%s has %d retries", label, s.Retries)
		}
	}
	if troubled >= worstSubagent {
		t.Errorf("the session with aborts and an error scores %v, and a sound subagent %v", troubled, worstSubagent)
	}
}
