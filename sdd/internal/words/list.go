package words

import "strings"

// List is a vocabulary of folded words parted by spaces. Underscores join the
// words of a phrase.
type List string

// Has reports whether the list holds a word.
func (l List) Has(word string) bool { return l.Prefix(Tokens{{Text: word}}) > 0 }

// Prefix counts the tokens of the longest word or phrase that t starts with.
func (l List) Prefix(t Tokens) (longest int) {
	word := t.At(0)
	for at := 0; word != ""; {
		i := strings.Index(string(l[at:]), word)
		if i < 0 {
			break
		}
		start := at + i
		if at = start + len(word); start > 0 && l[start-1] != ' ' {
			continue
		}
		n, rest := 1, string(l[at:])
		for n < len(t) && strings.HasPrefix(rest, "_") && strings.HasPrefix(rest[1:], t[n].Text) {
			n, rest = n+1, rest[1+len(t[n].Text):]
		}
		if rest == "" || rest[0] == ' ' {
			longest = max(longest, n)
		}
	}
	return longest
}

// Index is where the first word or phrase of the list starts in t, or -1.
func (l List) Index(t Tokens) int {
	for i := range t {
		if l.Prefix(t[i:]) > 0 {
			return i
		}
	}
	return -1
}

// In reports whether t holds a word or phrase of the list.
func (l List) In(t Tokens) bool { return l.Index(t) >= 0 }

// Trim drops the list's words and phrases from the start of t.
func (l List) Trim(t Tokens) Tokens {
	for n := l.Prefix(t); n > 0; n = l.Prefix(t) {
		t = t[n:]
	}
	return t
}
