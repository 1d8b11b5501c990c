package desk

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph"
)

// movePins keeps a renamed card where it was placed by hand.
func (d *Desk) movePins(old content.Name, name string) {
	view := graph.FlowView
	if node := d.Content().Node(name); old.Kind == content.NodeName && node != nil {
		view = graph.TreeView(node.Tree)
	} else if old.Kind != content.SequenceName {
		return
	}
	if place, pinned := graph.ParsePinFile(d.State.Pins).Pins(view)[old.Text]; pinned {
		d.EditPins(func(file *graph.PinFile) { file.Pin(view, graph.Pins{name: place}) })
	}
}

// EditPins changes the places of the cards that were placed by hand.
func (d *Desk) EditPins(change func(*graph.PinFile)) {
	file := graph.ParsePinFile(d.State.Pins)
	change(file)
	if err := d.Project.SavePins(file.Bytes()); err != nil {
		d.Complain(fmt.Errorf("the places of the cards cannot be saved: %w", err))
	}
	d.State.Pins = file.Bytes()
}
