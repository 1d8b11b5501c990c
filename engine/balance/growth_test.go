package balance_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/canceltest"
)

// economyOf writes a project whose tree earns gold at a rate, which starts at 2.
func economyOf(nodes ...string) string {
	return `variables: {gold: 0, fame: 0, mood: 0}
stats: {rate: 2, off: 1}
sequences: {start: [{revoke: cursed}, {set: mood += 1}]}
trees:
  t:
    income: {gold: rate}
    groups: {fire: }
    nodes:
      ` + strings.Join(nodes, "\n      ") + "\n"
}

func TestRoutesInAnEconomy(t *testing.T) {
	var wide, counted []string
	for i := range 30 {
		wide = append(wide, fmt.Sprintf("n%d: {cost: {gold: %d}}", i, 1+i*i%29))
		counted = append(counted, fmt.Sprintf("select(n%d, %d, 0)", i, 1+i%2))
	}
	for name, c := range map[string]struct {
		nodes []string
		want  string
	}{
		"a detour": {
			[]string{"mine: {cost: {gold: 12}, effects: {rate: +6}}", "top: {cost: {gold: 80}}"}, "mine 6, top 16",
		},
		"a detour that only ties": {
			[]string{"mine: {cost: {gold: 10}, effects: {rate: +2}}", "top: {cost: {gold: 20}}"}, "top 10",
		},
		"unlimited ranks": {
			[]string{
				`mill: {ranks: unlimited, cost: {gold: '10 + 30 * rank("mill")'}, effects: {rate: x2}}`,
				"top: {cost: {gold: 160}}",
			},
			"mill 5, mill 15, mill 24, top 34",
		},
		"a discount": {
			[]string{"guild: {cost: {gold: 10}, effects: {off: -50%}}", "top: {cost: {gold: round(100 * off)}}"},
			"guild 5, top 30",
		},
		"the same ranks at another price": {
			[]string{
				`a: {cost: {gold: 'select(taken("b"), 2, 20)'}}`, `b: {cost: {gold: 'select(taken("a"), 2, 8)'}}`,
				"c: {requires: a and b, cost: {gold: 2}, effects: {rate: +2}}", "top: {requires: c, cost: {gold: 4}}",
			},
			"b 4, a 5, c 6, top 7",
		},
		"a harm that is put off": {
			[]string{"tax: {effects: {rate: x0.5}}", "a: {cost: {gold: 20}}", "top: {requires: tax and a}"},
			"a 10, tax 10, top 10",
		},
		"a threshold before a price": {
			[]string{"a: {cost: {gold: 40}}", "bank: {requires: gold >= 50}", "top: {requires: a and bank}"},
			"bank 25, a 25, top 25",
		},
		"a gate over a group": {
			[]string{
				"a: {in: [fire], ranks: 2, cost: {gold: 2}}", "b: {in: [fire], ranks: 5, cost: {gold: 4}}",
				`top: {in: [fire], requires: 'rank("fire") >= 3'}`,
			},
			"a 1, a 2, b 4, top 4",
		},
		"a wide sum": {
			append(wide, "top: {requires: '"+strings.Join(counted, " + ")+" >= 7'}"),
			"n0 1, n1 2, n29 2, n27 5, top 5",
		},
		"a variable that nothing moves": {[]string{"top: {requires: fame >= 5}"}, ""},
		"what dialog moves": {
			[]string{"pact: {requires: mood > 3, grants: [pact, cursed]}", "top: {requires: pact and not cursed}"},
			"pact 0, top 0, assumes cursed, assumes mood",
		},
	} {
		project := load(t, economyOf(c.nodes...))
		result := solve(t, project, balance.Options{})
		route := result.Of(project.Node("top"))
		var got []string
		for _, take := range result.Takes(route) {
			got = append(got, fmt.Sprint(take.Node.ID, " ", take.Turn))
		}
		for _, assumed := range route.Assumes {
			got = append(got, "assumes "+assumed)
		}
		if strings.Join(got, ", ") != c.want || !route.Exact {
			t.Errorf("%s: got %q, exact %t; want %q", name, strings.Join(got, ", "), route.Exact, c.want)
		}
	}
}

func TestALargeEconomyHasCloseBoundsOnAnyMachine(t *testing.T) {
	project, o := load(t, growing(true, "+1", "+10%")), balance.Options{Budget: balance.DefaultBudget / 32}
	result, turns, bounds := solve(t, project, o), 0, 0
	for _, route := range result.Routes {
		turns, bounds = turns+route.Turn, bounds+route.AtLeastTurn
	}
	if result.Exact == len(result.Routes) || bounds > turns || bounds < turns*3/4 {
		t.Errorf("%d routes are exact, and turns that add up to %d have bounds of %d", result.Exact, turns, bounds)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if !reflect.DeepEqual(solve(t, project, o).Routes, result.Routes) {
		t.Error("the routes depend on the number of cores")
	}
}

func TestACancelledEconomyClaimsNothingWrong(t *testing.T) {
	project := load(t, growing(true, "+1", "+10%"))
	node := project.Nodes[len(project.Nodes)/2]
	whole := balance.New(project, project.Trees[0], balance.Options{}).Route(t.Context(), node)
	for checks := 0; checks < 2000; checks += 1 + checks {
		ctx := canceltest.After(checks)
		model := balance.Prepare(ctx, project, project.Trees[0], balance.Options{})
		if route := model.Route(ctx, node); route.AtLeastTurn > whole.Turn || route.Exact && route.Turn > whole.Turn {
			t.Errorf("after %d checks it gave %+v, against turn %d", checks, route, whole.Turn)
		}
		if _, err := model.First(ctx); ctx.Cancelled() && !errors.Is(err, context.Canceled) {
			t.Errorf("after %d checks the first routes gave %v", checks, err)
		}
	}
}

func TestGatesBetweenErasCountInTheBound(t *testing.T) {
	project := load(t, inEras())
	model := balance.New(project, project.Trees[0], balance.Options{Budget: balance.DefaultBudget / 8})
	for _, id := range []string{"n150", "n250", "n350"} {
		route := model.Route(t.Context(), project.Node(id))
		if route.AtLeastTurn < route.Turn*4/5 {
			t.Errorf("%s has turn %d, and a bound of %d", id, route.Turn, route.AtLeastTurn)
		}
	}
}
