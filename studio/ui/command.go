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
	// Apart starts a new group in its menu.
	Apart bool
}

// SetApart gives the command as the first of a group.
func (c Command) SetApart() Command { c.Apart = true; return c }

// NewMenu gives a menu of commands.
func NewMenu(name string, commands []Command) *fyne.Menu {
	menu := fyne.NewMenu(name)
	for i, command := range commands {
		if command.Apart && i > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		menu.Items = append(menu.Items, &fyne.MenuItem{Label: command.Name, Shortcut: command.Key.Shortcut(), IsQuit: command.Name == "Quit", Action: command.Run})
	}
	return menu
}

// ShowMenu pops up a menu of commands, if there are any.
func (e *Env) ShowMenu(at fyne.Position, commands []Command) {
	if menu := NewMenu("", commands); len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, e.Window.Canvas(), at)
	}
}

// TappedSecondary is part of fyne.SecondaryTappable.
func (s *Sheet) TappedSecondary(e *fyne.PointEvent) {
	if s.editing == nil {
		if len(s.Menu) > 0 {
			s.Tapped(e) // the menu is about the row that was clicked
			s.env.ShowMenu(e.AbsolutePosition, s.Menu)
		}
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
