package board

import (
	"bytes"
	"slices"

	"github.com/plotloom/plotloom/graph"
)

// layoutHistory remembers where all cards were for each recent version of the layout file. The file has only the cards
// placed by hand, so without this an undo would unpin a card but leave it where it was dropped.
type layoutHistory []savedLayout

type savedLayout struct {
	pins      []byte
	positions *graph.Scene
}

func (a savedLayout) isFor(view string, pins []byte) bool {
	return a.positions.View == view && bytes.Equal(a.pins, pins)
}

func (all *layoutHistory) add(scene *graph.Scene, pins []byte) {
	const maxEntries = 50
	*all = slices.DeleteFunc(*all, func(a savedLayout) bool { return a.isFor(scene.View, pins) })
	if len(*all) == maxEntries {
		*all = slices.Delete(*all, 1, 2) // the first is from before any card was placed
	}
	*all = append(*all, savedLayout{pins, scene.Positions()})
}

// find gives nil for a layout file that has not been shown.
func (all layoutHistory) find(view string, pins []byte) *graph.Scene {
	for _, a := range all {
		if a.isFor(view, pins) {
			return a.positions
		}
	}
	return nil
}
