package timeline

import (
	"slices"

	"github.com/plotloom/plotloom/engine/session"
)

// Mended gives a new journal that picks an offered option, counted from 0, where this one diverged, and goes on
// with the rest. The pick replaces the event that did not fit if that was a choice, and else comes before it.
// It gives nil unless the timeline has diverged at a pending choice that offers that option.
func (t *Timeline) Mended(option int) *session.Journal {
	pick, err := asRecorded(t.Story(), session.Event{Type: session.Choice, Index: &option})
	if t.Outcome != session.Diverged || err != nil {
		return nil
	}
	rest := t.tail
	if rest[0].Type == session.Choice {
		rest = rest[1:]
	}
	return t.journalOf(slices.Concat(t.events, []session.Event{pick}, rest))
}

// Skipping gives a new journal that leaves out the event that did not fit, or nil unless the timeline has diverged.
func (t *Timeline) Skipping() *session.Journal {
	if t.Outcome != session.Diverged {
		return nil
	}
	return t.journalOf(slices.Concat(t.events, t.tail[1:]))
}
