package sdd

import (
	"path"
	"slices"
	"strings"

	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// catalog holds each plan once.
type catalog struct {
	plans  []*knownPlan
	tasked []*knownPlan // those that list tasks
	clock  *int64       // the time of the call or line being read, which selects revisions; zero for now
	// All keys are folded.
	byPath  map[string]*knownPlan
	byStem  map[string][]*knownPlan
	byWord  map[string][]*knownPlan // of the file name or title
	byTitle map[string][]*knownPlan // of a task
}

func newCatalog() catalog {
	return catalog{
		clock:  new(int64),
		byPath: map[string]*knownPlan{}, byStem: map[string][]*knownPlan{},
		byWord: map[string][]*knownPlan{}, byTitle: map[string][]*knownPlan{},
	}
}

// add returns the plan with a path, which starts empty.
func (c *catalog) add(name string) *knownPlan {
	key := words.Fold(name)
	if c.byPath[key] == nil {
		k := c.newPlan(name)
		c.plans = append(c.plans, k)
		c.alias(k, name)
	}
	return c.byPath[key]
}

func (c *catalog) newPlan(name string) *knownPlan {
	return &knownPlan{Plan: plan.Parse(""), path: name, paths: []string{name}, scope: classify(name).scope,
		name: words.BagOf(stem(name)), records: map[int]*record{}, timeline: &timeline{}, clock: c.clock}
}

// alias makes a path lead to a plan.
func (c *catalog) alias(k *knownPlan, name string) {
	c.byPath[words.Fold(name)] = k
	if !slices.Contains(k.paths, name) {
		k.paths = append(k.paths, name)
	}
	if !slices.Contains(c.byStem[stem(name)], k) {
		c.byStem[stem(name)] = append(c.byStem[stem(name)], k)
	}
}

// absorb makes two plans one. No evidence may be on the old one's record yet.
func (c *catalog) absorb(k, old *knownPlan) {
	isOld := func(other *knownPlan) bool { return other == old }
	c.plans = slices.DeleteFunc(c.plans, isOld)
	for _, name := range old.paths {
		c.byStem[stem(name)] = slices.DeleteFunc(c.byStem[stem(name)], isOld)
		c.alias(k, name)
	}
	if k.listed == 0 || !old.rebuilt() {
		k.offer(old.source, old.Plan)
	}
	if classify(k.path).kind != planFile {
		k.scope = old.scope
	}
	if !k.tracked {
		k.timeline.revisions = append(old.timeline.revisions, k.timeline.revisions...)
	}
	old.absorbedBy = k
	k.standing = k.standing || old.standing
}

// find looks a location up. A plan that has moved is known by its file name, unless that is as plain as "plan.md".
func (c *catalog) find(l location) *knownPlan {
	if k := c.withPath(l.rel); k != nil {
		return k
	}
	same := near(c.byStem[stem(l.rel)], l.scope)
	if len(same) == 1 && (l.loose || same[0].scope == l.scope) && (isDistinctive(l.rel) || !strings.Contains(l.rel, "/")) {
		return same[0]
	}
	return nil
}

// isDistinctive reports whether a file's name has several words.
func isDistinctive(name string) bool { return strings.ContainsAny(stem(name), "-_ ") }

// near is the plans of a scope, or all of them if it has none.
func near(plans []*knownPlan, scope string) []*knownPlan {
	if own := those(plans, func(k *knownPlan) bool { return k.scope == scope }); len(own) > 0 {
		return own
	}
	return plans
}

// servedBy is the plans that a workspace may be of. One at the top serves any package, and one in a package serves that or the top.
func servedBy(plans []*knownPlan, scope string) []*knownPlan {
	if scope == "" {
		return plans
	}
	return near(those(plans, func(k *knownPlan) bool { return k.scope == scope || k.scope == "" }), scope)
}

// inFolder is the plan of a workspace folder named <name>, <name>-<parent> or <name>-<parent>-2.
func (c *catalog) inFolder(l location) *knownPlan {
	folder := l.folder
	if same := near(servedBy(c.byStem[folder], l.scope), l.scope); len(same) == 1 {
		return same[0]
	}
	for cut := len(folder); cut > 0; {
		cut = max(0, strings.LastIndexByte(folder[:cut], '-'))
		suffix := folder[cut:]
		if k := bestPlan(servedBy(c.byStem[folder[:cut]], l.scope), func(k *knownPlan) float64 {
			rest, ok := strings.CutPrefix(suffix, "-"+stem(path.Dir(k.path)))
			return score(ok && strings.Trim(rest, "-0123456789") == "")
		}); k != nil {
			return k
		}
	}
	return nil
}

// withPath is the plan that has or had a path, or nil.
func (c *catalog) withPath(name string) *knownPlan { return c.byPath[words.Fold(name)] }
