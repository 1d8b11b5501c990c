// Package trees is the Trees workspace: a tree's graph, and why each node stands as it does.
package trees

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/board"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/source"
	"github.com/plotloom/plotloom/studio/ui"
)

// Workspace is the Trees workspace.
type Workspace struct {
	desk               *desk.Desk
	root               fyne.CanvasObject
	sidebar, inspector *ui.Sheet
	board              *board.Board
	banner             *ui.Dock
	source             *source.Source
	reader             *ui.Tabs

	tree      *content.Tree // nil if the project has none
	node      string
	freeTakes bool
}

// New makes the workspace.
func New(d *desk.Desk) *Workspace {
	w := &Workspace{desk: d, source: source.New(d), freeTakes: true}
	w.sidebar, w.inspector = ui.NewSheet(d.Env, w.sidebarRows), ui.NewSheet(d.Env, w.inspectorRows)
	w.sidebar.PadX, w.sidebar.Least.Width, w.inspector.PadX, w.inspector.Least.Width = 14, 140, 20, 260
	w.reader = ui.NewTabs(d.Env, ui.Tab{Name: "Node", Page: w.inspector}, w.source.Tab())
	w.board = board.New(d, w.describe)
	w.board.OnSelect = func(ids []string) { w.inspect(slices.Concat([]string{""}, ids)[len(ids)]) }
	w.board.OnTap = w.tapped
	w.board.OnDoubleTap = func(hit graph.Hit, _ paint.Point) {
		if hit.Card != nil {
			d.Play.Take(hit.Card.ID, w.freeTakes)
		}
	}
	w.banner = ui.NewDock(ui.NewSheet(d.Env, w.bannerRows), ui.Top, 0.5, w.board.Canvas)

	middle := ui.NewSplit(d.Env, "trees.below", ui.Bottom, 0.2, inspect.NewTabs(d, nil, nil).Container, w.banner.Container)
	w.root = ui.NewSplit(d.Env, "sidebar", ui.Left, 0.14, w.sidebar, ui.NewSplit(d.Env, "trees.right", ui.Right, 0.26, w.reader.Container, middle))

	d.ContentChanged.Listen(func() {
		name := ""
		if w.tree != nil {
			name = w.tree.Name
		}
		w.openTree(name)
		w.board.MarkChanged(d.State.ChangedNodes)
	})
	d.Play.Changed.Listen(w.playChanged)
	w.openTree(d.Recall("tree"))
	return w
}

// Name is what the workspace is called.
func (w *Workspace) Name() string { return "Trees" }

// Root gives the workspace's panes.
func (w *Workspace) Root() fyne.CanvasObject { return w.root }

// Board gives the workspace's canvas.
func (w *Workspace) Board() *board.Board { return w.board }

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
	if w.tree == nil {
		return "No trees"
	}
	taken := 0
	for _, node := range w.tree.Nodes {
		if w.desk.Play.Timeline != nil && w.desk.Play.Story().Taken(node.ID) {
			taken++
		}
	}
	return w.tree.Title + " · " + ui.Count(len(w.tree.Nodes), "node") + " · " + ui.Number(taken) + " taken"
}

// Commands gives what the menus offer of the workspace.
func (w *Workspace) Commands() []desk.Command {
	return []desk.Command{
		{Menu: "Play", Name: "Take the selected node", Run: func() {
			if w.node == "" {
				w.desk.Say("Select a node in Trees first.")
			} else {
				w.desk.Play.Take(w.node, w.freeTakes)
			}
		}},
		{Menu: "Play", Name: "Turn free takes on or off", Run: w.toggleFreeTakes},
	}
}

func (w *Workspace) toggleFreeTakes() {
	w.freeTakes = !w.freeTakes
	w.playChanged()
}

// ShowNode selects a node, and brings it into view.
func (w *Workspace) ShowNode(id string) {
	node := w.desk.Content().Node(id)
	if node == nil {
		w.desk.Say("No tree has a node “" + id + "”.")
		return
	}
	if node.Tree != w.tree {
		w.openTree(node.Tree.Name)
	}
	w.board.Pick(id, true)
	w.inspect(id)
}

// openTree shows the tree of that name, or else the first.
func (w *Workspace) openTree(name string) {
	project := w.desk.Content()
	if w.tree = project.Tree(name); w.tree == nil && len(project.Trees) > 0 {
		w.tree = project.Trees[0]
	}
	if w.tree != nil {
		w.desk.Remember("tree", w.tree.Name)
	}
	if node := project.Node(w.node); node == nil || node.Tree != w.tree {
		w.inspect("")
	}
	w.board.Update()
	w.banner.Invalidate()
	w.playChanged()
	w.desk.StatusChanged.Send()
}

func (w *Workspace) inspect(id string) {
	w.node = id
	w.inspector.ScrollTo(0)
	w.inspector.Invalidate()
	if node := w.desk.Content().Node(id); node != nil {
		w.source.Show(node.Place)
	} else if w.tree != nil {
		w.source.Show(w.tree.Place)
	}
	w.reader.Invalidate()
}

func (w *Workspace) describe() func() *graph.Diagram {
	project, tree := w.desk.Content(), w.tree
	if tree == nil {
		return nil
	}
	return func() *graph.Diagram { return graph.Tree(project, tree) }
}

func (w *Workspace) playChanged() {
	if w.tree != nil {
		w.board.Mark(board.TreeMarks(w.desk.Play.Now(), w.tree.Name, w.freeTakes))
	}
	w.sidebar.Invalidate()
	w.inspector.Invalidate()
}

func (w *Workspace) tapped(hit graph.Hit) {
	switch chip := hit.Chip; {
	case chip == nil:
	case len(chip.Nodes) > 0:
		w.ShowNode(chip.Nodes[0])
	case len(chip.Targets) > 0:
		w.desk.To(content.SequenceName, chip.Targets[0])()
	}
}

func (w *Workspace) bannerRows() ui.Rows {
	switch {
	case w.tree == nil:
		return ui.List(ui.Empty("Tech trees and skill trees show here. Add “trees” to a YAML file, or bring one in from a spreadsheet.", ui.Button("Import a table…", w.desk.Import)))
	case !w.desk.Content().Playable():
		return ui.List(ui.Say(ui.Sign(paint.Warning, ui.Amber), ui.Text("The project has errors. Statuses are those of the last version that had none, if any.").In(ui.Muted)))
	}
	return ui.List()
}

// outsideKeys gives the stored keys that the tree's rules read, and that none of its nodes grants.
func (w *Workspace) outsideKeys() (keys []*content.Key) {
	seen := map[*expr.Node]bool{}
	for _, node := range w.tree.Nodes {
		for leaf := range node.Requirement().Keys() {
			if leaf.Op == expr.OpKey && !seen[leaf] && len(w.tree.Graph.Granters(leaf)) == 0 {
				keys = append(keys, w.desk.Content().Keys[leaf.Slot])
			}
			seen[leaf] = true
		}
	}
	return keys
}

func (w *Workspace) sidebarRows() ui.Rows {
	trees := ui.Join(ui.List(ui.Heading("Trees")), ui.Each(w.desk.Content().Trees, func(tree *content.Tree) ui.Row {
		return ui.Line{Spans: []ui.Span{ui.Text(tree.Title)}, Indent: 6, Pad: 3, Cut: true, Selected: tree == w.tree, Tap: func() { w.openTree(tree.Name) }}
	}))
	if w.tree == nil || w.desk.Play.Timeline == nil {
		return trees
	}
	rows := []ui.Row{ui.Heading("Takes"), ui.Switch("Free takes", w.freeTakes, w.toggleFreeTakes)}
	if play := w.desk.Play; play.Len() > 0 {
		rows = append(rows, ui.Line{Indent: 6, Pad: 4, Spans: []ui.Span{ui.Action(paint.ArrowLeft, "Back", play.Back), ui.Action(paint.Restart, "Reset", play.Reset)}})
	}
	keys := w.outsideKeys()
	if len(keys) > 0 {
		rows = append(rows, ui.Heading("Outside keys"))
	}
	return ui.Join(trees, ui.List(rows...), ui.Each(keys, func(key *content.Key) ui.Row {
		line := ui.Switch(key.Name, w.desk.Play.Story().Holds(key.Name), func() { w.desk.Play.Toggle(key.Name) })
		line.Right = []ui.Span{ui.Action(paint.ArrowRight, "", w.desk.To(content.KeyName, key.Name))}
		return line
	}))
}

// Shows reports whether a node is the selected one.
func (w *Workspace) Shows(id string) bool { return w.node == id }

// Subject gives the name that Rename, and the like, are about.
func (w *Workspace) Subject() content.Name { return content.Name{Kind: content.NodeName, Text: w.node} }
