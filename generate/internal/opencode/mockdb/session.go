package mockdb

import (
	"cmp"
	"strings"
	"time"
)

// Session is a conversation with a clock of its own, which each method advances.
// A script may set any field; set ID, Directory and Created before the first message.
type Session struct {
	ID          string
	ParentID    string
	Title       string
	Directory   string
	Agent       string    // of the messages that follow
	Model       string    // provider/id, of the messages that follow
	Effort      string    // the model's variant, in the messages that follow
	FirstTokens bool      // record the time of each first token, as later releases of 2.x do
	Observed    bool      // the plugin sees the messages that follow
	Version     string    // OpenCode's; empty means 1.19.5 or 2.2.5
	Schema      Schema    // where the messages that follow go; Both writes a 1.x row and its 2.x copy
	Created     time.Time // set it after the time of the messages to make them a fork's copies
	Now         time.Time // when the next message begins
	Cost        float64   // the session's own counter; add to it for calls that leave no row

	db       *DB
	project  *Project
	tokens   Tokens
	written  Schema // the tables that hold its messages
	unsaved  bool
	updated  time.Time
	turn     turn
	reverted bool
	messages int
	seq      int // of its latest 2.x row
}

// turn is the latest prompt.
type turn struct {
	id      string
	at      time.Time
	seq     int
	counter float64 // the session's cost before it
}

// Idle lets time pass with nothing recorded.
func (s *Session) Idle(d time.Duration) *Session {
	s.Now = s.Now.Add(d)
	return s
}

// Prompt adds a message from the person, or from the agent that dispatched the session.
func (s *Session) Prompt(text string) *Session {
	return s.user(text, false)
}

// Notice adds a message from OpenCode itself, such as the result of a background subagent.
func (s *Session) Notice(text string) *Session {
	return s.user(text, true)
}

func (s *Session) user(text string, synthetic bool) *Session {
	if s.reverted {
		s.dropTurn()
	}
	id := s.nextMessage(s.Now)
	s.note("prompt", s.Now.UnixMilli(), object{"message": id})
	s.turn = turn{id: id, at: s.Now, seq: s.seq + 1, counter: s.Cost}
	if s.Schema&V1 != 0 {
		s.userV1(id, partV1{Type: "text", Text: text, Synthetic: synthetic})
	}
	if s.Schema&V2 != 0 {
		s.userV2(id, text, synthetic)
	}
	s.reach(s.Now)
	return s
}

// Compact adds an automatic compaction: a model call whose text is the summary.
func (s *Session) Compact(step Step) *Session {
	request := s.nextMessage(s.Now)
	r := s.play(step)
	if s.Schema&V1 != 0 {
		s.userV1(request, partV1{Type: "compaction", Auto: true})
		s.assistantV1(r, request, "compaction")
	}
	if s.Schema&V2 != 0 {
		s.compactionV2(r)
	}
	s.count(r)
	return s
}

// Revert undoes the latest turn. As in OpenCode, its rows stay until the next prompt.
func (s *Session) Revert() *Session {
	s.reverted, s.unsaved = true, true
	return s
}

// Delete removes the session and its subagents. The ids of other sessions are not affected.
func (s *Session) Delete() {
	for _, child := range s.db.sessions {
		if child.ParentID == s.ID {
			child.Delete()
		}
	}
	if s.db.schema&V1 != 0 {
		s.db.Exec("DELETE FROM part WHERE session_id = ?", s.ID)
		s.db.Exec("DELETE FROM message WHERE session_id = ?", s.ID)
		s.db.Exec("DELETE FROM session WHERE id = ?", s.ID)
	}
	if s.db.schema&V2 != 0 {
		s.db.Exec("DELETE FROM session_message WHERE session_id = ?", s.ID)
		s.db.Exec("DELETE FROM session_v2 WHERE id = ?", s.ID)
	}
}

// dropTurn deletes the reverted turn. The counter of 2.x keeps what it cost.
func (s *Session) dropTurn() {
	s.reverted = false
	s.note("revert", s.Now.UnixMilli(), object{"message": s.turn.id})
	if s.written&V1 != 0 {
		for _, table := range []string{"part", "message"} {
			s.db.Exec("DELETE FROM "+table+" WHERE session_id = ? AND time_created >= ?", s.ID, s.turn.at.UnixMilli())
		}
		s.Cost = s.turn.counter
	}
	s.db.Exec("DELETE FROM session_message WHERE session_id = ? AND seq >= ?", s.ID, s.turn.seq)
}

func (s *Session) nextMessage(at time.Time) string {
	s.messages++
	s.written |= s.Schema
	return newID("msg", stamp(at, 1+s.messages%4000), s.ID, s.messages)
}

// reach moves the clock to the end of a message.
func (s *Session) reach(at time.Time) {
	s.Now, s.updated, s.unsaved = at, at, true
}

// save stores the session's own row, in each schema that holds its messages.
func (s *Session) save() {
	if !s.unsaved {
		return
	}
	s.unsaved = false
	written := cmp.Or(s.written, s.Schema)
	version, title := "2.2.5", s.Title
	if written&V1 != 0 {
		version = "1.19.5"
		if s.ParentID != "" {
			title += " (@" + s.Agent + " subagent)"
		}
	}
	var parent, revert any
	if s.ParentID != "" {
		parent = s.ParentID
	}
	if s.reverted {
		revert = s.db.json(object{"messageID": s.turn.id})
	}
	const columns = ` (id, project_id, parent_id, slug, directory, path, title, version, revert, agent, model, cost,
		tokens_input, tokens_output, tokens_reasoning, tokens_cache_read, tokens_cache_write, time_created, time_updated)`
	row := []any{
		s.ID, s.project.ID, parent, "calm-harbor", s.Directory, "", title, cmp.Or(s.Version, version), revert,
		s.Agent, s.db.json(s.model()), s.Cost,
		s.tokens.Input, s.tokens.Output, s.tokens.Reasoning, s.tokens.CacheRead, s.tokens.CacheWrite,
		s.Created.UnixMilli(), max(s.Created.UnixMilli(), s.updated.UnixMilli()),
	}
	if written&V1 != 0 {
		s.db.put("session"+columns, row...)
	}
	if written&V2 != 0 {
		s.db.put("session_v2"+columns, row...)
	}
}

type object = map[string]any

type modelRef struct {
	ID       string `json:"id"`
	Provider string `json:"providerID"`
	Variant  string `json:"variant"`
}

func (s *Session) model() modelRef {
	provider, id, _ := strings.Cut(s.Model, "/")
	return modelRef{ID: id, Provider: provider, Variant: cmp.Or(s.Effort, "default")}
}
