package yarn

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/logic"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Yarn counts a visit on leaving a node, and visits() on entering it. So Yarn's count is visits() less
// those under way: the one in hand, and those that wait for a detour, which a variable counts if it must.
type visits struct {
	detours map[*node][]*node
	// anywhere are the nodes that detour to a name that is worked out.
	anywhere map[*node]bool
	below    map[string]map[*node]bool // the nodes that can run while one of this name waits
	waiting  map[string]*logic.Term
}

// linksInAPart is how many detours from node to node cost as much to follow as one part.
const linksInAPart = 4

func (r *reader) findDetours() {
	r.visits = visits{map[*node][]*node{}, map[*node]bool{}, map[string]map[*node]bool{}, map[string]*logic.Term{}}
	for _, n := range r.nodes {
		logic.Walk(n.Body, func(s *logic.Statement) {
			if s.Verb == content.VerbCall && !r.Exhausted() {
				name, fixed := s.Term.Words()
				r.Spend(s.At, len(r.byName[expr.Normalize(name)])/linksInAPart)
				r.visits.detours[n] = append(r.visits.detours[n], r.byName[expr.Normalize(name)]...)
				r.visits.anywhere[n] = r.visits.anywhere[n] || !fixed
			}
		})
	}
}

func (r *reader) nodesBelow(name string) map[*node]bool {
	if r.visits.below[name] == nil {
		found := map[*node]bool{}
		callers := r.byName[name]
		for range story.MaxCallDepth {
			var next []*node
			for _, caller := range callers {
				callees := r.visits.detours[caller]
				if r.visits.anywhere[caller] && len(found) < len(r.nodes) {
					callees = r.nodes
				}
				if !r.Spend(caller.At, (len(callees)+linksInAPart-1)/linksInAPart) {
					return nil
				}
				for _, callee := range callees {
					if !found[callee] {
						found[callee], next = true, append(next, callee)
					}
				}
			}
			callers = next
		}
		r.visits.below[name] = found
	}
	return r.visits.below[name]
}

func (n *node) isCalled(name string) bool { return n != nil && (n.title == name || n.Name == name) }

// mayWait reports whether a node of this name can be waiting for the one in hand. A group's own rules count as its first member.
func (s *scope) mayWait(name string) bool {
	if s.node != nil && s.node.conditions == nil && len(s.byName[s.node.title]) > 0 {
		return s.nodesBelow(name)[s.byName[s.node.title][0]]
	}
	return s.nodesBelow(name)[s.node]
}

func (s *scope) mayBeUnderWay(name string) bool { return s.node.isCalled(name) || s.mayWait(name) }

func (s *scope) visitCount(name string) *logic.Term {
	nodes := s.byName[name]
	if nodes == nil && s.Target.Sequence(name) == nil {
		s.Warn(s.at, draft.Changed, "There is no node “%s” in these files, so it counts as never visited.", draft.Short(name))
		return logic.Whole(0)
	}
	if nodes != nil && nodes[0].untracked {
		return logic.Whole(0)
	}
	count := logic.Leaf(logic.Visits, name)
	if s.mayWait(name) {
		s.visits.waiting[name] = s.Own(nodes[0].At, name+"_waiting", logic.Whole(0), "The visits to "+name+" that wait for a call, which Yarn does not count yet.")
		count = logic.New(logic.Subtract, count, s.visits.waiting[name])
	}
	if s.node.isCalled(name) {
		count = logic.New(logic.Subtract, count, logic.Whole(1))
	}
	return count
}

// markDetours keeps each count of waiting visits: up for the length of a detour, and to none at a jump out of one.
func (r *reader) markDetours() {
	ended := map[*node][]string{}
	for _, name := range slices.Sorted(maps.Keys(r.visits.waiting)) {
		for n := range r.nodesBelow(name) {
			ended[n] = append(ended[n], name)
		}
	}
	for _, n := range r.nodes {
		n.Body = expand(n.Body, func(s *logic.Statement) []*logic.Statement {
			around := []*logic.Statement{s}
			switch s.Verb {
			case content.VerbGoto:
				if !r.Spend(s.At, len(ended[n])) {
					break
				}
				for _, name := range ended[n] {
					around = slices.Insert(around, len(around)-1, logic.Set(s.At, r.visits.waiting[name].Text, logic.Whole(0)))
				}
			case content.VerbCall:
				for _, name := range slices.Compact([]string{n.title, n.Name}) {
					if count := r.visits.waiting[name]; count != nil {
						around = slices.Concat([]*logic.Statement{step(s.At, count, logic.Add)}, around, []*logic.Statement{step(s.At, count, logic.Subtract)})
					}
				}
			}
			return around
		})
	}
}

// step moves a count up or down by one.
func step(at draft.Place, count *logic.Term, op logic.Op) *logic.Statement {
	return logic.Set(at, count.Text, logic.New(op, count, logic.Whole(1)))
}

// expand replaces each statement, at any depth, with those that change gives. Inner ones come first.
func expand(body []*logic.Statement, change func(*logic.Statement) []*logic.Statement) (changed []*logic.Statement) {
	for _, s := range body {
		s.Body, s.Else = expand(s.Body, change), expand(s.Else, change)
		changed = append(changed, change(s)...)
	}
	return changed
}
