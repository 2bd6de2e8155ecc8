package report

import (
	"slices"
	"strings"
	"unicode"
)

// Parts of patterns.
const (
	secretName = `(?:(?:^|[^a-z]|api|access|secret|private)key|token|secret|passw(?:or)?d|passphrase|credentials?)`
	shortName  = `(?:^|[^a-z])(?:pwd|pass|auth|sig|signature|cookie)` // also plain words, so only before "="
	quoted     = `"[^"\n]*"|'[^'\n]*'`
)

var secretNameHints = []string{"key", "token", "secret", "pass", "pwd", "credential", "auth", "cookie", "sig"}

// privateKeys are the only secrets that run over several lines.
var privateKeys = []rule{
	{[]string{"private key"}, lazy(`()(?s)-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|$)`), maskedKey, nil},
}

// markedSecrets are known by a mark of their own, such as the prefix that an issuer gives its keys.
var markedSecrets = []rule{
	{[]string{"/s/", "/share/"}, lazy(`()(?i)(?:https?://[\w.:-]+|opncd\.ai|opencode\.ai)/(?:s|share)/[\w-]+`), maskedShare, nil},
	{[]string{"@"}, lazy(`(://)[^\s/@]+(?:@[^\s/@]+)*?(@[^\s/@]+(?:[\s/]|$))`), maskedKey, nil},
	{[]string{"k-", "_", "glpat-", "xox", "pypi-", "xai-"},
		lazy(`(^|[^A-Za-z0-9])(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf|npm|pypi|gsk|xai|whsec|dop_v1)[-_][\w-]{12,}`), maskedKey, isPhrase},
	{[]string{"akia", "asia", "aiza", "eyj"}, lazy(`()\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{20,}|eyJ[\w-]{8,}\.[\w.-]+)`), maskedKey, nil},
}

// namedSecrets are the values of variables, flags and headers whose name says that they are secret.
var namedSecrets = []rule{
	{[]string{"authorization:", "cookie:"}, lazy(`(?i)(authorization: *(?:bearer|basic|token) +|["']cookie: *)[^\s"']+`), maskedKey, nil},
	{secretNameHints, lazy(`(?i)((?:` + secretName + `|` + shortName + `)(?:_\w+)?=)(?:` + quoted + `|[^\s&;"'=][^\s&;"']*)`), maskedKey, nil},
	{secretNameHints, lazy(`(?i)(` + secretName + `["']? *[:=] *)(?:` + quoted + `|[^\s"',;\[]{6,})`), maskedKey, isPlainWord},
	{secretNameHints, lazy(`(?i)(-(?:-[\w-]*)?` + secretName + ` +)(?:` + quoted + `|[^\s-]\S*)`),
		maskedKey, continuesSentence},
	{[]string{"bearer ", "basic "}, lazy(`(?i)(\b(?:bearer|basic) +)[\w.+/=~-]{8,}`), maskedKey, isPhrase},
	{[]string{" -u ", "--user", "mysql", "sshpass", " login", "redis-cli"},
		lazy(`( (?:-u|--user) +["']?[^\s:]+:|\bmysql\w* (?:.* )?-p|\b(?:sshpass|login) (?:.* )?-p *|\bredis-cli (?:.* )?-a +)[^\s"']+`), maskedKey, nil},
}

// settings are secrets in a configuration file or a header, where even a plain word is a value.
var settings = []rule{
	{secretNameHints, lazy(`(?i)((?:passw(?:or)?d|secret|api[-_]?key|-token): *)[^\s"',;\[]{6,}`), maskedKey, nil},
}

// committedSecrets are the values that committed text gives to a word such as "password". There an ordinary word is no
// value, in any language, unless it is assigned.
var committedSecrets = []rule{
	// "Passwort=walrus", "DB_PASS: walrus"
	{[]string{"=", "_"}, lazy(`((?i:` + passwordWord + `)=|[A-Z]_(?:PASS|PASSWORD|PWD|SECRET|TOKEN)(?::| =) +)` + value),
		maskedKey, continuesSentence},
	// "Set password: walrus"
	{[]string{"password", "passphrase", "passwd"},
		lazy(`((?i:password|passphrase|passwd)(?::| =) +)` + value + `($|[,;])`), maskedKey, continuesSentence},
	// "PIN 482913"
	{[]string{"pin"}, lazy(`(\bPIN(?: code)?(?: is|:| =)? +)\d{4,}\b`), maskedKey, nil},
	// "login deploy:Ot7erPw9"
	{[]string{"login", "log in", "cred"},
		lazy(`((?i:\b(?:log ?in|creds|credentials)(?::| as| with)? +)[a-z][\w-]*:)\S+`), maskedKey, isNoPassword},
	// "set the password to 'walrus'"
	{passwordHints, lazy(`(?i)((?:` + passwordWord + `)` + owner + `(?:` + valueSign + `| +to +))(?:` + quoted + `)`),
		maskedKey, nil},
	// "the password is walrus7", "token 4f9a1c77"
	{slices.Concat(passwordHints, secretHints), lazy(`(?i)(` + wordStart + `(?:` + passwordWord + `|` + secretWord +
		`|key)(?:` + owner + `(?:` + valueSign + `| +to +)| +))` + value), maskedKey, isNoPassword},
	// "admin:Ot7erPw9"
	{[]string{":", " / "}, lazy(`(\b(?:admin|root|user|guest|postgres)(?::| / ))[A-Za-z]\S*`), maskedKey, isNoPassword},
}

// passwordShape matches at least six characters that mix small letters with digits or with the signs of passwords,
// or that are all digits.
var passwordShape = lazy(`^(?:\d{6,}\W*$|\S*(?:[a-z]\S*\d|\d\S*[a-z]{3}|[a-z][!@#$%^&*]+\w))`)

// isNoPassword spares a value that is a word, a ticket id, a version, a file name or a technology such as "argon2id".
func isNoPassword(_, value, _ string) bool {
	value = strings.Trim(value, `"'(),.;:`)
	stem := value[:len(value)-len(strings.TrimLeftFunc(value, unicode.IsLetter))]
	isCompound := strings.ContainsAny(value, "./-") && !slices.ContainsFunc(parts(value), func(part string) bool {
		return !isPlainAtom(part) || isWordWithNumber(part)
	})
	return len(value) < len("abc123") || isCompound || isNumberedTechnology(stem) || !passwordShape().MatchString(value)
}

var (
	uuid      = lazy(`()(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)
	base64Run = lazy(`()[A-Za-z0-9+/]{32,}={0,2}`)
	longRun   = lazy(`()[\w+-]{24,}={0,2}`)

	// randomRuns are long runs of characters that look random.
	randomRuns = []rule{
		{nil, uuid, maskedKey, nil}, {nil, base64Run, maskedKey, readsAsWords}, {nil, longRun, maskedKey, readsAsWords},
	}
	// randomNames are those within one name of a path, other than commit ids.
	randomNames         = []rule{{nil, uuid, maskedKey, nil}, {nil, longRun, maskedKey, isWordsOrCommit}}
	committedRandomRuns = append([]rule{{nil, base64Run, maskedKey, isWordsOrCommit}}, randomNames...)
)

var fullCommitID = lazy(`\b[0-9a-f]{40}\b`)

func isWordsOrCommit(before, run, after string) bool {
	return readsAsWords(before, fullCommitID().ReplaceAllString(run, ""), after)
}

// The classes of character in a key; any other separates its parts.
const (
	separator = iota
	digit
	upper
	lower
)

func class(r rune) int {
	switch {
	case unicode.IsDigit(r):
		return digit
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLower(r):
		return lower
	}
	return separator
}

func parts(run string) []string {
	return strings.FieldsFunc(run, func(r rune) bool { return class(r) == separator })
}

// texture counts a part's digits, and its changes of class other than from a word's leading capital.
func texture(part string) (digits, changes int) {
	before := separator
	for _, r := range part {
		now := class(r)
		if now == digit {
			digits++
		}
		if before != separator && now != before && (before != upper || now != lower) {
			changes++
		}
		before = now
	}
	return digits, changes
}

// readsAsWords reports whether a run is words, numbers and short ids joined together, or a commit id.
func readsAsWords(before, run, _ string) bool {
	if len(run) == 40 && strings.EqualFold(before[max(0, len(before)-len("commit ")):], "commit ") {
		return true
	}
	changed, length := 0, 0
	for _, part := range parts(run) {
		digits, changes := texture(part)
		isNoun := len(part) <= longestWord && class(rune(part[0])) == upper && part != strings.ToUpper(part)
		isUniform := len(part) >= 32 && changes == 0 && !isNoun
		if len(part) >= 16 && 4*changes > len(part) || len(part) >= 24 && digits >= 8 || isUniform {
			return false
		}
		if len(part) > 5 {
			changed, length = changed+changes, length+len(part)
		}
	}
	return length < 20 || 4*changed <= length
}

// isPhrase reports whether what begins like a key goes on as words.
func isPhrase(_, run, _ string) bool {
	return !slices.ContainsFunc(parts(run), func(part string) bool {
		digits, changes := texture(part)
		return len(part) >= 16 || len(part) >= 8 && (digits >= 2 || changes >= 3)
	})
}

// isPlainWord reports whether a value could be the next word of a sentence, as "rotation" and "OAuth2" can.
func isPlainWord(_, value, _ string) bool {
	digits, _ := texture(value)
	isWord := digits == 0 || isNumberedTechnology(strings.TrimRight(value, "0123456789"))
	return isWord && value[0] != '"' && value[0] != '\''
}
