package story

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Observer watches a story run. Any of its functions may be nil, and none may change the story.
type Observer struct {
	// Ran sees each step that runs, and each option that is picked.
	Ran func(step *content.Step)
	// Entered sees each visit. by is nil where the host started it.
	Entered func(sequence *content.Sequence, by *content.Step)
	Wrote   func(Write)
	// Tested sees a step or an option whose rules are being checked, perhaps more than once.
	Tested func(step *content.Step)
	// Rolled sees the result of each roll.
	Rolled func(result int64)
	// Empty sees a choose that has nothing to offer.
	Empty func(choose *content.Step)
}

// Write is a change of a variable, a key or a node. Before and After may be equal.
type Write struct {
	// Op is OpVariable, OpKey or OpTaken. The values of the last two are bools.
	// It is OpRank for the count of takes of a node with several ranks.
	Op            expr.Op
	Name          string
	Before, After expr.Value
	Step          *content.Step // nil where the host did it
}
