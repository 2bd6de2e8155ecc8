// Package logstore keeps the logs of a team in a folder, or on a branch.
//
// Each person has a folder of their own, so that no two write the same file:
//
//	person-a-5d1c7e02b644f093/project.octlog
//	person-a-5d1c7e02b644f093/2026-12-07.octlog
//	person-b-08c3b94efe10aa97/project.octlog
//
// Package worklog says what is in the files. Files with other names are left alone.
package logstore

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/worklog"
)

// maxStore is the size in bytes of all of a store's files together: some years of a team's work. It bounds memory.
const maxStore = 512 << 20

// Store is the logs in one folder or commit.
type Store struct {
	name  string                    // for messages
	logs  map[string]*worklog.Saved // by folder
	files map[string][]string       // the names in each folder
	read  func(name string) ([]byte, error)

	repository git.Runner // where commit is
	commit     string     // empty if the store is a directory
}

// load reads the logs among some files, whose names are relative and have forward slashes.
func load(name string, files []string, read func(string) ([]byte, error)) (*Store, error) {
	s := &Store{name: name, logs: map[string]*worklog.Saved{}, files: map[string][]string{}, read: read}
	for _, file := range files {
		if worklog.IsFileName(path.Base(file)) {
			s.files[path.Dir(file)] = append(s.files[path.Dir(file)], path.Base(file))
		}
	}
	var size atomic.Int64
	for _, folder := range slices.Sorted(maps.Keys(s.files)) {
		saved, err := worklog.Decode(path.Join(name, folder), s.files[folder], func(file string) ([]byte, error) {
			data, err := read(path.Join(folder, file))
			if size.Add(int64(len(data))) > maxStore {
				return nil, fmt.Errorf("the log is past its limit of %d MB; start a new one", maxStore>>20)
			}
			return data, err
		})
		if err != nil {
			return nil, err
		}
		s.logs[folder] = saved
	}
	worklog.UpgradeLegacyLogs(s.Logs())
	return s, nil
}

// isHidden tells the folders that hold no log: git's own, and that of a save in progress.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

var errTooLarge = fmt.Errorf("it %w", worklog.ErrTooLarge)

// Files lists the paths of the files of a store in a folder.
func (s *Store) Files() (paths []string) {
	for folder, names := range s.files {
		for _, name := range names {
			paths = append(paths, path.Join(s.name, folder, name))
		}
	}
	return paths
}

// Logs lists each person's log.
func (s *Store) Logs() (list []*worklog.Saved) {
	for _, folder := range slices.Sorted(maps.Keys(s.logs)) {
		list = append(list, s.logs[folder])
	}
	return list
}
