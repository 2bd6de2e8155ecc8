package generate_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode/mockdb"
)

// remoteStory is a story whose repository has the bare remote "origin". Its private text contains "zebra".
type remoteStory struct {
	*story
	t       *testing.T
	options generate.Options
}

func playWithRemote(t *testing.T, script func(*remoteStory)) *remoteStory {
	t.Helper()
	s := &remoteStory{story: &story{Sandbox: gittest.New(t)}, t: t}
	s.Now = mockdb.Start.Unix()
	s.Init("shop")
	s.Git("", "init", "--bare", "origin.git")
	s.byHand("remote add origin "+s.Path("origin.git"), "push -u origin main")
	s.options = options(t, mockdb.Temp(t, mockdb.V1, func(db *mockdb.DB) {
		s.project = db.Project(s.Path("shop"))
		script(s)
	}))
	s.options.All, s.options.Dirs, s.options.Details = false, []string{s.Path("shop")}, true
	s.options.Now = time.Unix(s.Now, 0).Add(48 * time.Hour)
	return s
}

func (s *remoteStory) startSession(title string) *story {
	s.Now += 60
	s.session = s.project.SessionAt(time.Unix(s.Now, 0), title)
	return s.story
}

// commitInSession records a session whose title, file and commit subject all contain word.
func (s *remoteStory) commitInSession(word string) {
	s.startSession("Title "+word).edit(1, "src/"+word+"-file.js").byAgent(1, "add -A", "commit -m Subject-"+word)
}

// playEveryKindOfText puts "zebra" in every kind of text, on a new branch.
func (s *remoteStory) playEveryKindOfText() {
	const plan = "docs/superpowers/plans/2026-12-07-zebra-plan.md"
	s.byHand("checkout -b zebra-branch")
	s.Write("shop/"+plan, "# Zebra heading\n\n### Task 1: Zebra `task`\n\nZebra body\n\n### Task 2: Zebra second\n")
	s.Write("shop/.opencode/agent/zebra-agent.md", "Zebra prompt\n")
	s.Write("shop/zebra-directory/package-lock.json", "{}\n")
	s.Write("shop/AGENTS.md", "Zebra rules\n")
	s.startSession("Zebra session")
	s.step(1, mockdb.Call{Tool: "skill", Input: mockdb.Input{"name": "zebra:brainstorming"}})
	s.edit(2, "zebra-directory/zebra-notes.md").step(3, mockdb.Call{Tool: "zebra_tool", Error: "zebra error"})
	s.step(1, mockdb.Read(s.Path("shop/zebra-directory/zebra-notes.md"), "")).edit(4, "src/zebra-module/zebra-code.js")
	s.edit(1, "src/zebra-other/a.js").step(1, mockdb.Call{Tool: "skill", Input: mockdb.Input{"name": "zebra-skill"}})
	s.step(1, mockdb.Call{Subagent: &mockdb.Subagent{Description: "Implement Task 1: Zebra task", Prompt: plan,
		Agent: "zebra-agent", Run: func(child *mockdb.Session) { child.Step(paid(5, mockdb.Bash("make zebra", 0))) }}})
	s.byAgent(1, "add -A", "commit -m Zebra-subject")
}

// save runs save --yes, with --quiet unless attended, and returns its messages. configure may change the options.
func (s *remoteStory) save(attended bool, configure ...func(*generate.Options)) string {
	s.t.Helper()
	var messages strings.Builder
	o := s.options
	o.Publish, o.Quiet, o.Stderr = &generate.Publish{Remote: "origin", Yes: true}, !attended, &messages
	for _, change := range configure {
		change(&o)
	}
	must(s.t, generate.Save(s.t.Context(), o, "Person A"))
	return messages.String()
}

// readRemote returns every object that a branch of origin reaches, in lower case.
func (s *remoteStory) readRemote(branch string) string {
	ids := strings.Fields(s.Git("origin.git", "rev-list", "--objects", "--no-object-names", branch))
	return strings.ToLower(s.Git("origin.git", append([]string{"show"}, ids...)...))
}

func (s *remoteStory) expectInLog(present, absent []string) {
	s.t.Helper()
	log := s.readRemote(generate.LogBranch)
	for _, text := range slices.Concat(present, absent) {
		if found := strings.Contains(log, text); found != slices.Contains(present, text) {
			s.t.Errorf("%q is in the remote's log: %t, expected %t", text, found, !found)
		}
	}
}

// readLogAlone returns the options that report on origin's log outside any checkout.
func (s *remoteStory) readLogAlone() generate.Options {
	directory := s.t.TempDir()
	s.Git("", "clone", "--branch", generate.LogBranch, "origin.git", directory)
	o := fromLogs(s.t, directory)
	o.Now = s.options.Now
	return o
}

var everyKindOfText = []string{"zebra-branch", "zebra session", "task 1: zebra task", "zebra-subject", "zebra-code.js",
	"zebra-notes.md", "zebra-plan.md", "zebra heading", "zebra second", "zebra-agent", "zebra-skill", "zebra_tool",
	"make zebra", "zebra error", "zebra body"}

// listNumbers returns the numbers in a JSON document, sorted for each path of keys.
func listNumbers(t *testing.T, document []byte) map[string][]string {
	var root any
	must(t, json.Unmarshal(document, &root))
	numbers := map[string][]string{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, item := range value {
				visit(path+"."+key, item)
			}
		case []any:
			for _, item := range value {
				visit(path, item)
			}
		case float64:
			numbers[path] = append(numbers[path], fmt.Sprintf("%.6f", value))
			slices.Sort(numbers[path])
		}
	}
	visit("", root)
	return numbers
}

func TestUnattendedSaveWithholdsTextAndKeepsFigures(t *testing.T) {
	s := playWithRemote(t, (*remoteStory).playEveryKindOfText)
	s.save(false)
	s.expectInLog([]string{"unpushed branch"}, []string{"zebra"})
	tip := s.Git("origin.git", "rev-parse", generate.LogBranch)
	if s.save(false); s.Git("origin.git", "rev-parse", generate.LogBranch) != tip {
		t.Error("a second save changed the log")
	}

	o := s.readLogAlone()
	withheld, err := output(t, o)
	must(t, err)
	for _, format := range []string{"json", "text", "markdown", "events", "trace", "prometheus", "csv", "html"} {
		o.Format, o.Out, o.Table = format, "-", "tasks"
		text, err := output(t, o)
		must(t, err)
		if hash := regexp.MustCompile(`[\x1e\x1f]|\\u001[ef]|unpushed [a-z.]+[0-9a-f]{16}`).Find(text); hash != nil {
			t.Errorf("format %s contains %q", format, hash)
		}
	}
	o.Format, o.Branch, o.Plan = "json", "zebra-branch", "2026-12-07-zebra-plan"
	if cost := only(t, o).Cost.Recorded; cost < 5 {
		t.Errorf("--branch and --plan with the real names select $%v, expected at least the task's $5", cost)
	}
	local := s.options
	local.Logs = o.Logs
	if text, _ := output(t, local); strings.Contains(strings.ToLower(string(text)), "unpushed") {
		t.Error("a report in the checkout shows a placeholder")
	}

	listing := strings.ToLower(s.save(true))
	s.expectInLog(everyKindOfText, nil)
	for _, text := range everyKindOfText {
		if !regexp.MustCompile(regexp.QuoteMeta(text) + `[^,\n]* \*`).MatchString(listing) {
			t.Errorf("%q is not listed as unpushed in:\n%s", text, listing)
		}
	}
	named, err := output(t, s.readLogAlone())
	must(t, err)
	if diff := cmp.Diff(listNumbers(t, named), listNumbers(t, withheld)); diff != "" {
		t.Errorf("figures differ (-named +withheld):\n%s", diff)
	}
	tip = s.Git("origin.git", "rev-parse", generate.LogBranch)
	if s.save(false); s.Git("origin.git", "rev-parse", generate.LogBranch) != tip {
		t.Error("an unattended save changed text that the log already held")
	}
}

func TestLaterSaveNamesPushedWork(t *testing.T) {
	s := playWithRemote(t, (*remoteStory).playEveryKindOfText)
	s.save(false)
	s.byHand("push origin zebra-branch")
	s.save(false)
	s.expectInLog(everyKindOfText, nil)

	s.byHand("checkout main", "merge --squash zebra-branch", "commit -m Squash", "push origin main :zebra-branch",
		"branch -D zebra-branch")
	s.save(false)
	if log := s.Git("origin.git", "grep", "-h", "", generate.LogBranch); strings.Contains(log, "npushed") {
		t.Errorf("a placeholder is in the log after its branch was deleted:\n%s", log)
	}
}

func TestUnattendedSaveDecidesByWhatTheRemoteHolds(t *testing.T) {
	cartText := []string{"title cart", "subject-cart", "cart-file.js"}
	for name, c := range map[string]struct {
		script  func(*remoteStory)
		present []string
	}{
		"unpushed commit on a pushed branch": {func(s *remoteStory) {
			s.commitInSession("cart")
			s.byHand("push")
			s.commitInSession("zebra")
		}, cartText},
		"commit amended before the push": {func(s *remoteStory) {
			s.startSession("Title cart").edit(1, "cart-file.js").byAgent(1, "add -A", "commit -m Zebra")
			s.byHand("commit --amend -m Subject-cart", "push")
		}, cartText},
		"commits squashed before the push": {func(s *remoteStory) {
			s.startSession("Title cart").edit(1, "cart-file.js").byAgent(1, "add -A", "commit -m Zebra-1")
			s.edit(1, "b.js").byAgent(1, "add -A", "commit -m Zebra-2")
			s.byHand("reset --soft origin/main", "commit -m Subject-cart", "push")
		}, cartText},
		"local branch squashed into a pushed one": {func(s *remoteStory) {
			s.byHand("checkout -b zebra")
			s.startSession("Zebra").edit(1, "a.js").byAgent(1, "add -A", "commit -m Zebra")
			s.byHand("checkout main", "merge --squash zebra", "commit -m Cart", "push")
		}, nil},
		"commit amended after the push": {func(s *remoteStory) {
			s.commitInSession("cart")
			s.byHand("push")
			s.startSession("Zebra").edit(1, "zebra.js").byAgent(1, "add -A", "commit --amend -m Zebra")
		}, cartText},
		"commit discarded from a pushed branch": {func(s *remoteStory) {
			s.commitInSession("zebra")
			s.byHand("reset --hard origin/main")
		}, nil},
		"session on a pushed and an unpushed branch": {func(s *remoteStory) {
			s.startSession("Zebra").edit(1, "cart-file.js").byAgent(1, "add -A", "commit -m Subject-cart")
			s.byHand("push", "checkout -b zebra").prompt().edit(1, "zebra.js")
		}, cartText[1:]},
		"new branch without commits": {func(s *remoteStory) {
			s.byHand("checkout -b zebra origin/main")
			s.startSession("Zebra").step(1)
		}, nil},
		"detached head": {func(s *remoteStory) {
			s.byHand("checkout --detach")
			s.commitInSession("zebra")
		}, nil},
		"branch pushed under another name": {func(s *remoteStory) {
			s.byHand("checkout -b zebra")
			s.commitInSession("cart")
			s.byHand("push origin zebra:topic")
		}, cartText},
		"branch pushed to another remote": {func(s *remoteStory) {
			s.Git("", "init", "--bare", "private.git")
			s.byHand("remote add private "+s.Path("private.git"), "checkout -b zebra")
			s.commitInSession("zebra")
			s.byHand("push -u private zebra")
		}, nil},
		"stale remote-tracking ref": {func(s *remoteStory) {
			s.byHand("checkout -b zebra")
			s.commitInSession("zebra")
			s.byHand("update-ref refs/remotes/origin/zebra HEAD")
		}, nil},
		"branch advanced by another clone": {func(s *remoteStory) {
			s.commitInSession("cart")
			s.byHand("push")
			s.Git("", "clone", "origin.git", "other")
			s.Commit("other", "b.js", "")
			s.Git("other", "push")
		}, cartText},
		"uncommitted file and plan": {func(s *remoteStory) {
			s.Write("shop/"+cartPlanFile, "# Cart heading\n\n### Task 1: Cart task\n")
			s.byHand("add -A", "commit -m Plan", "push")
			s.Write("shop/"+cartPlanFile, "# Cart heading\n\n### Task 1: Cart task\n\n### Task 2: Zebra task\n")
			s.startSession("Title cart").step(1)
			s.startSession("Zebra").edit(1, "zebra.js")
		}, []string{"title cart", "cart heading", "cart task"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := playWithRemote(t, c.script)
			s.save(false, func(o *generate.Options) { o.Details = false })
			s.expectInLog(c.present, []string{"zebra"})
		})
	}
}

func TestUnattendedPublishWithholdsText(t *testing.T) {
	s := playWithRemote(t, func(s *remoteStory) {
		s.commitInSession("cart")
		s.byHand("push")
		s.playEveryKindOfText()
	})
	s.save(false, func(o *generate.Options) { o.Out = s.Path("log") })
	o := s.options
	o.Publish, o.Quiet = &generate.Publish{Remote: "origin", Yes: true}, true
	for _, logs := range [][]string{nil, {s.Path("log")}} {
		o.Logs = logs
		must(t, generate.Run(t.Context(), o))
		site := s.readRemote("gh-pages")
		if strings.Contains(site, "zebra") || !strings.Contains(site, "title cart") {
			t.Errorf("with logs %q, the site has unpushed text or lacks pushed text", logs)
		}
	}
	o.Commits = "main.." + s.Git("shop", "rev-parse", "--short", "zebra-branch")
	must(t, generate.Run(t.Context(), o))
	if site := s.readRemote("gh-pages"); strings.Contains(site, "zebra") || !strings.Contains(site, "unpushed commit") {
		t.Error("with --commits, the site has unpushed text or lacks its placeholder")
	}
	var listing strings.Builder
	o.Commits, o.Quiet, o.Stderr = "", false, &listing
	must(t, generate.Run(t.Context(), o))
	for _, text := range []string{"zebra-branch", "Zebra-subject", "Zebra session", "zebra-notes.md", "zebra-agent"} {
		if !strings.Contains(listing.String(), text) {
			t.Errorf("%q is not listed in:\n%s", text, &listing)
		}
	}
}

func TestRepositoryWithoutCommitsSendsNoEarlierSession(t *testing.T) {
	s := playWithRemote(t, func(s *remoteStory) { s.startSession("Zebra").step(40) })
	s.Must(os.RemoveAll(s.Path("shop")))
	s.Git("", "init", "shop")
	s.byHand("remote add origin " + s.Path("origin.git"))
	s.Write("shop/"+cartPlanFile, "# Cart heading\n\n### Task 1: Cart task\n")
	s.save(true)
	s.expectInLog([]string{"cart heading"}, []string{"zebra", "ses_"})
}

func TestNamesThatMaskAlikeStayDistinct(t *testing.T) {
	branches := []string{"fix-ghp_" + strings.Repeat("a1B2", 9), "fix-ghp_" + strings.Repeat("c3D4", 9)}
	s := playWithRemote(t, func(s *remoteStory) {
		for i, branch := range branches {
			s.byHand("checkout -b " + branch)
			s.startSession("Work").step(float64(i + 1))
		}
	})
	s.save(true)
	s.expectInLog([]string{"[key]"}, []string{"a1b2a1b2", "c3d4c3d4", "(2)"})
	alone, beside := s.readLogAlone(), s.options
	beside.Logs = alone.Logs
	for name, o := range map[string]generate.Options{"database": s.options, "log": alone, "both": beside} {
		if rows := only(t, o).Branches; len(rows) != 2 {
			t.Errorf("%s: branches are %v, expected 2", name, rows)
		}
		o.Branch = branches[1]
		if cost := only(t, o).Cost.Recorded; cost != 2 {
			t.Errorf("%s: --branch selects $%v, expected $2", name, cost)
		}
	}
}

func TestWorkOnAnUnpushedRevisionOfAPlanIsWithheld(t *testing.T) {
	dispatch := func(s *remoteStory, title string) {
		s.Write("shop/"+cartPlanFile, "# Cart heading\n\n### Task 1: "+title+"\n")
		s.startSession("Run "+title).step(1, mockdb.Call{Subagent: &mockdb.Subagent{Prompt: cartPlanFile,
			Description: "Implement Task 1: " + title, Run: func(child *mockdb.Session) { child.Step(paid(1)) }}})
	}
	s := playWithRemote(t, func(s *remoteStory) {
		dispatch(s, "Cart total")
		s.byHand("add -A", "commit -m Plan", "push")
	})
	s.save(false)
	s.options.Databases = append(s.options.Databases, mockdb.Temp(t, mockdb.V1, func(db *mockdb.DB) {
		s.project = db.Project(s.Path("shop"))
		dispatch(s, "Zebra export")
	}))
	s.save(false)
	s.expectInLog([]string{"run cart total"}, []string{"zebra"})

	o := s.options
	o.Publish, o.Quiet, o.Logs = &generate.Publish{Remote: "origin", Yes: true}, true, []string{s.Path("log")}
	s.Git("shop", "checkout", "--", cartPlanFile)
	o.Databases = o.Databases[:1]
	s.save(false, func(saving *generate.Options) { saving.Out, saving.Databases = s.Path("log"), o.Databases })
	must(t, generate.Run(t.Context(), o))
	if !strings.Contains(s.readRemote("gh-pages"), "run cart total") {
		t.Error("the site lacks the title of a session on a pushed plan")
	}
}
