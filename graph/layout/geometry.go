package layout

import "math"

// tiny is a distance that only rounding makes.
const tiny = 1e-6

func (p Point) add(q Point) Point     { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) sub(q Point) Point     { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }

func (p Point) distance(q Point) float64 {
	d := q.sub(p)
	return math.Sqrt(d.X*d.X + d.Y*d.Y)
}

// towards returns the point that is a distance from p on the way to q.
func (p Point) towards(q Point, distance float64) Point {
	return p.add(q.sub(p).times(distance / max(p.distance(q), tiny)))
}

// box is an upright rectangle, by its top left and bottom right corners.
type box struct{ lo, hi Point }

func (n Node) boxAt(corner Point) box { return box{corner, corner.add(Point{n.Width, n.Height})} }

func (b box) grown(x, y float64) box { return box{b.lo.sub(Point{x, y}), b.hi.add(Point{x, y})} }

func (b box) union(c box) box {
	return box{Point{min(b.lo.X, c.lo.X), min(b.lo.Y, c.lo.Y)}, Point{max(b.hi.X, c.hi.X), max(b.hi.Y, c.hi.Y)}}
}

func (b box) overlaps(c box) bool {
	return b.lo.X < c.hi.X-tiny && c.lo.X < b.hi.X-tiny && b.lo.Y < c.hi.Y-tiny && c.lo.Y < b.hi.Y-tiny
}

// entry says how far along the line from p to q, from 0 to 1, it enters the box. Touching is not entering.
func (b box) entry(p, q Point) (at float64, enters bool) {
	if !b.overlaps(box{p, p}.union(box{q, q})) {
		return 0, false
	}
	from, to := 0.0, 1.0
	for _, axis := range [...][4]float64{{p.X, q.X, b.lo.X, b.hi.X}, {p.Y, q.Y, b.lo.Y, b.hi.Y}} {
		if run := axis[1] - axis[0]; run != 0 {
			s, t := (axis[2]+tiny-axis[0])/run, (axis[3]-tiny-axis[0])/run
			from, to = max(from, min(s, t)), min(to, max(s, t))
		}
	}
	return from, from < to
}

// measure sets the bounds of a picture from its cards and edges.
func (r *Result) measure(g Graph) {
	if len(r.Nodes) == 0 {
		return
	}
	bounds := g.Nodes[0].boxAt(r.Nodes[0])
	for v, corner := range r.Nodes {
		bounds = bounds.union(g.Nodes[v].boxAt(corner))
	}
	for _, route := range r.Routes {
		for _, p := range route {
			bounds = bounds.union(box{p, p})
		}
	}
	r.Origin, r.Width, r.Height = bounds.lo, bounds.hi.X-bounds.lo.X, bounds.hi.Y-bounds.lo.Y
}

// path is a polyline that is being drawn. It starts with one point.
type path []Point

func (p path) end() Point { return p[len(p)-1] }

func (p path) moved(step Point) path {
	moved := make(path, len(p))
	for i := range p {
		moved[i] = p[i].add(step)
	}
	return moved
}

// line draws on to q. A level run stays one segment.
func (p path) line(q Point) path {
	last := p.end()
	if last.distance(q) < tiny {
		return p
	}
	if len(p) > 1 && math.Abs(last.Y-q.Y) < tiny {
		if before := p[len(p)-2]; math.Abs(before.Y-q.Y) < tiny && (before.X < last.X) == (last.X < q.X) {
			p = p[:len(p)-1]
		}
	}
	return append(p, q)
}

// curve draws a cubic Bézier curve to d. Its points lie closer together at the ends, where it bends most.
func (p path) curve(b, c, d Point, steps int) path {
	a := p.end()
	for i := 1; i < steps; i++ {
		t := float64(i) / float64(steps)
		t += (t*t*(3-2*t) - t) / 3
		u := 1 - t
		p = append(p, a.times(u*u*u).add(b.times(3*u*u*t)).add(c.times(3*u*t*t)).add(d.times(t*t*t)))
	}
	return append(p, d)
}

// swerve draws an S to q that is level at both ends.
func (p path) swerve(q Point, steps int) path {
	a := p.end()
	if math.Abs(a.Y-q.Y) < tiny {
		return p.line(q)
	}
	middle := (a.X + q.X) / 2
	return p.curve(Point{middle, a.Y}, Point{middle, q.Y}, q, steps)
}

// stepsFor is how many segments make a curve of some height look smooth.
func stepsFor(height float64) int { return min(8+int(math.Sqrt(math.Abs(height))/2), 24) }

// bend draws towards a corner and rounds it, from a radius before it to a radius after it on the way to next.
func (p path) bend(corner, next Point, radius float64) path {
	const roundness = 0.45
	from, to := corner.towards(p.end(), radius), corner.towards(next, radius)
	steps := 3 + int(math.Sqrt(radius))
	return p.line(from).curve(corner.towards(from, radius*roundness), corner.towards(to, radius*roundness), to, steps)
}

// through draws lines through some points, with rounded corners.
func (p path) through(points ...Point) path {
	const radius = 20
	for i, corner := range points[:len(points)-1] {
		p = p.bend(corner, points[i+1], min(radius, corner.distance(p.end()), corner.distance(points[i+1])/2))
	}
	return p.line(points[len(points)-1])
}
