package story

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// This file finds a save's place, and its callers, in the content as it is now.

func (l *restorer) loadPlace() {
	switch status := l.save.Status; {
	case status == Aborted:
		l.abort(cmp.Or(l.save.Abort, &Abort{Reason: RuntimeError, Message: "The chain had aborted."}))
	case status == Ended:
		l.emit(Ended, Output{Kind: End})
	case status == Running && l.save.Line != nil && len(l.save.Frames) == 0: // only the chain's end is left
		l.pc, l.status, l.fault = ir.Over, Running, l.save.Abort
	case status.InChain():
		l.loadChain()
	}
}

// chain is a list of saved frames that is being loaded: the play's own, or one that a menu has set aside.
type chain struct {
	*restorer
	saved []stepref.Frame
	// tops has the old place of each frame's step, if the save knows it.
	tops []sequence.Position
	// room is how many sequences deep it may be.
	room int
}

// load gives the frames, outermost first, or none if they do not fit. isSame says that the last is as it was saved.
func (l chain) load() (frames []frame, isSame bool) {
	if len(l.saved) > l.room {
		return nil, false
	}
	for i, saved := range slices.Backward(l.saved) {
		var callee *content.Sequence
		if len(frames) > 0 {
			callee = l.program.at(frames[len(frames)-1].pc).Sequence
		}
		at, isFound := l.findFrame(i, callee)
		if at == ir.Nowhere {
			continue
		}
		if in := l.program.at(at); callee == nil && saved.Begun && in.Op == ir.OpCall {
			at = in.Next // what it called is gone
		}
		named := l.program.at(at).Sequence
		f := frame{pc: at, params: l.loadParams(saved, named)}
		if l.program.at(at).Op == ir.OpMenu {
			l.loadMenu(&f, i, isFound, callee != nil)
		}
		isSame = isSame || i == len(l.saved)-1 && isFound
		if f.pc != ir.Nowhere {
			frames = append(frames, f)
		}
		for _, call := range l.newCallers(i, named) {
			frames = append(frames, frame{pc: call, params: l.loadParams(saved, l.program.at(call).Sequence)})
		}
		l.reportParams(saved, named)
	}
	if len(frames) > l.room {
		return nil, false
	}
	slices.Reverse(frames)
	return frames, isSame
}

func (l *restorer) loadChain() {
	frames, isSame := chain{l, l.save.Frames, l.save.Stack, l.program.maxDepth}.load()
	if len(frames) == 0 {
		// To start the sequence over would repeat its effects.
		l.lose(ChainEnded, "The step that the play was on is gone, so that conversation has ended.")
		l.emit(Ended, Output{Kind: End})
		return
	}
	l.callers, l.frame = frames[:len(frames)-1], frames[len(frames)-1]
	l.gatherNewOffers()
	standsOnOutput := isSame && l.save.Frames[len(l.save.Frames)-1].Begun && l.program.at(l.pc).Op != ir.OpGather
	l.status, l.outputs = Running, l.save.Outputs
	switch in := l.program.at(l.pc); {
	case !standsOnOutput:
	case in.Op == ir.OpMenu:
		l.offer(in)
	default:
		err := l.present(in)
		if err != nil {
			l.abort(runtimeAbort(in.Step, err))
		}
	}
}

// findFrame gives the address of a saved frame's step, or else of the gap that the step has left, or Nowhere.
func (l chain) findFrame(i int, callee *content.Sequence) (at ir.Address, isSame bool) {
	saved, isCaller := l.saved[i], i < len(l.saved)-1
	if saved.Step == nil {
		return l.address(stepref.Place{Sequence: l.recalled.Sequence(saved.Sequence)}), false
	}
	step, gap := l.recalled.Resume(*saved.Step, l.topOf(i))
	if step != nil {
		at = l.findInstruction(step, saved, isCaller, callee)
		if at != ir.Nowhere {
			if l.recalled.IsGuess(*saved.Step) {
				l.lose(StepUnsure, "The play was on “%v”, %s. It goes on at the likeliest.", saved.Step, oneOfSeveral)
			}
			return at, true
		}
		gap = stepref.Following(step)
	}
	if isCaller && gap.Sequence == callee && saved.Sequence != l.saved[i+1].Sequence {
		return ir.Nowhere, false // what it called is now a part of it
	}
	if isCaller && gap.Step != nil && callee != nil && l.program.project.Destination(gap.Step.Target) == callee &&
		!gap.Step.Target.Call {
		l.lose(CallerGone, "The step of “%s” that the play would return to is now a goto, "+
			"so the conversation will not come back there.", saved.Sequence)
		return ir.Nowhere, false
	}
	l.reportGap(saved, isCaller, gap)
	return l.address(gap), false
}

// topOf gives the place of a saved frame's step among the steps of its sequence.
func (l chain) topOf(frame int) int {
	if frame < len(l.tops) {
		return l.tops[frame].Step
	}
	return 0
}

func (l *restorer) reportGap(saved stepref.Frame, isCaller bool, gap stepref.Place) {
	next := "after the sequence"
	if gap.Step != nil {
		next = "at “" + l.program.refs.To(gap.Step).String() + "”"
	}
	isLine := saved.Step.Verb == content.VerbSay.String()
	switch match := l.recalled.Match(*saved.Step); {
	case isCaller:
		l.lose(CallerGone, "The step of “%s” that the play would return to is gone, so it will go on %s.",
			saved.Sequence, next)
	case isLine && gap.Sequence != nil && saved.Step.Number > 0:
		// The outline shows just where the line was, and the play needs nothing more of it.
	case match.Unsure():
		l.lose(StepUnsure, "The play was on “%v”, which may now be “%v”, but that is not clear. It goes on %s.",
			saved.Step, l.program.refs.To(match.Candidates[0]), next)
	default:
		l.lose(StepGone, "The play was on “%v”, which is gone. It goes on %s.", saved.Step, next)
	}
}

func (l *restorer) address(place stepref.Place) ir.Address {
	switch {
	case place.Sequence == nil:
		return ir.Nowhere
	case place.Step == nil:
		return l.program.lowered.Return[place.Sequence.Index]
	}
	return l.findInstruction(place.Step, stepref.Frame{Menu: place.Menu}, false, nil)
}

func (l *restorer) findInstruction(step *content.Step, saved stepref.Frame, isCaller bool,
	callee *content.Sequence,
) ir.Address {
	if isCaller && saved.Begun && !saved.Menu {
		return l.findCall(step, callee)
	}
	return l.program.lowered.Find(step, func(in *ir.Instruction) bool {
		switch {
		case saved.Menu:
			return in.Op == ir.OpMenu
		case saved.Begun:
			return in.Shows()
		}
		return in.Op == ir.OpGuard || in.Counts
	})
}

// findCall prefers a call of the callee. An if can have two calls, and an option's may now be among its steps.
func (l *restorer) findCall(step *content.Step, callee *content.Sequence) ir.Address {
	for inner := range content.Walk([]*content.Step{step}) {
		at := l.program.lowered.Find(inner, func(in *ir.Instruction) bool {
			return in.Op == ir.OpCall && l.program.project.Destination(in.Target) == callee
		})
		if at != ir.Nowhere && (callee != nil || inner == step) {
			return at
		}
	}
	return l.program.lowered.Find(step, func(in *ir.Instruction) bool { return in.Op == ir.OpCall })
}

// newCallers gives the calls that now lead from a saved frame's sequence to the one that its step has moved to,
// innermost first.
func (l chain) newCallers(frame int, to *content.Sequence) (callers []ir.Address) {
	const mostLooked = 1000
	project, name := l.program.project, l.saved[frame].Sequence
	from := l.recalled.Sequence(name)
	if from == nil || from == to || frame > 0 && l.nowCalls(frame-1, to) {
		return nil
	}
	// Of several links to one sequence, the one nearest to where the step was is taken.
	distance := func(link *content.Target) int {
		return max(int(link.Step.Top)-l.topOf(frame), l.topOf(frame)-int(link.Step.Top))
	}
	cameBy := map[*content.Sequence]*content.Target{from: nil}
	for queue := []*content.Sequence{from}; len(queue) > 0 && cameBy[to] == nil && len(cameBy) < mostLooked; {
		links := slices.Clone(queue[0].Links)
		slices.SortStableFunc(links, func(a, b *content.Target) int { return distance(a) - distance(b) })
		queue = queue[1:]
		for _, link := range links {
			next := project.Destination(link)
			if _, seen := cameBy[next]; next != nil && !seen && (next == to || l.named.Visits[next.Name] == 0) {
				cameBy[next], queue = link, append(queue, next)
			}
		}
	}
	for link := cameBy[to]; link != nil && (link.Call || link.Jump); link = cameBy[link.Step.Sequence] {
		at := l.program.lowered.Find(link.Step, func(in *ir.Instruction) bool {
			return (in.Op == ir.OpCall || in.Op == ir.OpGathered) && in.Target == link
		})
		if l.program.at(at).Next != ir.Nowhere {
			callers = append(callers, at)
		}
	}
	return callers
}

// nowCalls reports whether a saved caller's step leads straight to a sequence.
func (l chain) nowCalls(frame int, to *content.Sequence) bool {
	ref := l.saved[frame].Step
	if ref == nil {
		return false
	}
	step := l.recalled.Match(*ref).Step
	return step != nil && l.program.project.Destination(step.Target) == to
}
