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
	c.frame.View, c.hasView, c.pending, c.refit = view, true, nil, nil
	c.frame.View.Zoom = min(view.Zoom, maxZoom)
	c.raster.Refresh()
}

// Fit shows the whole scene, at no more than 100%, and at the most detailed level whose names can then be read.
// A tree that has no level coarser than titles is shown whole even if they cannot.
func (c *Canvas) Fit() { c.whenReady(c.fitWhole) }

// FitReadably is like Fit, but shows only a part rather than lose the names.
func (c *Canvas) FitReadably() { c.whenReady(c.fit) }

func (c *Canvas) fitWhole() {
	c.fit()
	if scene := c.frame.Scene; scene.Kind == graph.TreeKind && scene.Level == graph.TitleCards {
		c.SetView(c.fitted())
		c.refit = c.fitWhole
	}
}

func (c *Canvas) fit() {
	if !c.hasLevels() {
		c.SetView(c.fitted())
		return
	}
	c.setLevel(c.fittingLevel())
	least := c.frame.Scene.LeastZoom()
	c.SetView(c.viewAround(c.selectedOrStart(), least, least))
	c.refit = c.fit
}

func (c *Canvas) selectedOrStart() int {
	if selected := c.frame.Selection.Cards(); len(selected) > 0 {
		return selected[len(selected)-1]
	}
	return c.frame.Scene.Start
}

// Reveal brings a card into view, clear of the controls. It scrolls as little as it can, and zooms in if the card is
// within a group's, or its title is too small to read.
func (c *Canvas) Reveal(id string) {
	c.whenReady(func() {
		level := c.levelWith(id)
		zooms := level != c.level || c.frame.View.Zoom < legibleZoom
		if level != c.level {
			c.setLevel(level)
		}
		card, ok := c.frame.Scene.Find(id)
		if !ok {
			return
		}
		if zooms {
			c.SetView(draw.ViewAt(c.frame.Scene.Boxes[card].Center(), c.contentArea().Center(), readableZoom))
		}
		c.scrollTo(card)
	})
}

func (c *Canvas) scrollTo(card int) {
	scrollInto := func(room paint.Rect) {
		box := c.frame.View.OnScreen(c.frame.Scene.Boxes[card])
		step := paint.Pt(overhang(box.X, box.Right(), room.X, room.Right()),
			overhang(box.Y, box.Bottom(), room.Y, room.Bottom()))
		if step.Len() >= 0.5 {
			c.pan(step.Mul(-1))
		}
	}
	room := c.contentArea()
	scrollInto(room)
	box := c.frame.View.OnScreen(c.frame.Scene.Boxes[card])
	if minimap, shown := c.minimap(); shown && box.Overlaps(minimap) {
		if left := minimap.X - controlGap - room.X; box.W <= left {
			room.W = left
		} else {
			room.H = minimap.Y - controlGap - room.Y
		}
		scrollInto(room)
	}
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
		c.showFirstView()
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
	top, bottom := float32(margin), float32(controlGap+buttonHeight+margin/2)
	if len(c.frame.Scene.Headings) > 0 {
		top = draw.HeadingHeight + margin/2
	}
	if c.legendIsAbove() {
		bottom += legendRow
	}
	return paint.Between(paint.Pt(margin, top), c.screen().Max().Sub(paint.Pt(margin, bottom)))
}

func (c *Canvas) fitted() draw.View { return c.viewToFit(c.frame.Scene) }

func (c *Canvas) viewToFit(scene *graph.Scene) draw.View {
	room := c.contentArea()
	if len(scene.Frames) > 0 && (!scene.Loose || scene.Kind == graph.TreeKind) {
		// Frames have margins of their own, and with no minimap their legend stands beside the buttons.
		room = paint.Between(room.Min().Mul(0.5),
			c.screen().Max().Sub(paint.Pt(margin/2, controlGap+buttonHeight+margin/4)))
	}
	return draw.ViewToFit(scene.Bounds, room, 1)
}

// showFirstView fits the scene if its titles stay legible, and otherwise starts at the start.
func (c *Canvas) showFirstView() {
	// A few group cards say less than some of the sequences in them.
	const fewGroups, fewCards, titlesLevel, titlesZoom = 4, 100, 1, 0.75
	switch start := c.frame.Scene.Start; {
	case c.frame.Scene.Kind == graph.TreeKind && !c.levels[0].Fixed && len(c.levels[0].Cards) <= fewCards:
		c.setLevel(0) // a node's cost and status are most of what it has to say
		start = c.frame.Scene.Start
		c.SetView(c.viewAround(start, treeZoom, treeZoom))
	case c.levels[0].View == graph.OptionsView: // the options' shares are what there is to see
		c.setLevel(0)
		c.SetView(c.viewAround(c.frame.Scene.Start, readableZoom, readableZoom))
		c.scrollTo(c.frame.Scene.Start)
		c.refit = c.showFirstView
	case !c.hasLevels():
		c.SetView(c.viewAround(start, legibleZoom, readableZoom))
	default:
		c.fit()
		if c.level > titlesLevel && len(c.frame.Scene.Cards) <= fewGroups && len(c.levels[0].Cards) <= fewCards {
			c.setLevel(titlesLevel)
			c.SetView(c.viewAround(c.selectedOrStart(), titlesZoom, titlesZoom))
			c.scrollTo(c.selectedOrStart())
		}
		c.refit = c.showFirstView
	}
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
	if all.H < room.H && scene.Kind == graph.TreeKind {
		blank.Y = room.Center().Y - all.Center().Y
	}
	if all.W < room.W && scene.Kind == graph.TreeKind {
		blank.X = room.Center().X - all.Center().X
	}
	view.Origin = view.ToScene(blank.Mul(-1))
	return view
}

// Place is a viewport that survives a new layout: a card, where on screen its corner is, the zoom and the level.
type Place struct {
	Card   string
	Corner paint.Point
	Zoom   float32
	Level  int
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
	id := c.frame.Scene.Cards[focus].ID
	if held := c.frame.Scene.Cards[focus].Holds; len(held) > 0 {
		id = held[0] // which is still there when the group is not
	}
	return Place{id, box.Min(), c.frame.View.Zoom, c.level}
}

// Return goes back to a place, and reports whether its card is still there.
func (c *Canvas) Return(to Place) bool {
	if c.isEmpty() || !(to.Zoom > 0) {
		return false
	}
	level := min(max(to.Level, 0), len(c.levels)-1)
	card, found := c.levels[level].Find(to.Card)
	if found {
		c.setLevel(level)
		c.SetView(draw.ViewAt(c.frame.Scene.Boxes[card].Min(), to.Corner, to.Zoom))
	}
	return found
}

// cardInFocus gives a selected card that is on screen, or else the one nearest the middle.
func (c *Canvas) cardInFocus() int {
	seen := c.frame.View.InScene(c.screen())
	for card := range c.frame.Scene.CardsIn(seen) {
		if c.frame.Selection.Has(card) {
			return card
		}
	}
	return c.nearestCard(seen.Center())
}

// pan moves the picture by a step on screen.
func (c *Canvas) pan(step paint.Point) {
	c.SetView(draw.View{Origin: c.frame.View.ToScene(step.Mul(-1)), Zoom: c.frame.View.Zoom})
}

// zoomAbout zooms around a fixed point of the screen. It does not zoom out much further than fits the scene.
func (c *Canvas) zoomAbout(at paint.Point, zoom float32) {
	if c.hasLevels() {
		c.zoomAcrossLevels(at, zoom)
		return
	}
	least := min(c.fitted().Zoom/2, draw.TitlesZoom, c.frame.View.Zoom)
	c.SetView(draw.ViewAt(c.frame.View.ToScene(at), at, min(max(zoom, least), maxZoom)))
}

func (c *Canvas) zoomIn()  { c.zoomAbout(c.screen().Center(), c.frame.View.Zoom*zoomStep) }
func (c *Canvas) zoomOut() { c.zoomAbout(c.screen().Center(), c.frame.View.Zoom/zoomStep) }

// resetZoom shows full cards at their own size.
func (c *Canvas) resetZoom() {
	if c.level > 0 {
		c.switchLevel(0, c.frame.View.ToScreen(c.frame.Scene.Boxes[c.cardInFocus()].Center()), 1)
	}
	c.zoomAbout(c.screen().Center(), 1)
}
