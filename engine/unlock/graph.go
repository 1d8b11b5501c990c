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
	nodes []Node[K]
	byID  map[string]int
	// Each key that some node grants has a number, so that most of the work needs no map.
	numbers  map[K]int
	granters [][]int // by key; ascending, without repeats
	grants   [][]int // by node
	shape    func() []Shape
}

// New returns a graph of the nodes, in their order. Their rules and grants are
// kept without copying, and must not change afterwards.
func New[K comparable](nodes []Node[K]) (*Graph[K], error) {
	grants := 0
	for i := range nodes {
		grants += len(nodes[i].Grants)
	}
	g := &Graph[K]{
		nodes: slices.Clone(nodes), byID: make(map[string]int, len(nodes)),
		numbers: make(map[K]int, grants), granters: make([][]int, 0, grants), grants: make([][]int, len(nodes)),
	}
	numbered, firsts := make([]int, 0, grants), make([]int, grants)
	for i, n := range nodes {
		g.byID[n.ID] = i
		if len(g.byID) <= i {
			return nil, fmt.Errorf("%w: %q", ErrDuplicate, n.ID)
		}
		for _, key := range n.Grants {
			number, known := g.numbers[key]
			if !known {
				number = len(g.granters)
				g.numbers[key], firsts[number] = number, i
				g.granters = append(g.granters, firsts[number:number+1:number+1])
			} else if granters := g.granters[number]; granters[len(granters)-1] != i {
				g.granters[number] = append(granters, i)
			}
			numbered = append(numbered, number)
		}
		g.grants[i] = numbered[len(numbered)-len(n.Grants):]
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
func (g *Graph[K]) Granters(key K) []string { return g.ids(g.grantersOf(key), nil) }

func (g *Graph[K]) grantersOf(key K) []int {
	if number, granted := g.numbers[key]; granted {
		return g.granters[number]
	}
	return nil
}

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

// ids takes the room for its list from the start of spare, if that has enough.
func (g *Graph[K]) ids(indexes []int, spare []string) []string {
	if len(indexes) == 0 {
		return nil
	}
	ids := spare[:0]
	for _, index := range indexes {
		ids = append(ids, g.nodes[index].ID)
	}
	return slices.Clip(ids)
}
