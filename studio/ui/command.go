package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Command is something that the user can do from a menu, the palette or a key.
type Command struct {
	Menu, Name string
	Key        Key
	Run        func()
}

// ShowMenu pops up a menu of commands, if there are any.
func (e *Env) ShowMenu(at fyne.Position, commands []Command) {
	menu := fyne.NewMenu("")
	for _, command := range commands {
		menu.Items = append(menu.Items, &fyne.MenuItem{Label: command.Name, Shortcut: command.Key.Shortcut(), Action: command.Run})
	}
	if len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, e.Window.Canvas(), at)
	}
}

// TappedSecondary is part of fyne.SecondaryTappable.
func (s *Sheet) TappedSecondary(e *fyne.PointEvent) {
	if s.editing == nil {
		return
	}
	pressing := func(name string, letter fyne.KeyName) Command {
		return Command{Name: name, Key: With(Ctrl, letter), Run: func() { s.Press(With(Ctrl, letter)) }}
	}
	commands := []Command{pressing("Paste", fyne.KeyV), pressing("Select all", fyne.KeyA)}
	if s.hasSelection() {
		commands = append([]Command{pressing("Cut", fyne.KeyX), pressing("Copy", fyne.KeyC)}, commands...)
	}
	s.env.ShowMenu(e.AbsolutePosition, append(commands, s.Menu...))
}

func (s *Sheet) hasSelection() bool {
	if s.editing == nil {
		return false
	}
	start, end := s.editing.Selection()
	return start < end
}
