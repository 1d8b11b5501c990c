package lower

// This file lowers calls: built-in formulas, rolls, and questions to the game.

import (
	"cmp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// hoistRolls makes rolls come ahead of the step, for a part that is read more than once.
func (w *stepLowerer) hoistRolls() (release func()) {
	before := w.mayRoll
	w.mayRoll = false
	return func() { w.mayRoll = before }
}

// formula fills in a call. One that makes a whole number of one that is whole is left out.
func (w *stepLowerer) formula(gives expr.Type, formula string, terms []*ir.Term) code {
	if strings.Count(formula, "$") > len(terms) {
		defer w.hoistRolls()()
	}
	args, widest := make([]code, len(terms)), code{typ: expr.Int}
	for i, t := range terms {
		args[i] = w.expect(w.code(t), expr.Float)
		widest.typ = wider(widest, args[i])
	}
	if gives == expr.Int && len(args) == 1 && widest.typ == expr.Int {
		return args[0]
	}
	return atom(cmp.Or(gives, widest.typ), "%s", substitute(formula, args))
}

// substitute puts the arguments in place of $1, $2 and so on, in brackets unless one is all of a function's argument.
func substitute(formula string, args []code) string {
	text, rest, found := strings.Cut(formula, "$")
	for found {
		arg, level := args[rest[0]-'1'], levelAtom
		var after string
		after, rest, found = strings.Cut(rest[1:], "$")
		opens := strings.HasSuffix(text, "(") || strings.HasSuffix(text, ", ")
		if opens && strings.IndexAny(after, ",)") == 0 {
			level = levelOr
		}
		text += arg.operand(level) + after
	}
	return text
}

func (w *stepLowerer) roll(t *ir.Term) code {
	low, high := w.formula(expr.Int, "floor($1)", t.Args[:1]), w.formula(expr.Int, "floor($1)", t.Args[1:])
	roll := atom(expr.Int, "random(%s, %s)", low.text, high.text)
	if w.mayRoll || w.cause != "" {
		return roll
	}
	w.CountText(w.step.At, roll.text)
	w.hoisted[t] = atom(expr.Int, "%s", w.temporary("roll", expr.Int))
	w.prelude = append(w.prelude, w.newStep(content.VerbSet, w.hoisted[t].text+" = "+roll.text))
	return w.hoisted[t]
}

// answerType guesses, and says so, where no use of a function shows its type.
func (w *stepLowerer) answerType(t *ir.Term) expr.Type {
	answer := w.answers[t.Text].root()
	if answer.typ == expr.Invalid {
		answer.typ = expr.String
		if len(t.Args) > 0 && w.typeOf(t.Args[0]) == expr.Float {
			answer.typ = expr.Float
		}
		w.Warn(w.step.At, ir.Changed,
			"Nothing shows what %s() gives, so it is taken to be %s. "+
				"If it is not, change the variable that takes its answer.", t.Text, answer.typ.Noun())
	}
	return answer.typ
}

func (w *stepLowerer) ask(t *ir.Term, into string) string {
	defer w.hoistRolls()()
	with := w.with(t.Args)
	if w.cause == "" {
		step := w.newStep(content.VerbAsk, t.Text)
		step.With, step.Into = with, into
		w.prelude = append(w.prelude, step)
	}
	return into
}
