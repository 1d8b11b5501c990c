package player

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

const lineByLinePreference = "player.lineByLine"

func isLineByLine() bool { return fyne.CurrentApp().Preferences().Bool(lineByLinePreference) }

// setLineByLine switches the way of reading, and shows the turn from its top.
func (p *Player) setLineByLine(on bool) {
	fyne.CurrentApp().Preferences().SetBool(lineByLinePreference, on)
	if p.transcript != nil {
		p.place = p.firstOfTurn()
		p.show(true)
	}
	p.Invalidate()
	p.bench.ShowPlayer()
}

// firstOfTurn gives the place of the first line since the last input, or with none that of the last line before it.
func (p *Player) firstOfTurn() int {
	first, _ := slices.BinarySearch(p.transcript.lines, p.transcript.firstRowOf(p.bench.Play.LastInput()))
	return min(first, len(p.transcript.lines)-1)
}

// followPlace finds the line that was being read in a transcript that an edit has changed.
func (p *Player) followPlace(old *Transcript) int {
	t := p.transcript
	if p.place < 0 || len(t.lines) == 0 {
		return p.firstOfTurn()
	}
	was := old.line(p.place)
	step, nearest := edit.Locate(p.bench.Play.Program().Project(), was.Step), -1
	// Counting from the line's own turn ignores lines that have come or gone in earlier ones.
	oldFirst, _ := slices.BinarySearch(old.lines, old.firstRowOf(int(was.Event)))
	first, _ := slices.BinarySearch(t.lines, t.firstRowOf(int(was.Event)))
	guess := first + p.place - oldFirst
	for i := first; i < len(t.lines) && t.line(i).Event == was.Event; i++ {
		if t.line(i).Step == step && (nearest < 0 || i-guess < guess-nearest) {
			nearest = i
		}
	}
	if nearest < 0 {
		return min(guess, len(t.lines)-1)
	}
	return nearest
}

// hasUnread reports whether there are lines to read before the options show.
func (p *Player) hasUnread() bool {
	return isLineByLine() && p.transcript != nil && p.place+1 < len(p.transcript.lines)
}

// hasCard reports whether a line is shown on a card. A turn may have no lines.
func (p *Player) hasCard() bool {
	return p.hasUnread() ||
		isLineByLine() && p.place >= 0 && int(p.transcript.line(p.place).Event) >= p.bench.Play.LastInput()
}

// next goes on to the next line or, where all lines show, to the next page of them.
func (p *Player) next() {
	if p.hasUnread() {
		p.place++
		p.show(true)
	} else {
		p.lines.ScrollBy(0.8 * p.lines.InnerSize().Height)
	}
}

// back goes to the line before, or from the first of a turn takes back the input.
func (p *Player) back() {
	if p.transcript != nil && p.hasCard() && p.place > p.firstOfTurn() {
		p.place--
		p.show(true)
	} else {
		p.bench.Play.Back()
	}
}

// cardRows gives the transcript as far as it has been read, with the present line on a card.
func (p *Player) cardRows() ui.Rows {
	t := p.transcript
	at := t.lines[p.place]
	after := ui.Rows{Count: t.Len() - at - 1, At: func(i int) ui.Row { return t.Row(at + 1 + i) }}
	if p.hasUnread() {
		after = ui.List(ui.RowFunc(func(pen ui.Pen) float32 {
			return ui.Paragraph(ui.Primary("Next  Space", p.next).Column(pen.Width)).Draw(pen)
		}))
	}
	earlier := ui.Rows{Count: at, At: func(i int) ui.Row { return t.rowIn(i, ui.Muted) }}
	return ui.Join(earlier, ui.List(p.card()), after)
}

func (p *Player) card() ui.Row {
	line := p.transcript.line(p.place)
	text := ui.Marked(line.Text, line.Marks).WithFont(ui.Prose)
	rows := ui.Stack{ui.Line{Spans: []ui.Span{text}, Right: partsLink(p.bench, line)}}
	if note := line.Step.Note; note != "" {
		rows = append(rows, ui.Paragraph(ui.Text(note).WithFont(ui.Hint).WithColor(ui.Muted)))
	}
	if speaker := line.Speaker; speaker != nil {
		name := p.transcript.locale.Character(speaker).Text
		rows = ui.Stack{portrait(name, inspect.SpeakerColor(speaker)), ui.Gap(10), rows}
	}
	return ui.Stack{ui.Gap(8), ui.Box{
		Row: rows, Fill: ui.Card, PadX: 12, PadY: 12, Below: 10, Tap: p.bench.ToCaret(line.Step),
	}}
}

// portrait shows a speaker as initials on their colour, and their name.
func portrait(name string, colour ui.ThemeColor) ui.Row {
	const size, gap = 56, 14
	return ui.RowFunc(func(p ui.Pen) float32 {
		font, letters := paint.Bold.At(21), initials(name)
		p.RoundRect(paint.Box(0, 0, size, size), 8, p.Color(colour.Faded(0.25)))
		p.Write(letters, paint.Pt((size-font.Measure(letters))/2, size/2), font, colour)
		p.Write(ui.Caption.Truncate(strings.ToUpper(name), p.Width-size-gap), paint.Pt(size+gap, size/2), ui.Caption,
			colour)
		return size
	})
}

// initials gives the first letters of a name's first and last words.
func initials(name string) string {
	var letters []rune
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || unicode.IsSpace(r) }) {
		if i := strings.IndexFunc(word, unicode.IsLetter); i >= 0 {
			letters = append(letters[:min(len(letters), 1)], unicode.ToUpper([]rune(word[i:])[0]))
		}
	}
	return string(letters)
}

// drawMore offers the lines that are below the view, which the options under them would otherwise let a reader miss.
func (p *Player) drawMore(pen ui.Pen) {
	if p.lines.AtEnd() || p.hasUnread() {
		return
	}
	more := ui.Line{
		Spans:    []ui.Span{ui.Note("More  Space").WithIcon(paint.ChevronDown).WithColor(ui.Blue)},
		Centered: true, Pad: 4, Tap: p.next,
	}
	height := pen.Measure(more)
	pen = pen.Inside(0, p.lines.InnerSize().Height-height, pen.Width)
	pen.Fill(paint.Box(0, 0, pen.Width, height+1), pen.Palette.Panel)
	more.Draw(pen)
}
