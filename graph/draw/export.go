package draw

import (
	"io"
	"strings"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// Writer writes a picture of a whole scene. Formats that have no colours ignore the palette and the marks.
type Writer func(w io.Writer, scene *graph.Scene, palette paint.Palette, marks graph.Marks) error

// WriterFor returns the Writer for a file extension: .svg, .png, .dot or .json, in any letter case.
func WriterFor(extension string) (Writer, bool) {
	writer, ok := map[string]Writer{".svg": SVG, ".png": PNG, ".dot": DOT, ".json": JSON}[strings.ToLower(extension)]
	return writer, ok
}

// The margins of a page leave room for headings, labels, stubs and the legend.
const (
	pageMarginX = 40
	pageMarginY = 56
)

// page returns the view and the size of a picture of a whole scene.
func page(scene *graph.Scene, zoom float32) (View, paint.Rect) {
	width := max(scene.Bounds.W*zoom, LegendWidth) + 2*pageMarginX
	return ViewAt(scene.Bounds.Min(), paint.Pt(pageMarginX, pageMarginY), zoom), paint.Box(0, 0, width,
		scene.Bounds.H*zoom+2*pageMarginY)
}

func legendPosition(page paint.Rect) paint.Point {
	return paint.Pt(pageMarginX-10, page.H-pageMarginY+1.5*legendHeight+2)
}
