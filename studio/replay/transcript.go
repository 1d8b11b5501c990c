package replay

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/transcript"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/player"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) lineRows() ui.Rows {
	if w.result == nil || w.now.Index == 0 {
		return ui.List(ui.Empty("What was said up to B shows here. The arrow keys move B."))
	}
	if w.transcript == nil {
		w.transcript = player.NewTranscript(w.bench, w.now)
	}
	rows := ui.Rows{Count: w.transcript.Len(), At: func(i int) ui.Row {
		return w.withDifferences(w.transcript.EntryAt(i), w.transcript.Row(i))
	}}
	if w.now.Index == w.result.Len() {
		rows = ui.Join(rows, ui.List(w.withDifferences(len(w.result.Entries(w.now.Index)), ui.Gap(0))))
	}
	return ui.Join(rows, ui.Each(w.now.Story.PendingOptions(), func(option story.PendingOption) ui.Row {
		sign := ui.Icon(paint.Ring, ui.Muted)
		var state []ui.Span
		if option.Index < 0 {
			sign.Icon = paint.Minus
			state = append(state, ui.Capitals(option.Withheld, ui.Muted))
		}
		if option.Locked {
			sign.Icon = paint.Lock
		}
		return ui.Line{
			Lead: []ui.Span{sign.WithFont(ui.Small)}, Pad: 2, Tap: w.bench.ToStep(option.Step),
			Spans: inspect.OptionText(w.now.Story, option.Option, ui.Muted), Right: state,
		}
	}))
}

// withDifferences adds to a row of the transcript how it differs from the approved one.
func (w *Workspace) withDifferences(entry int, row ui.Row) ui.Row {
	const maxMissing = 50
	var rows ui.Stack
	tagged := func(body ui.Row, tag string, themeColor ui.ThemeColor) ui.Row {
		return ui.Stack{
			ui.Line{Body: body, Right: []ui.Span{ui.Capitals(tag, themeColor)}, Tint: themeColor, Pad: 3}, ui.Gap(2),
		}
	}
	approved := func(change transcript.Change) string {
		return describeOutput(w.result.Journal().Transcript[change.Approved])
	}
	for _, change := range w.result.differences[entry] {
		switch {
		case change.Kind == transcript.New:
			row = tagged(row, "New", ui.Green)
		case change.Kind == transcript.Changed:
			row = tagged(ui.Stack{row, ui.Paragraph(ui.Note("Was: " + approved(change)).WithColor(ui.Amber))},
				"Changed", ui.Amber)
		case len(rows) < maxMissing:
			rows = append(rows, tagged(ui.Paragraph(ui.Text(approved(change)).WithColor(ui.Muted)), "Missing", ui.Red))
		}
	}
	return append(rows, row)
}

func outputText(o session.Output) string {
	switch {
	case o.Text != nil && o.Name != "":
		return o.Name + ": " + *o.Text
	case o.Text != nil:
		return *o.Text
	case o.Type == story.Choices:
		var options []string
		for _, option := range o.Options {
			options = append(options, "“"+option.Text+"”")
		}
		return "the options " + strings.Join(options, " ")
	}
	return strings.TrimSpace(string(o.Type) + " " + o.Name + " " + string(o.Args))
}

// showNextDifference goes to each place where the transcript is not the approved one, in turn.
func (w *Workspace) showNextDifference() {
	r := w.result
	places := slices.Sorted(maps.Keys(r.differences))
	if len(places) == 0 {
		w.bench.ShowMessage("Nothing differs from an approved transcript.")
		return
	}
	entry, entries, moment := places[r.differencesShown%len(places)], r.Entries(r.Len()), r.Len()
	r.differencesShown++
	if entry < len(entries) {
		moment = int(entries[entry].Event) + 1
	}
	w.goTo(moment)
	w.middle.Open("Transcript")
	w.transcript = player.NewTranscript(w.bench, w.now)
	w.lines.ScrollTo(sort.Search(w.transcript.Len(),
		func(row int) bool { return w.transcript.EntryAt(row) >= entry }) - 1)
}
