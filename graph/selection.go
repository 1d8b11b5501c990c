package graph

import "slices"

// Selection is a set of cards in one scene, and the edges that it highlights. The zero Selection is empty.
type Selection struct {
	cards       []int
	selected    map[int]bool
	highlighted []bool
}

// Select returns the selection of the cards with these ids, and ignores ids that are not in the scene. In a flow it
// highlights their own edges. In a tree it highlights every path to them and from them.
func (s *Scene) Select(ids ...string) Selection {
	sel := Selection{selected: map[int]bool{}, highlighted: make([]bool, len(s.Edges))}
	for _, id := range ids {
		if card, ok := s.Find(id); ok && !sel.selected[card] {
			sel.cards = append(sel.cards, card)
			sel.selected[card] = true
		}
	}
	s.highlightEdges(sel, s.into, func(e Edge) int { return e.From })
	s.highlightEdges(sel, s.outOf, func(e Edge) int { return e.To })
	return sel
}

func (s *Scene) highlightEdges(sel Selection, edges [][]int, farEnd func(Edge) int) {
	seen := make([]bool, len(s.Cards))
	for queue := slices.Clone(sel.cards); len(queue) > 0; queue = queue[1:] {
		for _, edge := range edges[queue[0]] {
			sel.highlighted[edge] = true
			if next := farEnd(s.Edges[edge]); s.Kind == TreeKind && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
}

// Cards returns the selected cards in the order that they were given, for reading only.
func (sel Selection) Cards() []int { return sel.cards }

// Has reports whether a card is selected.
func (sel Selection) Has(card int) bool { return sel.selected[card] }

// Highlights reports whether an edge leads to or from the selection.
func (sel Selection) Highlights(edge int) bool {
	return edge < len(sel.highlighted) && sel.highlighted[edge]
}
