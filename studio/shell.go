package studio

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/explore"
	"github.com/plotloom/plotloom/studio/replay"
	"github.com/plotloom/plotloom/studio/theme"
	"github.com/plotloom/plotloom/studio/trees"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/versions"
	"github.com/plotloom/plotloom/studio/workbench"
	"github.com/plotloom/plotloom/studio/write"
)

// workspace is one of the window's ways to look at a project.
type workspace interface {
	Name() string
	Root() fyne.CanvasObject
	Board() *board.Board
	Tabs() []*ui.Tabs
	SetVisible(visible bool)
	Status() string
	Busy() bool
	Commands() []ui.Command
}

// Shell is the window's frame around an open project, or around the welcome page.
type Shell struct {
	*ui.Env
	overlay           *ui.Overlay
	body              ui.Slot
	saveProblems      *ui.Dock
	topBar, statusBar *ui.ListView
	welcome           *ui.ListView
	commands          []ui.Command

	bench      *workbench.Workbench // nil while no project is open
	troubles   *versions.SaveProblems
	write      *write.Workspace
	trees      *trees.Workspace
	replay     *replay.Workspace
	explore    *explore.Workspace
	workspaces []workspace
	current    workspace

	opening, importing ui.Job
	// message is a passing one for the status bar, and messages counts them.
	message  ui.Span
	messages int

	unfinishedImport importPaths
}

// NewShell fills a window. do runs a function on the UI goroutine.
func NewShell(window fyne.Window, do func(func())) *Shell {
	s := &Shell{Env: &ui.Env{Window: window, Do: do, Life: context.Background(), Clicks: &ui.Clicks{}}}
	s.OnKey, s.Repeat = s.press, &ui.KeyRepeat{}
	s.topBar, s.statusBar = ui.NewBar(s.Env, 48, s.topRow), ui.NewBar(s.Env, 26, s.statusRow)
	s.welcome = ui.NewListView(s.Env, s.welcomeRows)
	s.welcome.Background = ui.Background
	s.body = ui.NewSlot(s.welcome)
	s.saveProblems = ui.NewDock(ui.NewListView(s.Env, s.saveProblemRows), ui.Top, 0.3, s.body.Container)
	s.overlay = ui.NewOverlay(s.Env, ui.VBox(s.saveProblems.Container, s.topBar, ui.NewBorder(s.Env),
		s.saveProblems.Container, ui.NewBorder(s.Env), s.statusBar))
	s.applyTheme()
	s.buildMenus()
	window.SetPadded(false)
	window.SetContent(s.overlay.Container)
	window.Resize(rememberedSize())
	s.welcome.Focus()
	window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { s.press(ui.KeyOf(e)) })
	if keyboard, is := window.Canvas().(desktop.Canvas); is {
		keyboard.SetOnKeyDown(s.Repeat.KeyDown)
		keyboard.SetOnKeyUp(s.Repeat.KeyUp)
	}
	window.SetOnDropped(func(_ fyne.Position, items []fyne.URI) { s.dropped(items) })
	window.SetCloseIntercept(s.quit)
	return s
}

// Start opens a project, or for "" the last one. The first time, that leaves the welcome page.
func (s *Shell) Start(path string) {
	if recent := recentProjects(); path == "" && len(recent) > 0 {
		path = recent[0]
	}
	if path != "" {
		s.Open(path)
	}
}

// Open loads a project in the background, and then shows it in place of the one that is open.
func (s *Shell) Open(path string) { s.open(path, func() {}) }

func (s *Shell) open(path string, then func()) {
	s.beforeLeaving("Open the other", func() { s.load(path, then) })
}

// beforeLeaving runs leave once the open project is saved, or the user has agreed to do without that.
func (s *Shell) beforeLeaving(verb string, leave func()) {
	if s.bench == nil {
		leave()
		return
	}
	s.troubles.BeforeLeaving(verb, leave)
}

func (s *Shell) load(path string, then func()) {
	s.opening.Start(s.Env, func(context.Context) func() {
		project, err := editor.Open(path)
		return func() {
			s.welcome.Invalidate()
			if err != nil {
				s.overlay.Tell("That project cannot be opened", ui.Sentence(err))
				return
			}
			s.closeProject()
			s.show(project)
			then()
		}
	})
	s.welcome.Invalidate()
}

func (s *Shell) show(project *editor.Project) {
	d := workbench.New(s.Env, s.overlay, project)
	d.Navigator, d.ShowMessage, d.ShowError, s.bench = s, s.showMessage, s.showError, d
	s.troubles = versions.NewSaveProblems(d)
	s.write, s.trees = write.New(d, func() { s.switchTo(s.write) }), trees.New(d, func() { s.switchTo(s.trees) })
	s.replay = replay.New(d, func() { s.switchTo(s.replay) })
	s.explore = explore.New(d, func() { s.switchTo(s.explore) })
	s.workspaces = []workspace{s.write, s.trees, s.replay, s.explore}
	d.ContentChanged.Listen(s.showTitle)
	d.FilesChanged.Listen(s.statusBar.Invalidate, s.saveProblems.Invalidate)
	d.UnsavedTextsChanged.Listen(s.statusBar.Invalidate, s.saveProblems.Invalidate)
	s.saveProblems.Invalidate()
	d.Play.Changed.Listen(s.statusBar.Invalidate)
	d.TranslationsChanged.Listen(s.statusBar.Invalidate)
	d.StatusChanged.Listen(s.statusBar.Invalidate, s.topBar.Invalidate)
	first := slices.IndexFunc(s.workspaces, func(w workspace) bool { return w.Name() == d.Preference("workspace") })
	if first <= 0 && len(d.Content().Sequences) == 0 && len(d.Content().Trees) > 0 { // Write would be empty
		first = slices.Index(s.workspaces, workspace(s.trees))
	}
	s.switchTo(s.workspaces[max(first, 0)])
	s.buildMenus()
	s.showTitle()
	rememberProject(project.Path())
	if err := d.Watch(); err != nil {
		s.overlay.Tell("Changes on disk will not show", ui.Sentence(err))
	}
}

func (s *Shell) closeProject() {
	if s.bench == nil {
		return
	}
	s.current.SetVisible(false)
	warned := s.bench.State.SaveFailed()
	unsaved := s.bench.Close()
	s.troubles, s.message = nil, ui.Span{}
	s.bench, s.write, s.trees, s.replay, s.explore, s.workspaces, s.current = nil, nil, nil, nil, nil, nil, nil
	s.body.Put(s.welcome)
	s.overlay.Close()
	s.welcome.Focus()
	if unsaved != nil && !warned {
		s.overlay.Tell("Not all of your edits are saved", ui.Sentence(unsaved))
	}
	s.welcome.Invalidate()
	s.saveProblems.Invalidate()
	s.statusBar.Invalidate()
	s.buildMenus()
	s.showTitle()
}

func (s *Shell) quit() {
	s.beforeLeaving("Quit", func() {
		rememberSize(s.Window.Canvas().Size())
		s.closeProject()
		s.Window.Close()
	})
}

func (s *Shell) saveProblemRows() ui.Rows {
	if s.bench == nil {
		return ui.List()
	}
	return ui.List(s.troubles.Rows()...)
}

func (s *Shell) showTitle() {
	title := "Plotloom"
	if s.bench != nil {
		title = s.bench.Title() + " — " + title
	}
	s.topBar.Invalidate()
	if title != s.Window.Title() {
		s.Window.SetTitle(title)
	}
}

func (s *Shell) switchTo(w workspace) {
	if w == s.current {
		return
	}
	if s.current != nil {
		s.current.SetVisible(false)
	}
	s.current = w
	s.overlay.HideTip()
	s.body.Put(w.Root())
	w.SetVisible(true)
	s.bench.SetPreference("workspace", w.Name())
	s.topBar.Invalidate()
	s.statusBar.Invalidate()
}

func (s *Shell) showMessage(message string) { s.announce(ui.Note(message).WithColor(ui.Plain)) }

func (s *Shell) showError(err error) { s.announce(ui.Note(ui.Sentence(err)).WithColor(ui.Amber)) }

func (s *Shell) announce(message ui.Span) {
	const shownFor = 6 * time.Second
	s.message = message
	s.messages++
	s.statusBar.Invalidate()
	count := s.messages
	time.AfterFunc(shownFor, func() {
		s.Do(func() {
			if count == s.messages {
				s.message = ui.Span{}
				s.statusBar.Invalidate()
			}
		})
	})
}

func (s *Shell) applyTheme() {
	s.Palette = paint.Dark
	if prefersLight() {
		s.Palette = paint.Light
	}
	fyne.CurrentApp().Settings().SetTheme(theme.New(s.Palette))
	s.overlay.Refresh()
	if s.bench != nil {
		s.bench.ThemeChanged.Send()
	}
}

// Busy reports whether anything is still being loaded, laid out or replayed.
func (s *Shell) Busy() bool {
	return s.opening.Running() || s.importing.Running() ||
		s.bench != nil &&
			(s.bench.Play.Busy() || s.current.Board().Busy() || slices.ContainsFunc(s.workspaces, workspace.Busy))
}
