package trees

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// onTree gives a command that needs a tree, or with onNodes some selected nodes.
func (w *Workspace) onTree(name string, key ui.Key, onNodes bool, run func()) ui.Command {
	return ui.Command{Menu: "Tree", Name: name, Key: key, OnSelection: onNodes, Run: func() {
		w.bench.Flush()
		w.activate()
		switch {
		case w.tree == nil:
			w.bench.ShowMessage("Make a tree first.")
		case onNodes && len(w.selected) == 0:
			w.bench.ShowMessage("Select a node first.")
		default:
			run()
		}
	}}
}

// canvasCommands make the canvas's context menu.
func (w *Workspace) canvasCommands() []ui.Command {
	return []ui.Command{
		w.onTree("New node…", ui.Key{}, false, func() { w.askNode(nil) }),
		w.onTree("Rename the node…", ui.Key{}, true, func() { w.bench.AskRename(nodeName(w.node().ID)) }),
		w.onTree("Duplicate nodes", ui.With(ui.Ctrl, fyne.KeyD), true, w.duplicate),
		w.onTree("Scale costs…", ui.Key{}, false, w.askScale),
		w.onTree("Delete nodes", ui.Bare(fyne.KeyDelete), true, w.askDelete),
		w.onTree("Take the node", ui.Key{}, true, func() { w.bench.Play.Take(w.freeTakes, w.node().ID) }).
			WithSeparator(),
		w.onTree("Take its best route", ui.Key{}, true, w.takeRoute),
		w.onTree("Refund a rank", ui.Key{}, true, func() { w.bench.Play.Refund(w.node().ID) }),
		w.onTree("Focus on the node", ui.Bare(fyne.KeyF), true, func() { w.focusOn(w.node().ID) }).WithSeparator(),
	}
}

// refundOnClick refunds a rank of a node that has one. For any other, a right click opens the menu.
func (w *Workspace) refundOnClick(card *graph.Card) bool {
	play := w.bench.Play
	if card.IsGroup() || play.Timeline == nil || play.Story().Rank(card.ID) == 0 {
		return false
	}
	w.bench.ShowMessage("Refunded a rank of " + card.Title + ". Shift and a right click open its menu.")
	play.Refund(card.ID) // a refusal takes the place of that message
	return true
}

// Commands gives the workspace's menu commands.
func (w *Workspace) Commands() []ui.Command {
	commands := w.canvasCommands()
	for i := range commands {
		commands[i].Key = ui.Key{} // as menu shortcuts they would not reach any field
	}
	none := ui.Key{}
	colors, arranging := w.colorCommands(), w.arrangeCommands()
	colors[0].Separator = true
	for i := range arranging {
		arranging[i].Menu = "Arrange"
	}
	commands = slices.Concat(commands, colors, arranging)
	for i := range commands {
		commands[i].Checked = false // the window's menus are made once
	}
	commands = append(commands,
		w.onTree("Turn free takes on or off", none, false, w.toggleFreeTakes),
		w.onTree("Fit costs…", none, false, w.askFit).WithSeparator(),
		w.onTree("Apply the fitted costs", none, false, func() { w.fit.applyIfReady() }),
		w.onTree("Pin the tree to compare with", none, false, w.comparison.pin),
		w.onTree("Unpin the tree", none, false, w.comparison.unpin),
		w.onTree("Compare with another folder…", none, false, w.comparison.askFolder),
		ui.Command{Menu: "Tree", Name: "New tree…", Separator: true, Run: w.askTree},
		w.onTree("New group…", none, false, w.askGroup),
		w.onTree("Rename the tree…", none, false, w.askRenameTree),
		w.onTree("Duplicate the tree…", none, false, w.askDuplicateTree),
		w.onTree("Delete the tree…", none, false, w.askDeleteTree),
	)
	return append(append(commands, w.exportCommands()...),
		w.onTree("Export the cost chart…", none, false, func() { w.askExportChart(w.table.chart) }),
		w.onTree("Export the pacing chart…", none, false, func() { w.pacing.askExport(".svg") }),
		w.onTree("Export the comparison…", none, false, w.comparison.askExport),
	)
}

// askTreeName asks for a tree's name, applies the edit that op gives for it, and shows that tree.
func (w *Workspace) askTreeName(title, intro, suggested, confirm string, op func(name string) edit.Op) {
	w.bench.AskName(title, intro, suggested, confirm, func(name string) error {
		err := w.bench.Try(workbench.Edit{Op: op(name)})
		if err == nil {
			w.activate()
			w.ShowTree(name)
		}
		return err
	})
}

func (w *Workspace) askTree() {
	w.askTreeName("New tree", "", "skills", "Create", func(name string) edit.Op { return edit.CreateTree(name, "") })
}

func (w *Workspace) askRenameTree() {
	w.bench.AskRename(content.Name{Kind: content.TreeName, Text: w.tree.Name})
}

func (w *Workspace) askDuplicateTree() {
	old := w.tree.Name
	w.askTreeName("Duplicate the tree",
		"The copies of its nodes get new ids, and need one another as the originals do.", old+"_2", "Duplicate",
		func(name string) edit.Op { return edit.DuplicateTree(old, name) })
}

func (w *Workspace) askDeleteTree() {
	name := w.tree.Name
	w.bench.Overlay.Ask(ui.Form{Title: "Delete " + w.tree.Title + "?",
		Intro: "Its " + ui.Count(len(w.tree.Nodes), "node") + " go with it. Undo brings them back.", Confirm: "Delete",
		Submit: func() error { return w.bench.Try(workbench.Edit{Op: edit.DeleteTree(name)}) }})
}

// askNode makes a node, which needs another if one is given.
func (w *Workspace) askNode(needs *graph.Card) {
	if w.tree == nil {
		w.askTree()
		return
	}
	tree := w.tree.Name
	w.bench.AskName("New node", "Its title, as players see it. Its id is made from that.",
		"", "Create", func(title string) error {
			if title == "" {
				return errors.New("type a title first")
			}
			name := form.IDFor(w.bench.Content(), content.NodeName, title)
			id := name.Text
			var fields []edit.Field
			if id != title {
				fields = append(fields, form.Optional("title", title))
			}
			op := edit.CreateNode(tree, id, "", fields...)
			if needs != nil {
				op = edit.Then("Add a linked node", edit.CreateNode(tree, id, needs.ID, fields...),
					edit.Require(id, needs.ID))
			}
			err := w.bench.Try(workbench.Edit{Op: op})
			if err == nil {
				w.bench.Overlay.Close()
				w.editorTabs.Open("Details")
				w.ShowNode(id)
				w.form.Focus("Cost")
				name.Tell(w.bench)
			}
			return err
		})
}

// link handles a drag from one card to another. If the target has a requirement already, it asks whether the new one is
// in addition or an alternative.
func (w *Workspace) link(from graph.Hit, to *graph.Card) {
	if to == nil {
		w.askNode(from.Card)
		return
	}
	node, source := w.bench.Content().Node(to.ID), w.bench.Content().Node(from.Card.ID)
	if node == nil || source == nil || node == source {
		return
	}
	item := func(name, detail string, op edit.Op) ui.Item {
		return ui.Item{Name: name, Detail: detail, Run: func() {
			if w.bench.Apply(op) {
				w.ShowNode(node.ID)
			}
		}}
	}
	loops := needs(source, node)
	solidDetail := "a solid edge"
	if loops {
		solidDetail = "a loop: " + source.Title + " needs " + node.Title
	}
	items := []ui.Item{item("Also require "+source.Title, solidDetail, edit.Require(node.ID, source.ID))}
	if solid, dashed := sources(node); slices.Contains(solid, source) || slices.Contains(dashed, source) {
		items = []ui.Item{item("Remove the edge from "+source.Title, "", edit.Unrequire(node.ID, source.ID))}
	} else {
		for _, leaf := range slices.Concat(node.Requirement().Required(), node.Requirement().Optional()) {
			title := leaf.Text
			if other := w.bench.Content().Node(leaf.Text); other != nil {
				title = other.Title
			}
			items = append(items, item("Let "+source.Title+" do in place of "+title, "dashed edges",
				edit.AllowInstead(node.ID, leaf.Text, source.ID)))
		}
		if len(items) == 1 && !loops {
			items[0].Run()
			return
		}
	}
	w.bench.Overlay.Pick(ui.Picker{Prompt: "What " + node.Title + " needs", Items: items})
}

// needs reports whether a node requires another, directly or not, through solid edges.
func needs(node, other *content.Node) bool {
	seen := map[*content.Node]bool{}
	for pending := []*content.Node{node}; len(pending) > 0 && !seen[other]; pending = pending[1:] {
		if next := pending[0]; !seen[next] {
			solid, _ := sources(next)
			seen[next] = true
			pending = append(pending, solid...)
		}
	}
	return seen[other]
}

func (w *Workspace) duplicate() { w.bench.ApplyAndShow(edit.DuplicateNodes(w.selected...)) }

// askDelete lists the dialog that would be left dangling. Other nodes simply lose the edge.
func (w *Workspace) askDelete() {
	project := w.bench.Content()
	var dangling []ui.Row
	for _, id := range w.selected[:min(len(w.selected), 50)] {
		for _, use := range slices.Concat(project.Uses(nodeName(id)),
			project.Uses(content.Name{Kind: content.KeyName, Text: id})) {
			if use.Node == nil {
				dangling = append(dangling, inspect.UseLine(use))
			}
		}
	}
	what := ui.Count(len(w.selected), "node")
	if len(w.selected) == 1 {
		what = "“" + w.node().Title + "”"
	}
	w.bench.AskDelete(what, edit.DeleteNodes(w.selected...), dangling)
}

// exportCommands has one for each format that needs a tree.
func (w *Workspace) exportCommands() (commands []ui.Command) {
	for _, exporter := range exchange.Exporters {
		if exporter.Needs == exchange.NeedsTree {
			run := func() { w.askExport(exporter) }
			commands = append(commands, w.onTree("Export the tree "+exporter.Title+"…", ui.Key{}, false, run))
		}
	}
	commands[0] = commands[0].WithSeparator()
	return commands
}

func (w *Workspace) askExportTable() {
	table, _ := exchange.ExporterNamed("xlsx")
	w.askExport(table)
}

func (w *Workspace) askExport(exporter exchange.Exporter) {
	name, title := w.tree.Name, "Export "+w.tree.Title+" "+exporter.Title
	// A file of the tree's own name is most likely the table that it was imported from.
	suggested := name + exporter.Extensions[0]
	if _, err := os.Stat(filepath.Join(filepath.Dir(w.bench.Project.Path()), suggested)); err == nil {
		suggested = name + "-export" + exporter.Extensions[0]
	}
	w.bench.AskToWrite(title, exporter.Hint, suggested, func(ending string) ([]byte, error) {
		tree := w.bench.Content().Tree(name)
		if tree == nil {
			return nil, errors.New("the tree is gone")
		}
		data, _, err := exporter.Export(exchange.Subject{
			Layout:  graph.ParsePinFile(w.bench.State.Pins).GameLayout,
			Project: w.bench.Content(), Tree: tree, Ending: ending,
		})
		return data, err
	})
}
