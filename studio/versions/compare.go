package versions

import (
	"strconv"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// compare shows the lines in which two texts differ, with a few around each.
func compare(d *desk.Desk, title, intro, older, newer string, buttons ...ui.Span) {
	const around = 2
	lines := editor.CompareTexts(older, newer)
	var shown []ui.Row
	for i, last := 0, -1; i < len(lines); i++ {
		near := false
		for _, other := range lines[max(i-around, 0):min(i+around+1, len(lines))] {
			near = near || other.Kind != editor.DiffSame
		}
		if near && last >= 0 && last < i-1 {
			shown = append(shown, ui.Rule)
		}
		if near {
			shown, last = append(shown, lineRow(lines[i])), i
		}
	}
	if shown == nil {
		shown = []ui.Row{ui.Empty("The two are the same.")}
	}
	sheet := ui.NewSheet(d.Env, func() ui.Rows {
		head := ui.Line{Spans: []ui.Span{ui.Text(title).Set(ui.Title)}, Right: append([]ui.Span{ui.Button("Close", d.Overlay.Close)}, buttons...)}
		return ui.Join(ui.List(head, ui.Say(ui.Text(intro).In(ui.Muted)), ui.Gap(8)), ui.List(shown...))
	})
	sheet.PadX, sheet.PadY = 24, 18
	d.Overlay.Open(sheet, 980)
}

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
