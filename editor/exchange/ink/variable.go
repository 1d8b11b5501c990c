package ink

// This file keeps ink's variables, which may change their type, in Plotloom's, which may not.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

// variable is one of ink's, or a helper that the import adds.
type variable struct {
	name string
	at   ir.Place
	// flow is nil for a global one.
	flow        *flow
	declaration *parser.Declaration
	list        *list // of the variable that a LIST declares
	// A helper has a note that says why it is there. It gets its final name when it is first used.
	isHelper, isNamed, isUsed, isKey bool
	note                             string
	start                            value
	// slotNames has the names of its slots other than the first, by their endings.
	slotNames map[string]string

	// The rest are facts, which only ever grow.
	kinds [kindCount]*traits
	// isShown says that it may be printed, so that “true” is not the same as 1, nor nothing the same as 0.
	isShown                 bool
	needsOrigin             bool // LIST_ALL is asked of it while it may be empty
	isWritten               bool // of a “ref”
	isWrittenWhileGathering bool
	// promoted is the global that stands in for a local whose value must outlast a visit to another flow.
	promoted *variable
	reference
}

// slot is a variable or a param in Plotloom. A variable of several kinds has one for each, and one that names the
// present kind. The slot of a passing result has no variable.
type slot struct {
	name     string
	kind     kind
	variable *variable
}

func (s slot) isLocal() bool { return s.name != "" && (s.variable == nil || s.variable.flow != nil) }

func (s slot) term() term { return term{kind: s.kind, code: s.name, level: levelAtom, reads: true} }

// storedAs gives the kind of the slot that holds values of a kind.
func (v *variable) storedAs(k kind) kind {
	has := func(k kind) bool { return v.kinds[k] != nil }
	switch {
	case k == nothing && has(text):
		return text
	case k == nothing && !v.isShown:
		if other := slices.IndexFunc(v.kinds[boolean:], func(t *traits) bool { return t != nil }); other >= 0 {
			return v.storedAs(boolean + kind(other))
		}
	case k == boolean && !v.isShown && (has(integer) || has(decimal)), k == integer:
		if has(decimal) {
			return decimal
		}
		return integer
	}
	return k
}

// storedKinds has the kinds of its slots, with that of its first value first.
func (v *variable) storedKinds() (kinds []kind) {
	if len(v.start) > 0 {
		kinds = []kind{v.storedAs(v.start[0].kind)}
	}
	for k := kindCount; k > 0; k-- {
		if v.kinds[k-1] != nil {
			kinds = union(kinds, v.storedAs(k-1))
		}
	}
	return kinds
}

// isSimple reports whether one slot holds it.
func (v *variable) isSimple() bool {
	kinds := v.storedKinds()
	return len(kinds) == 1 && kinds[0] != nothing && !v.keepsOrigin()
}

// keepsOrigin reports whether it needs a slot for its LIST_ALL, because that may change.
func (v *variable) keepsOrigin() bool {
	if !v.needsOrigin || v.kinds[items] == nil {
		return false
	}
	return len(v.start) != 1 || len(v.start[0].lists) != 1 || len(v.kinds[items].lists) != 1
}

// helper makes a global variable that the story does not declare.
func helper(name string, at ir.Place, start term, note string) *variable {
	v := &variable{name: ir.Identifier(name, "var"), at: at, isHelper: true, note: note}
	if start.code != "" {
		v.start, v.kinds[start.kind] = just(start), &traits{}
	}
	return v
}

// slotOf gives the slot with an ending, or the first slot for none.
func (e *emitter) slotOf(v *variable, ending string, k kind) slot {
	if v.isHelper && !v.isNamed {
		v.name, v.isNamed = e.names.Unique(v.name), true
	}
	switch name := v.name + "_" + ending; {
	case ending == "":
		return slot{v.name, k, v}
	case v.flow != nil:
		return slot{e.localName(v.name+" "+ending, name), k, v}
	case v.slotNames[ending] == "":
		if v.slotNames == nil {
			v.slotNames = map[string]string{}
		}
		v.slotNames[ending] = e.names.Unique(name)
	}
	return slot{v.slotNames[ending], k, v}
}

func (e *emitter) slotFor(v *variable, k kind) slot {
	if v.storedKinds()[0] == k {
		return e.slotOf(v, "", k)
	}
	return e.slotOf(v, k.String(), k)
}

func (e *emitter) typeSlot(v *variable) slot { return e.slotOf(v, "type", text) }

func (e *emitter) originSlot(v *variable) slot { return e.slotOf(v, "all", items) }

func (e *emitter) read(s slot) term {
	if s.isLocal() || s.variable.isReferredTo || s.variable.isHelper {
		e.add(&step{op: opRead, slot: s})
	}
	e.isUnsettled = e.isUnsettled || s.variable.isWrittenWhileGathering
	return s.term()
}

// loadOwn reads a variable's own slots.
func (e *emitter) loadOwn(v *variable) value { return e.loadWith(v, e.read) }

func (e *emitter) loadWith(v *variable, read func(slot) term) (loaded value) {
	kinds := v.storedKinds()
	for _, k := range kinds {
		c := valueCase{rule: yes}
		if len(kinds) > 1 {
			c.rule = compare(read(e.typeSlot(v)), "==", quoted(k.String()))
		}
		if k != nothing {
			c.term = read(e.slotFor(v, k))
			c.traits = *v.kinds[k]
		}
		c.mayBeInt = c.mayBeInt || k == decimal && v.kinds[integer] != nil
		c.mayBeBlank = c.mayBeBlank || k == text && v.kinds[nothing] != nil
		c.onShown = func() {
			e.learned = e.learned || !v.isShown && e.hasMixedKinds
			v.isShown = true
		}
		c.origin = func() term {
			e.learn(&v.needsOrigin)
			if v.keepsOrigin() {
				return read(e.originSlot(v))
			}
			return allOf(c.lists[0])
		}
		loaded = append(loaded, c)
	}
	return loaded
}

// learnFrom notes that a variable may hold a value.
func (e *emitter) learnFrom(v *variable, from value) {
	for _, c := range from {
		if v.kinds[c.kind] == nil {
			e.hasMixedKinds = e.hasMixedKinds || c.kind == nothing || v.kinds != [kindCount]*traits{}
			v.kinds[c.kind], e.learned = &traits{}, true
		}
		e.learned = v.kinds[c.kind].include(c.traits) || e.learned
		if v.isShown {
			c.show()
		}
	}
}

// asStored gives a value in the kinds of a variable's slots.
func (e *emitter) asStored(v *variable, from value) value {
	e.learnFrom(v, from)
	stored := slices.Clone(from)
	for i, c := range stored {
		k := v.storedAs(c.kind)
		switch {
		case c.kind == nothing && k == target:
			stored[i].term = e.targetTerm(e.flow.label)
		case c.kind == nothing:
			stored[i].term = zero(k)
		case k != c.kind:
			stored[i].term = c.asNumber()
			stored[i].kind = k
		}
	}
	return stored.merged()
}

// parts gives what each slot of a new variable, such as a parameter, gets of a value.
func (e *emitter) parts(v *variable, from value) (parts []argument) {
	from = e.asStored(v, from)
	for _, c := range from {
		if c.kind != nothing {
			parts = append(parts, argument{e.slotFor(v, c.kind), c.term})
		}
		if c.kind == items && v.keepsOrigin() {
			parts = append(parts, argument{e.originSlot(v), c.all()})
		}
	}
	if len(v.storedKinds()) > 1 {
		parts = append(parts, argument{e.typeSlot(v), typeName(from)})
	}
	return parts
}

func typeName(v value) term { return v.as(text, func(t term) term { return quoted(t.kind.String()) }) }

// storeOwn sets a variable's own slots. A list that becomes empty keeps its origin, unless the variable is new.
func (e *emitter) storeOwn(v *variable, from value, isNew bool) {
	if v.isRef {
		e.learn(&v.isWritten)
	}
	if v.flow == nil && v != e.flow.result || v.isRef {
		e.learnOfFunction(&e.flow.hasEffects)
	}
	from = e.asStored(v, from)
	for _, c := range from {
		if c.kind == nothing {
			continue
		}
		to := e.slotFor(v, c.kind)
		if c.kind == items && v.keepsOrigin() {
			c.term = e.once(just(c.term))[0].term
			if !isNew {
				c.origin = func() term { return e.read(e.originSlot(v)) }
			}
			e.set(e.originSlot(v), c.all(), c.rule)
		}
		e.set(to, c.term, c.rule)
	}
	if len(v.storedKinds()) > 1 {
		e.set(e.typeSlot(v), typeName(from), yes)
	}
}

func (e *emitter) set(to slot, t, when term) {
	if last := e.last(); last != nil && when.code == yes.code && last.slot.variable == nil &&
		last.slot.name == t.code && last.slot.kind == to.kind && (last.op == opCall || last.op == opAsk) {
		last.slot = to // the result of the call just made goes straight there
		return
	}
	e.add(&step{op: opSet, slot: to, code: to.name + " = " + t.code, when: when.rule()})
}

// shortenLastSet writes “x = x + 1” as “x += 1”.
func (e *emitter) shortenLastSet(op parser.Op) {
	if last := e.last(); last != nil && last.op == opSet {
		name := last.slot.name
		if operand, isOwn := strings.CutPrefix(last.code, name+" = "+name+" "+string(op)+" "); isOwn {
			last.code = name + " " + string(op) + "= " + operand
		}
	}
}

// newSlot gives a param for a passing result. It is free again after the present statement.
func (e *emitter) newSlot(name string, k kind) slot {
	key := name + " " + k.String()
	for slices.Contains(e.slotsInUse, key) {
		key += "+"
	}
	e.slotsInUse = append(e.slotsInUse, key)
	return slot{name: e.localName(key, name), kind: k}
}

// freeze works a term out now, so that later steps cannot change it.
func (e *emitter) freeze(t term, name string, when term) term {
	if !t.reads && !t.rolls {
		return t
	}
	to := e.newSlot(name, t.kind)
	e.set(to, t, when)
	t.code, t.level, t.opposite, t.rolls, t.reads = to.name, levelAtom, "", false, true
	return t
}

func (e *emitter) frozen(v value, name string) value {
	v = slices.Clone(v)
	for i, c := range v {
		v[i].rule = e.freeze(c.rule, "is_"+c.kind.String(), yes)
		v[i].term = e.freeze(c.term, name, v[i].rule)
	}
	return v
}

// once makes a value fit to stand anywhere, and more than once.
func (e *emitter) once(v value) value {
	if slices.ContainsFunc(v, func(c valueCase) bool { return c.rolls }) {
		return e.frozen(v, "roll")
	}
	return v
}

// firstValue gives a slot's value before anything sets it.
func firstValue(k kind, in *sequence) expr.Value {
	if k == target {
		return expr.SequenceValue(in.name)
	}
	return zero(k).literal
}
