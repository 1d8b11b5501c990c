package versions

import (
	"fmt"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// Trouble gives rows for as long as a save fails, a conflict waits, or typed text has no place.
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
	for _, stray := range d.Strays {
		fate := "It is kept in the local history."
		if stray.Waits() {
			fate = "It goes in as soon as its file is mended."
		}
		alarm(fmt.Sprintf("Not saved: “%.200s” %s", stray.Text, fate), ui.Button("Copy", func() { d.Copy(stray.Text) }), ui.Button("Dismiss", func() { d.Dismiss(stray) }))
	}
	return rows
}
