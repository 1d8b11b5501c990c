package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// Snapshot is the state of a play by names. Its lists are sorted.
type Snapshot struct {
	Status Status `json:"status"`
	Turn   int    `json:"turn"`
	// Stack lists named sequences, outermost first. A step counts among the sequence's own, not nested ones.
	Stack     []sequence.Position   `json:"stack"`
	Variables map[string]expr.Value `json:"variables"`
	// Params has those of the innermost call of each sequence on the stack, by the sequence's name.
	Params map[string]map[string]expr.Value `json:"params,omitempty"`
	Keys   []string                         `json:"keys"` // stored ones
	Taken  []string                         `json:"taken"`
	// Ranks counts the takes of each taken node that has several ranks.
	Ranks map[string]int `json:"ranks,omitempty"`
	// Stats has those that can be worked out. A load works them out afresh.
	Stats     map[string]expr.Value `json:"stats,omitempty"`
	Visits    map[string]int        `json:"visits"`
	LastVisit map[string]int        `json:"last_visit"`
	// Spent are the once marks: each an id, or a sequence and a text.
	Spent []string `json:"spent"`
}

// Snapshot describes the state as it is now, with floats as they are printed.
func (s *Story) Snapshot() Snapshot {
	snap := s.exactSnapshot()
	snap.roundFloats()
	return snap
}

func (snap *Snapshot) roundFloats() {
	roundFloats(snap.Variables)
	for _, params := range snap.Params {
		roundFloats(params)
	}
}

func roundFloats(variables map[string]expr.Value) {
	for name, value := range variables {
		if value.Type() == expr.Float {
			variables[name] = value.Rounded()
		}
	}
}

// exactSnapshot keeps every digit of a float, so that a loaded play goes on as the saved one would have.
func (s *Story) exactSnapshot() Snapshot {
	project, visited := s.program.project, 0
	for _, state := range s.sequences {
		visited += min(1, state.visits)
	}
	snap := Snapshot{
		Status: s.status, Turn: s.turn, Stack: []sequence.Position{},
		Variables: make(map[string]expr.Value, len(s.variables)),
		Visits:    make(map[string]int, visited), LastVisit: make(map[string]int, visited),
		Keys:  namesIn(s.keys, project.Keys, func(k *content.Key) string { return k.Name }),
		Taken: namesIn(s.taken, project.Nodes, func(n *content.Node) string { return n.ID }),
		Spent: namesIn(s.spent, project.Marks, func(step *content.Step) string {
			return s.program.refs.To(step).String()
		}),
	}
	snap.Keys = append(snap.Keys, s.foreignKeys...)
	slices.Sort(snap.Keys)
	for _, place := range s.env().Stack() {
		step := len(place.Sequence.Steps)
		if place.Step != nil {
			step = int(place.Step.Top)
		}
		snap.Stack = append(snap.Stack, sequence.Position{Sequence: place.Sequence.Name, Step: step})
	}
	for _, f := range slices.Backward(s.frames()) {
		if named := s.program.at(f.pc).Sequence; named.Params != nil && snap.Params[named.Name] == nil {
			put(&snap.Params, named.Name, f.params.byName(named))
		}
	}
	for i, variable := range project.Variables {
		snap.Variables[variable.Name] = s.variables[i]
	}
	for i, node := range s.nodes {
		if node.rank > 0 && project.Nodes[i].Ranks > 1 {
			put(&snap.Ranks, project.Nodes[i].ID, node.rank)
		}
	}
	for _, stat := range project.Stats {
		if value, err := s.env().Number(stat.Ref); err == nil {
			put(&snap.Stats, stat.Name, value.Rounded())
		}
	}
	for i, visited := range s.sequences {
		if name := project.Sequences[i].Name; visited.visits > 0 {
			snap.Visits[name], snap.LastVisit[name] = visited.visits, visited.lastVisit
		}
	}
	return snap
}

func namesIn[T any](set bits, all []T, name func(T) string) []string {
	names := []string{}
	for i, item := range all {
		if set.has(i) {
			names = append(names, name(item))
		}
	}
	slices.Sort(names)
	return names
}

// frames gives the sequences under way, outermost first.
func (s *Story) frames() []frame {
	if s.program.at(s.pc).Op == ir.OpWait {
		return nil
	}
	return append(slices.Clip(s.callers), s.frame)
}

// stack gives the instruction that each of them is at.
func (s *Story) stack() (stack []*ir.Instruction) {
	for _, f := range s.frames() {
		stack = append(stack, s.program.at(f.pc))
	}
	return stack
}
