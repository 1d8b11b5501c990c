package draw

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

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
	Kind   string       `json:"kind,omitempty"`
	Points [][2]float32 `json:"points"`
}

// JSON writes the boxes of the cards and the curves of the edges.
func JSON(w io.Writer, scene *graph.Scene, _ paint.Palette, _ graph.Marks) error {
	out := jsonScene{make([]jsonNode, len(scene.Cards)), make([]jsonEdge, len(scene.Edges))}
	for i, box := range scene.Boxes {
		card := &scene.Cards[i]
		out.Nodes[i] = jsonNode{
			card.ID, box.X, box.Y, box.W, box.H, card.Title, append([]string{}, card.ChipTargets()...),
		}
	}
	for i, e := range scene.Edges {
		points := make([][2]float32, len(scene.Routes[i]))
		for j, p := range scene.Routes[i] {
			points[j] = [2]float32{p.X, p.Y}
		}
		out.Edges[i] = jsonEdge{
			scene.Cards[e.From].ID, scene.Cards[e.To].ID, e.Style.String(), e.Kind.String(), points,
		}
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsonfmt.HTMLSafe), out)
}
