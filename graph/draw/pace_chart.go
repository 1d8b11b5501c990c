package draw

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/numtext"
)

// PaceChart has a row for each node or group, which shows when players take it, and under them the income.
// A window draws the parts one by one, so that the rows can scroll.
type PaceChart struct {
	Title  string
	Rows   []PaceRow
	Curves []Curve
	// LastTurn is the end of the axis, and Log gives turns and incomes a log scale.
	LastTurn float64
	Log      bool
}

// PaceRow is a node or a group.
type PaceRow struct {
	ID, Name string
	// IsEntry marks the row of a group that says when players first take any of its nodes.
	IsGroup, IsEntry bool
	// Spread is nil if nobody takes it.
	Spread *Quartiles
	Median float64
	// Share is the part of the players that take the node, or of a group's nodes that are taken.
	Share float64
	// Target and Before are nil for none. Before is the median in another version.
	Target, Before *float64
	Met            bool
}

// Quartiles is a value's minimum, lower quartile, upper quartile and maximum.
type Quartiles struct{ Min, Lower, Upper, Max float64 }

// Curve is the income of one resource, turn by turn. Before is that in another version, or nil.
type Curve struct {
	Name          string
	Steps, Before []CurveStep
}

// CurveStep is the income from a turn on. Name says what changed it.
type CurveStep struct {
	Turn, Value float64
	Name        string
}

// The heights of a row and of the axis.
const (
	PaceRowHeight  = 24
	PaceAxisHeight = 20
)

// figuresWidth is the room at the right of the plot, for the median and the target.
const figuresWidth = 104

// NameWidth gives the room at the left of the plot, in a chart of some width.
func (c *PaceChart) NameWidth(width float32) float32 { return min(max(width/5, 120), 220) }

func (c *PaceChart) turns(box paint.Rect) axis {
	x := newAxis(0, c.LastTurn, box.X+c.NameWidth(box.W)+10, box.Right()-figuresWidth, 70, true)
	if c.Log {
		return x.logarithmic(1)
	}
	return x
}

// Figures gives the row's turns in words.
func (r *PaceRow) Figures() string {
	text := "never"
	if r.Spread != nil {
		text = numtext.Float(r.Median)
	}
	if r.Target != nil {
		text += ", target " + numtext.Float(*r.Target)
	}
	return text
}

// Color gives the colour of the row's figures and of its target.
func (r *PaceRow) Color(palette *paint.Palette) color.NRGBA {
	switch {
	case r.Target == nil:
		return palette.Muted
	case r.Met:
		return palette.Green
	}
	return palette.Red
}

// Font gives that of the row's name.
func (r *PaceRow) Font() paint.Font {
	if r.IsGroup {
		return paint.Bold.At(13)
	}
	return paint.Regular.At(13)
}

// PaintRow draws a row without its name and its figures.
func (c *PaceChart) PaintRow(screen paint.Surface, box paint.Rect, palette *paint.Palette, row *PaceRow) {
	drawSpread(&screen, c.turns(box), box.Center().Y, row, palette)
}

func drawSpread(s backend, x axis, y float32, row *PaceRow, palette *paint.Palette) {
	span := func(from, to float64, height float32) paint.Rect {
		return paint.Box(x.at(from), y-height/2, x.at(to)-x.at(from), height)
	}
	if spread := row.Spread; spread != nil {
		s.Fill(span(spread.Min, spread.Max, 1.5), paint.Fade(palette.Edge, 0.8))
		s.RoundRect(span(spread.Lower, spread.Upper, 12), 3, paint.Fade(palette.Blue, 0.5))
		s.Fill(paint.Box(x.at(row.Median)-1, y-8, 2, 16), palette.Text)
	}
	if row.Before != nil {
		s.Circle(paint.Pt(x.at(*row.Before), y), 3, palette.Amber)
	}
	if row.Target != nil {
		s.Outline(paint.Box(x.at(*row.Target)-8, y-8, 16, 16), 8, paint.Pen{Color: row.Color(palette), Width: 1.5})
	}
}

// PaintLegend says what the marks mean, as far as the box has room.
func (c *PaceChart) PaintLegend(screen paint.Surface, box paint.Rect, palette *paint.Palette) {
	c.drawLegend(&screen, box, palette)
}

func (c *PaceChart) drawLegend(s backend, box paint.Rect, palette *paint.Palette) {
	type entry struct {
		text  string
		width float32
		row   PaceRow
	}
	middle := new(0.5)
	entries := []entry{
		{"median, middle half and range", 44, PaceRow{Spread: &Quartiles{0, 0.25, 0.75, 1}, Median: 0.5}},
	}
	if slices.ContainsFunc(c.Rows, func(row PaceRow) bool { return row.Before != nil }) {
		entries = append(entries, entry{"median before", 6, PaceRow{Before: middle}})
	}
	if slices.ContainsFunc(c.Rows, func(row PaceRow) bool { return row.Target != nil }) {
		entries = append(entries, entry{"target met", 16, PaceRow{Target: middle, Met: true}},
			entry{"missed", 16, PaceRow{Target: middle}})
	}
	left, y := box.X, box.Center().Y
	for _, e := range entries {
		if left+e.width+6+statusFont.Measure(e.text) > box.Right() {
			return
		}
		drawSpread(s, axis{high: 1, from: left, to: left + e.width}, y, &e.row, palette)
		left = s.Text(e.text, paint.Pt(left+e.width+6, y), statusFont, palette.Muted) + 16
	}
}

// PaintAxis draws the turns.
func (c *PaceChart) PaintAxis(screen paint.Surface, box paint.Rect, palette *paint.Palette) {
	c.drawAxis(&screen, box, palette)
}

func (c *PaceChart) drawAxis(s backend, box paint.Rect, palette *paint.Palette) {
	x := c.turns(box)
	s.Fill(paint.Box(x.from, box.Y, x.to-x.from, 1), palette.Border)
	x.drawTicks(s, box.Center().Y+1, "turn ", palette)
}

// PaintCurve draws a curve without its name.
func (c *PaceChart) PaintCurve(screen paint.Surface, box paint.Rect, palette *paint.Palette, curve *Curve) {
	c.drawCurve(&screen, box, palette, curve)
}

func (c *PaceChart) drawCurve(s backend, box paint.Rect, palette *paint.Palette, curve *Curve) {
	low, high, least := 0.0, 0.0, math.Inf(1)
	for _, step := range slices.Concat(curve.Steps, curve.Before) {
		low, high = min(low, step.Value), max(high, step.Value)
		if step.Value > 0 {
			least = min(least, step.Value)
		}
	}
	x, y := c.turns(box), axis{low: low, high: max(high, low+1e-9), from: box.Bottom() - 3, to: box.Y + 16}
	if c.Log && low == 0 && high > 0 {
		y = y.logarithmic(least)
	}
	if len(curve.Before) > 0 {
		s.Stroke(stairs(curve.Before, x, y), paint.Pen{Color: palette.Amber, Width: 1.2, Dash: paint.Dashed})
	}
	line := stairs(curve.Steps, x, y)
	s.Stroke(line, paint.Pen{Color: palette.Green, Width: 1.8})
	first, last := curve.Steps[0].Value, curve.Steps[len(curve.Steps)-1].Value
	text := statusFont.Truncate(numtext.Float(first)+" to "+numtext.Float(last), figuresWidth-8)
	s.Text(text, paint.Pt(box.Right()-statusFont.Measure(text), min(y.at(last), box.Bottom()-8)), statusFont,
		palette.Green)
	drawStepNames(s, curve.Steps, line, paint.Between(paint.Pt(x.from, box.Y), paint.Pt(x.to, box.Bottom())), palette)
}

// stairs gives two points for each step: where it starts, and where it ends.
func stairs(steps []CurveStep, x, y axis) (line []paint.Point) {
	for i, step := range steps {
		end := x.to
		if i+1 < len(steps) {
			end = min(x.at(steps[i+1].Turn), x.to)
		}
		line = append(line, paint.Pt(min(x.at(step.Turn), x.to), y.at(step.Value)), paint.Pt(end, y.at(step.Value)))
	}
	return line
}

// drawStepNames names the highest steps first, each where it touches neither the line nor another name.
func drawStepNames(s backend, steps []CurveStep, line []paint.Point, plot paint.Rect, palette *paint.Palette) {
	const mostNames = 40
	var taken []paint.Rect
	var order []int
	for i := 1; i < len(line); i++ {
		taken = append(taken, paint.Between(line[i-1], line[i]).Inset(-0.5))
		if i%2 == 0 {
			order = append(order, i)
		}
	}
	rise := func(i int) float32 { return line[i-1].Y - line[i].Y }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rise(b), rise(a)) })
	for _, i := range order[:min(len(order), mostNames)] {
		at, name := line[i], statusFont.Truncate(steps[i/2].Name, 160)
		width := statusFont.Measure(name)
		places := []paint.Rect{paint.Box(at.X+2, at.Y-15, width, 13), paint.Box(at.X-3-width, at.Y-13, width, 13)}
		if free := firstFree(places, plot, taken); free >= 0 {
			taken = append(taken, paint.Box(places[free].X-8, places[free].Y, width+16, 13))
			s.Circle(at, 2.5, palette.Green)
			s.Text(name, paint.Pt(places[free].X, places[free].Center().Y), statusFont, palette.Green)
		}
	}
}

const (
	pageMargin      = 24
	pageHeadHeight  = 75
	pageCurveHeight = 130
)

func (c *PaceChart) page() paint.Rect {
	height := 2*pageMargin + pageHeadHeight + len(c.Rows)*PaceRowHeight + len(c.Curves)*pageCurveHeight + PaceAxisHeight
	return paint.Box(0, 0, chartPage.W, float32(height))
}

func (c *PaceChart) draw(s backend, box paint.Rect, palette *paint.Palette) {
	top, x, names := box.Y, c.turns(box), c.NameWidth(box.W)
	next := func(height float32) paint.Rect {
		top += height
		return paint.Box(box.X, top-height, box.W, height)
	}
	s.Text(paint.Bold.At(14).Truncate(c.Title, box.W), paint.Pt(box.X, top+9), paint.Bold.At(14), palette.Text)
	next(pageHeadHeight / 3)
	c.drawLegend(s, next(pageHeadHeight/3), palette)
	x.drawTicks(s, next(pageHeadHeight/3).Center().Y, "turn ", palette)
	for _, tick := range x.ticks() {
		s.Fill(paint.Box(x.at(tick), top, 1, box.Bottom()-PaceAxisHeight-top), paint.Fade(palette.Border, 0.4))
	}
	for _, row := range c.Rows {
		y, figures := next(PaceRowHeight).Center().Y, statusFont.Truncate(row.Figures(), figuresWidth-8)
		s.Text(row.Font().Truncate(row.Name, names), paint.Pt(box.X, y), row.Font(), palette.Text)
		drawSpread(s, x, y, &row, palette)
		s.Text(figures, paint.Pt(box.Right()-statusFont.Measure(figures), y), statusFont, row.Color(palette))
	}
	for _, curve := range c.Curves {
		area, font := next(pageCurveHeight), paint.Regular.At(13)
		y := area.Center().Y
		s.Text(font.Truncate(curve.Name, names), paint.Pt(box.X, y), font, palette.Text)
		s.Text("median player", paint.Pt(box.X, y+18), statusFont, palette.Muted)
		if curve.Before != nil {
			s.Text("dashed: before", paint.Pt(box.X, y+34), statusFont, palette.Amber)
		}
		c.drawCurve(s, area, palette, &curve)
	}
	c.drawAxis(s, next(PaceAxisHeight), palette)
}

// SVG writes the chart as a vector picture.
func (c *PaceChart) SVG(w io.Writer, palette paint.Palette) error {
	return chartSVG(w, c.page(), palette, c.draw)
}

// PNG writes the chart as a bitmap.
func (c *PaceChart) PNG(w io.Writer, palette paint.Palette) error {
	return chartPNG(w, c.page(), palette, c.draw)
}
