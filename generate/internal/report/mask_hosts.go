package report

import (
	"path"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// A dotted name is a host if it ends in a suffix of the public suffix list, or in a private suffix. Where the suffix
// is ambiguous, as in "cart.py" and "user.id", the name is a host only if it is also written like one.

var (
	// isPrivateSuffix lists the reserved suffixes (RFC 2606, 6762 and 9476), and those that private networks use.
	isPrivateSuffix = wordSet(`test example invalid localhost local internal alt
		intranet intra intern localdomain lokal loc corp lan home private priv prod staging
		uat lab infra svc consul dmz k8s vpn`)

	// isAmbiguousSuffix lists the public suffixes that are also file extensions, or common names of fields and methods.
	isAmbiguousSuffix = wordSet(`cc cr cu gd gs java md mk ml mm mov pl pm properties ps pub py rs sc sh so sv tf zip
		auto bar book build call channel city click codes compare computer contact country data date day delivery
		direct directory dot download email events fail family final fit foo free help host hot id jobs like link map
		menu method name new next now open page pay phone photo photos pin play plus post prof property read report rest
		review reviews room run save search security select show storage stream study style support tab target tax
		team tools total video watch win work`)

	// isCommonSuffix lists the suffixes that are too common among hosts to be taken for the extension of a path.
	isCommonSuffix = wordSet(".net .edu .gov .io .ai .co .uk .de .fr .eu .cn .jp .ru .br .nl .dev .cloud " +
		".internal .intranet .local .corp .lan")

	// isGenericLabel lists the labels that precede an ambiguous suffix in files and fields, and name no domain's owner.
	isGenericLabel = wordSet(`main lib mod app index cli server client utils config settings setup install build deploy
		models views readme changelog agents plan progress task user customer order item row state props
		test tests spec local dev prod example sample template generated min old new agent prompt instructions
		production development staging service controller component module schema linux macos zh-cn zh-tw pt-br`)
)

const hostLabel = `[\w\p{Latin}\p{Cyrillic}\p{Greek}-]+`

var (
	dottedName = lazy(hostLabel + `(?:\.` + hostLabel + `)+`)
	// codeName matches the well-known names of members, packages and files whose suffix is not ambiguous otherwise.
	codeName = lazy(`(?i)^(?:this|self|com|org)\.|^(?:req|res|ctx|os|env|window|document|process|user)\.\w+$` +
		`|^env\.\w+\.(?:local|example)$` +
		`|^(?:console|log|logger|logging)\.info$|^(?:java|javax|scipy|system|socket|asp|ado|vb)\.(?:io|net)$` +
		`|^(?:(?:docker|container|caddy|make)file|configure|manifest|requirements|config|settings|threading)` +
		`\.(?:local|dev|prod|staging|test|example|ac|am|in)$` +
		`|\.(?:h|cmake|ya?ml|json|toml|conf|ini|tfvars|properties)\.\w+$`)
	// serverExtension matches the extensions of the files that a server names after its hosts.
	serverExtension = lazy(`^\.(?:conf|crt|pem|key|zone)$`)
)

// maxHostLength is the limit that DNS puts on a name.
const maxHostLength = 253

// hostTest decides whether name, an [ambiguousName] or a [probableHost], is a host between before and after.
type hostTest func(kind nameKind, before, name, after string) bool

// maskHosts masks the host names in text. isHost decides where the spelling of a name does not.
func maskHosts(text string, isHost hostTest) string {
	if !strings.Contains(text, ".") {
		return text
	}
	var out strings.Builder
	done := 0
	for _, match := range dottedName().FindAllStringIndex(text, -1) {
		start, name := match[0], strings.TrimRight(text[match[0]:match[1]], "-_")
		before, after := text[:start], text[start+len(name):]
		kind := classifyName(name)
		if strings.HasPrefix(after, "(") && kind != certainHost { // a call
			continue
		}
		if kind == notHost || kind != certainHost && !isHost(kind, before, name, after) {
			name = findHostPrefix(name)
		}
		if name != "" {
			out.WriteString(text[done:start] + maskedHost)
			done = start + len(name)
		}
	}
	return out.String() + text[done:]
}

// nameKind says how likely a dotted name is to be a host, by its spelling alone.
type nameKind int

const (
	notHost       nameKind = iota // "build.gradle.kts", "System.Net"
	ambiguousName                 // "cart.py", "user.id"
	probableHost                  // "shop.de", "nas.local"
	certainHost                   // "shop.com", "shop.co.id", "db.shop.internal"
)

func classifyName(name string) nameKind {
	labels := strings.Split(name, ".")
	last := labels[len(labels)-1]
	if len(labels) < 2 || !strings.ContainsFunc(last, unicode.IsLetter) {
		return notHost
	}
	domain, err := idna.Punycode.ToASCII(strings.ToLower(name))
	if err != nil {
		return notHost
	}
	suffix, isICANN := publicsuffix.PublicSuffix(domain)
	hasSeveralLabels := strings.Contains(suffix, ".")
	switch {
	case !isICANN && !hasSeveralLabels && !isPrivateSuffix(last):
		return notHost
	case suffix == "com", suffix == "org", hasSeveralLabels && suffix != domain:
		return certainHost
	case isIdentifierCase(name, last), codeName().MatchString(name):
		return notHost
	case isPrivateSuffix(last) && len(labels) > 2:
		return certainHost
	case isAmbiguousSuffix(last):
		return ambiguousName
	}
	return probableHost
}

// isIdentifierCase reports whether the capitals in name, whose last label is last, are those of an identifier, as in
// "Lattice.App", "Json.NET" and "cartState.live". "SHOP.DE" and "Shop.AI" are hosts.
func isIdentifierCase(name, last string) bool {
	switch {
	case name == strings.ToLower(name), name == strings.ToUpper(name):
		return false
	case last == strings.ToLower(last):
		return unicode.IsLower(rune(name[0])) && len(last) > len("net")
	}
	return last != strings.ToUpper(last) || last == "NET" || unicode.IsLower(rune(name[0]))
}

// findHostPrefix returns the host with which a file name begins, as in "shop.com.sql" and "api.shop.de-backup", or "".
// "messages.de.json" and "settings.local.json" begin with none.
func findHostPrefix(name string) string {
	for end := min(len(name)-1, maxHostLength); end > 0; end-- {
		if !strings.ContainsRune(".-_", rune(name[end])) {
			continue
		}
		prefix := name[:end]
		kind := classifyName(prefix)
		isMarked := kind == probableHost && (hasSubdomain(prefix) || serverExtension().MatchString(name[end:]))
		if kind == certainHost || isMarked {
			return prefix
		}
	}
	return ""
}

var (
	// hostPrelude matches the words after which only a host comes: "ssh shop.rs", "deploy the app to shop.rs".
	hostPrelude = lazy(`(?i)\b(?:(?:ssh|scp|sftp|rdp|telnet|ping|curl|wget|dig|nslookup|visit|host|hostname|domain|` +
		`site|website)(?: +(?:in)?to| +is|:|=)?` +
		`|(?:connect\w*|log ?in|sign ?in|deploy\w*|dns|ssl|tls|cert|certificate) +(?:to|into|for|on|at)` +
		`|(?:^|and |then )(?:deploy|publish|upload|redirect)(?: +\S+){0,2} +to)[ "'\x60]*$`)
	// hostSequel matches a port, a page or what is said of a host. Any other number after a colon is a line number.
	hostSequel = lazy(`(?i)^(?::(?:443|[3-9]\d{3}|\d{5})\b|/\w+(?:$|[^\w.])` +
		`| +(?:server|host|site|website|domain|port|is (?:down|unreachable))\b)`)
	// preposition matches the words that precede hosts more often than files, which things are "in".
	preposition = lazy(`(?i)\b(?:on|at|server:?)[ "'\x60]+$`)
	lineNumber  = lazy(`^(?::|,? line )\d`)
	// fileAction matches the exceptions: "work on cart.py", "run the linter on cart.py".
	fileAction = lazy(`(?i)\b(?:work|look|based|focus|comment|feedback|depend|rely|run|lint|review)\w*` +
		`(?: +\S+){0,2} +(?:on|at)\W+$`)
)

// isHostInText requires of an ambiguous name a command such as "ssh" before it, a subdomain, a port or a page.
func isHostInText(kind nameKind, before, name, after string) bool {
	switch {
	case kind == probableHost:
		return true
	case strings.HasSuffix(before, "/"), strings.Contains(name, "_"):
		return false
	case endsWith(before, hostPrelude), hasSubdomain(name):
		return true
	}
	first, _, _ := strings.Cut(name, ".")
	return !isGenericLabel(first) && hostSequel().MatchString(after[:min(len(after), near)])
}

// isHostAfterPreposition is what the strict rule adds to [isHostInText]: "Fix checkout on shop.pl".
func isHostAfterPreposition(_ nameKind, before, name, after string) bool {
	first, _, _ := strings.Cut(name, ".")
	if isGenericLabel(first) || strings.Contains(name, "_") || lineNumber().MatchString(after) {
		return false
	}
	return endsWith(before, preposition) && !endsWith(before, fileAction)
}

// isHostInPath takes a suffix for an extension, as in "shell.mo", unless it is a common one or follows a subdomain.
func isHostInPath(kind nameKind, _, name, _ string) bool {
	return kind == probableHost && (hasSubdomain(name) || isCommonSuffix(path.Ext(name)))
}

// hasSubdomain tells "api.shop.pl" from "cart.test.py", "notes.en.md" and "release-1.20.md".
func hasSubdomain(name string) bool {
	labels := strings.Split(name, ".")
	owner := labels[len(labels)-2]
	isDomain := len(owner) > len("en") && unicode.IsLower(rune(owner[0])) && !isGenericLabel(owner)
	return len(labels) > 2 && (isDomain || labels[0] == "www")
}
