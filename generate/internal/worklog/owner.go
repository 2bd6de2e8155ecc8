package worklog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ResolveOwners sets Person and PriceIDs of each session from its save records, and reduces l.People to the labelled
// owners. A session belongs to the person who first saved its top-level session. Call it once, after the last merge.
func (l *Log) ResolveOwners() {
	resolver := ownerResolver{
		people: l.People, successors: l.findSuccessors(),
		sessions: map[string]*Session{}, prices: map[string]Price{}, owners: map[*Session]string{},
	}
	for _, p := range l.Prices {
		resolver.prices[p.ID] = p
	}
	for i := range l.Sessions {
		resolver.sessions[l.Sessions[i].ID] = &l.Sessions[i]
	}
	var owners People // in order of their first session
	indexes := map[string]int{}
	for i := range l.Sessions {
		id := resolver.resolveSession(&l.Sessions[i])
		if _, found := indexes[id]; !found {
			indexes[id], owners = len(owners), append(owners, l.People.Find(id))
		}
	}
	assignLabels(owners)
	for s, id := range resolver.owners {
		s.Person = owners[indexes[id]].Label
	}
	l.People = owners
}

type ownerResolver struct {
	people     People
	successors map[string]string // by person id; see [Log.findSuccessors]
	sessions   map[string]*Session
	prices     map[string]Price    // by id
	owners     map[*Session]string // the person id of each resolved session
}

// resolveSession sets s.PriceIDs and returns the id of the owner of s.
func (r *ownerResolver) resolveSession(s *Session) string {
	if owner, found := r.owners[s]; found {
		return owner
	}
	var owner string
	if len(s.Saves) > 0 {
		owner = r.resolveSaver(s, s.Saves[0])
	}
	r.owners[s] = owner // ends the recursion if the parents form a cycle
	var inheritedPriceIDs []string
	if parent := r.sessions[s.Above()]; parent != nil {
		owner = r.resolveSession(parent)
		r.owners[s], inheritedPriceIDs = owner, parent.PriceIDs
	}
	s.PriceIDs = r.listPriceIDs(s, owner, inheritedPriceIDs)
	return owner
}

// listPriceIDs returns the prices of s in order of precedence: those that its owner saved it with, or inherited if
// the owner never saved this subagent, and then the catalogue prices that other people first saved it with.
func (r *ownerResolver) listPriceIDs(s *Session, owner string, inherited []string) []string {
	var own, others []string
	isPriced := map[[2]string]bool{} // by saver and model
	for _, record := range s.Saves {
		saver := r.resolveSaver(s, record)
		if saver == owner {
			own, inherited = append(own, record.PriceIDs...), nil
			continue
		}
		for _, id := range record.PriceIDs {
			key := [2]string{saver, r.prices[id].Model.Name()}
			if !isPriced[key] && !r.prices[id].isGiven() {
				others = append(others, id)
			}
			isPriced[key] = true
		}
	}
	slices.Sort(others) // only first saves are dated, so any other order would depend on where the logs were saved
	return slices.Concat(own, inherited, others)
}

// resolveSaver returns the id of the person who wrote one of the save records of s. People with one name shared
// a legacy log, so a legacy record is of the first person with that name who has saved s since, if there is one.
func (r *ownerResolver) resolveSaver(s *Session, record SaveRecord) string {
	id := record.PersonID
	if name, isLegacy := strings.CutPrefix(id, legacyPrefix); isLegacy {
		for _, other := range s.Saves {
			if p := r.people.Find(other.PersonID); !p.IsLegacy() && p.HasName(name) {
				id = p.ID
				break
			}
		}
	}
	for r.successors[id] != "" {
		id = r.successors[id]
	}
	return id
}

// findSuccessors maps the id of each person who was known only by name to the id under which they have saved since.
// Of several candidates, the successor is the one who saved most of the same sessions.
// Legacy names that differ only in case are one person.
func (l *Log) findSuccessors() map[string]string {
	sharedSessions := map[[2]string]int{}
	for i := range l.Sessions {
		for _, a := range l.Sessions[i].Saves {
			for _, b := range l.Sessions[i].Saves {
				sharedSessions[[2]string{a.PersonID, b.PersonID}]++
			}
		}
	}
	successors := map[string]string{}
	for _, p := range l.People {
		if p.identityRank() == explicitIdentity {
			continue
		}
		countShared := func(other Person) int { return sharedSessions[[2]string{p.ID, other.ID}] }
		candidates := slices.DeleteFunc(slices.Clone(l.People), func(other Person) bool {
			follows := cmp.Or(cmp.Compare(other.identityRank(), p.identityRank()), cmp.Compare(p.ID, other.ID)) > 0
			return !follows || !p.canBe(other, countShared(other) > 0)
		})
		if len(candidates) == 0 {
			continue
		}
		successors[p.ID] = slices.MaxFunc(candidates, func(a, b Person) int {
			return cmp.Or(compareBools(b.IsLegacy(), a.IsLegacy()), cmp.Compare(countShared(a), countShared(b)),
				cmp.Compare(b.Names[0].At, a.Names[0].At))
		}).ID
	}
	return successors
}

// canBe reports whether p, who is known only by name, can be other. A matching name is sufficient only for a legacy
// log, and only if its commits do not show that other is not an author.
func (p Person) canBe(other Person, sharesSession bool) bool {
	hasAuthorName, isAuthor := p.Authors[other.ID]
	switch {
	case hasAuthorName:
		return true
	case !other.HasName(p.Name()):
		return false
	case sharesSession, isAuthor:
		return true
	}
	return p.IsLegacy() && (len(p.Authors) == 0 || !other.HasEmail())
}

// The values of [Person.identityRank], weakest first.
const (
	legacyIdentity = iota
	nameIdentity
	explicitIdentity
)

func (p Person) identityRank() int {
	switch {
	case p.IsLegacy():
		return legacyIdentity
	case strings.HasPrefix(p.ID, namePrefix):
		return nameIdentity
	}
	return explicitIdentity
}

// assignLabels gives each person a label that is unique, ignoring case. People who share a name are numbered: "Name
// (2)".
func assignLabels(people People) {
	nameCounts := map[string]int{}
	for _, p := range people {
		nameCounts[strings.ToLower(p.Name())]++
	}
	isTaken := map[string]bool{}
	for i := range people {
		name := people[i].Name()
		label := name
		needsNumber := nameCounts[strings.ToLower(name)] > 1
		for number := 1; needsNumber; number++ {
			label = fmt.Sprintf("%s (%d)", name, number)
			needsNumber = nameCounts[strings.ToLower(label)] > 0 || isTaken[strings.ToLower(label)]
		}
		people[i].Label, isTaken[strings.ToLower(label)] = label, true
	}
}
