package worklog

import (
	"slices"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/textwalk"
)

// SetBranch sets Branch to attributed, and keeps the hash of checkedOut if that differs.
// An empty checkedOut is hashed too: it records that attributed is only presumed.
func (st *Step) SetBranch(attributed, checkedOut string) {
	st.Branch = attributed
	if checkedOut != attributed {
		st.OtherBranchKeys = []string{namekey.Key(checkedOut)}
	}
}

// ListBranchKeys returns the [namekey.Key] of every branch that any record has given the step.
func (st *Step) ListBranchKeys() []string {
	if st.Branch == "" {
		return st.OtherBranchKeys
	}
	return append(slices.Clip(st.OtherBranchKeys), namekey.Key(st.Branch))
}

// mergeOtherBranchKeys returns [Step.OtherBranchKeys] for the merge of a and b, whose Branch is mergedBranch.
func mergeOtherBranchKeys(a, b *Step, mergedBranch string) (keys []string) {
	if a.Branch == b.Branch && slices.Equal(a.OtherBranchKeys, b.OtherBranchKeys) {
		return a.OtherBranchKeys
	}
	mergedKey := namekey.Key(mergedBranch)
	for _, record := range []Step{*a, *b} {
		if isLossyCopy("name:branch", record.Branch, mergedBranch) {
			record.Branch = mergedBranch
		}
		for _, key := range record.ListBranchKeys() {
			if key != mergedKey {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// hashes makes a column of a list of strings with the tag "hash".
func hashes[T any](letter byte, field func(*T) *[]string) column[T] {
	c := list(letter, field, (*rowWriter).text, (*rowReader).text)
	c.walkText = func(w *textwalk.Walker, s *Session, row *T) {
		if w.Write {
			*field(row) = slices.Clone(*field(row))
		}
		for i := range *field(row) {
			w.Visit(&(*field(row))[i], Text{Tag: "hash", Record: s})
		}
	}
	return c
}
