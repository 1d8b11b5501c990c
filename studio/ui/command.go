package ui

import "fyne.io/fyne/v2"

// Command is something that the user can do from a menu, the palette or a key.
type Command struct {
	Menu, Name string
	Key        Key
	Run        func()
	// Separator puts a separator above it in its menu.
	Separator bool
	// OnSelection leaves it out of a canvas's menu while no card is selected.
	OnSelection bool
}

// WithSeparator gives the command with a separator above it.
func (c Command) WithSeparator() Command { c.Separator = true; return c }

// NewMenu gives a menu of commands.
func NewMenu(name string, commands []Command) *fyne.Menu {
	menu := fyne.NewMenu(name)
	for i, command := range commands {
		if command.Separator && i > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		menu.Items = append(menu.Items, &fyne.MenuItem{
			Label: command.Name, Shortcut: command.Key.Shortcut(), IsQuit: command.Name == "Quit", Action: command.Run,
		})
	}
	return menu
}
