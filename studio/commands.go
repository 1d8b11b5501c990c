package studio

import (
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/versions"
)

var (
	menuNames  = []string{"File", "Edit", "View", "Sequence", "Step", "Tree", "Play", "Journal"}
	paletteKey = ui.With(ui.Ctrl, fyne.KeyP)
)

func (s *Shell) allCommands() []ui.Command {
	commands := []ui.Command{
		{Menu: "File", Name: "New project…", Run: s.askNew},
		{Menu: "File", Name: "Open…", Key: ui.With(ui.Ctrl, fyne.KeyO), Run: s.askOpen},
		{Menu: "File", Name: "Open the sample", Run: s.OpenSample},
		{Menu: "File", Name: "Import…", Run: s.Import},
		{Menu: "View", Name: "Go to anything…", Key: paletteKey, Run: s.openPalette},
		{Menu: "View", Name: "Go to the next pane", Key: ui.Bare(fyne.KeyF6), Run: func() { s.MoveFocus(1) }},
		{Menu: "View", Name: "Go to the pane before", Key: ui.With(ui.Shift, fyne.KeyF6), Run: func() { s.MoveFocus(-1) }},
	}
	for i, w := range s.workspaces {
		commands = append(commands, ui.Command{Menu: "View", Name: w.Name(), Key: ui.With(ui.Ctrl, fyne.KeyName(strconv.Itoa(i+1))), Run: func() { s.switchTo(w) }})
	}
	if s.desk != nil {
		commands = append(commands,
			ui.Command{Menu: "Edit", Name: "Undo", Key: ui.With(ui.Ctrl, fyne.KeyZ), Run: s.desk.Undo},
			ui.Command{Menu: "Edit", Name: "Redo", Key: ui.With(ui.Ctrl|ui.Shift, fyne.KeyZ), Run: s.desk.Redo},
			ui.Command{Menu: "Edit", Name: "Rename…", Key: ui.Bare(fyne.KeyF2), Run: s.onSubject(s.desk.AskRename)},
			ui.Command{Menu: "Edit", Name: "Go to the definition", Key: ui.Bare(fyne.KeyF12), Run: s.onSubject(s.goToDefinition)},
			ui.Command{Menu: "Edit", Name: "List the uses", Key: ui.With(ui.Shift, fyne.KeyF12), Run: s.onSubject(s.showUses)},
			ui.Command{Menu: "File", Name: "Save now", Key: ui.With(ui.Ctrl, fyne.KeyS), Run: s.desk.Save},
			ui.Command{Menu: "File", Name: "Local history…", Run: func() { versions.AskHistory(s.desk) }},
			ui.Command{Menu: "File", Name: "Export the graph…", Run: s.askExport},
			ui.Command{Menu: "File", Name: "Export a script for actors…", Run: s.askExportScript},
			ui.Command{Menu: "File", Name: "Export for plotline…", Run: s.askExportPlotline},
			ui.Command{Menu: "File", Name: "Close the project", Run: s.closeProject},
			ui.Command{Menu: "View", Name: "Fit the graph", Key: ui.With(ui.Ctrl, fyne.Key0), Run: func() { s.current.Board().Fit() }},
			ui.Command{Menu: "View", Name: "Tidy the graph", Run: func() { s.current.Board().Tidy() }},
		)
	}
	for _, w := range s.workspaces {
		commands = append(commands, w.Commands()...)
	}
	return append(commands,
		ui.Command{Menu: "View", Name: "Switch between dark and light", Run: func() {
			setPrefersLight(!prefersLight())
			s.applyTheme()
		}},
		ui.Command{Menu: "File", Name: "Quit", Key: ui.With(ui.Ctrl, fyne.KeyQ), Run: s.quit},
	)
}

func (s *Shell) buildMenus() {
	s.commands = s.allCommands()
	var menus []*fyne.Menu
	for _, name := range menuNames {
		menu := fyne.NewMenu(name)
		for _, command := range s.commands {
			if command.Menu == name {
				menu.Items = append(menu.Items, &fyne.MenuItem{Label: command.Name, Shortcut: command.Key.Shortcut(), IsQuit: command.Name == "Quit", Action: func() { s.run(command) }})
			}
		}
		if len(menu.Items) > 0 {
			menus = append(menus, menu)
		}
	}
	s.Window.SetMainMenu(fyne.NewMainMenu(menus...))
}

func (s *Shell) run(command ui.Command) {
	if s.overlay.IsOpen() && command.Menu == "Edit" {
		return // Ctrl+Z in a dialog's field is not meant for the project behind it
	}
	s.overlay.Close()
	command.Run()
}

// press runs the command of a key. The menus catch those with Ctrl first, but never a bare one such as F5.
func (s *Shell) press(key ui.Key) {
	if key == ui.With(ui.Ctrl, fyne.KeyY) {
		key = ui.With(ui.Ctrl|ui.Shift, fyne.KeyZ)
	} else if key.Name == fyne.KeyTab {
		key = ui.With(key.Mod&ui.Shift, fyne.KeyF6)
	}
	for _, command := range s.commands {
		if command.Key == key && key != (ui.Key{}) {
			s.run(command)
			return
		}
	}
}
