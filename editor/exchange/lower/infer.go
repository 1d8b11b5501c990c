package lower

// This file infers the type of each variable, by unification.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// typeVar is a type that may not be known yet. Every number is a Float here.
type typeVar struct {
	parent *typeVar
	typ    expr.Type
}

func (c *typeVar) root() *typeVar {
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// unify makes two types one, unless both are known. The first thing learnt stands.
func unify(a, b *typeVar) *typeVar {
	a, b = a.root(), b.root()
	if a.typ == expr.Invalid {
		a, b = b, a
	}
	if b.typ == expr.Invalid && a != b {
		b.parent = a
	}
	return a
}

func known(t expr.Type) *typeVar {
	if t == expr.Int {
		t = expr.Float
	}
	return &typeVar{typ: t}
}

type variable struct {
	typeVar
	at          ir.Place
	key, name   string // in the source, and in the project
	declaration *Declaration
	final       expr.Type
	values      []*ir.Term // all that are assigned to it
	// reads counts its uses, and jumps those as a target.
	reads, jumps int
	// targets are the names that it can hold, and closed says that those are all.
	targets    []string
	closed     bool
	dependents []*variable // those that get a fraction if it has one
}

func (c *lowerer) variable(key string, at ir.Place) *variable {
	if c.variables[key] == nil {
		c.CountStep(at)
		c.variables[key] = &variable{at: at, key: key}
		c.variablesInOrder = append(c.variablesInOrder, c.variables[key])
	}
	return c.variables[key]
}

// inferTypes learns from declarations, then from constants that are assigned, then from other assignments,
// and last from use.
func (c *lowerer) inferTypes() {
	for i, d := range c.Declarations {
		v := c.variable(d.Name, d.At)
		if first := v.declaration; first != nil {
			c.Refuse(d.At, content.DuplicateName, "“%s” is already declared, at %s:%d. Remove one of the two.",
				d.Name, first.At.File, first.At.Line)
		}
		v.declaration = &c.Declarations[i]
		unify(&v.typeVar, c.infer(d.Value, d.At))
	}
	var all []*ir.Step
	for _, s := range c.Sequences {
		ir.Walk(s.Body, func(s *ir.Step) { all = append(all, s) })
	}
	priority := func(s *ir.Step) int {
		if s.Verb != content.VerbSet {
			return 2
		}
		if _, constant := s.Term.Constant(); constant {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b *ir.Step) int { return priority(a) - priority(b) })
	var rules []*typeVar
	for _, s := range all {
		value := c.infer(s.Term, s.At)
		switch {
		case s.Verb == content.VerbSet:
			v := c.variable(s.Name, s.At)
			v.values = append(v.values, s.Term)
			unify(&v.typeVar, value)
		case s.Verb == content.VerbIf:
			rules = append(rules, value)
		case s.IsJump():
			unify(value, known(expr.String))
			if s.Term != nil && s.Term.Op == ir.Var {
				c.variables[s.Term.Text].jumps++
			}
		}
		rules = append(rules, c.infer(s.When, s.At))
	}
	for _, rule := range rules {
		unify(rule, known(expr.Bool))
	}
}

func (c *lowerer) infer(t *ir.Term, at ir.Place) *typeVar {
	if t == nil {
		return &typeVar{}
	}
	args := make([]*typeVar, len(t.Args))
	for i, arg := range t.Args {
		args[i] = c.infer(arg, at)
	}
	takes := func(each, gives expr.Type) *typeVar {
		for _, arg := range args {
			unify(arg, known(each))
		}
		return known(gives)
	}
	switch t.Op {
	case ir.Number, ir.Visits, ir.Random, ir.Formula, ir.Multiply, ir.Divide, ir.Remainder, ir.Negate:
		return takes(expr.Float, expr.Float)
	case ir.Text, ir.Join:
		return known(expr.String)
	case ir.Boolean, ir.And, ir.Or, ir.Xor, ir.Not:
		return takes(expr.Bool, expr.Bool)
	case ir.Less, ir.AtMost, ir.Greater, ir.AtLeast:
		return takes(expr.Float, expr.Bool)
	case ir.Items:
		return takes(expr.String, expr.List)
	case ir.Count:
		return takes(expr.List, expr.Float)
	case ir.Convert:
		return known(t.Type)
	case ir.Equal, ir.Unequal:
		unify(args[0], args[1])
		return known(expr.Bool)
	case ir.Has:
		unify(args[0], known(expr.List))
		return takes(expr.String, expr.Bool)
	case ir.Add, ir.Subtract:
		if args[1].root().typ == expr.String {
			return unify(args[1], args[0])
		}
		return unify(args[0], args[1])
	case ir.Select:
		unify(args[0], known(expr.Bool))
		return unify(args[1], args[2])
	case ir.Ask:
		c.answers[t.Text] = cmp.Or(c.answers[t.Text], &typeVar{})
		return c.answers[t.Text]
	case ir.Var:
		v := c.variable(t.Text, at)
		v.reads++
		return &v.typeVar
	}
	return &typeVar{}
}

// possibleTexts gives the texts that a variable can hold, and whether those are all.
func (v *variable) possibleTexts() (names []string, all bool) {
	all, seen := true, map[string]bool{"": true}
	var gather func(*ir.Term)
	gather = func(t *ir.Term) {
		switch {
		case t.Op == ir.Select:
			gather(t.Args[1])
			gather(t.Args[2])
		case t.Op == ir.Text && !seen[t.Text]:
			names = append(names, t.Text)
			seen[t.Text] = true
		case t.Op != ir.Text && t.Op != ir.Unknown:
			all = false
		}
	}
	if v.declaration != nil {
		gather(v.declaration.Value)
	}
	for _, value := range v.values {
		gather(value)
	}
	return names, all && len(names) > 0
}

// refineTypes tells ints from floats and sequences from strings.
func (c *lowerer) refineTypes() {
	var fractional []*variable
	for _, v := range c.variablesInOrder {
		v.final = cmp.Or(v.root().typ, expr.String)
		if v.root().typ == expr.Invalid && !c.Floats && !c.Truthy && v.values == nil {
			v.final = expr.Float // Harlowe shows 0 for a variable that nothing sets
		}
		v.targets, v.closed = v.possibleTexts()
		if v.closed && v.jumps > 0 && v.jumps == v.reads && v.final == expr.String &&
			!slices.ContainsFunc(v.values, ir.Leaf(ir.Text, "").Equals) {
			v.final = expr.Sequence
		}
		if v.final != expr.Float || c.Floats && !strings.HasPrefix(v.key, helperSigil) {
			continue
		}
		v.final = expr.Int
		values := v.values
		if v.declaration != nil {
			values = append(values, v.declaration.Value)
		}
		for _, value := range values {
			if c.mayHaveFraction(value, v) {
				fractional = append(fractional, v)
			}
		}
	}
	for ; len(fractional) > 0; fractional = fractional[1:] {
		if v := fractional[0]; v.final == expr.Int {
			v.final = expr.Float
			fractional = append(fractional, v.dependents...)
		}
	}
}

// mayHaveFraction reports whether a value has one even if all variables are whole,
// and notes the variables that it depends on.
func (c *lowerer) mayHaveFraction(t *ir.Term, into *variable) bool {
	args := t.Args
	switch {
	case t.Op == ir.Divide || t.Op == ir.Ask || t.Type == expr.Float:
		return true
	case t.Op == ir.Number:
		value, _ := t.Constant()
		return value.Type() != expr.Int
	case t.Op == ir.Var:
		c.variables[t.Text].dependents = append(c.variables[t.Text].dependents, into)
	case t.Op == ir.Random || t.Type == expr.Int:
		return false
	case t.Op == ir.Select:
		args = args[1:]
	}
	return slices.ContainsFunc(args, func(arg *ir.Term) bool { return c.mayHaveFraction(arg, into) })
}
