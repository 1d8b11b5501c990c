package economy

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/interval"
)

// The operations that a term has besides those of expressions.
// OpTaken and OpRank read one node of the tree, and OpVariable the amount of a resource.
const (
	opSum     expr.Op = 128 + iota // a tally: the ranks of some nodes, each times a weight
	opProduct                      // a tally: the weights of some nodes, each to the power of its rank
	opOutside                      // its argument, unless something outside the tree moves it
)

// reads says what a term's value depends on.
type reads uint8

const (
	readsRanks reads = 1 << iota
	readsAmounts
	readsOutside
)

// Term is a compiled expression, in which every value is a float, and true is 1. It is immutable.
type Term struct {
	op     expr.Op
	reads  reads
	isBool bool
	// isLinear says that it changes by the same amount in each turn of waiting. For a comparison, both sides do.
	isLinear bool
	slot     int // a node, a resource or a tally
	memo     int // from 1, for a large term that may be read many times
	size     int // about how many steps it takes to work out
	// span is a constant's value. For opOutside, Lo is how far it can be lowered and Hi how far raised.
	span    interval.Span
	args    []*Term
	weights []weight // of a tally
	names   []string // of opOutside
}

type weight struct {
	node int
	by   float64
}

// ReadsRanks reports whether takes may change the term's value.
func (t *Term) ReadsRanks() bool { return t.reads&readsRanks != 0 }

// ReadsAmounts reports whether the term reads how much of a resource is in hand.
func (t *Term) ReadsAmounts() bool { return t.reads&readsAmounts != 0 }

// ReadsOutside reports whether the term reads something that the tree cannot decide.
func (t *Term) ReadsOutside() bool { return t.reads&readsOutside != 0 }

// Moves says whether something outside the tree can grant the key that this term is, and whether it can revoke it.
func (t *Term) Moves() (rises, falls bool) {
	return t.op == opOutside && t.span.Hi == 1, t.op == opOutside && t.span.Lo == 0
}

func constant(value float64) *Term {
	return &Term{op: expr.OpConstant, span: interval.Point(value), isLinear: true, size: 1}
}

func (t *Term) isComparison() bool { return t.op >= expr.OpEqual && t.op <= expr.OpGreaterOrEqual }

// walk visits a term and, where visit gives true, its parts. A large part that is shared is visited once.
func (t *Term) walk(visit func(*Term) bool) {
	var seen map[*Term]bool
	var descend func(*Term)
	descend = func(t *Term) {
		if t.memo > 0 {
			if seen[t] {
				return
			} else if seen == nil {
				seen = map[*Term]bool{}
			}
			seen[t] = true
		}
		if visit(t) {
			for _, arg := range t.args {
				descend(arg)
			}
		}
	}
	descend(t)
}
