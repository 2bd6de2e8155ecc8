package project

import (
	"cmp"
	"slices"

	"octimings/generate/internal/checkout"
)

// tenancy is the sessions at one root that have one of OpenCode's repository ids.
type tenancy struct {
	id          string
	first, last session
	mapped      bool
	claimed     bool
	sites       []*site
}

// endedBefore reports whether its last session is known to have begun before a moment.
func (t *tenancy) endedBefore(at int64) bool { return t.last.began > 0 && t.last.began < at }

// occupants returns the projects that a root has held: the present one, if any session
// ran in it, and then each repository that was there before, the latest first.
func (x *Index) occupants(root string, sites []*site) (projects []*Project) {
	former := x.formerTenancies(root, sites)
	var present, beforeClone []*site
	for _, at := range sites {
		if i := slices.IndexFunc(former, func(t *tenancy) bool { return t.id == at.id }); i >= 0 {
			former[i].sites = append(former[i].sites, at)
			continue
		}
		rest := *at
		for _, t := range former {
			if at.known == nil { // the work before a "git init" goes with that repository
				earlier := *at
				earlier.sessions, rest.sessions = splitAt(rest.sessions, t.last.began)
				t.sites = append(t.sites, &earlier)
			}
		}
		if at.known == nil && !at.mapped && !at.claimed {
			earlier := *at
			earlier.sessions, rest.sessions = splitAt(rest.sessions, x.findCloneTime(root)-1)
			if len(earlier.sessions) > 0 {
				beforeClone = append(beforeClone, &earlier)
			}
		}
		if len(rest.sessions) > 0 {
			present = append(present, &rest)
		}
	}
	if len(present) > 0 {
		projects = append(projects, x.newProject(root, present))
	}
	if len(beforeClone) > 0 {
		former = append(former, &tenancy{sites: beforeClone})
	}
	for _, t := range slices.Backward(former) {
		p := x.newProject(root, t.sites)
		p.Former = true
		projects = append(projects, p)
	}
	return projects
}

func splitAt(sessions []session, last int64) (upTo, after []session) {
	for _, s := range sessions {
		if s.began <= last {
			upTo = append(upTo, s)
		} else {
			after = append(after, s)
		}
	}
	return upTo, after
}

// tenancies returns those of some sites, in the order in which they ended, and when the last session outside git began.
func tenancies(sites []*site) (all []*tenancy, lastOutsideGit int64) {
	byStart := func(a, b session) int { return cmp.Compare(a.began, b.began) }
	for _, at := range sites {
		first, last := slices.MinFunc(at.sessions, byStart), slices.MaxFunc(at.sessions, byStart)
		if at.known == nil {
			lastOutsideGit = max(lastOutsideGit, last.began)
			continue
		}
		i := slices.IndexFunc(all, func(t *tenancy) bool { return t.id == at.id })
		if i < 0 {
			i, all = len(all), append(all, &tenancy{id: at.id, first: first, last: last})
		}
		t := all[i]
		t.first, t.last = slices.MinFunc([]session{t.first, first}, byStart), slices.MaxFunc([]session{t.last, last}, byStart)
		t.mapped, t.claimed = t.mapped || at.mapped, t.claimed || at.claimed
	}
	slices.SortStableFunc(all, func(a, b *tenancy) int { return byStart(a.last, b.last) })
	return all, lastOutsideGit
}

// lastHandover returns when the latest tenancy began that took over from another repository, or 0. That shows as a new id
// under the same version of OpenCode. When only a remote changes the id, OpenCode gives the new one to the earlier sessions too.
func lastHandover(all []*tenancy) (at int64) {
	for i := 1; i < len(all); i++ {
		before, after := all[i-1].last, all[i].first
		if before.began < after.began && before.Version != "" && before.Version == after.Version {
			at = after.began
		}
	}
	return at
}

// formerTenancies returns those of repositories that are no longer at a root, oldest first.
//
// A repository at the root keeps only the sessions whose project id it can be shown to have had. That covers its own
// sessions after a rewrite, a change of remote or a shallow fetch: OpenCode notes the id in the git directory, and
// moves earlier sessions to any new one.
func (x *Index) formerTenancies(root string, sites []*site) []*tenancy {
	all, lastOutsideGit := tenancies(sites)
	if x.repository(root) != "" {
		here := checkout.Identify(root, x.paths.Local)
		count := len(all)
		all = slices.DeleteFunc(all, func(t *tenancy) bool { return here.Answers(t.id) })
		recognised := len(all) < count
		all = slices.DeleteFunc(all, func(t *tenancy) bool { return t.claimed || t.mapped && !recognised })
		if x.requireEvidence || recognised || !here.IsUnborn() {
			return all
		}
	}
	// Without a commit to compare with, only the record can tell: the directory went on to another repository, or to work
	// outside git.
	reused := max(lastOutsideGit, lastHandover(all))
	return slices.DeleteFunc(all, func(t *tenancy) bool { return !t.endedBefore(reused) })
}

// findCloneTime returns when the repository at root was cloned, or 0. git clones only into an empty directory, so
// earlier work outside git is not the work before this repository's "git init".
func (x *Index) findCloneTime(root string) int64 {
	if x.repository(root) == "" {
		return 0
	}
	_, at := checkout.Identify(root, x.paths.Local).ReadClone()
	return at
}
