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
	mark := func(label string) []ui.Span { return []ui.Span{ui.Mono(label, ui.Purple)} }
	dot := map[bool]string{true: "·"}
	text = expr.Plain(text)
	if join.Before() {
		before = mark(glue + dot[strings.HasPrefix(text, " ")])
	}
	if join.After() {
		after = mark(dot[strings.HasSuffix(text, " ")] + glue)
	}
	return before, after
}

// continues reports whether a line is one with the step just above it.
func continues(upper, lower *content.Step) bool {
	return upper != nil && lower != nil && (upper.Join.After() || lower.Join.Before()) &&
		(lower.Parent == nil || lower.Parent.Verb != content.VerbVary)
}

// drawJoinBar ties the rows of a joined line together, with a bar at the left of their text.
func (s *Script) drawJoinBar(p ui.Pen, it outlineRow, left, height float32) {
	const inset = rowPadding + 4
	if it.step == nil || it.isElse || it.index >= len(s.items) {
		return
	}
	top, bottom := float32(inset), height-inset
	if it.index > 0 && isSibling(s.items[it.index-1], it) && continues(s.items[it.index-1].step, it.step) {
		top = 0
	}
	below := s.items[it.index+1:]
	if len(below) > 0 && isSibling(below[0], it) && continues(it.step, below[0].step) {
		bottom = height
	}
	if top == 0 || bottom == height {
		p.Fill(paint.Box(left-5, top, 2, bottom-top), ui.Purple(p.Palette))
	}
}

func isSibling(a, b outlineRow) bool { return a.depth == b.depth && !a.isElse && !b.isElse }

// wholeLine shows how the line reads that a step is a part of.
func (s *Script) wholeLine(step *content.Step) ui.Row {
	if step.Join == content.JoinNone {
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
