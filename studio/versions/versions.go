// Package versions shows other versions of a project's files: its local history, and the two sides of a conflict.
package versions

import (
	"strconv"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskHistory lets the user pick an earlier version of a file, compare it with the present one, and restore it.
func AskHistory(d *desk.Desk) {
	d.Save()
	var items []ui.Item
	for _, name := range d.Project.HistoryFiles() {
		item := ui.Item{Name: name, Detail: ui.Count(len(d.Project.Versions(name)), "version"), Take: func() { askVersion(d, name) }}
		if d.Content().File(name) == nil {
			item.Detail += ", deleted"
		}
		items = append(items, item)
	}
	if items == nil {
		d.Overlay.Tell("Local history", "Earlier versions of each file are kept here, outside the project, once it has changed. None has yet.")
		return
	}
	d.Overlay.Pick(ui.Picker{Prompt: "Local history of which file?", Items: items})
}

func askVersion(d *desk.Desk, name string) {
	var items []ui.Item
	for _, version := range d.Project.Versions(name) {
		when := version.Time.Local().Format("Mon 2 Jan 2006, 15:04:05")
		items = append(items, ui.Item{Name: when, Detail: version.Why.String(), Take: func() {
			old, err := d.Project.ReadVersion(name, version)
			if err != nil {
				d.Overlay.Tell("That version cannot be read", ui.Sentence(err))
				return
			}
			now := ""
			if file := d.Content().File(name); file != nil {
				now = file.Latest().Text
			}
			compare(d, name+", "+when, "Lines with − go if you restore it, and lines with + come back. It can be undone.", now, old,
				ui.Button("Other versions", func() { askVersion(d, name) }), closing(d, ui.Primary("Restore", func() { d.Apply(d.Project.Restore(name, old)) })))
		}})
	}
	d.Overlay.Pick(ui.Picker{Prompt: "Which version of " + name + "?", Items: items})
}

func closing(d *desk.Desk, button ui.Span) ui.Span {
	tap := button.Tap
	return button.To(func() {
		d.Overlay.Close()
		tap()
	})
}

// Trouble gives rows for as long as a save fails or a conflict waits.
func Trouble(d *desk.Desk) (rows []ui.Row) {
	alarm := func(text string, buttons ...ui.Span) {
		rows = append(rows, ui.Line{Lead: []ui.Span{ui.Sign(paint.Warning, ui.Red)}, Spans: []ui.Span{ui.Text(text)}, Right: buttons, Tint: ui.Red, Pad: 3})
	}
	if err := d.State.SaveError; err != nil {
		alarm("Your edits are kept, but not saved yet. "+ui.Sentence(err), ui.Button("Try again", d.Save))
	}
	for _, conflict := range d.State.Conflicts {
		mine := closing(d, ui.Button("Keep mine", func() { d.Resolve(conflict.Name, true) }))
		theirs := closing(d, ui.Button("Take theirs", func() { d.Resolve(conflict.Name, false) }))
		what := "Another program changed the same lines of " + conflict.Name + " as you did."
		if conflict.TheirsDeleted {
			what = "Another program deleted " + conflict.Name + " while it had edits of yours."
		}
		alarm(what+" Both versions are kept, and the one that you do not pick goes to the local history.", ui.Button("Compare", func() {
			compare(d, conflict.Name, "Lines with − are theirs, on disk. Lines with + are yours.", conflict.Theirs, conflict.Mine, theirs, mine)
		}), theirs, mine)
	}
	return rows
}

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
