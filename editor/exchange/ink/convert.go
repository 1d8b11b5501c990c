package ink

// This file converts settled steps into Plotloom's.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func (w *writer) convert(steps []*step) (converted []*ir.Step) {
	for _, s := range steps {
		w.comments = slices.Concat(w.comments, s.comments, w.lostAt[s.at])
		delete(w.lostAt, s.at)
		if s.op == opRead || s.isDropped && !s.isTracked || s.state == 0 && s.isImplied() {
			continue
		}
		comments := w.comments
		w.comments = nil
		all := w.convertStep(s)
		if s.op != opOption {
			all = append(all, w.track(s)...)
		}
		for _, one := range all {
			one.At, one.Comments, comments = s.at, append(comments, one.Comments...), nil
			converted = appendJoined(converted, one)
		}
		w.comments = append(comments, w.comments...)
	}
	return converted
}

// isImplied reports whether a step that never runs can be left out, as nobody wrote it or it says nothing.
func (s *step) isImplied() bool {
	return s.op == opNewline || s.op == opStop || s.op == opDone && !s.sequence.isFunction()
}

func (w *writer) convertStep(s *step) []*ir.Step {
	one := &ir.Step{Term: ir.Code(s.code), When: ir.Code(s.when), Once: s.once, Tags: s.tags, With: withOf(s)}
	switch s.op {
	case opText, opNewline, opGlue:
		return w.convertPart(s, one)
	case opSet:
		one.Verb = content.VerbSet
		if s.slot.variable != nil && s.slot.variable.isKey {
			one.Verb, one.Term = content.VerbGrant, ir.Code(s.slot.name)
		}
	case opIf:
		return w.convertIf(s, one)
	case opVary:
		return w.convertVary(s, one)
	case opMenu:
		one.Verb, one.Body = content.VerbChoose, w.convertEntries(s)
	case opOption:
		one.Verb, one.Term = content.VerbOption, ir.Code(strings.TrimSpace(s.code))
		one.Body = slices.Concat(w.track(s), w.convert(s.body))
	case opOtherwise:
		one.Verb, one.Term, one.Tags, one.Body = content.VerbOtherwise, nil, nil, w.convert(s.body)
	case opOffer:
		one.Verb, one.Term, one.StaysAway = content.VerbOffer, targetOf(s), true
	case opJump:
		one.Verb, one.Term = content.VerbJump, targetOf(s)
		if s.modes&^atTop == 0 && !s.sequence.isFunction() {
			one.Verb = content.VerbGoto
		}
	case opThread, opTunnel, opCall:
		one.Verb, one.Term, one.Into, one.Capture = content.VerbCall, targetOf(s), s.slot.name, s.capture.name
		return w.aroundCall(s, one)
	case opDo:
		one.Verb = content.VerbDo
	case opAsk:
		one.Verb, one.Into = content.VerbAsk, s.slot.name
	case opReturn, opStop:
		one.Verb = content.VerbReturn
	case opDone, opEnd:
		one.Verb, one.Term = content.VerbGoto, ir.Code("END")
		if s.op == opDone && s.modes&gathering != 0 {
			one.Verb, one.Term = content.VerbReturn, nil
		}
	case opNone, opRead, opShow:
		return nil
	}
	return []*ir.Step{one}
}

func targetOf(s *step) *ir.Term {
	if s.code != "" {
		return ir.Code(s.code)
	}
	return ir.Code(s.to[0].name)
}

func withOf(s *step) edit.Value {
	var fields []edit.Field
	for _, arg := range s.with {
		value := edit.Text("{" + arg.value.code + "}")
		switch t := arg.value; {
		case t.isLiteral() && t.kind == text:
			value = edit.Of(expr.StringValue(ir.EscapeBraces(t.literal.String())))
		case t.isLiteral() && t.kind.isNumber():
			value = edit.Of(t.literal)
		}
		fields = append(fields, edit.Field{Name: arg.slot.name, Value: value})
	}
	if fields == nil {
		return edit.Value{}
	}
	return edit.Map(fields...)
}

// asFirstValue gives a constant as the value of a slot of some kind.
func (t term) asFirstValue(k kind) expr.Value {
	switch {
	case k == decimal:
		return expr.FloatValue(t.literal.Float())
	case k == items && !t.isLiteral():
		var all []*item
		for _, l := range t.lists {
			all = append(all, l.items...)
		}
		return listOf(all...).literal
	}
	return t.literal
}

// convertIf gives a lone step a “when”, and leaves out a conditional that does nothing.
func (w *writer) convertIf(s *step, one *ir.Step) []*ir.Step {
	one.Verb, one.Body, one.Else = content.VerbIf, w.convert(s.body), w.convert(s.other)
	switch {
	case len(one.Body)+len(one.Else) == 0:
		return nil
	case len(one.Else) == 0 && len(one.Body) == 1 && takesWhen(one.Body[0]) && !strings.Contains(s.code, "random("):
		one.Body[0].When = one.Term
		return one.Body
	}
	return []*ir.Step{one}
}

func takesWhen(s *ir.Step) bool { return s.When == nil && s.Verb != content.VerbIf }

// convertVary keeps an “if: true” around an arm that is not just one step.
func (w *writer) convertVary(s *step, one *ir.Step) []*ir.Step {
	one.Verb, one.Order = content.VerbVary, s.order
	isFirstTime := s.order == content.OrderSequence && len(s.body) == 2
	for _, arm := range s.body {
		block := &ir.Step{At: arm.at, Verb: content.VerbIf, Term: ir.Code(arm.code), Body: w.convert(arm.body)}
		if len(block.Body) == 1 && block.Body[0].When == nil && !block.Body[0].Once &&
			(!arm.once || takesWhen(block.Body[0]) && block.Body[0].Verb != content.VerbVary) {
			block = block.Body[0]
		}
		block.Once, one.Body = arm.once, append(one.Body, block)
	}
	if first := one.Body[0]; isFirstTime && first.Verb == content.VerbSay && one.Body[1].Verb == content.VerbIf &&
		len(one.Body[1].Body)+len(one.Body[1].Else) == 0 {
		first.Once = true
		return one.Body[:1]
	}
	return []*ir.Step{one}
}

// convertEntries offers a sequence of its own for a newline or a space that must come between two threads.
func (w *writer) convertEntries(menu *step) (entries []*ir.Step) {
	for _, entry := range menu.body {
		when := ""
		if entry.isSpace {
			when, entry.when = entry.when, ""
		}
		converted := w.convert([]*step{entry})
		if entry.op != opNewline && !entry.isSpace || len(converted) == 0 {
			entries = append(entries, converted...)
			continue
		}
		file := w.fileOf[entry.at.File]
		name := w.newLabel(menu.sequence.name+" between threads", entry.at, menu.sequence.flow).path
		file.Sequences = append(file.Sequences, &ir.Sequence{At: entry.at, Name: name, Body: converted})
		offer := &ir.Step{At: entry.at, Verb: content.VerbOffer, Term: ir.Code(name), When: ir.Code(when)}
		entries = append(entries, offer)
	}
	return entries
}

func blankPart(join content.Join) *ir.Step { return &ir.Step{Verb: content.VerbSay, Join: join} }

// join gives how a text, a newline or glue joins its neighbours.
func (s *step) join() (join content.Join) {
	if s.joinsBefore || s.op != opText {
		join |= content.JoinBefore
	}
	if s.joinsAfter || s.op == opGlue {
		join |= content.JoinAfter
	}
	return join
}

func (w *writer) aroundCall(s *step, call *ir.Step) []*ir.Step {
	steps := []*ir.Step{call}
	if s.to[0].isTracked {
		steps = w.trackCall(s, call)
	}
	if s.joinsBefore {
		steps = slices.Insert(steps, 0, blankPart(content.JoinAfter))
	}
	if s.joinsAfter {
		glue := blankPart(content.JoinBoth)
		if s.isGuarded {
			glue.When = ir.Code(w.lineStateIs("==", "open"))
		}
		steps = append(steps, glue)
	}
	return steps
}

func (w *writer) convertPart(s *step, one *ir.Step) []*ir.Step {
	switch {
	case s.isDropped:
		return nil
	case s.op == opText:
		name, words := s.speaker()
		if w.isSpeaker(name) {
			one.Name = w.speakers.ID(name, w.project.Files[0])
		} else {
			words = s.trimmed()
		}
		one.Verb, one.Term, one.Join = content.VerbSay, ir.Code(words), s.join()
	default:
		one = blankPart(s.join())
	}
	if s.isGuarded && s.isSpace {
		one.When = ir.Code(strings.TrimPrefix("("+s.when+") and ", "() and ") + w.lineStateIs("!=", "closed"))
	} else if s.isGuarded {
		one.When = ir.Code(w.lineStateIs("==", "open"))
	}
	return []*ir.Step{one}
}

func (s *step) startsLine() bool {
	return s.state&^(fresh|closed|called) == 0 && (s.state&called == 0 || !s.sequence.midLine)
}

// trimmed gives a text without the spaces at the ends of its line.
func (s *step) trimmed() string {
	words, after := s.code, s.outlookAfter()
	if s.startsLine() {
		words = strings.TrimLeft(words, " ")
	}
	if after&(textInLine|glueAhead) == 0 && (after&returnAhead == 0 || !s.sequence.midLine) {
		words = strings.TrimRight(words, " ")
	}
	return words
}

// isSpeaker tells “Ada: Hello.” from “Remember: it bites.”. A name starts several lines, or else is one word with
// a capital in a story that names its speakers so.
func (w *writer) isSpeaker(name string) bool {
	const manyLines, oneLineIn = 5, 10
	words := strings.Fields(name)
	startsSmall := func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(first)
	}
	if name == "" || w.sayCounts[name] >= manyLines {
		return name != ""
	}
	namesSpeakers := w.sayCounts[""] < oneLineIn*(w.lines-w.sayCounts[""])
	return namesSpeakers && (w.sayCounts[name] > 1 || len(words) == 1) && !slices.ContainsFunc(words, startsSmall)
}

// speaker splits a line such as “Ada: Hello.”, or gives no name.
func (s *step) speaker() (name, words string) {
	const maxWords, maxBytes = 3, 40
	if !s.isSolid() || !s.startsLine() || s.sequence.isCaptured {
		return "", ""
	}
	name, words, _ = strings.Cut(s.trimmed(), ": ")
	isOdd := func(r rune) bool { return !expr.IsNameRune(r) && !strings.ContainsRune(" -'’.", r) }
	first, _ := utf8.DecodeRuneInString(name)
	bare := strings.TrimSpace(words)
	mayBeBlank := bare == "" || strings.HasPrefix(bare, "{") && strings.HasSuffix(bare, "}")
	if mayBeBlank || len(name) > maxBytes || strings.Count(name, " ") >= maxWords || strings.HasSuffix(name, " ") ||
		strings.ContainsFunc(name, isOdd) || !unicode.IsLetter(first) || name != expr.Normalize(name) {
		return "", ""
	}
	return name, words
}

// appendJoined makes one step of two parts that always follow each other in a line.
func appendJoined(steps []*ir.Step, next *ir.Step) []*ir.Step {
	isPart := func(s *ir.Step) bool { return s.Verb == content.VerbSay && s.When == nil && !s.Once }
	if len(steps) == 0 || !isPart(next) || next.Name != "" {
		return append(steps, next)
	}
	last := steps[len(steps)-1]
	if !isPart(last) || !last.Join.After() && !next.Join.Before() {
		return append(steps, next)
	}
	words := next.Term.Code()
	if strings.HasSuffix(last.Term.Code(), " ") {
		words = strings.TrimLeft(words, " ")
	}
	last.Term, last.Join = ir.Code(last.Term.Code()+words), last.Join&content.JoinBefore|next.Join&content.JoinAfter
	last.Tags, last.Comments = slices.Concat(last.Tags, next.Tags), append(last.Comments, next.Comments...)
	if strings.TrimSpace(last.Term.Code()) == "" && len(last.Tags) == 0 && last.Join == content.JoinNone {
		last.Join = content.JoinAfter // so that it is not shown as an empty line
	}
	return steps
}
