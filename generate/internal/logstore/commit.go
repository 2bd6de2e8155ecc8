package logstore

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/worklog"
)

// InCommit reads the logs in a commit, which messages call by a name. The commit "" holds none.
// It calls use with them, since they can be changed only while git is still at hand.
func InCommit(ctx context.Context, repo git.Runner, commit, name string, use func(*Store) error) error {
	objects := repo.Objects(ctx, worklog.MaxFile)
	ids := map[string]string{}
	var files []string
	list := func(folder, tree string) (folders []git.Entry) {
		for _, entry := range objects.Tree(tree) {
			if entry.IsDir() && !isHidden(entry.Name) {
				folders = append(folders, entry)
				continue
			}
			file := path.Join(folder, entry.Name)
			files, ids[file] = append(files, file), entry.ID
		}
		return folders
	}
	if commit != "" {
		for _, folder := range list(".", commit) {
			list(folder.Name, folder.ID)
		}
	}
	var one sync.Mutex
	s, err := load(name, files, func(file string) ([]byte, error) {
		one.Lock()
		defer one.Unlock()
		if id, data := objects.Read(ids[file]); id != "" {
			return data, nil
		}
		return nil, fmt.Errorf("git has not fetched it, or %w", errTooLarge)
	})
	if err == nil {
		s.repository, s.commit = repo, commit
		err = use(s)
	}
	return errors.Join(err, objects.Close())
}
