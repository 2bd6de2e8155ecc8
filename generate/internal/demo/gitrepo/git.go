package gitrepo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Environ returns this process's environment, changed so that git uses none of the user's settings.
func Environ() []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	return append(env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_DEFAULT_HASH=sha1", "GIT_DEFAULT_REF_FORMAT=files")
}

// Git runs git in dir, with none of the user's settings.
func Git(ctx context.Context, dir string, args ...string) error {
	if output, err := command(ctx, dir, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(string(output)))
	}
	return nil
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsync=none"}, args...)...)
	cmd.Dir, cmd.Env = dir, Environ()
	return cmd
}

func (r *repo) git(dir string, args ...string) {
	if r.hasGit && r.err == nil {
		r.err = Git(r.ctx, dir, args...)
	}
}

// importing runs script while git fast-import takes its commits.
func (r *repo) importing(script func()) error {
	if r.err != nil {
		return nil
	}
	// One pack is quicker to write than a file for each object.
	cmd := command(r.ctx, r.trees[0].Dir, "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet")
	stream, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	r.stream, r.answers = stream, bufio.NewReader(answers)
	script()
	if err := errors.Join(stream.Close(), cmd.Wait()); err != nil {
		return fmt.Errorf("git fast-import: %w", err)
	}
	return nil
}
