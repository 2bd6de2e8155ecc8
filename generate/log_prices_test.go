package generate_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"octimings/generate"
	"octimings/generate/internal/opencode/mockdb"
)

// writePrices returns a price file in which one step of [paid] costs the given dollars.
func writePrices(t *testing.T, dollars float64) string {
	const format = `{"acme":{"models":{"large":{"cost":{"input":%g,"output":0}}}}}`
	return file(t, "prices.json", fmt.Appendf(nil, format, dollars*10000))
}

func withPrices(t *testing.T, dollars float64) func(*generate.Options) {
	return func(o *generate.Options) { o.Prices = writePrices(t, dollars) }
}

func withCatalogue(t *testing.T, dollars float64) func(*generate.Options) {
	return func(*generate.Options) { t.Setenv("OPENCODE_MODELS_PATH", writePrices(t, dollars)) }
}

// writeUnpricedDatabase returns a database with a session of one step without a recorded cost at each of hours.
func (f *peopleFixture) writeUnpricedDatabase(hours ...time.Duration) string {
	return mockdb.Temp(f.t, mockdb.V2, func(db *mockdb.DB) {
		p := db.Project(f.Path("shop"))
		for _, hour := range hours {
			createSession(p, hour).Step(paid(0))
		}
	})
}

func TestEachSessionKeepsThePriceOfItsFirstSave(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveDatabase(f.writeUnpricedDatabase(1), "Person A", withCatalogue(t, 1))
	f.saveDatabase(f.writeUnpricedDatabase(1, 2), "Person A", withCatalogue(t, 2))
	database := f.writeUnpricedDatabase(1, 2, 3)
	f.saveDatabase(database, "Person A", withPrices(t, 4))
	before := contents(t, f.logDirectory)
	f.saveDatabase(database, "Person A", withCatalogue(t, 8))
	if !maps.Equal(before, contents(t, f.logDirectory)) {
		t.Error("a newer catalogue changed the log")
	}
	f.saveDatabase(f.writeUnpricedDatabase(1, 4), "Person B", withPrices(t, 0))
	f.expectPeople(map[string]float64{"Person A": 7, "Person B": 0})

	o := fromLogs(t, f.logDirectory)
	p := only(t, o)
	near(t, "number of prices", len(p.Models[0].ListPrices()), 4)
	near(t, "what-if on the model that did the work", p.WhatIf[0].Dollars, 7)
	o.Prices = writePrices(t, 5)
	p = only(t, o)
	near(t, "cost with --prices", p.Cost.Total(), 20)
	near(t, "number of prices with --prices", len(p.Models[0].ListPrices()), 1)

	o = f.reportWithLocalWork(f.writeUnpricedDatabase(1, 5))
	withCatalogue(t, 8)(&o)
	expectPeople(t, o, map[string]float64{"Person A": 7, "Person B": 8})
}

func TestOnlyTheOwnerGivesAnUnpricedSessionAPrice(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveDatabase(f.writeUnpricedDatabase(1), "Person A")
	f.saveDatabase(f.writeUnpricedDatabase(1, 2), "Person B", withPrices(t, 2))
	f.expectPeople(map[string]float64{"Person A": 0, "Person B": 2})
	near(t, "unpriced calls", only(t, fromLogs(t, f.logDirectory)).UnpricedCalls, 1)
	f.saveDatabase(f.writeUnpricedDatabase(1), "Person A", withPrices(t, 1))
	f.expectPeople(map[string]float64{"Person A": 1, "Person B": 2})
}

func TestLegacyPriceListAppliesToItsPersonOnly(t *testing.T) {
	f := newPeopleFixture(t)
	f.saveLegacy(f.writeUnpricedDatabase(1), "Person A", withCatalogue(t, 1))
	f.saveLegacy(f.writeUnpricedDatabase(2), "Person B", withPrices(t, 2))
	f.setUser("Person A", "a@example.com")
	f.saveDatabase(f.writeUnpricedDatabase(1, 3), "", withPrices(t, 4))
	f.expectPeople(map[string]float64{"Person A": 5, "Person B": 2})
}
