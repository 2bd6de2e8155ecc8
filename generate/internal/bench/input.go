package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"octimings/generate/internal/demo/actor"
	"octimings/generate/internal/demo/gitrepo"
	"octimings/generate/internal/opencode/mockdb"
)

// input is a shape in one schema, and the folder that holds it. The demo has neither.
type input struct {
	shape
	schema mockdb.Schema
	dir    string
}

func (in input) database() string { return filepath.Join(in.dir, "opencode.db") }

func (in input) checkout(n int) string {
	return filepath.Join(in.dir, "repos", fmt.Sprintf("project%03d", n))
}

// sessionFile holds the id of the first session. It is written last, so it also marks a whole input.
func (in input) sessionFile() string { return filepath.Join(in.dir, "session.txt") }

// chosen yields the inputs that the options ask for.
func chosen(o options) iter.Seq[input] {
	return func(yield func(input) bool) {
		for _, s := range shapes {
			if !slices.Contains(o.shapes, s.name) {
				continue
			}
			if s.script == nil {
				if !yield(input{shape: s}) {
					return
				}
				continue
			}
			for _, schema := range o.schemas {
				folder := fmt.Sprintf("%s-schema%d-seed%d", cmp.Or(s.borrows, s.name), schema, o.seed)
				if !yield(input{s, mockdb.Schema(schema), filepath.Join(o.inputs, folder)}) {
					return
				}
			}
		}
	}
}

// generate writes the chosen inputs that are missing, and prints the path of every database.
func generate(ctx context.Context, o options, stdout, stderr io.Writer) error {
	for in := range chosen(o) {
		if in.script == nil {
			continue
		}
		if _, err := os.Stat(in.sessionFile()); err != nil {
			fmt.Fprintln(stderr, "writing", in.dir)
			if err := in.write(ctx, o.seed); err != nil {
				return err
			}
		}
		if _, err := fmt.Fprintln(stdout, in.database()); err != nil {
			return err
		}
	}
	return nil
}

func (in input) write(ctx context.Context, seed uint64) error {
	// An interrupted run may have left part of this input.
	if err := errors.Join(os.RemoveAll(in.dir), os.MkdirAll(in.dir, 0o755)); err != nil {
		return err
	}
	var session string
	var gitErr error
	stage := actor.NewStage(seed, 1)
	err := mockdb.Write(ctx, in.database(), in.schema, func(db *mockdb.DB) {
		for n := 1; n <= in.projects && gitErr == nil; n++ {
			gitErr = gitrepo.Write(ctx, in.checkout(n), func(main *gitrepo.Tree) {
				p := &project{
					Stage: stage, db: db, schema: in.schema, record: db.Project(filepath.ToSlash(main.Dir)), tree: main,
					now: mockdb.Start.Add(time.Duration(stage.IntN(48*60)) * time.Minute),
				}
				in.script(p)
				session = cmp.Or(session, p.firstSession)
			})
		}
	})
	if err := errors.Join(err, gitErr); err != nil {
		return err
	}
	return os.WriteFile(in.sessionFile(), []byte(session), 0o644)
}
