package balance

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/priority"
)

// builder makes good routes without proof. It follows a list of investments, taking what each of them needs on the
// way, and then makes for the target. A local search changes that list.
type builder struct {
	*router
	route    []int32
	reaching []bool
	// favourites are a route to the target, which will likely be paid for anyway.
	favourites []int32
	favoured   vertexSet
	// planned are the graph's routes to the investments that are being followed, and to the target.
	planned []int32
	listed  vertexSet
	plan    []int32 // the best list of investments so far
	end     float64 // when that ends
	byCost  priority.Queue[int32]
	openers []economy.Opener
	counts  map[int32]int32
}

func (b *builder) favour(route []int32) {
	b.favourites = append(b.favourites[:0], route...)
	b.favoured.clear()
	for _, v := range route {
		b.favoured.add(v)
	}
}

func (b *builder) begin() {
	b.rewind()
	b.route = b.route[:0]
}

func (b *builder) backTo(earlier *economy.State, takes int) {
	b.state.CopyFrom(earlier)
	b.route = b.route[:takes]
}

// reach takes a node's next rank, after whatever its rule lacks. If it fails, some of that may have been taken.
func (b *builder) reach(node int32) bool {
	if b.reaching[node] || b.state.Ranks[node] >= b.most[node] && node != b.target {
		return false
	}
	b.reaching[node] = true
	defer func() { b.reaching[node] = false }()
	var next, failed []int32
	for !b.state.Allows(int(node)) {
		if len(next) == 0 {
			next = b.cheapestOpeners(next, node, failed)
		}
		if len(next) == 0 || b.exhausted() {
			return false
		}
		opener := next[len(next)-1]
		next = next[:len(next)-1]
		if !b.reach(opener) {
			failed = append(failed, opener)
		}
	}
	b.take(node)
	return true
}

func (b *builder) take(node int32) {
	b.state.Take(int(node))
	b.route = append(b.route, node)
}

// cheapestOpeners adds to a list what to take next for a node, the cheapest last.
// That is one take, unless there are so many to choose from that to choose again each time would be slow.
func (b *builder) cheapestOpeners(next []int32, node int32, failed []int32) []int32 {
	const many, part = 32, 16
	b.openers = slices.DeleteFunc(b.state.Openers(b.openers[:0], int(node)), func(o economy.Opener) bool {
		return b.reaching[o.Node] || b.state.Ranks[o.Node] >= b.most[o.Node] || slices.Contains(failed, int32(o.Node))
	})
	if len(b.openers) == 1 {
		return append(next, int32(b.openers[0].Node))
	}
	next = b.plannedOpeners(next)
	if len(next) > 0 {
		return next
	}
	b.byCost.Items = b.byCost.Items[:0]
	for _, o := range b.openers {
		b.byCost.PushAfterEquals(b.guessCost(o.Node)/b.state.Progress(o), int32(o.Node))
	}
	count := min(1, len(b.openers))
	if len(b.openers) > many {
		count = len(b.openers) / part
	}
	for len(next) < count {
		// An opener is listed for each rank, since the next is most often as cheap.
		v := b.byCost.Pop().Value
		for range min(count-len(next), int(b.most[v]-b.state.Ranks[v])) {
			next = append(next, v)
		}
	}
	slices.Reverse(next)
	return next
}

// plannedOpeners fills a quota with what the route is to have anyway, and then with the favourites.
func (b *builder) plannedOpeners(next []int32) []int32 {
	isAtHand := func(q quota) bool { return len(b.openers) > 0 && q.Term == b.openers[0].Gate }
	at := slices.IndexFunc(b.growth.quotas, isAtHand)
	if at < 0 {
		return next
	}
	b.listed.clear()
	for _, v := range slices.Concat(b.planned, b.favourites) {
		_, opens := slices.BinarySearchFunc(b.openers, int(v), func(o economy.Opener, v int) int { return o.Node - v })
		if opens && b.state.Ranks[v] == 0 && b.listed.add(v) && !b.growth.quotas[at].holdsBack(v) {
			next = append(next, v)
		}
	}
	b.state.Work += 4 * (len(b.planned) + len(b.favourites))
	slices.Reverse(next)
	return next
}

// guessCost guesses what a node's next rank adds to the route, by what is left of the graph's route to it.
func (b *builder) guessCost(node int) (cost float64) {
	const anyway, take, closed = 1e-3, 1e-6, 4
	add := func(v int32) {
		price := take + b.leastPriceAt(int(v), b.state.Ranks[v], b.allResources())
		if b.favoured.has(v) && b.state.Ranks[v] == 0 {
			price *= anyway
		}
		cost += price
	}
	if b.state.Allows(node) {
		add(int32(node))
		return cost
	}
	guide := b.growth.outlines[node].route
	for _, v := range guide {
		if b.state.Ranks[v] == 0 || int(v) == node {
			add(v)
		}
	}
	b.state.Work += len(guide)
	if len(b.growth.gates[node]) > 0 || guide == nil {
		return closed * (cost + 1)
	}
	return cost
}

// follow plays a list of investments and then the target, offers that route, and gives about when it ends.
// That has a fraction, so that the local search sees gains of less than a turn.
func (b *builder) follow(plan []int32) float64 {
	b.begin()
	if b.counts == nil {
		b.counts = map[int32]int32{}
	}
	clear(b.counts)
	b.notePlanned(plan)
	for _, v := range plan {
		b.counts[v]++
		if b.state.Ranks[v] < b.start.Ranks[v]+b.counts[v] && b.most[v] > 0 && !b.reach(v) {
			return math.Inf(1)
		}
	}
	if !b.reach(b.target) {
		return math.Inf(1)
	}
	b.record(b.route)
	if b.state.Turn == Never {
		return unpaid
	}
	spare := 1.0
	for r, income := range b.state.Income {
		if income > 0 && b.state.Spent[r] > 0 {
			spare = min(spare, b.state.Amounts[r]/income)
		}
	}
	return float64(b.state.Turn) - spare
}

func (b *builder) notePlanned(plan []int32) {
	b.planned = b.planned[:0]
	if len(b.growth.quotas) == 0 {
		return
	}
	b.listed.clear()
	for _, goal := range append(slices.Clip(plan), b.target) {
		for _, v := range b.growth.outlines[goal].route {
			if b.listed.add(v) {
				b.planned = append(b.planned, v)
			}
		}
		b.state.Work += len(b.growth.outlines[goal].route) / 2
	}
}

// guess tries no investments, and then the beginning of their order that promises most.
func (b *builder) guess() {
	b.follow(nil)
	if !b.timed || len(b.growth.order) == 0 {
		return
	}
	b.begin()
	left, nearly := make([]float64, len(b.Resources)), b.router.route
	if nearly == nil {
		nearly = b.favourites
	}
	b.favour(nearly)
	for r := range left {
		left[r] = weigh(b.growth.nextPrice[r], nearly)
	}
	length, soonest := 0, math.Inf(1)
	for i, v := range b.growth.ordered {
		if v == b.target || b.most[v] == 0 {
			break
		}
		b.state.Take(int(v))
		wait := 0.0
		for r := range left {
			if b.favoured.has(v) && b.state.Ranks[v] == 1 {
				left[r] -= b.growth.nextPrice[r][v]
			}
			if lacking := left[r] - b.state.Amounts[r]; lacking > 0 {
				wait = max(wait, lacking/max(0, b.state.Income[r]))
			}
		}
		if end := float64(b.state.Turn) + wait; end < soonest {
			length, soonest = i+1, end
		}
	}
	b.begin()
	for _, v := range b.growth.ordered[:length] {
		b.take(v)
	}
	if b.reach(b.target) {
		b.record(b.route)
	}
}

// improveRoute changes the best route in small ways, for as long as one makes it end sooner.
func (b *builder) improveRoute() {
	b.follow(nil)
	if !b.timed || b.router.route == nil {
		return
	}
	b.end = math.Inf(1)
	b.favour(b.router.route)
	b.try(b.investmentsOn(b.router.route[:len(b.router.route)-1]))
	b.tryAroundQuotas()
	for last := math.Inf(1); b.end < last && !b.exhausted(); {
		last = b.end
		b.tryRefilling()
		b.tryDropping()
		b.tryAdding()
		b.tryOtherChoices()
		for distance := 1; distance < len(b.plan) && (b.end == last || distance == 1); distance *= 2 {
			b.tryMoving(distance)
		}
	}
}

// try keeps a list of investments if it does better than the present one.
func (b *builder) try(plan []int32) bool {
	const noise = 1e-9
	if b.exhausted() {
		return false
	}
	end := b.follow(plan)
	if end >= b.end-noise {
		return false
	}
	b.plan, b.end = b.investmentsOn(b.route[:len(b.route)-1]), end
	b.favour(b.route)
	return true
}

// tryAroundQuotas does without each quota that the target can do without. The graph takes those to be free.
func (b *builder) tryAroundQuotas() {
	most := b.most
	for _, q := range slices.Backward(b.growth.quotas) {
		if !q.holdsBack(b.target) {
			b.most = q.unmet(most)
			b.try(b.plan)
		}
	}
	b.most = most
}

// tryRefilling fills the quotas afresh, without the favourites.
func (b *builder) tryRefilling() {
	if len(b.growth.quotas) == 0 {
		return
	}
	before := slices.Clone(b.favourites)
	b.favour(nil)
	if !b.try(b.plan) {
		b.favour(before)
	}
}

func (b *builder) tryDropping() {
	for i := len(b.plan) - 1; i >= 0; i = min(i, len(b.plan)) - 1 {
		b.try(slices.Delete(slices.Clone(b.plan), i, i+1))
	}
}

// tryAdding adds ranks in growing batches, since hundreds may pay.
func (b *builder) tryAdding() {
	for _, v := range b.growth.investments {
		for more := 1; b.hasRoom(b.plan, v, more); more *= 2 {
			if !b.try(slices.Insert(slices.Clone(b.plan), b.placeFor(b.plan, v), slices.Repeat([]int32{v}, more)...)) {
				break
			}
		}
	}
}

func (b *builder) tryMoving(distance int) {
	for i := 0; i+distance < len(b.plan) && !b.exhausted(); i++ {
		if b.plan[i] != b.plan[i+distance] && !b.try(moved(b.plan, i+distance, i)) && distance > 1 {
			b.try(moved(b.plan, i, i+distance))
		}
	}
}

// tryOtherChoices does without each node that was picked from several.
func (b *builder) tryOtherChoices() {
	for _, v := range slices.Backward(slices.Clone(b.favourites)) {
		if most := b.most[v]; len(b.vertices[v].options) > 0 && b.favoured.has(v) {
			b.most[v] = 0
			b.try(b.plan)
			b.most[v] = most
		}
	}
}

func (b *builder) hasRoom(plan []int32, node int32, more int) bool {
	for _, v := range plan {
		if v == node {
			more++
		}
	}
	return more <= int(b.most[node]-b.start.Ranks[node])
}

// placeFor gives a place for another rank of a node in a list: after its others, and after what pays back sooner.
func (b *builder) placeFor(plan []int32, node int32) (place int) {
	order := b.growth.order
	if i := slices.Index(order, node); i >= 0 {
		order = order[:i]
	}
	for i, v := range plan {
		if v == node || i == place && slices.Contains(order, v) {
			place = i + 1
		}
	}
	return place
}

func moved(list []int32, from, to int) []int32 {
	return slices.Insert(slices.Delete(slices.Clone(list), from, from+1), to, list[from])
}
