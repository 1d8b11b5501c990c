package ink

// This file turns a flat weave into a tree, in which each choice holds what follows it.

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
)

// endOfChoices follows the last choice before a gather. The flow waits there, and the choices come back to it.
type endOfChoices struct{ parser.Origin }

// jumpToSequel ends a block that does not stand above its sequel. With none, it is where ink runs out of content.
type jumpToSequel struct {
	parser.Origin
	after *sequel
}

// depthOf gives the number of a choice's or a gather's signs. Any other node is deeper than all of those.
func depthOf(node parser.Node) int {
	switch n := node.(type) {
	case *parser.Choice:
		return n.Depth
	case *parser.Gather:
		return n.Depth
	}
	return math.MaxInt
}

func isA[T parser.Node](node parser.Node) bool {
	_, is := node.(T)
	return is
}

// nest gives each choice its body. The flow goes on past choices that stand in braces, and they lead to no gather.
func (s *symbols) nest(nodes []parser.Node, inBraces bool) (nested []parser.Node) {
	base, isOpen := 0, false // isOpen: there have been choices since the last gather
	endChoices := func() {
		if isOpen && !inBraces {
			nested = append(nested, &endOfChoices{})
		}
		isOpen = false
	}
	for len(nodes) > 0 {
		node, depth := nodes[0], depthOf(nodes[0])
		if base == 0 && depth < math.MaxInt {
			base = depth
		}
		end := 1
		for end < len(nodes) && depth < math.MaxInt && depthOf(nodes[end]) > base {
			end++
		}
		switch choice, isChoice := node.(*parser.Choice); {
		case depth == math.MaxInt:
			s.nestInBraces(node)
			nested = append(nested, node)
		case depth > base:
			inner := s.nest(nodes[:end], false)
			inner, isOpen = s.withoutChoiceAbove(inner, nodes[end:])
			nested = append(nested, inner...)
		case isChoice:
			choice.Body = s.nest(append(choice.Body, nodes[1:end]...), false)
			if inBraces {
				choice.Body = append(choice.Body, &jumpToSequel{})
			}
			nested, isOpen = append(nested, choice), true
		default:
			endChoices()
			nested, end = append(nested, node), 1
		}
		nodes = nodes[end:]
	}
	endChoices()
	return nested
}

// withoutChoiceAbove deals with a deeper weave that follows a gather. ink does not wait at its choices,
// so they join any that come right after it.
func (s *symbols) withoutChoiceAbove(weave, after []parser.Node) (_ []parser.Node, isOpen bool) {
	end := slices.IndexFunc(weave, isA[*endOfChoices])
	switch {
	case end < 0 || len(after) == 0:
		return weave, false
	case end == len(weave)-1 && isA[*parser.Choice](after[0]):
		return weave[:end], true
	}
	s.lose(weave[slices.IndexFunc(weave, isA[*parser.Choice])].From().At,
		"This choice has more bullets than the gather above it has dashes, so ink runs on past it before it is "+
			"offered. Here the story waits at it.")
	return weave, false
}

func (s *symbols) nestInBraces(node parser.Node) {
	switch n := node.(type) {
	case *parser.If:
		for i := range n.Branches {
			n.Branches[i].Body = s.nest(n.Branches[i].Body, true)
		}
	case *parser.Alternatives:
		for i := range n.Arms {
			n.Arms[i] = s.nest(n.Arms[i], true)
		}
	}
}
