package explore

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file works out from the text alone which sequences may run inside which calls and offers.

type callGraph struct {
	// callers has, by sequence, the calls, offers and gathered arms that it may return to.
	callers [][]point
	// gatherable has the menus that each OpGathered may stand for, and gatherers the offers that may set each aside.
	gatherable map[point]gatherable
	gatherers  map[point][]point
	// jumps has, by sequence, those that may take its place on the stack.
	jumps    [][]int32
	recurses bool
}

// gatherable is what may come of an offer.
type gatherable struct {
	direct, inCalls []point // menus
	// varies is set unless it always sets the same menu aside, which has no offers.
	varies bool
}

// comesBack reports whether the site is a caller, at whose Next the play goes on when its target ends.
func (s *site) comesBack() bool {
	return s.Op == ir.OpCall || s.Op == ir.OpOffer || s.Op == ir.OpGathered && s.Next != nowhere
}

// breaksCapture reports whether the site aborts the chain inside a call with a capture.
func (s *site) breaksCapture() bool { return s.Pauses() || s.Op == ir.OpDo || s.Op == ir.OpGoto }

// eachLink visits each sequence that each call, jump, offer and gathered arm may lead to.
func (f *flow) eachLink(visit func(at point, to int32)) {
	for at := range point(len(f.sites)) {
		if s := &f.sites[at]; s.Target != nil && s.Op != ir.OpGoto {
			for _, to := range f.destinations(s.Target) {
				if to != nil {
					visit(at, int32(to.Index))
				}
			}
		}
	}
}

// findCalls notes where each sequence returns to, which calls are recursive, and what may run inside a capture.
func (f *flow) findCalls() {
	count := len(f.project.Sequences)
	f.callers, f.jumps = make([][]point, count), make([][]int32, count)
	links, direct := make([][]point, count), make([][]point, count)
	var captured []point
	f.eachLink(func(at point, to int32) {
		s := &f.sites[at]
		links[s.Sequence.Index] = append(links[s.Sequence.Index], point(to))
		if !s.comesBack() {
			f.jumps[s.Sequence.Index] = append(f.jumps[s.Sequence.Index], to)
		}
		if s.Captures {
			captured = append(captured, point(to))
		}
	})
	group := components(count, func(i int32) []point { return links[i] }, itself).of
	f.eachLink(func(at point, to int32) {
		s := &f.sites[at]
		s.recursive = s.recursive || s.comesBack() && group[to] == group[s.Sequence.Index]
		f.recurses = f.recurses || s.recursive
	})
	type outcome struct {
		next      point
		recursive bool
	}
	first := map[outcome]point{}
	f.eachLink(func(at point, to int32) {
		s := &f.sites[at]
		s.alike = at
		if key := (outcome{s.Next, s.recursive}); s.Op == ir.OpCall && s.Step.Into == nil && !s.Captures {
			first[key] = cmp.Or(first[key], at)
			s.alike = first[key]
		}
		if s.comesBack() {
			direct[to] = append(direct[to], s.alike)
		}
	})
	mayReturn := make([]bool, count)
	for i := range f.sites {
		for _, next := range []point{f.sites[i].Next, f.sites[i].Else} {
			if to := &f.sites[next]; to.Op == ir.OpReturn && f.sites[i].Op != ir.OpGoto && f.sites[i].Op != ir.OpJump {
				mayReturn[to.Sequence.Index] = true
			}
		}
	}
	for callee, calls := range direct {
		if calls == nil {
			continue
		}
		for _, last := range f.afterJumps(int32(callee)) {
			if mayReturn[last] {
				f.callers[last] = append(f.callers[last], calls...)
			}
		}
	}
	for i, calls := range f.callers {
		slices.Sort(calls)
		f.callers[i] = slices.Compact(calls)
	}
	f.markCaptured(breadthFirst(links, captured, nil))
}

// afterJumps gives some sequences, and all that they may jump to.
func (f *flow) afterJumps(sequences ...int32) []int32 {
	met := map[int32]bool{}
	for _, first := range sequences {
		met[first] = true
	}
	for i := 0; i < len(sequences); i++ {
		for _, next := range f.jumps[sequences[i]] {
			if !met[next] {
				met[next], sequences = true, append(sequences, next)
			}
		}
	}
	return sequences
}

// markCaptured gives a point to abort at to each step that a capture forbids, in the sequences that one may run.
// The offers of a hub's topics share that of their choose.
func (f *flow) markCaptured(distance []int32) {
	for at := range point(len(f.sites)) {
		s := &f.sites[at]
		if s.Step == nil {
			continue
		}
		s.captured = distance[s.Sequence.Index] < far && s.breaksCapture()
		s.cosmetic = s.cosmetic && (distance[s.Sequence.Index] == far || !f.sites[s.Next].breaksCapture())
		if !s.captured && (s.Op != ir.OpOffer || s.StartsStep) {
			continue
		}
		own, first := s.Instruction, f.sites[f.pointOfStep[s.Step]].Instruction
		if first.Fault == nowhere {
			first.Fault = point(len(f.sites))
			abort := &ir.Instruction{Op: ir.OpAbort, Step: own.Step, Sequence: own.Sequence}
			f.sites = append(f.sites, site{Instruction: abort})
		}
		own.Fault = first.Fault
	}
}

// findGatherable notes which menus each offer may set aside.
func (f *flow) findGatherable() {
	f.gatherable, f.gatherers = map[point]gatherable{}, map[point][]point{}
	for at := range point(len(f.sites)) {
		offer := &f.sites[at]
		if offer.Op != ir.OpOffer {
			continue
		}
		g := f.menusIn(offer.Target)
		g.varies = g.varies || offer.StartsStep && (offer.Step.When != nil || offer.Step.Once)
		f.gatherable[offer.Else] = g
		if g.varies {
			f.sites[f.sites[offer.Else].menu].varying++
		}
		for _, menu := range slices.Concat(g.direct, g.inCalls) {
			f.gatherers[menu] = append(f.gatherers[menu], at)
		}
	}
}

// menusIn finds the first menus that a target may come to with its callers kept.
func (f *flow) menusIn(target *content.Target) (g gatherable) {
	type place struct {
		at     point
		inCall bool
	}
	var queue []place
	met := map[place]bool{}
	add := func(inCall bool, points ...point) {
		for _, at := range points {
			if next := (place{at, inCall}); at != nowhere && !met[next] {
				met[next], queue = true, append(queue, next)
			}
		}
	}
	add(false, f.entriesOf(target)...)
	for i := 0; i < len(queue); i++ {
		switch at, inCall, s := queue[i].at, queue[i].inCall, &f.sites[queue[i].at]; {
		case s.Op == ir.OpMenu && inCall:
			g.inCalls = append(g.inCalls, at)
		case s.Op == ir.OpMenu:
			g.direct = append(g.direct, at)
		case s.Op == ir.OpGoto:
		case s.Op == ir.OpReturn:
			g.varies = g.varies || !inCall
		case s.Op == ir.OpGather:
			g.varies = true
			add(inCall, s.Else)
		case s.Op == ir.OpJump:
			add(inCall, f.entriesOf(s.Target)...)
		case s.Op == ir.OpCall:
			add(true, f.entriesOf(s.Target)...)
			add(inCall, s.Next)
		default:
			add(inCall, s.Next, s.Else)
			add(inCall, s.Arms...)
		}
	}
	g.varies = g.varies || len(g.direct) != 1 || g.inCalls != nil
	return g
}
