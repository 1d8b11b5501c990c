// Package story plays a loaded project: its dialog, its rules and its trees.
//
// [Compile] a project once, and make a [Story] for each play. The host starts a
// chain, takes outputs with [Story.Continue] up to a pause, and then chooses,
// answers or changes the state. Package session adds recording and replay.
package story

import (
	"iter"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// The limits that stop a chain which has run away. A project may set others for the first two.
const (
	MaxCallDepth = 32
	MaxSteps     = 10_000 // with no output
	MaxOutputs   = 10_000 // with no pause
	// MaxTurnText bounds the bytes of text that come with no pause. What a set stores counts for a part of its size,
	// since a loop that builds a string stores it many times over.
	MaxTurnText    = content.MaxText
	storedPerShown = 16
)

// Status is where a story stands.
type Status string

// The statuses.
const (
	Idle     Status = "idle"
	Running  Status = "running" // more output is pending
	Choosing Status = "choosing"
	Asking   Status = "asking" // an external awaits its value
	Ended    Status = "ended"
	Aborted  Status = "aborted"
)

// isTurnBoundary reports whether the host may change the state.
func (s Status) isTurnBoundary() bool { return s != Running && s != Asking }

// InChain reports whether a chain is under way.
func (s Status) InChain() bool { return s == Running || s == Choosing || s == Asking }

// Handler answers an external at once, or gives false to leave the story asking.
type Handler func(name string, args *content.Data) (expr.Value, bool)

// Story is one play. It is not safe for concurrent use.
type Story struct {
	// OnAsk, Dice and Observer are optional. A fork has none of them.
	OnAsk    Handler
	Observer Observer
	// Dice stands in for the seeded dice, and must give a number from low to high. Forced rolls still come first.
	Dice func(step *content.Step, low, high int64) int64

	program *Program
	// frame is the sequence that is running. Its pc is the instruction whose output the story stands on, or else the
	// one to run next.
	frame
	// callers are the calls under way, outermost first. Each is at an OpCall, an OpOffer, an OpGathered, or an OpMenu
	// that the host interrupted.
	callers []frame
	state
	status Status
	// current is the last output, and pending says that Continue has yet to give it.
	current Output
	pending bool
	// line has the parts of the line that is being built, and is only ever added to. isAhead says that current is
	// such a line, given before the instruction at pc has run.
	line     []part
	isAhead  bool
	captures []capture     // those under way, outermost first
	steps    int           // since the last output
	outputs  int           // since the last pause
	text     int           // in bytes, since the last pause
	running  *content.Step // the step that writes and rolls are put down to; nil for the host
	fault    *Abort        // noted while a guard was checking its rule, or put off until a line has been given
	memo     memo
}

// New makes a play with a fresh state.
func New(program *Program, seed Seed) *Story {
	return &Story{program: program, frame: frame{pc: ir.Idle}, state: freshState(program, seed), status: Idle}
}

// Program gives what the story runs.
func (s *Story) Program() *Program { return s.program }

// Status says where the story stands.
func (s *Story) Status() Status { return s.status }

// CanContinue reports whether [Story.Continue] has an output to give.
func (s *Story) CanContinue() bool { return s.pending || s.status == Running }

// Continue gives the next output. It gives false at a pause whose output it has already given.
func (s *Story) Continue() (Output, bool) {
	if !s.CanContinue() {
		return Output{}, false
	}
	if !s.pending {
		s.run()
	}
	s.pending = false
	output := s.current
	if output.Kind == Ask && s.OnAsk != nil {
		if value, answered := s.OnAsk(output.Text, output.Args); answered {
			s.answerAtOnce(value)
		}
	}
	return output, true
}

// Outputs continues up to the next pause.
func (s *Story) Outputs() iter.Seq[Output] {
	return func(yield func(Output) bool) {
		for {
			if output, ok := s.Continue(); !ok || !yield(output) {
				return
			}
		}
	}
}

// Current gives the output that the story stands on: its options, its question,
// its end, or in mid-turn its last line. After an input there is none until the next.
func (s *Story) Current() (Output, bool) { return s.current, s.current.Kind != "" }
