package checkout

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"os"
	"slices"
	"sort"
	"strings"

	"octimings/generate/internal/opencode"
)

// Identity tells one repository from another that has been in the same folder. It reads git's files and runs no process.
type Identity struct{ common string }

// Identify returns the identity of the repository whose main work tree is main. local may be nil.
func Identify(main string, local func(string) string) Identity {
	return Identity{commonDir(gitDirOf(main, local))}
}

// Answers reports whether OpenCode may have given this repository a project id: as
// its root commit, as the id that OpenCode noted in the git directory, or from a present remote or the one it was
// cloned from.
func (i Identity) Answers(projectID string) bool {
	if i.Holds(projectID) || readText(join(i.common, "opencode")) == projectID {
		return true
	}
	origin, _ := i.ReadClone()
	addresses := []string{origin}
	for line := range strings.Lines(readText(join(i.common, "config"))) {
		if address, ok := strings.CutPrefix(strings.TrimSpace(line), "url = "); ok {
			addresses = append(addresses, address)
		}
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		return address != "" && slices.Contains(opencode.RemoteIDs(address), projectID)
	})
}

// ReadClone returns the address from which the repository was cloned and the time of the clone, as the first entry of
// its reflog has them. Both are zero if it was not cloned, or if that entry has expired.
func (i Identity) ReadClone() (address string, at int64) {
	log, err := os.Open(join(i.common, "logs/HEAD"))
	if err != nil {
		return "", 0
	}
	defer func() { _ = log.Close() }()
	line, _ := bufio.NewReader(log).ReadString('\n') // an unreadable line is no entry
	var h head
	if h.addLine(line); len(h.moves) == 0 {
		return "", 0
	}
	address, isClone := strings.CutPrefix(strings.TrimSpace(h.moves[0].message), "clone: from ")
	if !isClone {
		return "", 0
	}
	return address, h.moves[0].at
}

// IsUnborn reports whether the repository has never had a commit, so that nothing in it can match a project id.
func (i Identity) IsUnborn() bool {
	branches, err := os.ReadDir(join(i.common, "refs/heads")) // a file in the reftable format
	return err == nil && len(branches) == 0 && !exists(join(i.common, "packed-refs")) && !exists(join(i.common, "logs"))
}

// Holds reports whether the repository has an object with the given id.
func (i Identity) Holds(id string) bool {
	if !isCommitID(id) {
		return false
	}
	own := join(i.common, "objects")
	stores := []string{own}
	for line := range strings.Lines(readText(join(own, "info/alternates"))) {
		stores = append(stores, resolve(own, strings.TrimSpace(line), nil))
	}
	return slices.ContainsFunc(stores, func(store string) bool {
		if exists(join(store, id[:2]+"/"+id[2:])) {
			return true
		}
		packs, _ := os.ReadDir(join(store, "pack")) // there may be none
		return slices.ContainsFunc(packs, func(pack os.DirEntry) bool {
			return strings.HasSuffix(pack.Name(), ".idx") && packHolds(join(store, "pack/"+pack.Name()), id)
		})
	})
}

// packHolds searches a pack's index. After its header come 256 running counts, the last
// of which is the total, and then the sorted ids; see gitformat-pack(5).
func packHolds(index, id string) bool {
	const idsStart = 8 + 256*4
	file, err := os.Open(index)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var total [4]byte
	if _, err := file.ReadAt(total[:], idsStart-4); err != nil {
		return false
	}
	want, _ := hex.DecodeString(id) // the caller has checked it
	listed := make([]byte, len(want))
	_, found := sort.Find(int(binary.BigEndian.Uint32(total[:])), func(n int) int {
		if _, err := file.ReadAt(listed, idsStart+int64(n)*int64(len(want))); err != nil {
			return -1
		}
		return bytes.Compare(want, listed)
	})
	return found
}

// RootCommit returns the repository's first commit, or "". It asks git only if neither
// one of OpenCode's ids for the project nor the reflog tells.
func (r *Repo) RootCommit(ctx context.Context, projectIDs []string) string {
	if !r.hasCommits() {
		return ""
	}
	identity := Identity{commonDir(r.Worktrees[0].GitDir)}
	if exists(join(identity.common, "shallow")) {
		return "" // its first commit is only where the clone was cut
	}
	if i := slices.IndexFunc(projectIDs, identity.Holds); i >= 0 {
		return projectIDs[i]
	}
	if root := r.heads[r.main].initialCommit(); root != "" {
		return root
	}
	if len(r.recent) > 0 && r.recent[0].old == "" { // reading the agents came upon it
		return r.recent[0].commit
	}
	out, err := runner(r.Worktrees[0].GitDir).Run(ctx, nil, "rev-list", "--max-parents=0", "--first-parent", "--ignore-missing", "HEAD", "--")
	r.note(err)
	return out
}

// initialCommit returns the first commit if the reflog shows that it was made here and is the only first one.
func (h head) initialCommit() (root string) {
	for i, m := range h.moves {
		switch initial := strings.HasPrefix(m.message, "commit (initial)"); {
		case initial != (i == 0):
			return ""
		case initial, m.old == root && strings.HasPrefix(m.message, "commit (amend)"):
			root = m.commit
		}
	}
	return root
}
