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
// States, saves and journals are the same in every language, but for the text that a capture has stored.
func (p *Program) In(locale *content.Locale) *Program {
	speaking := *p
	speaking.locale = locale
	return &speaking
}

// Speak changes the language of a play that is under way, and of the output that it stands on.
func (s *Story) Speak(locale *content.Locale) {
	s.program = s.program.In(locale)
	s.line = s.saidAgain(s.line)
	output := s.current
	if output.parts() != nil {
		s.current = s.lineOf(s.saidAgain(output.parts()))
		return
	}
	if output.origin != nil {
		output = output.origin.untranslated
	}
	s.current = s.translated(output)
}

// SpeakerName gives the name of a line's speaker in the language of the line, or "" if it has none.
func (o Output) SpeakerName() string {
	speaker := o.Speaker()
	switch {
	case speaker == nil:
		return ""
	case o.origin == nil || o.origin.locale == nil:
		return speaker.Name
	}
	return o.origin.locale.Character(speaker).Text
}

// translated starts from the source's output, so that a play aborts in every language or in none.
func (s *Story) translated(output Output) Output {
	if s.program.locale == nil || output.Kind != Line && output.Kind != Choices {
		return output
	}
	output.origin = &origin{locale: s.program.locale, untranslated: output}
	if output.Kind == Line {
		output.Text, output.Marks = s.program.spaced(s.translate(output.Step, s.env(), output.Text, output.Marks))
	}
	output.Options, output.Locked = s.translateOptions(output.Options), s.translateOptions(output.Locked)
	return output
}

func (s *Story) translateOptions(options []Option) []Option {
	options = slices.Clone(options)
	for i, option := range options {
		s.within(option.from, func() {
			text, marks := s.translate(option.Step, s.env(), option.Text, option.Marks)
			options[i].Text, options[i].Marks = s.program.spaced(text, marks)
		})
	}
	return options
}

func (s *Story) translate(step *content.Step, env expr.Env, source string, marks []expr.Mark) (string, []expr.Mark) {
	if template := s.program.locale.Template(step); template != nil {
		if text, marks, err := template.RenderMarked(env); err == nil {
			return text, marks
		}
	}
	return source, marks
}
