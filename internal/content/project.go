// Package content is a loaded project: its definitions and steps, its problems, and the source place of each part.
// Broken content is normal: what is broken is marked, and the rest is whole. Package loader makes one from files.
package content

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/source"
)

// Format is the newest version of the content format that this package reads.
const Format = 1

// Project is loaded content. It is immutable, and safe to share between
// goroutines. Its lists are in file order, and each item's Index is its place in its list.
type Project struct {
	Title string // "" if none is given
	// Language is the tag of the language that the text is written in, or "" if none is given.
	Language string
	// Start is nil where there are no sequences, or nothing says which one starts.
	Start      *Target
	Entries    []*Target
	Files      []*source.File
	Characters []*Character
	Variables  []*Variable
	Lists      []*List
	Stats      []*Stat
	Keys       []*Key
	Sequences  []*Sequence
	Trees      []*Tree
	Groups     []*Group // of all trees
	Nodes      []*Node  // of all trees
	// Params are those of all sequences. Their indexes go on from the last variable's.
	Params []*Variable
	// Marks are the steps and options with once, and Varies the vary steps.
	Marks, Varies []*Step
	Limits        Limits
	// CollapsesSpaces makes one space of several in a finished line or option, and takes those off its ends.
	CollapsesSpaces bool
	Renamed         Renames
	Problems        []Problem // by file and place; AllProblems adds those of the locales
	Locales         []*Locale // by name

	ByName Index

	hash *lazyHash
}

// Limits are those that the project sets. Zero leaves the default.
type Limits struct{ Depth, Steps int }

type lazyHash struct {
	once sync.Once
	text string
}

// NewProject gives a project with nothing but an index.
func NewProject(byName Index) *Project { return &Project{ByName: byName, hash: new(lazyHash)} }

// ShallowCopy gives a project that shares all its parts with this one, for the loader to replace some.
func (p *Project) ShallowCopy() *Project {
	copied := *p
	copied.hash = new(lazyHash)
	return &copied
}

// Index has a project's definitions by name, and its steps by id.
type Index struct {
	Characters map[string]*Character
	Variables  map[string]*Variable
	Lists      map[string]*List
	Items      map[string]*ListItem
	ItemOrder  *expr.Lists // nil if no list is declared
	Stats      map[string]*Stat
	Keys       map[string]*Key
	Sequences  map[string]*Sequence
	Trees      map[string]*Tree
	Groups     map[string]*Group
	Nodes      map[string]*Node
	Steps      map[string]*Step
}

// SourceLanguage gives the language that the text is written in.
func (p *Project) SourceLanguage() string { return cmp.Or(p.Language, "en") }

// Character finds a character by id, or gives nil.
func (p *Project) Character(id string) *Character { return lookUp(p.ByName.Characters, id) }

// Variable finds a variable, or gives nil.
func (p *Project) Variable(name string) *Variable { return lookUp(p.ByName.Variables, name) }

// VariableAt gives the variable or the param with an index, which is also its Slot in expressions.
func (p *Project) VariableAt(index int) *Variable {
	if index < len(p.Variables) {
		return p.Variables[index]
	}
	return p.Params[index-len(p.Variables)]
}

// Stat finds a stat, or gives nil.
func (p *Project) Stat(name string) *Stat { return lookUp(p.ByName.Stats, name) }

// Key finds a key that the content mentions, or gives nil.
func (p *Project) Key(name string) *Key { return lookUp(p.ByName.Keys, name) }

// Sequence finds a sequence, or gives nil.
func (p *Project) Sequence(name string) *Sequence { return lookUp(p.ByName.Sequences, name) }

// Tree finds a tree, or gives nil.
func (p *Project) Tree(name string) *Tree { return lookUp(p.ByName.Trees, name) }

// Group finds a group of any tree, or gives nil.
func (p *Project) Group(name string) *Group { return lookUp(p.ByName.Groups, name) }

// Node finds a node of any tree, or gives nil.
func (p *Project) Node(id string) *Node { return lookUp(p.ByName.Nodes, id) }

// Step finds a step or an option by its id, or gives nil.
func (p *Project) Step(id string) *Step { return lookUp(p.ByName.Steps, id) }

func lookUp[T any](byName map[string]*T, name string) *T {
	if found, ok := byName[name]; ok {
		return found
	}
	return byName[expr.Normalize(name)]
}

// File finds a content file or a locale's by its name in the project, or gives nil.
func (p *Project) File(name string) *source.File {
	files := p.Files
	if IsLocale(name) {
		files = p.Sources()
	}
	if i := slices.IndexFunc(files, func(f *source.File) bool { return f.Name == name }); i >= 0 {
		return files[i]
	}
	return nil
}

// Playable reports whether a play may start: no problem blocks it.
func (p *Project) Playable() bool { return !slices.ContainsFunc(p.Problems, Problem.BlocksPlay) }

// Place is a range of bytes in a file's Text. The zero Place is nowhere.
type Place struct {
	File       *source.File
	Start, End int
}

// Line gives the line on which the place starts, from 1.
func (p Place) Line() int { return p.File.LineAt(p.Start) }

// Text gives the source text of the place.
func (p Place) Text() string { return p.File.Text[p.Start:p.End] }

// Character is someone who speaks.
type Character struct {
	ID    string
	Name  string
	Color string // "#rrggbb", or ""
	Note  string
	Place Place
}

// Variable is a named value of a fixed type. A param is one too.
type Variable struct {
	Name     string
	Owner    string // the sequence whose param it is, or ""
	Index    int
	Start    expr.Value // its type is the variable's; Invalid if the declaration is broken
	External bool
	Note     string
	Place    Place
	// Holds names the sequences that a variable of that type can come to hold, in order. Variables may share the list.
	// Where thousands of them feed one another, it may name more.
	Holds []string
	Ref   *expr.Node // the variable, as expressions hold it
}

// Key is a fact that is held or not.
type Key struct {
	Name     string
	Index    int
	Declared bool // it stands under "keys"
	Held     bool
	External bool
	Computed *Rule // nil for a stored key
	Note     string
	// Place is its declaration, or else where it first appears. If that is in a grant step, it is left for
	// [Project.KeyPlace] to find.
	Place Place
	// GrantedBy names the sequence of each step that grants it, and Nodes are the nodes that do.
	GrantedBy []string
	Nodes     []*Node
	Ref       *expr.Node // the key, as rules hold it
}

// IsIntroduced reports whether something declares or grants the key, and it is not only read.
func (k *Key) IsIntroduced() bool { return k.Declared || len(k.GrantedBy)+len(k.Nodes) > 0 }

// KeyPlace gives a key's declaration, or else where it first appears.
func (p *Project) KeyPlace(key *Key) Place {
	if key.Place.File != nil {
		return key.Place
	}
	sequence := p.Sequence(key.GrantedBy[0])
	for step := range sequence.Walk() {
		if i := slices.Index(step.Keys, key); i >= 0 && step.Verb.Argument().Grants {
			name := step.Source.Get(step.Verb.String())
			if len(name.Items) == len(step.Keys) {
				name = &name.Items[i]
			}
			return Place{sequence.Place.File, int(name.Start), int(name.End)}
		}
	}
	return sequence.Place
}

// Rule is a compiled rule. One that did not compile has a nil Expr, and only its Text and Place.
type Rule struct {
	Text        string
	Place       Place
	Expr        *expr.Node
	Requirement expr.Rule
}

// Sequence is a named list of steps.
type Sequence struct {
	Name  string
	Index int
	Place Place // from its name to the end of its last step or field
	Steps []*Step
	// Links are all its ways out to other sequences or to END, from any depth, in order.
	Links []*Target
	// Lines counts its spoken lines and options, and Words their words.
	Lines, Words int

	// Params have consecutive indexes.
	Params       []*Variable
	ParamsByName map[string]*Variable
	// OfferedIn are the hubs that gather its options. Topics call the sequences that name this one so, in file order.
	// They have no Step and no Place, and are not among Links.
	OfferedIn, Topics []*Target

	Synopsis string
	Status   string
	Color    string // "#rrggbb", or ""
	Comments []Comment
}

// Param finds one of the sequence's params. It gives nil if there is none, or no sequence.
func (s *Sequence) Param(name string) *Variable {
	if s == nil || s.ParamsByName == nil {
		return nil
	}
	return lookUp(s.ParamsByName, name)
}

// Tree is a tech tree.
type Tree struct {
	Name   string
	Title  string // its name, if none is given
	Note   string
	Income []Amount
	// Refunds says that the game lets players refund its nodes, so the explorer tries that.
	Refunds bool
	Groups  []*Group
	Nodes   []*Node
	Place   Place
	Rank    *expr.Node // rank("name"), as expressions hold it
	// Graph has this tree's nodes, in order. Each also grants its own Taken.
	Graph *unlock.Graph[*expr.Node]

	shapeOnce sync.Once
	shape     []unlock.Shape
}

// Node is something to unlock in a tree.
type Node struct {
	ID       string
	Index    int
	Tree     *Tree
	Title    string // its id, if none is given
	Note     string
	Icon     string // a short text, or the path of a picture: see [IsPicture]
	Groups   []*Group
	Requires *Rule // nil if it needs nothing
	Grants   []*Key
	Ranks    int // how often it can be taken: from 1 to Unlimited
	Cost     []Amount
	Effects  []Effect
	Target   *int  // the turn in which the median player should take it, or nil
	Fixed    bool  // fitting leaves its cost alone
	Data     *Data // nil if it has none
	Place    Place // from its id to the end of its last field
	Source   *source.Node
	// Taken, CanTake and Rank are taken("id"), can_take("id") and rank("id"), as rules hold them.
	Taken, CanTake, Rank *expr.Node
}

// Requirement gives the node's rule. Without one, or with a broken one, it is the rule that always holds.
func (n *Node) Requirement() expr.Rule {
	if n.Requires == nil {
		return expr.Rule{}
	}
	return n.Requires.Requirement
}

// CostOf gives what the node itself costs of one resource or, given nil, of all together. Formulas count as zero.
func (n *Node) CostOf(resource *Variable) (sum float64) {
	for _, amount := range n.Cost {
		if resource == nil || amount.Variable == resource {
			sum += amount.Value.Rounded().Float()
		}
	}
	return min(sum, math.MaxFloat64)
}

// CostText writes the node's own cost, as in "30 gold, 2 wood". It is empty for a node that has none.
func (n *Node) CostText() string { return AmountsText(n.Cost) }

// Definition gives the rule behind a computed key or a can_take, or nil.
func (p *Project) Definition(leaf *expr.Node) *Rule {
	switch leaf.Op {
	case expr.OpComputed:
		return p.Keys[leaf.Slot].Computed
	case expr.OpCanTake:
		return p.Nodes[leaf.Slot].Requires
	}
	return nil
}
