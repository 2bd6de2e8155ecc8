package export

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"octimings/generate/internal/report"
)

// topRows is how many rows a ranking shows.
const topRows = 10

// Text writes the full runtime report for a terminal.
func Text(w io.Writer, r *report.Report, style Style) error {
	t := newTerminal(w, r, style)
	if len(r.Projects) != 1 {
		t.overall(len(r.Projects))
	}
	for _, p := range r.Projects {
		t.project(p)
	}
	t.notices(math.MaxInt)
	t.heading("How to read this")
	t.note(join(" ",
		"Active time counts parallel agents once; aggregate time adds up every session's own work, so it can be longer.",
		"Idle is wall clock less active time, and utilisation is active time over wall clock.",
		"A silence or a tool call counts as work for at most "+report.Duration(r.IdleThresholdSeconds)+" (--idle-threshold), or the call's own timeout, unless OpenCode never asks for approval of that tool.",
		costKey(&r.Total),
		when(!style.Verbose, "--verbose adds each task's particulars and what was read, presumed and skipped.")))
	return t.out.Flush()
}

func (t *terminal) project(p *report.Project) {
	t.title(p.Name)
	t.summary(p)
	t.change(p)
	t.findings(p.Findings, p.MoreFindings)
	t.sources(p)
	t.runtime(p)
	t.plans(p)
	t.commits(p)
	t.costs(p)
	t.periods(p)
	t.choices(p)
	t.reviews(p)
	t.models(p)
	t.tools(p)
	t.health("Health", p.Health)
	t.worstTurns(p)
	t.setup(p)
	t.agents(p)
	t.carrying(p)
	t.sessions(p)
}

func (t *terminal) summary(p *report.Project) {
	t.fact("Progress", join(dot, progress(p.Progress, p), openTasks(p.Progress)))
	t.fact("", t.r.PeriodNote(p.Summary))
	if p.Sessions == 0 {
		t.fact("Sessions", "none recorded")
		return
	}
	t.fact("Period", period(t.r, &p.Summary))
	t.fact("Work", join(dot, sessionCount(&p.Summary), report.Plural(p.ModelCalls, "model call"), report.Plural(p.ToolCalls, "tool call")))
	t.fact("Cost", join(dot, totalSpent(&p.Summary), costBasis(&p.Summary)))
	t.fact("Tokens", tokens(p.Tokens))
	t.fact("Code", p.Code.Summary())
}

func tokens(t report.Tokens) string {
	buckets := each(tokenBuckets(t), func(b *labelled) string {
		return report.Compact(b.n) + " " + strings.ToLower(report.Label(b.label))
	})
	return join(", ", buckets...) + when(t.CacheRead > 0, dot+report.Percent(t.CacheHitRate())+" cached")
}

// findings explains the top findings in full, and lists the rest.
func (t *terminal) findings(top, rest []report.Finding) {
	if len(top) == 0 {
		return
	}
	t.heading("Findings")
	for i := range top {
		f := &top[i]
		t.finding(i, f, "")
		t.item("     ", plain, join(" ", f.Assumption, when(f.Example.String() != "", "Worst case: "+clipName(f.Example.String())+".")), faint)
		t.item("     ", plain, f.Advice, plain)
	}
	for i := range rest {
		t.finding(len(top)+i, &rest[i], "")
	}
	t.note(when(len(rest) > 0, "No dollar is in two findings, so one may have less at stake than its figures suggest."))
}

func (t *terminal) costs(p *report.Project) {
	roles := newTable("Role", ">Runtime", ">Calls", ">Tokens", ">Cost")
	for _, r := range p.Roles {
		if r.Usage != (report.Usage{}) {
			roles.add(report.Label(r.Role), duration(r.Seconds), report.Number(r.ModelCalls), report.Compact(r.Tokens.Total()), spent(r.Usage))
		}
	}
	if p.UnitemisedCost > 0 {
		roles.add("Titles and reverted turns", "", "", "", report.Money(p.UnitemisedCost))
	}
	t.section("Roles", roles)
	t.section("People", peopleTable(p.People, oneLine))

	branches := newTable("Branch", ">Active", ">Runtime", ">Calls", ">Cost")
	for _, b := range first(p.Branches, topRows) {
		branches.add(cmp.Or(b.Name, "(unknown)"), duration(b.ActiveSeconds), duration(b.Seconds), report.Number(b.ModelCalls), spent(b.Usage))
	}
	t.section("Branches", branches)
	t.note(more(len(p.Branches), topRows, "branch"))
}

func (t *terminal) models(p *report.Project) {
	tab := newTable("Model", ">Calls", ">Errors", ">Retries", ">Latency", ">1st token", ">Tok/s", ">Tokens", ">Cost")
	for i := range p.Models {
		m := &p.Models[i]
		tab.add(m.Name, report.Number(m.ModelCalls), failed(m.Errors, m.ErrorRate), nonzero(m.Retries),
			duration(m.Latency.Median), duration(m.FirstToken.Median), when(m.TokensPerSecond > 0, report.Compact(m.TokensPerSecond)),
			report.Compact(m.Tokens.Total()), spent(m.Usage)).note = describePrices(m)
	}
	t.section("Model calls (median times)", tab)
}

func describePrices(m *report.Model) string { return strings.Join(each(m.ListPrices(), price), "; ") }

func price(p *report.Price) string {
	if p.Free {
		return "free"
	}
	return join(dot, fmt.Sprintf("estimated as %s: $%g in, $%g out per million tokens", p.Listing, p.Input, p.Output), "from "+p.Source)
}

// failed words a count of errors with its rate.
func failed(errors int, rate float64) string {
	return when(errors > 0, report.Number(errors)+" ("+report.Percent(rate)+")")
}
