package report

import (
	"strings"
	"unicode"
)

// keepPlainWords masks every word of a title that is not plainly harmless. A word is a run without spaces,
// less the punctuation around it. It is plain if its shape is one that code and prose have, and so is
// each of its atoms: "src/cart.js" is a file name, made of "src", "cart" and "js".
func keepPlainWords(title string) string {
	previous := ""
	return replaceRuns(title, inWordOfTitle, func(run string) string {
		rest := strings.TrimLeft(run, `([{<"'*_~#$+-`+"`")
		word := strings.TrimRight(rest, `)]}>"'*_.,;:?`+"`")
		if !strings.ContainsFunc(word, unicode.IsDigit) {
			word = strings.TrimRight(word, "!#") // after a digit they end a password, not a sentence or "C#"
		}
		isCommit := precedesCommit(previous) && commitID().MatchString(word)
		previous = word
		if mask := maskFor(word); mask != "" && !isCommit {
			return run[:len(run)-len(rest)] + mask + rest[len(word):]
		}
		return run
	})
}

var (
	precedesCommit = wordSet("commit commits review revert cherry-pick")
	commitID       = lazy(`^(?:\d*[a-f][0-9a-f]*(?:\.{2,3}[0-9a-f]+)?|\d{7})$`)
)

// inWordOfTitle is false for spaces, for signs outside ASCII, and for the scripts that need no spaces between words.
func inWordOfTitle(r rune) bool {
	if r <= unicode.MaxASCII {
		return r != ' '
	}
	return isLetterOrDigit(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

var (
	// harmlessSigns are the uses of @, : and # that join no user to a host or a password.
	harmlessSigns = lazy(`(?i)(?:^|[/(])@|@(?:[v^~]?\d+(?:\.\d+){0,2}|\dx|latest|next)\b|::|/:|^\d\d?(?::\d\d?){1,2}\b|:\d\d?$|\.\w+:\d+(?::\d+)?$|^\w?[\d.]+:|\):|\]:` +
		`|:(?:unit|e2e|integration|watch|fix|migrate|seed|build|lint|ci)$|^(?:localhost|https?|node|npm|feat|fix|chore|docs|superpowers|task|todo):/*` +
		`|(?:^|\b(?:pr|issue))#|\d%|[!?]\.|\*\*?[/.]|/\*`)
	isoTime = lazy(`^\d{4}-\d\d-\d\dT[\d:.]+Z?$`)
)

// maskFor returns what stands in place of a word, or "" if the word is plain.
func maskFor(word string) string {
	if !strings.ContainsFunc(word, isLetterOrDigit) || isoTime().MatchString(word) {
		return ""
	}
	if strings.ContainsAny(word, "@:#!$%^*") {
		switch rest := harmlessSigns().ReplaceAllString(word, " "); {
		case strings.Contains(rest, "@"):
			return maskedEmail
		case strings.ContainsAny(rest, ":#!$%^*"):
			return maskedOther
		}
	}
	for name := range strings.FieldsFuncSeq(word, endsDottedName) {
		switch {
		case isMachine(name):
			return maskedHost
		case isWordWithNumber(name):
			return maskedOther
		}
	}
	for atom := range strings.FieldsFuncSeq(word, func(r rune) bool { return !isLetterOrDigit(r) }) {
		if !isPlainAtom(atom) {
			return maskForAtom(atom)
		}
	}
	return ""
}

func endsDottedName(r rune) bool { return !isLetterOrDigit(r) && !strings.ContainsRune("._-", r) }
