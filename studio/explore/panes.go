package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// progressBar shows a share of a whole from the left, and another, in red, from the right.
func progressBar(left, right, whole int, ink ui.Ink) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		share := func(part int) float32 { return p.Width * float32(part) / float32(max(whole, 1)) }
		p.RoundRect(paint.Box(0, 6, p.Width, 8), 4, p.Palette.Border)
		p.RoundRect(paint.Box(0, 6, share(left), 8), 4, p.Color(ink))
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
	explore.Searching: "Searching", explore.Complete: "Complete: every line is settled", explore.OutOfTime: "Out of time, so not all is settled",
	explore.OutOfMemory: "At its cap on memory, so not all is settled", explore.Cancelled: "Stopped, so not all is settled",
}

func (w *Workspace) sidebarRows() ui.Rows {
	rows := []ui.Row{ui.Heading("All plays")}
	if result := w.result; result != nil {
		lines := result.Lines
		rows = append(rows, progressBar(lines.Reached, lines.Unreachable, lines.Total, ui.Green), ui.Say(ui.Text(ui.Number(lines.Reached)+" of "+ui.Count(lines.Total, "line"))),
			ui.Say(ui.Note(fmt.Sprintf("%s · %.1f s", stateTexts[result.State], result.Elapsed.Seconds()))))
	}
	button := ui.Button("Search again", w.search)
	if w.isSearching() {
		button = ui.Button("Stop", w.cancel)
	}
	limits := ui.Say()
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
	rows = append(rows, ui.Gap(4), ui.Say(button), ui.Heading("For at most"), limits, ui.Heading("The project's journals"))
	if covered := w.covered; covered != nil {
		rows = append(rows, progressBar(covered.Lines.Reached, 0, covered.Lines.Total, ui.Blue), ui.Say(ui.Text(ui.Number(covered.Lines.Reached)+" of "+ui.Count(covered.Lines.Total, "line"))))
		if w.result != nil && covered.Lines.Reached < w.result.Lines.Reached {
			rows = append(rows, ui.Say(ui.Link("Add journals for the rest", w.askToAdd).Set(paint.Regular.At(13))))
		}
	}
	colour := func(label string, byJournals bool) ui.Row {
		return ui.OneOf(label, w.byJournals == byJournals, func() {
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
	return len(w.result.Findings)
}

// bySeverity orders the kinds of finding, the worst first.
var bySeverity = []explore.Code{explore.SoftLock, explore.Abort, explore.NoOptions, explore.Unreachable, explore.NotReached}

func (w *Workspace) findingRows() ui.Rows {
	switch {
	case w.desk.Play.Timeline == nil:
		return ui.List(ui.Empty("Dead lines, soft-locks and aborts show here, once the project has no errors."))
	case w.prepareError != nil:
		return ui.List(ui.Empty(ui.Sentence(w.prepareError)))
	case w.result == nil:
		return ui.List(ui.Empty("Searching all plays for dead lines, soft-locks and aborts…"))
	}
	findings := slices.Clone(w.result.Findings)
	slices.SortStableFunc(findings, func(a, b explore.Finding) int {
		return cmp.Compare(slices.Index(bySeverity, a.Code), slices.Index(bySeverity, b.Code))
	})
	head := inspect.Stale(w.desk)
	if head == nil && len(findings) == 0 && w.result.State == explore.Complete {
		head = append(head, ui.Say(ui.Sign(paint.Check, ui.Green), ui.Text("Every line can be reached, and no play aborts or gets stuck.").In(ui.Muted)))
	} else if unsettled := w.result.Unsettled; len(unsettled) > 0 {
		kinds := make([]string, len(unsettled))
		for i, code := range unsettled {
			kinds[i] = string(code)
		}
		head = append(head, ui.Say(ui.Note("Not ruled out so far: more of "+strings.Join(kinds, ", ")+".")))
	}
	return ui.Join(ui.List(head...), ui.Each(findings, w.findingRow))
}

func (w *Workspace) findingRow(f explore.Finding) ui.Row {
	code := ui.Note(string(f.Code)).After(paint.Cross).In(ui.Red).Column(100)
	if f.Code == explore.NotReached {
		code = code.After(paint.Ring).In(ui.Amber)
	}
	body := ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(f.Message)}}}
	if f.Step != nil {
		body = append(body, ui.Line{Spans: []ui.Span{ui.Note(f.Step.Sequence.Name + ": " + inspect.Summary(f.Step))}, Cut: true})
	}
	if blocker := f.Blocker; blocker != nil {
		blocked := ui.Line{Pad: 1}
		for _, rule := range blocker.Rules {
			blocked.Spans = append(blocked.Spans, ui.Chip(rule.Text, ui.Amber).After(paint.Lock).To(w.desk.ToStep(blocker.Step)))
		}
		body = append(body, blocked)
	}
	line := ui.Line{Lead: []ui.Span{code}, Body: body, Pad: 4, Right: []ui.Span{ui.Link(desk.Where(f.Place), func() { w.desk.ShowPlace(f.Place) }).Set(ui.Small)}}
	if f.Step != nil {
		line.Right[0].Tap, line.Tap = w.desk.ToStep(f.Step), func() { w.pick(f.Step.Sequence.Name, f.Step) }
	}
	if f.HasJournal() {
		line.Right = append(line.Right, ui.Button("Replay it", func() { w.desk.ShowJournal(fmt.Sprintf("%s at line %d", f.Code, f.Place.Line()), f.Journal()) }))
	}
	return line
}

func (w *Workspace) endingRows() ui.Rows {
	tally := w.tally
	if tally == nil || tally.Plays == 0 {
		return ui.List(ui.Empty("Where conversations end, and how often random players get there, shows here after the search."))
	}
	row := func(name ui.Span, plays int, ink ui.Ink) ui.Line {
		share := ui.Note(fmt.Sprintf("%.1f%%", 100*float64(plays)/float64(tally.Plays))).Column(48)
		return ui.Line{Lead: []ui.Span{name.Column(220)}, Body: progressBar(plays, 0, tally.Plays, ink), Right: []ui.Span{share, ui.Note(ui.Count(plays, "play")).Column(76)}, Pad: 2}
	}
	var rest []ui.Row
	if tally.Aborted > 0 {
		rest = append(rest, row(ui.Text("Aborted").In(ui.Red), tally.Aborted, ui.Red))
	}
	if tally.Unfinished > 0 {
		rest = append(rest, row(ui.Text("Gave up before an end").In(ui.Muted), tally.Unfinished, ui.Muted))
	}
	return ui.Join(ui.List(ui.Say(ui.Note("Where the first conversation ended for "+ui.Count(tally.Plays, "player")+" who picked at random."))),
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

var reachSigns = map[explore.Reach]ui.Span{explore.Open: ui.Sign(paint.Ring, ui.Amber), explore.Reached: ui.Sign(paint.Check, ui.Green), explore.Never: ui.Sign(paint.Cross, ui.Red)}

func (w *Workspace) lineRows() ui.Rows {
	coverage := w.shown()
	if coverage == nil || w.searched == nil || w.searched.Sequence(w.sequence) == nil {
		return ui.List(ui.Empty("Select a card to see which of its lines are reached, and to play from any of them."))
	}
	key := func(reach explore.Reach, meaning string) ui.Span {
		return ui.Note(meaning).After(reachSigns[reach].Icon).In(reachSigns[reach].Ink)
	}
	legend := ui.Say(key(explore.Reached, "reached"), key(explore.Never, "unreachable"), key(explore.Open, "not found"))
	if w.byJournals {
		legend = ui.Say(key(explore.Reached, "in a journal"), key(explore.Open, "in none"))
	}
	head := ui.Stack{ui.Say(ui.Text(w.sequence).Set(ui.Title).To(w.desk.To(content.SequenceName, w.sequence))), legend, ui.Gap(4)}
	return ui.Join(ui.List(head), ui.Each(w.phrases(), func(step *content.Step) ui.Row {
		text := ui.Text(step.Text.Source)
		if step.Verb == content.VerbOption {
			text.Ink = ui.Blue
		}
		return ui.Line{
			Lead: []ui.Span{reachSigns[coverage.Reach(step)].Set(ui.Small)}, Spans: []ui.Span{text}, Pad: 3, Tap: w.desk.ToStep(step),
			Right: []ui.Span{ui.Action(paint.Play, "", func() { w.desk.PlayFrom(step.Sequence.Name, step) })},
		}
	}))
}
