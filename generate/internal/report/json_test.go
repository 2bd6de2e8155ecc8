package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// missing lists what of a stored JSON value is absent from, or different in, another.
func missing(path string, stored, got any) (paths []string) {
	switch stored := stored.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range stored {
			paths = append(paths, missing(path+"."+key, value, object[key])...)
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(stored) {
			return []string{path}
		}
		for i, value := range stored {
			paths = append(paths, missing(fmt.Sprintf("%s[%d]", path, i), value, list[i])...)
		}
	default:
		if stored != got {
			return []string{path}
		}
	}
	return paths
}

// The sample is a stored report: it must never be edited or made again.
func TestVersion1OpensWhole(t *testing.T) {
	sample, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	redirected, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(sample) // as Windows PowerShell saves output
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{sample, redirected} {
		r, err := Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		var again bytes.Buffer
		var stored, got any
		if r.Encode(&again) != nil || json.Unmarshal(sample, &stored) != nil || json.Unmarshal(again.Bytes(), &got) != nil {
			t.Fatal("the report does not encode as JSON")
		}
		if lost := missing("", stored, got); len(lost) > 0 {
			t.Errorf("lost %v", lost)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for data, want := range map[string]string{
		`{"schema": 2, "projects": 7}`:      "upgrade octimings",
		`{"name": "a package"}`:             "not a report.json",
		`{"schema": 1, "proj`:               "not a report.json",
		`{"schema": 1, "projects": [null]}`: "damaged",
		`{"schema": 1, "projects": 7}`:      "damaged",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode(%s) = %v, want %q", data, err, want)
		}
	}
}
