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

const rowPadding = 5

func (s *Script) row(it outlineRow) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		page := s.page(p.Width)
		text, column := page.column(p, it.depth)
		body, cards := s.body(it, column), s.commentsOnRow(it)
		bodyHeight := text.Measure(body) + 2*rowPadding
		height := bodyHeight
		if page.margin == 0 {
			height += text.Measure(cards)
		} else if cards != nil {
			height = max(height, s.drawMargin(p, page, cards)-s.roomBeside(it.index+1))
		}
		if !p.Paints() {
			return height
		}
		band := page.band(height)
		s.drawBand(p, it, band)
		s.drawChangeBar(p, it, band)
		for level := float32(0); level < column.indent; level += nestWidth {
			p.Fill(paint.Box(page.left+page.gutter+level+4, 0, 1.5, height), p.Palette.Border)
		}
		it.bar.draw(p, page, height)
		body.Draw(text.Inside(0, rowPadding, text.Width))
		s.addDragArea(p, it, band)
		if page.margin == 0 {
			s.drawCards(text.Inside(0, bodyHeight, text.Width), cards)
		}
		s.drawHandle(p, it, band)
		s.drawDropLine(p, it, page, height)
		s.floatSelectionBar(p, it, band)
		return height
	})
}

// drawBand draws a row's background, and takes the clicks that miss its text.
func (s *Script) drawBand(p ui.Pen, it outlineRow, band paint.Rect) {
	const radius = 6
	hitArea := ui.HitArea{Box: band, Sweeps: true, Menu: func() []ui.Command { return s.menuOf(it) }}
	if !s.isCursor(it) {
		hitArea.Tap = s.inPlace(func() { s.goTo(it) })
	}
	p.AddHitArea(hitArea)
	switch sel := s.selection; {
	case sel.has(it):
		fill := paint.Mix(p.Palette.Background, p.Palette.Blue, 0.17)
		p.RoundRect(band, radius, fill)
		if it.index > sel.first {
			p.Fill(paint.Box(band.X, 0, band.W, radius), fill)
		}
		if it.index < sel.last {
			p.Fill(paint.Box(band.X, band.H-radius, band.W, radius), fill)
		}
	case s.isCursor(it):
		p.RoundRect(band, radius, p.Palette.Panel)
		if s.Focused() && s.cursor.field == nil { // it has no caret to show where the keys go
			p.Outline(band, radius, paint.Pen{Color: p.Palette.Blue, Width: 1})
		}
	}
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

func (s *Script) body(it outlineRow, in column) ui.Row {
	var c *cursor
	if s.isCursor(it) {
		c = s.cursor
	}
	step := it.step
	var rows ui.Stack
	switch {
	case it.isEnd, step == nil && c == nil: // an edit may have just given the new row its step
		hint := ui.Text(argument.placeholder(content.VerbSay)).WithFont(ui.Hint).WithColor(ui.Muted)
		return ui.Line{Spans: []ui.Span{hint}, Cut: true, Pad: (ui.LineHeight(ui.Prose) - ui.LineHeight(ui.Hint)) / 2}
	case it.isElse:
		arm := block{step, true}
		rows = ui.Stack{in.withVerb(append(s.foldToggle(arm, ui.Muted), word("otherwise")),
			ui.Line{Spans: s.foldSummary(arm), Right: s.target(step, elseTarget, c)})}
	case step == nil, step.Verb == content.VerbNone && c != nil && c.field != nil && c.part == argument:
		// A step with no verb has broken as it was typed in.
		rows = ui.Stack{s.layOut(in, stepLine{verb: c.verb, speaker: c.speaker, field: c.field})}
		if c.note != "" {
			rows = append(rows, ui.Line{Spans: []ui.Span{ui.Text(c.note).WithFont(ui.Hint).WithColor(ui.Muted)}})
		}
	case step.Verb == content.VerbNone:
		broken := ui.Notice(ui.Red, ui.Paragraph(ui.Mono(step.Place().Text(), nil).WithTap(func() {
			s.bench.ShowPlace(step.Place())
		})))
		broken.PadY, broken.Below = 4, 2
		rows = ui.Stack{broken}
	default:
		rows = append(s.sourceCommentRows(step), s.layOut(in, s.lineOf(step, c)), s.topicRows(step))
	}
	if step != nil {
		rows = append(rows, translations.Beside(s.bench, step, false))
	}
	hasNote := step != nil && !it.isElse && step.Note != ""
	if hasNote && (c == nil || c.part != note) {
		remark := ui.Text(step.Note).WithFont(ui.Hint).WithColor(ui.Muted)
		rows = append(rows, ui.Line{Spans: []ui.Span{s.editing(remark, step, note)}})
	}
	if step != nil && !it.isElse {
		rows = append(rows, s.changeNotes(step, c != nil && c.part == argument))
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

// stepLine is the pieces of a step's first line.
type stepLine struct {
	step    *content.Step // nil for a new row
	verb    content.Verb
	speaker string
	// field has its argument, and is nil if that is no text. It is between lead and chips, and right is at the far end.
	field              *ui.Field
	lead, chips, right []ui.Span
}

// lineOf gives the pieces of a step. c is the cursor, if it is on it.
func (s *Script) lineOf(step *content.Step, c *cursor) stepLine {
	line := stepLine{step: step, verb: step.Verb, speaker: speakerOf(step)}
	line.chips = append(s.chips(step, c), s.foldSummary(block{step: step})...)
	switch {
	case c != nil && c.part == argument && c.field != nil:
		line.speaker, line.field = c.speaker, c.field
	case argument.isTarget(step.Verb):
		line.chips = slices.Insert(line.chips, 0, s.targetLink(step.Target).WithFont(ui.Body))
	case s.tracked.rewording(step) != nil:
		line.chips = append(s.trackedWords(step), line.chips...)
	case hasText(step):
		line.field = s.standIn(step)
	}
	if step.Join != content.JoinNone && line.field != nil {
		var after []ui.Span
		line.lead, after = glueMarks(step.Join, line.field.Text())
		line.chips, line.field.Placeholder = append(after, line.chips...), ""
	}
	if !argument.isTarget(step.Verb) {
		line.right = s.target(step, target, c)
	}
	if isLooseEnd(step) {
		line.right = append(line.right, ui.Note("the scene ends").WithColor(ui.Amber))
	}
	return line
}

// layOut arranges a step's text with its speaker or verb.
func (s *Script) layOut(in column, l stepLine) ui.Row {
	line := ui.Line{Lead: l.lead, Spans: l.chips, Right: l.right}
	font := ui.Body
	if l.field != nil {
		font, line.Spans, line.Body = l.field.Font, nil, ui.Trailing{Field: l.field, Spans: l.chips}
	}
	line.Pad = (ui.LineHeight(ui.Prose) - ui.LineHeight(font)) / 2 // so that every row's first line is as high
	inner := block{step: l.step}
	verb := word(cmp.Or(l.verb.Argument().Label, l.verb.String()))
	switch {
	case l.verb == content.VerbSay:
		return in.withSpeaker(s.speakerName(l.speaker, l.step), line)
	case l.verb == content.VerbOption:
		bullet := ui.Icon(paint.Dot, ui.Blue).WithFont(paint.Regular.At(8)).Column(10)
		line.Lead = append(s.foldToggle(inner, ui.Blue), bullet)[:1]
		return line
	case l.verb.Shape() == content.ShapeOptions:
		verb = ui.Capitals("Choice", ui.Muted)
	case l.verb.Shape() == content.ShapeVariants:
		verb = ui.Capitals("Vary", ui.Muted)
		line.Spans = slices.Insert(line.Spans, 0, ui.Note(l.step.Order.Caption()))
	}
	return in.withVerb(append(s.foldToggle(inner, ui.Muted), verb), line)
}

// speakerName shows who says a line. A click on it picks another.
func (s *Script) speakerName(id string, line *content.Step) []ui.Span {
	if character := s.bench.Content().Character(id); character != nil {
		name := ui.Capitals(character.Name, inspect.SpeakerColor(character))
		if line != nil {
			name.Tap = func() { s.pickSpeaker([]*content.Step{line}) }
		}
		return []ui.Span{name}
	} else if id != "" {
		return []ui.Span{ui.Capitals(id, ui.Red)}
	} else if line != nil && line.Who != nil {
		return []ui.Span{ui.Mono("$"+line.Who.Name, ui.Green).WithTap(func() { s.pickSpeaker([]*content.Step{line}) })}
	}
	return nil
}

// standIn shows a step's argument where the cursor is not. A click in it puts the caret there.
func (s *Script) standIn(step *content.Step) *ui.Field {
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
