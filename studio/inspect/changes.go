package inspect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

func changesTab(d *desk.Desk) ui.Tab {
	sheet := ui.NewSheet(d.Env, func() ui.Rows {
		play := d.Play
		if play.Timeline == nil || play.Len() == 0 && play.Pinned() == nil {
			return ui.List(ui.Empty("What each turn of the play changes shows here.", ui.Button("Play from the start", func() {
				play.Start("")
				d.ShowPlayer()
			})))
		}
		before, since := play.Pinned(), "Since the pinned moment"
		if before == nil {
			before, since = new(play.At(play.LastInput()).Snapshot()), "Since your last input: "+play.Events()[play.Len()-1].String()
		}
		return ui.Join(ui.List(ui.Say(ui.Note(since))), DiffRows(story.Compare(*before, play.Story().Snapshot()), d.ShowName))
	})
	d.Play.Changed.Listen(sheet.Invalidate)
	return ui.Tab{Name: "Changes", Page: sheet, Actions: func() []ui.Span {
		if d.Play.Pinned() != nil {
			return []ui.Span{ui.Action(paint.Pin, "Unpin", d.Play.TogglePin).In(ui.Blue)}
		}
		return []ui.Span{ui.Action(paint.Pin, "Pin this moment", d.Play.TogglePin)}
	}}
}

// diffTable gathers the rows of a diff under their headings.
type diffTable struct {
	rows    []ui.Row
	heading string // of the next row, if it is a section's first
	onName  func(content.Name)
}

// DiffRows shows a snapshot diff. onName gets a click on a name.
func DiffRows(diff story.Diff, onName func(content.Name)) ui.Rows {
	if diff.IsEmpty() {
		return ui.List(ui.Empty("Nothing differs."))
	}
	t := &diffTable{onName: onName, heading: "Variables"}
	for _, name := range slices.Sorted(maps.Keys(diff.Variables)) {
		t.add(content.VariableName, name, valueText(diff.Variables[name].Before), valueText(diff.Variables[name].After))
	}
	t.heading = "Lists"
	for _, name := range slices.Sorted(maps.Keys(diff.Lists)) {
		t.add(content.VariableName, name, signed("− ", diff.Lists[name].Removed), signed("+ ", diff.Lists[name].Added))
	}
	t.addSet("Keys", content.KeyName, diff.Keys, "− revoked", "+ granted")
	t.addSet("Nodes", content.NodeName, diff.Taken, "− not taken", "+ taken")
	t.heading = "Visits"
	for _, name := range slices.Sorted(maps.Keys(diff.Visits)) {
		t.add(content.SequenceName, name, strconv.Itoa(diff.Visits[name].Before), strconv.Itoa(diff.Visits[name].After))
	}
	t.heading = "Turn of the last visit"
	for _, name := range slices.Sorted(maps.Keys(diff.LastVisit)) {
		if _, counted := diff.Visits[name]; !counted {
			t.add(content.SequenceName, name, turnText(diff.LastVisit[name].Before), turnText(diff.LastVisit[name].After))
		}
	}
	t.addSet("Once", "", diff.Spent, "− unused", "+ used")
	if t.heading = "Play"; diff.Turn != nil {
		t.add("", "turn", strconv.Itoa(diff.Turn.Before), strconv.Itoa(diff.Turn.After))
	}
	if diff.Status != nil {
		t.add("", "status", string(diff.Status.Before), string(diff.Status.After))
	}
	if len(diff.Popped)+len(diff.Pushed) > 0 {
		t.add("", "call stack", signed("− ", positions(diff.Popped)), signed("+ ", positions(diff.Pushed)))
	}
	return ui.List(t.rows...)
}

func (t *diffTable) addSet(heading string, kind content.NameKind, change *story.SetChange, removed, added string) {
	if t.heading = heading; change == nil {
		return
	}
	for _, name := range change.Removed {
		t.add(kind, name, removed, "")
	}
	for _, name := range change.Added {
		t.add(kind, name, "", added)
	}
}

func (t *diffTable) add(kind content.NameKind, name, before, after string) {
	heading := t.heading
	t.heading = ""
	label, arrow := ui.Mono(name, nil), ui.Span{Font: ui.Small, Ink: ui.Muted, Width: 14}
	if kind != "" {
		label.Tap = func() { t.onName(content.Name{Kind: kind, Text: name}) }
	}
	if before != "" && after != "" {
		arrow.Icon = paint.ArrowRight
	}
	cells := ui.Columns(8, ui.Say(label), ui.Say(ui.Mono(before, ui.Red)), ui.Line{Lead: []ui.Span{arrow}, Spans: []ui.Span{ui.Mono(after, ui.Green)}, Pad: 2})
	t.rows = append(t.rows, ui.RowFunc(func(p ui.Pen) float32 {
		// A wide pane is a low one, so its headings stand beside the rows.
		const wide, headingWidth = 640, 150
		if p.Width > wide {
			ui.Say(ui.Capitals(heading, ui.Muted)).Draw(p)
			return cells.Draw(p.Inside(headingWidth, 0, min(p.Width-headingWidth, 720)))
		} else if heading != "" {
			return ui.Stack{ui.Heading(heading), cells}.Draw(p)
		}
		return cells.Draw(p)
	}))
}

func valueText(value *expr.Value) string {
	if value == nil {
		return "none"
	}
	return value.Quoted()
}

func turnText(turn *int) string {
	if turn == nil {
		return "never"
	}
	return strconv.Itoa(*turn)
}

func signed(sign string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return sign + strings.Join(names, ", ")
}

func positions(stack []sequence.Position) []string {
	names := make([]string, len(stack))
	for i, position := range stack {
		names[i] = position.Sequence + " step " + strconv.Itoa(position.Step+1)
	}
	return names
}
