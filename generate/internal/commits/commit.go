// Package commits decides which commits are the same, and which model calls belong to each.
// It runs no git and reads no file.
//
// [Record] runs where the checkout is. It turns git's objects and reflogs and the recorded tool calls into facts that a
// log keeps: the commit objects, the calls that made them, and the commit that holds each edit.
// [Union] merges those facts.
//
// The rest runs for each report. [NewGraph] groups the objects that are versions of one commit, [Graph.Allocate] and
// [Scopes.FindShares] give each model call its commit, and [Graph.MatchRange] finds those
// commits in a range, where they may have been squashed.
// Allocation does not depend on the range, so a range costs the sum of its commits.
//
// Times are Unix milliseconds. Paths and subjects may be hidden names, so they are compared through package namekey.
package commits

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"octimings/generate/internal/namekey"
)

// Commit is one commit object as a log stores it. An amend or a rebase makes another.
type Commit struct {
	ID      string   `json:"id" text:"commit"`                // abbreviated or empty if git no longer had the object
	Earlier []string `json:"earlier,omitempty" text:"commit"` // the objects that it is known to replace
	Parent  string   `json:"parent,omitempty" text:"commit"`  // the abbreviated id of its first parent
	Author  string   `json:"author,omitempty" text:"commit"`  // a hash of the author's address
	Subject string   `json:"subject" text:"name:Commit"`

	AuthorTime    int64 `json:"at"`              // amends, rebases and cherry-picks keep it
	Order         int   `json:"order,omitempty"` // among the commits with the same AuthorTime
	CommitterTime int64 `json:"written,omitempty"`

	Original bool `json:"original,omitempty"` // a reflog shows that it was made anew, so it is no copy of another commit
	Amend    bool `json:"amend,omitempty"`    // it was made by an amend, or by a reset and a new commit
	Merge    bool `json:"merge,omitempty"`    // it has several parents, and no Changes
	Squash   bool `json:"squash,omitempty"`   // a call made it after "git merge --squash"
	Lost     bool `json:"lost,omitempty"`     // git could not tell its changes

	Changes []Change `json:"changes,omitempty"`
	// Fingerprint is the [Fingerprint] of its changed lines, in hexadecimal. That
	// of a merge is against its second parent.
	Fingerprint string `json:"fingerprint,omitempty" text:"commit"`
	// Absorbed lists the commits that a reset undid, and whose changes it commits again.
	Absorbed []string `json:"absorbed,omitempty" text:"commit"`

	Makers    []Maker    `json:"makers,omitempty"`    // the shell calls that made or amended it
	Citations []Citation `json:"citations,omitempty"` // the tasks whose range in a ledger holds it
}

// Maker identifies a shell call.
type Maker struct {
	Session string `json:"session" text:"id"`
	Start   int64  `json:"at"`
}

// Citation identifies a task.
type Citation struct {
	Plan     string `json:"plan" text:"name:Plan"`
	Task     string `json:"task" text:"task"`
	RecordID string `json:"record,omitempty" text:"hash"` // in a merged log, the record of the plan that has this id
}

// Change is what a commit did to one file.
type Change struct {
	Path      string `json:"path" text:"name:file"`
	OldPath   string `json:"old_path,omitempty" text:"name:file"` // set if the file was renamed
	Added     int    `json:"added,omitempty"`
	Removed   int    `json:"removed,omitempty"`
	Generated bool   `json:"generated,omitempty"` // by .gitattributes
	// Before and After are abbreviated blob ids, and are empty where there was no file.
	Before string `json:"before,omitempty" text:"commit"`
	After  string `json:"after,omitempty" text:"commit"`
}

// Object is a commit, with what git knows of it today and a log does not store.
type Object struct {
	Commit
	Parents   []string
	Body      string // the message after its subject
	Reachable bool   // from some ref
	OnTrunk   bool   // reachable from the default branch

	// Branch is the branch of the call that made it. It orders the commits that have no Parent.
	Branch string

	group    *Group
	previous *Object // before it on its branch; nil if that commit is unknown
	children []*Object
	paths    pathSet   // of Changes; built on first use
	sum      branchSum // set by sumBranches
}

const (
	minIDLength = 7  // the fewest digits by which git or a ledger names a commit
	keyLength   = 12 // the digits by which a log refers to a commit

	// maxBranchLength is the most commits that one branch, task or reset is taken to have.
	maxBranchLength = 250
	// secondSlack is added to a time of git's, which counts whole seconds, to
	// give the latest time that it may stand for.
	secondSlack = 999
)

// AbbreviateID returns the digits by which a log refers to the commit with the given id.
func AbbreviateID(id string) string { return id[:min(keyLength, len(id))] }

// Key is what an edit refers to the commit by: its abbreviated id or, without an id, a hash of the call that made it.
func (c *Commit) Key() string {
	if c.ID != "" || len(c.Makers) == 0 {
		return AbbreviateID(c.ID)
	}
	return AbbreviateID(namekey.Key(fmt.Sprint(c.Makers[0], c.Order)))
}

func (c *Commit) isRewritten() bool { return c.CommitterTime > c.AuthorTime }

// changes reports whether the object changes or renames the file at path.
func (o *Object) changes(path string) bool {
	if o.paths == nil {
		o.paths = collectPaths(o.Changes)
	}
	return o.paths.has(path)
}

func compareByAge(a, b *Commit) int {
	return cmp.Or(cmp.Compare(a.AuthorTime, b.AuthorTime), cmp.Compare(a.Order, b.Order))
}

// pathSet holds the [namekey.Key] of some paths.
type pathSet map[string]bool

// collectPaths returns the paths that the changes have or had.
func collectPaths(changes []Change) pathSet {
	paths := make(pathSet, len(changes))
	for _, change := range changes {
		paths[namekey.Key(change.Path)] = true
		if change.OldPath != "" {
			paths[namekey.Key(change.OldPath)] = true
		}
	}
	return paths
}

func (s pathSet) has(name string) bool { return s[namekey.Key(name)] }

func (s pathSet) hasAny(changes []Change) bool {
	return slices.ContainsFunc(changes, func(change Change) bool { return s.has(change.Path) })
}

func (s pathSet) hasAll(changes []Change) bool {
	return !slices.ContainsFunc(changes, func(change Change) bool { return !s.has(change.Path) })
}

// lockFiles are the lock files of package managers whose names do not end in ".lock" or ".lockfile".
var lockFiles = []string{
	"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "go.sum", "go.work.sum",
	"packages.lock.json", "Package.resolved", "Cartfile.resolved", ".terraform.lock.hcl", "pylock.toml",
	"conda-lock.yml", "cabal.project.freeze",
}

// IsLockFile reports whether a package manager writes the file.
func (c Change) IsLockFile() bool {
	name := path.Base(namekey.Display(c.Path))
	return path.Ext(name) == ".lock" || path.Ext(name) == ".lockfile" || slices.Contains(lockFiles, name)
}

// appendUnique appends the items that list lacks.
func appendUnique[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// compareBools orders false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
