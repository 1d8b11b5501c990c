package canvas

import (
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
)

const (
	maxZoom = 3
	// readableZoom is used to show a card for reading, and legibleZoom is the least at which titles can be read.
	readableZoom = 0.85
	legibleZoom  = 0.3
	treeZoom     = 0.7
	zoomStep     = 1.25
	margin       = 24
)

// View returns the part of the scene that is shown.
func (c *Canvas) View() draw.View { return c.frame.View }

// SetView shows a part of the scene. Call it after SetScene, or before the first.
func (c *Canvas) SetView(view draw.View) {
	if !(view.Zoom > 0) {
		return
	}
	c.frame.View, c.hasView, c.pending = view, true, nil
	c.frame.View.Zoom = min(view.Zoom, maxZoom)
	c.raster.Refresh()
}

// Fit shows the whole scene, at no more than 100%.
func (c *Canvas) Fit() { c.whenReady(func() { c.SetView(c.fitted()) }) }

// Reveal brings a card into view. It scrolls as little as it can, and zooms in if the title is too small to read.
func (c *Canvas) Reveal(id string) {
	c.whenReady(func() {
		card, ok := c.frame.Scene.Find(id)
		if !ok {
			return
		}
		view, box, room := c.frame.View, c.frame.Scene.Boxes[card], c.contentArea()
		if view.Zoom < legibleZoom {
			c.SetView(draw.ViewAt(box.Center(), room.Center(), readableZoom))
			return
		}
		box = view.OnScreen(box)
		step := paint.Pt(overhang(box.X, box.Right(), room.X, room.Right()),
			overhang(box.Y, box.Bottom(), room.Y, room.Bottom()))
		if minimap, shown := c.minimap(); shown && box.Right()-step.X > minimap.X && box.Bottom()-step.Y > minimap.Y {
			step.X = overhang(box.X, box.Right(), room.X, minimap.X-controlGap)
		}
		if step.Len() >= 0.5 {
			c.pan(step.Mul(-1))
		}
	})
}

// overhang is how far a range sticks out of another: negative at the start, which wins if both ends do.
func overhang(start, end, roomStart, roomEnd float32) float32 {
	return min(start-roomStart, max(end-roomEnd, 0))
}

// whenReady changes the view now, or as soon as there are a scene and a size.
func (c *Canvas) whenReady(change func()) {
	c.pending = change
	c.applyPendingView()
}

// applyPendingView gives a scene its first view, and makes the pending change. Until the first paint the window is
// still being laid out, so both are done again at each new size.
func (c *Canvas) applyPendingView() {
	if c.isEmpty() || c.Size().Width < minWidth || c.Size().Height < minHeight {
		return
	}
	change, viewed := c.pending, c.hasView
	if !viewed {
		c.SetView(c.firstView())
	}
	if change != nil {
		change()
	}
	c.pending = nil
	if !c.painted {
		c.pending, c.hasView = change, viewed
	}
}

// contentArea is the part of the screen that is clear of headings and buttons.
func (c *Canvas) contentArea() paint.Rect {
	top := float32(margin)
	if c.frame.Scene.Kind == graph.TreeKind {
		top = draw.HeadingHeight + margin/2
	}
	return paint.Between(paint.Pt(margin, top),
		c.screen().Max().Sub(paint.Pt(margin, controlGap+buttonHeight+margin/2)))
}

func (c *Canvas) fitted() draw.View { return draw.ViewToFit(c.frame.Scene.Bounds, c.contentArea(), 1) }

// firstView fits the scene if its titles stay legible, and otherwise starts at the start.
func (c *Canvas) firstView() draw.View {
	if c.frame.Scene.Kind == graph.TreeKind { // a node's cost and status are most of what it has to say
		return c.viewAround(c.frame.Scene.Start, draw.StepsZoom, treeZoom)
	}
	return c.viewAround(c.frame.Scene.Start, legibleZoom, readableZoom)
}

// Survey zooms out as far as titles stay legible, around a card or else the start.
func (c *Canvas) Survey(id string) {
	const wholeTitlesZoom = 0.5
	c.whenReady(func() {
		card, ok := c.frame.Scene.Find(id)
		if !ok {
			card = c.frame.Scene.Start
		}
		c.SetView(c.viewAround(card, legibleZoom, wholeTitlesZoom))
	})
}

// viewAround fits the whole scene if that needs a zoom of least or more. Otherwise it shows a card at zoom.
func (c *Canvas) viewAround(card int, least, zoom float32) draw.View {
	if view := c.fitted(); view.Zoom >= least {
		return view
	}
	scene, room := c.frame.Scene, c.contentArea()
	view := draw.ViewAt(scene.Boxes[card].Center(), room.Center(), zoom)
	// Centring would waste half the screen on a card at the scene's edge.
	all := view.OnScreen(scene.Bounds)
	blank := paint.Pt(overhang(room.X, room.Right(), all.X, all.Right()),
		overhang(room.Y, room.Bottom(), all.Y, all.Bottom()))
	view.Origin = view.ToScene(blank.Mul(-1))
	return view
}

// Place is a viewport that survives a new layout: a card, where on screen its corner is, and the zoom.
type Place struct {
	Card   string
	Corner paint.Point
	Zoom   float32
}

// Place returns the current viewport, anchored at the card in focus. It is zero for an empty canvas.
func (c *Canvas) Place() Place {
	if c.isEmpty() {
		return Place{}
	}
	focus := c.cardInFocus()
	box := c.frame.View.OnScreen(c.frame.Scene.Boxes[focus])
	if !box.Overlaps(c.screen()) {
		box = box.Move(c.screen().Center().Sub(box.Center()))
	}
	return Place{c.frame.Scene.Cards[focus].ID, box.Min(), c.frame.View.Zoom}
}

// Return goes back to a place, and reports whether its card is still there.
func (c *Canvas) Return(to Place) bool {
	if c.isEmpty() || !(to.Zoom > 0) {
		return false
	}
	card, found := c.frame.Scene.Find(to.Card)
	if found {
		c.SetView(draw.ViewAt(c.frame.Scene.Boxes[card].Min(), to.Corner, to.Zoom))
	}
	return found
}

// cardInFocus gives a selected card that is on screen, or else the one nearest the middle.
func (c *Canvas) cardInFocus() (nearest int) {
	view, boxes := c.frame.View, c.frame.Scene.Boxes
	seen := paint.Between(view.Origin, view.ToScene(c.screen().Max()))
	for card, box := range boxes {
		if c.frame.Selection.Has(card) && box.Overlaps(seen) {
			return card
		}
		if box.Center().Sub(seen.Center()).Len() < boxes[nearest].Center().Sub(seen.Center()).Len() {
			nearest = card
		}
	}
	return nearest
}

// pan moves the picture by a step on screen.
func (c *Canvas) pan(step paint.Point) {
	c.SetView(draw.View{Origin: c.frame.View.ToScene(step.Mul(-1)), Zoom: c.frame.View.Zoom})
}

// zoomAbout zooms around a fixed point of the screen. It does not zoom out much further than fits the scene.
func (c *Canvas) zoomAbout(at paint.Point, zoom float32) {
	least := min(c.fitted().Zoom/2, draw.TitlesZoom, c.frame.View.Zoom)
	c.SetView(draw.ViewAt(c.frame.View.ToScene(at), at, min(max(zoom, least), maxZoom)))
}

func (c *Canvas) zoomIn()    { c.zoomAbout(c.screen().Center(), c.frame.View.Zoom*zoomStep) }
func (c *Canvas) zoomOut()   { c.zoomAbout(c.screen().Center(), c.frame.View.Zoom/zoomStep) }
func (c *Canvas) resetZoom() { c.zoomAbout(c.screen().Center(), 1) }
