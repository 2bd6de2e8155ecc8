package checkout

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"octimings/generate/internal/commits"
)

// blobDigits is how much of the id of a file's content is kept.
const blobDigits = 10

// loadChanges sets the changes and the fingerprint of each object, or marks it as lost if git cannot tell them.
func (r *Repo) loadChanges(ctx context.Context, objects []*commits.Object) {
	sums := make(map[*commits.Object]commits.Fingerprint, len(objects))
	r.readDiffs(ctx, objects, func(object *commits.Object, _ *commits.Change, line commits.Fingerprint, sign int) {
		sums[object] += commits.Fingerprint(sign) * line
	})
	for _, object := range objects {
		if !object.Lost {
			object.Fingerprint = sums[object].String()
		}
	}
	r.markGenerated(ctx, objects)
}

// countLines returns the lines that each object adds to each file, less those that it removes.
func (r *Repo) countLines(ctx context.Context, objects []*commits.Object) map[*commits.Object]commits.LineCounts {
	counts := map[*commits.Object]commits.LineCounts{}
	originals, copies := map[*commits.Object]*commits.Object{}, make([]*commits.Object, len(objects))
	for i, object := range objects {
		copies[i] = new(*object) // reading a diff replaces an object's changes
		counts[object], originals[copies[i]] = commits.LineCounts{}, object
	}
	r.readDiffs(ctx, copies, func(object *commits.Object, change *commits.Change, line commits.Fingerprint, sign int) {
		counts[originals[object]][line^commits.HashLine([]byte(change.Path))] += sign
	})
	return counts
}

// lineVisitor takes the hash of a line that an object adds (sign 1) or removes (sign -1).
type lineVisitor func(object *commits.Object, change *commits.Change, line commits.Fingerprint, sign int)

// readDiffs sets the Changes and Lost of each object through one git process.
func (r *Repo) readDiffs(ctx context.Context, objects []*commits.Object, visit lineVisitor) {
	var request strings.Builder
	parser := diffParser{objects: map[string]*commits.Object{}, visit: visit}
	shallowEnds := r.shallowEnds()
	for _, object := range objects {
		object.Changes, object.Lost = nil, true
		if shallowEnds[object.ID] && len(object.Parents) > 0 { // without its parent, a commit seems to add every file
			continue
		}
		parser.objects[object.ID] = object
		request.WriteString(object.ID)
		if object.Merge {
			request.WriteString(" " + object.Parents[1])
		}
		request.WriteString("\n")
	}
	if len(parser.objects) == 0 {
		return
	}
	// This command, unlike "git log", ignores the user's settings for diffs.
	cmd := runner(r.Worktrees[0].GitDir).Command(ctx, "diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw",
		"--unified=1", "--find-renames", "--no-ext-diff", "--no-textconv", "--no-color")
	cmd.Stdin = strings.NewReader(request.String())
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		parser.parse(output)
		err = cmd.Wait()
	}
	r.note(err)
	if err != nil && parser.object != nil { // as in a partial clone that lacks a file's content
		parser.object.Changes, parser.object.Lost = nil, true
	}
}

// shallowEnds returns the commits at which a shallow clone was cut.
func (r *Repo) shallowEnds() map[string]bool {
	ends := map[string]bool{}
	for id := range strings.FieldsSeq(readText(join(commonDir(r.Worktrees[0].GitDir), "shallow"))) {
		ends[id] = true
	}
	return ends
}

// diffParser reads the output of "git diff-tree -z --raw --patch". For each commit that is an id and a
// raw entry for each file, whose fields end in NUL, and then the patch of each file in the same order.
type diffParser struct {
	objects map[string]*commits.Object // by id
	visit   lineVisitor

	reader  *bufio.Reader
	object  *commits.Object
	patches []int // for each patch still to come, the index of its change
	change  *commits.Change
	inHunk  bool
	buffer  []byte
}

func (p *diffParser) parse(output io.Reader) {
	p.reader = bufio.NewReaderSize(output, 64<<10)
	for {
		// No line of a patch begins with this many hexadecimal digits.
		const sha1Digits = 40
		next, _ := p.reader.Peek(sha1Digits)
		switch {
		case len(next) == 0:
			return
		case next[0] == 0: // it ends the raw entries
			p.readUntil(0)
		case next[0] == ':' && p.object != nil:
			p.parseRawEntry()
		case len(next) == sha1Digits && next[0] >= '0' && isCommitID(string(next)):
			p.object, p.patches, p.change = p.objects[string(p.readUntil(0))], nil, nil
			if p.object != nil {
				p.object.Lost = false
			}
		default:
			p.parsePatchLine(p.readUntil('\n'))
		}
	}
}

// readUntil returns the bytes before the next delimiter. They are valid until the next read.
func (p *diffParser) readUntil(delimiter byte) []byte {
	data, err := p.reader.ReadSlice(delimiter)
	if errors.Is(err, bufio.ErrBufferFull) {
		p.buffer = append(p.buffer[:0], data...)
		rest, _ := p.reader.ReadBytes(delimiter) // Wait reports a failure of git
		p.buffer = append(p.buffer, rest...)
		data = p.buffer
	}
	return bytes.TrimSuffix(data, []byte{delimiter})
}

func (p *diffParser) parseRawEntry() {
	fields := strings.Fields(string(p.readUntil(0))) // :MODE MODE BLOB BLOB STATUS
	if len(fields) != 5 {
		return
	}
	change := commits.Change{Path: string(p.readUntil(0)), Before: abbreviateBlob(fields[2]),
		After: abbreviateBlob(fields[3])}
	index := len(p.object.Changes)
	switch fields[4][0] {
	case 'R':
		change.OldPath, change.Path = change.Path, string(p.readUntil(0))
	case 'T': // a change of type has one patch that removes the file, and one that adds it
		p.patches = append(p.patches, index)
	}
	p.object.Changes, p.patches = append(p.object.Changes, change), append(p.patches, index)
}

func (p *diffParser) parsePatchLine(line []byte) {
	switch {
	case bytes.HasPrefix(line, []byte("diff --git ")) && len(p.patches) > 0:
		p.change, p.patches, p.inHunk = &p.object.Changes[p.patches[0]], p.patches[1:], false
	case p.change == nil || len(line) == 0:
	case line[0] == '@':
		p.inHunk = true
	case p.inHunk && line[0] == '+':
		p.change.Added++
		p.visit(p.object, p.change, commits.HashLine(line[1:]), 1)
	case p.inHunk && line[0] == '-':
		p.change.Removed++
		p.visit(p.object, p.change, commits.HashLine(line[1:]), -1)
	case bytes.HasPrefix(line, []byte("Binary files ")): // its content counts as one line
		for sign, blob := range map[int]string{1: p.change.After, -1: p.change.Before} {
			if blob != "" {
				p.visit(p.object, p.change, commits.HashLine([]byte(blob)), sign)
			}
		}
	}
}

func abbreviateBlob(id string) string {
	if isNoCommit(id) {
		return ""
	}
	return id[:min(blobDigits, len(id))]
}
