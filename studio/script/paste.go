package script

import (
	"strings"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/workbench"
)

// paste makes a step of each line of a block of text. It leaves one line, in a row that has text, to the field.
func (s *Script) paste(text string) bool {
	c := s.cursor
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if c.part != argument || c.part.syntax(c.verb) != complete.Line ||
		len(lines) < 2 && (!c.isEmptyRow() || c.text() != "") || !s.leave() {
		return false
	}
	if c.step == nil && c.speaker != "" {
		lines[0] = c.speaker + ": " + lines[0]
	}
	at, steps := c.at, stepsOf(s.bench.Content(), lines, c.verb == content.VerbOption)
	if c.step != nil {
		at = positionAfter(c.step)
	}
	if c.verb == content.VerbOption && !at.isAmongOptions() {
		steps = []edit.Value{stepWithBody(content.VerbChoose, steps...)}
	}
	var last *content.Step
	if len(steps) > 0 &&
		s.bench.Make(workbench.Edit{Op: edit.Insert(at.inSequence(s.sequence.Name),
			steps...), Done: func(place content.Place) { last = s.stepAt(place, false) }}) && last != nil {
		s.open(positionAfter(last))
	}
	return true
}

// stepsOf reads lines as they would be typed. With allOptions each is an option, with or without its star.
func stepsOf(project *content.Project, lines []string, allOptions bool) (steps []edit.Value) {
	var options []edit.Value
	endChoice := func() {
		if options != nil {
			steps, options = append(steps, stepWithBody(content.VerbChoose, options...)), nil
		}
	}
	for _, line := range lines {
		line = strings.TrimSpace(line)
		text, isOption := strings.CutPrefix(line, "* ")
		if line == "" {
			continue
		}
		if isOption || allOptions {
			text, leads, _ := strings.Cut(text, " -> ")
			fields := []edit.Field{{Name: "text", Value: edit.Text(strings.TrimSpace(text))}}
			leads = strings.TrimSpace(leads)
			if leads != "" {
				fields = append(fields, form.Optional("goto", leads))
			}
			options = append(options, edit.Map(fields...))
			continue
		}
		endChoice()
		if leads, isGoto := strings.CutPrefix(line, "-> "); isGoto {
			steps = append(steps, newStep(content.VerbGoto, "", leads))
		} else if name, spoken, _ := cutSpeaker(line); spoken != "" && characterCalled(project, name) != nil {
			steps = append(steps, newStep(content.VerbSay, characterCalled(project, name).ID, spoken))
		} else {
			steps = append(steps, newStep(content.VerbSay, "", line))
		}
	}
	if allOptions {
		return options
	}
	endChoice()
	return steps
}
