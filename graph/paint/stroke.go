package paint

import "image/color"

// Dash is the pattern of a line.
type Dash uint8

// The patterns.
const (
	Solid Dash = iota
	Dashed
	Dotted
	LongDashed
)

// String gives "solid", "dashed" or "dotted".
func (d Dash) String() string { return [...]string{"solid", "dashed", "dotted", "dashed"}[d] }

// Pen says how a line is drawn. A line thinner than a pixel is drawn fainter instead.
type Pen struct {
	Color color.NRGBA
	Width float32
	Dash  Dash
}

// Pattern gives the lengths of a mark and of the gap after it. Both are zero for a solid line.
func (p Pen) Pattern() (mark, gap float32) {
	switch p.Dash {
	case Dashed:
		return 3 + 2*p.Width, 2 + 1.5*p.Width
	case LongDashed:
		return 10 + 3*p.Width, 2 + 1.5*p.Width
	case Dotted:
		return 1.2 * p.Width, 1 + 1.8*p.Width
	}
	return 0, 0
}

// stroker is a pen in pixel units, and how far along the path its dashes have got.
type stroker struct {
	packedColor
	halfWidth    float32 // from the middle of the line to where coverage ends
	mark, period float32
	travelled    float32
}

// Stroke draws a line through points. Its joints suit smooth curves: sharp corners are not mitred.
func (s Surface) Stroke(points []Point, pen Pen) {
	if len(points) < 2 {
		return
	}
	width := pen.Width * s.scale
	mark, gap := Pen{Width: max(width, 1), Dash: pen.Dash}.Pattern()
	st := stroker{
		packedColor: packColor(Fade(pen.Color, width)), halfWidth: max(width, 1)/2 + 0.5, mark: mark,
		period: mark + gap,
	}
	a, last := s.pixel(points[0]), len(points)-2
	for i, p := range points[1:] {
		b := s.pixel(p)
		// Zoomed out, a curve has many points per pixel, so skip the close ones.
		const minSegment = 2.5
		if i < last && abs(b.X-a.X) < minSegment && abs(b.Y-a.Y) < minSegment {
			continue
		}
		s.segment(&st, a, b)
		a = b
	}
}

// segment draws an antialiased line. It steps along the major axis u, and covers the few pixels along the minor axis
// v by their distance to the line. It paints only pixels whose centres lie between its ends, so that neighbouring
// segments do not paint a joint twice.
func (s *Surface) segment(st *stroker, a, b Point) {
	lo, hi, uStride, vStride := s.clip.Min, s.clip.Max, 4, s.img.Stride
	if abs(b.Y-a.Y) > abs(b.X-a.X) {
		a.X, a.Y, b.X, b.Y = a.Y, a.X, b.Y, b.X
		lo.X, lo.Y, hi.X, hi.Y = lo.Y, lo.X, hi.Y, hi.X
		uStride, vStride = vStride, uStride
	}
	d := b.Sub(a)
	if d.X == 0 {
		return
	}
	length, start := d.Len(), st.travelled
	st.travelled += length
	if top, bottom := float32(lo.Y)-2*st.halfWidth, float32(hi.Y)+2*st.halfWidth; a.Y < top && b.Y < top ||
		a.Y > bottom && b.Y > bottom {
		return
	}
	first, end := round(a.X), round(b.X)
	if first > end {
		first, end = end, first
	}
	first, end = max(first, lo.X), min(end, hi.X)
	if first >= end {
		return
	}
	// Positions along v are in fixed point, and measured from pixel centres.
	const shift, one = 24, 1 << 24
	slope, stretch := d.Y/d.X, length/abs(d.X)
	origin, rise := round(a.X), int64(slope*one)
	middle := int64(float64(a.Y+(float32(origin)+0.5-a.X)*slope-0.5)*one) + int64(first-origin)*rise
	spread, gain := int64(st.halfWidth*stretch*one), int64(256/stretch)
	pix, at, rgba := s.img.Pix, s.img.PixOffset(0, 0)+first*uStride, st.rgba
	for u := first; u < end; u, at, middle = u+1, at+uStride, middle+rise {
		alpha := st.alpha
		if st.period > 0 {
			alpha = uint32(float32(alpha) * st.dashCoverage(start+abs(float32(u)+0.5-a.X)*stretch))
			if alpha == 0 {
				continue
			}
		}
		for v, last := max(int((middle-spread)>>shift)+1, lo.Y),
			min(int((middle+spread)>>shift), hi.Y-1); v <= last; v++ {
			off := int64(v)<<shift - middle
			blend(pix[at+v*vStride:], rgba, alpha*uint32(min((spread-max(off, -off))*gain>>shift, 256))>>8)
		}
	}
}

func (st *stroker) dashCoverage(distance float32) float32 {
	phase := distance - float32(int(distance/st.period))*st.period
	return clamp01(phase) - clamp01(phase-st.mark)
}
