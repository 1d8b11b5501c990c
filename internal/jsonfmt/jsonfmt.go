// Package jsonfmt has the options with which the project writes JSON. They are part of its formats: content hashes
// and committed journals depend on the exact bytes.
package jsonfmt

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// common sorts the keys of maps, writes nil as null, and replaces bytes that are not UTF-8.
var common = json.JoinOptions(
	json.Deterministic(true), json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true),
	jsontext.AllowInvalidUTF8(true),
)

var (
	// Compact is for programs: one line with no spaces. JSON that is already written keeps its escapes.
	Compact = json.JoinOptions(common, jsontext.EscapeForJS(true), jsontext.PreserveRawStrings(true))
	// HTMLSafe is like Compact, and also escapes <, > and &.
	HTMLSafe = json.JoinOptions(Compact, jsontext.EscapeForHTML(true))
	// Readable is for files that people read: one line with spaces, and only the escapes that JSON needs.
	Readable = json.JoinOptions(common, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
)

// List makes an empty list print as [], and not as null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
