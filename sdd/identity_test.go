package sdd_test

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"octimings/sdd"
)

// listing writes the plans of a programme as "door.md:c. lid.md:..", without the folder docs/plans.
func listing(p sdd.Programme) string {
	var out []string
	for _, plan := range p.Plans {
		out = append(out, strings.TrimPrefix(plan.Path, "docs/plans/")+":"+statuses(p, plan.Path))
	}
	return strings.Join(out, " ")
}

const (
	door, lid  = "docs/plans/kiln-door.md", "docs/plans/kiln-lid.md"
	doorLedger = ".superpowers/sdd/kiln-door/progress.md"
	doorDone   = "Plan: " + door + "\n" + oneDone
)

var (
	doorPlan = planText("Door", "Hinge pins", "Latch spring")
	lidPlan  = planText("Lid", "Rope seal", "Clamp bolts")
)

type planCase struct {
	content files
	calls   []sdd.Call
	want    string
}

func wantPlans(t *testing.T, cases map[string]planCase) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			if got := listing(read(t, test.content, session("s", test.calls...))); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func calls(list ...sdd.Call) []sdd.Call { return list }

func TestWhatIsNotARename(t *testing.T) {
	written, done := write(door, doorPlan), record(doorLedger, "Task 1: complete")
	retitled := strings.Replace(doorPlan, "Door", "Lid", 1)
	named := func(name string) files {
		return files{name: doorPlan, flatLedger: "Plan: docs/plans/2031-03-02-door.md\n" + oneDone}
	}
	const separate = "kiln-door.md:c. kiln-lid.md:.."
	wantPlans(t, map[string]planCase{
		"a call wrote the like":  {files{lid: retitled}, calls(written, done, write(lid, retitled)), separate},
		"but not a mere read":    {files{lid: retitled}, calls(written, done, view(lid, retitled)), "kiln-lid.md:c."},
		"other task titles":      {files{lid: strings.ReplaceAll(retitled, ": Hinge", ": Lid")}, calls(written, done), separate},
		"other steps":            {files{lid: strings.ReplaceAll(retitled, "Commit", "Push")}, calls(written, done), separate},
		"a single task":          {files{lid: planText("Lid", "Tidy up")}, calls(write(door, planText("Door", "Tidy up")), done), "kiln-door.md:c kiln-lid.md:."},
		"another package":        {files{"web/" + lid: doorPlan}, calls(written, done, view("web/"+lid, doorPlan)), "kiln-door.md:c. web/" + lid + ":.."},
		"a like name, new tasks": {files{"docs/plans/kiln-door-final.md": lidPlan}, calls(written, done), "kiln-door-final.md:.. kiln-door.md:c."},
		"a like name, written":   {files{"docs/plans/kiln-door-final.md": lidPlan, flatLedger: doorDone}, calls(write("docs/plans/kiln-door-final.md", lidPlan)), "kiln-door-final.md:.."},
		"a like name, no tasks":  {files{"docs/plans/kiln-door-done.md": "# Notes"}, calls(send("Implement Task 1", "Plan: "+door), write(doorLedger, doorDone)), "kiln-door.md:c"},
		"another date":           {named("docs/plans/2031-04-01-door.md"), nil, "2031-04-01-door.md:.."},
		"the same date":          {named("docs/plans/2031-03-02-door-done.md"), nil, "2031-03-02-door-done.md:c."},
		"a date was added":       {files{"docs/plans/2031-03-02-kiln-door.md": doorPlan, flatLedger: doorDone}, nil, "2031-03-02-kiln-door.md:c."},
		"another name":           {files{lid: lidPlan, flatLedger: doorDone}, nil, "kiln-lid.md:.."},
		"no telling name":        {files{"docs/plans/progress.md": lidPlan, flatLedger: "Plan: docs/plans/plan.md\n" + oneDone}, nil, "progress.md:.."},
	})
}

func TestMoves(t *testing.T) {
	written, done := write(door, doorPlan), record(doorLedger, "Task 1: complete")
	move := func(from, to string) sdd.Call { return bash("mv " + from + " " + to) }
	wantPlans(t, map[string]planCase{
		"to a backup":               {nil, calls(written, done, move(door, door+".bak")), "kiln-door.md:c."},
		"out of the project":        {nil, calls(written, done, move(door, "/elsewhere/a.md")), "kiln-door.md:c."},
		"in another project":        {files{door: doorPlan}, calls(done, move("$X/"+door, lid)), "kiln-door.md:c."},
		"there and back":            {files{door: doorPlan}, calls(done, move(door, lid), move(lid, door)), "kiln-door.md:c."},
		"reused, and work goes on":  {nil, calls(written, done, move(door, "docs/plans/a.md"), write(door, lidPlan), send("Implement Task 2", door), bash("rm "+door)), "a.md:c. kiln-door.md:.i"},
		"reused by hand, then read": {nil, calls(written, done, move(door, "docs/plans/a.md"), view(door, lidPlan), send("Implement Task 2", door)), "a.md:c. kiln-door.md:.i"},
		"undone by git":             {files{door: doorPlan}, calls(done, move(door, lid)), "kiln-door.md:c."},
		"a copy stays":              {files{door: doorPlan, lid: doorPlan}, calls(done, move(door, lid)), "kiln-door.md:c. kiln-lid.md:.."},
		"undone, out of sight":      {files{door: doorPlan}, calls(done, move(door, "notes/a.md")), "kiln-door.md:c."},
		"undone, same name":         {files{door: doorPlan}, calls(done, move(door, "docs/plans/done"), write(door, doorPlan)), "kiln-door.md:c."},
		"reused, both now gone":     {nil, calls(written, done, move(door, "docs/plans/a.md"), write(door, lidPlan), bash("rm "+door)), "a.md:c."},
		"reused, seen later":        {nil, calls(written, done, move(door, "docs/plans/a.md"), view(door, lidPlan)), "a.md:c."},
		"a line added by hand": {files{"docs/plans/a.md": doorPlan, door: lidPlan, flatLedger: "Plan: " + door + "\nTask 2: complete"},
			calls(done, move(door, "docs/plans/a.md")), "a.md:c. kiln-door.md:.c"},
	})
}

func TestWhereAPlanIsLookedFor(t *testing.T) {
	archived := func(name string) files { return files{name: doorPlan, flatLedger: doorDone} }
	done := record(doorLedger, "Task 1: complete")
	wantPlans(t, map[string]planCase{
		"deep in the archive": {archived("docs/a/b/c/kiln-door.md"), nil, "docs/a/b/c/kiln-door.md:c."},
		"too deep":            {archived("docs/a/b/c/d/kiln-door.md"), nil, ""},
		"a specification":     {archived("docs/specs/kiln-door.md"), nil, ""},
		"sample data":         {archived("docs/testdata/kiln-door.md"), nil, ""},
		"a plain name":        {files{"docs/old/plan.md": doorPlan, flatLedger: "Plan: docs/plans/plan.md\n" + oneDone}, nil, ""},
		"by file name alone":  {files{"docs/plans/door.md": doorPlan, lid: lidPlan, flatLedger: "Plan: door.md\n" + oneDone}, nil, "door.md:c. kiln-lid.md:.."},
		"a plans folder of other things": {nil, calls(write("src/plans/a.md", doorPlan), write("docs/notes/a.md", doorPlan), write("docs/plans/a.txt", doorPlan),
			send("Implement Task 1", ""), record(flatLedger, "Task 1: complete")), ""},
		"a pattern":                  {nil, calls(bash("task-start docs/plans/*.md 1 >/dev/null")), ""},
		"any file, by script":        {files{"notes/plans.md": doorPlan}, calls(bash("task-start notes/plans.md 1 >/dev/null")), "notes/plans.md:i."},
		"a script's lost file":       {nil, calls(bash("task-start notes/a.md 1 >/dev/null")), ""},
		"a lost plan's tasks":        {nil, calls(bash("task-start "+door+" 2 >/dev/null"), record(doorLedger, "Task 1: complete"), record(doorLedger, "F1: done"), record(doorLedger, "Task 9 is next")), "kiln-door.md:ic"},
		"no task is made up":         {files{door: doorPlan}, calls(bash("task-start "+door+" 7 >/dev/null"), record(doorLedger, "Task 8: complete")), "kiln-door.md:.."},
		"under a variable":           {files{door: doorPlan}, calls(bash("echo 'Task 1: complete' >> $ROOT/" + doorLedger)), "kiln-door.md:c."},
		"beyond a variable":          {files{door: doorPlan}, calls(bash("echo 'Task 1: complete' >> $CODE/annex/" + doorLedger)), "kiln-door.md:.."},
		"a plan under one":           {nil, calls(bash("cat > $ROOT/"+door+" <<E\n"+doorPlan+"E"), done), ""},
		"the disk knows best":        {files{door: doorPlan}, calls(write(door, planText("Door", "Hinge pins", "B", "C")), done), "kiln-door.md:c."},
		"the last text":              {nil, calls(write(door, planText("Door", "A", "B", "C")), write(door, doorPlan), write(door, "# Done"), done), "kiln-door.md:c."},
		"a read is no change":        {nil, calls(write(door, doorPlan), write(".worktrees/a/"+door, planText("Door", "Hinge pins", "B", "C")), view(".worktrees/b/"+door, doorPlan), done), "kiln-door.md:c.."},
		"a file that is no Markdown": {files{"notes/a.txt": doorPlan}, calls(bash("task-start notes/a.txt 1 >/dev/null")), ""},
		"a brief of another project": {files{door: doorPlan}, calls(send("Implement Task 1", door), send("Review", "Read /elsewhere/.superpowers/sdd/task-2-brief.md")), "kiln-door.md:i."},
		"ticks in a draft":           {nil, calls(view(door, "## Task 1: A ✅")), ""},
		"a prompt's bare file name":  {files{door: doorPlan, lid: lidPlan}, calls(send("Implement Task 1", "See /elsewhere/2031-03-02-a.md and sdd-notes.md")), "kiln-door.md:.. kiln-lid.md:.."},
		"a draft, never begun":       {nil, calls(write(door, doorPlan), bash("rm "+door)), ""},
		"a lost plan, only named":    {nil, calls(bash("sdd-workspace " + door)), "kiln-door.md:"},
		"the latest copy":            {nil, calls(write(".worktrees/a/"+door, planText("Door", "A", "B", "C")), write(door, doorPlan), done), "kiln-door.md:c."},
	})
}

func TestWhatIsALedger(t *testing.T) {
	for name, isLedger := range map[string]bool{
		"progress.md": true, "ledger.md": true, "door-progress.md": true,
		"notes.md": false, "progress-report.md": false, "progress-brief.md": false, "task-1-progress.md": false,
	} {
		p := read(t, files{door: doorPlan, path.Join(path.Dir(doorLedger), name): oneDone})
		if got := statuses(p, door) == "c."; got != isLedger {
			t.Errorf("%s: taken for a ledger is %v", name, got)
		}
	}
	both := func(more files) files {
		more[door], more[lid] = doorPlan, lidPlan
		return more
	}
	const neither, doorOnly = "kiln-door.md:.. kiln-lid.md:..", "kiln-door.md:c. kiln-lid.md:.."
	wantPlans(t, map[string]planCase{
		"any other folder":               {both(files{}), calls(view(door, doorPlan), record("notes/progress.md", "Task 1: complete")), neither},
		"a variable's subfolder":         {both(files{}), calls(view(door, doorPlan), bash("echo 'Task 1: complete' >> $X/notes/progress.md")), neither},
		"an unknown place":               {files{door: doorPlan}, calls(bash("echo 'Task 1: complete' >> $X/progress.md")), "kiln-door.md:.."},
		"a longer folder name":           {files{"docs/plans/door.md": doorPlan, ".superpowers/sdd/door-2/progress.md": "Task 7: complete\nTask 1: complete", ".superpowers/sdd/door-plans-b/progress.md": "Task 7: complete\nTask 2: complete"}, nil, "door.md:.."},
		"a folder of a lost plan":        {both(files{doorLedger: oneDone, ".superpowers/sdd/x/progress.md": "Plan: notes/gone.md\nTask 2: complete"}), nil, doorOnly},
		"a named file with no tasks":     {files{door: "# Notes", "docs/plans/kiln-door-final.md": doorPlan, flatLedger: doorDone}, nil, "kiln-door-final.md:.."},
		"a ledger in its workdir":        {both(files{}), calls(sdd.Call{Action: sdd.ShellAction, Workdir: path.Dir(doorLedger), Command: "echo 'Task 1: complete' >> ledger.md"}), doorOnly},
		"a line by hand beside a call's": {both(files{flatLedger: "Task 1: complete\nPlan: " + door + "\n"}), calls(think, send("Implement Task 2", lid), record(flatLedger, "Task 2: blocked")), "kiln-door.md:c. kiln-lid.md:.b"},
		"a rebuilt plan-path":            {both(files{}), calls(write(".superpowers/sdd/x/plan-path", door), record(".superpowers/sdd/x/progress.md", "Task 1: complete")), doorOnly},
		"another file of it":             {both(files{}), calls(write(".superpowers/sdd/kiln-door/task-1-report.md", oneDone), write(door, doorPlan+oneDone)), neither},
		"a heading in its own":           {both(files{doorLedger: "## Kiln lid\n" + oneDone}), nil, doorOnly},
		"a lost plan's text":             {nil, calls(write(door, doorPlan+oneDone), send("Implement Task 1", door)), "kiln-door.md:i."},
	})
}

func TestPathsInAPackage(t *testing.T) {
	const inAPI, inWeb = "api/" + door, "web/" + lid
	for name, test := range map[string]struct {
		content    files
		dir, named string
		want       string
	}{
		"its own plan":           {files{inAPI: doorPlan, door: doorPlan}, "api", door, inAPI},
		"one at the top":         {files{"api/" + lid: lidPlan, door: doorPlan}, "api", door, door},
		"from the top":           {files{inAPI: doorPlan}, "api", "api/" + lid, "api/" + lid},
		"a package has no plans": {files{inWeb: lidPlan}, "api", "docs/plans/2031-03-02-a.md", "docs/plans/2031-03-02-a.md"},
		"a package's lost plan":  {files{inAPI: doorPlan}, "api", "docs/plans/2031-03-02-a.md", "api/docs/plans/2031-03-02-a.md"},
	} {
		t.Run(name, func(t *testing.T) {
			s := session("s", bash("task-start "+test.named+" 1 >/dev/null"))
			s.Dir += "/" + test.dir
			if p := read(t, test.content, s); !strings.HasPrefix(statuses(p, test.want), "i") {
				t.Errorf("got %s", listing(p))
			}
		})
	}
	seeWeb, seeAPI := view(inWeb, lidPlan), sdd.Call{Action: sdd.ReadAction, Path: "api/" + flatLedger}
	wantPlans(t, map[string]planCase{
		"a ledger serves the top":     {files{door: doorPlan, "api/" + flatLedger: oneDone}, calls(seeAPI), "kiln-door.md:c."},
		"and not a neighbour":         {files{inWeb: lidPlan, "api/" + flatLedger: "# Kiln lid\n" + oneDone}, calls(seeWeb, seeAPI), inWeb + ":.."},
		"its names start from itself": {files{inAPI: doorPlan, door: doorPlan}, calls(write("api/"+flatLedger, doorDone)), inAPI + ":c. kiln-door.md:.."},
		"a workspace alone makes one": {files{door: doorPlan, "api/" + doorLedger: oneDone}, calls(seeAPI), "kiln-door.md:c."},
		"a path is not a neighbour's": {files{inWeb: lidPlan}, calls(seeWeb, write("api/"+lid, doorPlan), send("Implement Task 1", recordedRoot+"/api/"+lid)), "api/" + lid + ":i. " + inWeb + ":.."},
	})
}

func TestWithoutACheckoutAPlanStandsUntilItIsRemoved(t *testing.T) {
	written := write(door, doorPlan)
	for want, list := range map[string][]sdd.Call{
		"kiln-door.md:..": {written, write(".worktrees/a/"+door, doorPlan), bash("rm " + door)},
		"":                {written, bash("rm " + door)},
		"kiln-lid.md:..":  {written, bash("mv " + door + " " + lid)},
		"kiln-door.md:c.": {write(door, "## Task 1: A\n- [x] Test\n## Task 2: B"), write(".worktrees/a/"+door, "## Task 1: A\n- [ ] Test\n## Task 2: B")},
	} {
		if got := listing(sdd.Read(input(filepath.Join(t.TempDir(), "gone"), session("s", list...)))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhichPlansAreDormant(t *testing.T) {
	const ticked, used = "docs/plans/2031-02-01-ticked.md", "docs/plans/2031-02-01-used.md"
	for name, test := range map[string]planCase{
		"before one with ticks": {files{ticked: "## Task 1: A ✅"}, nil, "[2031-01-01-old.md]"},
		"before one in use":     {files{used: lidPlan}, calls(bash("sdd-workspace " + used)), "[2031-01-01-old.md]"},
		"without a date":        {files{"docs/plans/1.md": lidPlan, "docs/plans/1234567890.md": lidPlan, door: doorPlan, doorLedger: oneDone}, nil, "[2031-01-01-old.md]"},
	} {
		test.content["docs/plans/2031-01-01-old.md"] = glazePlan
		var got []string
		for _, plan := range read(t, test.content, session("s", test.calls...)).Plans {
			if plan.Dormant {
				got = append(got, path.Base(plan.Path))
			}
		}
		if fmt.Sprint(got) != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
