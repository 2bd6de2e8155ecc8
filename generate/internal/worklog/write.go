package worklog

import (
	"encoding/json"
	"fmt"
	"regexp"
	"time"
)

// The names of a person's files.
const (
	// Extension is not ".log", which many repositories ignore.
	Extension = ".octlog"
	// ProjectFile holds all but the sessions. Those are in a file for each day on which some began.
	ProjectFile = "project" + Extension
)

// IsFileName reports whether [Encode] could give a file this name.
func IsFileName(name string) bool { return name == ProjectFile || dayFile.MatchString(name) }

var dayFile = regexp.MustCompile(`^\d{4}-\d\d-\d\d(?:_\d+)?` + regexp.QuoteMeta(Extension) + `$`)

// fullFile is the size in bytes at which a day's next session starts another file.
const fullFile = 4 << 20

// projectFile is the JSON in [ProjectFile].
type projectFile struct {
	Person string   `json:"person"`
	Files  []string `json:"files"` // of sessions, so that a lost one is noticed
	*Log
}

// Encode returns the files of one person's log, by name. The same log always gives the same bytes.
// It writes whatever text the log holds: see [Log.Protect].
func Encode(log *Log, person string) map[string][]byte {
	files, index := map[string][]byte{}, projectFile{Person: person, Log: log}
	w := rowWriter{texts: map[string]int{}}
	filesOfDay := map[string]int{}
	for i := range log.Sessions {
		w.session(&log.Sessions[i])
		name := dayOf(&log.Sessions[i])
		if i+1 < len(log.Sessions) && dayOf(&log.Sessions[i+1]) == name && len(w.out) < fullFile {
			continue
		}
		if filesOfDay[name]++; filesOfDay[name] > 1 {
			name = fmt.Sprintf("%s_%d", name, filesOfDay[name])
		}
		files[name+Extension], index.Files = frame(w.out), append(index.Files, name+Extension)
		w.out = w.out[:0]
	}
	body, _ := json.MarshalIndent(index, "", "\t") // see asJSON
	files[ProjectFile] = frame(append(body, '\n'))
	return files
}

func dayOf(s *Session) string { return time.UnixMilli(s.Created).UTC().Format(time.DateOnly) }

// session writes a session. Its lines depend on no other session's, so they stay the same when those grow.
func (w *rowWriter) session(s *Session) {
	w.out = append(w.out, '\n')
	w.origin = 0
	clear(w.texts)
	sessionRow.write(w, s)
	for i := range s.Saves {
		saveRow.write(w, &s.Saves[i])
	}
	for i := 1; i < len(s.Purposes); i++ {
		w.out = fmt.Appendf(w.out, "%s %s\n", purposeRow, asJSON(s.Purposes[i]))
	}
	prompts := s.Prompts
	for i := range s.Steps {
		for ; len(prompts) > 0 && prompts[0].At <= s.Steps[i].Start; prompts = prompts[1:] {
			promptRow.write(w, &prompts[0])
		}
		w.step(&s.Steps[i])
	}
	for i := range prompts {
		promptRow.write(w, &prompts[i])
	}
}

// purposeRow begins a line that holds the session's next purpose, as JSON.
const purposeRow = "purpose"

func (w *rowWriter) step(st *Step) {
	stepRow.write(w, st)
	failureRow.write(w, st.Failure)
	instructionsRow.write(w, st.Instructions)
	chargedRow.write(w, st.Billing)
	for i := 0; st.Billing != nil && i < len(st.Billing.Replies); i++ {
		replyRow.write(w, &st.Billing.Replies[i])
	}
	for i := range st.Calls {
		callRow.write(w, &st.Calls[i])
		for j := range st.Calls[i].Edits {
			editRow.write(w, &st.Calls[i].Edits[j])
		}
		failureRow.write(w, st.Calls[i].Failure)
		dispatchRow.write(w, st.Calls[i].Dispatch)
	}
}
