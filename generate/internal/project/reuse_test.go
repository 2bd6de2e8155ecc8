package project_test

import (
	"testing"

	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode"
	"octimings/generate/internal/project"
)

func TestRepositoryKeepsOnlySessionsWithEvidence(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	firstRoot := s.Git("shop", "rev-parse", "HEAD")
	s.Git("shop", "commit", "--amend", "-m", "Rewritten")
	s.Commit("shop", "a.go", "")
	const address = "https://example.com/team/shop.git"
	s.Git("", "-c", "url.file://"+s.Path("shop")+".insteadOf="+address, "clone", "--depth=1", address, "shallow")
	s.Git("shallow", "remote", "set-url", "origin", "https://example.com/team/renamed.git")
	boundary, firstRemote := s.Git("shallow", "rev-parse", "HEAD"), opencode.RemoteIDs(address)[0]
	known := []string{"other ~/shop", firstRoot + " ~/shop", boundary + " ~/shallow", firstRemote + " ~/shallow"}
	for name, c := range map[string]struct{ session, expected string }{
		"older repository moved in": {"other ~/shop 5", "shop (earlier)"},
		"rewritten root commit":     {firstRoot + " ~/shop 5", "shop"},
		"shallow clone":             {boundary + " ~/shallow 5", "shallow"},
		"changed remote":            {firstRemote + " ~/shallow 5", "shallow"},
		"shallow clone moved in":    {"other ~/shallow 5", "shallow (earlier)"},
		"outside git before clone":  {"global ~/shallow -5", "shallow (earlier)"},
	} {
		t.Run(name, func(t *testing.T) {
			wantNames(t, group(s, known, []string{c.session}), map[string]int{c.expected: 1})
		})
	}
	sessions := []string{"other ~/shop 5", firstRoot + " ~/shop 6"}
	identityMap := project.Move{Old: s.Path("shop"), New: s.Path("shop")}
	wantNames(t, group(s, known, sessions, identityMap), map[string]int{"shop": 2})
}
