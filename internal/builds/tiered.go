package builds

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/interval"
)

// What things cost, in steps.
const (
	stepsToMakeEdge  = 40
	stepsToWeighEdge = 2
	stepsToVisit     = 100
)

// margin is how far a plane must be below the best build to rule others out. It is far more than the rounding of
// floats, so no build that ties with the best is ever ruled out.
const margin = 1e-9

// tieredProver finds all the best builds of a tree that has [tiers], for a stat that has a form.
//
// The highest build under a plane is a longest path in the diagram, and edges that cannot reach the best build's
// value are dropped. After a few planes, little is left. That is either searched path by path, or, where a chord is
// too loose, parted into two regions.
type tieredProver struct {
	*search
	*surface
	state *economy.State
	ties  ties
	open  float64 // no logarithm of a build that is not yet ruled out is higher
}

// ties holds, for each node, the highest value of a build with it and of one without it. Those that are as high as
// the best are true, and the others may be too low.
type ties struct{ with, without []float64 }

// proveTiered gives the ties if it proves the best build, and in any case a value that none can pass.
func (s *search) proveTiered(steps int) (found *ties, atMost float64) {
	s.stepsLeft = steps
	form, fits := s.economy.Form(s.economy.Stat(s.Stat))
	if !fits || s.budget.Turn > 0 || len(s.Resources) != 1 || s.start.Amounts[0] < 0 || s.tiers() == nil {
		return nil, math.Inf(1)
	}
	funds, mostEdges := s.start.Amounts[0], steps/2/stepsToMakeEdge
	d := s.tiers().newDiagram(funds+2*economy.Tolerance(funds), s.economy.Influences().Most, mostEdges)
	if d == nil || hasNegativeTotal(form, d) {
		return nil, math.Inf(1)
	}
	s.stepsLeft -= stepsToMakeEdge * len(d.edges)
	unknown := slices.Repeat([]float64{math.Inf(-1)}, len(s.most))
	p := &tieredProver{
		search: s, surface: newSurface(form), state: s.start.Clone(), open: math.Inf(-1),
		ties: ties{unknown, slices.Clone(unknown)},
	}
	p.begin(d, nil)
	if !math.IsInf(p.open, -1) || math.IsInf(s.best.value, -1) {
		return nil, max(s.best.value, math.Exp(p.open+margin))
	}
	for node := range s.most {
		if !slices.Contains(s.best.route, node) {
			p.ties.without[node] = s.best.value // the diagram leaves out nodes that are out of reach
		}
	}
	return &p.ties, s.best.value
}

// hasNegativeTotal reports whether some build has a total with no logarithm.
func hasNegativeTotal(form *economy.Form, d *diagram) bool {
	return slices.ContainsFunc(form.Parts, func(part economy.Part) bool {
		if part.Kind != economy.PartTotal {
			return false
		}
		total := form.Totals[part.A]
		losses := make([]float64, len(total.By))
		for node, by := range total.By {
			losses[node] = -by
		}
		return total.Base < 0 || slices.Max(losses) > 0 && d.longest(losses)[0] > total.Base
	})
}

// begin searches each region that has one half of the range of each sum.
func (p *tieredProver) begin(d *diagram, r region) {
	switch {
	case !p.goesOn(p.state):
		p.open = math.Inf(1)
	case len(r) == len(p.Parts):
		p.narrow(d, r, p.totalsOf(p.best.route), math.Inf(1))
	default:
		p.begin(d, append(r, interval.Span{Lo: 0, Hi: 0.5}))
		if p.Parts[len(r)].Kind == economy.PartSum {
			p.begin(d, append(r, interval.Span{Lo: 0.5, Hi: 1}))
		}
	}
}

// narrow searches a region, whose logarithms are known not to pass a bound. It moves the point at which planes touch
// towards each highest build, which is the method of Frank and Wolfe.
func (p *tieredProver) narrow(d *diagram, r region, point []float64, bound float64) {
	const mostPlanes, tight = 12, 5e-4
	for i := range mostPlanes {
		if !p.goesOn(p.state) {
			p.open = max(p.open, bound)
			return
		}
		c := p.cutAt(d, r, point)
		if math.IsInf(c.rest[0], -1) {
			return
		}
		route := d.route(c.weights, c.rest)
		p.play(route)
		base := c.at(p.totalsOf(nil))
		bound = min(bound, base+c.rest[0])
		if bound < p.floor() {
			return
		}
		p.state.Work += stepsToWeighEdge * len(d.edges)
		d = d.without(min(p.floor()-base, c.rest[0]-margin), c.weights, c.rest)
		point = p.surface.climb(r, point, p.totalsOf(route))
		sum, excess, share := p.loosest(r, point)
		if excess > tight && (i > 0 && excess > (bound-p.floor())/3 || i == mostPlanes-1) {
			for _, half := range r.halves(sum, share) {
				p.narrow(d, half, point, bound)
			}
			return
		}
	}
	w := walk{tieredProver: p, diagram: d, region: r, cuts: []cut{p.cutAt(d, r, point)}, seen: map[string]float64{}}
	w.from(0, p.totalsOf(nil))
	if !p.goesOn(p.state) {
		p.open = max(p.open, bound)
	}
}

// halves parts the range of one sum. The half that is nearer to a share comes first.
func (r region) halves(sum int, share float64) [2]region {
	lower, upper, middle := slices.Clone(r), slices.Clone(r), (r[sum].Lo+r[sum].Hi)/2
	lower[sum].Hi, upper[sum].Lo = middle, middle
	if share > middle {
		return [2]region{upper, lower}
	}
	return [2]region{lower, upper}
}

// floor is the height below which builds are of no interest.
func (p *tieredProver) floor() float64 { return math.Log(max(0, p.best.value)) - margin }

// cut is a plane, with what each rank adds to its height, and the most that the path from each vertex can add.
type cut struct {
	plane
	weights, rest []float64
}

func (p *tieredProver) cutAt(d *diagram, r region, totals []float64) cut {
	c := cut{plane: p.tangent(r, totals), weights: make([]float64, len(p.most))}
	for i, total := range p.Totals {
		for node, by := range total.By {
			c.weights[node] += c.slopes[i] * by
		}
	}
	c.rest = d.longest(c.weights)
	p.state.Work += 2000 + len(totals)*len(c.weights) + stepsToWeighEdge*len(d.edges)
	return c
}

func (p *tieredProver) totalsOf(route []int) []float64 {
	totals := make([]float64, len(p.Totals))
	for i, total := range p.Totals {
		totals[i] = total.Base
		for _, node := range route {
			totals[i] += total.By[node]
		}
	}
	return totals
}

// play offers a path of the diagram as a build, and gives its value.
func (p *tieredProver) play(route []int) float64 {
	p.state.CopyFrom(p.start)
	for _, node := range route {
		if p.state.When(node) != 0 || !p.state.Allows(node) {
			p.open = math.Inf(1) // its price is within rounding of the funds, so nothing is proved
			return math.Inf(-1)
		}
		p.state.TakeAt(node, 0)
	}
	return p.offer(p.state, route).value
}

// walk tries each path of a diagram that no cut rules out. Each build that it comes to gives one more cut.
type walk struct {
	*tieredProver
	*diagram
	region region
	cuts   []cut
	takes  []int
	seen   map[string]float64 // by vertex and totals, since many talents are alike
	key    []byte
}

// from gives the highest value that it finds among the builds that go on from a vertex.
func (w *walk) from(at int32, totals []float64) float64 {
	const mostCuts = 128
	best, floor := math.Inf(-1), w.floor()
	w.state.Work += stepsToVisit/4 + len(w.cuts)*len(totals)/4
	if !w.goesOn(w.state) || slices.ContainsFunc(w.cuts, func(c cut) bool { return c.at(totals)+c.rest[at] < floor }) {
		return best
	}
	if at == w.last() {
		if len(w.cuts) < mostCuts {
			w.cuts = append(w.cuts, w.cutAt(w.diagram, w.region, totals))
		}
		return w.play(w.takes)
	}
	w.key = binary.LittleEndian.AppendUint32(w.key[:0], uint32(at))
	for _, total := range totals {
		w.key = binary.LittleEndian.AppendUint64(w.key, math.Float64bits(total))
	}
	if value, isSeen := w.seen[string(w.key)]; isSeen {
		return value
	}
	w.state.Work += stepsToVisit
	v, key, depth, next := w.vertices[at], string(w.key), len(w.takes), make([]float64, len(totals))
	for _, e := range w.edges[v.from:v.to] {
		for i, total := range w.Totals {
			next[i] = totals[i] + float64(e.rank)*total.By[v.node]
		}
		w.takes = append(w.takes[:depth], slices.Repeat([]int{int(v.node)}, int(e.rank))...)
		value, highest := w.from(e.next, next), w.ties.with
		if e.rank == 0 {
			highest = w.ties.without
		}
		best, highest[v.node] = max(best, value), max(highest[v.node], value)
	}
	w.seen[key] = best
	return best
}
