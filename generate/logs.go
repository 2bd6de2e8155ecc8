package generate

import (
	"context"
	"fmt"
	"os"
	"slices"

	"octimings/generate/internal/logstore"
	"octimings/generate/internal/worklog"
)

// team is all that is known of one repository: each person's saved log, and the work in its checkouts here.
type team struct {
	source   string            // the first --log that holds it
	stores   []*logstore.Store // those that were read from git
	branches []logBranch       // where each of stores was read
	saved    []*worklog.Saved
	local    []*worklog.Log
	roots    []string // of the checkouts
}

// readLogs reads each --log, and sorts what they hold by repository.
func (o *Options) readLogs(ctx context.Context) (teams []*team, err error) {
	for _, source := range o.Logs {
		parts, err := o.readLog(ctx, source)
		if err != nil {
			return nil, err
		}
		if len(parts) == 0 || len(parts[0].saved) == 0 {
			return nil, fmt.Errorf("--log %s holds no log; octimings save writes one", source)
		}
		for _, part := range parts {
			teams = addTeam(teams, part)
		}
	}
	return teams, nil
}

// readLog reads one --log. A branch is of one repository. In a directory, each person's log may be of another.
func (o *Options) readLog(ctx context.Context, source string) (parts []*team, err error) {
	if info, err := os.Stat(source); err != nil || !info.IsDir() {
		store, branch, err := o.readBranch(ctx, source)
		if err != nil {
			return nil, err
		}
		store.LoadLegacyAuthors(ctx)
		o.addPublishedLogs(store)
		t := &team{source: source, stores: []*logstore.Store{store}, branches: []logBranch{branch}, saved: store.Logs()}
		return []*team{t}, nil
	}
	store, err := logstore.InFolder(source)
	if err != nil {
		return nil, err
	}
	o.filesRead = append(o.filesRead, store.Files()...)
	for _, saved := range store.Logs() {
		parts = append(parts, &team{source: source, saved: []*worklog.Saved{saved}})
	}
	return parts, nil
}

// addTeam appends added to teams, or joins it with the teams of its repository. A log that names two root commits joins
// the teams of both. One that names none joins only the first team that has its name.
func addTeam(teams []*team, added *team) (result []*team) {
	var joined *team
	for _, t := range teams {
		isSame := slices.ContainsFunc(added.saved, func(s *worklog.Saved) bool { return t.isOf(s.Log) })
		switch {
		case isSame && joined == nil:
			joined = t
		case isSame && added.rooted() != nil:
			joined.absorb(t)
			continue
		}
		result = append(result, t)
	}
	if joined == nil {
		return append(result, added)
	}
	joined.absorb(added)
	return result
}

func (t *team) absorb(other *team) {
	t.stores, t.branches = append(t.stores, other.stores...), append(t.branches, other.branches...)
	t.saved = append(t.saved, other.saved...)
}

// here is the folder in which git is asked.
func (o *Options) here() string {
	if len(o.Dirs) > 0 {
		return o.Dirs[0]
	}
	return "."
}

// merged makes one log of the team's work. It lets go of the logs that went into it,
// since the sessions that are both saved and here would be in memory twice.
func (t *team) merged() *worklog.Log {
	here := worklog.Merge(t.local...)
	if len(here.Sessions) == 0 {
		here.Name = "" // a clone in which nobody has worked does not name the project
	}
	own, others := t.savedFrom(here)
	log := worklog.Merge(append(others, worklog.Update(worklog.Merge(own...), here))...)
	log.ResolveOwners()
	log.ResolvePlans()
	if len(t.local) > 0 {
		log.Reading = t.local[0].Reading
	}
	log.Reading.NewerLog = slices.ContainsFunc(t.saved, func(s *worklog.Saved) bool { return s.Unknown != "" })
	t.saved, t.local, t.stores = nil, nil, nil
	return log
}

// savedFrom picks out the logs that the work here updates: those of the same person, or with some of the same sessions.
func (t *team) savedFrom(here *worklog.Log) (own, others []*worklog.Log) {
	ids := map[string]bool{}
	for i := range here.Sessions {
		ids[here.Sessions[i].ID] = true
	}
	for _, saved := range t.saved {
		isSamePerson := here.People.Find(saved.People[0].ID).Name() != ""
		if isSamePerson || slices.ContainsFunc(saved.Sessions, func(s worklog.Session) bool { return ids[s.ID] }) {
			own = append(own, saved.Log)
		} else {
			others = append(others, saved.Log)
		}
	}
	return own, others
}
