package generate_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"octimings/generate"
	"octimings/generate/internal/checkout/git/gittest"
)

func TestSpellingsOfANameAreOnePerson(t *testing.T) {
	log := t.TempDir()
	for i, name := range []string{"Premi\u00e8re  Personne", "Premie\u0300re Personne", "PREMI\u00c8RE personne", "Second"} {
		save(t, working(t, shop, 60*i, 1), log, name)
	}
	o := fromLogs(t, log)
	if people := only(t, o).People; len(people) != 2 || people[0].Name != "PREMI\u00c8RE personne" || people[0].Cost.Total() != 3 {
		t.Errorf("people: %+v", people)
	}
	o.Person = "premie\u0300re personne"
	near(t, "that person's cost", only(t, o).Cost.Total(), 3)
}

func TestAReportWarnsOfWhatALaterReleaseSaved(t *testing.T) {
	log := t.TempDir()
	save(t, working(t, shop, 0, 1), log, "First")
	warns := func() bool {
		out, err := output(t, fromLogs(t, log))
		must(t, err)
		return bytes.Contains(out, []byte("A newer octimings saved"))
	}
	if warns() {
		t.Error("a warning about a log of this release")
	}
	names, _ := filepath.Glob(filepath.Join(log, "*", "2*"))
	data, err := os.ReadFile(names[0])
	must(t, err)
	data = append(data[:bytes.LastIndex(data, []byte("end "))], "weather a1\n"...)
	must(t, os.WriteFile(names[0], fmt.Appendf(data, "end %08x\n", crc32.ChecksumIEEE(data)), 0o666))
	if !warns() {
		t.Error("a row was passed over in silence")
	}
}

func TestAShallowCloneMayBeginTheLog(t *testing.T) {
	s := gittest.New(t)
	s.Init("shop")
	s.Commit("shop", "cart.js", "")
	s.Git("", "clone", "--bare", "shop", "remote.git")
	s.Git("", "clone", "--depth=1", "file://"+s.Path("remote.git"), "shallow")
	s.Git("", "clone", "remote.git", "whole")
	for i, clone := range []string{"shallow", "whole"} {
		o := saving(t, working(t, s.Path(clone), 60*i, 1), "")
		o.Dirs, o.Publish.Yes = []string{s.Path(clone)}, true
		must(t, generate.Save(t.Context(), o, clone))

		s.Git("whole", "fetch")
		o = fromLogs(t, "origin/"+generate.LogBranch)
		o.Dirs = []string{s.Path("whole")}
		near(t, "after the save from the "+clone+" clone", only(t, o).Cost.Total(), float64(i+1))
	}
}
