package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
)

// CanEnd says for each of some plays of the explorer's program whether its conversation can still end: Reached if it
// can or has, Never if it is proved to be stuck, and Open if the budget did not tell. The plays share one analysis, so
// ask about many at once. They are not changed.
func (e *Explorer) CanEnd(ctx context.Context, plays []*story.Story, options Options) []Reach {
	ctx, cancel := options.deadline(ctx)
	defer cancel()
	paused, rolled := slices.Clone(plays), make([]bool, len(plays))
	for i, play := range plays {
		if !play.CanContinue() {
			continue
		}
		paused[i] = play.Fork()
		paused[i].Dice = func(_ *content.Step, low, _ int64) int64 {
			rolled[i] = true
			return low
		}
		for paused[i].CanContinue() {
			_, _ = paused[i].Continue()
		}
	}
	on := abstraction{byHand: slices.ContainsFunc(paused, e.differsInFixed)}
	answers := e.canEnd(ctx, paused, &on, options.memory()/2)
	for i, play := range paused {
		// The proof leaves out the other results of a roll that was still to come.
		if answers[i] == Never && (rolled[i] || e.isBeyondModels(play)) {
			answers[i] = Open
		}
	}
	return answers
}

// differsInFixed reports whether a variable that nothing sets has been set by hand, or in an earlier version.
func (f *flow) differsInFixed(play *story.Story) bool {
	return slices.ContainsFunc(f.project.Variables, func(v *content.Variable) bool {
		return f.cell[v.Index].fixed && play.Inspect().Variable(v.Index) != v.Start
	})
}

// isBeyondModels reports whether a play is in a state that only a change by hand or a patch can bring about.
func (f *flow) isBeyondModels(play *story.Story) bool {
	return f.areBeyondModels(play.Inspect().Frames()) ||
		slices.ContainsFunc(f.project.Variables, func(v *content.Variable) bool {
			return f.isUnknownSequence(play.Inspect().Variable(v.Index))
		})
}

func (f *flow) areBeyondModels(frames []playview.Frame) bool {
	return slices.ContainsFunc(frames, func(frame playview.Frame) bool {
		return slices.ContainsFunc(frame.Params, f.isUnknownSequence) ||
			slices.ContainsFunc(frame.Gathered, func(g playview.Gathered) bool {
				ranEarly := f.sites[frame.At].Op == ir.OpOffer && g.Arm > f.sites[frame.At].Else
				return ranEarly || f.areBeyondModels(g.Frames)
			})
	})
}

// isUnknownSequence reports whether a value is a sequence that no model jumps to.
func (f *flow) isUnknownSequence(v expr.Value) bool {
	return v.Type() == expr.Sequence && !slices.Contains(f.dynamicTargets, f.project.Sequence(v.String()))
}

// canEnd takes turns between a model of what can follow the open plays, and a walk from each toward an end. It refines
// the abstraction until all are settled, or its models have taken so many bytes.
func (e *Explorer) canEnd(ctx context.Context, plays []*story.Story, on *abstraction, bytes int64) []Reach {
	answers, r := make([]Reach, len(plays)), e.newWalker(0)
	r.distanceMap = e.distanceMapTo(over)
	var open []int
	for i, play := range plays {
		if e.pauseOf(play) == over {
			answers[i] = Reached
		} else {
			open = append(open, i)
		}
	}
	findsEnd := func(play *story.Story) bool { return r.findsEnd(ctx, play) } // 16 walks cost less than a finer model
	isSettled := func(i int) bool { return answers[i] != Open }
	for len(open) > 0 {
		from := make([]*story.Story, len(open))
		for n, i := range open {
			from[n] = plays[i]
		}
		m, finished := e.build(ctx, *on, bytes, from...)
		bytes -= m.bytes
		if !finished {
			break
		}
		o := m.analyzeBackward()
		won := o.canForce(ctx, nil)
		for n, i := range open {
			if o.cannotEnd[m.roots[n]] {
				answers[i] = Never
			} else if won[m.roots[n]] || slices.ContainsFunc(slices.Repeat(plays[i:i+1], 16), findsEnd) {
				answers[i] = Reached
			}
		}
		open = slices.DeleteFunc(open, isSettled)
		if len(open) > 0 && !o.refineGame(ctx, on, o.orCannotEnd(won), nil) {
			break
		}
	}
	return answers
}

// findsEnd reports whether one walk from a play comes to an end.
func (r *walker) findsEnd(ctx context.Context, play *story.Story) bool {
	r.story.CopyFrom(play)
	odds := 2 << r.IntN(6)
	distance := r.distanceMap.from(r.at(), play.Inspect().Callers())
	for left := min(64+distance, maxMoves); left > 0 && ctx.Err() == nil; left-- {
		m, more := r.next(odds, r.pickMove)
		if !more {
			return false
		}
		r.play(m)
		if r.at() == over {
			return true
		}
	}
	return false
}
