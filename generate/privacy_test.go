package generate_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
	"octimings/generate/internal/opencode/mockdb"
)

// Each text of the input holds a marker, "zz" and the name of its field. These
// lists say which level lets each through; any other marker may show at none.
var (
	shownByDefault = strings.Fields("agent branch file job model plan plantitle project provider session tasktitle tool")
	shownInDetail  = strings.Fields("agentfile command ledgernote modelerror pattern plantext toolerror")
)

// markedProject writes a repository and a database in which all text is marked.
func markedProject(t *testing.T, schema mockdb.Schema) (database, dir string) {
	box := gittest.New(t)
	const (
		checkout = "zzparent/zzproject"
		plan     = "docs/superpowers/plans/2026-12-07-zzplan.md"
		secrets  = " /home/zzhome/notes sk-zzkey-0123456789abcdefghij https://opncd.ai/s/zzlink zzmail@example.com zzhost.example.internal password zzpass"
	)
	dir = box.Path(checkout)
	box.Init(checkout)
	box.Git(checkout, "checkout", "-b", "zzbranch")
	box.Git(checkout, "remote", "add", "origin", "https://zzuser@example.com/zzremote")
	box.Commit(checkout, ".opencode/agents/zzagent.md", "first\n")
	box.Commit(checkout, ".opencode/agents/zzagent.md", "zzagentfile"+secrets+"\n")
	box.Commit(checkout, "opencode.json", `{"provider": {"acme": {"options": {"apiKey": "zzconfig"}}}, "agent": {"build": {"temperature": 0}}}`)
	assigned := strings.Replace(secrets, "password ", "password=", 1) // a committed title keeps a word after "password"
	box.Commit(checkout, plan, "# zzplantitle"+assigned+"\n\n### Task 1: zztasktitle"+assigned+"\n\nzzplantext"+secrets+"\n")
	box.Write(checkout+"/.superpowers/sdd/2026-12-07-zzplan/progress.md", "# SDD ledger — plan: "+plan+"\nTask 1: complete (zzledgernote"+secrets+")\n")
	box.Write(checkout+"/.superpowers/sdd/2026-12-07-zzplan/task-1-brief.md", "zzbrief")

	return mockdb.Temp(t, schema, func(db *mockdb.DB) {
		s := db.Project(dir).Session("zzsession" + secrets)
		s.Agent, s.Model = "zzagent", "zzprovider/zzmodel"
		s.Prompt("zzprompt").Notice("zznotice").Step(mockdb.Step{Think: time.Second, Write: time.Second, Reasoning: "zzreasoning", Text: "zzreply",
			Tokens: mockdb.Tokens{Input: 1}, Calls: []mockdb.Call{
				mockdb.Read(dir+"/"+plan, "zzoutput"),
				mockdb.Read(dir+"/src/zzfile.go", "zzoutput"),
				mockdb.Read(box.Path("zzparent/zzoutside.txt"), "zzoutput"),
				{Tool: "bash", Input: mockdb.Input{"command": "git zzcommand" + secrets + " <<EOF\nzzheredoc\nEOF", "description": "zzpurpose"}, Output: "zzoutput"},
				{Tool: "grep", Input: mockdb.Input{"pattern": "zzpattern" + secrets, "path": "/srv/zzsearched"}},
				{Tool: "write", Input: mockdb.Input{"filePath": dir + "/zzwritten.go", "content": "zzcontent"}},
				{Tool: "edit", Input: mockdb.Input{"filePath": dir + "/a.go", "oldString": "zzold", "newString": "zznew"}, Error: "zztoolerror" + secrets + "\nzzquoted"},
				{Tool: "todowrite", Input: mockdb.Input{"todos": []any{mockdb.Input{"content": "zztodo", "status": "pending"}}}},
				{Tool: "question", Input: mockdb.Input{"questions": "zzquestion"}, Output: "zzanswer"},
				{Tool: "webfetch", Input: mockdb.Input{"url": "https://example.com/zzurl"}},
				{Tool: "zztool", Input: mockdb.Input{"query": "zzargument", "command": "zzargument", "pattern": "zzargument"}},
				{Subagent: &mockdb.Subagent{Description: "Implement Task 1: zzjob" + secrets, Prompt: "zzdispatchprompt",
					Run: func(s *mockdb.Session) { s.Step(mockdb.Step{Text: "zzreply"}) }}},
			}})
		s.Step(mockdb.Step{Error: "zzmodelerror" + secrets}).Compact(mockdb.Step{Text: "zzsummary"})
		table := map[mockdb.Schema]string{mockdb.V1: "session", mockdb.V2: "session_v2"}[schema]
		db.Exec("UPDATE " + table + ` SET slug = 'zzslug', share_url = 'https://opncd.ai/s/zzshare', summary_diffs = '["zzdiffs"]', permission = '"zzpermission"'`)
		db.Exec("UPDATE project SET name = 'zzname', commands = 'zzcommands'")
	}), dir
}

var (
	marker = regexp.MustCompile(`(?i)\bzz([a-z]{3,})`)
	packed = regexp.MustCompile(`H4sI[A-Za-z0-9+/]{40,}=*`)
)

// markersIn lists the markers in the names and contents of the files under a folder, compressed ones included.
func markersIn(t *testing.T, dir string) map[string]bool {
	found := map[string]bool{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		data = packed.ReplaceAllFunc(data, func(run []byte) []byte {
			unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(run)))
			if err != nil {
				t.Fatal(err)
			}
			text, _ := io.ReadAll(unpacked)
			return text
		})
		for _, match := range marker.FindAllStringSubmatch(name+" "+string(data), -1) {
			found[strings.ToLower(match[1])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEachLevelShowsOnlyItsTexts(t *testing.T) {
	for _, schema := range []mockdb.Schema{mockdb.V1, mockdb.V2} {
		database, dir := markedProject(t, schema)
		for level, want := range map[string][]string{"redact": nil, "default": shownByDefault, "details": slices.Concat(shownByDefault, shownInDetail)} {
			out := t.TempDir()
			for _, format := range generate.FormatNames() {
				var messages strings.Builder
				err := generate.Run(t.Context(), generate.Options{Databases: []string{database}, Dirs: []string{dir}, Format: format,
					Out: filepath.Join(out, format), Redact: level == "redact", Details: level == "details", Branch: "zzbranch", Verbose: true,
					Zone: time.UTC, IdleThreshold: time.Minute, Stdout: &messages, Stderr: io.Discard})
				if err == nil {
					err = os.WriteFile(filepath.Join(out, format+".stdout"), []byte(messages.String()), 0o600)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			if got := slices.Sorted(maps.Keys(markersIn(t, out))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Errorf("schema %d, %s shows %v, want %v", schema, level, got, want)
			}
		}
	}
}
