package mockdb

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Project is a git checkout that OpenCode has worked in.
type Project struct {
	ID        string
	Directory string

	db        *DB
	sandboxes []string
}

// Project adds the project whose main checkout is directory. If that is a repository when the script ends, [Write]
// notes the project's id in its git directory, as OpenCode does.
func (db *DB) Project(directory string) *Project {
	hash := sha256.Sum256([]byte(directory))
	p := db.ProjectWithID(fmt.Sprintf("%x", hash[:20]), directory)
	db.noted = append(db.noted, p)
	return p
}

func (db *DB) writeProjectIDs() (err error) {
	for _, p := range db.noted {
		gitDirectory := filepath.Join(p.Directory, ".git")
		if info, statErr := os.Stat(gitDirectory); statErr == nil && info.IsDir() {
			err = errors.Join(err, os.WriteFile(filepath.Join(gitDirectory, "opencode"), []byte(p.ID), 0o644))
		}
	}
	return err
}

// ProjectWithID is like [DB.Project] with a given id. OpenCode uses the id of the repository's root commit.
func (db *DB) ProjectWithID(id, directory string) *Project {
	p := &Project{ID: id, Directory: directory, db: db, sandboxes: []string{}}
	p.register(directory)
	return p
}

// Worktree adds a linked worktree to the project.
func (p *Project) Worktree(directory string) *Project {
	if p.db.schema&V1 != 0 {
		p.sandboxes = append(p.sandboxes, directory)
	}
	p.register(directory)
	return p
}

func (p *Project) register(directory string) {
	db, at := p.db, Start.UnixMilli()
	db.put("project (id, worktree, vcs, sandboxes, time_created, time_updated)",
		p.ID, p.Directory, "git", db.json(p.sandboxes), at, at)
	if db.schema&V1 != 0 {
		db.put("project_directory (project_id, directory, time_created)", p.ID, directory, at)
	}
	if db.schema&V2 != 0 {
		db.put("worktree (project_id, directory, time_created)", p.ID, directory, at)
	}
}

// Session opens a session at [Start].
func (p *Project) Session(title string) *Session {
	return p.SessionAt(Start, title)
}

// SessionAt opens a session in the main checkout, with the agent "build" and the model "acme/large".
func (p *Project) SessionAt(at time.Time, title string) *Session {
	s := &Session{
		// Session ids count down, so that the newest sorts first. They do not
		// depend on the folder above the checkout, which may be a temporary one.
		ID:    newID("ses", ^stamp(at, 1), filepath.Base(p.Directory)+title, len(p.db.sessions)),
		Title: title, Directory: p.Directory, Agent: "build", Model: "acme/large",
		Schema: p.db.schema, Created: at, Now: at,
		db: p.db, project: p, unsaved: true,
	}
	p.db.sessions = append(p.db.sessions, s)
	return s
}

// stamp is the ordered part of an id: milliseconds, then a counter.
func stamp(at time.Time, counter int) uint64 {
	return uint64(at.UnixMilli())<<12 + uint64(counter)
}

// newID makes an id whose last 14 characters, random in OpenCode, follow from owner and serial.
func newID(prefix string, stamp uint64, owner string, serial int) string {
	hash := sha256.Sum256(fmt.Append(nil, owner, serial))
	return fmt.Sprintf("%s_%012x%x", prefix, stamp&(1<<48-1), hash[:7])
}
