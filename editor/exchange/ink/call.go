package ink

// This file emits calls of the story's functions and of the game's, and the returns from them.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/internal/content"
)

// usage says what becomes of a call's result.
type usage uint8

const (
	forEffect usage = iota
	forValue
	forTest
	forText // printed in the midst of a line
	forEnd  // printed at the end of a line, where scripts also put calls that print nothing
)

// function gives the story's function that an expression calls, or nil.
func (e *emitter) function(x *parser.Expr) *flow {
	if x.Op != parser.Call || e.externals[x.Text] != nil {
		return nil
	}
	if to := e.findLabel(e.flow, x.Text); to != nil && to.isFlow() && to.flow.IsFunction {
		return to.flow
	}
	return nil
}

func anyPart(x *parser.Expr, test func(*parser.Expr) bool) (found bool) {
	x.Walk(func(parser.Node) {}, func(part *parser.Expr) { found = found || test(part) })
	return found
}

// hasEffects reports whether working out an expression may change what other expressions give.
func (e *emitter) hasEffects(x *parser.Expr) bool {
	return anyPart(x, func(part *parser.Expr) bool { return e.function(part) != nil && e.function(part).hasEffects })
}

func (e *emitter) mayPrint(x *parser.Expr) bool {
	return anyPart(x, func(part *parser.Expr) bool { return e.function(part) != nil && e.function(part).prints })
}

// needsSteps reports whether an expression cannot simply be written as one of Plotloom's.
func (e *emitter) needsSteps(x *parser.Expr) bool {
	return anyPart(x, func(part *parser.Expr) bool {
		isRoll := part.Op == parser.Call && (part.Text == "RANDOM" || part.Text == "LIST_RANDOM")
		isExternal := part.Op == parser.Call && e.externals[part.Text] != nil
		return isRoll || isExternal || e.function(part) != nil || !e.arePlain(part.Parts)
	})
}

func (e *emitter) call(x *parser.Expr, use usage) value {
	if external := e.externals[x.Text]; external != nil {
		return e.callGame(external, x.Args, use)
	}
	if f := e.function(x); f != nil {
		return e.callFunction(f, x.Args, use, slot{})
	}
	return e.builtIn(x)
}

// callFunction stores what the function prints in capture, if that is a slot.
func (e *emitter) callFunction(f *flow, args []*parser.Expr, use usage, capture slot) (result value) {
	with, bound := e.bind(f.label, args)
	call := &step{op: opCall, to: []*sequence{e.arrive(f.label)}, with: with, capture: capture}
	if f.hasEffects {
		e.learnOfFunction(&e.flow.hasEffects)
	}
	if f.acts {
		e.learnOfFunction(&e.flow.acts)
	}
	if call.prints() {
		e.notePrinting()
	}
	returned := f.returned()
	if returned != nil && (returned == f.result && use != forEffect || bound[returned] != nil) {
		call.slot = e.newSlot(f.Name+"_result", returned.storedKinds()[0])
		result = e.loadWith(returned, func(slot) term { return call.slot.term() })
	}
	e.add(call)
	e.copyBack(f, bound, result)
	switch {
	case use == forEffect:
		return nil
	case returned == f.result:
		return result
	case f.hasResult():
		return e.frozen(e.load(f.result), f.Name+"_result")
	}
	return e.loadWith(f.result, nil) // nothing, once that is known
}

func (f *flow) hasResult() bool {
	return slices.ContainsFunc(f.result.storedKinds(), func(k kind) bool { return k != nothing })
}

// returned gives the variable whose value the function's sequence returns: its result or, with none, its first “ref”.
// Any other is handed back in a helper.
func (f *flow) returned() *variable {
	first := f.result
	if i := slices.IndexFunc(f.params, (*variable).isCopiedBack); i >= 0 && !f.hasResult() {
		first = f.params[i]
	}
	if !f.IsFunction || !first.isSimple() {
		return nil
	}
	return first
}

// bind works out the arguments of a call or a divert.
func (e *emitter) bind(to *label, args []*parser.Expr) (with []argument, bound map[*variable]*variable) {
	params := to.params()
	if len(args) != len(params) {
		if !e.project.Refused {
			e.refuse(e.at, content.Syntax, "The number of arguments is %d, but “%s” takes %d.",
				len(args), to.path, len(params))
		}
		return nil, nil
	}
	var byValue []*parser.Expr
	for i, param := range params {
		if !param.isRef {
			byValue = append(byValue, args[i])
		}
	}
	values, names := e.operands(byValue), map[string]bool{}
	bound = map[*variable]*variable{}
	for i, param := range params {
		var parts []argument
		if param.isRef {
			parts, bound[param] = e.bindReference(param, args[i])
			if names[args[i].Text] {
				e.lose(e.at, "One variable is passed to two “ref” parameters, which here change separate copies of it.")
			}
			names[args[i].Text] = true
		} else {
			parts, values = e.parts(param, values[0]), values[1:]
		}
		with = append(with, parts...)
	}
	return with, bound
}

// copyBack stores the last values of a flow's “ref” parameters. result is the value of the one that it returns.
func (e *emitter) copyBack(f *flow, bound map[*variable]*variable, result value) {
	for _, param := range f.params {
		switch {
		case bound[param] == nil || !param.isCopiedBack():
		case param == f.returned():
			e.store(bound[param], result, false)
		default:
			e.store(bound[param], e.load(param.carrier()), false)
		}
	}
}

// handBack leaves the values of “ref” parameters for the caller, but for the one that is returned.
func (e *emitter) handBack(returned *variable) {
	for _, param := range e.flow.params {
		if param.isCopiedBack() && param != returned {
			e.store(param.carrier(), e.load(param), true)
		}
	}
}

func (e *emitter) emitReturn(n *parser.Return) {
	switch {
	case !e.flow.IsFunction:
		e.refuse(n.At, content.Syntax, "Only a function can return. A tunnel ends with “->->”.")
	case n.Value == nil:
		e.leave(just(term{}))
	default:
		e.leave(e.operand(n.Value))
	}
}

func (e *emitter) leave(result value) {
	f, back := e.flow, &step{op: opReturn}
	result = e.asStored(f.result, result)
	returned := f.returned()
	e.handBack(returned)
	switch {
	case returned == f.result:
	case f.hasResult():
		e.store(f.result, result, true)
	case returned != nil:
		result = e.asStored(returned, e.load(returned))
	}
	if returned != nil {
		k := returned.storedKinds()[0]
		back.code = result.as(k, only(k)).code
	}
	e.add(back)
}

// callGame makes an action of an external whose result is not needed, and a question of any other.
func (e *emitter) callGame(external *parser.Declaration, args []*parser.Expr, use usage) value {
	e.learnOfFunction(&e.flow.acts)
	s := &step{op: opDo, code: external.Name}
	if len(args) != len(external.Params) {
		e.refuse(e.at, content.Syntax, "The number of arguments is %d, but “%s” takes %d.",
			len(args), external.Name, len(external.Params))
		return nil
	}
	for i, v := range e.operands(args) {
		if len(v) != 1 {
			v = v.each(term.asText)
		}
		for _, c := range v {
			s.with = append(s.with, argument{slot{name: external.Params[i].Name}, c.term})
		}
	}
	result, k := term{}, e.answerKind(external, use)
	message := "“" + external.Name + "” is an action, which the game is handed as a “do”."
	if k != nothing {
		s.op, s.slot = opAsk, e.newSlot(external.Name+"_result", k)
		result = s.slot.term()
		result.mayBeBlank = k == text
		message = "“" + external.Name + "” is a question, which the game must answer with a " + k.String() + "."
	}
	e.warn(e.at, message)
	e.add(s)
	return just(result)
}

// answerKind goes by the function that stands in for an external in Inky, and else by how the result is used.
func (e *emitter) answerKind(external *parser.Declaration, use usage) (k kind) {
	if fallback := e.flows[0].children[external.Name]; fallback != nil {
		parser.Walk(fallback.Body, func(node parser.Node) {
			back, isReturn := node.(*parser.Return)
			if isReturn && back.Value != nil && (back.Value.Op != parser.String || len(back.Value.Parts) > 0) {
				k = max(k, literalKind(back.Value))
			} else if isA[*parser.Text](node) {
				k = text
			}
		}, func(*parser.Expr) {})
	}
	switch {
	case use == forEffect, use == forEnd && k != text:
		learnAll(e, &e.actions, []string{external.Name})
		return nothing
	case use == forText && k != text && slices.Contains(e.actions, external.Name):
		return nothing
	case k != nothing:
		return k
	case use == forTest:
		return boolean
	case use == forText:
		return text
	}
	return integer
}
