package story

import (
	"github.com/plotloom/plotloom/internal/content"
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
