package player

import (
	"sort"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

const maxChips = 24

// Transcript is what happened in a play up to a moment, as rows.
type Transcript struct {
	bench   *workbench.Workbench
	locale  *content.Locale
	events  []session.Event
	entries []timeline.Entry
	starts  []int32 // the entry that each row begins with
	lines   []int   // the rows that are lines of dialog
	// BrightFrom is the first event whose lines are not dimmed.
	BrightFrom int
}

// NewTranscript groups a play's entries into rows.
func NewTranscript(bench *workbench.Workbench, at workbench.Moment) *Transcript {
	t := &Transcript{
		bench: bench, locale: at.Story.Inspect().Locale(), events: at.Timeline.Events(),
		entries: at.Timeline.Entries(at.Index),
	}
	inChips := false
	for i := range t.entries {
		entry := &t.entries[i]
		if entry.Kind == timeline.Wrote && (inChips || !changes(entry.Write)) || t.isSilentCall(i) {
			continue
		}
		if entry.Kind == timeline.Output && entry.Type == story.Line {
			t.lines = append(t.lines, len(t.starts))
		}
		t.starts = append(t.starts, int32(i))
		inChips = entry.Kind == timeline.Wrote
	}
	return t
}

// isSilentCall reports whether an entry is a call or an offer whose sequence shows nothing next, as with a function.
func (t *Transcript) isSilentCall(i int) bool {
	call := &t.entries[i]
	if call.Kind != timeline.Entered || call.Step == nil ||
		!call.Step.IsHub && (call.Step.Target == nil || !call.Step.Target.Call) {
		return false
	}
	for _, next := range t.entries[i+1:] {
		if next.Kind != timeline.Wrote {
			return next.Kind != timeline.Output || next.Step == nil || next.Step.Sequence != call.Sequence
		}
	}
	return true
}

// Len counts the rows.
func (t *Transcript) Len() int { return len(t.starts) }

// EntryAt gives the index of the entry that a row begins with.
func (t *Transcript) EntryAt(row int) int { return int(t.starts[row]) }

// firstRowOf gives the first row that follows from an event or a later one.
func (t *Transcript) firstRowOf(event int) int {
	return sort.Search(t.Len(), func(row int) bool { return int(t.entries[t.starts[row]].Event) >= event })
}

// line gives the nth line of dialog.
func (t *Transcript) line(n int) timeline.Entry { return t.entries[t.starts[t.lines[n]]] }

// Row gives one row.
func (t *Transcript) Row(row int) ui.Row {
	if int(t.entries[t.starts[row]].Event) < t.BrightFrom {
		return t.rowIn(row, ui.Muted)
	}
	return t.rowIn(row, ui.Plain)
}

// rowIn gives a row, in a colour if it is a line.
func (t *Transcript) rowIn(row int, themeColor ui.ThemeColor) ui.Row {
	entry := t.entries[t.starts[row]]
	switch entry.Kind {
	case timeline.Input:
		return t.input(entry)
	case timeline.Entered:
		return sequenceDivider(t.bench, entry.Sequence.Name)
	case timeline.Wrote:
		var writes []story.Write
		for i := int(t.starts[row]); i < len(t.entries) && t.entries[i].Kind == timeline.Wrote; i++ {
			writes = append(writes, *t.entries[i].Write)
		}
		return writeChips(t.bench, writes)
	}
	return outputRow(t.bench, entry, t.locale, themeColor)
}

func (t *Transcript) input(entry timeline.Entry) ui.Row {
	switch e := t.events[entry.Event]; {
	case entry.Step != nil:
		return ui.Line{
			Lead:  []ui.Span{ui.Icon(paint.ChevronRight, ui.Blue)},
			Spans: []ui.Span{ui.Marked(entry.Text, entry.Marks).WithFont(ui.Prose).WithColor(ui.Blue)}, Pad: 6,
			Tap: t.bench.ToCaret(entry.Step),
		}
	case e.Type == session.Start:
		return ui.Gap(0)
	default:
		return ui.Line{
			Lead:  []ui.Span{ui.Icon(paint.ChevronRight, ui.Blue)},
			Spans: []ui.Span{ui.Text(e.String()).WithFont(ui.Hint).WithColor(ui.Blue)}, Pad: 4,
		}
	}
}

func sequenceDivider(bench *workbench.Workbench, name string) ui.Row {
	label := ui.Span{Text: name, Font: paint.Mono.At(11), Color: ui.Muted, Tap: bench.To(content.SequenceName, name)}
	return ui.RowFunc(func(p ui.Pen) float32 {
		height := ui.Line{Right: []ui.Span{label}, Pad: 2}.Draw(p)
		p.Fill(paint.Box(0, height/2, max(p.Width-label.Font.Measure(name)-10, p.Width*0.38), 1),
			p.Color(ui.Border.Faded(0.6)))
		return height
	})
}

func writeChips(bench *workbench.Workbench, writes []story.Write) ui.Row {
	line := ui.Paragraph()
	for i := range writes {
		if len(line.Spans) >= maxChips {
			line.Spans = append(line.Spans, ui.Note("and more"))
			break
		}
		// The first take and the last refund of a node with ranks also write its rank, which says more.
		hasRank := i+1 < len(writes) && writes[i].Op == expr.OpTaken && writes[i+1].Op == expr.OpRank &&
			writes[i+1].Name == writes[i].Name
		if changes(&writes[i]) && !hasRank {
			line.Spans = append(line.Spans, inspect.WriteChip(bench, &writes[i]))
			line.Spans = append(line.Spans, inspect.EffectChips(bench, &writes[i])...)
		}
	}
	return line
}

func outputRow(
	bench *workbench.Workbench, entry timeline.Entry, locale *content.Locale, themeColor ui.ThemeColor,
) ui.Row {
	switch entry.Type {
	case story.Line:
		text := ui.Marked(entry.Text, entry.Marks).WithFont(ui.Prose).WithColor(themeColor)
		body := ui.Stack{ui.Line{Spans: []ui.Span{text}}}
		if speaker := entry.Speaker; speaker != nil {
			body = ui.Stack{
				ui.Line{Spans: []ui.Span{ui.Capitals(locale.Character(speaker).Text, inspect.SpeakerColor(speaker))}},
				body[0],
			}
		}
		if tags := tagsOf(entry); len(tags) > 0 {
			body = append(body, ui.Line{Spans: []ui.Span{ui.Note("#" + strings.Join(tags, " #"))}, Cut: true})
		}
		return ui.Line{Body: body, Right: partsLink(bench, entry), Pad: 5, Tap: bench.ToCaret(entry.Step)}
	case story.Action, story.Ask:
		text := entry.Step.Verb.String() + " " + entry.Text
		if entry.Step.With != nil {
			text += " " + entry.Args.String()
		}
		return ui.Paragraph(ui.Chip(text, ui.Purple).WithTap(bench.ToStep(entry.Step)))
	case story.AbortedEnd:
		notice := ui.Notice(ui.Red,
			ui.Paragraph(ui.Text("The conversation aborted").WithFont(ui.Strong).WithColor(ui.Red)),
			ui.Paragraph(ui.Text(entry.Text)))
		notice.Tap = bench.ToStep(entry.Step)
		return ui.Stack{ui.Gap(6), notice}
	case story.End:
		return ui.Line{Spans: []ui.Span{ui.Capitals("End", ui.Muted)}, Centered: true, Pad: 8}
	}
	return ui.Gap(0)
}

func tagsOf(line timeline.Entry) (tags []string) {
	if line.Parts == nil {
		return line.Step.Tags
	}
	for _, part := range line.Parts {
		tags = append(tags, part.Tags...)
	}
	return tags
}

// partsLink offers to go to each step that a joined line was made from.
func partsLink(bench *workbench.Workbench, line timeline.Entry) []ui.Span {
	if line.Parts == nil {
		return nil
	}
	return []ui.Span{ui.Note(ui.Count(len(line.Parts), "part")).WithTap(func() {
		var items []ui.Item
		for _, part := range line.Parts {
			items = append(items, ui.Item{
				Name: "“" + part.Text.Source + "”", Detail: workbench.Where(part.Place()), Run: bench.ToCaret(part),
			})
		}
		bench.Overlay.Pick(ui.Picker{Prompt: "Go to which part of the line?", Items: items})
	})}
}

// changes reports whether a write makes a difference that a rule could see.
func changes(w *story.Write) bool { return expr.Compare(w.Before, w.After) != 0 }
