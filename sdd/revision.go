package sdd

import (
	"cmp"
	"encoding/hex"
	"hash/crc32"
	"path"
	"slices"
	"strconv"
	"strings"

	"octimings/sdd/identity"
	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/replay"
)

// revisionKind is the evidence for a revision.
type revisionKind int

const (
	readRevision      revisionKind = iota // a recorded call showed it
	writtenRevision                       // a recorded call wrote it
	committedRevision                     // a commit has it
	diskRevision                          // a work tree has it now
	inferredRevision                      // a dispatch or a move implies that it was in use
	unknownRevision                       // a recorded call changed the file in a way that cannot be replayed
)

// revision is the content of a plan's path from some time on.
type revision struct {
	*document
	kind     revisionKind
	start    int64     // from when a work tree had it
	modified int64     // when it was written or committed
	tree     string    // the work tree of a written or disk revision
	parent   *document // the content that a commit replaced; may be nil
	lines    []string  // what an unknown revision added
	// getLastText returns its text with the ticks that were added later. It may be nil.
	getLastText func() string

	owner *knownPlan // the plan that it is a revision of
	tasks []int      // for each of its tasks, the index in the owner's
}

// document is a parsed text.
type document struct {
	*plan.Plan
	source  string
	outline identity.Outline
	key     string // equal for equal outlines
}

// parseDocument parses each text once. The caller must not add tasks to the result.
func (p *project) parseDocument(text string) *document {
	if p.documents[text] == nil {
		d := &document{Plan: plan.Parse(text), source: text}
		d.outline = buildOutline(d.Title, d.Tasks)
		headings := []string{d.Title}
		for _, task := range d.Tasks {
			headings = append(headings, task.ID, task.Title)
		}
		d.key = strings.Join(headings, "\n")
		p.documents[text] = d
	}
	return p.documents[text]
}

// parseIgnoringTicks is parseDocument, but may return an earlier text that differs only in its ticks.
func (p *project) parseIgnoringTicks(text string) *document {
	key := clearTicks(text)
	if p.untickedDocuments[key] == nil {
		p.untickedDocuments[key] = p.parseDocument(text)
	}
	return p.untickedDocuments[key]
}

// hashWordCounts hashes the number of words on each line. A hash of text itself could confirm a guessed credential.
func hashWordCounts(text string) string {
	digest := crc32.NewIEEE()
	for line := range strings.Lines(text) {
		digest.Write([]byte(strconv.Itoa(len(strings.Fields(line))) + ","))
	}
	return hex.EncodeToString(digest.Sum(nil))
}

func clearTicks(text string) string { return strings.ReplaceAll(text, "[x]", "[ ]") }

func buildOutline(title string, tasks []plan.Task) identity.Outline {
	outline := identity.Outline{Title: identity.Title{Key: title, Text: title}}
	for _, task := range tasks {
		taskTitle := identity.Title{Key: task.Title, Text: task.Title}
		outline.Tasks = append(outline.Tasks, identity.Task{ID: task.ID, Title: taskTitle})
		if body := strings.TrimSpace(clearTicks(task.Text)); body != "" {
			outline.Bodies = append(outline.Bodies, hashWordCounts(body))
		}
	}
	return outline
}

// addRevision appends r to the timeline, unless its text lists no tasks.
func (k *knownPlan) addRevision(r revision) {
	if r.document == nil || len(r.Tasks) > 0 {
		r.start = cmp.Or(r.start, r.modified)
		k.timeline.revisions = append(k.timeline.revisions, &r)
	}
}

// recordRevision adds the revision that a recorded call showed or wrote, if it may have new headings.
func (p *project) recordRevision(k *knownPlan, t touch) {
	r := revision{kind: when(t.Changed, writtenRevision), modified: p.files.Now.At, tree: t.top}
	isHeading := func(line string) bool { return strings.HasPrefix(line, "#") || strings.Contains(line, "Task ") }
	file := p.files.Live(t.Path)
	switch {
	case t.Whole:
		k.lastWritten = r.modified
		r.document = p.parseIgnoringTicks(replay.Clean(t.Passage))
	case !t.Replaced && !slices.ContainsFunc(slices.Concat(t.Added, t.Deleted), isHeading):
		return
	case file != nil && file.Exact:
		r.document = p.parseIgnoringTicks(file.Text())
	case t.Changed:
		r.kind = unknownRevision
		r.lines = slices.DeleteFunc(slices.Clone(t.Added), func(line string) bool { return !isHeading(line) })
	default:
		return
	}
	if file != nil {
		r.getLastText = file.Text
	}
	k.addRevision(r)
}

// readHistory adds the committed revisions of plans, also those under a path that they were moved from.
func (p *project) readHistory(plans []*knownPlan) {
	if p.History == nil || len(plans) == 0 {
		return
	}
	var paths []string
	for _, k := range plans {
		for _, name := range k.paths {
			paths = append(paths, name, path.Join(k.scope, ".superpowers/sdd"))
			if directory, _, found := strings.Cut(name, "/plans/"); found {
				paths = append(paths, directory+"/plans")
			}
		}
	}
	slices.Sort(paths)
	isNeeded := func(name string) bool {
		kind := classify(name).kind
		return kind == planFile || kind == progressFile || p.withPath(name) != nil
	}
	var uncatalogued []*knownPlan
	byPath := map[string]*knownPlan{}
	for _, version := range p.History(slices.Compact(paths), isNeeded) {
		if classify(version.Path).kind == progressFile {
			p.dateLedgerLines(version.Path, replay.Clean(version.Text), version.CommitTime)
			continue
		}
		k := cmp.Or(p.withPath(version.Path), byPath[version.Path])
		if k == nil {
			k = p.newPlan(version.Path)
			byPath[version.Path], uncatalogued = k, append(uncatalogued, k)
		}
		if !k.timeline.resolved {
			p.addCommittedRevision(k, version)
		}
	}
	for _, k := range slices.Concat(plans, uncatalogued) {
		if revisions := k.timeline.revisions; k.listed == 0 && k.rebuilt() && len(revisions) > 0 {
			if last := revisions[len(revisions)-1]; last.kind == committedRevision {
				p.takeRevision(k, last)
			}
		}
	}
	// A plan takes over the revisions of its previous path, which then show the move before that one.
	slices.SortStableFunc(uncatalogued, func(a, b *knownPlan) int { return cmp.Compare(b.deleteTime, a.deleteTime) })
	for _, old := range uncatalogued {
		isSuccessor := func(k *knownPlan) bool {
			isMoved := sameContent(old, k) && identity.HaveCompatibleDates(old.path, k.path)
			return k.mayReplace(old) && (isMoved || isRenamedByCommit(old, k))
		}
		if k := onlyPlan(plans, isSuccessor); k != nil {
			p.absorb(k, old)
		}
	}
}

func (p *project) addCommittedRevision(k *knownPlan, version FileVersion) {
	if version.Text == "" {
		k.deleteTime = version.CommitTime
		return
	}
	text, previous := replay.Clean(version.Text), replay.Clean(version.PreviousText)
	if previous == "" && version.Path == k.path {
		k.pathTime = version.CommitTime
	}
	if text == k.source {
		k.textTime = min(k.textTime, version.CommitTime)
	}
	current, parent := p.parseIgnoringTicks(text), p.parseIgnoringTicks(previous)
	getText := func() string { return text }
	if current != parent {
		k.addRevision(revision{document: current, parent: parent, getLastText: getText,
			kind: committedRevision, start: version.CheckoutTime, modified: version.CommitTime})
		return
	}
	for _, r := range k.timeline.revisions { // the commit only changed ticks
		if r.kind == committedRevision && r.document == current {
			r.getLastText = getText
		}
	}
}

// isRenamedByCommit reports whether the commit that deleted old added an edited copy of it as k.
func isRenamedByCommit(old, k *knownPlan) bool {
	return old.listed > 0 && slices.ContainsFunc(k.timeline.revisions, func(r *revision) bool {
		isAdded := r.kind == committedRevision && r.modified == old.deleteTime && r.parent.source == ""
		return isAdded && identity.IsSamePlan(old.getOutline(), r.outline)
	})
}
