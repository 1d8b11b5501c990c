package explore

import (
	"context"
	"slices"
)

// trap is a soft-lock, with a play that is caught in it.
type trap struct {
	at     point
	trail  *trail
	places []point // the pauses that a play goes round among
}

// trapCase is the question whether every play can still end its chain.
type trapCase struct {
	inquiry
	allFound, settled bool
	found             []trap
}

// mostTidying is the attempt after which a trap stays as it was found, once it is known that there is no other.
const mostTidying = 3

// examine looks ever more closely, until every pause is known to lead to an end or to a trap that a play has shown.
func (c *trapCase) examine(ctx context.Context, w *worker) {
	defer func() { c.settled = c.settled || c.allFound && (c.stuck || c.attempts >= mostTidying) }()
	for bytes := w.proofBytes; ; {
		m, finished := w.build(ctx, c.focus, bytes)
		if bytes -= m.bytes; !finished {
			w.starved = true
			return
		}
		w.noteDead(ctx, m)
		if ctx.Err() != nil {
			return
		}
		o := m.outlook()
		if ctx.Err() != nil {
			return
		}
		caught, missed := c.catch(ctx, w, o)
		won := o.canForce(ctx, caught)
		if o.allPauses(won, func(*state) bool { return true }) {
			c.allFound = true
			won, c.settled = c.tidy(ctx, o, caught)
		}
		if c.settled || ctx.Err() != nil {
			return
		}
		exits, others := o.doubtsAmong(won)
		sharper := w.sharpen(&c.focus, missed, nil)
		sharper = w.sharpen(&c.focus, exits, nil) || sharper
		sharper = sharper || w.sharpen(&c.focus, append(others, o.doubtsOnWayToLoss(won)...), nil) || w.sharpen(&c.focus, m.doubtsInRunaways(), nil)
		if !sharper && !c.deepen() {
			c.stuck = len(missed) == 0
			return
		}
	}
}

// tidy reports whether the traps are as sharp as they can be, and else marks the states that are not in the way of that.
func (c *trapCase) tidy(ctx context.Context, o *outlook, caught []int32) (won []bool, sharp bool) {
	if len(c.found) == 0 {
		return nil, true
	}
	// What looks like one trap may be two, unless all of it leads to the pause that is reported.
	reported, inTrap := newBitset(len(o.sites)), newBitset(len(o.sites))
	for _, t := range c.found {
		reported.add(t.at)
		inTrap.addAll(t.places)
	}
	won = o.canForce(ctx, slices.DeleteFunc(caught, func(number int32) bool {
		s := &o.states[number]
		return s.mayRunOn() || !reported.has(s.at)
	}))
	if !o.allPauses(won, func(*state) bool { return true }) {
		return won, false
	}
	// A state there that might be doomed too could be a shorter way in.
	won = o.canForce(ctx, nil)
	for i, doomed := range o.doomed {
		won[i] = won[i] || doomed
	}
	return won, o.allPauses(won, func(s *state) bool { return inTrap.has(s.at) })
}

// catch looks for a play into each of a model's traps. It gives the states of
// those that it shows, and the doubts on the way to the rest.
func (c *trapCase) catch(ctx context.Context, w *worker, o *outlook) (caught []int32, missed []point) {
	earlier := c.found
	c.found = nil
	reported, inTrap := newBitset(len(o.sites)), newBitset(len(o.sites))
	for _, pit := range o.pits() {
		if ctx.Err() != nil {
			break
		}
		byPoint := map[point][]*state{}
		var places []point
		for _, number := range pit {
			s := &o.states[number]
			if byPoint[s.at] = append(byPoint[s.at], s); len(byPoint[s.at]) == 1 {
				places = append(places, s.at)
			}
		}
		slices.Sort(places)
		q := w.questFor(places, func(p *player) bool {
			states := byPoint[p.at()]
			if len(states) == 0 {
				return false
			}
			callers := p.story.Inspect().Callers()
			return slices.ContainsFunc(states, func(s *state) bool { return o.stands(s, p.story, callers) })
		})
		q.cells, q.cost = slices.Concat(c.cells, q.cells), o.unlikeness(&o.states[pit[0]])
		for _, t := range earlier {
			q.starts = append(q.starts, t.trail)
		}
		t := w.pursue(ctx, q)
		if t == nil {
			missed = append(missed, o.doubtsOnWayTo(pit[0])...)
			continue
		}
		t, caught = w.shorten(ctx, q, t, thorough), append(caught, pit...)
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
	return caught, missed
}

// unlikeness gives a measure of how far a play's cells are from those of a state.
func (m *model) unlikeness(s *state) func(*player, int32) float64 {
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
