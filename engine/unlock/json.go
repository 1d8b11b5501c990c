package unlock

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/strictjson"
)

type wireNode[K comparable] struct {
	Requires rule.Rule[K] `json:"requires"`
	Grants   []*K         `json:"grants"` // pointers, so that byte-sized keys are a list and not base64
}

// MarshalJSON writes {ID: {"requires": RULE, "grants": [K…]}}, in graph order.
func (g Graph[K]) MarshalJSON() ([]byte, error) {
	return strictjson.MarshalObject(func(yield func(string, wireNode[K]) bool) {
		for _, n := range g.nodes {
			grants := make([]*K, len(n.Grants))
			for i := range grants {
				grants[i] = &n.Grants[i]
			}
			if !yield(n.ID, wireNode[K]{n.Requires, grants}) {
				return
			}
		}
	})
}

// UnmarshalJSON replaces the graph with the one in data. A node may leave out
// either field. Unknown fields and repeated names are refused, and then the
// graph stays as it was.
func (g *Graph[K]) UnmarshalJSON(data []byte) error {
	in, err := strictjson.NewReader(data)
	if err != nil {
		return err
	}
	var nodes []Node[K]
	err = in.Object(func(id string) error {
		n, err := readNode[K](in, id)
		if err != nil {
			return fmt.Errorf("node %q: %w", id, err)
		}
		nodes = append(nodes, n)
		return nil
	})
	if err != nil {
		return err
	}
	read, err := New(nodes)
	if err == nil {
		*g = *read
	}
	return err
}

func readNode[K comparable](in *strictjson.Reader, id string) (Node[K], error) {
	n := Node[K]{ID: id}
	grant := func() error {
		n.Grants = append(n.Grants, *new(K))
		return strictjson.Into(in, &n.Grants[len(n.Grants)-1])()
	}
	err := in.Struct(strictjson.Fields{
		"requires": strictjson.Into(in, &n.Requires),
		"grants":   func() error { return in.Array(grant) },
	})
	return n, err
}
