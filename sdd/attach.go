package sdd

import (
	"cmp"

	"octimings/sdd/internal/ledger"
)

// attach gives a ledger's entries to their plans' tasks. Sections that name
// their plan come first, so that the others are not matched to the same one.
func (p *project) attach(l *ledgerFile) {
	plans, taken := make([]*knownPlan, len(l.sections)), map[*knownPlan]bool{}
	for i := range l.sections {
		plans[i] = p.statedPlan(l, i)
		taken[plans[i]] = true
	}
	tally := verdicts{}
	for i, s := range l.sections {
		k, notice := plans[i], noticeNoSuchPlan
		if s.Plan == "" {
			notice = noticeUnattached
			if k == nil {
				k = p.infer(l, s, taken)
				taken[k] = true
			}
		}
		if left := p.distribute(l, s, k, tally); left {
			p.notice(notice, l.shown())
		}
	}
	if tally.unread() {
		p.notice(noticeUnread, l.shown())
	}
	p.recall(l, tally)
	tally.file(l)
}

// statedPlan is the plan that section i names, or that the ledger's folder or plan-path file does. It may be nil.
func (p *project) statedPlan(l *ledgerFile, i int) *knownPlan {
	k := p.workspacePlan(l.location)
	if name := l.sections[i].Plan; name != "" {
		named, foreign := p.planNamed(name, l.location, p.writtenIn(l))
		switch {
		case foreign, i > 0:
			k = named
		case l.pointer == "":
			k = cmp.Or(named, k) // the folder makes up for a header that leads nowhere
		}
	}
	// A plan known by name alone is shown only if recorded calls worked on it.
	if k != nil && k.listed == 0 && !k.used {
		return nil
	}
	return k
}

// shown is the file's path for a notice.
func (l location) shown() string { return when(l.inside, l.rel) }

// distribute tallies a section's entries, and reports whether a status was left without a plan.
func (p *project) distribute(l *ledgerFile, s ledger.Section, own *knownPlan, tally verdicts) (left bool) {
	if own != nil && len(s.Entries) == 0 {
		s.Entries = s.TitleRows(own.idOf)
	}
	r := newRouter(p, l, s, own)
	rowsAreTasks := own != nil && own.hasRowsOf(s)
	defer func() { *p.clock = 0 }()
	renumberingTime := own.findRenumberingTime(l, s)
	for i, e := range s.Entries {
		*p.clock = cmp.Or(l.origins[e.Line].at, max(l.origins[e.Line].latest, renumberingTime))
		k := p.planOfLine(l, s, e.Line, own)
		if k == nil && e.Qualifier == "" && !e.Bare && e.State.Stated() {
			left = true
		}
		if k = r.route(i, k); k == nil {
			continue
		}
		// Outside a list of tasks, a numbered row is about the task of its number only if it has that task's title.
		if e.Numbered && (!rowsAreTasks || k.deniesRow(e)) {
			e.Doubtful = true
		}
		origin := l.origins[e.Line]
		if origin.at == 0 && l.rewritten {
			origin = k.restoreOrigin(e, origin)
		}
		tally.add(k, e, origin)
	}
	return left
}

// planOfLine is the plan of one line in a section, which is mostly the section's own. A flat ledger
// serves plan after plan, though, so the controller that wrote the line knows better than an older header.
func (p *project) planOfLine(l *ledgerFile, s ledger.Section, line int, own *knownPlan) *knownPlan {
	stamp := l.stamp(line)
	own = p.asOf(own, l.origins[line].latest)
	w, known := p.writers[stepRef{stamp.Session, stamp.Step}]
	if !known || stamp.At == 0 || !l.isFlat() {
		return own
	}
	var trusted bool
	if s.Plan == "" {
		trusted = w.sure || own == nil
	} else {
		trusted = w.sure && own != nil && stamp.At > l.stamp(s.Line).At
	}
	if trusted {
		return w.plan
	}
	return own
}
