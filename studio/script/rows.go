package script

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
)

const nestWidth = 16

func (s *Script) row(it item) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		depth := min(it.depth, int(p.Width/2/nestWidth))
		indent := float32(depth * nestWidth)
		box := ui.Box{Row: s.body(it), Border: ui.Border.Faded(0), PadX: 6, PadY: 4}
		if s.isCursor(it) {
			if box.Fill, box.Border = ui.Background.Faded(0.5), ui.Border; s.Focused() {
				box.Border = ui.Blue
			}
		}
		inner := p.Inside(indent-6, 0, p.Width-indent+12)
		height := inner.Measure(box)
		if !s.isCursor(it) {
			inner.Hot(ui.Spot{Box: paint.Box(0, 0, inner.Width, height), Tap: func() { s.goTo(it) }})
		}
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

func (s *Script) isPlaying(step *content.Step) bool {
	if !s.desk.Play.IsCurrent() {
		return false
	}
	current, _ := s.desk.Play.Story().Current()
	return current.Step == step
}

func (s *Script) body(it item) ui.Row {
	var c *cursor
	if s.isCursor(it) {
		c = s.cursor
	}
	step := it.step
	var rows ui.Stack
	switch {
	case it.isEnd:
		return ui.Line{Spans: []ui.Span{ui.Text(argument.placeholder(content.VerbSay)).Set(ui.Hint).In(ui.Muted)}, Cut: true, Pad: 1}
	case it.isElse:
		rows = ui.Stack{ui.Line{Spans: []ui.Span{word("otherwise")}, Right: s.target(step, elseTarget, c)}}
	case step == nil:
		rows = s.layOut(c.verb, c.speaker, c.field, nil, nil)
	case step.Verb == content.VerbNone:
		broken := ui.Notice(ui.Red, ui.Say(ui.Mono(step.Place().Text(), nil).To(func() { s.desk.ShowPlace(step.Place()) })))
		broken.PadY, broken.Below = 4, 2
		rows = ui.Stack{broken}
	default:
		rows = s.stepRows(step, c)
	}
	if step != nil {
		rows = append(rows, translations.Beside(s.desk, step, c != nil))
	}
	if c != nil {
		rows = append(rows, s.cursorRows(c)...)
	}
	if step != nil && !it.isElse {
		rows = append(rows, s.remarks(step, c)...)
	}
	return rows
}

func word(text string) ui.Span { return ui.Text(text).In(ui.Muted) }

var varyCaptions = [...]string{content.OrderSequence: "One of, in turn", content.OrderCycle: "One of, in a cycle", content.OrderRandom: "One of, at random"}

// stepRows shows a step. c is the cursor, if it is on it.
func (s *Script) stepRows(step *content.Step, c *cursor) ui.Stack {
	speaker, text := speakerOf(step), s.argumentRow(step)
	if c != nil && c.part == argument && c.field != nil {
		speaker, text = c.speaker, c.field
	}
	chips := s.chips(step, c)
	switch step.Verb {
	case content.VerbChoose:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals("Choice", ui.Muted)}, chips...)}}
	case content.VerbVary:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals(varyCaptions[step.Order], ui.Muted)}, chips...)}}
	case content.VerbOption, content.VerbIf:
		return s.layOut(step.Verb, speaker, text, chips, s.target(step, target, c))
	}
	return s.layOut(step.Verb, speaker, text, chips, nil)
}

// layOut arranges a step's text with its speaker or verb, its chips, and what stands at its right.
func (s *Script) layOut(verb content.Verb, speaker string, text ui.Row, chips, right []ui.Span) ui.Stack {
	line := ui.Line{Body: text, Right: right}
	switch verb {
	case content.VerbSay:
		if character := s.desk.Content().Character(speaker); character != nil {
			chips = append([]ui.Span{ui.Capitals(character.Name, inspect.SpeakerInk(character)).To(s.desk.To(content.CharacterName, speaker))}, chips...)
		}
		return ui.Stack{ui.Line{Spans: chips}, line}
	case content.VerbOption:
		line.Lead = []ui.Span{ui.Sign(paint.ChevronRight, ui.Blue).Set(paint.Regular.At(15)).Column(10)}
	case content.VerbGoto:
		line.Lead = []ui.Span{word("go to")}
	default:
		line.Lead = []ui.Span{word(verb.String())}
	}
	return ui.Stack{line, ui.Line{Spans: chips, Indent: 18}}
}

// argumentRow shows a step's argument where the cursor is not. A click in it puts the caret there.
func (s *Script) argumentRow(step *content.Step) ui.Row {
	if !hasArgument(step.Verb) {
		return ui.Gap(0)
	}
	if step.Verb == content.VerbGoto || step.Verb == content.VerbCall {
		return ui.Line{Spans: []ui.Span{s.targetLink(step.Target).Set(ui.Body)}}
	}
	shown := &cursor{script: s, verb: step.Verb}
	shown.makeField(argument.read(step))
	field := shown.field
	if step.Verb == content.VerbIf {
		field.Ink = ui.Amber
	}
	field.Instead = func() *ui.Field {
		if !s.edit(step, argument) {
			return nil
		}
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
	link := s.targetLink(leads).After(paint.ArrowRight)
	if leads.Call {
		link.Text = "call " + link.Text
	}
	if c != nil || link.Tap == nil {
		link.Tap = func() { s.editTarget(step, p) }
	}
	return []ui.Span{link}
}

func (s *Script) targetLink(leads *content.Target) ui.Span {
	if leads == nil {
		return ui.Text("nowhere yet").In(ui.Red)
	}
	link := ui.Link(leads.Name, nil).Set(paint.Regular.At(13))
	switch {
	case leads.Sequence != nil:
		return link.To(s.desk.To(content.SequenceName, leads.Name))
	case leads.Variable != nil:
		return link.To(s.desk.To(content.VariableName, leads.Variable.Name))
	case leads.IsEnd():
		return link.In(ui.Muted)
	}
	return link.In(ui.Red)
}

var chipInks = map[part]ui.Ink{when: ui.Amber, requires: ui.Amber, tags: ui.Purple}

// chips shows a step's other fields. A click edits one, or on the cursor's row turns it off.
func (s *Script) chips(step *content.Step, c *cursor) (chips []ui.Span) {
	for _, p := range []part{when, requires, with, into, tags, id} {
		if text := p.read(step); text != "" && (c == nil && p != id || c != nil && c.part != p) {
			chips = append(chips, ui.Chip(string(p)+" "+text, chipInks[p].Or(ui.Muted)).To(func() { s.edit(step, p) }))
		}
	}
	for _, flag := range []struct {
		name string
		on   bool
	}{{"once", step.Once}, {"repeat", step.Repeat}, {"leave", step.Leave}} {
		if chip := ui.Chip(flag.name, ui.Muted); flag.on && c != nil {
			chips = append(chips, chip.After(paint.Cross).To(func() { s.desk.Apply(edit.Update(step, form.Flag(flag.name, false))) }))
		} else if flag.on {
			chips = append(chips, chip)
		}
	}
	return chips
}

// cursorRows shows what stands under the row that has the keys.
func (s *Script) cursorRows(c *cursor) (rows ui.Stack) {
	if c.part != argument {
		rows = append(rows, ui.Gap(2), ui.Line{Lead: []ui.Span{word(string(c.part)).In(chipInks[c.part].Or(ui.Muted))}, Body: c.field})
	}
	if c.fault != nil {
		rows = append(rows, ui.Say(ui.Note("Not saved. "+ui.Sentence(c.fault)+" Escape drops it.").In(ui.Red)))
	}
	if !s.Focused() {
		return rows
	}
	rows = append(rows, form.Check(s.desk, c.text(), c.part.syntax(c.verb)), &c.menu)
	if c.step == nil || c.isElse || c.part != argument || c.menu.IsOpen() || c.verb == content.VerbNone {
		return rows
	}
	offers := ui.Line{Right: []ui.Span{ui.Note(addKey.String()).To(s.pickAddition)}, Cut: true}
	for _, item := range s.additions(c.step) {
		if c.step.Source.Get(item.Name) == nil && !slices.Contains([]string{"id", "tags", "come back"}, item.Name) {
			offers.Spans = append(offers.Spans, ui.Note("+ "+item.Name).To(item.Take))
		}
	}
	return append(rows, ui.Gap(3), offers)
}

// remarks shows a step's note, its problems and their fixes. The problems of a part being typed are left to its own check.
func (s *Script) remarks(step *content.Step, c *cursor) (rows ui.Stack) {
	if step.Note != "" && (c == nil || c.part != note) {
		rows = append(rows, ui.Say(ui.Text(step.Note).Set(ui.Hint).In(ui.Muted).To(func() { s.edit(step, note) })))
	}
	if c != nil && s.Focused() && (c.menu.IsOpen() || c.isDirty()) {
		return rows
	}
	checked := c != nil && s.Focused() && (c.part.syntax(c.verb) == form.Rule || c.part.syntax(c.verb) == form.Assignment)
	for _, problem := range s.desk.ProblemsOf(step) {
		if !checked || problem.Severity != content.Error {
			rows = append(rows, inspect.ProblemNote(problem))
		}
	}
	if len(s.desk.ProblemsOf(step)) == 0 && step != s.owner() {
		return rows
	}
	var fixes ui.Line
	for _, fix := range s.fixesOf(step) {
		fixes.Spans = append(fixes.Spans, ui.Button(fix.Label, func() { s.applyFix(fix) }))
	}
	if fixes.Spans != nil && step == s.owner() {
		fixes.Right = []ui.Span{ui.Note(fixKey.String())}
	}
	return append(rows, fixes)
}
