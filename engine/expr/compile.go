package expr

import (
	"cmp"

	"github.com/plotloom/plotloom/engine/rule"
)

// Rule is a requirement whose keys are the leaves of a bool expression: stored
// keys, and anything else that gives true or false.
type Rule = rule.Rule[*Node]

// CompileRule compiles a bool expression, and gives it as a requirement too.
func CompileRule(text string, scope Scope) (*Node, Rule, error) {
	return checker{scope: scope}.rule(text)
}

// CompileCheck is [CompileRule] for the rule of an if, which may roll dice.
func CompileCheck(text string, scope Scope) (*Node, Rule, error) {
	return checker{scope: scope, dice: true}.rule(text)
}

func (c checker) rule(text string) (*Node, Rule, error) {
	n, err := Parse(text)
	if err == nil {
		n, err = c.check(n, true)
	}
	if err == nil {
		err = need(n, Bool, n)
	}
	if err != nil {
		return nil, Rule{}, err
	}
	return n, requirement(n), nil
}

// CompileNumber compiles an expression that gives an int or, if the wanted type is Float, any number.
func CompileNumber(text string, want Type, scope Scope) (*Node, error) {
	n, err := Parse(text)
	if err == nil {
		n, err = checker{scope: scope}.check(n, false)
	}
	if err == nil {
		err = need(n, want, n)
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

// CompileValue compiles an expression of any type, which may roll dice.
func CompileValue(text string, scope Scope) (*Node, error) {
	n, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return checker{scope: scope, dice: true}.check(n, false)
}

func requirement(n *Node) Rule {
	parts := func(args []*Node) []Rule {
		rules := make([]Rule, len(args))
		for i, arg := range args {
			rules[i] = requirement(arg)
		}
		return rules
	}
	switch {
	case n.Op == OpAll:
		return rule.All(parts(n.Args)...)
	case n.Op == OpAny:
		return rule.Any(parts(n.Args)...)
	case n.Op == OpNot:
		return rule.Not(requirement(n.Args[0]))
	case n.Op == OpAtLeast && n.Args[0].Op == OpConstant:
		return rule.AtLeast(neededBy(n), parts(n.Args[1:])...)
	case n.Op == OpConstant && n.Value.Bool():
		return Rule{}
	}
	return rule.Has(n)
}

// Warnings gives the parts whose answer can depend on nothing, also inside a select or a comparison.
func (n *Node) Warnings() (found []rule.Warning) {
	for part := range n.Walk() {
		switch {
		case part.Op == OpAny && len(part.Args) == 0:
			found = append(found, rule.Any[*Node]().Warnings()...)
		case part.Op == OpAtLeast && part.Args[0].Op == OpConstant:
			// Blank parts stand in for its own, which the walk comes to.
			found = append(found, rule.AtLeast(neededBy(part), make([]Rule, len(part.Args)-1)...).Warnings()...)
		}
	}
	return found
}

func neededBy(atLeast *Node) int { return int(max(0, atLeast.Args[0].Value.Int())) }

// Assignment is a compiled set step. Value gives the variable's whole new
// value, in the variable's type: that of n += 1 is n + 1.
type Assignment struct {
	Variable *Node
	Value    *Node
}

// CompileAssignment compiles NAME = EXPR, or the same with +=, -=, *= or /=.
func CompileAssignment(text string, scope Scope) (*Assignment, error) {
	p := newParser(text, 0)
	name, sign := p.advance(), p.advance()
	op, assigns := assignmentOperator(sign)
	if name.kind != tokenName || !assigns {
		p.fail(errorAt(name.start, "A set step is written like gold = 5, gold += 5, gold -= 5 or gold *= 2."))
	}
	value, err := p.whole()
	if err != nil {
		return nil, err
	}
	variable, err := scope.Resolve(Ref{RefAssigned, Normalize(name.text), name.start})
	value, valueErr := checker{scope: scope, dice: true}.check(value, false)
	err = cmp.Or(err, valueErr)
	if err != nil {
		return nil, err
	}
	whole := &Node{Op: op, Type: variable.Type, Args: []*Node{variable, value}, Text: text}
	switch {
	case op == OpConstant && variable.Type == Float && value.Type == Int:
		return &Assignment{variable, &Node{Op: opWiden, Type: Float, Args: []*Node{value}, Text: value.Text}}, nil
	case op == OpConstant:
		return &Assignment{variable, value}, need(whole, variable.Type, value)
	case variable.Type == List && (op == OpAdd || op == OpSubtract):
		_, err = checker{scope: scope}.overLists(whole)
		return &Assignment{variable, whole}, err
	}
	whole.Type, err = resultType(whole)
	if err == nil && whole.Type != variable.Type {
		err = errorAt(0,
			"“%s” would make a decimal number of “%s”, which is a whole number. Use floor(), ceil() or round(), "+
				"or start the variable with a point, as in 1.0.", text, name.text)
	}
	return &Assignment{variable, whole}, err
}

// assignmentOperator gives OpConstant for a plain "=".
func assignmentOperator(sign token) (Op, bool) {
	if sign.kind != tokenSign {
		return 0, false
	}
	switch sign.text {
	case "=":
		return OpConstant, true
	case "+=", "-=", "*=", "/=":
		op, _ := binaryOperator(token{kind: tokenSign, text: sign.text[:1]})
		return op, true
	}
	return 0, false
}
