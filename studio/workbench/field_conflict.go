package workbench

import (
	"errors"
	"fmt"
	"time"
)

// FieldConflictError is why typed text is not saved after another program has changed the same thing.
// The user decides by typing on.
type FieldConflictError string

func (h FieldConflictError) Error() string { return string(h) }

// IsFieldConflict reports whether an error is a [FieldConflictError].
func IsFieldConflict(err error) bool {
	_, is := errors.AsType[FieldConflictError](err)
	return is
}

// ChangedTo is the reason for a field that can hold only one of the two texts.
func ChangedTo(theirs string) FieldConflictError {
	return FieldConflictError(fmt.Sprintf(
		"another program has changed this to “%.200s”. Enter, or typing on, keeps yours", theirs))
}

// IsRecent reports whether someone who typed at a time may only have paused, and not be looking at the field.
func IsRecent(typedAt time.Time) bool { return time.Since(typedAt) < 30*time.Second }

// HoldBack takes back the edit that a field is waiting to make, and keeps its text in the local history.
func (bench *Workbench) HoldBack(field interface {
	TextInput
	BufferedInput
}) {
	bench.StopTyping(field)
	bench.trackBuffer(field)
	bench.keepRefusedSoon()
	bench.Later(bench.StatusChanged.Send) // the caller may be making rows
}
