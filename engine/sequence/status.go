package sequence

import (
	"fmt"
	"slices"
)

// Status is what came of a [Runner.Advance].
type Status uint8

// The statuses. Finished and Aborted are reported once, and then Idle.
const (
	Idle     Status = iota // no chain is under way
	Acting                 // an action was handed out, and needs an answer
	Waiting                // that action still has no answer
	Finished               // the chain came to its end
	Aborted                // the chain was cut short; see Runner.Abort
)

var statusNames = []string{"idle", "acting", "waiting", "finished", "aborted"}

// String returns the status in lower case.
func (s Status) String() string { return nameOf(statusNames, s) }

// Reason says why a chain was aborted.
type Reason uint8

// The reasons. The zero value means that there was no abort.
const (
	MissingSequence Reason = iota + 1
	CallDepth
	StepLimit
)

var reasonNames = []string{"none", "missing_sequence", "call_depth", "step_limit"}

// String returns "missing_sequence", "call_depth", "step_limit" or "none".
func (r Reason) String() string { return nameOf(reasonNames, r) }

// MarshalText writes the reason as [Reason.String] does.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [Reason.MarshalText] wrote.
func (r *Reason) UnmarshalText(text []byte) error {
	i := slices.Index(reasonNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown abort reason %q", text)
	}
	*r = Reason(i)
	return nil
}

func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("unknown(%d)", uint8(value))
	}
	return names[value]
}

// Position names a step.
type Position struct {
	Sequence string `json:"sequence"`
	Step     int    `json:"step"`
}

// Abort describes a chain that was cut short.
type Abort struct {
	Reason Reason `json:"reason"`
	// Name is the sequence that could not be entered or, for StepLimit, the one running.
	Name string `json:"name"`
	// At is where the cursor was. It is zero if Start itself named a missing sequence.
	At Position `json:"at,omitzero"`
}

// String gives the reason and the name.
func (a Abort) String() string { return fmt.Sprintf("%v: %q", a.Reason, a.Name) }
