// Package draw paints a scene for the window, and writes it as PNG, SVG, DOT or JSON.
package draw

import (
	"image/color"
	"math"
	"runtime"
	"sync"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// Frame is everything that decides one picture of a scene.
type Frame struct {
	Scene     *graph.Scene
	View      View
	Palette   paint.Palette
	Marks     graph.Marks
	Selection graph.Selection
	Hover     graph.Hit
}

// sheet is what a scene is drawn on: a paint.Surface, or an SVG document.
type sheet interface {
	Fill(r paint.Rect, c color.NRGBA)
	RoundRect(r paint.Rect, radius float32, c color.NRGBA)
	Outline(r paint.Rect, radius float32, pen paint.Pen)
	Circle(centre paint.Point, radius float32, c color.NRGBA)
	Stroke(points []paint.Point, pen paint.Pen)
	ArrowHead(from, tip paint.Point, size float32, c color.NRGBA)
	Icon(icon paint.Icon, centre paint.Point, size float32, c color.NRGBA)
	Text(text string, at paint.Point, f paint.Font, c color.NRGBA) float32
}

// painter draws a frame's cards and edges on a sheet, in the units of the scene.
type painter struct {
	*Frame
	sheet
	detail Detail
	// thinning is how many times more edges are in view than are drawn, if it is above 1.
	thinning float32
	// These are the marks by card, since that of a folded file has those of all its sequences.
	playing int
	changed map[int]bool
	path    map[[2]int]bool
}

func (f *Frame) painterOn(s sheet, detail Detail) *painter {
	p := &painter{Frame: f, sheet: s, detail: detail, playing: -1, changed: map[int]bool{}, path: map[[2]int]bool{}}
	if card, ok := f.Scene.Find(f.Marks.Playing); ok && f.Marks.Playing != "" && f.Scene.Kind == graph.FlowKind {
		p.playing = card
	}
	for id, changed := range f.Marks.Changed {
		if card, ok := f.Scene.Find(id); ok && changed {
			p.changed[card] = true
		}
	}
	for hop, taken := range f.Marks.Path {
		from, hasFrom := f.Scene.Find(hop.From)
		if to, hasTo := f.Scene.Find(hop.To); hasFrom && hasTo && taken {
			p.path[[2]int{from, to}] = true
		}
	}
	return p
}

// Paint fills a surface with the frame, on a grid of dots. The surface's origin is the view's top left corner.
func (f *Frame) Paint(screen paint.Surface) {
	f.paintScene(screen, true)
	f.captions(screen, screen.Bounds())
	f.chipHint(screen)
}

func (f *Frame) sceneSurface(screen paint.Surface) paint.Surface {
	corner := f.View.ToScreen(paint.Point{})
	return screen.Offset(corner.X, corner.Y).Zoom(f.View.Zoom)
}

// paintScene gives each processor a strip of the picture. One for the window has a grid, and must be quick.
func (f *Frame) paintScene(screen paint.Surface, inWindow bool) {
	const mostStrips = 4
	whole := f.painterOn(nil, f.View.Detail())
	whole.thinOut(f.sceneSurface(screen).Bounds(), inWindow)
	var painting sync.WaitGroup
	for _, strip := range f.sceneSurface(screen).Strips(min(runtime.GOMAXPROCS(0), mostStrips)) {
		painting.Go(func() {
			if strip.Clear(f.Palette.Background); inWindow {
				f.grid(strip)
			}
			p := *whole
			p.sheet = &strip
			p.scene(strip.Bounds())
		})
	}
	painting.Wait()
}

func (p *painter) scene(area paint.Rect) {
	// Stubs, arrow heads and halos reach past their card or curve.
	area = area.Inset(-stubLength - 8/p.View.Zoom)
	p.edges(area)
	for card := range p.Scene.CardsIn(area) {
		p.card(card)
	}
}

// atLeast returns a length of the scene that takes no less than some room on screen.
func (p *painter) atLeast(length, onScreen float32) float32 { return max(length, onScreen/p.View.Zoom) }

func (f *Frame) grid(surface paint.Surface) {
	const closest = 20
	pitch := float32(28)
	for pitch*f.View.Zoom < closest {
		pitch *= 2
	}
	area, dot := surface.Bounds(), float32(math.Round(float64(1.6*surface.Scale()/f.View.Zoom)))/surface.Scale()
	colour := paint.Mix(f.Palette.Background, f.Palette.Border, 0.4)
	left, top := float32(math.Floor(float64(area.X/pitch))), float32(math.Floor(float64(area.Y/pitch)))
	for row := range int(area.H/pitch) + 2 {
		for column := range int(area.W/pitch) + 2 {
			surface.Fill(paint.Box((left+float32(column))*pitch, (top+float32(row))*pitch, dot, dot), colour)
		}
	}
}
