package logstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"octimings/generate/internal/output"
	"octimings/generate/internal/worklog"
)

// InFolder reads the logs in a folder. One that does not exist holds none.
func InFolder(dir string) (*Store, error) {
	s, err := readFolder(dir)
	if err != nil { // a save may have swapped a person's folder while it was being read
		return readFolder(dir)
	}
	return s, nil
}

func readFolder(dir string) (*Store, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the log: %w", err)
	}
	var files []string
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err != nil || !info.IsDir() || isHidden(entry.Name()) {
			files = append(files, entry.Name())
			continue
		}
		inner, err := os.ReadDir(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, fmt.Errorf("cannot read the log: %w", err)
		}
		for _, file := range inner {
			files = append(files, path.Join(entry.Name(), file.Name()))
		}
	}
	return load(filepath.ToSlash(dir), files, func(name string) ([]byte, error) { return readFile(filepath.Join(dir, name)) })
}

func readFile(name string) ([]byte, error) {
	switch info, err := os.Stat(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > worklog.MaxFile:
		return nil, errTooLarge
	}
	return os.ReadFile(name)
}

// SaveInFolder applies the change that plan computes to the logs in dir, atomically.
// Saves to one dir are serialized, since the person and the first saver of each session depend on all its logs.
func SaveInFolder(ctx context.Context, dir string, plan func(*Store) (*Change, error)) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, but a log is a folder; choose another --out", dir)
	}
	return output.WithLock(ctx, dir, func() error {
		change, err := planInFolder(dir, plan)
		if err != nil {
			return err
		}
		target := filepath.Join(dir, change.Folder)
		_, errBefore := os.Stat(target)
		return output.Revise(ctx, target, func() (output.Revision, error) {
			// Revise restores a directory that a killed save had moved aside, and the first plan did not see.
			if _, errAfter := os.Stat(target); errBefore != nil && errAfter == nil {
				if change, err = planInFolder(dir, plan); err != nil {
					return output.Revision{}, err
				}
			}
			return change.Revision, nil
		})
	})
}

func planInFolder(dir string, plan func(*Store) (*Change, error)) (*Change, error) {
	s, err := InFolder(dir)
	if err != nil {
		return nil, err
	}
	return plan(s)
}
