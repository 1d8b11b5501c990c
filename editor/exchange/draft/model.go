// Package draft is a project on its way in from another tool. A reader fills in
// a [Project], and [Project.AddTo] spells it as content files and has the loader check them.
package draft

import (
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Project is what a reader made of its source files.
type Project struct {
	Report
	Title string
	// Start is "" if the sources name none. The first sequence of the first file then starts.
	Start   string
	Entries []string
	Files   []*File
}

// File becomes one content file.
type File struct {
	Source     string // the path of the file that it comes from
	Characters []Character
	Variables  []Variable
	Keys       []Key
	Sequences  []*Sequence
	Trees      []*Tree
}

// Character is someone who speaks. One whose id the target project has is not declared again.
type Character struct{ ID, Name string }

// Variable is a variable with its first value.
type Variable struct {
	At    Place
	Name  string
	Start expr.Value
	Note  string
	// Implied says that the source only uses it, so the target project's variable of that name and type will do.
	Implied bool
}

// Key is a declared key.
type Key struct {
	At                   Place
	Name, Computed, Note string
	External             bool
}

// Sequence is a named list of steps.
type Sequence struct {
	At    Place
	Name  string
	Steps []*Step
}

// Tree is a tech tree.
type Tree struct {
	At    Place
	Name  string
	Nodes []*Node
}

// Node is a node of a tree. Nil Grants are the default: its own id.
type Node struct {
	At        Place
	ID, Title string
	Requires  string
	Grants    []string
	Notes     []string
}

// Step is a step or an option. One with no Verb is only its Notes, which go to a step next to it.
type Step struct {
	At      Place
	Verb    content.Verb
	Speaker string // a character's id
	// Text follows the verb: a line or an option with its {EXPR}, a rule, a target, an assignment or a name.
	Text string
	// Steps are options, the steps of a vary, or a "then". A lone goto is written as a target.
	Steps, Else []*Step

	When, Requires string
	Once, Repeat   bool
	ID             string
	Tags, Notes    []string
	Order          content.Order
	With           edit.Value
	Into           string
}

// Note gives a step that is nothing but notes.
func Note(at Place, notes ...string) *Step { return &Step{At: at, Notes: notes} }

var doubleBraces = strings.NewReplacer("{", "{{", "}", "}}")

// Literal spells text so that none of it is taken for an {EXPR}.
func Literal(text string) string { return doubleBraces.Replace(text) }

// walk visits the steps at any depth, parents first.
func walk(steps []*Step, visit func(*Step)) {
	for _, s := range steps {
		visit(s)
		walk(s.Steps, visit)
		walk(s.Else, visit)
	}
}
