package replay

// This file has the overview's cards: one for each reason that journals no longer fit.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/ui"
)

// cause is what a card shows. journals are indexes in the run.
type cause struct {
	title, detail string
	color         ui.ThemeColor
	step          *content.Step
	journals      []int
	row           int // among the cards
	// At most one of these is set. They decide the buttons.
	repair         *mend.Repair
	differs, stuck bool
	// rename is the entry that “renamed” lacks, or nil.
	rename *mend.Rename
}

// causesOf gives the repairs, then what needs a decision, then the other failures, and last the stuck players.
func causesOf(r *report) (causes []cause) {
	if r.mends != nil {
		causes = repairCauses(r)
	}
	var unread []int
	for _, group := range r.Failures {
		first := r.results[group.Journals[0]]
		c := cause{title: group.Of.Message, color: ui.Red, step: group.Of.Step, journals: group.Journals}
		switch outcomeOf(first) {
		case unreadable:
			unread = append(unread, group.Journals...)
			continue
		case differs:
			c.detail, c.color, c.differs = "Every event fits, but the transcript has changed.", ui.Amber, true
		case aborts:
			c.title, c.detail = "The story aborts", c.title
		default:
			// A card of repairs has most of these. Until there is one, they are only counted.
			c.journals = slices.DeleteFunc(slices.Clone(c.journals), func(i int) bool {
				return r.mends == nil || r.mends.results[i].Outcome != mend.Fits
			})
		}
		if len(c.journals) > 0 {
			causes = append(causes, c)
		}
	}
	if len(unread) > 0 {
		causes = append(causes, cause{
			title: "The file cannot be read", detail: r.results[unread[0]].Failure.Message, color: ui.Red,
			journals: unread,
		})
	}
	for _, group := range r.Stuck {
		causes = append(causes, cause{
			title: "Players are stuck in " + group.Of.Sequence.Name, color: ui.Amber, step: group.Of.Step,
			detail: "No play can end from where these journals stop.", journals: group.Journals, stuck: true,
		})
	}
	return causes
}

func repairCauses(r *report) (causes []cause) {
	unoffered := slices.Clone(r.mends.renames)
	for _, group := range r.mends.groups {
		c := cause{title: group.Title(), detail: group.Detail(), color: ui.Green, step: group.Step}
		if group.Kind.IsStuck() {
			c.color = ui.Red
		}
		c.repair, c.rename = &group.Repair, group.Rename()
		if c.rename != nil {
			unoffered = slices.DeleteFunc(unoffered, func(other mend.Rename) bool { return other == *c.rename })
		}
		c.journals = r.only(group.Journals)
		c.detail += mend.WaitingNote(len(r.only(group.Waiting)))
		if len(c.journals) > 0 {
			causes = append(causes, c)
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int {
		return cmp.Or(a.rank()-b.rank(), len(b.journals)-len(a.journals))
	})
	for _, rename := range unoffered {
		causes = append(causes, cause{
			title:  "The " + string(rename.Kind) + " " + rename.Old + " is now " + rename.New,
			detail: "Saves lose its value until “renamed” has the old name.", color: ui.Amber, rename: &rename,
		})
	}
	return causes
}

// only leaves out the journals that the filter does not have.
func (r *report) only(journals []int) []int {
	return slices.DeleteFunc(slices.Clone(journals), func(i int) bool { return !r.included[i] })
}

// rank puts first the repairs without which journals diverge, and last those that only bring their words up to date.
func (c *cause) rank() int {
	switch kind := c.repair.Kind; {
	case kind.IsStuck():
		return 1
	case kind == mend.Reworded || kind == mend.Rerouted || kind == mend.NewID || kind == mend.Refreshed:
		return 2
	}
	return 0
}

func (o *overview) causeRows() ui.Rows {
	switch {
	case o.w.journals.program == nil:
		return ui.List(ui.Empty("Journals replay once the project has no errors."))
	case o.report == nil:
		return ui.List(headline(cmp.Or(o.w.progress(), "Replaying…")))
	case o.folded:
		return ui.List(o.headRow())
	}
	causes := slices.Clone(o.report.causes)
	isSame := func(c cause) bool { return c.title == o.clicked.title }
	if o.clicked.title != "" && len(causes) > 0 && !slices.ContainsFunc(causes, isSame) {
		causes = slices.Insert(causes, min(o.clicked.row, len(causes)), o.clicked)
	}
	for i := range causes {
		causes[i].row = i
	}
	return ui.Join(ui.List(o.headRow()), ui.Each(causes, o.card))
}

func headline(text string, right ...ui.Span) ui.Row {
	const height = 60
	return ui.RowFunc(func(p ui.Pen) float32 {
		line := ui.Line{Spans: []ui.Span{ui.Text(text).WithFont(ui.Title)}, Right: right, Indent: 4, Cut: true}
		line.Draw(p.Inside(0, (height-p.Measure(line))/2-2, p.Width))
		return height
	})
}

func (o *overview) headRow() ui.Row {
	r, reasons := o.report, 0
	for _, c := range r.causes {
		if !c.stuck && len(c.journals) > 0 {
			reasons++
		}
	}
	entries := r.pick(r.where(func(*suite.Result) bool { return true }))
	unfit := len(entries) - count(entries, isFit)
	text := ui.Count(unfit, "journal") + agreeing(unfit, " no longer fits", " no longer fit")
	switch {
	case len(entries) == 0:
		text = "No journal matches"
	case unfit == 0:
		text = ui.Count(len(entries), "journal") + agreeing(len(entries), " fits", " fit")
	case r.areSaves:
		text = ui.Count(unfit, "save") + " may still load, but " + agreeing(unfit, "replays", "replay") + " otherwise"
	case count(entries, isBroken) == 0:
		text = ui.Count(unfit, "journal") + agreeing(unfit, " is", " are") + " out of date"
	}
	if reasons > 0 && r.mends != nil {
		text += ", for " + ui.Count(reasons, "reason")
	}
	if progress := o.w.progress(); progress != "" {
		return headline(text, ui.Note(progress))
	}
	return headline(text, o.mainButtons()...)
}

func agreeing(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func (o *overview) mainButtons() (buttons []ui.Span) {
	r := o.report
	if len(r.causes) > 0 {
		fold := ui.Action(paint.ChevronUp, "Hide", o.toggleFold)
		if o.folded {
			fold = ui.Action(paint.ChevronDown, "Show why", o.toggleFold)
		}
		buttons = append(buttons, fold)
	}
	lesser, main := ui.Button, ui.Primary
	if r.areSaves {
		lesser, main = main, lesser
	}
	if r.Journals > 0 {
		buttons = append(buttons, lesser("Check as saves", func() { o.checkSaves(r) }))
	}
	if n := len(r.changedTranscripts()); n > 0 {
		buttons = append(buttons, ui.Button("Review "+ui.Count(n, "transcript")+"…", func() { o.reviewAll(r) }))
	}
	if n := len(r.mendable()); n > 0 {
		buttons = append(buttons, main("Mend "+ui.Number(n), func() { o.mendAll(r) }).Column(140))
	}
	return buttons
}

func (o *overview) toggleFold() {
	o.folded = !o.folded
	o.root.Invalidate()
}

func (r *report) changedTranscripts() []int {
	return r.where(func(result *suite.Result) bool { return outcomeOf(result) == differs })
}

func (r *report) mendable() (indexes []int) {
	for i := 0; r.mends != nil && i < len(r.included); i++ {
		if r.included[i] && r.mends.results[i].Outcome == mend.Mended {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (o *overview) reviewAll(r *report) {
	if changed := r.changedTranscripts(); len(changed) > 0 {
		o.w.review(r.suiteRun, changed)
	} else {
		o.w.bench.ShowMessage("Nothing differs from an approved transcript.")
	}
}

func (o *overview) mendAll(r *report) { o.w.mend(r.mends, r.mendable(), nil) }

func (o *overview) card(c cause) ui.Row {
	const countWidth, gap = 58, 24
	detail := []ui.Span{ui.Text(c.detail).WithFont(ui.Control).WithColor(ui.Muted)}
	if c.step != nil {
		detail = append(detail, o.w.bench.StepLink(c.step))
	}
	text := ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(c.title).WithFont(ui.Strong)}, Pad: 1}, ui.Paragraph(detail...)}
	buttons, buttonsWidth := o.buttonsOf(c), float32(0)
	for i, button := range buttons {
		buttons[i].Width = max(button.Font.Measure(button.Text)+28, 84)
		buttonsWidth += buttons[i].Width + 8
	}
	inside := ui.RowFunc(func(p ui.Pen) float32 {
		height := text.Draw(p.Inside(countWidth+gap, 0, max(p.Width-countWidth-gap-buttonsWidth, 120)))
		if font, number := paint.Bold.At(20), ui.Number(len(c.journals)); len(c.journals) > 0 {
			p.Write(number, paint.Pt(countWidth-font.Measure(number), height/2), font, c.color)
		}
		right := ui.Line{Right: buttons}
		right.Draw(p.Inside(0, (height-p.Measure(right))/2, p.Width))
		return height
	})
	return ui.Box{Row: inside, Fill: ui.Card, PadX: 12, PadY: 9, Below: 8}
}

func (o *overview) buttonsOf(c cause) (buttons []ui.Span) {
	w, r := o.w, o.report
	add := func(when bool, text string, tap func()) {
		if when {
			buttons = append(buttons, ui.Button(text, func() {
				o.clicked = cause{title: c.title, detail: "No journal has this any more.", row: c.row}
				tap()
			}))
		}
	}
	add(len(c.journals) > 0, "Show", o.list(c.title, c.journals))
	add(c.rename != nil, "Add to “renamed”", func() {
		w.bench.Apply(edit.RememberRename(content.Name{Kind: c.rename.Kind, Text: c.rename.Old}, c.rename.New))
	})
	add(c.differs, "Review…", func() { w.review(r.suiteRun, c.journals) })
	if c.repair == nil {
		return buttons
	}
	candidates, isStuck := c.repair.Candidates(), c.repair.Kind.IsStuck()
	decide := func(d mend.Decision) { w.decideForAll(r.mends, c.journals, c.repair, d) }
	// A locked option is often a bug, so leaving it out is not one click away.
	isLocked := c.repair.Kind == mend.OptionLocked
	add(len(candidates) > 0 || isLocked, "Pick another…", func() { w.askDecision(c.repair, decide) })
	add(!isStuck, "Mend", func() { w.mend(r.mends, c.journals, &c.repair.Key) })
	add(isStuck && !isLocked, "Leave it out", func() { decide(c.repair.LeaveOut()) })
	if isLocked {
		add(true, "Go to the rule", w.bench.ToStep(c.step))
	}
	// “It” is the likeliest candidate, so the card must have named that.
	add(isStuck && len(candidates) > 0 && strings.Contains(c.detail, candidates[0].Text()), "Use it for all",
		func() { decide(candidates[0]) })
	return buttons
}
