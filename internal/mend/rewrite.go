package mend

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/journalfile"
)

// edit is a change at one of a journal's events.
type edit struct {
	at      int
	action  Action
	event   *session.Event
	repairs []Repair
}

// Only gives the result with no repair but one. An event that needs others too is rewritten whole.
func (r *Result) Only(key Key) *Result {
	only := *r
	only.edits = slices.DeleteFunc(slices.Clone(r.edits), func(e *edit) bool {
		return !slices.ContainsFunc(e.repairs, func(repair Repair) bool { return repair.Key == key })
	})
	return &only
}

// Journal gives the journal with its repairs, which for a stuck one are those up to where it is stuck.
// Only the events change. The checkpoint and the transcript still say what the player had and saw.
func (r *Result) Journal() *session.Journal {
	mended := *r.journal
	mended.Events = edited(mended.Events, r.edits, func(_, now *session.Event) session.Event { return *now },
		func(now *session.Event) session.Event { return *now })
	return &mended
}

// Rewrite makes the changes of [Result.Journal] in the journal's file, and keeps the fields that it does not know.
func (r *Result) Rewrite(data []byte) ([]byte, error) {
	if len(r.edits) == 0 {
		return data, nil
	}
	file, events, err := journalfile.Split(data)
	if err != nil {
		return nil, err
	}
	if len(events) != len(r.journal.Events) {
		return nil, errors.New("this is not the journal that was mended")
	}
	rewrite := func(old *jsontext.Value, now *session.Event) jsontext.Value { return journalfile.Update(*old, now) }
	file.Set("events", journalfile.List(edited(events, r.edits, rewrite, journalfile.Encode)))
	data = file.Bytes()
	if !journalfile.Fits(data) {
		return nil, journalfile.ErrTooLarge
	}
	return data, nil
}

// edited applies edits to events of either form, parsed or as text.
func edited[T any](events []T, edits []*edit, rewrite func(*T, *session.Event) T, create func(*session.Event) T) []T {
	all, next := make([]T, 0, len(events)+len(edits)), 0
	for _, e := range edits {
		all, next = append(all, events[next:e.at]...), e.at+1
		switch e.action {
		case Insert:
			all, next = append(all, create(e.event)), e.at
		case Replace:
			all = append(all, rewrite(&events[e.at], e.event))
		case LeaveOut:
		}
	}
	return append(all, events[next:]...)
}
