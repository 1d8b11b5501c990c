package versions

import (
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// showDiff opens a dialog with the lines in which two texts differ, and a little context.
func showDiff(bench *workbench.Workbench, title, intro, older, newer string, buttons ...ui.Span) {
	const around = 2
	lines := editor.CompareTexts(older, newer)
	var shown []ui.Row
	for i, last := 0, -1; i < len(lines); i++ {
		nearby := lines[max(i-around, 0):min(i+around+1, len(lines))]
		if !slices.ContainsFunc(nearby, func(line editor.DiffLine) bool { return line.Kind != editor.DiffSame }) {
			continue
		}
		if last >= 0 && last < i-1 {
			shown = append(shown, ui.Separator)
		}
		shown, last = append(shown, lineRow(lines[i])), i
	}
	if shown == nil {
		shown = []ui.Row{ui.Empty("The two are the same.")}
	}
	bench.Overlay.OpenDialog(980, func() ui.Rows {
		head := ui.Line{
			Spans: []ui.Span{ui.Text(title).WithFont(ui.Title)},
			Right: append([]ui.Span{ui.Button("Close", bench.Overlay.Close)}, buttons...),
		}
		return ui.Join(ui.List(head, ui.Paragraph(ui.Text(intro).WithColor(ui.Muted)), ui.Gap(8)), ui.List(shown...))
	})
}

// closing gives a button that closes the dialog before it acts.
func closing(bench *workbench.Workbench, button ui.Span) ui.Span {
	tap := button.Tap
	return button.WithTap(func() {
		bench.Overlay.Close()
		tap()
	})
}

func lineRow(line editor.DiffLine) ui.Row {
	sign, tint := "", ui.ThemeColor(nil)
	switch line.Kind {
	case editor.DiffRemoved:
		sign, tint = "−", ui.Red
	case editor.DiffAdded:
		sign, tint = "+", ui.Green
	}
	number := ui.Mono(strconv.Itoa(max(line.OldLine, line.NewLine)), ui.Muted).Column(44)
	return ui.Line{
		Lead: []ui.Span{number, ui.Mono(sign, tint).Column(10)}, Spans: []ui.Span{ui.Mono(line.Text, nil)}, Tint: tint,
	}
}
