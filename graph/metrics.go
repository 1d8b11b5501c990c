package graph

import (
	"unicode/utf8"

	"github.com/plotloom/plotloom/graph/layout"
	"github.com/plotloom/plotloom/graph/paint"
)

// The measures of a card, in the units of a scene.
const (
	Padding     = 12
	TitleHeight = 34
	RowHeight   = 22
	// TitleLine is the height that a second line adds to a node's title.
	TitleLine = 17
	// Indent is how far each level of nesting moves a row.
	Indent = 10
	// ChipPadding is the room at each end of a chip, and ChipIcon what its icon takes.
	ChipPadding = 7
	ChipIcon    = 14
	// IconSize is that of a node's icon. Up to MostPips ranks are pips, PipSpacing apart.
	IconSize   = 22
	MostPips   = 5
	PipSpacing = 10

	flowWidth, optionsWidth         = 240, 310
	titleWidth, titleHeight         = 152, 60
	groupWidth, groupHeight         = 200, 98
	nodeWidth                       = 184
	nodeHeight                      = 60
	nodeRowHeight                   = 19
	nodeTitleWidth, nodeTitleHeight = 132, 48
	chipHeight                      = 17
	rowMargin                       = 4
)

// ChipFont is the font of chips and tags.
var ChipFont = paint.Mono.At(11)

// TitleLines is the number of lines that a node's title is given.
// It is guessed from the letters, since shaping every title would cost more than the layout.
func (c *Card) TitleLines() int {
	const lettersPerLine, firstWideRune = 22, 0x1100
	letters := 0
	if c.Icon != "" {
		letters += 4
	}
	if c.Ranks > 1 {
		letters += min(c.Ranks, MostPips) + 2
	}
	for _, r := range c.Title {
		letters++
		if r >= firstWideRune {
			letters++
		}
		if letters > lettersPerLine {
			return 2
		}
	}
	return 1
}

// rowsTop is how far below the top of a card its first row starts.
func (d *Diagram) rowsTop(c *Card) float32 {
	if d.Kind == TreeKind {
		return nodeHeight - 2*rowMargin - 1 + float32(c.TitleLines()-1)*TitleLine
	}
	return TitleHeight + rowMargin
}

func (d *Diagram) size(c *Card) (width, height float32) {
	switch {
	case c.IsGroup():
		return groupWidth, groupHeight
	case d.Level == TitleCards && d.Kind == TreeKind:
		const zoom, widest = 0.6, 280 // a long title takes a wider card, so that it can be read at this zoom
		return min(max(float32(int(nameWidth(c)*1.08/zoom)), nodeTitleWidth), widest), nodeTitleHeight
	case d.Level == TitleCards:
		return titleWidth, titleHeight
	}
	height = d.rowsTop(c) + float32(len(c.Rows))*d.rowHeight() + rowMargin
	if d.Kind == TreeKind {
		return nodeWidth, height + rowMargin + 1
	}
	if d.View == OptionsView {
		return optionsWidth, height + 1
	}
	return flowWidth, height + 1
}

func (d *Diagram) rowHeight() float32 {
	if d.Kind == TreeKind {
		return nodeRowHeight
	}
	return RowHeight
}

// unturnedBox is the place of a card with its corner at a point, as it is in a picture that runs from left to right.
func (d *Diagram) unturnedBox(c *Card, corner paint.Point) paint.Rect {
	width, height := d.size(c)
	return d.Orientation.unturnBox(paint.Box(corner.X, corner.Y, width, height))
}

// inPortY is how far below the top of a card its edges arrive, in a picture that runs from left to right.
func (d *Diagram) inPortY(c *Card) float32 {
	if d.Level != FullCards || c.IsGroup() || d.Orientation.IsVertical() {
		return d.unturnedBox(c, paint.Point{}).H / 2
	}
	if d.Kind == TreeKind { // so that edges are level between cards whose tops are
		return nodeHeight / 2
	}
	return TitleHeight / 2
}

// outPortY is how far below the top of its card an edge leaves.
func (d *Diagram) outPortY(e Edge) float32 {
	c := &d.Cards[e.From]
	if e.Row == NoRow {
		return d.inPortY(c)
	}
	return d.rowsTop(c) + (float32(e.Row)+0.5)*RowHeight
}

// OwnPort returns where a link from a card as a whole begins.
func (s *Scene) OwnPort(card int) paint.Point {
	box := s.Orientation.unturnBox(s.Boxes[card])
	return s.Orientation.turn(paint.Pt(box.Right(), box.Y+s.inPortY(&s.Cards[card])))
}

// spread is how much larger the cards are to the layout. That narrows its gaps, to suit small cards.
func (d *Diagram) spread() float64 {
	if d.Level == FullCards {
		return 1
	}
	return 1.75
}

// FrameTitleHeight is the room at the top of a frame.
func (d *Diagram) FrameTitleHeight() float32 { return float32(layout.FrameHeader / d.spread()) }

// LeastZoom is the least at which the names on the cards can be read. Long names need more.
func (d *Diagram) LeastZoom() float32 {
	const leastFull, least, leastOfNodes = 0.7, 0.42, 0.5
	if d.Level == FullCards {
		return leastFull
	}
	zoom := float32(least)
	if d.Kind == TreeKind && d.Level == TitleCards {
		zoom = leastOfNodes
	}
	for i := range d.Cards {
		width, _ := d.size(&d.Cards[i])
		zoom = max(zoom, nameWidth(&d.Cards[i])/width)
	}
	return min(zoom, leastFull)
}

// nameWidth is what a small card needs on screen for its name. That may take two lines, which seldom break evenly.
func nameWidth(c *Card) float32 {
	const perLetter, margins = 3.3, 14
	return perLetter*float32(utf8.RuneCountInString(c.Title)) + margins
}

// RowBox returns where a row of a card is.
func (s *Scene) RowBox(card, row int) paint.Rect {
	box := s.Boxes[card]
	return paint.Box(box.X, box.Y+s.rowsTop(&s.Cards[card])+float32(row)*s.rowHeight(), box.W, s.rowHeight())
}

// ChipBox returns where the chip of a row is, and its text as cut to fit there.
func (s *Scene) ChipBox(card, row int) (paint.Rect, string) {
	r, line := &s.Cards[card].Rows[row], s.RowBox(card, row)
	room, frame := line.W-2*Padding, float32(2*ChipPadding)
	if r.Chip.Icon != paint.NoIcon {
		frame += ChipIcon
	}
	if r.Text != "" {
		room *= 0.5
	} else if r.Lead != "" {
		room *= 0.8
	}
	text := ChipFont.Truncate(r.Chip.Text, room-frame)
	box := paint.Box(line.X+Padding-2, line.Center().Y-chipHeight/2.0, ChipFont.Measure(text)+frame, chipHeight)
	if s.Kind == FlowKind {
		box.X = line.Right() - Padding + 3 - box.W
	}
	return box, text
}
