package draw

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// This file draws the cards of a flow's coarser levels. Their text stops shrinking where it would become hard to read,
// and what then has no room is left out.

// The least sizes of text on screen.
const (
	leastName = 10.5
	leastText = 9.5
)

const lineSpacing = 1.15

// inside gives the room for text on a small card.
func (p *painter) inside(box paint.Rect) paint.Rect {
	left := p.atLeast(13, 6)
	return paint.Box(box.X+left, box.Y+3, box.W-left-5, box.H-6)
}

// nameLines fits a name into some room: on one line, in a smaller font if need be, or else on two.
func (p *painter) nameLines(name string, size float32, room paint.Rect) ([]string, paint.Font) {
	font := paint.Bold.At(p.atLeast(size, leastName))
	if font.Measure(name) > room.W {
		font.Size = p.atLeast(0.8*size, leastName)
	}
	dot := strings.IndexByte(name, '.')
	if dot > 0 && font.Measure(name) > room.W && p.Scene.Level == graph.TitleCards {
		return []string{font.Truncate(name[:dot], room.W), font.Truncate(name[dot:], room.W)}, font
	}
	lines := titleLines(name, font, room.W, 2)
	if lines[len(lines)-1] == name || strings.HasSuffix(name, lines[len(lines)-1]) {
		return lines, font
	}
	// The end of a name often tells it from its neighbours, so break it anywhere rather than cut it.
	end := font.PrefixThatFits(name, room.W)
	return []string{name[:end], font.Truncate(name[end:], room.W)}, font
}

// writeName draws the lines of a name from the top of some room, and returns the room below them.
func (p *painter) writeName(lines []string, font paint.Font, room paint.Rect, colour color.NRGBA) paint.Rect {
	height := lineSpacing * font.Size
	for _, line := range lines {
		p.Text(line, paint.Pt(room.X, room.Y+height/2), font, colour)
		room.Y += height
	}
	return room
}

// titleContents draws a sequence's name, and as much of its synopsis as there is room for.
func (p *painter) titleContents(i int, style cardStyle) {
	const leastZoom, gap = 0.58, 2
	card, room := &p.Scene.Cards[i], p.inside(p.Scene.Boxes[i])
	name, nameFont := p.nameLines(card.Title, 14, room)
	synopsis := paint.Styled{
		Text: card.Synopsis, Font: paint.Regular.At(p.atLeast(11, leastText)), Emphasis: card.SynopsisEmphasis,
	}
	used, lineHeight := float32(len(name))*lineSpacing*nameFont.Size, lineSpacing*synopsis.Font.Size
	var lines []paint.Span
	if fit := int((room.H - used - 2*gap) / lineHeight); fit > 0 && card.Synopsis != "" && p.View.Zoom >= leastZoom {
		lines = synopsis.Wrap(room.W, room.W)
		if len(lines) > fit {
			lines = append(lines[:fit-1], paint.Span{Start: lines[fit-1].Start, End: len(card.Synopsis)})
		}
		used += gap + float32(len(lines))*lineHeight
	}
	room.Y += (room.H - used) / 2
	room = p.writeName(name, nameFont, room, style.title)
	for n, line := range lines {
		p.styledText(synopsis.Slice(line.Start, line.End).Truncate(room.W),
			paint.Pt(room.X, room.Y+gap+(float32(n)+0.5)*lineHeight), p.Palette.Muted)
	}
}

// groupContents draws the name of a file or a folder, its counts, and its progress.
func (p *painter) groupContents(i int, style cardStyle) {
	const margin = 8
	card, room := &p.Scene.Cards[i], p.inside(p.Scene.Boxes[i])
	bar := paint.Box(room.X, room.Bottom()-margin-6, room.W-margin, 6)
	room.Y += margin / 2
	name, nameFont := p.nameLines(card.Title, 15, room)
	room = p.writeName(name, nameFont, room, style.title)
	font, counts := paint.Regular.At(p.atLeast(12, leastText)), card.Summary.Counts()
	if hint := "Double click to go inside"; p.Hover.Card == card && font.Measure(hint) <= room.W {
		counts = append(counts, hint)
	}
	for y := room.Y + 3; len(counts) > 0 && y+lineSpacing*font.Size < bar.Y; y += 1.3 * font.Size {
		line := counts[0]
		counts = counts[1:]
		if len(counts) > 0 && font.Measure(line+" · "+counts[0]) <= room.W {
			line, counts = line+" · "+counts[0], counts[1:]
		}
		p.Text(font.Truncate(line, room.W), paint.Pt(room.X, y+lineSpacing*font.Size/2), font, p.Palette.Muted)
	}
	p.RoundRect(bar, bar.H/2, p.Palette.Border)
	// Each share is drawn from the left end, over the longer ones, so that only the last has a round end.
	count := 0
	for _, share := range card.Summary.Statuses {
		count += share.Count
	}
	for n := len(card.Summary.Statuses) - 1; n >= 0; n-- {
		share := card.Summary.Statuses[n]
		p.RoundRect(paint.Box(bar.X, bar.Y, bar.W*float32(count)/float32(card.Summary.Sequences), bar.H), bar.H/2,
			p.Palette.Status(share.Status))
		count -= share.Count
	}
}

// borderBadges draws, on a card's top border, how many links come back to it, and for a small card its first badge.
// At its bottom corner, a small card shows that it has links with no edge.
func (p *painter) borderBadges(i int, style cardStyle) {
	const leastZoomForWords = 0.58
	card, box := &p.Scene.Cards[i], p.Scene.Boxes[i]
	right := paint.Pt(box.Right()-cornerRadius, box.Y-p.atLeast(0, 1))
	if card.Arrivals > 0 {
		right.X = p.pill(badge{paint.Return, strconv.Itoa(card.Arrivals), graph.Link}, right) - 3
	}
	if p.Scene.Level == graph.FullCards && !card.IsGroup() {
		return
	}
	if badges := p.badges(i); len(badges) > 0 && p.View.Zoom >= leastZoomForWords {
		p.pill(badges[0], right)
	} else if style.badge.icon != paint.NoIcon {
		p.pill(style.badge, right)
	}
	if card.Onward != paint.NoIcon {
		p.pill(badge{icon: card.Onward, tone: graph.Link}, box.Max().Add(paint.Pt(cornerRadius, -3)))
	}
}

// pill draws a badge on a ground of its own, which ends at right, and returns where it starts.
func (p *painter) pill(b badge, right paint.Point) float32 {
	font, colour := paint.Bold.At(p.atLeast(9.5, 8.5)), b.tone.In(&p.Palette)
	padding, icon := font.Size/2, float32(0)
	if b.icon != paint.NoIcon {
		icon = 1.1 * font.Size
	}
	width := 2*padding + icon + font.Measure(b.text)
	box := paint.Box(right.X-width, right.Y-0.75*font.Size, width, 1.5*font.Size)
	p.RoundRect(box, box.H/2, paint.Mix(p.Palette.Card, colour, 0.2))
	if icon > 0 {
		p.Icon(b.icon, paint.Pt(box.X+padding+0.45*icon, right.Y), font.Size, colour)
	}
	p.Text(b.text, paint.Pt(box.X+padding+icon, right.Y), font, colour)
	return box.X
}
