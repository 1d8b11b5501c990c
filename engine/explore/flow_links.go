package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file gives the flow its edges, those of calls, returns and jumps through variables included.

// findDynamicTargets lists the sequences that any variable can come to hold.
func (f *flow) findDynamicTargets() {
	seen, outside := map[*content.Sequence]bool{}, false
	hold := func(value expr.Value) {
		if sequence := f.project.Sequence(value.String()); value.Type() == expr.Sequence && !seen[sequence] {
			seen[sequence] = true
			f.dynamicTargets = append(f.dynamicTargets, sequence)
		}
	}
	holdAll := func(whole *expr.Node) {
		for part := range whole.Walk() {
			hold(part.Value)
		}
	}
	params := map[string]*content.Variable{} // one of that type for each name, since a variable's target may have any
	for _, variable := range slices.Concat(f.project.Variables, f.project.Params) {
		if variable.Ref.Type == expr.Sequence {
			hold(variable.Start)
			outside, params[variable.Name] = outside || variable.External, variable
		}
	}
	for i := 0; i < len(f.sites) && len(params) > 0; i++ {
		switch s := &f.sites[i]; {
		case s.Op == ir.OpAsk:
			outside = outside || s.Step.Into.Ref.Type == expr.Sequence
		case s.Op == ir.OpSet && s.Step.Set.Value.Type == expr.Sequence:
			holdAll(s.Step.Set.Value)
		case s.Op == ir.OpResult && s.Step.Result.Expr.Type == expr.Sequence:
			holdAll(s.Step.Result.Expr)
		case s.Target != nil && s.Arguments() != nil:
			for _, item := range s.Arguments().Items {
				if param := params[item.Name]; param != nil {
					holdAll(ir.Argument(&item, param))
				}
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
		return f.dynamicTargets
	}
	return []*content.Sequence{f.project.Destination(target)}
}

// entriesOf gives the points at which a target may start a sequence.
func (f *flow) entriesOf(target *content.Target) (entries []point) {
	for _, sequence := range f.destinations(target) {
		if sequence != nil {
			entries = append(entries, f.enter(sequence))
		}
	}
	return entries
}

func (f *flow) link() {
	links, routes, inner := make([][]point, len(f.sites)), make([][]point, len(f.sites)), make([][]point, len(f.sites))
	for i := range f.sites {
		s := &f.sites[i]
		links[i] = f.successorsOf(point(i))
		routes[i] = links[i]
		if s.Op == ir.OpReturn {
			routes[i] = nil
		}
		if s.Op == ir.OpMenu && f.gatherers[point(i)] != nil {
			routes[i] = links[i][:len(links[i])-len(f.gatherers[point(i)])]
		}
		inner[i] = routes[i]
		if s.comesBack() {
			routes[i], inner[i] = append(slices.Clip(links[i]), s.Next), []point{s.Next}
		} else if s.Op == ir.OpGoto {
			inner[i] = nil
		}
	}
	f.links, f.routes, f.inner = newGraph(links), newGraph(routes), newGraph(inner)
	f.toLeave, f.fromStart = f.inner.distancesTo(f.lowered.Return, nil), f.routes.distancesFrom([]point{idle}, nil)
}

// findRunaways gives each loop that can go round with no pause a point to abort at.
func (f *flow) findRunaways() {
	loops := components(len(f.sites), func(i int32) []point {
		switch s := &f.sites[i]; {
		case s.Op == ir.OpMenu:
			return slices.DeleteFunc(f.successorsOf(point(i)), func(to point) bool {
				return f.sites[to].Op == ir.OpPick || f.sites[to].Op == ir.OpAbort
			})
		case s.Op == ir.OpWait || s.Pauses():
			return nil
		}
		return f.successorsOf(point(i))
	}, itself)
	runaways := map[int32]point{}
	for i, loop := range loops.of {
		if loops.cyclic[loop] && runaways[loop] == nowhere {
			runaways[loop] = point(len(f.sites))
			f.sites = append(f.sites, site{Instruction: &ir.Instruction{Op: ir.OpAbort, Sequence: f.sites[i].Sequence}})
		}
		f.sites[i].runaway = runaways[loop]
	}
}

// successorsOf gives every point that can come straight after one. The arm of an offer leads to the menus that it
// may stand for, and a menu leads last of all to where its gatherers go on.
func (f *flow) successorsOf(at point) []point {
	s := &f.sites[at]
	ways := append([]point{s.Next, s.Else, s.Fault, s.runaway}, s.Arms...)
	for _, arm := range s.Arms {
		ways = append(ways, f.sites[arm].Fault)
	}
	switch {
	case at == idle:
		ways = append(ways, overrun)
	case at == over:
		for _, entry := range f.entries {
			ways = append(ways, f.enter(entry))
		}
	case s.Op == ir.OpAbort || s.Target != nil && s.Target.IsEnd():
		ways[0] = over
	case s.Op == ir.OpReturn:
		ways = append(ways, over)
		for _, caller := range f.callers[s.Sequence.Index] {
			ways = append(ways, f.sites[caller].Next)
		}
	case s.Op == ir.OpGather:
		ways[1] = nowhere
	case s.Op == ir.OpGathered:
		ways = slices.Concat(f.gatherable[at].direct, f.gatherable[at].inCalls)
	case s.Op == ir.OpMenu:
		for _, offer := range f.gatherers[at] {
			ways = append(ways, f.sites[offer].Next)
		}
	case s.Target != nil:
		ways = append(ways[2:], f.entriesOf(s.Target)...)
	}
	return slices.DeleteFunc(ways, func(p point) bool { return p == nowhere })
}

// distanceMap is the distance from each point to the nearest of some goals.
type distanceMap struct {
	*flow
	to []int32
}

func (f *flow) distanceMapTo(goals ...point) distanceMap {
	return distanceMap{f, f.routes.distancesTo(goals, nil)}
}

// from gives the distance for a play at a point, inside some calls.
func (d distanceMap) from(at point, callers []point) int32 {
	outside := d.to[over]
	for _, caller := range callers {
		back := d.sites[caller].Next
		outside = min(d.to[back], d.toLeave[back]+outside)
	}
	return min(d.to[at], d.toLeave[at]+outside)
}
