package output

import (
	"context"
	"path/filepath"
)

// WithLock calls action while no other call for the same directory runs, in any process. It creates directory if
// needed.
func WithLock(ctx context.Context, directory string, action func() error) error {
	w, err := claim(ctx, filepath.Join(directory, ".lock"))
	if err != nil {
		return cannotWrite(directory, err)
	}
	defer w.release()
	return action()
}
