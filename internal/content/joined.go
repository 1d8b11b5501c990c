package content

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// This file shows people which steps make one line. It looks no further than a list of steps and what is nested in it.

// IsGlue reports whether the step only joins other lines, and so has nothing to translate or to record.
func (s *Step) IsGlue() bool { return s.Join != JoinNone && strings.TrimSpace(s.Text.Source) == "" }

// Runs divides steps into those that may make one line. Any other step is a run of its own.
func Runs(steps []*Step) (runs [][]*Step) {
	start, last := 0, -1 // of the run, and its last step that speaks
	endRun := func(next int) {
		if last >= start {
			runs, start = append(runs, steps[start:last+1]), last+1
		}
		runs, start = slices.AppendSeq(runs, slices.Chunk(steps[start:next], 1)), next
	}
	for i, step := range steps {
		switch {
		case step.Verb == VerbChoose:
			endRun(i + 1)
		case !step.maySpeak():
		case last >= start && (steps[last].joins(JoinAfter) || step.joins(JoinBefore)):
			last = i
		default:
			endRun(i)
			last = i
		}
	}
	endRun(len(steps))
	return runs
}

func (s *Step) maySpeak() bool {
	speaks := func(arm []*Step) bool { return slices.ContainsFunc(arm, (*Step).maySpeak) }
	return s.Verb == VerbSay || s.Verb == VerbCall && s.Capture == nil || slices.ContainsFunc(s.Alternatives(), speaks)
}

// Alternatives gives the lists of steps of which an if or a vary runs one.
func (s *Step) Alternatives() [][]*Step {
	switch {
	case s.Verb == VerbVary:
		return slices.Collect(slices.Chunk(s.Steps, 1))
	case s.Verb == VerbIf && s.Else != nil:
		return [][]*Step{s.Steps, s.Else.Steps}
	case s.Verb == VerbIf:
		return [][]*Step{s.Steps}
	}
	return nil
}

// joins reports whether the step's first line may join the one before it, or its last line the one after it.
func (s *Step) joins(side Join) bool {
	return s.Join&side != 0 || slices.ContainsFunc(s.Alternatives(), func(arm []*Step) bool {
		arm = slices.DeleteFunc(slices.Clone(arm), func(step *Step) bool { return !step.maySpeak() })
		if side == JoinAfter {
			slices.Reverse(arm)
		}
		return len(arm) > 0 && arm[0].joins(side)
	})
}

// Sketch writes what some steps say, as in "You see [a gull | a crow][, and a rat].". A call is "…".
func Sketch(steps []*Step) string {
	var lines []string
	for _, run := range Runs(steps) {
		var line strings.Builder
		for _, step := range run {
			line.WriteString(step.sketch())
		}
		if line.Len() > 0 {
			lines = append(lines, line.String())
		}
	}
	return strings.Join(lines, " / ")
}

func (s *Step) sketch() string {
	var texts []string
	switch {
	case !s.maySpeak():
		return ""
	case s.Verb == VerbCall:
		return "…"
	case s.Verb == VerbSay && (s.IsGlue() || s.When == nil && !s.Once):
		return expr.Plain(s.Text.Source)
	case s.Verb == VerbSay:
		texts = []string{expr.Plain(s.Text.Source)}
	}
	for _, arm := range s.Alternatives() {
		texts = append(texts, Sketch(arm))
	}
	return "[" + strings.Join(texts, " | ") + "]"
}
