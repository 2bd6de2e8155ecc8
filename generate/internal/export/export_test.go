package export

import (
	"bytes"
	"encoding/csv"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"octimings/generate/internal/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type format func(io.Writer, *report.Report) error

func styled(write func(io.Writer, *report.Report, Style) error, style Style) format {
	return func(w io.Writer, r *report.Report) error { return write(w, r, style) }
}

// formats holds every format by the name of its golden file.
func formats() map[string]format {
	all := map[string]format{
		"headline.txt": styled(Headline, Style{}), "report.txt": styled(Text, Style{}), "verbose.txt": styled(Text, Style{Verbose: true}),
		"comment.md": Markdown, "metrics.prom": Prometheus, "trace.json": Trace, "events.jsonl": Events,
	}
	for _, table := range Tables {
		all[table+".csv"] = func(w io.Writer, r *report.Report) error { return CSV(w, r, r.Projects, table) }
	}
	return all
}

func render(t *testing.T, write format, r *report.Report) string {
	t.Helper()
	var out bytes.Buffer
	must(t, write(&out, r))
	return out.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGolden(t *testing.T) {
	for file, write := range formats() {
		t.Run(file, func(t *testing.T) {
			got, path := render(t, write, sample()), filepath.Join("testdata", file)
			if *update {
				must(t, os.WriteFile(path, []byte(got), 0o644))
			}
			want, err := os.ReadFile(path)
			must(t, err)
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("output changed; run with -update if it should (-want +got):\n%s", diff)
			}
		})
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReturned(t *testing.T) {
	for file, write := range formats() {
		if err := write(fullDisk{}, sample()); !errors.Is(err, errFull) {
			t.Errorf("%s: got error %v", file, err)
		}
	}
}

func TestPlansWithoutRecordOrSessions(t *testing.T) {
	plan := sample().Projects[0].Plans[0]
	plan.Dormant = false
	p := &report.Project{Name: "harbour", Plans: []report.Plan{plan}, Summary: report.Summary{Progress: plan.Progress}}
	r := &report.Report{Location: time.UTC, Total: p.Summary, Projects: []*report.Project{p}}
	for file, write := range formats() {
		out := render(t, write, r)
		if ext := filepath.Ext(file); ext != ".txt" && ext != ".md" {
			continue
		}
		if !strings.Contains(out, "no record") || strings.Contains(out, "0.0%") || strings.Contains(out, "$0.00") {
			t.Errorf("%s should read \"no record\", with no zero progress or cost:\n%s", file, out)
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	coloured := render(t, styled(Text, Style{Colour: true}), sample())
	pieces := strings.Split(coloured, "\x1b[")
	if len(pieces) == 1 {
		t.Fatal("no colour")
	}
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], "m")
	}
	if diff := cmp.Diff(render(t, styled(Text, Style{}), sample()), strings.Join(pieces, "")); diff != "" {
		t.Error(diff)
	}
}

func readCSV(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

func TestTasksTableAddsUp(t *testing.T) {
	r := sample()
	rows := readCSV(t, render(t, formats()["tasks.csv"], r))
	for column, want := range map[string]float64{
		"recorded_cost_usd": r.Total.Cost.Recorded, "estimated_cost_usd": r.Total.Cost.Estimated, "unpriced_calls": float64(r.Total.UnpricedCalls),
		"aggregate_seconds": r.Total.Time.AggregateSeconds, "model_calls": float64(r.Total.ModelCalls),
	} {
		sum := 0.0
		for _, row := range rows[1:] {
			n, _ := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
			sum += n
		}
		if sum != want {
			t.Errorf("%s adds up to %v, want %v", column, sum, want)
		}
	}
}

func TestUnknownTableListsTheOthers(t *testing.T) {
	if err := CSV(io.Discard, sample(), nil, "task"); err == nil || !strings.Contains(err.Error(), "tasks, sessions") {
		t.Errorf("got %v", err)
	}
}

func TestClip(t *testing.T) {
	for text, want := range map[string]string{
		"sixsix": "sixsix", "seventh": "seven…", "潮汐表": "潮汐表", "潮汐表を": "潮汐…", "a\tb\u202ec": "a bc",
		"e\u0301e\u0301e\u0301e\u0301e\u0301e\u0301": "e\u0301e\u0301e\u0301e\u0301e\u0301e\u0301",
		"ab" + strings.Repeat("\u0301", 500):         "a…",
	} {
		if got := clip(text, 6); got != want {
			t.Errorf("clip(%q) = %q, want %q", text, got, want)
		}
	}
}
