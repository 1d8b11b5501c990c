package edit

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits add, change and remove characters, variables, stats and keys, and change the fields of any definition.

// fieldsOf gives the fields that a definition may have.
func fieldsOf(kind content.NameKind) content.Fields {
	return slices.Concat(content.Sections, content.TreeFields, content.SequenceFields).Find(sectionOf(kind)).Fields
}

func sectionOf(kind content.NameKind) string { return string(kind) + "s" }

// setFields sets or removes fields of a definition or of the header.
func setFields(owner *pendingNode, fields []Field, declared content.Fields) {
	for _, f := range fields {
		if isUnset(f, declared, owner) {
			owner.remove(owner.find(f.Name))
			continue
		}
		value := f.Value.pending()
		known := declared.Find(f.Name)
		hasType := known != nil && (known.Shape == content.ShapeData || known.Shape == content.ShapeValue)
		if !hasType {
			value.markAsText()
		}
		owner.set(f.Name, value, writingOrder(declared), 0)
	}
}

// writingOrder says where a new field goes among those of a definition. A variable's type stands before its value.
func writingOrder(declared content.Fields) []string {
	return append([]string{"type"}, declared.Names()...)
}

// define sets fields of a definition. One that has had none is laid out like its neighbours.
func (wc *workingCopy) define(def definition, fields []Field, declared content.Fields, inBraces bool) error {
	wc.focus = def.entry
	if def.value.isEmpty() {
		fresh := &pendingNode{kind: source.Map, flow: def.owner.usesBraces(inBraces)}
		setFields(fresh, fields, declared)
		if len(fresh.entries) > 0 {
			def.value.replaceWith(fresh)
		}
		return nil
	}
	if def.value.kind != source.Map {
		return wrongShape(def.name())
	}
	setFields(def.value, fields, declared)
	return nil
}

// definitionOf finds where a name is defined. A key must be declared.
func (wc *workingCopy) definitionOf(name content.Name) (definition, error) {
	switch name.Kind {
	case content.ParamName:
		return wc.paramDefinition(name)
	case content.ItemName:
		return wc.itemDefinition(name.Text)
	}
	among := wc.definitions(sectionOf(name.Kind))
	if name.Kind == content.NodeName || name.Kind == content.GroupName {
		for _, tree := range wc.definitions("trees") {
			owner := tree.value.get(sectionOf(name.Kind))
			for _, e := range owner.pairs() {
				among = append(among, definition{tree.section, owner, e})
			}
		}
	}
	found, err := named(among, string(name.Kind), name.Text)
	if err != nil {
		return definition{}, err
	}
	return found[0], nil
}

// Declare adds a character, a variable, a param, a stat, a key or an empty list.
// The value is its fields, or else that of its first field.
func Declare(name content.Name, value Value) Op {
	return newOp("Add the "+string(name.Kind)+" “"+name.Text+"”", func(wc *workingCopy) error {
		def, err := wc.declare(name)
		if err != nil {
			return err
		}
		var fields []Field
		if value.IsZero() && hasShortForm(name.Kind) {
			fields = []Field{{fieldsOf(name.Kind)[0].Name, Of(expr.IntValue(0))}}
		} else if !value.IsZero() && value.tree.kind != source.Map {
			fields = []Field{{fieldsOf(name.Kind)[0].Name, value}}
		}
		for _, e := range value.tree.pairs() {
			fields = append(fields, Field{e.key.text, Value{tree: e.value}})
		}
		return wc.defineAs(name.Kind, def, fields)
	})
}

// declare adds a name with no value.
func (wc *workingCopy) declare(name content.Name) (definition, error) {
	name.Text = normal(name.Text)
	if name.Kind == content.SequenceName || slices.Contains(rankedKinds, name.Kind) {
		return definition{}, refuse("Only a character, a variable, a param, a stat, a key or a list can be declared.")
	}
	err := checkFree(wc.project, name, "")
	// A key that is only granted may be declared.
	if key := wc.project.Key(name.Text); key != nil && !key.Declared && name.Kind == content.KeyName {
		err = checkNotFormer(wc.project, name, "")
	}
	if err != nil {
		return definition{}, err
	}
	if name.Kind == content.ParamName {
		return wc.declareParam(name)
	}
	body, err := wc.sectionFor("", sectionOf(name.Kind))
	if err != nil {
		return definition{}, err
	}
	def := definition{owner: body, entry: newEntry(name.Text, &pendingNode{})}
	body.insertAfter(nil, def.entry)
	return def, nil
}

// Define sets or removes fields of anything that has a name. It declares a key that is not yet.
func Define(name content.Name, fields ...Field) Op {
	return newOp("Change the "+string(name.Kind)+" “"+name.Text+"”", func(wc *workingCopy) error {
		return wc.defineNamed(name, fields)
	})
}

func (wc *workingCopy) defineNamed(name content.Name, fields []Field) error {
	def, err := wc.definitionOf(name)
	if err != nil && name.Kind == content.KeyName {
		if !slices.ContainsFunc(fields, func(f Field) bool { return !isUnset(f, content.KeyFields, nil) }) {
			return nil
		}
		def, err = wc.declare(name)
	}
	if err != nil {
		return err
	}
	return wc.defineAs(name.Kind, def, fields)
}

func (wc *workingCopy) defineAs(kind content.NameKind, def definition, fields []Field) error {
	switch {
	case hasShortForm(kind):
		wc.defineValue(def, fields, fieldsOf(kind))
	case kind == content.ItemName:
		wc.defineValue(def, fields, content.ListItemFields)
	case kind == content.ListName:
		wc.focus = def.entry
		if def.value.isNull() {
			def.value.replaceWith(List().pending())
		}
	case kind != content.SequenceName:
		return wc.define(def, fields, fieldsOf(kind), kind != content.NodeName && kind != content.TreeName)
	case !isSequence(def.value):
		return wrongShape(def.name())
	case slices.ContainsFunc(fields, func(f Field) bool { return !isAboutSequence(f.Name) }):
		return refuse("Only a sequence's synopsis, status, colour, comments and hubs can be set this way.")
	default:
		wc.focus = def.entry
		setSequenceFields(def.value, fields)
	}
	return nil
}

// hasShortForm reports whether a definition may be only the value that it starts as.
func hasShortForm(kind content.NameKind) bool {
	return kind == content.VariableName || kind == content.ParamName || kind == content.StatName
}

func isAboutSequence(field string) bool {
	return field != "steps" && content.SequenceFields.Find(field) != nil
}

// setSequenceFields sets or removes fields other than the steps. A list becomes a map once it needs one.
func setSequenceFields(sequence *pendingNode, fields []Field) {
	switch isSet := func(f Field) bool { return !f.Value.IsZero() }; {
	case !slices.ContainsFunc(fields, isSet):
	case sequence.isEmpty():
		sequence.replaceWith(&pendingNode{kind: source.Map})
	case sequence.kind == source.List:
		sequence.wrap("steps")
	}
	setFields(sequence, fields, content.SequenceFields)
}

// defineValue keeps a variable, a stat or an item in its short form, as in “gold: 1”, as long as that says all.
func (wc *workingCopy) defineValue(def definition, fields []Field, known content.Fields) {
	wc.focus = def.entry
	first := known[0].Name
	long, wasShort := def.value, def.value.kind != source.Map || def.value.isEmpty()
	if wasShort {
		long = &pendingNode{kind: source.Map, flow: def.owner.usesBraces(true)}
		if !def.value.isNull() && def.value.kind != source.Map {
			long.entries = []*entry{newEntry(first, def.value.clone())}
		}
	}
	hadOthers := len(long.items()) > 1
	for _, f := range fields {
		if f.Name == "start" &&
			(f.Value.typ == expr.Sequence || f.Value.typ != expr.Invalid && long.get("type") != nil) {
			long.set("type", textScalar(f.Value.typ.String()), writingOrder(known), 0)
		}
	}
	setFields(long, fields, known)
	start := long.get(first)
	if declared := long.find("type"); wasShort && declared != nil && start != nil &&
		declared.value.text == apparentType(start).String() {
		long.remove(declared)
	}
	switch onlyStart := start != nil && len(long.entries) == 1; {
	case onlyStart && (wasShort || hadOthers):
		def.value.assign(start.clone())
	case wasShort:
		def.value.replaceWith(long)
	}
}

// apparentType gives the type of a variable that has this first value and names none.
func apparentType(start *pendingNode) expr.Type {
	if start.kind == source.List {
		return expr.List
	}
	if start.readAs == asInferred && typedWord.MatchString(start.text) {
		for _, t := range []expr.Type{expr.Int, expr.Float, expr.Bool} {
			if _, err := expr.ParseValue(t, start.text); err == nil {
				return t
			}
		}
		return expr.Invalid
	}
	return expr.String
}

// Undeclare removes a definition. Its uses stay, and show as problems, except that nodes leave a group.
func Undeclare(name content.Name) Op {
	switch name.Kind {
	case content.SequenceName:
		return DeleteSequences(name.Text)
	case content.GroupName:
		return deleteGroup(name.Text)
	case content.ParamName:
		return deleteParam(name)
	case content.ItemName:
		return deleteItem(name.Text)
	}
	return newOp("Delete the "+string(name.Kind)+" “"+name.Text+"”", func(wc *workingCopy) error {
		def, err := wc.definitionOf(name)
		if err == nil {
			removeAll([]definition{def})
		} else if name.Kind == content.KeyName && wc.project.Key(normal(name.Text)) != nil {
			return refuse("The key “%s” is not declared. It goes when nothing grants it or reads it.", name.Text)
		}
		return err
	})
}
