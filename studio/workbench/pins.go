package workbench

import "github.com/plotloom/plotloom/graph"

// EditPins changes the places of the cards that were placed by hand, as a step to undo. It reports whether it could.
func (bench *Workbench) EditPins(label string, change func(*graph.PinFile)) bool {
	bench.Flush()
	state := bench.Project.Current()
	file := graph.ParsePinFile(state.Pins)
	change(file)
	if _, _, differs := file.FirstDifference(graph.ParsePinFile(state.Pins)); !differs {
		return true
	}
	return bench.Apply(state.SetPins(label, file.Bytes()))
}
