// Package explore searches all plays of a project, across its dialog and its
// trees. For each line it gives a journal that gets there, or proves that no
// play can, or says that it did not find out. It also finds soft-locks, aborts
// and menus with nothing to offer.
//
// Each thing that it finds reachable has been played on a [story.Story]. Each proof comes from a model that
// over-approximates the reachable states. See docs/architecture/explorer.md.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// DefaultMemory is the cap on what a search keeps, in bytes, unless [Options] give another.
const DefaultMemory = 1 << 30

// Explorer is a program made ready to search. It is safe for concurrent use.
type Explorer struct {
	*flow
	program    *story.Program
	origin     *trace // the play with no moves
	stateBytes int64
	keepEvery  int32 // a search keeps the state of one trace in so many
}

// CheckSize fails for a program that is too large to explore. Each jump through a variable has a link to every
// sequence that any variable may hold, so those links can grow with the square of a project.
func CheckSize(program *story.Program) error {
	const maxLinks = 4_000_000
	jumps := 0
	for _, sequence := range program.Project().Sequences {
		for _, target := range sequence.Links {
			if target.Variable != nil {
				jumps++
			}
		}
	}
	if jumps*(len(program.Project().Sequences)+1) <= maxLinks {
		return nil
	}
	if targets := len(layOut(program.Project()).dynamicTargets); jumps*targets > maxLinks {
		return fmt.Errorf("the story is too large to explore: %d jumps through a variable may each lead to %d "+
			"sequences, past the limit of %d such links", jumps, targets, maxLinks)
	}
	return nil
}

// New takes time in proportion to the project's size, and to the links that [CheckSize] counts.
func New(program *story.Program) *Explorer {
	explorer, _ := newExplorer(context.Background(), program) // only an ended context fails it
	return explorer
}

// Prepare is [CheckSize] and then [New], and also fails if ctx ends.
func Prepare(ctx context.Context, program *story.Program) (*Explorer, error) {
	err := CheckSize(program)
	if err != nil {
		return nil, err
	}
	return newExplorer(ctx, program)
}

func newExplorer(ctx context.Context, program *story.Program) (*Explorer, error) {
	p := program.Project()
	f, err := newFlow(ctx, p)
	if err != nil {
		return nil, err
	}
	size := 512 + 32*len(p.Variables) + 24*len(p.Sequences) + 8*len(p.Varies) +
		(len(p.Keys)+len(p.Nodes)+len(p.Marks))/8
	return &Explorer{
		flow: f, program: program, origin: &trace{move: move{pause: idle}, kept: story.New(program, 0)},
		stateBytes: int64(size), keepEvery: int32(min(max(size/1024, 4), 32)),
	}, nil
}

// Program gives what is searched.
func (e *Explorer) Program() *story.Program { return e.program }

// Options bound a search. The zero value has no limit on time.
type Options struct {
	Time   time.Duration
	Memory int64 // in bytes
	// Journals, if set, gives recorded plays, at whose ends the search looks for soft-locks. It is read at most once,
	// on another goroutine, and not at all if soft-locks are quickly settled.
	Journals iter.Seq[*session.Journal]
	// Progress, if set, gets a partial result a few times a second, on the goroutine of the search.
	Progress func(*Result)
}

func (o Options) memory() int64 { return cmp.Or(max(o.Memory, 0), DefaultMemory) }

func (o Options) deadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Time <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, o.Time)
}

// Run searches until all is settled, the budget is spent or ctx ends, and gives
// what it knows then. A complete result is the same each time, on any machine.
func (e *Explorer) Run(ctx context.Context, options Options) *Result {
	s := e.newSearch(options, nowhere)
	return s.result(s.run(ctx))
}
