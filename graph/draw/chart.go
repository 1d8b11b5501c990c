package draw

import (
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// Chart is a scatter plot, or a box plot if its marks have spreads. The y axis starts at zero.
type Chart struct {
	Title, XName, YName string
	Marks               []ChartMark
}

// ChartMark is a dot, or with a Spread a bar as well.
type ChartMark struct {
	// ID says what the mark is about, and Text is what hovering it shows.
	ID, Text string
	X, Y     float64
	Spread   *Quartiles
	// Name, if set, is written beside the mark.
	Name string
	Tone graph.Tone
}

// Quartiles is a value's minimum, lower quartile, upper quartile and maximum.
type Quartiles struct{ Min, Lower, Upper, Max float64 }

// axis maps the values from low to high onto a range of the picture.
type axis struct {
	low, high, step float64
	from, to        float32
}

// newAxis picks a round tick step that keeps ticks at least room apart, and an integer step if whole is set.
func newAxis(low, high float64, from, to, room float32, whole bool) axis {
	rough := max(high-low, 1e-9) / max(math.Abs(float64(to-from))/float64(room), 1)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= factor
		}
	}
	if whole || high <= low {
		step = max(step, 1)
	}
	return axis{low, max(high, low+step), step, from, to}
}

func (a axis) at(value float64) float32 {
	return a.from + (a.to-a.from)*float32((value-a.low)/(a.high-a.low))
}

func (a axis) ticks() (ticks []float64) {
	for i := math.Ceil(a.low / a.step); i*a.step <= a.high+a.step/1000; i++ {
		ticks = append(ticks, math.Abs(i*a.step))
	}
	return ticks
}

func tickText(value float64) string { return strconv.FormatFloat(value, 'g', 9, 64) }

func (c *Chart) axes(box paint.Rect) (x, y axis) {
	left, right, top := math.Inf(1), 0.0, 0.0
	for _, mark := range c.Marks {
		left, right, top = min(left, mark.X), max(right, mark.X), max(top, mark.Y)
		if mark.Spread != nil {
			top = max(top, mark.Spread.Max)
		}
	}
	y = newAxis(0, top*1.05, box.Bottom()-34, box.Y+26, 34, top >= 3)
	margin := statusFont.Measure(tickText(math.Ceil(y.high))) + 12
	return newAxis(min(left, right)-0.5, right+0.5, box.X+margin, box.Right()-8, 44, true), y
}

// At gives the index of the mark nearest a point, or -1 if none is near.
func (c *Chart) At(box paint.Rect, p paint.Point) int {
	x, y := c.axes(box)
	nearest, distance := -1, float32(14)
	for i, mark := range c.Marks {
		off := paint.Pt(x.at(mark.X), y.at(mark.Y)).Sub(p)
		if s := mark.Spread; s != nil && p.Y <= y.at(s.Min) && p.Y >= y.at(s.Max) {
			off.Y = 0
		}
		if off.Len() < distance {
			nearest, distance = i, off.Len()
		}
	}
	return nearest
}

// Paint draws the chart in a box. The mark with the index hover, if there is one, shows its text.
func (c *Chart) Paint(screen paint.Surface, box paint.Rect, palette *paint.Palette, hover int) {
	c.draw(&screen, box, palette)
	if hover < 0 || hover >= len(c.Marks) {
		return
	}
	x, y := c.axes(box)
	mark := c.Marks[hover]
	at, text := paint.Pt(x.at(mark.X), y.at(mark.Y)), statusFont.Truncate(mark.Text, box.W-20)
	width := statusFont.Measure(text) + 16
	plate := paint.Box(min(max(at.X-width/2, box.X), box.Right()-width), max(at.Y-34, box.Y), width, 24)
	screen.Circle(at, 5.5, palette.Text)
	Panel(screen, plate, palette.Card, palette)
	screen.Text(text, paint.Pt(plate.X+8, plate.Center().Y), statusFont, palette.Text)
}

func (c *Chart) draw(s backend, box paint.Rect, palette *paint.Palette) {
	x, y := c.axes(box)
	end := s.Text(c.Title, paint.Pt(box.X, box.Y+9), paint.Bold.At(12), palette.Text)
	s.Text(c.YName, paint.Pt(end+10, box.Y+9), statusFont, palette.Muted)
	s.Text(c.XName, paint.Pt((x.from+x.to-statusFont.Measure(c.XName))/2, box.Bottom()-7), statusFont, palette.Muted)
	for _, tick := range y.ticks() {
		s.Fill(paint.Box(x.from, y.at(tick), x.to-x.from, 1), paint.Fade(palette.Border, 0.6))
		s.Text(tickText(tick), paint.Pt(x.from-6-statusFont.Measure(tickText(tick)), y.at(tick)), statusFont,
			palette.Muted)
	}
	s.Fill(paint.Box(x.from, y.to, 1, y.from-y.to), palette.Border)
	for _, tick := range x.ticks() {
		s.Text(tickText(tick), paint.Pt(x.at(tick)-statusFont.Measure(tickText(tick))/2, y.from+11), statusFont,
			palette.Muted)
	}
	width := min(max((x.at(1)-x.at(0))*0.6, 1), 12)
	for _, mark := range c.Marks {
		at, colour, radius := paint.Pt(x.at(mark.X), y.at(mark.Y)), mark.Tone.In(palette),
			min(max(float32(300/len(c.Marks)), 2), 3.5)
		if spread := mark.Spread; spread != nil {
			s.Fill(paint.Between(paint.Pt(at.X-0.5, y.at(spread.Min)), paint.Pt(at.X+0.5, y.at(spread.Max))),
				paint.Fade(colour, 0.35))
			s.Fill(paint.Between(paint.Pt(at.X-width/2, y.at(spread.Lower)),
				paint.Pt(at.X+width/2, y.at(spread.Upper))), paint.Fade(colour, 0.45))
			radius = min(max(width/2, 1.3), radius)
		}
		s.Circle(at, radius, colour)
	}
	c.drawNames(s, box, palette)
}

// drawNames writes each name beside its mark, or else at the top left with a leader line. A name that fits in neither
// place is shown only on hover.
func (c *Chart) drawNames(s backend, box paint.Rect, palette *paint.Palette) {
	x, y := c.axes(box)
	plot := paint.Between(paint.Pt(x.from, y.to-8), paint.Pt(box.Right(), y.from))
	var taken []paint.Rect
	for _, mark := range c.Marks {
		taken = append(taken, paint.Box(x.at(mark.X)-2, y.at(mark.Y)-2, 4, 4))
	}
	listed := paint.Pt(plot.X+10, y.to-4)
	for _, mark := range c.Marks {
		if mark.Name == "" {
			continue
		}
		at, width, colour := paint.Pt(x.at(mark.X), y.at(mark.Y)), statusFont.Measure(mark.Name), mark.Tone.In(palette)
		places := []paint.Rect{
			paint.Box(at.X+8, at.Y-7, width, 14), paint.Box(at.X-8-width, at.Y-7, width, 14),
			// Clear of a rising row of marks.
			paint.Box(at.X-4-width, at.Y-20, width, 14), paint.Box(at.X+4, at.Y+6, width, 14),
			paint.Box(listed.X, listed.Y, width, 14),
		}
		i := slices.IndexFunc(places, func(label paint.Rect) bool {
			return plot.Contains(label.Min()) && plot.Contains(label.Max()) &&
				!slices.ContainsFunc(taken, label.Overlaps)
		})
		if i < 0 {
			continue
		}
		label := places[i]
		taken = append(taken, label)
		if i == len(places)-1 {
			s.Stroke([]paint.Point{{X: label.Right() + 3, Y: label.Center().Y}, at},
				paint.Pen{Color: paint.Fade(colour, 0.35), Width: 1})
			listed.Y += 16
		}
		s.RoundRect(label.Inset(-1), 3, paint.Fade(palette.Panel, 0.8))
		s.Text(mark.Name, paint.Pt(label.X, label.Center().Y), statusFont, colour)
	}
}

var chartPage = paint.Box(0, 0, 1000, 560)

// SVG writes the chart as a vector picture.
func (c *Chart) SVG(w io.Writer, palette paint.Palette) error {
	out := newSVG(w, chartPage)
	out.Fill(chartPage, palette.Panel)
	c.draw(out, chartPage.Inset(24), &palette)
	return out.end()
}

// PNG writes the chart as a bitmap.
func (c *Chart) PNG(w io.Writer, palette paint.Palette) error {
	const scale = 2
	img := image.NewRGBA(image.Rect(0, 0, scale*int(chartPage.W), scale*int(chartPage.H)))
	surface := paint.NewSurface(img, scale)
	surface.Clear(palette.Panel)
	c.draw(&surface, chartPage.Inset(24), &palette)
	return png.Encode(w, img)
}
