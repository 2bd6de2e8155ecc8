package commits

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// Saved logs hold sums of this hash, so a change would stop their commits from matching any squash.
func TestHashLineIsStable(t *testing.T) {
	if got := HashLine([]byte("total += price")).String(); got != "769275254b79e004" {
		t.Errorf("HashLine = %s", got)
	}
}

func noBranch(Maker) string { return "" }

// drawCommit draws any record, as a damaged or hostile log may have it.
func drawCommit(t *rapid.T) Commit {
	id := rapid.SampledFrom([]string{"", "aaaaaaa", "aaaaaaa111", "bbbbbbb222", "ccccccc333", "ddddddd444", "e"})
	word, time := rapid.SampledFrom([]string{"", "a", "b"}), rapid.Int64Range(0, 3)
	return Commit{
		ID: id.Draw(t, "id"), Parent: id.Draw(t, "parent"), Subject: word.Draw(t, "subject"), Fingerprint: word.Draw(t,
			"fingerprint"),
		Earlier: rapid.SliceOfN(id, 0, 1).Draw(t, "earlier"), Absorbed: rapid.SliceOfN(id, 0, 1).Draw(t, "absorbed"),
		AuthorTime: time.Draw(t, "author time"), CommitterTime: time.Draw(t, "committer time"),
		Lost: rapid.Bool().Draw(t, "lost"), Merge: rapid.Bool().Draw(t, "merge"), Squash: rapid.Bool().Draw(t, "squash"),
		Changes: []Change{{Path: word.Draw(t, "path"), Before: word.Draw(t, "before"), After: word.Draw(t, "after")}},
		Makers:  []Maker{{"session", time.Draw(t, "maker")}}[:rapid.IntRange(0, 1).Draw(t, "maker count")],
	}
}

func TestUnionInStagesEqualsUnionAtOnce(t *testing.T) {
	records := rapid.SliceOfN(rapid.Custom(drawCommit), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := records.Draw(t, "a"), records.Draw(t, "b"), records.Draw(t, "c")
		atOnce := Union(slices.Concat(a, b, c))
		staged := Union(slices.Concat(c, Union(slices.Concat(b, Union(a), a))))
		if diff := cmp.Diff(atOnce, staged, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAnyRecordsGiveSharesOfAtMostOneCallAndRowsThatDoNotOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		recorded, inGit := rapid.SliceOfN(rapid.Custom(drawCommit), 1, 6).Draw(t, "recorded"), &Range{}
		for _, commit := range rapid.SliceOfN(rapid.Custom(drawCommit), 0, 4).Draw(t, "range") {
			inGit.Commits = append(inGit.Commits, Object{Commit: commit, Body: "* a\n* b"})
		}
		graph := NewGraph(recorded, inGit, func(Maker) string { return "main" })
		tasks, turn := []*Scope{{}, {Cited: graph.Groups[:1]}}, &Scope{}
		calls := make([]*Anchor, 6)
		for i := range calls {
			calls[i] = &Anchor{Start: int64(i), Scopes: &Scopes{Turn: turn, Tasks: tasks[:rapid.IntRange(0, 2).Draw(t, "task count")]}}
			for range rapid.IntRange(0, 2).Draw(t, "edit count") {
				key := rapid.SampledFrom(recorded).Draw(t, "holder").ID
				calls[i].Edits = append(calls[i].Edits, &Edit{Path: "a", Added: int32(i), Commits: []string{key}})
			}
		}
		graph.Allocate(calls)
		for i, call := range calls {
			for _, shares := range [][]Share{call.Shares, call.FindShares(call.Start)} {
				var total float64
				for _, share := range shares {
					total += share.Fraction
				}
				if total > 1+1e-9 || math.IsNaN(total) {
					t.Fatalf("the shares of call %d add up to %v", i, total)
				}
			}
		}
		seen := map[*Group]bool{}
		for _, match := range graph.MatchRange() {
			for _, group := range match.Groups {
				if seen[group] {
					t.Fatalf("commit %q is in two rows", group.Latest().ID)
				}
				seen[group] = true
			}
		}
	})
}

func TestSquashOfAnyRunHoldsExactlyThatRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.IntRange(1, 30).Draw(t, "length")
		first := rapid.IntRange(0, length-1).Draw(t, "first")
		last := rapid.IntRange(first, length-1).Draw(t, "last")
		branch := make([]Commit, length)
		var sum Fingerprint
		var expected []string
		for i := range branch {
			own := HashLine(fmt.Append(nil, "line ", i+1)) - HashLine(fmt.Append(nil, "line ",
				i)) // it replaces the previous line
			branch[i] = Commit{ID: fmt.Sprintf("%07d", i+1), Parent: fmt.Sprintf("%07d", i), AuthorTime: int64(i),
				CommitterTime: int64(i),
				Fingerprint:   own.String(), Changes: []Change{{Path: "a"}}}
			if first <= i && i <= last {
				sum, expected = sum+own, append(expected, branch[i].ID)
			}
		}
		squash := Commit{ID: "fffffff", AuthorTime: 100, CommitterTime: 100, Fingerprint: sum.String(),
			Changes: []Change{{Path: "a"}}}
		var got []string
		for _, group := range NewGraph(branch, &Range{Commits: []Object{{Commit: squash}}}, noBranch).MatchRange()[0].Groups {
			got = append(got, group.Latest().ID)
		}
		if diff := cmp.Diff(append(expected, squash.ID), got); diff != "" {
			t.Fatal(diff)
		}
	})
}
