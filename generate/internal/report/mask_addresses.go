package report

import (
	"net/netip"
	"strings"
	"unicode"
)

var (
	digitThenDot = strings.Fields("0. 1. 2. 3. 4. 5. 6. 7. 8. 9.")
	digits       = strings.Fields("0 1 2 3 4 5 6 7 8 9")
)

// addresses are URLs, e-mail addresses and IP addresses. See [maskHosts] for host names.
var addresses = []rule{
	{[]string{"://"}, lazy(`()\b[A-Za-z][A-Za-z0-9+]*://[^\s"'<>` + "`" + `]*[^\s"'<>.,;:!?)` + "`" + `]`), maskedLink, isOwnMachine},
	{[]string{"@"}, lazy(`()[\p{Latin}\p{Cyrillic}\w.%+-]+@(?:[\p{Latin}\p{Cyrillic}\w-]+\.)+[\p{Latin}\p{Cyrillic}]{2,}`), maskedEmail, isScaledImage},
	{digitThenDot, lazy(`(^|[^\d.vV])\d{1,3}(?:\.\d{1,3}){3}(\b|_)`), maskedHost, isNoRemoteIP},
	{[]string{":"}, lazy(`(^|[^\w:])[0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){2,7}\b`), maskedHost, isNoRemoteIP},
}

// logins are users at a host without a domain, as in "root@walrus". "pnpm@latest" is a package.
var logins = []rule{
	{[]string{"@"}, lazy(`(^|[\s("'=])[a-z][\w.-]*@(?:[A-Za-z][\w-]+|\[host\])`), maskedEmail, isPackageTag},
}

// groupedNumbers are the numbers of telephones, cards and accounts, which are written in small groups.
var groupedNumbers = []rule{
	{digits, lazy(`(^|[^\w.+-])[+(]?\d+(?:\)?[ .-]\(?\d+)+\b`), maskedNumber, isFewNumbers},
}

var (
	ownMachine  = lazy(`^https?://(?:localhost|127\.0\.0\.1)(?::\d+)?(?:/[\w/-]*)?$`)
	scaledImage = lazy(`@\dx\.\w+$`)
	sectionWord = lazy(`(?i)(?:version(?: to)?|\b(?:section|phase|step|task|chapter)) $`)
	packageTag  = lazy(`@(?:v\d.*|latest|next|main|master|alpha|beta|rc|canary|stable|nightly|lts|HEAD|[0-9a-f]{7,40})$`)
	date        = lazy(`\b(?:(?:19|20)\d\d[.-][01]?\d[.-][0-3]?\d|[0-3]?\d[.-][0-3]?\d[.-](?:19|20)\d\d)\b`)
	phoneShape  = lazy(`^[+0]|\d{3}`)
	shortPhone  = lazy(`^\d{3}-\d{4}$`)
)

func isOwnMachine(_, url, _ string) bool { return ownMachine().MatchString(url) }

func isPackageTag(_, name, _ string) bool { return packageTag().MatchString(name) }

// isScaledImage tells "logo@2x.png" from an e-mail address.
func isScaledImage(_, name, _ string) bool { return scaledImage().MatchString(name) }

// isNoRemoteIP spares what is no IP address, such as a time of day, and those that every machine has.
func isNoRemoteIP(before, text, _ string) bool {
	if endsWith(before, sectionWord) {
		return true
	}
	ip, err := netip.ParseAddr(text)
	return err != nil || ip.IsLoopback() || ip.IsUnspecified() || !strings.ContainsFunc(text, unicode.IsDigit)
}

// phoneDigits is the fewest digits of a telephone number with its area code.
const phoneDigits = 9

// isFewNumbers spares dates, ranges, versions and lists of small numbers.
func isFewNumbers(_, run, _ string) bool {
	if shortPhone().MatchString(run) {
		return false
	}
	run = date().ReplaceAllString(run, "")
	count, _ := texture(run)
	return count < phoneDigits || !phoneShape().MatchString(run)
}
