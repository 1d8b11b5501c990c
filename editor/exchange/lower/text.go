package lower

// This file lowers the text of lines and options, and the arguments of actions.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

// maxWordings is the most steps that one line may become.
const maxWordings = 16

// wording is a line as it reads while a rule holds. The zero rule always holds.
type wording struct {
	when code
	text []byte
}

// typeOf gives a term's type, with Float for any number.
func (w *stepLowerer) typeOf(t *ir.Term) expr.Type {
	switch t.Op {
	case ir.Var:
		return known(w.variables[t.Text].final).typ
	case ir.Ask:
		return w.answers[t.Text].root().typ
	case ir.Add:
		if w.typeOf(t.Args[1]) == expr.String {
			return expr.String
		}
		return w.typeOf(t.Args[0])
	case ir.Select:
		return w.typeOf(t.Args[1])
	}
	return w.infer(&ir.Term{Op: t.Op, Type: t.Type, Args: make([]*ir.Term, len(t.Args))}, w.step.At).root().typ
}

// pieces appends the parts that a text is joined from.
func (w *stepLowerer) pieces(found []*ir.Term, t *ir.Term) []*ir.Term {
	if t.Caveat != "" || t.Op != ir.Join && (t.Op != ir.Add && t.Op != ir.Convert || w.typeOf(t) != expr.String) {
		return append(found, t)
	}
	for _, arg := range t.Args {
		found = w.pieces(found, arg)
	}
	return found
}

// isString reports whether a text needs no number turned into words, which only a line can do.
func (w *stepLowerer) isString(t *ir.Term) bool {
	return !slices.ContainsFunc(w.pieces(nil, t), func(piece *ir.Term) bool {
		if piece.Op == ir.Select {
			return !w.isString(piece.Args[1]) || !w.isString(piece.Args[2])
		}
		return w.typeOf(piece) != expr.String
	})
}

// wordings lowers a text. It has several if a rule decides whether a number is in it.
func (w *stepLowerer) wordings(t *ir.Term) []wording {
	all := []wording{{}}
	for _, piece := range w.pieces(nil, t) {
		ends := w.wordingsOfPiece(piece)
		if len(all)*len(ends) > maxWordings {
			w.lose("This line can be worded in too many ways.")
			ends = []wording{{text: ends[len(ends)-1].text}}
		}
		var longer []wording
		for _, start := range all {
			for _, end := range ends {
				if len(ends) > 1 {
					start.text = slices.Clip(start.text)
				}
				longer = append(longer, wording{conjoin(start.when, end.when), append(start.text, end.text...)})
			}
		}
		all = longer
	}
	return all
}

func conjoin(a, b code) code {
	switch {
	case a.text == "":
		return b
	case b.text == "":
		return a
	}
	return logical(ir.And, a, b)
}

func (w *stepLowerer) wordingsOfPiece(piece *ir.Term) []wording {
	if piece.Op == ir.Text && piece.Caveat == "" {
		w.CountText(w.step.At, piece.Text)
		return []wording{{text: []byte(ir.EscapeBraces(piece.Text))}}
	}
	if piece.Op != ir.Select || w.isString(piece) ||
		w.typeOf(piece.Args[1]) == expr.Float && w.typeOf(piece.Args[2]) == expr.Float {
		if w.typeOf(piece) == expr.List {
			w.lose("A list is shown sorted here, and with no item twice.")
		}
		return []wording{{text: []byte(w.try(func() string { return "{" + w.code(piece).text + "}" }))}}
	}
	var holds, fails code
	if w.try(func() string {
		holds, fails = w.condition(piece.Args[0]), w.condition(ir.Invert(piece.Args[0]))
		return holds.text
	}) == "" {
		return w.wordings(piece.Args[2])
	}
	var ends []wording
	for arm, rule := range []code{holds, fails} {
		for _, end := range w.wordings(piece.Args[1+arm]) {
			ends = append(ends, wording{conjoin(rule, end.when), end.text})
		}
	}
	return ends
}

// with gives the “with” of an action or a question.
func (w *stepLowerer) with(args []*ir.Term) edit.Value {
	if len(args) == 0 {
		return edit.Value{}
	}
	values := make([]edit.Value, len(args))
	for i, arg := range args {
		if value, constant := arg.Constant(); constant && arg.Op != ir.Text {
			values[i] = edit.Of(value)
			continue
		}
		var text []byte
		for _, piece := range w.pieces(nil, arg) {
			if piece.Op == ir.Text {
				w.CountText(w.step.At, piece.Text)
				text = append(text, ir.EscapeBraces(piece.Text)...)
			} else {
				text = append(text, "{"+w.code(piece).text+"}"...)
			}
		}
		values[i] = edit.Text(string(text))
	}
	return edit.Map(edit.Field{Name: "args", Value: edit.List(values...)})
}
