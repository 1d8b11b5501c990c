package ink

// This file hands temporary variables on from one sequence of a flow to the next, since each has params of its own.

import "slices"

// sharesLocals reports whether a step's target sees the temporary variables of the step's own flow.
func (s *step) sharesLocals(to *sequence) bool {
	return to.flow == s.sequence.flow && s.op != opTunnel && (s.op != opCall || to.isText)
}

func (s *step) gives(local slot) bool {
	return slices.ContainsFunc(s.with, func(a argument) bool { return a.slot == local })
}

// passLocals finds the locals that are live at each step, and adds them to the jumps within their flow.
func (e *emitter) passLocals(graph []*step) {
	reads := slices.DeleteFunc(slices.Clone(graph), func(s *step) bool { return s.op != opRead || !s.slot.isLocal() })
	for _, s := range reads {
		s.live = []slot{s.slot}
	}
	before := map[*step][]*step{}
	for _, s := range graph {
		if len(s.sequence.flow.locals) == 0 {
			continue
		}
		for _, next := range s.next {
			before[next] = append(before[next], s)
		}
		for _, to := range s.to {
			if s.sharesLocals(to) {
				before[to.entry] = append(before[to.entry], s)
			}
		}
	}
	spread(reads, func(s *step, again func(*step)) {
		for _, earlier := range before[s] {
			for _, local := range s.live {
				isSet := earlier.op != opRead && earlier.slot == local && earlier.when == ""
				if s == s.sequence.entry {
					isSet = earlier.gives(local) || local.variable.isParamOf(s.sequence)
				}
				if !isSet && !slices.Contains(earlier.live, local) {
					earlier.live = append(earlier.live, local)
					again(earlier)
				}
			}
		}
	})
	for _, s := range graph {
		for _, to := range s.to {
			e.passLive(s, to)
		}
	}
}

// isParamOf reports whether each way into a sequence gives a value for the variable.
func (v *variable) isParamOf(s *sequence) bool {
	return s == v.flow.sequence && slices.Contains(v.flow.params, v)
}

func (e *emitter) passLive(s *step, to *sequence) {
	for _, local := range to.entry.live {
		switch v := local.variable; {
		case s.gives(local) || v.isParamOf(to):
		case s.sharesLocals(to):
			s.with = append(s.with, argument{local, local.term()})
		case s.op == opJump && to != to.flow.sequence && v.promoted == nil && !v.isRef:
			v.promoted = helper(v.flow.Name+"_"+v.name, v.at, term{},
				"A temporary variable of "+v.flow.path+", which other knots divert into.")
			e.learned = true
		}
	}
}
