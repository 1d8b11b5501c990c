// Package lower rewrites the steps of a script in Plotloom's own language. It infers the types of variables,
// declares them, turns terms into code, and moves rolls and questions ahead of the steps that need them.
package lower

import (
	"cmp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Declaration gives a variable its first value.
type Declaration struct {
	At   ir.Place
	Name string // with its sigil
	// Value is a constant or, for a computed key, its rule.
	Value    *ir.Term
	Computed bool
	Note     string
}

// Program is all the source files of one import.
type Program struct {
	*ir.Project
	Target       *content.Project
	Sequences    []*ir.Sequence
	Declarations []Declaration
	// Floats says that every number in a variable is a float, and Truthy that any value can be a rule.
	Floats, Truthy bool

	helperNames ir.Names
	helpers     map[string]bool
}

// NewProgram starts a program with a file for each source.
func NewProgram(sources []ir.Source, target *content.Project) *Program {
	p := &Program{Project: &ir.Project{}, Target: target, helpers: map[string]bool{}}
	for _, source := range sources {
		p.Files = append(p.Files, &ir.File{Source: source.Path})
	}
	return p
}

// helperSigil marks a variable that the import adds. It gives way to any name of the source's or the target's.
const helperSigil = "#"

// Helper gives the import's own variable of this name, which is declared at its first use.
func (p *Program) Helper(at ir.Place, name string, start *ir.Term, note string) *ir.Term {
	name = helperSigil + name
	if !p.helpers[name] {
		p.helpers[name] = true
		p.Declarations = append(p.Declarations, Declaration{At: at, Name: name, Value: start, Note: note})
	}
	return ir.Leaf(ir.Var, name)
}

// NewHelper is like Helper, but gives another variable each time.
func (p *Program) NewHelper(at ir.Place, name string, start *ir.Term) *ir.Term {
	return p.Helper(at, p.helperNames.Unique(name), start, "")
}

// sequenceName gives a name that Plotloom allows.
func sequenceName(name string) string {
	name = expr.Normalize(strings.TrimSpace(strings.ReplaceAll(name, "\n", " ")))
	if name == content.End || strings.HasPrefix(name, "$") {
		return "_" + name
	}
	return name
}

// lowerer holds what the steps of a program share while they are lowered.
type lowerer struct {
	*Program
	files            map[string]*ir.File
	speakers         *ir.Speakers
	names            ir.Names
	variables        map[string]*variable
	variablesInOrder []*variable // in order
	answers          map[string]*typeVar
	temporaries      map[temporaryKey]string
	sequences        []string
}

// Lower fills in the import's files.
func (p *Program) Lower() *ir.Project {
	if p.Refused {
		return p.Project
	}
	c := &lowerer{Program: p, files: map[string]*ir.File{}, speakers: ir.NewSpeakers(p.Target),
		variables: map[string]*variable{}, answers: map[string]*typeVar{}, temporaries: map[temporaryKey]string{}}
	for _, file := range p.Files {
		c.files[file.Source] = cmp.Or(c.files[file.Source], file)
	}
	for _, s := range p.Sequences {
		c.sequences = append(c.sequences, s.Name)
	}
	c.inferTypes()
	if p.Refused {
		return p.Project
	}
	c.declareVariables()
	for _, s := range p.Sequences {
		name, file := sequenceName(s.Name), c.files[s.At.File]
		if name != expr.Normalize(s.Name) {
			p.Warn(s.At, ir.Changed, "A sequence cannot be called “%s”, so this one is “%s”.", s.Name, name)
		}
		file.Sequences = append(file.Sequences, &ir.Sequence{At: s.At, Name: name, Body: c.steps(s.Body)})
	}
	p.Start = sequenceName(p.Start)
	for i, entry := range p.Entries {
		p.Entries[i] = sequenceName(entry)
	}
	return p.Project
}
