package generate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"octimings/generate/internal/checkout/git"
	"octimings/generate/internal/project"
	"octimings/generate/internal/report"
	"octimings/generate/internal/worklog"
)

// unknownPerson stands for the user when git has no name for them.
const unknownPerson = "unknown"

// personName gives one spelling to names that look the same, whichever way a system encodes their accents.
func personName(typed string) string {
	return norm.NFC.String(strings.Join(strings.Fields(typed), " "))
}

// user is whoever runs the program, and the person that they ask to save as.
type user struct {
	name, email string // from git's configuration; either may be empty
	alias       string // the value of --as
	asSelf      bool   // --as-self
}

// readGitUser reads user.name and user.email as they apply in directory.
func readGitUser(ctx context.Context, directory string) (u user) {
	// git fails if neither is set. Of several values for one key, the last applies.
	entries, _ := git.Runner{Dir: directory}.Run(ctx, nil, "config", "-z", "--get-regexp", `^user\.(name|email)$`)
	for entry := range strings.SplitSeq(entries, "\x00") {
		switch key, value, _ := strings.Cut(entry, "\n"); key {
		case "user.name":
			u.name = personName(value)
		case "user.email":
			u.email = strings.TrimSpace(value)
		}
	}
	return u
}

func (u user) id() string { return worklog.UserID(u.name, u.email) }

// checkPerson refuses a name that a report could not show, since it would not tell people apart.
func checkPerson(name string) error {
	switch {
	case name == "":
		return errors.New("git has no user.name to save the work under; give a name with --as")
	case report.Mask("name:Person", name) != name:
		return errors.New("the name to save the work under looks like an address, a path or a key, which a report would hide; give another with --as")
	}
	return nil
}

// choosePerson returns the person as whom u saves work at the time now, with that choice recorded.
// Without --as or --as-self, the user's last choice in the team's logs applies.
func (t *team) choosePerson(ctx context.Context, u user, work *worklog.Log, now int64) worklog.Person {
	people := t.listPeople()
	previous, chosenAt := people.FindByUser(u.id())
	person := people.Find(u.id())
	switch {
	case u.alias != "":
		person = people.Find(worklog.AliasID(u.alias)).WithName(u.alias, now)
	case u.asSelf:
	case chosenAt != 0:
		person = previous
	default:
		person = t.findUnrecordedChoice(ctx, u, work, people, now)
	}
	if person.ID == u.id() {
		person = person.WithName(cmp.Or(u.name, person.Name()), now)
	}
	if person.ID != previous.ID && u.id() != "" {
		person.Users = append(slices.Clip(person.Users), worklog.DatedValue{Value: u.id(), At: max(now, chosenAt+1)})
	}
	return person
}

// findUnrecordedChoice returns the person of a user whose choice is in no log. That is their git identity, unless they
// have saved under another name to a legacy log, or have no git identity by which a log could record the choice.
func (t *team) findUnrecordedChoice(
	ctx context.Context, u user, work *worklog.Log, people worklog.People, now int64,
) worklog.Person {
	self := people.Find(u.id())
	toAlias := func(p worklog.Person) worklog.Person {
		return people.Find(worklog.AliasID(p.Name())).WithName(p.Name(), now)
	}
	if slices.ContainsFunc(people, func(p worklog.Person) bool { return p.IsLegacy() && p.HasName(u.name) }) {
		return self
	}
	for _, store := range t.stores {
		switch log, authorName, hasHistory := store.FindLegacyLogByAuthor(ctx, u.email); {
		case !hasHistory:
		case log == nil:
			return self
		case log.People[0].HasName(authorName): // user.name has changed since
			return self.WithName(log.Person, now)
		default:
			return toAlias(log.People[0])
		}
	}
	saver := people.Find(t.findSaverOfLatestSession(work))
	isAnotherUser := slices.ContainsFunc(people, func(p worklog.Person) bool {
		return p.HasEmail() && p.HasName(saver.Name())
	})
	if saver.ID != "" && !isAnotherUser && (saver.IsLegacy() || u.id() == "") {
		return toAlias(saver)
	}
	return self
}

// findSaverOfLatestSession returns the id of a person who has saved the latest of the saved sessions of work, or "".
func (t *team) findSaverOfLatestSession(work *worklog.Log) string {
	savers := map[string]string{}
	for _, log := range t.saved {
		id := log.People[0].ID
		for i := range log.Sessions {
			sessionID := log.Sessions[i].ID
			savers[sessionID] = min(cmp.Or(savers[sessionID], id), id)
		}
	}
	for i := range slices.Backward(work.Sessions) {
		if id := savers[work.Sessions[i].ID]; id != "" {
			return id
		}
	}
	return ""
}

func (t *team) listPeople() worklog.People {
	var logs []*worklog.Log
	for _, saved := range t.saved {
		logs = append(logs, saved.Log)
	}
	return worklog.MergePeople(logs)
}

// addLocalWork adds the work in a project's checkout to the team, credited as a save with the options o would credit
// it.
func (t *team) addLocalWork(ctx context.Context, work *worklog.Log, p *project.Project, o *Options) {
	if len(work.Sessions) > 0 {
		u, now := readGitUser(ctx, p.Root), o.saveTime()
		u.asSelf = o.AsSelf
		person := t.choosePerson(ctx, u, work, now)
		work = work.WithSaveRecords(person.WithName(cmp.Or(person.Name(), unknownPerson), now), now, t.saved)
	}
	t.local, t.roots = append(t.local, work), append(t.roots, p.Checkout())
}
