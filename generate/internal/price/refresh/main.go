// Refresh renews the built-in price table from a models.json, such as OpenCode's cache.
// From the root of the repository:
//
//	go run ./generate/internal/price/refresh ~/.cache/opencode/models.json
//
// It keeps the providers that the table has, and dates the table by the file's time.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"octimings/generate/internal/price"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./generate/internal/price/refresh MODELS.json")
		os.Exit(2)
	}
	if err := refresh(os.Args[1], "generate/internal/price/builtin"); err != nil {
		fmt.Fprintln(os.Stderr, "refresh:", err)
		os.Exit(1)
	}
}

type catalogue map[string]struct {
	Models map[string]struct {
		Cost json.RawMessage `json:"cost"`
	} `json:"models"`
}

func read(path string) (c catalogue, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// refresh rewrites the table in dir, one model a line. A model that source has
// dropped keeps its last price, because old sessions still name it.
func refresh(source, dir string) error {
	target := filepath.Join(dir, "prices.json")
	table, err := read(target)
	if err != nil {
		return err
	}
	fresh, err := read(source)
	if err != nil {
		return err
	}
	info, err := os.Stat(source)
	if err != nil {
		return err
	}

	var providers []string
	renewed := 0
	for _, provider := range slices.Sorted(maps.Keys(table)) {
		models := table[provider].Models
		for id, model := range fresh[provider].Models {
			if model.Cost != nil {
				models[id] = model
				renewed++
			}
		}
		var lines []string
		for _, id := range slices.Sorted(maps.Keys(models)) {
			var cost bytes.Buffer
			if err := json.Compact(&cost, models[id].Cost); err != nil {
				return err
			}
			lines = append(lines, fmt.Sprintf(`  %q: {"cost": %s}`, id, spaced.Replace(cost.String())))
		}
		providers = append(providers, fmt.Sprintf(" %q: {\"models\": {\n%s\n }}", provider, strings.Join(lines, ",\n")))
	}
	if renewed == 0 {
		return fmt.Errorf("%s prices none of the table's providers; is it a models.json?", source)
	}
	data := []byte("{\n" + strings.Join(providers, ",\n") + "\n}\n")
	if _, err := price.Parse(source, data); err != nil {
		return err
	}
	date := info.ModTime().UTC().Format("January 2006\n")
	return errors.Join(os.WriteFile(target, data, 0o644), os.WriteFile(filepath.Join(dir, "date.txt"), []byte(date), 0o644))
}

var spaced = strings.NewReplacer(`":`, `": `, `,"`, `, "`, `},{`, `}, {`)
