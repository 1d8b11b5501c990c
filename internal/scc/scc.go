// Package scc finds the cycles of a graph, as its strongly connected components.
package scc

import "slices"

const none = -1

// Components finds the strongly connected components of a graph by Tarjan's
// method, with a stack of its own so that a long chain costs no recursion. It
// returns each node's component, named by one of its members, and all the nodes
// with each component together and after the components of its sources.
func Components(sources [][]int) (componentOf, order []int) {
	type visit struct{ node, edge, base int }
	componentOf = slices.Repeat([]int{none}, len(sources))
	order = make([]int, 0, len(sources))
	lowest := slices.Repeat([]int{none}, len(sources)) // the lowest place in open that a node reaches
	open, path := make([]int, 0, len(sources)), make([]visit, 0, len(sources))
	enter := func(node int) {
		lowest[node] = len(open)
		path = append(path, visit{node: node, base: len(open)})
		open = append(open, node)
	}
	for root := range sources {
		if lowest[root] == none {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			if v.edge < len(sources[v.node]) {
				source := sources[v.node][v.edge]
				if lowest[source] == none {
					enter(source)
					continue
				}
				if componentOf[source] == none {
					lowest[v.node] = min(lowest[v.node], lowest[source])
				}
				v.edge++
				continue
			}
			if lowest[v.node] == v.base {
				for _, member := range open[v.base:] {
					componentOf[member] = v.node
				}
				order = append(order, open[v.base:]...)
				open = open[:v.base]
			}
			path = path[:len(path)-1]
		}
	}
	return componentOf, order
}
