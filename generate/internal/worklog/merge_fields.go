package worklog

import (
	"cmp"
	"reflect"

	"octimings/generate/internal/namekey"
)

// chooseGreater returns the greater of a and b by a total order in which the zero value is least, numbers
// compare by value, and anything else by the length and then the bytes of its JSON.
func chooseGreater[V any](a, b V) V {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	order := compareBools(!first.IsZero(), !second.IsZero())
	switch {
	case order != 0, reflect.DeepEqual(a, b):
	case first.CanFloat():
		order = cmp.Compare(first.Float(), second.Float())
	default:
		order = cmp.Or(len(asJSON(a))-len(asJSON(b)), compareJSON(a, b))
	}
	if order < 0 {
		return b
	}
	return a
}

// compareTexts orders two values of a text field: empty, withheld, masked without a hash, and then by key,
// which is the same for all forms of a name.
func compareTexts(a, b string) int {
	if a == b {
		return 0
	}
	return cmp.Or(compareBools(a != "", b != ""), compareBools(isKnownText(a), isKnownText(b)),
		compareBools(isLegacyMasked(b), isLegacyMasked(a)), cmp.Compare(namekey.Key(a), namekey.Key(b)),
		compareCompleteness(a, b))
}

func isKnownText(text string) bool { return text != "" && text != withheldTitle }

// datedText is a text that can change between two saves of a session, such as its title. asOf is as [Purpose.AsOf].
type datedText struct {
	text string
	asOf int64
}

// chooseLater returns the known text that was recorded with more of the session in view.
func chooseLater(a, b datedText, order precedence) (text string, asOf int64) {
	comparison := cmp.Or(compareBools(isKnownText(a.text), isKnownText(b.text)), compareAsOf(a.asOf, b.asOf))
	isCorrection := order == freshPrecedence && isKnownText(a.text) && !isLegacyMasked(a.text)
	if comparison == 0 && !isCorrection {
		comparison = compareTexts(a.text, b.text)
	}
	if comparison < 0 {
		return b.text, b.asOf
	}
	return a.text, a.asOf
}

// compareAsOf orders two values of [Purpose.AsOf]. Zero, the end of the merged session, is the latest.
func compareAsOf(a, b int64) int { return cmp.Or(compareBools(a == 0, b == 0), cmp.Compare(a, b)) }
