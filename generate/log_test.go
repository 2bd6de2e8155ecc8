package generate_test

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

// saving is the options that save the shop in a database to a folder.
func saving(t *testing.T, database, folder string) generate.Options {
	t.Helper()
	o := options(t, database)
	o.All, o.Dirs, o.Out, o.Publish = false, []string{shop}, folder, &generate.Publish{}
	return o
}

func save(t *testing.T, database, folder, person string) {
	t.Helper()
	must(t, generate.Save(t.Context(), saving(t, database, folder), person))
}

// fromLogs asks for the JSON of some logs, outside any checkout and with no database.
func fromLogs(t *testing.T, logs ...string) generate.Options {
	t.Helper()
	t.Chdir(t.TempDir())
	o := options(t)
	o.All, o.Logs = false, logs
	return o
}

// contents reads every file under a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

// working makes a database with one session, which begins some seconds after the start and takes ten.
func working(t *testing.T, dir string, second int, cost float64) string {
	t.Helper()
	return mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
		db.Project(dir).SessionAt(mockdb.Start.Add(time.Duration(second)*time.Second), "Work").Step(paid(cost))
	})
}

func TestALogWithEstimatesCanBeSavedAgain(t *testing.T) {
	log, database := t.TempDir(), mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
		s := db.Project(shop).Session("Work")
		s.Model = "anthropic/claude-sonnet-4-5"
		s.Step(paid(0))
	})
	save(t, database, log, "First")
	save(t, database, log, "First")
	if p := only(t, fromLogs(t, log)).Models[0].Price; p == nil || !strings.HasPrefix(p.Source, "built-in table") {
		t.Errorf("the price is %+v", p)
	}
}

func TestTwoPeopleMakeOneReport(t *testing.T) {
	log := t.TempDir()
	save(t, working(t, shop, 0, 1), log, "First")
	if people := only(t, fromLogs(t, log)).People; len(people) != 0 {
		t.Errorf("one person's work is divided among %v", people)
	}
	save(t, working(t, shop, 4, 2), log, "Second")

	o := fromLogs(t, log, log)
	p := only(t, o)
	near(t, "cost", p.Cost.Total(), 3)
	near(t, "overlap", p.Time.AggregateSeconds-p.Time.ActiveSeconds, p.People[0].ActiveSeconds-4)
	if p.People[0].Name != "Second" || p.People[0].Cost.Total() != 2 || p.People[1].Cost.Total() != 1 {
		t.Errorf("people: %+v", p.People)
	}
	o.Person = "first"
	near(t, "one person's cost", only(t, o).Cost.Total(), 1)
	o.Person = "Third"
	refused(t, o, "--person")

	o.Person, o.Redact = "", true
	for _, o.Format = range []string{"json", "text", "markdown"} {
		if out, err := output(t, o); err != nil || bytes.Contains(out, []byte("Second")) || !bytes.Contains(out, []byte("Person 2")) {
			t.Errorf("the redacted %s names a person, or has no labels: %v", o.Format, err)
		}
	}
}

func TestWhatTheDatabaseLosesStays(t *testing.T) {
	inBothSchemas(t, func(t *testing.T, s schema) {
		write := func(reverted bool) string {
			return s.write(t, func(_ *mockdb.DB, p *mockdb.Project) {
				session := p.Session("Work").Step(paid(1)).Prompt("More").Step(paid(2))
				if reverted {
					session.Revert().Prompt("Otherwise").Step(paid(4))
				} else {
					p.SessionAt(mockdb.Start.Add(time.Hour), "Soon deleted").Step(paid(8))
				}
			})
		}
		log, pruned := t.TempDir(), write(true)
		save(t, write(false), log, "First")
		beside := fromLogs(t, log)
		beside.Databases = []string{pruned}
		near(t, "beside the database", only(t, beside).Cost.Total(), 15)
		save(t, pruned, log, "First")
		near(t, "saved again", only(t, fromLogs(t, log)).Cost.Total(), 15)
	})
}

func TestALogKeepsItsPrices(t *testing.T) {
	prices := func(input string) string {
		return file(t, "prices.json", []byte(`{"acme":{"models":{"large":{"cost":{"input":`+input+`,"output":0}}}}}`))
	}
	database, log := working(t, shop, 0, 0), t.TempDir()
	given := saving(t, database, log)
	given.Prices = prices("10000")
	must(t, generate.Save(t.Context(), given, "First"))
	save(t, database, log, "First")
	o := fromLogs(t, log)
	near(t, "saved estimate", only(t, o).Cost.Estimated, 1)
	o.Prices = prices("30000")
	near(t, "with --prices", only(t, o).Cost.Estimated, 3)
}

func TestAFailedSaveLeavesTheLogAsItWas(t *testing.T) {
	log := t.TempDir()
	save(t, working(t, shop, 0, 1), log, "First")
	more := saving(t, working(t, shop, 60, 2), log)
	fails := func(ctx context.Context, o generate.Options, why string) {
		t.Helper()
		before := contents(t, log)
		if err := generate.Save(ctx, o, "First"); err == nil || !strings.Contains(err.Error(), why) || !maps.Equal(before, contents(t, log)) {
			t.Errorf("error %v, want %q and the same log", err, why)
		}
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	fails(interrupted, more, "")

	other := saving(t, working(t, "/nowhere/blog", 0, 1), log)
	other.Dirs = []string{"/nowhere/blog"}
	fails(t.Context(), other, "another repository")

	names, _ := filepath.Glob(filepath.Join(log, "*", "2*"))
	must(t, os.Truncate(names[0], 40))
	fails(t.Context(), more, filepath.Base(names[0]))
	refused(t, fromLogs(t, log), filepath.Base(names[0]))
}

// atOnce runs some saves together.
func atOnce(t *testing.T, people []string, saves []generate.Options) {
	t.Helper()
	var group sync.WaitGroup
	for i, o := range saves {
		group.Go(func() {
			if err := generate.Save(t.Context(), o, people[i]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestSavesToAFolderAtOnceLoseNothing(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	var saves []generate.Options
	for i := range 4 {
		saves = append(saves, saving(t, working(t, shop, 60*i, 1), log))
	}
	atOnce(t, []string{"First", "First", "Second", "Second"}, saves)
	near(t, "cost", only(t, fromLogs(t, log)).Cost.Total(), 4)
}

func TestATeamSavesToABranch(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	s.Commit("shop", "cart.js", "")
	s.Now++ // so that its first commit differs
	s.Init("blog")
	s.Git("", "clone", "--bare", "shop", "remote.git")
	var saves []generate.Options
	for i, clone := range []string{"first", "second"} {
		s.Git("", "clone", "--config=user.email="+clone+"@example.com", "remote.git", clone)
		o := saving(t, working(t, s.Path(clone), 60*i, 1), "")
		o.Dirs = []string{s.Path(clone)}
		saves = append(saves, o)
	}
	if err := generate.Save(t.Context(), saves[0], "First"); err == nil || s.Git("remote.git", "branch", "--list", generate.LogBranch) != "" {
		t.Fatalf("a save that nobody agreed to: error %v", err)
	}
	saves[0].Publish.Yes, saves[1].Publish.Yes = true, true
	atOnce(t, []string{"First", "Second"}, saves)
	must(t, generate.Save(t.Context(), saves[0], "First"))
	if commits := s.Git("remote.git", "rev-list", "--count", generate.LogBranch); commits != "2" {
		t.Errorf("%s commits, want one for each person", commits)
	}

	s.Git("", "clone", "--depth=1", "--no-single-branch", "file://"+s.Path("remote.git"), "shallow")
	o := fromLogs(t, "origin/"+generate.LogBranch)
	o.Dirs = []string{s.Path("shallow")}
	near(t, "in a shallow clone", only(t, o).Cost.Total(), 2)

	s.Git("first", "fetch")
	s.Git("first", "config", "user.email", "third@example.com")
	o.Dirs, o.Databases = []string{s.Path("first")}, []string{working(t, s.Path("first"), 600, 4)}
	if people := only(t, o).People; len(people) != 3 || people[0].Name != "Test" || people[0].Cost != (report.Cost{Recorded: 4}) {
		t.Errorf("beside the work of somebody who never saved, which goes by git's user.name: %+v", people)
	}
	s.Git("first", "config", "user.email", "first@example.com")
	o.Databases = append(o.Databases, saves[0].Databases[0])
	if people := only(t, o).People; len(people) != 2 || people[0].Name != "First" || people[0].Cost != (report.Cost{Recorded: 5}) {
		t.Errorf("beside the unsaved work of somebody who saves with --as: %+v", people)
	}

	s.Git("", "clone", "--branch", generate.LogBranch, "remote.git", "log")
	o = fromLogs(t, s.Path("log"))
	o.Dirs = []string{s.Path("blog")}
	refused(t, o, "another repository")
}
