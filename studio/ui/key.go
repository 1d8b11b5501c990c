package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Key is a key, and the modifiers held with it.
type Key struct {
	Name fyne.KeyName
	Mod  fyne.KeyModifier
}

// The modifiers. Ctrl is Cmd on macOS.
const (
	Shift = fyne.KeyModifierShift
	Ctrl  = fyne.KeyModifierShortcutDefault
	Alt   = fyne.KeyModifierAlt
)

// Bare gives a key with no modifier.
func Bare(name fyne.KeyName) Key { return Key{Name: name} }

// With gives a key with modifiers.
func With(mod fyne.KeyModifier, name fyne.KeyName) Key { return Key{name, mod} }

// KeyOf reads a key event. Its only modifier can be Shift: with any other, Fyne sends a shortcut.
func KeyOf(e *fyne.KeyEvent) Key {
	key := Bare(e.Name)
	if key.Name == fyne.KeyEnter {
		key.Name = fyne.KeyReturn
	}
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		key.Mod = driver.CurrentKeyModifiers() & Shift
	}
	return key
}

// KeyOfShortcut reads a shortcut.
func KeyOfShortcut(shortcut fyne.Shortcut) Key {
	if keyed, ok := shortcut.(fyne.KeyboardShortcut); ok {
		return Key{keyed.Key(), keyed.Mod()}
	}
	return Key{}
}

// Shortcut gives the key as a menu needs it. Fyne sends undo and redo under types of their own.
func (k Key) Shortcut() fyne.Shortcut {
	switch k {
	case Key{}:
		return nil
	case With(Ctrl, fyne.KeyZ):
		return &fyne.ShortcutUndo{}
	case With(Ctrl, fyne.KeyY):
		return &fyne.ShortcutRedo{}
	}
	return &desktop.CustomShortcut{KeyName: k.Name, Modifier: k.Mod}
}

func (k Key) String() string {
	text := string(k.Name)
	switch k.Name {
	case fyne.KeyBackspace:
		text = "Backspace"
	case fyne.KeyReturn:
		text = "Enter"
	}
	if k.Mod&Shift != 0 {
		text = "Shift+" + text
	}
	if k.Mod&Alt != 0 {
		text = "Alt+" + text
	}
	if k.Mod&Ctrl != 0 && runtime.GOOS == "darwin" {
		return "Cmd+" + text
	} else if k.Mod&Ctrl != 0 {
		return "Ctrl+" + text
	}
	return text
}

// types reports whether the key also comes as a character.
func (k Key) types() bool {
	return k.Mod&^Shift == 0 && (len(k.Name) == 1 || k.Name == fyne.KeySpace)
}
