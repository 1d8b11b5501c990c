package ink

// This file has ink's lists.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func (l *list) id() string { return ir.Identifier(l.Name, "list") }

func listOf(held ...*item) term {
	ids, codes := make([]string, len(held)), make([]string, len(held))
	var lists []*list
	for i, it := range held {
		ids[i], codes[i], lists = it.id, quoted(it.id).code, union(lists, it.list)
	}
	t := literal(items, "["+strings.Join(codes, ", ")+"]", expr.ListValue(ids...))
	t.held, t.lists, t.isMixed = held, lists, len(lists) > 1
	return t
}

func allOf(l *list) term {
	t := apply(items, "items", quoted(l.id()))
	t.held, t.lists = l.items, []*list{l}
	return t
}

func (e *emitter) item(name string) *item {
	found := e.items[name]
	if len(found) == 0 {
		e.refuse(e.at, content.UnknownName, "No list has an item “%s”.", name)
		return &item{list: &list{Declaration: &parser.Declaration{}}}
	}
	if len(found) > 1 {
		e.refuse(e.at, content.UnknownName, "Several lists have an item “%s”. Write it as “%s.%[1]s”.",
			name, found[0].list.Name)
	}
	return found[0]
}

func (e *emitter) listLiteral(names []*parser.Expr) value {
	if len(names) == 1 && e.items[names[0].Text] == nil {
		return e.evaluate(names[0])
	}
	var held []*item
	for _, name := range names {
		held = append(held, e.item(name.Text))
	}
	return just(listOf(held...))
}

// itemOfList gives “List(2)”, or “List()”, which is empty but knows its list.
func (e *emitter) itemOfList(l *list, args []*parser.Expr) term {
	t := listOf()
	if len(args) == 0 {
		t.origin = func() term { return allOf(l) }
	} else {
		t = apply(items, "item", quoted(l.id()), e.require(e.operand(args[0]), integer, "a number"))
	}
	t.lists = []*list{l}
	return t
}

// derived gives a list whose items come from the lists of t.
func (t term) derived(from term) term {
	t.kind, t.lists, t.isMixed = items, from.lists, from.isMixed
	return t
}

func (t term) isFilled() term {
	if len(t.held) > 0 || t.isLiteral() {
		return truthOf(len(t.held) > 0)
	}
	return compare(apply(integer, "count", t), "!=", whole(0)).positive()
}

func (t term) originOrNone() term {
	if t.origin == nil {
		return listOf()
	}
	return t.origin()
}

// all gives LIST_ALL: the items of the lists that a list's items are in or, if it is empty, that it last came from.
func (t term) all() term {
	all := apply(items, "items", t).derived(t)
	if len(t.held) > 0 && len(t.lists) == 1 {
		return allOf(t.lists[0])
	}
	switch origin := t.originOrNone(); {
	case len(t.held) > 0, origin.isLiteral():
		return all
	case len(t.lists) == 1 && len(origin.held) > 0:
		return origin
	default:
		return selected(t.isFilled(), all, origin)
	}
}

func (t term) lowest() term {
	if len(t.held) > 0 {
		return whole(slices.MinFunc(t.held, byNumber).Number)
	}
	return apply(integer, "number", apply(items, "first", t))
}

func (t term) highest() term {
	if len(t.held) > 0 {
		return whole(slices.MaxFunc(t.held, byNumber).Number)
	}
	return apply(integer, "number", t)
}

func byNumber(a, b *item) int { return a.Number - b.Number }

func listOperator(op string, a, b term) term {
	switch {
	case b.kind == integer && op == "+":
		return apply(items, "shift", a, b).derived(a)
	case b.kind == integer && op == "-":
		return apply(items, "shift", a, negated(b)).derived(a)
	case b.kind != items:
		return term{}
	}
	// An empty list is below all others, and is neither below nor above itself.
	exceeds := func(high, low, rule term) term { return and(high.isFilled(), or(not(low.isFilled()), rule)) }
	switch op {
	case "+", "-":
		t := infix(items, a, op, levelSum, b).derived(a)
		t.origin = a.all
		if op == "+" {
			t.include(b.traits)
			t.isMixed = t.isMixed || len(a.lists) > 0 && len(b.lists) > 0 && len(t.lists) > 1
		}
		return t
	case "^":
		t := apply(items, "common", a, b).derived(a)
		t.lists = slices.DeleteFunc(slices.Clone(a.lists), func(l *list) bool { return !slices.Contains(b.lists, l) })
		t.isMixed = a.isMixed && b.isMixed
		return t
	case "?":
		return contains(a, b)
	case "!?":
		return not(contains(a, b))
	case "<":
		return listOperator(">", b, a)
	case "<=":
		return listOperator(">=", b, a)
	case ">":
		return exceeds(a, b, compare(a.lowest(), op, b.highest()))
	case ">=":
		if len(b.held) == 1 {
			return exceeds(a, b, compare(a.lowest(), op, b.lowest()))
		}
		return exceeds(a, b, and(compare(a.lowest(), op, b.lowest()), compare(a.highest(), op, b.highest())))
	}
	return term{}
}

func contains(a, b term) term {
	if len(b.held) == 1 {
		return compare(a, "has", quoted(b.held[0].id))
	}
	return and(b.isFilled(), compare(a, "has", b))
}

func (e *emitter) listFunction(name string, t term, args []value) term {
	switch name {
	case "LIST_COUNT":
		return apply(integer, "count", t)
	case "LIST_VALUE":
		return t.highest()
	case "LIST_ALL":
		return t.all()
	case "LIST_INVERT":
		return infix(items, t.all(), "-", levelSum, t).derived(t)
	case "LIST_RANGE":
		const farthest = 1 << 31
		low, high := e.bound(args[0], term.lowest, 0), e.bound(args[1], term.highest, farthest)
		within := apply(items, "between", t, low, high).derived(t)
		within.origin = func() term { return selected(t.isFilled(), t.all(), listOf()) }
		return within
	}
	one := apply(items, map[string]string{"LIST_MIN": "first", "LIST_MAX": "last", "LIST_RANDOM": "pick"}[name], t)
	one.lists, one.rolls = t.lists, name == "LIST_RANDOM"
	if !one.rolls && t.isMixed && shareNumbers(t.lists) {
		list := e.lose
		if e.flow.IsFunction { // where all that is known is what all its callers together may pass
			list = e.warn
		}
		list(e.at, "This list may hold items of several lists with the same value. Of those, "+name+
			" takes the one that was added first in ink, but here goes by the name of its list.")
	}
	return one
}

// bound gives an end of a LIST_RANGE, which is a number or a list.
func (e *emitter) bound(v value, end func(term) term, ifEmpty int) term {
	return e.require(v.each(func(t term) term {
		if t.kind == items {
			return selected(t.isFilled(), end(t), whole(ifEmpty))
		}
		return t
	}), integer, "a number")
}

func shareNumbers(lists []*list) bool {
	owners := map[int]*list{}
	for _, l := range lists {
		for _, it := range l.items {
			if owner := owners[it.Number]; owner != nil && owner != l {
				return true
			}
			owners[it.Number] = l
		}
	}
	return false
}
