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
	key := Bare(mainKey(e.Name))
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		key.Mod = driver.CurrentKeyModifiers() & Shift
	}
	return key
}

// KeyOfShortcut reads a shortcut.
func KeyOfShortcut(shortcut fyne.Shortcut) Key {
	if keyed, ok := shortcut.(fyne.KeyboardShortcut); ok {
		return Key{mainKey(keyed.Key()), keyed.Mod()}
	}
	return Key{}
}

// mainKey reads the keypad's Enter as the main one.
func mainKey(name fyne.KeyName) fyne.KeyName {
	if name == fyne.KeyEnter {
		return fyne.KeyReturn
	}
	return name
}

// macTextKeys maps macOS's text navigation keys to their equivalents on other systems.
var macTextKeys = map[Key]Key{
	With(Alt, fyne.KeyLeft):      With(Ctrl, fyne.KeyLeft),
	With(Alt, fyne.KeyRight):     With(Ctrl, fyne.KeyRight),
	With(Alt, fyne.KeyBackspace): With(Ctrl, fyne.KeyBackspace),
	With(Alt, fyne.KeyDelete):    With(Ctrl, fyne.KeyDelete),
	With(Ctrl, fyne.KeyLeft):     Bare(fyne.KeyHome),
	With(Ctrl, fyne.KeyRight):    Bare(fyne.KeyEnd),
	With(Ctrl, fyne.KeyUp):       With(Ctrl, fyne.KeyHome),
	With(Ctrl, fyne.KeyDown):     With(Ctrl, fyne.KeyEnd),
}

// forEditor translates the key to the form that an [Editor] expects. system is a GOOS value.
func (k Key) forEditor(system string) Key {
	if usual, differs := macTextKeys[With(k.Mod&^Shift, k.Name)]; differs && system == "darwin" {
		return With(usual.Mod|k.Mod&Shift, usual.Name)
	}
	return k
}

// ReplaceKey gives the key for search and replace on an operating system. On macOS, Cmd+H hides the program.
func ReplaceKey(system string) Key {
	if system == "darwin" {
		return With(Ctrl|Alt, fyne.KeyF)
	}
	return With(Ctrl, fyne.KeyH)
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
	alt, ctrl := "Alt+", "Ctrl+"
	if runtime.GOOS == "darwin" {
		alt, ctrl = "Option+", "Cmd+"
	}
	if k.Mod&Alt != 0 {
		text = alt + text
	}
	if k.Mod&Ctrl != 0 {
		text = ctrl + text
	}
	return text
}

// producesRune reports whether Fyne also sends the key as a typed character.
func (k Key) producesRune() bool {
	return k.Mod&^Shift == 0 && (len(k.Name) == 1 || k.Name == fyne.KeySpace)
}
