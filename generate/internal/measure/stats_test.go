package measure

import (
	"math"
	"testing"

	"octimings/generate/internal/report"
)

func TestTQuantileMatchesTheTables(t *testing.T) {
	for _, c := range []struct{ z, df, want float64 }{{1.2816, 2, 1.886}, {1.2816, 10, 1.372}, {1.96, 4, 2.776}, {1.96, 30, 2.042}} {
		if got := tQuantile(c.z, c.df); math.Abs(got/c.want-1) > 0.005 {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestSpread(t *testing.T) {
	var ms []int64
	for n := int64(100); n > 0; n-- {
		ms = append(ms, n*1000)
	}
	if got, want := spread(ms), (report.Spread{Samples: 100, Mean: 50.5, Median: 50.5, P95: 95}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
