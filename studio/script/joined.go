package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// This file shows and edits lines that are built from several steps.

// glue is typed at an end of a line to join it to its neighbour, and shown there.
const glue = "<>"

// joinOf gives the sides on which the cursor's line joins.
func (c *cursor) joinOf() content.Join {
	if c.step == nil || c.part != argument {
		return content.JoinNone
	}
	return c.step.Join
}

// takeGlue turns the glue that has just been typed, at the start or the end, into the line's join.
func (s *Script) takeGlue(typed string) {
	c := s.cursor
	side := content.JoinAfter
	if typed == glue && !c.joinOf().Before() {
		side = content.JoinBefore
	}
	s.takeField(len(typed)-len(glue), len(typed), func(step *content.Step) edit.Op {
		return edit.Update(step, edit.JoinField(step.Join|side))
	})
}

// takeField removes a shorthand from the cursor's line, and makes the edit that it stands for.
// A row with no other text becomes a step too.
func (s *Script) takeField(start, end int, makeOp func(*content.Step) edit.Op) {
	c := s.cursor
	c.field.SetText(c.text()[:start] + c.text()[end:])
	if !s.leave() {
		return
	}
	line := c.step
	if line == nil {
		op := edit.Insert(c.at.inSequence(s.sequence.Name), newStep(content.VerbSay, c.speaker, c.text()))
		s.bench.Make(workbench.Edit{Op: op, Group: c.group, Done: func(place content.Place) {
			line = s.stepAt(place, false)
			s.dropCursor()
		}})
	}
	if line != nil && s.bench.Make(workbench.Edit{Op: makeOp(line), Group: c.group}) {
		s.editAt(line, start)
	}
}

// unjoin parts a line from its neighbour on one side.
func (s *Script) unjoin(step *content.Step, side content.Join) {
	s.bench.Apply(edit.Update(step, edit.JoinField(step.Join&^side)))
}

// glueMarks gives what stands before and after the text of a joined line. A dot stands for a space at that end.
func glueMarks(join content.Join, text string) (before, after []ui.Span) {
	mark := func(label string) []ui.Span {
		if label == "" {
			return nil
		}
		return []ui.Span{ui.Mono(label, ui.Purple)}
	}
	tie, dot := map[bool]string{true: glue}, map[bool]string{true: "·"}
	text = expr.Plain(text)
	return mark(tie[join.Before()] + dot[strings.HasPrefix(text, " ")]),
		mark(dot[strings.HasSuffix(text, " ")] + tie[join.After()])
}

// joinBar is a row's piece of the bar that ties the rows of one joined line together.
type joinBar struct {
	isShown, isFirst, isLast bool
	depth                    int
}

// tieRows gives the bar to the rows of one joined line.
func tieRows(rows []outlineRow, depth int) {
	for i := range rows {
		rows[i].bar = joinBar{isShown: true, isFirst: i == 0, isLast: i == len(rows)-1, depth: depth}
	}
}

func (b joinBar) draw(p ui.Pen, page page, height float32) {
	const inset, gap = rowPadding + 4, 6
	if !b.isShown {
		return
	}
	var top float32
	if b.isFirst {
		top = inset
	}
	if b.isLast {
		height -= inset
	}
	_, column := page.column(p, b.depth)
	p.Fill(paint.Box(page.left+page.gutter+column.indent-gap, top, 2, height-top), ui.Purple(p.Palette))
}

// wholeLine shows how the line reads that a step is a part of.
func (s *Script) wholeLine(step *content.Step) ui.Row {
	if step.Join == content.JoinNone || step.Parent != nil && step.Parent.Verb == content.VerbVary {
		return ui.Gap(0)
	}
	for _, run := range content.Runs(listOf(s.sequence, positionAfter(step))) {
		if len(run) > 1 && slices.Contains(run, step) {
			whole := ui.Text(content.Sketch(run)).WithFont(ui.Hint)
			return ui.Line{Lead: []ui.Span{ui.Note("Reads")}, Spans: []ui.Span{whole}, Pad: 2}
		}
	}
	return ui.Gap(0)
}
