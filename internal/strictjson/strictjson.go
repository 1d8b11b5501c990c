// Package strictjson reads and writes the JSON of rules, libraries and unlock
// graphs. It adds what encoding/json lacks for files that people write: names
// match exactly, keep their order and may not repeat, and a null is never
// quietly taken for a zero.
package strictjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// Reader walks one JSON value from start to end.
type Reader struct {
	tokens *json.Decoder
}

// NewReader checks that data is one well-formed value, and starts reading it.
func NewReader(data []byte) (*Reader, error) {
	if !json.Valid(data) {
		return nil, json.Unmarshal(data, new(json.RawMessage))
	}
	return newReader(data), nil
}

func newReader(data []byte) *Reader {
	r := &Reader{json.NewDecoder(bytes.NewReader(data))}
	r.tokens.UseNumber()
	return r
}

// Array calls item for each element, which item must read.
func (r *Reader) Array(item func() error) error {
	if err := r.expect('[', "a list"); err != nil {
		return err
	}
	return r.rest(item)
}

// Object calls member with each name, whose value member must read.
func (r *Reader) Object(member func(name string) error) error {
	if err := r.expect('{', "an object"); err != nil {
		return err
	}
	return r.members(member)
}

// Fields maps each name that an object may have to the function that reads its value.
type Fields map[string]func() error

// Struct reads an object that has only the given fields, and all the required ones.
func (r *Reader) Struct(fields Fields, required ...string) error {
	var seen []string
	err := r.Object(func(name string) error {
		read := fields[name]
		if read == nil {
			return fmt.Errorf("unknown field %q: expected one of %q", name, slices.Sorted(maps.Keys(fields)))
		}
		seen = append(seen, name)
		return read()
	})
	if err != nil {
		return err
	}
	for _, name := range required {
		if !slices.Contains(seen, name) {
			return fmt.Errorf("missing field %q", name)
		}
	}
	return nil
}

// Variant reads a tagged value: a bare name, which it returns, or an object of
// one member, which it hands to member as [Reader.Object] does.
func (r *Reader) Variant(member func(name string) error) (bare string, err error) {
	token, err := r.tokens.Token()
	if err != nil {
		return "", err
	}
	if name, _ := token.(string); name != "" {
		return name, nil
	}
	if token != json.Delim('{') || !r.tokens.More() {
		return "", errors.New("expected an object with one field")
	}
	var tags []string
	return "", r.members(func(name string) error {
		if tags = append(tags, name); len(tags) > 1 {
			return fmt.Errorf("expected one field, found %q and %q", tags[0], name)
		}
		return member(name)
	})
}

// Into returns a function that reads the next value into target with
// encoding/json. Unknown fields and repeated names are refused, and so is null,
// unless that is how a zero T is written.
func Into[T any](r *Reader, target *T) func() error {
	return func() error {
		var raw json.RawMessage
		if err := r.tokens.Decode(&raw); err != nil {
			return err
		}
		switch raw[0] {
		case 'n':
			if zero, err := json.Marshal(new(T)); err != nil || !bytes.Equal(zero, raw) {
				return errors.New("expected a value, found null")
			}
		case '{', '[':
			if err := newReader(raw).skip(); err != nil {
				return err
			}
		}
		d := json.NewDecoder(bytes.NewReader(raw))
		d.DisallowUnknownFields()
		return d.Decode(target)
	}
}

// skip reads past a value, for the sake of checking its names.
func (r *Reader) skip() error {
	switch token, err := r.tokens.Token(); token {
	case json.Delim('['):
		return r.rest(r.skip)
	case json.Delim('{'):
		return r.members(func(string) error { return r.skip() })
	default:
		return err
	}
}

func (r *Reader) expect(opening json.Delim, what string) error {
	token, err := r.tokens.Token()
	if err == nil && token != opening {
		return fmt.Errorf("expected %s", what)
	}
	return err
}

func (r *Reader) members(member func(name string) error) error {
	seen := map[string]bool{}
	return r.rest(func() error {
		token, err := r.tokens.Token()
		if err != nil {
			return err
		}
		name, _ := token.(string)
		if seen[name] {
			return fmt.Errorf("%q appears twice", name)
		}
		seen[name] = true
		return member(name)
	})
}

// rest reads up to and past the end of the open list or object.
func (r *Reader) rest(item func() error) error {
	for r.tokens.More() {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := r.tokens.Token()
	return err
}

// MarshalObject writes an object whose members keep their order.
func MarshalObject[T any](members iter.Seq2[string, T]) ([]byte, error) {
	var parts [][]byte
	for name, value := range members {
		one, err := json.Marshal(map[string]T{name: value})
		if err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
		parts = append(parts, one[1:len(one)-1])
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(","))), nil
}
