// Package write is the Write workspace: the flow graph, the script and the player.
package write

import (
	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/player"
	"github.com/plotloom/plotloom/studio/script"
	"github.com/plotloom/plotloom/studio/source"
	"github.com/plotloom/plotloom/studio/ui"
)

// Workspace is the Write workspace.
type Workspace struct {
	Player *player.Player

	desk       *desk.Desk
	root       fyne.CanvasObject
	sidebar    *ui.Sheet
	board      *board.Board
	banner     *ui.Dock
	script     *script.Script
	definition *ui.Sheet
	source     *source.Source
	page       ui.Slot
	reader     *ui.Tabs

	// sequence is the one picked last, and shown the name whose page is open: that sequence, or another kind of name.
	sequence string
	shown    content.Name
	scope    graph.Scope
	playing  string
	folded   map[string]bool // sections and files of the sidebar
}

// New makes the workspace.
func New(d *desk.Desk) *Workspace {
	w := &Workspace{desk: d, Player: player.New(d), script: script.New(d), source: source.New(d), folded: map[string]bool{}}
	w.sidebar = ui.NewSheet(d.Env, w.sidebarRows)
	w.sidebar.PadX, w.sidebar.Least.Width = 14, 140
	w.definition = ui.NewSheet(d.Env, func() ui.Rows { return inspect.Definition(d, w.shown) })
	w.definition.PadX, w.script.Least = 20, fyne.NewSize(300, 100)
	w.page = ui.NewSlot(w.script.Sheet)
	w.reader = ui.NewTabs(d.Env, ui.Tab{Name: "Script", Page: w.page.Container}, w.source.Tab())
	w.reader.OnOpen = w.showSource
	w.board = board.New(d, w.describe)
	w.board.OnSelect, w.board.OnTap = w.selected, w.tapped
	w.board.OnDoubleTap = func(hit graph.Hit, _ paint.Point) {
		if hit.Card != nil {
			w.reader.Open("Script")
			w.script.Focus()
		}
	}
	w.banner = ui.NewDock(ui.NewSheet(d.Env, w.bannerRows), ui.Top, 0.5, w.board.Canvas)

	middle := ui.NewSplit(d.Env, "write.below", ui.Bottom, 0.21, inspect.NewTabs(d).Container, w.banner.Container)
	right := ui.NewSplit(d.Env, "write.player", ui.Bottom, 0.54, w.Player.Container, w.reader.Container)
	w.root = ui.NewSplit(d.Env, "sidebar", ui.Left, 0.14, w.sidebar, ui.NewSplit(d.Env, "write.right", ui.Right, 0.33, right, middle))

	d.ContentChanged.Listen(w.contentChanged)
	d.Play.Changed.Listen(w.playChanged)
	w.sequence = d.Recall("sequence")
	w.pickAgain()
	return w
}

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Write" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// Wake says whether the workspace is on screen.
func (w *Workspace) Wake(awake bool) {
	if w.board.Wake(awake); awake {
		w.desk.Focus(w.board.Canvas)
	} else {
		w.board.RememberView()
	}
}

// Status gives the workspace's line for the status bar.
func (w *Workspace) Status() string {
	lines, words := 0, 0
	for _, sequence := range w.desk.Content().Sequences {
		lines, words = lines+sequence.Lines, words+sequence.Words
	}
	return ui.Count(len(w.desk.Content().Sequences), "sequence") + " · " + ui.Count(lines, "line") + " · " + ui.Count(words, "word")
}

// Commands gives what the menus offer of the workspace.
func (w *Workspace) Commands() []desk.Command {
	play := func(start func()) func() {
		return func() {
			start()
			w.desk.ShowPlayer()
		}
	}
	return append([]desk.Command{
		{Menu: "Play", Name: "Play from the start", Key: ui.Bare(fyne.KeyF5), Run: play(func() { w.desk.Play.Start("") })},
		{Menu: "Play", Name: "Play from here", Key: ui.With(ui.Shift, fyne.KeyF5), Run: play(func() { w.desk.Play.Start(w.sequence) })},
		{Menu: "Play", Name: "Jump here, keeping the state", Run: play(func() { w.desk.Play.Try(session.Event{Type: session.Goto, Sequence: w.sequence}) })},
		{Menu: "View", Name: "Flow: the whole project", Run: func() { w.setScope(graph.Scope{}) }},
		{Menu: "View", Name: "Flow: this sequence's file", Run: func() {
			if sequence := w.desk.Content().Sequence(w.sequence); sequence != nil {
				w.setScope(graph.Scope{File: sequence.Place.File.Name})
			}
		}},
		{Menu: "View", Name: "Flow: around this sequence", Run: func() { w.setScope(graph.Scope{Around: w.sequence}) }},
	}, w.Player.Commands()...)
}

// Board gives the workspace's canvas.
func (w *Workspace) Board() *board.Board { return w.board }

func (w *Workspace) describe() func() *graph.Diagram {
	project, scope := w.desk.Content(), w.scope
	return func() *graph.Diagram { return graph.Flow(project, scope) }
}

func (w *Workspace) setScope(scope graph.Scope) {
	w.scope = scope
	w.board.Update()
	w.banner.Invalidate()
	w.sidebar.Invalidate()
	w.desk.To(content.SequenceName, w.sequence)()
}

func (w *Workspace) bannerRows() ui.Rows {
	project := w.desk.Content()
	var rows []ui.Row
	for _, problem := range project.Problems {
		if file := project.File(problem.File); len(rows) < 2 && problem.Code == content.Syntax && file != nil && (file.Newer != nil || file.Documents == nil) {
			what := " cannot be read. "
			if file.Newer != nil {
				what = " cannot be read, so its cards are as they last were. "
			}
			rows = append(rows, ui.Line{
				Lead: []ui.Span{ui.Sign(paint.Warning, ui.Amber)}, Spans: []ui.Span{ui.Text(problem.File + what + problem.Message)}, Pad: 2,
				Right: []ui.Span{ui.Link("Line "+ui.Number(problem.Line), func() { w.desk.ShowProblem(problem) })},
			})
		}
	}
	all := []ui.Span{ui.Link("Show all", func() { w.setScope(graph.Scope{}) })}
	switch {
	case len(project.Sequences) == 0 && len(project.Trees) > 0:
		rows = append(rows, ui.Empty("The flow of the dialog shows here. This project has only trees.", ui.Button("Open Trees", func() { w.desk.OnKey(ui.With(ui.Ctrl, fyne.Key2)) })))
	case len(project.Sequences) == 0:
		rows = append(rows, ui.Empty("The flow of the dialog shows here. Add “sequences” to a YAML file in "+w.desk.Project.Dir()+", and it appears as you save."))
	case w.scope.Around != "":
		rows = append(rows, ui.Line{Spans: []ui.Span{ui.Text("Showing what is within two links of " + w.scope.Around).In(ui.Muted)}, Right: all})
	case w.scope.File != "":
		rows = append(rows, ui.Line{Spans: []ui.Span{ui.Text("Showing only " + w.scope.File).In(ui.Muted)}, Right: all})
	}
	return ui.List(rows...)
}

func (w *Workspace) contentChanged() {
	project := w.desk.Content()
	if w.scope.Around != "" && project.Sequence(w.scope.Around) == nil || w.scope.File != "" && project.File(w.scope.File) == nil {
		w.scope = graph.Scope{}
	}
	w.board.Update()
	w.board.MarkChanged(w.desk.State.ChangedSequences)
	w.banner.Invalidate()
	w.definition.Invalidate()
	w.pickAgain()
}

func (w *Workspace) playChanged() {
	marks := board.FlowMarks(w.desk.Play.Now())
	if w.board.Mark(marks); marks.Playing != w.playing && marks.Playing != "" {
		w.board.Reveal(marks.Playing)
	}
	w.playing = marks.Playing
	w.definition.Invalidate()
	w.sidebar.Repaint()
}
