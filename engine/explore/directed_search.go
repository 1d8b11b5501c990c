package explore

import (
	"context"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/internal/priority"
)

// query says what a directed search looks for, and what guides it.
type query struct {
	arrived     func(*player) bool
	distanceMap distanceMap
	cost        func(p *player, distance int32) float64 // nil to go breadth first
	// cells tell two states apart. The search misses what depends on other cells, so it proves nothing.
	cells  []cell
	starts []*trace
	within int32 // only plays of fewer events count, unless this is 0
}

// directedSearch is a best-first search of real states.
type directedSearch struct {
	*worker
	query
	live     []bitset // by cell; nil where all count as live everywhere
	tracked  map[cell]bool
	byHost   []point // the game's takes and refunds that change the cells
	met      map[uint64]bool
	expanded map[*trace]bool
	facts    []uint64
	features bitset // hashed, so that it takes a fixed room
	// The queues order states by cost, by distance and by length. Taking turns limits the harm of a bad estimate.
	queues      [3]priority.Queue[*trace]
	parent      *story.Story
	last        *trace // the trace that parent is at
	left, spare int    // moves
	solution    *trace
}

// maxExtension bounds how far a search that makes progress may go past its moves, as a factor.
const maxExtension = 3

var queueTurns = [...]int{0, 1, 0, 1, 0, 0, 2}

// maxLivenessWork bounds the tracked cells times the flow's points, since each cell's liveness takes a pass over the
// flow. A larger search goes without liveness: it tells more states apart than it needs to, and misses none.
const maxLivenessWork = 32 << 20

// searchFor makes about so many moves. Where it finds nothing, it reports whether it ran out of states first.
func (w *worker) searchFor(ctx context.Context, q query, moves int) (solution *trace, exhausted bool) {
	d, err := w.newDirectedSearch(ctx, q, moves)
	if err != nil {
		return nil, false
	}
	for _, start := range q.starts {
		err := w.resume(ctx, start)
		if err != nil {
			return d.solution, false
		}
		own := *start // other jobs read the start, so it must not change
		own.kept, w.passed = w.story.Fork(), w.passed[:0]
		d.consider(&own)
	}
	for turn := 0; d.solution == nil && d.left > 0 && len(d.queues[2].Items) > 0 && ctx.Err() == nil; turn++ {
		from := &d.queues[queueTurns[turn%len(queueTurns)]]
		for len(from.Items) > 0 {
			if t := from.Pop().Value; !d.expanded[t] {
				d.expanded[t] = true
				d.expand(ctx, t)
				break
			}
		}
	}
	return d.solution, d.left > 0 && ctx.Err() == nil
}

// newDirectedSearch fails only if ctx ends.
func (w *worker) newDirectedSearch(ctx context.Context, q query, moves int) (*directedSearch, error) {
	d := &directedSearch{
		worker: w, query: q, tracked: map[cell]bool{}, met: map[uint64]bool{}, expanded: map[*trace]bool{},
		features: newBitset(min(128*moves+1, 1<<28)), parent: w.story.Fork(),
		left: moves, spare: (maxExtension - 1) * moves,
	}
	w.closest, w.least = nil, math.Inf(1)
	d.cells = sorted(slices.Clone(q.cells))
	listed := newBitset(len(w.sites))
	for _, c := range d.cells {
		d.tracked[c] = true
		if w.cell[c].kind == cellItem {
			d.tracked[cell(w.cell[c].index)] = true
		}
		for _, write := range w.cell[c].writers {
			if w.sites[write.at].isByHost() && listed.add(write.at) {
				d.byHost = append(d.byHost, write.at)
			}
		}
	}
	if len(d.cells) > maxLivenessWork/len(w.sites) {
		return d, ctx.Err()
	}
	var err error
	d.live, err = w.livenessOf(ctx, d.cells)
	return d, err
}

// consider looks at the state that the story has come to.
func (d *directedSearch) consider(t *trace) {
	if d.solution != nil || !t.fits() || d.within > 0 && t.events >= d.within {
		return
	}
	if d.arrived(d.player) {
		d.solution = t
		return
	}
	at, callers := d.at(), d.story.Inspect().Callers()
	distance := d.distanceMap.from(at, callers)
	if distance >= far && at != idle {
		return
	}
	place, key := d.fingerprint(at, callers)
	if d.met[key] {
		return
	}
	d.met[key] = true
	d.queues[2].PushAfterEquals(float64(t.events), t)
	if d.cost != nil {
		cost := d.cost(d.player, distance)
		if cost < d.least {
			// A search that makes progress may go on for longer.
			more := min(d.spare, max(0, d.moves/2-d.left))
			d.closest, d.least, d.left, d.spare = t, cost, d.left+more, d.spare-more
		}
		noveltyPenalty := d.noveltyPenalty(place, cost)
		d.queues[0].PushAfterEquals(cost+noveltyPenalty+float64(distance)/1e9, t)
		d.queues[1].PushAfterEquals(float64(distance)+cost/1e4+noveltyPenalty*maxCost, t)
	}
}

// fingerprint hashes the story's place, and then its place with the live tracked cells. It leaves a hash of each such
// cell in facts.
func (d *directedSearch) fingerprint(at point, callers []point) (place, key uint64) {
	place = mix(0, uint64(at))
	for _, caller := range callers {
		place = mix(place, uint64(d.pointOfStep[d.sites[caller].Step]))
	}
	d.facts, key = d.facts[:0], place
	if len(d.project.Params) > 0 || len(d.gatherers) > 0 {
		frames := d.story.Inspect().Frames()
		frames[len(frames)-1].Params = nil // they are among the cells, where only the live ones count
		key = d.mixFrames(key, frames)
	}
	for i, c := range d.cells {
		owner := d.cell[c].owner
		if d.live != nil && !d.live[i].has(at) || owner != nil && owner != d.sites[at].Sequence {
			continue
		}
		fact := d.factOf(c, d.valueIn(d.story, c))
		d.facts, key = append(d.facts, fact), mix(key, fact)
	}
	return place, key
}

func (d *directedSearch) factOf(c cell, v expr.Value) uint64 {
	info := &d.cell[c]
	fact := mix(mix(0, uint64(c)), uint64(info.canonical(v)))
	if !isNumber(info.typ) && info.typ != expr.Bool {
		for _, b := range []byte(v.Quoted()) {
			fact = mix(fact, uint64(b))
		}
	}
	return fact
}

// mixFrames hashes the tracked params of some calls, and the menus that they have gathered.
func (d *directedSearch) mixFrames(key uint64, frames []playview.Frame) uint64 {
	for _, f := range frames {
		key = mix(key, uint64(f.At))
		for i, v := range f.Params {
			if c := cell(d.sites[f.At].Sequence.Params[i].Index); d.tracked[c] {
				key = mix(key, d.factOf(c, v))
			}
		}
		for _, gathered := range f.Gathered {
			key = d.mixFrames(mix(key, uint64(gathered.Arm)), gathered.Frames)
		}
	}
	return key
}

// noveltyPenalty holds back a state that has no fact which is new among the states of its cost. Without it, the
// search would try every combination of useless moves before the one that helps.
func (d *directedSearch) noveltyPenalty(place uint64, cost float64) float64 {
	level := mix(1, math.Float64bits(cost))
	isNew := func(feature uint64) bool {
		bit := point(mix(feature, level) % uint64(64*len(d.features)))
		return d.features.add(bit)
	}
	fresh, freshHere := isNew(place), false
	for _, fact := range d.facts {
		fresh, freshHere = isNew(fact) || fresh, isNew(mix(place, fact)) || freshHere
	}
	switch {
	case fresh:
		return 0
	case freshHere:
		return 2
	}
	return maxCost
}

// canonical gives one number for all values of a counter that has passed its last comparison.
func (info *cellInfo) canonical(v expr.Value) int64 {
	n := len(info.thresholds)
	if info.typ != expr.Int || info.kind == ir.Varied || info.mayDecrease || info.isInArithmetic() ||
		n > 0 && v.Float() <= info.thresholds[n-1] || v.Int() < 0 {
		return v.Int()
	}
	return math.MinInt64 + v.Int()%max(1, info.modulus)
}

func mix(key, x uint64) uint64 {
	key = (key+1)*0x9e3779b97f4a7c15 + x
	key = (key ^ key>>30) * 0xbf58476d1ce4e5b9
	key = (key ^ key>>27) * 0x94d049bb133111eb
	return key ^ key>>31
}

func (d *directedSearch) expand(ctx context.Context, t *trace) {
	if t.before != nil && t.before == d.last {
		d.story.CopyFrom(d.parent)
		d.play(t.move)
	} else {
		err := d.resume(ctx, t)
		if err != nil {
			return
		}
	}
	if t.kept == nil && t.moves%d.keepEvery == 0 {
		t.kept = d.story.Fork()
	}
	d.parent.CopyFrom(d.story)
	d.last = t
	for _, m := range d.choices() {
		d.try(ctx, t, m)
	}
}

func (d *directedSearch) choices() (moves []move) {
	values := func(kind moveKind, c cell) {
		for _, value := range d.candidates(d.story, c, d.breadth) {
			moves = append(moves, move{kind: kind, index: int32(c), value: value})
			if !d.tracked[c] {
				return
			}
		}
	}
	if into, asking := d.asked(); asking {
		values(moveAnswer, into)
		return moves
	}
	moves = d.onward(nil)
	if len(moves) == 0 {
		return nil
	}
	for _, at := range d.byHost {
		switch s := &d.sites[at]; {
		case s.Op == ir.OpHostTake && d.story.Has(s.Take.Node.CanTake):
			moves = append(moves, move{kind: moveTake, index: int32(s.Take.Node.Index)})
		case s.Op == ir.OpRefund && d.story.Has(s.Refund.Nodes[0].Taken):
			moves = append(moves, move{kind: moveRefund, index: int32(s.Refund.Nodes[0].Index)})
		}
	}
	for _, c := range d.externals {
		// A second change of the same thing leads nowhere new.
		if d.tracked[c] && (d.last.kind != moveSet || cell(d.last.index) != c) {
			values(moveSet, c)
		}
	}
	return moves
}

// try makes a move with each set of rolls that is worth it, those with the fewest changes first.
func (d *directedSearch) try(ctx context.Context, t *trace, m move) {
	scripts, most := [][]int64{nil}, 256<<(2*d.breadth)
	d.roll = func(step *content.Step, low, high int64) int64 {
		if len(scripts) < most && (step.Set == nil || d.tracked[cell(step.Set.Variable.Slot)]) {
			for _, roll := range d.rollsFor(d.story, step, low, high, d.breadth)[1:] {
				scripts = append(scripts, append(slices.Clone(d.rolled), roll))
			}
		}
		return low
	}
	for i := 0; i < len(scripts) && d.solution == nil && d.left > 0 && ctx.Err() == nil; i++ {
		d.story.CopyFrom(d.parent)
		m.rolls = scripts[i]
		played, taken := d.play(m)
		d.left -= 1 + len(d.passed)/64 + d.textIn(d.story)/1024
		if taken && t.then(played).fits() {
			next := t.then(played)
			d.found.note(d.passed, next)
			d.consider(next)
		}
	}
	d.roll = nil
}

// searchWidening searches with the query's cells. If it runs out of states, it also tracks the cells of the rules
// that it met, and at last every cell.
func (w *worker) searchWidening(ctx context.Context, q query) *trace {
	var tested []point
	q.cells = slices.Clip(q.cells)
	noted := newBitset(len(w.sites))
	outer := w.story.Observer.Tested
	w.story.Observer.Tested = func(step *content.Step) {
		if outer != nil {
			outer(step)
		}
		if at := w.pointOfStep[step]; noted.add(at) && w.sites[at].Op != ir.OpSay {
			tested = append(append(tested, at), w.links.predecessors[at][0])
		}
	}
	defer func() { w.story.Observer.Tested = outer }()
	for widened := 0; ; widened++ {
		t, exhausted := w.searchFor(ctx, q, w.moves)
		if t != nil || !exhausted || widened > 1 {
			w.outOfBudget = w.outOfBudget || t == nil && !exhausted
			return t
		}
		if widened > 0 {
			q.cells = w.read
			continue
		}
		for _, at := range tested {
			q.cells = append(q.cells, w.sites[at].reads...)
		}
	}
}
