package trees

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

func title(text string) ui.Row { return ui.Line{Spans: []ui.Span{ui.Text(text).Set(ui.Title)}, Pad: 4} }

func boxed(heading string, spans ...ui.Span) ui.Row {
	return ui.Stack{ui.Heading(heading), ui.Box{Row: ui.Line{Spans: spans}, Fill: ui.Background, PadX: 10, PadY: 7}}
}

func amounts(of []content.Amount) string {
	parts := make([]string, len(of))
	for i, amount := range of {
		parts[i] = amount.Value.String() + " " + amount.Variable.Name
	}
	return strings.Join(parts, ", ")
}

func (w *Workspace) inspectorRows() ui.Rows {
	node := w.desk.Content().Node(w.node)
	if node == nil {
		return w.treeRows()
	}
	rows := []ui.Row{title(node.Title), ui.Say(ui.Mono(node.ID, ui.Muted))}
	if node.Note != "" {
		rows = append(rows, ui.Say(ui.Text(node.Note).In(ui.Muted)))
	}
	for _, problem := range w.desk.ProblemsOf(nil) {
		if problem.Node == node.ID {
			rows = append(rows, inspect.ProblemNote(problem))
		}
	}
	if node.Requires != nil {
		rows = append(rows, boxed("Requires", ui.Mono(node.Requires.Text, nil)))
	}
	var grants []ui.Span
	for _, key := range node.Grants {
		grants = append(grants, ui.Mono(key.Name, nil).To(w.desk.To(content.KeyName, key.Name)))
	}
	if grants != nil {
		rows = append(rows, boxed("Grants", grants...))
	}
	if node.Cost != nil {
		rows = append(rows, boxed("Cost", ui.Mono(amounts(node.Cost), nil)))
	}
	if node.Data != nil {
		rows = append(rows, boxed("Data", ui.Mono(node.Data.String(), nil)))
	}
	return ui.Join(ui.List(append(rows, w.standing(node.ID)...)...), w.opens(node))
}

func (w *Workspace) treeRows() ui.Rows {
	if w.tree == nil {
		return ui.List(ui.Empty("What a node needs and gives shows here."))
	}
	rows := []ui.Row{title(w.tree.Title)}
	if w.tree.Note != "" {
		rows = append(rows, ui.Say(ui.Text(w.tree.Note).In(ui.Muted)))
	}
	if w.tree.Income != nil {
		rows = append(rows, boxed("Income each turn", ui.Mono(amounts(w.tree.Income), nil)))
	}
	return ui.List(append(rows, ui.Empty("Click a node to see why it is locked. Double click it to take it."))...)
}

// standing says why a node can be taken or not, in the content that the play runs on.
func (w *Workspace) standing(id string) []ui.Row {
	play := w.desk.Play
	if play.Timeline == nil || play.Program().Project().Node(id) == nil {
		return nil
	}
	node, played := play.Program().Project().Node(id), play.Story()
	status, _ := node.Tree.Graph.Status(id, played, played.Taken)
	if status == unlock.Unlocked {
		return []ui.Row{ui.Gap(12), ui.Say(ui.Text("Taken in this play").After(paint.Check).In(ui.Green))}
	}
	heading := "Why it is locked"
	if status == unlock.Available {
		heading = "Available"
	}
	rows := []ui.Row{ui.Gap(6), ui.Heading(heading), inspect.Explanation(w.desk, play.Now(), played.ExplainTake(node))}
	if status == unlock.Available && (w.freeTakes || played.CanAfford(node)) {
		label := "Take it"
		if !played.CanAfford(node) {
			label = "Take it, making up the cost"
		}
		rows = append(rows, ui.Gap(6), ui.Say(ui.Primary(label, func() { play.Take(id, w.freeTakes) })))
	}
	return rows
}

// opens lists the nodes and the dialog that read what a node grants.
func (w *Workspace) opens(node *content.Node) ui.Rows {
	uses := w.desk.Content().Uses(content.Name{Kind: content.NodeName, Text: node.ID})
	for _, key := range node.Grants {
		reads := w.desk.Content().Uses(content.Name{Kind: content.KeyName, Text: key.Name})
		uses = append(uses, slices.DeleteFunc(reads, func(use content.Use) bool { return use.Acts })...)
	}
	seen := map[content.Place]bool{}
	uses = slices.DeleteFunc(uses, func(use content.Use) bool {
		repeated := seen[use.Place]
		seen[use.Place] = true
		return repeated
	})
	if len(uses) == 0 {
		return ui.List()
	}
	return ui.Join(ui.List(ui.Gap(6), ui.Heading("Used by")), ui.Each(uses, func(use content.Use) ui.Row { return inspect.UseRow(w.desk, use) }))
}
