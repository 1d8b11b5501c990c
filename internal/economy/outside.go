package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/interval"
)

// outside is what dialog, the game and other trees can do to the things that a tree reads.
type outside struct {
	from     expr.Env
	isHeld   bool                       // nothing outside moves
	earned   map[*content.Variable]bool // by this tree
	set      map[*content.Variable]bool // by a step, or by another tree's income
	paid     map[*content.Variable]bool // for another tree's nodes
	revoked  map[*content.Key]bool
	refunded bool
}

func surveyOutside(project *content.Project, tree *content.Tree, options Options) outside {
	o := outside{
		from: options.From, isHeld: options.HoldOutside, refunded: tree.Refunds,
		earned: map[*content.Variable]bool{}, set: map[*content.Variable]bool{}, paid: map[*content.Variable]bool{},
		revoked: map[*content.Key]bool{},
	}
	if o.from == nil {
		o.from = firstValues{project}
	}
	for _, other := range project.Trees {
		for _, income := range other.Income {
			if other == tree {
				o.earned[income.Variable] = true
			} else {
				o.set[income.Variable] = true
			}
		}
	}
	for _, node := range project.Nodes {
		for _, cost := range node.Cost {
			o.paid[cost.Variable] = o.paid[cost.Variable] || node.Tree != tree
		}
	}
	for _, sequence := range project.Sequences {
		for step := range sequence.Walk() {
			o.noteStep(project, tree, step)
		}
	}
	return o
}

func (o *outside) noteStep(project *content.Project, tree *content.Tree, step *content.Step) {
	if step.Capture != nil {
		o.set[step.Capture] = true
	}
	switch {
	case step.Set != nil:
		o.set[project.VariableAt(step.Set.Variable.Slot)] = true
	case step.Into != nil:
		o.set[step.Into] = true
	case step.Keys != nil && step.Verb != content.VerbGrant:
		for _, key := range step.Keys {
			o.revoked[key] = true
		}
	case step.Refunds != nil:
		nodes := project.Counted(step.Refunds)
		o.refunded = o.refunded || len(nodes) > 0 && nodes[0].Tree == tree
	}
}

// firstValues is a play that has not begun.
type firstValues struct{ project *content.Project }

func (f firstValues) Variable(slot int) expr.Value { return f.project.Variables[slot].Start }

func (f firstValues) Test(n *expr.Node) (bool, error) {
	return n.Op == expr.OpKey && f.project.Keys[n.Slot].Held, nil
}

func (firstValues) Number(n *expr.Node) (expr.Value, error) { return expr.Zero(n.Type), nil }
func (firstValues) Visits(string) (int, int)                { return 0, -1 }
func (firstValues) Random(low, _ int64) int64               { return low }

func (o *outside) firstValue(n *expr.Node) float64 {
	value, err := n.Eval(o.from)
	if err != nil {
		return math.NaN()
	}
	return number(value.Rounded())
}

// undecided gives a term that something outside can lower as far as reach.Lo, and raise as far as reach.Hi.
func (c *compiler) undecided(inside *Term, reach interval.Span, isBool bool, names ...string) *Term {
	if c.isHeld {
		return inside
	}
	t := c.operation(opOutside, inside)
	t.span, t.isBool, t.names = reach, isBool, names
	t.reads |= readsOutside
	return t
}

func (c *compiler) isMovedOutside(v *content.Variable) bool {
	_, isResource := c.resources[v]
	return !c.earned[v] && (v.External || c.set[v] || c.paid[v] && !isResource)
}

// variable leaves what the tree earns to the tree, even if dialog gives some too.
func (c *compiler) variable(v *content.Variable) *Term {
	resource, isResource := c.resources[v]
	t := constant(c.firstValue(v.Ref))
	if isResource {
		t = &Term{op: expr.OpVariable, slot: resource, reads: readsAmounts, isLinear: true, size: 1}
	}
	if !c.isMovedOutside(v) {
		return t
	} else if v.Start.Type() == expr.Bool {
		return c.undecided(t, interval.Either, true, v.Name)
	}
	return c.undecided(t, interval.Anything, false, v.Name)
}

func (c *compiler) key(key *content.Key) *Term {
	var sources []*Term
	reach := interval.Span{Lo: 1, Hi: 0}
	if key.External || c.revoked[key] {
		reach.Lo = 0
	}
	if key.External || len(key.GrantedBy) > 0 {
		reach.Hi = 1
	}
	for _, node := range key.Nodes {
		if node.Tree != c.Tree {
			reach.Hi = 1
		} else if c.firstValue(node.Taken) == 0 {
			sources = append(sources, c.term(node.Taken))
		}
	}
	held := c.operation(expr.OpAny, sources...)
	if c.firstValue(key.Ref) == 1 {
		held = constant(1)
	}
	if reach == (interval.Span{Lo: 1, Hi: 0}) {
		return held
	}
	return c.undecided(held, reach, true, key.Name)
}

func isText(n *expr.Node) bool {
	return n.Type != expr.Bool && n.Type != expr.Int && n.Type != expr.Float
}

// ofText compiles what reads strings, lists, visits or dice. The tree can steer those only through a select,
// so each select is tried both ways, and a play works out the rest.
func (c *compiler) ofText(n *expr.Node) *Term {
	const mostCases = 10
	var names []string
	for part := range n.Walk() {
		switch {
		case part.Op == expr.OpSelect && isText(part) && c.textCases < mostCases:
			c.textCases++
			yes, no := c.term(replaced(n, part, part.Args[1])), c.term(replaced(n, part, part.Args[2]))
			c.textCases--
			return c.operation(expr.OpSelect, c.term(part.Args[0]), yes, no)
		case part.Op == expr.OpVariable && !c.isMovedOutside(c.Project.Variables[part.Slot]):
		case part.ReadsState() || part.Op == expr.OpRandom:
			names = append(names, part.Text)
		}
	}
	first := constant(c.firstValue(n))
	switch {
	case names == nil:
		return first
	case n.Type == expr.Bool:
		return c.undecided(first, interval.Either, true, names...)
	case n.Op == expr.OpVisits || n.Op == expr.OpCount:
		return c.undecided(first, interval.Span{Lo: 0, Hi: math.Inf(1)}, false, names...)
	}
	return c.undecided(first, interval.Anything, false, names...)
}

// replaced gives a copy of an expression with one part changed.
func replaced(n, old, with *expr.Node) *expr.Node {
	if n == old {
		return with
	} else if len(n.Args) == 0 {
		return n
	}
	copied := *n
	copied.Args = slices.Clone(n.Args)
	for i, arg := range n.Args {
		copied.Args[i] = replaced(arg, old, with)
	}
	return &copied
}
