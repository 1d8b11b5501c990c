package script

import (
	"slices"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// remarks shows a step's problems and their fixes, where the cursor is not.
func (s *Script) remarks(step *content.Step) (rows ui.Stack) {
	for _, problem := range s.bench.ProblemsOf(step) {
		rows = append(rows, inspect.ProblemNote(problem))
	}
	if rows == nil {
		return nil
	}
	return append(rows, s.fixButtons(step))
}

// withRemarks puts hints, problems and completions under the cursor's row.
// They get the room that the row's problems had when the cursor came, so that no other row moves.
func (s *Script) withRemarks(c *cursor, row ui.Row) ui.Row {
	return ui.Popover{Anchor: row, Room: c.room, Remarks: s.cursorRemarks(c), Close: func() {
		c.menu.Close()
		c.remarksHidden = true
		s.Repaint()
	}}
}

func (s *Script) cursorRemarks(c *cursor) (rows ui.Stack) {
	if c.remarksHidden {
		return nil
	}
	if c.fault != nil {
		rows = append(rows,
			ui.Paragraph(ui.Note("Not saved. "+ui.Sentence(c.fault)+" Escape drops it.").WithColor(ui.Red)))
	}
	if c.replaced != "" && c.replaced != c.text() {
		rows = append(rows, ui.Paragraph(ui.Note("In place of “"+c.replaced+"”")))
	}
	syntax := c.part.syntax(c.verb)
	isChecked := s.Focused() && (c.typed || c.part != argument) &&
		slices.Contains([]complete.Syntax{complete.Rule, complete.Check, complete.Assignment, complete.Value}, syntax)
	if s.Focused() && c.field != nil && c.typed {
		rows = append(rows, form.Help(c.field, syntax))
	}
	if isChecked {
		rows = append(rows, form.Check(s.bench, s.sequence, c.whole(), syntax))
	}
	if s.Focused() && c.step != nil && !c.isElse {
		rows = append(rows, s.signatureRow(c), s.wholeLine(c.step))
	}
	if s.Focused() && c.menu.IsOpen() {
		return append(rows, &c.menu)
	}
	if c.isDirty() || c.isElse {
		return rows
	}
	if c.step != nil {
		for _, problem := range s.bench.ProblemsOf(c.step) {
			if !isChecked || problem.Severity != content.Error { // the check has said that already
				rows = append(rows, inspect.ProblemNote(problem))
			}
		}
	}
	// A step above that has a problem shows its own fixes.
	if owner := s.owner(); owner != nil && (owner == c.step || len(s.bench.ProblemsOf(owner)) == 0) {
		rows = append(rows, s.fixButtons(owner))
	}
	return rows
}

// fixButtons offers a step's fixes. The one that the key applies comes first, level with the key's name.
func (s *Script) fixButtons(step *content.Step) ui.Row {
	const keyWidth = 76 // kept free on every row, so that the buttons wrap the same wherever the name is
	fixes := s.fixesOf(step)
	if len(fixes) == 0 {
		return ui.Gap(0)
	}
	line := ui.Line{Right: []ui.Span{ui.Note("").Column(keyWidth)}}
	for _, fix := range fixes {
		button := ui.Button(fix.Label, func() { s.applyFix(fix) })
		if fix.Deletes {
			button.Color = ui.Red
		}
		line.Spans = append(line.Spans, button)
	}
	if keyed, _ := s.keyedFix(); keyed == step {
		line.Right[0].Text = fixKey.String()
	}
	return line
}
