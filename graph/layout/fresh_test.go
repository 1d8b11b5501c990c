package layout_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/graph/layout"
	"github.com/plotloom/plotloom/internal/canceltest"
)

func eachTangle(t *testing.T, test func(t *testing.T, seed int, g layout.Graph)) {
	for seed := range 60 {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, seed, tangle(seed)) })
	}
}

func TestFreshPicturesAreSoundAndRepeatable(t *testing.T) {
	eachTangle(t, func(t *testing.T, _ int, g layout.Graph) {
		r := fresh(t, g)
		checkPicture(t, g, r)
		if r.Origin != (layout.Point{}) {
			t.Errorf("the origin is %v", r.Origin)
		}
		if !reflect.DeepEqual(r, fresh(t, g)) {
			t.Error("a second layout differs")
		}
	})
}

func TestLargerShapesAreSoundAndNoHairlines(t *testing.T) {
	loose := graphOf(200)
	loose.Wrap = true
	for name, g := range map[string]layout.Graph{
		"chain": chain(400), "story": story(300), "hub": hub(300), "tree": techTree(300), "loose": loose,
	} {
		t.Run(name, func(t *testing.T) {
			r := fresh(t, g)
			checkPicture(t, g, r)
			if aspect := r.Width / r.Height; aspect < 0.5 || aspect > 4 {
				t.Errorf("the picture is %.0f by %.0f", r.Width, r.Height)
			}
		})
	}
}

func TestVeryLongEdgesGoRoundTheOutside(t *testing.T) {
	for _, wrap := range []bool{false, true} {
		g := chain(400)
		g.Wrap = wrap
		for i := 2; i < len(g.Nodes); i++ {
			g.Edges = append(g.Edges, layout.Edge{To: i, Out: 110}, layout.Edge{From: i, To: 1, Out: 120})
		}
		checkPicture(t, g, fresh(t, g))
	}
}

func TestAnEmptyGraphIsAnEmptyPicture(t *testing.T) {
	if r := fresh(t, layout.Graph{FixedColumns: true}); r.Width != 0 || r.Height != 0 || len(r.Columns) != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestBranchesFollowTheirPortsWithoutCrossing(t *testing.T) {
	for seed := range 20 {
		g, r := graphOf(60), dice(seed)
		g.Wrap = seed%2 == 0
		for i := 1; i < len(g.Nodes); i++ {
			g.Edges = append(g.Edges, layout.Edge{From: max(i-1-r.IntN(5), 0), To: i, Out: 20 + 100*r.Float64()})
		}
		if count := crossings(fresh(t, g)); count > 0 {
			t.Errorf("seed %d: %d crossings", seed, count)
		}
	}
}

func TestAShuffledLatticeIsUntangled(t *testing.T) {
	const side = 7
	g, name := graphOf(side*side), dice(1).Perm(side*side)
	for i := range name {
		if i%side > 0 {
			g.Edges = append(g.Edges, layout.Edge{From: name[i-1], To: name[i], Out: 17})
		}
		if i >= side {
			g.Edges = append(g.Edges, layout.Edge{From: name[i-side], To: name[i], Out: 17})
		}
	}
	if count := crossings(fresh(t, g)); count > 0 {
		t.Errorf("%d crossings", count)
	}
}

func TestASideEntranceStandsNextToWhereItLeads(t *testing.T) {
	r := fresh(t, graphOf(7, [2]int{0, 1}, [2]int{1, 2}, [2]int{2, 3}, [2]int{3, 4}, [2]int{5, 6}, [2]int{6, 4}))
	if r.Nodes[6].X != r.Nodes[3].X || r.Nodes[5].X != r.Nodes[2].X {
		t.Errorf("cards are at %v", r.Nodes)
	}
}

func TestALongEdgeRunsStraight(t *testing.T) {
	g := chain(8)
	g.Wrap = false
	g.Edges = append(g.Edges, layout.Edge{To: 7, Out: 120})
	r := fresh(t, g)
	route := r.Routes[7]
	if i := slices.IndexFunc(route, func(p layout.Point) bool {
		return p.X > r.Nodes[1].X+1
	}); route[i].X < r.Nodes[6].X || route[i].Y != route[i-1].Y {
		t.Errorf("it bends among the cards: %v", route)
	}
}

func TestRowsEndWhereFilesDo(t *testing.T) {
	g := chain(60)
	for i := range g.Nodes {
		g.Nodes[i].Group = i / 4
	}
	r := fresh(t, g)
	for i := 1; i < len(g.Nodes); i++ {
		if r.Nodes[i].X < r.Nodes[i-1].X && i%4 != 0 {
			t.Errorf("a row starts at card %d, within a file", i)
		}
	}
}

func TestCancellingStopsALayout(t *testing.T) {
	g := story(100)
	before := fresh(t, g)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, previous := range []*layout.Result{nil, before} {
		if _, err := layout.Adjust(ctx, g, previous); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestALayoutCancelledAnywhereGivesNoPicture(t *testing.T) {
	for _, g := range []layout.Graph{story(200), techTree(200)} {
		for checks := 0; ; checks += 1 + checks/4 {
			ctx := canceltest.After(checks)
			picture, err := layout.Fresh(ctx, g)
			if !ctx.Cancelled() {
				checkPicture(t, g, picture)
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("after %d checks, got %v", checks, err)
			}
		}
	}
}

func TestAnUnusableGraphIsRefusedWithItsCause(t *testing.T) {
	for want, spoil := range map[string]func(*layout.Graph){
		`"n1" has no usable size`: func(g *layout.Graph) { g.Nodes[1].Height = math.NaN() },
		`"n0" is pinned at`: func(g *layout.Graph) {
			g.Pinned = map[string]layout.Point{"n0": {X: math.Inf(1)}}
		},
		`"n1" is in column -1`:       func(g *layout.Graph) { g.FixedColumns, g.Nodes[1].Column = true, -1 },
		"edge 0 joins cards 0 and 2": func(g *layout.Graph) { g.Edges[0].To = 2 },
		"edge 0 leaves its card":     func(g *layout.Graph) { g.Edges[0].Out = math.NaN() },
		"card 5 is a root":           func(g *layout.Graph) { g.Roots = []int{5} },
	} {
		g := chain(2)
		spoil(&g)
		if _, err := layout.Fresh(t.Context(), g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALayoutInBandsIsTheSameOnAnyNumberOfCores(t *testing.T) {
	g := story(1100)
	first := fresh(t, g)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !reflect.DeepEqual(first, fresh(t, g)) {
		t.Error("a layout on one core differs")
	}
}
