package worklog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// revealNames returns logs in which each name has one form: the most complete that any of them has.
// It modifies none of them, and returns logs itself if no name is hidden or masked.
func revealNames(logs []*Log) []*Log {
	if len(slices.DeleteFunc(slices.Clone(logs), (*Log).hasNoWork)) < 2 {
		return logs
	}
	namespaces := findIncompleteNamespaces(logs)
	if len(namespaces) == 0 {
		return logs
	}
	forms := map[textKey]string{} // the form to use for each name in those namespaces
	for _, log := range logs {
		log.visitText(func(text Text) {
			if name := makeTextKey(text); namespaces[name.namespace] {
				forms[name] = name.value
			}
		})
	}
	resolveHiddenNames(forms)
	resolveLegacyNames(forms)
	revealed := slices.Clone(logs)
	for i, log := range logs {
		revealed[i] = log.mapText(func(text Text) string { return cmp.Or(forms[makeTextKey(text)], text.Value) })
	}
	return revealed
}

func (l *Log) hasNoWork() bool {
	return len(l.Sessions)+len(l.Plans)+len(l.Agents)+len(l.Setup)+len(l.Commits)+len(l.Prices) == 0
}

// findIncompleteNamespaces returns the namespaces in which some name is hidden, or masked without a hash.
func findIncompleteNamespaces(logs []*Log) map[string]bool {
	namespaces := map[string]bool{}
	for _, log := range logs {
		log.visitText(func(text Text) {
			if isIdentifier(text.Tag) && (namekey.IsHidden(text.Value) || isLegacyMasked(text.Value)) {
				namespaces[makeTextKey(text).namespace] = true
			}
		})
	}
	return namespaces
}

// resolveHiddenNames maps all names with the same hash to the most complete of them.
func resolveHiddenNames(forms map[textKey]string) {
	namesByHash := map[textKey][]string{}
	for name := range forms {
		hash := textKey{name.namespace, namekey.Key(name.value)}
		namesByHash[hash] = append(namesByHash[hash], name.value)
	}
	for hash, names := range namesByHash {
		best := slices.MaxFunc(names, compareCompleteness)
		for _, name := range names {
			forms[textKey{hash.namespace, name}] = best
		}
	}
}

// compareCompleteness orders the forms of one name: withheld, masked, clear.
func compareCompleteness(a, b string) int {
	return cmp.Or(compareBools(namekey.IsWithheld(b), namekey.IsWithheld(a)),
		compareBools(namekey.IsHidden(b), namekey.IsHidden(a)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// resolveLegacyNames maps each name that was saved masked without a hash to the only name that masks to it, if there
// is exactly one. Otherwise a plan or agent would be listed twice. Branches and commit subjects are exempt: unrelated
// ones often mask alike, and the records of one step or commit are merged by id.
func resolveLegacyNames(forms map[textKey]string) {
	namespaces := map[string]bool{}
	for name := range forms {
		if isLegacyMasked(name.value) && name.namespace != "name:branch" && name.namespace != "name:Commit" {
			namespaces[name.namespace] = true
		}
	}
	candidates := map[textKey][]string{} // by masked text
	for name, form := range forms {
		if namespaces[name.namespace] && form == name.value && !isLegacyMasked(form) {
			masked := textKey{name.namespace, report.Mask(name.namespace, namekey.Display(form))}
			candidates[masked] = append(candidates[masked], form)
		}
	}
	for masked, names := range candidates {
		if len(names) == 1 && isLegacyMasked(masked.value) {
			forms[masked] = names[0]
		}
	}
}

// legacyMask matches what the first release of the log format wrote in place of masked text.
var legacyMask = regexp.MustCompile(`\[(?:key|path|share link|link|email|host|number|hidden|private [0-9a-f]{6})\]`)

// isLegacyMasked reports whether name is masked and has no hash.
func isLegacyMasked(name string) bool {
	return strings.IndexByte(name, '[') >= 0 && !namekey.IsHidden(name) && legacyMask.MatchString(name)
}

// isLossyCopy reports whether own, the text of a field in one record, is a withheld or masked copy of other, the text
// of that field in another record of the same thing.
func isLossyCopy(tag, own, other string) bool {
	if other == "" || other == own {
		return false
	}
	if own == withheldTitle {
		return true
	}
	return isLegacyMasked(own) && own == report.Mask(tag, namekey.Display(other))
}
