package ink

// This file finds tunnels that only start threads, and then return. The choices of those threads join the caller's
// menu, so such a tunnel is imported as a thread itself.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
)

func (s *symbols) makeThreadsOfCollectors() {
	diverts, isCollector := map[*flow][]*parser.Divert{}, map[*flow]bool{}
	for _, f := range s.flows {
		isCollector[f] = f.mayOffer && f.parent != nil && !f.IsFunction && !f.isEnteredOtherwise
		parser.Walk(f.Body, func(node parser.Node) {
			if d, isDivert := node.(*parser.Divert); isDivert {
				diverts[f] = append(diverts[f], d)
			}
			isCollector[f] = isCollector[f] && !isA[*parser.Choice](node)
		}, func(*parser.Expr) {})
		isCollector[f] = isCollector[f] && slices.ContainsFunc(diverts[f], isPlainReturn)
	}
	calls := func(from *flow, d *parser.Divert) *flow {
		to := s.findLabel(from, d.Target)
		if to == nil || d.Kind != parser.Tunnel || s.findVariable(from, d.Target) != nil {
			return nil
		}
		return to.flow
	}
	for changed := true; changed; {
		changed = false
		for _, f := range s.flows {
			mayNotReturn := func(d *parser.Divert) bool {
				to := calls(f, d)
				return d.Kind != parser.Thread && !isPlainReturn(d) && (to == nil || to.mayOffer && !isCollector[to])
			}
			if isCollector[f] && slices.ContainsFunc(diverts[f], mayNotReturn) {
				isCollector[f], changed = false, true
			}
		}
	}
	for _, f := range s.flows {
		f.isCollector = isCollector[f]
		for _, d := range diverts[f] {
			if isCollector[calls(f, d)] {
				d.Kind = parser.Thread
			} else if isCollector[f] && isPlainReturn(d) {
				d.Kind, d.Target = parser.Goto, "DONE"
			}
		}
	}
}

func isPlainReturn(d *parser.Divert) bool { return d.Kind == parser.TunnelReturn && d.Target == "" }

// checkCollectors lists each “->->” that a collected choice may come to, since in ink that leaves the collector.
func (e *emitter) checkCollectors() {
	for _, f := range e.flows {
		if !f.isCollector || !f.isReached {
			continue
		}
		for _, s := range reachable(f.sequence, staysInTunnel) {
			walk(s.steps, func(s *step) {
				if s.op == opReturn {
					e.lose(s.at, "In ink this may return to where “"+f.path+"” was called. "+
						"Here it leaves that knot too.")
				}
			})
		}
	}
}
