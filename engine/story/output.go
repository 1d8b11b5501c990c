package story

import (
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
)

// OutputKind says what an output is.
type OutputKind string

// The kinds. All but the first two come with a pause.
const (
	Line       OutputKind = "line"
	Action     OutputKind = "action"
	Choices    OutputKind = "choices"
	Ask        OutputKind = "ask"
	End        OutputKind = "end"
	AbortedEnd OutputKind = "aborted"
)

// Output is something for the game to show or do.
type Output struct {
	Kind OutputKind
	// Step has the speaker, the id and the tags. It is nil for an End.
	Step *content.Step
	// Text is a line with its values inserted, or the name of an action or an external.
	Text string
	Args *content.Data // of an action or an external; never nil for those
	// Options are those on offer, which [Story.Choose] counts from 0.
	Options, Locked []Option
	Abort           *Abort

	// Both are nil in the source language.
	locale       *content.Locale
	untranslated *Output
}

// Option is an option of a choose, with its values inserted.
type Option struct {
	Step *content.Step
	Text string
	// Position counts among all the options of the choose, offered or not.
	Position int
}

// AbortReason says why a chain was cut short.
type AbortReason string

// The reasons.
const (
	MissingSequence AbortReason = "missing_sequence"
	CallDepth       AbortReason = "call_depth"
	StepLimit       AbortReason = "step_limit"
	TurnLimit       AbortReason = "turn_limit"
	RuntimeError    AbortReason = "runtime_error"
)

// Abort describes a chain that was cut short.
type Abort struct {
	Reason AbortReason `json:"reason"`
	// Message starts with the file and the line of the step, if there is one.
	Message string        `json:"message"`
	Step    *content.Step `json:"-"`
}

// Observer watches a story run. Any of its functions may be nil, and none may change the story.
type Observer struct {
	// Ran sees each step that runs, and each option that is picked.
	Ran func(step *content.Step)
	// Entered sees each visit. by is nil where the host started it.
	Entered func(sequence *content.Sequence, by *content.Step)
	Wrote   func(Write)
	// Tested sees a step or an option whose rules are being checked, perhaps more than once.
	Tested func(step *content.Step)
	// Empty sees a choose that has nothing to offer.
	Empty func(choose *content.Step)
}

// Write is a change of a variable, a key or a node. Before and After may be equal.
type Write struct {
	// Op is OpVariable, OpKey or OpTaken. The values of the last two are bools.
	Op            expr.Op
	Name          string
	Before, After expr.Value
	Step          *content.Step // nil where the host did it
}
