package builds

import (
	"math"

	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/interval"
)

// This file bounds the logarithm of a stat by planes, which are linear in the totals of its form.
//
// The logarithm of a total is concave, so it lies below each of its tangents, and that of a product is a sum.
// Only log(a + b) is convex, in log a and log b. It lies below a chord while b's share of the sum stays in a range.

// region gives, for each sum among the parts of a form, the range of the second term's share.
type region []interval.Span

// plane is at least the logarithm of the stat, for all builds of a region in which no total is negative.
type plane struct {
	height float64   // where all totals are zero
	slopes []float64 // by total
}

func (p plane) at(totals []float64) float64 {
	height := p.height
	for i, slope := range p.slopes {
		height += float64(slope * totals[i])
	}
	return height
}

// chord gives a line for which log(a + b) ≤ height + (1 - slope) log a + slope log b, while b's share is in a range.
// The range must not be all of 0 to 1.
func chord(share interval.Span) (height, slope float64) {
	atLo, atHi := -math.Log1p(-share.Lo), -math.Log1p(-share.Hi) // log(a + b) - log a
	if share.Lo == 0 {
		return atHi, 0
	} else if share.Hi == 1 {
		return -math.Log(share.Lo), 1
	}
	lo, hi := math.Log(share.Lo)+atLo, math.Log(share.Hi)+atHi // log b - log a
	slope = (atHi - atLo) / (hi - lo)
	return atLo - slope*lo, slope
}

// surface is the logarithm of a stat, with chords for its sums, which makes it concave.
type surface struct {
	*economy.Form
	smallest []float64 // by total: no tangent touches below it, where it would be too steep to trust
	logs     []float64 // by part, at the totals last given to measure
}

func newSurface(form *economy.Form) *surface {
	s := &surface{Form: form, logs: make([]float64, len(form.Parts))}
	for _, total := range form.Totals {
		smallest := max(1e-3*total.Base, 1e-100)
		for _, by := range total.By {
			smallest = max(smallest, 1e-3*math.Abs(by))
		}
		s.smallest = append(s.smallest, smallest)
	}
	return s
}

// measure gives the height of the surface.
func (s *surface) measure(r region, totals []float64) float64 {
	for i, part := range s.Parts {
		switch part.Kind {
		case economy.PartTotal:
			s.logs[i] = math.Log(max(totals[part.A], s.smallest[part.A]))
		case economy.PartFactors:
			s.logs[i] = totals[part.A]
		case economy.PartProduct:
			s.logs[i] = s.logs[part.A] + s.logs[part.B]
		case economy.PartLeast:
			s.logs[i] = min(s.logs[part.A], s.logs[part.B])
		case economy.PartSum:
			height, slope := chord(r[i])
			s.logs[i] = height + (1-slope)*s.logs[part.A] + slope*s.logs[part.B]
		}
	}
	return s.logs[len(s.logs)-1]
}

// tangent gives the plane that touches the surface at some totals.
func (s *surface) tangent(r region, totals []float64) plane {
	s.measure(r, totals)
	p := plane{slopes: make([]float64, len(totals))}
	var add func(i int, times float64)
	add = func(i int, times float64) {
		switch part := s.Parts[i]; part.Kind {
		case economy.PartTotal:
			p.height += times * (s.logs[i] - 1)
			p.slopes[part.A] = times / max(totals[part.A], s.smallest[part.A])
		case economy.PartFactors:
			p.slopes[part.A] = times
		case economy.PartProduct:
			add(part.A, times)
			add(part.B, times)
		case economy.PartLeast:
			if s.logs[part.A] < s.logs[part.B] {
				add(part.A, times)
			} else {
				add(part.B, times)
			}
		case economy.PartSum:
			height, slope := chord(r[i])
			p.height += times * height
			add(part.A, times*(1-slope))
			add(part.B, times*slope)
		}
	}
	add(len(s.Parts)-1, 1)
	return p
}

// climb gives about the highest point on the way from some totals to others.
func (s *surface) climb(r region, from, to []float64) (best []float64) {
	top := math.Inf(-1)
	for step := 1.0; step > 0.02; step *= 0.7 {
		totals := make([]float64, len(from))
		for i := range totals {
			totals[i] = from[i] + step*(to[i]-from[i])
		}
		if height := s.measure(r, totals); best == nil || height > top {
			best, top = totals, height
		}
	}
	return best
}

// loosest gives the sum whose chord is the furthest above it at some totals, by how much, and the share there.
func (s *surface) loosest(r region, totals []float64) (sum int, excess, share float64) {
	s.measure(r, totals)
	for i, part := range s.Parts {
		if part.Kind != economy.PartSum {
			continue
		}
		a, b := s.logs[part.A], s.logs[part.B]
		if over := s.logs[i] - max(a, b) - math.Log1p(math.Exp(-math.Abs(a-b))); over > excess {
			sum, excess, share = i, over, 1/(1+math.Exp(a-b))
		}
	}
	return sum, excess, share
}
