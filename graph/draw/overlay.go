package draw

import (
	"image/color"
	"math"
	"slices"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// This file draws what lies over a scene at a fixed size: headings, file labels, tooltips, the legend and the
// minimap.

// HeadingHeight is the room that a tree's headings take at the top of a picture.
const HeadingHeight = 36

var (
	captionFont = paint.Bold.At(11)
	legendFont  = paint.Regular.At(12)
)

// captions draws the headings and file labels, which keep their size at every zoom.
func (f *Frame) captions(s backend, screen paint.Rect) {
	f.headings(s, screen)
	f.frameTitles(s, screen)
	var placed []paint.Rect
	apart := float32(8)
	if f.View.Detail() == Blocks {
		apart = 36
	}
	for _, label := range f.Scene.Labels {
		const height, maxWidth = 17, 200
		corner := f.View.ToScreen(f.Scene.Boxes[label.Card].Min())
		box := paint.Box(corner.X, corner.Y-height-2, maxWidth/4, height)
		if !box.Inset(-maxWidth).Overlaps(screen) || slices.ContainsFunc(placed, box.Inset(-apart).Overlaps) {
			continue
		}
		text := captionFont.Truncate(label.Text, maxWidth)
		box.W = captionFont.Measure(text) + 12
		if slices.ContainsFunc(placed, box.Overlaps) {
			continue
		}
		placed = append(placed, box)
		s.RoundRect(box, 4, paint.Fade(f.Palette.Background, 0.85))
		s.Text(text, paint.Pt(box.X+6, box.Center().Y), captionFont, f.Palette.Muted)
	}
}

func (f *Frame) headings(s backend, screen paint.Rect) {
	if len(f.Scene.Headings) == 0 {
		return
	}
	s.Fill(paint.Box(screen.X, screen.Y, screen.W, HeadingHeight-4), paint.Fade(f.Palette.Background, 0.9))
	const spacing = 56
	last := float32(-math.MaxFloat32)
	for _, heading := range f.Scene.Headings {
		x := f.View.ToScreen(paint.Pt(heading.X, 0)).X
		if x < last+spacing && x > last-spacing {
			continue
		}
		last = x
		if x > screen.X-spacing && x < screen.Right()+spacing {
			s.Text(heading.Text, paint.Pt(x-captionFont.Measure(heading.Text)/2, screen.Y+HeadingHeight/2), captionFont,
				f.Palette.Muted)
		}
	}
}

// tooltip shows the full text of what is under the pointer: a chip that cuts it short, or a title card.
func (f *Frame) tooltip(screen paint.Surface) {
	if f.Hover.Card == nil {
		return
	}
	card, _ := f.Scene.Find(f.Hover.Card.ID)
	if chip := f.Hover.Chip; chip != nil {
		row := slices.IndexFunc(f.Hover.Card.Rows, func(r graph.Row) bool { return r.Chip == chip })
		if box, shown := f.Scene.ChipBox(card, row); shown != chip.Text {
			f.tooltipUnder(screen, box, chip.Text, graph.ChipFont)
		}
	} else if f.Scene.Kind == graph.TreeKind {
		if hover := f.Hover.Card; !f.Selection.Has(card) && !hover.IsGroup() && (f.Scene.Level == graph.TitleCards ||
			statusFont.Measure(hover.Cost) > f.Scene.Boxes[card].W-3*graph.Padding) {
			f.tooltipUnder(screen, f.Scene.Boxes[card], nodeSummary(hover), legendFont)
		}
	} else if f.Scene.Level == graph.TitleCards && f.Hover.Card.Synopsis != "" && !f.Selection.Has(card) {
		f.tooltipUnder(screen, f.Scene.Boxes[card], f.Hover.Card.Synopsis, legendFont)
	}
}

func (f *Frame) tooltipUnder(screen paint.Surface, under paint.Rect, text string, font paint.Font) {
	const maxWidth, lineHeight, maxLines, margin = 320, 17, 10, 8
	text, under = font.Truncate(text, maxWidth*maxLines), f.View.OnScreen(under)
	lines := font.Wrap(text, maxWidth, maxWidth)
	box := paint.Box(0, under.Bottom()+4, min(font.Measure(text), maxWidth)+2*margin,
		float32(len(lines))*lineHeight+margin)
	box.X = max(min(under.X, screen.Bounds().Right()-box.W-margin), margin)
	if box.Bottom() > screen.Bounds().Bottom() {
		box.Y = under.Y - 4 - box.H
	}
	Panel(screen, box, f.Palette.Panel, &f.Palette)
	for i, line := range lines {
		screen.Text(text[line.Start:line.End], paint.Pt(box.X+margin, box.Y+margin/2+(float32(i)+0.5)*lineHeight),
			font, f.Palette.Text)
	}
}

// Panel draws the background and border of a floating panel.
func Panel(screen paint.Surface, box paint.Rect, fill color.NRGBA, palette *paint.Palette) {
	const radius = 6
	screen.RoundRect(box, radius, fill)
	screen.Outline(box, radius, paint.Pen{Color: palette.Border, Width: 1})
}

// MinimapView returns the view that puts the whole scene in a minimap.
func MinimapView(scene *graph.Scene, minimap paint.Rect) View {
	return ViewToFit(scene.Bounds, minimap.Inset(8), 0.12)
}

// Minimap draws the whole scene in box, with a frame around the part of it that the screen shows.
func (f *Frame) Minimap(screen paint.Surface, box paint.Rect) {
	Panel(screen, box, f.Palette.Panel, &f.Palette)
	small, inside := MinimapView(f.Scene, box), screen.Clip(box.Inset(2))
	for i, frame := range f.Scene.FrameBoxes {
		inside.Fill(small.OnScreen(frame), paint.Mix(f.Palette.Panel, f.frameColour(i), 0.14))
	}
	colour := blockColour(&f.Palette)
	for _, card := range f.Scene.Boxes {
		inside.Fill(small.OnScreen(card), colour)
	}
	mark := func(card int, c color.NRGBA) {
		block := small.OnScreen(f.Scene.Boxes[card])
		inside.Fill(block.Inset(min(0, block.H/2-1.5)), c)
	}
	for _, card := range f.Selection.Cards() {
		mark(card, f.Palette.Blue)
	}
	if card, ok := f.Scene.Find(f.Marks.Playing); ok && f.Scene.Kind == graph.FlowKind {
		mark(card, f.Palette.Green)
	}
	seen := small.OnScreen(paint.Between(f.View.Origin, f.View.ToScene(screen.Bounds().Max())))
	seen = seen.Inset(min(0, seen.H/2-3))
	// The frame stays within the minimap, so that it still points the way back from far off.
	limit := box.Inset(3)
	clamp := func(p paint.Point, room float32) paint.Point {
		return paint.Pt(min(max(p.X, limit.X+room), limit.Right()+room-4),
			min(max(p.Y, limit.Y+room), limit.Bottom()+room-4))
	}
	seen = paint.Between(clamp(seen.Min(), 0), clamp(seen.Max(), 4))
	inside.RoundRect(seen, 3, paint.Fade(f.Palette.Blue, 0.07))
	inside.Outline(seen, 3, paint.Pen{Color: f.Palette.Blue, Width: 1})
}
