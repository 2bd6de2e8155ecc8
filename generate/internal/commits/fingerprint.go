package commits

import (
	"hash/fnv"
	"strconv"
	"strings"

	"octimings/generate/internal/namekey"
)

// Fingerprint is the sum of the hashes of what a change adds, less those of what it removes.
//
// Fingerprints add up: that of a squash is the sum of those of its commits, also when one of them undoes
// another, and when the base has gained other lines meanwhile. Zero stands for no change, and matches nothing.
type Fingerprint uint64

// HashLine returns the fingerprint of adding one line. Logs store sums of it, so it must never change.
func HashLine(line []byte) Fingerprint {
	hasher := fnv.New64a()
	_, _ = hasher.Write(line) // it never fails
	// The FNV hashes of lines that differ in the last byte have equal sums, so the finalizer of SplitMix64 mixes them.
	hash := hasher.Sum64()
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	return Fingerprint(hash ^ hash>>31)
}

// String returns the form that [Commit.Fingerprint] has.
func (f Fingerprint) String() string { return strconv.FormatUint(uint64(f), 16) }

// content holds the two fingerprints of a change. Either one shows that two changes are equal.
type content struct {
	lines Fingerprint // equal on any base
	blobs Fingerprint // equal only on the same base, but it also shows renames, and logs without line fingerprints have it
}

func (c content) plus(other content) content {
	return content{c.lines + other.lines, c.blobs + other.blobs}
}

func (c content) minus(other content) content {
	return content{c.lines - other.lines, c.blobs - other.blobs}
}

func (c content) matches(other content) bool {
	return c.lines != 0 && c.lines == other.lines || c.blobs != 0 && c.blobs == other.blobs
}

// lineFingerprint is zero if the commit has no valid fingerprint.
func (c *Commit) lineFingerprint() Fingerprint {
	sum, _ := strconv.ParseUint(c.Fingerprint, 16, 64)
	return Fingerprint(sum)
}

// hasKnownLines reports whether a mismatch of fingerprints proves that the commit's change is another.
func (c *Commit) hasKnownLines() bool { return c.Fingerprint != "" || c.Merge }

// computeContent returns the fingerprints of the commit's own change. A merge has none.
func (c *Commit) computeContent() (sum content) {
	if c.Merge {
		return sum
	}
	sum.lines = c.lineFingerprint()
	for _, change := range c.Changes {
		oldPath := change.Path
		if change.OldPath != "" {
			oldPath = change.OldPath
		}
		sum.blobs += hashBlob(change.Path, change.After) - hashBlob(oldPath, change.Before)
	}
	return sum
}

// hashBlob is zero for a missing or empty file, which unrelated commits often have in common.
func hashBlob(path, blob string) Fingerprint {
	const emptySHA1, emptySHA256 = "e69de29bb2d1", "473a0f4c3be8"
	if strings.HasPrefix(emptySHA1, blob) || strings.HasPrefix(emptySHA256, blob) {
		return 0
	}
	return HashLine([]byte(namekey.Key(path) + blob))
}
