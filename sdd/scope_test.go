package sdd_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"octimings/sdd"
)

func TestOtherProjectsShowAndCompleteNothing(t *testing.T) {
	const done = kilnHeader + "Task 1: complete\nTask 2: complete\n"
	for _, other := range []string{"/recorded/annex/", "../annex/", "~/annex/", "nested/", "node_modules/annex/"} {
		for name, calls := range map[string][]sdd.Call{
			"read":      {view(other+glazePath, glazePlan), view(other+kilnLedger, done), send("Implement Task 1", "")},
			"written":   {write(other+glazePath, glazePlan), write(other+kilnLedger, done)},
			"cat":       {printing("cd "+other+" && cat "+glazePath, glazePlan), printing("cat "+other+kilnLedger, done)},
			"cited":     {send("Implement Task 1", "See "+other+glazePath), answered("Review Task 1", "Approved", "See "+other+kilnPath)},
			"relative":  {view(other+glazePath, glazePlan), send("Implement Task 1", "See "+glazePath)},
			"own lines": {view(other+kilnPath, kilnPlan), write(kilnLedger, "Plan: "+other+kilnPath+"\nTask 1: complete")},
		} {
			t.Run(other+name, func(t *testing.T) {
				p := read(t, files{kilnPath: kilnPlan, "nested/" + glazePath: glazePlan}, session("s", calls...))
				if wantStatuses(t, p, kilnPath, "...."); len(p.Plans) != 1 {
					t.Errorf("got %d plans", len(p.Plans))
				}
			})
		}
	}
}

func TestTheProjectIsFoundUnderTheHomeFolder(t *testing.T) {
	wantStatuses(t, read(t, files{kilnPath: kilnPlan}, session("s", record("~/studio/"+kilnLedger, "Task 1: complete"))), kilnPath, "c...")
}

func TestPackagesKeepTheirOwnPlans(t *testing.T) {
	const api, web = "packages/api/", "packages/web/"
	startedIn := func(dir string, calls ...sdd.Call) sdd.Session {
		s := session(dir, calls...)
		s.Dir += "/" + dir
		return s
	}
	for name, test := range map[string]struct {
		ledgers  files
		sessions []sdd.Session
	}{
		"by folder":  {ledgers: files{api + kilnLedger: "Task 1: complete"}},
		"by name":    {ledgers: files{api + flatLedger: kilnHeader + "Task 1: complete"}},
		"by ids":     {ledgers: files{api + flatLedger: "Task 1: complete"}},
		"at the top": {sessions: []sdd.Session{startedIn(api, write(recordedRoot+"/"+kilnLedger, kilnHeader+"Task 1: complete"))}},
		"task-done":  {sessions: []sdd.Session{startedIn(api, printing(doneCommand, doneOutput))}},
		"dispatch":   {sessions: []sdd.Session{startedIn(api, answered("Review Task 1", "Approved", kilnPath))}},
	} {
		t.Run(name, func(t *testing.T) {
			content := files{api + kilnPath: kilnPlan, web + kilnPath: kilnPlan, "packages/idle/" + glazePath: glazePlan}
			for name, text := range test.ledgers {
				content[name] = text
			}
			dir := checkout(t, content)
			in := input(dir, append(test.sessions, startedIn(web+"src"))...)
			in.Folders = []string{filepath.ToSlash(dir) + "/" + api}
			p := sdd.Read(in)
			wantStatuses(t, p, api+kilnPath, "c...")
			if wantStatuses(t, p, web+kilnPath, "...."); len(p.Plans) != 2 {
				t.Errorf("got %d plans", len(p.Plans))
			}
		})
	}
}

func TestARenamedPlanIsTheSamePlan(t *testing.T) {
	const renamed, name = "docs/superpowers/plans/2031-03-04-oven.md", "2031-03-02-kiln-controller.md"
	written, done := write(kilnPath, kilnPlan), record(kilnLedger, "Task 1: complete")
	for how, test := range map[string]struct {
		path, text string
		calls      []sdd.Call
	}{
		"git mv and rewritten": {renamed, planText("Oven", "Thermocouple driver", "Firing schedule parser", "Fix relay chatter", "D"), []sdd.Call{written, done, bash("git mv " + kilnPath + " " + renamed)}},
		"mv twice":             {"notes/oven.md", kilnPlan, []sdd.Call{done, bash("mv " + kilnPath + " " + renamed), bash("mv " + renamed + " notes/oven.md")}},
		"moved and deleted":    {renamed, "", []sdd.Call{written, done, bash("mv " + kilnPath + " " + renamed)}},
		"by hand":              {renamed, strings.Replace(kilnPlan, "Security", "Safety", 1), []sdd.Call{written, done}},
		"by hand and retitled": {renamed, strings.Replace(kilnPlan, "Kiln", "Oven", 1), []sdd.Call{written, done}},
		"into done":            {"docs/superpowers/plans/done/" + name, kilnPlan, []sdd.Call{written, done}},
		"out of the folder":    {"docs/archive/" + name, kilnPlan, nil},
		"marked in its name":   {"docs/plans/DONE-kiln-controller.md", kilnPlan, nil},
	} {
		t.Run(how, func(t *testing.T) {
			content := files{glazePath: glazePlan}
			if test.text != "" {
				content[test.path] = test.text
			}
			if test.calls == nil {
				content[kilnLedger] = kilnHeader + "Task 1: complete"
			}
			p := read(t, content, session("s", test.calls...))
			wantStatuses(t, p, test.path, "c...")
			if formerly := planAt(p, test.path).Formerly; len(p.Plans) != 2 || !slices.Contains(formerly, kilnPath) {
				t.Errorf("%d plans, formerly %q", len(p.Plans), formerly)
			}
		})
	}
}

func TestADiscardedDraftIsGone(t *testing.T) {
	p := read(t, files{kilnPath: kilnPlan}, session("s", write(glazePath, glazePlan), send("Review the plan", "Check "+glazePath)))
	if len(p.Plans) != 1 || short(p.Dispatches[sdd.CallRef{Step: 1}]) != "-" {
		t.Errorf("plans %+v, dispatches %+v", p.Plans, p.Dispatches)
	}
}

func TestANewPlanAtAnOldPathTakesNoneOfTheOldWork(t *testing.T) {
	const current, ledger = "docs/plans/current.md", ".superpowers/sdd/current/progress.md"
	oldWork := []sdd.Call{send("Implement Task 1", current), write(ledger, "Plan: "+current+"\nTasks 1-3: complete"), bash("rm " + ledger)}
	written, moved, rewritten := write(current, kilnPlan), bash("git mv "+current+" "+kilnPath), write(current, glazePlan)
	onDisk := files{kilnPath: kilnPlan, current: glazePlan}
	for name, test := range map[string]struct {
		content       files
		before, after []sdd.Call
	}{
		"moved and written by calls": {onDisk, nil, []sdd.Call{moved, rewritten}},
		"written by hand":            {onDisk, nil, []sdd.Call{moved}},
		"moved by hand":              {onDisk, []sdd.Call{written}, []sdd.Call{rewritten}},
		"both files gone":            {files{}, []sdd.Call{written}, []sdd.Call{moved, rewritten}},
	} {
		t.Run(name, func(t *testing.T) {
			s := session("s", slices.Concat(test.before, oldWork, test.after, []sdd.Call{send("Implement Task 2", current)})...)
			p := read(t, test.content, s)
			wantStatuses(t, p, kilnPath, "ccc.")
			wantStatuses(t, p, current, ".i.")
			if got := dispatches(p, s)[0]; got != "kiln#1 implement" {
				t.Errorf("the first dispatch went to %s", got)
			}
		})
	}
}
