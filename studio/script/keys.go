package script

import (
	"math"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// press gets the keys of the cursor's field before the field does.
func (s *Script) press(key ui.Key) bool {
	c := s.cursor
	if key.Name == fyne.KeyEscape && c.isCommand() {
		c.drop()
		return true
	}
	if c.menu.Press(key) {
		return true
	}
	isAtStart, isAtEnd := c.field.IsAtStart(), c.field.IsAtEnd()
	switch {
	case key == ui.Bare(fyne.KeyBackspace) && isAtStart:
		s.backspace()
	case key == ui.Bare(fyne.KeyDelete) && isAtEnd && c.joinOf().After():
		s.unjoin(c.step, content.JoinAfter)
	case key == ui.Bare(fyne.KeyDelete) && isAtEnd && c.part == argument:
		s.deleteForwards()
	case key == ui.Bare(fyne.KeyLeft) && isAtStart && c.part == argument:
		s.crossRow(-1)
	case key == ui.Bare(fyne.KeyRight) && isAtEnd && c.part == argument:
		s.crossRow(1)
	case key == selectAllKey && c.field.IsAllSelected() && c.part == argument:
		s.selectAll()
	case key == ui.With(ui.Shift, fyne.KeyReturn) && c.part.syntax(c.verb) <= complete.Line:
		c.field.Type("\n")
	case key.Name == fyne.KeyEscape && c.fault != nil:
		s.bench.Discard(c)
	default:
		return key.Name != fyne.KeyUp && key.Name != fyne.KeyDown && s.pressOnRow(key)
	}
	return true
}

// pressOnBareRow gets the keys that no field has used.
func (s *Script) pressOnBareRow(key ui.Key) bool {
	switch c := s.cursor; {
	case s.sequence == nil:
		return false
	case s.selection != nil:
		return s.pressOnSelection(key)
	case c == nil && s.Editing() != nil: // the synopsis or a comment has the keys
		return false
	case key == ui.Bare(fyne.KeyUp):
		s.moveCursor(-1)
	case key == ui.Bare(fyne.KeyDown):
		s.moveCursor(1)
	case c == nil:
		if key == ui.Bare(fyne.KeyReturn) {
			s.Write()
		}
		return key == ui.Bare(fyne.KeyReturn) || s.pressOnSteps(key)
	case key == ui.With(ui.Shift, fyne.KeyUp):
		s.selectFromCursor(-1)
	case key == ui.With(ui.Shift, fyne.KeyDown):
		s.selectFromCursor(1)
	case c.field == nil && key == ui.Bare(fyne.KeyLeft):
		s.crossRow(-1)
	case c.field == nil && key == ui.Bare(fyne.KeyRight):
		s.crossRow(1)
	case c.field == nil && (key.Name == fyne.KeyBackspace || key.Name == fyne.KeyDelete):
		s.backspace()
	default:
		return c.field == nil && s.pressOnRow(key) || s.pressOnSteps(key)
	}
	return true
}

func (s *Script) pressOnRow(key ui.Key) bool {
	switch c := s.cursor; key {
	case ui.Bare(fyne.KeyReturn):
		s.enter()
	case ui.Bare(fyne.KeyTab), ui.With(ui.Shift, fyne.KeyTab):
		s.nest(key.Mod == 0)
	case ui.With(ui.Ctrl, fyne.KeyHome):
		s.goToEdge(s.items[0], 0)
	case ui.With(ui.Ctrl, fyne.KeyEnd):
		s.goToEdge(s.items[len(s.items)-1], math.MaxInt)
	case ui.With(ui.Ctrl|ui.Shift, fyne.KeyHome), ui.With(ui.Ctrl|ui.Shift, fyne.KeyEnd):
		way := map[fyne.KeyName]int{fyne.KeyHome: -1, fyne.KeyEnd: 1}[key.Name]
		if from := s.stepNear(s.cursorIndex(), way); from != nil {
			s.selectToEdge(from, way)
		}
	case ui.Bare(fyne.KeyEscape):
		if c.part != argument {
			s.finishPart()
		} else if s.leave() {
			s.setCursor(nil)
			s.OnDone()
		}
	default:
		return false
	}
	return true
}

// pressOnSteps handles the keys that act on whole steps, once no field has used them.
func (s *Script) pressOnSteps(key ui.Key) bool {
	switch key {
	case selectAllKey:
		s.selectAll()
	case copyKey:
		s.onStep(s.copySteps)()
	case cutKey:
		if s.cursor == nil || s.cursor.field == nil { // in text it is a slip, with nothing selected
			s.onStep(s.cutSteps)()
		}
	case pasteKey:
		s.pasteWithoutField()
	case duplicateKey:
		s.onStep(s.duplicate)()
	default:
		return false
	}
	return true
}

// typeOnBareRow opens a row for a character that is typed where there is no field. It replaces a selection.
func (s *Script) typeOnBareRow(r rune) {
	switch {
	case s.selection != nil && r == '/':
		s.pickStepCommand()
	case s.selection != nil:
		count, group := countSteps(s.selection.steps()), s.bench.NewGroup()
		if s.deleteSelection(group) {
			s.cursor.group = group
			s.bench.ShowMessage("What you type has replaced " + count + ". " + workbench.UndoHint)
		}
	case r == ' ': // it starts no line
		return
	case s.cursor == nil:
		s.Write()
	default:
		s.enter()
	}
	if s.cursor != nil && s.cursor.field != nil {
		s.TypedRune(r)
	}
}

// moveCursor moves the cursor to the row above or below.
func (s *Script) moveCursor(way int) {
	if !s.moveOn() {
		return
	}
	left := s.cursor
	switch i := s.cursorIndex() + way; {
	case i < 0 && s.cursor != nil && s.cursor.step != nil:
		s.open(position{})
	case i >= 0 && i < len(s.items):
		s.goTo(s.items[i])
		s.keepColumn(left, way)
	}
}

// keepColumn puts the caret under or over where it was in the row that it has left. From the end, it stays at the end.
func (s *Script) keepColumn(left *cursor, way int) {
	c := s.cursor
	if left == nil || left.field == nil || left.field.IsAtEnd() || c == nil || c == left || c.field == nil {
		return
	}
	s.Labels() // lays the row out
	at := paint.Pt(left.field.CaretPoint().X, 0)
	if way < 0 {
		at.Y = c.field.CaretPoint().Y
	}
	c.field.MoveTo(c.field.OffsetAt(at), false)
}

// crossRow takes the caret to the end of the row above, or the start of the one below.
func (s *Script) crossRow(way int) {
	if i := s.cursorIndex() + way; i >= 0 && i < len(s.items) {
		s.goToEdge(s.items[i], max(-way, 0)*math.MaxInt)
	}
}

// goToEdge goes to a row, with the caret as near to an offset as its text allows.
func (s *Script) goToEdge(it outlineRow, offset int) {
	if it.step == nil || it.isElse {
		s.goTo(it)
	} else {
		s.editAt(it.step, offset)
	}
}

func (s *Script) goTo(it outlineRow) {
	switch {
	case it.isElse:
		s.standOnElse(it.step)
	case it.step != nil:
		s.edit(it.step, argument)
	case it.isEnd:
		s.open(endOf(position{}, s.sequence.Steps))
	}
}

// enter finishes the row, and opens the next one where the writer most likely goes on.
func (s *Script) enter() {
	if s.cursor.isNewSet() && s.cursor.text() == "return" {
		s.returnInstead()
		if s.cursor == nil {
			return
		}
	}
	s.dropBrackets()
	c := s.cursor
	if c.isCommand() {
		s.takeCommand()
		return
	}
	if c.step == nil && c.isBlank() {
		s.enterOnNothing()
		return
	}
	wasSaved := s.leave()
	if !wasSaved && !s.setAside() || c.step == nil || wasSaved && s.split("") {
		return
	}
	step := c.step
	switch required, isMissing := firstMissing(step); {
	case c.part != argument:
		s.finishPart()
	case c.isElse:
		s.open(position{parent: step, inElse: true})
	case isMissing:
		s.edit(step, required)
		s.complete()
	case step.Verb.Body() != nil:
		s.open(position{parent: step})
	default:
		s.openAfter(step)
	}
}

// openAfter opens a row after the cursor's step, or above it if it is a final jump. After a jump that has just
// been typed the writer goes on: outside what it is nested in or, at the top level, below it, where it may yet get
// a rule.
func (s *Script) openAfter(step *content.Step) {
	at := positionAfter(step)
	switch outside, nested := at.outside(); {
	case !step.Leaves() || at.next(s.sequence) != nil || nested && step.Parent.Verb.Shape() == content.ShapeVariants:
	case !s.cursor.wasNew:
		at = positionBefore(step)
	case nested:
		at = outside
	}
	s.open(at)
}

// enterOnNothing takes an empty row one level out, as in an outliner.
func (s *Script) enterOnNothing() {
	c := s.cursor
	if outside, nested := c.at.outside(); nested && (c.isEmptyRow() || c.at.isAmongOptions()) {
		s.open(outside)
		s.cursor.hasLeftChoice = outside.after.Verb == content.VerbChoose
	} else {
		s.open(c.at)
	}
}

func (s *Script) finishPart() {
	c := s.cursor
	if !s.leave() || c.step == nil {
		return
	}
	switch {
	case c.part.isTarget(c.verb) && c.text() != "" && c.verb.IsInMenu():
		if next := positionAfter(c.step).next(s.sequence); next != nil {
			s.edit(next, argument)
		} else {
			s.open(positionAfter(c.step.Parent))
		}
	case c.part.isTarget(c.verb) && c.text() != "":
		s.open(positionAfter(c.step))
	case c.resume != nil:
		s.open(*c.resume)
	default:
		s.edit(c.step, argument)
	}
}

// backspace takes away what stands before the text:
// glue, the speaker, the verb of a new row, the end of the line above, or a row that is empty.
func (s *Script) backspace() {
	switch c := s.cursor; {
	case c.joinOf().Before():
		s.unjoin(c.step, content.JoinBefore)
	case c.part == argument && c.step != nil && c.step.Who != nil:
		s.bench.Apply(edit.SetSpeaker([]*content.Step{c.step}, ""))
	case c.part == argument && c.speaker != "":
		c.speaker, c.note = "", ""
		s.bench.Typing(c)
	case c.text() != "":
		s.join()
	case c.part != argument:
		s.finishPart()
	case c.step == nil && !c.isEmptyRow() && (!c.at.isAmongOptions() || c.verb != content.VerbOption):
		s.open(c.at)
	case c.step == nil:
		s.moveCursor(-1)
	case c.isElse && len(c.step.Else.Steps) == 0, !c.isElse && len(c.step.Steps) == 0 && c.step.Else == nil:
		s.delete()
	default:
		s.bench.ShowMessage("It has steps inside it. " + deleteKey.String() + " deletes it with them.")
	}
}

// delete removes the selection, or else removes the cursor's step and goes to the row above.
func (s *Script) delete() {
	if s.selection != nil {
		s.deleteSelection("")
		return
	}
	c := s.cursor
	s.bench.Flush()
	group := ""
	if c.text() == "" { // emptying a row and removing it are one step to undo
		group = c.group
	}
	if !s.bench.Discard(c) {
		c.drop()
	}
	if c.step == nil {
		return
	}
	above, op := s.items[max(s.cursorIndex()-1, 0)], edit.Delete(c.step)
	if parent := c.step.Parent; c.isElse {
		op = edit.Update(c.step, edit.Field{Name: "else"})
	} else if c.verb.IsInMenu() && len(parent.Steps) == 1 {
		above, op = s.items[max(s.cursorIndex()-2, 0)], edit.Delete(parent)
	}
	if s.bench.Make(workbench.Edit{Op: op, Group: group, Done: func(content.Place) { s.dropCursor() }}) {
		if len(c.step.Comments) > 0 && !c.isElse {
			s.bench.ShowMessage("Its comments have gone with it. " + workbench.UndoHint)
		}
		s.goTo(above)
		if s.cursor == nil {
			s.open(position{})
		}
	}
}
