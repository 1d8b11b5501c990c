package transcript

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// Approve makes a journal file a test that expects what a whole replay of it has just given. It sets the
// transcript, and brings up to date the checkpoint, its hash, and each choice and answer that fitted with
// a warning. All else stays, including fields that this package does not know.
func Approve(data []byte, played *session.Replay, outputs []session.Output) ([]byte, error) {
	if played.Outcome != session.Replayed || !played.Complete() {
		return nil, errors.New("only a journal that replays to its end can be approved")
	}
	text, err := journalfile.Text(data)
	if err != nil {
		return nil, err
	}
	var raw struct {
		Content string           `json:"content"`
		Events  []jsontext.Value `json:"events"`
	}
	if json.Unmarshal(text, &raw) != nil || len(raw.Events) != played.Applied() {
		return nil, errors.New("this is not the journal that was replayed")
	}
	refreshEvents(raw.Events, played)
	file := journalfile.ParseObject(text)
	file.Set("events", journalfile.List(raw.Events))
	if changed := played.Changed(); changed != nil {
		if now := played.Session.Journal(); now.Content != raw.Content || !changed.IsEmpty() {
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

// refreshEvents rewrites each event that warned as the replay recorded it.
func refreshEvents(events []jsontext.Value, played *session.Replay) {
	recorded := played.Session.Events()
	if len(recorded) != len(events) {
		return // live answers or the cap have put the two lists out of step
	}
	for _, warning := range played.Warnings {
		if e := &recorded[warning.AtEvent]; e.Type == session.Choice || e.Type == session.External {
			event, now := journalfile.ParseObject(events[warning.AtEvent]),
				journalfile.ParseObject(journalfile.Encode(e))
			event.Set("id", nil)
			event.Set("to", nil)
			for _, m := range now {
				event.Set(m.Name, m.Value)
			}
			events[warning.AtEvent] = event.Bytes()
		}
	}
}
