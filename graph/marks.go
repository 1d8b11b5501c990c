package graph

import "github.com/plotloom/plotloom/engine/unlock"

// Marks is the changing state that is drawn over a scene: the current play, changes on disk and analysis results. It
// names cards by id, so it stays valid after a new layout.
type Marks struct {
	// Playing is the sequence that the play is in.
	Playing string
	// Path holds the moves that the play has made.
	Path map[Move]bool
	// Nodes holds the status of a tree's nodes. A node that is absent is drawn without one.
	Nodes map[string]NodeState
	// Changed holds the cards that have just changed on disk.
	Changed map[string]bool
	// Tints colours cards by some measure, in place of their status.
	Tints map[string]Tint
	// Targets says how the target of a node, or of a band, is met.
	Targets map[string]Tint
	// Dimmed holds the nodes that a filter leaves out.
	Dimmed map[string]bool
	// Route numbers the cards of a route, from 1. Its edges are highlighted instead of the selection's.
	Route map[string]int
	// Traffic, if set, is drawn on a flow whose scope is [Scope.OptionsOnly].
	Traffic *Traffic
}

// Tint is a card's colour, its strength from 0 to 1, and a label with the same meaning.
type Tint struct {
	Tone     Tone
	Strength float32
	Text     string
	// Color, if set, takes the place of Tone. It is "#rrggbb".
	Color string
}

// Move is a move from one sequence to another.
type Move struct{ From, To string }

// NodeState is a node's status in a play.
type NodeState struct {
	Status unlock.Status
	// Rank counts its takes.
	Rank int
	// Unaffordable says that the play cannot pay the node's cost.
	Unaffordable bool
}
