package generate_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/logstore"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/worklog"
)

// peopleFixture is one checkout whose git user changes, and a log in a directory.
type peopleFixture struct {
	*gittest.Sandbox
	t            *testing.T
	logDirectory string
	now          time.Time
}

func newPeopleFixture(t *testing.T) *peopleFixture {
	f := &peopleFixture{Sandbox: gittest.New(t), t: t, logDirectory: t.TempDir(), now: mockdb.Start.AddDate(0, 1, 0)}
	f.Init("shop")
	return f
}

func (f *peopleFixture) setUser(name, email string) {
	f.Git("shop", "config", "user.name", name)
	f.Git("shop", "config", "user.email", email)
}

// createSession adds a session that begins at the given hour, and whose id depends on that hour alone.
func createSession(p *mockdb.Project, hour time.Duration) *mockdb.Session {
	s := p.SessionAt(mockdb.Start.Add(hour*time.Hour), "Work")
	s.ID = fmt.Sprintf("ses_%d", hour)
	return s
}

// writeDatabase returns a database with one session for each cost. The cost also determines the session's id.
func (f *peopleFixture) writeDatabase(costs ...float64) string {
	return mockdb.Temp(f.t, mockdb.V2, func(db *mockdb.DB) {
		p := db.Project(f.Path("shop"))
		for _, cost := range costs {
			createSession(p, time.Duration(cost)).Step(paid(cost))
		}
	})
}

func (f *peopleFixture) saveDatabase(database, alias string, modifiers ...func(*generate.Options)) {
	f.t.Helper()
	f.now = f.now.Add(time.Minute)
	o := saving(f.t, database, f.logDirectory)
	o.Dirs, o.Now, o.Publish.Yes = []string{f.Path("shop")}, f.now, true
	for _, modify := range modifiers {
		modify(&o)
	}
	must(f.t, generate.Save(f.t.Context(), o, alias))
}

// saveLegacy writes the work in database as a release without person ids did, replacing that name's log.
func (f *peopleFixture) saveLegacy(database, name string, modifiers ...func(*generate.Options)) {
	f.t.Helper()
	scratch := f.t.TempDir()
	f.saveDatabase(database, name, append(modifiers, func(o *generate.Options) { o.Out = scratch })...)
	store, err := logstore.InFolder(scratch)
	must(f.t, err)
	log := store.Logs()[0].Log
	log.People = nil
	for i := range log.Sessions {
		log.Sessions[i].Saves = nil
	}
	for i := range log.Prices {
		log.Prices[i].ID = ""
	}
	directory := filepath.Join(f.logDirectory, strings.ReplaceAll(name, " ", "-"))
	must(f.t, os.MkdirAll(directory, 0o777))
	for file, data := range worklog.Encode(log, name) {
		must(f.t, os.WriteFile(filepath.Join(directory, file), data, 0o666))
	}
}

// expectPeople checks the cost of each person, both in the table of people and through --person.
func expectPeople(t *testing.T, o generate.Options, expected map[string]float64) {
	t.Helper()
	actual, total := map[string]float64{}, 0.0
	p := only(t, o)
	for _, person := range p.People {
		actual[person.Name] = person.Cost.Total()
	}
	if difference := cmp.Diff(expected, actual); difference != "" && len(expected)+len(actual) > 1 {
		t.Fatalf("people (-expected +actual):\n%s", difference)
	}
	for name, cost := range expected {
		o.Person, total = name, total+cost
		near(t, "cost of --person "+name, only(t, o).Cost.Total(), cost)
	}
	near(t, "total cost", p.Cost.Total(), total)
}

func (f *peopleFixture) expectPeople(expected map[string]float64) {
	f.t.Helper()
	expectPeople(f.t, fromLogs(f.t, f.logDirectory), expected)
}

func (f *peopleFixture) expectSelection(query string, cost float64) {
	f.t.Helper()
	o := fromLogs(f.t, f.logDirectory)
	o.Person = query
	near(f.t, "cost of --person "+query, only(f.t, o).Cost.Total(), cost)
}

// reportWithLocalWork returns the options of a report on the log and database in the checkout.
func (f *peopleFixture) reportWithLocalWork(database string) generate.Options {
	o := fromLogs(f.t, f.logDirectory)
	o.Dirs, o.Databases, o.Now = []string{f.Path("shop")}, []string{database}, f.now.Add(time.Minute)
	return o
}

func TestEmailIdentifiesAPersonUnderTheLatestName(t *testing.T) {
	f := newPeopleFixture(t)
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(1), "")
	f.setUser("Person B", "A@Example.com")
	f.now = f.now.Add(-time.Hour) // the clock of this machine is behind
	f.saveDatabase(f.writeDatabase(2), "")
	f.expectPeople(map[string]float64{"Person B": 3})
	f.expectSelection("person a", 3)
	f.expectSelection("a@example.com", 3)
	if files := fmt.Sprint(contents(t, f.logDirectory)); strings.Contains(strings.ToLower(files), "example.com") {
		t.Errorf("the log holds the address:\n%s", files)
	}

	f.setUser("Person A", "other@example.com")
	f.saveDatabase(f.writeDatabase(4), "")
	f.expectPeople(map[string]float64{"Person B": 3, "Person A": 4})
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(8), "")
	f.expectPeople(map[string]float64{"Person A (1)": 11, "Person A (2)": 4})
	f.expectSelection("Person A", 15)
}

func TestPersonWithoutEmailStaysOnePersonAfterSettingOne(t *testing.T) {
	f := newPeopleFixture(t)
	f.setUser("Person A", "")
	f.saveDatabase(f.writeDatabase(1), "")
	f.setUser("Person A", "other@example.com")
	f.saveDatabase(f.writeDatabase(2), "")
	f.expectPeople(map[string]float64{"Person A (1)": 1, "Person A (2)": 2})
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(1, 4), "")
	f.expectPeople(map[string]float64{"Person A (1)": 5, "Person A (2)": 2})
}

func TestAliasIsRememberedUntilAsSelf(t *testing.T) {
	f := newPeopleFixture(t)
	f.setUser("Person B", "b@example.com")
	f.saveDatabase(f.writeDatabase(1), "Team")
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(2), "Team")
	f.saveDatabase(f.writeDatabase(4), "")
	expectPeople(t, f.reportWithLocalWork(f.writeDatabase(8)), map[string]float64{"Team": 15})

	f.saveDatabase(f.writeDatabase(4, 8), "", func(o *generate.Options) { o.AsSelf = true })
	database := f.writeDatabase(16)
	expected := map[string]float64{"Team": 7, "Person A": 24}
	expectPeople(t, f.reportWithLocalWork(database), expected)
	f.saveDatabase(database, "")
	f.expectPeople(expected)

	before := contents(t, f.logDirectory)
	f.saveDatabase(database, "")
	if !maps.Equal(before, contents(t, f.logDirectory)) {
		t.Error("saving the same work again changed the log")
	}
}

func TestAliasIsRememberedWithoutAGitUser(t *testing.T) {
	f := newPeopleFixture(t)
	f.setUser("", "")
	f.saveDatabase(f.writeDatabase(1), "Person B")
	f.saveDatabase(f.writeDatabase(2), "Person A")
	f.saveDatabase(f.writeDatabase(1, 4), "")
	f.expectPeople(map[string]float64{"Person B": 5, "Person A": 2})
}

func TestSessionAndSubagentsStayWithTheFirstSaver(t *testing.T) {
	f := newPeopleFixture(t)
	write := func(isLonger bool) string {
		return mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
			p := db.Project(f.Path("shop"))
			s := p.Session("Work").Step(paid(1))
			if isLonger {
				dispatch := mockdb.Dispatch("Help", func(child *mockdb.Session) { child.Step(paid(4)) })
				s.Prompt("More").Step(paid(2, dispatch))
				p.SessionAt(mockdb.Start.Add(time.Hour), "Other").Step(paid(8))
			}
		})
	}
	expected := map[string]float64{"Person B": 7, "Person A": 8}
	f.saveDatabase(write(false), "Person B")
	separate := t.TempDir()
	f.saveDatabase(write(true), "Person A", func(o *generate.Options) { o.Out = separate })
	expectPeople(t, fromLogs(t, f.logDirectory, separate), expected)
	expectPeople(t, fromLogs(t, separate, f.logDirectory), expected)

	f.now = f.now.Add(-time.Hour) // within one log, clocks do not matter
	f.saveDatabase(write(true), "Person A")
	f.expectPeople(expected)
}

func TestLegacyPersonStaysOnePerson(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveLegacy(f.writeDatabase(1, 2), "Person A")
	before := contents(t, f.logDirectory)
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(2, 4), "")
	after := contents(t, f.logDirectory)
	for file, data := range before {
		if after[file] != data {
			t.Errorf("%s changed, so the earlier release may refuse to save to it", file)
		}
	}
	f.setUser("Person C", "a@example.com")
	f.saveDatabase(f.writeDatabase(8), "")
	f.saveLegacy(f.writeDatabase(1, 2, 16), "Person A")
	f.expectPeople(map[string]float64{"Person C": 31})

	f.saveLegacy(f.writeDatabase(8, 32), "Person B")
	f.expectPeople(map[string]float64{"Person C": 31, "Person B": 32})
}

func TestLegacyLogOfTwoPeopleWithOneNameIsSplitBySession(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveLegacy(f.writeDatabase(1, 2, 4, 8), "Person A")
	f.setUser("Person A", "other@example.com")
	f.saveDatabase(f.writeDatabase(8), "")
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(2, 4), "")
	f.expectPeople(map[string]float64{"Person A (1)": 7, "Person A (2)": 8})
}

func TestLegacyAliasIsRememberedInADirectory(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveLegacy(f.writeDatabase(1), "Team")
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeDatabase(1, 2), "")
	f.expectPeople(map[string]float64{"Team": 3})
}

// pushLegacyLog saves database as a legacy log of name, in a commit by author on the remote's log branch.
func (f *peopleFixture) pushLegacyLog(database, name, author string) {
	if f.logDirectory != f.Path("log") {
		f.Git("", "init", "--bare", "remote.git")
		f.Git("shop", "remote", "add", "origin", f.Path("remote.git"))
		f.Git("", "init", "log")
		f.logDirectory = f.Path("log")
	}
	f.saveLegacy(database, name)
	f.Git("log", "add", ".")
	f.Git("log", "commit", "-m", "Save", "--author="+author)
	f.Git("log", "push", f.Path("remote.git"), "HEAD:refs/heads/"+generate.LogBranch)
}

// expectPeopleOnBranch saves database to the remote, and checks the people in a report from its log branch.
func (f *peopleFixture) expectPeopleOnBranch(database string, expected map[string]float64) {
	f.t.Helper()
	f.saveDatabase(database, "", func(o *generate.Options) { o.Out = "" })
	f.Git("shop", "fetch", "origin")
	o := fromLogs(f.t, "origin/"+generate.LogBranch)
	o.Dirs = []string{f.Path("shop")}
	expectPeople(f.t, o, expected)
}

func TestLegacyLogIsCreditedToItsCommitAuthor(t *testing.T) {
	for email, expected := range map[string]map[string]float64{
		"a@example.com":     {"Person A": 3},
		"other@example.com": {"Person A (1)": 1, "Person A (2)": 2},
	} {
		t.Run(email, func(t *testing.T) {
			f := newPeopleFixture(t)
			f.pushLegacyLog(f.writeDatabase(1), "Person A", "Person A <a@example.com>")
			f.setUser("Person A", email)
			f.expectPeopleOnBranch(f.writeDatabase(2), expected)
		})
	}
}

func TestLegacyLogsOfARenamedAuthorAreOnePerson(t *testing.T) {
	f := newPeopleFixture(t)
	f.pushLegacyLog(f.writeDatabase(1), "Person A", "Person A <a@example.com>")
	f.pushLegacyLog(f.writeDatabase(2), "Person B", "Person B <a@example.com>")
	f.setUser("Person B", "a@example.com")
	f.expectPeopleOnBranch(f.writeDatabase(4), map[string]float64{"Person B": 7})
}

func TestShallowLogHistoryShowsNoAuthor(t *testing.T) {
	f := newPeopleFixture(t)
	f.pushLegacyLog(f.writeDatabase(1), "Person A", "Person A <a@example.com>")
	f.pushLegacyLog(f.writeDatabase(2), "Person B", "Person B <b@example.com>")
	f.Git("shop", "fetch", "--depth=1", "origin")
	f.setUser("Person A", "a@example.com")
	f.expectPeopleOnBranch(f.writeDatabase(4), map[string]float64{"Person A": 5, "Person B": 2})
}

func TestCommitAuthorIdentifiesALegacyLogOnABranch(t *testing.T) {
	for name, c := range map[string]struct {
		legacyName, userName, userEmail string
		expected                        map[string]float64
	}{
		"alias":          {"Team", "Person A", "a@example.com", map[string]float64{"Team": 3}},
		"renamed":        {"Person A", "Person C", "A@example.com", map[string]float64{"Person C": 3}},
		"shared machine": {"Person A", "Person B", "b@example.com", map[string]float64{"Person A": 1, "Person B": 2}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newPeopleFixture(t)
			f.pushLegacyLog(f.writeDatabase(1), c.legacyName, "Person A <a@example.com>")
			f.setUser(c.userName, c.userEmail)
			f.saveDatabase(f.writeDatabase(1, 2), "", func(o *generate.Options) { o.Out = "" })
			f.Git("log", "pull", f.Path("remote.git"), generate.LogBranch)
			f.expectPeople(c.expected)
		})
	}
}
