package draw

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// DOT writes the cards and edges for Graphviz, which lays them out itself.
// A flow's chips become grey edges that do not bear on the layout.
func DOT(w io.Writer, scene *graph.Scene, _ paint.Palette, _ graph.Marks) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "digraph {\n  rankdir=LR;\n  node [shape=box, style=rounded, fontname=Helvetica];")
	for i := range scene.Cards {
		fmt.Fprintf(out, "  %q [label=\"%s\"];\n", scene.Cards[i].ID, dotLabel(&scene.Cards[i]))
	}
	for _, e := range scene.Edges {
		label := ""
		if e.Kind > graph.CallLink { // Graphviz has too few styles to tell these apart
			label = fmt.Sprintf(", label=%q", e.Kind)
		}
		fmt.Fprintf(out, "  %q -> %q [style=%s%s];\n", scene.Cards[e.From].ID, scene.Cards[e.To].ID, e.Style, label)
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
