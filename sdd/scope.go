package sdd

import (
	"os"
	"path"
	"slices"
	"strings"

	"octimings/sdd/shell"
)

// shelf is a folder on disk that may have plans and a workspace of its own:
// the top of a work tree, or a package of a monorepo.
type shelf struct {
	tree
	scope string // relative to the work tree; empty for its top
}

// readPlans reads the plans at the top of every work tree, and wherever the work happened.
func (p *project) readPlans() {
	p.visit("")
	folders := slices.Clone(p.Folders)
	for i := range p.Sessions {
		folders = append(folders, p.startedIn(i))
	}
	for _, dir := range folders {
		p.visit(p.folder(dir).scope)
	}
}

// visit reads the plans of a folder and of those above it, once, in every work tree.
func (p *project) visit(scope string) {
	if p.visited[scope] {
		return
	}
	p.visited[scope] = true
	p.visit(scope[:max(0, strings.LastIndexByte(scope, '/'))])
	for _, t := range p.disk {
		if t.git || scope != "" && !p.isPackage(path.Join(t.dir, scope)) {
			continue
		}
		s := shelf{t, scope}
		p.shelves = append(p.shelves, s)
		for _, name := range append(p.filesIn(s, "docs", "plans"), p.filesIn(s, "docs", "*", "plans")...) {
			if isMarkdown(name) {
				p.readPlan(t, name)
			}
		}
	}
}

// isPackage reports whether a local folder of the project has documents or a workspace.
func (p *project) isPackage(dir string) bool {
	return slices.ContainsFunc([]string{"docs", "Docs", ".superpowers"}, func(name string) bool {
		_, err := os.Lstat(path.Join(dir, name))
		return err == nil
	}) && p.folder(dir).inside
}

// readPlan adds a file to the catalog, or nothing if it cannot be read.
func (p *project) readPlan(t tree, name string) *knownPlan {
	text, ok := p.read(t, name)
	if !ok {
		return nil
	}
	k := p.add(name)
	parsed := p.parseDocument(text)
	k.addRevision(revision{document: parsed, kind: diskRevision, modified: t.getModTime(name), tree: t.dir})
	if k.trees = append(k.trees, t.dir); text != k.source {
		k.offer(text, parsed.Clone())
	}
	if text == k.source {
		k.textTime = t.getModTime(name)
	}
	return k
}

// readAnywhere reads a plan from the first work tree that has it, or is nil.
func (p *project) readAnywhere(rel string) *knownPlan {
	for _, t := range p.disk {
		if !t.git && !p.refused[rel] && isMarkdown(rel) {
			if k := p.readPlan(t, rel); k != nil {
				return k
			}
		}
	}
	return nil
}

// planAt returns the plan at a location: from the catalog, from a work tree, from where
// it has moved to, or as a name alone whose tasks may yet be rebuilt. It is nil for no plan.
func (p *project) planAt(l location) *knownPlan {
	if l.outside {
		return nil
	}
	if p.withPath(l.rel) != nil || !l.inside {
		return p.find(l)
	}
	if k := p.readAnywhere(l.rel); k != nil {
		return k
	}
	k := p.find(l)
	if l.kind != planFile || p.refused[l.rel] || strings.ContainsAny(l.rel, "*?<>{}$"+shell.Unknown) {
		return k
	}
	if k == nil {
		k = p.archived(l)
	}
	switch {
	case k == nil && l.loose && p.foreignPlans[stem(l.rel)]:
		return nil // the path was relative to the other project, where calls found the file
	case k == nil:
		return p.add(l.rel)
	case k.scope == l.scope:
		p.alias(k, l.rel)
	}
	return k
}
