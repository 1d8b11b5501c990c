package story

import (
	"fmt"
	"hash/fnv"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/slab"
)

// Program is a project made ready to play. Any number of stories, on any goroutines, may share it.
type Program struct {
	project   *content.Project
	library   sequence.Library[*op, *expr.Node]
	sequences []flatSequence
	locale    *content.Locale
}

// flatSequence is a named sequence as one list of ops. Its own steps come
// first, then an opEnd, then each inline block with a jump back.
type flatSequence struct {
	ops      []*op
	diceSalt uint64

	namesOnce sync.Once
	names     *stepNames
}

type opKind uint8

const (
	opStep opKind = iota // runs its step; an option's is its goto or call
	opMenu               // offers a choose's options
	opJump
	opEnd
)

type op struct {
	kind    opKind
	guarded bool // the runner checks the step's when
	step    *content.Step
	next    int // where an opJump leads, and where a menu with no options does
	// branches are where each option, each step of a vary, or the two arms of an if begin.
	// A choose has one: its menu.
	branches []int
}

// NotPlayable is the error for a project with a problem that keeps it from running.
type NotPlayable struct{ First content.Problem }

func (e *NotPlayable) Error() string { return fmt.Sprintf("the project has errors: %v", e.First) }

// Compile prepares a project for play, or gives a [*NotPlayable].
func Compile(project *content.Project) (*Program, error) {
	if i := slices.IndexFunc(project.Problems, content.Problem.BlocksPlay); i >= 0 {
		return nil, &NotPlayable{project.Problems[i]}
	}
	p := &Program{project: project, sequences: make([]flatSequence, len(project.Sequences))}
	var f flattener
	for i, named := range project.Sequences {
		flat := &p.sequences[i]
		f.ops = f.ops[:0]
		f.block(named.Steps, true, op{kind: opEnd})
		flat.ops = f.opLists.Copy(f.ops...)
		salt := fnv.New64a()
		_, _ = salt.Write([]byte(project.Renamed.Sequences.Oldest(named.Name))) // a hash accepts every write
		flat.diceSalt = salt.Sum64()
		if err := p.library.Add(named.Name, f.coreSteps()...); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Project gives the content that the program runs.
func (p *Program) Project() *content.Project { return p.project }

// flattener lays out one sequence after another, side by side in memory, since a play mostly waits for that.
type flattener struct {
	ops     []*op // of the sequence at hand
	made    slab.Of[op]
	opLists slab.Of[*op]
	places  slab.Of[int]
	core    slab.Of[sequence.Step[*op, *expr.Node]]
}

// block appends ops for some steps, and gives the place of the first.
func (f *flattener) block(steps []*content.Step, guarded bool, last op) int {
	start, ops := len(f.ops), f.made.Take(len(steps)+1)
	for i, step := range steps {
		ops[i] = op{step: step, guarded: guarded && step.When != nil}
	}
	ops[len(steps)] = last
	for i := range ops {
		f.ops = append(f.ops, &ops[i])
	}
	for i := range steps {
		f.branch(&ops[i], start+i+1)
	}
	return start
}

// inline is block for steps that then go on elsewhere. With no steps, it gives that place.
func (f *flattener) inline(steps []*content.Step, guarded bool, next int) int {
	if len(steps) == 0 {
		return next
	}
	return f.block(steps, guarded, op{kind: opJump, step: steps[0].Parent, next: next})
}

func (f *flattener) branch(o *op, next int) {
	switch step := o.step; step.Verb {
	case content.VerbIf:
		o.branches = []int{f.inline(step.Steps, true, next), next}
		if step.Else != nil {
			o.branches[1] = f.inline(step.Else.Steps, true, next)
		}
	case content.VerbVary:
		for i := range step.Steps {
			o.branches = append(o.branches, f.inline(step.Steps[i:i+1], false, next))
		}
	case content.VerbChoose:
		menu := f.made.New(op{kind: opMenu, step: step, next: next, branches: f.places.Take(len(step.Steps))})
		o.branches, f.ops = f.places.Copy(len(f.ops)), append(f.ops, menu)
		for i, option := range step.Steps {
			after := next
			if step.Repeat && !option.Leave {
				after = o.branches[0]
			}
			if option.Target != nil {
				menu.branches[i] = f.inline(step.Steps[i:i+1], false, after)
			} else {
				menu.branches[i] = f.inline(option.Steps, true, after)
			}
		}
	}
}

func (f *flattener) coreSteps() []sequence.Step[*op, *expr.Node] {
	steps := f.core.Take(len(f.ops))
	for i, o := range f.ops {
		if steps[i] = sequence.Act[*op, *expr.Node](o); o.guarded {
			steps[i] = sequence.When(o.step.When.Requirement, steps[i])
		}
	}
	return steps
}

// locate maps a position of the runner back to the content, past any jumps.
func (p *Program) locate(at sequence.Position) (*content.Sequence, *op) {
	named := p.project.Sequence(at.Sequence)
	ops := p.sequences[named.Index].ops
	o := ops[at.Step]
	for o.kind == opJump {
		o = ops[o.next]
	}
	return named, o
}
