package worklog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

// Saved is one person's log, as it was read.
type Saved struct {
	*Log
	Person string
	// Unknown names a file that holds something which a later release added, or is empty.
	// A report does without that, but writing the log again would lose it.
	Unknown string
}

// Decode reads the files of one person's log, in parallel. It refuses a log that is not whole, with an
// error that names the file as one in the given folder. Whatever it accepts can be measured.
func Decode(folder string, names []string, read func(name string) ([]byte, error)) (*Saved, error) {
	fail := func(name string, err error) (*Saved, error) {
		return nil, fmt.Errorf("%s %w", path.Join(folder, name), err)
	}
	names = slices.Sorted(slices.Values(names))
	files := decodeFiles(names, read)
	for i := range files {
		if files[i].err != nil {
			return fail(names[i], files[i].err)
		}
	}
	var index projectFile
	if i, found := slices.BinarySearch(names, ProjectFile); found {
		index = files[i].index
	}
	for _, name := range append(index.Files, ProjectFile) {
		if _, found := slices.BinarySearch(names, name); !found {
			return fail(path.Base(name), errors.New("is missing; restore it from git or a backup"))
		}
	}
	saved := &Saved{Log: index.Log, Person: index.Person}
	versions := versionCounts(saved.Agents)
	for i, file := range files {
		if err := file.checkVersions(versions); err != nil {
			return fail(names[i], err)
		}
		saved.Sessions = append(saved.Sessions, file.sessions...)
		if file.fromLaterRelease {
			saved.Unknown = path.Join(folder, names[i])
		}
	}
	saved.assignSaver()
	saved.migrateEdits()
	return saved, nil
}

// assignSaver gives every session a save record of the log's person. It leaves a log without one to
// [UpgradeLegacyLogs].
func (s *Saved) assignSaver() {
	if len(s.People) == 0 {
		return
	}
	for i := range s.Sessions {
		record := SaveRecord{}
		if saves := s.Sessions[i].Saves; len(saves) > 0 {
			record = saves[0]
		}
		record.PersonID = s.People[0].ID
		s.Sessions[i].Saves = []SaveRecord{record}
	}
}

// Verify returns the error that [Decode] would find in some of the files that [Encode] made of a log.
// It holds one at a time in memory.
func Verify(log *Log, files map[string][]byte) error {
	versions := versionCounts(log.Agents)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := decodeFile(name, files[name])
		if err := cmp.Or(file.err, file.checkVersions(versions)); err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
	}
	return nil
}

// decoded is what one file holds.
type decoded struct {
	index            projectFile
	sessions         []Session
	fromLaterRelease bool
	err              error // completes the sentence "The file ..."
}

// checkVersions refuses a file that names a version past those which an agent has, given how many each has.
func (d *decoded) checkVersions(counts map[string]int) error {
	for i := range d.sessions {
		if !d.sessions[i].versionsExist(counts) {
			return damaged("it names a version of an agent that " + ProjectFile + " lacks")
		}
	}
	return nil
}

func decodeFiles(names []string, read func(string) ([]byte, error)) []decoded {
	files := make([]decoded, len(names))
	next := make(chan int, len(names))
	for i := range slices.Backward(names) { // the project's file sorts last, and takes longest
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				if data, err := read(names[i]); err != nil {
					files[i].err = fmt.Errorf("cannot be read: %w", err)
				} else {
					files[i] = decodeFile(names[i], data)
				}
			}
		})
	}
	workers.Wait()
	return files
}

func decodeFile(name string, data []byte) (file decoded) {
	if len(data) > MaxFile {
		return decoded{err: ErrTooLarge}
	}
	body, err := unframe(data)
	if err != nil {
		return decoded{err: err}
	}
	if name == ProjectFile {
		file.index.Log = &Log{}
		if file.fromLaterRelease, err = readJSON(body, &file.index); err != nil {
			file.err = damaged(err.Error())
		} else if fault := file.index.fault(); fault != "" {
			file.err = damaged(fault)
		}
		return file
	}
	// The file is not copied. Nothing changes it while it is read, and the reader clones each text that it keeps.
	text := unsafe.String(unsafe.SliceData(body), len(body))
	file.sessions, file.fromLaterRelease, file.err = readSessions(text)
	for i := range file.sessions {
		if fault := file.sessions[i].fault(); fault != "" {
			return decoded{err: damaged(fmt.Sprintf("in its session %d, %s", i+1, fault))}
		}
	}
	return file
}
