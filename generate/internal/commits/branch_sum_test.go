package commits

import "testing"

func TestSquashOnItsOwnBranchInALogWithoutParents(t *testing.T) {
	first, second := Change{Path: "a", After: "1111111111"}, Change{Path: "b", After: "2222222222"}
	makers := []Maker{{Start: 1}, {Start: 2}, {Start: 3}}
	graph := NewGraph([]Commit{
		{ID: "aaaaaaa", AuthorTime: 1000, Changes: []Change{first}, Makers: makers[:1]},
		{ID: "bbbbbbb", AuthorTime: 2000, Changes: []Change{second}, Makers: makers[1:2]},
		{ID: "ccccccc", AuthorTime: 3000, CommitterTime: 3000, Changes: []Change{first, second}, Makers: makers[2:]},
	}, nil, func(Maker) string { return "topic" })
	graph.Groups[0].Edits = []Change{first}
	if parts := graph.ListParts(graph.Groups[2].AsMade()); len(parts) != 2 {
		t.Errorf("the squash has %d parts, expected 2", len(parts))
	}
}
