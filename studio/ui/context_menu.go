package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// ShowMenu pops up a menu of commands, if there are any.
func (e *Env) ShowMenu(at fyne.Position, commands []Command) {
	if menu := NewMenu("", commands); len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, e.Window.Canvas(), at)
	}
}

// TappedSecondary is part of fyne.SecondaryTappable. It shows the context menu: on text it moves the caret and offers
// the clipboard's commands, and on a row it selects the row and offers the row's commands.
func (s *Sheet) TappedSecondary(e *fyne.PointEvent) {
	at := pointOf(e.Position)
	top := s.spotAt(at)
	owner := s.spotWhere(at, func(spot Spot) bool { return spot.Menu != nil })
	if !top.IsText && owner.Menu == nil {
		return
	}
	s.env.Clicks.Reset()
	s.clicks, s.extend, s.clickedText = rightClick, false, false
	s.dropAim()
	s.Focus()
	var commands []Command
	if top.IsText {
		s.keepInPlace(top, func() { top.Press(at.Sub(top.Box.Min()), false) })
	}
	if owner.Menu != nil {
		s.keepInPlace(owner, func() { commands = owner.Menu() })
	}
	if s.clickedText && s.editing != nil {
		commands = slices.Concat(s.textCommands(), commands)
	}
	s.env.ShowMenu(e.AbsolutePosition, commands)
}

func (s *Sheet) textCommands() []Command {
	pressing := func(name string, letter fyne.KeyName) Command {
		return Command{Name: name, Key: With(Ctrl, letter), Run: func() { s.Press(With(Ctrl, letter)) }}
	}
	var commands []Command
	if start, end := s.editing.Selection(); start < end {
		commands = []Command{pressing("Cut", fyne.KeyX), pressing("Copy", fyne.KeyC)}
	}
	return append(commands, pressing("Paste", fyne.KeyV), pressing("Select all", fyne.KeyA))
}
