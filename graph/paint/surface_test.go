package paint

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

var white = rgb(0xffffff)

func blank(w, h int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, w, h)) }

// painted returns the bounds of what was painted, and its area in whole pixels.
func painted(img *image.RGBA) (box image.Rectangle, area float64) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if a := img.RGBAAt(x, y).A; a > 0 {
				box, area = box.Union(image.Rect(x, y, x+1, y+1)), area+float64(a)/255
			}
		}
	}
	return box, area
}

func TestViewsScaleOffsetAndClip(t *testing.T) {
	img := blank(100, 100)
	s := NewSurface(img, 2).Offset(10, 5).Clip(Box(0, 0, 10, 10)).Zoom(2)
	s.Fill(Box(1, 1, 100, 100), white)
	if box, _ := painted(img); box != image.Rect(24, 14, 40, 30) || s.Bounds() != Box(0, 0, 5, 5) {
		t.Errorf("painted %v within %v", box, s.Bounds())
	}
}

func TestTranslucentFillsBlend(t *testing.T) {
	img := blank(1, 1)
	s := NewSurface(img, 1)
	s.Clear(rgb(0x0000c8))
	s.Clear(Fade(rgb(0xc80000), 0.5))
	if got := img.RGBAAt(0, 0); got != (color.RGBA{100, 0, 99, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestShapesCoverTheirArea(t *testing.T) {
	line := []Point{{10, 10}, {40, 50}, {70, 90}}
	for name, c := range map[string]struct {
		draw func(Surface)
		area float64
	}{
		"circle":    {func(s Surface) { s.Circle(Pt(50, 50), 20, white) }, 1257},
		"round":     {func(s Surface) { s.RoundRect(Box(10, 10, 60, 40), 10, white) }, 2314},
		"outline":   {func(s Surface) { s.Outline(Box(10, 10, 60, 40), 10, Pen{white, 2, Solid}) }, 353},
		"square":    {func(s Surface) { s.Outline(Box(10, 10, 60, 40), 0, Pen{white, 1, Solid}) }, 196},
		"line":      {func(s Surface) { s.Stroke(line, Pen{white, 2, Solid}) }, 200},
		"hairline":  {func(s Surface) { s.Stroke(line, Pen{white, 0.5, Solid}) }, 50},
		"dashed":    {func(s Surface) { s.Stroke(line, Pen{white, 2, Dashed}) }, 120},
		"arrowhead": {func(s Surface) { s.ArrowHead(Pt(0, 0), Pt(60, 60), 30, white) }, 450},
	} {
		img := blank(100, 100)
		c.draw(NewSurface(img, 1))
		if _, area := painted(img); area < 0.95*c.area || area > 1.05*c.area {
			t.Errorf("%s covers %.0f pixels, want about %.0f", name, area, c.area)
		}
	}
}

func TestNothingIsPaintedOutsideTheClip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	n := func() float32 { return random.Float32()*120 - 30 }
	img := blank(60, 60)
	for i := range 500 {
		s := NewSurface(img, 1).Clip(Box(20, 20, 20, 20)).Offset(n(), n()).Zoom(0.05 + 2*random.Float32())
		pen := Pen{white, 4 * random.Float32(), Dash(i % 3)}
		s.RoundRect(Box(n(), n(), n(), n()), n(), white)
		s.Outline(Box(n(), n(), n(), n()), n(), pen)
		s.Stroke([]Point{{n(), n()}, {n(), n()}, {n() * 1e5, n() * 1e5}}, pen)
		s.Circle(Pt(n(), n()), n(), white)
		s.ArrowHead(Pt(n(), n()), Pt(n(), n()), n(), white)
		s.Icon(Icon(i)%Search, Pt(n(), n()), 14, white)
		s.Text("Quay", Pt(n(), n()), Bold.At(14), white)
	}
	if box, _ := painted(img); box != image.Rect(20, 20, 40, 40) {
		t.Errorf("painted %v", box)
	}
}

func TestIconsDiffer(t *testing.T) {
	seen := map[string]Icon{}
	for icon := NoIcon; icon <= Search; icon++ {
		img := blank(16, 16)
		NewSurface(img, 1).Icon(icon, Pt(8, 8), 14, white)
		if other, ok := seen[string(img.Pix)]; ok {
			t.Errorf("icons %d and %d look the same", other, icon)
		}
		seen[string(img.Pix)] = icon
	}
}

func TestTextColoursAreReadableOnBothThemes(t *testing.T) {
	for _, p := range []Palette{Dark, Light} {
		colours := []color.NRGBA{p.Text, p.Muted, p.Blue, p.Green, p.Amber, p.Red, p.Purple}
		for _, hex := range []string{"#000000", "#fff", "#ffff00", "#0000ff", "#d393f0", "", "teal"} {
			colours = append(colours, p.Speaker("elder", hex))
		}
		for _, c := range colours {
			if worst := min(Contrast(c, p.Card), Contrast(c, p.Panel),
				Contrast(c, p.Background)); worst < readableContrast {
				t.Errorf("%v has contrast %.2f on the theme of %v", c, worst, p.Card)
			}
		}
	}
	if got := Dark.Speaker("elder", "#d393f0"); got != rgb(0xd393f0) {
		t.Errorf("a readable colour became %v", got)
	}
}
