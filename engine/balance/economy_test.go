package balance_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// economyTree writes a tree of so many takes in all, with some of the features of an economy.
// Its numbers are halves and quarters, which floats hold exactly.
func economyTree(r *rand.Rand, takes int) (text string, waits bool) {
	var ranks []int
	for left := takes; left > 0; left -= ranks[len(ranks)-1] {
		ranks = append(ranks, min(left, pick(r, 1, 1, 1, 1, 2, 3)))
	}
	sometimes := func() bool { return r.IntN(3) == 0 }
	harms, wood, excludes, counts := sometimes(), sometimes(), sometimes(), sometimes()
	formulas, waits, quotas := r.IntN(2) == 0, sometimes(), sometimes()
	anyNode := func() string { return fmt.Sprint("n", r.IntN(len(ranks))) }
	leaf := func(below int) string {
		leaves := slices.Repeat([]string{fmt.Sprint("n", r.IntN(below))}, 3)
		if excludes {
			leaves = append(leaves, "not "+anyNode(), pick(r, "ring", "not ring", anyNode()))
		}
		if counts {
			count := pick(r, `rank("g")`, `rank("t")`, `rank("`+anyNode()+`")`, "(power - 1)", "(rate - 1)",
				fmt.Sprintf(`select(%s, 2, 0) + rank("g")`, anyNode()))
			leaves = append(leaves, fmt.Sprint(count, " >= ", 1+r.IntN(3)), fmt.Sprint(count, " > ", r.IntN(4)),
				fmt.Sprint(count, pick(r, " >= ", " < ", " == "), 1+r.IntN(3)))
		}
		if quotas {
			leaves = append(leaves, fmt.Sprintf(`rank("%s") >= %d`, pick(r, "g", "g", "t"), 1+r.IntN(4)))
		}
		if waits {
			leaves = append(leaves, fmt.Sprint(pick(r, "gold", "wood", "wealth"), " >= ", r.IntN(50)),
				pick(r, "gold > 20", "gold < 10", "gold > wood", "wood >= 9"))
		}
		return pick(r, leaves...)
	}
	price := func() string {
		plain := fmt.Sprint(pick(r, 0, r.IntN(10), r.IntN(20), r.IntN(30), r.IntN(80)))
		if !formulas || r.IntN(2) == 0 {
			return plain
		}
		return "'" + plain + pick(r, ` + 4 * rank("t")`, ` - 5 * rank("g")`, " * off",
			` * pow(1.5, rank("`+anyNode()+`"))`,
			" - 2 * power", " * select("+anyNode()+", 0.5, 1)") + "'"
	}
	var nodes strings.Builder
	for i, count := range ranks {
		rule := "true"
		if i > 0 {
			rule = pick(r, rule, leaf(i), leaf(i), leaf(i)+" and "+leaf(i), leaf(i)+" or "+leaf(i),
				fmt.Sprintf("at_least(2, %s, %s, %s)", leaf(i), leaf(i), leaf(i)))
		}
		effects := []string{"", "", "rate: +1", "rate: +3", "rate: +50%", "rate: x2", "saws: +1", "power: +1",
			"power: +2, rate: +1", "off: x0.5"}
		if harms {
			effects = append(effects, "rate: -1", "rate: x0.5, power: +2", "rate: -25%, saws: +2", "saws: -1, rate: +4",
				"power: -1", "off: +50%")
		}
		cost := "gold: " + price()
		if wood {
			cost = pick(r, cost, cost+", wood: "+price(), "wood: "+price())
		}
		fmt.Fprintf(&nodes, "      n%d: {ranks: %d, in: [%s], requires: '%s', cost: {%s}, effects: {%s}}\n",
			i, count, pick(r, "", "g"), rule, cost, pick(r, effects...))
	}
	return fmt.Sprintf(`variables: {gold: %d.0, wood: %d.0}
keys: {ring: {external: true}}
stats: {rate: %v, saws: %v, power: 1, off: 1, wealth: gold + 2 * wood}
trees:
  t:
    income: {gold: rate, wood: %s}
    groups: {g: }
    nodes:
%s`, pick(r, 0, 0, 5, 20), pick(r, 0, 8), pick(r, 0, 1, 1.5, 2, 2, 3), pick(r, 0, 1, 1, 2),
		pick(r, "saws", "saws", "saws * power / 2"), &nodes), waits
}

// referee plays every order of takes on the engine, one turn at a time.
type referee struct {
	t       *testing.T
	project *content.Project
	start   *story.Story
	rich    bool // money is no object
}

// horizon is the last turn that the referee plays.
const horizon = 150

// position is a play, and what the engine does not count.
type position struct {
	play  *story.Story
	turn  int
	spent [2]float64
	taken int // as bits
}

func (p position) amounts() (amounts [2]float64) {
	for i := range amounts {
		amounts[i] = p.play.Inspect().Variable(i).Float()
	}
	return amounts
}

func (p position) sum() float64 { return p.spent[0] + p.spent[1] }

// take waits for a node, and reports whether the engine let it be taken in time.
func (f referee) take(from position, node *content.Node) (position, bool) {
	p := position{from.play.Fork(), from.turn, from.spent, from.taken | 1<<node.Index}
	if f.rich {
		must(f.t, p.play.Set("gold", expr.FloatValue(1e6)))
		must(f.t, p.play.Set("wood", expr.FloatValue(1e6)))
	}
	for ; p.turn <= horizon; p.turn++ {
		before := p.amounts()
		for _, turnRing := range []func(string) error{p.play.Grant, p.play.Revoke} {
			must(f.t, turnRing("ring"))
			if p.play.Has(node.CanTake) {
				must(f.t, p.play.Take(node.ID))
				for i, after := range p.amounts() {
					p.spent[i] += before[i] - after
				}
				return p, true
			}
		}
		if f.rich {
			break
		}
		for i, income := range f.project.Trees[0].Income {
			earned, err := income.Expr().Eval(p.play.Inspect())
			must(f.t, err)
			must(f.t, p.play.Set(income.Variable.Name, expr.FloatValue(before[i]+earned.Float())))
		}
	}
	return p, false
}

// firstTakes gives, for each node, every position just after its first rank.
func (f referee) firstTakes(without *content.Node) [][]position {
	ends, seen := make([][]position, len(f.project.Nodes)), map[string]bool{}
	var visit func(position, [16]byte)
	visit = func(from position, ranks [16]byte) {
		for i, node := range f.project.Nodes {
			if int(ranks[i]) == node.Ranks || node == without {
				continue
			}
			p, isTaken := f.take(from, node)
			if !isTaken {
				continue
			}
			next := ranks
			next[i]++
			if next[i] == 1 {
				ends[i] = append(ends[i], position{turn: p.turn, spent: p.spent, taken: p.taken})
			}
			key := fmt.Sprint(next, p.turn, p.spent)
			if !f.rich {
				key += fmt.Sprint(p.amounts())
			}
			if !seen[key] {
				seen[key] = true
				visit(p, next)
			}
		}
	}
	var ranks [16]byte
	for i, node := range f.project.Nodes {
		rank, err := node.Rank.Eval(f.start.Inspect())
		must(f.t, err)
		ranks[i] = byte(rank.Int())
	}
	visit(position{play: f.start}, ranks)
	return ends
}

// checkTakes plays a route, as far as the horizon.
func (f referee) checkTakes(model *balance.Model, route *balance.Route) {
	p := position{play: f.start}
	for _, take := range model.Takes(route) {
		var isTaken bool
		p, isTaken = f.take(p, take.Node)
		if !f.rich && take.Turn > horizon && !isTaken {
			return
		} else if !isTaken || !f.rich && p.turn != take.Turn {
			f.t.Errorf("%s: the engine takes %s in turn %d, not %d", ids(route.Steps), take.Node.ID, p.turn, take.Turn)
		}
	}
	if !f.rich && p.turn != route.Turn || math.Abs(p.sum()-route.Sum) > 1e-6 {
		f.t.Errorf("%s ends in turn %d and costs %v, but got %+v", ids(route.Steps), p.turn, p.sum(), route)
	}
}

// checkTurn holds a route, exact or not, to the best that the referee found.
func (f referee) checkTurn(route *balance.Route, ends []position) {
	if len(ends) == 0 {
		if route.Turn <= horizon && !route.Taken {
			f.t.Errorf("%s is not taken in time, but got %+v", route.Node.ID, route)
		}
		return
	}
	best := slices.MinFunc(ends, func(a, b position) int {
		return slices.Compare([]float64{float64(a.turn), a.sum()}, []float64{float64(b.turn), b.sum()})
	})
	if route.AtLeastTurn > best.turn ||
		route.Exact && (route.Turn != best.turn || math.Abs(route.Sum-best.sum()) > 1e-6) {
		f.t.Errorf("%s: want turn %d for %v by the bits %b, got %s: %+v",
			route.Node.ID, best.turn, best.sum(), best.taken, ids(route.Steps), route)
	}
	for _, end := range ends {
		if bits(route.Needs)&^end.taken != 0 {
			f.t.Errorf("%s needs %s, but the bits %b do", route.Node.ID, ids(route.Needs), end.taken)
		}
	}
}

// checkMoneyAside holds what does not depend on turns. The least of wood is what thrifty seeks.
func (f referee) checkMoneyAside(route, thrifty *balance.Route, ends []position) {
	if route.Reachable != (len(ends) > 0 || route.Taken) || thrifty.Reachable != route.Reachable || !thrifty.Exact {
		f.t.Errorf("%s has %d routes, but got %+v and %+v", route.Node.ID, len(ends), route, thrifty)
	}
	if len(ends) == 0 {
		return
	}
	needs, cheapest, least := ^(1 << route.Node.Index), math.Inf(1), []float64{math.Inf(1)}
	for _, end := range ends {
		needs, cheapest = needs&end.taken, min(cheapest, end.sum())
		if score := []float64{end.spent[1], end.sum()}; slices.Compare(score, least) < 0 {
			least = score
		}
	}
	for _, node := range f.project.Nodes {
		if f.start.Taken(node.ID) {
			needs &^= 1 << node.Index
		}
	}
	if bits(route.Needs) != needs || route.Turn == balance.Never && math.Abs(route.Sum-cheapest) > 1e-6 ||
		math.Abs(thrifty.Sum-least[1]) > 1e-6 {
		f.t.Errorf("%s: want the needs %b, %v at the cheapest and %v with least wood; got %+v and %+v",
			route.Node.ID, needs, cheapest, least, route, thrifty)
	}
}

func TestEconomiesMatchBruteForce(t *testing.T) {
	for seed := range *trees / 4 {
		r := rand.New(rand.NewPCG(seed, *seeds))
		text, waits := economyTree(r, 3+r.IntN(*mostTakes-2))
		project := load(t, text)
		start := newPlay(t, project)
		timed, rich := referee{t, project, start, false}, referee{t, project, start, true}
		var o balance.Options
		switch node := pick(r, project.Nodes...); r.IntN(8) {
		case 0:
			o.Without = node
		case 1:
			o.Play = start
			must(t, start.Unlock(node.ID))
		}
		hasty, thrifty := o, o
		hasty.Budget, thrifty.Resource = 1, project.Variable("wood")
		result, rough := solve(t, project, o), solve(t, project, hasty)
		hasty.Budget = 1 << (12 + seed%6) // an exact route hides its lower bound, so this search stops partway
		partial := solve(t, project, hasty)
		for i, ends := range timed.firstTakes(o.Without) {
			for _, route := range []*balance.Route{&result.Routes[i], &rough.Routes[i], &partial.Routes[i]} {
				timed.checkTurn(route, ends)
				if route.Reachable {
					timed.checkTakes(result.Model, route)
				}
			}
		}
		if result.Exact != len(result.Routes) {
			t.Errorf("only %d routes are exact", result.Exact)
		}
		if !waits {
			least := solve(t, project, thrifty)
			for i, ends := range rich.firstTakes(o.Without) {
				rich.checkMoneyAside(&result.Routes[i], &least.Routes[i], ends)
				rich.checkTakes(result.Model, &result.Routes[i])
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d, %+v:\n%s", seed, o, text)
		}
	}
}

// TestADozenTakesComeOutExact has more takes than the referee has time for, on the command's budget.
func TestADozenTakesComeOutExact(t *testing.T) {
	for seed := range *trees / 10 {
		text, _ := economyTree(rand.New(rand.NewPCG(seed, *seeds)), 12)
		for _, route := range solve(t, load(t, text), balance.Options{Budget: balance.DefaultBudget / 2}).Routes {
			// Nothing but every order shows that, say, gold > wood never comes true.
			if !route.Exact && route.Turn != balance.Never {
				t.Errorf("seed %d: %s is not exact: turn %d, at least %d",
					seed, route.Node.ID, route.Turn, route.AtLeastTurn)
			}
		}
	}
}
