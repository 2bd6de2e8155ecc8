package worklog

import (
	"slices"

	"octimings/generate/internal/textwalk"
)

// A table says how values of one type are stored: each as a row, which is a line with the table's
// name and then a letter and a value for each field that is not zero. For example,
//
//	call n3 k1 t1200 e4800
//
// is a call of the tool whose name is text 3, of kind 1, from 1.2 to 4.8 seconds into its step.
type table[T any] struct {
	name     string
	columns  []column[T]
	texts    []column[T] // those that hold text
	byLetter [256]func(*rowReader, *T)
}

// column stores one field of a T.
type column[T any] struct {
	letter byte
	isZero func(*T) bool
	write  func(*rowWriter, *T)
	read   func(*rowReader, *T)

	// walkText visits the field's text, given the session that holds it. It is nil if the field holds no text.
	walkText func(*textwalk.Walker, *Session, *T)
	// join gives row the greater of two values of the field, by a total order. It is nil if the caller must merge it.
	join func(row, other *T)
	// take copies the field from another record of the same thing.
	// It is nil where zero is a value like any other, and does not mean unknown.
	take func(row, other *T)
	// isOutranked reports whether another record has a more complete form of the field's text. It may be nil.
	isOutranked func(row, other *T) bool
}

func newTable[T any](name string, columns ...column[T]) *table[T] {
	t := &table[T]{name: name, columns: columns}
	for _, c := range columns {
		if t.byLetter[c.letter] != nil {
			panic("two columns of " + name + " have the letter " + string(c.letter))
		}
		t.byLetter[c.letter] = c.read
		if c.walkText != nil {
			t.texts = append(t.texts, c)
		}
	}
	return t
}

// write adds a row, unless the value is nil.
func (t *table[T]) write(w *rowWriter, row *T) {
	if row == nil {
		return
	}
	w.row = append(w.row[:0], t.name...)
	for i := range t.columns {
		if c := &t.columns[i]; !c.isZero(row) {
			w.row = append(w.row, ' ', c.letter)
			c.write(w, row)
		}
	}
	w.out = append(append(w.out, w.row...), '\n')
}

// read fills in a value from the rest of the reader's line, and returns it.
func (t *table[T]) read(r *rowReader, row *T) *T {
	for r.at+1 < len(r.line) && r.line[r.at] == ' ' {
		read := t.byLetter[r.line[r.at+1]]
		r.at += 2
		if read != nil {
			read(r, row)
		} else {
			r.token()
			r.fromLaterRelease = true
		}
	}
	if r.at != len(r.line) {
		r.fail("a value is malformed")
	}
	return row
}

// walkText visits the text of a value that belongs to session.
func (t *table[T]) walkText(w *textwalk.Walker, session *Session, row *T) {
	for i := range t.texts {
		t.texts[i].walkText(w, session, row)
	}
}

// walkList is [table.walkText] for a list, which it copies before writing.
func (t *table[T]) walkList(w *textwalk.Walker, session *Session, rows *[]T) {
	if w.Write {
		*rows = slices.Clone(*rows)
	}
	for i := range *rows {
		t.walkText(w, session, &(*rows)[i])
	}
}

// walkOptional is [table.walkText] for a value that may be nil, which it copies before writing.
func (t *table[T]) walkOptional(w *textwalk.Walker, session *Session, row **T) {
	if *row == nil {
		return
	}
	if w.Write {
		*row = new(**row)
	}
	t.walkText(w, session, *row)
}

// precedence says which of two records of one thing decides a field on which they disagree.
type precedence int

const (
	equalPrecedence  precedence = iota // every field takes the greater value
	fullerPrecedence                   // the first record saw more, and decides the fields in which zero is a value
	freshPrecedence                    // the first record corrects the other, and decides every field that it knows
)

// joined merges two records of the same thing. Without freshPrecedence, the result for several records
// does not depend on their order or grouping.
func (t *table[T]) joined(row T, other *T, order precedence) T {
	for i := range t.columns {
		switch c := &t.columns[i]; {
		case order == freshPrecedence:
			if c.take != nil && c.isZero(&row) || c.isOutranked != nil && c.isOutranked(&row, other) {
				c.take(&row, other)
			}
		case c.join != nil && (order == equalPrecedence || c.take != nil):
			c.join(&row, other)
		}
	}
	return row
}
