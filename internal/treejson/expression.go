package treejson

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// formula is an expression as it was typed, and as a tree of terms.
type formula struct {
	Text       string `json:"text"`
	Expression *term  `json:"expression"`
}

// amount is a plain number, or else a formula.
type amount struct {
	Value      *content.Data `json:"value,omitzero"`
	Text       string        `json:"text,omitempty"`
	Expression *term         `json:"expression,omitzero"`
}

// term is a constant, a name that is read, or an operation on other terms.
type term struct {
	Op    string        `json:"op"`
	Value *content.Data `json:"value,omitzero"`
	Name  string        `json:"name,omitempty"`
	Args  []*term       `json:"args,omitempty"`
}

var opNames = map[expr.Op]string{
	expr.OpConstant: "value", expr.OpVariable: "variable", expr.OpKey: "key", expr.OpComputed: "computed",
	expr.OpTaken: "taken", expr.OpCanTake: "can_take", expr.OpVisits: "visits", expr.OpTurnsSince: "turns_since",
	expr.OpRank: "rank", expr.OpStat: "stat",
	expr.OpAll: "and", expr.OpAny: "or", expr.OpNot: "not", expr.OpAtLeast: "at_least",
	expr.OpEqual: "==", expr.OpNotEqual: "!=", expr.OpLess: "<", expr.OpLessOrEqual: "<=", expr.OpGreater: ">",
	expr.OpGreaterOrEqual: ">=", expr.OpHas: "has",
	expr.OpAdd: "+", expr.OpSubtract: "-", expr.OpMultiply: "*", expr.OpDivide: "/", expr.OpRemainder: "%",
	expr.OpNegate: "negate", expr.OpCount: "count", expr.OpMin: "min", expr.OpMax: "max", expr.OpAbs: "abs",
	expr.OpFloor: "floor", expr.OpCeil: "ceil", expr.OpRound: "round", expr.OpSelect: "select", expr.OpRandom: "random",
	expr.OpPow: "pow", expr.OpTrunc: "trunc", expr.OpTurns: "turns", expr.OpText: "text",
	expr.OpList: "list", expr.OpUnion: "+", expr.OpDifference: "-", expr.OpHasAll: "has", expr.OpHasText: "has",
	expr.OpCommon: "common", expr.OpItems: "items", expr.OpItem: "item", expr.OpFirst: "first", expr.OpLast: "last",
	expr.OpNumber: "number", expr.OpShift: "shift", expr.OpBetween: "between",
	expr.OpFixed: "fixed", expr.OpPlural: "plural", expr.OpOrdinal: "ordinal",
}

func (w writer) term(e *expr.Node) *term {
	op, named := opNames[e.Op]
	if !named { // it only turns an int into a float
		return w.term(e.Args[0])
	}
	t, p := &term{Op: op}, w.project
	switch e.Op {
	case expr.OpConstant:
		t.Value = plain(e.Value)
	case expr.OpVariable:
		t.Name = p.Variables[e.Slot].Name
		w.variables[t.Name] = plain(p.Variables[e.Slot].Start)
	case expr.OpKey, expr.OpComputed:
		t.Name = p.Keys[e.Slot].Name
	case expr.OpTaken, expr.OpCanTake:
		t.Name = p.Nodes[e.Slot].ID
	case expr.OpStat:
		t.Name = p.Stats[e.Slot].Name
	case expr.OpRank:
		t.Name = p.RankedName(e).Text
	default:
		for _, arg := range e.Args {
			t.Args = append(t.Args, w.term(arg))
		}
	}
	return t
}

// plain makes a value write itself as JSON's own number, string, bool or list.
func plain(v expr.Value) *content.Data { return &content.Data{Kind: content.DataValue, Value: v} }
