package generate_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"octimings/generate"
	"octimings/generate/internal/namekey"
	"octimings/generate/internal/opencode/mockdb"
)

const credentialPlan = "docs/superpowers/plans/2026-12-07-login.md"

func formatPlan(title string, tasks []string) string {
	text := "# " + title + "\n"
	for i, task := range tasks {
		text += fmt.Sprintf("\n### Task %d: %s\n", i+1, task)
	}
	return text
}

// writePlan records a call that writes a plan with the given title and task titles.
func (s *remoteStory) writePlan(title string, tasks ...string) {
	text := formatPlan(title, tasks)
	s.Write("shop/"+credentialPlan, text)
	input := mockdb.Input{"filePath": s.Path("shop/" + credentialPlan), "content": text}
	s.step(0, mockdb.Call{Tool: "write", Input: input})
}

// implementTask records a subagent of the given cost for a task of the plan.
func (s *remoteStory) implementTask(number int, cost float64) {
	s.step(0, mockdb.Call{Subagent: &mockdb.Subagent{Description: fmt.Sprintf("Implement Task %d", number),
		Prompt: credentialPlan, Run: func(child *mockdb.Session) { child.Step(paid(cost)) }}})
}

func expectTaskCosts(t *testing.T, o generate.Options, expected ...string) {
	t.Helper()
	var actual []string
	for _, plan := range only(t, o).Plans {
		for _, task := range plan.Tasks {
			actual = append(actual, fmt.Sprintf("%s $%.0f", task.Title, task.Cost.Total()))
		}
	}
	if difference := cmp.Diff(expected, actual); difference != "" {
		t.Errorf("tasks (-expected +actual):\n%s", difference)
	}
}

func TestPlanHashesDoNotDependOnAPassword(t *testing.T) {
	hashPattern := regexp.MustCompile(`(?:\\u001[ef]|")[0-9a-f]{16}"`)
	listHashes := func(password string, attended bool) []string {
		s := playWithRemote(t, func(s *remoteStory) {
			s.startSession("Work")
			s.writePlan("Use password="+password, "Set password="+password, "Log in with password "+password)
			s.writePlan("Use password="+password, "Now set password="+password, "Log in with password "+password)
		})
		s.save(attended)
		log := s.Git("origin.git", "grep", "-h", "", generate.LogBranch)
		_, plans, _ := strings.Cut(log, `"plans"`)
		return hashPattern.FindAllString(plans, -1)
	}
	for _, attended := range []bool{false, true} {
		first, second := listHashes("walrus", attended), listHashes("heron", attended)
		if difference := cmp.Diff(first, second); difference != "" || len(first) == 0 {
			t.Errorf("attended = %t: expected equal hashes, got %q and %q", attended, first, second)
		}
	}
}

func TestPushedTitleWithAPasswordKeepsItsIdentity(t *testing.T) {
	const title = "Set password=walrus"
	s := playWithRemote(t, func(s *remoteStory) {
		s.startSession("Work")
		s.writePlan("Login", "Cart", title)
		s.implementTask(2, 5)
		s.byAgent(0, "add -A", "commit -m password=walrus")
	})
	s.save(false)
	s.byHand("push")
	s.save(false)
	absent := []string{"walrus", namekey.Key(title), namekey.Key("password=walrus")}
	s.expectInLog([]string{"set password=[key]"}, absent)
	expectTaskCosts(t, s.readLogAlone(), "Cart $0", "Set password=[key] $5")

	s.Write("shop/"+credentialPlan, formatPlan("Login", []string{title, "Cart"}))
	s.Now += 3600
	s.byHand("commit -am Reorder", "fetch")
	o := fromLogs(t, "origin/"+generate.LogBranch)
	o.Dirs, o.Now = s.options.Dirs, s.options.Now
	expectTaskCosts(t, o, "Set password=[key] $5", "Cart $0")
}

func TestTitlesThatOnlyTheStrictRuleMasksAreNamedOnceCommitted(t *testing.T) {
	for _, attended := range []bool{false, true} {
		s := playWithRemote(t, func(s *remoteStory) {
			s.startSession("Work")
			s.writePlan("Passwort verwalten", "Passwort ändern", "Passwort speichern")
			s.implementTask(1, 3)
			s.implementTask(2, 5)
		})
		s.save(attended)
		s.byHand("add -A", "commit -m Plan", "push")
		s.save(false)
		expectTaskCosts(t, s.readLogAlone(), "Passwort ändern $3", "Passwort speichern $5")
	}
}

func TestTasksThatMaskAlikeKeepTheirIdentity(t *testing.T) {
	const masked = "Passwort [key] $"
	const first, second, inserted = "Passwort ändern", "Passwort speichern", "Passwort löschen"
	for name, c := range map[string]struct {
		titles   []string
		expected []string
	}{
		"inserted": {[]string{first, inserted, second}, []string{masked + "3", masked + "0", masked + "5"}},
		"swapped":  {[]string{second, first}, []string{masked + "5", masked + "3"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := playWithRemote(t, func(s *remoteStory) {
				s.startSession("Work")
				s.writePlan("Login", first, second)
				s.implementTask(1, 3)
				s.implementTask(2, 5)
			})
			s.save(true)
			s.Write("shop/"+credentialPlan, formatPlan("Login", c.titles))
			s.save(true)
			expectTaskCosts(t, s.readLogAlone(), c.expected...)
		})
	}
}
