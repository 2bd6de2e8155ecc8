package report

// Health is the mean of some turns' scores.
type Health struct {
	Score   float64  `json:"score"` // 0 to 100
	Turns   int      `json:"turns"`
	Signals []Signal `json:"signals"` // errors, revert, retries, tools, steps
}

// Signal is one part of a health score.
type Signal struct {
	Name string  `json:"name" text:"fixed"` // see [Label] and [Meaning]
	Max  float64 `json:"max"`
	// Points is the mean over the turns that could show the signal. It is nil
	// when none could, and reads "not recorded".
	Points *float64 `json:"points"`
	Turns  int      `json:"turns"`
}

// Performance is how some sessions went.
type Performance struct {
	Sessions int `json:"sessions"`
	Usage
	Health     *Health `json:"health"`
	MeanCost   float64 `json:"mean_cost"`   // per session, recorded plus estimated
	MeanTokens float64 `json:"mean_tokens"` // per session
	ErrorRate  float64 `json:"error_rate"`  // failed model and tool calls over all of them
}

// Agent is the work of one agent.
type Agent struct {
	Name string `json:"name" text:"name:agent"`
	Performance
	Models   []AgentModel `json:"models"`
	Versions []Version    `json:"versions"` // oldest first; none for a built-in agent
	Tools    []Tool       `json:"tools"`
	// BeforeDefinition is its work before its first version, and UnknownVersion that under a version which is lost. Either may be nil.
	BeforeDefinition *Performance `json:"before_definition"`
	UnknownVersion   *Performance `json:"unknown_version"`
}

// AgentModel is the work of one agent on one model.
type AgentModel struct {
	Model string `json:"model" text:"name:model"`
	Performance
}

// Version is one definition of an agent, and the work done under it.
type Version struct {
	Hash   string `json:"hash" text:"hash"` // of its content
	Date   Time   `json:"date"`
	Commit string `json:"commit" text:"commit"`  // empty if uncommitted or global
	File   string `json:"file" text:"name:file"` // empty if global
	Diff   string `json:"diff,omitempty" text:"detail"`
	Performance
	Tools []Tool `json:"tools"`
	// Differences compare it with the last earlier version that had sessions, or with the work before the first.
	Differences []Difference `json:"differences"`
}

// Difference compares a figure of [Performance] before and after a change of version.
type Difference struct {
	Metric         string  `json:"metric" text:"fixed"` // health, cost, tokens or error_rate
	Before         float64 `json:"before"`
	After          float64 `json:"after"`
	Change         float64 `json:"change"` // after less before
	SessionsBefore int     `json:"sessions_before"`
	SessionsAfter  int     `json:"sessions_after"`
	Verdict        string  `json:"verdict" text:"fixed"` // better, worse, no_clear_change or too_few_sessions
}

// Model is the calls to one model.
type Model struct {
	Name string `json:"name" text:"name:model"` // provider/id
	Usage
	Errors          int     `json:"errors"` // aborts are not errors
	ErrorRate       float64 `json:"error_rate"`
	Retries         int     `json:"retries"` // at least this many
	Latency         Spread  `json:"latency"` // request to end of reply
	FirstToken      Spread  `json:"first_token"`
	TokensPerSecond float64 `json:"tokens_per_second"` // generated, after the first token
	Price           *Price  `json:"price"`             // what estimates used; nil if none was needed or known
	// OtherPrices are the further prices that estimates used, if sessions were saved with different ones.
	OtherPrices []Price `json:"other_prices,omitempty"`
}

// ListPrices returns every price that estimates for the model used.
func (m *Model) ListPrices() []Price {
	if m.Price == nil {
		return nil
	}
	return append([]Price{*m.Price}, m.OtherPrices...)
}

// Price is a list price in US dollars per million tokens, before context tiers.
type Price struct {
	Source     string  `json:"source" text:"fixed"`
	Listing    string  `json:"listing" text:"name:model"` // the provider/id it is listed under
	Free       bool    `json:"free"`
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cache_read"`
	CacheWrite float64 `json:"cache_write"`
}

// Spread summarises some durations. All are zero without samples.
type Spread struct {
	Samples int     `json:"samples"`
	Mean    float64 `json:"mean_seconds"`
	Median  float64 `json:"median_seconds"`
	P95     float64 `json:"p95_seconds"`
}
