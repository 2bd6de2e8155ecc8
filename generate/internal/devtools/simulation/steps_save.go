package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

type saveOptions struct {
	isUnattended bool
	usesPrices   bool
	newAlias     string
}

func (s *story) playSave() bool {
	m := pick(s, s.machines)
	if len(m.sessions) == 0 {
		return false
	}
	s.saveLog(m, "")
	return true
}

func (s *story) saveIfNeeded(m *machine) {
	if m.hasUnsavedWork && len(m.sessions) > 0 {
		s.saveLog(m, "")
	}
}

// saveLog runs the save command on m, with --as if newAlias is not empty.
func (s *story) saveLog(m *machine, newAlias string) {
	options := saveOptions{usesPrices: m.pricesFile != "", newAlias: newAlias}
	options.isUnattended = s.features.unattendedOnly || !s.features.separateLogs && s.drawChance(25)
	args := []string{"save", "--yes"}
	if options.isUnattended {
		args = append(args, "--quiet")
	}
	if options.usesPrices {
		args = append(args, "--prices", m.pricesFile)
	}
	if newAlias != "" {
		args = append(args, "--as", newAlias)
	}
	s.now = s.now.Add(callInterval)
	s.narrate("  %s on %s: %s", m.label, m.checkout.branch.name, formatCommand("octimings", args))
	s.runProduct(m, args...)
	if s.features.separateLogs {
		s.runProduct(m, append(args, "--out", m.getLogDirectory())...)
	}
	s.registerSave(m, options)
}

func (m *machine) getLogDirectory() string { return filepath.Join(m.home, "log") }

// registerSave updates the oracle after a save on m.
func (s *story) registerSave(m *machine, options saveOptions) {
	if options.newAlias != "" {
		m.alias = &person{name: options.newAlias}
	}
	owner := m.user
	if m.alias != nil {
		owner = m.alias
	}
	owner.savedName = owner.name
	rate := listRate
	if options.usesPrices {
		rate = m.customRate
	}
	for _, each := range m.sessions {
		if each.owner == nil {
			each.owner, each.savedRate = owner, rate
		}
		// The price of a session that continues under other prices is unspecified.
		each.isClosed = each.isClosed || options.usesPrices
	}
	// So is the effect of --prices on sessions that were saved without it.
	if !options.usesPrices || s.drawChance(40) {
		m.pricesFile = ""
	}
	if options.isUnattended {
		s.hasHiddenText = true
	} else {
		s.discloseMarkers(func(each *marker) bool { return each.branch.machine == m })
	}
	m.hasUnsavedWork = false
}

func (s *story) installHook(m *machine) {
	s.runGit(m, m.checkout.directory, "config", "core.hooksPath", s.env.executableDirectory)
	m.hasHook = true
}

// configurePrices makes m record zero-cost calls, and perhaps save them with --prices.
func (s *story) configurePrices(m *machine) {
	m.hasSubscription = true
	abortOnError(m.harness.writeListPrices(m.home))
	if s.drawChance(50) {
		m.pricesFile, m.customRate = filepath.Join(m.home, "prices.json"), pick(s, []float64{0, 2, 5})
		abortOnError(writeFile(m.pricesFile, formatPrices(m.customRate)))
		s.narrate("%s: %s multiplies the costs below by %g", m.label, m.pricesFile, m.customRate/listRate)
	}
}

func formatPrices(rate float64) string {
	const format = `{%q: {"models": {%q: {"cost": {"input": %g, "output": %g}}}}}`
	return fmt.Sprintf(format, modelProvider, subscriptionModel, rate, rate)
}

// playRename changes a person's user.name on all their machines.
func (s *story) playRename() bool {
	user := pick(s, s.machines).user
	user.name = fmt.Sprintf("Renamed %c", 'A'+s.nextSerial()%26)
	s.narrate("  %s sets user.name to %s", user.email, user.name)
	for _, m := range s.machines {
		if m.user == user {
			abortOnError(writeGitConfig(m.home, user.name, user.email))
			m.hasUnsavedWork = true
		}
	}
	return true
}

// playAlias saves with --as. Only a person with one machine does, since the alias of their other one is unspecified.
func (s *story) playAlias() bool {
	m := pick(s, s.machines)
	isOtherMachine := func(other *machine) bool { return other != m && other.user == m.user }
	if len(m.sessions) == 0 || slices.ContainsFunc(s.machines, isOtherMachine) {
		return false
	}
	isUnsaved := func(each *session) bool { return each.owner == nil }
	if !slices.ContainsFunc(m.sessions, isUnsaved) {
		return false
	}
	s.saveLog(m, fmt.Sprintf("Team %d", s.nextSerial()))
	return true
}

// playPrune saves, and then deletes the ledgers and some sessions other than the latest.
func (s *story) playPrune() bool {
	m := pick(s, s.machines)
	if len(m.sessions) < 2 {
		return false
	}
	worktrees := []*worktree{m.checkout}
	for _, b := range s.listBranches(func(b *branch) bool { return b.machine == m && b.isLinked() }) {
		worktrees = append(worktrees, b.worktree)
	}
	for _, w := range worktrees {
		s.commitPendingEdits(w)
	}
	s.saveIfNeeded(m)
	for _, w := range worktrees {
		abortOnError(os.RemoveAll(w.resolvePath(ledgerRoot)))
		w.ledgers = nil
	}
	pruneCount := 1 + s.random.IntN(len(m.sessions)-1)
	for _, each := range m.sessions[:pruneCount] {
		each.isPruned = true
	}
	s.narrate("  %s: delete the ledgers and the first %d sessions", m.label, pruneCount)
	m.hasStaleRecords, m.needsLog = true, true
	return true
}
