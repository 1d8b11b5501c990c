package desk

import (
	"errors"
	"fmt"
	"time"
)

// Held is why typed text is not saved after another program has changed the same thing. The user decides by typing on.
type Held string

func (h Held) Error() string { return string(h) }

// IsHeld reports whether an error is a [Held].
func IsHeld(err error) bool {
	_, is := errors.AsType[Held](err)
	return is
}

// ChangedTo is the reason for a field that can hold only one of the two texts.
func ChangedTo(theirs string) Held {
	return Held(fmt.Sprintf("another program has changed this to “%.200s”. Enter, or typing on, keeps yours", theirs))
}

// IsRecent reports whether someone who typed at a time may only have paused, and not be looking at the field.
func IsRecent(typedAt time.Time) bool { return time.Since(typedAt) < 30*time.Second }

// Hold takes back the edit that a field is waiting to make, and keeps its text in the local history.
func (d *Desk) Hold(field interface {
	Typist
	Holder
}) {
	d.StopTyping(field)
	d.noteHolder(field)
	d.keepRefusedSoon()
	d.Later(d.StatusChanged.Send) // the caller may be making rows
}
