// Package textwalk visits every string of a value, with the text tag of its field.
package textwalk

import (
	"fmt"
	"reflect"
	"sync"
)

// Text is one string that is not empty.
type Text struct {
	Tag, Value string
	// Record points to the outermost struct below the root that holds the string, and Owner to the innermost.
	// Both are nil for a field of the root.
	Record, Owner any
}

// Walker passes each string to Map. It does not visit fields that are unexported, or tagged "fixed" or "apart".
type Walker struct {
	Map func(Text) string
	// Write makes the walker store the results of Map. It copies every slice and pointer target on the way, so it
	// modifies only the struct that it is given. Without Write it modifies nothing.
	Write bool
	// Changed is set when Map returns another string than it was given.
	Changed bool
	// Override, if set, receives a pointer to each struct. It returns true if it has visited that struct itself.
	Override func(pointer any) bool
}

// Visit visits one string, which text describes.
func (w *Walker) Visit(field *string, text Text) {
	if *field == "" {
		return
	}
	text.Value = *field
	mapped := w.Map(text)
	if mapped == text.Value {
		return
	}
	w.Changed = true
	if w.Write {
		*field = mapped
	}
}

// WalkRoot visits the strings of the struct that pointer points to.
func (w *Walker) WalkRoot(pointer any) { w.walkFields(reflect.ValueOf(pointer).Elem(), Text{}) }

// Walk visits the strings of the value that pointer points to, which belongs to record.
func (w *Walker) Walk(pointer, record any) {
	w.walk(reflect.ValueOf(pointer).Elem(), Text{Record: record})
}

func (w *Walker) walk(value reflect.Value, text Text) {
	switch value.Kind() {
	case reflect.String:
		field := value.String()
		w.Visit(&field, text)
		if w.Write {
			value.SetString(field)
		}
	case reflect.Pointer:
		if value.IsNil() {
			return
		}
		if w.Write {
			clone := reflect.New(value.Type().Elem())
			clone.Elem().Set(value.Elem())
			value.Set(clone)
		}
		w.walk(value.Elem(), text)
	case reflect.Slice:
		if w.Write && value.Len() > 0 {
			value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		}
		for i := range value.Len() {
			w.walk(value.Index(i), text)
		}
	case reflect.Struct:
		if value.CanInterface() { // false for an embedded struct of an unexported type
			text.Owner = value.Addr().Interface()
		}
		if text.Record == nil {
			text.Record = text.Owner
		}
		if w.Override == nil || !w.Override(text.Owner) {
			w.walkFields(value, text)
		}
	default:
		panic(fmt.Sprintf("cannot visit the text in a field of type %s", value.Type()))
	}
}

func (w *Walker) walkFields(value reflect.Value, text Text) {
	for _, field := range listTextFields(value.Type()) {
		text.Tag = field.tag
		w.walk(value.Field(field.index), text)
	}
}

type textField struct {
	index int
	tag   string
}

// fieldsByType caches [listTextFields].
var fieldsByType sync.Map

// listTextFields returns the fields of a struct type that a walk must visit.
func listTextFields(structType reflect.Type) []textField {
	if cached, found := fieldsByType.Load(structType); found {
		return cached.([]textField)
	}
	var fields []textField
	for i := range structType.NumField() {
		field := structType.Field(i)
		tag := field.Tag.Get("text")
		isVisible := field.IsExported() || field.Anonymous
		if isVisible && tag != "fixed" && tag != "apart" && mayHoldText(field.Type) {
			fields = append(fields, textField{i, tag})
		}
	}
	fieldsByType.Store(structType, fields)
	return fields
}

func mayHoldText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mayHoldText(t.Elem())
	case reflect.String, reflect.Struct, reflect.Map, reflect.Interface:
		return true
	}
	return false
}
