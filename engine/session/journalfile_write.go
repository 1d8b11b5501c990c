package session

import (
	"bytes"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// Bytes gives the journal as a file, with one event and one output of its transcript a line.
// Events that would take it past [MaxJournalBytes] are dropped as those past the cap are, so that it can be read again.
// It panics if an Args field holds what is not JSON, which neither a session nor [ParseJournal] lets in.
func (j *Journal) Bytes() []byte {
	header := *j
	header.Events, header.Transcript = nil, nil
	file := membersOf(encode(&header))
	const forSpacing = 1 << 10
	events, whole := listWithin(MaxJournalBytes-forSpacing-sizeOnceRead(file.bytes()), j.Events)
	if file.set("events", events); !whole {
		file.set("truncated", encode(true))
	} else if j.Transcript != nil {
		file.set("transcript", listOf(j.Transcript))
	}
	return file.bytes()
}

func encode[T any](value T) jsontext.Value { return must(json.Marshal(value, jsonfmt.Readable)) }

// must is for JSON that has been read or written once already.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listOf writes one item a line.
func listOf[T any](items []T) jsontext.Value {
	list, _ := listWithin(math.MaxInt, items)
	return list
}

// listWithin is like listOf, but leaves off the items that would take more room than there is, once read.
func listWithin[T any](room int, items []T) (_ jsontext.Value, whole bool) {
	list := bytes.NewBufferString("[")
	for i := range items {
		start := list.Len()
		list.WriteString("\n    ")
		must(0, json.MarshalWrite(list, &items[i], jsonfmt.Readable))
		list.WriteByte(',')
		if room -= sizeOnceRead(list.Bytes()[start:]); room < 0 {
			list.Truncate(start)
			break
		}
	}
	whole = room >= 0 || len(items) == 0
	if list.Len() == 1 {
		return jsontext.Value("[]"), whole
	}
	list.Truncate(list.Len() - 1)
	list.WriteString("\n  ]")
	return list.Bytes(), whole
}

// members is a JSON object in the order of its text, with each value as it was written.
type members []member

type member struct {
	name  string
	value jsontext.Value
}

func membersOf(object []byte) (all members) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object))
	for must(decoder.ReadToken()); decoder.PeekKind() != '}'; {
		name := must(decoder.ReadToken()).String()
		all = append(all, member{name, bytes.ReplaceAll(must(decoder.ReadValue()), []byte("\r"), nil)})
	}
	return all
}

// set replaces or adds a member, or removes it if the value is nil.
func (all *members) set(name string, value jsontext.Value) {
	switch i := slices.IndexFunc(*all, func(m member) bool { return m.name == name }); {
	case i >= 0 && value == nil:
		*all = slices.Delete(*all, i, i+1)
	case i >= 0:
		(*all)[i].value = value
	case value != nil:
		*all = append(*all, member{name, value})
	}
}

// bytes writes one member a line.
func (all members) bytes() []byte {
	lines := make([][]byte, len(all))
	for i, m := range all {
		lines[i] = slices.Concat([]byte("\n  "), encode(m.name), []byte(": "), m.value)
	}
	return slices.Concat([]byte("{"), bytes.Join(lines, []byte(",")), []byte("\n}\n"))
}
