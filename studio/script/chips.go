package script

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

func (s *Script) target(step *content.Step, p part, c *cursor) []ui.Span {
	leads := step.Target
	if p == elseTarget {
		leads = step.Else.Target
	}
	if leads == nil || c != nil && c.part == p {
		return nil
	}
	link := s.targetLink(leads).WithIcon(paint.ArrowRight)
	if leads.Call {
		link.Text = "call " + link.Text
	} else if leads.Jump {
		link.Text = "jump " + link.Text
	}
	if c != nil || link.Tap == nil {
		link.Tap = s.inPlace(func() { s.editTarget(step, p) })
	}
	return []ui.Span{link}
}

func (s *Script) targetLink(leads *content.Target) ui.Span {
	if leads == nil {
		return ui.Text("nowhere yet").WithColor(ui.Red)
	}
	link := ui.Link(leads.Name, nil).WithFont(paint.Regular.At(13))
	switch {
	case leads.IsSequence:
		return link.WithTap(s.bench.To(content.SequenceName, leads.Name))
	case leads.Variable != nil:
		return link.WithTap(s.toVariable(leads.Variable))
	case leads.IsEnd():
		return link.WithColor(ui.Muted)
	}
	return link.WithColor(ui.Red)
}

func (s *Script) toVariable(variable *content.Variable) func() {
	name := variable.FullName()
	return s.bench.To(name.Kind, name.Text)
}

var chipInks = map[content.Shape]ui.ThemeColor{content.ShapeRule: ui.Amber, content.ShapeTags: ui.Purple}

// chipFields are the fields whose text shows as a chip, with the rules first. A note and an id show elsewhere.
var chipFields = slices.Concat(
	content.StepFields.Where(func(f *content.Field) bool { return f.Shape == content.ShapeRule }),
	content.StepFields.Where(func(f *content.Field) bool {
		return isTyped(f) && f.Shape != content.ShapeRule && part(f.Name) != note && part(f.Name) != id
	}),
)

// chips shows a step's other fields. A click edits one.
func (s *Script) chips(step *content.Step, c *cursor) (chips []ui.Span) {
	for _, f := range chipFields {
		p := part(f.Name)
		isSpeaker := p == who && step.Who != nil || f.Name == speakerOf(step)
		if isSpeaker || p.declaration(step.Verb) != f {
			continue
		}
		isFirstTyped := c != nil && c.part == p && !c.hasChip // a new chip would push the field away in mid-word
		if text := p.read(step); text != "" && !isFirstTyped {
			chip := ui.Chip(string(p)+" "+text, chipInks[f.Shape].Or(ui.Muted))
			chips = append(chips, s.editing(chip, step, p))
		}
	}
	for _, f := range step.Verb.Fields() {
		if f.Shape == content.ShapeFlag && f.IsOn(step) != f.OnByDefault {
			chips = append(chips, ui.Chip(cmp.Or(f.Label, f.Name), ui.Muted))
		}
	}
	if step.Status != "" {
		pick := func() { s.pickStatusOf(edit.Subject{Sequence: s.sequence.Name, Step: step}) }
		chips = append(chips, statusChip(step.Status).WithTap(pick))
	}
	if c == nil { // at the cursor, the fix has a button
		for _, fix := range s.speakerFixes(step) {
			hint := ui.Note(fix.Label).WithIcon(paint.Warning).WithColor(ui.Amber)
			chips = append(chips, hint.WithTap(func() { s.applyFix(fix) }))
		}
	}
	return chips
}

// editing makes a click on a span, which ends in the text of a part, edit that part. A double click selects a word.
func (s *Script) editing(span ui.Span, step *content.Step, p part) ui.Span {
	lead := len(span.Text) - len(p.read(step))
	span.Tap = s.inPlace(func() { s.edit(step, p) })
	span.DoubleTap = func(offset int) {
		if c := s.cursor; c != nil && c.part == p && offset >= lead {
			c.field.MoveTo(offset-lead, false)
			c.field.SelectWord()
			s.Repaint()
		}
	}
	return span
}

// partRow shows the field of a part other than the argument, after any text that it adds to.
func (c *cursor) partRow() ui.Row {
	body := ui.Stack{c.field}
	if c.existing != "" {
		body = ui.Stack{
			ui.Line{Spans: []ui.Span{ui.Text(c.part.lead(c.existing)).WithFont(c.field.Font).WithColor(ui.Muted)}},
			c.field,
		}
	}
	name := word(string(c.part)).WithColor(chipInks[c.part.shape()].Or(ui.Muted))
	return ui.Line{Lead: []ui.Span{name}, Body: body, Pad: 1}
}
