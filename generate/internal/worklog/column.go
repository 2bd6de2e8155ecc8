package worklog

import (
	"maps"
	"slices"
	"strconv"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/textwalk"
)

// This file makes the kinds of column. Each maker takes the column's letter, and a function that finds its field.

// plain makes a column of a field that is one value.
func plain[T any, V comparable](letter byte, field func(*T) *V, write func(*rowWriter, V), read func(*rowReader) V) column[T] {
	var zero V
	return column[T]{
		letter: letter,
		isZero: func(row *T) bool { return *field(row) == zero },
		write:  func(w *rowWriter, row *T) { write(w, *field(row)) },
		read:   func(r *rowReader, row *T) { *field(row) = read(r) },
		join: func(row, other *T) {
			if value := *field(other); value != zero && value != *field(row) {
				*field(row) = chooseGreater(*field(row), value)
			}
		},
	}
}

// optional is [plain] for a field in which zero means unknown.
func optional[T any, V comparable](letter byte, field func(*T) *V, write func(*rowWriter, V), read func(*rowReader) V) column[T] {
	c := plain(letter, field, write, read)
	c.take = func(row, other *T) { *field(row) = *field(other) }
	return c
}

// list makes a column of values with commas between them.
func list[T, V any](letter byte, field func(*T) *[]V, write func(*rowWriter, V), read func(*rowReader) V) column[T] {
	return column[T]{
		letter: letter,
		isZero: func(row *T) bool { return len(*field(row)) == 0 },
		take:   func(row, other *T) { *field(row) = *field(other) },
		join: func(row, other *T) {
			if len(*field(other)) > 0 {
				*field(row) = chooseGreater(*field(row), *field(other))
			}
		},
		write: func(w *rowWriter, row *T) {
			for i, value := range *field(row) {
				if i > 0 {
					w.mark(',')
				}
				write(w, value)
			}
		},
		read: func(r *rowReader, row *T) {
			values := make([]V, 0, r.items())
			for more := true; more; more = r.skip(',') {
				values = append(values, read(r))
			}
			*field(row) = values
		},
	}
}

func flag[T any](letter byte, field func(*T) *bool) column[T] {
	return plain(letter, field, func(*rowWriter, bool) {}, func(*rowReader) bool { return true })
}

// number holds a whole number that is no less than least.
func number[T any, N int | int32 | int64](letter byte, least N, field func(*T) *N) column[T] {
	return plain(letter, field, func(w *rowWriter, n N) { w.number(int64(n)) }, func(r *rowReader) N {
		n := r.number()
		if n < int64(least) || n > maxCount || int64(N(n)) != n {
			r.fail("a count is impossible")
		}
		return N(n)
	})
}

func count[T any, N int | int32 | int64](letter byte, field func(*T) *N) column[T] {
	return number(letter, 0, field)
}

// choice holds one of the constants from zero to last. One that a later release added reads as zero.
func choice[T any, N ~uint8](letter byte, last N, field func(*T) *N) column[T] {
	return plain(letter, field, func(w *rowWriter, n N) { w.number(int64(n)) }, func(r *rowReader) N {
		if n := r.number(); n >= 0 && n <= int64(last) {
			return N(n)
		}
		r.fromLaterRelease = true
		return 0
	})
}

// dollars holds a cost, with the digits that bring it back exactly.
func dollars[T any](letter byte, field func(*T) *float64) column[T] {
	write := func(w *rowWriter, cost float64) { w.row = strconv.AppendFloat(w.row, cost, 'g', -1, 64) }
	return plain(letter, field, write, func(r *rowReader) float64 {
		cost, err := strconv.ParseFloat(r.token(), 64)
		if possible := err == nil && cost >= 0 && cost <= maxDollars; !possible {
			r.fail("a cost is impossible")
		}
		return cost
	})
}

// moment holds a time, as the milliseconds since the latest origin.
func moment[T any](letter byte, field func(*T) *int64) column[T] {
	return optional(letter, field, (*rowWriter).moment, (*rowReader).moment)
}

// origin is a [moment] from which the times after it are counted.
func origin[T any](letter byte, field func(*T) *int64) column[T] {
	return plain(letter, field, func(w *rowWriter, at int64) {
		w.moment(at)
		w.origin = at
	}, func(r *rowReader) int64 {
		r.origin = r.moment()
		return r.origin
	})
}

func moments[T any](letter byte, field func(*T) *[]int64) column[T] {
	return list(letter, field, (*rowWriter).moment, (*rowReader).moment)
}

func spans[T any](letter byte, field func(*T) *[]fact.Span) column[T] {
	return list(letter, field, (*rowWriter).span, (*rowReader).span)
}

// text holds a string, which is protected as one with a [report.Shield] tag.
func text[T any](letter byte, tag string, field func(*T) *string) column[T] {
	c := optional(letter, field, (*rowWriter).text, (*rowReader).text)
	c.walkText = func(w *textwalk.Walker, s *Session, row *T) { w.Visit(field(row), Text{Tag: tag, Record: s}) }
	c.join = func(row, other *T) {
		if compareTexts(*field(row), *field(other)) < 0 {
			*field(row) = *field(other)
		}
	}
	c.isOutranked = func(row, other *T) bool { return isLossyCopy(tag, *field(row), *field(other)) }
	return c
}

// word holds one of some fixed words. Any other becomes the first of them.
func word[T any](letter byte, words []string, field func(*T) *string) column[T] {
	write := func(w *rowWriter, word string) { w.text(known(word, words)) }
	return optional(letter, field, write, func(r *rowReader) string { return r.word(words) })
}

func known(word string, words []string) string { return words[max(0, slices.Index(words, word))] }

// tally holds counts of fixed words.
func tally[T any](letter byte, words []string, field func(*T) *map[string]int) column[T] {
	return column[T]{
		letter: letter,
		isZero: func(row *T) bool { return len(*field(row)) == 0 },
		write: func(w *rowWriter, row *T) {
			for i, word := range slices.Sorted(maps.Keys(*field(row))) {
				if i > 0 {
					w.mark(',')
				}
				w.text(known(word, words))
				w.mark(':')
				w.number(int64((*field(row))[word]))
			}
		},
		read: func(r *rowReader, row *T) {
			counts := map[string]int{}
			for more := true; more; more = r.skip(',') {
				word := r.word(words)
				r.expect(':')
				n := r.number()
				counts[word] += int(n) // the words that this release does not know add up under one
				if n < 0 || counts[word] > maxCount {
					r.fail("a count is impossible")
				}
			}
			*field(row) = counts
		},
	}
}

func model[T any](letter byte, field func(*T) *fact.Model) column[T] {
	c := optional(letter, field, func(w *rowWriter, m fact.Model) {
		w.text(m.Provider)
		w.mark('/')
		w.text(m.ID)
	}, func(r *rowReader) fact.Model {
		provider := r.text()
		r.expect('/')
		return fact.Model{Provider: provider, ID: r.text()}
	})
	c.walkText = func(w *textwalk.Walker, _ *Session, row *T) {
		if !c.isZero(row) {
			walkModel(w, field(row))
		}
	}
	return c
}
