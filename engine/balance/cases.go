package balance

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/priority"
)

// routeCase stands for the routes that take some nodes, do without some others, and meet some quotas.
type routeCase struct {
	with, without []int32
	met           []int
}

// boundByCases gives a turn that no better route than the best so far beats. It is a branch and bound over which
// quotas a route meets and which earners it takes, and stops at a turn that is enough.
func (r *router) boundByCases(a *nodeResult, enough float64) float64 {
	b := &r.bounder
	r.rewind()
	b.aim(a, routeCase{})
	var open priority.Queue[routeCase]
	whole := b.look()
	open.Push(b.bound(whole, false).first, routeCase{})
	b.narrow(whole)
	most, spendable := slices.Clone(r.most), b.spendable
	defer copy(r.most, most)
	for open.Items[0].Rank < enough && !r.exhausted() {
		next := open.Pop()
		copy(r.most, most)
		for _, v := range next.Value.without {
			r.most[v] = 0
		}
		b.aim(a, next.Value)
		b.spendable = spendable
		least := max(next.Rank, b.bound(b.look(), false).first)
		yes, no, isSplit := b.split(next.Value)
		if !isSplit {
			enough = min(enough, least)
		}
		open.PushAfterEquals(least, yes)
		open.PushAfterEquals(least, no)
	}
	return min(open.Items[0].Rank, r.toBeat.first)
}

// split divides the case that was just looked at by an open quota, or else by the earner that is most in doubt.
func (b *bounder) split(c routeCase) (yes, no routeCase, isSplit bool) {
	yes, no = c, c
	isOpen := func(v int32) bool { return b.state.Ranks[v] == 0 && b.most[v] > 0 }
	for i, q := range b.growth.quotas {
		if !slices.Contains(b.quotas, i) && slices.ContainsFunc(q.behind, isOpen) {
			yes.met, no.without = append(slices.Clip(c.met), i), slices.Concat(c.without, q.behind)
			return yes, no, true
		}
	}
	earner, highest := int32(none), math.Inf(-1)
	for _, v := range b.growth.investments {
		if isOpen(v) && b.doubt[v] > highest && !slices.Contains(b.needed, v) {
			earner, highest = v, b.doubt[v]
		}
	}
	if earner != none {
		yes.with, no.without = append(slices.Clip(c.with), earner), append(slices.Clip(c.without), earner)
	}
	return yes, no, earner != none
}

// noteDoubts adds up, for each earner, the lesser of what it seems to save and of what it would cost alone.
// Both are parts of the amount that the route must earn.
func (b *bounder) noteDoubts(amount float64) {
	for _, v := range b.growth.earners[b.pricedIn] {
		route := b.growth.outlines[v].route
		b.doubt[v] += min(b.growth.gain[v]-b.share[v]/amount, weigh(b.unshared, route)/amount)
		b.state.Work += len(route) / 8
	}
}
