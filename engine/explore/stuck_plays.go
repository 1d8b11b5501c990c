package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file looks for traps where real plays stop. A model of what can follow a few plays is far smaller than that of
// the whole story.

const (
	maxSuspectPlays = 16 // that one attempt tries to prove stuck
	walksToEnd      = 4  // that a play must fail first
)

// tryPlays adds the traps in which the project's journals or some random plays end.
func (c *softLockCheck) tryPlays(ctx context.Context, w *worker) {
	r := w.newWalker(c.attempts)
	r.distanceMap = w.distanceMapTo(over)
	var tips []*trace
	consider := func(t *trace) {
		if len(tips) == maxSuspectPlays || t.pause == over || t.pause == idle ||
			slices.ContainsFunc(c.found, func(known trap) bool { return slices.Contains(known.places, t.pause) }) {
			return
		}
		t.kept = r.story.Fork()
		for range walksToEnd {
			if r.findsEnd(ctx, t.kept) {
				return
			}
		}
		tips = append(tips, t)
	}
	if journals := w.search.options.Journals; journals != nil && !c.triedJournals {
		for journal := range journals {
			if len(tips) == maxSuspectPlays || ctx.Err() != nil {
				break
			}
			consider(r.traceOf(ctx, journal))
		}
		c.triedJournals, c.suspects = true, slices.Clip(tips)
	} else {
		tips = c.suspects
	}
	for end := r.work + 64*w.moves; r.work < end && len(tips) < maxSuspectPlays && ctx.Err() == nil; r.work++ {
		consider(r.playAtRandom(ctx))
	}
	var on abstraction
	var stuck []*trace
	for i, answer := range w.canEnd(ctx, statesOf(tips), &on, w.proofBytes) {
		if answer == Never {
			stuck = append(stuck, tips[i])
		}
	}
	if len(stuck) == 0 {
		return
	}
	if m, finished := w.build(ctx, on, w.proofBytes, statesOf(stuck)...); finished {
		c.findWitnesses(ctx, w, m.analyzeBackward(), stuck)
	}
}

func statesOf(tips []*trace) []*story.Story {
	plays := make([]*story.Story, len(tips))
	for i, t := range tips {
		plays[i] = t.kept
	}
	return plays
}

// playAtRandom plays the first chain until it ends, or has gone on for longer than most do.
func (c *randomPlayer) playAtRandom(ctx context.Context) *trace {
	t, odds := c.origin, 2<<c.IntN(6)
	c.story.CopyFrom(t.kept)
	for t.pause != over && int(t.moves) < 64+len(c.sites)/4 && ctx.Err() == nil {
		m, more := c.next(odds, func(moves []move) move { return oneOf(c.Rand, moves) })
		if more {
			m, more = c.play(m)
		}
		if !more || !t.then(m).fits() {
			break
		}
		t = t.then(m)
	}
	return t
}

// traceOf plays a journal for as long as it fits the story, and does only what the explorer's own plays may.
func (p *player) traceOf(ctx context.Context, journal *session.Journal) *trace {
	t, replay := p.origin, session.NewReplay(p.program, journal)
	p.story.CopyFrom(t.kept)
	var picked *content.Step
	var rolls []int64
	replay.Session.Story().Observer = story.Observer{
		Ran: func(step *content.Step) {
			if step.Verb == content.VerbOption {
				picked = step
			}
		},
		Rolled: func(result int64) { rolls = append(rolls, result) },
	}
	for !replay.Complete() && ctx.Err() == nil {
		event, applied := &journal.Events[replay.Applied()], replay.Applied()
		rolls = nil
		replay.Step()
		if replay.Applied() == applied {
			break
		}
		if event.Type == session.Roll {
			continue
		}
		m, allowed := p.moveFor(event, picked)
		if allowed {
			m.rolls = rolls
			m, allowed = p.play(m)
		}
		if !allowed {
			break
		}
		t = t.then(m)
	}
	return t
}

// moveFor gives the move that does what an event did, if there is one.
func (p *player) moveFor(e *session.Event, picked *content.Step) (move, bool) {
	if _, asking := p.asked(); asking {
		return move{kind: moveAnswer, value: e.Value}, e.Type == session.External
	}
	onward := p.onward(nil)
	switch e.Type {
	case session.Start, session.Choice:
		for _, m := range onward {
			if m.kind == moveChoose && p.sites[m.index].Step == picked && e.Type == session.Choice ||
				m.kind == moveStart && (m.index < 0 || p.project.Sequences[m.index].Name == e.Sequence) {
				return m, true
			}
		}
	case session.Take, session.Refund:
		if node := p.project.Node(e.Node); node != nil && e.Type == session.Take {
			return move{kind: moveTake, index: int32(node.Index)}, true
		} else if node != nil {
			return move{kind: moveRefund, index: int32(node.Index)}, node.Tree.Refunds
		}
	case session.Set, session.Grant, session.Revoke:
		for _, c := range p.externals {
			if info := &p.cell[c]; info.kind == ir.Variable && p.project.Variables[info.index].Name == e.Name {
				return move{kind: moveSet, index: int32(c), value: e.Value}, true
			} else if info.kind == ir.Key && p.project.Keys[info.index].Name == e.Key {
				return move{kind: moveSet, index: int32(c), value: expr.BoolValue(e.Type == session.Grant)}, true
			}
		}
	default:
	}
	return move{}, false
}
