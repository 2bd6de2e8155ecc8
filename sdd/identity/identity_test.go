package identity_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"octimings/sdd/identity"
)

// parseOutline reads "Title: First task, Second task".
func parseOutline(text string) identity.Outline {
	title, tasks, _ := strings.Cut(text, ": ")
	outline := identity.Outline{Title: identity.Title{Key: title, Text: title}}
	for i, task := range strings.Split(tasks, ", ") {
		outline.Tasks = append(outline.Tasks, identity.Task{ID: strconv.Itoa(i + 1), Title: identity.Title{Key: task, Text: task}})
	}
	return outline
}

func TestTrackerMatchesTasks(t *testing.T) {
	for _, test := range []struct {
		before, after string
		expected      []int
	}{
		{"Tax, Totals", "Tax, Schema, Totals", []int{0, 2, 1}},
		{"Tax, Totals", "totals (done), Tax ✅", []int{1, 0}},
		{"Tax, Export to spreadsheet", "Tax, Export to CSV", []int{0, 1}},
		{"Parsre, Totals", "Parser, Order totals", []int{0, 1}},
		{"Import, Add cart", "Export, Add order", []int{2, 3}},
		{"Cart page, Order page", "Cart page, Search page", []int{0, 2}},
		{"Tax, Add signup endpoint", "Tax, Add logout endpoint", []int{0, 2}},
		{"Migrate batch 1", "Migrate batch 2", []int{1}},
		{"Review, Tax, Review", "Tax, Review, Review", []int{1, 0, 2}},
		{"Tax, Totals", "Tax, Totals tests, Totals", []int{0, 2, 1}},
	} {
		var tracker identity.Tracker
		tracker.Match(parseOutline("Cart: " + test.before).Tasks)
		if actual := tracker.Match(parseOutline("Cart: " + test.after).Tasks); !slices.Equal(actual, test.expected) {
			t.Errorf("%q to %q: indexes = %v, expected %v", test.before, test.after, actual, test.expected)
		}
	}
}

func TestIsSamePlan(t *testing.T) {
	for after, expected := range map[string]bool{
		"Cart phase 1: Index":                        true,
		"Basket: Setup, Tax, Docs":                   true,
		"Cart phase 1 (revised): Setup, Tax rules":   true,
		"Search: Setup, Index, Docs":                 false,
		"Cart phase 2: Setup, Tax rounding, Release": false,
	} {
		if actual := identity.IsSamePlan(parseOutline("Cart phase 1: Setup, Tax, Docs"), parseOutline(after)); actual != expected {
			t.Errorf("IsSamePlan(%q) = %v, expected %v", after, actual, expected)
		}
	}
}

func TestGenericTitleDoesNotIdentifyAPlan(t *testing.T) {
	for after, expected := range map[string]bool{
		"Implementation Plan: Setup, Index, Ranking": false,
		"Implementation Plan: Setup, Tax, Rounding":  true,
	} {
		actual := identity.IsSamePlan(parseOutline("Implementation Plan: Setup, Tax, Docs"), parseOutline(after))
		if actual != expected {
			t.Errorf("IsSamePlan(%q) = %v, expected %v", after, actual, expected)
		}
	}
}
