package expr

import (
	"fmt"
	"iter"
	"slices"
)

// Op says what a [Node] does.
type Op uint8

// The operations. Those from OpVariable to OpCanTake read the state at a node's Slot.
// Their numbers go into content hashes, so a new one belongs at the end.
const (
	OpConstant Op = iota
	OpVariable
	OpKey
	OpComputed
	OpTaken
	OpCanTake
	OpVisits
	OpTurnsSince
	OpAll
	OpAny
	OpNot
	OpAtLeast
	OpEqual
	OpNotEqual
	OpLess
	OpLessOrEqual
	OpGreater
	OpGreaterOrEqual
	OpHas
	OpAdd
	OpSubtract
	OpMultiply
	OpDivide
	OpRemainder
	OpNegate
	OpCount
	OpMin
	OpMax
	OpAbs
	OpFloor
	OpCeil
	OpRound
	OpSelect
	OpRandom
	opWiden // an int that is assigned to a float
	OpPow
	OpRank // reads the state: the takes of a node, a group or a tree
	OpStat // reads the state
	OpList // “[a, b]”, unless all its items are constants
	OpUnion
	OpDifference
	OpCommon
	OpHasAll
	OpHasText
	OpItems
	OpItem
	OpFirst
	OpLast
	OpPick // rolls the dice
	OpNumber
	OpShift
	OpBetween
	OpText
	OpTrunc
	OpTurns // reads the state
	OpFixed
	OpPlural
	OpOrdinal
	opName     // before checking only
	opSequence // before checking only
)

// Node is a checked expression. It is immutable.
type Node struct {
	Op   Op
	Type Type
	// Slot is the index of the variable, key, stat, tree node or sequence that the node names.
	Slot   int
	Value  Value // of a constant; for a wording, its language
	Args   []*Node
	Text   string // as it was typed; for a name, the name
	Offset int    // in bytes, where Text starts in the text that was parsed
	lists  *Lists // of an operation on lists
}

func (n *Node) String() string { return n.Text }

// ReadsState reports whether the node itself asks the [Env] for its value.
func (n *Node) ReadsState() bool {
	return n.Op >= OpVariable && n.Op <= OpTurnsSince || n.Op == OpRank || n.Op == OpStat || n.Op == OpTurns
}

// Rolls reports whether the node itself rolls the dice.
func (n *Node) Rolls() bool { return n.Op == OpRandom || n.Op == OpPick }

// HasDice reports whether any part of the expression rolls the dice.
func (n *Node) HasDice() bool { return n.Rolls() || slices.ContainsFunc(n.Args, (*Node).HasDice) }

// Walk visits the node and all below it, parents first.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, arg := range n.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// RefKind says what sort of thing a name must be, given where it stands.
type RefKind uint8

// The sorts of reference.
const (
	RefValue    RefKind = iota // a variable, a stat, or a key that is known
	RefLeaf                    // a leaf of a rule: also a key that nothing introduces
	RefAssigned                // a variable
	RefSequence                // resolves to a constant of type Sequence
	RefTaken                   // a tree node; resolves to an OpTaken
	RefCanTake                 // a tree node; resolves to an OpCanTake
	RefRank                    // a node, or else a group, or else a tree; resolves to an OpRank
	RefList                    // a declared list; the node is not used
	RefItem                    // any text that stands for an item of a list; the node is not used
)

// Ref is a name in an expression.
type Ref struct {
	Kind   RefKind
	Name   string // normalized
	Offset int    // in bytes, in the text being compiled
}

// Scope gives names their meaning. It returns the same node for each use of a
// name, which lets nodes serve as the keys of rules. The first error is that of the
// compilation, which still asks about the other names, so that a scope can report them all.
type Scope interface {
	Resolve(ref Ref) (*Node, error)
	// DeclaredLists gives nil if there are none.
	DeclaredLists() *Lists
	// TextLanguage names the language that numbers are worded in, as in "pt-BR".
	TextLanguage() string
}

// The limits of one expression.
const (
	MaxDepth       = 100
	MaxTokens      = 100_000
	MaxStringBytes = 1 << 20
)

// Error says why text does not compile.
type Error struct {
	Offset  int // in bytes
	Message string
	Limit   bool // the text is past MaxDepth or MaxTokens
}

func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) error {
	return &Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}
