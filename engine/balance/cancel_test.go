package balance_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/canceltest"
)

func TestEveryStageOfADeepTreeStops(t *testing.T) {
	const depth = 2000
	const mostBytes = 6 << 20 // its needs alone take 8 MB, and its routes 32 MB
	nodes := []string{"n0: {}"}
	for i := 1; i < depth; i++ {
		nodes = append(nodes, fmt.Sprintf("n%d: {requires: n%d}", i, i-1))
	}
	project := load(t, treeOf(nodes...))
	for checks := 0; ; checks += 1 + checks/2 {
		ctx := canceltest.After(checks)
		result, err := balance.Prepare(ctx, project, project.Trees[0], balance.Options{}).Solve(ctx, nil)
		if !ctx.Cancelled() {
			must(t, err)
			if result.Exact != depth {
				t.Errorf("%d routes are exact", result.Exact)
			}
			return
		}
		if bytes := ctx.AllocatedSince(); !errors.Is(err, context.Canceled) || bytes > mostBytes {
			t.Fatalf("cancelled after %d checks, it allocated %d more bytes and gave %v", checks, bytes, err)
		}
	}
}

func TestACancelledRouteIsNotCalledImpossible(t *testing.T) {
	project := load(t, layered(600, true))
	node := project.Nodes[len(project.Nodes)-1]
	whole := balance.New(project, project.Trees[0], balance.Options{}).Route(t.Context(), node)
	for checks := range 8 {
		ctx := canceltest.After(checks)
		route := balance.Prepare(ctx, project, project.Trees[0], balance.Options{}).Route(ctx, node)
		if route.Exact && (route.Reachable != whole.Reachable || route.Turn > whole.Turn) {
			t.Errorf("after %d checks, turn %d is called exact, against %d", checks, route.Turn, whole.Turn)
		}
	}
}
