package ink

// This file emits flows and blocks of statements.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// emitter turns the story into sequences of steps.
type emitter struct {
	*symbols
	// learned says that this round has found a new fact, so that its steps may be wrong.
	learned bool
	// hasMixedKinds says that some variable may hold values of several kinds, or nothing.
	hasMixedKinds bool
	firstLosses   int // how many were found before the first round
	choiceFacts
	onwards map[*parser.Divert]*onward
	actions []string // the externals that are somewhere called for their effect alone

	sequences []*sequence
	texts     map[parser.Node]*sequence

	// The rest is where the emitter stands.
	flow    *flow
	unnamed int // the flow's sequences that have no label
	position
	at         ir.Place
	comments   []string // for the next step
	slotsInUse []string
	// isUnsettled is set by reading what a thread may change.
	isUnsettled bool
	// menu is the first entry of the menu whose entries are being worked out, or nil.
	menu parser.Node
}

// position is the list to which steps are added.
type position struct {
	sequence *sequence
	out      *[]*step
}

func newEmitter(s *symbols) *emitter {
	return &emitter{
		symbols: s, firstLosses: len(s.losses), choiceFacts: newChoiceFacts(s.flows[0].At),
		onwards: map[*parser.Divert]*onward{},
	}
}

func (e *emitter) learn(fact *bool) {
	e.learned = e.learned || !*fact
	*fact = true
}

// learnOfFunction learns a fact that only the callers of a function need.
func (e *emitter) learnOfFunction(fact *bool) {
	if e.flow.IsFunction {
		e.learn(fact)
	}
}

func learnAll[T comparable](e *emitter, set *[]T, more []T) {
	before := len(*set)
	*set = union(*set, more...)
	e.learned = e.learned || len(*set) > before
}

func (e *emitter) emitStory() {
	e.losses, e.sequences = e.losses[:e.firstLosses], nil
	e.texts, e.warnings = map[parser.Node]*sequence{}, map[string]ir.Place{}
	e.flow, e.out = e.flows[0], new([]*step)
	for _, v := range e.globals {
		e.at = v.at
		v.start = e.constant(v, 0)
		e.learnFrom(v, v.start)
	}
	e.learned = false // nothing has been emitted without these
	for _, f := range e.flows {
		e.flow, e.unnamed, e.at = f, 1, f.At
		e.begin(f.sequence)
		if f.isReached {
			e.emitFlow(f)
		} else {
			e.keepSource(f)
		}
		f.sequence.comments, e.comments = slices.Concat(f.Comments, e.comments), nil
	}
}

func (e *emitter) emitFlow(f *flow) {
	e.markVisit(f.label)
	if f.again != nil {
		e.continueIn(f.again)
	}
	for _, param := range f.params {
		if param.promoted != nil {
			e.store(param, e.loadOwn(param), true)
		}
	}
	e.block(f.Body, nil)
	if f.IsFunction && !exits(*e.out) {
		e.leave(just(term{}))
	}
}

// keepSource stands in for a flow that nothing calls, whose parameters therefore have no types.
func (e *emitter) keepSource(f *flow) {
	e.comments = []string{"Nothing in the story calls this. In ink it was:\n" + f.Source}
	for _, l := range f.inside {
		if l.sequence != nil {
			e.begin(l.sequence)
		}
	}
}

func (e *emitter) begin(s *sequence) {
	s.steps = nil
	e.sequences, e.position = append(e.sequences, s), position{s, &s.steps}
}

func (e *emitter) newSequence() *sequence {
	e.unnamed++
	return &sequence{name: e.flow.path + "." + strconv.Itoa(e.unnamed), at: e.at, flow: e.flow}
}

// continueIn goes on in another sequence.
func (e *emitter) continueIn(s *sequence) {
	if !exits(*e.out) {
		e.add(&step{op: opJump, to: []*sequence{s}})
	}
	e.begin(s)
}

func (e *emitter) add(s *step) {
	if s.at.Line == 0 {
		s.at = e.at
	}
	if s.op != opRead && s.op != opNewline {
		s.comments, e.comments = append(s.comments, e.comments...), nil
	}
	*e.out = append(*e.out, s)
}

// last gives the last step that does anything, or nil.
func (e *emitter) last() *step {
	for _, s := range slices.Backward(*e.out) {
		if s.op != opRead {
			return s
		}
	}
	return nil
}

// collect gives the steps that emit adds, up to where it goes on in another sequence.
func (e *emitter) collect(emit func()) (steps []*step) {
	before := e.position
	e.out = &steps
	emit()
	e.position = before
	return steps
}

// sequel is what follows a block. It stays below the block, unless the block goes on in another sequence,
// which must then jump to it. nil is the end of the flow.
type sequel struct {
	nodes    []parser.Node
	outer    *sequel
	sequence *sequence
}

func (e *emitter) sequelOf(nodes []parser.Node, outer *sequel) *sequel {
	if len(nodes) == 0 {
		return outer
	}
	after := &sequel{nodes: nodes, outer: outer}
	if l := e.labels[nodes[0]]; l != nil && isA[*parser.Gather](nodes[0]) {
		after.sequence = l.sequence
	}
	return after
}

// jumpTo goes to a sequel, unless the steps so far never come to their end.
func (e *emitter) jumpTo(after *sequel) {
	switch {
	case exits(*e.out):
	case after == nil:
		e.add(&step{op: opStop})
	default:
		if after.sequence == nil {
			after.sequence = e.newSequence()
			after.sequence.at = cmp.Or(after.nodes[0].From().At, e.at)
			if l := e.labels[after.nodes[0]]; l != nil && isA[*parser.Gather](after.nodes[0]) {
				after.sequence.name = l.path
			}
		}
		e.add(&step{op: opJump, to: []*sequence{after.sequence}})
	}
}

// resume goes on with a sequel of the present block, wherever that now stands.
func (e *emitter) resume(after, outer *sequel) {
	if after != outer && after.sequence != nil {
		e.continueIn(after.sequence)
	}
}

// block emits nodes. The flow then either comes out at the end of the list that it began in, or has jumped to next.
func (e *emitter) block(nodes []parser.Node, next *sequel) {
	start, slots := e.position, len(e.slotsInUse)
	for len(nodes) > 0 {
		if used := e.emitMenu(nodes, next); used > 0 {
			nodes = nodes[used:]
			continue
		}
		e.visit(nodes[0])
		e.statement(nodes, next)
		if isA[*parser.Newline](nodes[0]) {
			e.slotsInUse = e.slotsInUse[:slots]
		}
		nodes = nodes[1:]
	}
	if e.position != start && next != nil {
		e.jumpTo(next)
	}
	e.position, e.slotsInUse = start, e.slotsInUse[:slots]
}

func (e *emitter) visit(node parser.Node) {
	if origin := node.From(); origin.At.Line > 0 {
		e.at, e.comments = origin.At, append(e.comments, origin.Comments...)
	}
}

// statement emits the first of the nodes.
func (e *emitter) statement(nodes []parser.Node, next *sequel) {
	switch n := e.expand(nodes[0]).(type) {
	case *parser.Text:
		e.print(quoted(n.Text))
	case *parser.Print:
		e.printValue(n.Value, nodes[1:])
	case *parser.Tag:
		e.tag(n)
	case *parser.Glue:
		e.notePrinting()
		e.add(&step{op: opGlue})
	case *parser.Newline:
		e.newline()
	case *parser.If:
		if !e.printChoiceOfWords(n, nodes[1:]) {
			after := e.sequelOf(nodes[1:], next)
			e.conditional(n, after)
			e.resume(after, next)
		}
	case *parser.Alternatives:
		after := e.sequelOf(nodes[1:], next)
		e.alternatives(n, after)
		e.resume(after, next)
	case *parser.Gather:
		e.reach(e.labels[n])
	case *parser.Divert:
		e.divert(n)
	case *parser.Assign:
		e.assign(n)
	case *parser.Evaluate:
		e.call(n.Value, forEffect)
	case *parser.Return:
		e.emitReturn(n)
	case *startOfChoice:
		e.reach(e.labels[n.choice])
	case *sharedText:
		e.print(e.captured(n.node))
	case *jumpToSequel:
		e.jumpTo(n.after)
	}
}

// reach comes to a gather, or to the body of a choice.
func (e *emitter) reach(l *label) {
	if l != nil && l.sequence != nil && l.sequence != e.sequence {
		e.continueIn(l.sequence)
	}
	e.markVisit(l)
}

func (e *emitter) assign(n *parser.Assign) {
	slots := len(e.slotsInUse)
	v := e.findVariable(e.flow, n.Name)
	if v == nil {
		e.refuse(n.At, content.UnknownName, "There is no variable “%s”. Declare it with VAR or “temp”.", n.Name)
		return
	}
	e.store(v, e.evaluate(n.Value), n.IsTemp)
	if op := n.Value.Op; (op == "+" || op == "-") && n.Value.Args[0].Op == parser.Name {
		e.shortenLastSet(op)
	}
	e.slotsInUse = e.slotsInUse[:slots]
}
