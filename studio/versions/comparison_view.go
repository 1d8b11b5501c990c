package versions

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// ColorOf gives the colour that stands for a kind of change.
func ColorOf(kind changes.Kind) ui.ThemeColor {
	return map[changes.Kind]ui.ThemeColor{
		changes.Added: ui.Green, changes.Removed: ui.Red, changes.Moved: ui.Blue, changes.Logic: ui.Amber,
	}[kind].Or(ui.Purple)
}

// TrackedWords shows two texts as one, with the words that were removed struck out and the new ones underlined.
func TrackedWords(before, after string, font paint.Font) (spans []ui.Span) {
	if plain := expr.Plain(before); plain != expr.Plain(after) { // or else only the marks differ, and must show
		before, after = plain, expr.Plain(after)
	}
	for _, piece := range changes.Track(before, after) {
		span := ui.Span{Text: piece.String(), Font: font, Struck: piece.Kind == changes.Removed}
		if piece.Kind != "" {
			span.Color, span.Underlined = ColorOf(piece.Kind), piece.Kind == changes.Added
		}
		spans = append(spans, span)
	}
	return spans
}

// Detail shows what a change did to the words or the logic.
func Detail(change *changes.Change, font paint.Font) []ui.Span {
	before, after := change.Shown()
	switch {
	case change.Kind == changes.Moved:
		return []ui.Span{{Text: expr.Plain(after), Font: font}}
	case change.Does != nil:
		return append(TrackedWords(before, after, font), ui.Mono("  "+strings.Join(change.Does, "; "), ui.Muted))
	case change.Kind != changes.Logic:
		return TrackedWords(before, after, font)
	}
	return []ui.Span{
		ui.Mono(cmp.Or(before, "nothing"), ui.Muted), ui.Icon(paint.ArrowRight, ui.Muted).WithFont(ui.Small),
		ui.Mono(cmp.Or(after, "nothing"), nil),
	}
}

// RevertLink gives the control that reverts a change.
func (c *Comparison) RevertLink(change *changes.Change) ui.Span {
	return ui.Link("Revert", func() { c.Revert(change) }).WithFont(ui.Small)
}

// NameBadge counts the changes of a name, for the sidebar.
func (c *Comparison) NameBadge(name content.Name) []ui.Span {
	if name.Kind == content.SequenceName && c.Tints[name.Text].Text == "new" {
		return []ui.Span{ui.Note("new").WithColor(ui.Green)}
	}
	return badge(len(c.byName[name]))
}

// FileBadge counts the changes in a file, for the sidebar.
func (c *Comparison) FileBadge(file string) []ui.Span { return badge(c.byFile[file]) }

func badge(count int) []ui.Span {
	if count == 0 {
		return nil
	}
	return []ui.Span{ui.Note("±" + ui.Number(count)).WithColor(ui.Purple)}
}

// Above gives a pane with the comparison's bar over it. The bar is there only during a comparison.
func (c *Comparison) Above(pane fyne.CanvasObject) fyne.CanvasObject {
	bar := ui.NewListView(c.bench.Env, c.barRows)
	bar.PadY = 4
	dock := ui.NewDock(bar, ui.Top, 0.3, pane)
	c.Changed.Listen(dock.Invalidate)
	return dock.Container
}

func (c *Comparison) barRows() ui.Rows {
	if c.label == "" {
		return ui.List()
	}
	state := ui.Count(len(c.all()), "change")
	switch {
	case c.Result == nil:
		state = "Finding changes"
	case len(c.all()) == 0:
		state = "No changes"
	case c.current >= 0:
		state = "Change " + ui.Number(c.current+1) + " of " + ui.Number(len(c.all()))
	}
	line := ui.Line{
		Lead:  []ui.Span{ui.Text(state).WithFont(paint.Bold.At(13)).WithColor(ui.Purple)},
		Spans: []ui.Span{ui.Text("since " + c.label).WithFont(ui.Control).WithTap(c.ask)}, Cut: true,
		Right: []ui.Span{ui.Button("Stop comparing", c.stop)},
	}
	if len(c.all()) > 0 {
		steps := []ui.Span{ui.Button("Previous", c.previous), ui.Button("Next  F4", c.next)}
		line.Right = append(steps, line.Right...)
	}
	return ui.List(line)
}

// Tab lists the changes.
func (c *Comparison) Tab() ui.Tab {
	return ui.Tab{Name: "Compare", Page: c.list, Badge: func() int { return len(c.all()) }}
}

func (c *Comparison) rows() ui.Rows {
	switch {
	case c.label == "":
		return ui.List(ui.Empty("See what has changed since a commit or another folder, and revert any of it.",
			ui.Button("Compare with…", c.ask)))
	case c.Result == nil:
		return ui.List(ui.Empty("Comparing…"))
	case len(c.all()) == 0:
		return ui.List(ui.Empty("Nothing has changed since " + c.label + "."))
	}
	all := c.all()
	return ui.Rows{Count: len(all), At: func(i int) ui.Row {
		const nameWidth, summaryWidth = 150, 200
		change, heading := all[i], ""
		if i == 0 || all[i-1].Name != change.Name {
			heading = change.Heading()
		}
		return ui.Line{
			Lead: []ui.Span{
				ui.Text(heading).WithFont(paint.Bold.At(13)).Column(nameWidth),
				ui.Note(change.Summary()).WithColor(ColorOf(change.Kind)).Column(summaryWidth),
			},
			Spans: Detail(change, ui.Body), Right: []ui.Span{c.RevertLink(change)}, Pad: 4, Selected: i == c.current,
			Tap: func() { c.goTo(change) },
		}
	}}
}
