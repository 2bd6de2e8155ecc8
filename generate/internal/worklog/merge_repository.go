package worklog

import (
	"cmp"
	"slices"
	"strings"
)

// SameRepository reports whether two logs are of one repository: by a root commit or, if either has none, by name.
func (l *Log) SameRepository(other *Log) bool {
	if l.Rooted && other.Rooted {
		return slices.ContainsFunc(l.ListRoots(), func(id string) bool { return slices.Contains(other.ListRoots(), id) })
	}
	// OpenCode's id for a checkout that is gone is often its root commit too.
	return l.Repository == other.Repository && l.Repository != "" || strings.EqualFold(l.Name, other.Name)
}

// ListRoots returns the ids that root commits have given the repository.
func (l *Log) ListRoots() []string {
	if !l.Rooted {
		return nil
	}
	return append([]string{l.Repository}, l.OtherRoots...)
}

// takeIdentity names the project. People give their clones longer names, such as "shop-2", so the shortest wins.
func (l *Log) takeIdentity(logs []*Log) {
	var roots []string
	for _, other := range logs {
		roots = append(roots, other.ListRoots()...)
		l.Remote = longer(l.Remote, other.Remote)
		if l.Name == "" || other.Name != "" && longer(l.Name, other.Name) != other.Name {
			l.Name = other.Name
		}
		if cmp.Or(compareBools(other.Rooted, l.Rooted), cmp.Compare(other.Repository, l.Repository)) > 0 {
			l.Repository, l.Rooted = other.Repository, other.Rooted
		}
	}
	slices.Sort(roots)
	l.OtherRoots = slices.DeleteFunc(slices.Compact(roots), func(id string) bool { return id == l.Repository })
}
