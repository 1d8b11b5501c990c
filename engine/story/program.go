package story

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// Program is a project made ready to play. Any number of stories, on any goroutines, may share it.
type Program struct {
	project   *content.Project
	lowered   *ir.Program
	refs      *stepref.Index
	diceSalts []uint64 // by sequence
	locale    *content.Locale
	// hasEconomy says that plays remember ranks and prices. The saves of other projects have neither.
	hasEconomy         bool
	firstReason        []int // by key
	keyBits            int
	defaults           []params // by sequence
	maxDepth, maxSteps int
	decks              []int // by vary: where its deck starts in a state's varied
	variedSize         int
	charactersByName   map[string]*content.Character
}

// NotPlayable is the error for a project with a problem that keeps it from running.
type NotPlayable struct{ First content.Problem }

func (e *NotPlayable) Error() string { return fmt.Sprintf("the project has errors: %v", e.First) }

// Compile prepares a project for play, or gives a [*NotPlayable].
func Compile(project *content.Project) (*Program, error) {
	if i := slices.IndexFunc(project.Problems, content.Problem.BlocksPlay); i >= 0 {
		return nil, &NotPlayable{project.Problems[i]}
	}
	p := &Program{project: project, lowered: ir.Lower(project), refs: stepref.NewIndex(project)}
	p.hasEconomy = hasEconomy(p.lowered)
	p.numberReasons()
	p.numberDecks()
	for _, character := range slices.Backward(project.Characters) {
		put(&p.charactersByName, expr.Normalize(character.Name), character)
	}
	p.maxDepth, p.maxSteps = cmp.Or(project.Limits.Depth, MaxCallDepth), cmp.Or(project.Limits.Steps, MaxSteps)
	for _, named := range project.Sequences {
		p.diceSalts = append(p.diceSalts, diceSalt(project.Renamed.Sequences.Oldest(named.Name)))
		p.defaults = append(p.defaults, defaultsOf(named))
	}
	return p, nil
}

func hasEconomy(lowered *ir.Program) bool {
	project := lowered.Project
	varies := func(node *content.Node) bool {
		return node.Ranks > 1 || slices.ContainsFunc(node.Cost, isFormula)
	}
	return len(project.Stats)+len(project.Groups) > 0 || slices.ContainsFunc(project.Nodes, varies) ||
		slices.ContainsFunc(project.Trees, func(tree *content.Tree) bool { return tree.Refunds }) ||
		slices.ContainsFunc(lowered.Code, func(in ir.Instruction) bool { return in.Op == ir.OpRefund })
}

// Project gives the content that the program runs.
func (p *Program) Project() *content.Project { return p.project }

func (p *Program) at(address ir.Address) *ir.Instruction { return &p.lowered.Code[address] }
