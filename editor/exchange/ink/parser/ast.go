// Package parser reads a script in inkle's language ink into a syntax tree. It resolves no names.
package parser

import "github.com/plotloom/plotloom/editor/exchange/ir"

// File is one script.
type File struct {
	Path string
	// Top is what stands before the first knot.
	Top          []Node
	Flows        []*Flow
	Declarations []*Declaration
	// Comments are those at the end, which stand before nothing.
	Comments []string
}

// Origin is where something was written, with the comments above it and on its line.
type Origin struct {
	At       ir.Place
	Comments []string
}

// From gives the origin.
func (o *Origin) From() *Origin { return o }

// Flow is a knot, a stitch or a function.
type Flow struct {
	Origin
	Name       string
	IsFunction bool
	Params     []Param
	Body       []Node
	Stitches   []*Flow
	// Source is its text, without that of its stitches.
	Source string
}

// Param is a parameter.
type Param struct {
	Name  string
	IsRef bool
}

// Declaration is a VAR, a CONST, a LIST or an EXTERNAL.
type Declaration struct {
	Origin
	Keyword, Name string
	Value         *Expr   // VAR, CONST
	Items         []Item  // LIST
	Params        []Param // EXTERNAL
}

// Item is an item of a LIST. IsHeld says that the list's variable starts with it.
type Item struct {
	Name   string
	Number int
	IsHeld bool
}

// Node is a statement, or a part of a line.
type Node interface{ From() *Origin }

// The nodes.
type (
	// Text is written as it stands.
	Text struct {
		Origin
		Text string
	}
	// Newline ends a line, unless glue takes it away.
	Newline struct{ Origin }
	// Glue is “<>”.
	Glue struct{ Origin }
	// Tag is “#” and what follows it.
	Tag struct {
		Origin
		Parts  []Node
		Source string
	}
	// Print is “{value}”.
	Print struct {
		Origin
		Value *Expr
	}
	// If runs its first branch that holds. With a Subject, a branch holds if its Test equals that.
	If struct {
		Origin
		Subject  *Expr
		Branches []Branch
	}
	// Alternatives runs one of its arms each time. With no flag set, it stops at the last.
	Alternatives struct {
		Origin
		Once, Cycle, Shuffle, Stopping bool
		Arms                           [][]Node
	}
	// Divert goes to Target, with Args.
	Divert struct {
		Origin
		Kind   DivertKind
		Target string
		Args   []*Expr
	}
	// Choice is an option: Start[Hidden]Body. The parser gives Body only the rest of the choice's own line.
	Choice struct {
		Origin
		Depth               int
		IsSticky            bool
		IsFallback          bool
		Label               string
		Tests               []*Expr
		Start, Hidden, Body []Node
	}
	// Gather is “-”, with an optional label.
	Gather struct {
		Origin
		Depth int
		Label string
	}
	// Assign sets a variable. “x += 1” and “x++” have “x + 1” as their Value.
	Assign struct {
		Origin
		Name   string
		IsTemp bool
		Value  *Expr
	}
	// Return leaves a function. Value may be nil.
	Return struct {
		Origin
		Value *Expr
	}
	// Evaluate is a call whose result is not used.
	Evaluate struct {
		Origin
		Value *Expr
	}
	// Include names another file.
	Include struct {
		Origin
		Path string
	}
)

// Branch is a branch of an [If]. An “else” has no Test.
type Branch struct {
	Test *Expr
	Body []Node
}

// DivertKind says how a [Divert] goes to its target.
type DivertKind uint8

// The kinds of divert.
const (
	Goto         DivertKind = iota // -> target
	Tunnel                         // -> target ->
	Thread                         // <- target
	TunnelReturn                   // ->->, which may have a target
)

// Op says what an [Expr] is. An operator is spelt with signs, as “&&” is, even if the script has a word for it.
type Op string

// The expressions that are not binary operators. Each but String and the unary ones has Text.
const (
	Number Op = "number"
	Bool   Op = "bool"
	String Op = "string"
	Name   Op = "name"   // which may have dots
	Target Op = "target" // -> name
	List   Op = "list"   // of Names
	Call   Op = "call"
	Not    Op = "not"
	Negate Op = "negate"
)

// Expr is an expression.
type Expr struct {
	Op    Op
	Text  string
	Args  []*Expr
	Parts []Node // String
}
