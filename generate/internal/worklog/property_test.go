package worklog

import (
	goflag "flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/sdd/term"
)

func TestMain(m *testing.M) {
	if err := goflag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func some[T any](t *rapid.T, all ...T) []T {
	return slices.DeleteFunc(all, func(T) bool { return rapid.Bool().Draw(t, "left out") })
}

func oneOf[T any](t *rapid.T, all ...T) T { return rapid.SampledFrom(all).Draw(t, "choice") }

// glimpse draws what one machine might have known, at some time, of one project's work.
func glimpse(t *rapid.T) *Log {
	const old = "docs/plans/2026-12-07-basket.md"
	plan := oneOf(t, Plan{Path: old}, Plan{Path: cart, Formerly: []string{old}})
	plan.Title, plan.Rebuilt = oneOf(t, "", "Cart", "Basket"), oneOf(t, true, false)
	for _, id := range some(t, "1", "10", "2") {
		next := oneOf(t, pending(id), task(id, oneOf(t, term.Statuses...), oneOf(t, term.FromLedger, term.FromTicks, term.FromDispatch), oneOf[int64](t, 0, 1, 2)))
		next.Title, next.Unlisted, next.Commits, next.Notes = oneOf(t, "", "Tax", "Totals"), oneOf(t, true, false), oneOf(t, "", "abc"), some(t, "x", "y")
		plan.Tasks = append(plan.Tasks, next)
	}
	versions := some(t, Version{Hash: "1", At: 1}, Version{Hash: "2", At: 2, Commit: oneOf(t, "", "abc")})
	log := &Log{Name: oneOf(t, "shop", "shop-2"), Repository: oneOf(t, "aa", "bb"), Rooted: oneOf(t, true, false), Plans: []Plan{plan},
		Agents: some(t, Agent{Name: "build", Versions: versions}),
		Prices: some(t, Price{Model: large, Price: price.Price{Source: oneOf(t, price.FromFile, "free model"), Rates: price.Rates{Input: oneOf(t, 1.0, 2.0)}}})}
	log.Commits = glimpseOfCommits(t, plan.Path)
	log.Setup = some(t, SetupChange{File: "AGENTS.md", At: 1}, SetupChange{File: "AGENTS.md", At: 2, Commit: "abc"})
	const person = "" // that of a decoded log without a person id
	for _, s := range some(t, session("a", person, 1, 2, 3), session("b", person, 4, 5, 6), session("f", person, 1, 2, 11, 12).forkedAt(10)) {
		s.Steps, s.Title = s.Steps[:rapid.IntRange(0, len(s.Steps)).Draw(t, "saved so far")], "Session "+s.ID
		if n := len(s.Steps) - 1; n >= 0 && !s.isCopy(s.Steps[n].Start) && oneOf(t, true, false) {
			s.Steps[n].Outcome, s.Steps[n].End, s.Steps[n].Cost, s.Steps[n].Tokens = fact.Crashed, s.Steps[n].Start, 0, fact.Tokens{}
		}
		if s.Fork && oneOf(t, true, false) { // its original was still there
			s.Steps = s.Steps[min(2, len(s.Steps)):]
		}
		if s.ID == "b" { // a copy does not pass what it was for on to its original, so only this one varies
			branch, version := oneOf(t, "", "cart"), slices.IndexFunc(versions, func(v Version) bool { return v.Hash == "2" && len(log.Agents) > 0 })
			for i := range s.Steps {
				s.Steps[i].Branch, s.Steps[i].AgentVersion = branch, int32(version)
			}
			s = oneOf(t, s, s.placed(plan.Path, "1"))
		}
		log.Sessions = append(log.Sessions, s)
	}
	return log
}

// glimpseOfCommits draws a machine's records of three commits. One was rebased, and two agents made the others in one second.
func glimpseOfCommits(t *rapid.T, plan string) []commits.Commit {
	made := func(id, file string, second int64, session string) commits.Commit {
		at := morning + second*1000
		return commits.Commit{ID: id, Subject: "Add a test", AuthorTime: at, CommitterTime: at, Changes: []commits.Change{{Path: file, Added: 1}}, Makers: []commits.Maker{{Session: session, Start: at}}}
	}
	first := made("aaaaaaa111", "cart.js", 1, "a")
	rebased, lost := first, commits.Commit{ID: "aaaaaaa", Subject: first.Subject, AuthorTime: first.AuthorTime, Lost: true, Makers: first.Makers}
	rebased.ID, rebased.CommitterTime, rebased.Earlier = "bbbbbbb222", first.AuthorTime+9000, some(t, first.ID)
	cited := rebased
	cited.Makers, cited.Citations = nil, []commits.Citation{{Plan: plan, Task: "1"}}
	return some(t, oneOf(t, first, rebased, lost, cited), made("ccccccc333", "tax.js", 5, "a"), made("ddddddd444", "total.js", 5, "b"))
}

func TestMergingIsTheSameInAnyOrderAndAnyNumberOfTimes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := glimpse(t), glimpse(t), glimpse(t)
		inputs := func() string { return fmt.Sprintf("%+v %+v %+v", a, b, c) }
		before, want := inputs(), Merge(a, b, c)
		if graph := commits.NewGraph(want.Commits, nil, func(commits.Maker) string { return "" }); len(graph.Groups) > 3 {
			t.Fatalf("a commit counts twice: %+v", want.Commits)
		}
		for how, got := range map[string]*Log{
			"in another order": Merge(c, a, b),
			"backwards":        Merge(c, b, a),
			"from the left":    Merge(Merge(a, b), c),
			"from the right":   Merge(a, Merge(b, c)),
			"with repeats":     Merge(a, b, a, c, c),
			"again":            Merge(want, b),
			"with itself":      Merge(want, want),
		} {
			if d := diff(want, got); d != "" {
				t.Fatalf("merged %s:\n%s", how, d)
			}
		}
		if inputs() != before {
			t.Fatal("merging changed its inputs")
		}
	})
}

func TestSavingOnlyAddsAndSavingAgainChangesNoByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		earlier, fresh := Merge(glimpse(t)), glimpse(t)
		files := Encode(Update(earlier, fresh), "one")
		saved, err := decode(files)
		if err != nil {
			t.Fatal(err)
		}
		if d := diff(files, Encode(Update(saved.Log, fresh), "one")); d != "" {
			t.Fatal(d)
		}
		if got, want := costs(saved.Log), costs(earlier, fresh); len(got) != len(want) || len(slices.Compact(got)) != len(got) {
			t.Fatalf("saved the steps that cost %v, want each of %v once", costs(saved.Log), want)
		}
	})
}

// costs lists, in order, what the finished steps cost. Of several logs, it lists each cost once.
func costs(logs ...*Log) (list []float64) {
	for _, log := range logs {
		for _, s := range log.Sessions {
			for _, st := range s.Steps {
				if st.Cost > 0 {
					list = append(list, st.Cost)
				}
			}
		}
	}
	if slices.Sort(list); len(logs) > 1 {
		return slices.Compact(list)
	}
	return list
}
