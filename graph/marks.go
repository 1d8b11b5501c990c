package graph

import (
	"slices"

	"github.com/plotloom/plotloom/engine/unlock"
)

// Marks is what a play and the files on disk add to a scene. It names cards by id, so it outlives a layout.
type Marks struct {
	// Playing is the sequence that the play is in.
	Playing string
	// Path holds the moves that the play has made.
	Path map[Hop]bool
	// Nodes says where a tree's nodes stand. One that it lacks is drawn without a status.
	Nodes map[string]Standing
	// Changed holds the cards that have just changed on disk.
	Changed map[string]bool
	// Tints colours cards by some measure, in place of their status.
	Tints map[string]Tint
	// Route gives each card of a route its place in it, from 1. Its edges are lit in place of the selection's.
	Route map[string]int
}

// Tint is a card's colour, how strong it is from 0 to 1, and the words that say the same.
type Tint struct {
	Tone     Tone
	Strength float32
	Text     string
}

// Hop is a move from one sequence to another.
type Hop struct{ From, To string }

// Standing is where a node stands in a play.
type Standing struct {
	Status unlock.Status
	// Short says that the play cannot pay the node's cost.
	Short bool
}

// Selection is some cards of one scene, with the edges that they light. The zero Selection is empty.
type Selection struct {
	cards    []int
	selected map[int]bool
	lit      []bool
}

// Select returns the selection of the cards with these ids, leaving out those that the scene lacks.
// In a flow it lights their own edges. In a tree it lights every way to them and onward from them.
func (s *Scene) Select(ids ...string) Selection {
	sel := Selection{selected: map[int]bool{}, lit: make([]bool, len(s.Edges))}
	for _, id := range ids {
		if card, ok := s.Find(id); ok && !sel.selected[card] {
			sel.cards, sel.selected[card] = append(sel.cards, card), true
		}
	}
	s.light(sel, s.into, func(e Edge) int { return e.From })
	s.light(sel, s.outOf, func(e Edge) int { return e.To })
	return sel
}

func (s *Scene) light(sel Selection, edges [][]int, farEnd func(Edge) int) {
	seen := make([]bool, len(s.Cards))
	for queue := slices.Clone(sel.cards); len(queue) > 0; queue = queue[1:] {
		for _, edge := range edges[queue[0]] {
			sel.lit[edge] = true
			if next := farEnd(s.Edges[edge]); s.Kind == TreeKind && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
}

// Cards returns the selected cards in the order that they were given, for reading only.
func (sel Selection) Cards() []int { return sel.cards }

// Has reports whether a card is selected.
func (sel Selection) Has(card int) bool { return sel.selected[card] }

// Lights reports whether an edge leads to or from the selection.
func (sel Selection) Lights(edge int) bool { return edge < len(sel.lit) && sel.lit[edge] }
