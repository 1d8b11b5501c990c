package expr_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
)

// world is a small game's Scope and Env. Of its keys and nodes it has ring and knots.
type world struct {
	names  []string
	values []expr.Value
	refs   []expr.Ref // each name that it was asked to resolve
}

var errUnknownName = errors.New("unknown name")

func newWorld() *world {
	w := &world{}
	w.declare("n", expr.IntValue(7))
	w.declare("zero", expr.IntValue(0))
	w.declare("most", expr.IntValue(math.MaxInt64))
	w.declare("least", expr.IntValue(math.MinInt64))
	w.declare("x", expr.FloatValue(1.5))
	w.declare("huge", expr.FloatValue(math.MaxFloat64))
	w.declare("hero", expr.StringValue("Ada"))
	w.declare("met", expr.BoolValue(true))
	w.declare("pack", expr.ListValue("rope", "flint"))
	w.declare("after", expr.SequenceValue("hub"))
	w.declare("caf\u00e9", expr.IntValue(3))
	return w
}

func (w *world) declare(name string, value expr.Value) {
	w.names = append(w.names, name)
	w.values = append(w.values, value)
}

func (w *world) Resolve(ref expr.Ref) (*expr.Node, error) {
	w.refs = append(w.refs, ref)
	slot := slices.Index(w.names, ref.Name)
	switch {
	case ref.Kind == expr.RefSequence:
		return &expr.Node{Type: expr.Sequence, Value: expr.SequenceValue(ref.Name), Text: ref.Name}, nil
	case ref.Kind == expr.RefTaken:
		return &expr.Node{Op: expr.OpTaken, Type: expr.Bool, Text: ref.Name}, nil
	case ref.Kind == expr.RefCanTake:
		return &expr.Node{Op: expr.OpCanTake, Type: expr.Bool, Text: ref.Name}, nil
	case slot >= 0:
		return &expr.Node{Op: expr.OpVariable, Type: w.values[slot].Type(), Slot: slot, Text: ref.Name}, nil
	case ref.Kind == expr.RefLeaf, ref.Kind == expr.RefValue && ref.Name == "ring":
		return &expr.Node{Op: expr.OpKey, Type: expr.Bool, Text: ref.Name}, nil
	}
	return nil, errUnknownName
}

func (w *world) TextLanguage() string { return "en" }

func (w *world) DeclaredLists() *expr.Lists { return nil }

func (w *world) Variable(slot int) expr.Value { return w.values[slot] }

func (w *world) Test(n *expr.Node) (bool, error) {
	if n.Op == expr.OpCanTake {
		return n.Text != "knots", nil
	}
	return n.Text == "ring" || n.Text == "knots", nil
}

func (w *world) Visits(sequence string) (count, turnsSince int) {
	if sequence == "hub" {
		return 2, 5
	}
	return 0, -1
}

func (w *world) Random(_, high int64) int64 { return high }

// Has answers the leaves of a rule. One that cannot be worked out fails.
func (w *world) Has(leaf *expr.Node) bool {
	v, err := leaf.Eval(w)
	return err == nil && v.Bool()
}

func (w *world) eval(t *testing.T, text string) (expr.Value, error) {
	t.Helper()
	template, err := expr.CompileTemplate("{"+text+"}", w)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return template.Eval(w)
}

func (w *world) set(t *testing.T, text string) (expr.Value, error) {
	t.Helper()
	assignment, err := expr.CompileAssignment(text, w)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return assignment.Value.Eval(w)
}

func describe(v expr.Value) string { return v.Type().String() + " " + v.String() }

func (w *world) Number(n *expr.Node) (expr.Value, error) { return expr.Zero(n.Type), nil }
