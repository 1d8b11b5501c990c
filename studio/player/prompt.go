package player

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// previewOutputs is how far a hovered option is played ahead.
const previewOutputs = 5

// promptRows shows what the play waits for.
func (p *Player) promptRows() ui.Rows {
	p.digitActions = nil
	if p.hasUnread() {
		return ui.List()
	}
	switch p.status() {
	case story.Choosing:
		return p.optionRows()
	case story.Asking:
		return p.askRows()
	case story.Idle, story.Ended, story.Aborted:
		return p.startRows()
	}
	return ui.List()
}

// numberedButton gives a box that a click, or its number key, picks.
func (p *Player) numberedButton(label []ui.Span, pick func()) ui.Box {
	p.digitActions = append(p.digitActions, pick)
	number := ui.Text(strconv.Itoa(len(p.digitActions))).WithFont(ui.Strong).WithColor(ui.Blue)
	return ui.Box{
		Row: ui.Line{Lead: []ui.Span{number}, Spans: label}, Fill: ui.Card, PadX: 12, PadY: 5, Below: 5, Tap: pick,
	}
}

func (p *Player) optionRows() ui.Rows {
	var offered []ui.Row
	var withheld []story.PendingOption
	var used []string
	for _, option := range p.bench.Play.Story().PendingOptions() {
		switch {
		case option.Index >= 0:
			index := option.Index // the view retains the hovered box, which must not retain the project
			label := inspect.OptionText(p.bench.Play.Story(), option.Option, ui.Plain)
			box := p.numberedButton(label, func() { p.choose(index) })
			box.Hover = func(over bool) { p.preview(index, over) }
			offered = append(offered, box)
		case p.bench.Play.Story().Inspect().IsSpent(option.Step):
			used = append(used, "“"+option.Text+"”")
		default:
			withheld = append(withheld, option)
		}
	}
	rows := ui.Join(ui.List(offered...), ui.Each(append(withheld, p.closedOffers()...), p.withheldRow))
	if used != nil {
		rows = ui.Join(rows, ui.List(ui.Paragraph(ui.Note("Already used: "+strings.Join(used, " ")))))
	}
	return rows
}

// closedOffers gives the pending menu's offers whose rule kept them from gathering, as hidden options.
func (p *Player) closedOffers() (closed []story.PendingOption) {
	play := p.bench.Play.Story()
	menu, _ := play.Current()
	for _, step := range menu.Step.Steps {
		if step.Verb != content.VerbOffer {
			continue
		}
		// The rule's answer may have changed since the menu gathered.
		isFromIt := func(option *content.Step) bool { return option.Sequence.Name == step.Target.Name }
		if why := play.ExplainStep(step); !why.Holds && !slices.ContainsFunc(play.Inspect().Gathered(), isFromIt) {
			offer := story.Option{Step: step, Text: "The options of " + step.Target.Name}
			closed = append(closed, story.PendingOption{Option: offer, Why: why})
		}
	}
	return closed
}

func (p *Player) withheldRow(option story.PendingOption) ui.Row {
	state := ui.Capitals("Hidden", ui.Muted)
	if option.Locked {
		state = ui.Capitals("Locked", ui.Muted).WithIcon(paint.Lock)
	}
	text := inspect.OptionText(p.bench.Play.Story(), option.Option, ui.Muted)
	text[0].Tap = p.bench.ToCaret(option.Step)
	return ui.Box{Dashed: true, PadX: 12, PadY: 6, Below: 6, Row: ui.Stack{
		ui.Line{Spans: text, Right: []ui.Span{state}},
		inspect.Explanation(p.bench, p.bench.Play.Now(), option.Why),
	}}
}

func (p *Player) preview(index int, over bool) {
	p.bench.Overlay.HideTip()
	if !over {
		return
	}
	ahead, err := p.bench.Play.Story().Speculate(previewOutputs, func(fork *story.Story) error {
		return fork.Choose(index)
	})
	if err != nil {
		return
	}
	rows := []ui.Row{ui.Paragraph(ui.Capitals("If you pick this", ui.Muted))}
	for _, o := range ahead.Outputs {
		rows = append(rows, outputRow(p.bench, timeline.EntryOf(o), p.bench.Play.Story().Inspect().Locale(), ui.Plain))
	}
	rows = append(rows, writeChips(p.bench, ahead.Writes))
	if next, _ := ahead.End.Current(); ahead.End.CanContinue() {
		rows = append(rows, ui.Paragraph(ui.Note("It goes on.")))
	} else if next.Kind == story.Choices {
		rows = append(rows,
			ui.Paragraph(ui.Note("Then "+ui.Count(len(next.Options), "option")+", in "+next.Step.Sequence.Name+".")))
	}
	p.bench.Overlay.ShowTip(p.prompt, rows...)
}

// updateAnswerField focuses a field while the story waits for an external's answer, and removes it afterwards.
func (p *Player) updateAnswerField() {
	if p.status() != story.Asking || p.hasUnread() {
		p.answer = nil
		p.prompt.Edit(nil)
		return
	}
	if p.answer != nil {
		return
	}
	ask, _ := p.bench.Play.Story().Current()
	p.answer = ui.NewField("", ask.Step.Into.Start.Type().Noun()+", then Enter")
	p.answer.OnSubmit = p.submitAnswer
	p.answer.OnKey = func(key ui.Key) bool {
		back := key.Name == fyne.KeyBackspace && p.answer.Text() == ""
		if back {
			p.back()
		}
		return back
	}
	// The digit that picked the last option may still be on its way as a character.
	field := p.answer
	p.bench.Later(func() {
		if p.answer == field {
			p.prompt.Edit(field)
			if p.lines.Focused() {
				p.Focus()
			}
		}
	})
}

func (p *Player) submitAnswer() {
	ask, _ := p.bench.Play.Story().Current()
	value, err := expr.ParseValue(ask.Step.Into.Start.Type(), p.answer.Text())
	if err != nil {
		p.bench.ShowError(err)
		return
	}
	p.bench.ShowMessage("")
	p.bench.Play.Try(session.Event{Type: session.External, Value: value})
}

func (p *Player) askRows() ui.Rows {
	ask, _ := p.bench.Play.Story().Current()
	into := ask.Step.Into.Name
	return ui.List(
		ui.Paragraph(ui.Note("The story asks the game for"), ui.Mono(ask.Text, nil), ui.Note("and keeps the answer in"),
			ui.Mono(into, nil).WithTap(p.bench.To(content.VariableName, into))),
		ui.Line{Body: p.answer.Framed(), Right: []ui.Span{ui.Primary("Answer", p.submitAnswer)}, Pad: 2},
	)
}

// startRows offers the conversations that the game can start, in the state as it is.
func (p *Player) startRows() ui.Rows {
	project := p.bench.Play.Program().Project()
	if project.Start == nil {
		return ui.List()
	}
	if p.status() == story.Idle {
		return ui.List(p.numberedButton([]ui.Span{ui.Text("Play from the start"), ui.Note("F5")},
			p.thenFocus(func() { p.bench.Play.Start("") })))
	}
	var rows []ui.Row
	for _, entry := range append([]*content.Target{project.Start}, project.Entries...) {
		label := []ui.Span{ui.Text("Start “" + entry.Name + "”"), ui.Note("in this state")}
		rows = append(rows, p.numberedButton(label, func() {
			p.bench.Play.Try(session.Event{Type: session.Start, Sequence: entry.Name})
		}))
	}
	return ui.List(rows...)
}
