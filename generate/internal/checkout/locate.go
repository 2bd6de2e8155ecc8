package checkout

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Locate returns the main work tree of the repository that holds the existing folder
// dir. A submodule is its own; a bare repository stands for its worktrees. It runs no
// process and keeps dir's spelling, links included. local may be nil.
func Locate(dir string, local func(string) string) (main string, ok bool) {
	if !isDir(dir) {
		return "", false
	}
	for ; dir != ""; dir = parent(dir) {
		gitDir := gitDirOf(dir, local)
		if gitDir == "" {
			continue
		}
		common := commonDir(gitDir)
		if common == gitDir && gitDir != dir {
			return dir, true
		}
		return mainOf(common), true
	}
	return "", false
}

// gitDirOf returns the git folder of a work tree's top folder or of a bare repository, or "".
func gitDirOf(dir string, local func(string) string) string {
	candidates := []string{join(dir, ".git"), dir}
	if target := pointer(dir); target != "" {
		candidates = []string{resolve(dir, target, local), resolve(dir, target, nil)}
	}
	for _, gitDir := range candidates {
		if exists(join(gitDir, "HEAD")) && isDir(join(commonDir(gitDir), "objects")) {
			return gitDir
		}
	}
	return ""
}

// pointer returns the path in dir's .git file, or "".
func pointer(dir string) string {
	if target, ok := strings.CutPrefix(readText(join(dir, ".git")), "gitdir: "); ok {
		return target
	}
	return ""
}

// commonDir returns the git folder that all worktrees of a repository share.
func commonDir(gitDir string) string {
	return resolve(gitDir, readText(join(gitDir, "commondir")), nil)
}

// mainOf returns the main work tree of a common git folder, or that folder if it has none.
func mainOf(common string) string {
	above := parent(common)
	if path.Base(common) == ".git" || sameFile(gitDirOf(above, nil), common) {
		return above
	}
	for line := range strings.Lines(readText(join(common, "config"))) { // a submodule's
		if tree, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree = "); ok {
			return resolve(common, strings.Trim(tree, `"`), nil)
		}
	}
	return common
}

// resolve returns the local form of a path that was written down in dir, perhaps on another system.
func resolve(dir, name string, local func(string) string) string {
	if drive := len(name) > 2 && name[1] == ':'; !drive && !path.IsAbs(filepath.ToSlash(name)) {
		return join(dir, name)
	}
	if local != nil {
		name = local(name)
	}
	return join(name, "")
}

func join(dir, name string) string { return filepath.ToSlash(filepath.Join(dir, name)) }

// parent returns the folder above dir, or "" at the top.
func parent(dir string) string {
	if above := filepath.ToSlash(filepath.Dir(dir)); above != dir {
		return above
	}
	return ""
}

// readText returns a regular file's text without surrounding space, or "".
func readText(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, _ := os.ReadFile(name) // what cannot be read is unknown
	return strings.TrimSpace(string(data))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
