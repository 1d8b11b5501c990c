package versions

import (
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// showDiff opens a dialog with the lines in which two texts differ, and a little context.
func showDiff(d *desk.Desk, title, intro, older, newer string, buttons ...ui.Span) {
	const around = 2
	lines := editor.CompareTexts(older, newer)
	var shown []ui.Row
	for i, last := 0, -1; i < len(lines); i++ {
		nearby := lines[max(i-around, 0):min(i+around+1, len(lines))]
		if !slices.ContainsFunc(nearby, func(line editor.DiffLine) bool { return line.Kind != editor.DiffSame }) {
			continue
		}
		if last >= 0 && last < i-1 {
			shown = append(shown, ui.Rule)
		}
		shown, last = append(shown, lineRow(lines[i])), i
	}
	if shown == nil {
		shown = []ui.Row{ui.Empty("The two are the same.")}
	}
	d.Overlay.OpenDialog(980, func() ui.Rows {
		head := ui.Line{Spans: []ui.Span{ui.Text(title).Set(ui.Title)}, Right: append([]ui.Span{ui.Button("Close", d.Overlay.Close)}, buttons...)}
		return ui.Join(ui.List(head, ui.Say(ui.Text(intro).In(ui.Muted)), ui.Gap(8)), ui.List(shown...))
	})
}

// closing gives a button that closes the dialog before it acts.
func closing(d *desk.Desk, button ui.Span) ui.Span {
	tap := button.Tap
	return button.To(func() {
		d.Overlay.Close()
		tap()
	})
}

func lineRow(line editor.DiffLine) ui.Row {
	sign, tint := "", ui.Ink(nil)
	switch line.Kind {
	case editor.DiffRemoved:
		sign, tint = "−", ui.Red
	case editor.DiffAdded:
		sign, tint = "+", ui.Green
	}
	number := ui.Mono(strconv.Itoa(max(line.OldLine, line.NewLine)), ui.Muted).Column(44)
	return ui.Line{Lead: []ui.Span{number, ui.Mono(sign, tint).Column(10)}, Spans: []ui.Span{ui.Mono(line.Text, nil)}, Tint: tint}
}
