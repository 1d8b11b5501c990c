package session

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/source"
)

// ParseJournal reads a journal file in UTF-8, or in UTF-16 with a byte order mark. It passes over fields that
// it does not know, and a code fence around the whole. An error gives the cause, and the line and the event where it can, both from 1.
func ParseJournal(data []byte) (*Journal, error) {
	text, err := journalText(data)
	if err != nil {
		return nil, err
	}
	j, err := decodeJournal(text)
	if isMisfit(err) {
		text = withoutPoints(text)
		j, err = decodeJournal(text)
	}
	if isMisfit(err) || err == nil && (j.Version != JournalVersion || len(j.Events) == 0) {
		if err := checkHeader(text); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, placedFault(text, err)
	}
	for i := range j.Events {
		if err := j.Events[i].Validate(); err != nil {
			return nil, fmt.Errorf("line %d, event %d: %w", lineAt(text, eventOffset(text, i)), i+1, err)
		}
	}
	return j, nil
}

// decodeJournal guesses the length of the two long lists, since growing them would take a third of its time.
// What it looks for starts with a rare byte, which is many times quicker to find.
func decodeJournal(text []byte) (*Journal, error) {
	const mostOutputsAhead = 1 << 20
	events, outputs, _ := bytes.Cut(text, []byte("\n  \"transcript\""))
	j := &Journal{Events: make([]Event, 0, min(bytes.Count(events, []byte("{")), MaxEvents))}
	if room := min(bytes.Count(outputs, []byte(`{"type"`)), mostOutputsAhead); room > 0 {
		j.Transcript = make([]Output, 0, room)
	}
	err := json.Unmarshal(text, j)
	if len(j.Transcript) == 0 && cap(j.Transcript) > 0 {
		j.Transcript = nil // the room is untouched, so the word stood somewhere else
	}
	return j, err
}

// ParseEvent reads one event, such as a line of input from another engine.
func ParseEvent(data []byte) (Event, error) {
	var e Event
	text := bytes.TrimPrefix(data, []byte(byteOrderMark))
	err := json.Unmarshal(text, &e)
	if isMisfit(err) {
		err = json.Unmarshal(withoutPoints(text), &e)
	}
	if err != nil {
		_, _, cause := describeFault(err)
		return e, errors.New(cause)
	}
	return e, e.Validate()
}

// isMisfit reports whether an error is for JSON of the wrong shape, and not for broken JSON.
func isMisfit(err error) bool {
	_, is := errors.AsType[*json.SemanticError](err)
	return is
}

// withoutPoints respells 1.0 as 1, for engines whose JSON has only floats. Every offset stays as it was.
func withoutPoints(text []byte) []byte {
	respelt := bytes.Clone(text)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		if end := decoder.InputOffset(); token.Kind() == '0' && bytes.HasSuffix(text[:end], []byte(".0")) {
			copy(respelt[end-2:], "  ")
		}
	}
	return respelt
}

const byteOrderMark = "\uFEFF"

// journalText gives a file as UTF-8 with no byte order mark.
func journalText(data []byte) ([]byte, error) {
	if len(data) > MaxJournalBytes {
		return nil, ErrJournalTooLarge
	}
	text, whole := source.Decode(data)
	switch {
	case !whole:
		return nil, errors.New("the file starts as UTF-16, but is cut short or ends in another encoding")
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty")
	case sizeOnceRead(text) > MaxJournalBytes:
		return nil, ErrJournalTooLarge
	}
	return withoutFence(text), nil
}

// withoutFence takes off the code fence that comes along from a bug tracker. Every line keeps its number.
func withoutFence(text []byte) []byte {
	opened := bytes.TrimLeft(text, " \t\r\n")
	if !bytes.HasPrefix(opened, []byte("```")) {
		return text
	}
	body := bytes.TrimLeft(opened, "`jsonJSON")
	return slices.Concat(text[:len(text)-len(opened)], bytes.TrimRight(body, "` \t\r\n"))
}

// checkHeader tells a foreign or a newer file, whose other faults would only mislead.
func checkHeader(text []byte) error {
	var header struct {
		Version jsontext.Value `json:"version"`
		Events  jsontext.Value `json:"events"`
	}
	err := json.Unmarshal(text, &header)
	if _, malformed := errors.AsType[*jsontext.SyntacticError](err); malformed {
		return placedFault(text, err)
	}
	var version int
	known := json.Unmarshal(header.Version, &version) == nil && version > 0
	switch {
	case version > JournalVersion:
		return fmt.Errorf("the journal has version %d, and this Plotloom reads version %d: upgrade Plotloom to open it", version, JournalVersion)
	case header.Version == nil || header.Events.Kind() != '[':
		return errors.New("this is not a journal, which has a “version” and a list of “events”")
	case !known:
		return fmt.Errorf("“version” must be the number %d", JournalVersion)
	}
	return nil
}
