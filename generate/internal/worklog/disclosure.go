package worklog

import (
	"cmp"
	"path"
	"slices"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// Disclosure is the text that sending a log to a remote would add to that remote's logs.
type Disclosure struct {
	log    *Log
	masker *masker

	publicText   map[textKey]bool   // the strings of the remote's logs, and their display text
	publicNames  map[textKey]string // their names that are not withheld, by hash
	publicTitles map[string]string  // the titles of their sessions, by id

	additions []Text           // the first occurrence of each new string
	isPushed  map[textKey]bool // for each of additions
}

// Addition is one new text, as a report would show it.
type Addition struct {
	Tag, Text string
	Pushed    bool // it belongs to work that the remote has
}

// NewDisclosure compares log, whose text is clear, with the logs that the remote already has. isPushed reports whether
// one occurrence of a string belongs to work that the remote has. A string is pushed if any of its occurrences is.
func NewDisclosure(log *Log, published []*Log, isPushed func(Text) bool) *Disclosure {
	d := &Disclosure{log: log, masker: newMasker(log, report.Detailed), isPushed: map[textKey]bool{},
		publicText: map[textKey]bool{}, publicNames: map[textKey]string{}, publicTitles: map[string]string{}}
	for _, saved := range published {
		d.addPublished(saved)
	}
	isNew := map[textKey]bool{}
	log.visitText(func(text Text) {
		key := makeTextKey(text)
		if _, seen := isNew[key]; !seen {
			isNew[key] = IsWorkText(text) && !d.publicText[key] && !d.isMaskedFormPublic(text)
			if isNew[key] {
				d.additions = append(d.additions, text)
			}
		}
		if isNew[key] {
			d.isPushed[key] = d.isPushed[key] || isPushed(text)
		}
	})
	return d
}

func (d *Disclosure) addPublished(saved *Log) {
	saved.visitText(func(text Text) {
		key := makeTextKey(text)
		if d.publicText[key] || namekey.IsWithheld(text.Value) {
			return
		}
		d.publicText[key] = true
		if namekey.IsHidden(text.Value) {
			d.publicText[textKey{key.namespace, namekey.Display(text.Value)}] = true
			d.publicNames[textKey{key.namespace, namekey.Key(text.Value)}] = text.Value
		}
	})
	for i := range saved.Sessions {
		d.publicTitles[saved.Sessions[i].ID] = saved.Sessions[i].Title
	}
}

func (d *Disclosure) isMaskedFormPublic(text Text) bool {
	return d.publicText[textKey{makeTextKey(text).namespace, namekey.Display(d.masker.protect(text))}]
}

// neutralTags are the tags of strings that say nothing of what some work was about. Any other tag is work text.
var neutralTags = []string{
	"id", "commit", "hash", "link", "typed", "name:Project", "name:Person", "name:model", "name:Effort",
}

// IsWorkText reports whether text may tell what some work was about.
func IsWorkText(text Text) bool {
	if slices.Contains(neutralTags, text.Tag) || namekey.IsWithheld(text.Value) || text.Value == withheldTitle {
		return false
	}
	// What a redacted report shows, such as a task's number, is not private.
	return report.NewShield(report.Redacted).Text(text.Tag, text.Value) != text.Value
}

// ListAdditions returns each new text once, masked.
func (d *Disclosure) ListAdditions() []Addition {
	additions := make([]Addition, len(d.additions))
	for i, text := range d.additions {
		additions[i] = Addition{text.Tag, namekey.Display(d.masker.protect(text)), d.isPushed[makeTextKey(text)]}
	}
	return additions
}

// WithholdUnpushed returns the log with a placeholder for each new text that is not pushed. Figures do not change.
func (d *Disclosure) WithholdUnpushed() *Log {
	replacements := d.makeReplacements()
	withheld := d.log.mapText(func(text Text) string {
		replacement, found := replacements[makeTextKey(text)]
		if !found {
			return text.Value
		}
		if session, ok := text.Record.(*Session); ok && replacement == withheldTitle && text.Value == session.Title {
			return cmp.Or(d.publicTitles[session.ID], replacement) // a renamed session keeps its public title
		}
		return replacement
	})
	withheld.compactNotes()
	return withheld
}

func (d *Disclosure) makeReplacements() map[textKey]string {
	isPlanPath := map[string]bool{}
	for _, plan := range d.log.Plans {
		for _, file := range append([]string{plan.Path}, plan.Formerly...) {
			isPlanPath[file] = true
		}
	}
	directories := d.listPublicDirectories()
	replacements := map[textKey]string{}
	for _, text := range d.additions {
		key := makeTextKey(text)
		publicName := d.publicNames[textKey{key.namespace, namekey.Key(text.Value)}]
		switch {
		case d.isPushed[key]:
		case publicName != "": // it was saved with more of it masked
			replacements[key] = publicName
		case key.namespace == pathNamespace:
			replacements[key] = makePathPlaceholder(text.Value, isPlanPath[text.Value], directories)
		default:
			replacements[key] = makePlaceholder(text)
		}
	}
	return replacements
}

// listPublicDirectories returns the directories of the paths that are not withheld.
func (d *Disclosure) listPublicDirectories() map[string]bool {
	directories := map[string]bool{}
	add := func(file string) {
		for directory := path.Dir(file); !directories[directory]; directory = path.Dir(directory) {
			directories[directory] = true
		}
	}
	for key := range d.publicText {
		if key.namespace == pathNamespace {
			add(key.value)
		}
	}
	for _, text := range d.additions {
		if key := makeTextKey(text); key.namespace == pathNamespace && d.isPushed[key] {
			add(d.masker.protect(text))
		}
	}
	return directories
}
