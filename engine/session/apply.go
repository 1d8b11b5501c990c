package session

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Reason says why a replay did not come to its end. Besides these, it may be a [story.AbortReason].
type Reason string

// The reasons.
const (
	UnexpectedEvent  Reason = "unexpected_event"
	ChoiceLocked     Reason = "choice_locked"
	ChoiceGone       Reason = "choice_gone"
	UnknownSequence  Reason = "unknown_sequence"
	UnknownVariable  Reason = "unknown_variable"
	TypeChanged      Reason = "type_changed"
	UnknownNode      Reason = "unknown_node"
	CannotTake       Reason = "cannot_take"
	CannotRefund     Reason = "cannot_refund"
	ExternalMismatch Reason = "external_mismatch"
	AwaitingExternal Reason = "awaiting_external"
)

// Mismatch is the error for an event that does not fit the story.
type Mismatch struct {
	Reason  Reason
	Message string
	// Why explains a locked option, or a node that cannot be taken.
	Why *story.Explanation
	// Step is the locked option, or else the step that the story is paused on, if any.
	Step *content.Step
	// Candidates are the options that a choice which is gone may now be, the likeliest first.
	Candidates []*content.Step
}

func (m *Mismatch) Error() string { return m.Message }

// WarningCode names a way in which an event fitted, but not as it was recorded.
type WarningCode string

// The codes.
const (
	LabelDrift     WarningCode = "label_drift"
	ChoiceMoved    WarningCode = "choice_moved"
	RouteChanged   WarningCode = "route_changed"
	ContextChanged WarningCode = "context_changed"
	ArgsChanged    WarningCode = "args_changed"
	UnknownKey     WarningCode = "unknown_key"
	AbortedEarlier WarningCode = "aborted"
	NotCarriedOver WarningCode = "not_carried_over" // a part of a load event's state
	LineNotFound   WarningCode = "line_not_found"   // that of a journal saved in mid-turn
	CutShort       WarningCode = "truncated"        // the play went on past the last event
)

// Warning is one of those, at an event counted from 0.
type Warning struct {
	Code    WarningCode `json:"code"`
	AtEvent int         `json:"at_event"`
	Message string      `json:"message"`
}

// Apply gives the story an event, under the present names. If the event does
// not fit, nothing changes, and the error is a [*Mismatch].
func (s *Session) Apply(e Event) ([]Warning, error) {
	a := applier{Session: s, at: len(s.events)}
	if mismatch := a.apply(e); mismatch != nil {
		return nil, mismatch
	}
	return a.warnings, nil
}

// applier applies one event to a session, and collects its warnings.
type applier struct {
	*Session
	at       int
	warnings []Warning
}

func (a *applier) warn(code WarningCode, format string, args ...any) {
	a.warnings = append(a.warnings, Warning{code, a.at, fmt.Sprintf(format, args...)})
}

var reasons = map[error]Reason{
	story.ErrUnknownSequence: UnknownSequence, story.ErrUnknownVariable: UnknownVariable,
	story.ErrWrongType:   TypeChanged,
	story.ErrUnknownNode: UnknownNode, story.ErrCannotTake: CannotTake, story.ErrCannotRefund: CannotRefund,
}

func (a *applier) apply(e Event) *Mismatch {
	project := a.story.Program().Project()
	e = e.renamed(&project.Renamed)
	err := e.Validate()
	if err == nil {
		err = a.input(&e)
	}
	if err == nil {
		return nil
	}
	mismatch, is := errors.AsType[*Mismatch](err)
	if !is {
		mismatch = &Mismatch{Reason: UnexpectedEvent, Message: err.Error()}
		if reason, known := reasons[errors.Unwrap(err)]; known {
			mismatch.Reason = reason
		}
	}
	if mismatch.Reason == CannotTake {
		mismatch.Why = a.story.ExplainTake(project.Node(e.Node))
	}
	if pause, _ := a.story.Current(); mismatch.Step == nil {
		mismatch.Step = pause.Step
	}
	return mismatch
}

func (a *applier) input(e *Event) error {
	switch e.Type {
	case Start:
		return a.Start(e.Sequence)
	case Choice:
		return a.choose(e)
	case External:
		return a.answer(e, e.Value)
	case Set:
		return a.Set(e.Name, e.Value)
	case Take:
		return a.Take(e.Node)
	case Refund:
		return a.Refund(e.Node)
	case Roll:
		return a.Roll(*e.Result)
	case Goto:
		return a.Goto(e.Sequence)
	case Call:
		return a.Call(e.Sequence)
	case Load:
		lost, err := a.Load(e.State)
		for _, what := range lost {
			a.warn(NotCarriedOver, "%s", what)
		}
		return err
	}
	if a.story.Program().Project().Key(e.Key) == nil {
		a.warn(UnknownKey, "The content never mentions the key “%s”.", e.Key)
	}
	if e.Type == Grant {
		return a.Grant(e.Key)
	}
	return a.Revoke(e.Key)
}

func (a *applier) answer(e *Event, value expr.Value) error {
	if err := a.story.Inspect().Expect(a.story.Status() == story.Asking, "An answer"); err != nil {
		return err
	}
	ask, _ := a.story.Current()
	if e.Name != "" && !stepref.SameText(e.Name, ask.Text) {
		return &Mismatch{
			Reason: ExternalMismatch, Message: fmt.Sprintf("The answer is for “%s”, but the story asks “%s”.",
				e.Name, ask.Text),
		}
	}
	if args := ask.Args.JSON(); e.Args != nil && !bytes.Equal(e.Args, args) && !a.sameArgs(e.Args, ask.Args) {
		a.warn(ArgsChanged, "“%s” was asked with %s, and is now asked with %s.", ask.Text, e.Args, args)
	}
	return a.Answer(value)
}

// sameArgs ignores spacing, the order of fields, a float's digits past the 15th,
// and the renaming of a sequence that is passed as a value.
func (a *applier) sameArgs(recorded []byte, now *content.Data) bool {
	var first, second any
	return json.Unmarshal(recorded, &first) == nil && json.Unmarshal(now.JSON(), &second) == nil &&
		reflect.DeepEqual(updatedArgs(first, now, a.story.Program().Project().Renamed.Sequences), second)
}

// updatedArgs brings decoded JSON up to date. It has no types, so the present args say what is a sequence or a float.
func updatedArgs(recorded any, now *content.Data, sequences content.RenameTable) any {
	switch recorded := recorded.(type) {
	case string:
		if now.Value.Type() == expr.Sequence {
			return sequences.Current(recorded)
		}
	case float64:
		if now.Value.Type() == expr.Float {
			return decimal.Round(recorded)
		}
	case []any:
		for i := range min(len(recorded), len(now.Items)) {
			recorded[i] = updatedArgs(recorded[i], &now.Items[i], sequences)
		}
	case map[string]any:
		for i, item := range now.Items {
			if value, has := recorded[item.Name]; has {
				recorded[item.Name] = updatedArgs(value, &now.Items[i], sequences)
			}
		}
	}
	return recorded
}
