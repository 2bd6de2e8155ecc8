package report

import (
	"slices"
	"strings"
	"unicode"
)

// This file tells "password hashing", which is a sentence about passwords, from "password sparkling", which
// gives one away. A password may be any word, so the shape of a word proves nothing: only known words are kept.

// isUsualFollower knows the words that follow "password" or "token" in a sentence about them.
var isUsualFollower = wordSet(`a an the and or not no but if when that this it its is was are be been has have had must should can cannot may will does do
	to for of on in at by as from with without via per after before into only too also never still now then instead
	out up off over under across between during through using vs so where which while until once again all each every both don't doesn't isn't
	api ui ux e2e url cli env db jwt oauth sso smtp ssh http id ttl crud sdk csrf bcrypt argon2 scrypt
	string str text null none nil true false empty blank wrong invalid valid weak strong bad stale same optional mandatory visible hidden
	sent set kept lost shown broken forgotten found plain plaintext
	field input form page screen dialog modal prompt box button toggle label hint view component widget icon
	strength length policy policies rule mismatch meter history expiry age complexity recovery entry setup
	helper service module model column table storage vault file endpoint route flow logic feature support
	auth login sign-in signin signup grant email link token code error bug issue spec docs design plan task
	bucket provider key middleware header scheme schema type class interface client server layer util utilities
	config setting scope access list panel value name format prefix rate size lookup
	count usage budget limit cost cache security visibility autofill flag option argument parameter param switch
	lifetime lifecycle timeout loop race cleanup fallback exchange blacklist allowlist pair strategy status state
	stats metric total chart pricing stream window estimate breakdown balance transfer swap contract system based
	metadata payload claim spend overflow efficiency throughput latency quota waste overhead tally bar badge gauge dashboard summary analysis
	audit guide instruction note criteria indicator checklist template example data info details boundary position kind enum factory repository hook
	mechanism behavior behaviour process problem failure regression exposure theft hygiene here there`)

// isUsualVerb knows what is done to a secret, without the verb's last "e". See [isFormOf].
var isUsualVerb = wordSet(`add accept authenticat authoriz block build cach chang check clear compar configur confirm convert copy creat
	decod decrypt delet detect disabl display enabl encod encrypt enforc enter expir expos extract fail fetch filter fix forward
	generat get guard handl hardcod hard-cod hash hid ignor implement inject integrat invalidat issu keep leak load lock log manag mask match migrat miss mov
	need pars pass persist print propagat protect read recover redact refactor refresh regenerat reject remov renew replac report requir reset resolv retriev return
	reus reveal review revoc revok rotat salt sav scan scrub send shar show sign stor strip sync test track trim truncat unlock updat us validat verif verify work writ
	account calculat classif classify count onboard consum consumpt estimat optimiz
	automatical correct direct incorrect local manual proper saf secur silent`)

// endings are those of plurals, of a verb's forms, of the nouns made from it, and of adverbs.
var endings = strings.Fields("s e es ed ing er ers or ors ion ions ation ations ication ied ies ment ments ement ements ence al ly ely")

// isFormOf reports whether a word is a known one with an ending: "rotation" is "rotat", and "scanning" is "scan".
func isFormOf(isKnown func(string) bool, word string) bool {
	return isKnown(word) || slices.ContainsFunc(endings, func(ending string) bool {
		stem, ok := strings.CutSuffix(strings.ToLower(word), ending)
		last := len(stem) - 1
		return ok && (isKnown(stem) || last > 0 && stem[last] == stem[last-1] && isKnown(stem[:last]))
	})
}

var alreadyMasked = lazy(`^\[[a-z ]+\]`)

// continuesSentence reports whether a word goes on with the sentence, as in "password reset" and
// "the password is missing", rather than gives the secret's value.
func continuesSentence(before, value, _ string) bool {
	if alreadyMasked().MatchString(value) || !strings.ContainsFunc(value, isLetterOrDigit) {
		return true
	}
	word := firstWord(value)
	if isCyrillic(word) { // no list knows these words, so only a sign such as a colon marks a value
		return !strings.ContainsAny(before[max(0, len(before)-len(": ")):], ":=")
	}
	return isUsualFollower(word) || isUsualFollower(strings.TrimSuffix(word, "s")) || isFormOf(isUsualVerb, word)
}

func isCyrillic(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Cyrillic, r) })
}

// holdsSentence reports whether any of several words belongs in a sentence.
func holdsSentence(_, value, _ string) bool {
	return slices.ContainsFunc(strings.Fields(value), func(word string) bool { return continuesSentence("", word, "") })
}

func firstWord(value string) string {
	value, _, _ = strings.Cut(value, " ")
	value, _, _ = strings.Cut(strings.TrimRight(strings.TrimLeft(value, "(-"), ".,;:)?"), "/")
	return value
}

var (
	// otherToken is a token that is no secret: one of a design system, a parser or a language model.
	otherToken = lazy(`(?i)\b(?:design|colou?r|theme|css|semantic|spacing|lexer|parser|syntax|input|output|prompt|cached?|reasoning|llm|per|max|first|next|cancellation)[ -]tokens?(?:\W+| (?:is|are|to) )$`)
	// otherPass is a round of work, or what tests do.
	otherPass = lazy(`(?i)\b(?:first|second|third|final|last|next|one|single|review|polish|cleanup|quality|design|docs|lint|fix|render|compiler|\w+(?:ing|ion|ity)|tests?|checks?|ci|build)[ -]pass(?:\W+| \w+ )$`)
	// nounOfAction is a word such as "introspection" or "counting".
	nounOfAction = lazy(`^[A-Za-z-]{3,}(?:[st]ions?|ment|ity|ing|based)$`)
)

// isOtherToken spares "design tokens: colours", as well as the rest of a sentence.
func isOtherToken(before, value, after string) bool {
	return endsWith(before, otherToken) || continuesSentence(before, value, after)
}

// isOtherPass spares "second pass: cleanup", as well as the rest of a sentence.
func isOtherPass(before, value, after string) bool {
	return endsWith(before, otherPass) || continuesSentence(before, value, after)
}

// describesToken also spares "token introspection". A token is issued and not chosen, so it is seldom such a word.
func describesToken(before, value, after string) bool {
	return nounOfAction().MatchString(firstWord(value)) || isOtherToken(before, value, after)
}

var codeShape = lazy(`^["'` + "`" + `]?(?:\d{3}|[\w-]{3,}\d\d|[A-Za-z]{4,}\d)`)

// isNoCode spares what follows a word such as "pin" or "token", unless it is a number or a word with a number.
func isNoCode(before, value, after string) bool {
	return !codeShape().MatchString(value) || continuesSentence(before, value, after)
}
