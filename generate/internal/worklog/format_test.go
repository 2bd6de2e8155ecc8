package worklog

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
	"octimings/sdd/term"
)

const (
	morning    = 1_796_634_000_000 // of 7 December 2026
	day        = 24 * 60 * 60 * 1000
	sampleFile = "2026-12-07" + Extension
	cart       = "docs/plans/2026-12-07-cart.md"
)

var large = fact.Model{Provider: "acme", ID: "large"}

// sampleLog is what testdata/v1 holds. Those files stand for the logs that people have saved, so they never change.
func sampleLog() *Log {
	span := func(start, end int64) fact.Span { return fact.Span{Start: morning + start, End: morning + end} }
	done := State{At: morning + 9000, Status: term.Complete, Evidence: term.FromLedger, FixRounds: 1, Parked: 2, Deferred: 3}
	controller := Session{
		Session: fact.Session{ID: "ses_a", Title: `Fix the "cart"`, Agent: "build", Created: morning, Fork: true, RevertedFrom: morning + 9500,
			IdleAt: morning + 9900, Unitemised: 0.001, Messages: map[string]int{"user": 1, "assistant": 2}, Parts: map[string]int{"tool": 2},
			Prompts: []fact.Prompt{{At: morning + 10, Bytes: 240}, {At: morning + 9950, Synthetic: true, Passive: true}}},
		Purposes: []Purpose{{}, {Plan: cart, Tasks: []string{"1"}},
			{Plan: cart, Tasks: []string{"1"}, Role: term.Review, Basis: term.ByDescription, Verdict: term.Approved, Focus: term.SpecFocus}},
		Steps: []Step{{Branch: "cart", Purpose: 1,
			Step: fact.Step{Start: morning + 50, FirstToken: morning + 400, Replied: morning + 1000, End: morning + 9000, Marks: []int64{morning + 60, morning + 900},
				Thinking: []fact.Span{span(400, 500), span(600, 700)}, Agent: "build", Model: large, Effort: "high", Retries: 2, RetriesShown: true, Observed: true,
				Instructions: &fact.Instructions{SystemBytes: 9000, SystemHash: "aa11", AgentHash: "bb22"},
				Tokens:       fact.Tokens{Input: 1200, Output: 80, Reasoning: 30, CacheRead: 5000, CacheWrite: 70}, Cost: 0.30000000000000004,
				Billing: &fact.Billing{Charged: fact.Tokens{Input: 2400}, Replies: []fact.Tokens{{Input: 600}, {Input: 601}}}},
			Calls: []Call{
				{Call: fact.Call{Tool: "edit", Kind: fact.EditTool, Span: span(1000, 1500), Approval: span(1100, 1400), Timeout: 60000, OutputBytes: 20,
					Outcome: fact.Failed, Failure: &fact.Failure{Kind: "file not found", Message: "No such file"}},
					File: "src/cart.js", Subject: "total", Skill: "testing", SkillHash: "cc33", Unprompted: true},
				{Call: fact.Call{Tool: "task", Kind: fact.DispatchTool, Span: span(2000, 8000),
					Dispatch: &fact.Dispatch{CallID: "call_1", Description: "Review Task 1", Agent: "general", Child: "ses_b", Asked: morning + 800, Background: true}}, Purpose: 2},
			}},
			{AgentVersion: UnknownVersion, Step: fact.Step{Start: morning + 9500, End: morning + 9800, Compaction: true, ByPerson: true, Reverted: true,
				Outcome: fact.Failed, Failure: &fact.Failure{Kind: "rate limited"}}}},
	}
	reviewer := Session{Purposes: []Purpose{{}}, Session: fact.Session{ID: "ses_b", ParentID: "ses_gone", HeirID: "ses_a", Created: morning + 2100},
		Steps: []Step{{AgentVersion: Undefined, Step: fact.Step{Start: morning + 2200, End: morning + 7900, Model: large, Tokens: fact.Tokens{Input: 1e6}}}}}
	return &Log{Name: "shop", Repository: "0123456789ab", Rooted: true, Remote: "https://github.com/acme/shop", Sessions: []Session{controller, reviewer},
		Plans: []Plan{{Path: cart, Formerly: []string{"docs/plans/basket.md"}, Title: "Cart", Revision: "abc1234", Rebuilt: true, Tasks: []Task{
			{ID: "1", Title: "Totals", State: done, History: []State{done}, Commits: "abc1234..def5678", Text: "Add them up.", Notes: []string{"Task 1: complete"}},
			{ID: "2", Unlisted: true, State: State{Status: term.Pending, Evidence: term.NoEvidence}}}}},
		Agents: []Agent{{Name: "build", Versions: []Version{{Hash: "dd44", At: morning - day, Commit: "abc1234", File: ".opencode/agent/build.md", Diff: "+Be brief."}}}},
		Setup:  []SetupChange{{File: "AGENTS.md", Global: true, At: morning - day, Commit: "abc1234"}},
		Commits: []commits.Commit{{ID: "def5678", Earlier: []string{"fed8765"}, Subject: "Add totals", AuthorTime: morning + 3000, Order: 1, CommitterTime: morning + 4000,
			Merge: true, Squash: true, Lost: true, Makers: []commits.Maker{{Session: "ses_a", Start: morning + 2000}}, Citations: []commits.Citation{{Plan: cart, Task: "1"}},
			Changes: []commits.Change{{Path: "src/cart.js", Added: 4, Removed: 5, Generated: true, Before: "ee55", After: "ff66"}}}},
		Prices: []Price{{Model: large, Price: price.Price{Source: price.FromFile, Provider: "acme", Model: "large", Rates: price.Rates{Input: 3, Output: 15},
			Tiers: []price.Tier{{Size: 2e6, Rates: price.Rates{Input: 6, Output: 30}}}}}},
	}
}

func TestVersion1StillReads(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		saved, err := Decode("v1", []string{ProjectFile, sampleFile}, func(name string) ([]byte, error) {
			data, err := os.ReadFile("testdata/v1/" + name)
			return bytes.ReplaceAll(data, []byte("\n"), []byte(lineEnd)), err
		})
		if err != nil {
			t.Fatal(err)
		}
		if d := diff(&Saved{Log: sampleLog(), Person: "one"}, saved); d != "" {
			t.Errorf("with lines that end in %q:\n%s", lineEnd, d)
		}
	}
}

// edited returns the sample's files with a text replaced in one of them, and a checksum to match.
func edited(t *testing.T, name, old, replacement string) map[string][]byte {
	t.Helper()
	files := Encode(sampleLog(), "one")
	body, _ := unframe(files[name])
	if !bytes.Contains(body, []byte(old)) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	files[name] = frame(bytes.Replace(body, []byte(old), []byte(replacement), 1))
	return files
}

func expectRefusal(t *testing.T, files map[string][]byte, name, why string) {
	t.Helper()
	if _, err := decode(files); err == nil || !strings.HasPrefix(err.Error(), "one/"+name+" ") || !strings.Contains(err.Error(), why) {
		t.Errorf("error %v, want one that names %s and says %q", err, name, why)
	}
}

func TestSpoiltFilesAreRefusedByName(t *testing.T) {
	for _, name := range []string{ProjectFile, sampleFile} {
		files := Encode(sampleLog(), "one")
		whole := string(files[name])
		for spoilt, why := range map[string]string{
			strings.Replace(whole, "cart", "card", 1):                      "checksum",
			strings.Replace(whole, "log 1", "log 2", 1):                    "upgrade octimings",
			"<<<<<<< HEAD\n" + whole + "=======\n" + whole + ">>>>>>> b\n": "conflict",
			whole + whole: "checksum",
			"version https://git-lfs.github.com/spec/v1\n": "does not begin as a log",
		} {
			files[name] = []byte(spoilt)
			expectRefusal(t, files, name, why)
		}
		for size := range len(whole) - 1 {
			files[name] = []byte(whole[:size])
			expectRefusal(t, files, name, "damaged")
		}
		delete(files, name)
		expectRefusal(t, files, name, "missing")
	}
}

func TestImpossibleValuesAreRefused(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, why string }{
		{sampleFile, " i1200", " i-1", "count"},
		{sampleFile, " i1200", " i99999999999999999999999", "number"},
		{sampleFile, " b240", " b4294967297", "count"},
		{sampleFile, " c0.001", " cNaN", "cost"},
		{sampleFile, " e8950", " e9", "outside its step"},
		{sampleFile, " e8950", " e99999999999999", "time"},
		{sampleFile, " t9450", " t-20", "out of order"},
		{sampleFile, " p2", " p3", "purpose"},
		{sampleFile, " i0", " i99", "text is missing"},
		{sampleFile, " v-1", " v1", "version of an agent"},
		{sampleFile, "session ", "call ", "belongs to nothing"},
		{sampleFile, `"high"`, `"` + strings.Repeat("x", maxText+1) + `"`, "too long"},
		{ProjectFile, `"parked": 2`, `"parked": -2`, "count"},
		{ProjectFile, `"input": 3`, `"input": -3`, "price"},
		{ProjectFile, `"plans": [`, `"plans": 7, "x": [`, "JSON"},
	} {
		expectRefusal(t, edited(t, c.file, c.old, c.replacement), c.file, c.why)
	}
}

func TestWhatALaterReleaseAddedIsNoticedAndNeverShown(t *testing.T) {
	const strange = "strange"
	for _, c := range []struct{ file, old, replacement string }{
		{sampleFile, " i1200", " i1200 Z1,2"},
		{sampleFile, "\nstep ", "\nweather a1\nstep "},
		{sampleFile, " k4", " k200"},
		{sampleFile, `"role":"review"`, `"role":"review","mood":1`},
		{sampleFile, `review`, strange},
		{sampleFile, term.ByDescription, strange},
		{sampleFile, "file not found", strange},
		{sampleFile, "assistant", strange},
		{ProjectFile, `"title": "Cart"`, `"title": "Cart", "mood": 1`},
		{ProjectFile, "complete", strange},
		{ProjectFile, "ledger", strange},
		{ProjectFile, price.FromFile, strange},
	} {
		saved, err := decode(edited(t, c.file, c.old, c.replacement))
		if err != nil {
			t.Errorf("%s: %v", c.replacement, err)
		} else if saved.Unknown != "one/"+c.file || bytes.Contains(asJSON([]any{saved.Log, saved.Sessions}), []byte(strange)) {
			t.Errorf("%q for %q went unnoticed, or was kept", c.replacement, c.old)
		}
	}
}

func TestProtectLeavesWhatAReportWouldShow(t *testing.T) {
	written := func(level report.Level) string {
		log := sampleLog()
		own := fact.Model{Provider: "vllm", ID: "/mnt/private/qwen"}
		log.Sessions[0].Title, log.Sessions[0].Steps[0].Model, log.Prices[0].Model = "Mail me@example.com", own, own
		log.Protect(level)
		if log.Prices[0].Model != log.Sessions[0].Steps[0].Model {
			t.Error("a masked model has lost its price")
		}
		files := Encode(log, "one")
		return string(files[ProjectFile]) + string(files[sampleFile])
	}
	usual, detailed := written(report.Default), written(report.Detailed)
	for _, secret := range []string{"example.com", "/mnt/private"} {
		if strings.Contains(usual+detailed, secret) {
			t.Errorf("%q was saved", secret)
		}
	}
	for _, detail := range []string{"Add them up.", "Task 1: complete", "Be brief.", "No such file", `"total"`} {
		if strings.Contains(usual, detail) || !strings.Contains(detailed, detail) {
			t.Errorf("%q must be saved with details, and only then", detail)
		}
	}
}

// longLog has copies of the sample's first session, with many steps each, ten minutes apart.
func longLog(sessions, steps int) *Log {
	log := sampleLog()
	model := log.Sessions[0]
	log.Sessions = nil
	for i := range sessions {
		s := Session{Session: fact.Session{ID: "ses_" + strings.Repeat("x", i%20) + string(asJSON(i)), Created: morning + int64(i)*600_000}, Purposes: model.Purposes}
		for j := range int64(steps) {
			at := s.Created + j*5000
			s.Steps = append(s.Steps, Step{Branch: "cart", Purpose: 1,
				Step: fact.Step{Start: at, FirstToken: at + 700, Replied: at + 2000, End: at + 4000, Thinking: []fact.Span{{Start: at + 700, End: at + 900}},
					Agent: "build", Model: large, Tokens: fact.Tokens{Input: 900, Output: 120, CacheRead: 40_000 + j}, Cost: float64(j) / 700},
				Calls: []Call{{Call: fact.Call{Tool: "read", Kind: fact.ReadTool, Span: fact.Span{Start: at + 2000, End: at + 2100}, OutputBytes: 4000}, File: "src/cart.js"}}})
		}
		log.Sessions = append(log.Sessions, s)
	}
	return log
}

func TestMoreWorkLeavesEarlierDaysAlone(t *testing.T) {
	before, after := Encode(longLog(200, 2), "one"), Encode(longLog(400, 2), "one")
	if !bytes.Equal(before[sampleFile], after[sampleFile]) {
		t.Error("the first day's file has changed")
	}
	const second = "2026-12-08" + Extension
	if begun, _ := unframe(before[second]); !bytes.Contains(after[second], begun) {
		t.Error("the second day's file has changed by more than its new sessions")
	}
}

func TestABusyDayIsSplit(t *testing.T) {
	log := longLog(40, 1000)
	files := Encode(log, "one")
	saved, err := decode(files)
	if err != nil || files["2026-12-07_2"+Extension] == nil {
		t.Fatalf("%d files, error %v", len(files), err)
	}
	if !slices.EqualFunc(saved.Sessions, log.Sessions, func(a, b Session) bool { return a.ID == b.ID && len(a.Steps) == len(b.Steps) }) {
		t.Error("the sessions did not come back")
	}
}

// BenchmarkDecode reads a log of 90,000 steps, which is about 330 tasks.
func BenchmarkDecode(b *testing.B) {
	files := Encode(longLog(1500, 60), "one")
	b.ReportAllocs()
	for b.Loop() {
		saved, err := decode(files)
		if err != nil {
			b.Fatal(err)
		}
		Merge(saved.Log)
	}
}
