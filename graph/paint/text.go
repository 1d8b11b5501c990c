package paint

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
)

const (
	ellipsis = "…"
	// slack forgives rounding, so that text fits the width that was measured for it.
	slack = 0.01
)

// Measure returns the width of text on one line. It is the same at every scale.
func (f Font) Measure(text string) float32 {
	var ems float32
	for _, piece := range pieces(text, f.Face) {
		ems += piece.width
	}
	return ems * f.Size
}

// Cut returns text if it fits in width, and otherwise as much of it as fits with an ellipsis.
// Its cost depends on the width, not on the length of text.
func (f Font) Cut(text string, width float32) string {
	if f.Fitting(text, width) == len(text) {
		return text
	}
	room := width - f.Measure(ellipsis)
	if room < 0 {
		return ""
	}
	return strings.TrimRight(text[:f.Fitting(text, room)], " ") + ellipsis
}

// Fitting returns how many bytes at the start of text fit in width, without parting a letter from its marks.
func (f Font) Fitting(text string, width float32) int {
	// Marks take no room, so the width alone does not bound the work.
	const longestLine = 8 * pieceBytes
	room, end := (width+slack)/f.Size, 0
	for start, piece := range pieces(text, f.Face) {
		if start > longestLine {
			break
		}
		for _, stop := range piece.stops {
			if stop.width > room {
				return end
			}
			end = start + int(stop.end)
		}
		room -= piece.width
	}
	return end
}

// Text draws one line that starts at at.X and is centred vertically on at.Y.
// It returns the x at which the line ends, or one past the clip if it runs out of view.
func (s Surface) Text(text string, at Point, f Font, c color.NRGBA) float32 {
	right := s.Bounds().Right()
	for _, piece := range pieces(text, f.Face) {
		s.glyphs(piece.glyphs, s.pixel(Point{at.X, at.Y + f.Baseline()}), f.Size*s.scale, inkOf(c))
		if at.X += piece.width * f.Size; at.X > right {
			break
		}
	}
	return at.X
}

// glyphs spaces the glyphs for the exact size, and takes their masks from the nearest whole one.
func (s *Surface) glyphs(glyphs []glyph, origin Point, size float32, k ink) {
	if size < 1 || origin.Y+size < float32(s.clip.Min.Y) || origin.Y-2*size > float32(s.clip.Max.Y) {
		return
	}
	textLock.Lock()
	defer textLock.Unlock()
	whole := uint16(round(size - 0.1))
	for _, g := range glyphs {
		x := origin.X + g.at.X*size + 0.5/phases
		at := image.Pt(floor(x), round(origin.Y)+round(g.at.Y*size))
		phase := uint16((x - float32(at.X)) * phases)
		switch sprite := (spriteKey{g.face, g.id, whole, phase}).sprite(); {
		case sprite.mask != nil:
			s.stamp(sprite.mask, at, k)
		case sprite.picture != nil:
			r := sprite.picture.Rect.Add(at).Intersect(s.clip)
			draw.Draw(s.img, r, sprite.picture, r.Min.Sub(at), draw.Over)
		}
	}
}
