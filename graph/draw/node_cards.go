package draw

// This file draws the cards of a tree.

import (
	"cmp"
	"image/color"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
)

// nodeContents draws a node's icon, title and ranks, and under them its cost and its status.
func (p *painter) nodeContents(i int, style cardStyle) {
	card, box := &p.Scene.Cards[i], p.Scene.Boxes[i]
	at, right := paint.Pt(box.X+graph.Padding, box.Y+19), box.Right()-graph.Padding
	title := paint.Pt(p.nodeIcon(card, at, graph.IconSize, style.title), at.Y)
	room, font := p.ranks(card, paint.Pt(right, at.Y))-title.X, paint.Bold.At(p.atLeast(titleFont.Size, leastName))
	if card.TitleLines() == 1 && font.Measure(card.Title) > room {
		font.Size *= 0.9
	}
	for n, line := range titleLines(card.Title, font, room, card.TitleLines()) {
		p.Text(line, title.Add(paint.Pt(0, float32(n)*graph.TitleLine)), font, style.title)
	}
	at.Y += 22 + float32(card.TitleLines()-1)*graph.TitleLine
	if tint := p.Marks.Tints[card.ID]; tint.Text != "" {
		right = p.badge(badge{text: tint.Text}, paint.Pt(right, at.Y), statusFont) - 4
	} else if state, ok := p.Marks.Nodes[card.ID]; ok && len(p.Marks.Tints) == 0 {
		const iconWidth = 18
		status := statusBadge(state)
		if statusFont.Measure(card.Cost)+statusFont.Measure(status.text)+iconWidth > right-at.X {
			status.text = ""
		}
		right = p.badge(status, paint.Pt(right, at.Y), statusFont) - 4
	}
	p.Text(statusFont.Truncate(card.Cost, right-at.X), at, statusFont, p.Palette.Muted)
}

// nodeIcon draws a node's icon, if it has one, and returns where its title starts.
func (p *painter) nodeIcon(card *graph.Card, left paint.Point, size float32, colour color.NRGBA) float32 {
	const gap = 6
	box := paint.Box(left.X, left.Y-size/2, size, size)
	switch {
	case card.Icon == "":
		return left.X
	case card.Picture != nil:
		p.Image(box, card.Picture)
	case content.IsPicture(card.Icon):
		p.Outline(box, 4, paint.Pen{Color: p.Palette.Muted, Width: 1, Dash: paint.Dashed})
		p.Icon(paint.Warning, box.Center(), 0.6*size, p.Palette.Amber)
	default:
		font, text := paint.Bold.At(0.7*size), card.Icon
		// A saved picture keeps the emoji, since its viewer has other fonts.
		first, _ := utf8.DecodeRuneInString(text)
		if _, isScreen := p.backend.(*paint.Surface); isScreen && !paint.HasGlyph(first) {
			initial, _ := utf8.DecodeRuneInString(cmp.Or(card.Title, card.ID))
			text = string(initial)
		}
		font.Size = max(font.Size*min(1, 0.9*size/font.Measure(text)), 0.4*size)
		text = font.Truncate(text, size)
		p.RoundRect(box, 4, paint.Fade(p.Palette.Text, 0.08))
		p.Text(text, box.Center().Sub(paint.Pt(font.Measure(text)/2, 0)), font, colour)
	}
	return box.Right() + gap
}

// ranks draws a pip for each rank, filled for those that are taken, or else a count. It returns where they start.
func (p *painter) ranks(card *graph.Card, right paint.Point) float32 {
	const radius, size, gap = 4, 13, 4
	taken := p.Marks.Nodes[card.ID].Rank
	if card.Ranks <= 1 {
		return right.X
	}
	if card.Ranks > graph.MostPips {
		return p.badge(badge{text: rankCount(card, taken), tone: graph.Link}, right, paint.Bold.At(11)) - gap
	}
	for n := range card.Ranks {
		pip := paint.Ring
		if n < taken {
			pip = paint.Dot
		}
		p.Icon(pip, right.Sub(paint.Pt(radius+float32(card.Ranks-1-n)*graph.PipSpacing, 0)), size, p.Palette.Blue)
	}
	return right.X - float32(card.Ranks)*graph.PipSpacing - gap
}

func rankCount(card *graph.Card, taken int) string {
	if card.Ranks == content.Unlimited {
		return numtext.Int(taken) + "/∞"
	}
	return numtext.Int(taken) + "/" + numtext.Int(card.Ranks)
}

// nodeTitle draws a title card: a node's icon while there is room for it, and its title.
func (p *painter) nodeTitle(i int, style cardStyle) {
	const leastZoomForIcon = 0.7
	card, room := &p.Scene.Cards[i], p.inside(p.Scene.Boxes[i])
	if p.View.Zoom >= leastZoomForIcon {
		left := p.nodeIcon(card, paint.Pt(room.X, room.Center().Y), graph.IconSize, style.title)
		room.X, room.W = left, room.Right()-left
	}
	name, font := p.nameLines(card.Title, 14, room)
	room.Y += (room.H - float32(len(name))*lineSpacing*font.Size) / 2
	p.writeName(name, font, room, style.title)
}

// partContents draws the name of a group or of some tiers, how many nodes it has, and the first of their titles.
func (p *painter) partContents(i int, style cardStyle) {
	card, room := &p.Scene.Cards[i], p.inside(p.Scene.Boxes[i]).Move(paint.Pt(0, 4))
	name, nameFont := p.nameLines(card.Title, 15, room)
	bottom := room.Bottom() - 6
	room = p.writeName(name, nameFont, room, style.title)
	font, text := paint.Regular.At(p.atLeast(12, leastText)), card.Synopsis
	if p.Hover.Card == card {
		text = "Double click to go inside"
	}
	lineHeight := 1.3 * font.Size
	at := paint.Pt(room.X, room.Y+2+lineHeight/2)
	p.Text(font.Truncate(p.partCounts(card), room.W), at, font, p.Palette.Text)
	if fit := int((bottom - at.Y - lineHeight/2) / lineHeight); fit > 0 {
		for n, line := range titleLines(text, font, room.W, fit) {
			p.Text(line, at.Add(paint.Pt(0, float32(n+1)*lineHeight)), font, p.Palette.Muted)
		}
	}
}

func (p *painter) partCounts(card *graph.Card) string {
	taken, matching := 0, 0
	for _, id := range card.Holds {
		taken += min(p.Marks.Nodes[id].Rank, 1)
		if !p.Marks.Dimmed[id] {
			matching++
		}
	}
	all := numtext.Amount(float64(len(card.Holds)), "nodes")
	if len(p.Marks.Dimmed) > 0 {
		return numtext.Int(matching) + " of " + all
	}
	if taken > 0 {
		return all + " · " + numtext.Int(taken) + " taken"
	}
	return all
}

// nodeBadges draws a node's target above it, and its first badge on its border.
func (p *painter) nodeBadges(i int, style cardStyle) {
	card, box := &p.Scene.Cards[i], p.Scene.Boxes[i]
	corner := paint.Pt(box.Right()-cornerRadius, box.Y-p.atLeast(0, 1))
	if badges := p.badges(i); len(badges) > 0 {
		p.pill(badges[0], corner)
	} else if p.Scene.Level != graph.FullCards && style.badge.icon == paint.Check {
		p.pill(badge{icon: paint.Check, tone: graph.Good}, corner)
	}
	if p.Scene.Level == graph.TitleCards && card.Ranks > 1 {
		p.pill(badge{text: rankCount(card, p.Marks.Nodes[card.ID].Rank), tone: graph.Link},
			paint.Pt(corner.X, box.Bottom()))
	}
	if card.Target == nil || p.Scene.Level != graph.FullCards || p.detail != Steps {
		return
	}
	target, known := p.Marks.Targets[card.ID]
	if !known {
		target = graph.Tint{Tone: graph.Quiet, Text: strconv.Itoa(*card.Target)}
	}
	const distance = 11
	at := paint.Pt(box.X, box.Y-distance)
	if p.Scene.Orientation == graph.TopDown { // where it hides no arrow head
		at.Y = box.Bottom() + distance
	}
	p.targetChip(p.backend, target, at)
}

// targetChip draws a target and how it is met, from a point at its left.
func (f *Frame) targetChip(s backend, target graph.Tint, left paint.Point) {
	const height = 17
	colour := target.Tone.In(&f.Palette)
	width := graph.ChipFont.Measure(target.Text) + graph.ChipIcon + 2*graph.ChipPadding
	box := paint.Box(left.X, left.Y-height/2.0, width, height)
	s.RoundRect(box, box.H/2, paint.Mix(f.Palette.Background, colour, 0.18))
	s.Icon(paint.Target, left.Add(paint.Pt(graph.ChipPadding+4, 0)), 11, colour)
	s.Text(target.Text, left.Add(paint.Pt(graph.ChipPadding+graph.ChipIcon, 0)), graph.ChipFont, colour)
}

// isDimmed reports whether the filter leaves out a card, or all that it holds.
func (p *painter) isDimmed(card *graph.Card) bool {
	for _, id := range card.Holds {
		if !p.Marks.Dimmed[id] {
			return false
		}
	}
	return card.IsGroup() || p.Marks.Dimmed[card.ID]
}

// nodeSummary is what a node's tooltip says: whatever its card may have no room for.
func nodeSummary(card *graph.Card) string {
	parts := []string{card.Title}
	for _, part := range []string{card.Cost, card.Synopsis} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " · ")
}
