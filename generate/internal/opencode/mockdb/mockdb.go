// Package mockdb writes synthetic OpenCode databases, for tests, the demo and the benchmark.
//
// A script says what happened, and the package stores it as OpenCode 1.19 or 2.2 would:
//
//	path := mockdb.Temp(t, mockdb.V2, func(db *mockdb.DB) {
//		db.Project("/src/shop").Session("Fix totals").Step(mockdb.Step{Cost: 1})
//	})
//
// Scripts use the 1.x names of tools and arguments. The same script gives the
// same rows on every run, and the same ids in either schema.
package mockdb

import (
	"bytes"
	"context"
	"database/sql"
	_ "embed" // the schemas
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// Schema is a set of OpenCode's tables.
type Schema int

// The schemas. Both is a 1.x database that 2.x has upgraded.
const (
	V1   Schema = 1
	V2   Schema = 2
	Both        = V1 | V2
)

var (
	//go:embed schema/v1.sql
	tablesV1 string
	//go:embed schema/v2.sql
	tablesV2 string
)

// Start is when a session begins unless its script says otherwise.
var Start = time.Date(2026, time.December, 7, 9, 0, 0, 0, time.UTC)

// DB is a database being written. Its methods return no errors: the first one
// stops all further writing, and [Write] returns it.
type DB struct {
	ctx        context.Context
	sql        *sql.DB
	schema     Schema
	statements map[string]*sql.Stmt
	sessions   []*Session
	noted      []*Project // see [DB.Project]
	buffer     bytes.Buffer
	notes      []byte // the plugin's file
	err        error
}

// Write creates the database at path, which must not exist, and fills it in one
// transaction. The file is left in WAL mode, without sidecar files.
func Write(ctx context.Context, path string, schema Schema, script func(*DB)) error {
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("write %s: %w", path, os.ErrExist)
	}
	handle, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	handle.SetMaxOpenConns(1) // so that every statement is inside the transaction
	db := &DB{ctx: ctx, sql: handle, schema: schema, statements: map[string]*sql.Stmt{}}
	db.Exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
	if schema&V2 != 0 { // first, as 2.x decides the shape of the tables that both have
		db.Exec(tablesV2)
	}
	if schema&V1 != 0 {
		db.Exec(tablesV1)
	}
	script(db)
	db.Exec("COMMIT; PRAGMA journal_mode = WAL")
	if err := errors.Join(db.err, handle.Close(), db.writeNotes(path), db.writeProjectIDs()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// TB is the part of testing.TB that [Temp] needs.
type TB interface {
	Helper()
	TempDir() string
	Fatal(args ...any)
}

// Temp writes a database into a test's temporary folder and returns its path.
func Temp(t TB, schema Schema, script func(*DB)) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "opencode.db")
	if err := Write(context.Background(), path, schema, script); err != nil {
		t.Fatal(err)
	}
	return path
}

// SQL returns the database with everything scripted so far in it. It has one
// connection, so close each query's rows before going on.
func (db *DB) SQL() *sql.DB {
	for _, s := range db.sessions {
		s.save()
	}
	return db.sql
}

// Exec runs a statement on [DB.SQL], to add or damage rows as no script can.
func (db *DB) Exec(query string, args ...any) {
	if handle := db.SQL(); db.err == nil {
		_, db.err = handle.Exec(query, args...)
	}
}

// put stores a row through a statement that is prepared once. The target is a
// table and its columns, as in "part (id, data)".
func (db *DB) put(target string, values ...any) {
	if db.err == nil {
		db.err = db.ctx.Err()
	}
	if db.err == nil && db.statements[target] == nil {
		marks := strings.Repeat(",?", len(values))[1:]
		db.statements[target], db.err = db.sql.Prepare("REPLACE INTO " + target + " VALUES (" + marks + ")")
	}
	if db.err == nil {
		_, db.err = db.statements[target].Exec(values...)
	}
}

// json encodes a value as JavaScript does, leaving < and > alone.
func (db *DB) json(value any) string {
	db.buffer.Reset()
	encoder := json.NewEncoder(&db.buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); db.err == nil {
		db.err = err
	}
	return strings.TrimSuffix(db.buffer.String(), "\n")
}
