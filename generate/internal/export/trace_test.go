package export

import (
	"cmp"
	"encoding/json"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"octimings/generate/internal/report"
)

// checkTrace checks that the spans of each thread come in order and nest.
func checkTrace(t *testing.T, out string) {
	var trace struct{ TraceEvents []traceEvent }
	must(t, json.Unmarshal([]byte(out), &trace))
	open, last := map[int][]int64{}, map[int]int64{}
	for _, e := range trace.TraceEvents {
		if e.Phase != "X" {
			continue
		}
		ends := slices.DeleteFunc(open[e.Thread], func(end int64) bool { return end <= e.Start })
		if e.Duration <= 0 || e.Start < last[e.Thread] || len(ends) > 0 && e.Start+e.Duration > ends[len(ends)-1] {
			t.Fatalf("span %+v does not nest in those that end at %v", e, ends)
		}
		open[e.Thread], last[e.Thread] = append(ends, e.Start+e.Duration), e.Start
	}
	if len(open) == 0 {
		t.Error("no spans")
	}
}

// tangled returns the sample with sessions whose calls overlap at random.
func tangled(seed uint64, sessions, events int) *report.Report {
	random, r := rand.New(rand.NewPCG(seed, 0)), sample()
	p := r.Projects[0]
	kinds := p.Timeline.Events[0]
	p.SessionList, p.Timeline.Events = slices.Repeat(p.SessionList[:1], sessions), make([][]report.Event, sessions)
	for i := range sessions {
		for range events {
			e := kinds[random.IntN(len(kinds))]
			start := float64(random.IntN(events * 2))
			e.Interval, e.Lane = between(start, start+float64(random.IntN(6))), random.Int32N(2)
			if e.Kind == report.PromptEvent {
				e.End = e.Start
			}
			p.Timeline.Events[i] = append(p.Timeline.Events[i], e)
		}
		slices.SortStableFunc(p.Timeline.Events[i], func(a, b report.Event) int { return cmp.Compare(a.Start, b.Start) })
	}
	return r
}

func TestOverlappingCallsNestAndNoneIsLost(t *testing.T) {
	const sessions, events = 3, 40
	for seed := range uint64(30) {
		r := tangled(seed, sessions, events)
		trace, lines := render(t, Trace, r), render(t, Events, r)
		checkTrace(t, trace)
		checkEvents(t, lines)
		traced := 0
		for _, kind := range report.EventKinds {
			traced += strings.Count(trace, `"cat":"`+kind+`"`)
		}
		if listed := strings.Count(lines, "\n"); traced != sessions*events || listed != sessions*events {
			t.Errorf("seed %d: %d events traced and %d listed, want %d", seed, traced, listed, sessions*events)
		}
	}
}

func TestToolStaysBesideAReplyItBarelyOverlaps(t *testing.T) {
	for toolStart, want := range map[float64]int{1.99: 1, 1.5: 2} {
		events := []report.Event{{Interval: between(0, 2), Kind: report.ModelEvent}, {Interval: between(toolStart, 9), Kind: report.ToolEvent}}
		if got := len(tracks(events)); got != want || events[0].End != at(2) {
			t.Errorf("tool at %v s: %d tracks, want %d; the report's reply ends at %v", toolStart, got, want, events[0].End)
		}
	}
}

// Benchmark200kEvents times the formats that write every event.
func Benchmark200kEvents(b *testing.B) {
	r := tangled(1, 1000, 200)
	for name, write := range map[string]format{"trace": Trace, "events": Events} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := write(io.Discard, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
