package ir

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
)

// Step is a step or an option, from when it is read until it is written. One with no Verb is only its Notes,
// which go to a step next to it. By the time it is written, each of its terms is [Code].
type Step struct {
	At     Place
	Source string // as it was typed, for a note if it is lost
	Verb   content.Verb
	// Name is a line's speaker, the variable of a set, or the action of a do. Lowering makes an id of the
	// speaker, and moves the others into Term.
	Name string
	// Term follows the verb: a text, a rule, a target, the value of a set, or the Items of a do.
	Term *Term
	// Body holds options, the steps of a vary, or a "then". A lone goto is written as a target.
	Body, Else []*Step

	When         *Term
	Once, Repeat bool
	Order        content.Order
	ID           string
	Tags, Notes  []string
	With         edit.Value
	Into         string
	Capture      string
	// Comments are for the team, unlike Notes.
	Comments []string
	Join     content.Join
	// StaysAway marks an offer whose options do not come back to the menu.
	StaysAway bool
}

// Note gives a step that is nothing but notes.
func Note(at Place, notes ...string) *Step { return &Step{At: at, Notes: notes} }

// Set makes the step that gives a variable a value.
func Set(at Place, variable string, value *Term) *Step {
	return &Step{At: at, Verb: content.VerbSet, Name: variable, Term: value}
}

// IsJump reports whether the step is a goto or a call.
func (s *Step) IsJump() bool { return s.Verb == content.VerbGoto || s.Verb == content.VerbCall }

// IsText reports whether the step is a line or an option.
func (s *Step) IsText() bool { return s.Verb == content.VerbSay || s.Verb == content.VerbOption }

// IsGroup reports whether the step picks among those of its Body, as a choose and a vary do.
func (s *Step) IsGroup() bool { return s.Verb == content.VerbChoose || s.Verb == content.VerbVary }

// Walk visits the steps at any depth, parents first.
func Walk(steps []*Step, visit func(*Step)) {
	for _, s := range steps {
		visit(s)
		Walk(s.Body, visit)
		Walk(s.Else, visit)
	}
}

// AlwaysExits reports whether the steps always end in a goto or a return.
func AlwaysExits(steps []*Step) bool {
	return slices.ContainsFunc(steps, func(s *Step) bool {
		return s.When == nil && !s.Once && (s.Verb == content.VerbGoto || s.Verb == content.VerbReturn ||
			s.Verb == content.VerbIf && AlwaysExits(s.Body) && AlwaysExits(s.Else))
	})
}

var doubleBraces = strings.NewReplacer("{", "{{", "}", "}}")

// EscapeBraces escapes text so that none of it is taken for an {EXPR}.
func EscapeBraces(text string) string { return doubleBraces.Replace(text) }

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// Quote gives text as a string of Plotloom's expressions.
func Quote(text string) string { return `"` + escapes.Replace(text) + `"` }
