package draw

import (
	"image"
	"image/png"
	"io"
	"math"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// PNG writes a bitmap. A small scene is drawn at twice its size; a large one shrinks,
// and loses detail, to stay within 16,384 pixels a side and about 32 million in all.
// Of edges that would cover it twice over, it draws a sample.
func PNG(w io.Writer, scene *graph.Scene, palette paint.Palette, marks graph.Marks) error {
	const longestSide, mostPixels, mostDoubledPixels = 16000, 30e6, 10e6
	width, height := scene.Bounds.W+2*pageSide, scene.Bounds.H+2*pageEnd
	fit := min(longestSide/max(width, height), float32(math.Sqrt(float64(mostPixels/(width*height)))))
	scale := float32(1)
	if fit >= 2 && 4*width*height <= mostDoubledPixels {
		scale = 2
	}
	view, size := page(scene, min(fit, 1))
	img := image.NewRGBA(image.Rect(0, 0, int(size.W*scale), int(size.H*scale)))
	frame, surface := Frame{Scene: scene, View: view, Palette: palette, Marks: marks}, paint.NewSurface(img, scale)
	frame.paintScene(surface, false)
	frame.captions(surface, size)
	frame.legend(surface, legendPlace(size))
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}
