package write

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
)

// Commands gives the workspace's menu commands.
func (w *Workspace) Commands() []ui.Command {
	bench := w.bench
	play := func(start func()) func() {
		return func() {
			start()
			bench.ShowPlayer()
		}
	}
	find := func(toReplace bool) func() {
		return func() {
			selected := w.script.SelectedText()
			w.activate()
			w.bottomTabs.Open("Search")
			if selected != "" {
				w.search.FindText(selected)
			}
			w.search.Focus(toReplace)
		}
	}
	sequences := w.canvasCommands()
	for i := range sequences {
		if sequences[i].Key != newSequenceKey { // as menu shortcuts, the others would not reach any field
			sequences[i].Key = ui.Key{}
		}
	}
	return slices.Concat([]ui.Command{
		{Menu: "Edit", Name: "Find…", Key: ui.With(ui.Ctrl, fyne.KeyF), Separator: true, Run: find(false)},
		{Menu: "Edit", Name: "Replace…", Key: ui.ReplaceKey(runtime.GOOS), Run: find(true)},
		{Menu: "Edit", Name: "Find the next", Key: ui.Bare(fyne.KeyF3), Run: func() { w.findNext(1) }},
		{Menu: "Edit", Name: "Find the one before", Key: ui.With(ui.Shift, fyne.KeyF3), Run: func() { w.findNext(-1) }},
		{
			Menu: "Edit", Name: "Filter the sidebar", Key: ui.With(ui.Ctrl|ui.Shift, fyne.KeyF),
			Run: w.sidebar.focusFilter,
		},
		w.newCommand(content.CharacterName).WithSeparator(), w.newCommand(content.VariableName),
		w.newCommand(content.ListName), w.newCommand(content.StatName), w.newCommand(content.KeyName),
		{Menu: "File", Name: "Project settings", Separator: true, Run: func() { bench.ShowName(form.Settings) }},
		{
			Menu: "Play", Name: "Play from the start", Key: ui.Bare(fyne.KeyF5),
			Run: play(func() { bench.Play.Start("") }),
		},
		{Menu: "Play", Name: "Play from here", Key: ui.With(ui.Shift, fyne.KeyF5), Run: w.playFromHere},
		{
			Menu: "Play", Name: "Jump here, keeping the state",
			Run: play(func() { bench.Play.Try(session.Event{Type: session.Goto, Sequence: w.sequence}) }),
		},
	}, w.historyCommands(), w.viewCommands(), []ui.Command{
		{
			Menu: "View", Name: "Switch between Script and Source", Key: ui.With(ui.Ctrl, fyne.KeyE),
			Run: w.switchEditorTab,
		},
	}, w.foldCommands(), w.fileCommands(), sequences, w.script.Commands(), w.Player.Commands(),
		translations.Commands(bench), w.comparison.Commands())
}

func (w *Workspace) playFromHere() {
	w.bench.Flush()
	if step := edit.StepAt(w.bench.Content(), w.source.Place()); step != nil && w.showsSource() {
		w.bench.PlayFrom(step.Sequence.Name, step)
	} else {
		w.bench.PlayFrom(w.sequence, w.script.Step())
	}
}

func (w *Workspace) switchEditorTab() {
	w.activate()
	if w.showsSource() {
		w.editorTabs.Open("Script")
	} else {
		w.editorTabs.Open("Source")
	}
	w.FocusReader()
}

// FocusReader focuses the script, the form or the source, whichever is open.
func (w *Workspace) FocusReader() {
	w.showReader()
	switch {
	case w.showsSource():
		w.source.Focus()
	case w.slot.Shows(w.script.Pane):
		w.script.Focus()
	default:
		w.page.Focus()
	}
}
