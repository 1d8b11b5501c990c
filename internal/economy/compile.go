package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/interval"
	"github.com/plotloom/plotloom/internal/ir"
)

// compiler turns a tree's expressions into terms.
type compiler struct {
	*Economy
	outside
	resources   map[*content.Variable]int
	comparisons map[string]*Term // by their text, so that the same question has one answer
	tallies     []float64
	folder      *State // works out what is constant
	textCases   int
	otherCosts  map[string][]content.Amount
}

func newCompiler(e *Economy, o Options) *compiler {
	return &compiler{
		Economy: e, outside: surveyOutside(e.Project, e.Tree, o),
		resources: map[*content.Variable]int{}, comparisons: map[string]*Term{}, folder: &State{},
		otherCosts: o.Costs,
	}
}

// priced gives a node with the cost that the options give it.
func (c *compiler) priced(node *content.Node) *content.Node {
	if c.otherCosts[node.ID] == nil {
		return node
	}
	other := *node
	other.Cost = c.otherCosts[node.ID]
	return &other
}

func (c *compiler) compile(without *content.Node) {
	c.listResources()
	c.refunds, c.terms = c.refunded, map[*expr.Node]*Term{}
	c.nodes, c.costs = make([]node, len(c.Tree.Nodes)), make([][]Cost, len(c.Tree.Nodes))
	c.stats = make([]*Term, len(c.Project.Stats))
	for i, stat := range c.Project.Stats {
		c.stats[i] = c.term(stat.Ref)
	}
	for i, n := range c.Tree.Nodes {
		rule := c.rule(n.Requires)
		if n == without {
			rule = constant(0)
		}
		c.nodes[i].rule, c.nodes[i].cases = rule, questionsIn(rule)
		for _, amount := range c.priced(n).Cost {
			cost := Cost{Resource: c.resources[amount.Variable], Amount: amount.Value.Rounded().Float()}
			if !amount.IsPlain() {
				cost.Formula = c.operation(expr.OpMax, constant(0), c.term(amount.Formula.Expr))
			}
			c.costs[i] = append(c.costs[i], cost)
		}
	}
	c.incomes = slices.Repeat([]*Term{constant(0)}, len(c.Resources))
	for _, income := range c.Tree.Income {
		term := c.term(income.Expr())
		c.incomes[c.resources[income.Variable]] = term
		term.eachNode(func(node int) { c.nodes[node].earns = true })
	}
	c.makeStart()
}

func (c *compiler) listResources() {
	paid := map[*content.Variable]bool{}
	for _, n := range c.Tree.Nodes {
		for _, cost := range c.priced(n).Cost {
			paid[cost.Variable] = true
		}
	}
	c.Paid = len(paid)
	for _, isPaid := range []bool{true, false} {
		for _, v := range c.Project.Variables {
			if paid[v] == isPaid && (isPaid || c.earned[v]) {
				c.resources[v] = len(c.Resources)
				c.Resources = append(c.Resources, v)
			}
		}
	}
}

func (c *compiler) makeStart() {
	s := newState(c.Economy, make([]int32, len(c.nodes)), append(make([]float64, 3*len(c.Resources)), c.tallies...))
	for r, variable := range c.Resources {
		s.Amounts[r] = c.from.Variable(variable.Index).Rounded().Float()
	}
	for i, n := range c.Tree.Nodes {
		for range int(c.firstValue(n.Rank)) {
			s.addRank(i)
		}
	}
	s.updateIncome()
	c.start = s
}

// eachNode visits the nodes whose ranks a term reads, some of them more than once.
func (t *Term) eachNode(visit func(node int)) {
	t.walk(func(part *Term) bool {
		if part.op == expr.OpTaken || part.op == expr.OpRank {
			visit(part.slot)
		}
		for _, w := range part.weights {
			visit(w.node)
		}
		return part.ReadsRanks()
	})
}

// questionsIn lists a few of the things that may leave a rule open, those that it asks twice first.
func questionsIn(rule *Term) []*Term {
	const most = 10
	var questions []*Term
	asked := map[*Term]int{}
	rule.walk(func(part *Term) bool {
		if part.op == opOutside && part.isBool || part.isComparison() && part.reads&^readsRanks != 0 {
			asked[part]++
			if asked[part] == 1 {
				questions = append(questions, part)
			}
		}
		return part.reads&^readsRanks != 0
	})
	// Backwards, a question comes before the comparison that it is a part of.
	slices.Reverse(questions)
	if len(questions) > most {
		questions = slices.DeleteFunc(questions, func(question *Term) bool { return asked[question] == 1 })
	}
	return questions[:min(len(questions), most)]
}

func (c *compiler) rule(r *content.Rule) *Term {
	if r == nil || r.Expr == nil {
		return constant(1)
	}
	return c.term(r.Expr)
}

// term takes a formula that did not compile for zero.
func (c *compiler) term(n *expr.Node) *Term {
	if n == nil {
		return constant(0)
	}
	t := c.terms[n]
	if t == nil {
		t = c.translate(n)
		c.terms[n] = t
	}
	return t
}

func (c *compiler) translate(n *expr.Node) *Term {
	switch n.Op {
	case expr.OpConstant:
		return constant(number(n.Value.Rounded()))
	case expr.OpVariable:
		return c.variable(c.Project.Variables[n.Slot])
	case expr.OpKey:
		return c.key(c.Project.Keys[n.Slot])
	case expr.OpComputed:
		return c.rule(c.Project.Definition(n))
	case expr.OpTaken, expr.OpCanTake:
		return c.aboutNode(n, c.Project.Nodes[n.Slot])
	case expr.OpRank:
		return c.rank(c.Project.Counted(n))
	case expr.OpStat:
		return c.stat(c.Project.Stats[n.Slot])
	}
	if t := c.comparisons[n.Text]; t != nil {
		return t
	}
	var t *Term
	if n.Op == expr.OpRandom || n.Op == expr.OpTurns || n.IsListOp() || slices.ContainsFunc(n.Args, isText) {
		t = c.ofText(n)
	} else {
		args := make([]*Term, len(n.Args))
		for i, arg := range n.Args {
			args[i] = c.term(arg)
		}
		t = c.operation(n.Op, args...)
	}
	if n.Text != "" && (t.isComparison() || t.op == opOutside) && c.textCases == 0 {
		c.comparisons[n.Text] = t
	}
	return t
}

func number(v expr.Value) float64 {
	if v.Type() == expr.Bool {
		return float64(v.Int())
	}
	return v.Float()
}

// operation makes a term of others, and works it out if they are constant.
func (c *compiler) operation(op expr.Op, args ...*Term) *Term {
	const large = 64
	if len(args) == 1 && (op == expr.OpAll || op == expr.OpAny) {
		return args[0]
	}
	t, changing := &Term{op: op, args: args, size: 1, isLinear: true}, 0
	for _, arg := range args {
		t.reads |= arg.reads
		t.size += arg.size
		t.isLinear = t.isLinear && arg.isLinear && (!arg.isComparison() || !arg.ReadsAmounts())
		if arg.ReadsAmounts() {
			changing++
		}
	}
	if t.reads == 0 && op != opOutside {
		return constant(c.folder.workOut(t).Lo)
	}
	keepsLinear := op == expr.OpAdd || op == expr.OpSubtract || op == expr.OpNegate || t.isComparison() ||
		op == expr.OpMultiply && changing == 1 || op == expr.OpDivide && !args[1].ReadsAmounts()
	t.isLinear = t.isLinear && op != opOutside && (changing == 0 || keepsLinear)
	if t.size > large {
		c.memos++
		t.memo, t.size = c.memos, 1
	}
	return t
}

func (c *compiler) aboutNode(n *expr.Node, node *content.Node) *Term {
	switch {
	case node.Tree != c.Tree:
		return c.undecided(constant(c.firstValue(n)), interval.Either, true, node.ID)
	case n.Op == expr.OpCanTake:
		return c.term(ir.TakeOf(c.priced(node)).Allowed)
	}
	return &Term{op: expr.OpTaken, slot: Index(node), reads: readsRanks, isLinear: true, size: 1}
}

func (c *compiler) rank(nodes []*content.Node) *Term {
	var weights []weight
	first, most := 0.0, 0.0
	for _, node := range nodes {
		first, most = first+c.firstValue(node.Rank), most+float64(node.Ranks)
		weights = append(weights, weight{Index(node), 1})
	}
	switch {
	case len(nodes) == 1 && nodes[0].Tree == c.Tree:
		return &Term{op: expr.OpRank, slot: weights[0].node, reads: readsRanks, isLinear: true, size: 1}
	case len(nodes) == 0 || nodes[0].Tree == c.Tree:
		return c.tally(opSum, weights)
	case len(nodes) == 1:
		return c.undecided(constant(first), interval.Span{Lo: 0, Hi: most}, false, nodes[0].ID)
	}
	return c.undecided(constant(first), interval.Span{Lo: 0, Hi: most}, false, nodes[0].Tree.Name)
}

func (c *compiler) tally(op expr.Op, weights []weight) *Term {
	empty := 0.0
	if op == opProduct {
		empty = 1
	}
	if len(weights) == 0 {
		return constant(empty)
	}
	t := &Term{op: op, slot: len(c.tallies), weights: weights, reads: readsRanks, isLinear: true, size: 1}
	c.tallies = append(c.tallies, empty)
	for _, w := range weights {
		c.nodes[w.node].counts = append(c.nodes[w.node].counts, count{t.slot, w.by, op == opProduct})
	}
	return t
}

// stat is (base + flat effects) × (1 + percent effects ÷ 100) × factors.
func (c *compiler) stat(stat *content.Stat) *Term {
	if stat.Base == nil {
		return constant(0)
	}
	percent := c.join(expr.OpAdd, constant(100), c.effects(stat, content.Percent))
	return c.join(expr.OpMultiply,
		c.join(expr.OpMultiply,
			c.join(expr.OpAdd, c.term(stat.Base.Expr), c.effects(stat, content.Flat)),
			c.operation(expr.OpDivide, percent, constant(100))),
		c.effects(stat, content.Factor))
}

// join is a sum or a product, without a second part that changes nothing.
func (c *compiler) join(op expr.Op, a, b *Term) *Term {
	if b.op == expr.OpConstant && (op == expr.OpAdd && b.span.Lo == 0 || op == expr.OpMultiply && b.span.Lo == 1) {
		return a
	}
	return c.operation(op, a, b)
}

// effects gives all effects of one kind on a stat together, with those of other trees.
func (c *compiler) effects(stat *content.Stat, kind content.EffectKind) *Term {
	tally, joined, none := &Term{op: opSum}, expr.OpAdd, 0.0
	if kind == content.Factor {
		tally.op, joined, none = opProduct, expr.OpMultiply, 1
	}
	first, reach := none, interval.Point(none)
	for _, effect := range stat.Effects {
		switch node := effect.Node; {
		case effect.Kind != kind:
		case node.Tree == c.Tree:
			tally.weights = append(tally.weights, weight{Index(node), effect.Amount})
		default:
			reach = widened(reach, kind == content.Factor, effect.Amount, float64(node.Ranks))
			if kind == content.Factor {
				first *= math.Pow(effect.Amount, c.firstValue(node.Rank))
			} else {
				first += effect.Amount * c.firstValue(node.Rank)
			}
		}
	}
	others := constant(first)
	if !reach.IsPoint() {
		others = c.undecided(others, reach, false, stat.Name)
	}
	return c.join(joined, c.tally(tally.op, tally.weights), others)
}
