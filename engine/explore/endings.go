package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// Ending is a place where a chain can end.
type Ending struct {
	Sequence *content.Sequence
	// Step leads to END. It is nil where the sequence returns, or runs out, with no caller.
	Step *content.Step
	// Plays counts the random players whose first chain ended here.
	Plays int
}

// Tally is what came of some random players.
type Tally struct {
	// Coverage is what they reached between them.
	Coverage
	// Endings has the commonest first. Those that nobody met are there too, if the text has a way to them.
	Endings []Ending
	// Plays counts them all: those that met an ending, those that aborted, and those that gave up.
	Plays, Aborted, Unfinished int
}

// maxMoves is how many inputs a random player gives before giving up.
const maxMoves = 10_000

// Endings lets random players play the first chain. Each picks among the options
// evenly, rolls fair dice, and one turn in eight takes a node or changes something
// external. The same seed gives the same tally, unless ctx ends first: it then counts the plays so far.
func (e *Explorer) Endings(ctx context.Context, plays int, seed story.Seed) *Tally {
	tally, met, seen := &Tally{}, map[Ending]int{}, newBitset(len(e.sites))
	c := e.newRandomPlayer(uint64(seed), 0)
	var ending Ending
	var outermost *content.Sequence
	observer := c.story.Observer
	c.story.Observer.Entered = func(sequence *content.Sequence, by *content.Step) {
		observer.Entered(sequence, by)
		if len(c.story.Inspect().Callers()) == 0 {
			outermost = sequence
		}
	}
	c.story.Observer.Ran = func(step *content.Step) {
		observer.Ran(step)
		if step.Verb.IsInMenu() && len(c.story.Inspect().Callers()) == 0 { // it may have been gathered
			outermost = step.Sequence
		}
		if c.leadsToEnd(step) {
			ending = Ending{Sequence: step.Sequence, Step: step}
		}
	}
	for ; tally.Plays < plays && e.project.Start != nil; tally.Plays++ {
		c.story.CopyFrom(e.origin.kept)
		ending = Ending{}
		for turn := 0; turn < maxMoves && c.at() != over && ctx.Err() == nil; turn++ {
			m, _ := c.next(8, func(moves []move) move { return oneOf(c.Rand, moves) })
			c.play(m)
			for _, at := range c.passed {
				seen.add(at)
			}
		}
		if ctx.Err() != nil {
			break // this player was stopped, and did not give up
		}
		switch status := c.story.Status(); {
		case status == story.Aborted:
			tally.Aborted++
		case status != story.Ended:
			tally.Unfinished++
		case ending.Step == nil:
			met[Ending{Sequence: outermost}]++
		default:
			met[ending]++
		}
	}
	tally.Coverage, tally.Endings = e.coverage(seen, newBitset(len(e.sites))), e.endings()
	for i, ending := range tally.Endings {
		tally.Endings[i].Plays = met[ending]
	}
	slices.SortStableFunc(tally.Endings, func(a, b Ending) int { return b.Plays - a.Plays })
	return tally
}

// leadsToEnd reports whether a step that is about to run leads to END.
func (c *randomPlayer) leadsToEnd(step *content.Step) bool {
	act := &c.sites[c.pointOfStep[step]]
	ends := func(at point) bool { return c.sites[at].Target != nil && c.sites[at].Target.IsEnd() }
	if act.Op != ir.OpIf || ends(act.Next) == ends(act.Else) {
		return ends(act.Next)
	}
	c.script = slices.Clone(c.rolled)
	holds, _ := step.Rule.Expr.Eval(rollingAhead{c.story.Inspect(), c})
	return holds.Bool() == ends(act.Next)
}

// rollingAhead is the state of a play, with dice whose results the play will get next.
type rollingAhead struct {
	expr.Env
	player *randomPlayer
}

func (r rollingAhead) Random(low, high int64) int64 {
	roll := r.player.fairRoll(nil, low, high)
	r.player.script = append(r.player.script, roll)
	return roll
}

// HasEnding reports whether the text has a way to any end. A story that is meant to go on for ever has none.
func (e *Explorer) HasEnding() bool { return len(e.endings()) > 0 }

// endings lists the ends that the text has a way to.
func (f *flow) endings() (endings []Ending) {
	distance := f.links.distancesFrom([]point{idle}, nil)
	var outermost []int32
	for _, entry := range f.entries {
		outermost = append(outermost, int32(entry.Index))
	}
	for i := range f.sites {
		switch s := &f.sites[i]; {
		case s.Target == nil || distance[i] == far:
		case !s.Target.IsEnd() && s.Op == ir.OpGoto:
			for _, entry := range f.entriesOf(s.Target) {
				outermost = append(outermost, int32(f.sites[entry].Sequence.Index))
			}
		case !s.Target.IsEnd():
		case len(endings) == 0 || endings[len(endings)-1].Step != s.Step:
			endings = append(endings, Ending{Sequence: s.Sequence, Step: s.Step})
		}
	}
	outermost = f.afterJumps(outermost...)
	slices.Sort(outermost)
	for _, i := range slices.Compact(outermost) {
		if distance[f.lowered.Return[i]] < far {
			endings = append(endings, Ending{Sequence: f.project.Sequences[i]})
		}
	}
	return endings
}
