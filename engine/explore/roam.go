package explore

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// chance makes the moves that are left to luck.
type chance struct {
	*player
	*rand.Rand
	moves []move
}

func (e *Explorer) newChance(seed, stream uint64) *chance {
	c := &chance{player: e.newPlayer(), Rand: rand.New(rand.NewPCG(seed, stream))}
	c.roll = c.fairRoll
	return c
}

func (c *chance) fairRoll(_ *content.Step, low, high int64) int64 {
	if span := uint64(high-low) + 1; span != 0 {
		return low + int64(c.Uint64N(span))
	}
	return c.Int64()
}

func oneOf[T any](r *rand.Rand, among []T) T { return among[r.IntN(len(among))] }

// next gives an answer, or one time in so many a take or an outside change, or
// else what pick makes of the starts or choices. It gives false once the play is over.
func (c *chance) next(odds int, pick func([]move) move) (move, bool) {
	if into, asking := c.asked(); asking {
		return move{kind: moveAnswer, value: oneOf(c.Rand, c.candidates(c.story, into, c.IntN(4)/3))}, true
	}
	if c.moves = c.onward(c.moves[:0]); len(c.moves) == 0 {
		return move{}, false
	}
	if nodes := c.project.Nodes; len(nodes)+len(c.externals) > 0 && c.IntN(odds) == 0 {
		i := c.IntN(len(nodes) + len(c.externals))
		if i >= len(nodes) {
			outside := c.externals[i-len(nodes)]
			return move{kind: moveSet, index: int32(outside), value: oneOf(c.Rand, c.candidates(c.story, outside, 0))}, true
		}
		for tried := range min(len(nodes), 32) {
			if node := nodes[(i+tried)%len(nodes)]; c.story.Has(node.CanTake) {
				return move{kind: moveTake, index: int32(node.Index)}, true
			}
		}
	}
	return pick(c.moves), true
}

// roamer plays on and on, leaning toward what no play has reached. It sweeps
// up the many points that need no cunning, in few and long plays.
type roamer struct {
	*chance
	tip      *trail // nil between plays
	fruitful *trail // the last trail of this play that found something
	odds     int
	picked   map[int32]int
	field    field
}

func (e *Explorer) newRoamer(number int) *roamer {
	r := &roamer{chance: e.newChance(1, uint64(number)), picked: map[int32]int{}}
	r.roll = func(step *content.Step, low, high int64) int64 {
		if uint64(high-low) > fewRolls && r.IntN(2) == 0 {
			return oneOf(r.Rand, r.rollsFor(r.story, step, low, high, 0))
		}
		return r.fairRoll(step, low, high)
	}
	return r
}

// roam plays for so much work. A play starts afresh, or from one of the trailheads.
func (r *roamer) roam(ctx context.Context, found *haul, goals []point, trailheads []*trail, work int) {
	patience, steerEvery := int32(64+len(r.sites)/16), 16+len(r.sites)/128
	// Its plays are long and most of them stay, so it keeps no more of their states than their trails take.
	keepEvery := max(8*r.keepEvery, int32(r.stateBytes/trailBytes))
	defer func() {
		if len(found.ways) == 0 && len(trailheads) > 0 && len(trailheads) < plenty {
			r.tip = nil // others have got further
		}
	}()
	for turn, end := 0, r.work+work; r.work < end && ctx.Err() == nil; turn++ {
		if turn%steerEvery == 0 && len(goals) > 0 {
			r.steer(found, goals)
		}
		if r.tip == nil {
			r.setOut(ctx, trailheads)
		}
		if r.tip == nil {
			return
		}
		m, more := r.next(r.odds, r.lean)
		if more {
			m, more = r.play(m)
		}
		if r.tip = r.tip.then(m); !more || !r.tip.fits() || r.tip.moves > r.fruitful.moves+patience {
			r.tip, r.work = nil, r.work+1
			continue
		}
		if r.tip.moves%keepEvery == 0 {
			r.tip.kept = r.story.Fork()
		}
		if found.note(r.passed, r.tip) {
			r.fruitful = r.tip
		}
	}
}

func (r *roamer) setOut(ctx context.Context, trailheads []*trail) {
	start := r.origin
	if len(trailheads) > 0 && r.IntN(4) > 0 {
		start = oneOf(r.Rand, trailheads)
	}
	r.startAt(ctx, start)
}

// startAt leaves the roamer between plays if ctx ends.
func (r *roamer) startAt(ctx context.Context, start *trail) {
	err := r.resume(ctx, start)
	if err != nil {
		r.tip = nil
		return
	}
	r.tip, r.fruitful, r.odds = start, start, 2<<r.IntN(6)
}

// steer aims at some of the goals only, so that one which cannot be reached does not hold the roamer for long.
func (r *roamer) steer(found *haul, goals []point) {
	open := slices.DeleteFunc(slices.Clone(goals), found.seen.has)
	if len(open) > 0 && r.IntN(2) == 0 {
		r.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		open = open[:1+len(open)/4]
	}
	r.field = r.fieldOf(open...)
}

// lean picks a move that is new to this roamer, or else mostly the one nearest to a goal, or the least worn.
func (r *roamer) lean(moves []move) move {
	r.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	callers, directed := r.story.Inspect().Callers(), r.IntN(3) > 0 && r.field.to != nil
	score := func(m move) int {
		if worn := r.picked[m.index]; worn == 0 || !directed || m.kind != moveChoose {
			return worn - far
		}
		return int(r.field.from(point(m.index), callers))
	}
	best := moves[0]
	if r.IntN(8) > 0 {
		best = slices.MinFunc(moves, func(a, b move) int { return score(a) - score(b) })
	}
	r.picked[best.index]++
	return best
}
