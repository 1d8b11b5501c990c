package ink

// This file gives read counts. A sequence's own visits serve where they agree with ink's. Elsewhere a key says that
// a label has been seen or, if the story needs to know more, a variable counts.

import (
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// counts are the facts about a label's visits.
type counts struct {
	isTested, isCounted, isTimed bool
	// hasSideEntry marks a flow that is entered at a stitch or a label, which Plotloom does not count as a visit.
	hasSideEntry bool
	// again has the steps of a flow that diverts to itself, which ink does not count as a visit.
	again                   *sequence
	isEnteredWhileGathering bool
	seen, visits, lastTurn  *variable
}

func (l *label) usesOwnVisits() bool { return l.sequence != nil && !l.hasSideEntry }

func (e *emitter) helperName(l *label) string {
	if name := lastName(l.path); e.labelNames[name] == 1 {
		return name
	}
	return strings.ReplaceAll(l.path, ".", "_")
}

func (e *emitter) seenKey(l *label) *variable {
	if l.seen == nil {
		l.seen = helper(e.helperName(l), l.at, no, "")
		l.seen.isKey = true
	}
	return l.seen
}

func (e *emitter) visitCounter(l *label) *variable {
	if l.visits == nil {
		l.visits = helper(e.helperName(l)+"_count", l.at, whole(0), "The read count of "+l.path+".")
	}
	return l.visits
}

func (e *emitter) turnKeeper(l *label) *variable {
	if l.lastTurn == nil {
		l.lastTurn = helper(e.helperName(l)+"_turn", l.at, whole(-1), "The turn of the last visit to "+l.path+".")
	}
	return l.lastTurn
}

func (e *emitter) ownVisits(function string, l *label) term {
	e.isUnsettled = e.isUnsettled || l.isEnteredWhileGathering
	return query(function, quoted(l.sequence.name))
}

// wasSeen is a read count as a condition.
func (e *emitter) wasSeen(l *label) term {
	e.learn(&l.isTested)
	switch {
	case !l.flow.isReached:
		return no
	case l.usesOwnVisits():
		return compare(e.ownVisits("visits", l), "!=", whole(0)).positive()
	case l.isCounted:
		return compare(e.readCount(l), "!=", whole(0)).positive()
	}
	return e.load(e.seenKey(l))[0].term
}

// positive words “count != 0” as “count > 0”, and keeps “count == 0” as its opposite.
func (t term) positive() term {
	t.code = strings.TrimSuffix(t.code, "!= 0") + "> 0"
	return t
}

func (e *emitter) readCount(l *label) term {
	e.learn(&l.isCounted)
	if l.usesOwnVisits() {
		return e.ownVisits("visits", l)
	}
	return e.load(e.visitCounter(l))[0].term
}

func (e *emitter) turnsSince(l *label) term {
	e.learn(&l.isTimed)
	if l.usesOwnVisits() {
		return e.ownVisits("turns_since", l)
	}
	last := e.load(e.turnKeeper(l))[0].term
	return selected(compare(last, "<", whole(0)), whole(-1), infix(integer, query("turns"), "-", levelSum, last))
}

// countOf gives READ_COUNT or TURNS_SINCE, for which Plotloom has a function of some name.
func (e *emitter) countOf(arg *parser.Expr, function string, of func(*label) term) term {
	if arg.Op == parser.Target && e.findVariable(e.flow, arg.Text) == nil {
		return of(e.label(arg.Text))
	}
	where := e.require(e.evaluate(arg), target, "a divert target")
	if len(where.targets) == 0 {
		return whole(0)
	}
	count := query(function, e.inSlot(where))
	for _, l := range where.targets {
		if special := of(l); !l.usesOwnVisits() {
			count = selected(compare(where, "==", e.targetTerm(l)), special, count)
		}
	}
	return count
}

// inSlot gives a term that is a bare name, as a “$target” must be.
func (e *emitter) inSlot(t term) term {
	if expr.IsName(t.code) {
		return t
	}
	t.reads = true
	return e.freeze(t, "target", yes)
}

// markVisit counts a visit in the helpers that the label has.
func (e *emitter) markVisit(l *label) {
	switch {
	case l == nil || l.usesOwnVisits():
		return
	case l.isCounted:
		e.increment(e.visitCounter(l), yes)
	case l.isTested:
		e.store(e.seenKey(l), just(yes), false)
	}
	if l.isTimed {
		e.store(e.turnKeeper(l), just(query("turns")), false)
	}
}

func (e *emitter) increment(counter *variable, when term) {
	to := e.slotFor(counter, integer)
	e.add(&step{op: opSet, slot: to, code: to.name + " += 1", when: when.rule()})
}

// arrive counts the visits that a divert by name makes on its way, and gives the sequence at which it arrives.
// A divert through a variable needs none of this: ink counts its target alone, and always.
func (e *emitter) arrive(to *label) *sequence {
	e.learn(&to.flow.isReached)
	for f := to.flow; f.parent != nil && !f.encloses(e.flow); f = f.parent {
		if f.label != to && (f.isTested || f.isCounted || f.isTimed) {
			e.learn(&f.hasSideEntry)
			e.markVisit(f.label)
		}
	}
	if !to.isFlow() || !to.flow.encloses(e.flow) || !to.isCounted && !to.isTimed {
		return to.sequence
	}
	if to.again == nil {
		to.again, e.learned = &sequence{name: to.path + " again", at: to.at, flow: to.flow}, true
	}
	return to.again
}

// label finds a label, or refuses the import and gives a stand-in.
func (e *emitter) label(path string) *label {
	if found := e.findLabel(e.flow, path); found != nil {
		return found
	}
	e.refuse(e.at, content.MissingSequence, "There is no knot, stitch, label or variable “%s” in reach of here.", path)
	return e.flow.label
}

func (e *emitter) targetTerm(l *label) term {
	t := literal(target, apply(target, "sequence", quoted(l.sequence.name)).code, expr.SequenceValue(l.sequence.name))
	t.targets = []*label{l}
	return t
}
