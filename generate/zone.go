package generate

import (
	"os"
	"strings"
	"time"

	"octimings/generate/internal/report"
)

// Day returns the first moment of the day that holds t, in t's zone, and that of the next day.
func Day(t time.Time) (first, next time.Time) { return report.DayBounds(t) }

// zoneName is a zone's IANA name. Go calls the machine's own "Local", which tells a reader nothing.
func zoneName(zone *time.Location) string {
	name := zone.String()
	if name == "Local" {
		name, _ = os.Readlink("/etc/localtime") // not a link on Windows
	}
	if _, known, ok := strings.Cut(name, "zoneinfo/"); ok {
		name = known
	}
	if name == "" || strings.HasPrefix(name, "/") {
		name, _ = time.Now().In(zone).Zone()
	}
	return strings.Replace(name, "Etc/UTC", "UTC", 1)
}
