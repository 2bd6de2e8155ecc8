package report

import (
	"slices"
	"strings"
)

// remoteLogins are the hosts that only the words before them give away, as in "SSH into walrus".
var remoteLogins = []rule{
	{[]string{"ssh", "rdp", "telnet"}, lazy(`(?i)(\b(?:ssh|rdp|telnet) +(?:in)?to +)[a-z][\w-]*(?:\.[\w-]+)*( |,|$)`),
		maskedHost, isNoMachine},
	{[]string{"host", "server"}, lazy(`(\b(?:[Hh]ost(?:name)?|[Ss]erver):? +)[a-z][a-z-]*\d+( |,|$)`), maskedHost, isNoMachine},
}

var isKindOfMachine = wordSet("server host machine box container instance remote production staging my our each every all")

func isNoMachine(before, name, after string) bool {
	return isKindOfMachine(name) || isNumberedTechnology(strings.TrimRight(name, "-0123456789")) || continuesSentence(before, name, after) || nounOfAction().MatchString(name)
}

var (
	// namesMachine knows the words that name a machine with any number, as in "prod-db-1".
	namesMachine = wordSet("prod prd staging stg uat srv server host vm bastion ip db nas")
	// namesRole knows those that may be a product and its version too, as in "redis-7", and need a serial number.
	namesRole = wordSet(`web www app api node worker master primary replica cache redis pg postgres mysql mongo kafka sql mail smtp proxy
		lb gw gateway router k8s kube docker gpu build runner jenkins backup dev qa`)

	ticketID       = lazy(`^[A-Z][A-Z0-9]+-(?:[1-9]\d?|\d{3,})$`)
	numberedDomain = lazy(`^[a-z][a-z.-]*\.[a-z-]+\d+$`) // as in "kafka.shop.dc1"
	numberedName   = lazy(`^[a-z][a-z0-9]*(?:-[a-z0-9]+)*-?\d[a-z]?$`)
	serialNumber   = lazy(`\D0\d+[a-z]?$`)
)

var (
	// namesNetwork lists the labels that name an environment or a network, and seldom a package.
	namesNetwork = wordSet(`prod prd production staging stg uat qa corp intra intranet office lan vpn vpc dmz svc k8s
		mesh ops infra docker`)
	// isConfigExtension lists the extensions of files that are named after environments, as in "app.prod.yaml".
	isConfigExtension = wordSet(`bak bicep cfg cjs conf config cs css csv dart dist dockerfile dump enc env erb example
		exs go gradle gz hcl html ini j2 js json jsonc jsx kt kts log md mjs mts nix php plist properties ps1 py rb rs
		sample sh sql template tf tfvars tmpl toml tpl ts tsx txt xcconfig xml yaml yml zip`)
	lowerCaseDomain = lazy(`^[a-z][a-z0-9-]*(?:\.[a-z][a-z0-9-]*){2,}$`)
)

// isInternalHost reports whether name is a host under a suffix that no list has, as in "redis.prod.shop". It needs
// three labels, of which one names a network or the first is a numbered machine.
func isInternalHost(name string) bool {
	if strings.Count(name, ".") < 2 || !lowerCaseDomain().MatchString(name) {
		return false
	}
	labels := strings.Split(name, ".")
	if isConfigExtension(labels[len(labels)-1]) {
		return false
	}
	role := strings.TrimRight(labels[0], "-0123456789")
	return slices.ContainsFunc(labels[1:], namesNetwork) || role != labels[0] && namesRole(role)
}

// isMachine reports whether the first label of name is that of a numbered machine, such as "prod-db-01" or "web02".
// A ticket id such as "DB-142" is none.
func isMachine(name string) bool {
	if isInternalHost(name) {
		return true
	}
	name, domain, _ := strings.Cut(name, ".")
	if namesRole(name) && numberedDomain().MatchString(domain) {
		return true
	}
	if !strings.ContainsAny(name, "0123456789") || ticketID().MatchString(name) {
		return false
	}
	name = strings.ToLower(name)
	if !numberedName().MatchString(name) || date().MatchString(name) || isNumberedTechnology(name) {
		return false
	}
	return slices.ContainsFunc(strings.Split(name, "-"), func(part string) bool {
		word := strings.TrimRight(part, "0123456789")
		return namesMachine(word) || namesRole(word) && serialNumber().MatchString(name)
	})
}

var (
	wordWithNumber = lazy(`^(\pL\p{Ll}{4,})\d+$`)
	// isNumberedTechnology knows the words whose number is a version or a size.
	isNumberedTechnology = wordSet(`oauth sqlite argon blake float bfloat complex decimal varint latin jinja angular swift llama gemma
		webpack bootstrap psycopg urllib libxml struts junit proto apache route layer level stage option version
		gemini postgres mysql db2 sha base utf uuid aes ed secp pbkdf uint int`)
)

// isWordWithNumber reports whether a name has the commonest shape of a password, as "walrus7" has.
func isWordWithNumber(name string) bool {
	if !strings.ContainsAny(name, "0123456789") {
		return false
	}
	found := wordWithNumber().FindStringSubmatch(name)
	return found != nil && !isNumberedTechnology(found[1]) && !numbered().MatchString(name)
}
