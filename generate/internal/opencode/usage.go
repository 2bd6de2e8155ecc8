package opencode

import (
	"slices"
	"strconv"
	"strings"

	"octimings/generate/internal/fact"
)

// usage is a reply's tokens and cost as recorded.
type usage struct {
	fact.Tokens
	total int64
	cost  float64
}

// No single call has more tokens or costs more dollars than these.
const (
	maxTokens = 1e10
	maxCost   = 1e6
)

func (d *draft) usage(v data) usage {
	count := func(in data, key string) int64 { return int64(d.number(in, key, maxTokens)) }
	tokens := d.object(v, "tokens")
	cache := tokens.get("cache")
	signed := func(key string) int64 {
		if n := tokens.GetFloat64(key); n != 0 && n >= -maxTokens && n <= maxTokens {
			return int64(n)
		}
		return count(tokens, key)
	}
	u := usage{total: count(tokens, "total"), cost: d.number(v, "cost", maxCost), Tokens: fact.Tokens{
		Input: signed("input"), Output: signed("output"), Reasoning: count(tokens, "reasoning"),
		CacheRead: count(cache, "read"), CacheWrite: count(cache, "write")}}
	var known bool
	if u.Tokens, known = rightNegatives(u.Tokens, u.total, d.header.version); !known {
		d.damage.Repaired++
	}
	return u
}

// settleUsage gives a step disjoint token counts, and notes what its cost was computed on.
func (m *message) settleUsage() {
	step := &m.step
	step.Cost = m.usage.cost
	replies := []usage{m.usage}
	if len(m.replies) > 1 { // the message keeps only the last reply's tokens
		replies = m.replies
	}
	var charged fact.Tokens
	var each []fact.Tokens
	for _, reply := range replies {
		t := disjoint(reply.Tokens, reply.total, m.from.version, step.Model.Provider)
		charged, step.Tokens = charged.Plus(reply.Tokens), step.Tokens.Plus(t)
		if len(replies) > 1 {
			each = append(each, t)
		}
	}
	if each != nil || charged != step.Tokens {
		step.Billing = &fact.Billing{Replies: each, Charged: charged}
	}
}

// disjoint undoes the double counts of old versions.
func disjoint(t fact.Tokens, total int64, version, provider string) fact.Tokens {
	// In 1.3.4 and 1.3.5 the input of Anthropic's models includes the cache.
	cache := t.CacheRead + t.CacheWrite
	if t.Input >= cache && (version == "1.3.4" || version == "1.3.5" || total == t.Input+t.Output) && containsAny(provider, "anthropic", "bedrock") {
		t.Input -= cache
	}
	// Through 1.3.15 output includes reasoning, which the total then lacks.
	if t.Reasoning > 0 && total == t.Input+t.Output+cache {
		t.Output = max(0, t.Output-t.Reasoning)
	}
	return t
}

// unitemised is what a 2.x session's counter holds beyond the rows it covers:
// title calls, and reverted turns that the plugin did not note.
func (d *draft) unitemised(messages []*message, headers []header) float64 {
	i := slices.IndexFunc(headers, func(h header) bool { return h.inline })
	if i < 0 || headers[i].cost > maxCost {
		return 0
	}
	const rounding = 1e-7
	rest := headers[i].cost
	var uncopied []*message
	upgraded := false
	for _, m := range messages {
		upgraded = upgraded || m.from.inline && m.isStep()
		switch {
		case headers[i].nativeFork && m.created < d.created:
		case m.from.inline || m.migrated:
			rest -= m.step.Cost
		case m.step.Reverted: // 1.x takes a reverted step out of its counter
		case !upgraded && m.step.Cost > 0:
			uncopied = append(uncopied, m)
		}
	}
	// The counter covers a 1.x row that the upgrade left out, but not 1.x work
	// after it. Nothing marks that moment, except that the counter runs out.
	for _, m := range uncopied {
		if m.step.Cost > rest+rounding {
			break
		}
		rest -= m.step.Cost
	}
	if rest < rounding {
		return 0
	}
	return rest
}

// versionBefore reports whether a version such as "1.14.48" is a release older than the given one.
func versionBefore(version string, limit ...int) bool {
	for field := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(field)
		if err != nil || len(limit) == 0 {
			return false
		}
		if n != limit[0] {
			return n < limit[0] && version[0] != '0' // 0.0.0 leads the versions of previews
		}
		limit = limit[1:]
	}
	return false
}
