package expr

import "cmp"

// checker resolves the names of a parsed expression, and gives each node its type.
type checker struct {
	scope Scope
	dice  bool // random is allowed
}

// check gives the node to use in place of n. leaf says that n is part of a rule's own structure.
func (c checker) check(n *Node, leaf bool) (*Node, error) {
	switch n.Op {
	case OpConstant:
		return n, nil
	case opName:
		kind := RefValue
		if leaf {
			kind = RefLeaf
		}
		return c.scope.Resolve(Ref{kind, Normalize(n.Text), n.Offset})
	case opSequence:
		return c.quotedName(n, RefSequence)
	case OpTaken:
		return c.quotedName(n, RefTaken)
	case OpCanTake:
		return c.quotedName(n, RefCanTake)
	case OpRank:
		return c.quotedName(n, RefRank)
	case OpVisits, OpTurnsSince:
		return c.visits(n)
	case OpTurns:
		n.Type = Int
		return n, nil
	case OpRandom, OpPick:
		if !c.dice {
			return nil, errorAt(n.Offset,
				"%s() works only in a set step, an if or a return, so that reading a rule or a line never moves "+
					"the dice. Set a variable first, and use that.",
				map[Op]string{OpRandom: "random", OpPick: "pick"}[n.Op])
		}
	}
	logic := n.Op == OpAll || n.Op == OpAny || n.Op == OpNot || n.Op == OpAtLeast
	var err error
	for i, arg := range n.Args {
		checked, argErr := c.check(arg, leaf && logic && (n.Op != OpAtLeast || i > 0))
		n.Args[i], err = checked, cmp.Or(err, argErr)
	}
	if err != nil {
		return nil, err
	}
	if n.IsListOp() {
		return c.checkListOp(n)
	}
	if applies, err := c.overLists(n); applies {
		return n, err
	}
	n.Type, err = resultType(n)
	return n, err
}

func (c checker) quotedName(call *Node, kind RefKind) (*Node, error) {
	arg := call.Args[0]
	if arg.Op != OpConstant || arg.Type != String {
		return nil, errorAt(arg.Offset, `In “%s”, the name goes in quotes: "%s".`, call.Text, arg.Text)
	}
	return c.scope.Resolve(Ref{kind, Normalize(arg.Value.text), arg.Offset + 1})
}

// visits takes a quoted name, or any value of type sequence.
func (c checker) visits(call *Node) (*Node, error) {
	arg, err := c.check(call.Args[0], false)
	if err != nil && call.Args[0].Op != opName {
		return nil, err
	}
	if err != nil || arg.Type != Sequence {
		arg, err = c.quotedName(call, RefSequence)
		if err != nil {
			return nil, err
		}
	}
	call.Type, call.Args[0] = Int, arg
	return call, nil
}

func resultType(n *Node) (Type, error) {
	args := n.Args
	switch n.Op {
	case OpAll, OpAny, OpNot:
		return Bool, need(n, Bool, args...)
	case OpAtLeast:
		return Bool, cmp.Or(need(n, Int, args[0]), need(n, Bool, args[1:]...))
	case OpEqual, OpNotEqual:
		_, err := commonType(n, args[0], args[1])
		return Bool, err
	case OpLess, OpLessOrEqual, OpGreater, OpGreaterOrEqual:
		return Bool, need(n, Float, args...)
	case OpHas:
		return Bool, cmp.Or(need(n, List, args[0]), need(n, String, args[1]))
	case OpDivide, OpPow:
		return Float, need(n, Float, args...)
	case OpRemainder, OpRandom:
		return Int, need(n, Int, args...)
	case OpCount:
		return Int, need(n, List, args...)
	case OpFloor, OpCeil, OpRound, OpTrunc:
		return Int, need(n, Float, args...)
	case OpSelect:
		t, err := commonType(n, args[1], args[2])
		return t, cmp.Or(need(n, Bool, args[0]), err)
	case OpAdd:
		if args[0].Type == String {
			return String, need(n, String, args[1])
		}
	}
	if args[0].Type == Int && args[len(args)-1].Type == Int {
		return Int, nil
	}
	return Float, need(n, Float, args...)
}

// need checks the parts of an expression. Where a float is wanted, an int will do.
func need(whole *Node, want Type, parts ...*Node) error {
	for _, part := range parts {
		if _, fits := Zero(part.Type).As(want); fits {
			continue
		}
		noun := want.Noun()
		if want == Float {
			noun = "a number"
		}
		if part == whole || part.Text == whole.Text {
			return errorAt(whole.Offset, "“%s” is %s, but this needs %s.%s",
				part.Text, part.Type.Noun(), noun, typeHint(part, want))
		}
		return errorAt(whole.Offset, "In “%s”, “%s” is %s, where %s is needed.%s",
			whole.Text, part.Text, part.Type.Noun(), noun, typeHint(part, want))
	}
	return nil
}

func typeHint(got *Node, want Type) string {
	switch {
	case want == Bool && got.Type.numeric():
		return " Compare it, as in " + got.Text + " > 0."
	case want == Bool && got.Type == List:
		return " Ask what it holds, as in " + got.Text + ` has "rope".`
	case want == Int && got.Type == Float:
		return " Use floor(), ceil() or round()."
	case want == List && got.Type == String:
		return " Write [" + got.Text + "]."
	case want == Sequence && got.Type == String:
		return " Write sequence(" + got.Text + ")."
	}
	return ""
}

func commonType(whole, a, b *Node) (Type, error) {
	switch {
	case a.Type == b.Type:
		return a.Type, nil
	case a.Type.numeric() && b.Type.numeric():
		return Float, nil
	}
	return Invalid, errorAt(whole.Offset, "In “%s”, “%s” is %s but “%s” is %s. They must be of one type.%s",
		whole.Text, a.Text, a.Type.Noun(), b.Text, b.Type.Noun(), typeHint(b, a.Type))
}
