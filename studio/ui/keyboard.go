package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Editor is editable text in a list view, which gets the list view's keyboard input.
type Editor interface {
	// Press reports whether it used the key.
	Press(Key) bool
	Type(text string)
	Selection() (start, end int)
	// Leave is called when the focus moves elsewhere in the list view.
	Leave()
}

// Focus gives the list view the keyboard focus.
func (s *Sheet) Focus() { s.env.Focus(s) }

// Focused reports whether the sheet has the keys.
func (s *Sheet) Focused() bool { return s.focused }

// HasKeys is like Focused, but stays true while the window is inactive.
func (s *Sheet) HasKeys() bool { return s.env.Window.Canvas().Focused() == s }

// Edit makes an editor the active one, or with nil none. It does not move the window's focus.
func (s *Sheet) Edit(editor Editor) {
	left := s.editing
	if editor != nil {
		s.dropAim()
	}
	s.noteEditedStop()
	s.editing = editor
	if left != nil && left != editor {
		left.Leave()
	}
	s.Repaint()
}

// Editing gives the active editor, or nil.
func (s *Sheet) Editing() Editor { return s.editing }

// FocusGained is part of fyne.Focusable.
func (s *Sheet) FocusGained() {
	s.focused = true
	s.Repaint()
}

// FocusLost is part of fyne.Focusable.
func (s *Sheet) FocusLost() {
	s.focused, s.entered = false, false
	s.dropAim()
	s.Repaint()
}

// AcceptsTab is part of fyne.Tabbable.
func (s *Sheet) AcceptsTab() bool { return true }

// TypedRune is part of fyne.Focusable.
func (s *Sheet) TypedRune(r rune) {
	s.endClick()
	switch {
	case s.editing != nil:
		s.editing.Type(string(r))
		s.Repaint()
	case r == ' ' && s.aim != nil: // as a key event, the space would also be typed into what it opens
		s.pressOnAim(Bare(fyne.KeyReturn))
	case s.OnRune != nil:
		s.OnRune(r)
	}
}

// TypedKey is part of fyne.Focusable.
func (s *Sheet) TypedKey(e *fyne.KeyEvent) { s.Press(KeyOf(e)) }

// TypedShortcut is part of fyne.Shortcutable.
func (s *Sheet) TypedShortcut(shortcut fyne.Shortcut) { s.Press(KeyOfShortcut(shortcut)) }

// Press offers a key to the active editor or focused control, then OnKey, the list view itself and the window, until
// one uses it.
func (s *Sheet) Press(key Key) {
	if key.Name != desktop.KeyShiftLeft && key.Name != desktop.KeyShiftRight {
		s.endClick()
	}
	switch {
	case s.editing != nil && (key.types() || s.editing.Press(key.inText(runtime.GOOS))):
		s.Repaint()
	case s.pressOnAim(key), s.OnKey != nil && s.OnKey(key), s.crossRows(key):
	case key == Bare(fyne.KeyTab) && s.tab(1), key == With(Shift, fyne.KeyTab) && s.tab(-1):
	case key.Name == fyne.KeyEscape && s.aim != nil:
		s.dropAim()
	case key.Mod != 0 || !s.scrollByKey(key.Name):
		s.env.OnKey(key)
	}
}

func (s *Sheet) scrollByKey(key fyne.KeyName) bool {
	const line = 28
	switch page := s.Size().Height - line; key {
	case fyne.KeyUp:
		s.ScrollBy(-line)
	case fyne.KeyDown:
		s.ScrollBy(line)
	case fyne.KeyPageUp:
		s.ScrollBy(-page)
	case fyne.KeyPageDown:
		s.ScrollBy(page)
	case fyne.KeyHome:
		s.ScrollTo(0)
	case fyne.KeyEnd:
		s.ScrollToEnd()
	default:
		return false
	}
	return true
}
