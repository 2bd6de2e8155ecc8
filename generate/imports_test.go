package generate_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

// The stages of docs/architecture.md, each with the packages of ours that it may import.
// Names are relative to generate/internal, or else to the module.
var mayImport = map[string][]string{
	"fact":     {},
	"sdd/term": {},
	"price":    {},
	"history":  {"fact"},
	"opencode": {"fact", "history", "sdd/shell"},
	"place":    {"commits", "namekey", "fact", "history", "worklog", "opencode", "project", "checkout", "sdd", "sdd/shell", "sdd/term"},
	"namekey":  {},
	"commits":  {"namekey"},
	"textwalk": {},
	"worklog":  {"commits", "namekey", "textwalk", "fact", "price", "report", "sdd/identity", "sdd/term"},
	"timeline": {"fact", "worklog"},
	"measure":  {"commits", "namekey", "fact", "worklog", "timeline", "price", "report", "sdd/term"},
	"report":   {"namekey", "fact", "sdd/term"},
	"export":   {"report"},
	"site":     {"report", "export", "assets", "templates"},
}

// pure lists the stages that touch neither the disk, nor git, nor the network.
var pure = []string{"commits", "namekey", "textwalk", "fact", "sdd/term", "price", "history", "worklog", "timeline", "measure", "report", "export", "site"}

var impure = []string{"os", "os/exec", "net", "net/http", "database/sql"}

func TestStagesImportOnlyWhatTheyMayKnow(t *testing.T) {
	for stage, allowed := range mayImport {
		dir := "internal/" + stage
		if strings.HasPrefix(stage, "sdd") {
			dir = "../" + stage
		}
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			name, ours := strings.CutPrefix(path, "octimings/")
			name = strings.TrimPrefix(name, "generate/internal/")
			if ours && !slices.Contains(allowed, name) || slices.Contains(pure, stage) && slices.Contains(impure, path) {
				t.Errorf("%s imports %s", stage, path)
			}
		}
	}
}
