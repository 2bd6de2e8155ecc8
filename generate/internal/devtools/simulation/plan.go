package main

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	planDirectory = "docs/superpowers/plans/"
	ledgerRoot    = ".superpowers/"

	statusPending    = "pending"
	statusInProgress = "in_progress"
	statusBlocked    = "blocked"
	statusComplete   = "complete"
)

// plan is the identity of a plan document.
type plan struct {
	versions    []*planVersion
	branch      *branch // the only branch that edits it; nil for main
	isReplaced  bool
	isReviewed  bool             // its final review has run, so that it gets no further calls
	readVersion map[*machine]int // for each machine that executed it, the index of the latest version read
}

// planVersion is the path and content of a plan between two changes.
type planVersion struct {
	index int
	path  string
	title string
	tasks []taskEntry
}

type taskEntry struct {
	task  *task
	title string
}

// task is the identity of a task.
type task struct {
	body     string
	status   string
	remark   string    // the text after the status in its ledger line
	worktree *worktree // the only worktree that works on it; nil until then
}

// ledger is the state of a progress.md file.
type ledger struct {
	plan    *plan
	version *planVersion // the version whose task numbers it uses
	tasks   []*task      // the tasks that have a line
}

func (p *plan) getLatestVersion() *planVersion { return p.versions[len(p.versions)-1] }

// addVersion appends a copy of the latest version, and returns it.
func (p *plan) addVersion() *planVersion {
	version := *p.getLatestVersion()
	version.index, version.tasks = len(p.versions), slices.Clone(version.tasks)
	p.versions = append(p.versions, &version)
	return &version
}

// findVersion returns the version of p that is checked out in w, or nil.
func (p *plan) findVersion(w *worktree) *planVersion {
	for _, version := range slices.Backward(p.versions) {
		if w.readFile(version.path) == version.formatContent() {
			return version
		}
	}
	return nil
}

// findNumber returns the number of t in version, or 0.
func (version *planVersion) findNumber(t *task) int {
	return 1 + slices.IndexFunc(version.tasks, func(entry taskEntry) bool { return entry.task == t })
}

func (version *planVersion) formatContent() string {
	content := "# " + version.title + " Implementation Plan\n"
	for index, entry := range version.tasks {
		content += fmt.Sprintf("\n### Task %d: %s\n\n- [ ] **Step 1: %s**\n", index+1, entry.title, entry.task.body)
	}
	return content
}

func (version *planVersion) getLedgerPath() string {
	return ledgerRoot + "sdd/" + strings.TrimSuffix(path.Base(version.path), ".md") + "/progress.md"
}

func (version *planVersion) formatLedgerLine(t *task) string {
	words := map[string]string{
		statusComplete: "complete", statusBlocked: "BLOCKED — needs a decision", statusInProgress: "in progress",
	}
	return fmt.Sprintf("Task %d: %s%s", version.findNumber(t), words[t.status], t.remark)
}

// newPlan returns a plan at planPath whose text belongs to the current branch.
func (a *actor) newPlan(planPath string) *plan {
	b := a.worktree.branch
	version := &planVersion{path: planPath, title: "Project " + a.newMarker(b, planText)}
	for range 2 + a.random.IntN(3) {
		version.tasks = append(version.tasks, a.newTaskEntry())
	}
	p := &plan{versions: []*planVersion{version}, readVersion: map[*machine]int{}}
	if b != b.machine.main {
		p.branch = b
	}
	a.plans = append(a.plans, p)
	return p
}

func (a *actor) newTaskEntry() taskEntry {
	b := a.worktree.branch
	verb := pick(a.story, []string{"Build", "Create", "Expose", "Store", "Parse", "Render"})
	title := fmt.Sprintf("%s %s %s", verb, a.newMarker(b, planText), a.newMarker(b, planText))
	return taskEntry{&task{body: "Write " + a.newMarker(b, planText), status: statusPending}, title}
}

func (a *actor) newPlanPath() string {
	return planDirectory + a.now.Format("2006-01-02-") + a.newMarker(a.worktree.branch, pathText) + ".md"
}

// writePlan writes the latest version of p.
func (a *actor) writePlan(p *plan) {
	version := p.getLatestVersion()
	a.writeContent(version.path, version.formatContent())
	var titles []string
	for index, entry := range version.tasks {
		titles = append(titles, fmt.Sprintf("%d %s", index+1, entry.title))
	}
	a.narrate("        %s: %s", version.title, strings.Join(titles, "; "))
}

// updateLedger makes the ledger of version exist and use its task numbers.
func (a *actor) updateLedger(p *plan, version *planVersion) *ledger {
	w, ledgerPath := a.worktree, version.getLedgerPath()
	current := w.ledgers[ledgerPath]
	if current == nil || current.plan != p {
		current = &ledger{plan: p}
		if w.ledgers == nil {
			w.ledgers = map[string]*ledger{}
		}
		w.ledgers[ledgerPath] = current
	}
	if current.version == version {
		return current
	}
	current.version = version
	content := "# SDD ledger — plan: " + version.path + "\n"
	for _, t := range current.tasks {
		content += version.formatLedgerLine(t) + "\n"
	}
	if content != w.readFile(ledgerPath) {
		writer := *a
		writer.isFree = true
		writer.writeContent(ledgerPath, content)
		a.narrate("        %q", content)
	}
	return current
}
