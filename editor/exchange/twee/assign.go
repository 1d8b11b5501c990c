package twee

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

// assignments reads changes to variables, with commas or semicolons between them.
func (s *scanner) assignments(start int, source string) (nodes []*node) {
	terms, err := s.grammar().ParseList(source)
	if err != nil {
		return s.lose(start, err.Error())
	}
	for _, t := range terms {
		variable, newValue := s.assignment(t)
		if variable.Op != ir.Var {
			nodes = append(nodes, s.lose(start, "Only a variable can be set here.")...)
			continue
		}
		nodes = append(nodes, s.sets(start, variable.Text, newValue)...)
	}
	return nodes
}

// sets gives a variable a value or, for an object, a variable to each of its fields.
func (s *scanner) sets(start int, variable string, newValue *ir.Term) (nodes []*node) {
	if newValue.Op != ir.Fields || len(newValue.Args) == 0 || len(newValue.Args)%2 == 1 {
		n := s.newNode(set, start)
		n.text, n.term = variable, newValue
		return []*node{n}
	}
	for i := 0; i < len(newValue.Args); i += 2 {
		nodes = append(nodes, s.sets(start, variable+"."+newValue.Args[i].Text, newValue.Args[i+1])...)
	}
	return nodes
}

// assignment gives the two sides of a parsed change.
func (s *scanner) assignment(t *ir.Term) (variable, newValue *ir.Term) {
	switch {
	case t.Op == ir.Into:
		return s.assignment(ir.New(ir.Assign, t.Args[1], t.Args[0]))
	case t.Op == ir.Assign:
		variable = s.resolve(t.Args[0], nil)
		newValue = s.resolve(t.Args[1], variable)
		if t.Text != "" {
			newValue = ir.New(ir.Op(t.Text), variable, newValue)
		}
		return variable, newValue
	case t.Op == ir.Method && len(t.Args) > 1 &&
		slices.Contains([]string{"push", "pushUnique", "unshift", "delete", "deleteAll"}, t.Text):
		change := ir.Add
		if strings.HasPrefix(t.Text, "delete") {
			change = ir.Subtract
		}
		variable = s.resolve(t.Args[0], nil)
		return variable, ir.New(change, variable, s.resolve(ir.New(ir.Items, t.Args[1:]...), nil))
	}
	return ir.New(ir.Unknown), nil
}
