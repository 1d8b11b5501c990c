package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// backwardAnalysis works out from which states of a finished model a chain can still end.
type backwardAnalysis struct {
	*model
	predecessors [][]edge // the edges, reversed
	cannotEnd    []bool   // no path leads to an end
}

func (m *model) analyzeBackward() *backwardAnalysis {
	a := &backwardAnalysis{model: m, predecessors: make([][]edge, len(m.states))}
	for from := range m.states {
		for _, e := range m.states[from].edges {
			a.predecessors[e.to] = append(a.predecessors[e.to], edge{int32(from), e.undecided, e.kind})
		}
	}
	a.cannotEnd = a.cannotReach(func(s *state) bool { return s.at == over }, 0)
	return a
}

// cannotReach marks the states with no path to a goal, without edges of one kind.
func (a *backwardAnalysis) cannotReach(goal func(*state) bool, excluded edgeKind) []bool {
	cannot := make([]bool, len(a.states))
	var queue []int32
	for i := range a.states {
		cannot[i] = !goal(&a.states[i])
		if !cannot[i] {
			queue = append(queue, int32(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, e := range a.predecessors[queue[i]] {
			if cannot[e.to] && e.kind&excluded == 0 {
				cannot[e.to] = false
				queue = append(queue, e.to)
			}
		}
	}
	return cannot
}

// maxPasses bounds the passes that find out which spending edges help.
const maxPasses = 16

// canForce marks the states from which the player can reach an end or one of some goals, whichever way each undecided
// branch goes. If ctx ends it marks none, which claims nothing.
func (a *backwardAnalysis) canForce(ctx context.Context, goals []int32) []bool {
	goals = slices.Clone(goals)
	// A play that never pauses again ends, if only at a limit.
	for i, never := range a.cannotReach(func(s *state) bool { return s.pauses }, input) {
		if never && a.states[i].at != idle {
			goals = append(goals, int32(i))
		}
	}
	// A once is spent only once, so it is progress to spend one and stay among the winning states.
	won := slices.Repeat([]bool{true}, len(a.states))
	for range maxPasses {
		if ctx.Err() != nil {
			return make([]bool, len(a.states))
		}
		before := won
		won = a.attractor(goals, before)
		if slices.Equal(won, before) {
			return won
		}
	}
	return a.attractor(goals, make([]bool, len(a.states)))
}

// orCannotEnd also marks the states that cannot end, since nothing is left to find out about them.
func (a *backwardAnalysis) orCannotEnd(won []bool) []bool {
	for i, cannotEnd := range a.cannotEnd {
		won[i] = won[i] || cannotEnd
	}
	return won
}

// attractor solves a reachability game. A state is won if a sure edge leads to a won state, or all its usual edges
// do.
func (a *backwardAnalysis) attractor(goals []int32, afterSpending []bool) []bool {
	won, waiting := make([]bool, len(a.states)), make([]int32, len(a.states))
	var queue []int32
	win := func(number int32) {
		if !won[number] {
			won[number] = true
			queue = append(queue, number)
		}
	}
	helped := func(e edge, to int32) bool { return e.kind&spends != 0 && afterSpending[to] }
	for _, goal := range goals {
		win(goal)
	}
	for i := range a.states {
		for _, e := range a.states[i].edges {
			if e.kind&usual != 0 && !helped(e, e.to) {
				waiting[i]++
			}
		}
		if waiting[i] == 0 {
			win(int32(i))
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, e := range a.predecessors[queue[i]] {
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

// trapRegions gives, for each trap, its pauses that cannot end. A trap is a strongly connected component that no edge
// leaves, together with the others that share a pause with it.
func (a *backwardAnalysis) trapRegions() (trapRegions [][]int32) {
	parts := components(len(a.states), a.edgesOf, func(e edge) int32 { return e.to })
	leaks := make([]bool, len(parts.cyclic))
	for i, part := range parts.of {
		leaks[part] = leaks[part] || !a.cannotEnd[i] ||
			slices.ContainsFunc(a.states[i].edges, func(e edge) bool { return parts.of[e.to] != part })
	}
	owner, shared := map[position]int32{}, make([][]point, len(leaks))
	for i, part := range parts.of {
		if s := &a.states[i]; s.pauses && !leaks[part] {
			if other, has := owner[s.position]; has && other != part {
				shared[part], shared[other] = append(shared[part], point(other)), append(shared[other], point(part))
			}
			owner[s.position] = part
		}
	}
	merged := components(len(shared), func(i int32) []point { return shared[i] }, itself).of
	numbers := map[int32]int{}
	for i := range a.states {
		if part, has := owner[a.states[i].position]; has && a.cannotEnd[i] && a.states[i].pauses {
			if _, known := numbers[merged[part]]; !known {
				numbers[merged[part]] = len(trapRegions)
				trapRegions = append(trapRegions, nil)
			}
			trapRegions[numbers[merged[part]]] = append(trapRegions[numbers[merged[part]]], int32(i))
		}
	}
	return trapRegions
}

// refineGame refines an abstraction where it leaves states that are not won, and on the way to traps that were missed.
// It reports whether there is a finer one.
func (a *backwardAnalysis) refineGame(ctx context.Context, on *abstraction, won []bool, missed []int32) bool {
	exits, others := a.undecidedAmong(won)
	// A take is seldom the way out, unless for a tracked key, and it leads to every node that shares a resource.
	isTracked := func(key *content.Key) bool { return a.keeps(a.cellOf(ir.Key, key.Index)) }
	likely := slices.DeleteFunc(slices.Clone(exits), func(at point) bool {
		if s := &a.sites[at]; s.Op == ir.OpTake || s.Op == ir.OpHostTake {
			return !slices.ContainsFunc(s.Take.Node.Grants, isTracked)
		}
		return a.sites[at].isByHost()
	})
	for i := range int32(len(a.states)) {
		if a.hasForgotten(i) && (!won[i] || a.cannotEnd[i]) && on.keepCalls() {
			return true
		}
	}
	for _, trap := range missed {
		if a.refute(ctx, on, trap) || a.refine(on, a.undecidedOnPathTo(trap)) {
			return true
		}
	}
	return a.makeExact(on, exits) || a.refine(on, likely) || a.makeExact(on, others) ||
		len(on.coarse) > 0 && on.raisePrecision() || a.refine(on, exits) ||
		a.refine(on, append(others, a.undecidedOnPathsToLoss(won)...)) ||
		a.refine(on, a.undecidedInRunaways()) || on.raisePrecision()
}

// undecidedAmong gives the undecided branches that keep some pauses from being won: first those on an edge into a
// state that is, then the others.
func (a *backwardAnalysis) undecidedAmong(won []bool) (exits, others []point) {
	var queue []int32
	met := newBitset(len(a.states))
	for i := range a.states {
		if s := &a.states[i]; (s.pauses || s.first.to < 0) && !won[i] && met.add(point(i)) {
			queue = append(queue, int32(i))
		}
	}
	isExit, isOther := newBitset(len(a.sites)), newBitset(len(a.sites))
	for i := 0; i < len(queue); i++ {
		for _, e := range a.states[queue[i]].edges {
			if !won[e.to] && met.add(point(e.to)) {
				queue = append(queue, e.to)
			}
			switch {
			case e.undecided == nowhere:
			case won[e.to] && isExit.add(e.undecided):
				exits = append(exits, e.undecided)
			case !won[e.to] && isOther.add(e.undecided):
				others = append(others, e.undecided)
			}
		}
	}
	return exits, others
}

func (a *backwardAnalysis) allPauses(won []bool, among func(*state) bool) bool {
	for i := range a.states {
		if s := &a.states[i]; s.pauses && !won[i] && among(s) {
			return false
		}
	}
	return true
}

func (a *backwardAnalysis) undecidedOnPathsToLoss(won []bool) (undecidedPoints []point) {
	walked := make([]bool, len(a.states))
	for i := range a.states {
		for number := int32(i); a.states[i].pauses && !won[i] && number >= 0 &&
			!walked[number]; number = a.states[number].first.to {
			walked[number] = true
			undecidedPoints = append(undecidedPoints, a.states[number].first.undecided)
		}
	}
	return undecidedPoints
}
