package sdd

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"octimings/sdd/internal/replay"
)

// tree is a folder that no link can lead out of.
type tree struct {
	fs.FS
	dir string // with forward slashes
	git bool   // a git directory, not a work tree
	top string // its work tree
}

// openCheckouts opens the work trees and git directories, and returns what closes them.
func (p *project) openCheckouts() func() {
	var roots []*os.Root
	for _, checkout := range p.Checkouts {
		for _, dir := range []string{checkout.Dir, checkout.GitDir} {
			if root, err := os.OpenRoot(dir); err == nil {
				roots = append(roots, root)
				p.disk = append(p.disk, tree{FS: root.FS(), dir: filepath.ToSlash(dir), git: dir != checkout.Dir, top: filepath.ToSlash(checkout.Dir)})
			}
		}
	}
	return func() {
		for _, root := range roots {
			_ = root.Close() // nothing was written
		}
	}
}

// read returns the text of a regular file, with a notice if it is there but cannot be had.
func (p *project) read(t tree, name string) (string, bool) {
	info, err := fs.Stat(t, name)
	if errors.Is(err, fs.ErrNotExist) || !fs.ValidPath(name) || err == nil && !info.Mode().IsRegular() {
		return "", false
	}
	if !t.git && p.locate(path.Join(t.dir, name)).outside {
		return "", false // it is in a nested repository
	}
	if err == nil && info.Size() > replay.MaxSize {
		p.notice(noticeTooLarge, name)
		return "", false
	}
	var data []byte
	if err == nil {
		data, err = fs.ReadFile(t, name)
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		p.notice(noticeUnreadable, name)
		p.refused[name] = true
		return "", false
	}
	p.opened = append(p.opened, path.Join(t.dir, name))
	// Windows PowerShell appends UTF-16 to a file in any encoding.
	return replay.Clean(strings.ReplaceAll(string(data), "\x00", "")), true
}

// getModTime returns the modification time of the file at name, or zero.
func (t tree) getModTime(name string) int64 {
	info, err := fs.Stat(t, name)
	if err != nil {
		return 0
	}
	return max(1, info.ModTime().UnixMilli())
}

// list returns the paths in dir that a pattern matches, in any letter case. The
// pattern's parts are names or "*".
func (t tree) list(dir string, pattern ...string) (found []string) {
	if len(pattern) == 0 {
		return []string{dir}
	}
	// A file that is not a folder must not be opened: it may be a pipe.
	if info, err := fs.Stat(t, dir); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(t, dir) // what could be listed is used
	for _, entry := range entries {
		if pattern[0] == "*" || strings.EqualFold(pattern[0], entry.Name()) {
			found = append(found, t.list(path.Join(dir, entry.Name()), pattern[1:]...)...)
		}
	}
	return found
}

// filesIn lists what the folders that match a pattern hold, and what their folders hold.
func (p *project) filesIn(t shelf, pattern ...string) (found []string) {
	for _, dir := range t.list(path.Clean(t.scope), pattern...) {
		if _, err := fs.Stat(t, dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			p.notice(noticeUnreadable, dir)
		}
		for _, name := range t.list(dir, "*") {
			found = append(found, name)
			if !slices.Contains([]string{".md", ".diff"}, path.Ext(name)) { // these are many, and no folders
				found = append(found, t.list(name, "*")...)
			}
		}
	}
	return found
}
