package yarn

// This file rewrites line groups, node groups and <<once>>, which Plotloom has no steps for.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// nameNodes gives each member of a node group a name of its own.
func (r *reader) nameNodes() {
	for _, n := range r.nodes {
		if others := r.byName[n.title]; others != nil && (n.conditions == nil || others[0].conditions == nil) {
			r.Refuse(n.At, content.DuplicateName,
				"There is already a node “%s”, at %s:%d. Rename one or, to make a group, give each a “when” header.",
				n.title, others[0].At.File, others[0].At.Line)
		}
		n.Name, r.byName[n.title] = n.title, append(r.byName[n.title], n)
		if n.conditions != nil {
			n.Name += "." + cmp.Or(n.subtitle, strconv.Itoa(len(r.byName[n.title])))
			r.byName[n.Name] = append(r.byName[n.Name], n)
		}
	}
}

// complexity is Yarn's measure of how particular a condition is.
func (c condition) complexity() (score int) {
	if c.once {
		score++
	}
	c.rule.Walk(func(t *ir.Term) {
		if t == c.rule {
			score++
		}
		if isLogical(t.Op) {
			score++
		}
	})
	return score
}

// candidate is a line of a line group, or the call of a member of a node group.
type candidate struct {
	*ir.Step
	complexity int
}

// desugar rewrites what has no step of its own in Plotloom: line groups, and <<once>>.
func (r *reader) desugar(n *node, body []*ir.Step) []*ir.Step {
	return expand(body, func(s *ir.Step) []*ir.Step {
		switch {
		case s.Verb == content.VerbVary:
			return r.lineGroup(n, s)
		case s.Verb != content.VerbIf || !s.Once:
		case len(s.Else) > 0:
			// An if's own “once” would be spent by its else too.
			done := r.NewHelper(s.At, n.Name+"_once", ir.Bool(false))
			s.Once, s.Term = false, ir.All(ir.New(ir.Not, done), s.Term)
			s.Body = slices.Insert(s.Body, 0, ir.Set(s.At, done.Text, ir.Bool(true)))
		case len(s.Body) == 1 && s.Body[0].Verb == content.VerbSay && s.Body[0].When == nil && s.Term == nil:
			s.Body[0].Once = true
			s.Body[0].Notes = append(s.Notes, s.Body[0].Notes...)
			return s.Body
		default:
			s.Term = cmp.Or(s.Term, ir.Bool(true))
		}
		return []*ir.Step{s}
	})
}

// asOneStep makes one step of a line, what comes ahead of it, and what is indented below it.
func asOneStep(item *ir.Step, ahead ...*ir.Step) *ir.Step {
	if len(ahead)+len(item.Body) == 0 {
		return item
	}
	whole := &ir.Step{
		At: item.At, Source: item.Source, Verb: content.VerbIf, Term: ir.Bool(true), When: item.When, Once: item.Once,
	}
	whole.Body = slices.Concat(ahead, []*ir.Step{item}, item.Body)
	item.When, item.Once, item.Body = nil, false, nil
	return whole
}

func (r *reader) lineGroup(n *node, vary *ir.Step) []*ir.Step {
	candidates := make([]candidate, len(vary.Body))
	for i, item := range vary.Body {
		candidates[i] = candidate{item, r.complexity[item]}
	}
	return r.leastRecentlyViewed(vary, candidates, func(item *ir.Step) (*ir.Term, *ir.Step) {
		seen := r.NewHelper(item.At, n.Name+"_seen", ir.Int(0))
		return seen, asOneStep(item, increment(item.At, seen, ir.Add))
	})
}

func (r *reader) nodeGroup(title string) *ir.Sequence {
	members := r.byName[title]
	at := members[0].At
	candidates := make([]candidate, len(members))
	for i, member := range members {
		call := &ir.Step{
			At: member.At, Source: "when: in " + member.Name, Verb: content.VerbCall,
			Term: ir.Leaf(ir.Text, member.Name),
		}
		call.When, call.Once = r.newScope(&node{title: title}, member.At).groupCondition(member)
		candidates[i].Step = call
		for _, c := range member.conditions {
			candidates[i].complexity += c.complexity()
		}
	}
	body := r.leastRecentlyViewed(&ir.Step{At: at, Verb: content.VerbVary}, candidates,
		func(call *ir.Step) (*ir.Term, *ir.Step) {
			return ir.Leaf(ir.Visits, call.Term.Text), call
		})
	return &ir.Sequence{At: at, Name: title, Body: body}
}

// groupCondition gives the “when” headers of a member of a node group as one.
func (s *scope) groupCondition(member *node) (rule *ir.Term, once bool) {
	for _, c := range member.conditions {
		once = once || c.once
		if c.rule != nil {
			rule = ir.All(rule, s.inline(c.rule))
		}
	}
	return rule, once
}

func unseen(count *ir.Term, once bool) *ir.Term {
	if !once {
		return nil
	}
	return ir.New(ir.Equal, count, ir.Int(0))
}

func (s *scope) hasContent(name string) *ir.Term {
	var rules []*ir.Term
	for _, member := range s.byName[name] {
		rule, once := s.groupCondition(member)
		rule = ir.All(rule, unseen(ir.Leaf(ir.Visits, member.Name), once))
		if rule == nil {
			return ir.Bool(true)
		}
		rules = append(rules, rule)
	}
	if rules == nil {
		return ir.Bool(s.Target.Sequence(name) != nil)
	}
	return ir.Any(rules...)
}

// canCycle reports whether a plain vary picks as Yarn does: all candidates are always there, or only one at a time.
func canCycle(candidates []candidate) bool {
	if len(candidates) == 2 {
		if a, b := candidates[0].When, candidates[1].When; a != nil && b != nil &&
			(ir.Invert(a).Equals(b) || ir.Invert(b).Equals(a)) {
			return true
		}
	}
	return len(candidates) == 1 || !slices.ContainsFunc(candidates, func(c candidate) bool { return c.complexity > 0 })
}

// leastRecentlyViewed picks as Yarn's “best, least recently viewed” does: of the candidates that are allowed, the one
// seen least, then the most particular, then the first. counted gives how often one was seen, and its step.
func (r *reader) leastRecentlyViewed(vary *ir.Step, candidates []candidate, counted func(
	*ir.Step,
) (*ir.Term, *ir.Step)) []*ir.Step {
	const never = 1_000_000_000
	vary.Body = nil
	if canCycle(candidates) {
		for _, c := range candidates {
			vary.Order, vary.Body = content.OrderCycle, append(vary.Body, asOneStep(c.Step))
		}
		return []*ir.Step{vary}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.complexity - a.complexity })
	scale := 10
	for scale <= len(candidates) {
		scale *= 10
	}
	pick := r.Helper(vary.At, "pick", ir.Int(0),
		"Which step of a vary runs next. Its last digits are the step's place, and the others how often it ran.")
	var ranks []*ir.Term
	for i, c := range candidates {
		seen, whole := counted(c.Step)
		rank := ir.New(ir.Add, ir.New(ir.Multiply, seen, ir.Int(scale)), ir.Int(i+1))
		if whole.Once {
			rank = ir.Int(i + 1)
		}
		if allowed := ir.All(whole.When, unseen(seen, whole.Once)); allowed != nil {
			rank = ir.New(ir.Select, allowed, rank, ir.Int(never))
		}
		whole.When = ir.New(ir.Equal, ir.New(ir.Remainder, pick, ir.Int(scale)), ir.Int(i+1))
		ranks = append(ranks, rank)
		vary.Body = append(vary.Body, whole)
	}
	return append(leastOf(ranks, vary.Body, pick), vary)
}

// leastOf sets a variable to the least of the ranks, with a step for each, at the place of its candidate.
func leastOf(ranks []*ir.Term, candidates []*ir.Step, into *ir.Term) (sets []*ir.Step) {
	for i, rank := range ranks {
		if i > 0 {
			rank = ir.Apply(expr.Invalid, "min($1, $2)", into, rank)
		}
		set := ir.Set(candidates[i].At, into.Text, rank)
		set.Source, sets = candidates[i].Source, append(sets, set)
	}
	return sets
}
