package sdd

import (
	"cmp"
	"path"
	"slices"

	"octimings/sdd/internal/ledger"
	"octimings/sdd/internal/replay"
	"octimings/sdd/term"
)

// planPathFile lies beside a ledger and holds the path of its plan.
const planPathFile = "plan-path"

// ledgerFile is a ledger, on disk or rebuilt.
type ledgerFile struct {
	location
	evidence  term.Evidence
	sections  []ledger.Section
	stamps    []replay.Stamp // by line; nil if no call wrote it
	replaced  []replay.Line  // the lines that edits changed
	origins   []lineOrigin   // by line
	rewritten bool           // it is on disk, and lacks a line that recorded calls left in it
	pointer   string         // the content of the plan-path file beside it
}

func (l *ledgerFile) stamp(line int) replay.Stamp {
	if line >= len(l.stamps) {
		return replay.Stamp{}
	}
	return l.stamps[line]
}

func (l *ledgerFile) entries() (n int) {
	for _, s := range l.sections {
		n += len(s.Entries)
	}
	return n
}

// maxRanges bounds the work on one ledger, since a range stands for many tasks.
const maxRanges = 500

func ranges(entries []ledger.Entry) (n int) {
	for _, e := range entries {
		for _, ref := range e.Refs {
			n += count(ref.To != "")
		}
	}
	return n
}

// parseLedger returns at least one section, which is empty if the ledger is refused.
func (p *project) parseLedger(l location, text string) []ledger.Section {
	sections, n := ledger.Parse(text), 0
	for _, s := range sections {
		n += ranges(s.Entries)
	}
	if n > maxRanges {
		p.notice(noticeRanges, l.shown())
		return []ledger.Section{{}}
	}
	return sections
}

// gatherLedgers lists the ledgers so that a later one outranks an earlier: the
// rebuilt ones in order of creation, then those on disk, the fullest last.
func (p *project) gatherLedgers() {
	var onDisk []*ledgerFile
	texts := map[*replay.File]string{}
	shelves := slices.Clone(p.shelves)
	for _, t := range p.disk {
		if t.git {
			shelves = append(shelves, shelf{tree: t})
		}
	}
	for _, s := range shelves {
		t, pattern := s.tree, []string{".superpowers", "sdd"}
		if t.git {
			pattern = pattern[1:]
		}
		for _, name := range p.filesIn(s, pattern...) {
			l := &ledgerFile{location: classify(name), evidence: term.FromLedger}
			l.top, l.inside = t.top, true
			if l.kind != progressFile {
				continue
			}
			text, _ := p.read(t, name)
			l.sections = p.parseLedger(l.location, text)
			l.pointer, _ = p.read(t, path.Join(path.Dir(name), planPathFile))
			if f := p.files.Live(path.Join(t.dir, name)); f != nil {
				l.stamps, l.replaced, texts[f] = f.Stamps(text), f.Replaced, text
				l.rewritten = f.HasLineMissingFrom(text)
				p.dateLedgerLines(l.rel, f.Text(), f.LastUsed)
			}
			p.setOrigins(l, text, t.getModTime(name))
			onDisk = append(onDisk, l)
		}
	}
	slices.SortStableFunc(onDisk, func(a, b *ledgerFile) int { return cmp.Compare(a.entries(), b.entries()) })

	pointers := map[string]string{}
	for _, f := range p.files.All {
		if path.Base(f.Path) == planPathFile {
			pointers[path.Dir(f.Path)] = f.Text()
		}
	}
	for _, f := range p.files.All {
		if l, text := p.locate(f.Path), f.Text(); l.kind == progressFile && text != texts[f] {
			rebuilt := &ledgerFile{location: l, evidence: term.FromRebuiltLedger, sections: p.parseLedger(l, text),
				stamps: f.Stamps(text), replaced: f.Replaced, pointer: pointers[path.Dir(f.Path)]}
			p.setOrigins(rebuilt, text, f.LastUsed)
			p.ledgers = append(p.ledgers, rebuilt)
		}
	}
	p.ledgers = append(p.ledgers, onDisk...)
}
