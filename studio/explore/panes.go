package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// progressBar shows a share of a whole from the left, and another, in red, from the right.
func progressBar(left, right, whole int, themeColor ui.ThemeColor) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		share := func(part int) float32 { return p.Width * float32(part) / float32(max(whole, 1)) }
		p.RoundRect(paint.Box(0, 6, p.Width, 8), 4, p.Palette.Border)
		p.RoundRect(paint.Box(0, 6, share(left), 8), 4, p.Color(themeColor))
		if right > 0 {
			p.RoundRect(paint.Box(p.Width-max(share(right), 4), 6, max(share(right), 4), 8), 4, p.Palette.Red)
		}
		return 20
	})
}

func (w *Workspace) isSearching() bool {
	return w.job.Running() && (w.result == nil || w.result.State == explore.Searching)
}

var stateTexts = map[explore.State]string{
	explore.Searching: "Searching", explore.Complete: "Complete: every line is settled",
	explore.OutOfTime:   "Out of time, so not all is settled",
	explore.OutOfMemory: "At its cap on memory, so not all is settled",
	explore.Undecided:   "Finished, but not all could be settled",
	explore.Cancelled:   "Stopped, so not all is settled",
}

func (w *Workspace) sidebarRows() ui.Rows {
	rows := []ui.Row{ui.Heading("All plays")}
	if result := w.result; result != nil {
		lines := result.Lines
		rows = append(rows, progressBar(lines.Reached, lines.Unreachable, lines.Total, ui.Green),
			ui.Paragraph(ui.Text(ui.Number(lines.Reached)+" of "+ui.Count(lines.Total, "line"))),
			ui.Paragraph(ui.Note(fmt.Sprintf("%s · %.1f s", stateTexts[result.State], result.Elapsed.Seconds()))))
	}
	button := ui.Button("Search again", w.search)
	if w.isSearching() {
		button = ui.Button("Stop", w.cancel)
	}
	limits := ui.Paragraph()
	for _, budget := range budgets {
		label := fmt.Sprintf("%.0f min", budget.Minutes())
		if budget < time.Minute {
			label = fmt.Sprintf("%.0f s", budget.Seconds())
		}
		limits.Spans = append(limits.Spans, ui.Choice(label, budget == w.budget, func() {
			w.budget = budget
			w.search()
		}))
	}
	rows = append(rows, ui.Gap(4), ui.Paragraph(button), ui.Heading("For at most"), limits,
		ui.Heading("The project's journals"))
	if covered := w.covered; covered != nil {
		rows = append(rows, progressBar(covered.Lines.Reached, 0, covered.Lines.Total, ui.Blue),
			ui.Paragraph(ui.Text(ui.Number(covered.Lines.Reached)+" of "+ui.Count(covered.Lines.Total, "line"))))
		if w.result != nil && covered.Lines.Reached < w.result.Lines.Reached {
			rows = append(rows,
				ui.Paragraph(ui.Link("Add journals for the rest", w.askToAdd).WithFont(paint.Regular.At(13))))
		}
	}
	colour := func(label string, byJournals bool) ui.Row {
		return ui.RadioButton(label, w.byJournals == byJournals, func() {
			w.byJournals = byJournals
			w.refresh()
		})
	}
	return ui.List(append(rows, ui.Heading("Colour by"), colour("All plays", false), colour("The journals", true))...)
}

func (w *Workspace) findingCount() int {
	if w.result == nil {
		return 0
	}
	return len(w.listed())
}

// listed gives the findings that have a row.
func (w *Workspace) listed() []explore.Finding {
	return slices.DeleteFunc(slices.Clone(w.result.Findings), func(f explore.Finding) bool { return f.Folded })
}

// bySeverity orders the kinds of finding, the worst first.
var bySeverity = []explore.Code{
	explore.SoftLock, explore.Abort, explore.NoOptions, explore.Unreachable, explore.NotReached,
}

func (w *Workspace) findingRows() ui.Rows {
	switch {
	case w.bench.Play.Timeline == nil:
		return ui.List(ui.Empty("Dead lines, soft-locks and aborts show here, once the project has no errors."))
	case w.prepareError != nil:
		return ui.List(ui.Empty(ui.Sentence(w.prepareError)))
	case w.result == nil:
		return ui.List(ui.Empty("Searching all plays for dead lines, soft-locks and aborts…"))
	}
	findings := w.listed()
	slices.SortStableFunc(findings, func(a, b explore.Finding) int {
		return cmp.Compare(slices.Index(bySeverity, a.Code), slices.Index(bySeverity, b.Code))
	})
	head := inspect.StaleWarning(w.bench)
	if head == nil && len(findings) == 0 && w.result.State == explore.Complete {
		head = append(head, ui.Paragraph(ui.Icon(paint.Check, ui.Green),
			ui.Text("Every line can be reached, and no play aborts or gets stuck.").WithColor(ui.Muted)))
	} else if doubts := w.result.Doubts(); len(doubts) > 0 {
		head = append(head, ui.Paragraph(ui.Note(strings.Join(doubts, " "))))
	}
	return ui.Join(ui.List(head...), ui.Each(findings, w.findingRow))
}

func (w *Workspace) findingRow(f explore.Finding) ui.Row {
	code := ui.Note(string(f.Code)).WithIcon(paint.Cross).WithColor(ui.Red).Column(100)
	if f.Code == explore.NotReached {
		code = code.WithIcon(paint.Ring).WithColor(ui.Amber)
	}
	if f.Followers > 0 {
		f.Message += " The same goes for the next " + ui.Count(f.Followers, "line") + "."
	}
	body := ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(f.Message)}}}
	if f.Step != nil {
		body = append(body, ui.Line{
			Spans: []ui.Span{ui.Note(f.Step.Sequence.Name + ": " + inspect.Summary(f.Step))}, Cut: true,
		})
	}
	if blocker := f.Blocker; blocker != nil && len(blocker.Rules) > 0 {
		blocked := ui.Line{Pad: 1}
		for _, rule := range blocker.Rules {
			blocked.Spans = append(blocked.Spans,
				ui.Chip(rule.Text, ui.Amber).WithIcon(paint.Lock).WithTap(w.bench.ToStep(blocker.Step)))
		}
		body = append(body, blocked)
	}
	line := ui.Line{Lead: []ui.Span{code}, Body: body, Pad: 4, Right: []ui.Span{
		ui.Link(workbench.Where(f.Place), func() { w.bench.ShowPlace(f.Place) }).WithFont(ui.Small),
	}}
	if f.Step != nil {
		line.Right[0].Tap, line.Tap = w.bench.ToStep(f.Step), func() { w.pick(f.Step.Sequence.Name, f.Step) }
	}
	if f.HasJournal() {
		line.Right = append(line.Right, ui.Button("Replay it", func() {
			w.bench.ShowJournal(fmt.Sprintf("%s at line %d", f.Code, f.Place.Line()), f.Journal())
		}))
	}
	return line
}

func (w *Workspace) endingRows() ui.Rows {
	tally := w.tally
	if tally == nil || tally.Plays == 0 {
		return ui.List(ui.Empty(
			"Where conversations end, and how often random players get there, shows here after the search."))
	}
	row := func(name ui.Span, plays int, themeColor ui.ThemeColor) ui.Line {
		share := ui.Note(fmt.Sprintf("%.1f%%", 100*float64(plays)/float64(tally.Plays))).Column(48)
		return ui.Line{
			Lead: []ui.Span{name.Column(220)}, Body: progressBar(plays, 0, tally.Plays, themeColor),
			Right: []ui.Span{share, ui.Note(ui.Count(plays, "play")).Column(76)}, Pad: 2,
		}
	}
	var rest []ui.Row
	if tally.Aborted > 0 {
		rest = append(rest, row(ui.Text("Aborted").WithColor(ui.Red), tally.Aborted, ui.Red))
	}
	if tally.Unfinished > 0 {
		rest = append(rest, row(ui.Text("Gave up before an end").WithColor(ui.Muted), tally.Unfinished, ui.Muted))
	}
	return ui.Join(ui.List(ui.Paragraph(ui.Note("Where the first conversation ended for "+
		ui.Count(tally.Plays, "player")+" who picked at random."))),
		ui.Each(tally.Endings, func(ending explore.Ending) ui.Row {
			line := row(ui.Text(ending.Sequence.Name), ending.Plays, ui.Blue)
			line.Tap = func() { w.pick(ending.Sequence.Name, ending.Step) }
			return line
		}), ui.List(rest...))
}

// pick selects a card, and shows its lines.
func (w *Workspace) pick(sequence string, step *content.Step) {
	w.board.Pick(sequence, true)
	w.show(sequence, step)
}

func (w *Workspace) show(sequence string, step *content.Step) {
	w.sequence = sequence
	w.lines.ScrollTo(slices.Index(w.phrases(), step))
	w.lines.Invalidate()
}

// phrases gives the lines and options of the selected sequence, in the content that was searched.
func (w *Workspace) phrases() (lines []*content.Step) {
	if w.searched == nil || w.searched.Sequence(w.sequence) == nil {
		return nil
	}
	for step := range w.searched.Sequence(w.sequence).Walk() {
		if step.IsPhrase() {
			lines = append(lines, step)
		}
	}
	return lines
}

var reachSigns = map[explore.Reach]ui.Span{
	explore.Open: ui.Icon(paint.Ring, ui.Amber), explore.Reached: ui.Icon(paint.Check, ui.Green),
	explore.Never: ui.Icon(paint.Cross, ui.Red),
}

func (w *Workspace) lineRows() ui.Rows {
	coverage := w.shown()
	if coverage == nil || w.searched == nil || w.searched.Sequence(w.sequence) == nil {
		return ui.List(ui.Empty("Select a card to see which of its lines are reached, and to play from any of them."))
	}
	key := func(reach explore.Reach, meaning string) ui.Span {
		return ui.Note(meaning).WithIcon(reachSigns[reach].Icon).WithColor(reachSigns[reach].Color)
	}
	legend := ui.Paragraph(key(explore.Reached, "reached"), key(explore.Never, "unreachable"),
		key(explore.Open, "not found"))
	if w.byJournals {
		legend = ui.Paragraph(key(explore.Reached, "in a journal"), key(explore.Open, "in none"))
	}
	head := ui.Stack{
		ui.Paragraph(ui.Text(w.sequence).WithFont(ui.Title).WithTap(w.bench.To(content.SequenceName, w.sequence))),
		legend, ui.Gap(4),
	}
	return ui.Join(ui.List(head), ui.Each(w.phrases(), func(step *content.Step) ui.Row {
		text := ui.Marked(expr.Styled(step.Text.Source))
		if step.Verb == content.VerbOption {
			text.Color = ui.Blue
		}
		return ui.Line{
			Lead: []ui.Span{reachSigns[coverage.Reach(step)].WithFont(ui.Small)}, Spans: []ui.Span{text}, Pad: 3,
			Tap:   w.bench.ToStep(step),
			Right: []ui.Span{ui.Action(paint.Play, "", func() { w.bench.PlayFrom(step.Sequence.Name, step) })},
		}
	}))
}
