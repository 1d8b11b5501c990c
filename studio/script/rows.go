package script

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
)

const nestWidth = 16

func (s *Script) row(it outlineRow) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		depth := min(it.depth, int(p.Width/2/nestWidth))
		indent := float32(depth * nestWidth)
		box := ui.Box{Row: s.body(it), Border: ui.Border.Faded(0), PadX: 6, PadY: 4}
		if s.isCursor(it) {
			box.Fill, box.Border = ui.Background.Faded(0.5), ui.Border
			if s.Focused() {
				box.Border = ui.Blue
			}
		}
		inner := p.Inside(indent-6, 0, p.Width-indent+12)
		height := inner.Measure(box)
		hitArea := ui.HitArea{
			Box: paint.Box(0, 0, inner.Width, height), Menu: func() []ui.Command { return s.menuOf(it) },
		}
		if !s.isCursor(it) {
			hitArea.Tap = s.inPlace(func() { s.goTo(it) })
		}
		inner.AddHitArea(hitArea)
		box.Draw(inner)
		for level := range depth {
			p.Fill(paint.Box(float32(level*nestWidth)+2, 0, 2, height), p.Palette.Border)
		}
		if it.step != nil && !it.isElse && s.isPlaying(it.step) {
			p.Icon(paint.Play, paint.Pt(-13, 15), 9, p.Palette.Green)
		}
		return height
	})
}

// inPlace gives what a click does that moves the cursor. An empty row may close above, but the clicked row stays put.
func (s *Script) inPlace(move func()) func() {
	return func() {
		move()
		s.ClickedRowIsNow(1 + s.cursorIndex())
	}
}

func (s *Script) isPlaying(step *content.Step) bool {
	if !s.bench.Play.IsCurrent() {
		return false
	}
	current, _ := s.bench.Play.Story().Current()
	return current.Step == step
}

func (s *Script) body(it outlineRow) ui.Row {
	var c *cursor
	if s.isCursor(it) {
		c = s.cursor
	}
	step := it.step
	var rows ui.Stack
	switch {
	case it.isEnd:
		hint := ui.Text(argument.placeholder(content.VerbSay)).WithFont(ui.Hint).WithColor(ui.Muted)
		return ui.Line{Spans: []ui.Span{hint}, Cut: true, Pad: (ui.LineHeight(ui.Prose) - ui.LineHeight(ui.Hint)) / 2}
	case it.isElse:
		rows = ui.Stack{ui.Line{Spans: []ui.Span{word("otherwise")}, Right: s.target(step, elseTarget, c)}}
	case step == nil:
		rows = s.layOut(c.verb, c.speaker, c.field, nil, nil)
	case step.Verb == content.VerbNone && c != nil && c.field != nil && c.part == argument:
		rows = s.layOut(c.verb, c.speaker, c.field, nil, nil) // it has broken as it was typed in
	case step.Verb == content.VerbNone:
		broken := ui.Notice(ui.Red, ui.Paragraph(ui.Mono(step.Place().Text(), nil).WithTap(func() {
			s.bench.ShowPlace(step.Place())
		})))
		broken.PadY, broken.Below = 4, 2
		rows = ui.Stack{broken}
	default:
		rows = s.stepRows(step, c)
	}
	if step != nil {
		rows = append(rows, translations.Beside(s.bench, step, false))
	}
	hasNote := step != nil && !it.isElse && step.Note != ""
	if hasNote && (c == nil || c.part != note) {
		remark := ui.Text(step.Note).WithFont(ui.Hint).WithColor(ui.Muted)
		rows = append(rows, ui.Paragraph(s.editing(remark, step, note)))
	}
	switch {
	case c != nil && c.part != argument:
		return s.withRemarks(c, append(rows, c.partRow()))
	case c != nil:
		return s.withRemarks(c, rows)
	case it.isElse:
		return rows
	}
	return append(rows, s.remarks(step))
}

func word(text string) ui.Span { return ui.Text(text).WithColor(ui.Muted) }

// stepRows shows a step. c is the cursor, if it is on it.
func (s *Script) stepRows(step *content.Step, c *cursor) ui.Stack {
	speaker, text := speakerOf(step), s.argumentRow(step)
	if c != nil && c.part == argument && c.field != nil {
		speaker, text = c.speaker, c.field
	}
	chips := s.chips(step, c)
	switch step.Verb.Shape() {
	case content.ShapeOptions:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals("Choice", ui.Muted)}, chips...)}}
	case content.ShapeVariants:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals(step.Order.Caption(), ui.Muted)}, chips...)}}
	case content.ShapeTarget: // its argument shows where it leads
		return s.layOut(step.Verb, speaker, text, chips, nil)
	}
	return s.layOut(step.Verb, speaker, text, chips, s.target(step, target, c))
}

// layOut arranges a step's text with its speaker or verb, its chips, and what stands at its right.
func (s *Script) layOut(verb content.Verb, speaker string, text ui.Row, chips, right []ui.Span) ui.Stack {
	line := ui.Line{Body: text, Right: right}
	if verb == content.VerbSay {
		if character := s.bench.Content().Character(speaker); character != nil {
			chips = append([]ui.Span{ui.Capitals(character.Name, inspect.SpeakerColor(character)).
				WithTap(s.bench.To(content.CharacterName, speaker))}, chips...)
		} else if speaker != "" {
			chips = append([]ui.Span{ui.Capitals(speaker, ui.Red)}, chips...)
		}
		return ui.Stack{ui.Line{Spans: chips}, line}
	}
	lead := word(cmp.Or(verb.Argument().Label, verb.String()))
	if verb == content.VerbOption {
		lead = ui.Icon(paint.ChevronRight, ui.Blue).WithFont(paint.Regular.At(15)).Column(10)
	}
	line.Lead = []ui.Span{lead}
	return ui.Stack{line, ui.Line{Spans: chips, Indent: 18}}
}

// argumentRow shows a step's argument where the cursor is not. A click in it puts the caret there.
func (s *Script) argumentRow(step *content.Step) ui.Row {
	if !isTyped(step.Verb.Argument()) {
		return ui.Gap(0)
	}
	if argument.isTarget(step.Verb) {
		return ui.Line{Spans: []ui.Span{s.targetLink(step.Target).WithFont(ui.Body)}}
	}
	shown := &cursor{script: s, verb: step.Verb}
	shown.makeField(argument.read(step))
	field := shown.field
	if step.Verb.Shape() == content.ShapeRule {
		field.Color = ui.Amber
	}
	field.Instead = func() *ui.Field {
		if !s.edit(step, argument) {
			return nil
		}
		s.ClickedRowIsNow(1 + s.cursorIndex())
		return s.cursor.field
	}
	return field
}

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
	case leads.Sequence != nil:
		return link.WithTap(s.bench.To(content.SequenceName, leads.Name))
	case leads.Variable != nil:
		return link.WithTap(s.bench.To(content.VariableName, leads.Variable.Name))
	case leads.IsEnd():
		return link.WithColor(ui.Muted)
	}
	return link.WithColor(ui.Red)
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
		isFirstTyped := c != nil && c.part == p && !c.hasChip // a new chip would push the field away in mid-word
		if text := p.read(step); text != "" && !isFirstTyped {
			chip := ui.Chip(string(p)+" "+text, chipInks[f.Shape].Or(ui.Muted))
			chips = append(chips, s.editing(chip, step, p))
		}
	}
	for _, f := range step.Verb.Fields() {
		if f.Shape == content.ShapeFlag && f.IsOn(step) {
			chips = append(chips, ui.Chip(f.Name, ui.Muted))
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
