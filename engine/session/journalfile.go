package session

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/journalfile"
)

// ParseJournal reads a journal file in UTF-8, or in UTF-16 with a byte order mark. It passes over fields that
// it does not know, and a code fence around the whole.
// An error gives the cause, and the line and the event where it can, both from 1.
func ParseJournal(data []byte) (*Journal, error) {
	text, err := journalfile.Text(data)
	if err != nil {
		return nil, err
	}
	j, err := decodeJournal(text)
	if journalfile.IsWrongShape(err) || err == nil && (j.Version != JournalVersion || len(j.Events) == 0) {
		if err := checkHeader(text); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, journalfile.Locate(text, err)
	}
	for i := range j.Events {
		if err := j.Events[i].Validate(); err != nil {
			return nil, journalfile.InEvent(text, i, err)
		}
	}
	return j, nil
}

// decodeJournal guesses the length of the two long lists, since growing them would take a third of its time.
// What it looks for starts with a rare byte, which is many times quicker to find.
func decodeJournal(text []byte) (*Journal, error) {
	events, outputs, _ := bytes.Cut(text, []byte("\n  \"transcript\""))
	j := &Journal{Events: make([]Event, 0, min(bytes.Count(events, []byte("{")), MaxEvents))}
	if room := min(bytes.Count(outputs, []byte(`{"type"`)), journalfile.MaxObjects); room > 0 {
		j.Transcript = make([]Output, 0, room)
	}
	err := journalfile.Unmarshal(text, j)
	if len(j.Transcript) == 0 && cap(j.Transcript) > 0 {
		j.Transcript = nil // the room is untouched, so the word stood somewhere else
	}
	return j, err
}

// checkHeader tells a foreign or a newer file, whose other faults would only mislead.
func checkHeader(text []byte) error {
	var header struct {
		Version jsontext.Value `json:"version"`
		Events  jsontext.Value `json:"events"`
	}
	err := journalfile.Unmarshal(text, &header)
	if _, malformed := errors.AsType[*jsontext.SyntacticError](err); malformed {
		return journalfile.Locate(text, err)
	}
	var version int
	known := journalfile.Unmarshal(header.Version, &version) == nil && version > 0
	switch {
	case version > JournalVersion:
		return fmt.Errorf("the journal has version %d, and this Plotloom reads version %d: upgrade Plotloom to open it",
			version, JournalVersion)
	case header.Version == nil || header.Events.Kind() != '[':
		return errors.New("this is not a journal, which has a “version” and a list of “events”")
	case !known:
		return fmt.Errorf("“version” must be the number %d", JournalVersion)
	}
	return nil
}

// Bytes gives the journal as a file, with one event and one output of its transcript a line. So that it can be read
// again, a journal past the limits on size loses its transcript, and is truncated to the events that fit.
// It panics if an Args field holds what is not JSON, which neither a session nor [ParseJournal] lets in.
func (j *Journal) Bytes() []byte {
	if data := j.encode(); journalfile.Fits(data) {
		return data
	}
	short := *j
	short.Events, short.Transcript = nil, nil
	kept := journalfile.ItemsThatFit(short.encode(), j.Events)
	short.Events, short.Truncated = j.Events[:kept], j.Truncated || kept < len(j.Events)
	return short.encode()
}

func (j *Journal) encode() []byte {
	header := *j
	header.Events, header.Transcript = nil, nil
	file := journalfile.ParseObject(journalfile.Encode(&header))
	file.Set("events", journalfile.List(j.Events))
	if j.Transcript != nil {
		file.Set("transcript", journalfile.List(j.Transcript))
	}
	return file.Bytes()
}
