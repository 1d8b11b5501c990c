package ir

import "github.com/plotloom/plotloom/internal/content"

// silentPaths is the graph of where a play can go on without an output. Its first vertices are the instructions.
// It does not tell a sequence's callers apart, which can only make a line be held that need not be.
type silentPaths struct {
	*Program
	from [][]Address // the predecessors of each vertex
	// anySequence stands for the target of a $variable, which the host can set to any, and anyOtherwise for the
	// otherwise of a gathered menu.
	anySequence  ends
	anyOtherwise Address
	sequences    []ends
}

// ends are the vertices where the play enters a sequence, returns from it, and comes to a menu in it or in its calls.
type ends struct{ enter, exit, menu Address }

// findHeldLines sets Holds on each line that a line with “join: before” may follow.
func (p *Program) findHeldLines() {
	var queue []Address
	for at := range p.Code {
		if in := &p.Code[at]; in.Op == OpSay && in.Step.Join.Before() {
			queue = append(queue, Address(at))
		}
	}
	if queue == nil {
		return
	}
	paths := newSilentPaths(p)
	leadsToJoin := make([]bool, len(paths.from))
	for ; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; !leadsToJoin[at] {
			leadsToJoin[at], queue = true, append(queue, paths.from[at]...)
		}
	}
	for at := range p.Code {
		in := &p.Code[at]
		in.Holds = in.Op == OpSay && leadsToJoin[in.Next]
	}
}

func newSilentPaths(p *Program) *silentPaths {
	g := &silentPaths{Program: p, from: make([][]Address, len(p.Code))}
	g.anySequence, g.anyOtherwise = ends{g.vertex(), g.vertex(), g.vertex()}, g.vertex()
	for i := range p.Enter {
		named := ends{p.Enter[i], p.Return[i], g.vertex()}
		g.sequences = append(g.sequences, named)
		g.link(g.anySequence.enter, named.enter)
		g.link(named.exit, g.anySequence.exit)
		g.link(named.menu, g.anySequence.menu)
	}
	for at := range p.Code {
		if in := &p.Code[at]; in.Sequence != nil && !in.Shows() {
			g.addInstruction(Address(at), in)
		}
	}
	return g
}

func (g *silentPaths) vertex() Address {
	g.from = append(g.from, nil)
	return Address(len(g.from) - 1)
}

func (g *silentPaths) link(from Address, to ...Address) {
	for _, next := range to {
		g.from[next] = append(g.from[next], from)
	}
}

func (g *silentPaths) addInstruction(at Address, in *Instruction) {
	own := g.sequences[in.Sequence.Index]
	switch {
	case in.Op == OpMenu:
		g.link(at, in.Else, own.menu)
		for _, arm := range in.Arms {
			if g.Code[arm].Op != OpPick {
				g.link(at, arm)
			}
		}
	case in.Op == OpOtherwise:
		g.link(g.anyOtherwise, at)
		g.link(at, in.Next)
	case in.Captures:
		g.link(at, in.Next)
	case in.Target == nil:
		g.link(at, in.Next, in.Else)
		g.link(at, in.Arms...)
	case in.Target.IsSequence || in.Target.Variable != nil:
		g.addLink(at, in, own, g.endsOf(in.Target))
	}
}

func (g *silentPaths) endsOf(target *content.Target) ends {
	if target.Variable != nil {
		return g.anySequence
	}
	return g.sequences[g.Project.Destination(target).Index]
}

func (g *silentPaths) addLink(at Address, in *Instruction, own, target ends) {
	if in.Op == OpGathered {
		g.link(at, g.anyOtherwise)
	} else {
		g.link(at, target.enter)
	}
	switch {
	case in.Op == OpGoto:
	case in.Op == OpOffer:
		g.link(target.exit, in.Next)
		g.link(target.menu, in.Next)
	case in.Op == OpJump || in.Next == Nowhere:
		g.link(target.exit, own.exit)
		g.link(target.menu, own.menu)
	default:
		g.link(target.exit, in.Next)
		g.link(target.menu, own.menu)
	}
}
