// Package unlock models tech trees, skill trees and anything else that opens
// step by step.
//
// Each [Node] requires a rule and grants keys. Nobody authors an edge: a [Graph]
// works them out from who grants what. It holds no progress; the host keeps the
// keys and the record of takes, so one graph serves every player.
package unlock

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/engine/rule"
)

// Errors of [New], and of the methods that name a node.
var (
	ErrDuplicate   = errors.New("node is defined twice")
	ErrUnknownNode = errors.New("no such node")
	ErrLocked      = errors.New("node is locked")
)

// Node is one thing that can be unlocked.
type Node[K comparable] struct {
	ID       string
	Requires rule.Rule[K]
	Grants   []K
}

// Graph is an immutable set of nodes, safe to share between goroutines. The
// zero Graph is empty.
type Graph[K comparable] struct {
	nodes    []Node[K]
	byID     map[string]int
	granters map[K][]int // ascending, without repeats
	shape    func() []Shape
}

// New returns a graph of the nodes, in their order. Their rules and grants are
// kept without copying, and must not change afterwards.
func New[K comparable](nodes []Node[K]) (*Graph[K], error) {
	g := &Graph[K]{
		nodes:    slices.Clone(nodes),
		byID:     make(map[string]int, len(nodes)),
		granters: make(map[K][]int, len(nodes)),
	}
	for i, n := range nodes {
		if _, repeated := g.byID[n.ID]; repeated {
			return nil, fmt.Errorf("%w: %q", ErrDuplicate, n.ID)
		}
		g.byID[n.ID] = i
		for _, key := range n.Grants {
			if known := g.granters[key]; len(known) == 0 || known[len(known)-1] != i {
				g.granters[key] = append(known, i)
			}
		}
	}
	g.shape = sync.OnceValue(g.buildShape)
	return g, nil
}

// Nodes returns the nodes in order, for reading only.
func (g *Graph[K]) Nodes() []Node[K] { return slices.Clip(g.nodes) }

// Index returns a node's place in [Graph.Nodes], [Graph.Shape] and [Graph.View].
func (g *Graph[K]) Index(id string) (int, bool) {
	i, ok := g.byID[id]
	return i, ok
}

// Granters returns the nodes that grant a key, in graph order.
func (g *Graph[K]) Granters(key K) []string { return g.ids(g.granters[key]) }

// Evaluate explains a node's rule for h.
func (g *Graph[K]) Evaluate(id string, h rule.Holder[K]) (rule.Evaluation[K], error) {
	n, err := g.node(id)
	if err != nil {
		return rule.Evaluation[K]{}, err
	}
	return n.Requires.Evaluate(h), nil
}

// Store is a holder that can be given keys, such as a [rule.Set].
type Store[K comparable] interface {
	rule.Holder[K]
	Add(keys ...K)
}

// Take adds a node's grants to the store, or returns [ErrLocked] if its rule
// fails. Recording the take is left to the host.
func (g *Graph[K]) Take(id string, store Store[K]) error {
	n, err := g.node(id)
	if err != nil {
		return err
	}
	if !n.Requires.Satisfies(store) {
		return fmt.Errorf("%w: %q", ErrLocked, id)
	}
	store.Add(n.Grants...)
	return nil
}

func (g *Graph[K]) node(id string) (*Node[K], error) {
	i, ok := g.byID[id]
	if !ok {
		return nil, fmt.Errorf("%w: %q", ErrUnknownNode, id)
	}
	return &g.nodes[i], nil
}

func (g *Graph[K]) ids(indexes []int) []string {
	if len(indexes) == 0 {
		return nil
	}
	ids := make([]string, len(indexes))
	for i, index := range indexes {
		ids[i] = g.nodes[index].ID
	}
	return ids
}

// grantedByOthers reports whether some node but this one grants the key.
func (g *Graph[K]) grantedByOthers(node int, key K) bool {
	granters := g.granters[key]
	return len(granters) > 1 || len(granters) == 1 && granters[0] != node
}
