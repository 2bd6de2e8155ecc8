package generate_test

import (
	"slices"
	"strings"
	"testing"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode/mockdb"
	"octimings/generate/internal/report"
)

const (
	titledPlanPath = "docs/superpowers/plans/2026-12-07-accounts.md"
	titledPlanText = "# Passwort vergessen Implementation Plan\n\n### Task 1: **Passwort** ändern auf 192.0.2.7\n"
)

var (
	committedTitles   = []string{"Passwort vergessen", "Passwort ändern auf [host]"}
	uncommittedTitles = []string{"Passwort [key]", "Passwort [key] auf [host]"}
)

func listPlanTitles(p *report.Project) (titles []string) {
	for i := range p.Plans {
		titles = append(titles, p.Plans[i].Title)
		for j := range p.Plans[i].Tasks {
			titles = append(titles, p.Plans[i].Tasks[j].Title)
		}
	}
	return titles
}

// recordPlanSession returns a database in which a session writes the plan and dispatches its task.
func recordPlanSession(t *testing.T, dir string) string {
	input := mockdb.Input{"filePath": dir + "/" + titledPlanPath, "content": titledPlanText}
	write := mockdb.Call{Tool: "write", Input: input}
	return mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
		dispatch := mockdb.Dispatch("Implement Task 1", func(s *mockdb.Session) { s.Step(paid(1)) })
		db.Project(dir).Session("Passwort walross").Step(paid(1, write)).Step(paid(1, dispatch))
	})
}

func TestTitlesAreMaskedByWhetherTheyAreCommitted(t *testing.T) {
	commitPlan := func(box *gittest.Sandbox, dir string) { box.Commit(dir, titledPlanPath, titledPlanText) }
	for name, test := range map[string]struct {
		setUp    func(*gittest.Sandbox)
		expected []string
	}{
		"at HEAD": {func(box *gittest.Sandbox) { commitPlan(box, "app") }, committedTitles},
		"only staged": {func(box *gittest.Sandbox) {
			box.Write("app/"+titledPlanPath, titledPlanText)
			box.Git("app", "add", ".")
		}, uncommittedTitles},
		"only stashed": {func(box *gittest.Sandbox) {
			box.Write("app/"+titledPlanPath, titledPlanText)
			box.Git("app", "add", ".")
			box.Git("app", "stash")
		}, uncommittedTitles},
		"with an uncommitted task": {func(box *gittest.Sandbox) {
			commitPlan(box, "app")
			box.Write("app/"+titledPlanPath, titledPlanText+"\n### Task 2: Passwort walross\n")
		}, append(slices.Clone(committedTitles), "Passwort [key]")},
		"in a detached worktree": {func(box *gittest.Sandbox) {
			box.Git("app", "worktree", "add", "--detach", box.Path("linked"))
			commitPlan(box, "linked")
		}, committedTitles},
		"on another branch": {func(box *gittest.Sandbox) {
			box.Git("app", "switch", "-c", "accounts")
			commitPlan(box, "app")
			box.Git("app", "switch", "main")
		}, committedTitles},
		"deleted by a later commit": {func(box *gittest.Sandbox) {
			box.Now = gittest.Start
			commitPlan(box, "app")
			box.Now = mockdb.Start.Unix() + 3600
			box.Git("app", "rm", titledPlanPath)
			box.Git("app", "commit", "-m", "Remove the plan")
		}, committedTitles},
	} {
		t.Run(name, func(t *testing.T) {
			box := gittest.New(t)
			box.Init("app")
			box.Now = mockdb.Start.Unix() + 3600
			test.setUp(box)
			o := options(t, recordPlanSession(t, box.Path("app")))
			o.All, o.Dirs = false, []string{box.Path("app")}
			project := only(t, o)
			if titles := listPlanTitles(project); !slices.Equal(titles, test.expected) {
				t.Errorf("titles = %q, expected %q", titles, test.expected)
			}
			titled(t, project, "Passwort [key]") // the session keeps the strict rule

			o.Out, o.Publish = t.TempDir(), &generate.Publish{}
			must(t, generate.Save(t.Context(), o, "Person A"))
			for file, content := range contents(t, o.Out) {
				if strings.Contains(content, "walross") || strings.Contains(content, "192.0.2.7") {
					t.Errorf("%s holds a private value", file)
				}
			}
			if titles := listPlanTitles(only(t, fromLogs(t, o.Out))); !slices.Equal(titles, test.expected) {
				t.Errorf("titles from the log = %q, expected %q", titles, test.expected)
			}
		})
	}
}

func TestACommittedTitleReadsTheSameInEveryFormat(t *testing.T) {
	box := gittest.New(t)
	box.Init("app")
	box.Commit("app", titledPlanPath, strings.ReplaceAll(titledPlanText, "Passwort", "Kennwort"))
	database := recordPlanSession(t, box.Path("app"))
	for _, format := range generate.FormatNames() {
		o, directory := options(t, database), t.TempDir()
		o.Format, o.Out = format, directory+"/report"
		must(t, generate.Run(t.Context(), o))
		for file, content := range contents(t, directory) {
			if strings.Contains(content, "Kennwort [key]") {
				t.Errorf("format %s: %s masks a committed title by the strict rule", format, file)
			}
		}
		if format == "json" && !strings.Contains(contents(t, directory)[o.Out], "Kennwort ändern") {
			t.Error("format json lacks the committed title")
		}
	}
}

func TestAPartialCloneMayLackEarlierVersionsOfAPlan(t *testing.T) {
	box := gittest.New(t)
	box.Init("origin")
	box.Now = mockdb.Start.Unix() + 3600
	box.Git("origin", "config", "uploadpack.allowFilter", "true")
	box.Commit("origin", titledPlanPath, "# Draft\n")
	box.Commit("origin", titledPlanPath, titledPlanText)
	box.Now = gittest.Start // the clone is older than the session
	box.Git("", "clone", "--filter=blob:none", "file://"+box.Path("origin"), "app")
	box.Now = mockdb.Start.Unix() + 7200
	box.Commit("app", titledPlanPath, "# Shortened\n")
	box.Write("app/"+titledPlanPath, titledPlanText+"\n### Task 2: Passwort walross\n")

	project := only(t, options(t, recordPlanSession(t, box.Path("app"))))
	expected := append(slices.Clone(committedTitles), "Passwort [key]")
	if titles := listPlanTitles(project); !slices.Equal(titles, expected) {
		t.Errorf("titles = %q, expected %q", titles, expected)
	}
	if text := warnings(project); strings.Contains(text, "git could not") {
		t.Errorf("warnings = %q, expected none about git", text)
	}
}
