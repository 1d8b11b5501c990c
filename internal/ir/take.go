package ir

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
)

// Take defines taking a node: when that is allowed, and what it changes.
// It is the same for a take step, for the host, and for can_take in a rule.
type Take struct {
	Node *content.Node
	// Allowed holds if the node is not taken, each price is in hand, and Rule holds. It tests them in that order.
	Allowed *expr.Node
	Rule    *content.Rule // nil if it needs nothing
	// Flags become true, in order: that the node is taken, and then each key that it grants.
	Flags []Location
	// Prices are subtracted after that.
	Prices []Price
}

// Price is an amount that a take subtracts from a variable.
type Price struct {
	content.Amount
	// InHand holds if the variable has at least that much.
	InHand *expr.Node
}

// TakeOf lowers a node.
func TakeOf(node *content.Node) Take {
	take := Take{Node: node, Rule: node.Requires, Flags: []Location{{Taken, node.Index}}}
	for _, key := range node.Grants {
		take.Flags = append(take.Flags, Location{Key, key.Index})
	}
	tests := []*expr.Node{condition(expr.OpNot, node.Taken)}
	for _, cost := range node.Cost {
		inHand := condition(expr.OpGreaterOrEqual, cost.Variable.Ref, constant(cost.Value))
		take.Prices = append(take.Prices, Price{cost, inHand})
		tests = append(tests, inHand)
	}
	if take.Rule != nil {
		tests = append(tests, take.Rule.Expr)
	}
	take.Allowed = condition(expr.OpAll, tests...)
	return take
}

func condition(op expr.Op, args ...*expr.Node) *expr.Node {
	return &expr.Node{Op: op, Type: expr.Bool, Args: args}
}

// Pay gives what is left of a variable's value after the price.
func (p Price) Pay(have expr.Value) expr.Value {
	if have.Type() == expr.Int {
		return expr.IntValue(have.Int() - p.Value.Int())
	}
	return expr.FloatValue(decimal.Add(have.Float(), -p.Value.Float()))
}

func (t *Take) writes() (writes []Write) {
	for _, flag := range t.Flags {
		writes = append(writes, Write{Location: flag, Value: constant(expr.BoolValue(true))})
	}
	for _, price := range t.Prices {
		writes = append(writes, Write{Location: Location{Variable, price.Variable.Index}})
	}
	return writes
}

// Requirement gives the rule by its structure. With no rule, it is the one that always holds.
func (t *Take) Requirement() expr.Rule { return t.Node.Requirement() }
