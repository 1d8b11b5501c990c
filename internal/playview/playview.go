// Package playview is what Plotloom's own tools read of a play, beyond what a game needs.
package playview

import (
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Inspector reads the state of a play as it is now. A story's Inspect gives one.
type Inspector interface {
	// Env is the state as rules read it. It is not for expressions that roll.
	expr.Env
	// Read gives the value of a location: a variable's own, a bool or a count.
	Read(ir.Location) expr.Value
	// Meets reports whether a rule holds, as no rule at all does. One that cannot be worked out fails.
	Meets(*content.Rule) bool
	// CanAfford reports whether each variable in a node's cost has that much.
	CanAfford(*content.Node) bool
	// Paid gives what each take of a node has cost, the last first. It knows that where a price is a formula.
	Paid(*content.Node) [][]content.Amount
	// HasReason reports whether a key is held for a grant, with 0, or else for one of its nodes, counted from 1.
	HasReason(key *content.Key, reason int) bool
	// IsSpent reports whether a step or an option has once, and has been used.
	IsSpent(*content.Step) bool
	// LastLine gives the last line spoken, as authored.
	LastLine() string
	// Refs gives the matcher of old steps to those of the program.
	Refs() *stepref.Index
	// Seed gives the seed of the dice.
	Seed() uint64
	// Locale gives what the play speaks, or nil for the source language.
	Locale() *content.Locale
	// Stack gives the sequences under way, outermost first.
	Stack() []Place
	// Gathered gives each option of the pending menu once, with those of other sequences, whether offered or not.
	// It gives nil for a menu that has nothing but options of its own.
	Gathered() []*content.Step
	// Callers gives the calls under way, outermost first.
	Callers() []ir.Address
	// Frames gives the calls under way, and then the running sequence, with all that they hold.
	Frames() []Frame
	// Deck gives what [ir.Deal] knows of each step of a shuffle. It must not be changed.
	Deck(vary *content.Step) []int
	// Expect gives the story's error for an input at the wrong pause, unless ok. input is as in "A choice".
	Expect(ok bool, input string) error
}

// Place is a sequence under way, and the step that it is on. Step is nil at its end.
type Place struct {
	Sequence *content.Sequence
	Step     *content.Step
	Params   []expr.Value // of this call, in the order of Sequence.Params. They must not be changed
}

// ByName gives the params of the call.
func (p Place) ByName() map[string]expr.Value {
	params := make(map[string]expr.Value, len(p.Params))
	for i, value := range p.Params {
		params[p.Sequence.Params[i].Name] = value
	}
	return params
}

// CallText writes a call with its params, as in "haggle(price: 5)". It gives only the name of a sequence with none.
func CallText(p *content.Project, named *content.Sequence, params map[string]expr.Value) string {
	var texts []string
	for _, param := range named.Params {
		texts = append(texts, param.Name+": "+p.DeclaredLists().Quoted(params[param.Name]))
	}
	if texts == nil {
		return named.Name
	}
	return named.Name + "(" + strings.Join(texts, ", ") + ")"
}

// Frame is a sequence under way, with the menus that its offers have set aside so far.
type Frame struct {
	At       ir.Address
	Params   []expr.Value // as in a Place
	Gathered []Gathered
}

// Gathered is what one offer has set aside: the calls from its target up to a menu.
// It has no frames where a load has only marked that the offer must not run again.
type Gathered struct {
	Arm    ir.Address
	Frames []Frame
}

// Variable is a variable and what it holds.
type Variable struct {
	Variable *content.Variable
	Value    expr.Value
}

// Key is a key and whether it is held. Key is nil for one that only the host knows.
type Key struct {
	Name string
	Key  *content.Key
	Held bool
}

// Visit is a sequence that has been entered, and how often its dice were rolled.
type Visit struct {
	Sequence        *content.Sequence
	Count, LastTurn int
	Rolls           uint64
}

// Reading is a value that a leaf of a rule read: a variable's, a key's, a stat's, or a count of visits or takes.
type Reading struct {
	Ref   *expr.Node
	Value expr.Value
}
