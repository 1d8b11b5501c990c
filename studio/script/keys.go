package script

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// The keys that the menus also name. None is a punctuation mark, which many layouts have only with Shift.
var (
	addKey    = ui.With(ui.Ctrl, fyne.KeyReturn)
	fixKey    = ui.With(ui.Alt, fyne.KeyReturn)
	deleteKey = ui.With(ui.Ctrl|ui.Shift, fyne.KeyK)
)

// Commands gives what the menus offer of the step at the cursor.
func (s *Script) Commands() []ui.Command {
	fix := ui.Command{Menu: "Step", Name: "Apply the first fix", Key: fixKey, Run: s.applyKeyedFix}
	return slices.Insert(s.stepCommands(), 1, fix)
}

func (s *Script) stepCommands() []ui.Command {
	command := func(name string, key ui.Key, run func()) ui.Command {
		return ui.Command{Menu: "Step", Name: name, Key: key, Run: s.onStep(run)}
	}
	return []ui.Command{
		command("Add to this step…", addKey, s.pickAddition),
		command("Move the step up", ui.With(ui.Alt, fyne.KeyUp), func() { s.shift(true) }).WithSeparator(),
		command("Move the step down", ui.With(ui.Alt, fyne.KeyDown), func() { s.shift(false) }),
		command("Nest the step (Tab)", ui.Key{}, func() { s.nest(true) }),
		command("Unnest the step (Shift+Tab)", ui.Key{}, func() { s.nest(false) }),
		command("Delete the step", deleteKey, s.delete).WithSeparator(),
	}
}

// onStep gives an action that needs the cursor on a step.
func (s *Script) onStep(run func()) func() {
	return func() {
		s.leave()
		if s.Step() == nil || !s.IsInView() {
			s.bench.ShowMessage("Put the caret on a step of the script first.")
			return
		}
		run()
	}
}

// menuOf puts the cursor on a row that was right-clicked, and gives the commands of its step.
// It gives none if the cursor cannot leave another row.
func (s *Script) menuOf(it outlineRow) []ui.Command {
	isThere := func() bool {
		if c := s.cursor; c != nil && it.step != nil {
			return c.step != nil && c.step == s.locate(it.step) && c.isElse == it.isElse
		}
		return s.isCursor(it)
	}
	if !isThere() {
		s.goTo(it)
	}
	if !isThere() {
		return nil
	}
	s.ClickedRowIsNow(1 + s.cursorIndex())
	if s.Step() == nil && s.cursor.text() == "" {
		return nil
	}
	commands := s.stepCommands()
	commands[0].Separator = true
	return commands
}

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
	_, selectionEnd := c.field.Selection()
	switch {
	case key == ui.Bare(fyne.KeyBackspace) && selectionEnd == 0:
		s.backspace()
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
	case key == ui.Bare(fyne.KeyUp):
		s.moveCursor(-1)
	case key == ui.Bare(fyne.KeyDown):
		s.moveCursor(1)
	case c == nil:
		if key == ui.Bare(fyne.KeyReturn) {
			s.Write()
		}
		return key == ui.Bare(fyne.KeyReturn)
	case c.field == nil && (key.Name == fyne.KeyBackspace || key.Name == fyne.KeyDelete):
		s.backspace()
	case c.field == nil && key == ui.With(ui.Ctrl, fyne.KeyV):
		s.enter()
		s.Press(key)
	default:
		return c.field == nil && s.pressOnRow(key)
	}
	return true
}

func (s *Script) pressOnRow(key ui.Key) bool {
	switch c := s.cursor; key {
	case ui.Bare(fyne.KeyReturn):
		s.enter()
	case ui.Bare(fyne.KeyTab), ui.With(ui.Shift, fyne.KeyTab):
		s.nest(key.Mod == 0)
	case ui.Bare(fyne.KeyEscape):
		if c.part != argument {
			s.finishPart()
		} else if s.leave() {
			s.setCursor(nil)
		}
	default:
		return false
	}
	return true
}

// typeOnBareRow opens a row for a character that is typed where there is no field.
func (s *Script) typeOnBareRow(r rune) {
	if s.cursor == nil {
		s.Write()
	} else {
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
	switch i := s.cursorIndex() + way; {
	case i < 0 && s.cursor != nil && s.cursor.step != nil:
		s.open(position{})
	case i >= 0 && i < len(s.items):
		s.goTo(s.items[i])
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
	c := s.cursor
	if c.isCommand() {
		s.takeCommand()
		return
	}
	if c.step == nil && c.text() == "" {
		s.enterOnNothing()
		return
	}
	wasSaved := s.leave()
	if !wasSaved && !s.setAside() || c.step == nil || wasSaved && s.split() {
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
	case c.part.isTarget(c.verb) && c.text() != "" && c.verb == content.VerbOption:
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
// the speaker, the verb of a new row, the end of the line above, or a row that is empty.
func (s *Script) backspace() {
	switch c := s.cursor; {
	case c.part == argument && c.speaker != "":
		c.speaker = ""
		s.bench.Typing(c)
	case c.text() != "":
		s.join()
	case c.part != argument:
		s.finishPart()
	case c.step == nil && !c.isEmptyRow() && !c.at.isAmongOptions():
		s.open(c.at)
	case c.step == nil:
		s.moveCursor(-1)
	case c.isElse && len(c.step.Else.Steps) == 0, !c.isElse && len(c.step.Steps) == 0 && c.step.Else == nil:
		s.delete()
	default:
		s.bench.ShowMessage("It has steps inside it. " + deleteKey.String() + " deletes it with them.")
	}
}

// delete removes the cursor's step, and goes to the row above.
func (s *Script) delete() {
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
	} else if c.verb == content.VerbOption && len(parent.Steps) == 1 {
		above, op = s.items[max(s.cursorIndex()-2, 0)], edit.Delete(parent)
	}
	if s.bench.Make(workbench.Edit{Op: op, Group: group, Done: func(content.Place) { s.dropCursor() }}) {
		s.goTo(above)
		if s.cursor == nil {
			s.open(position{})
		}
	}
}

// move moves the cursor's step, and the cursor with it.
func (s *Script) move(to position) {
	c := s.cursor
	s.bench.Make(workbench.Edit{Op: edit.Move(c.step, to.inSequence(s.sequence.Name)), Done: func(place content.Place) {
		if moved := s.stepAt(place, false); moved != nil {
			c.step, c.group = moved, s.bench.NewGroup()
		}
	}})
	s.revealCursor()
}

// shift swaps the step with its neighbour. At the edge of what it is nested in, it steps out.
func (s *Script) shift(up bool) {
	step := s.cursor.step
	before, after := positionBefore(step), positionAfter(step)
	switch outside, nested := after.outside(); {
	case up && before.after != nil:
		s.move(positionBefore(before.after))
	case !up && after.next(s.sequence) != nil:
		s.move(positionAfter(after.next(s.sequence)))
	case !nested || step.Verb == content.VerbOption:
	case up:
		s.move(positionBefore(outside.after))
	default:
		s.move(outside)
	}
}

// nest moves the row into the step above it, or out of the one that it is in.
func (s *Script) nest(inwards bool) {
	c := s.cursor
	if !s.leave() || c.isElse || c.verb == content.VerbOption && c.step != nil {
		return
	}
	at := c.at
	if c.step != nil {
		at = positionBefore(c.step)
	}
	to, can := at.outside()
	if inwards {
		to, can = endInside(at.after)
	}
	switch {
	case !can && inwards:
		s.bench.ShowMessage("A step nests under the option, if or vary just above it.")
	case !can:
	case c.step != nil:
		s.move(to)
	default:
		s.open(to)
	}
}
