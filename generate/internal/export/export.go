// Package export renders a report as text, Markdown, CSV, Prometheus metrics,
// a trace or a list of events. It arranges and words figures but makes none.
package export

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// nameWidth is the number of columns that a name may take within a sentence or a Markdown table.
const nameWidth = 60

// oneLine makes text safe to print within a line: control characters become
// spaces, and the marks that reverse the text after them are dropped.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r), r == '\u2028', r == '\u2029':
			return ' '
		case r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, s)
}

// clip returns s as one line of at most width columns, ending in an ellipsis if it was cut.
func clip(s string, width int) string {
	// Combining marks have no width, so bytes need a limit of their own.
	const bytesPerColumn = 8
	s = oneLine(s)
	if len(s) <= width*bytesPerColumn && uniseg.StringWidth(s) <= width {
		return s
	}
	end := 0
	for g, used := uniseg.NewGraphemes(s), 0; g.Next(); {
		_, to := g.Positions()
		if used += g.Width(); used >= width || to > width*bytesPerColumn {
			break
		}
		end = to
	}
	return strings.TrimRight(s[:end], " ") + "…"
}

func clipName(s string) string { return clip(s, nameWidth) }

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// when returns s if the condition holds, else nothing.
func when(condition bool, s string) string {
	if condition {
		return s
	}
	return ""
}

// each words every item of a list.
func each[T any](items []T, word func(*T) string) []string {
	words := make([]string, len(items))
	for i := range items {
		words[i] = word(&items[i])
	}
	return words
}

// first returns at most n items.
func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// heaviest returns a copy of items in falling order of weight.
func heaviest[T any](items []T, weight func(*T) float64) []*T {
	sorted := make([]*T, len(items))
	for i := range items {
		sorted[i] = &items[i]
	}
	slices.SortStableFunc(sorted, func(a, b *T) int { return cmp.Compare(weight(b), weight(a)) })
	return sorted
}

// orZero reads an optional field.
func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
