package measure

import (
	"cmp"
	"sync"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/worklog"
)

// model is a model's name and the list price at which a session used it, which may be nil.
type model struct {
	id    fact.Model
	name  string
	price *price.Price
}

// priceList finds the price of a model in a session. Sessions that were saved with different prices keep them.
type priceList struct {
	book  func() price.Book
	saved map[scopedModel]*model // by price id

	// [priceList.recordUse] fills these while the work is loaded. The last two hold the latest known price.
	bySession map[scopedModel]*model
	byPerson  map[scopedModel]*price.Price
	byModel   map[fact.Model]*price.Price

	listedMutex sync.Mutex
	listed      map[fact.Model]*model // the results from book
}

// scopedModel is a model within a scope: a price id, a session id or a person.
type scopedModel struct {
	scope string
	model fact.Model
}

func newPriceList(saved []worklog.Price, book func() price.Book) *priceList {
	l := &priceList{
		book: book, saved: map[scopedModel]*model{}, bySession: map[scopedModel]*model{},
		byPerson: map[scopedModel]*price.Price{}, byModel: map[fact.Model]*price.Price{},
		listed: map[fact.Model]*model{},
	}
	for i := range saved {
		p := &saved[i]
		l.saved[scopedModel{p.ID, p.Model}] = &model{p.Model, p.Model.Name(), &p.Price}
	}
	return l
}

// recordUse returns the model id at the price that s was saved with, or else at that of the book.
func (l *priceList) recordUse(s *worklog.Session, id fact.Model) *model {
	key := scopedModel{s.ID, id}
	if l.bySession[key] != nil {
		return l.bySession[key]
	}
	m := l.findSaved(s, id)
	if m == nil {
		m = l.findListed(id)
	}
	l.bySession[key] = m
	if m.price != nil {
		l.byPerson[scopedModel{s.Person, id}], l.byModel[id] = m.price, m.price
	}
	return m
}

func (l *priceList) findSaved(s *worklog.Session, id fact.Model) *model {
	for _, priceID := range s.PriceIDs {
		if m := l.saved[scopedModel{priceID, id}]; m != nil {
			return m
		}
	}
	return nil
}

func (l *priceList) findListed(id fact.Model) *model {
	l.listedMutex.Lock()
	defer l.listedMutex.Unlock()
	if l.listed[id] == nil {
		found, ok := l.book().Lookup(id.Provider, id.ID)
		l.listed[id] = &model{id, id.Name(), when(ok, &found)}
	}
	return l.listed[id]
}

// findAlternative returns the price that s would have had on the model id, or nil. In order of precedence that is
// the price at which s used the model, the one at which its owner last did, the book's, and anyone's latest.
func (l *priceList) findAlternative(s *session, id fact.Model) *price.Price {
	if m := l.bySession[scopedModel{s.ID, id}]; m != nil && m.price != nil {
		return m.price
	}
	if p := l.byPerson[scopedModel{s.Person, id}]; p != nil {
		return p
	}
	return cmp.Or(l.findListed(id).price, l.byModel[id])
}
