package sdd_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"octimings/sdd"
	"octimings/sdd/term"
)

// The plan's tasks are: Thermocouple driver, Firing schedule parser, Fix relay chatter, Security review.
var ledgerForms = map[string][]struct{ text, want string }{
	"complete": {
		{"Task 1: complete (commits 1a2b3c4..5d6e7f8, review clean)", "c..."},
		{"- **Task 1:** COMPLETE\n* __task 2__: Done.\n1. TASK #3 - finished", "ccc."},
		{"Task 1 complete\nTask2 is done\nT3: complete\nTask 04 ✅", "cccc"},
		{"- [x] Task 1: Thermocouple driver\n- [X] Task 3: Fix relay chatter\n- [x] Task 4 Security review", "c.cc"},
		{"Task 1 Sensor: complete\nTask 2 (parser): complete\nTask 3 Fix chatter: complete\nTask 4 Security review: complete", "cccc"},
		{"Task 1: Sensor — complete\nTask 2: Parser (DONE)\nTask 3: Relay ✅\nTask 4 — Security review: done", "cccc"},
		{"Task 1: Thermocouple driver COMPLETE\nTask 2: Parser ... done\nTask 3 → complete", "ccc."},
		{"✅ Task 1: Sensor\nCompleted Task 2\nDONE: Task 3 (1a2b3c4)", "ccc."},
		{"2031-03-02 14:05 Task 1: complete\n[2031-03-02T14:30:00Z] Task 2: complete\n- 14:50 — Task 3 complete", "ccc."},
		{"Task 1: code complete — simulator blocked\nTask 2: complete with concerns\nTask 3: complete after one fix round", "ccc."},
		{"Task 1: implemented (commit 1a2b3c4, review clean)\nTask 2: review approved\nTask 3 review: approved\nTask 4: merged", "cccc"},
		{"Task 1: implementation complete, review clean\nTask 2: implemented, reviewed, complete\nTask 3: commits 1a2b3c4..5d6e7f8, review clean", "ccc."},
		{"任务1：已完成\n任务 2：完成（审查通过）\nTask 3：complete（已合并）\nTarefa 4: concluída", "cccc"},
		{"Task 1/4: complete\nTask 2 of 4: complete", "cc.."},
		{"Task 1: complete (a). Task 2: complete (b); Task 3: in progress", "cci."},
		{"- Task 1 (the driver, its wiring and\n  its calibration): complete\n- Task 2: Firing schedule parser\n  complete (1a2b3c4)", "cc.."},
		{"## Task 1: Sensor\n- Status: complete\n## Task 2\n**Status:** in progress\n### Task 3 — DONE\n## Task 4\n- Tests: pass", "cic."},
		{"- Task 1: Sensor\n  - status: done\n- Task 2: Parser\n  - brief: done", "ci.."},
		{"## Completed\n- Task 1: Sensor (1a2b3c4)\n## In progress\n- Task 2: Parser\n## Remaining\n- Task 3: Fix relay chatter", "ci.."},
		{"Task 1: complete\nTask 2: complete\n---\n    Task 3: complete", "ccc."},
		{"Phase 1 Task 1: complete\nPhase 1 Task 2: complete\nPhase 2 / Task 3: complete", "ccc."},
		{"Kiln Task 1: complete\nTask 2: complete", "cc.."},
		{"Task 1: fix round 1/5 (2 addressed, 0 open) → complete\nTask 2: complete (fix round 2/5, review clean)", "cc.."},
		{"Task 1: complete_with_concerns\nTask 2: complete-with-minors\nTask 3: complete + reviewed\nTask 4: DONE commit 1a2b3c4", "cccc"},
		{"Task 1: complete controller-verified\nTask 2: complete clean\nTask 3: COMPLETE (user approved)", "ccc."},
	},
	"approval": {
		{"Task 1: DONE_WITH_CONCERNS, review approved\nTask 2: 1a2b3c4..5d6e7f8, approved\nTask 3: DONE_WITH_CONCERNS", "cci."},
		{"Task 1: reviewer — Spec ✅, Quality: Approved\nTask 2: re-review ✅ approved\nTask 3: approved after two rounds", "ccc."},
		{"Task 1: fix 1a2b3c4; re-review clean → complete\nTask 2: implemented, tested and reviewed\nTask 3: merged to main", "ccc."},
		{"Task 1: review pass 2 found a leak\nTask 2: review: clean-up needed\nTask 3: review: approved with fixes", "iii."},
		{"Task 1: implemented, sent for review (clean build)\nTask 2: spec review: passed\nTask 3: longer timeout, approved", "ii.."},
	},
	"shapes": {
		{"1. Thermocouple driver — done\n2. Order more clay — done\n3. Fix relay chatter: in progress", "c.i."},
		{"Done: 1, 2\nTasks complete: 4", "cc.."},
		{"Batch 1 (T1+T2): complete\nTask 3 complete. Task 4 in progress.", "ccci"},
		{"\x1b[1;32mTask 1: complete\x1b[0m\n" + `Task 2: complete\nTask 3: blocked\n`, "ccb."},
		{"| Task | Built | Spec | Quality |\n|-|-|-|-|\n| 1 | done | ✅ | approved |\n| 2 | done | ✅ | pending |", "ci.."},
		{"| # | Task | Status |\n|-|-|-|\n| 1 | Thermocouple driver | in review |", "i..."},
		{"| Task | Notes |\n|-|-|\n| 1 | review clean |\n| 2 | complete, one nit |\n| 3 | consistent |", "cc.."},
		{"Task 1: complete\n- Task 1: blocked sensor is not reported\nTask 2: 已完成并合并", "cc.."},
	},
	"story": {
		{"Task 1: pending → complete\nTask 2: in progress -> blocked\nTask 3: Relay — dispatched\n- [ ] Task 4: dispatched", "cbii"},
		{"Task 1: complete (a bug was found in review)\nTask 2 (health check): complete\nTask 3 + fix: complete\n~~Task 4~~ done", "cccc"},
		{"Task 1: DONE — reviewer dispatched\nTask 2: complete pending review\nTask 3: won't do", "iis."},
		{"Task 1 → Task 2: driver feeds the parser ✅\nTask 3 self-consistency: pass\nExample: Task 4: complete", "...."},
	},
	"several": {
		{"Tasks 1-3: complete", "ccc."},
		{"Task 2–4: complete", ".ccc"},
		{"Tasks 1, 2 and 4: complete", "cc.c"},
		{"Task 1+2: complete\nTask 3 & Task 4: skipped", "ccss"},
		{"Tasks 1 through 2 complete\nT3/T4: blocked", "ccbb"},
		{"Completed: Task 1, Task 2", "cc.."},
		{"Batch 1 (Tasks 1-2): complete", "cc.."},
		{"Task 2: skipped\nALL TASKS COMPLETE", "cscc"},
		{"## All 4 tasks complete ✅", "cccc"},
		{"All 3 tasks complete", "...."},
		{"Task 1: complete\nALL BACKEND TASKS COMPLETE", "c..."},
		{"All tasks complete except the review", "...."},
		{"## Phase 1\nTask 1: complete\nAll tasks complete", "c..."},
		{"Status: complete", "cccc"},
		{"Task 1: complete\n## Baseline\nStatus: complete", "c..."},
	},
	"tables": {
		{"| Task | Title | Status |\n|---|---|---|\n| 1 | Sensor | ✅ done |\n| 2 | Parser | in progress |\n| 3 | Relay | blocked |\n| 4 | Done criteria | |", "cib."},
		{"| # | Task | State | Commits |\n|:-|:-|:-|:-|\n| 1 | Sensor | complete | 1a2b3c4 |\n\n| 2-3 | Rest | **DONE** | |", "ccc."},
		{"| Task | Result |\n|---|---|\n| Task 1: Sensor | complete |\n| T2 | implemented |", "ci.."},
		{"| Task | Implemented | Reviewed |\n|---|---|---|\n| 1 | ✅ | ✅ |\n| 2 | ✅ | pending |\n| 3 | done | |", "cii."},
		{"## Pre-flight scan\n| Task | Consistent | Status |\n|---|---|---|\n| Task 1 | yes | ✅ |", "...."},
		{"| # | Finding | Status |\n|---|---|---|\n| 1 | Typo | done |", "...."},
		{"| Task | Shares | Agrees |\n|---|---|---|\n| 1 | driver.go | ✅ |", "...."},
	},
	"tables without a header": {
		{"| Task | Status |\n|-|-|\n\nStatus\n\n| 1 | done |", "c..."},
		{"| 1 | Thermocouple driver | done |\n| 2 | Parser | in progress |\n| 3 | Relay | blocked |", "cib."},
		{"| 1 | complete |\n| 2 | complete |\n| 3 |", "cc.."},
		{"| 1 | Typo in readme | done |\n| 2 | Unused import | done |", "...."},
		{"Task 1: complete\n\n| 2 | done |\n| 3 | done |", "c..."},
		{"| Step | Status |\n|-|-|\n| 1 | done |\n| 2 | done |", "...."},
		{"| Task | Status |\n| #1 | done |", "c..."},
		{"| Finding | Status |\n| 1 | done |\n| 2 | done |", "...."},
		{"| T1 | Status | done |\n| Task A | Status page | done |\n| 2 | Parser | done |\n\nStatus", "c..."},
	},
	"tasks in a later column": {
		{"| Date | Status |\n|-|-|\n| 1 | done |", "...."},
		{"| Status | Task |\n|-|-|\n| done | Task 1: Driver |\n| ✅ | 2 |\n| done |", "cc.."},
		{"| Date | Wave | Tasks | Status |\n|-|-|-|-|\n| May | 1 | 3-4 | done |\n| May | 2 | 2 more probes | done |", "..cc"},
		{"| Phase | Task | Status |\n|-|-|-|\n| Hot end | 1 | done |\n| Hot end | 1 | reopened |", "i..."},
		{"| File | Task | Status |\n|-|-|-|\n| a.go | 1 | done |", "...."},
		{"| Phase | Id | Status |\n|-|-|-|\n| 1 | 2 | done |", "...."},
	},
	"open reviews": {
		{"| Task | Status | Review | Notes |\n|-|-|-|-|\n| 1 | done | | none |", "c..."},
		{"| Task | Status | Review |\n|-|-|-|\n| 1 | done | |\n| 2 | done | pending |\n| 3 | done | needs fixes |\n| 4 | done | needs fixes, now made |", "ciic"},
		{"| Task | Status | Review |\n|-|-|-|\n| 1 | pending | pending |\n| 2 | done |\n| 3 | done | | |", ".cc."},
		{"Task 1: complete (1a2b3c4, review: changes requested)\nTask 2: complete (needs fixes)\nTask 3: complete (1a2b3c4, review rejected)", "iii."},
		{"Task 1: complete (review: needs fixes, all made)\nTask 2: complete (nit on names: rejected)\nTask 3: complete (review)\nTask 4: done (rejected rows are logged)", "cccc"},
	},
	"taken back": {
		{"Task 1: complete\nCorrection — Task 2: complete", "c..."},
		{"Task 1: ~~complete~~ reopened\n~~Task 2: complete~~\nTask 3: ~~blocked~~ complete\nTask 4: ~~ complete", "i.cc"},
		{"| Task | Status |\n|-|-|\n| 1 | ~~done~~ blocked |", "b..."},
		{"Task 1: complete?\nTask 2: [ ] complete\nTask 3: done? yes\nTask 4: [x] complete", "i.cc"},
		{"Task 1: complete (steps 1-2 only)\nTask 2: complete (docs only)\nTask 3: complete (steps 1-2)", "icc."},
		{"Tasks 1-3: complete\nTask 1: rolled back\nCorrection: Task 2 is not complete\nCorrection Task 4: complete\nCorrection: later Task 4: complete", "iic."},
	},
	"captions": {
		{"Completed:\n- Task 1\n- Task 2\nRemaining:\n- Task 3", "cc.."},
		{"## Completed\n- Task 1\n\nUp next\n- Task 2", "c..."},
		{"## Completed\nPhase 1:\n- Task 1\n  Files:\n- Notes:\n- Task 2\n\nBranch: main\n- Task 3", "ccc."},
		{"## Task 1\nDone:\n- the wiring\n- Task 2 stubs", "...."},
		{"## Task 1\nDone: wiring\nRemaining: calibration", "...."},
		{"All tasks complete:", "cccc"},
	},
	"not complete": {
		{"Task 1: fix round 1/5 (1 addressed, 0 open)\nTask 2: fix round complete\nTask 3 audit: incomplete", "iii."},
		{"Task 1: implemented (awaiting review)\nTask 2: DONE (review pending)\nTask 3: implementer DONE\nTask 4: DONE_WITH_CONCERNS", "iiii"},
		{"Task 1 spec review: complete\nTask 2: review — done\nTask 3 step 2: complete\nTask 4: spec review approved", "iiii"},
		{"Task 1: not complete\nTask 2: partially complete\nTask 3: implementation complete\nTask 4: 实现完成", "iiii"},
		{"Task 1: complete\nHotfix 4 Task 2: complete\nFollow-up Task 3: complete", "c..."},
		{"Task 1: complete (Task 2: complete next; unblocks Task 3)", "c..."},
		{"Task 1: Complete the driver\n- [ ] Task 2: Done button\nTask 3: Fix relay chatter", "...."},
		{"Next: Task 1\nWhen Task 2 is complete, stop.\nTask 3 depends on Task 2\nRuling: Task 4 is done last", "...."},
		{"Task 1: Ruling: use SPI — done\nTask 2: note: complete rewrite", "...."},
		{"## Completed\n\n## Tasks\n- [ ] Task 1\n- Task 2: Parser", "...."},
		{"```\nTask 1: complete\n```\n<!-- Task 2: complete -->", "...."},
		{"4 tests pass\n1. done\n2: 12 done\n- [x] 3. Install tools", "...."},
		{"Task 1: dispatched\nDispatched Task 2 implementer\nCurrent: Task 3\n- [~] Task 4", "iiii"},
		{"Task 1: review clean, but the smoke test is pending\nTask 2: review — spec ✅, quality ❌\nTask 3: complete except the docs", "iii."},
		{"Task 1: minor (deferred): naming\nTask 2: ✅ implemented, awaiting review", "ii.."},
	},
	"parts": {
		{"Task 1A: complete\nTask 1B: fix round 1/5", "i..."},
		{"Task 1a: complete", "i..."},
		{"Task 1a: complete\nTask 1b: complete\nTask 2: dispatched", "ci.."},
		{"Task 1: complete\nTask 1b: in progress", "c..."},
		{"Task 2.1: complete\nTask 2.2: BLOCKED — no key", ".b.."},
	},
	"numbered parts": {
		{"1.1: complete\n1.2: complete\n2.1: complete", "ci.."},
		{"Task 1.1: complete\nTask 2.1: complete\nTask 2.2: complete\nTask 3.1: dispatched", "cci."},
		{"- [x] 1.1 Wiring\n- [x] 1.2 Reading\n- [x] 2.1 Grammar\n- [ ] 2.2 Errors\n- [x] 3.1 Delay\n- [x] 3.2 Filter", "cic."},
		{"Step 1.1: complete\nStep 1.2: complete\nStep 2.1: in progress", "ci.."},
	},
	"rows": {
		{"1. complete (1a2b3c4)\n2. complete (5d6e7f8)\n3. blocked", "ccb."},
		{"- [x] 1. Driver for the probe\n- [x] 2. Read schedule files\n- [ ] 3. Relay", "cc.."},
		{"01 Driver for the probe — done\n02 Read schedule files: done", "cc.."},
		{"Task 1: complete\n\n2. done\n3. done", "c..."},
		{"1. complete\n2.1: done", "ci.."},
		{"1. complete\n2.1: done\nF2: done", "ci.."},
		{"1. complete\n\nF2: done", "...."},
		{"1. complete\n\nHotfix Task 2.1: done", "...."},
		{"- [x] 1. Order clay\n- [x] 2. Sweep floor", "...."},
	},
	"denied": {
		{"Task 1: Done: 0/4 steps\nTask 2: completed 2 of 3 steps\nTask 3: complete (60%)\nTask 4: done (4/4 steps)", "iiic"},
		{"Task 1: complete: false\nTask 2: done? no\nTask 3: completed partially\nTask 4: complete (no commit)", "iiic"},
		{"Task 1: complete — reverted\nTask 2: complete (1a2b3c4), then rolled back\nTask 3: done, needs rework\nTask 4: complete — reverted the stray change", "iiic"},
		{"Task 1: done but the build is broken\nTask 2: complete (3 tests failing)\n- [x] Task 3: complete (1a2b3c4), but lint fails", "iii."},
		{"Task 1: complete, but 2 unrelated tests fail\nTask 2: complete (0 tests failing)\nTask 3: complete (18/20 tests, 2 skipped)\nTask 4: complete (4/9)", "cccc"},
		{"All tasks complete, but tests fail", "...."},
	},
	"plain words": {
		{"Task 1: completed last night\nTask 2: has been successfully completed\nTask 3: currently blocked upstream\nTask 4: deliberately skipped", "ccbs"},
		{"Task 1: nearly complete\nTask 2: will be completed\nTask 3: Complete monthly report\nTask 4: done already", "ii.c"},
		{"Final: merged to main", "cccc"},
	},
	"titles alone": {
		{"- [x] Thermocouple driver\n- [ ] Firing schedule parser\n\nFix relay chatter — blocked", "c.b."},
		{"- [x] Order the thermocouple driver\n- Firing schedule parser review: done", "...."},
	},
	"in one line": {
		{"Task 1 complete, Task 2 complete | Task 3: blocked", "ccb."},
		{"Task 1 ✅ Task 2 ✅ Task 3 ✅", "ccc."},
		{"Completed tasks: 1-3", "ccc."},
		{"Completed: 03-04", "...."},
		{"Tasks 1-2: all complete\nTask 3: Quieter switching — commit 1a2b3c4, spec ✅ quality ✅", "ccc."},
		{"All four tasks implemented and reviewed", "cccc"},
		{"4/4 tasks complete", "cccc"},
		{"3/4 tasks complete\n\n- id: 1\n  status: complete", "...."},
	},
	"order": {
		{"Task 1: BLOCKED — no sensor\nTask 2: skipped (not needed)\nTask 3: deferred to next release\nTask 4: cancelled", "bsss"},
		{"Task 1: blocked\nTask 1: complete\nTask 2: blocked\nTask 2: fix round 6/6 (1 open)\nTask 3: blocked\nTask 3: resumed", "cii."},
		{"Task 1: complete\nTask 1: reopened\nTask 2: complete\nTask 2: fix round 2/5 (0 addressed, 1 open)\nTask 3: complete\nTask 3: pending", "ii.."},
		{"Task 1: complete\nTask 1: minor (deferred): naming\nTask 1: parked — slow\nTask 1: deferred — a nit\nTask 1: review notes", "c..."},
		{"Task 1: complete\nTask 1: fix round 1/5 (1 addressed, 0 open)\nTask 1 fix round 2: renamed things\nTask 1: pending user check of the wiring", "c..."},
		{"- [ ] Task 1\n- [ ] Task 2\n\nTask 2: complete\nTask 1: complete\n\n- [ ] Task 1", "cc.."},
		{"Task 1: complete (install was blocked by the proxy)\nTask 2: complete — skipped the optional step", "cc.."},
		{"- [x] Task 1: skipped\n- [ ] Task 2: blocked on keys\n- [ ] Task 3: complete", "sbc."},
		{"Task 1: complete\nTask 2: complete\n## Minor findings\n- Task 1: skipped test should be removed\n- Task 2 (parser.go): blocked writer leaks\n- Task 3: fix later\nTask 4: complete", "cc.c"},
		{"Task 1: complete\nTask 1: the cache is stale — pending\nTask 1 smoke test: skipped\nTask 1 deploy: blocked", "c..."},
	},
}

func TestLedgerForms(t *testing.T) {
	for group, forms := range ledgerForms {
		t.Run(group, func(t *testing.T) {
			for _, form := range forms {
				p := read(t, files{kilnPath: kilnPlan, kilnLedger: kilnHeader + "\n" + form.text + "\n"})
				if got := statuses(p, kilnPath); got != form.want {
					t.Errorf("%q: got %s, want %s", form.text, got, form.want)
				}
			}
		})
	}
}

func TestTaskDetails(t *testing.T) {
	lines := []string{
		"Task 2: fix round 1/5 (1 addressed, 1 open; commits 1111aaa..2222bbb)",
		"Task 2: fix round 2/5 (1 addressed, 0 open; commits 2222bbb..3333ccc)",
		"Task 2: minor (deferred): naming",
		"Task 2: minor (deferred): a comment",
		"Task 2: parked — slow start",
		"Task 2: complete (commits 0000fff..3333ccc, 1 parked)",
	}
	var calls []sdd.Call
	for _, line := range lines {
		calls = append(calls, record(kilnLedger, line))
	}
	want := sdd.Task{
		ID: "2", Title: "Firing schedule parser", Text: "- [ ] **Step 1: Test the firing schedule parser**\n- [ ] **Step 2: Commit**",
		Status: term.Complete, Evidence: term.FromRebuiltLedger, Finished: 6000,
		FixRounds: 2, Parked: 1, Deferred: 2, Commits: "0000fff..3333ccc", Notes: lines,
		History: []sdd.Change{
			{At: 1000, Status: term.InProgress, Evidence: term.FromRebuiltLedger, FixRounds: 1},
			{At: 2000, Status: term.InProgress, Evidence: term.FromRebuiltLedger, FixRounds: 2},
			{At: 3000, Status: term.InProgress, Evidence: term.FromRebuiltLedger, FixRounds: 2, Deferred: 1},
			{At: 4000, Status: term.InProgress, Evidence: term.FromRebuiltLedger, FixRounds: 2, Deferred: 2},
			{At: 5000, Status: term.InProgress, Evidence: term.FromRebuiltLedger, FixRounds: 2, Parked: 1, Deferred: 2},
			{At: 6000, Status: term.Complete, Evidence: term.FromRebuiltLedger, FixRounds: 2, Parked: 1, Deferred: 2},
		},
	}
	identityFields := []cmp.Option{
		cmpopts.IgnoreFields(sdd.Task{}, "StatusTime", "LineHash", "KnownSince", "FirstID"), cmpopts.IgnoreFields(sdd.Change{}, "LineHash"),
	}
	if diff := cmp.Diff(want, planAt(read(t, files{kilnPath: kilnPlan}, session("s", calls...)), kilnPath).Tasks[1], identityFields...); diff != "" {
		t.Error(diff)
	}
}

func TestEvidenceIsWeighedInOrder(t *testing.T) {
	plan := "# Kiln\n"
	for _, id := range "123456" {
		plan += "### Task " + string(id) + ": Piece\n- [" + map[bool]string{true: "x", false: " "}[id <= '3'] + "] Step\n"
	}
	p := read(t, files{kilnPath: plan, kilnLedger: "Task 1: blocked\n"}, session("s",
		record(kilnLedger, "Tasks 1-2: skipped"),
		todos("pending Task 1", "pending Task 2", "pending Task 3", "completed Task 4"),
		send("Implement Tasks 4-5", ""),
	))
	wantStatuses(t, p, kilnPath, "bscci.")
	want := []term.Evidence{term.FromLedger, term.FromRebuiltLedger, term.FromTicks, term.FromTodos, term.FromDispatch, term.NoEvidence}
	for i, task := range p.Plans[0].Tasks {
		if task.Evidence != want[i] {
			t.Errorf("task %s rests on %s, want %s", task.ID, task.Evidence, want[i])
		}
	}
}

func TestCorrectionOnDisk(t *testing.T) {
	p := read(t, files{kilnPath: kilnPlan, kilnLedger: "Plan: " + kilnPath + "\nTask 2: pending\nTask 3: complete"}, session("s",
		record(kilnLedger, "Tasks 1-2: complete"), record(kilnLedger, "Task 3: fix round 2/5"), bash("rm -r "+kilnFolder)))
	wantStatuses(t, p, kilnPath, "c.c.")
	if got := p.Plans[0].Tasks[2].FixRounds; got != 2 {
		t.Errorf("the corrected task has %d fix rounds, want 2", got)
	}
}

func TestSubTasks(t *testing.T) {
	const plan = "## Task 1: A\n### Task 1.1: B\n### Task 1.2: C\n## Task 2: D\n## Task 2b: E\n"
	for text, want := range map[string]string{
		"Task 1: complete\nTask 2: complete":    "cccc.",
		"Task 1.1: complete":                    "ic...",
		"Task 1: in progress":                   "i....",
		"Task 1: blocked\nTask 1.1: complete":   "bc...",
		"Task 1c: complete":                     "i....",
		"Task 2b: complete":                     "....c",
		"Task 1.1: complete\nTask 1.2: skipped": "ccs..",
		"Tasks 1.1-1.2: skipped":                "sss..",
		"Task 1.1: skipped":                     ".s...",
		"Tasks 1.1-1.2: complete":               "ccc..",
	} {
		wantStatuses(t, read(t, files{kilnPath: plan, kilnLedger: text}), kilnPath, want)
	}
}

func TestTodoLists(t *testing.T) {
	for _, test := range []struct {
		name  string
		calls []sdd.Call
		want  string
	}{
		{"by id", []sdd.Call{view(kilnPath, kilnPlan), todos("completed Task 1", "in_progress Task 2", "cancelled Task 3", "pending Task 4")}, "cis."},
		{"by title", []sdd.Call{view(kilnPath, kilnPlan), todos("completed Thermocouple driver", "completed Read the plan")}, "c..."},
		{"titles find the plan", []sdd.Call{todos("completed Task 1: Thermocouple driver")}, "c..."},
		{"several items", []sdd.Call{view(kilnPath, kilnPlan), todos("completed Implement Task 1", "pending Review Task 1")}, "i..."},
		{"a chore", []sdd.Call{view(kilnPath, kilnPlan), todos("completed Write the brief for Task 1")}, "i..."},
		{"other work", []sdd.Call{view(kilnPath, kilnPlan), todos("completed Task 1: Water plants", "completed Task 2: Sweep floor")}, "...."},
		{"no plan in hand", []sdd.Call{todos("completed Task 1")}, "...."},
	} {
		t.Run(test.name, func(t *testing.T) {
			wantStatuses(t, read(t, files{kilnPath: kilnPlan, glazePath: glazePlan}, session("s", test.calls...)), kilnPath, test.want)
		})
	}
}

func TestOlderPlansWithoutEvidenceAreDormant(t *testing.T) {
	const old, later = "docs/plans/2030-01-01-shelves.md", "docs/plans/2032-01-01-wheel.md"
	p := read(t, files{old: glazePlan, later: glazePlan, kilnPath: kilnPlan, kilnLedger: "Task 1: complete"})
	if !planAt(p, old).Dormant || planAt(p, kilnPath).Dormant || planAt(p, later).Dormant {
		t.Errorf("only the oldest should be dormant: %+v", p.Plans)
	}
}
