package ink

// This file links the steps into a control flow graph, and finds out in which modes each may run.

import "slices"

// link gives all the steps, with each sequence's entry and exit, and each menu's opShow.
func (e *emitter) link() (graph []*step) {
	for _, s := range e.sequences {
		s.entry, s.exit = &step{at: s.at}, &step{op: opStop, at: s.at}
		s.entry.next = []*step{linkSteps(s.steps, s.exit)}
		add := func(step *step) { step.sequence, graph = s, append(graph, step) }
		add(s.entry)
		walk(s.steps, add)
		add(s.exit)
	}
	return graph
}

// linkSteps gives the first of the steps, or after if there is none.
func linkSteps(steps []*step, after *step) *step {
	for _, s := range slices.Backward(steps) {
		switch {
		case s.op == opIf && s.code == yes.code && !s.once:
			s.next = []*step{linkSteps(s.body, after)}
			linkSteps(s.other, after)
		case s.op == opIf:
			s.next = []*step{linkSteps(s.body, after), linkSteps(s.other, after)}
		case s.op == opVary:
			for i := range s.body {
				s.next = append(s.next, linkSteps(s.body[i:i+1], after))
			}
		case s.op == opMenu:
			linkMenu(s, after)
		case !s.leaves():
			s.next = []*step{after}
		}
		after = s
	}
	return after
}

func linkMenu(menu, after *step) {
	show := &step{op: opShow, at: menu.at, onGathered: menu.onGathered}
	var gathering []*step
	for _, entry := range menu.body {
		if entry.op == opOption || entry.op == opOtherwise {
			entry.next, show.next = []*step{linkSteps(entry.body, after)}, append(show.next, entry)
		} else {
			gathering = append(gathering, entry)
		}
	}
	if !menu.waits {
		show.next = append(show.next, after)
	}
	menu.next, menu.other = []*step{linkSteps(gathering, show)}, []*step{show}
}

// reachable gives a sequence, and those that it leads to by the steps that pass a test.
func reachable(from *sequence, follows func(*step) bool) []*sequence {
	found, seen := []*sequence{from}, map[*sequence]bool{from: true}
	for i := 0; i < len(found); i++ {
		walk(found[i].steps, func(s *step) {
			for _, to := range s.to {
				if !seen[to] && follows(s) {
					seen[to], found = true, append(found, to)
				}
			}
		})
	}
	return found
}

// spread visits steps until no visit asks for more.
func spread(work []*step, visit func(s *step, again func(*step))) {
	for len(work) > 0 {
		s := work[len(work)-1]
		work = work[:len(work)-1]
		visit(s, func(next *step) { work = append(work, next) })
	}
}

// modes is a set of what may be under way when a step runs. It decides what a divert and a DONE become.
type modes uint8

const (
	atTop    modes = 1 << iota // nothing
	inTunnel                   // a tunnel
	// A thread runs, and its choices are being gathered for a menu at the top, or in a tunnel.
	gatheringAtTop
	gatheringForTunnel
	inTunnelOfThread // a thread that is being gathered has called a tunnel

	gathering = gatheringAtTop | gatheringForTunnel | inTunnelOfThread
)

// mapped gives the first of two modes for each that is at the top, and the second for each in a tunnel.
func (m modes) mapped(top, tunnel modes) (mapped modes) {
	if m&(atTop|gatheringAtTop) != 0 {
		mapped |= top
	}
	if m&^(atTop|gatheringAtTop) != 0 {
		mapped |= tunnel
	}
	return mapped
}

func (m modes) afterChoice() modes { return m.mapped(atTop, inTunnel) }

// entering gives the modes in which a step's target runs.
func (s *step) entering() modes {
	if s.op == opOffer || s.op == opThread {
		return s.modes.mapped(gatheringAtTop, gatheringForTunnel)
	}
	if s.op == opTunnel {
		return (s.modes&^gathering).mapped(inTunnel, inTunnel) |
			(s.modes&gathering).mapped(inTunnelOfThread, inTunnelOfThread)
	}
	return s.modes
}

// passing gives the modes in which the step after a step runs.
func (s *step) passing(next *step) modes {
	mayPause := func(to *sequence) bool { return to.flow.mayOffer }
	switch {
	case next.op == opOption || next.op == opOtherwise:
		return s.modes.afterChoice()
	case s.op == opShow:
		return s.modes &^ gathering
	case s.op == opTunnel && slices.ContainsFunc(s.to, mayPause):
		return s.modes | s.modes.afterChoice()
	}
	return s.modes
}

func (e *emitter) findModes(graph []*step) {
	for _, s := range e.sequences {
		if s.entry.modes != 0 || s.isFunction() {
			continue
		}
		s.entry.modes = atTop // the story's start, or a knot that only the game can start
		spread([]*step{s.entry}, func(s *step, again func(*step)) {
			reach := func(next *step, m modes) {
				if m&^next.modes != 0 {
					next.modes |= m
					again(next)
				}
			}
			for _, to := range s.to {
				reach(to.entry, s.entering())
			}
			for _, next := range s.next {
				reach(next, s.passing(next))
			}
		})
	}
	tunnels := map[*sequence]bool{}
	for _, s := range graph {
		if s.modes&gathering != 0 {
			e.noteGathering(s)
		}
		for _, to := range s.to {
			if s.op == opTunnel && len(e.onwards) > 0 && !tunnels[to] {
				tunnels[to] = true
				e.findOnwards(to)
			}
		}
	}
}

// noteGathering learns from a step that may run while a menu is being gathered.
func (e *emitter) noteGathering(s *step) {
	if v := s.slot.variable; v != nil && v.flow == nil && s.op != opRead {
		e.learn(&v.isWrittenWhileGathering)
	}
	if l := e.byPath[s.sequence.name]; s == s.sequence.entry && l != nil && (l.isTested || l.isCounted || l.isTimed) {
		e.learn(&l.isEnteredWhileGathering)
	}
	isEnd := (s.op == opDone || s.op == opStop) && !s.sequence.isFunction()
	switch {
	case s.op == opShow:
		s.onGathered()
	case isEnd && s.modes&inTunnelOfThread != 0:
		e.lose(s.at, "This ends a thread from inside a tunnel. Here it only leaves the tunnel.")
	case s.op == opDone && s.modes&inTunnel != 0:
		e.lose(s.at, "This DONE may end a thread, or the story from inside a tunnel. Here it only leaves the tunnel.")
	case s.op == opReturn && !s.sequence.isFunction() && s.modes&gatheringForTunnel != 0:
		e.lose(s.at, "This leaves a tunnel while choices are waiting. Here the story shows them first.")
	}
}

// staysInTunnel reports whether a step leads to a sequence from which a “->->” leaves the same tunnel.
func staysInTunnel(s *step) bool { return s.op == opJump || s.op == opOffer }

func (e *emitter) findOnwards(tunnel *sequence) {
	for _, s := range reachable(tunnel, staysInTunnel) {
		walk(s.steps, func(s *step) {
			if s.onward != nil {
				learnAll(e, &tunnel.onwards, []*onward{s.onward})
			}
		})
	}
}
