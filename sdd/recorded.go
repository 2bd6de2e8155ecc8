package sdd

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/replay"
	"octimings/sdd/shell"
)

// use is what a call did with Superpowers' files and scripts.
type use struct {
	touches []touch
	scripts []run
}

type touch struct {
	replay.Touch
	location
}

// replay follows every call that succeeded, in order of time.
func (p *project) replay() {
	type dated struct {
		CallRef
		at int64
	}
	var calls []dated
	for s, session := range p.Sessions {
		for i, step := range session.Steps {
			for j := range step.Calls {
				if call := &step.Calls[j]; !call.Failed {
					calls = append(calls, dated{CallRef{s, i, j}, cmp.Or(call.At, step.At)})
				}
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b dated) int { return cmp.Compare(a.at, b.at) })

	p.files = replay.Files{Local: p.local, Kind: p.follows}
	for _, c := range calls {
		session := &p.Sessions[c.Session]
		p.files.Now = replay.Stamp{At: c.at, Session: c.Session, Step: c.Step}
		u := use{scripts: p.apply(&session.Steps[c.Step].Calls[c.Call], session.Dir)}
		for _, t := range p.files.Take() {
			if l := p.locate(t.Path); l.kind != otherFile {
				u.touches = append(u.touches, touch{t, l})
				p.learn(touch{t, l})
			}
		}
		if u.touches != nil || u.scripts != nil {
			p.uses[c.CallRef] = u
		}
	}
}

// learn notes what a touch shows of the project's packages and plans.
func (p *project) learn(t touch) {
	p.visit(t.scope)
	if t.kind == foreignFile {
		p.foreignPlans[stem(t.rel)] = true
	}
	if t.kind == planFile && (t.Changed || t.Replaced || p.files.Live(t.Path) != nil) {
		if k := p.planAt(t.location); k != nil {
			k.lastUsed = p.files.Now.At
			p.recordRevision(k, t)
		}
	}
}

// follows picks the files to rebuild: ledgers, their plan-path, and plans.
func (p *project) follows(name string) replay.Kind {
	switch l := p.locate(name); {
	case l.kind == progressFile:
		return replay.Log
	case l.kind == workspaceFile && path.Base(name) == planPathFile:
		return replay.Document
	case l.kind == planFile && l.inside:
		if k := p.planAt(l); k != nil {
			return replay.Document
		}
	}
	return replay.Ignored
}

// apply replays one call, and returns the scripts it ran.
func (p *project) apply(call *Call, dir string) (ran []run) {
	switch call.Action {
	case ReadAction:
		p.files.Read(shell.Resolve(dir, call.Path), call.Output)
	case WriteAction:
		p.files.Write(shell.Resolve(dir, call.Path), call.Content)
	case EditAction:
		p.files.Edit(shell.Resolve(dir, call.Path), replay.Change{Old: call.Old, New: call.New, All: call.ReplaceAll})
	case PatchAction:
		p.files.Patch(dir, call.Patch)
	case ShellAction:
		if !Mentions(call.Command) && !Mentions(call.Workdir) {
			break
		}
		commands := shell.CommandsWith(call.Command, shell.Resolve(dir, call.Workdir), p.prints)
		ran = p.runs(commands, call)
		p.files.Script(commands, call.Output, call.Exit)
	}
	return ran
}

// workTree is the top of the work tree that a command ran in, as recorded.
func (p *project) workTree(c shell.Command) string {
	dir, _, _ := strings.Cut(c.Dir, "/.superpowers")
	return strings.TrimSuffix(dir, "/"+p.folder(p.local(dir)).scope)
}

// workspace is the folder that a script uses for the plan it is given, if any.
func (p *project) workspace(c shell.Command) string {
	folder := ""
	if len(c.Args) > 1 {
		folder = strings.TrimSuffix(path.Base(shell.Resolve("", c.Args[1])), ".md")
	}
	return path.Join(p.workTree(c), ".superpowers/sdd", folder)
}

// prints gives the output of the commands with which a controller finds its workspace.
func (p *project) prints(c shell.Command) string {
	if c, _ := script(c); c.Name() == workspaceScript {
		return p.workspace(c) + "\n"
	}
	top := p.workTree(c)
	switch last := c.Args[len(c.Args)-1]; {
	case c.Name() != "git":
	case last == "--show-toplevel":
		return top + "\n"
	case slices.Contains([]string{"--git-dir", "--git-common-dir", "--absolute-git-dir"}, last):
		return top + "/.git\n"
	case slices.Contains(c.Args, "--git-path"):
		return top + "/.git/" + last + "\n"
	}
	return shell.Unknown
}

// rebuildPlans gives each plan that is gone the last text that lists tasks.
func (p *project) rebuildPlans() {
	taken := map[string]bool{}
	for _, f := range slices.Backward(p.files.All) {
		l := p.locate(f.Path)
		if l.kind != planFile || taken[f.Path] || !p.planAt(l).rebuilt() {
			continue
		}
		if k, parsed := p.planAt(l), plan.Parse(f.Text()); len(parsed.Tasks) > 0 || k.listed == 0 && k.Title == "" {
			taken[f.Path] = len(parsed.Tasks) > 0
			k.offer(f.Text(), parsed)
			k.standing = k.standing || len(p.disk) == 0 && !f.Removed
		}
	}
}
