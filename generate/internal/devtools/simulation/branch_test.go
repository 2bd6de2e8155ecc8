package main

import "testing"

func TestPushDisclosesOnlyAncestorsInHistory(t *testing.T) {
	bottom, middle, top := &branch{}, &branch{}, &branch{}
	middle.setParent(bottom)
	top.setParent(middle)
	middle.setParent(nil) // a rebase onto main
	if middle.markDisclosed(); bottom.isDisclosed {
		t.Error("bottom.isDisclosed = true after a push of the rebased branch, expected false")
	}
	if top.markDisclosed(); !bottom.isDisclosed {
		t.Error("bottom.isDisclosed = false after a push of a branch that contains its commits, expected true")
	}
}
