package worklog

import (
	"slices"

	"octimings/generate/internal/namekey"
	"octimings/generate/internal/price"
)

// mergePrices returns the union of the price lists of logs, sorted by model.
func mergePrices(logs []*Log) (merged []Price) {
	var all []Price
	for _, l := range logs {
		all = append(all, l.Prices...)
	}
	for _, group := range groups(all, func(p Price) string { return p.Model.Name() + "\n" + p.ID }) {
		merged = append(merged, slices.MaxFunc(group, func(a, b Price) int { return compareJSON(a, b) }))
	}
	return merged
}

func (p Price) isGiven() bool { return p.Price.Source == price.FromFile }

// withPriceIDs returns a copy of prices in which each ID is a hash of the model and its price.
func withPriceIDs(prices []Price) []Price {
	prices = slices.Clone(prices)
	for i, p := range prices {
		prices[i].ID = namekey.Key(string(asJSON(Price{Model: p.Model, Price: p.Price})))
	}
	return prices
}
