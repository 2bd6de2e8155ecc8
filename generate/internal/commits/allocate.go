package commits

import (
	"cmp"
	"slices"

	"octimings/generate/internal/namekey"
)

// Edit is what a tool call did to one file.
type Edit struct {
	Path           string // relative to its work tree
	Added, Removed int32
	// Commits holds the key of the commit that holds the edit, and is empty if it was uncommitted.
	// Saves that saw different states of git may each add a key.
	Commits []string
	// Presumed holds the keys of earlier commits that may hold it, though no
	// reflog or call showed where they were made.
	Presumed []string
	// Blobs holds the abbreviated id of the file's content each time that the edit was saved uncommitted.
	// A later commit with that content holds it.
	Blobs []string
	// Optional says that no commit is expected to hold it, since git ignores the file or it is a plan. Unless one does,
	// it counts as no edit.
	Optional bool
}

// Anchor is a model call that edits files or commits.
type Anchor struct {
	*Scopes
	Start int64
	Edits []*Edit
	Made  []*Group // the commits that it made or amended

	// Shares is the result of [Graph.Allocate]. It is empty if no part of the call is committed.
	Shares []Share
	// Holders is the commit of each of Edits, or nil. It is a result too.
	Holders []*Group
}

// Share is the part of a model call that belongs to a commit. What the shares of a call leave is uncommitted.
type Share struct {
	Group    *Group
	Fraction float64
}

// Allocate gives each anchor its shares, each scope its anchors and each group its edits. It sorts anchors by start.
// A call that edits files belongs to the commits that hold those edits, by lines, and one that commits to that commit.
func (g *Graph) Allocate(anchors []*Anchor) {
	slices.SortStableFunc(anchors, func(a, b *Anchor) int { return cmp.Compare(a.Start, b.Start) })
	byBlob := g.indexBlobs()
	var followers []*Anchor
	for _, anchor := range anchors {
		g.allocateAnchor(anchor, byBlob)
		if len(anchor.Shares) > 0 || slices.ContainsFunc(anchor.Edits, func(edit *Edit) bool { return !edit.Optional }) {
			anchor.addToScopes()
		} else {
			followers = append(followers, anchor)
		}
	}
	for _, follower := range followers {
		follower.Shares = follower.FindShares(follower.Start)
	}
}

func (g *Graph) allocateAnchor(call *Anchor, byBlob map[string][]*Object) {
	var totalLines float64
	call.Holders = make([]*Group, len(call.Edits))
	for i, edit := range call.Edits {
		lines := max(1, float64(edit.Added)+float64(edit.Removed))
		holder := g.findRecordedHolder(edit)
		if holder == nil {
			holder = cmp.Or(findHolderByBlob(edit, call.Start, byBlob), call.findCitedHolder(edit))
		}
		if holder != nil || !edit.Optional {
			totalLines += lines
		}
		if holder != nil {
			call.Holders[i], call.Shares = holder, addShare(call.Shares, holder, lines)
			holder.Edits = append(holder.Edits, Change{Path: edit.Path, Added: int(edit.Added), Removed: int(edit.Removed)})
		}
	}
	if len(call.Shares) == 0 {
		totalLines = 0
		for _, group := range call.Made {
			lines := max(1, float64(countLines(group.AsMade().Changes)))
			totalLines, call.Shares = totalLines+lines, addShare(call.Shares, group, lines)
		}
	}
	for i := range call.Shares {
		call.Shares[i].Fraction /= totalLines
	}
}

func countLines(changes []Change) (count int) {
	for _, change := range changes {
		count += change.Added + change.Removed
	}
	return count
}

func addShare(shares []Share, group *Group, fraction float64) []Share {
	if i := slices.IndexFunc(shares, func(share Share) bool { return share.Group == group }); i >= 0 {
		shares[i].Fraction += fraction
		return shares
	}
	return append(shares, Share{group, fraction})
}

// mayChange reports whether the commit, as it was made, changes a file or is of unknown content.
func (g *Group) mayChange(path string) bool {
	made := g.AsMade()
	return made.Lost || made.Merge || made.changes(path)
}

// findRecordedHolder returns the commit that the edit names, or nil. Of several, it is the first that still changes
// the file. A commit that git had lost takes every edit, so its claim is void if another save knows its files.
func (g *Graph) findRecordedHolder(edit *Edit) (holder *Group) {
	for i, key := range edit.ListKeys() {
		object := g.index.find(key)
		if object == nil || object.group.neverChanged(edit.Path) {
			continue
		}
		if isPresumed := i >= len(edit.Commits); isPresumed && object.hasKnownOrigin(edit.Path) {
			continue // the save that saw it being made would have named it if it held the edit
		}
		if holder == nil || compareHolders(object.group, holder, edit.Path) < 0 {
			holder = object.group
		}
	}
	return holder
}

// ListKeys returns Commits and then Presumed.
func (e *Edit) ListKeys() []string {
	if len(e.Presumed) == 0 {
		return e.Commits
	}
	return slices.Concat(e.Commits, e.Presumed)
}

// hasKnownOrigin reports whether a reflog or a call shows the making of the object, or of an earlier version
// that has the same change to a file.
func (o *Object) hasKnownOrigin(path string) bool {
	findLines := func(version *Object) (lines [2]int) {
		for _, change := range version.Changes {
			if namekey.Equal(change.Path, path) {
				return [2]int{change.Added, change.Removed}
			}
		}
		return [2]int{-1}
	}
	for _, version := range o.group.Versions {
		isKnown := version.Original || version.Amend || len(version.Makers) > 0
		if isKnown && findLines(version) == findLines(o) {
			return true
		}
		if version == o {
			break
		}
	}
	return false
}

func compareHolders(a, b *Group, path string) int {
	return cmp.Or(compareBools(b.mayChange(path), a.mayChange(path)), compareGroups(a, b))
}

// neverChanged reports whether every version of the commit is known to leave a file alone.
func (g *Group) neverChanged(path string) bool {
	return !g.mayChange(path) && !slices.ContainsFunc(g.Versions, func(version *Object) bool {
		return version.changes(path)
	})
}

// indexBlobs lists the objects that leave a file with some content, by blob id, oldest first.
func (g *Graph) indexBlobs() map[string][]*Object {
	byBlob := map[string][]*Object{}
	for _, group := range g.Groups {
		for _, object := range group.Versions {
			for _, change := range object.Changes {
				byBlob[change.After] = append(byBlob[change.After], object)
			}
		}
	}
	return byBlob
}

// findHolderByBlob returns the commit that was made of an edit after that was last saved, or nil.
func findHolderByBlob(edit *Edit, editTime int64, byBlob map[string][]*Object) (holder *Group) {
	for _, blob := range edit.Blobs {
		hasEdit := func(change Change) bool { return change.After == blob && namekey.Equal(change.Path, edit.Path) }
		index := slices.IndexFunc(byBlob[blob], func(object *Object) bool {
			return object.CommitterTime+secondSlack >= editTime && slices.ContainsFunc(object.Changes, hasEdit)
		})
		if index >= 0 && (holder == nil || compareGroups(byBlob[blob][index].group, holder) < 0) {
			holder = byBlob[blob][index].group
		}
	}
	return holder
}

// findCitedHolder returns the next commit with the edit's file that the ledger gives to the call's task, or nil.
func (c *Anchor) findCitedHolder(edit *Edit) *Group {
	if edit.Optional {
		return nil
	}
	for _, task := range c.Tasks {
		for _, group := range task.Cited {
			made := group.AsMade()
			isLater := made.AuthorTime == 0 || made.AuthorTime+secondSlack >= c.Start
			if isLater && len(group.Makers()) == 0 && !made.Merge && group.mayChange(edit.Path) {
				return group
			}
		}
	}
	return nil
}
