package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	sharedFile    = "src/shared.js" // each branch edits its own region of it, so that merges have no conflicts
	identicalFile = "tests/__init__.py"
	maxStepCount  = 14
	regionCount   = 2*maxStepCount + 2
)

// startTime is the author time of the root commit.
var startTime = time.Date(2025, time.March, 3, 9, 0, 0, 0, time.UTC)

// environment holds what all stories of a run share.
type environment struct {
	directory           string
	executableDirectory string // holds the build and the hook, since /dev/shm may be mounted with noexec
	binary              string
	templateRemote      string // a bare repository with the root commit, which each story copies
	rootCommit          string
}

// createEnvironment creates the run's directory, and builds the checkout if binary is empty.
func createEnvironment(binary string) (_ *environment, err error) {
	directory, err := os.MkdirTemp("/dev/shm", "octimings-simulation-")
	if err != nil {
		directory, err = os.MkdirTemp("", "octimings-simulation-")
	}
	if err != nil {
		return nil, err
	}
	env := &environment{directory: directory}
	defer func() {
		if err != nil {
			env.removeDirectories()
		}
	}()
	if env.directory, err = filepath.EvalSymlinks(directory); err != nil {
		return nil, err
	}
	if env.executableDirectory, err = os.MkdirTemp("", "octimings-simulation-"); err != nil {
		return nil, err
	}
	if env.binary, err = env.resolveBinary(binary); err != nil {
		return nil, err
	}
	if err := env.writePrePushHook(); err != nil {
		return nil, err
	}
	return env, env.createTemplateRemote()
}

// resolveBinary returns the absolute path of binary or, if it is empty, of a build of the checkout.
func (env *environment) resolveBinary(binary string) (string, error) {
	if binary != "" {
		return filepath.Abs(binary)
	}
	binary = filepath.Join(env.executableDirectory, "octimings")
	_, err := runProcess("", os.Environ(), "go", "build", "-o", binary, "octimings/cmd/octimings")
	return binary, err
}

// writePrePushHook writes the documented hook. Earlier releases have no --pre-push flag.
func (env *environment) writePrePushHook() error {
	help, err := runProcess(env.directory, listVariables(env.directory, startTime), env.binary, "save", "--help")
	if err != nil {
		return err
	}
	arguments := "</dev/null"
	if strings.Contains(help.stdout, "--pre-push") {
		arguments = `--pre-push "$1"`
	}
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' save --yes --quiet --now $SIMULATION_NOW %s\n", env.binary, arguments)
	return os.WriteFile(filepath.Join(env.executableDirectory, "pre-push"), []byte(script), 0o755)
}

func (env *environment) removeDirectories() {
	os.RemoveAll(env.directory)
	os.RemoveAll(env.executableDirectory)
}

func (env *environment) createTemplateRemote() error {
	var source strings.Builder
	for region := range regionCount {
		fmt.Fprintf(&source, "%s// end of region %d\n\n", formatRegionHeader(region), region)
	}
	checkout := filepath.Join(env.directory, "template")
	files := map[string]string{sharedFile: source.String(), ".gitignore": ".superpowers/\n.worktrees/\n"}
	for path, content := range files {
		if err := writeFile(filepath.Join(checkout, path), content); err != nil {
			return err
		}
	}
	if err := writeGitConfig(env.directory, "Founder", "founder@example.com"); err != nil {
		return err
	}
	env.templateRemote = filepath.Join(env.directory, "template.git")
	for _, args := range [][]string{
		{"init", "-q", "-b", "main"},
		{"add", "-A"},
		{"commit", "-qm", "Initial commit"},
		{"clone", "-q", "--bare", "--template=", "--no-local", ".", env.templateRemote},
		{"rev-parse", "HEAD"},
	} {
		output, err := runProcess(checkout, listVariables(env.directory, startTime), "git", args...)
		if err != nil {
			return err
		}
		env.rootCommit = strings.TrimSpace(output.stdout)
	}
	return nil
}

func formatRegionHeader(region int) string {
	return fmt.Sprintf("// start of region %d.\n", region)
}

// listVariables returns the environment variables of a process that has the given home directory and runs at now.
func listVariables(home string, now time.Time) []string {
	date := fmt.Sprintf("%d +0000", now.Unix())
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TZ=UTC", "LC_ALL=C", "GOMAXPROCS=1",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_DATE=" + date, "GIT_COMMITTER_DATE=" + date, "GIT_EDITOR=:",
		"SIMULATION_NOW=" + now.Format(time.RFC3339),
	}
}

func writeGitConfig(home, name, email string) error {
	const format = "[user]\nname = %s\nemail = %s\n[core]\nfsync = none\n[gc]\nauto = 0\n" +
		"[maintenance]\nauto = false\n[receive]\nautogc = false\n[pack]\nthreads = 1\n"
	return writeFile(filepath.Join(home, ".gitconfig"), fmt.Sprintf(format, name, email))
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

type processOutput struct{ stdout, stderr string }

func runProcess(directory string, variables []string, program string, args ...string) (processOutput, error) {
	var stdout, stderr strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = directory, variables, &stdout, &stderr
	err := command.Run()
	output := processOutput{stdout.String(), stderr.String()}
	if err != nil {
		commandLine := formatCommand(filepath.Base(program), args)
		return output, fmt.Errorf("%s in %s: %w: %s%s", commandLine, directory, err, output.stdout, output.stderr)
	}
	return output, nil
}

// formatCommand returns a shell command line. No argument may contain a single quote.
func formatCommand(program string, args []string) string {
	words := []string{program}
	for _, arg := range args {
		if strings.ContainsAny(arg, " \n!#()") {
			arg = "'" + arg + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
