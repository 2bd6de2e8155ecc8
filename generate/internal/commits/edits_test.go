package commits

import (
	"slices"
	"testing"
)

func TestAssignEditsByMakersGivesAMergeTheUnassignedEdits(t *testing.T) {
	recorded := []Commit{
		{ID: "aaaaaaa", Merge: true, Makers: []Maker{{Start: 10}}},
		{ID: "bbbbbbb", Changes: []Change{{Path: "pending"}}, Makers: []Maker{{Start: 20}}},
	}
	edits := []PendingEdit{
		{Edit: &Edit{Path: "conflict"}, Worktree: "main", Time: 1},
		{Edit: &Edit{Path: "pending"}, Worktree: "main", Time: 2},
	}
	AssignEditsByMakers(edits, recorded, func(maker Maker) (string, int64) { return "main", maker.Start })
	for i, edit := range edits {
		if expected := []string{recorded[i].ID}; !slices.Equal(edit.Commits, expected) {
			t.Errorf("commits of %s = %v, expected %v", edit.Path, edit.Commits, expected)
		}
	}
}
