// Package ir is the intermediate representation of an import: a project on its way in from another tool.
//
// An importer fills in a [Project]. One for a script language leaves its expressions as untyped [Term] trees, and has
// package lower turn them into code. [Project.AddTo] then writes content files, and has the loader check them.
package ir

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
)

// Project is what a reader made of its source files.
type Project struct {
	Report
	Title string
	// Start is "" if the sources name none. The first sequence of the first file then starts.
	Start           string
	Entries         []string
	Limits          []edit.Field
	CollapsesSpaces bool
	Files           []*File
}

// File becomes one content file.
type File struct {
	Source     string // the path of the file that it comes from
	Folder     string // in the project, with slashes
	Characters []Character
	Lists      []edit.Field
	Variables  []Variable
	Stats      []edit.Field // each with its base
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
	At       Place
	Name     string
	Params   []Variable
	Comments []string
	Body     []*Step
}

// Tree is a tech tree.
type Tree struct {
	At     Place
	Name   string
	Notes  []string
	Income []edit.Field
	Groups []edit.Field
	Nodes  []*Node
}

// Node is a node of a tree. Nil Grants are the default: its own id.
type Node struct {
	At                   Place
	ID, Title            string
	Requires             string
	Icon                 string
	Grants, Groups       []string
	Cost, Effects, Data  []edit.Field
	Ranks, Target, Fixed edit.Value
	Notes                []string
}
