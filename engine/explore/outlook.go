package explore

import (
	"context"
	"slices"
)

// outlook is a finished model, read backward.
type outlook struct {
	*model
	behind [][]edge // each turned round
	doomed []bool   // no path leads to an end
}

func (m *model) outlook() *outlook {
	o := &outlook{model: m, behind: make([][]edge, len(m.states))}
	for from := range m.states {
		for _, e := range m.states[from].edges {
			o.behind[e.to] = append(o.behind[e.to], edge{int32(from), e.doubt, e.kind})
		}
	}
	o.doomed = o.cannotGet(func(s *state) bool { return s.at == over }, 0)
	return o
}

// cannotGet marks the states with no path to a goal, without edges of one kind.
func (o *outlook) cannotGet(goal func(*state) bool, barred edgeKind) []bool {
	cannot := make([]bool, len(o.states))
	var queue []int32
	for i := range o.states {
		if cannot[i] = !goal(&o.states[i]); !cannot[i] {
			queue = append(queue, int32(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, e := range o.behind[queue[i]] {
			if cannot[e.to] && e.kind&barred == 0 {
				cannot[e.to], queue = false, append(queue, e.to)
			}
		}
	}
	return cannot
}

// mostPasses bounds the passes that find out which spending edges help.
const mostPasses = 16

// canForce marks the states from which the player can surely get to an end or to
// one of some goals, however the doubts fall. If ctx ends it marks none, which claims nothing.
func (o *outlook) canForce(ctx context.Context, goals []int32) []bool {
	goals = slices.Clone(goals)
	// A play that never pauses again ends, if only at a limit.
	for i, never := range o.cannotGet(func(s *state) bool { return s.pauses }, input) {
		if never && o.states[i].at != idle {
			goals = append(goals, int32(i))
		}
	}
	// A once is spent only once, so it is progress to spend one and stay among the winning states.
	won := slices.Repeat([]bool{true}, len(o.states))
	for range mostPasses {
		if ctx.Err() != nil {
			return make([]bool, len(o.states))
		}
		before := won
		if won = o.attract(goals, before); slices.Equal(won, before) {
			return won
		}
	}
	return o.attract(goals, make([]bool, len(o.states)))
}

// attract wins a state by a sure edge to one that is won, or if all its usual edges are such.
func (o *outlook) attract(goals []int32, afterSpending []bool) []bool {
	won, waiting := make([]bool, len(o.states)), make([]int32, len(o.states))
	var queue []int32
	win := func(number int32) {
		if !won[number] {
			won[number], queue = true, append(queue, number)
		}
	}
	helped := func(e edge, to int32) bool { return e.kind&spends != 0 && afterSpending[to] }
	for _, goal := range goals {
		win(goal)
	}
	for i := range o.states {
		for _, e := range o.states[i].edges {
			if e.kind&usual != 0 && !helped(e, e.to) {
				waiting[i]++
			}
		}
		if waiting[i] == 0 {
			win(int32(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, e := range o.behind[queue[i]] {
			if e.kind&usual != 0 && !helped(e, queue[i]) {
				waiting[e.to]--
			}
			if waiting[e.to] == 0 || e.kind&sure != 0 {
				win(e.to)
			}
		}
	}
	return won
}

// pits gives the doomed pauses of each trap. A trap is a circle of states that
// nothing leaves, together with the others that share a pause with it.
func (o *outlook) pits() (pits [][]int32) {
	parts := components(len(o.states), o.edgesOf, func(e edge) int32 { return e.to })
	leaks := make([]bool, len(parts.cyclic))
	for i, part := range parts.of {
		leaks[part] = leaks[part] || !o.doomed[i] || slices.ContainsFunc(o.states[i].edges, func(e edge) bool { return parts.of[e.to] != part })
	}
	owner, shared := map[position]int32{}, make([][]point, len(leaks))
	for i, part := range parts.of {
		if s := &o.states[i]; s.pauses && !leaks[part] {
			if other, has := owner[s.position]; has && other != part {
				shared[part], shared[other] = append(shared[part], point(other)), append(shared[other], point(part))
			}
			owner[s.position] = part
		}
	}
	merged := components(len(shared), func(i int32) []point { return shared[i] }, itself).of
	numbers := map[int32]int{}
	for i := range o.states {
		if part, has := owner[o.states[i].position]; has && o.doomed[i] && o.states[i].pauses {
			if _, known := numbers[merged[part]]; !known {
				numbers[merged[part]], pits = len(pits), append(pits, nil)
			}
			pits[numbers[merged[part]]] = append(pits[numbers[merged[part]]], int32(i))
		}
	}
	return pits
}

// doubtsAmong gives the doubts that keep some states from being won: first those
// on an edge into a state that is, then the others.
func (o *outlook) doubtsAmong(won []bool) (exits, others []point) {
	for i := range o.states {
		for _, e := range o.states[i].edges {
			switch {
			case e.doubt == nowhere:
			case !won[i] && won[e.to]:
				exits = append(exits, e.doubt)
			case !won[i]:
				others = append(others, e.doubt)
			}
		}
	}
	return exits, others
}

func (o *outlook) allPauses(won []bool, among func(*state) bool) bool {
	for i := range o.states {
		if s := &o.states[i]; s.pauses && !won[i] && among(s) {
			return false
		}
	}
	return true
}

func (o *outlook) doubtsOnWayToLoss(won []bool) (doubts []point) {
	walked := make([]bool, len(o.states))
	for i := range o.states {
		for number := int32(i); o.states[i].pauses && !won[i] && number > 0 && !walked[number]; number = o.states[number].first.to {
			walked[number], doubts = true, append(doubts, o.states[number].first.doubt)
		}
	}
	return doubts
}
