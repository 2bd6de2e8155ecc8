package worklog

import (
	"fmt"
	"strings"

	"octimings/generate/internal/commits"
	"octimings/generate/internal/fact"
)

// sessionReader reads a file of sessions. An empty line begins a session, and each row belongs to
// the latest session, step or call before it.
type sessionReader struct {
	rowReader
	sessions []Session
	// All steps of the file share one array, and so do all calls. Neither ever grows.
	steps []Step
	calls []Call

	session *Session
	step    *Step
	call    *Call
}

// readSessions reads the body of a file.
func readSessions(body string) (sessions []Session, fromLaterRelease bool, err error) {
	steps, calls := countRows(body)
	r := sessionReader{rowReader: rowReader{kept: map[string]string{}}, steps: make([]Step, 0, steps), calls: make([]Call, 0, calls)}
	for number := 2; body != ""; number++ {
		r.line, body, _ = strings.Cut(body, "\n")
		r.at = 0
		if r.readLine(); r.fault != "" {
			return nil, false, damaged(fmt.Sprintf("in line %d, %s", number, r.fault))
		}
	}
	return r.sessions, r.fromLaterRelease, nil
}

// countRows counts the lines that may be steps, and those that may be calls.
func countRows(body string) (steps, calls int) {
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, stepRow.name) {
			steps++
		} else if strings.HasPrefix(line, callRow.name) {
			calls++
		}
	}
	return steps, calls
}

func (r *sessionReader) readLine() {
	switch {
	case r.line == "":
		r.origin, r.texts, r.session, r.step, r.call = 0, r.texts[:0], nil, nil, nil
	case r.line[0] == '"':
		r.addText()
	default:
		r.readRow(r.token())
	}
}

func (r *sessionReader) readRow(name string) {
	switch name {
	case stepRow.name:
		if r.within(r.session != nil) {
			r.step, r.call = stepRow.read(&r.rowReader, extend(&r.session.Steps, &r.steps)), nil
		}
	case callRow.name:
		if r.within(r.step != nil) {
			r.call = callRow.read(&r.rowReader, extend(&r.step.Calls, &r.calls))
		}
	case sessionRow.name:
		r.sessions = append(r.sessions, Session{Purposes: []Purpose{{}}})
		r.session, r.step, r.call = sessionRow.read(&r.rowReader, &r.sessions[len(r.sessions)-1]), nil, nil
	case saveRow.name:
		if r.within(r.session != nil) {
			r.session.Saves = append(r.session.Saves, *saveRow.read(&r.rowReader, &SaveRecord{}))
		}
	case promptRow.name:
		if r.within(r.session != nil) {
			r.session.Prompts = append(r.session.Prompts, *promptRow.read(&r.rowReader, &fact.Prompt{}))
		}
	case purposeRow:
		if r.within(r.session != nil) {
			r.readPurpose()
		}
	case editRow.name:
		if r.within(r.call != nil) {
			r.call.Edits = append(r.call.Edits, commits.Edit{})
			editRow.read(&r.rowReader, &r.call.Edits[len(r.call.Edits)-1])
		}
	case dispatchRow.name:
		if r.within(r.call != nil) {
			r.call.Dispatch = dispatchRow.read(&r.rowReader, &fact.Dispatch{})
		}
	case failureRow.name:
		if failure := failureRow.read(&r.rowReader, &fact.Failure{}); r.call != nil {
			r.call.Failure = failure
		} else if r.within(r.step != nil) {
			r.step.Failure = failure
		}
	case instructionsRow.name:
		if r.within(r.step != nil) {
			r.step.Instructions = instructionsRow.read(&r.rowReader, &fact.Instructions{})
		}
	case chargedRow.name:
		if r.within(r.step != nil) {
			r.step.Billing = chargedRow.read(&r.rowReader, &fact.Billing{})
		}
	case replyRow.name:
		if r.within(r.step != nil && r.step.Billing != nil) {
			r.step.Billing.Replies = append(r.step.Billing.Replies, *replyRow.read(&r.rowReader, &fact.Tokens{}))
		}
	default:
		r.fromLaterRelease = true
	}
}

// within fails unless there is something for the row to belong to.
func (r *sessionReader) within(hasOwner bool) bool {
	if !hasOwner {
		r.fail("a row belongs to nothing")
	}
	return hasOwner
}

// extend adds an element to a list that lies at the end of a shared array, and returns that element.
func extend[T any](list, shared *[]T) *T {
	end := len(*shared) + 1
	*shared = (*shared)[:end]
	*list = (*shared)[end-1-len(*list) : end : end]
	return &(*shared)[end-1]
}

func (r *sessionReader) readPurpose() {
	var purpose Purpose
	later, err := readJSON([]byte(r.line[r.at:]), &purpose)
	if err != nil {
		r.fail(err.Error())
	}
	r.session.Purposes, r.fromLaterRelease = append(r.session.Purposes, purpose), r.fromLaterRelease || later
}
