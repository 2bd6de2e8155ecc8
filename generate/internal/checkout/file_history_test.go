package checkout_test

import (
	"fmt"
	"slices"
	"testing"

	"octimings/generate/internal/checkout"
	"octimings/generate/internal/checkout/git/gittest"
)

func TestListFileVersionsFollowsBranchesMovesAndMerges(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	s.Commit("shop", "plans/a.md", "one")
	s.Commit("shop", "plans/image.png", "excluded")
	s.Git("shop", "mv", "plans/a.md", "plans/b.md")
	s.Git("shop", "commit", "-m", "Move")
	s.Git("shop", "switch", "-c", "side")
	s.Commit("shop", "plans/b.md", "second")
	s.Git("shop", "switch", "-")
	s.Git("shop", "merge", "--no-ff", "--no-commit", "side")
	s.Commit("shop", "plans/b.md", "three")

	repo := checkout.Open(t.Context(), s.Path("shop"), nil)
	defer repo.Close()
	var actual []string
	for _, version := range repo.ListFileVersions(t.Context(), []string{"plans"}, func(name string) bool { return name != "plans/image.png" }) {
		actual = append(actual, fmt.Sprintf("%s %s>%s", version.Path, version.PreviousText, version.Text))
	}
	expected := []string{"plans/a.md >one", "plans/b.md >one", "plans/a.md one>", "plans/b.md one>second", "plans/b.md one>three"}
	if !slices.Equal(actual, expected) {
		t.Errorf("versions = %q, expected %q", actual, expected)
	}
}
