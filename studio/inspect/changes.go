package inspect

import (
	"strings"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/difftext"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

func changesTab(bench *workbench.Workbench) ui.Tab {
	view := ui.NewListView(bench.Env, func() ui.Rows {
		play := bench.Play
		if play.Timeline == nil || play.Len() == 0 && play.Pinned() == nil {
			return ui.List(ui.Empty("What each turn of the play changes shows here.",
				ui.Button("Play from the start", func() {
					play.Start("")
					bench.ShowPlayer()
				})))
		}
		before, since := play.Pinned(), "Since the pinned moment"
		if before == nil {
			before, since = new(play.At(play.LastInput()).Snapshot()),
				"Since your last input: "+play.Events()[play.Len()-1].String()
		}
		return ui.Join(ui.List(ui.Paragraph(ui.Note(since))),
			DiffRows(story.Compare(*before, play.Story().Snapshot()), bench.ShowName))
	})
	bench.Play.Changed.Listen(view.Invalidate)
	return ui.Tab{Name: "Changes", Page: view, Actions: func() []ui.Span {
		if bench.Play.Pinned() != nil {
			return []ui.Span{ui.Action(paint.Pin, "Unpin", bench.Play.TogglePin).WithColor(ui.Blue)}
		}
		return []ui.Span{ui.Action(paint.Pin, "Pin this moment", bench.Play.TogglePin)}
	}}
}

// diffTable gathers the rows of a diff under their headings.
type diffTable struct {
	rows    []ui.Row
	heading string // of the next row, if it is a section's first
	onName  func(content.Name)
}

// diffSections orders the parts of a diff, with what people look for most first.
var diffSections = []struct {
	section                 difftext.Section
	heading, removed, added string
}{
	{difftext.Variable, "Variables", "", ""}, {difftext.Stat, "Stats", "", ""}, {difftext.List, "Lists", "", ""},
	{difftext.Param, "Params", "", ""},
	{difftext.Keys, "Keys", "− revoked", "+ granted"}, {difftext.Taken, "Nodes", "− not taken", "+ taken"},
	{difftext.Rank, "Ranks", "", ""},
	{difftext.Visits, "Visits", "", ""}, {difftext.LastVisit, "Last visit, in turn", "", ""},
	{difftext.Spent, "Once", "− unused", "+ used"},
	{difftext.Turn, "Play", "", ""}, {difftext.Status, "Play", "", ""}, {difftext.Stack, "Play", "", ""},
}

// DiffRows shows a snapshot diff. onName gets a click on a name.
func DiffRows(diff story.Diff, onName func(content.Name)) ui.Rows {
	if diff.IsEmpty() {
		return ui.List(ui.Empty("Nothing differs."))
	}
	t, rows := &diffTable{onName: onName}, difftext.Rows(diff)
	for i, part := range diffSections {
		if i == 0 || part.heading != diffSections[i-1].heading {
			t.heading = part.heading
		}
		for _, row := range rows {
			_, counted := diff.Visits[row.Name]
			switch {
			case row.Section != part.section, row.Section == difftext.LastVisit && counted:
			case part.added != "":
				for _, name := range row.Removed {
					t.add(row.Kind, name, part.removed, "")
				}
				for _, name := range row.Added {
					t.add(row.Kind, name, "", part.added)
				}
			case row.Name == "":
				t.add("", string(row.Section), row.Before+signed("− ", row.Removed), row.After+signed("+ ", row.Added))
			default:
				t.add(row.Kind, row.Name, row.Before+signed("− ", row.Removed), row.After+signed("+ ", row.Added))
			}
		}
	}
	return ui.List(t.rows...)
}

func (t *diffTable) add(kind content.NameKind, name, before, after string) {
	heading := t.heading
	t.heading = ""
	label, arrow := ui.Mono(name, nil), ui.Icon(paint.ArrowRight, ui.Muted).WithFont(ui.Small)
	if kind != "" {
		label.Tap = func() { t.onName(content.Name{Kind: kind, Text: name}) }
	}
	cells := ui.Columns(8, ui.Paragraph(label), ui.Paragraph(ui.Mono(before, ui.Red)), ui.Line{
		Lead: []ui.Span{arrow}, Spans: []ui.Span{ui.Mono(after, ui.Green)}, Pad: 2,
	})
	if before == "" || after == "" { // a lone value gets both columns
		name, only := ui.Paragraph(label), ui.Paragraph(ui.Mono(before, ui.Red))
		if before == "" {
			only = ui.Paragraph(ui.Mono(after, ui.Green))
		}
		cells = ui.RowFunc(func(p ui.Pen) float32 {
			third := (p.Width + 8) / 3
			return max(name.Draw(p.Inside(0, 0, third-8)), only.Draw(p.Inside(third, 0, p.Width-third)))
		})
	}
	t.rows = append(t.rows, ui.RowFunc(func(p ui.Pen) float32 {
		// A wide pane is short, so its headings go beside the rows.
		const wide, headingWidth = 640, 150
		if p.Width > wide {
			ui.Paragraph(ui.Capitals(heading, ui.Muted)).Draw(p)
			return cells.Draw(p.Inside(headingWidth, 0, min(p.Width-headingWidth, 720)))
		} else if heading != "" {
			return ui.Stack{ui.Heading(heading), cells}.Draw(p)
		}
		return cells.Draw(p)
	}))
}

func signed(sign string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return sign + strings.Join(names, ", ")
}
