package ink

// This file emits text, and puts together the pieces that are sure to make one line.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
)

func (e *emitter) notePrinting() {
	if e.flow.IsFunction && !e.sequence.isText {
		e.learn(&e.flow.prints)
	}
}

// printValue prints an expression, which the rest of its block follows.
func (e *emitter) printValue(x *parser.Expr, rest []parser.Node) {
	if x.Op != parser.Call {
		e.print(e.printable(e.operand(x)))
		return
	}
	use := forEnd
	if hasWords(rest) {
		use = forText
	}
	e.print(e.printable(e.once(e.call(x, use))))
}

// hasWords reports whether any text is sure to be printed before the end of the line.
func hasWords(nodes []parser.Node) bool {
	for _, node := range nodes {
		if isA[*parser.Newline](node) {
			break
		}
		if isA[*parser.Text](node) && !isFiller(node) {
			return true
		}
	}
	return false
}

// printable gives a value as one term that can be inserted into a text.
func (e *emitter) printable(v value) term {
	if len(v) == 1 && v[0].kind != nothing && v[0].kind != target && !v[0].isLiteral() {
		v[0].show()
		return v[0].term
	}
	if slices.ContainsFunc(v, func(c valueCase) bool { return c.kind == target }) && len(v) == 1 {
		e.lose(e.at, "A divert target is printed here, which is left out.")
	}
	return v.as(text, term.asText)
}

func (e *emitter) print(t term) {
	s := &step{op: opText, code: template([]term{t}), isConstant: !t.reads}
	switch {
	case s.code == "":
		return
	case t.kind == text && t.isLiteral():
		s.isSpace = t.mayBeBlank
	case t.kind == items || t.kind == text && t.mayBeBlank:
		s.when = t.truth().rule()
	}
	e.addText(s)
}

func (e *emitter) tag(tag *parser.Tag) {
	var name strings.Builder
	for _, part := range tag.Parts {
		text, isText := part.(*parser.Text)
		if !isText {
			e.lose(tag.At, "A tag cannot hold logic or glue in Plotloom, so it stays as it was typed.")
			name.Reset()
			name.WriteString(tag.Source)
			break
		}
		name.WriteString(text.Text)
	}
	if tidy := strings.TrimSpace(collapseSpaces(name.String())); tidy != "" {
		e.addText(&step{op: opText, tags: []string{tidy}, isConstant: true, startsWithTag: true})
	}
}

// addText joins a piece to those before it, where one of them is sure to print something.
func (e *emitter) addText(s *step) {
	e.notePrinting()
	// ink takes spaces off the end of a function, so there they join only what follows them.
	for !s.isSpace || !e.sequence.isFunction() {
		i := e.lastText()
		if i < 0 || !s.isSolid() && !(*e.out)[i].isSolid() {
			break
		}
		s = (*e.out)[i].followedBy(s)
		*e.out = slices.Delete(*e.out, i, i+1)
	}
	e.add(s)
}

func (s *step) followedBy(next *step) *step {
	if strings.HasSuffix(s.code, " ") {
		next.code = strings.TrimPrefix(next.code, " ")
	}
	s.startsWithTag = s.startsWithTag || !s.isSolid() && next.startsWithTag
	s.code, s.when, s.isSpace, s.isConstant = s.code+next.code, "", false, s.isConstant && next.isConstant
	s.tags, s.comments = append(s.tags, next.tags...), append(s.comments, next.comments...)
	return s
}

// lastText gives the index of the last text, if it can be moved below the steps that follow it, and else -1.
func (e *emitter) lastText() int {
	isHarmless := true
	for i, s := range slices.Backward(*e.out) {
		switch {
		case s.op == opText && (isHarmless || s.isConstant):
			return i
		case s.op == opRead || s.op == opDo:
		case s.op == opSet || s.op == opAsk || s.op == opCall && !s.prints():
			isHarmless = isHarmless && s.slot.variable == nil && (s.op != opCall || !s.to[0].flow.hasEffects)
		default:
			return -1
		}
	}
	return -1
}

// newline first moves the line below the calls that it holds, since ink makes those before it gives the line.
func (e *emitter) newline() {
	if i := e.lastText(); i >= 0 {
		line := (*e.out)[i]
		*e.out = append(slices.Delete(*e.out, i, i+1), line)
	}
	e.add(&step{op: opNewline})
}

// maxWordsToChoose is the longest that a conditional's texts may be together, in bytes, to stay inside their line.
const maxWordsToChoose = 80

// printChoiceOfWords keeps a short conditional inside its line, so that a translator gets the whole sentence.
func (e *emitter) printChoiceOfWords(n *parser.If, rest []parser.Node) bool {
	i := e.lastText()
	followsWords := i >= 0 && (*e.out)[i].isSolid() && strings.TrimSpace((*e.out)[i].code) != ""
	if !followsWords && !hasWords(rest) || !e.isPlain(n) {
		return false
	}
	size, hasTagsOrGlue := 0, false
	parser.Walk([]parser.Node{n}, func(node parser.Node) {
		if text, isText := node.(*parser.Text); isText {
			size += len(text.Text)
		}
		hasTagsOrGlue = hasTagsOrGlue || isA[*parser.Tag](node) || isA[*parser.Glue](node)
	}, func(*parser.Expr) {})
	if size > maxWordsToChoose || hasTagsOrGlue {
		return false
	}
	e.print(e.pieces([]parser.Node{n})[0])
	return true
}

// isPlain reports whether a part of a text can be written as an expression, with no steps.
func (e *emitter) isPlain(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.Text, *parser.Glue, *parser.Tag:
		return true
	case *parser.Print:
		return !e.needsSteps(n.Value)
	case *parser.If:
		return n.Subject == nil && !slices.ContainsFunc(n.Branches, func(b parser.Branch) bool {
			return e.needsSteps(b.Test) || !e.arePlain(b.Body)
		})
	}
	return false
}

func (e *emitter) arePlain(nodes []parser.Node) bool {
	return !slices.ContainsFunc(nodes, func(node parser.Node) bool { return !e.isPlain(node) })
}

// pieces works out the text of a string or an option, which is not printed.
func (e *emitter) pieces(nodes []parser.Node) (pieces []term) {
	for _, node := range nodes {
		hasEffects := false
		parser.Walk([]parser.Node{node}, func(parser.Node) {}, func(x *parser.Expr) {
			hasEffects = hasEffects || e.function(x) != nil && e.function(x).hasEffects
		})
		if hasEffects {
			pieces = e.frozenPieces(pieces)
		}
		pieces = append(pieces, e.piecesOf(node)...)
	}
	return pieces
}

func (e *emitter) piecesOf(node parser.Node) []term {
	switch n := node.(type) {
	case *parser.Text:
		return []term{quoted(n.Text)}
	case *parser.Glue, *parser.Tag:
		return nil
	case *parser.If:
		if e.isPlain(n) {
			chosen := quoted("")
			for _, branch := range slices.Backward(n.Branches) {
				test := yes
				if branch.Test != nil {
					test = e.test(branch.Test)
				}
				chosen = selected(test, concatenated(e.pieces(branch.Body)), chosen)
			}
			return []term{chosen}
		}
	case *parser.Print:
		switch f := e.function(n.Value); {
		case hasAlternatives(n):
		case n.Value.Op == parser.Call && !e.mayPrint(n.Value):
			return []term{e.printable(e.once(e.call(n.Value, forText)))}
		case !e.mayPrint(n.Value):
			return []term{e.printable(e.operand(n.Value))}
		case f != nil && !slices.ContainsFunc(n.Value.Args, e.mayPrint):
			said := e.newSlot(f.Name+"_text", text)
			return []term{said.text(), e.printable(e.callFunction(f, n.Value.Args, forText, said))}
		}
	}
	return []term{e.captured(node)}
}

func (s slot) text() term {
	t := s.term()
	t.mayBeBlank = true
	return t
}

// captured runs a node in a sequence of its own, and gives what that says.
func (e *emitter) captured(node parser.Node) term {
	if e.texts[node] == nil {
		e.texts[node] = e.newSequence()
		e.texts[node].isText = true
		comments := e.comments
		e.comments = nil
		e.collect(func() {
			e.begin(e.texts[node])
			e.block([]parser.Node{node}, nil)
		})
		e.comments = comments
	}
	said := e.newSlot("words", text)
	e.add(&step{op: opCall, to: []*sequence{e.texts[node]}, capture: said})
	return said.text()
}

func (e *emitter) frozenPieces(pieces []term) []term {
	for i, piece := range pieces {
		pieces[i] = e.freeze(piece, "words", yes)
	}
	return pieces
}

// concatenated gives the pieces as one string.
func concatenated(pieces []term) term {
	whole := quoted("")
	for _, piece := range pieces {
		piece = piece.asText()
		mayBeBlank := whole.mayBeBlank && piece.mayBeBlank
		switch {
		case whole.isLiteral() && piece.isLiteral():
			whole = quoted(whole.literal.String() + piece.literal.String())
		case whole.code == `""`:
			whole = piece
		case piece.code != `""`:
			whole = infix(text, whole, "+", levelSum, piece)
		}
		whole.mayBeBlank = mayBeBlank
	}
	return whole
}

// template gives the pieces as the text of a line.
func template(pieces []term) string {
	var line strings.Builder
	for _, piece := range pieces {
		if piece.kind == text && piece.isLiteral() {
			line.WriteString(ir.EscapeBraces(collapseSpaces(piece.literal.String())))
		} else {
			line.WriteString("{" + piece.code + "}")
		}
	}
	return line.String()
}

func collapseSpaces(text string) string {
	text = strings.ReplaceAll(text, "\t", " ")
	for strings.Contains(text, "  ") {
		text = strings.ReplaceAll(text, "  ", " ")
	}
	return text
}
