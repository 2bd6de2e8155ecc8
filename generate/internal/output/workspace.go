package output

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// workspace is a hidden folder beside a target, in which its replacement is made.
// Its name depends on the target alone, so the next run finds what a killed one left,
// and its lock makes runs take turns.
type workspace struct {
	target string
	dir    string
	fresh  string // the replacement; after an exchange, what was replaced
	aside  string // the target, between two renames, where there is no exchange
	lock   *flock.Flock
}

// claim waits for a target's workspace and empties it.
func claim(ctx context.Context, target string) (*workspace, error) {
	sum := sha256.Sum256([]byte(filepath.Base(target)))
	dir := filepath.Join(filepath.Dir(target), fmt.Sprintf(".octimings-tmp-%x", sum[:4]))
	w := &workspace{target: target, dir: dir, fresh: filepath.Join(dir, "fresh"), aside: filepath.Join(dir, "aside")}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return nil, err
	}
	for {
		if held, err := w.tryLock(); err != nil {
			return nil, err
		} else if held {
			break
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	err := w.empty()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, ignoreFile), []byte(ignoreAll), 0o666)
	}
	if err != nil {
		w.release()
		return nil, err
	}
	return w, nil
}

// tryLock reports false while another run has the workspace, or is removing it.
func (w *workspace) tryLock() (bool, error) {
	if err := os.Mkdir(w.dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return false, err
	}
	if info, err := os.Lstat(w.dir); err == nil && !info.IsDir() {
		return false, fmt.Errorf("%s is in the way; move it", w.dir)
	}
	w.lock = flock.New(filepath.Join(w.dir, "lock"))
	held, err := w.lock.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK): // some network drives
		return true, nil
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case !held:
		return false, err
	}
	locked, err := w.lock.Stat()
	if err != nil {
		return false, errors.Join(err, w.lock.Unlock())
	}
	if named, err := os.Stat(w.lock.Path()); err != nil || !os.SameFile(locked, named) {
		return false, w.lock.Unlock()
	}
	return true, nil
}

// empty puts back a target that was left aside, and removes the rest.
func (w *workspace) empty() error {
	if _, err := os.Lstat(w.target); errors.Is(err, fs.ErrNotExist) {
		if err := os.Rename(w.aside, w.target); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.RemoveAll(w.fresh); err != nil {
		return err
	}
	// Renamed first, so that a half-removed folder is never put back.
	if err := os.Rename(w.aside, w.fresh); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(w.fresh)
}

// release removes the workspace. Whatever it cannot remove, the next run does.
func (w *workspace) release() {
	_ = w.empty()
	_ = os.Remove(filepath.Join(w.dir, ignoreFile))
	err := os.Remove(w.lock.Path())
	_ = w.lock.Unlock()
	if err != nil { // Windows removes no open file, and so none that another run has locked
		_ = os.Remove(w.lock.Path())
	}
	_ = os.Remove(w.dir)
}

// install puts the fresh folder in the target's place.
func (w *workspace) install() error {
	if exchange(w.fresh, w.target) == nil {
		return nil
	}
	if err := os.Rename(w.target, w.aside); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(w.fresh, w.target)
}
