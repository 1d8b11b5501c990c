package session

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// readable writes what encoding/json would, with spaces and with no escapes that JSON does not need.
var readable = json.JoinOptions(
	jsonv1.OmitEmptyWithLegacySemantics(true), json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true), json.Deterministic(true),
	jsontext.AllowInvalidUTF8(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true),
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

// Approve makes a journal file a test that expects what a whole replay of it has just given. It sets the
// transcript, and brings up to date the checkpoint, its hash, and each choice and answer that fitted with
// a warning. All else stays, including fields that this package does not know.
func Approve(data []byte, played *Replay, transcript []Output) ([]byte, error) {
	if played.Outcome != Replayed || !played.Complete() {
		return nil, errors.New("only a journal that replays to its end can be approved")
	}
	text, err := journalText(data)
	if err != nil {
		return nil, err
	}
	var raw struct {
		Events []jsontext.Value `json:"events"`
	}
	if json.Unmarshal(text, &raw) != nil || len(raw.Events) != played.Applied() {
		return nil, errors.New("this is not the journal that was replayed")
	}
	refreshEvents(raw.Events, played)
	file := membersOf(text)
	file.set("events", listOf(raw.Events))
	if changed := played.Changed(); changed != nil {
		if now := played.Session.Journal(); now.Content != played.journal.Content || !changed.IsEmpty() {
			file.set("content", encode(now.Content))
			file.set("checkpoint", encode(now.Checkpoint))
			file.set("shown", optional(now.Shown))
		}
	}
	file.set("transcript", listOf(transcript))
	if data = file.bytes(); sizeOnceRead(data) > MaxJournalBytes {
		return nil, ErrJournalTooLarge
	}
	return data, nil
}

// refreshEvents rewrites each event that warned as the replay recorded it.
func refreshEvents(events []jsontext.Value, played *Replay) {
	recorded := played.Session.Events()
	if len(recorded) != len(events) {
		return // live answers or the cap have put the two lists out of step
	}
	for _, warning := range played.Warnings {
		if e := &recorded[warning.AtEvent]; e.Type == Choice || e.Type == External {
			event, now := membersOf(events[warning.AtEvent]), membersOf(encode(e))
			event.set("id", nil)
			event.set("to", nil)
			for _, m := range now {
				event.set(m.name, m.value)
			}
			events[warning.AtEvent] = event.bytes()
		}
	}
}

func encode[T any](value T) jsontext.Value { return must(json.Marshal(value, readable)) }

func optional[T any](value *T) jsontext.Value {
	if value == nil {
		return nil
	}
	return encode(value)
}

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
		must(0, json.MarshalWrite(list, &items[i], readable))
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
