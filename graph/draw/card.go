package draw

import (
	"image/color"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

const cornerRadius = 8

var (
	titleFont  = paint.Bold.At(14)
	badgeFont  = paint.Bold.At(10)
	statusFont = paint.Regular.At(12)
)

// cardStyle is a card's colours and border, as its state decides them.
type cardStyle struct {
	fill, title color.NRGBA
	border      paint.Pen
	// accent is set if the card should stand out even as a block.
	accent bool
	badge  badge // the icon shown beside the title when zoomed out
}

// badge is a short label with an optional icon.
type badge struct {
	icon paint.Icon
	text string
	tone graph.Tone
}

var toneIcons = map[graph.Tone]paint.Icon{
	graph.Good: paint.Check, graph.Conditional: paint.Ring, graph.Broken: paint.Cross,
}

func (p *painter) styleOf(i int) cardStyle {
	card, colours := &p.Scene.Cards[i], &p.Palette
	style := cardStyle{fill: colours.Card, title: colours.Text, border: paint.Pen{Color: colours.Border, Width: 1}}
	highlight := func(c color.NRGBA, width float32) {
		style.border.Color, style.border.Width, style.accent = c, width, true
	}
	if card.Start {
		style.badge = badge{paint.Play, "", graph.Good}
	}
	if state, ok := p.Marks.Nodes[card.ID]; ok && p.Scene.Kind == graph.TreeKind && len(p.Marks.Tints) == 0 {
		style.badge = statusBadge(state)
		switch state.Status {
		case unlock.Unlocked:
			style.fill = paint.Mix(colours.Panel, colours.Green, 0.14)
			highlight(colours.Green, 1.4)
		case unlock.Available:
			highlight(colours.Amber, 1.4)
		case unlock.Locked:
			style.fill = paint.Mix(colours.Panel, colours.Card, 0.6)
			style.title = paint.Mix(colours.Muted, colours.Text, 0.6)
		}
	}
	if tint, ok := p.tintOf(card); ok {
		colour := tint.Tone.In(colours)
		if tint.Color != "" {
			colour = colours.Speaker("", tint.Color)
		}
		style.fill, style.title = paint.Mix(colours.Panel, colour, 0.04+0.3*tint.Strength), colours.Text
		highlight(paint.Mix(colours.Border, colour, 0.15+0.85*tint.Strength), 1.2)
		style.badge = badge{}
		if p.Scene.Kind == graph.FlowKind {
			style.badge = badge{toneIcons[tint.Tone], "", tint.Tone}
		}
	}
	if p.Marks.Route[card.ID] > 0 {
		style.title = colours.Text
		highlight(paint.Mix(colours.Border, colours.Blue, 0.8), 1.4)
	}
	if card.Stale {
		style.fill, style.title = colours.Panel, colours.Muted
		style.border = paint.Pen{Color: colours.Muted, Width: 1, Dash: paint.Dashed}
	}
	if card.Errors > 0 {
		style.badge = badge{paint.Warning, "", graph.Broken}
		highlight(paint.Mix(colours.Border, colours.Red, 0.6), 1)
	}
	if p.Hover.Card == card {
		style.border.Color = paint.Mix(style.border.Color, colours.Text, 0.3)
	}
	if p.playing == i {
		style.badge = badge{paint.Play, "", graph.Good}
		highlight(colours.Green, 2)
	} else if p.Selection.Has(i) {
		style.title = colours.Text
		highlight(colours.Blue, 2)
	}
	return style
}

// tintOf gives a card's tint. A group has the gravest of its sequences'.
func (p *painter) tintOf(card *graph.Card) (graph.Tint, bool) {
	tint, found := p.Marks.Tints[card.ID]
	for i := 0; i < len(card.Holds) && len(p.Marks.Tints) > 0; i++ {
		if held, ok := p.Marks.Tints[card.Holds[i]]; ok && (!found || held.Tone > tint.Tone ||
			held.Tone == tint.Tone && held.Strength > tint.Strength) {
			tint, found = held, true
		}
	}
	return tint, found
}

func statusBadge(state graph.NodeState) badge {
	switch word := state.Status.String(); {
	case state.Status == unlock.Unlocked:
		return badge{paint.Check, word, graph.Good}
	case state.Status == unlock.Locked:
		return badge{paint.Lock, word, graph.Quiet}
	case state.Unaffordable:
		return badge{paint.Ring, "can’t afford", graph.Conditional}
	default:
		return badge{paint.Dot, word, graph.Conditional}
	}
}

// badges returns the labels at the top of a card, the most important first.
func (p *painter) badges(i int) (badges []badge) {
	card := &p.Scene.Cards[i]
	if p.Marks.Traffic != nil {
		return []badge{p.playsBadge(card)}
	}
	add := func(when bool, b badge) {
		if when {
			badges = append(badges, b)
		}
	}
	problems := badge{text: "1 PROBLEM", tone: graph.Conditional}
	if n := card.Errors + card.Warnings; n > 1 {
		problems.text = strconv.Itoa(n) + " PROBLEMS"
	}
	if card.Errors > 0 {
		problems.tone = graph.Broken
	}
	_, pinned := p.Scene.Pins[card.ID]
	add(p.playing == i, badge{paint.Play, "PLAYING", graph.Good})
	add(card.Stale, badge{paint.Warning, "STALE", graph.Conditional})
	add(card.Errors+card.Warnings > 0, problems)
	add(p.changed[i], badge{text: "CHANGED", tone: graph.Outside})
	tint, tinted := p.Marks.Tints[card.ID]
	add(tinted && p.Scene.Kind == graph.FlowKind, badge{text: strings.ToUpper(tint.Text), tone: tint.Tone})
	add(p.Marks.Route[card.ID] > 0, badge{text: strconv.Itoa(p.Marks.Route[card.ID]), tone: graph.Link})
	add(card.Start, badge{text: "START", tone: graph.Good})
	add(card.Entry && !card.Start, badge{text: "ENTRY", tone: graph.Quiet})
	add(pinned && !p.Scene.ByHand, badge{icon: paint.Pin, tone: graph.Quiet})
	return badges
}

func (p *painter) card(i int) {
	card, box, style := &p.Scene.Cards[i], p.Scene.Boxes[i], p.styleOf(i)
	if p.changed[i] {
		halo := p.atLeast(5, 3)
		p.RoundRect(box.Inset(-halo), cornerRadius+halo, paint.Fade(p.Palette.Purple, 0.4))
	}
	if p.detail == Blocks {
		p.block(box, style)
		return
	}
	if p.playing == i && p.Selection.Has(i) {
		gap := p.atLeast(4, 3)
		p.Outline(box.Inset(-gap), cornerRadius+gap, paint.Pen{Color: p.Palette.Blue, Width: p.atLeast(2, 1.5)})
	}
	style.border.Width = p.atLeast(style.border.Width, 0.75*style.border.Width)
	if card.IsGroup() {
		p.cardStack(box, style)
	}
	p.RoundRect(box, cornerRadius, style.fill)
	isNode := p.Scene.Kind == graph.TreeKind
	switch {
	case isNode && card.IsGroup():
		p.partContents(i, style)
	case isNode && p.Scene.Level == graph.TitleCards:
		p.nodeTitle(i, style)
	case card.IsGroup():
		p.groupContents(i, style)
	case p.Scene.Level == graph.TitleCards:
		p.titleContents(i, style)
	case p.detail == Titles:
		p.titleOnly(card, box, style)
	case isNode:
		p.nodeContents(i, style)
	default:
		p.sequenceContents(i, style)
	}
	for row := 0; p.detail == Steps && row < len(card.Rows); row++ {
		p.row(i, row)
	}
	p.Outline(box, cornerRadius, style.border)
	p.stripe(card, box)
	if isNode {
		p.nodeBadges(i, style)
	} else {
		p.borderBadges(i, style)
	}
	if p.Marks.Traffic != nil {
		p.stuckBadge(card, box)
	}
	if len(p.Marks.Dimmed) > 0 && p.isDimmed(card) && !p.Selection.Has(i) {
		p.RoundRect(box.Inset(-1), cornerRadius, paint.Fade(p.Palette.Background, 0.72))
	}
	for row := range card.Rows {
		if p.detail == Steps || card.Rows[row].Port == graph.Stub {
			p.port(&card.Rows[row], paint.Pt(box.Right(), p.Scene.RowBox(i, row).Center().Y))
		}
	}
}

// cardStack draws two more cards behind a group's card.
func (p *painter) cardStack(box paint.Rect, style cardStyle) {
	for _, depth := range [...]float32{8, 4} {
		under := box.Move(paint.Pt(depth, -depth))
		p.RoundRect(under, cornerRadius, paint.Mix(style.fill, p.Palette.Background, depth/16))
		p.Outline(under, cornerRadius, paint.Pen{Color: p.Palette.Border, Width: p.atLeast(1, 0.75)})
	}
}

func (p *painter) block(box paint.Rect, style cardStyle) {
	if !style.accent {
		p.Fill(box, blockColour(&p.Palette))
		return
	}
	p.Fill(box.Inset(min(0, box.H/2-p.atLeast(0, 2))), style.border.Color)
}

func blockColour(p *paint.Palette) color.NRGBA { return paint.Mix(p.Border, p.Muted, 0.3) }

// titleOnly gives the whole card to its title, which stays large enough to read.
func (p *painter) titleOnly(card *graph.Card, box paint.Rect, style cardStyle) {
	font := paint.Bold.At(p.atLeast(0, min(8+10*p.View.Zoom, 12)))
	if p.View.Zoom < 0.3 {
		font.Face = paint.Regular
	}
	inner, lineHeight := box.Inset(p.atLeast(0, 1)), 1.12*font.Size
	inner.X, inner.W = box.X+graph.Padding, box.W-2*graph.Padding
	if style.badge.icon != paint.NoIcon && style.badge.tone != graph.Quiet {
		p.Icon(style.badge.icon, paint.Pt(inner.X+0.35*font.Size, box.Center().Y), 0.9*font.Size,
			style.badge.tone.In(&p.Palette))
		inner.X, inner.W = inner.X+font.Size, inner.W-font.Size
	}
	lines := titleLines(card.Title, font, inner.W, min(int(inner.H/lineHeight), 3))
	for i, line := range lines {
		y := box.Center().Y + (float32(i)-float32(len(lines)-1)/2)*lineHeight
		p.Text(line, paint.Pt(inner.Center().X-font.Measure(line)/2, y), font, style.title)
	}
}

// titleLines wraps a title into at most limit lines. Underscores also separate words.
func titleLines(title string, font paint.Font, width float32, limit int) (lines []string) {
	for len(lines) < limit-1 {
		end := lineEnd(title, font, width)
		if end == 0 || end == len(title) {
			break
		}
		lines, title = append(lines, strings.TrimRight(title[:end], " ")), title[end:]
	}
	return append(lines, font.Truncate(title, width))
}

// lineEnd returns where the first line of a title ends, or 0 if its first word is too long.
func lineEnd(title string, font paint.Font, width float32) int {
	fit := font.PrefixThatFits(title, width)
	if fit == len(title) {
		return fit
	}
	if next, _ := utf8.DecodeRuneInString(title[fit:]); next == ' ' {
		return fit + 1
	} else if unicode.In(next, unicode.Han, unicode.Hiragana, unicode.Katakana) {
		return fit
	}
	return strings.LastIndexAny(title[:fit], " _-/") + 1
}

// badge draws a badge that ends at right, and returns where it starts.
func (p *painter) badge(b badge, right paint.Point, font paint.Font) float32 {
	colour := b.tone.In(&p.Palette)
	at := paint.Pt(right.X-font.Measure(b.text), right.Y)
	p.Text(b.text, at, font, colour)
	if b.icon == paint.NoIcon {
		return at.X
	}
	const size = 11
	p.Icon(b.icon, paint.Pt(at.X-size/2-2.5, at.Y), size, colour)
	return at.X - size - 2
}
