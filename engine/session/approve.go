package session

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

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

func optional[T any](value *T) jsontext.Value {
	if value == nil {
		return nil
	}
	return encode(value)
}
