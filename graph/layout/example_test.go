package layout_test

import (
	"context"
	"fmt"
	"log"

	"github.com/plotloom/plotloom/graph/layout"
)

func Example() {
	g := layout.Graph{
		Nodes: []layout.Node{
			{ID: "dock", Width: 200, Height: 80, In: 40},
			{ID: "ferry", Width: 200, Height: 80, In: 40},
		},
		Edges: []layout.Edge{{From: 0, To: 1, Out: 40}},
	}
	picture, err := layout.Fresh(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("cards %.0f, edge %.0f\n", picture.Nodes, picture.Routes[0])

	// A new card finds a place, and the others keep theirs.
	g.Nodes = append(g.Nodes, layout.Node{ID: "swim", Width: 200, Height: 80, In: 40})
	g.Edges = append(g.Edges, layout.Edge{From: 0, To: 2, Out: 60})
	picture, err = layout.Adjust(context.Background(), g, picture)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("cards %.0f\n", picture.Nodes)
	// Output:
	// cards [{0 0} {264 0}], edge [{200 40} {264 40}]
	// cards [{0 0} {264 0} {264 108}]
}
