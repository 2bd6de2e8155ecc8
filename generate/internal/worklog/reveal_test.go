package worklog

import (
	"strings"
	"testing"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/report"
)

// renameSample returns the sample log with rename applied to its plan paths, branches and session titles.
func renameSample(rename func(tag, text string) string) *Log {
	return sampleLog().mapText(func(text Text) string {
		if text.Tag == "name:Plan" || text.Tag == "name:branch" || text.Tag == "name:Session" {
			return rename(text.Tag, text.Value+" ghp_"+strings.Repeat("a1B2", 9))
		}
		return text.Value
	})
}

func makeClearSample() *Log { return renameSample(func(_, text string) string { return text }) }

func makeWithheldSample() *Log {
	return NewDisclosure(makeClearSample(), nil, func(Text) bool { return false }).WithholdUnpushed()
}

func TestMergeRestoresNamesAndModifiesNoInput(t *testing.T) {
	expected := Merge(makeClearSample())
	for name, makeSaved := range map[string]func() *Log{
		"withheld":              makeWithheldSample,
		"masked without a hash": func() *Log { return renameSample(report.Mask) },
		"masked": func() *Log {
			log := makeClearSample()
			log.Protect(report.Detailed)
			return log
		},
	} {
		saved, local := makeSaved(), makeClearSample()
		for _, merged := range []*Log{Merge(saved, local), Merge(local, saved), Update(saved, local)} {
			if d := diff(expected, merged); d != "" {
				t.Errorf("%s: merged log differs from the clear one:\n%s", name, d)
			}
			merged.Protect(report.Default)
		}
		if d := diff(makeSaved(), saved) + diff(makeClearSample(), local); d != "" {
			t.Errorf("%s: an input was modified:\n%s", name, d)
		}
	}
}

func TestProtectIsIdempotent(t *testing.T) {
	once := makeClearSample()
	once.Protect(report.Detailed)
	twice := *once
	twice.Protect(report.Detailed)
	if d := diff(once, &twice); d != "" {
		t.Error(d)
	}
	if !namekey.IsHidden(once.Plans[0].Path) || namekey.IsHidden(once.Sessions[0].Title) {
		t.Errorf("path = %q, title = %q: expected a hash on the path only", once.Plans[0].Path, once.Sessions[0].Title)
	}
}

func TestTextWithAnUnknownTagIsWithheld(t *testing.T) {
	text := Text{Tag: "name:AddedLater", Value: "private"}
	if !IsWorkText(text) || strings.Contains(makePlaceholder(text), text.Value) {
		t.Errorf("a field with tag %q would be disclosed", text.Tag)
	}
}
