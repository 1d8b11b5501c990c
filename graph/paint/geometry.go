package paint

import "math"

// Point is a place in logical units.
type Point struct{ X, Y float32 }

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y float32) Point { return Point{x, y} }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the step from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float32) Point { return Point{p.X * k, p.Y * k} }

// Len is the distance of p from the origin.
func (p Point) Len() float32 { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

// Rect is a rectangle in logical units, given by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Box is short for Rect{X: x, Y: y, W: w, H: h}.
func Box(x, y, w, h float32) Rect { return Rect{x, y, w, h} }

// Between returns the rectangle that has a and b as opposite corners.
func Between(a, b Point) Rect {
	return Rect{min(a.X, b.X), min(a.Y, b.Y), abs(a.X - b.X), abs(a.Y - b.Y)}
}

// Right is the x of the right side.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the y of the bottom side.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Min is the top left corner.
func (r Rect) Min() Point { return Point{r.X, r.Y} }

// Max is the bottom right corner.
func (r Rect) Max() Point { return Point{r.Right(), r.Bottom()} }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Move returns r moved by step.
func (r Rect) Move(step Point) Rect { return Rect{r.X + step.X, r.Y + step.Y, r.W, r.H} }

// Inset returns r with every side moved inward by d, or outward if d is negative.
func (r Rect) Inset(d float32) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Contains reports whether p is in r or on its border.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X <= r.Right() && p.Y >= r.Y && p.Y <= r.Bottom()
}

// Overlaps reports whether r and o touch.
func (r Rect) Overlaps(o Rect) bool {
	return r.X <= o.Right() && o.X <= r.Right() && r.Y <= o.Bottom() && o.Y <= r.Bottom()
}

// Union returns the smallest rectangle that holds both r and o.
func (r Rect) Union(o Rect) Rect {
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.Right(), o.Right()) - x, max(r.Bottom(), o.Bottom()) - y}
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

func floor(v float32) int { return int(math.Floor(float64(v))) }

func round(v float32) int { return floor(v + 0.5) }

// clamp01 limits v to the range from 0 to 1. It branches because min and max on floats are slower.
func clamp01(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}
