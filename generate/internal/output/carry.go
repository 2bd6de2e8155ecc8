package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// carryOver gives the fresh folder the permissions of the old one, and all in it
// that is not ours. Files are linked, not moved, so the old folder stays whole.
func carryOver(old, fresh string, owned map[string]bool) error {
	info, err := os.Stat(old)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	_ = os.Chmod(fresh, info.Mode()|0o700) // some file systems have no permissions

	ourFolders := map[string]bool{".": true}
	for name := range owned {
		for dir := path.Dir(name); !ourFolders[dir]; dir = path.Dir(dir) {
			ourFolders[dir] = true
		}
	}
	return fs.WalkDir(os.DirFS(old), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() && ourFolders[name] || !e.IsDir() && (owned[name] || litter(e.Name())) {
			return err
		}
		from := filepath.Join(old, name)
		if err := replicate(from, filepath.Join(fresh, name), e); err != nil {
			why := "cannot be kept in the new site"
			if errors.Is(err, fs.ErrExist) {
				why = "has the name of a file in the new site"
			}
			return fmt.Errorf("%s was not written by octimings and %s; move it or choose another --out", from, why)
		}
		return nil
	})
}

func replicate(from, to string, e fs.DirEntry) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	info, err := e.Info()
	switch {
	case err != nil:
		return err
	case e.IsDir():
		return os.MkdirAll(to, info.Mode().Perm()|0o700)
	case e.Type() == fs.ModeSymlink:
		link, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(link, to)
	}
	return os.Link(from, to)
}
