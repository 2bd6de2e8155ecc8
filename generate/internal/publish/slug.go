package publish

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// slug returns a milestone's folder. Published addresses depend on it, so it must never
// change. A plain name is its own folder; any other gets a hash of the name after an
// underscore, which no plain name has.
func slug(name string) string {
	if name == "" {
		return "latest"
	}
	plain := regexp.MustCompile(`[^a-z0-9.]+`).ReplaceAllString(strings.ToLower(name), "-")
	plain = strings.Trim(plain[:min(len(plain), 60)], "-.")
	// Our own names, those that Pages reads, and Windows' devices.
	reserved := regexp.MustCompile(`^(latest|assets|index|cname|404|con|prn|aux|nul|com\d|lpt\d)(\.|$)`).MatchString(plain)
	if reserved {
		plain = strings.ReplaceAll(plain, ".", "-")
	} else if plain == name {
		return plain
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s_%x", cmp.Or(plain, "milestone"), sum[:4])
}
