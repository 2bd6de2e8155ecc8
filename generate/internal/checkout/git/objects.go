package git

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// Objects reads any number of objects through one git process. After a failure it
// finds nothing, and Close returns the error. It is not safe for concurrent use.
type Objects struct {
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
	limit int
	err   error
}

// Entry is a name in a tree.
type Entry struct{ Mode, Name, ID string }

// IsDir reports whether the entry is a tree.
func (e Entry) IsDir() bool { return e.Mode == "40000" }

// IsFile reports whether the entry is a regular file, not a link or a submodule.
func (e Entry) IsFile() bool { return strings.HasPrefix(e.Mode, "100") }

// Objects starts reading. An object of more than limit bytes counts as missing.
func (r Runner) Objects(ctx context.Context, limit int) *Objects {
	o := &Objects{cmd: r.Command(ctx, "cat-file", "--batch"), limit: limit}
	if o.in, o.err = o.cmd.StdinPipe(); o.err != nil {
		return o
	}
	var out io.Reader
	if out, o.err = o.cmd.StdoutPipe(); o.err == nil {
		o.out, o.err = bufio.NewReader(out), o.cmd.Start()
	}
	return o
}

// Read returns the object that a one-line revision names. The id is empty if there is none.
func (o *Objects) Read(revision string) (id string, data []byte) {
	if o.err != nil {
		return "", nil
	}
	if _, o.err = io.WriteString(o.in, revision+"\n"); o.err != nil {
		return "", nil
	}
	var header string
	if header, o.err = o.out.ReadString('\n'); o.err != nil {
		return "", nil
	}
	fields := strings.Fields(header) // ID TYPE SIZE, or REVISION missing
	if len(fields) != 3 {
		return "", nil
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil || size < 0 {
		return "", nil
	}
	if size > o.limit {
		_, o.err = o.out.Discard(size + 1)
		return "", nil
	}
	data = make([]byte, size+1)
	if _, o.err = io.ReadFull(o.out, data); o.err != nil {
		return "", nil
	}
	return fields[0], data[:size]
}

// Tree lists the tree of a commit, or a tree given by its id.
func (o *Objects) Tree(revision string) []Entry {
	id, data := o.Read(revision + "^{tree}")
	var entries []Entry
	for size := len(id) / 2; ; {
		head, rest, ok := bytes.Cut(data, []byte{0})
		if !ok || len(rest) < size {
			return entries
		}
		mode, name, _ := strings.Cut(string(head), " ")
		entries = append(entries, Entry{mode, name, hex.EncodeToString(rest[:size])})
		data = rest[size:]
	}
}

// Close ends the process and reports whether every read worked.
func (o *Objects) Close() error {
	if o.cmd.Process != nil {
		_ = o.in.Close() // Wait tells how git took it
		if err := o.cmd.Wait(); err != nil {
			o.err = err
		}
	}
	if o.err != nil {
		return fmt.Errorf("git cat-file: %w", o.err)
	}
	return nil
}
