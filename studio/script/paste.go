package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/form"
)

// pasteRows makes a step of each row of pasted text, and then offers to add the speakers who are new.
func (s *Script) pasteRows(rows []screenplay.Row) {
	if len(rows) == 0 {
		return
	}
	if first := &rows[0]; first.Text == "" {
		comment := content.Comment{By: s.bench.Author(), Text: first.Comment}
		s.bench.Apply(edit.AddComment(edit.Subject{Sequence: s.sequence.Name, Step: s.owner()}, comment))
		return
	} else if c := s.cursor; c != nil && c.step == nil && first.Speaker == "" {
		first.SpeakerID = c.speaker
	}
	allOptions := s.cursor != nil && s.cursor.verb == content.VerbOption && isPlainList(rows)
	pasted := s.pasteAtCaret(func(at position) edit.Op {
		steps := s.stepsOf(rows, allOptions)
		if allOptions {
			steps = []edit.Value{stepWithBody(content.VerbChoose, steps...)}
		}
		return edit.PasteSteps(at.inSequence(s.sequence.Name), edit.StepsText(steps...))
	})
	var newcomers []string
	for _, row := range rows {
		if row.Speaker == "" || row.SpeakerID != "" || slices.Contains(newcomers, row.Speaker) {
			continue
		}
		if _, namesakes := screenplay.FindSpeaker(s.bench.Content(), row.Speaker); namesakes == nil {
			newcomers = append(newcomers, row.Speaker)
		}
	}
	if pasted && newcomers != nil {
		s.offerSpeakers(newcomers)
	}
}

// isPlainList reports whether rows have no speakers and no nesting, and so can each be an option.
func isPlainList(rows []screenplay.Row) bool {
	return !slices.ContainsFunc(rows, func(row screenplay.Row) bool { return row.Speaker != "" || row.Depth > 0 })
}

// stepsOf reads rows as they would be typed. With allOptions each is an option, with or without its star.
func (s *Script) stepsOf(rows []screenplay.Row, allOptions bool) (steps []edit.Value) {
	var options []edit.Value
	endChoice := func() {
		if options != nil {
			steps, options = append(steps, stepWithBody(content.VerbChoose, options...)), nil
		}
	}
	for i := 0; i < len(rows); i++ {
		row := rows[i]
		text, isOption := strings.CutPrefix(row.Text, "* ")
		if !allOptions && (!isOption || !row.Shorthand) {
			endChoice()
			steps = append(steps, s.withNotes(stepFields(row), row))
			continue
		}
		first := i + 1
		for i+1 < len(rows) && rows[i+1].Depth > row.Depth {
			i++
		}
		options = append(options, s.withNotes(s.optionFields(text, rows[first:i+1]), row))
	}
	if allOptions {
		return options
	}
	endChoice()
	return steps
}

func (s *Script) optionFields(typed string, inside []screenplay.Row) []edit.Field {
	text, leads, _ := strings.Cut(typed, " -> ")
	leads = strings.TrimSpace(leads)
	fields := []edit.Field{{Name: "text", Value: edit.Text(strings.TrimSpace(text))}}
	if len(inside) == 0 {
		return append(fields, form.Optional("goto", leads))
	}
	steps := s.stepsOf(inside, false)
	if leads != "" {
		steps = append(steps, newStep(content.VerbGoto, "", leads))
	}
	return append(fields, edit.Field{Name: "then", Value: edit.List(steps...)})
}

// stepFields gives a row's verb and argument. A speaker who is no character yet stays in the text.
func stepFields(row screenplay.Row) []edit.Field {
	verb, text := content.VerbSay, row.Text
	word, rest, _ := strings.Cut(text, " ")
	named := content.Verbs.Find(strings.TrimPrefix(word, "/"))
	switch {
	case row.SpeakerID == "" && row.Speaker != "":
		text = row.Speaker + ": " + text
	case !row.Shorthand:
	case word == "->":
		verb, text = content.VerbGoto, rest
	case named != nil && !named.Verb.IsInMenu() && isTyped(named) && named.Verb.Body() == nil && rest != "":
		verb, text = named.Verb, rest
	}
	return []edit.Field{{Name: keyOf(verb, row.SpeakerID), Value: argumentValue(verb, text)}}
}

// withNotes makes a step of some fields and a row's note and comment. Nobody is to resolve a scene heading
// or a transition, so that becomes a comment of the YAML. JSON has no such comments.
func (s *Script) withNotes(fields []edit.Field, row screenplay.Row) edit.Value {
	var headings, remarks []string
	isYAML := !source.IsJSON(s.sequence.Place.File.Name)
	for line := range strings.Lines(row.Comment) {
		if isYAML && screenplay.IsHeading(strings.TrimSpace(line)) {
			headings = append(headings, strings.TrimSpace(line))
		} else {
			remarks = append(remarks, strings.TrimSpace(line))
		}
	}
	fields = append(fields, form.Optional("note", row.Note))
	if remarks != nil {
		comment := edit.Map(form.Optional("text", strings.Join(remarks, "\n")))
		fields = append(fields, edit.Field{Name: "comments", Value: edit.List(comment)})
	}
	return edit.Map(fields...).Under(headings...)
}
