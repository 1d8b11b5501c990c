package story

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// In gives a program whose plays speak one of its project's locales, or with nil the source language.
// It costs next to nothing.
//
// Only the texts of lines and options, and speakers' names, differ.
// States, saves and journals are the same in every language.
func (p *Program) In(locale *content.Locale) *Program {
	speaking := *p
	speaking.locale = locale
	return &speaking
}

// Speak changes the language of a play that is under way, and of the output that it stands on.
func (s *Story) Speak(locale *content.Locale) {
	s.program = s.program.In(locale)
	output := s.current
	if output.untranslated != nil {
		output = *output.untranslated
	}
	s.current = s.translated(output)
}

// SpeakerName gives the name of a line's speaker in the language of the line, or "" if it has none.
func (o Output) SpeakerName() string {
	switch {
	case o.Kind != Line || o.Step.Speaker == nil:
		return ""
	case o.locale == nil:
		return o.Step.Speaker.Name
	}
	return o.locale.Character(o.Step.Speaker).Text
}

// translated starts from the source's output, so that a play aborts in every language or in none.
func (s *Story) translated(output Output) Output {
	if s.program.locale == nil || output.Kind != Line && output.Kind != Choices {
		return output
	}
	output.untranslated, output.locale = new(output), s.program.locale
	if output.Kind == Line {
		output.Text, output.Marks = s.translate(output.Step, output.Text, output.Marks)
	}
	output.Options, output.Locked = s.translateOptions(output.Options), s.translateOptions(output.Locked)
	return output
}

func (s *Story) translateOptions(options []Option) []Option {
	options = slices.Clone(options)
	for i, option := range options {
		s.within(option.from, func() {
			options[i].Text, options[i].Marks = s.translate(option.Step, option.Text, option.Marks)
		})
	}
	return options
}

func (s *Story) translate(step *content.Step, source string, sourceMarks []expr.Mark) (string, []expr.Mark) {
	if template := s.program.locale.Template(step); template != nil {
		if text, marks, err := template.RenderMarked(s.env()); err == nil {
			return text, marks
		}
	}
	return source, sourceMarks
}
