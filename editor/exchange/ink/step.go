package ink

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// sequence becomes one of Plotloom's.
type sequence struct {
	name     string
	at       ir.Place
	flow     *flow
	steps    []*step
	comments []string
	// isText marks one that builds a string, with the locals of its flow.
	isText bool
	// entry and exit are steps of the graph alone.
	entry, exit *step
	// These say that a function is called with more of a line before or after it,
	// and that what it prints may become a string.
	midLine, isCaptured bool
	// isTracked marks a function that keeps the helper variable for lines up to date.
	isTracked bool
	// onwards are the “->-> target” by which it may be left, if it is called as a tunnel.
	onwards []*onward
}

func (s *sequence) isFunction() bool { return s.isText || s.flow.IsFunction }

// operation says what a step does.
type operation uint8

const (
	opNone      operation = iota // also the entry of a sequence
	opRead                       // notes that the steps after it read a slot
	opText                       // code, with tags
	opNewline                    //
	opGlue                       //
	opSet                        // code is the assignment to slot
	opIf                         // code is the rule for body, and otherwise runs other
	opVary                       // body has an opIf for each arm
	opMenu                       // body has its options, offers and newlines
	opShow                       // where a menu has gathered all its options
	opOption                     // code is its text
	opOtherwise                  // a fallback choice
	opOffer                      // a thread that may bring choices
	opThread                     // one that cannot
	opJump                       // a divert
	opTunnel                     //
	opCall                       // of a function
	opDo                         // code names an external
	opAsk                        //
	opReturn                     // code is a function's result, if any
	opStop                       // the end of a flow's content
	opDone                       //
	opEnd                        //
)

// step is a step on its way to Plotloom. Text is still in ink's form: pieces, newlines and glue.
type step struct {
	op       operation
	at       ir.Place
	comments []string
	code     string
	when     string
	once     bool
	tags     []string
	order    content.Order
	// slot is what is read, set, or given the result. capture gets what a call prints.
	slot, capture slot
	// to has the sequence that it enters or, if code is a variable, each that it may enter.
	to          []*sequence
	with        []argument
	body, other []*step
	// isConstant marks a text that reads nothing, and isSpace one that is only spaces.
	isConstant, isSpace bool
	startsWithTag       bool
	onward              *onward
	// waits marks a menu that is never passed over in ink, and onGathered is what to learn if it may be gathered.
	waits      bool
	onGathered func()

	// What follows is filled in once the steps are linked.
	sequence *sequence
	next     []*step
	modes    modes
	live     []slot
	lineFacts
}

// argument is an entry of a “with”. That of an external has a slot with no variable.
type argument struct {
	slot  slot
	value term
}

// isSolid reports whether a step is a text that always prints something.
func (s *step) isSolid() bool { return s.op == opText && s.when == "" && !s.isSpace }

// prints reports whether a step is a call that may add to the story's lines.
func (s *step) prints() bool { return s.op == opCall && s.capture.name == "" && s.to[0].flow.prints }

// exits reports whether the flow never comes out at the end of the steps.
func exits(steps []*step) bool {
	staysInside := func(s *step) bool { return (s.op == opOption || s.op == opOtherwise) && !exits(s.body) }
	return slices.ContainsFunc(steps, func(s *step) bool {
		return s.when == "" && s.leaves() || s.op == opIf && exits(s.body) && exits(s.other) ||
			s.op == opMenu && s.waits && !slices.ContainsFunc(s.body, staysInside)
	})
}

func (s *step) leaves() bool { return s.op == opJump || s.op >= opReturn }

// walk visits the steps at any depth, in the order in which they are written.
func walk(steps []*step, visit func(*step)) {
	for _, s := range steps {
		visit(s)
		walk(s.body, visit)
		walk(s.other, visit)
	}
}

// hasWork reports whether any of the steps does something other than to part words or lines.
func hasWork(steps []*step) bool {
	return slices.ContainsFunc(steps, func(s *step) bool { return s.op != opRead && s.op != opNewline && !s.isSpace })
}
