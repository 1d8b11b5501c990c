package timeline

import (
	"errors"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// Goal is what a shorter journal must still come to. The zero Goal is never met.
type Goal struct {
	// Text is for people, as in "the same abort" or "gold is 35".
	Text string

	met func(*story.Story) bool
	// ending are the last events of a journal that is to diverge, up to the one that does not fit.
	ending []session.Event
}

// Trouble gives the goal of the same abort (reason and step) or the same divergence (reason, event
// and place), or false if the play ends in neither. The goal holds for this timeline's program alone.
func (t *Timeline) Trouble() (Goal, bool) {
	if t.Outcome == session.Diverged {
		return t.divergenceGoal(), true
	}
	_, want := t.lastAbort()
	if want == nil {
		return Goal{}, false
	}
	return Goal{Text: "the same abort", met: func(at *story.Story) bool {
		pause, _ := at.Current()
		got := pause.Abort
		return got != nil && got.Reason == want.Reason && got.Step == want.Step && (want.Step != nil || got.Message == want.Message)
	}}, true
}

func (t *Timeline) divergenceGoal() Goal {
	place, _ := t.Story().Current()
	want, ending := t.Mismatch, []session.Event{t.tail[0]}
	// Straight after an abort a choice would make the replay fail, and not diverge, so the mutation between them stays.
	if _, fresh := t.lastAbort(); place.Abort != nil && fresh == nil {
		ending = []session.Event{t.events[t.lastInput()], t.tail[0]}
	}
	return Goal{Text: "the same divergence", ending: ending, met: func(at *story.Story) bool {
		pause, _ := at.Current()
		if pause.Kind != place.Kind || pause.Step != place.Step || indexOf(want.Step, pause.Options) >= 0 {
			return false
		}
		trial := session.Wrap(at.Fork())
		for i, e := range ending {
			_, err := trial.Apply(e)
			if got, misfits := errors.AsType[*session.Mismatch](err); misfits {
				return i == len(ending)-1 && got.Reason == want.Reason && got.Step == want.Step
			}
		}
		return false
	}}
}

// ValueGoal gives the goal that a variable, a key or a node stands as it does in a story. For any other name it gives the zero Goal.
func ValueGoal(at *story.Story, name content.Name) Goal {
	switch name.Kind {
	case content.KeyName:
		return flagGoal(at, name.Text, "held", (*story.Story).Holds)
	case content.NodeName:
		return flagGoal(at, name.Text, "taken", (*story.Story).Taken)
	}
	want, known := at.Value(name.Text)
	if name.Kind != content.VariableName || !known {
		return Goal{}
	}
	return sameGoal(name.Text+" is "+want.Quoted(), want, func(at *story.Story) expr.Value {
		value, _ := at.Value(name.Text)
		return value
	})
}

func flagGoal(at *story.Story, name, word string, read func(*story.Story, string) bool) Goal {
	want := read(at, name)
	if !want {
		word = "not " + word
	}
	return sameGoal(name+" is "+word, want, func(at *story.Story) bool { return read(at, name) })
}

func sameGoal[T comparable](text string, want T, read func(*story.Story) T) Goal {
	return Goal{Text: text, met: func(at *story.Story) bool { return read(at) == want }}
}
