// Package script shows a sequence as a screenplay, and edits it from the keys.
package script

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/review"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/versions"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Script is the pane.
type Script struct {
	*ui.ListView
	// OnNew gets the wish for a first sequence.
	OnNew func()
	// OnPlay gets the wish to play from the sequence.
	OnPlay func()
	// OnDone is called when Escape has put the caret away.
	OnDone func()
	// IsInView reports whether the pane is on screen, since a menu's command must not change what is hidden.
	IsInView func() bool
	// Pane is the list view with the bars under it.
	Pane *fyne.Container

	bench             *workbench.Workbench
	sequence          *content.Sequence
	items             []outlineRow
	cursor            *cursor    // nil while no row has the keys
	selection         *selection // nil unless whole steps are selected
	drop              *drop      // nil unless they are being dragged
	folds             folds
	spellingJob       ui.Job
	form              *form.Form // of the synopsis
	comments          comments
	tracked           tracked
	offers, languages *ui.ListView
	missing           *missing // nil unless another program has removed the sequence
}

// New makes a pane that shows nothing yet.
func New(bench *workbench.Workbench, comparison *versions.Comparison) *Script {
	s := &Script{bench: bench, folds: newFolds(), tracked: tracked{Comparison: comparison}}
	s.ListView = ui.NewListView(bench.Env, s.rows)
	s.PadX, s.Background = 22, ui.Background
	s.OnKey, s.OnRune, s.OnSweep, s.OnEdit = s.pressOnBareRow, s.typeOnBareRow, s.sweep, s.yieldTo
	s.OnTextMenu = s.spellingCommands
	s.form = form.New(bench, s.ListView)
	s.comments.cards = review.NewCards(bench, s.ListView)
	s.offers = ui.NewBar(bench.Env, offersHeight, s.offersRow)
	s.offers.PadX = s.PadX
	s.languages = ui.NewListView(bench.Env, s.languageRows)
	s.languages.PadX, s.languages.PadY, s.languages.Passive = s.PadX, 0, true
	s.Pane = ui.VBox(s.ListView, s.ListView, ui.NewBorder(bench.Env), s.offers, s.languages)
	s.fitLanguages()
	comparison.Changed.Listen(s.reoutline)
	bench.Play.Changed.Listen(s.Repaint)
	bench.Spelling.Changed.Listen(s.Repaint)
	bench.TranslationsChanged.Listen(s.Repaint, s.fitLanguages)
	return s
}

// Show shows another sequence, or none.
func (s *Script) Show(sequence *content.Sequence) {
	if sequence == nil || s.sequence == nil || sequence.Name != s.sequence.Name {
		s.leaveAnyway()
		s.form.Clear()
		left := s.sequence
		s.missing, s.sequence = nil, nil
		if sequence != nil {
			s.sequence = s.bench.Content().Sequence(sequence.Name)
		}
		if s.sequence != nil {
			s.checkSpelling()
		}
		s.folds.switchTo(left, s.sequence)
		s.setCursor(nil)
		s.ScrollTo(0)
	}
}

// leaveAnyway hands text that cannot be saved to the workbench, since its row is about to go.
func (s *Script) leaveAnyway() {
	if !s.moveOn() {
		s.rescue(s.cursor)
	}
}

// moveOn is leave for a writer who goes to another row. Text that only waits for its file does not hold them back.
// A row that another program has changed is not put back just because they go.
func (s *Script) moveOn() bool {
	if c := s.cursor; c != nil && workbench.IsFieldConflict(c.fault) {
		s.rescue(c)
	}
	return s.leave() || s.setAside()
}

// yieldTo takes the cursor away once another field of the pane, such as a comment's, has the keys.
// It brings the cursor back once that is finished.
func (s *Script) yieldTo(editor ui.Editor) {
	if editor == nil {
		s.returnFromComment()
		return
	}
	s.comments.goBack = nil
	if c := s.cursor; c != nil && editor != c.field || s.selection != nil {
		s.leaveAnyway()
		s.release()
		s.reoutline()
	}
}

// release leaves neither a cursor nor a selection, for an edit that takes their steps away.
func (s *Script) release() {
	s.dropCursor()
	s.selection = nil
}

// setAside hands the workbench a refused row that only waits for its file, and reports whether it was one.
func (s *Script) setAside() bool {
	c := s.cursor
	waits := errors.Is(c.fault, edit.ErrUnreadable)
	if waits {
		s.bench.KeepUnsavedEdit(c.rowText().String(), c.Typed().Op, c.step != nil)
		c.drop()
	}
	return waits
}

func (s *Script) rescue(c *cursor) {
	s.bench.KeepUnsaved(c.rowText().String())
	c.drop()
}

// Follow shows the newest version of the same sequence, which may have another name now,
// and keeps the cursor and the scroll.
func (s *Script) Follow(sequence *content.Sequence) {
	if s.missing != nil && sequence != nil {
		s.sequence = sequence
		s.resume()
	}
	c := s.cursor
	if c != nil && c.step == nil && s.bench.Undone && sequence != nil {
		defer s.skipRedoneSteps(c.at.next(s.sequence))
	}
	s.sequence = sequence
	s.folds.follow(sequence)
	s.followSelection()
	if c != nil && (sequence == nil || !c.follow()) {
		if c.isDirty() && c.text() != "" {
			s.rescue(c)
		}
		s.dropCursor()
		if sequence != nil && s.HasKeys() {
			s.open(c.at)
		} else {
			s.setCursor(nil)
		}
	}
	s.reoutline()
	s.returnFromComment()
	if c != nil && c.written.Value() == s.bench.Content() && s.Focused() {
		s.revealCursor() // with the problems and fixes that its edit has brought
	}
}

// skipRedoneSteps keeps a new row just above the step that followed it, and so below any that have come back.
func (s *Script) skipRedoneSteps(following *content.Step) {
	c := s.cursor
	if following == nil {
		c.at.after = lastOf(listOf(s.sequence, c.at))
	} else if now := s.bench.Current(following); now != nil && now.Sequence == s.sequence && now.Parent == c.at.parent {
		c.at = positionBefore(now)
	}
	s.reoutline()
}

// Select puts the cursor on a step of the sequence shown.
func (s *Script) Select(step *content.Step) {
	if c := s.cursor; step != nil && (c == nil || c.step != step) {
		s.edit(step, argument)
	}
}

// Write gives the pane the keys, in the empty row at its end, or above the jump that ends it.
func (s *Script) Write() {
	if s.sequence != nil {
		s.open(endOf(position{}, s.sequence.Steps))
		s.RevealWithRoom(1+s.cursorIndex(), s.roomBelow())
		s.Focus()
	}
}

// Step gives the step at the cursor or the first that is selected, or nil.
func (s *Script) Step() *content.Step {
	if steps := s.chosen(); steps != nil {
		return steps[0]
	}
	return nil
}

// SelectedText gives the words that are selected in a row, without their marks.
func (s *Script) SelectedText() string {
	if c := s.cursor; c != nil && c.field != nil && s.HasKeys() {
		return expr.Plain(c.field.SelectedText())
	}
	return ""
}

// Place gives where the step at the cursor is, or else the sequence.
func (s *Script) Place() content.Place {
	if step := s.Step(); step != nil {
		return step.Place()
	} else if s.sequence != nil {
		return s.sequence.Place
	}
	return content.Place{}
}

// NameAtCaret gives the name at the caret, or else the target or the speaker of its row.
func (s *Script) NameAtCaret() (content.Name, bool) {
	c := s.cursor
	if c == nil || !s.Focused() {
		return content.Name{}, false
	}
	if c.field != nil {
		if name, found := form.NameAt(s.context(c), c.field, c.part.syntax(c.verb)); found {
			return name, true
		}
	}
	if c.step != nil && c.step.Target != nil && c.step.Target.IsSequence {
		return content.Name{Kind: content.SequenceName, Text: c.step.Target.Name}, true
	}
	return content.Name{Kind: content.CharacterName, Text: c.speaker}, c.speaker != ""
}

func (s *Script) reoutline() {
	var open *position
	if c := s.cursor; c != nil && c.step == nil {
		open = &c.at
	}
	s.items = nil
	if s.sequence != nil {
		at, _ := s.caretPosition()
		s.folds.reveal(at)
		s.items = outline(s.sequence, open, !s.isWritingEnd(), s.folds.folded)
	}
	if s.selection != nil {
		s.selection.findRows(s.items)
	}
	s.comments.read(s.sequence)
	s.tracked.read(s.sequence, s.items)
	s.Invalidate()
	s.offers.Repaint()
	s.languages.Invalidate()
}

// isWritingEnd reports whether the cursor is in the empty row at the end, or on or below a jump that has just been
// typed there.
func (s *Script) isWritingEnd() bool {
	c, end := s.cursor, endOf(position{}, s.sequence.Steps)
	jump := end.next(s.sequence)
	switch {
	case c == nil || !c.wasNew:
		return false
	case c.step != nil:
		return c.step == jump
	}
	return c.at == end || jump != nil && c.at == positionAfter(jump)
}

func (s *Script) isCursor(it outlineRow) bool {
	return s.cursor != nil && !it.isEnd && it.step == s.cursor.step && it.isElse == s.cursor.isElse
}

func (s *Script) cursorIndex() int { return slices.IndexFunc(s.items, s.isCursor) }

func (s *Script) revealCursor() {
	if i := s.cursorIndex(); i >= 0 {
		s.Reveal(1 + i)
	}
}

func (s *Script) rows() ui.Rows {
	if s.missing != nil {
		return s.missing.rows()
	}
	if s.sequence == nil {
		return ui.List(ui.Empty(
			"A sequence is a scene: lines, choices and what they change. It shows here as a script to write in.",
			ui.Primary("New sequence", s.OnNew)))
	}
	room := ui.RowFunc(func(ui.Pen) float32 { return s.roomBelow() })
	return ui.Join(ui.List(s.withGaps(-1, s.header())), ui.Each(s.items, s.trackedRow), ui.List(room))
}

// roomBelow is the space after the last row, so that completions there need not cover what has just been written.
func (s *Script) roomBelow() float32 { return min(220, 0.4*s.InnerSize().Height) }

// Retype gives the pane the keys, with the text at the cursor selected.
func (s *Script) Retype() {
	s.Focus()
	if s.cursor != nil && s.cursor.field != nil {
		s.cursor.field.SelectAll()
	}
}

// RevealStep brings a step into view, and leaves the cursor where it is.
func (s *Script) RevealStep(step *content.Step) {
	if s.rowOf(step) == 0 && step.Sequence == s.sequence {
		s.folds.reveal(positionAfter(step))
		s.reoutline()
	}
	s.Reveal(s.rowOf(step))
}

func (s *Script) rowOf(step *content.Step) int {
	return 1 + slices.IndexFunc(s.items, func(it outlineRow) bool { return it.step == step })
}
