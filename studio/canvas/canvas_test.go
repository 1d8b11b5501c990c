package canvas

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
)

// chain makes a scene of cards "0", "1"… in which each leads to the next, and has a chip back to the first.
func chain(t *testing.T, view string, cards int) *graph.Scene {
	t.Helper()
	d := &graph.Diagram{View: view}
	for i := range cards {
		rows := []graph.Row{{Text: "On."}, {Text: "Back.", Chip: &graph.Chip{Text: "0", Targets: []string{"0"}}}}
		d.Cards = append(d.Cards, graph.Card{ID: strconv.Itoa(i), Title: strconv.Itoa(i), Rows: rows})
		if i > 0 {
			d.Edges = append(d.Edges, graph.Edge{From: i - 1, To: i})
		}
	}
	scene, err := d.Layout(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// rig is a canvas in a window. Its scene is set before it has a size.
type rig struct {
	*Canvas
	t      *testing.T
	window fyne.Window
}

func newRig(t *testing.T, cards int, prepare ...func(*Canvas)) rig {
	test.NewTempApp(t)
	c := New(paint.Dark)
	c.SetScene(chain(t, "flow", cards))
	for _, step := range prepare {
		step(c)
	}
	window := test.NewTempWindow(t, c)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(1000, 600))
	window.Canvas().Capture()
	return rig{c, t, window}
}

func position(p paint.Point) fyne.Position { return fyne.NewPos(p.X, p.Y) }

func (r rig) card(i int) paint.Rect { return r.View().OnScreen(r.Scene().Boxes[i]) }

func (r rig) press(modifier fyne.KeyModifier) {
	r.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonPrimary, Modifier: modifier})
}

func (r rig) click(at paint.Point, modifier fyne.KeyModifier) {
	r.press(modifier)
	test.TapCanvas(r.window.Canvas(), position(at))
}

func (r rig) dragTo(from, to paint.Point, modifier fyne.KeyModifier) {
	r.press(modifier)
	r.Dragged(&fyne.DragEvent{
		PointEvent: fyne.PointEvent{Position: position(to)}, Dragged: fyne.NewDelta(to.X-from.X, to.Y-from.Y),
	})
}

func (r rig) drag(from, to paint.Point, modifier fyne.KeyModifier) {
	r.dragTo(from, to, modifier)
	r.DragEnd()
}

func (r rig) key(name fyne.KeyName) { r.window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name}) }

func (r rig) wantSelected(ids ...string) {
	r.t.Helper()
	if got := r.Selected(); !slices.Equal(got, ids) {
		r.t.Errorf("selected %v, want %v", got, ids)
	}
}

func (r rig) wantInView(card int) {
	r.t.Helper()
	if box := r.card(card); !r.screen().Contains(box.Min()) || !r.screen().Contains(box.Max()) {
		r.t.Errorf("card %d is at %v", card, box)
	}
}

func (r rig) wantNear(got, want paint.Point) {
	r.t.Helper()
	if got.Sub(want).Len() > 1 {
		r.t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheFirstViewFitsASmallSceneAndStartsALargeOne(t *testing.T) {
	small := newRig(t, 2)
	small.wantInView(0)
	small.wantInView(1)
	large := newRig(t, 600)
	large.wantInView(0)
	if small.View().Zoom != 1 || large.View().Detail() != draw.Steps {
		t.Errorf("zooms are %v and %v", small.View().Zoom, large.View().Zoom)
	}
}

func TestViewChangesWaitForASize(t *testing.T) {
	newRig(t, 600, func(c *Canvas) { c.Reveal("300") }).wantInView(300)
	saved := draw.View{Origin: paint.Pt(70, 80), Zoom: 0.5}
	if got := newRig(t, 600, func(c *Canvas) { c.SetView(saved) }).View(); got != saved {
		t.Errorf("got %v", got)
	}
}

func TestSetSceneKeepsViewAndSelectionUnlessTheViewIsAnother(t *testing.T) {
	r := newRig(t, 3)
	r.Select("1", "2")
	r.drag(paint.Pt(5, 5), paint.Pt(905, 45), 0)
	view := r.View()
	r.SetScene(chain(t, "flow", 2))
	r.wantSelected("1")
	if r.View() != view {
		t.Errorf("the view went from %v to %v", view, r.View())
	}
	r.SetScene(chain(t, "file:other.yaml", 2))
	r.wantInView(1)
}

func TestDraggingTheBackgroundPansAndTheWheelZoomsAboutThePointer(t *testing.T) {
	r := newRig(t, 2)
	at := r.card(1).Min().Add(paint.Pt(30, 20))
	test.Drag(r.window.Canvas(), fyne.NewPos(40, 30), 30, 20)
	r.wantNear(r.card(1).Min(), at)
	r.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: position(at)}, Scrolled: fyne.NewDelta(0, 50)})
	r.wantNear(r.card(1).Min(), at)
	if r.View().Zoom <= 1 {
		t.Errorf("zoom is %v", r.View().Zoom)
	}
}

func TestSelectingByClickShiftClickAndBox(t *testing.T) {
	r := newRig(t, 3)
	var reported []string
	r.OnSelect = func(ids []string) { reported = ids }
	r.click(r.card(0).Center(), 0)
	r.click(r.card(2).Center(), fyne.KeyModifierShift)
	r.wantSelected("0", "2")
	r.click(r.card(0).Center(), fyne.KeyModifierShift)
	r.wantSelected("2")
	r.click(paint.Pt(5, 5), 0)
	r.wantSelected()
	r.drag(r.card(1).Inset(-6).Min(), r.card(1).Center(), fyne.KeyModifierShift)
	r.wantSelected("1")
	r.wantSelected(reported...)
}

func TestClicksReportChipsAndOnlyOnePlaceMakesADouble(t *testing.T) {
	r := newRig(t, 2)
	var tapped graph.Hit
	var opened []string
	r.OnTap = func(hit graph.Hit) { tapped = hit }
	r.OnDoubleTap = func(hit graph.Hit) { opened = append(opened, hit.Card.ID) }
	chip, _ := r.Scene().ChipBox(1, 1)
	r.click(r.View().ToScreen(chip.Center()), 0)
	if tapped.Chip == nil || tapped.Row.Text != "Back." || tapped.Card.ID != "1" {
		t.Errorf("got %+v", tapped)
	}
	r.click(r.card(0).Center(), 0)
	r.click(r.card(0).Center(), 0)
	if !slices.Equal(opened, []string{"0"}) {
		t.Errorf("opened %v", opened)
	}
}

func TestADraggedCardStaysEvenThroughAReload(t *testing.T) {
	r := newRig(t, 2)
	var pins graph.Pins
	r.OnMove = func(moved graph.Pins) { pins = moved }
	from, want := r.card(1).Center(), r.Scene().Boxes[1].Min().Add(paint.Pt(40, 120))
	r.drag(from, from.Add(paint.Pt(2, 1)), 0)
	r.wantSelected("1")
	if pins != nil {
		t.Errorf("a click that slipped pinned %v", pins)
	}
	r.dragTo(from, from.Add(paint.Pt(40, 120)), 0)
	r.SetScene(chain(t, "flow", 2))
	r.DragEnd()
	r.wantNear(r.Scene().Boxes[1].Min(), want)
	r.wantNear(pins["1"], want)
}

func TestArrowsWalkAndOtherKeysArePassedOn(t *testing.T) {
	r := newRig(t, 600)
	var passed []fyne.KeyName
	r.OnKey = func(key ui.Key) { passed = append(passed, key.Name) }
	r.click(r.card(0).Center(), 0)
	for range 9 {
		r.key(fyne.KeyRight)
	}
	r.key(fyne.KeyLeft)
	r.key(fyne.KeyF5)
	r.key(fyne.Key1)
	r.wantSelected("8")
	r.wantInView(8)
	if !slices.Equal(passed, []fyne.KeyName{fyne.KeyF5, fyne.Key1}) {
		t.Errorf("passed on %v", passed)
	}
}

func TestButtons(t *testing.T) {
	r, tidied := newRig(t, 600), false
	r.OnTidy = func() { tidied = true }
	zoomAfter := func(button int) float32 {
		r.click(r.buttons()[button].box.Center(), 0)
		return r.View().Zoom
	}
	if got := []float32{zoomAfter(1), zoomAfter(2), zoomAfter(2), zoomAfter(0)}; !slices.Equal(got,
		[]float32{1, 1.25, 1.5625, 1.25}) {
		t.Errorf("zooms are %v", got)
	}
	zoomAfter(3)
	r.wantInView(0)
	r.wantInView(599)
	zoomAfter(4)
	if !tidied {
		t.Error("Tidy did nothing")
	}
}

func TestRevealMovesNoMoreThanItMust(t *testing.T) {
	r := newRig(t, 600)
	view := r.View()
	r.Reveal("0")
	if r.View() != view {
		t.Errorf("a card in view moved the view to %v", r.View())
	}
	r.Fit()
	r.Reveal("400")
	r.wantInView(400)
	if r.View().Detail() != draw.Steps {
		t.Errorf("zoom is %v", r.View().Zoom)
	}
}

func TestARevealedCardIsClearOfTheMinimap(t *testing.T) {
	r := newRig(t, 600)
	minimap, _ := r.minimap()
	r.SetView(draw.ViewAt(r.Scene().Boxes[400].Center(), minimap.Center(), readableZoom))
	r.Reveal("400")
	if box := r.View().OnScreen(r.Scene().Boxes[400]); box.Right() > minimap.X {
		t.Errorf("the card is at %v, and the minimap at %v", box, minimap)
	}
}

func TestTheMinimapSteers(t *testing.T) {
	r := newRig(t, 600)
	minimap, _ := r.minimap()
	target := r.Scene().Boxes[500].Center()
	r.click(minimap.Center(), 0)
	r.wantNear(r.View().ToScreen(r.Scene().Bounds.Center()), r.screen().Center())
	r.drag(minimap.Center(), draw.MinimapView(r.Scene(), minimap).ToScreen(target), 0)
	r.wantInView(500)
}

func TestCardsArePaintedWhereTheyAreHitAtAnyScale(t *testing.T) {
	r := newRig(t, 2)
	r.SetPalette(paint.Light)
	for _, scale := range []float32{1, 1.5, 2} {
		r.window.Canvas().(test.WindowlessCanvas).SetScale(scale)
		img, edge := r.window.Canvas().Capture(), paint.Pt(r.card(1).Center().X, r.card(1).Y)
		for dy, want := range map[float32]color.NRGBA{4: paint.Light.Card, -4: paint.Light.Background} {
			at := image.Pt(int(edge.X*scale), int((edge.Y+dy)*scale))
			if got := color.NRGBAModel.Convert(img.At(at.X, at.Y)); got != want {
				t.Errorf("at scale %v, pixel %v is %v", scale, at, got)
			}
		}
	}
}

func TestAnEmptyCanvasTakesAnyInput(t *testing.T) {
	r := newRig(t, 2)
	r.OnMove = func(graph.Pins) { t.Error("a card that is gone was moved") }
	r.dragTo(r.card(0).Center(), paint.Pt(9, 9), 0)
	r.SetScene(nil)
	r.DragEnd()
	r.click(paint.Pt(20, 570), 0)
	r.key(fyne.KeyRight)
	r.MouseMoved(&desktop.MouseEvent{})
	test.Scroll(r.window.Canvas(), fyne.NewPos(9, 9), 0, 25)
	r.Fit()
	r.window.Canvas().Capture()
	r.wantSelected()
}
