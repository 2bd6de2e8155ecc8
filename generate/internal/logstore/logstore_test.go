package logstore

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/worklog"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newAlias(name string) worklog.Person {
	return worklog.Person{ID: worklog.AliasID(name)}.WithName(name, 2)
}

// add saves a session of the first day of 1970, and reports whether that changed anything.
func add(t *testing.T, dir, person, id string) (changed bool, err error) {
	work := &worklog.Log{Name: "shop", Sessions: []worklog.Session{{Session: fact.Session{ID: id, Created: 1}, Purposes: []worklog.Purpose{{}}}}}
	err = SaveInFolder(t.Context(), dir, func(s *Store) (*Change, error) {
		c, err := s.Add(work, newAlias(person), 2, func(_, _ *worklog.Log) error { return nil })
		changed = err == nil && !c.IsEmpty()
		return c, err
	})
	return changed, err
}

// started returns a folder with one person's log, and the path of its file of sessions.
func started(t *testing.T) (dir, file string) {
	dir = t.TempDir()
	_, err := add(t, dir, "one", "a")
	must(t, err)
	return dir, filepath.Join(dir, new(Store).findDirectory(newAlias("one")), "1970-01-01"+worklog.Extension)
}

func rewrite(t *testing.T, file string, change func([]byte) []byte) {
	data, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, change(data), 0o666))
}

func TestEachPersonHasADistinctPortableDirectory(t *testing.T) {
	folders := map[string]bool{}
	for _, person := range []string{"person-a", "person a", "../person-a", "李", "王", "con"} {
		folder := new(Store).findDirectory(newAlias(person))
		if folders[folder] || !filepath.IsLocal(folder) || strings.ContainsAny(folder, "./") {
			t.Errorf("%q gets the folder %q", person, folder)
		}
		folders[folder] = true
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	dir, file := started(t)
	other := filepath.Join(filepath.Dir(file), "a copy"+worklog.Extension)
	must(t, os.WriteFile(other, []byte("mine"), 0o666))
	_, err := add(t, dir, "one", "b")
	must(t, err)
	if data, _ := os.ReadFile(other); string(data) != "mine" {
		t.Errorf("it now holds %q", data)
	}
}

func TestWindowsLineEndsAndAByteOrderMarkAreNoChange(t *testing.T) {
	dir, file := started(t)
	rewrite(t, file, func(data []byte) []byte {
		return append([]byte("\uFEFF"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
	})
	if changed, err := add(t, dir, "one", "a"); changed || err != nil {
		t.Errorf("changed %v, error %v", changed, err)
	}
}

func TestWhatALaterReleaseSavedIsNotRewritten(t *testing.T) {
	dir, file := started(t)
	rewrite(t, file, func(data []byte) []byte {
		data = append(data[:bytes.LastIndex(data, []byte("end "))], "weather a1\n"...)
		return fmt.Appendf(data, "end %08x\n", crc32.ChecksumIEEE(data))
	})
	if _, err := add(t, dir, "one", "b"); err == nil || !strings.Contains(err.Error(), filepath.Base(file)) {
		t.Errorf("error %v, want one that names the file", err)
	}
	_, err := add(t, dir, "two", "b")
	must(t, err)
}

func TestWhatCouldNotBeReadAgainIsNotSaved(t *testing.T) {
	dir, _ := started(t)
	if _, err := add(t, dir, "one", ""); err == nil || !strings.Contains(err.Error(), "nothing was saved") {
		t.Errorf("a session with no id: error %v", err)
	}
	_, err := InFolder(dir)
	must(t, err)
}
