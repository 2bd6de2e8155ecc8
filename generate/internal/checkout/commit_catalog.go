package checkout

import (
	"context"
	"strconv"
	"strings"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/commits"
	"octimings/generate/internal/opencode"
)

// commitCatalog implements [commits.Repository]. It holds the recent commits, and any that was asked for by id.
type commitCatalog struct {
	ctx  context.Context
	repo *Repo

	since    int64
	recent   []*commits.Object
	byPrefix map[string][]*commits.Object // by the first digits of the id
	reader   *git.Objects                 // started only if a commit is not among the recent ones
}

// idPrefixLength is the fewest digits by which git or a ledger names a commit.
const idPrefixLength = 7

// trunkNames are the names that the default branch may have.
var trunkNames = []string{"origin/HEAD", "origin/main", "origin/master", "refs/heads/main", "refs/heads/master"}

// branchAge is how long before the first recorded work a branch is taken to have begun, in milliseconds.
const branchAge = 14 * 24 * 60 * 60 * 1000

// openCatalog lists the commits that any ref reaches and that may be on a branch with work since a time.
// With findTrunk, it sets their OnTrunk. Close it when done.
func (r *Repo) openCatalog(ctx context.Context, since int64, findTrunk bool) *commitCatalog {
	since = max(0, since-branchAge)
	c := &commitCatalog{ctx: ctx, repo: r, since: since, byPrefix: map[string][]*commits.Object{}}
	if !r.hasCommits() {
		return c
	}
	var err error
	c.recent, err = listObjects(ctx, r.Worktrees[0].GitDir, "--max-age="+strconv.FormatInt(since/1000, 10),
		"--ignore-missing",
		"--exclude=refs/stash", "--exclude=refs/notes/*", "--exclude=refs/*/octimings-log", "--all", "--")
	r.note(err)
	for _, object := range c.recent {
		object.Reachable = true
		c.add(object)
	}
	if findTrunk {
		c.markTrunk()
	}
	return c
}

func (c *commitCatalog) add(object *commits.Object) {
	c.byPrefix[object.ID[:idPrefixLength]] = append(c.byPrefix[object.ID[:idPrefixLength]], object)
}

func (c *commitCatalog) markTrunk() {
	onTrunk := map[string]bool{}
	for _, name := range trunkNames {
		id, _ := c.read(name)
		onTrunk[id] = true
	}
	for i := len(c.recent) - 1; i >= 0; i-- { // children come first
		object := c.recent[i]
		object.OnTrunk = onTrunk[object.ID]
		for _, parent := range object.Parents {
			onTrunk[parent] = onTrunk[parent] || object.OnTrunk
		}
	}
}

func (c *commitCatalog) read(revision string) (id string, data []byte) {
	if c.reader == nil {
		c.reader = runner(c.repo.Worktrees[0].GitDir).Objects(c.ctx, opencode.MaxConfig)
	}
	return c.reader.Read(revision + "^{commit}")
}

func (c *commitCatalog) close() {
	if c.reader != nil {
		c.repo.note(c.reader.Close())
	}
}

func (c *commitCatalog) ListRecent() []*commits.Object { return c.recent }

func (c *commitCatalog) Find(id string) *commits.Object {
	if len(id) < idPrefixLength {
		return nil
	}
	for _, object := range c.byPrefix[id[:idPrefixLength]] {
		if strings.HasPrefix(object.ID, id) {
			return object
		}
	}
	if !c.repo.hasCommits() {
		return nil
	}
	fullID, text := c.read(id)
	if !strings.HasPrefix(fullID, id) {
		return nil
	}
	object := parseObject(fullID, string(text))
	// An older commit is part of the base that the work began on.
	isOld := object.CommitterTime+lateBy < c.since
	object.Reachable, object.OnTrunk = isOld, isOld
	c.add(object)
	return object
}

func (c *commitCatalog) LoadChanges(objects []*commits.Object) { c.repo.loadChanges(c.ctx, objects) }

func (c *commitCatalog) CountLines(objects []*commits.Object) map[*commits.Object]commits.LineCounts {
	return c.repo.countLines(c.ctx, objects)
}

// ListUserAuthors goes by the identities in the main work tree's reflog, or else by the one that git would commit as.
func (c *commitCatalog) ListUserAuthors() (authors []string) {
	if !c.repo.hasCommits() {
		return nil
	}
	gitDir := c.repo.Worktrees[0].GitDir
	signatures := readText(join(gitDir, "logs/HEAD"))
	if signatures == "" {
		signatures, _ = runner(gitDir).Run(c.ctx, nil, "var", "GIT_AUTHOR_IDENT") // it fails if git has no identity
	}
	seen := map[string]bool{}
	for signature := range strings.Lines(signatures) {
		if author := hashAddress(signature); !seen[author] {
			seen[author], authors = true, append(authors, author)
		}
	}
	return authors
}
