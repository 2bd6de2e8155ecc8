package worklog

import (
	"cmp"
	"slices"

	"octimings/generate/internal/namekey"
)

// SaveRecord says that one person's log holds a session. A merge keeps the union of a session's records,
// so the owner and the prices that [Log.ResolveOwners] derives do not depend on the order or the stages of merging.
type SaveRecord struct {
	PersonID string // not stored: it is the person of the log
	// At is when the session was saved, if no log in that directory or branch held it before. Otherwise it is 0.
	At       int64
	PriceIDs []string // the [Price.ID] of each model that had a price
}

var saveRow = newTable("saved",
	moment('t', func(r *SaveRecord) *int64 { return &r.At }),
	list('p', func(r *SaveRecord) *[]string { return &r.PriceIDs }, (*rowWriter).text, (*rowReader).text),
)

// legacySaveTime is the time of a first save in a log without save records. It precedes every time from
// [ClampSaveTime].
const legacySaveTime = 1

// ClampSaveTime limits a Unix time in milliseconds to the range that a log can store.
func ClampSaveTime(at int64) int64 { return min(max(at, legacySaveTime+1), maxTime-1) }

// compareSaveRecords orders the first save before all others.
func compareSaveRecords(a, b SaveRecord) int {
	return cmp.Or(compareBools(a.At == 0, b.At == 0), cmp.Compare(a.At, b.At),
		cmp.Compare(a.PersonID, b.PersonID), slices.Compare(a.PriceIDs, b.PriceIDs))
}

// mergeSaveRecords returns the sorted union of the save records of sessions.
func mergeSaveRecords(sessions []Session) (merged []SaveRecord) {
	for i := range sessions {
		merged = append(merged, sessions[i].Saves...)
	}
	slices.SortFunc(merged, compareSaveRecords)
	return slices.CompactFunc(merged, func(a, b SaveRecord) bool { return compareSaveRecords(a, b) == 0 })
}

// WithSaveRecords returns the work in l as person saves it at the time now, given the logs that are already saved. A
// session keeps the time and the prices that person saved it with. It takes a price from l.Prices for any other model.
func (l *Log) WithSaveRecords(person Person, now int64, saved []*Saved) *Log {
	previous, savedModels := map[string]SaveRecord{}, map[string]string{}
	for _, log := range slices.Backward(saved) { // of two logs of one person, a save updates the first
		for _, p := range log.Prices {
			savedModels[p.ID] = p.Model.Name()
		}
		for i := range log.Sessions {
			s := &log.Sessions[i]
			if own := slices.IndexFunc(s.Saves, func(r SaveRecord) bool { return r.PersonID == person.ID }); own >= 0 {
				previous[s.ID] = s.Saves[own]
			} else if _, found := previous[s.ID]; !found {
				previous[s.ID] = SaveRecord{PersonID: person.ID}
			}
		}
	}
	work := *l
	work.People, work.Sessions, work.Prices = People{person}, slices.Clone(l.Sessions), withPriceIDs(l.Prices)
	for i := range work.Sessions {
		s := &work.Sessions[i]
		record, found := previous[s.ID]
		if !found {
			record = SaveRecord{PersonID: person.ID, At: now}
		}
		for _, p := range work.Prices {
			isPriced := slices.ContainsFunc(record.PriceIDs, func(id string) bool {
				return namekey.Equal(savedModels[id], p.Model.Name())
			})
			if !isPriced && slices.ContainsFunc(s.Steps, func(st Step) bool { return st.Model == p.Model }) {
				record.PriceIDs = append(slices.Clip(record.PriceIDs), p.ID)
			}
		}
		s.Saves = []SaveRecord{record}
	}
	return &work
}

// CompactSaves prepares one person's updated log for [Encode]. Each session keeps one save record,
// and l.Prices keeps the prices that those refer to.
func (l *Log) CompactSaves() {
	isUsed := map[string]bool{}
	for i := range l.Sessions {
		s := &l.Sessions[i]
		if len(s.Saves) > 1 { // the last extends the price list of the others: see [Log.WithSaveRecords]
			s.Saves = s.Saves[len(s.Saves)-1:]
		}
		for _, record := range s.Saves {
			for _, id := range record.PriceIDs {
				isUsed[id] = true
			}
		}
	}
	l.Prices = slices.DeleteFunc(mergePrices([]*Log{l}), func(p Price) bool { return !isUsed[p.ID] })
}

// UpgradeLegacyLogs adds, in memory, a person and save records to those logs of one directory or branch that have
// neither. Such a log's price list applies to all its sessions. It saved a session first unless another log has a dated
// record of it, since that record was written when no log held the session.
func UpgradeLegacyLogs(saved []*Saved) {
	var legacy []*Saved
	isDated := map[string]bool{}
	for _, log := range saved {
		if len(log.People) == 0 {
			legacy = append(legacy, log)
		}
		for i := range log.Sessions {
			if s := &log.Sessions[i]; slices.ContainsFunc(s.Saves, func(r SaveRecord) bool { return r.At != 0 }) {
				isDated[s.ID] = true
			}
		}
	}
	for _, log := range legacy {
		record := SaveRecord{PersonID: legacyPrefix + log.Person}
		log.People = People{{ID: record.PersonID, Names: []DatedValue{{Value: log.Person}}}}
		log.Prices = withPriceIDs(log.Prices)
		for _, p := range log.Prices {
			record.PriceIDs = append(record.PriceIDs, p.ID)
		}
		for i := range log.Sessions {
			record.At = legacySaveTime
			if isDated[log.Sessions[i].ID] {
				record.At = 0
			}
			log.Sessions[i].Saves = []SaveRecord{record}
		}
	}
}
