package replay

// This file has the overview's lists: stops, lines that were never seen, and journals.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/ui"
)

func (o *overview) stopRows() ui.Rows {
	r := o.report
	if r == nil || len(r.Stops) == 0 {
		return ui.List(ui.Empty("The sequences in which the journals stop show here."))
	}
	return ui.Each(r.Stops, func(group suite.Group[suite.Stop]) ui.Row {
		name, share := group.Of.Sequence.Name, float64(len(group.Journals))/float64(r.Journals)
		how, color := describeStop(group.Of.Status)
		spans := []ui.Span{ui.Text(name).WithFont(ui.Strong), ui.Text(how).WithColor(color)}
		if stuck := count(r.pick(group.Journals), func(j *journalEntry) bool { return j.stuck }); stuck > 0 {
			spans = append(spans, ui.Chip(ui.Number(stuck)+" stuck", ui.Amber))
		}
		bar := ui.RowFunc(func(p ui.Pen) float32 {
			line := ui.Line{Spans: spans, Indent: 8, Cut: true}
			box := paint.Box(0, -1, max(p.Width*float32(share), 3), p.Measure(line)+2)
			p.RoundRect(box, 4, p.Color(color.Faded(0.2)))
			return line.Draw(p)
		})
		return ui.Line{
			Lead: []ui.Span{
				ui.Text(ui.Number(len(group.Journals))).Column(56), ui.Note(draw.Percent(share)).Column(44),
			},
			Body: bar, Pad: 5, Tap: o.list("Stop in "+name+": "+how, group.Journals),
			Right: []ui.Span{ui.Link("Show in script", o.w.bench.To(content.SequenceName, name)).WithFont(ui.Small)},
		}
	})
}

func describeStop(status story.Status) (string, ui.ThemeColor) {
	switch status {
	case story.Ended:
		return "the story ends", ui.Green
	case story.Aborted:
		return "the story aborts", ui.Red
	case suite.Diverged:
		return "the journal no longer fits", ui.Red
	}
	return "the player leaves off", ui.Blue
}

func (o *overview) neverSeenRows() ui.Rows {
	r := o.report
	switch {
	case r == nil:
		return ui.List(ui.Empty("The lines and options that no journal comes to show here."))
	case len(r.NeverSeen) == 0:
		return ui.List(ui.Empty("These journals have seen every line, and picked every option."))
	}
	head := ui.Paragraph(ui.Note("These journals have seen " + ui.Number(r.Lines-len(r.NeverSeen)) + " of " +
		ui.Count(r.Lines, "line") + " and options. Explore says whether any play can come to the rest."))
	return ui.Join(ui.List(head), ui.Rows{Count: len(r.NeverSeen), At: func(i int) ui.Row {
		step := r.NeverSeen[i]
		who, near := ui.Note(""), ui.Note("")
		switch {
		case step.Verb == content.VerbOption:
			who, near = ui.Note("option").WithColor(ui.Blue), ui.Note("never offered")
		case step.Speaker != nil:
			who = ui.Note(step.Speaker.Name)
		case step.Who != nil:
			who = ui.Note("$" + step.Who.Name)
		}
		if offered := r.Offered[step].Journals; offered > 0 {
			near = ui.Link("offered in "+ui.Count(offered, "play"), func() {
				were := r.where(func(result *suite.Result) bool { return result.WasOffered(step) })
				o.list("Were offered “"+step.Argument()+"”", were)()
			}).WithFont(ui.Small)
		}
		line := ui.Line{
			Lead: []ui.Span{who.Column(110)}, Spans: []ui.Span{ui.Marked(expr.Styled(step.Argument()))},
			Right: []ui.Span{near, o.w.bench.StepLink(step)}, Pad: 3, Cut: true, Tap: o.w.bench.ToStep(step),
		}
		if i > 0 && r.NeverSeen[i-1].Sequence == step.Sequence {
			return line
		}
		return ui.Stack{ui.Gap(8), o.sequenceHeading(step.Sequence), line}
	}})
}

func (o *overview) sequenceHeading(sequence *content.Sequence) ui.Row {
	plays := ui.Note("no play comes here")
	if n := o.report.Sequences[sequence].Journals; n > 0 {
		plays = ui.Link(ui.Count(n, "play"), func() {
			s := o.sequenceSelection(sequence.Name)
			o.list(s.title, s.journals)()
		}).WithFont(ui.Small)
	}
	return ui.Paragraph(ui.Text(sequence.Name).WithFont(ui.Strong), plays)
}

// column is one of the list of journals.
type column struct {
	name    string
	share   float32 // of the width
	text    func(*journalEntry) string
	compare func(a, b *journalEntry) int // or nil, to compare the texts
}

var columns = []column{
	{name: "Name", share: 0.24, text: func(j *journalEntry) string { return j.name },
		compare: func(a, b *journalEntry) int {
			return cmp.Or(strings.Count(a.name, "/")-strings.Count(b.name, "/"), cmp.Compare(a.name, b.name))
		}},
	{name: "Result", share: 0.35, text: func(j *journalEntry) string { return j.message },
		compare: func(a, b *journalEntry) int {
			return cmp.Or(cmp.Compare(b.status(), a.status()), cmp.Compare(a.message, b.message))
		}},
	{name: "Events", share: 0.08, text: func(j *journalEntry) string { return ui.Number(j.events) },
		compare: func(a, b *journalEntry) int { return a.events - b.events }},
	{name: "Stops in", share: 0.14, text: func(j *journalEntry) string { return j.stop }},
	{name: "Note", share: 0.19, text: func(j *journalEntry) string { return strings.ReplaceAll(j.note, "\n", " ") }},
}

type listOrder struct {
	column   int
	reversed bool
}

// listed gives the journals of the filter and the subset, in order.
func (o *overview) listed() []*journalEntry {
	entries, by := o.filter.apply(o.w.journals.all()), columns[o.order.column]
	if o.subset.title != "" {
		entries = slices.DeleteFunc(entries, func(j *journalEntry) bool { return !o.subset.ids[j.id()] })
	}
	if by.compare == nil {
		by.compare = func(a, b *journalEntry) int { return cmp.Compare(by.text(a), by.text(b)) }
	}
	slices.SortStableFunc(entries, by.compare)
	if o.order.reversed {
		slices.Reverse(entries)
	}
	return entries
}

// tableRow draws a line with a span for each column.
func tableRow(line ui.Line, sign ui.Span, cell func(column int) ui.Span) ui.Row {
	const signWidth, gaps = 14, 48
	return ui.RowFunc(func(p ui.Pen) float32 {
		line.Lead, line.Spans, line.Pad, line.Cut = []ui.Span{sign.Column(signWidth)}, nil, 4, true
		for i, c := range columns {
			line.Spans = append(line.Spans, cell(i).Column(c.share*(p.Width-signWidth-gaps)))
		}
		return line.Draw(p)
	})
}

func (o *overview) tableHeadRows() ui.Rows {
	names := tableRow(ui.Line{}, ui.Text(""), func(i int) ui.Span {
		name := ui.Capitals(columns[i].name, ui.Muted).WithTap(func() {
			o.order = listOrder{i, o.order == listOrder{column: i}}
			o.setSubset(o.subset)
		})
		switch o.order {
		case listOrder{i, false}:
			name.Icon = paint.ChevronUp
		case listOrder{i, true}:
			name.Icon = paint.ChevronDown
		}
		return name
	})
	if o.subset.title == "" {
		return ui.List(names)
	}
	return ui.List(ui.Line{
		Spans: []ui.Span{ui.Text(o.subset.title).WithFont(ui.Strong)}, Pad: 4, Cut: true,
		Right: []ui.Span{
			ui.Note(ui.Count(len(o.listed()), "journal")),
			ui.Link("Show all", func() { o.setSubset(subset{}) }).WithFont(ui.Small),
		},
	}, names)
}

func (o *overview) tableRows() ui.Rows {
	entries := o.listed()
	if len(entries) == 0 {
		return ui.List(ui.Empty("No journal matches."))
	}
	return ui.Each(entries, func(j *journalEntry) ui.Row {
		line := ui.Line{Tap: func() { o.w.show(j) }, Menu: o.w.journalMenu(j)}
		return tableRow(line, j.status().sign().WithFont(ui.Small), func(i int) ui.Span {
			if i == 0 {
				return ui.Text(j.name)
			}
			return ui.Text(columns[i].text(j)).WithFont(ui.Control).WithColor(ui.Muted)
		})
	})
}
