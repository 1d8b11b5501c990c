// Package write is the Write workspace: the flow graph, the script and the player.
package write

import (
	"maps"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/player"
	"github.com/plotloom/plotloom/studio/script"
	"github.com/plotloom/plotloom/studio/search"
	"github.com/plotloom/plotloom/studio/source"
	"github.com/plotloom/plotloom/studio/translations"
	"github.com/plotloom/plotloom/studio/ui"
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
	sidebar, uses          *ui.ListView
	board                  *board.Board
	banner                 *ui.Dock
	script                 *script.Script
	page                   *form.Page
	source                 *source.Source
	search                 *search.Search
	slot                   ui.Slot // of the script or the page
	editorTabs, bottomTabs *ui.Tabs
	right                  ui.Split

	// sequence is the one selected last. shown is the name whose page is open, which may be of another kind, and used
	// the name that the Uses tab lists.
	sequence    string
	shown, used content.Name
	scope       graph.Scope
	playing     string
	seen        *content.Project // the content that sequence was last found in
	folded      map[string]bool  // sections of the sidebar, and files there and on the canvas
	// cutFile is where the sequences on the clipboard were cut from.
	cutFile string
}

// New makes the workspace. activate puts it on screen.
func New(bench *workbench.Workbench, activate func()) *Workspace {
	w := &Workspace{
		bench: bench, activate: activate, folded: recallFolds(bench),
		Player: player.New(bench), script: script.New(bench), page: form.NewPage(bench), source: source.New(bench),
		search: search.New(bench),
	}
	w.sidebar, w.uses = ui.NewListView(bench.Env, w.sidebarRows), ui.NewListView(bench.Env, w.useRows)
	w.sidebar.PadX, w.sidebar.Minimum.Width, w.script.Minimum = 14, 140, fyne.NewSize(300, 100)
	w.script.OnNew, w.script.OnPlay = w.askNew, w.playFromHere
	w.script.IsInView = func() bool {
		return w.visible && w.editorTabs.Current() == "Script" && w.slot.Shows(w.script.Pane)
	}
	w.slot = ui.NewSlot(w.script.Pane)
	w.editorTabs = ui.NewTabs(bench.Env, ui.Tab{Name: "Script", Page: w.slot.Container}, w.source.Tab())
	w.editorTabs.OnOpen = w.editorTabOpened
	w.bottomTabs = inspect.NewTabs(bench, nil, []ui.Tab{
		w.search.Tab(), {Name: "Uses", Page: w.uses}, translations.Tab(bench),
	})
	w.board = board.New(bench, "write", w.diagramBuilder)
	w.board.OnSelect, w.board.OnTap, w.board.OnDoubleTap = w.selected, w.tapped, w.doubleTapped
	w.board.OnLink, w.board.HasPort, w.board.Commands = w.link, hasPort, w.canvasCommands()
	w.banner = ui.NewDock(ui.NewListView(bench.Env, w.bannerRows), ui.Top, 0.5, w.board.Canvas)

	middle := ui.NewSplit(bench.Env, "write.below", ui.Bottom, 0.23, w.bottomTabs.Container, w.banner.Container)
	w.right = ui.NewFoldingSplit(bench.Env, "write.player", ui.Bottom, 0.52, w.Player.Container, w.editorTabs.Container)
	w.root = ui.NewSplit(bench.Env, "sidebar", ui.Left, 0.14, w.sidebar,
		ui.NewSplit(bench.Env, "write.right", ui.Right, 0.37, w.right.Container, middle))

	bench.ContentChanged.Listen(w.contentChanged)
	bench.Play.Changed.Listen(w.playChanged)
	w.right.Fold(true)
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
	w.board.Lead(visible)
}

// Status gives the workspace's line for the status bar.
func (w *Workspace) Status() string {
	lines, words := 0, 0
	for _, sequence := range w.bench.Content().Sequences {
		lines, words = lines+sequence.Lines, words+sequence.Words
	}
	return ui.Count(len(w.bench.Content().Sequences), "sequence") + " · " + ui.Count(lines, "line") + " · " +
		ui.Count(words, "word")
}

// Busy reports whether a search is under way.
func (w *Workspace) Busy() bool { return w.search.Busy() }

func (w *Workspace) useRows() ui.Rows {
	if w.used.Text == "" {
		return ui.List(ui.Empty("Shift+F12 lists here what uses the name at the caret, or the sequence shown."))
	}
	return ui.Join(ui.List(ui.Paragraph(ui.Note("The "+string(w.used.Kind)),
		ui.Link(w.used.Text, func() { w.bench.ShowName(w.used) }))), inspect.UseRows(w.bench, w.used))
}

// Tabs gives the panes that have several pages.
func (w *Workspace) Tabs() []*ui.Tabs { return []*ui.Tabs{w.editorTabs, w.bottomTabs} }

// Board gives the workspace's canvas.
func (w *Workspace) Board() *board.Board { return w.board }

func (w *Workspace) diagramBuilder() func() *graph.Diagram {
	project, scope, folded := w.bench.Content(), w.scope, maps.Clone(w.folded)
	return func() *graph.Diagram { return graph.FoldedFlow(project, scope, folded) }
}

func (w *Workspace) setScope(scope graph.Scope) {
	w.scope = scope
	w.board.Update()
	w.banner.Invalidate()
	w.sidebar.Invalidate()
	w.bench.To(content.SequenceName, w.sequence)()
}

func (w *Workspace) bannerRows() ui.Rows {
	project := w.bench.Content()
	var rows []ui.Row
	for _, problem := range project.Problems {
		if file := project.File(problem.File); len(rows) < 2 && !w.source.Focused() && problem.Code == content.Syntax &&
			file != nil && !file.FirstSides && (file.Newer != nil || file.Documents == nil) {
			what := " cannot be read. "
			if file.Newer != nil {
				what = " cannot be read, so its cards are as they last were. "
			}
			rows = append(rows, ui.Line{
				Lead:  []ui.Span{ui.Icon(paint.Warning, ui.Amber)},
				Spans: []ui.Span{ui.Text(problem.File + what + problem.Message)}, Pad: 2,
				Right: []ui.Span{ui.Link("Line "+ui.Number(problem.Line), func() { w.bench.ShowProblem(problem) })},
			})
		}
	}
	all := []ui.Span{ui.Link("Show all", func() { w.setScope(graph.Scope{}) })}
	switch {
	case len(project.Sequences) == 0:
		rows = append(rows, ui.Empty("The flow of the dialog shows here, with a card for each sequence.",
			ui.Button("New sequence", w.askNew)))
	case w.scope.Around != "":
		rows = append(rows, ui.Line{
			Spans: []ui.Span{ui.Text("Showing what is within two links of " + w.scope.Around).WithColor(ui.Muted)},
			Right: all,
		})
	case w.scope.File != "":
		rows = append(rows, ui.Line{
			Spans: []ui.Span{ui.Text("Showing only " + w.scope.File).WithColor(ui.Muted)}, Right: all,
		})
	}
	return ui.List(rows...)
}

func (w *Workspace) contentChanged() {
	project := w.bench.Content()
	if w.scope.Around != "" && project.Sequence(w.scope.Around) == nil ||
		w.scope.File != "" && project.File(w.scope.File) == nil {
		w.scope = graph.Scope{}
	}
	w.board.Update()
	w.board.MarkChanged(w.bench.State.ChangedSequences)
	w.banner.Invalidate()
	w.used = w.bench.NameNow(w.used)
	w.uses.Invalidate()
	w.reselectSequence()
}

func (w *Workspace) playChanged() {
	marks := board.FlowMarks(w.bench.Play.Now())
	w.board.Mark(marks)
	if marks.Playing != w.playing && marks.Playing != "" {
		w.board.Reveal(marks.Playing)
	}
	w.playing = marks.Playing
	w.right.Fold(w.bench.Play.Timeline == nil || w.bench.Play.Len()+len(w.bench.Play.Tail()) == 0)
	w.sidebar.Repaint()
}
