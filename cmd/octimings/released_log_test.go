package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// logFigures is the part of a report that must be the same from a log in every later release.
type logFigures struct {
	Projects []struct {
		Sessions               int
		Tokens, Cost, Progress map[string]any
		Time                   map[string]any
		People                 []any
		Plans                  []struct {
			Path, Title string
			Tasks       []struct {
				ID, Title, Status, Text string
				Cost, Lines             map[string]any
			}
		}
		Commits []struct {
			ID, Subject    string
			Added, Removed int
		}
		Branches []struct {
			Name string
			Cost map[string]any
		}
	}
}

func parseLogFigures(t *testing.T, report string) (figures logFigures) {
	t.Helper()
	if err := json.Unmarshal([]byte(report), &figures); err != nil {
		t.Fatal(err)
	}
	return figures
}

func TestReleasedLogOpensWhole(t *testing.T) {
	archive, err := zip.OpenReader("testdata/released/8e7ef7f.zip")
	if err != nil {
		t.Fatal(err)
	}
	r := openReleased(t)
	if err := errors.Join(os.CopyFS(r.dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	expected := parseLogFigures(t, r.read("from-log.json"))
	if project := expected.Projects[0]; len(project.Plans) == 0 || len(project.Commits) == 0 {
		t.Fatalf("the stored report has %d plans and %d commits", len(project.Plans), len(project.Commits))
	}
	checkReport := func(situation, report string) {
		t.Helper()
		if diff := cmp.Diff(expected, parseLogFigures(t, report), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s (-expected +got):\n%s", situation, diff)
		}
	}
	log := r.path("log")
	checkReport("beside its database", r.run("--json --details --log", log))
	checkLogAlone := func(situation string) {
		t.Run(situation, func(t *testing.T) {
			t.Chdir(r.dir)
			t.Setenv("OPENCODE_DB", "")
			t.Setenv("XDG_DATA_HOME", t.TempDir())
			checkReport(situation, octimings(t, "--json", "--details", "--tz=UTC", "--log", log))
		})
	}
	checkLogAlone("alone")
	octimings(t, "save", "--as=Person A", "--details", "--out", log, "--map=/home/dev="+r.path("home"))
	checkLogAlone("after a new save")
}
