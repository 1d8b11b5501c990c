package explore

import (
	"context"
	"slices"
)

// This file finds the states from which a chain can never end, or proves that there are no more.

// trap is a soft-lock, with a play that is caught in it.
type trap struct {
	at     point
	trace  *trace
	places []point // the pauses that a play goes round among
}

// softLockCheck is the question whether every play can still end its chain.
type softLockCheck struct {
	question
	found []trap
	// allFound says that every play can end, or get into a trap of some model. Such a trap may hide a second one.
	allFound bool
	// complete says that it hides none: every play that cannot end can get to the pause of a trap in found.
	complete bool
	settled  bool
	// suspects are the journals that seem to be stuck, once they have been tried.
	suspects      []*trace
	triedJournals bool
}

// maxSeparating is the attempt after which a trap stays as it was found, once it is known that there is no other.
const maxSeparating = 3

// examine refines its model until every pause is known to lead to an end, or to a trap that a real play gets into.
func (c *softLockCheck) examine(ctx context.Context, w *worker) {
	defer func() { c.settled = c.settled || c.allFound && (c.cannotRefine || c.attempts >= maxSeparating) }()
	if c.attempts > 0 && !c.allFound {
		c.tryPlays(ctx, w)
	}
	for bytes := w.proofBytes; ; {
		m, finished := w.build(ctx, c.abstraction, bytes, w.origin.kept)
		bytes -= m.bytes
		if !finished {
			w.outOfBudget = true
			return
		}
		w.noteDead(ctx, m)
		if ctx.Err() != nil {
			return
		}
		o := m.analyzeBackward()
		if ctx.Err() != nil {
			return
		}
		earlier, wasComplete := c.found, c.complete
		c.complete = false
		witnessed, missed := c.findWitnesses(ctx, w, o, nil)
		won := o.canForce(ctx, witnessed)
		if o.allPauses(won, func(*state) bool { return true }) {
			c.allFound = true
			won, c.settled = c.separateTraps(ctx, o, witnessed)
		}
		if wasComplete && !c.complete {
			c.found, c.complete = earlier, true
		}
		if c.settled || ctx.Err() != nil {
			return
		}
		exits, _ := o.undecidedAmong(won)
		found, finished := w.proveSpending(ctx, &c.abstraction, exits)
		if !finished {
			w.outOfBudget = true
			return
		}
		if !found && !o.refineGame(ctx, &c.abstraction, won, missed) {
			c.cannotRefine = len(missed) == 0
			return
		}
	}
}

// separateTraps reports whether refining could split no trap, and find no shorter way into one. Otherwise it marks
// the states that need no refining.
func (c *softLockCheck) separateTraps(
	ctx context.Context, o *backwardAnalysis, witnessed []int32,
) (won []bool, sharp bool) {
	if len(c.found) == 0 {
		c.complete = true
		return nil, true
	}
	// What looks like one trap may be two, unless all of it leads to the pause that is reported.
	reported, inTrap := newBitset(len(o.sites)), newBitset(len(o.sites))
	for _, t := range c.found {
		reported.add(t.at)
		inTrap.addAll(t.places)
	}
	won = o.canForce(ctx, slices.DeleteFunc(witnessed, func(number int32) bool {
		s := &o.states[number]
		return s.mayRunOn() || !reported.has(s.at)
	}))
	if !o.allPauses(won, func(*state) bool { return true }) {
		return won, false
	}
	c.complete = true
	// A state there that might be unable to end could be a shorter way in.
	won = o.orCannotEnd(o.canForce(ctx, nil))
	return won, o.allPauses(won, func(s *state) bool { return inTrap.has(s.at) })
}

// findWitnesses looks for a play into each of a model's traps. It gives the states of
// those that it shows, and one state of each of the rest.
func (c *softLockCheck) findWitnesses(
	ctx context.Context, w *worker, o *backwardAnalysis, starts []*trace,
) (witnessed, missed []int32) {
	earlier := c.found
	c.found = nil
	reported, inTrap := newBitset(len(o.sites)), newBitset(len(o.sites))
	for _, region := range o.trapRegions() {
		if ctx.Err() != nil {
			break
		}
		byPoint := map[point][]*state{}
		var places []point
		for _, number := range region {
			s := &o.states[number]
			byPoint[s.at] = append(byPoint[s.at], s)
			if len(byPoint[s.at]) == 1 {
				places = append(places, s.at)
			}
		}
		slices.Sort(places)
		q := w.queryFor(places, func(p *player) bool {
			return slices.ContainsFunc(byPoint[p.at()], func(s *state) bool { return o.represents(s, p.story) })
		})
		q.cells, q.cost = slices.Concat(o.tracked(), q.cells), o.distanceTo(&o.states[region[0]])
		q.starts = append(q.starts, starts...)
		for _, t := range earlier {
			q.starts = append(q.starts, t.trace)
		}
		t := w.searchWidening(ctx, q)
		if t == nil {
			missed = append(missed, region[0])
			continue
		}
		t, witnessed = w.shorten(ctx, q, t, thoroughMoves), append(witnessed, region...)
		// Two traps that differ only in their callers would read the same.
		if !reported.has(t.pause) {
			c.found = append(c.found, trap{t.pause, t, places})
			reported.add(t.pause)
			inTrap.addAll(places)
		}
	}
	for _, t := range earlier {
		if !slices.ContainsFunc(t.places, inTrap.has) {
			c.found = append(c.found, t)
			inTrap.addAll(t.places)
		}
	}
	return witnessed, missed
}

// distanceTo gives a cost function: how far a play's cells are from those of a state.
func (m *model) distanceTo(s *state) func(*player, int32) float64 {
	return func(p *player, _ int32) (cost float64) {
		for i := range m.columns {
			switch want, have := m.values[s.env.number(i)], m.valueIn(p.story, m.columns[i].cell); {
			case m.allows(want, have):
			case isNumber(have.Type()):
				cost += shortfall(max(want.low-have.Float(), have.Float()-want.high))
			default:
				cost++
			}
		}
		return cost
	}
}
