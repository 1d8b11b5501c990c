package unlock

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/serde"
)

// MarshalJSON writes {ID: {"requires": RULE, "grants": [K…]}}, in graph order.
func (g Graph[K]) MarshalJSON() ([]byte, error) {
	var nodes serde.Object
	for _, n := range g.nodes {
		grants := make([]*K, len(n.Grants)) // pointers, so that byte-sized keys are a list and not base64
		for i := range grants {
			grants[i] = &n.Grants[i]
		}
		nodes = nodes.With(n.ID, serde.Object{}.With("requires", n.Requires).With("grants", grants))
	}
	return serde.Marshal(nodes)
}

// UnmarshalJSON replaces the graph with the one in data. A node may leave out
// either field. Unknown fields and repeated names are refused, and then the
// graph stays as it was.
func (g *Graph[K]) UnmarshalJSON(data []byte) error {
	var read Graph[K]
	if err := serde.Unmarshal(data, &read, "node %q"); err != nil {
		return err
	}
	*g = read
	return nil
}

// UnmarshalJSONFrom is [Graph.UnmarshalJSON] for a decoder, whose options then apply to the keys.
func (g *Graph[K]) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	var nodes []Node[K]
	err := serde.Members(func(id string, in *jsontext.Decoder) error {
		nodes = append(nodes, Node[K]{ID: id})
		n := &nodes[len(nodes)-1]
		return serde.Struct(map[string]any{"requires": &n.Requires, "grants": serde.List(&n.Grants)})(in)
	})(in)
	if err != nil {
		return err
	}
	read, err := New(nodes)
	if err == nil {
		*g = *read
	}
	return err
}
