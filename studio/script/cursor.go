package script

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"time"
	"weak"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// cursor is the row that has the keys: a part of a step, or a new row that becomes a step once it has text.
type cursor struct {
	script *Script
	step   *content.Step // nil for a new row
	isElse bool
	at     position // where a new row is
	part   part
	// verb and speaker are those of the step, or of the one that a new row will be.
	verb    content.Verb
	speaker string
	// field is nil on a row with no text of its own, such as a choose.
	field *ui.Field
	// saved is what the project has of the row.
	saved rowText
	fault error
	group string
	menu  form.Completer
	// resume is the empty row to go back to after this part, if it was opened from one.
	resume *position
	// wasNew says that the row had no step when the cursor came to it.
	wasNew bool
	// hasLeftChoice says that Enter has just led out of the choice above, so an option here is not meant for that.
	hasLeftChoice bool
	// goesOnTyping says that a space, and not Enter, has taken a step from the list under a slash.
	goesOnTyping bool
	// written is the content that the row's own last edit made.
	written weak.Pointer[content.Project]
	// template is the step whose other fields a new row gets, since that is where its text was typed.
	template *content.Step
	// note is a parenthetical that was typed with the speaker, until it is saved.
	note string
	// existing is the part's text that what is typed is added to, and replaced the one that it takes the place of.
	existing, replaced string

	// room is what stood under the row when the cursor came, and hasChip says that its part showed as a chip then.
	room    ui.Stack
	hasChip bool
	// typed says that the text has been changed, and remarksHidden that the remarks were clicked away since.
	typed, remarksHidden bool
	typedAt              time.Time
}

var errChangedElsewhere = errors.New("this step has just been changed elsewhere")

const (
	errRemoved workbench.FieldConflictError = "another program has removed this step. " +
		"Enter, or typing on, puts it back"
	errReworded workbench.FieldConflictError = "another program has reworded this step, as shown above. " +
		"Enter, or typing on, keeps yours too"
)

type rowText struct{ speaker, text string }

// String gives it as it is typed.
func (w rowText) String() string { return strings.TrimPrefix(w.speaker+": "+w.text, ": ") }

func (c *cursor) rowText() rowText { return rowText{c.speaker, c.text()} }

func (c *cursor) rowTextOf(step *content.Step) rowText {
	if c.hasLostSpeaker(step) && c.part == argument {
		return rowText{c.speaker, step.Source.Get(c.speaker).Text}
	}
	return rowText{speakerOf(step), c.part.read(step)}
}

// hasLostSpeaker reports whether a step is the row's line, broken because its character is no longer declared.
func (c *cursor) hasLostSpeaker(step *content.Step) bool {
	return step.Verb == content.VerbNone && c.speaker != "" && step.Source.Get(c.speaker) != nil
}

func (c *cursor) text() string {
	if c.field == nil {
		return ""
	}
	return c.field.Text()
}

func (c *cursor) isBlank() bool { return strings.TrimSpace(c.text()) == "" }

func (c *cursor) isDirty() bool { return c.rowText() != c.saved }

// isEmptyRow reports whether the row is a new line with no speaker, where * and / have their meaning.
func (c *cursor) isEmptyRow() bool {
	return c.step == nil && c.verb == content.VerbSay && c.speaker == ""
}

// takesCommands reports whether a slash lists steps in the row. In a new option, it lists what else a choice can have.
func (c *cursor) takesCommands() bool {
	return c.isEmptyRow() || c.step == nil && c.verb == content.VerbOption
}

// isCommand reports whether a new row's text is on its way to being something else, and so is not a line yet.
func (c *cursor) isCommand() bool {
	text := c.text()
	return c.isEmptyRow() && (text == "*" || text == "-") || c.takesCommands() && len(c.commands()) > 0
}

// commands gives the steps that the row's text, from its slash on, may be the start of.
func (c *cursor) commands() (near []ui.Item) {
	if word, is := strings.CutPrefix(c.text(), "/"); is {
		near, _ = ui.Matching(strings.TrimSuffix(word, " "), c.script.stepItems(c))
	}
	return near
}

// revertToNewRow makes a plain line a new row again once it has no words, so that what is typed next
// means the same whether or not the first letters have been saved in the meantime.
func (c *cursor) revertToNewRow() {
	s, text := c.script, c.text()
	isCommand := c.speaker == "" &&
		(slices.Contains(rowMarks, text) || (c.wasNew || text == "/") && len(c.commands()) > 0)
	if c.verb != content.VerbSay || c.part != argument || !isCommand && (text != "" || !c.wasNew) {
		return
	}
	s.bench.FinishEdit()
	if c.step == nil || len(c.step.Source.Items) > 2 {
		return
	}
	at := positionBefore(c.step)
	s.bench.StopTyping(c)
	s.bench.Make(workbench.Edit{Op: edit.Delete(c.step), Group: c.group, Failed: c.fail, Done: func(content.Place) {
		c.step, c.template, c.at, c.saved, c.wasNew = nil, nil, at, rowText{}, true
	}})
}

// optionInk tells what the player picks from the lines under it.
func optionInk(p *paint.Palette) color.NRGBA { return paint.Mix(p.Text, p.Blue, 0.5) }

func (c *cursor) makeField(text string) {
	c.field = ui.NewField("", c.part.placeholder(c.verb))
	c.field.SetText(text)
	switch syntax := c.part.syntax(c.verb); {
	case c.part == note:
		c.field.Font = ui.Hint
	case c.part == argument && syntax == complete.Line:
		c.field.Font, c.field.Marks, c.field.Misspelt = ui.Prose, true, c.script.bench.Spelling.Misspelt
		if c.verb == content.VerbOption {
			c.field.Color = optionInk
		}
	default:
		c.field.Font = paint.Mono.At(13)
	}
	c.field.OnChange, c.field.OnKey, c.field.OnPaste = c.changed, c.script.press, c.script.paste
}

func (c *cursor) changed() {
	s := c.script
	c.fault, c.typed, c.remarksHidden, c.typedAt = nil, true, false, time.Now()
	c.revertToNewRow()
	if s.shorthand() {
		return
	}
	s.complete()
	s.bench.Typing(c)
	s.revealCursor()
}

// Typed is part of [bench.TextInput].
func (c *cursor) Typed() workbench.Edit {
	s, now := c.script, c.rowText()
	c.fault = nil
	if !c.isDirty() || c.isCommand() || c.step == nil && c.isBlank() {
		return workbench.Edit{}
	}
	var more []edit.Field
	if c.note != "" {
		more = append(more, form.Optional(string(note), c.note))
	}
	done := func(content.Place) { c.saved, c.written, c.note = now, weak.Make(s.bench.Content()), "" }
	e := workbench.Edit{Group: c.group, Failed: c.fail, Done: done}
	switch {
	case c.step == nil:
		value := newStep(c.verb, now.speaker, now.text, more...)
		needsChoose := c.verb.IsInMenu() && !c.at.isAmongOptions()
		if c.template != nil {
			key, typed := keyOf(c.verb, now.speaker), argumentValue(c.verb, now.text)
			value = edit.Reworded(s.bench.Content(), c.template, key, typed)
		}
		if needsChoose {
			value = stepWithBody(content.VerbChoose, value)
		}
		e.Op, e.Done = edit.Insert(c.at.inSequence(s.sequence.Name), value), func(place content.Place) {
			done(place)
			c.step = s.stepAt(place, needsChoose)
			if c.step == nil {
				c.saved = rowText{} // it has gone again already, so it is still to be saved
			}
		}
	case c.part != argument:
		e.Op, c.fault = c.part.write(c.step, c.whole(), s.paramsOf(c.step))
	case c.verb == content.VerbOption:
		e.Op = edit.Update(c.step, edit.Field{Name: "text", Value: edit.Text(now.text)})
	default:
		e.Op = edit.SetVerb(c.step, keyOf(c.verb, now.speaker), argumentValue(c.verb, now.text), more...)
	}
	if c.step != nil && e.Op != nil {
		e.Op = c.unlessChanged(e.Op)
	}
	s.Repaint()
	return e
}

// unlessChanged refuses an edit that would write over words that the row has not shown yet.
func (c *cursor) unlessChanged(op edit.Op) edit.Op {
	step, row := c.step, cursor{part: c.part, speaker: c.saved.speaker}
	return func(project *content.Project) (edit.Change, error) {
		if now := edit.Locate(project, step); now != nil && row.rowTextOf(now).text != row.rowTextOf(step).text {
			return edit.Change{}, errChangedElsewhere
		}
		return op(project)
	}
}

// Refused is part of [bench.BufferedInput].
func (c *cursor) Refused() string {
	if c.fault == nil || c.script.cursor != c {
		return ""
	}
	return c.rowText().String()
}

// Discard is part of [bench.BufferedInput].
func (c *cursor) Discard() bool {
	unsaved := c.script.cursor == c && c.isDirty()
	if unsaved {
		c.drop()
		c.script.Repaint()
	}
	return unsaved
}

func (c *cursor) fail(err error) {
	c.fault = err
	c.script.Repaint()
}

// stepAt gives the step that an edit has made or moved, or the first option of a new choose.
func (s *Script) stepAt(place content.Place, itsOption bool) *content.Step {
	step := edit.StepAt(s.bench.Content(), place)
	if step != nil && itsOption && step.Verb == content.VerbChoose && len(step.Steps) > 0 {
		return step.Steps[0]
	}
	return step
}

// leave saves the cursor's row. It reports false if the row has text that cannot be saved, and so must stay.
func (s *Script) leave() bool {
	c := s.cursor
	if c == nil {
		return true
	}
	c.menu.Close()
	if c.isDirty() {
		s.bench.Typing(c)
	}
	s.bench.Flush()
	if c.fault != nil || c.isDirty() && !c.isBlank() && !c.isCommand() {
		c.remarksHidden = false
		s.revealCursor()
		return false
	}
	return true
}

func (s *Script) setCursor(c *cursor) {
	if old := s.cursor; old != nil && old.replaced != "" && old.saved.text != old.replaced && old.saved.text != "" {
		s.bench.ShowMessage("“" + old.saved.text + "” has taken the place of “" + old.replaced + "”. " +
			workbench.UndoHint)
	}
	s.dropCursor()
	if s.selection != nil {
		defer s.bench.StatusChanged.Send()
	}
	s.cursor, s.selection, s.comments.goBack = c, nil, nil
	if c != nil && c.field != nil {
		s.Edit(c.field)
	} else {
		s.Edit(nil)
	}
	s.reoutline()
	s.revealCursor()
}

// dropCursor leaves no cursor. The workbench lets go of the old one, whose steps keep their project in memory.
func (s *Script) dropCursor() {
	if s.cursor != nil {
		s.bench.Forget(s.cursor)
	}
	s.cursor = nil
}

// edit puts the cursor on a part of a step.
func (s *Script) edit(step *content.Step, p part) bool {
	if !s.moveOn() {
		return false
	}
	step = s.bench.Current(step)
	if step == nil {
		return false
	}
	c := &cursor{
		script: s, step: step, part: p, verb: step.Verb, speaker: speakerOf(step), group: s.bench.NewGroup(),
		isElse: p == elseTarget,
	}
	if p != argument || hasText(step) {
		c.makeField(p.read(step))
	}
	c.saved, c.hasChip = c.rowText(), c.text() != ""
	if !c.isElse {
		c.room = s.remarks(step)
	}
	s.setCursor(c)
	return true
}

// editResult puts the caret in the result of a return, which may have none yet.
func (s *Script) editResult(step *content.Step) {
	if s.edit(step, argument) && s.cursor.field == nil {
		s.cursor.makeField("")
		s.setCursor(s.cursor)
	}
}

// editAt puts the caret at an offset in a step's argument.
func (s *Script) editAt(step *content.Step, offset int) {
	if s.edit(step, argument) && s.cursor.field != nil {
		s.cursor.field.MoveTo(offset, false)
	}
}

// standOnElse puts the cursor on the else of an if.
func (s *Script) standOnElse(step *content.Step) {
	if !s.moveOn() {
		return
	}
	step = s.bench.Current(step)
	if step != nil && step.Else != nil {
		s.setCursor(&cursor{script: s, step: step, isElse: true, verb: step.Verb})
	}
}

// open puts the cursor on a new row. Among options that is an option, and elsewhere a line.
func (s *Script) open(at position) {
	verb := content.VerbSay
	if at.isAmongOptions() {
		verb = content.VerbOption
	}
	s.openAs(at, verb)
}

func (s *Script) openAs(at position, verb content.Verb) {
	if !s.moveOn() {
		return
	}
	c := &cursor{script: s, at: s.findPosition(at), verb: verb, group: s.bench.NewGroup(), wasNew: true}
	c.makeField("")
	s.setCursor(c)
	if verb != content.VerbSay {
		s.complete()
	}
}

// drop forgets what the cursor's row has that is not saved, since that has served as a command.
func (c *cursor) drop() {
	c.menu.Close()
	if c.field != nil {
		c.field.SetText(c.saved.text)
	}
	c.speaker, c.note, c.fault, c.template = c.saved.speaker, "", nil, nil
}

// hasWritten reports whether the row has made an edit, though that version may be gone by now.
func (c *cursor) hasWritten() bool { return c.written != weak.Pointer[content.Project]{} }
