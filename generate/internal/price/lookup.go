package price

import (
	"cmp"
	"slices"
	"strings"
)

// Book is some tables, strongest first. A nil table is skipped.
type Book []*Table

// Lookup returns the price from the first table that knows the model: under this
// provider, else under the model's maker, else under a reseller. Local models and
// free variants are free, unless a table prices that very provider and id.
func (b Book) Lookup(provider, model string) (Price, bool) {
	why := whyFree(provider, model)
	for _, t := range b {
		if t == nil {
			continue
		}
		if p, ok := t.listings[listing{provider, model}]; ok {
			return p, true
		}
		if why == "" {
			if p, ok := t.elsewhere(provider, model); ok {
				return p, true
			}
		}
	}
	if why != "" {
		return Price{Source: why, Provider: provider, Model: model, Free: true}, true
	}
	return Price{}, false
}

// How far a listing's provider is from the one that served the call.
const (
	sameProvider = iota
	maker
	reseller
)

// candidate is a listing of the wanted model. Lower numbers are better.
type candidate struct {
	listing
	distance int // sameProvider, maker or reseller
	loose    int // 1 if it matches only without a suffix such as a snapshot's date
	place    int // among the makers or the resellers
}

// elsewhere finds the model under another spelling or provider.
func (t *Table) elsewhere(provider, model string) (Price, bool) {
	wanted := keys(provider, model)
	vendor, _, _ := strings.Cut(strings.ToLower(model), "/")
	makers := append(slices.Clone(makersOf(wanted[0])), vendor)

	var found []candidate
	for _, key := range wanted {
		for _, l := range t.byModel()[key] {
			c := candidate{listing: l, distance: reseller, place: place(resellers, l.provider)}
			if strings.EqualFold(l.provider, provider) {
				c.distance = sameProvider
			} else if i := slices.Index(makers, l.provider); i >= 0 {
				c.distance, c.place = maker, i
			}
			if keys(l.provider, l.model)[0] != wanted[0] {
				c.loose = 1
			}
			// Another provider's gift says nothing of this one's price, but a plan resells its maker's list.
			gift := t.listings[l].Free && (c.distance != maker || !subscription(provider))
			if c.distance == sameProvider || !gift && !generic(key) {
				found = append(found, c)
			}
		}
	}
	if len(found) == 0 {
		return Price{}, false
	}
	best := slices.MinFunc(found, func(a, b candidate) int {
		return cmp.Or(a.distance-b.distance, a.loose-b.loose, a.place-b.place, cmp.Compare(a.provider, b.provider),
			len(a.model)-len(b.model), cmp.Compare(a.model, b.model))
	})
	return t.listings[best.listing], true
}

// place is the index of name in list; a name that is not there comes last.
func place(list []string, name string) int {
	if i := slices.Index(list, name); i >= 0 {
		return i
	}
	return len(list)
}
