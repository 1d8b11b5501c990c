// Package paint draws shapes, icons and text into an image on the CPU.
// Everything in it is safe to call from several goroutines, as long as they paint different pixels.
package paint

import (
	"encoding/binary"
	"image"
	"image/color"
)

// Surface is a view of an image in logical units. It is a small value: Offset, Zoom and Clip
// return another view of the same pixels, and leave the receiver as it was.
type Surface struct {
	img    *image.RGBA
	scale  float32
	origin Point // where the logical origin is, in pixels
	clip   image.Rectangle
}

// NewSurface returns a view of img with scale pixels to a logical unit. Logical (0, 0) is pixel (0, 0).
func NewSurface(img *image.RGBA, scale float32) Surface {
	return Surface{img: img, scale: scale, clip: img.Rect}
}

// Scale is the number of pixels to a logical unit.
func (s Surface) Scale() float32 { return s.scale }

// Offset returns a view whose origin is at (dx, dy) of this one, to the nearest pixel.
func (s Surface) Offset(dx, dy float32) Surface {
	s.origin = s.origin.Add(Point{float32(round(dx * s.scale)), float32(round(dy * s.scale))})
	return s
}

// Zoom returns a view that is magnified about the origin.
func (s Surface) Zoom(factor float32) Surface {
	s.scale *= factor
	return s
}

// Clip returns a view that paints only what is also inside r.
func (s Surface) Clip(r Rect) Surface {
	s.clip = s.clip.Intersect(s.snap(r))
	return s
}

// Strips splits the view into horizontal strips that share no pixel.
func (s Surface) Strips(count int) []Surface {
	strips := make([]Surface, count)
	for i := range strips {
		strips[i] = s
		strips[i].clip.Min.Y, strips[i].clip.Max.Y = s.clip.Min.Y+s.clip.Dy()*i/count,
			s.clip.Min.Y+s.clip.Dy()*(i+1)/count
	}
	return strips
}

// Bounds is the area that this view can paint.
func (s Surface) Bounds() Rect {
	return Rect{
		(float32(s.clip.Min.X) - s.origin.X) / s.scale, (float32(s.clip.Min.Y) - s.origin.Y) / s.scale,
		float32(s.clip.Dx()) / s.scale, float32(s.clip.Dy()) / s.scale,
	}
}

// Clear fills the whole view.
func (s Surface) Clear(c color.NRGBA) { s.fill(s.clip, packColor(c)) }

// Fill paints r with its sides on whole pixels. A rectangle that has a size covers at least one pixel.
func (s Surface) Fill(r Rect, c color.NRGBA) { s.fill(s.snap(r), packColor(c)) }

func (s *Surface) pixel(p Point) Point {
	return Point{p.X*s.scale + s.origin.X, p.Y*s.scale + s.origin.Y}
}

// snap converts r to whole pixels.
func (s *Surface) snap(r Rect) image.Rectangle {
	if r.W <= 0 || r.H <= 0 {
		return image.Rectangle{}
	}
	a, b := s.pixel(r.Min()), s.pixel(r.Max())
	x, y := round(a.X), round(a.Y)
	return image.Rectangle{image.Pt(x, y), image.Pt(max(round(b.X), x+1), max(round(b.Y), y+1))}
}

// packedColor is a colour ready for blending: an opaque pixel as it lies in memory, and a separate alpha.
type packedColor struct {
	rgba  uint32
	alpha uint32 // 0 to 256
}

func packColor(c color.NRGBA) packedColor {
	return packedColor{uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24, uint32(c.A) + uint32(c.A)>>7}
}

// blend draws rgba over the first pixel of pix, two channels per multiplication. Alpha runs from 0 to 256.
func blend(pix []byte, rgba, alpha uint32) {
	const even = 0x00ff00ff
	under := binary.LittleEndian.Uint32(pix)
	rb := (rgba&even*alpha + under&even*(256-alpha)) >> 8 & even
	ga := (rgba>>8&even*alpha + under>>8&even*(256-alpha)) &^ even
	binary.LittleEndian.PutUint32(pix, rb|ga)
}

// plot blends one pixel, which must be inside the clip.
func (s *Surface) plot(x, y int, col packedColor, coverage float32) {
	if coverage > 0 {
		blend(s.img.Pix[s.img.PixOffset(x, y):], col.rgba, uint32(clamp01(coverage)*float32(col.alpha)))
	}
}

func (s *Surface) fill(r image.Rectangle, col packedColor) {
	r = r.Intersect(s.clip)
	if r.Empty() || col.alpha == 0 {
		return
	}
	pix, size := s.img.Pix[s.img.PixOffset(r.Min.X, r.Min.Y):], 4*r.Dx()
	for y := range r.Dy() {
		row := pix[y*s.img.Stride:][:size]
		if y > 0 && col.alpha == 256 {
			copy(row, pix)
			continue
		}
		for x := 0; x < size; x += 4 {
			blend(row[x:], col.rgba, col.alpha)
		}
	}
}

// drawMask paints through a mask whose origin is put at the pixel at.
func (s *Surface) drawMask(mask *image.Alpha, at image.Point, col packedColor) {
	r := mask.Rect.Add(at).Intersect(s.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.img.Pix[s.img.PixOffset(r.Min.X, y):]
		for x, a := range mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):][:r.Dx()] {
			if a != 0 {
				blend(row[4*x:], col.rgba, (uint32(a)+uint32(a)>>7)*col.alpha>>8)
			}
		}
	}
}
