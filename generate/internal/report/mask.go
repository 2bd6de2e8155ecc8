package report

import (
	"strings"
	"unicode"

	"octimings/generate/internal/namekey"
)

// Limits on the text that is shown, in characters.
const (
	maxName   = 300
	maxDetail = 20_000
)

// What stands in place of masked text.
const (
	maskedKey    = "[key]"
	maskedPath   = "[path]"
	maskedShare  = "[share link]"
	maskedLink   = "[link]"
	maskedEmail  = "[email]"
	maskedHost   = "[host]"
	maskedNumber = "[number]"
	maskedOther  = "[hidden]"
)

// Mask makes one string safe to show, as a field with that text tag would be.
// Masking a masked string changes nothing, so stored text may be masked again.
//
// How much is masked depends on where the text came from:
//
//   - Committed text (subjects, paths, and the titles for which [MaskText] is told so) loses only credentials
//     and addresses.
//   - Any other title is a model's paraphrase of a prompt, and may hold anything. Only what is plainly
//     harmless stays: "Log in with password walrus" becomes "Log in with password [key]".
//   - Details are code and commands, and the names of branches, agents and tools are full
//     of odd spellings. They lose what has the shape of a secret or an address.
//   - The user chose the names of the project and the milestone. They lose only secrets and paths.
//
// Mask knows nothing of privacy levels, and may give two names the same result. A [Shield] sees to both.
func Mask(tag, text string) string { return MaskText(tag, text, false) }

// MaskText is [Mask] for text that may be committed. If committed is true and tag is that of a plan or task title,
// only credentials and addresses are removed. Commit subjects always count as committed. Other tags ignore committed.
func MaskText(tag, text string, committed bool) string {
	text = namekey.Display(text)
	switch tag {
	case "name:Commit":
		return settle(text, maskCommitted)
	case "name:Title", "heading":
		if committed {
			return settle(text, maskCommitted)
		}
	case "name:model":
		return settle(text, maskModel)
	case "detail":
		return settle(text, maskDetail)
	case "name:Plan", "name:file", "name:folder":
		return settle(text, maskCheckoutPath)
	case "name:branch", "name:range":
		return settle(text, maskRefName)
	case "name:agent", "name:tool", "name:Person":
		return settle(text, maskName)
	case "typed", "name:Project":
		return settle(text, maskLabel)
	}
	return settle(text, maskTitle)
}

// RemoveCredentials masks the credentials that [MaskText] finds in a title or a commit subject, and nothing else.
// A stored hash is computed from the result, because a hash of text would confirm a guessed password.
// Digests and UUIDs are kept: they cannot be guessed, and they distinguish subjects.
func RemoveCredentials(text string, committed bool) string {
	text = apply(text, privateKeys, markedSecrets, namedSecrets, committedSecrets)
	if committed {
		return text
	}
	return apply(text, followers, bareTokens)
}

func maskCommitted(text string) string {
	text = apply(oneLine(text), privateKeys, markedSecrets, namedSecrets, absolutePaths, committedRandomRuns, addresses)
	return clip(apply(maskHosts(text, isHostInText), committedSecrets, logins), maxName)
}

// maskTitle is the strict rule. It begins with the rule for committed text, so it gives the same result for a title
// and for that title's committed form in a log or a baseline.
func maskTitle(text string) string {
	text = apply(settle(text, maskCommitted), randomRuns, groupedNumbers, followers, bareTokens, remoteLogins)
	return clip(keepPlainWords(maskHosts(text, isHostAfterPreposition)), maxName)
}

// maskDetail takes a line at a time, so that a hint costs a pattern's run over that line and not over a whole document.
func maskDetail(text string) string {
	var masked strings.Builder
	for line := range strings.Lines(apply(printable(text), privateKeys)) {
		line = apply(line, markedSecrets, namedSecrets, settings, absolutePaths, randomRuns, addresses)
		masked.WriteString(maskOddRuns(apply(maskHosts(line, isHostInText), followers)))
	}
	return clip(masked.String(), maxDetail)
}

func maskCheckoutPath(text string) string {
	text = apply(oneLine(text), markedSecrets, namedSecrets, homePaths, randomNames, addresses)
	return clip(maskHosts(text, isHostInPath), maxName)
}

func maskRefName(text string) string {
	text = apply(oneLine(text), markedSecrets, homePaths, addresses)
	return clip(maskOddRuns(maskHosts(text, isHostInPath)), maxName)
}

func maskName(text string) string { return maskRefName(maskLabel(text)) }

func maskLabel(text string) string {
	return clip(apply(oneLine(text), privateKeys, markedSecrets, namedSecrets, absolutePaths, randomRuns), maxName)
}

// maxRounds bounds [settle]. Text that is clipped in the middle of a word takes about four rounds.
const maxRounds = 8

// settle masks text until it no longer changes, since one mask or a cut can bring the next match to light.
func settle(text string, mask func(string) string) string {
	for range maxRounds {
		masked := mask(text)
		if masked == text {
			return text
		}
		text = masked
	}
	return maskedOther
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

// printable drops the characters that steer a terminal or the direction of text.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(text, "\uFFFD"))
}

// replaceRuns replaces each unbroken run of the characters that inRun accepts.
func replaceRuns(text string, inRun func(rune) bool, replace func(run string) string) string {
	var out strings.Builder
	for {
		start := strings.IndexFunc(text, inRun)
		if start < 0 {
			return out.String() + text
		}
		length := strings.IndexFunc(text[start:], func(r rune) bool { return !inRun(r) })
		if length < 0 {
			length = len(text) - start
		}
		out.WriteString(text[:start])
		out.WriteString(replace(text[start : start+length]))
		text = text[start+length:]
	}
}
