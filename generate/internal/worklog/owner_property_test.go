package worklog

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"octimings/generate/internal/price"
)

// drawnSave is one run of the save command.
type drawnSave struct {
	personID, name string
	now            int64
	work           *Log
}

// drawSaves draws saves, in order of time, of overlapping sessions. Session "child" is a subagent of session "a".
func drawSaves(t *rapid.T) (saves []drawnSave) {
	for i := range rapid.Int64Range(1, 6).Draw(t, "save count") {
		child := session("child", "", 4)
		child.ParentID = "a"
		given := price.Price{Source: oneOf(t, price.FromFile, price.FromCache)}
		given.Input = oneOf(t, 1.0, 2, 3)
		work := logOf(some(t, oneOf(t, session("a", "", 1), session("a", "", 1, 2)), session("b", "", 3), child)...)
		work.Prices = some(t, Price{Model: large, Price: given})
		saves = append(saves, drawnSave{
			personID: UserID("", oneOf(t, "a@example.com", "b@example.com", "c@example.com")),
			name:     oneOf(t, "Person A", "Person B"), now: morning + i*1000, work: work,
		})
	}
	return saves
}

// memoryStore is one directory of logs: the files of each person, by id.
type memoryStore map[string]map[string][]byte

func (m memoryStore) readLogs(t *rapid.T) (saved []*Saved, logs []*Log) {
	for _, id := range slices.Sorted(maps.Keys(m)) {
		log, err := decode(m[id])
		if err != nil {
			t.Fatal(err)
		}
		saved, logs = append(saved, log), append(logs, log.Log)
	}
	return saved, logs
}

func (m memoryStore) applySave(t *rapid.T, save drawnSave) {
	saved, logs := m.readLogs(t)
	before := &Log{}
	for _, log := range logs {
		if log.People[0].ID == save.personID {
			before = log
		}
	}
	person := MergePeople(logs).Find(save.personID).WithName(save.name, save.now)
	after := Update(before, save.work.WithSaveRecords(person, save.now, saved))
	after.CompactSaves()
	m[save.personID] = Encode(after, person.Name())
}

// describeOwners returns the owner's id, label and price of each session of a merged log.
func describeOwners(log *Log) map[string]string {
	log.ResolveOwners()
	descriptions := map[string]string{}
	for _, s := range log.Sessions {
		owner := log.People[slices.IndexFunc(log.People, func(p Person) bool { return p.Label == s.Person })]
		descriptions[s.ID] = fmt.Sprint(owner.ID, " ", owner.Label, " ", s.PriceIDs[:min(1, len(s.PriceIDs))])
	}
	return descriptions
}

func TestOwnersNamesAndPricesDoNotDependOnMergeStages(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var logs []*Log
		stores := []memoryStore{{}, {}, {}}
		for _, save := range drawSaves(t) {
			oneOf(t, stores...).applySave(t, save)
		}
		for _, store := range stores {
			_, own := store.readLogs(t)
			logs = append(logs, own...)
		}
		expected := describeOwners(Merge(logs...))
		logs = rapid.Permutation(logs).Draw(t, "order")
		split := rapid.IntRange(0, len(logs)).Draw(t, "split")
		actual := describeOwners(Merge(Merge(logs[:split]...), Merge(logs[split:]...), logs[0]))
		if difference := diff(expected, actual); difference != "" {
			t.Fatal(difference)
		}
	})
}

func TestSavingToOneDirectoryEqualsMergingSeparateOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var separateLogs []*Log
		shared, firstSavers := memoryStore{}, map[string]string{}
		for _, save := range drawSaves(t) {
			shared.applySave(t, save)
			before := maps.Clone(shared)
			save.now++
			if shared.applySave(t, save); diff(before, shared) != "" {
				t.Fatalf("saving again changed the log:\n%s", diff(before, shared))
			}
			separate := memoryStore{}
			separate.applySave(t, save)
			_, logs := separate.readLogs(t)
			separateLogs = append(separateLogs, logs...)
			for _, s := range save.work.Sessions {
				if firstSavers[s.ID] == "" {
					firstSavers[s.ID] = save.personID
				}
			}
		}
		_, sharedLogs := shared.readLogs(t)
		actual := describeOwners(Merge(sharedLogs...))
		if difference := diff(describeOwners(Merge(separateLogs...)), actual); difference != "" {
			t.Fatal(difference)
		}
		if firstSavers["a"] != "" && firstSavers["child"] != "" {
			firstSavers["child"] = firstSavers["a"]
		}
		for sessionID, personID := range firstSavers {
			if actual[sessionID][:len(personID)] != personID {
				t.Fatalf("session %s is of %s, expected %s", sessionID, actual[sessionID], personID)
			}
		}
	})
}
