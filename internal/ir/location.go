package ir

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Location is one piece of a play's state.
type Location struct {
	Kind  LocationKind
	Index int
}

// LocationKind says what a location holds, and so which of the project's lists its index is in.
type LocationKind uint8

// The kinds.
const (
	Variable   LocationKind = iota // Project.VariableAt: a variable, or a param of the sequence that is running
	Key                            // Project.Keys: whether it is held
	Taken                          // Project.Nodes: whether it is taken
	Spent                          // Project.Marks: whether the once is used up
	Varied                         // Project.Varies: how often it has run, and the deck of a shuffle
	Visits                         // Project.Sequences: how often it was entered
	TurnsSince                     // Project.Sequences: the choices since it was last entered, or -1
	Turns                          // the choices made so far; its index is 0
)

// Reads is all that an instruction looks at.
type Reads struct {
	Exprs     []*expr.Node
	Locations []Location // those that it reads other than through an expression
}

// Write is a location that an instruction may change.
type Write struct {
	Location
	// Value is the new value, where an expression gives it.
	Value *expr.Node
	// Replaces is set if the write always happens, and nothing of the old value is left but what Value reads.
	Replaces bool
}

// SpentMark gives the location of a step's once.
func SpentMark(step *content.Step) Location { return Location{Spent, int(step.Mark)} }

// VaryCounter gives the location of a vary's count of runs.
func VaryCounter(vary *content.Step) Location { return Location{Varied, int(vary.Counter)} }

func constant(value expr.Value) *expr.Node {
	return &expr.Node{Op: expr.OpConstant, Type: value.Type(), Value: value}
}

// appendInserts adds the expressions that are inserted in a text.
func appendInserts(all []*expr.Node, text expr.Template) []*expr.Node {
	for _, part := range text.Parts {
		if part.Value != nil {
			all = append(all, part.Value)
		}
	}
	return all
}

// appendData adds the expressions that are inserted anywhere in some data.
func appendData(all []*expr.Node, data *content.Data) []*expr.Node {
	if data == nil {
		return all
	}
	all = appendInserts(all, data.Template)
	for i := range data.Items {
		all = appendData(all, &data.Items[i])
	}
	return all
}
