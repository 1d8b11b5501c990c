package trees

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// inspectorRows is the Details tab: the fields of the selected node or group, or else of the tree.
func (w *Workspace) inspectorRows() ui.Rows {
	switch node, group := w.node(), w.group(); {
	case w.tree == nil:
		return ui.List(ui.Empty("What a node needs and gives shows here."))
	case group != nil:
		return ui.List(w.groupRows(group)...)
	case node == nil:
		return ui.List(w.treeRows()...)
	case len(w.selected) > 1:
		return ui.List(
			ui.Paragraph(ui.Text(ui.Count(len(w.selected), "node")).WithFont(ui.Title)), ui.Gap(6),
			ui.Paragraph(ui.Button("Scale their costs…", w.askScale), ui.Button("Duplicate", w.duplicate),
				ui.Button("Delete", w.askDelete)))
	default:
		return ui.Join(ui.List(w.nodeRows(node)...), w.worthRows(node), ui.List(w.statusRows(node.ID)), w.routeRows(),
			ui.List(w.moreFields(node)...), w.edgeRows(node), w.dependenceRows(node), w.dialogRows(node))
	}
}

// titleRow is a heading that can be edited. What stands to its right goes below a title that needs the room.
func (w *Workspace) titleRow(title, placeholder string, save func(string) (edit.Op, error), right ...ui.Span) ui.Row {
	field := w.form.Field("Title", form.Spec{Value: title, Placeholder: placeholder, Save: save})
	field.Font = ui.Title
	return field.WithRemarks(ui.RowFunc(func(p ui.Pen) float32 {
		const roomForRight = 160
		if len(right) > 0 && ui.Title.Measure(cmp.Or(title, placeholder)) > p.Width-roomForRight {
			return ui.Stack{ui.Gap(4), ui.Line{Body: field}, ui.Line{Spans: right, Pad: 2}}.Draw(p)
		}
		return ui.Stack{ui.Gap(4), ui.Line{Body: field, Right: right}}.Draw(p)
	}))
}

// idRow shows the name that rules and the game use.
func idRow(id string, rename func()) ui.Row {
	return ui.Paragraph(ui.Mono(id, ui.Muted), ui.Link("Rename", rename).WithFont(ui.Small))
}

// fieldPair puts two short fields side by side. Their remarks get the whole width.
func (w *Workspace) fieldPair(left, right form.Spec) ui.Row {
	a, b := w.form.Field(left.Label, left), w.form.Field(right.Label, right)
	return b.WithRemarks(a.WithRemarks(ui.Columns(12,
		ui.Stack{ui.Heading(left.Label), a.Framed()}, ui.Stack{ui.Heading(right.Label), b.Framed()})))
}

func (w *Workspace) treeRows() []ui.Row {
	name := w.tree.Name
	defining := func(field string) func(string) (edit.Op, error) {
		return func(text string) (edit.Op, error) { return edit.DefineTree(name, form.Optional(field, text)), nil }
	}
	rows := []ui.Row{
		w.titleRow(w.tree.Title, name, defining("title")), idRow(name, w.askRenameTree), w.form.Row(w.incomeSpec()),
	}
	for _, variable := range w.resources() {
		rows = append(rows, w.form.Row(form.StartSpec("Starting "+variable.Name, variable)))
	}
	rows = append(rows, ui.Gap(8), form.RefundsBox(w.bench, w.tree))
	return slices.Concat(rows, w.groupTargetRows(), []ui.Row{
		w.form.Row(form.Spec{Label: "Note", Value: w.tree.Note, Save: defining("note")}), ui.Gap(8),
		ui.Paragraph(ui.Button("New node", func() { w.askNode(nil) }), ui.Button("Scale costs…", w.askScale),
			ui.Button("Export as a table…", w.askExportTable)),
		ui.Empty("Click a node to see why it is locked and what it takes to reach. Double click it to take it. " +
			"Drag from its ⊕ to another to make that one need it."),
	})
}

// askIncome shows the tree's own fields, with the caret in its income.
func (w *Workspace) askIncome() {
	w.ShowTreeFields()
	w.form.Focus(w.incomeSpec().Label)
}

// ShowTreeFields clears the selection, so that the inspector shows the tree itself.
func (w *Workspace) ShowTreeFields() {
	w.stat = ""
	w.selectNodes(nil)
	w.editorTabs.Open("Details")
}

// FocusDetails gives the keys to the Details tab.
func (w *Workspace) FocusDetails() { w.inspector.Focus() }

func (w *Workspace) selectNodes(nodes []*content.Node) {
	w.form.Clear()
	w.pickedGroup = ""
	w.board.Select(idsOf(nodes)...)
	w.setSelection(idsOf(nodes))
	w.inspector.Invalidate()
}

func (w *Workspace) nodeRows(node *content.Node) []ui.Row {
	name := nodeName(node.ID)
	var problems ui.Stack // below the fields, so that those stay put. A half-typed rule has its own check
	for _, problem := range w.bench.ProblemsOf(nil) {
		if problem.Node == node.ID && !w.form.IsTypedIn() {
			problems = append(problems, inspect.ProblemRows(w.bench, problem))
		}
	}
	requires, cost := w.fieldSpec(w.requiresField(), node), w.costSpec(node, content.AmountsText(node.Cost))
	requires.AsRule = func(text string) string {
		rule, _ := w.titledRules().Read(text) // the field shows the error
		return rule
	}
	return []ui.Row{
		w.titleRow(node.Title, node.ID, form.Defining(name, "title"), w.rankStepper(node.ID)...),
		idRow(node.ID, func() { w.bench.AskRename(name) }),
		w.form.Row(requires), w.form.Row(cost),
		w.form.Row(w.offeringNames(w.effectsField(), node)),
		w.form.Row(w.offeringNames(w.groupsField(), node)),
		w.fieldPair(w.fieldSpec(ranksField, node), w.targetSpec(subject{Name: name}, node.Target)), problems,
	}
}

// rankStepper takes and refunds a node in the live play. The status bar says why if that is refused.
func (w *Workspace) rankStepper(id string) []ui.Span {
	play := w.bench.Play
	if play.Timeline == nil || play.Program().Project().Node(id) == nil {
		return nil
	}
	rank, ranks := play.Story().Rank(id), play.Program().Project().Node(id).Ranks
	step := func(sign string, hasRoom bool, tap func()) ui.Span {
		span := ui.Button(sign, func() {
			tap()
			w.bench.Clicks.Reset() // so that each of several quick clicks counts
		}).Column(34)
		if !hasRoom {
			span.Color = ui.Muted.Faded(0.5)
		}
		return span
	}
	most := ui.Number(ranks)
	if ranks == content.Unlimited {
		most = "∞"
	}
	return []ui.Span{
		step("−", rank > 0, func() { play.Refund(id) }),
		ui.Text(ui.Number(rank) + " of " + most).WithColor(ui.Muted),
		step("+", rank < ranks, func() { play.Take(w.freeTakes, id) }),
	}
}

// offeringNames makes a field offer to add a stat or a group that it names, if that does not exist yet.
func (w *Workspace) offeringNames(f nodeField, node *content.Node) form.Spec {
	spec := w.fieldSpec(f, node)
	spec.Offer = func(field *form.Field) ui.Row {
		if field.Text() == field.Value {
			return ui.Gap(0)
		}
		_, err := f.parse(field.Text())
		unknown, is := errors.AsType[unknownName](err)
		if !is {
			return ui.Gap(0)
		}
		return ui.Paragraph(ui.Button("Add the "+string(unknown.Kind)+" “"+unknown.Text+"”", func() {
			if w.bench.Apply(w.declaring(unknown)) {
				w.bench.Typing(field)
				w.bench.Flush()
			}
		}))
	}
	return spec
}

// declaring gives the edit that adds a name. What is typed for a group is its title.
func (w *Workspace) declaring(name unknownName) edit.Op {
	if name.Kind != content.GroupName {
		return edit.Declare(content.Name(name), edit.Of(expr.IntValue(0)))
	}
	id := form.IDFor(w.bench.Content(), content.GroupName, name.Text).Text
	if id == name.Text {
		return edit.CreateGroup(w.tree.Name, id)
	}
	return edit.CreateGroup(w.tree.Name, id, form.Optional("title", name.Text))
}

func (w *Workspace) moreFields(node *content.Node) []ui.Row {
	name, grants := nodeName(node.ID), make([]string, len(node.Grants))
	for i, key := range node.Grants {
		grants[i] = key.Name
	}
	return []ui.Row{
		ui.Gap(10),
		ui.Checkbox("Fixed: Fit costs leaves its cost alone", node.Fixed, func() {
			w.bench.Apply(edit.Define(name, form.Flag("fixed", !node.Fixed)))
		}),
		w.form.Row(form.Spec{Label: "Icon", Value: node.Icon, Placeholder: "A sign, or a picture's path",
			Save: form.Defining(name, "icon")}),
		w.form.Row(form.Spec{Label: "Grants", Value: strings.Join(grants, ", "), Placeholder: node.ID,
			Syntax: complete.Keys, Save: func(text string) (edit.Op, error) {
				list, _ := form.ListOf(text)
				if strings.TrimSpace(text) == node.ID {
					list = edit.Value{} // the default
				}
				return edit.Define(name, edit.Field{Name: "grants", Value: list}), nil
			}}),
		w.form.Row(form.Spec{Label: "Note", Value: node.Note, Save: form.Defining(name, "note")}),
		w.form.Row(form.Spec{Label: "Data", Value: form.DataText(node.Source.Get("data")),
			Placeholder: "For the game, such as speed: 2", Code: true, Save: func(text string) (_ edit.Op, err error) {
				data := edit.Field{Name: "data"}
				text = strings.TrimSpace(text)
				if text != "" {
					data.Value, err = form.ParseData(text)
					if err != nil {
						return nil, err
					}
				}
				return edit.Define(name, data), nil
			}}),
	}
}

// statusRows says why a node can be taken or not, in the version of the content that is being played.
func (w *Workspace) statusRows(id string) ui.Stack {
	play := w.bench.Play
	if play.Timeline == nil || play.Program().Project().Node(id) == nil {
		return nil
	}
	node, played := play.Program().Project().Node(id), play.Story()
	switch {
	case played.Rank(id) >= node.Ranks:
		return ui.Stack{
			ui.Gap(10), ui.Paragraph(ui.Text("Taken in this play").WithIcon(paint.Check).WithColor(ui.Green)),
		}
	case !played.Inspect().Meets(node.Requires):
		return ui.Stack{
			ui.Heading("Why it is locked"), inspect.Explanation(w.bench, play.Now(), played.Explain(node.Requires)),
		}
	}
	return ui.Stack{ui.Heading("Available"), inspect.Explanation(w.bench, play.Now(), played.ExplainTake(node))}
}

// sources gives the nodes from which solid and dashed edges lead to a node.
func sources(node *content.Node) (solid, dashed []*content.Node) {
	index, _ := node.Tree.Graph.Index(node.ID)
	shape := node.Tree.Graph.Shape()[index]
	for _, i := range shape.Solid {
		solid = append(solid, node.Tree.Nodes[i])
	}
	for _, i := range shape.Dashed {
		dashed = append(dashed, node.Tree.Nodes[i])
	}
	return solid, dashed
}

func (w *Workspace) edgeRows(node *content.Node) ui.Rows {
	solid, dashed := sources(node)
	return inspect.Section("Edges into it", ui.Each(slices.Concat(solid, dashed), func(from *content.Node) ui.Row {
		kind := "required"
		if slices.Contains(dashed, from) {
			kind = "one of several"
		}
		remove := ui.Link("Remove", func() { w.bench.Make(workbench.Edit{Op: edit.Unrequire(node.ID, from.ID)}) }).
			WithFont(ui.Small)
		return ui.Line{Spans: []ui.Span{w.nodeLink(from)}, Right: []ui.Span{ui.Note(kind), remove}, Pad: 2, Cut: true}
	}))
}

// dependenceRows lists the nodes that every route to this one takes, and those whose every route takes this one.
func (w *Workspace) dependenceRows(node *content.Node) ui.Rows {
	const most = 30
	route := w.analysis.routeTo(node.ID)
	if route == nil {
		return ui.List()
	}
	list := func(heading string, nodes []*content.Node) ui.Rows {
		if len(nodes) == 0 {
			return ui.List()
		}
		line := ui.Paragraph()
		for _, other := range nodes[:min(len(nodes), most)] {
			line.Spans = append(line.Spans, ui.Chip(other.Title, ui.Blue).WithTap(func() { w.ShowNode(other.ID) }))
		}
		if len(nodes) > most {
			line.Spans = append(line.Spans,
				ui.Link("Select all "+ui.Number(len(nodes)), func() { w.selectNodes(nodes) }).WithFont(ui.Small))
		}
		return ui.List(ui.Heading(heading+" · "+ui.Number(len(nodes))), line)
	}
	index, _ := route.Node.Tree.Graph.Index(node.ID)
	return ui.Join(list("Always needs", route.Needs), list("Needed by", w.analysis.result.Dependents[index]))
}

// dialogRows lists the dialog that takes a node, or reads what it grants.
func (w *Workspace) dialogRows(node *content.Node) ui.Rows {
	uses := w.bench.Content().Uses(nodeName(node.ID))
	for _, key := range node.Grants {
		uses = append(uses, w.bench.Content().Uses(content.Name{Kind: content.KeyName, Text: key.Name})...)
	}
	seen := map[*content.Step]bool{nil: true}
	uses = slices.DeleteFunc(uses, func(use content.Use) bool {
		repeated := seen[use.Step]
		seen[use.Step] = true
		return repeated
	})
	return inspect.Section("In dialog", ui.Each(uses, func(use content.Use) ui.Row {
		return inspect.UseRow(w.bench, use)
	}))
}
