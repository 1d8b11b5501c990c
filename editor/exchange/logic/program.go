package logic

import (
	"cmp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Statement is a step or an option whose expressions are still terms. One with no Verb is only its Notes.
type Statement struct {
	At     draft.Place
	Source string // as it was typed, for a note if it is lost
	Verb   content.Verb
	// Name is a line's speaker, the variable of a set, or the action of a do.
	Name string
	// Term is a text, a rule, a target, the value of a set, or the Items of a do.
	Term         *Term
	When         *Term
	Once, Repeat bool
	Order        content.Order
	ID           string
	Tags, Notes  []string
	Body, Else   []*Statement
}

// Walk visits the statements at any depth, parents first.
func Walk(statements []*Statement, visit func(*Statement)) {
	for _, s := range statements {
		visit(s)
		Walk(s.Body, visit)
		Walk(s.Else, visit)
	}
}

// Set makes the statement that gives a variable a value.
func Set(at draft.Place, variable string, value *Term) *Statement {
	return &Statement{At: at, Verb: content.VerbSet, Name: variable, Term: value}
}

// Sequence is a node or a passage.
type Sequence struct {
	At   draft.Place
	Name string
	Body []*Statement
}

// Declaration gives a variable its first value.
type Declaration struct {
	At   draft.Place
	Name string // with its sigil
	// Value is a constant or, for a computed key, its rule.
	Value    *Term
	Computed bool
	Note     string
}

// Program is all the source files of one import.
type Program struct {
	*draft.Project
	Target       *content.Project
	Sequences    []*Sequence
	Declarations []Declaration
	// Floats says that every number in a variable is a float, and Truthy that any value can be a rule.
	Floats, Truthy bool

	ownNames draft.Names
	own      map[string]bool
}

// NewProgram starts a program with a file for each source.
func NewProgram(sources []draft.Source, target *content.Project) *Program {
	p := &Program{Project: &draft.Project{}, Target: target, own: map[string]bool{}}
	for _, source := range sources {
		p.Files = append(p.Files, &draft.File{Source: source.Path})
	}
	return p
}

// ownSigil marks a variable that the import adds. It gives way to any name of the source's or the target's.
const ownSigil = "#"

// Own gives the import's own variable of this name, which is declared at its first use.
func (p *Program) Own(at draft.Place, name string, start *Term, note string) *Term {
	if name = ownSigil + name; !p.own[name] {
		p.own[name] = true
		p.Declarations = append(p.Declarations, Declaration{At: at, Name: name, Value: start, Note: note})
	}
	return Leaf(Variable, name)
}

// Fresh is like Own, but gives another variable each time.
func (p *Program) Fresh(at draft.Place, name string, start *Term) *Term {
	return p.Own(at, p.ownNames.Free(name), start, "")
}

// Counted counts the parts of a term as work on a source. Past the limit it gives an unknown one, on which there is no more to do.
func (p *Program) Counted(at draft.Place, t *Term) *Term {
	if !p.Exhausted() {
		t.Walk(func(part *Term) { p.Spend(at, draft.TextParts(part.Text)) })
	}
	if p.Exhausted() {
		return New(Unknown)
	}
	return t
}

// Lost lists source text that is not carried over, and gives the statement that keeps it.
func (p *Program) Lost(at draft.Place, source, cause string) *Statement {
	return &Statement{At: at, Notes: []string{p.Lose(at, source, cause)}}
}

// sequenceName gives a name that the format allows.
func sequenceName(name string) string {
	if name = expr.Normalize(strings.TrimSpace(strings.ReplaceAll(name, "\n", " "))); name == content.End || strings.HasPrefix(name, "$") {
		return "_" + name
	}
	return name
}

// compiler translates a program.
type compiler struct {
	*Program
	files     map[string]*draft.File
	cast      *draft.Cast
	names     draft.Names
	variables map[string]*variable
	mentioned []*variable // in order
	answers   map[string]*cell
	scratch   map[scratchKey]string
	sequences []string
}

// Compile fills in the draft's files.
func (p *Program) Compile() *draft.Project {
	if p.Refused {
		return p.Project
	}
	c := &compiler{Program: p, files: map[string]*draft.File{}, cast: draft.NewCast(p.Target),
		variables: map[string]*variable{}, answers: map[string]*cell{}, scratch: map[scratchKey]string{}}
	for _, file := range p.Files {
		c.files[file.Source] = cmp.Or(c.files[file.Source], file)
	}
	for _, s := range p.Sequences {
		c.sequences = append(c.sequences, s.Name)
	}
	if c.inferTypes(); p.Refused {
		return p.Project
	}
	c.declareVariables()
	for _, s := range p.Sequences {
		name, file := sequenceName(s.Name), c.files[s.At.File]
		if name != expr.Normalize(s.Name) {
			p.Warn(s.At, draft.Changed, "A sequence cannot be called “%s”, so this one is “%s”.", s.Name, name)
		}
		file.Sequences = append(file.Sequences, &draft.Sequence{At: s.At, Name: name, Steps: c.steps(s.Body)})
	}
	p.Start = sequenceName(p.Start)
	for i, entry := range p.Entries {
		p.Entries[i] = sequenceName(entry)
	}
	return p.Project
}
