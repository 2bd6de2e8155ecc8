package commits

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"octimings/generate/internal/namekey"
)

// squashSearch looks for the run of commits that one commit is a squash of.
type squashSearch struct {
	starts    branchStarts
	squash    *Object
	content   content
	paths     pathSet
	listed    map[string]bool // the keys of the lines of its message
	listedIDs objectIndex
	ancestors func() map[*Group]bool
	changes   func() map[Fingerprint]Change // those of the squash; see indexByBlob
}

// findSquashedBranch returns the commits, oldest first, whose whole change is that of squash.
// It returns nil if none are.
// Equal content decides. Only without it do the message and the names of the files.
func (g *Graph) findSquashedBranch(squash *Object) []*Object {
	if g.starts == nil {
		g.starts = sumBranches(g.objects)
	}
	search := &squashSearch{starts: g.starts, squash: squash, content: squash.computeContent(),
		paths:     collectPaths(squash.Changes),
		changes:   sync.OnceValue(func() map[Fingerprint]Change { return indexByBlob(squash.Changes) }),
		ancestors: sync.OnceValue(func() map[*Group]bool { return g.collectAncestors(squash) })}
	search.parseMessage(squash.group.findMessage())
	rules := []func(tip *Object) []*Object{
		search.matchContent, search.matchMergedContent, search.matchMessage, search.matchMostBlobs,
		search.matchFileNames,
	}
	if len(squash.group.Makers()) > 0 && !squash.group.isDeclaredSquash() {
		rules = []func(tip *Object) []*Object{search.matchEditedContent}
	}
	var tips []*Object
	for _, tip := range g.objects {
		if tip.AuthorTime <= squash.CommitterTime+secondSlack && tip.group != squash.group && !tip.precedes(squash) {
			tips = append(tips, tip)
		}
	}
	for _, matchRun := range rules {
		var best []*Object
		for _, tip := range tips {
			if run := matchRun(tip); len(run) > 0 && (best == nil || search.compareRuns(run, best) > 0) {
				best = run
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}

// findMessage returns the message of a commit. A log stores no body, so that comes from any version that git has.
func (g *Group) findMessage() (subject, body string) {
	for _, version := range g.Versions {
		if version.Body != "" {
			return version.Subject, version.Body
		}
	}
	return g.Latest().Subject, ""
}

var (
	// pullRequestNumber is what GitHub appends to the subject of a pull request that it squashes.
	pullRequestNumber = regexp.MustCompile(` \(#\d+\)$`)
	// squashedID is how "git merge --squash" lists a commit.
	squashedID = regexp.MustCompile(`(?m)^commit ([0-9a-f]{40,64})\b`)
)

// listSquashedIDs returns the ids in the body of a message that "git merge --squash" wrote.
func listSquashedIDs(body string) (ids []string) {
	for _, match := range squashedID.FindAllStringSubmatch(body, maxBranchLength) {
		ids = append(ids, match[1])
	}
	return ids
}

// collectListedSubjects returns the key of each line of a message that may be the subject of a squashed commit.
func collectListedSubjects(subject, body string) map[string]bool {
	listed := map[string]bool{}
	if pullRequestNumber.MatchString(subject) {
		listed[namekey.Key(pullRequestNumber.ReplaceAllString(subject, ""))] = true
	}
	for line := range strings.Lines(body) {
		if line = strings.TrimPrefix(strings.TrimSpace(line), "* "); line != "" {
			listed[namekey.Key(line)] = true
		}
	}
	return listed
}

func (s *squashSearch) parseMessage(subject, body string) {
	s.listed, s.listedIDs = collectListedSubjects(subject, body), objectIndex{}
	for _, id := range listSquashedIDs(body) {
		s.listedIDs.add(id, s.squash)
	}
}

func (s *squashSearch) isListedByID(object *Object) bool { return s.listedIDs.find(object.ID) != nil }

func (s *squashSearch) isListed(object *Object) bool {
	return len(s.listed) > 0 && (s.listed[object.sum.subjectKey] || s.isListedByID(object))
}

// compareRuns prefers the run of which the message lists more, then one that is a whole branch,
// then the later one, then the longer one.
func (s *squashSearch) compareRuns(a, b []*Object) int {
	countListed := func(run []*Object) int {
		return len(slices.DeleteFunc(slices.Clone(run), func(object *Object) bool { return !s.isListed(object) }))
	}
	return cmp.Or(cmp.Compare(countListed(a), countListed(b)), compareBools(s.isWholeBranch(a), s.isWholeBranch(b)),
		compareByAge(&a[len(a)-1].Commit, &b[len(b)-1].Commit), cmp.Compare(len(a), len(b)))
}

// isWholeBranch reports whether run begins at the squash's base.
func (s *squashSearch) isWholeBranch(run []*Object) bool {
	base := run[0].previous
	return base == nil || s.ancestors()[base.group]
}

// walkBranch returns tip and the commits before it, oldest first, as far back as accepts takes them.
// It ends at an ancestor of the squash, whose change was there before.
func (s *squashSearch) walkBranch(tip *Object, accepts func(*Object) bool) (run []*Object) {
	for object := tip; object != nil && len(run) < maxBranchLength; object = object.previous {
		if !accepts(object) || object.group == s.squash.group || s.ancestors()[object.group] {
			break
		}
		run = append(run, object)
	}
	slices.Reverse(run)
	return run
}

func acceptAll(*Object) bool { return true }

// listChanges returns the changes of some commits. The recorded edits stand in for those of a lost one.
func listChanges(run ...*Object) (changes []Change) {
	for _, object := range run {
		if object.Lost {
			changes = append(changes, object.group.Edits...)
		}
		changes = append(changes, object.Changes...)
	}
	return changes
}

// matchContent returns the longest run that ends at tip and adds up to the squash.
func (s *squashSearch) matchContent(tip *Object) []*Object {
	before := tip.sum.minus(s.content)
	var starts []*Object
	if s.content.lines != 0 {
		starts = s.starts[before.lines]
	}
	if s.content.blobs != 0 {
		starts = append(slices.Clip(starts), s.starts[before.blobs]...)
	}
	if len(starts) == 0 || tip.Lost { // a sum that is right without a lost commit does not include it
		return nil
	}
	run := s.walkBranch(tip, acceptAll)
	first := slices.IndexFunc(run, func(object *Object) bool { return !object.Lost && slices.Contains(starts, object) })
	// A line's hash ignores its file, and an empty file has no hash.
	if first < 0 || !collectPaths(listChanges(run[first:]...)).hasAll(s.squash.Changes) {
		return nil
	}
	return run[first:]
}

// matchMergedContent returns the branch that ends at tip if it adds up to the
// squash with the conflicts that it resolved.
func (s *squashSearch) matchMergedContent(tip *Object) []*Object {
	if s.content.lines == 0 || tip.sum.sinceMerge != s.content.lines {
		return nil
	}
	return s.dropUnsquashedStart(s.walkBranch(tip, acceptAll))
}

// matchEditedContent matches by content, but only a run that holds recorded edits: those lines were written there and
// copied here. A change that is made through the shell, such as an upgrade, may well be made twice.
func (s *squashSearch) matchEditedContent(tip *Object) []*Object {
	run := s.matchContent(tip)
	if run == nil {
		run = s.matchMergedContent(tip)
	}
	if !slices.ContainsFunc(run, func(object *Object) bool { return len(object.group.Edits) > 0 }) {
		return nil
	}
	return run
}

// dropUnsquashedStart removes the start of a run, through the last commit that
// alone changes a file that the squash lacks.
// Those commits are of a branch beneath it in a stack, which was squashed earlier.
func (s *squashSearch) dropUnsquashedStart(run []*Object) []*Object {
	for i := len(run) - 1; i >= 0; i-- {
		others := collectPaths(slices.Concat(s.squash.Changes, listChanges(run[:i]...), listChanges(run[i+1:]...)))
		if !run[i].Lost && !others.hasAll(run[i].Changes) {
			return run[i+1:]
		}
	}
	return run
}

// matchMessage returns the run that ends at tip and that the message lists
// whole, less any commit that a rebase dropped.
// One subject is no evidence against a content that is known to differ, unless the squash has that commit's blobs.
func (s *squashSearch) matchMessage(tip *Object) []*Object {
	if !s.isListed(tip) {
		return nil
	}
	isPart := func(object *Object) bool { return object.Merge || s.isListed(object) }
	wasDropped := func(object *Object) bool {
		return !isPart(object) && len(object.Changes) > 0 && !s.paths.hasAny(object.Changes)
	}
	run := s.walkBranch(tip, func(object *Object) bool { return isPart(object) || wasDropped(object) })
	run = s.dropUnsquashedStart(slices.DeleteFunc(run, wasDropped))
	commitCount := len(slices.DeleteFunc(slices.Clone(run), func(object *Object) bool { return object.Merge }))
	changes := listChanges(run...)
	switch {
	case s.isListedByID(tip):
		return run
	case commitCount > 1 && (len(changes) == 0 || s.paths.hasAny(changes)):
		return run
	case !tip.hasKnownLines() && s.hasSameFiles(changes):
		return run
	case s.hasAllBlobs(changes):
		return run
	}
	return nil
}

// matchMostBlobs returns the whole branch that ends at tip, if the squash changes all its files, and most lines of each
// of the two are in files that both leave with the same content. A conflict or an unrecorded commit explains the rest.
func (s *squashSearch) matchMostBlobs(tip *Object) []*Object {
	if len(tip.children) > 0 || len(tip.Changes) > 0 && !s.paths.hasAll(tip.Changes) {
		return nil
	}
	run := s.walkBranch(tip, acceptAll)
	changes := listChanges(run...)
	if !s.paths.hasAll(changes) {
		return nil
	}
	var equal []Change
	for blob := range indexByBlob(changes) {
		if change, exists := s.changes()[blob]; exists {
			equal = append(equal, change)
		}
	}
	equalPaths := collectPaths(equal)
	isMostlyEqual := func(all []Change) bool {
		all = dropToolOutput(all)
		others := slices.DeleteFunc(slices.Clone(all), func(change Change) bool { return equalPaths.has(change.Path) })
		return 2*countLines(others) < countLines(all)
	}
	if !isMostlyEqual(changes) || !isMostlyEqual(s.squash.Changes) {
		return nil
	}
	return run
}

// dropToolOutput returns the changes to files that are neither generated nor lock files.
func dropToolOutput(changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change Change) bool {
		return change.Generated || change.IsLockFile()
	})
}

// matchFileNames returns the whole branch that ends at tip, if it has the squash's files and contents cannot decide.
// That is so after a recorded "git merge --squash" with a conflict. It is also so if some of the branch's content is
// unknown, but then the squash must create a file: a file is created once, whereas many commits change the same files.
func (s *squashSearch) matchFileNames(tip *Object) []*Object {
	isCreated := func(change Change) bool { return change.Before == "" }
	isKnownSquash := s.squash.group.IsSquash()
	if len(tip.children) > 0 {
		return nil
	}
	if !isKnownSquash && (tip.hasKnownLines() || !slices.ContainsFunc(s.squash.Changes, isCreated)) {
		return nil
	}
	if changes := listChanges(tip); len(changes) > 0 && !s.paths.hasAny(changes) {
		return nil
	}
	run := s.walkBranch(tip, acceptAll)
	isComparable := !slices.ContainsFunc(run, func(object *Object) bool { return object.Lost })
	if !isKnownSquash && isComparable && !slices.ContainsFunc(listChanges(run...), s.createsSameBlob) {
		return nil
	}
	if !s.hasSameFiles(listChanges(run...)) {
		return nil
	}
	return run
}

// createsSameBlob reports whether the squash creates the file of change, with the content that change left it with.
func (s *squashSearch) createsSameBlob(change Change) bool {
	own, exists := s.changes()[hashBlob(change.Path, change.After)]
	return exists && own.Before == ""
}

// hasAllBlobs reports whether the squash leaves each file as changes leave it, and one of those files has content.
func (s *squashSearch) hasAllBlobs(changes []Change) (hasContent bool) {
	for _, change := range changes {
		blob := hashBlob(change.Path, change.After)
		if _, exists := s.changes()[blob]; !s.paths.has(change.Path) || blob != 0 && !exists {
			return false
		}
		hasContent = hasContent || blob != 0
	}
	return hasContent
}

// indexByBlob indexes changes by the [hashBlob] of the content that they leave, if they leave any.
func indexByBlob(changes []Change) map[Fingerprint]Change {
	byBlob := make(map[Fingerprint]Change, len(changes))
	for _, change := range changes {
		byBlob[hashBlob(change.Path, change.After)] = change
	}
	delete(byBlob, 0)
	return byBlob
}

// hasSameFiles reports whether the squash changes exactly the files of changes, apart from those that tools write.
func (s *squashSearch) hasSameFiles(changes []Change) bool {
	return len(changes) > 0 && s.paths.hasAll(changes) && collectPaths(changes).hasAll(dropToolOutput(s.squash.Changes))
}
