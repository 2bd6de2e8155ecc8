package worklog

import (
	"cmp"
	"slices"
	"strings"

	"octimings/generate/internal/namekey"
)

// Person is someone who saves work.
type Person struct {
	ID string `json:"id"`
	// Names holds each name that the person has had, with the time at which it last became current. Oldest first.
	Names []DatedValue `json:"names"`
	// Users holds the [UserID] of each git user who has saved as this person, with the time of that choice.
	Users []DatedValue `json:"users,omitempty"`
	// Authors holds the [UserID] of each git author of a legacy log on a branch. The value is true if the log has that
	// author's user.name, and false if it has an alias. It is empty if the authors are unknown.
	Authors map[string]bool `json:"-"`
	// Label is the current name, made unique within a report by [Log.ResolveOwners].
	Label string `json:"-"`
}

// DatedValue is a string and the time from which it applies.
type DatedValue struct {
	Value string `json:"value"`
	At    int64  `json:"at"`
}

// The prefixes of [Person.ID] say what identifies the person.
const (
	emailPrefix  = "email-"  // a hash of user.email
	aliasPrefix  = "alias-"  // a hash of the name given with --as
	namePrefix   = "name-"   // a hash of user.name, if there is no user.email
	legacyPrefix = "legacy-" // the name in a log that has no person id; never stored
)

func hashID(prefix, text string) string { return prefix + namekey.Key(strings.ToLower(text)) }

// UserID returns the person id of a git user, or "" if both name and email are empty.
func UserID(name, email string) string {
	switch {
	case email != "":
		return hashID(emailPrefix, email)
	case name != "":
		return hashID(namePrefix, name)
	}
	return ""
}

// AliasID returns the id of the person that --as names.
func AliasID(name string) string { return hashID(aliasPrefix, name) }

// IsLegacy reports whether the person comes from a log that has a name and no person id.
func (p Person) IsLegacy() bool { return strings.HasPrefix(p.ID, legacyPrefix) }

// HasEmail reports whether user.email identifies the person.
func (p Person) HasEmail() bool { return strings.HasPrefix(p.ID, emailPrefix) }

// Name returns the current name, or "" if the person has none.
func (p Person) Name() string {
	if len(p.Names) == 0 {
		return ""
	}
	return p.Names[len(p.Names)-1].Value
}

// HasName reports whether name is the current name or an earlier one, ignoring case.
func (p Person) HasName(name string) bool {
	return slices.ContainsFunc(p.Names, func(n DatedValue) bool { return strings.EqualFold(n.Value, name) })
}

// WithName returns the person with name as the current name. The change is dated now or, if the clock of an earlier
// save was ahead, just after that save.
func (p Person) WithName(name string, now int64) Person {
	if name == p.Name() {
		return p
	}
	for _, earlier := range p.Names {
		now = max(now, earlier.At+1)
	}
	p.Names = mergeDatedValues(p.Names, []DatedValue{{name, now}})
	return p
}

// AddAuthor adds userID to p.Authors.
func (p *Person) AddAuthor(userID string, hasAuthorName bool) {
	if p.Authors == nil {
		p.Authors = map[string]bool{}
	}
	p.Authors[userID] = p.Authors[userID] || hasAuthorName
}

// People is a list of people with distinct ids.
type People []Person

// Find returns the person with the given id, who has no name if the list lacks them.
func (people People) Find(id string) Person {
	if i := slices.IndexFunc(people, func(p Person) bool { return p.ID == id }); i >= 0 {
		return people[i]
	}
	return Person{ID: id}
}

// FindByUser returns the person as whom userID last chose to save, and the time of that choice, which is 0 if there was
// none.
func (people People) FindByUser(userID string) (person Person, chosenAt int64) {
	for _, p := range people {
		for _, user := range p.Users {
			if user.Value == userID && user.At > chosenAt {
				person, chosenAt = p, user.At
			}
		}
	}
	return person, chosenAt
}

// Select returns the labels of the people that a --person value names. In order of precedence,
// query is a label, a current name, an earlier name or an e-mail address. Case is ignored.
func (people People) Select(query string) map[string]bool {
	labels := map[string]bool{}
	for _, matches := range []func(Person) bool{
		func(p Person) bool { return strings.EqualFold(p.Label, query) },
		func(p Person) bool { return strings.EqualFold(p.Name(), query) },
		func(p Person) bool { return p.HasName(query) },
		func(p Person) bool { return p.ID == UserID("", query) },
	} {
		for _, p := range people {
			if matches(p) {
				labels[p.Label] = true
			}
		}
		if len(labels) > 0 {
			break
		}
	}
	return labels
}

// MergePeople returns one record for each person in logs, sorted by id.
func MergePeople(logs []*Log) (merged People) {
	var all []Person
	for _, l := range logs {
		all = append(all, l.People...)
	}
	for _, records := range groups(all, func(p Person) string { return p.ID }) {
		person := Person{ID: records[0].ID}
		for _, record := range records {
			person.Names = mergeDatedValues(person.Names, record.Names)
			person.Users = mergeDatedValues(person.Users, record.Users)
			for id, hasAuthorName := range record.Authors {
				person.AddAuthor(id, hasAuthorName)
			}
		}
		merged = append(merged, person)
	}
	return merged
}

// mergeDatedValues returns each value of a and b once, with its latest time, oldest first.
func mergeDatedValues(a, b []DatedValue) (merged []DatedValue) {
	for _, group := range groups(slices.Concat(a, b), func(v DatedValue) string { return v.Value }) {
		merged = append(merged, slices.MaxFunc(group, compareDatedValues))
	}
	slices.SortFunc(merged, compareDatedValues)
	return merged
}

func compareDatedValues(a, b DatedValue) int {
	return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Value, b.Value))
}
