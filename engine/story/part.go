package story

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// This file has the parts of a line, and puts their texts together.

// part is what one step has said of a line.
type part struct {
	step *content.Step
	// reads are the values that its text and its speaker were made from, by name. With them, it can be said again
	// after a load or in another language, although the play has moved on.
	reads   map[string]expr.Value
	speaker *content.Character
	// text and marks are in the play's language. isBlank is of the source, so that every language has the same lines.
	text    string
	marks   []expr.Mark
	isBlank bool
}

// spaces are what is trimmed from a joined line. A space that does not break is meant, and stays.
const spaces = " \t"

// newPart works out a step's text from some values, and from the present state where those lack one.
// It also gives the size of the text in the source language.
func (s *Story) newPart(step *content.Step, reads map[string]expr.Value) (p part, size int, err error) {
	p = part{step: step, speaker: step.Speaker, text: step.Text.Source}
	memory := remembering{env: s.env(), known: reads}
	if len(s.program.project.Locales) > 0 { // a translation may read a param that the source does not
		for _, param := range step.Sequence.Params {
			memory.Variable(param.Index)
		}
	}
	if step.Who != nil {
		p.speaker = s.program.speaker(memory.Variable(step.Who.Index).String())
	}
	p.text, p.marks, err = step.Text.RenderMarked(&memory)
	p.reads, p.isBlank = memory.read, strings.Trim(p.text, spaces) == ""
	size = len(p.text) + markSize*len(p.marks)
	if s.program.locale != nil {
		p.text, p.marks = s.translate(step, &remembering{env: s.env(), known: p.reads}, p.text, p.marks)
	}
	return p, size, err
}

// saidAgain gives parts in the play's present language. It leaves out one that can no longer be worked out.
func (s *Story) saidAgain(parts []part) (again []part) {
	for _, old := range parts {
		if p, _, err := s.newPart(old.step, old.reads); err == nil {
			again = append(again, p)
		}
	}
	return again
}

// speaker gives the character with an id or a name, or else one with no id who has that name. It gives nil for "".
func (p *Program) speaker(name string) *content.Character {
	if name == "" {
		return nil
	}
	if character := cmp.Or(p.project.Character(name), p.charactersByName[expr.Normalize(name)]); character != nil {
		return character
	}
	return &content.Character{Name: name}
}

// remembering is a story as a part's text sees it. It prefers the known values, and notes all that is read.
type remembering struct {
	*env
	known, read map[string]expr.Value
}

func (r *remembering) recall(name string, want expr.Type, now expr.Value, err error) (expr.Value, error) {
	if then := r.known[name]; then.Type() == want {
		now, err = then, nil
	}
	put(&r.read, name, now)
	return now, err
}

func (r *remembering) Variable(slot int) expr.Value {
	variable := r.program.project.VariableAt(slot).Ref
	value, _ := r.recall(variable.Text, variable.Type, r.env.Variable(slot), nil)
	return value
}

func (r *remembering) Test(n *expr.Node) (bool, error) {
	holds, err := r.env.Test(n)
	value, err := r.recall(n.Text, expr.Bool, expr.BoolValue(holds), err)
	return value.Bool(), err
}

func (r *remembering) Number(n *expr.Node) (expr.Value, error) {
	value, err := r.env.Number(n)
	return r.recall(n.Text, n.Type, value, err)
}

func (r *remembering) Visits(name string) (count, turnsSince int) {
	count, turnsSince = r.env.Visits(name)
	visits, _ := r.recall(`visits("`+name+`")`, expr.Int, expr.IntValue(int64(count)), nil)
	turns, _ := r.recall(`turns_since("`+name+`")`, expr.Int, expr.IntValue(int64(turnsSince)), nil)
	return int(visits.Int()), int(turns.Int())
}

// lead gives the part that a line has its speaker and its id from: the first with any text.
func lead(parts []part) *part {
	return &parts[max(0, slices.IndexFunc(parts, func(p part) bool { return !p.isBlank }))]
}

func isJoined(parts []part) bool { return len(parts) > 1 || parts[0].step.Join != content.JoinNone }

// isShown reports whether the game gets a line. A joined one needs some text, or a tag.
func isShown(parts []part) bool {
	hasContent := func(p part) bool { return !p.isBlank || len(p.step.Tags) > 0 }
	return len(parts) > 0 && (!isJoined(parts) || slices.ContainsFunc(parts, hasContent))
}

// lineOf puts parts together. The spaces at a seam become one, and those at the ends go.
func (s *Story) lineOf(parts []part) Output {
	first := lead(parts)
	line := Output{Kind: Line, Step: first.step, origin: &origin{locale: s.program.locale, parts: parts}}
	if !isJoined(parts) {
		line.Text, line.Marks = s.program.spaced(first.text, first.marks)
		return line
	}
	var text strings.Builder
	length, endsInSpace := 0, true
	for _, p := range parts {
		words := strings.Trim(p.text, spaces)
		indent := len(p.text) - len(strings.TrimLeft(p.text, spaces))
		start := length
		if indent > 0 && !endsInSpace {
			text.WriteByte(' ')
			length, endsInSpace = length+1, true
		}
		wordsStart := length
		text.WriteString(words)
		length += utf8.RuneCountInString(words)
		endsInSpace = endsInSpace && words == ""
		if indent+len(words) < len(p.text) {
			text.WriteByte(' ')
			length, endsInSpace = length+1, true
		}
		moved := func(offset int) int { return min(max(start, wordsStart+offset-indent), length) }
		for _, mark := range p.marks {
			mark.Start, mark.Length = moved(mark.Start), moved(mark.Start+mark.Length)-moved(mark.Start)
			line.Marks = append(line.Marks, mark)
		}
	}
	line.Text = strings.TrimSuffix(text.String(), " ")
	length -= text.Len() - len(line.Text)
	for i := range line.Marks {
		mark := &line.Marks[i]
		mark.Start = min(mark.Start, length)
		mark.Length = min(mark.Length, length-mark.Start)
	}
	line.Text, line.Marks = s.program.spaced(line.Text, line.Marks)
	return line
}

// Parts gives the steps that a line is made of, in order. That is Step alone, unless the line is joined.
func (o Output) Parts() []*content.Step {
	if o.parts() == nil {
		return []*content.Step{o.Step}
	}
	steps := make([]*content.Step, len(o.parts()))
	for i, p := range o.parts() {
		steps[i] = p.step
	}
	return steps
}

// Tags gives those of a line, an action or an external. A joined line has the tags of all its parts.
func (o Output) Tags() (tags []string) {
	switch {
	case o.parts() != nil:
		for _, p := range o.parts() {
			tags = append(tags, p.step.Tags...)
		}
	case o.Step != nil:
		tags = o.Step.Tags
	}
	return tags
}

// Speaker gives who says a line, or nil. One that a variable names may be no character of the project, and has no ID.
func (o Output) Speaker() *content.Character {
	switch {
	case o.Kind != Line:
		return nil
	case o.parts() != nil:
		return lead(o.parts()).speaker
	}
	return o.Step.Speaker
}
