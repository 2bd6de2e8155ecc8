package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// person is an identity under which sessions are saved: an e-mail address, or an alias given with --as.
type person struct {
	name, email string
	savedName   string // name at the latest save
}

// machine is a home directory with a clone of the remote and the records of one harness.
type machine struct {
	label    string
	home     string
	user     *person
	alias    *person
	harness  harness
	checkout *worktree
	main     *branch
	sessions []*session // top-level sessions, including pruned ones

	fetchedRevision int // story.mainRevision at the latest fetch
	pulledRevision  int // story.mainRevision at the latest update of the local main

	hasHook         bool
	hasSubscription bool    // calls record a cost of 0, so that they are priced by their tokens
	pricesFile      string  // the value of --prices, or empty
	customRate      float64 // the rate in pricesFile
	hasStaleRecords bool    // sessions has changed since the harness's records were written
	hasUnsavedWork  bool
	needsLog        bool // the harness or git has deleted evidence that only the log retains
}

func (s *story) createTeam() {
	s.features = features{
		worktrees: s.drawChance(40), manualCommits: s.drawChance(60), identicalText: s.drawChance(35),
		maskedNames: s.drawChance(25), unattendedOnly: s.drawChance(30),
	}
	s.features.separateLogs = !s.features.unattendedOnly && s.drawChance(15)
	s.remote = filepath.Join(s.directory, "remote.git")
	abortOnError(os.CopyFS(s.remote, os.DirFS(s.env.templateRemote)))
	s.forge = s.createHome("forge", &person{name: "Forge", email: "forge@example.com"})

	first := &person{name: "Person A", email: "a@example.com"}
	second := &person{name: "Person B", email: "b@example.com"}
	namesake := &person{name: "Person A", email: "c@example.com"}
	users := pick(s, [][]*person{
		{first, second}, {first, second}, {first, first}, {first, namesake},
		{first, first, second}, {first, second, namesake},
	})
	usesPrices := s.drawChance(25)
	for index, user := range users {
		m := s.createHome(fmt.Sprintf("m%d", index+1), user)
		s.cloneRemote(m, s.remote)
		m.harness = pick(s, harnesses)
		if !s.features.separateLogs && s.drawChance(15) {
			s.installHook(m)
		}
		if usesPrices {
			s.configurePrices(m)
		}
		s.narrate("%s: %s <%s>, %s, pre-push hook: %t", m.label, user.name, user.email, m.harness, m.hasHook)
		s.machines = append(s.machines, m)
	}
}

func (s *story) createHome(label string, user *person) *machine {
	m := &machine{label: label, home: filepath.Join(s.directory, label), user: user}
	abortOnError(writeGitConfig(m.home, user.name, user.email))
	return m
}

func (s *story) cloneRemote(m *machine, url string) {
	m.main = &branch{name: "main", machine: m, isPushed: true, isDisclosed: true}
	m.checkout = &worktree{machine: m, directory: filepath.Join(m.home, "app"), branch: m.main}
	m.main.worktree = m.checkout
	s.runGit(m, m.home, "clone", "-q", "--template=", url, m.checkout.directory)
	s.resetModificationTimes(m.checkout)
}

// runGit runs git as the user of m at the story's current time.
func (s *story) runGit(m *machine, directory string, args ...string) processOutput {
	output, err := runProcess(directory, listVariables(m.home, s.now), "git", args...)
	abortOnError(err)
	return output
}

// runProduct runs the binary in the checkout of m and returns its standard output.
func (s *story) runProduct(m *machine, args ...string) string {
	s.flushRecords(m)
	args = append(args, "--now", s.now.Format(time.RFC3339))
	output, err := runProcess(m.checkout.directory, listVariables(m.home, s.now), s.env.binary, args...)
	if err != nil {
		panic(failure{"product-error", err.Error()})
	}
	return output.stdout
}

func (s *story) flushRecords(m *machine) {
	if m.hasStaleRecords {
		abortOnError(m.harness.writeRecords(m.home, m.checkout.directory, s.env.rootCommit, m.sessions))
		m.hasStaleRecords = false
	}
}

// resetModificationTimes gives the plans and ledgers that were just written in w the story's current time.
func (s *story) resetModificationTimes(w *worktree) {
	for _, root := range []string{"docs", ".superpowers"} {
		err := filepath.WalkDir(w.resolvePath(root), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			info, err := entry.Info()
			if err != nil || !info.ModTime().After(s.now) {
				return err
			}
			return os.Chtimes(path, s.now, s.now)
		})
		if !os.IsNotExist(err) {
			abortOnError(err)
		}
	}
}
