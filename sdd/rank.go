package sdd

import (
	"cmp"
	"path"

	"octimings/sdd/internal/ledger"
)

// file puts a ledger's verdicts on record, where they outrank those of earlier ledgers.
func (vs verdicts) file(l *ledgerFile) {
	for k, tasks := range vs {
		k.used = true
		markPassed(tasks)
		for task, v := range tasks {
			v.evidence, v.ledgerPath = l.evidence, path.Join(l.top, l.rel)
			k.record(task).verdicts = append(k.record(task).verdicts, *v)
		}
	}
}

// strongest is the verdict that holds among those of several ledgers, given in rising rank.
func strongest(all []verdict) (old verdict) {
	for _, v := range all {
		if v.join(); v.outranks(&old) {
			// A correction need not repeat the task's history.
			v.rounds, v.parked, v.deferred = max(v.rounds, old.rounds), max(v.parked, old.parked), max(v.deferred, old.deferred)
			v.commits = cmp.Or(v.commits, old.commits)
			old = v
		}
	}
	return old
}

// outranks compares a verdict with one from a ledger of lower rank. One that only implies work yields to one
// that says more. A ledger on disk wins over its own rebuilt text. Of two ledgers, the later line wins.
func (v *verdict) outranks(old *verdict) bool {
	switch {
	case v.state < ledger.Working:
		return v.state >= old.state
	case v.evidence != old.evidence:
		return v.ledgerPath == old.ledgerPath || v.origin.at == 0 || v.origin.at >= old.origin.at
	case v.state == ledger.Working && old.state == ledger.Complete:
		return false
	}
	return v.at == 0 || v.at >= old.at
}
