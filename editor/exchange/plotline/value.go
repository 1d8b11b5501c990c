// Package plotline reads and writes the libraries and unlock graphs of the Rust crate plotline.
package plotline

import (
	"encoding/json"
	"strings"
)

type kind uint8

const (
	nullKind kind = iota
	textKind
	rawKind // a number, a bool, or anything else that is spelt as JSON already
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

func (v value) String() string { return string(v.appendJSON(nil)) }

func (v value) appendJSON(out []byte) []byte {
	switch v.kind {
	case textKind:
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.text) // a string always encodes
		return append(out, strings.TrimSuffix(quoted.String(), "\n")...)
	case rawKind:
		return append(out, v.text...)
	case listKind:
		out = append(out, '[')
		for i, item := range v.items {
			out = item.appendJSON(separated(out, i))
		}
		return append(out, ']')
	case mapKind:
		out = append(out, '{')
		for i, m := range v.members {
			out = m.value.appendJSON(append(text(m.name).appendJSON(separated(out, i)), ':'))
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

func separated(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}
