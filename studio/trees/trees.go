// Package trees is the Trees workspace: a tree's graph, its editing, and its balance.
package trees

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/source"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Workspace is the Trees workspace.
type Workspace struct {
	bench *workbench.Workbench
	// activate makes this the workspace on screen.
	activate func()
	visible  bool

	root                         fyne.CanvasObject
	sidebar, inspector, findings *ui.ListView
	form                         *form.Form // of the inspector
	board                        *board.Board
	bar                          *ui.ListView
	filterField                  *ui.Field
	banner                       *ui.Dock
	source                       *source.Source
	editorTabs, bottomTabs       *ui.Tabs
	table                        *table
	pacing                       *pacing
	comparison                   *comparison
	fit                          *fit
	builds                       *buildsTab

	tree *content.Tree // nil if the project has none
	// rules knows the tree's titles. It is made when first needed.
	rules *treetable.Rules
	// selected are the ids of the selected nodes, the latest last.
	selected  []string
	freeTakes bool
	// freeChoices has the trees for which the user has turned free takes on or off.
	freeChoices map[string]bool
	// shortfalls is how much more of each resource the play has spent than there was.
	shortfalls map[string]float64
	colorMode  colorMode
	filter     filter // of the table and the canvas
	analysis   analysis
	simulation simulation
	route      route
	worth      worth
	// pickedGroup tells apart groups that have the same nodes.
	pickedGroup string
	// stat names the stat whose fields are shown, if any.
	stat   string
	totals totals
	// targets says how each is met. It stays while the players are simulated again.
	targets map[string]graph.Tint
	// scope is what the canvas is narrowed to. It has a title, and shows the nodes inScope.
	scope      graph.TreeScope
	scopeTitle string
	inScope    []*content.Node
}

// New makes the workspace. activate puts it on screen.
func New(bench *workbench.Workbench, activate func()) *Workspace {
	w := &Workspace{bench: bench, activate: activate, source: source.New(bench), freeChoices: map[string]bool{}}
	w.sidebar, w.inspector, w.findings = ui.NewListView(bench.Env, w.sidebarRows),
		ui.NewListView(bench.Env, w.detailRows), ui.NewListView(bench.Env, w.findingRows)
	w.sidebar.PadX, w.sidebar.Minimum.Width, w.inspector.PadX, w.inspector.Minimum.Width = 14, 140, 20, 260
	w.form, w.table, w.pacing, w.comparison = form.New(bench, w.inspector), newTable(w), newPacing(w), newComparison(w)
	w.fit, w.builds = &fit{w: w}, newBuildsTab(w)
	w.editorTabs = ui.NewTabs(bench.Env, ui.Tab{Name: "Details", Page: w.inspector}, w.source.Tab())
	w.editorTabs.OnOpen = w.showSource
	w.bottomTabs = inspect.NewTabs(bench,
		[]ui.Tab{w.table.tab(), w.pacing.tab(), w.builds.tab(), w.findingsTab(), w.comparison.tab()}, nil)
	w.bottomTabs.OnOpen = func() {
		w.pacing.update()
		w.builds.update()
		w.comparison.findBuilds()
	}
	w.newBoard()
	w.newBar()
	w.recallColorMode()
	w.banner = ui.NewDock(ui.NewListView(bench.Env, w.bannerRows), ui.Top, 0.5, w.board.Canvas)

	middle := w.bottomTabs.Below("trees.below", 0.4, false, w.banner.Container)
	middle = ui.VBox(middle, w.bar, ui.NewBorder(bench.Env), middle)
	w.root = ui.NewSplit(bench.Env, "sidebar", ui.Left, 0.14, w.sidebar,
		ui.NewSplit(bench.Env, "trees.right", ui.Right, 0.26, w.editorTabs.Container, middle))

	bench.ContentChanged.Listen(w.contentChanged)
	bench.Play.Changed.Listen(w.playChanged)
	w.ShowTree(bench.Preference("tree"))
	return w
}

func (w *Workspace) newBoard() {
	w.board = board.NewTree(w.bench, "trees", func() *content.Tree { return w.tree }, &w.scope)
	w.board.OnSelect, w.board.OnTap, w.board.OnLink, w.board.OnKey = w.setSelection, w.tapped, w.link, w.pressOnCanvas
	w.board.OnEnter, w.board.OnSecondaryTap, w.board.Commands = w.goInside, w.refundOnClick, w.canvasCommands()
	w.board.OnBackgroundTap = w.showTreeFields
	w.board.GroupCommands = func(part *graph.Card) []ui.Command {
		return []ui.Command{{Name: "Go inside", Run: func() { w.goInside(part.ID) }}}
	}
	w.board.OnDoubleTap = func(hit graph.Hit) {
		if hit.Card == nil {
			w.askNode(nil)
		} else {
			w.bench.Play.Take(w.freeTakes, hit.Card.ID)
		}
	}
	w.recallGrid()
}

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Trees" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// Tabs gives the panes that have several pages.
func (w *Workspace) Tabs() []*ui.Tabs { return []*ui.Tabs{w.editorTabs, w.bottomTabs} }

// Board gives the workspace's canvas.
func (w *Workspace) Board() *board.Board { return w.board }

// Busy reports whether any analysis is still running.
func (w *Workspace) Busy() bool {
	return w.analysis.job.Running() || w.route.job.Running() || w.pacing.job.Running() || w.comparison.job.Running() ||
		w.worth.job.Running() || w.fit.job.Running() || w.builds.isBusy() || w.totals.job.Running() ||
		w.comparison.builds.Running()
}

// SetVisible says whether the workspace is on screen.
func (w *Workspace) SetVisible(visible bool) {
	w.visible = visible
	w.board.Lead(visible)
	w.builds.update()
	if !visible {
		w.comparison.release()
		return
	}
	w.analyse()
	w.addUp()
	w.table.update()
	w.comparison.update()
	w.playChanged()
}

// node gives the node selected last, or nil.
func (w *Workspace) node() *content.Node {
	if len(w.selected) == 0 {
		return nil
	}
	return w.bench.Content().Node(w.selected[len(w.selected)-1])
}

// Shows reports whether a node is the selected one.
func (w *Workspace) Shows(id string) bool { return w.node() != nil && w.node().ID == id }

// Subject gives the name that commands such as Rename act on: the one at the caret, or else what Details shows.
func (w *Workspace) Subject() content.Name {
	if name, found := w.form.NameAtCaret(); found {
		return name
	}
	if w.bench.Content().Stat(w.stat) != nil {
		return content.Name{Kind: content.StatName, Text: w.stat}
	}
	if group := w.group(); group != nil {
		return groupName(group.Name)
	}
	if w.node() == nil && w.tree != nil {
		return content.Name{Kind: content.TreeName, Text: w.tree.Name}
	}
	return w.Selected()
}

// Selected gives the name of the node selected last, if there is one.
func (w *Workspace) Selected() content.Name {
	if node := w.node(); node != nil {
		return nodeName(node.ID)
	}
	return content.Name{}
}

// ShowsSource reports whether the Source tab has the focus.
func (w *Workspace) ShowsSource() bool { return w.source.Focused() }

func nodeName(id string) content.Name { return content.Name{Kind: content.NodeName, Text: id} }

// ShowNode selects a node, and brings it into view.
func (w *Workspace) ShowNode(id string) {
	node := w.bench.Content().Node(id)
	if node == nil {
		w.bench.ShowMessage("No tree has a node “" + id + "”.")
		return
	}
	if node.Tree != w.tree {
		w.ShowTree(node.Tree.Name)
	}
	w.widenScopeTo(node)
	w.board.Pick(id, true)
	w.setSelection([]string{id})
}

func (w *Workspace) contentChanged() {
	name := ""
	if w.tree != nil {
		name = w.bench.NameNow(content.Name{Kind: content.TreeName, Text: w.tree.Name}).Text
	}
	w.scope.Focus = w.bench.NameNow(nodeName(w.scope.Focus)).Text
	w.stat = w.bench.NameNow(content.Name{Kind: content.StatName, Text: w.stat}).Text
	w.pickedGroup = w.bench.NameNow(groupName(w.pickedGroup)).Text
	node := w.followSelection()
	treeIsGone := w.bench.Content().Tree(name) == nil
	if node == nil && (treeIsGone || len(w.selected) > 0) {
		w.form.Abandon()
	}
	if node != nil && node.Tree.Name != name {
		name, treeIsGone = node.Tree.Name, true
		w.board.Pick(node.ID, true)
	}
	if treeIsGone {
		w.table.form.Abandon()
	}
	w.ShowTree(name)
	w.table.update()
	w.board.MarkChanged(w.bench.State.ChangedNodes)
	for _, view := range []*ui.ListView{w.inspector, w.table.grid.Body} {
		view.Invalidate()
		if view.Editing() != nil {
			view.Labels() // builds the rows now, while the cause of the change is still known
		}
	}
}

// followSelection gives the selected nodes their new ids after a rename. It gives the latest, or nil if that has gone.
func (w *Workspace) followSelection() *content.Node {
	for _, id := range w.selected {
		if renamed := w.bench.NameNow(nodeName(id)).Text; renamed != id {
			w.selected = []string{renamed}
			w.board.Pick(renamed, false)
		}
	}
	return w.node()
}

// ShowTree shows the tree of that name, or else the first.
func (w *Workspace) ShowTree(name string) {
	old, next := w.tree, w.bench.TreeOrFirst(name)
	isOther := old == nil || next == nil || old.Name != next.Name
	if isOther { // first, since what is typed in them is read by the tree that is open
		if node := w.node(); node == nil || node.Tree != next { // a node that has moved keeps its form
			w.form.Clear()
		}
		w.table.form.Clear()
	}
	w.tree, w.rules = w.bench.TreeOrFirst(name), nil
	if w.tree != nil {
		w.bench.SetPreference("tree", w.tree.Name)
		w.freeTakes = w.wantsFreeTakes()
	}
	if isOther {
		w.scope, w.targets, w.stat, w.simulation = graph.TreeScope{}, nil, "", simulation{}
		w.filterField.SetText("")
		w.filter = filter{}
	}
	w.setScope(w.scope)
	if isOther {
		w.showAnalysis(nil, nil, 0)
	}
	w.setSelection(w.selected)
	w.board.Update()
	w.banner.Invalidate()
	w.builds.update()
	w.analyse()
	w.addUp()
	w.playChanged()
}

// setSelection selects nodes. It skips those that are gone, which an older analysis or scene may still name.
func (w *Workspace) setSelection(ids []string) {
	project := w.bench.Content()
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return project.Node(id) == nil || project.Node(id).Tree != w.tree
	})
	if slices.Equal(ids, w.selected) {
		return
	}
	w.form.Clear()
	w.stat = ""
	w.selected, w.pickedGroup, w.route.found, w.route.expanded = ids, "", nil, false
	w.inspector.ScrollTo(0)
	w.showSource()
	w.table.reveal()
	w.pacing.reveal()
	w.playChanged()
}

// showTreeFields leaves the page of a node, a group or a stat.
func (w *Workspace) showTreeFields() {
	w.selectNodes(nil)
	w.stat = ""
	w.repaint()
}

func (w *Workspace) showSource() {
	if w.editorTabs.Current() != "Source" || w.tree == nil {
		return
	}
	if node := w.node(); node != nil {
		w.source.Show(node.Place)
	} else {
		w.source.Show(w.tree.Place)
	}
	w.editorTabs.Invalidate()
}

func (w *Workspace) playChanged() {
	if w.visible {
		w.shortfalls = w.bench.Play.Shortfalls()
		w.findRoute()
		w.repaint()
	}
}

// repaint shows the current analysis and play.
func (w *Workspace) repaint() {
	if w.tree != nil {
		marks := board.TreeMarks(w.bench.Play.Now(), w.tree.Name, w.freeTakes)
		if result := w.analysis.result; result != nil && result.Pacing != nil {
			w.targets = targetMarks(result.Pacing.Targets)
		}
		marks.Tints, marks.Route, marks.Targets, marks.Dimmed = w.tints(), w.route.places(), w.targets, w.dimmed()
		w.board.Mark(marks)
	}
	w.findWorth()
	w.pacing.invalidate()
	w.comparison.view.Invalidate()
	w.findings.Invalidate()
	w.bar.Invalidate()
	w.sidebar.Invalidate()
	w.inspector.Invalidate()
	w.bench.StatusChanged.Send()
}

func (w *Workspace) tapped(hit graph.Hit) {
	switch chip := hit.Chip; {
	case chip == nil:
	case len(chip.Nodes) > 0:
		w.ShowNode(chip.Nodes[0])
	case len(chip.Targets) > 0:
		w.bench.To(content.SequenceName, chip.Targets[0])()
	}
}

func (w *Workspace) bannerRows() ui.Rows {
	switch {
	case w.tree == nil:
		return ui.List(ui.Empty("Tech trees and skill trees show here.",
			ui.Primary("New tree", w.askTree), ui.Button("Import a table…", w.bench.Import)))
	case len(w.tree.Nodes) == 0:
		return ui.List(ui.Empty("This tree has no nodes yet.", ui.Primary("New node", func() { w.askNode(nil) })))
	case !w.bench.Content().Playable() && w.inspector.Editing() == nil:
		return ui.List(ui.Paragraph(ui.Icon(paint.Warning, ui.Amber),
			ui.Text(
				"The project has errors. Statuses and figures are those of the last version that had none, if any.").
				WithColor(ui.Muted)))
	}
	return ui.List()
}

func (w *Workspace) nodeLink(node *content.Node) ui.Span {
	return ui.Text(node.Title).WithTap(func() { w.ShowNode(node.ID) })
}
