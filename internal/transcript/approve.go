package transcript

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// Approve makes a journal file a test that expects what a whole replay of it has just given. It sets the
// transcript, and brings up to date the checkpoint, its hash, and each choice and answer that fitted with
// a warning or has a new id. All else stays, including fields that this package does not know.
func Approve(data []byte, played *session.Replay, outputs []session.Output) ([]byte, error) {
	if played.Outcome != session.Replayed || !played.Complete() {
		return nil, errors.New("only a journal that replays to its end can be approved")
	}
	file, events, err := journalfile.Split(data)
	if err != nil {
		return nil, err
	}
	if len(events) != played.Applied() {
		return nil, errors.New("this is not the journal that was replayed")
	}
	refreshEvents(events, played)
	file.Set("events", journalfile.List(events))
	if changed := played.Changed(); changed != nil {
		now := played.Session.Journal()
		if !bytes.Equal(file.Get("content"), journalfile.Encode(now.Content)) || !changed.IsEmpty() {
			file.Set("content", journalfile.Encode(now.Content))
			file.Set("checkpoint", journalfile.Encode(now.Checkpoint))
			if now.Shown == nil {
				file.Set("shown", nil)
			} else {
				file.Set("shown", journalfile.Encode(now.Shown))
			}
		}
	}
	file.Set("transcript", journalfile.List(outputs))
	data = file.Bytes()
	if !journalfile.Fits(data) {
		return nil, journalfile.ErrTooLarge
	}
	return data, nil
}

// refreshEvents rewrites each choice and answer that warned, or whose id has changed, as the replay recorded it.
func refreshEvents(events []jsontext.Value, played *session.Replay) {
	recorded := played.Session.Events()
	if len(recorded) != len(events) {
		return // live answers or the cap have put the two lists out of step
	}
	warned := map[int]bool{}
	for _, warning := range played.Warnings {
		warned[warning.AtEvent] = true
	}
	for i := range recorded {
		now := &recorded[i]
		var was struct {
			ID string `json:"id"`
		}
		_ = json.Unmarshal(events[i], &was) // it has been read as an event already
		if (now.Type == session.Choice || now.Type == session.External) && (warned[i] || was.ID != now.ID) {
			events[i] = journalfile.Update(events[i], now)
		}
	}
}
