// Package draw paints a scene for the window, and writes it as PNG, SVG, DOT or JSON.
package draw

import (
	"cmp"
	"image"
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
	ColorBy   ColorBy
	// Grid, if there is one, is drawn as lines in place of the dots.
	Grid graph.Grid
}

// backend is what a scene is drawn on: a paint.Surface, or an SVG document.
type backend interface {
	Fill(r paint.Rect, c color.NRGBA)
	RoundRect(r paint.Rect, radius float32, c color.NRGBA)
	Outline(r paint.Rect, radius float32, pen paint.Pen)
	Circle(centre paint.Point, radius float32, c color.NRGBA)
	Stroke(points []paint.Point, pen paint.Pen)
	ArrowHead(from, tip paint.Point, size float32, c color.NRGBA)
	Icon(icon paint.Icon, centre paint.Point, size float32, c color.NRGBA)
	Image(r paint.Rect, picture image.Image)
	Text(text string, at paint.Point, f paint.Font, c color.NRGBA) float32
}

// painter draws a frame's cards and edges on a backend, in scene coordinates.
type painter struct {
	*Frame
	backend
	detail Detail
	// edgeSampling is n if only one edge in n is drawn. At 1 or less, all are.
	edgeSampling float32
	// These are the marks by card index. A group's card has the marks of all its sequences.
	playing int
	changed map[int]bool
	path    map[[2]int]bool
	moves   map[[2]int]int
}

func (f *Frame) newPainter(s backend, detail Detail) *painter {
	p := &painter{Frame: f, backend: s, detail: detail, playing: -1, changed: map[int]bool{}, path: map[[2]int]bool{}}
	if card, ok := f.Scene.Find(f.Marks.Playing); ok && f.Marks.Playing != "" && f.Scene.Kind == graph.FlowKind {
		p.playing = card
	}
	for id, changed := range f.Marks.Changed {
		if card, ok := f.Scene.Find(id); ok && changed {
			p.changed[card] = true
		}
	}
	for move, taken := range f.Marks.Path {
		from, hasFrom := f.Scene.Find(move.From)
		if to, hasTo := f.Scene.Find(move.To); hasFrom && hasTo && taken {
			p.path[[2]int{from, to}] = true
		}
	}
	if f.Marks.Traffic != nil {
		p.indexTraffic()
	}
	return p
}

// Paint fills a surface with the frame, on a grid of dots. The surface's origin is the view's top left corner.
func (f *Frame) Paint(screen paint.Surface) {
	f.paintScene(screen, true)
	f.captions(screen, screen.Bounds())
	f.tooltip(screen)
}

func (f *Frame) sceneSurface(screen paint.Surface) paint.Surface {
	corner := f.View.ToScreen(paint.Point{})
	return screen.Offset(corner.X, corner.Y).Zoom(f.View.Zoom)
}

// paintScene paints horizontal strips of the picture in parallel. In the window it adds a grid of dots.
func (f *Frame) paintScene(screen paint.Surface, inWindow bool) {
	const maxStrips = 4
	whole := f.newPainter(nil, f.View.Detail())
	whole.chooseEdgeSampling(f.sceneSurface(screen).Bounds(), inWindow)
	var painting sync.WaitGroup
	for _, strip := range f.sceneSurface(screen).Strips(min(runtime.GOMAXPROCS(0), maxStrips)) {
		painting.Go(func() {
			strip.Clear(f.Palette.Background)
			p := *whole
			p.backend = &strip
			p.fillFrames(strip.Bounds())
			if inWindow && f.Grid.X > 0 && f.Scene.CanPlace() {
				f.gridLines(strip)
			} else if inWindow {
				f.grid(strip)
			}
			p.scene(strip.Bounds())
		})
	}
	painting.Wait()
}

func (p *painter) scene(area paint.Rect) {
	// Stubs, arrow heads and halos reach past their card or curve.
	area = area.Inset(-stubLength - 8/p.View.Zoom)
	p.outlineFrames(area)
	p.edges(area)
	for card := range p.Scene.CardsIn(area) {
		p.card(card)
	}
	p.shortcuts()
}

// atLeast returns a length in scene units, raised if needed to cover onScreen units of the screen.
func (p *painter) atLeast(length, onScreen float32) float32 { return max(length, onScreen/p.View.Zoom) }

func (f *Frame) grid(surface paint.Surface) {
	const minSpacing = 20
	spacing := float32(28)
	for spacing*f.View.Zoom < minSpacing {
		spacing *= 2
	}
	area, dot := surface.Bounds(), float32(math.Round(float64(1.6*surface.Scale()/f.View.Zoom)))/surface.Scale()
	colour := paint.Mix(f.Palette.Background, f.Palette.Border, 0.4)
	left, top := float32(math.Floor(float64(area.X/spacing))), float32(math.Floor(float64(area.Y/spacing)))
	for row := range int(area.H/spacing) + 2 {
		for column := range int(area.W/spacing) + 2 {
			surface.Fill(paint.Box((left+float32(column))*spacing, (top+float32(row))*spacing, dot, dot), colour)
		}
	}
}

// ShownGrid is the grid at the scale of the level that is shown.
func (f *Frame) ShownGrid() graph.Grid {
	return graph.Grid(paint.Point(f.Grid).Mul(cmp.Or(f.Scene.Scale, 1)))
}

func (f *Frame) gridLines(surface paint.Surface) {
	area, width, grid := surface.Bounds(), 1/surface.Scale(), f.ShownGrid()
	colour, first := paint.Fade(f.Palette.Border, 0.4), grid.Snap(area.Min())
	for n := range int(area.W/grid.X) + 2 {
		surface.Fill(paint.Box(first.X+float32(n)*grid.X, area.Y-width, width, area.H+2*width), colour)
	}
	for n := range int(area.H/grid.Y) + 2 {
		surface.Fill(paint.Box(area.X-width, first.Y+float32(n)*grid.Y, area.W+2*width, width), colour)
	}
}
