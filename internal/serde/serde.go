// Package serde adds to the JSON library the conventions of Rust's serde, in which rules, libraries and unlock graphs
// are written: a variant is an object of one member, fields can be required, and null is no stand-in for a zero.
package serde

import (
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// hostOptions spell a game's own actions and keys as encoding/json does, which is what their tags are written for.
var hostOptions = json.JoinOptions(
	json.Deterministic(true), json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true),
	json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true),
	jsonv1.OmitEmptyWithLegacySemantics(true), jsonv1.StringifyWithLegacySemantics(true),
	jsonv1.FormatByteArrayAsArray(true), jsonv1.FormatBytesWithLegacySemantics(true),
	jsonv1.FormatDurationAsNano(true), jsonv1.MatchCaseSensitiveDelimiter(true),
	jsonv1.UnmarshalArrayFromAnyLength(true),
)

// Marshal gives the JSON of a value.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, hostOptions) }

// Unmarshal reads data into a target. labels say what the outermost levels of an error's place are, as in "node %q".
func Unmarshal(data []byte, target any, labels ...string) error {
	if err := json.Unmarshal(data, target, hostOptions); err != nil {
		return ErrorsOf(err).labelled(labels)
	}
	return nil
}

// Object is written as a JSON object whose members keep their order.
type Object []member

type member struct {
	name  string
	value any
}

// Variant gives the object {name: body}.
func Variant(name string, body any) Object { return Object{{name, body}} }

// With gives the object with one more member.
func (o Object) With(name string, value any) Object { return append(o, member{name, value}) }

// MarshalJSONTo writes the object.
func (o Object) MarshalJSONTo(out *jsontext.Encoder) error {
	if err := out.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, m := range o {
		if err := out.WriteToken(jsontext.String(m.name)); err != nil {
			return err
		}
		if err := json.MarshalEncode(out, m.value); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndObject)
}

// Reader is a target that reads its value itself.
type Reader func(in *jsontext.Decoder) error

// UnmarshalJSONFrom calls the reader.
func (read Reader) UnmarshalJSONFrom(in *jsontext.Decoder) error { return read(in) }

// Read reads the next value into a target, which is a pointer or a [Reader].
// It refuses unknown fields, and null unless that is how the target's zero is written.
func Read(in *jsontext.Decoder, target any) error {
	if self, ok := target.(json.UnmarshalerFrom); ok {
		return self.UnmarshalJSONFrom(in)
	}
	if in.PeekKind() == 'n' {
		zero, _ := Marshal(reflect.New(reflect.TypeOf(target).Elem()).Interface())
		if string(zero) != "null" {
			return refuseNext(in, "expected a value, found null")
		}
	}
	return json.UnmarshalDecode(in, target, json.RejectUnknownMembers(true))
}

// List reads an array into items.
func List[T any](items *[]T) Reader {
	return func(in *jsontext.Decoder) error {
		if in.PeekKind() != '[' {
			return refuseNext(in, "expected a list")
		}
		_, err := in.ReadToken()
		for err == nil && in.PeekKind() != ']' {
			*items = append(*items, *new(T))
			err = Read(in, &(*items)[len(*items)-1])
		}
		if err == nil {
			_, err = in.ReadToken()
		}
		return err
	}
}

// Members reads an object, and calls read for the value of each member.
func Members(read func(name string, in *jsontext.Decoder) error) Reader {
	return func(in *jsontext.Decoder) error {
		if in.PeekKind() != '{' {
			return refuseNext(in, "expected an object")
		}
		_, err := in.ReadToken()
		for err == nil {
			var token jsontext.Token
			token, err = in.ReadToken()
			if err != nil || token.Kind() == '}' {
				break
			}
			err = read(token.String(), in)
		}
		return err
	}
}

// Struct reads an object that has only the given fields, each into its target, and all the required ones.
func Struct(fields map[string]any, required ...string) Reader {
	return func(in *jsontext.Decoder) error {
		var seen []string
		var faults Errors
		err := Members(func(name string, in *jsontext.Decoder) error {
			seen = append(seen, name)
			switch target, known := fields[name]; {
			case faults != nil: // the rest is only searched for what is missing
			case known:
				return Read(in, target)
			default:
				faults = Errors{{in.StackPointer(), &UnknownField{name, slices.Sorted(maps.Keys(fields))}}}
			}
			return in.SkipValue()
		})(in)
		if err != nil {
			return err
		}
		for _, name := range required {
			if !slices.Contains(seen, name) {
				faults = append(faults, errorAt(in.StackPointer().AppendToken(name), "missing field %q", name)...)
			}
		}
		if faults != nil {
			return faults
		}
		return nil
	}
}

// ReadVariant reads an object of one member into the target that bodyOf gives for its name, which is nil if the
// name is unknown. noun and expected are for that error.
func ReadVariant(in *jsontext.Decoder, noun, expected string, bodyOf func(name string) any) error {
	const notAVariant = "expected an object with one field"
	if in.PeekKind() != '{' {
		return refuseNext(in, notAVariant)
	}
	var names []string
	err := Members(func(name string, in *jsontext.Decoder) error {
		names = append(names, name)
		if len(names) > 1 {
			return errorAt(in.StackPointer().Parent(), "expected one field, found %q and %q", names[0], names[1])
		}
		body := bodyOf(name)
		if body == nil {
			return errorAt(in.StackPointer().Parent(), "unknown %s %q: expected %s", noun, name, expected)
		}
		return Read(in, body)
	})(in)
	if err == nil && names == nil {
		return Errorf(in, notAVariant)
	}
	return err
}
