package logic

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/draft"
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
func (w *work) typeOf(t *Term) expr.Type {
	switch t.Op {
	case Variable:
		return known(w.variables[t.Text].final).typ
	case Ask:
		return w.answers[t.Text].root().typ
	case Add:
		if w.typeOf(t.Args[1]) == expr.String {
			return expr.String
		}
		return w.typeOf(t.Args[0])
	case Select:
		return w.typeOf(t.Args[1])
	}
	return w.infer(&Term{Op: t.Op, Type: t.Type, Args: make([]*Term, len(t.Args))}, w.statement.At).root().typ
}

// pieces appends the parts that a text is joined from.
func (w *work) pieces(found []*Term, t *Term) []*Term {
	if t.Doubt != "" || t.Op != Join && (t.Op != Add && t.Op != Convert || w.typeOf(t) != expr.String) {
		return append(found, t)
	}
	for _, arg := range t.Args {
		found = w.pieces(found, arg)
	}
	return found
}

// isWords reports whether a text needs no number turned into words, which only a line can do.
func (w *work) isWords(t *Term) bool {
	return !slices.ContainsFunc(w.pieces(nil, t), func(piece *Term) bool {
		if piece.Op == Select {
			return !w.isWords(piece.Args[1]) || !w.isWords(piece.Args[2])
		}
		return w.typeOf(piece) != expr.String
	})
}

// wordings spells a text. It has several if a rule decides whether a number is in it.
func (w *work) wordings(t *Term) []wording {
	all := []wording{{}}
	for _, piece := range w.pieces(nil, t) {
		ends := w.endings(piece)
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
				longer = append(longer, wording{both(start.when, end.when), append(start.text, end.text...)})
			}
		}
		all = longer
	}
	return all
}

func both(a, b code) code {
	switch {
	case a.text == "":
		return b
	case b.text == "":
		return a
	}
	return logical(And, a, b)
}

func (w *work) endings(piece *Term) []wording {
	if piece.Op == Text && piece.Doubt == "" {
		return []wording{{text: []byte(draft.Literal(piece.Text))}}
	}
	if piece.Op != Select || w.isWords(piece) || w.typeOf(piece.Args[1]) == expr.Float && w.typeOf(piece.Args[2]) == expr.Float {
		if w.typeOf(piece) == expr.List {
			w.lose("A list is shown sorted here, and with no item twice.")
		}
		return []wording{{text: []byte(w.try(func() string { return "{" + w.code(piece).text + "}" }))}}
	}
	var holds, fails code
	if w.try(func() string {
		holds, fails = w.condition(piece.Args[0]), w.condition(Opposite(piece.Args[0]))
		return holds.text
	}) == "" {
		return w.wordings(piece.Args[2])
	}
	var ends []wording
	for arm, rule := range []code{holds, fails} {
		for _, end := range w.wordings(piece.Args[1+arm]) {
			ends = append(ends, wording{both(rule, end.when), end.text})
		}
	}
	return ends
}

// arguments gives the “with” of an action or a question.
func (w *work) arguments(args []*Term) edit.Value {
	if len(args) == 0 {
		return edit.Value{}
	}
	values := make([]edit.Value, len(args))
	for i, arg := range args {
		if value, constant := arg.Constant(); constant && arg.Op != Text {
			values[i] = edit.Of(value)
			continue
		}
		var text []byte
		for _, piece := range w.pieces(nil, arg) {
			if piece.Op == Text {
				text = append(text, draft.Literal(piece.Text)...)
			} else {
				text = append(text, "{"+w.code(piece).text+"}"...)
			}
		}
		values[i] = edit.Text(string(text))
		w.Spend(w.statement.At, 1+len(text)/bytesOfCodeInAPart)
	}
	return edit.Map(edit.Field{Name: "args", Value: edit.List(values...)})
}
