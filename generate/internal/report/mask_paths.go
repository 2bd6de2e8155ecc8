package report

import (
	"slices"
	"strings"
)

// Parts of patterns.
const (
	pathName = `[^\s/\\"'` + "`" + `<>|;,()\[\]{}*?]+`
	// pathRest may run on over capitalised words, as in "Program Files".
	pathRest = `(?:` + pathName + `(?: [\p{Lu}(][^\s/\\]*){0,3}[/\\]+)*(?:` + pathName + `)?`
	// inWord are the characters after which a slash goes on with a relative path.
	inWord = `\w\p{Latin}\p{Cyrillic}\p{Greek}\pM.+})\]`
)

// homePaths are the absolute paths that cannot be mistaken for part of a relative one.
var homePaths = []rule{
	{[]string{"/home/", "/users/"}, lazy(`(^|[^` + inWord + `]|\.\.\.)/(?:home|Users)/` + pathRest), maskedPath, nil},
}

// absolutePaths are those of every operating system.
var absolutePaths = []rule{
	{[]string{"/", `\`}, lazy(`(["'` + "`" + `])(?:/(?:home|Users|root|mnt|Volumes)/|[A-Za-z]:[\\/]|~/)[^"'` + "`" + `\n]*`), maskedPath, nil},
	{[]string{`:\`, ":/", `\\`, "~"},
		lazy(`(^|[^\w/\\])(?:file://+|\w+://file/|[A-Za-z]:[\\/]+|\\\\[\w.$-]{2,}\\|~(?:[A-Za-z_][\w.-]*)?/)` + pathRest), maskedPath, nil},
	homePaths[0],
	{[]string{`\/`, "%2f"}, lazy(`()(?:\\/|%2[Ff])(?:home|Users)(?:\\/|%2[Ff])[^\s"'&]+`), maskedPath, nil},
	{[]string{"/"}, lazy(`(^|[^` + inWord + `/*]|\s-[A-Za-z])/[\w.@+-][\pL\w.@+-]*/` + pathRest), maskedPath, isRoute},
	{[]string{"/"}, lazy(`(^|[\s"'=(])/[^\x00-\x7F][\pL\w.@+-]*/` + pathRest), maskedPath, nil},
}

var (
	systemFolder = lazy(`/(?:home|Users)/|^/(?:root|tmp|var|etc|opt|usr|srv|mnt|media|private|Volumes|data|work|workspaces?|dev)/`)
	routeStart   = lazy(`^/(?:api|v\d+|graphql|admin|auth|oauth2?|login|users?|accounts?|settings|dashboard|orders|products|cart|checkout|posts|webhooks?|health|\.well-known)/`)
	routeParam   = lazy(`/(?::\w|[\[{<]\w+[\]}>])`)
	routeBefore  = lazy("(?:GET|POST|PUT|PATCH|DELETE|[Rr]outes?|[Ee]ndpoints?)[ `]+$")
	routeAfter   = lazy("^[ `]+(?i:endpoint|route|page|handler|api)")
)

// isRoute tells the route of a web service, which titles often name, from a path on disk.
func isRoute(before, path, after string) bool {
	if slices.Contains([]string{"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}, path) {
		return true
	}
	if systemFolder().MatchString(path) {
		return false
	}
	after = after[:min(len(after), near)]
	return strings.HasSuffix(before, "@") || // an import alias
		routeStart().MatchString(path) || routeParam().MatchString(path+after[:strings.IndexByte(after+" ", ' ')]) ||
		endsWith(before, routeBefore) || routeAfter().MatchString(after)
}
