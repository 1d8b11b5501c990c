// Package plotline reads and writes the libraries and unlock graphs of the Rust crate plotline.
//
// Their shape is that of the generic core's JSON. An import parses JSON, YAML or RON into values that know their
// places, and has the core decode those. An export builds the core's library or graph, which writes itself.
package plotline

import (
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/serde"
)

type kind uint8

const (
	nullKind kind = iota
	textKind
	rawKind // a number or a bool
	listKind
	mapKind
)

// value is data in the shape that JSON gives it, whichever notation it comes from.
// A variant is a map of one name or, if it holds nothing, that name as text.
type value struct {
	kind    kind
	text    string
	items   []value
	members []member
	at      position
}

type member struct {
	name  string
	value value
}

// position is a line and a column, both from 1.
type position struct{ line, column int }

func text(s string) value                   { return value{kind: textKind, text: s} }
func list(items ...value) value             { return value{kind: listKind, items: items} }
func object(members ...member) value        { return value{kind: mapKind, members: members} }
func variant(name string, body value) value { return object(member{name, body}) }

// variant gives a variant's name and what it holds, or "" for any other value.
func (v value) variant() (string, value) {
	switch {
	case v.kind == textKind:
		return v.text, value{at: v.at}
	case len(v.members) == 1:
		return v.members[0].name, v.members[0].value
	}
	return "", v
}

func (v value) isScalar() bool { return v.kind == textKind || v.kind == rawKind }

// field gives the value of a member, or a null at the place of the map.
func (v value) field(name string) value {
	for _, m := range v.members {
		if m.name == name {
			return m.value
		}
	}
	return value{at: v.at}
}

// find gives the value that a JSON Pointer names.
func (v value) find(pointer jsontext.Pointer) value {
	for token := range pointer.Tokens() {
		if index, err := strconv.Atoi(token); err == nil && v.kind == listKind && index < len(v.items) {
			v = v.items[index]
		} else {
			v = v.field(token)
		}
	}
	return v
}

// String gives the value as JSON. A number that JSON cannot spell, such as 0x10, is in quotes.
func (v value) String() string {
	data, _ := json.Marshal(v.plain(), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
		jsontext.EscapeForJS(true)) // nothing else can fail
	return string(data)
}

func (v value) plain() any {
	switch {
	case v.kind == rawKind && jsontext.Value(v.text).IsValid():
		return jsontext.Value(v.text)
	case v.isScalar():
		return v.text
	case v.kind == listKind:
		items := make([]any, len(v.items))
		for i, item := range v.items {
			items[i] = item.plain()
		}
		return items
	case v.kind == mapKind:
		var members serde.Object
		for _, m := range v.members {
			members = members.With(m.name, m.value.plain())
		}
		return members
	}
	return nil
}
