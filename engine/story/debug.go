package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
)

// Debug is the state of a play, for display. Its lists are in the order of the content.
type Debug struct {
	Status Status
	Turn   int
	// Stack ends with the place that the play is at.
	Stack     []Place
	Variables []VariableValue
	Keys      []KeyValue
	Taken     []*content.Node
	Visits    []Visit
	// Options has every option of the pending choose, offered or not.
	Options     []PendingOption
	Seed        Seed
	ForcedRolls []int64
}

// VariableValue is a variable and what it holds.
type VariableValue struct {
	Variable *content.Variable
	Value    expr.Value
}

// KeyValue is a key and whether it is held. Key is nil for one that only the host knows.
type KeyValue struct {
	Name string
	Key  *content.Key
	Held bool
}

// Visit is a sequence that has been entered, and how often its dice were rolled.
type Visit struct {
	Sequence        *content.Sequence
	Count, LastTurn int
	Rolls           uint64
}

// PendingOption is an option of the pending choose.
type PendingOption struct {
	Option
	// Index is its place among the offered options, or -1.
	Index int
	// Locked tells an option that is shown but not offered from one that is hidden.
	Locked bool
	// Why explains one that is not offered.
	Why *Explanation
}

// Debug describes the play as it is now.
func (s *Story) Debug() Debug {
	project := s.program.project
	d := Debug{Status: s.status, Turn: s.turn, Stack: s.Stack(), Options: s.PendingOptions(), Seed: s.seed, ForcedRolls: slices.Clone(s.forcedRolls)}
	for i, variable := range project.Variables {
		d.Variables = append(d.Variables, VariableValue{variable, s.variables[i]})
	}
	for _, key := range project.Keys {
		d.Keys = append(d.Keys, KeyValue{key.Name, key, s.Has(key.Ref)})
	}
	for _, name := range s.foreignKeys {
		d.Keys = append(d.Keys, KeyValue{Name: name, Held: true})
	}
	for i, node := range project.Nodes {
		if s.taken.has(i) {
			d.Taken = append(d.Taken, node)
		}
	}
	for i, visited := range s.sequences {
		if visited.visits > 0 {
			d.Visits = append(d.Visits, Visit{project.Sequences[i], visited.visits, visited.lastVisit, visited.rolls})
		}
	}
	return d
}

// PendingOptions gives every option of the pending choose, and why each that is not offered is not.
func (s *Story) PendingOptions() []PendingOption {
	if s.status != Choosing {
		return nil
	}
	options := make([]PendingOption, len(s.current.Step.Steps))
	for i, step := range s.current.Step.Steps {
		options[i] = PendingOption{Option: Option{step, step.Text.Source, i}, Index: -1}
	}
	for i, offered := range s.current.Options {
		options[offered.Position] = PendingOption{Option: offered, Index: i}
	}
	for _, locked := range s.current.Locked {
		options[locked.Position] = PendingOption{Option: locked, Index: -1, Locked: true}
	}
	for i := range options {
		if options[i].Index < 0 {
			options[i].Why = s.ExplainStep(options[i].Step)
		}
	}
	return options
}

// View gives the status, the rank and the edges of each node of a tree.
func (s *Story) View(tree *content.Tree) []unlock.NodeView {
	views := tree.Graph.View(s, s.Taken)
	for i, view := range views {
		// The core knows no faults, so to it a leaf that fails under a “not” holds.
		if view.Status == unlock.Available && !s.Meets(tree.Nodes[i].Requires) {
			views[i].Status = unlock.Locked
		}
	}
	return views
}
