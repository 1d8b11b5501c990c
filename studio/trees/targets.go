package trees

// This file has the fields of target turns, and the inspector's page for a group.

import (
	"errors"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

func groupName(name string) content.Name { return content.Name{Kind: content.GroupName, Text: name} }

// subject is what a target is about: a node, the median of a group's nodes, or the turn in which a group is entered.
type subject struct {
	content.Name
	entered bool
}

// spreadOf says when the simulated players take a subject. It gives false if none is known to.
func (w *Workspace) spreadOf(s subject) (spread balance.Spread, taken bool) {
	spread = w.simulation.spreads[s.Text]
	if s.Kind == content.GroupName {
		spread = w.simulation.groups[s]
	}
	return spread, spread.Share > 0
}

// targetSpec gives the field for a target. It also takes a change to the present median.
func (w *Workspace) targetSpec(s subject, target *int) form.Spec {
	spec := form.Spec{Label: targetField.spec.Label, Placeholder: "30, or +20%"}
	if s.entered {
		spec.Label = "Entered in turn"
	}
	if target != nil {
		spec.Value = ui.Number(*target)
	}
	spec.Save = func(text string) (edit.Op, error) {
		if turns := w.movedEntries(s, text); turns != nil {
			return edit.SetEntered(turns), nil
		}
		field, err := w.parseTarget(s, strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		return edit.Define(s.Name, field), nil
	}
	spec.Offer = func(field *form.Field) ui.Row {
		turn, err := w.relativeTarget(s, field.Text())
		if !treetable.IsRelative(field.Text()) || err != nil {
			return ui.Gap(0)
		}
		spread, _ := w.spreadOf(s)
		return ui.Paragraph(ui.Note("Turn " + ui.Number(turn) + ", from a median of " + ui.Number(spread.Median)))
	}
	return spec
}

// movedEntries gives the targets for a change such as +20% to a group's entry, and nil for any other text or subject.
func (w *Workspace) movedEntries(s subject, text string) map[string]int {
	turn, err := w.relativeTarget(s, text)
	result := w.analysis.result
	if !s.entered || !treetable.IsRelative(text) || err != nil || result == nil || result.Pacing == nil {
		return nil
	}
	if group := result.Project.Group(s.Text); group != nil && group.Tree == result.Tree {
		return result.MoveEntry(group, turn)
	}
	return nil
}

func (w *Workspace) parseTarget(s subject, text string) (field edit.Field, err error) {
	field.Name = targetField.name
	if s.entered {
		field.Name = "entered"
	}
	if !treetable.IsRelative(text) {
		field.Value, err = targetField.parse(text)
		return field, err
	}
	turn, err := w.relativeTarget(s, text)
	field.Value = edit.Of(expr.IntValue(int64(turn)))
	return field, err
}

func (w *Workspace) relativeTarget(s subject, text string) (int, error) {
	spread, taken := w.spreadOf(s)
	if !taken {
		return 0, errors.New("no simulated player takes it, so there is no median to count from. Type a turn")
	}
	return treetable.ScaledTurn(text, spread.Median)
}

// playerRows say when the simulated players take a node or a group, and whether that meets its target.
func (w *Workspace) playerRows(s subject, target *int) []ui.Row {
	spread, taken := w.spreadOf(s)
	if !taken || w.simulation.isTimeless {
		return nil
	}
	most := figureRow("Most players", "turns "+ui.Number(spread.Lower)+" to "+ui.Number(spread.Upper))
	if spread.Lower == spread.Upper {
		most.Right[0].Text = "turn " + ui.Number(spread.Lower)
	}
	switch {
	case s.Kind == content.GroupName && !s.entered:
		most.Spans[0].Text = "Most of its nodes"
	case spread.Share < 1:
		most.Spans[0].Text = "Most of the " + ui.Number(max(1, int(100*spread.Share))) + "% who take it"
	}
	median := figureRow("Median", "")
	median.Right[0] = w.medianSpan(s, target, "turn ")
	return []ui.Row{most, median}
}

// medianSpan is green or red where there is a target.
func (w *Workspace) medianSpan(s subject, target *int, before string) ui.Span {
	spread, taken := w.spreadOf(s)
	span := ui.Text(before + ui.Number(spread.Median))
	switch {
	case !taken:
		span.Text = ""
	case target == nil:
	case balance.Target{Turn: *target, Median: spread.Median}.Met():
		span.Color = ui.Green
	default:
		span.Color = ui.Red
	}
	return span
}

// group gives the group whose nodes are the selection, or nil. One of a single node or none must have been picked.
func (w *Workspace) group() *content.Group {
	if w.tree == nil {
		return nil
	}
	var found *content.Group
	for _, group := range w.tree.Groups {
		isPicked := group.Name == w.pickedGroup
		if len(group.Nodes) == len(w.selected) && (isPicked || found == nil && len(group.Nodes) > 1) &&
			slices.Equal(slices.Sorted(slices.Values(idsOf(group.Nodes))), slices.Sorted(slices.Values(w.selected))) {
			found = group
		}
	}
	return found
}

// showGroup selects the nodes of a group of the open tree, and shows the group's fields.
func (w *Workspace) showGroup(name string) {
	group := w.bench.Content().Group(name)
	if group == nil || group.Tree != w.tree {
		return
	}
	w.selectNodes(group.Nodes)
	w.pickedGroup = name
	w.editorTabs.Open("Details")
	w.repaint()
}

func (w *Workspace) groupRows(group *content.Group) []ui.Row {
	name := groupName(group.Name)
	rows := []ui.Row{
		w.titleRow(group.Title, group.Name, form.Defining(name, "title"), ui.Note(ui.Count(len(group.Nodes), "node"))),
		idRow(group.Name, func() { w.bench.AskRename(name) }),
	}
	add := func(s subject, target *int, meaning string) {
		rows = append(rows, w.form.Row(w.targetSpec(s, target)), ui.Gap(4), ui.Paragraph(ui.Note(meaning)))
		rows = append(rows, w.playerRows(s, target)...)
	}
	add(subject{name, true}, group.Entered,
		"When players first take any of its nodes. A change such as +20% also keeps the earlier groups in place.")
	add(subject{name, false}, group.Target, "When half of its nodes are taken.")
	return slices.Concat(rows, []ui.Row{
		ui.Gap(6), ui.Paragraph(ui.Button("Fit costs…", w.askFit), ui.Button("Scale their costs…", w.askScale)),
		w.form.ColorRow(name, group.Color),
	})
}

// groupTargetRows has two lines for each group of the tree, each with a median and the field for its target.
func (w *Workspace) groupTargetRows() []ui.Row {
	if len(w.tree.Groups) == 0 || w.simulation.isTimeless {
		return nil
	}
	rows := []ui.Row{
		ui.Heading("Target turns", ui.Link("Fit costs…", w.askFit).WithFont(ui.Small)),
		ui.Paragraph(ui.Note("When players enter each group:")), ui.Gap(4),
	}
	medians := []ui.Row{ui.Paragraph(ui.Note("When half of its nodes are taken:")), ui.Gap(4)}
	for _, group := range w.tree.Groups {
		rows = append(rows, w.groupTargetRow("Entry of ", group, true, group.Entered))
	}
	for _, group := range w.tree.Groups {
		medians = append(medians, w.groupTargetRow("Target of ", group, false, group.Target))
	}
	return append(rows, medians...)
}

func (w *Workspace) groupTargetRow(key string, group *content.Group, entered bool, target *int) ui.Row {
	const fieldWidth, gap = 110, 10
	s := subject{groupName(group.Name), entered}
	field := w.form.Field(key+group.Name, w.targetSpec(s, target))
	median := w.medianSpan(s, target, "is ").WithFont(ui.Small)
	label := ui.Line{
		Spans: []ui.Span{ui.Text(group.Title).WithTap(func() { w.showGroup(s.Text) })},
		Right: []ui.Span{median.WithColor(median.Color.Or(ui.Muted))}, Cut: true, Pad: 6,
	}
	return field.WithRemarks(ui.RowFunc(func(p ui.Pen) float32 {
		label.Draw(p.Inside(0, 0, p.Width-fieldWidth-gap))
		return field.Framed().Draw(p.Inside(p.Width-fieldWidth, 0, fieldWidth)) + 4
	}))
}
