package graph

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// This file shows the parts of a joined line as one row.

// joinedAt counts the first steps that make one line. It gives 0 unless there are several.
func joinedAt(steps []*content.Step) int {
	count := 1
	for count < len(steps) && (joinOf(steps[count-1]).After() || joinOf(steps[count]).Before()) &&
		isWords(steps[count]) && (count > 1 || isWords(steps[0])) {
		count++
	}
	if count == 1 {
		return 0
	}
	return count
}

// alternatives gives the lists of steps that a vary or an if picks from.
func alternatives(step *content.Step) [][]*content.Step {
	switch {
	case step.Verb == content.VerbVary:
		return slices.Collect(slices.Chunk(step.Steps, 1))
	case step.Verb != content.VerbIf:
		return nil
	case step.Else != nil:
		return [][]*content.Step{step.Steps, step.Else.Steps}
	}
	return [][]*content.Step{step.Steps}
}

// joinOf gives how a line joins its neighbours, or how any alternative of a vary or an if does.
func joinOf(step *content.Step) content.Join {
	join := step.Join
	for _, steps := range alternatives(step) {
		if len(steps) > 0 {
			join |= joinOf(steps[0])&content.JoinBefore | joinOf(steps[len(steps)-1])&content.JoinAfter
		}
	}
	return join
}

// isWords reports whether a step does nothing but speak, or pick what to say.
func isWords(step *content.Step) bool {
	for s := range content.Walk([]*content.Step{step}) {
		isPlain := !s.Broken && s.Target == nil && (s.Else == nil || s.Else.Target == nil)
		if !isPlain || s.Verb != content.VerbSay && s.Verb != content.VerbVary && s.Verb != content.VerbIf {
			return false
		}
	}
	return true
}

// joinedText puts parts together. What may or may not be said is in brackets, as in "You see [a gull|a crow]".
func joinedText(parts []*content.Step) string {
	var text strings.Builder
	for _, part := range parts {
		var choices []string
		for _, steps := range alternatives(part) {
			choices = append(choices, joinedText(steps))
		}
		switch {
		case part.Verb != content.VerbSay:
			text.WriteString("[" + strings.Join(choices, "|") + "]")
		case isGuarded(part) && part.Text.Source != "":
			text.WriteString("[" + part.Text.Source + "]")
		default:
			text.WriteString(part.Text.Source)
		}
	}
	return text.String()
}

// leadOf gives the part that a joined line has its speaker from: the first with any text.
func leadOf(parts []*content.Step) *content.Step {
	for step := range content.Walk(parts) {
		if step.Verb == content.VerbSay && strings.TrimSpace(step.Text.Source) != "" {
			return step
		}
	}
	return parts[0]
}
