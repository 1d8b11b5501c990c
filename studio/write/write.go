// Package write is the Write workspace: the flow graph, the script and the player.
package write

import (
	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/player"
	"github.com/plotloom/plotloom/studio/script"
	"github.com/plotloom/plotloom/studio/search"
	"github.com/plotloom/plotloom/studio/source"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/versions"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Workspace is the Write workspace.
type Workspace struct {
	Player *player.Player

	bench *workbench.Workbench
	// activate makes this the workspace on screen.
	activate func()
	visible  bool

	root                   fyne.CanvasObject
	sidebar                *sidebar
	uses                   *ui.ListView
	board                  *board.Board
	banner                 *ui.Dock
	script                 *script.Script
	page                   *form.Page
	source                 *source.Source
	search                 *search.Search
	comparison             *versions.Comparison
	slot                   ui.Slot // of the script or the page
	editorTabs, bottomTabs *ui.Tabs
	bar                    *ui.ListView
	// pages has the graph and the script, and right has those and the player.
	pages, right ui.Split
	view         view
	// wantsPlayer puts the player beside the graph. inputs is the length of the play when that was last decided.
	wantsPlayer bool
	inputs      int
	history     history

	// sequence is the one selected last. shown is the name whose page is open, which may be of another kind, and used
	// the name that the Uses tab lists.
	sequence    string
	shown, used content.Name
	scope       graph.Scope
	entered     []string // the groups of the graph that were gone into, on the way to the scope
	playing     string
	seen        *content.Project // the content that sequence was last found in
	folded      map[string]bool  // files on the canvas
	// beforeAround is the group that the graph showed before it showed what is around one sequence.
	beforeAround string
	// cutFile is where the sequences on the clipboard were cut from.
	cutFile string
}

// New makes the workspace. activate puts it on screen.
func New(bench *workbench.Workbench, activate func()) *Workspace {
	comparison := versions.NewComparison(bench)
	w := &Workspace{
		bench: bench, activate: activate, folded: recallFolds(bench),
		Player: player.New(bench), script: script.New(bench, comparison), page: form.NewPage(bench),
		source: source.New(bench), search: search.New(bench), comparison: comparison,
	}
	w.sidebar, w.uses = newSidebar(w), ui.NewListView(bench.Env, w.useRows)
	w.script.Minimum = fyne.NewSize(300, 100)
	w.Player.Close, w.Player.OnRead, w.script.OnDone = w.closePlayer, w.followReader, w.returnToPlayer
	w.script.Zoom = ui.TextSize
	w.script.OnNew, w.script.OnPlay = w.askNew, w.playFromHere
	w.script.IsInView = func() bool {
		return w.visible && w.view != graphView && !w.showsSource() && w.slot.Shows(w.script.Pane)
	}
	w.slot = ui.NewSlot(w.script.Pane)
	w.editorTabs = ui.NewTabs(bench.Env, ui.Tab{Name: "Script", Page: w.slot.Container}, w.source.Tab())
	w.editorTabs.OnOpen, w.editorTabs.OnShow = w.editorTabOpened, w.showReader
	w.bottomTabs = w.newBottomTabs()
	w.newBoard()

	w.arrangePanes()
	w.followComparison()

	bench.ContentChanged.Listen(w.contentChanged)
	bench.Play.Changed.Listen(w.playChanged)
	w.sequence = bench.Preference("sequence")
	w.reselectSequence()
	w.revealInSidebar()
	return w
}

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Write" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// SetVisible says whether the workspace is on screen.
func (w *Workspace) SetVisible(visible bool) {
	w.visible = visible
	if w.view != scriptView {
		w.board.Lead(visible)
	} else if visible {
		w.FocusReader()
	}
}

// Busy reports whether a search or a comparison is under way.
func (w *Workspace) Busy() bool { return w.search.Busy() || w.script.Busy() || w.comparison.Busy() }

// Tabs gives the panes that have several pages.
func (w *Workspace) Tabs() []*ui.Tabs { return []*ui.Tabs{w.editorTabs, w.bottomTabs} }

func (w *Workspace) contentChanged() {
	w.renameVisits()
	w.updateBoard()
	w.used = w.bench.NameNow(w.used)
	w.uses.Invalidate()
	w.reselectSequence()
	w.bar.Invalidate()
}

func (w *Workspace) playChanged() {
	marks := w.markBoard()
	if marks.Playing != w.playing && marks.Playing != "" {
		w.board.Reveal(marks.Playing)
	}
	w.playing = marks.Playing
	if play := w.bench.Play; play.Timeline != nil && play.Len()+len(play.Tail()) != w.inputs {
		w.inputs = play.Len() + len(play.Tail())
		w.setWantsPlayer(w.inputs > 0 || ui.Holds(w.Player.Container, w.bench.Window.Canvas().Focused()))
	}
	w.sidebar.Repaint()
}
