package worklog

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/report"
)

// filler gives every field a value that is not zero, and every list one element.
type filler struct{ last int64 }

// fixedValues are those of the fields that cannot hold just anything, by name.
var fixedValues = map[string]any{
	"Person": "", "PersonID": "", "Label": "", "Remote": "https://github.com/acme/shop", "Source": price.FromFile, "Outcome": fact.Failed, "Purpose": int32(1), "AgentVersion": int32(UnknownVersion),
	"Messages": map[string]int{"user": 1, "assistant": 2}, "Parts": map[string]int{"tool": 3},
	"Reading": Reading{}, "Dormant": false, // the first is not saved, and the second is not true of a plan with work
	"Authors": map[string]bool(nil), // read from git, and not saved
}

func (f *filler) fill(v reflect.Value, name string) {
	f.last++
	switch value, isFixed := fixedValues[name]; {
	case isFixed && reflect.TypeOf(value) == v.Type():
		v.Set(reflect.ValueOf(value))
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			f.fill(value, field.Name)
		}
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), name)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0), name)
	case v.Kind() == reflect.String && vocabularies[name] != nil:
		v.SetString(vocabularies[name].words[1])
	case v.Kind() == reflect.String && name == "Kind":
		v.SetString(fact.FailureKinds[1])
	case v.Kind() == reflect.String:
		v.SetString(strconv.FormatInt(f.last, 10)) // as harmless as a name as it is as a commit
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(f.last)
	case v.CanUint():
		v.SetUint(1)
	case v.CanFloat():
		v.SetFloat(float64(f.last) / 7)
	default:
		panic("the field " + name + " is of a kind that this test cannot fill")
	}
}

func filledLog() *Log {
	log := &Log{}
	new(filler).fill(reflect.ValueOf(log).Elem(), "")
	task := &log.Plans[0].Tasks[0] // a merge derives the present state from the observations
	task.State, task.Commits = task.Observations[0].State, task.Observations[0].Commits
	s := &log.Sessions[0]
	s.PriceIDs = nil // derived, like Person, PersonID and Label
	s.Purposes = append([]Purpose{{}}, s.Purposes...)
	return log
}

func diff(want, got any) string { return cmp.Diff(want, got, cmpopts.EquateEmpty()) }

// TestEveryFieldIsSaved fails when a field has been added and the log does not keep it.
func TestEveryFieldIsSaved(t *testing.T) {
	want, log := filledLog(), filledLog()
	log.Protect(report.Detailed)
	if d := diff(want, log); d != "" {
		t.Fatalf("Protect dropped a text; give its field a text tag:\n%s", d)
	}

	// The times are in no order, so this reads without the checks of Decode.
	index, sessions := projectFile{Log: &Log{}}, []Session(nil)
	for name, data := range Encode(log, "one") {
		body, err := unframe(data)
		if err == nil && name == ProjectFile {
			_, err = readJSON(body, &index)
		} else if err == nil {
			sessions, _, err = readSessions(string(body))
		}
		if err != nil {
			t.Fatal(name, err)
		}
	}
	index.Sessions = sessions
	if d := diff(want, index.Log); d != "" {
		t.Errorf("a field was not saved; give it a column in columns.go, or a json tag, and an entry in vocabularies if it is fixed:\n%s", d)
	}

	untitled := filledLog()
	untitled.Sessions[0].Title = "" // so that the two records of the session must be merged
	for what, got := range map[string]*Log{"Merge": Merge(log, untitled), "Update": Update(log, untitled)} {
		if d := diff(want, got); d != "" {
			t.Errorf("%s dropped a field; say in merge.go how it merges:\n%s", what, d)
		}
	}
}

func decode(files map[string][]byte) (*Saved, error) {
	return Decode("one", slices.Collect(maps.Keys(files)), func(name string) ([]byte, error) { return files[name], nil })
}
