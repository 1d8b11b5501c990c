package trees

// This file draws the tables of the Compare tab.

import (
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/studio/ui"
)

// changeColumns lays out a name, two lists of amounts and two turns.
func changeColumns(cells ...ui.Row) ui.Row {
	const gap = 10
	shares := []float32{0.21, 0.25, 0.27, 0.135, 0.135}
	return ui.RowFunc(func(p ui.Pen) (height float32) {
		x := float32(0)
		for i, cell := range cells {
			height = max(height, cell.Draw(p.Inside(x, 0, shares[i]*p.Width-gap)))
			x += shares[i] * p.Width
		}
		return height
	})
}

func changeHeadings(names ...string) ui.Rows {
	cells := make([]ui.Row, len(names))
	for i, name := range names {
		cells[i] = ui.Line{Spans: []ui.Span{ui.Capitals(name, ui.Muted)}, Pad: 3, Cut: true}
	}
	return ui.List(changeColumns(cells...))
}

func (w *Workspace) changeRows(c *report.Comparison) ui.Rows {
	rows := ui.List()
	if len(c.Targets) > 0 {
		rows = ui.Join(changeHeadings("Group or node", "Target turn", "Median turn"), ui.Each(c.Targets, w.targetRow),
			ui.List(ui.Gap(8)))
	}
	if len(c.Builds) > 0 {
		rows = ui.Join(rows, changeHeadings("Build", "Value", "Ranks"), ui.Each(c.Builds, buildChangeRow),
			ui.List(ui.Gap(8)))
	}
	headings := []string{"Node", "Cost", "Route total", "Earliest", "Median"}
	if w.simulation.isTimeless {
		headings = headings[:3]
	}
	if len(c.Nodes) > 0 {
		rows = ui.Join(rows, changeHeadings(headings...), ui.Each(c.Nodes, w.nodeChangeRow), ui.List(ui.Gap(8)))
	}
	return rows
}

// figureCell shows a figure that has risen in amber, and one that has fallen in blue. Neither is good or bad.
func figureCell(f report.Figure, after string) ui.Line {
	font, themeColor := ui.Control, ui.Blue
	line := ui.Line{Spans: []ui.Span{ui.Text(f.Text()).WithFont(font).WithColor(ui.Muted)}, Pad: 0.5}
	if f.Rose() {
		themeColor = ui.Amber
	}
	if f.Moved() {
		line.Spans = []ui.Span{
			ui.Text(f.Before.Text + " →").WithFont(font).WithColor(ui.Muted),
			ui.Text(f.Text()).WithFont(font).WithColor(themeColor),
		}
	}
	if after != "" {
		line.Spans = append(line.Spans, ui.Note(after))
	}
	return line
}

func figuresCell(figures report.Figures) (rows ui.Stack) {
	for _, f := range figures.Shown() {
		rows = append(rows, figureCell(f, f.Percent()))
	}
	return rows
}

func (w *Workspace) targetRow(t report.TargetRow) ui.Row {
	name, verdict := ui.Text(t.Title()), ui.Text(t.Verdict).WithFont(ui.Control).WithColor(ui.Red)
	if t.Group != nil {
		name.Font = ui.Strong
	}
	if t.Verdict == "met" {
		verdict.Color = ui.Green
	}
	verdicts := []ui.Span{verdict}
	if t.Earlier != "" {
		verdicts = []ui.Span{ui.Text(t.Earlier + " →").WithFont(ui.Control).WithColor(ui.Muted), verdict}
	}
	line := w.lineTo(t.ID(), t.Group != nil)
	line.Pad, line.Body = 2, changeColumns(ui.Line{Spans: []ui.Span{name}, Cut: true}, figureCell(t.Goal, ""),
		figureCell(t.Median, t.Median.Percent()), ui.Line{Spans: verdicts})
	return line
}

func buildChangeRow(b report.BuildRow) ui.Row {
	note := b.Value.Percent()
	if b.Unproved {
		note += " ≈"
	}
	return ui.Line{Pad: 2, Body: changeColumns(ui.Paragraph(ui.Text(b.Name)), figureCell(b.Value, note),
		ui.Paragraph(ui.Note(b.Ranks)))}
}

func (w *Workspace) nodeChangeRow(n report.NodeRow) ui.Row {
	name, doubt := ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(n.Node.Title)}, Cut: true}}, ""
	for _, note := range n.Notes {
		name = append(name, ui.Line{Spans: []ui.Span{ui.Note(note).WithColor(ui.Amber)}})
	}
	if n.Unproved {
		doubt = "≈"
	}
	line := w.lineTo(n.Node.ID, false)
	line.Pad, line.Body = 2, changeColumns(name, figuresCell(n.Cost), figuresCell(n.Total), figureCell(n.Turn, doubt),
		figureCell(n.Median, ""))
	return line
}
