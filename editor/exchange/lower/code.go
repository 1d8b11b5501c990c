package lower

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// longestCode stops formulas that repeat their arguments from growing without end.
const longestCode = 50_000

// code is an expression of the format's.
type code struct {
	text  string
	typ   expr.Type
	level int
	// opposite is a comparison that holds when this one does not.
	opposite string
}

// The levels of the format's operators, from the loosest.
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

// at gives the text for a place that needs this level or a tighter one.
func (c code) at(level int) string {
	if c.level < level {
		return "(" + c.text + ")"
	}
	return c.text
}

func (c code) isNumber() bool { return c.typ == expr.Int || c.typ == expr.Float }

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quote(text string) string { return `"` + escapes.Replace(text) + `"` }

// work is the translation of one statement.
type work struct {
	*compiler
	statement *ir.Step
	// before are the rolls and the questions that must come ahead of it.
	before      []*ir.Step
	early       map[*ir.Term]code
	scratchUsed map[scratchKey]int
	// mayRoll says that random() may stand in the expression itself.
	mayRoll bool
	// depth is that of the term in hand, and counted how many bytes of its expression have been counted.
	depth, counted int
	cause          string // why the expression in hand is lost
	notes          []string
}

func (c *compiler) work(s *ir.Step) *work {
	return &work{compiler: c, statement: s, early: map[*ir.Term]code{}, scratchUsed: map[scratchKey]int{}}
}

// newStep makes a step at the place of the one that is being lowered.
func (w *work) newStep(verb content.Verb, code string) *ir.Step {
	w.CountStep(w.statement.At)
	return &ir.Step{At: w.statement.At, Verb: verb, Term: ir.Code(code)}
}

func (w *work) fail(format string, args ...any) code {
	w.cause = cmp.Or(w.cause, fmt.Sprintf(format, args...))
	return code{}
}

func (w *work) lose(cause string) {
	if note := w.Lose(w.statement.At, w.statement.Source, cause); len(w.notes) == 0 || w.notes[len(w.notes)-1] != note {
		w.notes = append(w.notes, note)
	}
}

// try gives what spell does or, after listing the loss, "".
func (w *work) try(spell func() string) string {
	text := spell()
	if w.cause != "" {
		w.lose(w.cause)
		text, w.cause = "", ""
	}
	return text
}

// rule gives "" for a term that is nil, or is lost.
func (w *work) rule(t *ir.Term) string {
	if t == nil {
		return ""
	}
	return w.try(func() string { return w.condition(t).text })
}

// condition spells a term whose truth is all that counts.
func (w *work) condition(t *ir.Term) code {
	if t.Op == ir.And || t.Op == ir.Or {
		return logical(t.Op, w.condition(t.Args[0]), w.condition(t.Args[1]))
	}
	value := w.code(t)
	if w.Truthy {
		value = w.convert(value, expr.Bool)
	}
	return w.need(value, expr.Bool)
}

func logical(op ir.Op, a, b code) code {
	level := levelAnd
	if op == ir.Or {
		level = levelOr
	}
	return code{text: a.at(level) + " " + string(op) + " " + b.at(level), typ: expr.Bool, level: level}
}

func negation(rule code) code {
	if rule.opposite != "" {
		return code{rule.opposite, expr.Bool, levelCompare, rule.text}
	}
	return code{text: "not " + rule.at(levelAtom), typ: expr.Bool, level: levelNot}
}

func (w *work) need(c code, typ expr.Type) code {
	if _, fits := expr.Zero(c.typ).As(typ); !fits && w.cause == "" {
		noun := typ.Noun()
		if typ == expr.Float {
			noun = "a number"
		}
		return w.fail("%s is %s, where %s is needed, and a variable keeps one type here.", ir.Short(c.text), c.typ.Noun(), noun)
	}
	return c
}

func (w *work) code(t *ir.Term) code {
	if done, isEarly := w.early[t]; isEarly || w.cause != "" {
		return done
	}
	if t.Doubt != "" {
		w.lose(t.Doubt)
	}
	if w.depth == 0 {
		w.counted = 0
	}
	w.depth++
	c := w.spell(t)
	w.depth--
	// An expression is counted as it grows, so that one that is lost in the end counts too.
	if len(c.text) > w.counted {
		w.CountText(w.statement.At, c.text[w.counted:])
		w.counted = len(c.text)
	}
	if w.OverLimit() || len(c.text) > longestCode {
		return w.fail("This expression grows past the limit of %d characters.", longestCode)
	}
	return c
}

func (w *work) spell(t *ir.Term) code {
	switch t.Op {
	case ir.Number, ir.Truth:
		if value, ok := t.Constant(); ok {
			return atom(value.Type(), "%s", t.Text)
		}
		return w.fail("This number is too large.")
	case ir.Text:
		return atom(expr.String, "%s", quote(t.Text))
	case ir.Var:
		return atom(w.variables[t.Text].final, "%s", w.variables[t.Text].name)
	case ir.Visits:
		return atom(expr.Int, "visits(%s)", quote(sequenceName(t.Text)))
	case ir.Count:
		return atom(expr.Int, "count(%s)", w.need(w.code(t.Args[0]), expr.List).text)
	case ir.Not:
		return negation(w.condition(t.Args[0]))
	case ir.And, ir.Or:
		return logical(t.Op, w.need(w.code(t.Args[0]), expr.Bool), w.need(w.code(t.Args[1]), expr.Bool))
	case ir.Xor:
		return w.compare(ir.Unequal, w.condition(t.Args[0]), w.condition(t.Args[1]))
	case ir.Equal, ir.Unequal, ir.Less, ir.AtMost, ir.Greater, ir.AtLeast, ir.Has:
		return w.compare(t.Op, w.code(t.Args[0]), w.code(t.Args[1]))
	case ir.Add, ir.Subtract, ir.Multiply, ir.Divide, ir.Remainder:
		return w.arithmetic(t)
	case ir.Negate:
		value := w.need(w.code(t.Args[0]), expr.Float)
		return code{text: "-" + value.at(levelAtom), typ: value.typ, level: levelProduct}
	case ir.Select:
		return w.selection(t, w.code)
	case ir.Join:
		return w.joined(t.Args)
	case ir.Convert:
		return w.convert(w.code(t.Args[0]), t.Type)
	case ir.Formula:
		return w.formula(t.Type, t.Text, t.Args)
	case ir.Dice:
		return w.roll(t)
	case ir.Ask:
		typ := w.answerType(t)
		w.early[t] = atom(typ, "%s", w.ask(t, w.scratchVariable(t.Text+"_answer", typ)))
		return w.early[t]
	case ir.Unknown:
		return w.fail("%s", t.Text)
	case ir.Word, ir.Call, ir.Member, ir.Method:
		return w.fail("“%s” has no counterpart here.", ir.Short(t.Text))
	}
	return w.fail("A value of this form has no counterpart here.")
}

func (w *work) compare(op ir.Op, a, b code) code {
	switch {
	case op == ir.Has:
		a, b = w.need(a, expr.List), w.need(b, expr.String)
	case op != ir.Equal && op != ir.Unequal || a.isNumber():
		a, b = w.need(a, expr.Float), w.need(b, expr.Float)
	case a.typ == expr.List:
		return w.fail("A list has no order here, so two cannot be compared.")
	case a.typ == expr.Bool && (b.text == "true" || b.text == "false"):
		if (b.text == "true") == (op == ir.Equal) {
			return a
		}
		return negation(a)
	default:
		b = w.need(b, a.typ)
	}
	spelt := func(op ir.Op) string {
		if op == "" {
			return ""
		}
		return a.at(levelSum) + " " + string(op) + " " + b.at(levelSum)
	}
	return code{spelt(op), expr.Bool, levelCompare, spelt(op.Opposite())}
}

func wider(a, b code) expr.Type {
	if a.typ == expr.Int {
		return b.typ
	}
	return a.typ
}

func (w *work) arithmetic(t *ir.Term) code {
	a, b := w.code(t.Args[0]), w.code(t.Args[1])
	if t.Op == ir.Add && (a.typ == expr.String || b.typ == expr.String) {
		return concatenation(w.convert(a, expr.String), w.convert(b, expr.String))
	}
	a, b = w.need(a, expr.Float), w.need(b, expr.Float)
	level, typ := levelProduct, wider(a, b)
	switch {
	case t.Op == ir.Add || t.Op == ir.Subtract:
		level = levelSum
	case t.Op == ir.Divide:
		typ = expr.Float
	case t.Op == ir.Remainder && typ == expr.Float:
		return w.fail("“%%” takes whole numbers here, and these may have a fraction.")
	}
	return code{text: a.at(level) + " " + string(t.Op) + " " + b.at(level+1), typ: typ, level: level}
}

func concatenation(a, b code) code {
	return code{text: a.at(levelSum) + " + " + b.at(levelSum), typ: expr.String, level: levelSum}
}

func (w *work) joined(parts []*ir.Term) code {
	switch half := len(parts) / 2; len(parts) {
	case 0:
		return atom(expr.String, `""`)
	case 1:
		return w.convert(w.code(parts[0]), expr.String)
	default:
		return concatenation(w.joined(parts[:half]), w.joined(parts[half:]))
	}
}

func (w *work) selection(t *ir.Term, arm func(*ir.Term) code) code {
	defer w.holdDice()()
	rule, a, b := w.condition(t.Args[0]), arm(t.Args[1]), arm(t.Args[2])
	if !a.isNumber() || !b.isNumber() {
		w.need(b, a.typ)
	}
	return atom(wider(a, b), "select(%s, %s, %s)", rule.text, a.text, b.text)
}

func (w *work) convert(c code, to expr.Type) code {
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
	return w.fail("%s is %s, and no expression can make %s of that.", ir.Short(c.text), c.typ.Noun(), to.Noun())
}
