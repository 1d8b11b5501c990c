package write

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// view says whether the workspace shows the graph, the script, or both.
type view string

const (
	graphView  view = "Graph"
	splitView  view = "Split"
	scriptView view = "Script"
)

var views = []view{graphView, splitView, scriptView}

const barHeight = 40

// arrangePanes makes the splits, in the view that was used last.
func (w *Workspace) arrangePanes() {
	env := w.bench.Env
	w.bar = ui.NewBar(env, barHeight, w.barRow)
	w.pages = ui.NewFoldingSplit(env, "write.script", ui.Right, 0.54, w.editorTabs.Pages(), w.banner.Container)
	isError := func(problem content.Problem) bool { return problem.Severity == content.Error }
	hasErrors := slices.ContainsFunc(w.bench.Problems(), isError)
	below := w.bottomTabs.Below("write.below", 0.4, !hasErrors, w.comparison.Above(w.pages.Container))
	centre := ui.VBox(below, w.bar, ui.NewBorder(env), below)
	w.right = ui.NewFoldingSplit(env, "write.play", ui.Right, 0.27, w.Player.Container, centre)
	w.root = ui.NewSplit(env, "sidebar", ui.Left, 0.14, w.sidebar.Container, w.right.Container)
	w.view = view(w.bench.Preference("view"))
	if !slices.Contains(views, w.view) {
		w.view = splitView
	}
	w.showPanes()
}

// showPanes takes what the view does not need out of the window, so that it is neither laid out nor painted.
func (w *Workspace) showPanes() {
	focused := w.bench.Window.Canvas().Focused()
	hadFocus := ui.Holds(w.root, focused)
	w.pages.ShowSides(w.view != graphView, w.view != scriptView)
	w.right.ShowSides(w.view == scriptView || w.wantsPlayer, true)
	w.board.SetVisible(w.visible && w.view != scriptView)
	w.bar.Invalidate()
	w.Player.Invalidate()
	if hadFocus && !ui.Holds(w.root, focused) {
		w.focusMainPane()
	}
}

func (w *Workspace) focusMainPane() {
	if w.view == graphView {
		w.bench.Focus(w.board.Canvas)
	} else {
		w.FocusReader()
	}
}

func (w *Workspace) setView(to view) {
	w.bench.Flush()
	if to == scriptView && w.visible {
		w.board.Lead(false)
	}
	w.view = to
	w.bench.SetPreference("view", string(to))
	w.showPanes()
	w.bench.StatusChanged.Send()
}

// showReader makes sure that the script, the form or the source is on screen.
func (w *Workspace) showReader() {
	if w.view == graphView {
		left := w.here()
		left.view = graphView
		w.history.remember(left)
		w.setView(scriptView)
	}
}

// ShowGraph makes sure that the graph is on screen.
func (w *Workspace) ShowGraph() {
	w.activate()
	if w.view == scriptView {
		w.setView(splitView)
	}
}

// pickView switches to the view that the user has asked for, and gives it the keys.
func (w *Workspace) pickView(to view) {
	w.activate()
	if to == scriptView {
		w.editorTabs.Open("Script")
	}
	w.setView(to)
	w.focusMainPane()
}

// ShowPlayer puts the player on screen, and gives it the keys.
func (w *Workspace) ShowPlayer() {
	w.setWantsPlayer(true)
	w.Player.Focus()
}

// returnToPlayer gives the keys back to a play that is on screen.
func (w *Workspace) returnToPlayer() {
	if w.inputs > 0 && (w.wantsPlayer || w.view == scriptView) {
		w.Player.Focus()
	}
}

// followReader shows in the script the line that is being read, unless the writer is at work there.
func (w *Workspace) followReader(step *content.Step) {
	if w.script.IsInView() && ui.Holds(w.Player.Container, w.bench.Window.Canvas().Focused()) {
		w.ShowStep(step)
	}
}

func (w *Workspace) setWantsPlayer(wants bool) {
	w.wantsPlayer = wants
	w.showPanes()
}

// closePlayer gives what closes the player, or nil in the view that always has it.
func (w *Workspace) closePlayer() func() {
	if w.view == scriptView {
		return nil
	}
	return func() { w.setWantsPlayer(false) }
}

func (w *Workspace) viewCommands() (commands []ui.Command) {
	keys := []fyne.KeyName{fyne.Key5, fyne.Key6, fyne.Key7}
	for i, to := range views {
		commands = append(commands, ui.Command{
			Menu: "View", Name: string(to) + " view", Key: ui.With(ui.Ctrl, keys[i]), Separator: i == 0,
			Run: func() { w.pickView(to) },
		})
	}
	return commands
}
