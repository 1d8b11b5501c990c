package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// findHeld lists the sequences that any variable can come to hold.
func (f *flow) findHeld() {
	seen, outside := map[*content.Sequence]bool{}, false
	hold := func(value expr.Value) {
		if sequence := f.project.Sequence(value.String()); value.Type() == expr.Sequence && !seen[sequence] {
			seen[sequence], f.held = true, append(f.held, sequence)
		}
	}
	for _, variable := range f.project.Variables {
		if variable.Ref.Type == expr.Sequence {
			hold(variable.Start)
			outside = outside || variable.External
		}
	}
	for i := range f.sites {
		if s := &f.sites[i]; s.does(content.VerbAsk) {
			outside = outside || s.step.Into.Ref.Type == expr.Sequence
		} else if s.does(content.VerbSet) && s.step.Set.Variable.Type == expr.Sequence {
			for part := range s.step.Set.Value.Walk() {
				hold(part.Value)
			}
		}
	}
	for i := 0; outside && i < len(f.project.Sequences); i++ {
		hold(expr.SequenceValue(f.project.Sequences[i].Name))
	}
}

// destinations gives the sequences that a target other than END may lead to. nil stands for a missing one.
func (f *flow) destinations(target *content.Target) []*content.Sequence {
	if target.Variable != nil {
		return f.held
	}
	return []*content.Sequence{target.Sequence}
}

func (f *flow) link() {
	links, routes, inner := make([][]point, len(f.sites)), make([][]point, len(f.sites)), make([][]point, len(f.sites))
	for i := range f.sites {
		s := &f.sites[i]
		links[i] = f.waysOn(point(i))
		if routes[i] = links[i]; s.kind == kindLeave {
			routes[i] = nil
		}
		if inner[i] = routes[i]; s.kind == kindJump && s.target.Call {
			routes[i], inner[i] = append(slices.Clip(links[i]), s.next), []point{s.next}
		} else if s.kind == kindJump {
			inner[i] = nil
		}
	}
	f.links, f.routes = newGraph(links), newGraph(routes)
	f.toLeave, f.fromStart = newGraph(inner).distancesTo(f.leave, nil), f.routes.distancesFrom([]point{idle}, nil)
}

// markRecursion also notes where each sequence returns to.
func (f *flow) markRecursion() {
	f.returns = make([][]point, len(f.enter))
	calls := make([][]point, len(f.enter))
	each := func(visit func(call *site, callee int)) {
		for i := range f.sites {
			if s := &f.sites[i]; s.kind == kindJump && s.target.Call {
				for _, callee := range f.destinations(s.target) {
					if callee != nil {
						visit(s, callee.Index)
					}
				}
			}
		}
	}
	each(func(call *site, callee int) {
		calls[call.sequence.Index] = append(calls[call.sequence.Index], point(callee))
		f.returns[callee] = append(f.returns[callee], call.next)
	})
	group := components(len(calls), func(i int32) []point { return calls[i] }, itself).of
	each(func(call *site, callee int) {
		call.recursive = call.recursive || group[callee] == group[call.sequence.Index]
	})
}

// findRunaways gives each loop that can go round with no pause a point to abort at.
func (f *flow) findRunaways() {
	loops := components(len(f.sites), func(i int32) []point {
		switch s := &f.sites[i]; {
		case s.kind == kindMenu:
			return []point{s.other}
		case s.kind == kindRest || s.mayPause():
			return nil
		}
		return f.waysOn(point(i))
	}, itself)
	runaways := map[int32]point{}
	for i, loop := range loops.of {
		if loops.cyclic[loop] && runaways[loop] == nowhere {
			runaways[loop] = f.add(site{kind: kindRunaway, sequence: f.sites[i].sequence})
		}
		f.sites[i].runaway = runaways[loop]
	}
}

// waysOn gives every point that can come straight after one.
func (f *flow) waysOn(at point) []point {
	s := &f.sites[at]
	ways := append([]point{s.next, s.other, s.fault, s.runaway}, s.arms...)
	for _, arm := range s.arms {
		ways = append(ways, f.sites[arm].fault)
	}
	switch {
	case at == idle:
		ways = append(ways, overrun)
	case at == over:
		for _, entry := range f.entries {
			ways = append(ways, f.enter[entry.Index])
		}
	case s.kind == kindFault || s.kind == kindRunaway || s.kind == kindJump && s.target.IsEnd():
		ways[0] = over
	case s.kind == kindLeave:
		ways = append(append(ways, over), f.returns[s.sequence.Index]...)
	case s.kind == kindJump:
		ways[0] = nowhere
		for _, sequence := range f.destinations(s.target) {
			if sequence != nil {
				ways = append(ways, f.enter[sequence.Index])
			}
		}
	}
	return slices.DeleteFunc(ways, func(p point) bool { return p == nowhere })
}

// field is the distance from each point to the nearest of some goals.
type field struct {
	*flow
	to []int32
}

func (f *flow) fieldOf(goals ...point) field { return field{f, f.routes.distancesTo(goals, nil)} }

// from gives the distance for a play at a point, inside some calls.
func (d field) from(at point, callers []*content.Step) int32 {
	outside := d.to[over]
	for _, caller := range callers {
		back := d.returnOf(caller)
		outside = min(d.to[back], d.toLeave[back]+outside)
	}
	return min(d.to[at], d.toLeave[at]+outside)
}
