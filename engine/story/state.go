package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// state is all that a play remembers but its place. It is indexed as the project's lists are.
type state struct {
	variables    []expr.Value
	keys         bits // whether each is held, and after that why: see reasons.go
	taken, spent bits
	nodes        []nodeState // empty in a play whose nodes have one rank and the same price each time
	sequences    []sequenceState
	varied       []int // how often each vary has run, and after that the decks: see deck.go
	turn         int
	seed         Seed
	lastLine     string   // as authored
	foreignKeys  []string // granted by the host, and unknown to the content; sorted
	// diceNames has, by sequence, the name that seeds dice which a load has carried over from another. Forks share it.
	diceNames   map[string]string
	forcedRolls []int64 // only ever added to and taken from, so forks share them
}

type sequenceState struct {
	visits, lastVisit int
	rolls             uint64
}

type bits []uint64

func newBits(n int) bits { return make(bits, (n+63)/64) }

func (b bits) has(i int) bool { return b[i/64]>>(i%64)&1 == 1 }

func (b bits) set(i int, on bool) {
	b[i/64] &^= 1 << (i % 64)
	if on {
		b[i/64] |= 1 << (i % 64)
	}
}

func freshState(program *Program, seed Seed) state {
	p := program.project
	s := state{
		variables: make([]expr.Value, len(p.Variables)),
		keys:      newBits(program.keyBits), taken: newBits(len(p.Nodes)), spent: newBits(len(p.Marks)),
		sequences: make([]sequenceState, len(p.Sequences)), varied: make([]int, program.variedSize), seed: seed,
	}
	for i, variable := range p.Variables {
		s.variables[i] = variable.Start
	}
	for i, key := range p.Keys {
		s.keys.set(i, key.Held)
		s.keys.set(program.grantedBit(key), key.Held)
	}
	if program.hasEconomy {
		s.nodes = make([]nodeState, len(p.Nodes))
	}
	return s
}

func (s *state) clone() state { return s.copyOver(&state{}) }

// copyOver gives a copy that uses the memory of a state which is no longer needed.
func (s *state) copyOver(old *state) state {
	c := *s
	c.variables, c.sequences = refill(old.variables, s.variables), refill(old.sequences, s.sequences)
	c.varied, c.keys = refill(old.varied, s.varied), refill(old.keys, s.keys)
	c.taken, c.spent = refill(old.taken, s.taken), refill(old.spent, s.spent)
	c.nodes = refill(old.nodes, s.nodes)
	c.foreignKeys, c.forcedRolls = refill(old.foreignKeys, s.foreignKeys), slices.Clip(s.forcedRolls)
	return c
}

func refill[S ~[]E, E any](old, from S) S { return append(old[:0], from...) }

// Turn counts the choices made so far.
func (s *Story) Turn() int { return s.turn }

// Value gives a variable's value, or false if there is no such variable.
func (s *Story) Value(name string) (expr.Value, bool) {
	if variable := s.program.project.Variable(name); variable != nil {
		return s.variables[variable.Index], true
	}
	return expr.Value{}, false
}

// Holds reports whether a key, stored or computed, is held.
func (s *Story) Holds(name string) bool {
	if key := s.program.project.Key(name); key != nil {
		return s.Has(key.Ref)
	}
	_, held := slices.BinarySearch(s.foreignKeys, expr.Normalize(name))
	return held
}

// Taken reports whether a node has been taken.
func (s *Story) Taken(id string) bool {
	node := s.program.project.Node(id)
	return node != nil && s.taken.has(node.Index)
}

// isSpent reports whether a step or an option has once, and has been used.
func (s *Story) isSpent(step *content.Step) bool { return step.Once && s.spent.has(int(step.Mark)) }

func (s *Story) spend(step *content.Step) {
	if step.Once {
		s.spent.set(int(step.Mark), true)
	}
}

func (s *Story) setVariable(slot int, value expr.Value) {
	if slot >= len(s.variables) {
		s.setParam(slot, value)
		return
	}
	variable, before := s.program.project.Variables[slot], s.variables[slot]
	s.variables[slot], _ = value.As(variable.Ref.Type)
	s.wrote(expr.OpVariable, variable.Name, before, s.variables[slot])
}

func (s *Story) setKey(key *content.Key, held bool) {
	before := s.keys.has(key.Index)
	s.keys.set(key.Index, held)
	s.wrote(expr.OpKey, key.Name, expr.BoolValue(before), expr.BoolValue(held))
}

func (s *Story) setForeignKey(name string, held bool) {
	switch i, before := slices.BinarySearch(s.foreignKeys, name); {
	case held && !before:
		s.foreignKeys = slices.Insert(s.foreignKeys, i, name)
	case before && !held:
		s.foreignKeys = slices.Delete(s.foreignKeys, i, i+1)
	default:
		return
	}
	s.wrote(expr.OpKey, name, expr.BoolValue(!held), expr.BoolValue(held))
}

func (s *Story) wrote(op expr.Op, name string, before, after expr.Value) {
	s.memo.forget()
	if s.Observer.Wrote != nil {
		s.Observer.Wrote(Write{op, name, before, after, s.running})
	}
}
