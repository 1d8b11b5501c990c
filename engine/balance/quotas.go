package balance

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/economy"
)

// quota is a gate that asks for so many takes in a group, as that of an era does.
type quota struct {
	economy.Gate
	behind []int32 // the nodes that no route takes before it is met, in order
}

// findQuotas lists the first few quotas. The knapsack prices the rest, as it does any other gate.
func (r *router) findQuotas() {
	const mostQuotas, mostTakes = 24, 1024
	g := r.growth
	for _, v := range g.byDepth {
		for _, gate := range g.gates[v] {
			if gate.Takes == 0 || gate.Takes > mostTakes || len(g.quotas) == mostQuotas || g.isQuota(gate) {
				continue
			}
			q, most := quota{Gate: gate}, slices.Clone(g.most)
			for other, gates := range g.gates {
				if slices.ContainsFunc(gates, func(its economy.Gate) bool { return its.Term == gate.Term }) {
					most[other] = 0
				}
			}
			r.dropUnreachable(most)
			for other := range r.nodes {
				if most[other] == 0 && g.most[other] > 0 && !r.taken[other] {
					q.behind = append(q.behind, other)
				}
			}
			g.quotas = append(g.quotas, q)
		}
	}
	slices.SortStableFunc(g.quotas, func(a, b quota) int { return len(b.behind) - len(a.behind) })
}

func (g *growth) isQuota(gate economy.Gate) bool {
	return slices.ContainsFunc(g.quotas, func(q quota) bool { return q.Term == gate.Term })
}

func (q quota) holdsBack(node int32) bool {
	_, isBehind := slices.BinarySearch(q.behind, node)
	return isBehind
}

// unmet gives the highest ranks for a route that does not meet the quota.
func (q quota) unmet(most []int32) []int32 {
	most = slices.Clone(most)
	for _, v := range q.behind {
		most[v] = 0
	}
	return most
}

func (q quota) lacking(s *economy.State) int {
	lacking := q.Takes
	for _, v := range q.Openers {
		lacking -= int(s.Ranks[v])
	}
	s.Work += len(q.Openers) / 4
	return lacking
}

// chargeQuota charges for the takes that a quota lacks. Each take that counts gets a share, of its own price and
// then of its needs. The shares rise together until enough of them can rise no more, and those are the charge.
func (b *bounder) chargeQuota(q quota) (total float64) {
	const growth, mostRises = 1.04, 128
	s, lacking := b.state, q.lacking(b.state)
	if lacking <= 0 {
		return 0
	}
	var claims []claim
	var shares []float64 // of later ranks, and then of the claims
	for _, v := range q.Openers {
		for rank := max(1, s.Ranks[v]); rank < b.most[v] && int(rank-s.Ranks[v]) < lacking; rank++ {
			shares = append(shares, b.laterPrice(v, rank))
		}
		if s.Ranks[v] == 0 && b.most[v] > 0 {
			claims = append(claims, claim{node: int32(v), needs: b.growth.charges[v]})
		}
	}
	later := len(shares)
	for _, c := range claims {
		shares = append(shares, b.residual[c.node])
	}
	s.Work += 8 * len(shares)
	if len(shares) < lacking {
		return math.Inf(1)
	}
	level := slices.Sorted(slices.Values(shares))[lacking-1]
	lowest := sumOf(shares) / float64(len(shares)) / 32 // for a level that starts at 0
	for i := range claims {
		claims[i].charged, _ = b.charge(claims[i].needs[:1], level)
	}
	for rises := 0; ; rises++ {
		settled := 0
		for i := range shares {
			if i < later && shares[i] <= level || i >= later && !b.press(&claims[i-later], level) {
				settled++
			}
		}
		if settled >= lacking || rises == mostRises || lowest == 0 {
			break
		}
		level = max(level*growth, lowest)
	}
	for i, c := range claims {
		shares[later+i] = c.charged
	}
	for _, v := range q.Openers {
		b.chargedLater[v] += level
	}
	slices.Sort(shares)
	for _, share := range shares[:lacking] {
		total += min(share, level)
	}
	return total
}

// laterPrice is what is not yet charged of a rank after the first.
func (b *bounder) laterPrice(node int, rank int32) float64 {
	return max(0, b.leastPriceAt(node, rank, b.pricedIn)-b.chargedLater[node])
}

// earningsByStage gives the levels of an income by all that is spent. In each stage some quotas have been paid
// for, and the earners behind the next cannot be had.
func (b *bounder) earningsByStage(resource int, limit float64) (levels []economy.Level) {
	var stages []quota
	for _, q := range b.growth.quotas {
		isHeldBack := func(v int32) bool { return b.most[v] > 0 && q.holdsBack(v) }
		if slices.ContainsFunc(b.growth.earners[resource], isHeldBack) && q.lacking(b.state) > 0 {
			stages = append(stages, q)
		}
	}
	most := b.most
	for met := range len(stages) + 1 {
		if met < len(stages) {
			b.most = stages[met].unmet(most)
		}
		b.reset(resource, nil)
		paid := 0.0
		for _, q := range slices.Backward(stages[:met]) {
			paid += b.chargeQuota(q)
		}
		if met == 0 || paid <= limit && !math.IsInf(paid, 1) {
			stage := b.earnings(limit - paid)
			for i := range stage {
				stage[i].Cost += paid
			}
			levels = economy.Merged(nil, levels, stage)
		}
		b.most = most
	}
	return levels
}
