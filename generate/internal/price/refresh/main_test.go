package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestRefresh(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write("prices.json", `{"acme":{"models":{"old":{"cost":{"input":1}},"kept":{"cost":{"input":2}}}}}`)
	source := write("models.json", `{"acme":{"models":{"old":{"name":"Old","cost":{"input":3,"output":4}},"bare":{}}},
		"other":{"models":{"x":{"cost":{"input":9}}}}}`)
	march := time.Date(2027, 3, 15, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(source, march, march); err != nil {
		t.Fatal(err)
	}
	if err := refresh(source, dir); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{`{}`, `{"acme":{"models":{"old":{"cost":{"input":-1}}}}}`} {
		if refresh(write("bad.json", bad), dir) == nil {
			t.Errorf("accepted %s", bad)
		}
	}
	for name, want := range map[string]string{"date.txt": "March 2027\n", "prices.json": `{
 "acme": {"models": {
  "kept": {"cost": {"input": 2}},
  "old": {"cost": {"input": 3, "output": 4}}
 }}
}
`} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds\n%s", name, got)
		}
	}
}
