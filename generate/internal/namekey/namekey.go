// Package namekey keeps the identity of a name apart from its display text.
//
// A log cannot store every name: some are masked, and some belong to a branch that was never pushed. It then stores
// a hidden name, which is the display text followed by a hash of the real name. Two names are the same when [Key] is
// equal.
package namekey

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
)

// A separator precedes the hash in a hidden name. git allows no control character in a ref, and masking removes them
// from text.
const (
	maskedSeparator   = '\x1f' // the display text is the masked name
	withheldSeparator = '\x1e' // the display text is a placeholder
)

// keyLength is in hexadecimal digits. It makes a collision among a million names less likely than 1 in 10^7.
const keyLength = 16

// Key returns the hash of the real name, whether name is hidden or not.
func Key(name string) string {
	if IsHidden(name) {
		return name[len(name)-keyLength:]
	}
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:keyLength/2])
}

// Hide returns a name with the identity of name and the text of display. It returns name itself if the two are equal.
func Hide(name, display string) string {
	if name == display {
		return name
	}
	return AppendKey(display, name)
}

// AppendKey is [Hide], except that the result is a hidden name even if display equals name.
func AppendKey(display, name string) string { return display + string(maskedSeparator) + Key(name) }

// Withhold returns a hidden name with the identity of name, whose display text is placeholder.
func Withhold(name, placeholder string) string {
	return placeholder + string(withheldSeparator) + Key(name)
}

// IsHidden reports whether name holds a hash in place of the real name.
func IsHidden(name string) bool { return hasKey(name, maskedSeparator) || IsWithheld(name) }

// IsWithheld reports whether name is a result of [Withhold].
func IsWithheld(name string) bool { return hasKey(name, withheldSeparator) }

func hasKey(name string, separator byte) bool {
	start := len(name) - keyLength
	return start > 0 && name[start-1] == separator && strings.Trim(name[start:], "0123456789abcdef") == ""
}

// Display returns the display text of name, without any hash. The directories of a path may have hashes of their own.
func Display(name string) string {
	if strings.IndexByte(name, maskedSeparator) < 0 && strings.IndexByte(name, withheldSeparator) < 0 {
		return name
	}
	return keyPattern.ReplaceAllString(name, "")
}

var keyPattern = regexp.MustCompile(fmt.Sprintf("[%c%c][0-9a-f]{%d}", maskedSeparator, withheldSeparator, keyLength))

// Equal reports whether a and b have the same real name.
func Equal(a, b string) bool { return a == b || (IsHidden(a) || IsHidden(b)) && Key(a) == Key(b) }
