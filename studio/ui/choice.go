package ui

import "github.com/plotloom/plotloom/graph/paint"

// Choice gives a chip that a click picks, with a tick while it is picked.
func Choice(label string, picked bool, pick func()) Span {
	if picked {
		return Chip(label, Blue).After(paint.Check).To(pick)
	}
	return Chip(label, Muted).To(pick)
}
