package graph

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/plotloom/plotloom/graph/paint"
)

func laidOut(t testing.TB, d *Diagram) *Scene {
	t.Helper()
	scene, err := d.Layout(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// fork is a → b → d and a → c.
func fork(kind Kind) *Diagram {
	return &Diagram{
		Kind:  kind,
		Cards: []Card{{ID: "a"}, {ID: "b", Column: 1}, {ID: "c", Column: 1}, {ID: "d", Column: 2}},
		Edges: []Edge{{From: 0, To: 1, Row: NoRow}, {From: 0, To: 2, Row: NoRow}, {From: 1, To: 3, Row: NoRow}},
	}
}

func TestAtTellsTitleRowAndChipApart(t *testing.T) {
	chip := &Chip{Text: "hub"}
	s := laidOut(t, &Diagram{Cards: []Card{{ID: "a", Rows: []Row{{Text: "one"}, {Text: "two", Chip: chip}}}}})
	card, corner := &s.Cards[0], s.Boxes[0].Min()
	chipBox, _ := s.ChipBox(0, 1)
	for at, want := range map[paint.Point]Hit{
		corner.Sub(paint.Pt(5, 5)):                {},
		corner.Add(paint.Pt(5, 5)):                {Card: card},
		s.RowBox(0, 0).Center():                   {Card: card, Row: &card.Rows[0]},
		s.RowBox(0, 1).Min().Add(paint.Pt(9, 11)): {Card: card, Row: &card.Rows[1]},
		chipBox.Center():                          {Card: card, Row: &card.Rows[1], Chip: chip},
	} {
		if got := s.At(at); got != want {
			t.Errorf("at %v: got %+v, want %+v", at, got, want)
		}
	}
}

func TestSelectionLightsNeighboursInAFlowAndWholeRoutesInATree(t *testing.T) {
	for kind, want := range map[Kind][]bool{FlowKind: {false, false, true}, TreeKind: {true, false, true}} {
		sel := laidOut(t, fork(kind)).Select("gone", "d", "d")
		same(t, sel.Cards(), []int{3})
		same(t, []bool{sel.Highlights(0), sel.Highlights(1), sel.Highlights(2)}, want)
	}
}

func TestWalk(t *testing.T) {
	s := laidOut(t, fork(TreeKind))
	upper, lower := 1, 2
	if s.Boxes[upper].Y > s.Boxes[lower].Y {
		upper, lower = lower, upper
	}
	for _, c := range []struct {
		from int
		way  Direction
		want int
	}{{1, Right, 3}, {3, Left, 1}, {2, Left, 0}, {upper, Down, lower}, {lower, Up, upper}, {0, Left, -1},
		{2, Right, -1}} {
		if got, ok := s.Neighbour(c.from, c.way); ok != (c.want >= 0) || ok && got != c.want {
			t.Errorf("from %d in direction %d: got %d, %v", c.from, c.way, got, ok)
		}
	}
}

func TestMovedTakesEdgesAlongAndLeavesTheOriginal(t *testing.T) {
	s := laidOut(t, fork(FlowKind))
	before, step := s.Boxes[3], paint.Pt(900, 700)
	moved := s.Moved([]int{3}, step)
	same(t, s.Boxes[3], before)
	same(t, moved.At(before.Center().Add(step)).Card.ID, "d")
	same(t, moved.Routes[2][len(moved.Routes[2])-1], s.Routes[2][len(s.Routes[2])-1].Add(step))
}

func TestAPinnedCardStaysWhereItWasPut(t *testing.T) {
	s := laidOut(t, fork(FlowKind))
	pinned, err := s.Layout(t.Context(), s, Pins{"c": paint.Pt(-500, 900), "gone": {}})
	if err != nil {
		t.Fatal(err)
	}
	same(t, pinned.Boxes[2].Min(), paint.Pt(-500, 900))
	same(t, pinned.Bounds.Contains(paint.Pt(-500, 900)), true)
}

func TestPinFileIsSortedAndKeepsWhatItCannotRead(t *testing.T) {
	f := ParsePinFile([]byte("\ufeff\"flow\" \"well\" 5 -6\r\n<<<<<<< ours\n\n\"tree:a\" \"x\" 1 2\n" +
		"\"flow\" \"far\" 1 2000000000\n\"flow\" \"a\" 1 2 3"))
	same(t, f.Pins("flow"), Pins{"well": paint.Pt(5, -6)})
	f.Pin("flow", Pins{"a b": paint.Pt(1.6, -0.2)})
	f.Clear("tree:a")
	same(t, string(f.Bytes()), `"flow" "a b" 2 0
"flow" "well" 5 -6
<<<<<<< ours
"flow" "far" 1 2000000000
"flow" "a" 1 2 3
`)
}

func TestAnyIDSurvivesThePinFile(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for seed := range 300 {
		view, id := rapid.String().Example(seed),
			rapid.String().Example(-seed)+"\"\\\n\xff"[random.IntN(4):]+strconv.Itoa(seed)
		pins := Pins{id: paint.Pt(float32(random.IntN(2000)-1000), float32(seed))}
		var f PinFile
		f.Pin(view, pins)
		same(t, ParsePinFile(f.Bytes()).Pins(view), pins)
	}
}
