package draw

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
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
	pageSide = 40
	pageEnd  = 56
)

// page returns the view and the size of a picture of a whole scene.
func page(scene *graph.Scene, zoom float32) (View, paint.Rect) {
	width := max(scene.Bounds.W*zoom, LegendWidth) + 2*pageSide
	return Showing(scene.Bounds.Min(), paint.Pt(pageSide, pageEnd), zoom), paint.Box(0, 0, width, scene.Bounds.H*zoom+2*pageEnd)
}

func legendPlace(page paint.Rect) paint.Point { return paint.Pt(pageSide-10, page.H-pageEnd/2) }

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

type jsonScene struct {
	Nodes []jsonNode `json:"nodes"`
	Edges []jsonEdge `json:"edges"`
}

type jsonNode struct {
	ID     string  `json:"id"`
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
	Title  string  `json:"title"`
	// Chips are the targets of the links that are not drawn as edges.
	Chips []string `json:"chips"`
}

type jsonEdge struct {
	From   string       `json:"from"`
	To     string       `json:"to"`
	Style  string       `json:"style"`
	Points [][2]float32 `json:"points"`
}

// JSON writes the boxes of the cards and the curves of the edges.
func JSON(w io.Writer, scene *graph.Scene, _ paint.Palette, _ graph.Marks) error {
	out := jsonScene{make([]jsonNode, len(scene.Cards)), make([]jsonEdge, len(scene.Edges))}
	for i, box := range scene.Boxes {
		card := &scene.Cards[i]
		out.Nodes[i] = jsonNode{card.ID, box.X, box.Y, box.W, box.H, card.Title, append([]string{}, card.ChipTargets()...)}
	}
	for i, e := range scene.Edges {
		points := make([][2]float32, len(scene.Routes[i]))
		for j, p := range scene.Routes[i] {
			points[j] = [2]float32{p.X, p.Y}
		}
		out.Edges[i] = jsonEdge{scene.Cards[e.From].ID, scene.Cards[e.To].ID, e.Style.String(), points}
	}
	return json.NewEncoder(w).Encode(out)
}

// DOT writes the cards and edges for Graphviz, which lays them out itself.
// A flow's chips become grey edges that do not bear on the layout.
func DOT(w io.Writer, scene *graph.Scene, _ paint.Palette, _ graph.Marks) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "digraph {\n  rankdir=LR;\n  node [shape=box, style=rounded, fontname=Helvetica];")
	for i := range scene.Cards {
		fmt.Fprintf(out, "  %q [label=\"%s\"];\n", scene.Cards[i].ID, dotLabel(&scene.Cards[i]))
	}
	for _, e := range scene.Edges {
		fmt.Fprintf(out, "  %q -> %q [style=%s];\n", scene.Cards[e.From].ID, scene.Cards[e.To].ID, e.Style)
	}
	for i := range scene.Cards {
		for _, target := range scene.Cards[i].ChipTargets() {
			if _, ok := scene.Find(target); ok && scene.Kind == graph.FlowKind {
				fmt.Fprintf(out, "  %q -> %q [color=gray, constraint=false];\n", scene.Cards[i].ID, target)
			}
		}
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

// dotEscapes also covers the ampersand, since Graphviz reads entities in plain labels.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotLabel(card *graph.Card) string {
	escape := func(text string) string { return dotEscapes.Replace(strings.Map(paint.Printable, text)) }
	label := escape(card.Title) + `\n`
	if card.Cost != "" {
		label += escape(card.Cost) + `\n`
	}
	for _, row := range card.Rows {
		text := row.Lead + " " + row.Text
		if row.Chip != nil {
			text += " [" + row.Chip.Text + "]"
		}
		label += escape(strings.TrimSpace(text)) + `\l`
	}
	return label
}
