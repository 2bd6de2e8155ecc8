package sdd

import (
	"cmp"
	"slices"

	"octimings/sdd/internal/replay"
)

// The notices.
const (
	noticeTooLarge   = "A plan or ledger larger than 4 MiB was not read."
	noticeRanges     = "A ledger with more than 500 ranges of tasks was not read."
	noticeUnreadable = "A plan or ledger was not read: it is a link out of the checkout, or cannot be opened."
	noticeUnattached = `Ledger lines match no plan and were left out. To attach them, put "Plan: <path>" above them.`
	noticeUnread     = `The status in a ledger's line about a task was not understood. To settle it, append a line such as "Task 3: complete".`
	noticeNoSuchPlan = "A ledger names a plan that is not in the project; its lines were left out."
)

// project is the work of one call to [Read].
type project struct {
	Input
	catalog

	located  map[string]location // by local path
	homes    []string            // the recorded folders that may be the home folder
	disk     []tree
	shelves  []shelf
	visited  map[string]bool              // by scope
	archives map[string]map[string]string // the files on a shelf, by its local folder and their stem
	refused  map[string]bool              // paths that may lead out of the checkout; recorded calls may not stand in for them

	documents         map[string]*document // by text
	untickedDocuments map[string]*document // by text without ticks
	lineTimes         map[string]int64     // when a ledger line first existed, by the ledger's path and the line's hash

	files        replay.Files
	uses         map[CallRef]use
	foreignPlans map[string]bool   // the stems of the other projects' files that calls used
	workspaces   map[string]string // the folder that task-start printed, by [run.key]
	headers      map[string]string // the [run.key] that task-done last wrote of, by ledger

	ledgers []*ledgerFile
	folders map[workspaceKey]*knownPlan // the plan that the files in a workspace folder name
	writers map[stepRef]writer
	commits map[string]Commit // by short id; nil until they are asked for

	notices []Notice
	opened  []string
}

// Read works out a project's programme. Trouble with an input becomes a notice.
func Read(in Input) Programme {
	if in.Local == nil {
		in.Local = func(recorded string) string { return recorded }
	}
	p := &project{
		Input: in, catalog: newCatalog(),
		located: map[string]location{}, visited: map[string]bool{}, archives: map[string]map[string]string{}, refused: map[string]bool{},
		uses: map[CallRef]use{}, foreignPlans: map[string]bool{}, workspaces: map[string]string{}, headers: map[string]string{},
		folders: map[workspaceKey]*knownPlan{}, writers: map[stepRef]writer{},
		documents: map[string]*document{}, untickedDocuments: map[string]*document{}, lineTimes: map[string]int64{},
	}
	defer p.openCheckouts()()

	p.findHomes()
	p.readPlans()
	p.replay()
	p.rebuildPlans()
	p.readHistory(p.plans)
	p.followMoves()
	p.followRenames()
	p.resolveRevisions(slices.Clone(p.plans))
	p.index()
	p.gatherLedgers()
	p.mapWorkspaces()
	programme := p.attribute()
	for _, l := range p.ledgers {
		p.attach(l)
	}
	foundLate := those(p.plans, func(k *knownPlan) bool { return !k.tracked && !k.rebuilt() })
	p.readHistory(foundLate)
	p.resolveRevisions(foundLate)
	programme.Plans = p.weigh()
	programme.unplaceDiscarded()

	slices.SortFunc(p.notices, func(a, b Notice) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Text, b.Text)) })
	programme.Notices = slices.Compact(p.notices)
	programme.Files = p.opened
	return programme
}

func (p *project) notice(text, file string) {
	p.notices = append(p.notices, Notice{text, file})
}
