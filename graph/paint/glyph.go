package paint

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// subpixelSteps is the number of horizontal positions within a pixel at which a glyph is rasterized.
const subpixelSteps = 4

type glyphKey struct {
	face     *font.Face
	id       font.GID
	size     uint16
	subpixel uint16
}

// glyphImage is a rasterized glyph, relative to its origin: a mask, a picture for a colour emoji, or neither.
type glyphImage struct {
	mask    *image.Alpha
	picture *image.RGBA
}

var glyphCache = cache[glyphKey, glyphImage]{budget: 4 << 20}

// image returns the glyph from the cache, or rasterizes it. The caller must hold textLock.
func (key glyphKey) image() glyphImage {
	s, ok := glyphCache.get(key)
	if ok {
		return s
	}
	switch data := key.face.GlyphData(key.id).(type) {
	case font.GlyphOutline:
		s.mask = key.rasterize(data)
	case font.GlyphSVG:
		s.mask = key.rasterize(data.Outline)
	case font.GlyphBitmap:
		if data.Outline != nil {
			s.mask = key.rasterize(*data.Outline)
		} else {
			s.picture = key.resize(data)
		}
	}
	glyphCache.put(key, s, int(key.size)*int(key.size))
	return s
}

func (key glyphKey) resize(bitmap font.GlyphBitmap) *image.RGBA {
	source, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil {
		return nil
	}
	size := float32(key.size)
	picture := image.NewRGBA(image.Rect(0, -round(0.9*size), round(1.2*size), round(0.25*size)))
	draw.BiLinear.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	return picture
}

func (key glyphKey) rasterize(outline font.GlyphOutline) *image.Alpha {
	scale, fit := float32(key.size)/float32(key.face.Upem()), key.verticalHinting()
	segments := slices.Clone(outline.Segments)
	var box image.Rectangle
	for i := range segments {
		for j, p := range segments[i].ArgsSlice() {
			p.X, p.Y = p.X*scale+float32(key.subpixel)/subpixelSteps, -fit(p.Y*scale)
			segments[i].Args[j] = p
			box = box.Union(image.Rect(floor(p.X), floor(p.Y), floor(p.X)+1, floor(p.Y)+1))
		}
	}
	if box.Empty() {
		return nil
	}
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, segment := range segments {
		p := segment.Args
		for j := range p {
			p[j].Move(-float32(box.Min.X), -float32(box.Min.Y))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(box)
	r.Draw(mask, box, image.Opaque, image.Point{})
	for i, a := range mask.Pix {
		// Blending in sRGB thins light strokes on a dark ground; this gives their weight back.
		mask.Pix[i] = uint8(255*math.Pow(float64(a)/255, 0.85) + 0.5)
	}
	return mask
}

// verticalHinting returns a function that moves the x-height and the cap height onto whole pixels, which is most of
// what makes small text crisp.
func (key glyphKey) verticalHinting() func(float32) float32 {
	if key.size < 9 || !slices.Contains(fonts.bundled[:], key.face) {
		return func(y float32) float32 { return y }
	}
	small, capital := 0.535*float32(key.size), 0.715*float32(key.size)
	smallFit, capitalFit := float32(round(small+0.1)), float32(round(capital+0.1))
	return func(y float32) float32 {
		switch {
		case y <= small:
			return y * smallFit / small
		case y <= capital:
			return smallFit + (y-small)*(capitalFit-smallFit)/(capital-small)
		}
		return capitalFit + y - capital
	}
}
