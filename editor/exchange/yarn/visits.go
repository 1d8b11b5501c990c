package yarn

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Yarn counts a visit on leaving a node, and visits() on entering it. So Yarn's count is visits() less
// those under way: the current one, and those that wait for a detour, which a variable counts if it must.
type visits struct {
	detours map[*node][]*node
	// anywhere are the nodes that detour to a name that is worked out.
	anywhere  map[*node]bool
	reachable map[string]map[*node]bool // the nodes that can run while one of this name waits
	waiting   map[string]*ir.Term
}

func (r *reader) findDetours() {
	r.visits = visits{map[*node][]*node{}, map[*node]bool{}, map[string]map[*node]bool{}, map[string]*ir.Term{}}
	for _, n := range r.nodes {
		ir.Walk(n.Body, func(s *ir.Step) {
			if s.Verb == content.VerbCall && !r.OverLimit() {
				name, fixed := s.Term.ConstantText()
				r.CountTokens(s.At, len(r.byName[expr.Normalize(name)]))
				r.visits.detours[n] = append(r.visits.detours[n], r.byName[expr.Normalize(name)]...)
				r.visits.anywhere[n] = r.visits.anywhere[n] || !fixed
			}
		})
	}
}

// reachableByDetour finds the nodes that detours lead to from one. Each name that it follows counts as a token.
func (r *reader) reachableByDetour(name string) map[*node]bool {
	if r.visits.reachable[name] == nil {
		found := map[*node]bool{}
		callers := r.byName[name]
		for range story.MaxCallDepth {
			var next []*node
			for _, caller := range callers {
				callees := r.visits.detours[caller]
				if r.visits.anywhere[caller] && len(found) < len(r.nodes) {
					callees = r.nodes
				}
				if !r.CountTokens(caller.At, len(callees)) {
					return nil
				}
				for _, callee := range callees {
					if !found[callee] {
						found[callee] = true
						next = append(next, callee)
					}
				}
			}
			callers = next
		}
		r.visits.reachable[name] = found
	}
	return r.visits.reachable[name]
}

func (n *node) isNamed(name string) bool { return n != nil && (n.title == name || n.Name == name) }

// mayBeOnStack reports whether a node of this name can be waiting for the current one.
// A group's own rules count as its first member.
func (s *scope) mayBeOnStack(name string) bool {
	if s.node != nil && s.node.conditions == nil && len(s.byName[s.node.title]) > 0 {
		return s.reachableByDetour(name)[s.byName[s.node.title][0]]
	}
	return s.reachableByDetour(name)[s.node]
}

func (s *scope) mayBeActive(name string) bool { return s.node.isNamed(name) || s.mayBeOnStack(name) }

func (s *scope) visitCount(name string) *ir.Term {
	nodes := s.byName[name]
	if nodes == nil && s.Target.Sequence(name) == nil {
		s.Warn(s.at, ir.Changed,
			"There is no node “%s” in these files, so it counts as never visited.", ir.Excerpt(name))
		return ir.Int(0)
	}
	if nodes != nil && nodes[0].untracked {
		return ir.Int(0)
	}
	count := ir.Leaf(ir.Visits, name)
	if s.mayBeOnStack(name) {
		s.visits.waiting[name] = s.Helper(nodes[0].At, name+"_waiting", ir.Int(0),
			"The visits to "+name+" that wait for a call, which Yarn does not count yet.")
		count = ir.New(ir.Subtract, count, s.visits.waiting[name])
	}
	if s.node.isNamed(name) {
		count = ir.New(ir.Subtract, count, ir.Int(1))
	}
	return count
}

// markDetours keeps each count of waiting visits: up for the length of a detour, and to none at a jump out of one.
func (r *reader) markDetours() {
	ended := map[*node][]string{}
	for _, name := range slices.Sorted(maps.Keys(r.visits.waiting)) {
		for n := range r.reachableByDetour(name) {
			ended[n] = append(ended[n], name)
		}
	}
	for _, n := range r.nodes {
		n.Body = expand(n.Body, func(s *ir.Step) []*ir.Step {
			around := []*ir.Step{s}
			if s.Verb == content.VerbGoto && r.CountTokens(s.At, len(ended[n])) {
				for _, name := range ended[n] {
					around = slices.Insert(around, len(around)-1, ir.Set(s.At, r.visits.waiting[name].Text, ir.Int(0)))
				}
			}
			for _, name := range slices.Compact([]string{n.title, n.Name}) {
				if count := r.visits.waiting[name]; count != nil && s.Verb == content.VerbCall {
					around = slices.Insert(around, 0, increment(s.At, count, ir.Add))
					around = append(around, increment(s.At, count, ir.Subtract))
				}
			}
			return around
		})
	}
}

// increment moves a count up or down by one.
func increment(at ir.Place, count *ir.Term, op ir.Op) *ir.Step {
	return ir.Set(at, count.Text, ir.New(op, count, ir.Int(1)))
}

// expand replaces each statement, at any depth, with those that change gives. Inner ones come first.
func expand(body []*ir.Step, change func(*ir.Step) []*ir.Step) (changed []*ir.Step) {
	for _, s := range body {
		s.Body, s.Else = expand(s.Body, change), expand(s.Else, change)
		changed = append(changed, change(s)...)
	}
	return changed
}
