package worklog

import (
	"slices"
	"strings"

	"octimings/generate/internal/fact"
	"octimings/generate/internal/price"
	"octimings/generate/internal/textwalk"
)

// Text is one string of a log. Its Record is a *Session, *Plan, *Commit, *Agent or another element of a list in [Log].
type Text = textwalk.Text

// visitText calls visit for every string of the log, except for fixed words.
func (l *Log) visitText(visit func(Text)) {
	l.mapText(func(text Text) string {
		visit(text)
		return text.Value
	})
}

// mapText returns the log with every string replaced by the result of mapper, which may see a string twice.
// It does not modify l, and shares with it every session in which nothing changes.
func (l *Log) mapText(mapper func(Text) string) *Log {
	walker := &textwalk.Walker{Map: mapper}
	walker.Override = func(pointer any) bool { return walkModel(walker, pointer) }
	mapped := *l
	rewriteIfChanged(walker, func() {
		walker.WalkRoot(&mapped)
		walker.Walk(&mapped.Prices, nil)
		walker.Walk(&mapped.Reading.PlanNotices, nil)
	})
	mapped.Sessions = slices.Clone(l.Sessions)
	for i := range mapped.Sessions {
		rewriteIfChanged(walker, func() { mapped.Sessions[i].walkText(walker) })
	}
	return &mapped
}

// rewriteIfChanged runs walk read-only, and a second time with writes if a string would change.
func rewriteIfChanged(walker *textwalk.Walker, walk func()) {
	walker.Write, walker.Changed = false, false
	walk()
	if walker.Changed {
		walker.Write = true
		walk()
	}
}

func (s *Session) walkText(w *textwalk.Walker) {
	sessionRow.walkText(w, s, s)
	w.Walk(&s.Purposes, s)
	promptRow.walkList(w, s, &s.Prompts)
	stepRow.walkList(w, s, &s.Steps)
	for i := range s.Steps {
		step := &s.Steps[i]
		failureRow.walkOptional(w, s, &step.Failure)
		instructionsRow.walkOptional(w, s, &step.Instructions)
		callRow.walkList(w, s, &step.Calls)
		for j := range step.Calls {
			call := &step.Calls[j]
			editRow.walkList(w, s, &call.Edits)
			failureRow.walkOptional(w, s, &call.Failure)
			dispatchRow.walkOptional(w, s, &call.Dispatch)
		}
	}
}

// walkModel visits the model that pointer names, and returns false if it names none.
func walkModel(w *textwalk.Walker, pointer any) bool {
	switch value := pointer.(type) {
	case *fact.Model:
		walkModelName(w, &value.Provider, &value.ID)
	case *price.Price:
		walkModelName(w, &value.Provider, &value.Model)
	default:
		return false
	}
	return true
}

// walkModelName visits "provider/id" as one string, since a report masks it as a whole.
func walkModelName(w *textwalk.Walker, provider, id *string) {
	name := fact.Model{Provider: *provider, ID: *id}.Name()
	mapped := name
	w.Visit(&mapped, Text{Tag: "name:model"})
	if mapped != name {
		*provider, *id, _ = strings.Cut(mapped, "/")
	}
}
