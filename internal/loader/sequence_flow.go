package loader

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/scc"
)

// sequenceFlow says, by index, what each variable of type sequence is given: names, and the values of other variables.
type sequenceFlow struct {
	names     [][]string
	variables [][]int
}

func (l *linker) findSequenceFlow() sequenceFlow {
	variables := slices.Concat(l.p.Variables, l.p.Params)
	f := sequenceFlow{make([][]string, len(variables)), make([][]int, len(variables))}
	for i, variable := range variables {
		if variable.Start.Type() == expr.Sequence {
			f.names[i] = []string{variable.Start.String()}
		}
	}
	for _, set := range l.assignments {
		f.add(set.Variable.Slot, set.Value)
	}
	return f
}

func (f sequenceFlow) add(slot int, value *expr.Node) {
	switch value.Op {
	case expr.OpSelect:
		f.add(slot, value.Args[1])
		f.add(slot, value.Args[2])
	case expr.OpVariable:
		f.variables[slot] = append(f.variables[slot], value.Slot)
	case expr.OpConstant:
		f.names[slot] = append(f.names[slot], value.Value.String())
	}
}

// mostHeldNames bounds the names in all lists together, since those of a chain of variables grow with the square
// of its length. The variables that are left then share one list, of all that any variable is given.
const mostHeldNames = 2_000_000

// findHeldSequences works out which sequences each variable can come to hold.
// Variables that feed one another share one list.
func (l *linker) findHeldSequences(f sequenceFlow) {
	variables := slices.Concat(l.p.Variables, l.p.Params)
	componentOf, order := scc.Components(f.variables)
	takenBy := slices.Repeat([]int{-1}, len(variables)) // the last component that took in each other's list
	budget := mostHeldNames
	for len(order) > 0 && budget > 0 {
		component, size := componentOf[order[0]], 0
		var longest, others []string
		for ; size < len(order) && componentOf[order[size]] == component; size++ {
			others = append(others, f.names[order[size]]...)
			for _, source := range f.variables[order[size]] {
				if takenBy[componentOf[source]] == component {
					continue
				}
				held := variables[source].Holds
				takenBy[componentOf[source]] = component
				if len(held) > len(longest) {
					held, longest = longest, held
				}
				others = append(others, held...)
				budget -= len(held)
			}
		}
		held := union(longest, others)
		if len(held) > len(longest) {
			budget -= len(held)
		}
		for _, member := range order[:size] {
			variables[member].Holds = held
		}
		order = order[size:]
	}
	if len(order) == 0 {
		return
	}
	all := union(nil, slices.Concat(f.names...))
	for _, rest := range order {
		if variables[rest].Start.Type() == expr.Sequence {
			variables[rest].Holds = all
		}
	}
}

// union gives a sorted list with more names in it, or that very list if it has them all.
func union(sorted, more []string) []string {
	more = slices.DeleteFunc(more, func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
	if len(more) == 0 {
		return sorted
	}
	slices.Sort(more)
	more = slices.Compact(more)
	all := make([]string, 0, len(sorted)+len(more))
	for _, name := range more {
		before, _ := slices.BinarySearch(sorted, name)
		all = append(append(all, sorted[:before]...), name)
		sorted = sorted[before:]
	}
	return append(all, sorted...)
}
