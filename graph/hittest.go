package graph

import "github.com/plotloom/plotloom/graph/paint"

// Hit is a part of a card. The zero Hit is the background.
type Hit struct {
	Card *Card
	// Row is nil on the title, and Chip is nil anywhere but on the row's chip.
	Row  *Row
	Chip *Chip
}

// At returns what lies at a point.
func (s *Scene) At(p paint.Point) Hit {
	card := -1
	for found := range s.CardsIn(paint.Between(p, p)) {
		card = found // the last is drawn on top
	}
	if card < 0 {
		return Hit{}
	}
	hit := Hit{Card: &s.Cards[card]}
	for row := range hit.Card.Rows {
		if s.RowBox(card, row).Contains(p) {
			hit.Row = &hit.Card.Rows[row]
			if hit.Row.Chip != nil {
				if box, _ := s.ChipBox(card, row); box.Inset(-2).Contains(p) {
					hit.Chip = hit.Row.Chip
				}
			}
			break
		}
	}
	return hit
}
