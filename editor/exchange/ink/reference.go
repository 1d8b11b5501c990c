package ink

// This file deals with “ref” parameters. One that only ever stands for the same global is that global. Any other
// is copied in, and copied back at the return. Where that is not enough, since the flow also uses the global by its
// own name or may never return, a second param names the global, and each use goes to that.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/internal/content"
)

// reference is what a variable has to do with “ref”.
type reference struct {
	isRef bool
	// isReferredTo marks a global that is passed by “ref”.
	isReferredTo bool
	// globals are those that it may stand for, and shared those of them for which a copy will not do.
	globals, shared []*variable
	mayBeLocal      bool
	// handedBack carries its last value to the caller, unless the function's result can.
	handedBack *variable
}

// actual gives the variable that stands in for another one, or else that itself.
func (v *variable) actual() *variable {
	switch {
	case v.promoted != nil:
		return v.promoted
	case v.isRef && len(v.globals) == 1 && !v.mayBeLocal:
		return v.globals[0]
	}
	return v
}

func (v *variable) isCopiedBack() bool { return v.isRef && v.isWritten && v.actual() == v }

func (e *emitter) whichSlot(ref *variable) slot { return e.slotOf(ref, "name", text) }

func (e *emitter) standsFor(ref, global *variable) term {
	return compare(e.read(e.whichSlot(ref)), "==", quoted(global.name))
}

func (e *emitter) load(v *variable) value {
	v = v.actual()
	loaded := e.loadOwn(v)
	for _, global := range v.shared {
		loaded = either(e.standsFor(v, global), e.loadOwn(global), loaded)
	}
	return loaded
}

func (e *emitter) store(v *variable, from value, isNew bool) {
	v = v.actual()
	if len(v.shared) > 0 {
		from = e.frozen(from, "value")
	}
	for _, global := range v.shared {
		test := e.standsFor(v, global)
		e.add(&step{op: opIf, code: test.code, body: e.collect(func() { e.storeOwn(global, from, false) })})
	}
	e.storeOwn(v, from, isNew)
}

// bindReference passes a variable to a “ref” parameter. It gives the variable, unless that needs no copy back.
func (e *emitter) bindReference(param *variable, arg *parser.Expr) (with []argument, bound *variable) {
	if arg.Op == parser.Name {
		bound = e.findVariable(e.flow, arg.Text)
	}
	if bound == nil {
		e.refuse(e.at, content.Syntax, "The parameter “%s” is a “ref”, so it needs a variable.", param.name)
		return nil, nil
	}
	bound = bound.actual()
	globals, which := bound.globals, quoted("")
	switch {
	case bound.flow == nil:
		globals, which = []*variable{bound}, quoted(bound.name)
		e.learn(&bound.isReferredTo)
	case bound.mayBeLocal || !bound.isRef:
		e.learn(&param.mayBeLocal)
	}
	learnAll(e, &param.globals, globals)
	learnAll(e, &param.shared, bound.shared)
	if param.actual() != param {
		return nil, nil
	}
	with = e.parts(param, e.load(bound))
	if len(bound.shared) > 0 {
		which = e.read(e.whichSlot(bound))
	}
	if len(param.shared) > 0 {
		with = append(with, argument{e.whichSlot(param), which})
	}
	if slices.Contains(param.shared, bound) {
		return with, nil
	}
	return with, bound
}

func (v *variable) carrier() *variable {
	if v.handedBack == nil {
		v.handedBack = helper(v.flow.Name+"_"+v.name, v.at, term{},
			"Hands “"+v.name+"” back to the caller of "+v.flow.path+".")
	}
	return v.handedBack
}

// findSharedReferences learns for which globals a copy will not do.
func (e *emitter) findSharedReferences() {
	for _, f := range e.flows {
		if !slices.ContainsFunc(f.params, func(p *variable) bool { return p.isRef && p.actual() == p }) {
			continue
		}
		used := map[*variable]bool{}
		for _, s := range reachable(f.sequence, func(*step) bool { return true }) {
			walk(s.steps, func(s *step) { used[s.slot.variable] = true })
		}
		for _, param := range f.params {
			isSafe := func(global *variable) bool { return !used[global] && !f.isLeft }
			learnAll(e, &param.shared, slices.DeleteFunc(slices.Clone(param.globals), isSafe))
			if f.isLeft && param.mayBeLocal && param.isWritten {
				e.lose(f.At, "A temporary variable is passed to “ref "+param.name+"”, and keeps its old value "+
					"if this knot diverts elsewhere.")
			}
		}
	}
}
