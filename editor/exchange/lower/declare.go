package lower

// This file names and declares the variables, the computed keys and the temporaries.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

func (c *lowerer) declareVariables() {
	c.refineTypes()
	c.nameVariables()
	for _, v := range c.variablesInOrder {
		if d := v.declaration; d != nil && d.Computed {
			continue
		}
		declared := ir.Variable{At: v.at, Name: v.name, Implied: v.declaration == nil}
		if existing := c.Target.Variable(v.name); existing != nil && declared.Implied {
			if typ := v.root().typ; typ == expr.Invalid || typ == known(existing.Start.Type()).typ {
				v.final = existing.Start.Type()
			}
		} else if v.root().typ == expr.Invalid && c.Floats {
			c.Warn(v.at, ir.Changed,
				"Nothing shows the type of “%s”, so it is text. If it is not, change its first value.", v.key)
		}
		declared.Start = v.start()
		if v.declaration != nil {
			declared.Note = v.declaration.Note
		}
		c.files[v.at.File].Variables = append(c.files[v.at.File].Variables, declared)
	}
	for _, d := range c.Declarations {
		if d.Computed {
			c.declareKey(d)
		}
	}
}

func (v *variable) start() expr.Value {
	if v.final == expr.Sequence && len(v.targets) > 0 {
		return expr.SequenceValue(sequenceName(v.targets[0]))
	}
	if v.declaration != nil {
		value, _ := v.declaration.Value.Constant()
		if value, fits := value.As(v.final); fits {
			return value
		}
	}
	return expr.Zero(v.final)
}

// declareKey makes a computed key of a rule. A reader writes out any other computed value wherever it is read.
func (c *lowerer) declareKey(d Declaration) {
	w := c.forStep(&ir.Step{At: d.At, Source: d.Name})
	key := ir.Key{At: d.At, Name: c.variables[d.Name].name, Computed: cmp.Or(w.rule(d.Value), "false")}
	key.Note = strings.TrimSpace(d.Note + "\n" + strings.Join(w.notes, "\n"))
	c.files[d.At.File].Keys = append(c.files[d.At.File].Keys, key)
}

// nameVariables lets those that can keep their names go first.
func (c *lowerer) nameVariables() {
	others := slices.DeleteFunc(slices.Clone(c.variablesInOrder), func(v *variable) bool {
		if name := strings.TrimPrefix(v.key, "$"); expr.IsName(name) {
			v.name = c.names.Unique(name)
		}
		return v.name != ""
	})
	for _, v := range c.Target.Variables {
		c.names.Reserve(v.Name)
	}
	for _, k := range c.Target.Keys {
		c.names.Reserve(k.Name)
	}
	for _, v := range others {
		v.name = c.names.Unique(ir.Identifier(v.key, "the"))
		if !strings.HasPrefix(v.key, helperSigil) {
			c.Warn(v.at, ir.Changed, "“%s” is the variable “%s”.", v.key, v.name)
		}
	}
}

// temporaryKey tells apart the variables that hold a value for the length of one step.
type temporaryKey struct {
	name string
	typ  expr.Type
	nth  int
}

// temporary gives a variable that no other part of this step uses.
func (w *stepLowerer) temporary(name string, typ expr.Type) string {
	key := temporaryKey{name, typ, 0}
	w.temporariesUsed[key]++
	key.nth = w.temporariesUsed[key]
	if w.temporaries[key] == "" {
		w.CountStep(w.step.At)
		w.temporaries[key] = w.names.Unique(ir.Identifier(name, "the"))
		file := w.files[w.step.At.File]
		file.Variables = append(file.Variables, ir.Variable{
			At: w.step.At, Name: w.temporaries[key], Start: expr.Zero(typ),
		})
	}
	return w.temporaries[key]
}
