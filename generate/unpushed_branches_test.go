package generate_test

import (
	"testing"

	"octimings/generate"
)

func TestUnattendedSaveCountsBranchOfEarlierRecord(t *testing.T) {
	s := playWithRemote(t, func(s *remoteStory) {
		s.byHand("checkout -b zebra")
		s.startSession("Title zebra").step(1)
	})
	s.save(false)
	s.byHand("branch -M zebra main") // the fresh record now gives the step the pushed branch main
	// The second save reads a log in which the step's Branch is main.
	for range 2 {
		s.save(false)
		s.expectInLog(nil, []string{"zebra"})
	}
	s.byHand("push origin main:zebra")
	s.save(false)
	s.expectInLog([]string{"title zebra"}, nil)
}

func TestUnattendedSaveIgnoresPresumedBranch(t *testing.T) {
	s := playWithRemote(t, func(s *remoteStory) {
		s.byHand("checkout -b zebra")
		s.startSession("Title zebra").step(1)
		s.byHand("reflog expire --expire=all --all", "checkout -b cart main").prompt()
		s.edit(1, "cart.js").byAgent(1, "add -A", "commit -m Subject-cart")
		s.byHand("push origin cart")
	})
	s.save(false, func(o *generate.Options) { o.Details = false })
	s.expectInLog([]string{"subject-cart"}, []string{"zebra"})
}
