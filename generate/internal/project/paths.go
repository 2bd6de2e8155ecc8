package project

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Move says that recorded paths under Old are now under New.
type Move struct{ Old, New string }

// Paths turns recorded paths into local ones.
type Paths struct {
	moves []Move // the user's, longest first
	links []Move // from folders reached through symbolic links to where they really are
	home  string // the user's, without links; may be empty

	programs sync.Map // whether each folder that is placed like a home is a program's checkout
}

// NewPaths applies the given moves. Their new paths must be absolute.
func NewPaths(moves []Move) *Paths {
	p := &Paths{}
	for _, m := range moves {
		p.moves = append(p.moves, Move{clean(m.Old), clean(m.New)})
	}
	slices.SortStableFunc(p.moves, func(a, b Move) int { return cmp.Compare(len(b.Old), len(a.Old)) })
	if home, err := os.UserHomeDir(); err == nil {
		p.home = p.follow(clean(home))
	}
	return p
}

// Local returns where a recorded path is on this machine, clean and with forward slashes.
func (p *Paths) Local(recorded string) string { return move(move(clean(recorded), p.moves), p.links) }

// recorded is Local for a folder, with its symbolic links followed.
func (p *Paths) recorded(dir string) string { return p.follow(move(clean(dir), p.moves)) }

// isMappedToItself reports whether a move whose two paths are equal covers a recorded directory.
func (p *Paths) isMappedToItself(dir string) bool {
	return slices.ContainsFunc(p.moves, func(m Move) bool { return Key(m.Old) == Key(m.New) && holds(m.Old, clean(dir)) })
}

// named is a folder that the user named, by where it is or by where it was recorded.
func (p *Paths) named(dir string) string {
	dir = clean(dir)
	if slices.ContainsFunc(p.moves, func(m Move) bool { return holds(m.New, dir) }) {
		return p.follow(dir)
	}
	return p.recorded(dir)
}

// follow returns where a local folder really is, and remembers a symbolic link on the way to it.
func (p *Paths) follow(local string) string {
	local = move(local, p.links)
	for dir := local; onThisSystem(dir) && dir != path.Dir(dir); dir = path.Dir(dir) {
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			if target = clean(target); target != dir {
				p.links = append(p.links, Move{dir, target})
			}
			return target + local[len(dir):]
		}
	}
	return local
}

func move(name string, moves []Move) string {
	for _, m := range moves {
		if rest, ok := Below(m.Old, name); ok {
			return clean(strings.TrimSuffix(m.New, "/") + "/" + rest)
		}
	}
	return name
}

// Below returns the part of a clean path below a folder, and whether the path is at or below it.
func Below(dir, name string) (string, bool) {
	dir = strings.TrimSuffix(dir, "/")
	if len(name) < len(dir) || len(name) > len(dir) && name[len(dir)] != '/' {
		return "", false
	}
	if head := name[:len(dir)]; head != dir && (!hasDrive(dir) || !strings.EqualFold(head, dir)) {
		return "", false
	}
	return strings.TrimPrefix(name[len(dir):], "/"), true
}

func holds(dir, name string) bool {
	_, ok := Below(dir, name)
	return ok
}

// clean gives a path of any system one spelling.
func clean(name string) string {
	switch {
	case hasDrive(name):
		return strings.ToUpper(name[:1]) + path.Clean(strings.ReplaceAll(name[1:], `\`, "/"))
	case strings.HasPrefix(name, `\\`):
		return "/" + path.Clean(strings.ReplaceAll(name, `\`, "/"))
	case strings.HasPrefix(name, "//"):
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

// Key is the same for all spellings of a clean path: Windows ignores case.
func Key(name string) string {
	if hasDrive(name) {
		return strings.ToLower(name)
	}
	return name
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && name[0]|0x20 >= 'a' && name[0]|0x20 <= 'z'
}

// onThisSystem is false for a path of another system, which would be taken as relative here.
func onThisSystem(name string) bool { return filepath.IsAbs(filepath.FromSlash(name)) }

// above returns the folder that holds a clean path, or "" at the top. It allocates nothing.
func above(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

func isFolder(dir string) bool {
	info, err := os.Stat(dir)
	return onThisSystem(dir) && err == nil && info.IsDir()
}
