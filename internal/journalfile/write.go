package journalfile

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// Encode writes a value on one line. It panics if that cannot be done.
func Encode[T any](value T) jsontext.Value { return must(json.Marshal(value, jsonfmt.Readable)) }

// must is for JSON that has been read or written once already.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const itemStart, listEnd = "\n    ", "\n  ]"

// List writes one item a line. It stops once it is past [MaxBytes], since such a list is of no use.
func List[T any](items []T) jsontext.Value {
	if len(items) == 0 {
		return jsontext.Value("[]")
	}
	list := bytes.NewBufferString("[")
	for i := 0; i < len(items) && list.Len() <= MaxBytes; i++ {
		if i > 0 {
			list.WriteByte(',')
		}
		list.WriteString(itemStart)
		must(0, json.MarshalWrite(list, &items[i], jsonfmt.Readable))
	}
	list.WriteString(listEnd)
	return list.Bytes()
}

// Object is a JSON object in the order of its text, with each value as it was written.
type Object []Member

// Member is a field of an [Object].
type Member struct {
	Name  string
	Value jsontext.Value
}

// ParseObject splits an object that is known to be valid.
func ParseObject(object []byte) (all Object) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object))
	for must(decoder.ReadToken()); decoder.PeekKind() != '}'; {
		name := must(decoder.ReadToken()).String()
		all = append(all, Member{name, bytes.ReplaceAll(must(decoder.ReadValue()), []byte("\r"), nil)})
	}
	return all
}

// Get gives a member's value, or nil.
func (all Object) Get(name string) jsontext.Value {
	if i := slices.IndexFunc(all, func(m Member) bool { return m.Name == name }); i >= 0 {
		return all[i].Value
	}
	return nil
}

// Set replaces or adds a member, or removes it if the value is nil.
func (all *Object) Set(name string, value jsontext.Value) {
	switch i := slices.IndexFunc(*all, func(m Member) bool { return m.Name == name }); {
	case i >= 0 && value == nil:
		*all = slices.Delete(*all, i, i+1)
	case i >= 0:
		(*all)[i].Value = value
	case value != nil:
		*all = append(*all, Member{name, value})
	}
}

// Bytes writes one member a line.
func (all Object) Bytes() []byte {
	lines := make([][]byte, len(all))
	for i, m := range all {
		lines[i] = slices.Concat([]byte("\n  "), Encode(m.Name), []byte(": "), m.Value)
	}
	return slices.Concat([]byte("{"), bytes.Join(lines, []byte(",")), []byte("\n}\n"))
}

// Split gives a journal's members, and each of its events as it was written.
func Split(data []byte) (file Object, events []jsontext.Value, err error) {
	text, err := Text(data)
	if err != nil {
		return nil, nil, err
	}
	var raw struct {
		Events []jsontext.Value `json:"events"`
	}
	if err := json.Unmarshal(text, &raw); err != nil || raw.Events == nil {
		return nil, nil, errors.New("this is not a journal")
	}
	return ParseObject(text), raw.Events, nil
}

// Update gives an object with the members of a struct, and keeps those that the struct has no field for.
func Update[T any](object jsontext.Value, now *T) jsontext.Value {
	members := ParseObject(Encode(now))
	for _, old := range ParseObject(object) {
		if !hasField(reflect.TypeFor[T](), old.Name) {
			members = append(members, old)
		}
	}
	return members.Bytes()
}

func hasField(of reflect.Type, name string) bool {
	for i := range of.NumField() {
		if tagged, _, _ := strings.Cut(of.Field(i).Tag.Get("json"), ","); tagged == name {
			return true
		}
	}
	return false
}
