package timeline

import (
	"context"
	"errors"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Goal is what a shorter journal must still come to, and for the same causes. It holds for the program of the
// timeline that made it alone. The zero Goal is never met.
type Goal struct {
	// Text is for people, as in "the same abort" or "gold is 35".
	Text string

	// met judges the state alone, and causes how the play came by it.
	met    func(*story.Story) bool
	causes causes
	// proved, if set, is a further test of the state. It is slow, and so comes last.
	proved func(context.Context, *story.Story) bool
	// via, if set, is the option or the ask that the last input must be for.
	via *content.Step
	// ending are the last events of a journal that is to diverge, up to the one that does not fit.
	ending []session.Event
}

// FailureGoal gives the goal of the same abort or the same divergence, or false if the play ends in neither.
func (t *Timeline) FailureGoal() (Goal, bool) {
	var goal Goal
	_, abort := t.lastAbort()
	switch {
	case t.Outcome == session.Diverged:
		goal = t.divergenceGoal()
	case abort != nil:
		goal = t.abortGoal(abort)
	default:
		return Goal{}, false
	}
	goal.causes.fillIn(t.entries, t.Story())
	return goal, true
}

func (t *Timeline) abortGoal(want *story.Abort) Goal {
	goal := Goal{Text: "the same abort", met: func(at *story.Story) bool {
		pause, _ := at.Current()
		return pause.Abort != nil && pause.Abort.Step == want.Step && pause.Abort.Message == want.Message
	}}
	switch fault := want.Fault; {
	case fault != nil && errors.Is(fault, expr.ErrDivideZero):
		goal.causes.addReads(t.Story(), fault.Node.Args[1])
	case fault != nil:
		goal.causes.addReads(t.Story(), fault.Node)
	case want.Step != nil && want.Step.Target != nil && want.Step.Target.Variable != nil:
		goal.causes.addReads(t.Story(), want.Step.Target.Variable.Ref)
	}
	return goal
}

func (t *Timeline) divergenceGoal() Goal {
	place, _ := t.Story().Current()
	want, ending := t.Mismatch, []session.Event{t.tail[0]}
	// Straight after an abort a choice would make the replay fail, and not diverge, so the mutation between them stays.
	if _, fresh := t.lastAbort(); place.Abort != nil && fresh == nil {
		ending = []session.Event{t.events[t.lastInput()], t.tail[0]}
	}
	goal := Goal{Text: "the same divergence", ending: ending, met: func(at *story.Story) bool {
		pause, _ := at.Current()
		// With params, another call may offer the option that is withheld.
		isOffered := t.tail[0].Params == nil && indexOf(want.Step, nil, pause.Options) >= 0
		if pause.Kind != place.Kind || pause.Step != place.Step || isOffered {
			return false
		}
		scratch := session.Wrap(at.Fork())
		for i, e := range ending {
			_, err := scratch.Apply(e)
			if got, refused := errors.AsType[*session.Mismatch](err); refused {
				sameEvent := i == len(ending)-1 && got.Reason == want.Reason && got.Step == want.Step
				sameRefusal := got.Reason != session.CannotRefund || got.Message == want.Message
				return sameEvent && sameRefusal && sameDecidingParts(got.Why, want.Why)
			}
		}
		return false
	}}
	goal.causes.addExplained(t.Story(), want.Why)
	if want.Reason == session.CannotRefund {
		// Any take could be the one that lets the refund through on mended content.
		for _, node := range t.program.Project().Nodes {
			goal.causes.addTakes(node)
		}
	}
	if t.endsAtAnotherPause() {
		t.addLastBranches(&goal)
	}
	return goal
}

// endsAtAnotherPause reports whether a play diverges because it has not come to the pause that was recorded.
func (t *Timeline) endsAtAnotherPause() bool {
	if reason := t.Mismatch.Reason; reason != session.ChoiceGone {
		return reason == session.UnexpectedEvent || reason == session.ExternalMismatch
	}
	menu, _ := t.Story().Current()
	recorded := t.tail[0]
	wasOffered := func(option story.Option) bool { return slices.Contains(recorded.Offered, option.Step.Text.Source) }
	isHome := func(option *content.Step) bool { return option.Sequence.Name == recorded.At }
	isAtHome := isHome(menu.Step) || slices.ContainsFunc(t.Story().Inspect().Gathered(), isHome)
	return !isAtHome || !slices.ContainsFunc(menu.Options, wasOffered)
}

// addLastBranches adds the last input, and what the rules read that steered the play after it. One led it astray.
func (t *Timeline) addLastBranches(goal *Goal) {
	last := t.lastInput()
	if last < 0 {
		return
	}
	moves, _ := t.moves()
	goal.via = moves[last].step
	at := t.At(last)
	at.Observer.Tested = func(step *content.Step) {
		if step.When != nil && slices.Contains(steeringVerbs, step.Verb) {
			goal.causes.addExplained(at, at.Explain(step.When))
		}
		if step.Verb == content.VerbIf {
			goal.causes.addExplained(at, at.Explain(step.Rule))
		}
	}
	_, _ = session.Wrap(at).Apply(t.events[last]) // it has fitted this very state before
	for at.CanContinue() {
		at.Continue()
	}
}

var steeringVerbs = []content.Verb{
	content.VerbIf, content.VerbGoto, content.VerbCall, content.VerbReturn, content.VerbChoose, content.VerbAsk,
	content.VerbJump, content.VerbOffer, content.VerbOtherwise,
}

// StuckGoal gives the goal of being stuck at the pause that the play ends on. isStuck proves that no play can finish.
func (t *Timeline) StuckGoal(isStuck func(context.Context, *story.Story) bool) Goal {
	end := t.At(t.Len())
	for end.CanContinue() {
		end.Continue()
	}
	want := pauseOf(end, 0)
	return Goal{
		Text: "stuck at the same place", proved: isStuck,
		met: func(at *story.Story) bool { return pauseOf(at, 0) == want },
	}
}

// ValueGoal gives the goal that a variable, a key or a node stands as it does at a moment.
// For any other name it gives the zero Goal.
func (t *Timeline) ValueGoal(moment int, name content.Name) Goal {
	var goal Goal
	var read func(*story.Story) expr.Value
	at, of := t.At(moment), subject{name: name.Text}
	switch {
	case name.Kind == content.KeyName:
		of.op, goal.Text = expr.OpKey, flagText(name, "held", at.Holds(name.Text))
		read = func(at *story.Story) expr.Value { return expr.BoolValue(at.Holds(name.Text)) }
		if key := t.program.Project().Key(name.Text); key != nil && key.Computed != nil {
			goal.causes.addReads(at, key.Ref)
		}
	case t.WriteOp(name) == expr.OpRank:
		read = func(at *story.Story) expr.Value { return expr.IntValue(int64(at.Rank(name.Text))) }
		of.op, goal.Text = expr.OpRank, name.Text+" has rank "+read(at).String()
	case name.Kind == content.NodeName:
		of.op, goal.Text = expr.OpTaken, flagText(name, "taken", at.Taken(name.Text))
		read = func(at *story.Story) expr.Value { return expr.BoolValue(at.Taken(name.Text)) }
	case name.Kind == content.VariableName && t.program.Project().Variable(name.Text) != nil:
		read = func(at *story.Story) expr.Value {
			value, _ := at.Value(name.Text)
			return value.Rounded()
		}
		of.op, goal.Text = expr.OpVariable, name.Text+" is "+read(at).Quoted()
	default:
		return Goal{}
	}
	want := read(at)
	goal.met = func(at *story.Story) bool { return read(at) == want }
	goal.causes.add(of, read, 0)
	goal.causes.fillIn(t.Entries(moment), at)
	return goal
}

func flagText(name content.Name, word string, holds bool) string {
	if !holds {
		word = "not " + word
	}
	return name.Text + " is " + word
}
