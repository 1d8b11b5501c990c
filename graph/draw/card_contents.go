package draw

import (
	"image/color"
	"strings"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

var (
	leadFont = paint.Bold.At(12)
	rowFont  = paint.Regular.At(13)
)

// sequenceContents draws the inside of a flow's card.
func (p *painter) sequenceContents(i int, style cardStyle) {
	card, box := &p.Scene.Cards[i], p.Scene.Boxes[i]
	left, right := box.X+graph.Padding, paint.Pt(box.Right()-graph.Padding, box.Y+graph.TitleHeight/2)
	titleFont := paint.Bold.At(p.atLeast(titleFont.Size, leastName))
	font := badgeFont
	if p.Marks.Traffic != nil {
		font = statusFont
	}
	for n, b := range p.badges(i) {
		// Badges after the first are dropped if the title would have to be cut.
		const iconWidth = 20
		if n > 0 && card.Title != titleFont.Truncate(card.Title, right.X-left-badgeFont.Measure(b.text)-iconWidth) {
			break
		}
		right.X = p.badge(b, right, font) - 7
	}
	p.Text(fitName(card.Title, titleFont, right.X-left), paint.Pt(left, right.Y), titleFont, style.title)
	if len(card.Rows) > 0 {
		p.Fill(paint.Box(box.X, box.Y+graph.TitleHeight-1, box.W, 1), paint.Mix(style.fill, p.Palette.Border, 0.8))
	}
}

// fitName cuts a name such as "tavern.cellar" before its dot, since the rest tells it from its neighbours.
func fitName(name string, font paint.Font, width float32) string {
	dot := strings.IndexByte(name, '.')
	if dot <= 0 || font.Measure(name) <= width {
		return font.Truncate(name, width)
	}
	head := font.Truncate(name[:dot], max(width-font.Measure(name[dot:]), width/4))
	return head + font.Truncate(name[dot:], width-font.Measure(head))
}

func (p *painter) row(card, i int) {
	row, box := &p.Scene.Cards[card].Rows[i], p.Scene.RowBox(card, i)
	if row.TextTone == graph.Broken {
		p.RoundRect(paint.Box(box.X+5, box.Y+1, box.W-10, box.H-2), 4, paint.Fade(p.Palette.Red, 0.1))
	}
	if p.Hover.Row == row && p.Hover.Chip == nil && p.Scene.Kind == graph.FlowKind {
		p.RoundRect(paint.Box(box.X+5, box.Y+1, box.W-10, box.H-2), 4, paint.Fade(p.Palette.Text, 0.06))
	}
	at, right := paint.Pt(box.X+graph.Padding, box.Center().Y), box.Right()-graph.Padding
	tone := row.TextTone
	if p.Marks.Traffic != nil && isOption(row) {
		right = p.optionBar(card, row, box)
		if p.Marks.Traffic.Picks[row.Step] == 0 {
			tone = graph.Broken
		}
	}
	for range row.Depth {
		p.Fill(paint.Box(at.X+2, box.Y, 1, box.H), paint.Mix(p.Palette.Border, p.Palette.Muted, 0.2))
		at.X += graph.Indent
	}
	if row.Chip != nil {
		right = p.chip(card, i) - 5
	}
	for _, guard := range guardBadges(row.Guards) {
		right = p.badge(guard, paint.Pt(right, at.Y), badgeFont) - 5
	}
	if row.Lead != "" {
		colour, room := row.LeadTone.In(&p.Palette), right-at.X
		if row.Speaker != nil {
			colour, room = p.Palette.Speaker(row.Speaker.ID, row.Speaker.Color), 0.42*room
		}
		at.X = p.Text(leadFont.Truncate(row.Lead, room), at, leadFont, colour) + 7
	}
	if p.Scene.Cards[card].Stale {
		tone = graph.Quiet
	}
	text := paint.Styled{Text: row.Text, Font: rowFont, Emphasis: row.Emphasis}
	if p.Scene.Kind == graph.TreeKind {
		text.Font = statusFont
	}
	p.styledText(text.Truncate(right-at.X), at, tone.In(&p.Palette))
}

// guardBadges names a row's conditions, from the right.
func guardBadges(guards graph.Guards) (badges []badge) {
	if guards.Requires {
		badges = append(badges, badge{text: "requires", tone: graph.Outside})
	}
	if guards.When {
		badges = append(badges, badge{text: "when", tone: graph.Conditional})
	}
	if guards.Once {
		badges = append(badges, badge{text: "once", tone: graph.Quiet})
	}
	return badges
}

func (p *painter) styledText(text paint.Styled, at paint.Point, colour color.NRGBA) {
	for span, font := range text.Runs {
		at.X = p.Text(text.Text[span.Start:span.End], at, font, colour)
	}
}

// chip draws a row's chip, and returns where it starts.
func (p *painter) chip(card, row int) float32 {
	chip := p.Scene.Cards[card].Rows[row].Chip
	box, text := p.Scene.ChipBox(card, row)
	colour, highlighted := chip.Tone.In(&p.Palette), p.Hover.Chip == chip
	about := chip.Targets
	if p.Scene.Kind == graph.TreeKind {
		about = chip.Nodes
	}
	for _, id := range about {
		target, inView := p.Scene.Find(id)
		if p.Marks.Path[graph.Move{From: p.Scene.Cards[card].ID, To: id}] {
			colour, highlighted = p.Palette.Green, true
		}
		highlighted = highlighted || inView && p.Selection.Has(target)
	}
	p.RoundRect(box, box.H/2, paint.Fade(colour, 0.15))
	if highlighted {
		p.Outline(box, box.H/2, paint.Pen{Color: paint.Fade(colour, 0.8), Width: 1})
	}
	at := paint.Pt(box.X+graph.ChipPadding, box.Center().Y)
	if chip.Icon != paint.NoIcon {
		p.Icon(chip.Icon, at.Add(paint.Pt(5, 0)), 10, colour)
		at.X += graph.ChipIcon
	}
	p.Text(text, at, graph.ChipFont, colour)
	return box.X
}
