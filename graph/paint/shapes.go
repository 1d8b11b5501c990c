package paint

import (
	"image"
	"image/color"
	"math"
)

// RoundRect fills r with its corners rounded.
func (s Surface) RoundRect(r Rect, radius float32, c color.NRGBA) {
	box, col := s.snap(r), packColor(c)
	if !box.Overlaps(s.clip) {
		return
	}
	n := s.cornerSize(box, radius)
	s.fill(image.Rect(box.Min.X+n, box.Min.Y, box.Max.X-n, box.Min.Y+n), col)
	s.fill(image.Rect(box.Min.X, box.Min.Y+n, box.Max.X, box.Max.Y-n), col)
	s.fill(image.Rect(box.Min.X+n, box.Max.Y-n, box.Max.X-n, box.Max.Y), col)
	s.corners(box, n, float32(n)+1, col)
}

// Outline draws the border of a rounded rectangle, just inside r.
func (s Surface) Outline(r Rect, radius float32, pen Pen) {
	box, col := s.snap(r), packColor(pen.Color)
	if !box.Overlaps(s.clip) {
		return
	}
	width := max(pen.Width*s.scale, 1)
	n := s.cornerSize(box, max(radius, (width+0.49)/s.scale))
	if pen.Dash != Solid {
		s.dashedOutline(box, float32(n), width, pen)
		return
	}
	for i := 0; float32(i) < width && i < n; i++ {
		side := packedColor{col.rgba, uint32(float32(col.alpha) * clamp01(width-float32(i)))}
		s.fill(image.Rect(box.Min.X+n, box.Min.Y+i, box.Max.X-n, box.Min.Y+i+1), side)
		s.fill(image.Rect(box.Min.X+n, box.Max.Y-i-1, box.Max.X-n, box.Max.Y-i), side)
		s.fill(image.Rect(box.Min.X+i, box.Min.Y+n, box.Min.X+i+1, box.Max.Y-n), side)
		s.fill(image.Rect(box.Max.X-i-1, box.Min.Y+n, box.Max.X-i, box.Max.Y-n), side)
	}
	s.corners(box, n, width, col)
}

func (s *Surface) cornerSize(box image.Rectangle, radius float32) int {
	return max(0, min(round(radius*s.scale), box.Dx()/2, box.Dy()/2))
}

// corners paints four quarter rings of radius n, width pixels thick, in the corners of box.
func (s *Surface) corners(box image.Rectangle, n int, width float32, col packedColor) {
	for y := range n {
		for x := range n {
			depth := float32(n) - Point{float32(n-x) - 0.5, float32(n-y) - 0.5}.Len() + 0.5
			coverage := clamp01(depth) - clamp01(depth-width)
			if coverage <= 0 {
				continue
			}
			left, top, right, bottom := box.Min.X+x, box.Min.Y+y, box.Max.X-1-x, box.Max.Y-1-y
			for _, p := range [...]image.Point{{left, top}, {right, top}, {left, bottom}, {right, bottom}} {
				if p.In(s.clip) {
					s.plot(p.X, p.Y, col, coverage)
				}
			}
		}
	}
}

func (s Surface) dashedOutline(box image.Rectangle, radius, width float32, pen Pen) {
	centres := Rect{float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy())}.Inset(radius)
	var path []Point
	for i, centre := range [...]Point{
		centres.Max(), {centres.X, centres.Bottom()}, centres.Min(), {centres.Right(), centres.Y},
	} {
		path = append(path, arc(centre, radius-width/2, float64(90*i), float64(90*i+90))...)
	}
	s.scale, s.origin, pen.Width = 1, Point{}, width
	s.Stroke(append(path, path[0]), pen)
}

// arc returns points on a circle, between two angles in degrees that run clockwise from the x axis.
func arc(centre Point, radius float32, from, to float64) []Point {
	steps := int(math.Ceil(math.Abs(to-from) / 15))
	points := make([]Point, steps+1)
	for i := range points {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/float64(steps)) * math.Pi / 180)
		points[i] = centre.Add(Point{float32(cos), float32(sin)}.Mul(radius))
	}
	return points
}

// Circle fills a disc.
func (s Surface) Circle(centre Point, radius float32, c color.NRGBA) {
	centre, radius = s.pixel(centre), radius*s.scale
	s.fillSDF(centre, radius, packColor(c), func(p Point) float32 { return radius - p.Len() })
}

// ArrowHead fills a triangle, size long, with its point at tip and its base toward from.
func (s Surface) ArrowHead(from, tip Point, size float32, c color.NRGBA) {
	back := from.Sub(tip)
	if back.Len() == 0 {
		return
	}
	back, size = back.Mul(1/back.Len()), size*s.scale
	s.fillSDF(s.pixel(tip).Add(back.Mul(size/2)), size*0.75, packColor(c), func(p Point) float32 {
		along, across := p.X*back.X+p.Y*back.Y+size/2, abs(p.X*back.Y-p.Y*back.X)
		const cosOfSlope = 0.894
		return min(size-along, (along/2-across)*cosOfSlope)
	})
}

// fillSDF paints a small antialiased shape from its signed distance function. Depth takes an offset in pixels from
// the centre, and is positive inside the shape.
func (s *Surface) fillSDF(centre Point, extent float32, col packedColor, depth func(Point) float32) {
	r := image.Rect(floor(centre.X-extent), floor(centre.Y-extent), floor(centre.X+extent)+1, floor(centre.Y+extent)+1).
		Intersect(s.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.plot(x, y, col, depth(Point{float32(x) + 0.5, float32(y) + 0.5}.Sub(centre))+0.5)
		}
	}
}
