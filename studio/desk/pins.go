package desk

import "github.com/plotloom/plotloom/graph"

// EditPins changes the places of the cards that were placed by hand, as a step to undo. It reports whether it could.
func (d *Desk) EditPins(label string, change func(*graph.PinFile)) bool {
	d.Flush()
	state := d.Project.Current()
	file := graph.ParsePinFile(state.Pins)
	change(file)
	if _, _, differs := file.Differing(graph.ParsePinFile(state.Pins)); !differs {
		return true
	}
	return d.Apply(state.SetPins(label, file.Bytes()))
}
