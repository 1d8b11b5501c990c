package layout_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/graph/layout"
)

// pinSomewhere pins a card anywhere about the picture, but not on another pinned card.
func pinSomewhere(g *layout.Graph, within *layout.Result, r *rand.Rand) {
	at := layout.Point{X: r.Float64()*(within.Width+400) - 300, Y: r.Float64()*(within.Height+400) - 300}
	pins := map[string]layout.Point{g.Nodes[r.IntN(len(g.Nodes))].ID: at}
	for id, p := range g.Pinned {
		if (rect{p.X - 260, p.Y - 500, 520, 1000}).holds(at, 0) {
			return
		}
		if _, ok := pins[id]; !ok {
			pins[id] = p
		}
	}
	g.Pinned = pins
}

func addLinkedCard(g *layout.Graph, from int) {
	n := card(len(g.Nodes))
	n.ID, n.Width, n.Column = n.ID+"+"+g.Nodes[len(g.Nodes)-1].ID, 120, g.Nodes[from].Column+1
	g.Nodes, g.Edges = append(g.Nodes, n), append(g.Edges, layout.Edge{From: from, To: len(g.Nodes), Out: 30})
}

func addRow(g *layout.Graph, v int) {
	g.Nodes[v].Height += 22
	for i, e := range g.Edges {
		if e.From == v {
			g.Edges[i].Out += 22
		}
	}
}

func removeLastCard(g *layout.Graph) {
	if last := len(g.Nodes) - 1; last > 0 {
		g.Nodes, g.Roots = g.Nodes[:last], nil
		g.Edges = slices.DeleteFunc(g.Edges, func(e layout.Edge) bool { return e.From == last || e.To == last })
	}
}

func TestPinnedCardsStayAndAreGivenRoom(t *testing.T) {
	eachTangle(t, func(t *testing.T, seed int, g layout.Graph) {
		unpinned, r := fresh(t, g), dice(seed)
		for range 5 {
			pinSomewhere(&g, unpinned, r)
		}
		pinned := fresh(t, g)
		checkPicture(t, g, pinned)
		if !reflect.DeepEqual(pinned, fresh(t, g)) {
			t.Error("a second layout differs")
		}
	})
}

func TestCardsPinnedOnEachOtherStayThere(t *testing.T) {
	g := chain(3)
	g.Pinned = map[string]layout.Point{"n0": {X: 10, Y: 10}, "n1": {X: 50, Y: 20}}
	if r := fresh(t, g); r.Nodes[0] != g.Pinned["n0"] || r.Nodes[1] != g.Pinned["n1"] || len(r.Routes[0]) < 2 {
		t.Errorf("got %v and %v", r.Nodes, r.Routes)
	}
}

func TestEveryEditLeavesASoundPictureThatThenKeepsStill(t *testing.T) {
	eachTangle(t, func(t *testing.T, seed int, g layout.Graph) {
		picture, r := fresh(t, g), dice(seed)
		for range 16 {
			if again := adjust(t, g, picture); moved(picture, again) > 0 ||
				!reflect.DeepEqual(picture.Routes, again.Routes) {
				t.Fatal("the picture changed, though the graph did not")
			}
			switch v := r.IntN(len(g.Nodes)); r.IntN(6) {
			case 0:
				addLinkedCard(&g, v)
			case 1:
				g.Edges = append(g.Edges, layout.Edge{From: v, To: r.IntN(len(g.Nodes)), Out: 20})
			case 2:
				addRow(&g, v)
			case 3:
				pinSomewhere(&g, picture, r)
			case 4:
				g.Nodes[v].Column = r.IntN(9)
			case 5:
				removeLastCard(&g)
			}
			picture = adjust(t, g, picture)
			checkPicture(t, g, picture)
		}
	})
}

func TestSmallEditsMoveFewCards(t *testing.T) {
	edits := []struct {
		name string
		most int
		make func(g *layout.Graph, v int)
	}{
		{"a card", 0, addLinkedCard},
		{"an edge", 0, func(g *layout.Graph, v int) {
			g.Edges = append(g.Edges, layout.Edge{From: v, To: 70, Out: 20})
		}},
		{"a name", 0, func(g *layout.Graph, v int) { g.Nodes[v].ID = "renamed" }},
		{"a row", 1, addRow},
	}
	for _, g := range []layout.Graph{story(120), techTree(120)} {
		before := fresh(t, g)
		for _, edit := range edits {
			for v := 0; v < len(g.Nodes); v += 13 {
				edited := clone(g)
				edit.make(&edited, v)
				after := adjust(t, edited, before)
				checkPicture(t, edited, after)
				if count := moved(before, after); count > edit.most {
					t.Errorf("%s at card %d moved %d cards", edit.name, v, count)
				}
			}
		}
	}
}

func TestANewCardStandsBesideItsSource(t *testing.T) {
	g := chain(3)
	before := fresh(t, g)
	addLinkedCard(&g, 1)
	if r := adjust(t, g, before); r.Nodes[3].X != r.Nodes[2].X || r.Height > 300 {
		t.Errorf("cards are at %v", r.Nodes)
	}
}

func TestCardsDraggedTogetherKeepTheirEdges(t *testing.T) {
	g := story(30)
	before := fresh(t, g)
	g.Pinned = map[string]layout.Point{}
	for v, p := range before.Nodes {
		g.Pinned[g.Nodes[v].ID] = layout.Point{X: p.X - 500, Y: p.Y + 300}
	}
	for i, route := range adjust(t, g, before).Routes {
		if !slices.EqualFunc(before.Routes[i], route,
			func(p, q layout.Point) bool { return rect{x: p.X - 500, y: p.Y + 300}.holds(q, -slack) }) {
			t.Fatalf("edge %d was %v and is %v", i, before.Routes[i], route)
		}
	}
}

func TestATreeWhoseTiersAllShiftStartsAfresh(t *testing.T) {
	g := techTree(40)
	before := fresh(t, g)
	for v := range g.Nodes {
		g.Nodes[v].Column++
	}
	if !reflect.DeepEqual(adjust(t, g, before), fresh(t, g)) {
		t.Error("it differs from a fresh layout")
	}
}

func TestAMostlyNewGraphStartsAfresh(t *testing.T) {
	g := story(40)
	if !reflect.DeepEqual(adjust(t, g, fresh(t, chain(3))), fresh(t, g)) {
		t.Error("it differs from a fresh layout")
	}
}
