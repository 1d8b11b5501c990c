package lower

import (
	"cmp"
	"fmt"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// maxCodeBytes stops formulas that repeat their arguments from growing without end.
const maxCodeBytes = 50_000

// code is an expression in Plotloom's language.
type code struct {
	text  string
	typ   expr.Type
	level int
	// inverse is a comparison that holds when this one does not.
	inverse string
}

// The levels of Plotloom's operators, from the loosest.
const (
	levelOr = iota
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelProduct
	levelAtom
)

func atom(typ expr.Type, format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), typ: typ, level: levelAtom}
}

// operand gives the text for a place that needs this level or a tighter one.
func (c code) operand(level int) string {
	if c.level < level {
		return "(" + c.text + ")"
	}
	return c.text
}

func (c code) isNumber() bool { return c.typ == expr.Int || c.typ == expr.Float }

// stepLowerer lowers one step.
type stepLowerer struct {
	*lowerer
	step *ir.Step
	// prelude holds the rolls and the questions that must run before the step.
	prelude         []*ir.Step
	hoisted         map[*ir.Term]code
	temporariesUsed map[temporaryKey]int
	// mayRoll says that random() may stand in the expression itself.
	mayRoll bool
	// depth is that of the current term, and counted how many bytes of its expression have been counted.
	depth, counted int
	cause          string // why the current expression is lost
	notes          []string
}

func (c *lowerer) forStep(s *ir.Step) *stepLowerer {
	return &stepLowerer{lowerer: c, step: s, hoisted: map[*ir.Term]code{}, temporariesUsed: map[temporaryKey]int{}}
}

// newStep makes a step at the place of the one that is being lowered.
func (w *stepLowerer) newStep(verb content.Verb, code string) *ir.Step {
	w.CountStep(w.step.At)
	return &ir.Step{At: w.step.At, Verb: verb, Term: ir.Code(code)}
}

func (w *stepLowerer) fail(format string, args ...any) code {
	w.cause = cmp.Or(w.cause, fmt.Sprintf(format, args...))
	return code{}
}

func (w *stepLowerer) lose(cause string) {
	if note := w.Lose(w.step.At, w.step.Source, cause); len(w.notes) == 0 || w.notes[len(w.notes)-1] != note {
		w.notes = append(w.notes, note)
	}
}

// try gives the code that emit makes. If that fails, it lists the loss and gives "".
func (w *stepLowerer) try(emit func() string) string {
	text := emit()
	if w.cause != "" {
		w.lose(w.cause)
		text, w.cause = "", ""
	}
	return text
}

// rule gives "" for a term that is nil, or is lost.
func (w *stepLowerer) rule(t *ir.Term) string {
	if t == nil {
		return ""
	}
	return w.try(func() string { return w.condition(t).text })
}

// condition lowers a term whose truth is all that counts.
func (w *stepLowerer) condition(t *ir.Term) code {
	if t.Op == ir.And || t.Op == ir.Or {
		return logical(t.Op, w.condition(t.Args[0]), w.condition(t.Args[1]))
	}
	value := w.code(t)
	if w.Truthy {
		value = w.convert(value, expr.Bool)
	}
	return w.expect(value, expr.Bool)
}

func logical(op ir.Op, a, b code) code {
	level := levelAnd
	if op == ir.Or {
		level = levelOr
	}
	return code{text: a.operand(level) + " " + string(op) + " " + b.operand(level), typ: expr.Bool, level: level}
}

func negation(rule code) code {
	if rule.inverse != "" {
		return code{rule.inverse, expr.Bool, levelCompare, rule.text}
	}
	return code{text: "not " + rule.operand(levelAtom), typ: expr.Bool, level: levelNot}
}

func (w *stepLowerer) expect(c code, typ expr.Type) code {
	if _, fits := expr.Zero(c.typ).As(typ); !fits && w.cause == "" {
		noun := typ.Noun()
		if typ == expr.Float {
			noun = "a number"
		}
		return w.fail("%s is %s, where %s is needed, and a variable keeps one type here.",
			ir.Excerpt(c.text), c.typ.Noun(), noun)
	}
	return c
}

func (w *stepLowerer) code(t *ir.Term) code {
	if done, isEarly := w.hoisted[t]; isEarly || w.cause != "" {
		return done
	}
	if t.Caveat != "" {
		w.lose(t.Caveat)
	}
	if w.depth == 0 {
		w.counted = 0
	}
	w.depth++
	c := w.emit(t)
	w.depth--
	// An expression is counted as it grows, so that one that is lost in the end counts too.
	if len(c.text) > w.counted {
		w.CountText(w.step.At, c.text[w.counted:])
		w.counted = len(c.text)
	}
	if w.OverLimit() || len(c.text) > maxCodeBytes {
		return w.fail("This expression grows past the limit of %d characters.", maxCodeBytes)
	}
	return c
}

func (w *stepLowerer) emit(t *ir.Term) code {
	switch t.Op {
	case ir.Number, ir.Boolean:
		if value, ok := t.Constant(); ok {
			return atom(value.Type(), "%s", t.Text)
		}
		return w.fail("This number is too large.")
	case ir.Text:
		return atom(expr.String, "%s", ir.Quote(t.Text))
	case ir.Var:
		return atom(w.variables[t.Text].final, "%s", w.variables[t.Text].name)
	case ir.Visits:
		return atom(expr.Int, "visits(%s)", ir.Quote(sequenceName(t.Text)))
	case ir.Count:
		return atom(expr.Int, "count(%s)", w.expect(w.code(t.Args[0]), expr.List).text)
	case ir.Not:
		return negation(w.condition(t.Args[0]))
	case ir.And, ir.Or:
		return logical(t.Op, w.expect(w.code(t.Args[0]), expr.Bool), w.expect(w.code(t.Args[1]), expr.Bool))
	case ir.Xor:
		return w.compare(ir.Unequal, w.condition(t.Args[0]), w.condition(t.Args[1]))
	case ir.Equal, ir.Unequal, ir.Less, ir.AtMost, ir.Greater, ir.AtLeast, ir.Has:
		return w.compare(t.Op, w.code(t.Args[0]), w.code(t.Args[1]))
	case ir.Add, ir.Subtract, ir.Multiply, ir.Divide, ir.Remainder:
		return w.arithmetic(t)
	case ir.Negate:
		value := w.expect(w.code(t.Args[0]), expr.Float)
		return code{text: "-" + value.operand(levelAtom), typ: value.typ, level: levelProduct}
	case ir.Select:
		return w.selection(t, w.code)
	case ir.Join:
		return w.joined(t.Args)
	case ir.Convert:
		return w.convert(w.code(t.Args[0]), t.Type)
	case ir.Formula:
		return w.formula(t.Type, t.Text, t.Args)
	case ir.Random:
		return w.roll(t)
	case ir.Ask:
		typ := w.answerType(t)
		w.hoisted[t] = atom(typ, "%s", w.ask(t, w.temporary(t.Text+"_answer", typ)))
		return w.hoisted[t]
	case ir.Unknown:
		return w.fail("%s", t.Text)
	case ir.Word, ir.Call, ir.Member, ir.Method:
		return w.fail("“%s” has no counterpart here.", ir.Excerpt(t.Text))
	}
	return w.fail("A value of this form has no counterpart here.")
}

func (w *stepLowerer) compare(op ir.Op, a, b code) code {
	switch {
	case op == ir.Has:
		a, b = w.expect(a, expr.List), w.expect(b, expr.String)
	case op != ir.Equal && op != ir.Unequal || a.isNumber():
		a, b = w.expect(a, expr.Float), w.expect(b, expr.Float)
	case a.typ == expr.List:
		return w.fail("A list has no order here, so two cannot be compared.")
	case a.typ == expr.Bool && (b.text == "true" || b.text == "false"):
		if (b.text == "true") == (op == ir.Equal) {
			return a
		}
		return negation(a)
	default:
		b = w.expect(b, a.typ)
	}
	comparison := func(op ir.Op) string {
		if op == "" {
			return ""
		}
		return a.operand(levelSum) + " " + string(op) + " " + b.operand(levelSum)
	}
	return code{comparison(op), expr.Bool, levelCompare, comparison(op.Inverse())}
}

func wider(a, b code) expr.Type {
	if a.typ == expr.Int {
		return b.typ
	}
	return a.typ
}

func (w *stepLowerer) arithmetic(t *ir.Term) code {
	a, b := w.code(t.Args[0]), w.code(t.Args[1])
	if t.Op == ir.Add && (a.typ == expr.String || b.typ == expr.String) {
		return concatenation(w.convert(a, expr.String), w.convert(b, expr.String))
	}
	a, b = w.expect(a, expr.Float), w.expect(b, expr.Float)
	level, typ := levelProduct, wider(a, b)
	switch {
	case t.Op == ir.Add || t.Op == ir.Subtract:
		level = levelSum
	case t.Op == ir.Divide:
		typ = expr.Float
	case t.Op == ir.Remainder && typ == expr.Float:
		return w.fail("“%%” takes whole numbers here, and these may have a fraction.")
	}
	return code{text: a.operand(level) + " " + string(t.Op) + " " + b.operand(level+1), typ: typ, level: level}
}

func concatenation(a, b code) code {
	return code{text: a.operand(levelSum) + " + " + b.operand(levelSum), typ: expr.String, level: levelSum}
}

func (w *stepLowerer) joined(parts []*ir.Term) code {
	switch half := len(parts) / 2; len(parts) {
	case 0:
		return atom(expr.String, `""`)
	case 1:
		return w.convert(w.code(parts[0]), expr.String)
	default:
		return concatenation(w.joined(parts[:half]), w.joined(parts[half:]))
	}
}

func (w *stepLowerer) selection(t *ir.Term, arm func(*ir.Term) code) code {
	defer w.hoistRolls()()
	rule, a, b := w.condition(t.Args[0]), arm(t.Args[1]), arm(t.Args[2])
	if !a.isNumber() || !b.isNumber() {
		w.expect(b, a.typ)
	}
	return atom(wider(a, b), "select(%s, %s, %s)", rule.text, a.text, b.text)
}

func (w *stepLowerer) convert(c code, to expr.Type) code {
	switch {
	case c.typ == to || c.isNumber() && to == expr.Float || w.cause != "":
		return c
	case c.isNumber() && to == expr.Bool:
		return w.compare(ir.Unequal, c, atom(expr.Int, "0"))
	case c.typ == expr.String && to == expr.Bool && w.Truthy:
		return w.compare(ir.Unequal, c, atom(expr.String, `""`))
	case c.typ == expr.Bool && to == expr.Float:
		return atom(expr.Int, "select(%s, 1, 0)", c.text)
	case c.typ == expr.Bool && to == expr.String && w.Floats:
		return atom(to, `select(%s, "True", "False")`, c.text)
	case c.typ == expr.Bool && to == expr.String:
		return atom(to, `select(%s, "true", "false")`, c.text)
	}
	return w.fail("%s is %s, and no expression can make %s of that.", ir.Excerpt(c.text), c.typ.Noun(), to.Noun())
}
