package worklog

import (
	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
)

// These tables are the format of a file of sessions. Each line names a letter, and the field that it holds.
// A letter is never given another meaning, since saved logs must go on reading. docs/log.md lists them too.

var sessionRow = newTable("session",
	origin('t', func(s *Session) *int64 { return &s.Created }),
	text('i', "id", func(s *Session) *string { return &s.ID }),
	text('p', "id", func(s *Session) *string { return &s.ParentID }),
	text('h', "id", func(s *Session) *string { return &s.HeirID }),
	text('n', "name:Session", func(s *Session) *string { return &s.Title }),
	moment('u', func(s *Session) *int64 { return &s.TitleAsOf }),
	text('a', "name:agent", func(s *Session) *string { return &s.Agent }),
	flag('F', func(s *Session) *bool { return &s.Fork }),
	moment('r', func(s *Session) *int64 { return &s.RevertedFrom }),
	moment('d', func(s *Session) *int64 { return &s.IdleAt }),
	dollars('c', func(s *Session) *float64 { return &s.Unitemised }),
	tally('m', fact.MessageRoles, func(s *Session) *map[string]int { return &s.Messages }),
	tally('q', fact.PartTypes[:], func(s *Session) *map[string]int { return &s.Parts }),
)

var promptRow = newTable("prompt",
	origin('t', func(p *fact.Prompt) *int64 { return &p.At }),
	count('b', func(p *fact.Prompt) *int32 { return &p.Bytes }),
	flag('S', func(p *fact.Prompt) *bool { return &p.Synthetic }),
	flag('P', func(p *fact.Prompt) *bool { return &p.Passive }),
)

var stepRow = newTable("step", append(tokens(func(s *Step) *fact.Tokens { return &s.Tokens }),
	origin('t', func(s *Step) *int64 { return &s.Start }),
	moment('f', func(s *Step) *int64 { return &s.FirstToken }),
	moment('y', func(s *Step) *int64 { return &s.Replied }),
	moment('e', func(s *Step) *int64 { return &s.End }),
	spans('h', func(s *Step) *[]fact.Span { return &s.Thinking }),
	moments('k', func(s *Step) *[]int64 { return &s.Marks }),
	text('a', "name:agent", func(s *Step) *string { return &s.Agent }),
	model('m', func(s *Step) *fact.Model { return &s.Model }),
	text('n', "name:Effort", func(s *Step) *string { return &s.Effort }),
	choice('x', fact.Crashed, func(s *Step) *fact.Outcome { return &s.Outcome }),
	count('q', func(s *Step) *int32 { return &s.Retries }),
	dollars('c', func(s *Step) *float64 { return &s.Cost }),
	text('b', "name:branch", func(s *Step) *string { return &s.Branch }),
	moment('u', func(s *Step) *int64 { return &s.BranchAsOf }),
	hashes('d', func(s *Step) *[]string { return &s.OtherBranchKeys }),
	count('p', func(s *Step) *int32 { return &s.Purpose }),
	number('v', UnknownVersion, func(s *Step) *int32 { return &s.AgentVersion }),
	flag('C', func(s *Step) *bool { return &s.Compaction }),
	flag('P', func(s *Step) *bool { return &s.ByPerson }),
	flag('O', func(s *Step) *bool { return &s.Observed }),
	flag('R', func(s *Step) *bool { return &s.Reverted }),
	flag('S', func(s *Step) *bool { return &s.RetriesShown }),
)...)

var callRow = newTable("call",
	text('n', "name:tool", func(c *Call) *string { return &c.Tool }),
	choice('k', fact.LastToolKind, func(c *Call) *fact.ToolKind { return &c.Kind }),
	moment('t', func(c *Call) *int64 { return &c.Start }),
	moment('e', func(c *Call) *int64 { return &c.End }),
	moment('u', func(c *Call) *int64 { return &c.Approval.Start }),
	moment('v', func(c *Call) *int64 { return &c.Approval.End }),
	count('l', func(c *Call) *int64 { return &c.Timeout }),
	choice('x', fact.Crashed, func(c *Call) *fact.Outcome { return &c.Outcome }),
	count('b', func(c *Call) *int32 { return &c.OutputBytes }),
	summedLines('a', func(e *commits.Edit) *int32 { return &e.Added }),
	summedLines('r', func(e *commits.Edit) *int32 { return &e.Removed }),
	text('f', "name:file", func(c *Call) *string { return &c.File }),
	text('s', "detail", func(c *Call) *string { return &c.Subject }),
	text('j', "name:skill", func(c *Call) *string { return &c.Skill }),
	text('h', "hash", func(c *Call) *string { return &c.SkillHash }),
	count('p', func(c *Call) *int32 { return &c.Purpose }),
	flag('U', func(c *Call) *bool { return &c.Unprompted }),
)

var dispatchRow = newTable("dispatch",
	text('i', "id", func(d *fact.Dispatch) *string { return &d.CallID }),
	text('d', "name:Session", func(d *fact.Dispatch) *string { return &d.Description }),
	text('a', "name:agent", func(d *fact.Dispatch) *string { return &d.Agent }),
	text('c', "id", func(d *fact.Dispatch) *string { return &d.Child }),
	moment('t', func(d *fact.Dispatch) *int64 { return &d.Asked }),
	flag('B', func(d *fact.Dispatch) *bool { return &d.Background }),
)

var failureRow = newTable("failure",
	word('k', fact.FailureKinds, func(f *fact.Failure) *string { return &f.Kind }),
	text('m', "detail", func(f *fact.Failure) *string { return &f.Message }),
)

var instructionsRow = newTable("instructions",
	count('b', func(i *fact.Instructions) *int32 { return &i.SystemBytes }),
	text('s', "hash", func(i *fact.Instructions) *string { return &i.SystemHash }),
	text('a', "hash", func(i *fact.Instructions) *string { return &i.AgentHash }),
)

var (
	chargedRow = newTable("charged", tokens(func(b *fact.Billing) *fact.Tokens { return &b.Charged })...)
	replyRow   = newTable("reply", tokens(func(t *fact.Tokens) *fact.Tokens { return t })...)
)

func tokens[T any](field func(*T) *fact.Tokens) []column[T] {
	return []column[T]{
		count('i', func(row *T) *int64 { return &field(row).Input }),
		count('o', func(row *T) *int64 { return &field(row).Output }),
		count('g', func(row *T) *int64 { return &field(row).Reasoning }),
		count('r', func(row *T) *int64 { return &field(row).CacheRead }),
		count('w', func(row *T) *int64 { return &field(row).CacheWrite }),
	}
}
