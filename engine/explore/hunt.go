package explore

import (
	"context"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// quest is what a hunt is for.
type quest struct {
	arrived func(*player) bool
	field   field
	cost    func(p *player, distance int32) float64 // nil to go breadth first
	// cells are those that tell two states apart. A hunt misses what hangs on others, so it proves nothing.
	cells  []cell
	starts []*trail
	within int32 // only plays of fewer events count, unless this is 0
}

// hunt is a best-first search of real states.
type hunt struct {
	*worker
	quest
	live     []bitset // by cell; nil where all count as live everywhere
	inFocus  map[cell]bool
	nodes    []*content.Node // those whose take changes the cells
	met      map[uint64]bool
	expanded map[*trail]bool
	facts    []uint64
	features bitset // hashed, so that it takes a fixed room
	// It takes turns among the cheapest state, the nearest and the earliest, so that no one guess leads it astray.
	queues      [3]queue
	parent      *story.Story
	last        *trail  // the trail that parent is at
	left, spare int     // moves
	least       float64 // of the costs so far
	prize       *trail
}

// stretch is how many times its moves a hunt can come to.
const stretch = 3

var queueTurns = [...]int{0, 1, 0, 1, 0, 0, 2}

// mostLivenessWork bounds a hunt's cells times the flow's points. Each cell's liveness takes a pass over the flow,
// so a hunt with more goes without. It then tells more states apart than it needs to, and misses none.
const mostLivenessWork = 32 << 20

// hunt makes about so many moves. Where it finds nothing, it reports whether it ran out of states first.
func (w *worker) hunt(ctx context.Context, q quest, moves int) (prize *trail, exhausted bool) {
	h, err := w.newHunt(ctx, q, moves)
	if err != nil {
		return nil, false
	}
	for _, start := range q.starts {
		err := w.resume(ctx, start)
		if err != nil {
			return h.prize, false
		}
		own := *start // other jobs read the start, so it must not change
		own.kept, w.passed = w.story.Fork(), w.passed[:0]
		h.consider(&own)
	}
	for turn := 0; h.prize == nil && h.left > 0 && len(h.queues[2].items) > 0 && ctx.Err() == nil; turn++ {
		from := &h.queues[queueTurns[turn%len(queueTurns)]]
		for len(from.items) > 0 {
			if t := from.next(); !h.expanded[t] {
				h.expanded[t] = true
				h.expand(ctx, t)
				break
			}
		}
	}
	return h.prize, h.left > 0 && ctx.Err() == nil
}

// newHunt fails only if ctx ends.
func (w *worker) newHunt(ctx context.Context, q quest, moves int) (*hunt, error) {
	h := &hunt{
		worker: w, quest: q, inFocus: map[cell]bool{}, met: map[uint64]bool{}, expanded: map[*trail]bool{},
		features: newBitset(min(128*moves+1, 1<<28)), parent: w.story.Fork(),
		left: moves, spare: (stretch - 1) * moves, least: math.Inf(1),
	}
	h.cells = sorted(slices.Clone(q.cells))
	listed := make([]bool, len(w.project.Nodes))
	for _, c := range h.cells {
		h.inFocus[c] = true
		if w.cell[c].kind == cellItem {
			h.inFocus[cell(w.cell[c].index)] = true
		}
		for _, write := range w.cell[c].writers {
			if s := &w.sites[write.at]; s.Op == ir.OpHostTake && !listed[s.Take.Node.Index] {
				listed[s.Take.Node.Index] = true
				h.nodes = append(h.nodes, s.Take.Node)
			}
		}
	}
	if len(h.cells) > mostLivenessWork/len(w.sites) {
		return h, ctx.Err()
	}
	var err error
	h.live, err = w.livenessOf(ctx, h.cells)
	return h, err
}

// consider looks at the state that the story has come to.
func (h *hunt) consider(t *trail) {
	if h.prize != nil || !t.fits() || h.within > 0 && t.events >= h.within {
		return
	}
	if h.arrived(h.player) {
		h.prize = t
		return
	}
	at, callers := h.at(), h.story.Inspect().Callers()
	distance := h.field.from(at, callers)
	if distance >= far && at != idle {
		return
	}
	place, key := h.survey(at, callers)
	if h.met[key] {
		return
	}
	h.met[key] = true
	if h.queues[2].add(float64(t.events), t); h.cost != nil {
		cost := h.cost(h.player, distance)
		if cost < h.least {
			// A hunt that is getting somewhere may go on for longer.
			more := min(h.spare, max(0, h.moves/2-h.left))
			h.least, h.left, h.spare = cost, h.left+more, h.spare-more
		}
		staleness := h.staleness(place, cost)
		h.queues[0].add(cost+staleness+float64(distance)/1e9, t)
		h.queues[1].add(float64(distance)+cost/1e4+staleness*hopeless, t)
	}
}

// survey notes the facts of the story's state that a later rule of the quest can tell apart, and gives hashes of its place and of the whole.
func (h *hunt) survey(at point, callers []point) (place, key uint64) {
	place = mix(0, uint64(at))
	for _, caller := range callers {
		place = mix(place, uint64(h.acts[h.sites[caller].Step]))
	}
	h.facts, key = h.facts[:0], place
	for i, c := range h.cells {
		if h.live != nil && !h.live[i].has(at) {
			continue
		}
		info, v := &h.cell[c], h.valueIn(h.story, c)
		fact := mix(mix(0, uint64(c)), uint64(info.alike(v)))
		if !isNumber(info.typ) && info.typ != expr.Bool {
			for _, b := range []byte(v.Quoted()) {
				fact = mix(fact, uint64(b))
			}
		}
		h.facts, key = append(h.facts, fact), mix(key, fact)
	}
	return place, key
}

// staleness holds back a state that shows nothing new among those of its cost.
// Without it, a hunt would try every mix of what does not help before the one step that does.
func (h *hunt) staleness(place uint64, cost float64) float64 {
	level := mix(1, math.Float64bits(cost))
	isNew := func(feature uint64) bool {
		bit := point(mix(feature, level) % uint64(64*len(h.features)))
		return h.features.add(bit)
	}
	fresh, freshHere := isNew(place), false
	for _, fact := range h.facts {
		fresh, freshHere = isNew(fact) || fresh, isNew(mix(place, fact)) || freshHere
	}
	switch {
	case fresh:
		return 0
	case freshHere:
		return 2
	}
	return hopeless
}

// alike gives one number for all values of a counter that has passed its last comparison.
func (info *cellInfo) alike(v expr.Value) int64 {
	n := len(info.landmarks)
	if info.typ != expr.Int || info.kind == ir.Varied || info.falls || info.isWorkedWith() || n > 0 && v.Float() <= info.landmarks[n-1] || v.Int() < 0 {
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

func (h *hunt) expand(ctx context.Context, t *trail) {
	if t.before != nil && t.before == h.last {
		h.story.CopyFrom(h.parent)
		h.play(t.move)
	} else {
		err := h.resume(ctx, t)
		if err != nil {
			return
		}
	}
	if t.kept == nil && t.moves%h.keepEvery == 0 {
		t.kept = h.story.Fork()
	}
	h.parent.CopyFrom(h.story)
	h.last = t
	for _, m := range h.choices() {
		h.try(ctx, t, m)
	}
}

func (h *hunt) choices() (moves []move) {
	values := func(kind moveKind, c cell) {
		for _, value := range h.candidates(h.story, c, h.breadth) {
			if moves = append(moves, move{kind: kind, index: int32(c), value: value}); !h.inFocus[c] {
				return
			}
		}
	}
	if into, asking := h.asked(); asking {
		values(moveAnswer, into)
		return moves
	}
	if moves = h.onward(nil); len(moves) == 0 {
		return nil
	}
	for _, node := range h.nodes {
		if h.story.Has(node.CanTake) {
			moves = append(moves, move{kind: moveTake, index: int32(node.Index)})
		}
	}
	for _, c := range h.externals {
		// A second change of the same thing leads nowhere new.
		if h.inFocus[c] && (h.last.kind != moveSet || cell(h.last.index) != c) {
			values(moveSet, c)
		}
	}
	return moves
}

// try makes a move with each set of rolls that is worth it, those with the fewest changes first.
func (h *hunt) try(ctx context.Context, t *trail, m move) {
	scripts, most := [][]int64{nil}, 256<<(2*h.breadth)
	h.roll = func(step *content.Step, low, high int64) int64 {
		if len(scripts) < most && (step.Set == nil || h.inFocus[cell(step.Set.Variable.Slot)]) {
			for _, roll := range h.rollsFor(h.story, step, low, high, h.breadth)[1:] {
				scripts = append(scripts, append(slices.Clone(h.rolled), roll))
			}
		}
		return low
	}
	for i := 0; i < len(scripts) && h.prize == nil && h.left > 0 && ctx.Err() == nil; i++ {
		h.story.CopyFrom(h.parent)
		m.rolls = scripts[i]
		played, taken := h.play(m)
		if h.left -= 1 + len(h.passed)/64 + h.textIn(h.story)/1024; taken && t.then(played).fits() {
			next := t.then(played)
			h.found.note(h.passed, next)
			h.consider(next)
		}
	}
	h.roll = nil
}

// pursue hunts within the quest's cells. If that runs dry it adds those of the rules that it met, and at last takes all.
func (w *worker) pursue(ctx context.Context, q quest) *trail {
	var tested []point
	q.cells = slices.Clip(q.cells)
	noted := newBitset(len(w.sites))
	outer := w.story.Observer.Tested
	w.story.Observer.Tested = func(step *content.Step) {
		if outer != nil {
			outer(step)
		}
		if at := w.acts[step]; noted.add(at) && w.sites[at].Op != ir.OpSay {
			tested = append(append(tested, at), w.links.behind[at][0])
		}
	}
	defer func() { w.story.Observer.Tested = outer }()
	for widened := 0; ; widened++ {
		t, exhausted := w.hunt(ctx, q, w.moves)
		if t != nil || !exhausted || widened > 1 {
			w.starved = w.starved || t == nil && !exhausted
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
