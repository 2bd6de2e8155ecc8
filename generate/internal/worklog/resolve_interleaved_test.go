package worklog

import "testing"

func TestResolvePlansMatchesEditedTitleAcrossInterleavedRecords(t *testing.T) {
	merged := Merge(
		makeRecord(1, "Tax", "Totals"),
		makeRecord(10, "Totals", "Tax"),
		makeRecord(20, "Tax", "Totals", "Export").withWork(2, 25), // a branch of the first revision
		makeRecord(30, "Order totals", "Tax"),
	)
	const expected = "cart.md: 1 Order totals pending $25; 2 Tax pending $0;"
	if actual := describePlans(merged); actual != expected {
		t.Errorf("plans = %q, expected %q", actual, expected)
	}
}
