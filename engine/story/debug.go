package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
)

// Debug is the state of a play, for display. Its lists are in the order of the content.
type Debug struct {
	Status Status
	// AtTurnBoundary says that the host may change the state.
	AtTurnBoundary bool
	Turn           int
	// Stack ends with the place that the play is at.
	Stack     []playview.Place
	Variables []playview.Variable
	Stats     []StatExplanation
	Keys      []playview.Key
	Taken     []*content.Node
	Visits    []playview.Visit
	// Options has every option of the pending choose, offered or not.
	Options     []PendingOption
	Seed        Seed
	ForcedRolls []int64
}

// PendingOption is an option of the pending choose.
type PendingOption struct {
	Option
	// Index is its place among the offered options, or -1.
	Index int
	// Locked tells an option that is shown but not offered from one that is hidden.
	Locked bool
	// Withheld says in a word or two why one is not offered, and Why explains that.
	Withheld string
	Why      *Explanation
}

// Debug describes the play as it is now.
func (s *Story) Debug() Debug {
	project := s.program.project
	d := Debug{
		Status: s.status, AtTurnBoundary: s.status.isTurnBoundary(), Turn: s.turn,
		Stack: s.env().Stack(), Options: s.PendingOptions(), Seed: s.seed, ForcedRolls: slices.Clone(s.forcedRolls),
	}
	for i, variable := range project.Variables {
		d.Variables = append(d.Variables, playview.Variable{Variable: variable, Value: s.variables[i]})
	}
	for _, stat := range project.Stats {
		d.Stats = append(d.Stats, s.ExplainStat(stat))
	}
	for _, key := range project.Keys {
		d.Keys = append(d.Keys, playview.Key{Name: key.Name, Key: key, Held: s.Has(key.Ref)})
	}
	for _, name := range s.foreignKeys {
		d.Keys = append(d.Keys, playview.Key{Name: name, Held: true})
	}
	for i, node := range project.Nodes {
		if s.taken.has(i) {
			d.Taken = append(d.Taken, node)
		}
	}
	for i, visited := range s.sequences {
		if visited.visits > 0 {
			d.Visits = append(d.Visits, playview.Visit{
				Sequence: project.Sequences[i], Count: visited.visits, LastTurn: visited.lastVisit,
				Rolls: visited.rolls,
			})
		}
	}
	return d
}

// PendingOptions gives every option of the pending choose, and why each that is not offered is not.
func (s *Story) PendingOptions() []PendingOption {
	if s.status != Choosing {
		return nil
	}
	var options []PendingOption
	for from, arm := range s.arms(&s.frame) {
		if pick := s.program.at(arm); pick.Op == ir.OpPick {
			text, marks := expr.Styled(pick.Step.Text.Source)
			option := Option{pick.Step, text, marks, len(options), arm, from}
			options = append(options, PendingOption{Option: option, Index: -1})
		}
	}
	for i, offered := range s.current.Options {
		options[offered.Position] = PendingOption{Option: offered, Index: i}
	}
	for _, locked := range s.current.Locked {
		options[locked.Position] = PendingOption{Option: locked, Index: -1, Locked: true}
	}
	for i := range options {
		if options[i].Index < 0 {
			s.within(options[i].from, func() { s.explainWithheld(&options[i]) })
		}
	}
	return options
}

func (s *Story) explainWithheld(option *PendingOption) {
	option.Why, option.Withheld = s.ExplainStep(option.Step), "hidden"
	if option.Locked {
		option.Withheld = "locked"
	} else if s.isSpent(option.Step) {
		option.Withheld = "used up"
	}
}

// View gives the status, the rank and the edges of each node of a tree.
func (s *Story) View(tree *content.Tree) []unlock.NodeView {
	views := tree.Graph.View(s, s.Taken)
	for i, view := range views {
		// The core knows no faults, so to it a leaf that fails under a “not” holds.
		if view.Status == unlock.Available && !s.env().Meets(tree.Nodes[i].Requires) {
			views[i].Status = unlock.Locked
		}
	}
	return views
}
