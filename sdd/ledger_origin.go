package sdd

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"octimings/sdd/internal/replay"
)

// lineOrigin identifies and dates a ledger line.
type lineOrigin struct {
	at     int64  // when a recorded call wrote it, or zero
	latest int64  // at, or else the earliest time at which the line is known to have existed
	hash   string // of the ledger up to and including the line, so equal in all copies of the ledger
}

func hashLines(text string) (hashes []string) {
	digest := sha256.New()
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.TrimSpace(line); line != "" {
			digest.Write([]byte(line + "\n"))
		}
		hashes = append(hashes, hex.EncodeToString(digest.Sum(nil)[:8]))
	}
	return hashes
}

// dateLedgerLines notes that the ledger at name had text at a time.
func (p *project) dateLedgerLines(name, text string, at int64) {
	for _, hash := range hashLines(text) {
		p.lineTimes[name+hash] = min(at, cmp.Or(p.lineTimes[name+hash], at))
	}
}

// setOrigins dates the lines of text, which l had at a time. The lines above the first recorded one precede it.
func (p *project) setOrigins(l *ledgerFile, text string, at int64) {
	firstRecorded := slices.IndexFunc(l.stamps, func(stamp replay.Stamp) bool { return stamp.At != 0 })
	for i, hash := range hashLines(text) {
		latest := min(at, cmp.Or(p.lineTimes[l.rel+hash], at))
		if i < firstRecorded {
			latest = min(latest, l.stamps[firstRecorded].At)
		}
		l.origins = append(l.origins, lineOrigin{l.stamp(i).At, cmp.Or(l.stamp(i).At, latest), hash})
	}
}
