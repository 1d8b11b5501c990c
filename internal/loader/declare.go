package loader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions declare characters, sequences, variables and keys, before any step or rule is read.

func (l *linker) declareCharacter(name, value *source.Node) {
	id, _ := l.newName(name, "a character")
	character := &content.Character{ID: id, Name: id, Place: l.entryPlace(name, value)}
	if value.Kind == source.Scalar && !value.IsNull() {
		l.report(content.BadValue, value, "A character's name goes in a field of its own: %s: {name: %s}",
			id, source.Quote(short(value.Text)))
		value = &source.Node{}
	}
	for f := range l.fields(value, "a character", content.CharacterFields) {
		l.readField(f, character)
	}
	switch first := l.p.ByName.Characters[id]; {
	case content.IsStepWord(id) && !stepWords[id].Added:
		l.report(content.BadValue, name,
			"“%s” is a field of a step, so it cannot be a character's id. "+
				"Pick another id; the name that players see can stay.", id)
	case first != nil:
		l.reportDuplicate(l.place(name), first.Place, "The character", id)
	case id != "":
		l.p.ByName.Characters[id], l.p.Characters = character, append(l.p.Characters, character)
		l.idsByName[strings.ToLower(character.Name)] = id
	}
}

// IsSequenceName reports whether text can name a sequence.
func IsSequenceName(name string) bool {
	return name != "" && name != content.End && name[0] != '$' && !strings.ContainsAny(name, "\r\n\u0085\u2028\u2029")
}

func (l *linker) declareSequence(nameNode, value *source.Node) {
	name, named := l.word(nameNode, "the name of a sequence")
	sequence := &content.Sequence{Name: name, Index: len(l.p.Sequences), Place: l.entryPlace(nameNode, value)}
	switch first := l.p.ByName.Sequences[name]; {
	case !named:
	case !IsSequenceName(name):
		l.report(content.BadValue, nameNode,
			"“%s” cannot name a sequence. A name is one line, is not END, and does not start with $.", short(name))
	case first != nil:
		l.reportDuplicate(l.place(nameNode), first.Place, "The sequence", name)
	default:
		l.p.ByName.Sequences[name], l.p.Sequences = sequence, append(l.p.Sequences, sequence)
	}
	steps := l.readSequenceFields(sequence, value)
	l.bodies = append(l.bodies, body{sequence: sequence, definition: value, text: steps})
}

// readSequenceFields reads all of a sequence but its steps, and gives those.
func (l *linker) readSequenceFields(sequence *content.Sequence, value *source.Node) (steps *source.Node) {
	if value.Kind != source.Map || l.isStepWithNoDash(value) {
		return value
	}
	l.sequence = sequence
	for f := range l.fields(value, "a sequence", content.SequenceFields) {
		if f.Refers == "" { // the others wait until what they may name is declared
			l.readField(f, sequence)
		}
	}
	l.sequence = nil
	return cmp.Or(value.Get("steps"), &source.Node{})
}

// isStepWithNoDash reports whether a map with no steps has a verb, or nothing like a field of a sequence.
func (l *linker) isStepWithNoDash(sequence *source.Node) bool {
	if sequence.Get("steps") != nil {
		return false
	}
	fields, hasField := content.SequenceFields.Names(), false
	for key := range sequence.Keys() {
		switch {
		case slices.Contains(fields, key):
			hasField = true
		case content.Verbs.Find(key) != nil || l.p.Character(key) != nil:
			return true
		case l.speller.nearest(key, slices.Values(fields)) != "":
			hasField = true
		}
	}
	return !hasField
}

func (l *linker) declareVariable(nameNode, value *source.Node) {
	name, ok := l.newName(nameNode, "a variable")
	variable := &content.Variable{Name: name, Index: len(l.p.Variables), Place: l.entryPlace(nameNode, value)}
	l.readVariable(variable, value, "variable", content.VariableFields)
	if first := l.p.ByName.Variables[name]; first != nil {
		l.reportDuplicate(l.place(nameNode), first.Place, "The variable", name)
	} else if ok {
		l.p.ByName.Variables[name], l.p.Variables = variable, append(l.p.Variables, variable)
	}
}

// readVariable reads the first value of a variable or a param, which noun tells apart, or else its fields.
func (l *linker) readVariable(variable *content.Variable, value *source.Node, noun string, known content.Fields) {
	if value.Kind == source.Map {
		l.readVariableFields(variable, value, noun, known)
	} else {
		variable.Start = l.value(value, expr.Invalid)
	}
	variable.Ref = &expr.Node{
		Op: expr.OpVariable, Type: variable.Start.Type(), Slot: variable.Index, Text: variable.Name,
	}
}

func (l *linker) readVariableFields(
	variable *content.Variable, fields *source.Node, noun string, known content.Fields,
) {
	var start *source.Node
	declared, problems := expr.Invalid, l.reported
	for f := range l.fields(fields, "a "+noun, known) {
		switch f.Name {
		case "start":
			start = f.value
		case "type":
			declared = expr.ParseType(f.value.Text)
			if declared == expr.Invalid {
				l.report(content.BadValue, f.value, "“%s” is not a type. The types are %s.",
					short(f.value.Text), listed(f.ChoiceNames(), "and"))
			}
		default:
			l.readField(f, variable)
		}
	}
	switch {
	case start != nil:
		variable.Start = l.value(start, declared)
	case declared != expr.Invalid && declared != expr.Sequence:
		variable.Start = expr.Zero(declared)
	case l.reported == problems:
		l.report(content.BadValue, fields, "The %s “%s” needs a “start”: its first value.", noun, variable.Name)
	}
}

func (l *linker) declareKey(nameNode, value *source.Node) {
	name, ok := l.newName(nameNode, "a key")
	key := &content.Key{Ref: &expr.Node{}} // stands in for one that cannot be declared, so that its fields are checked
	if variable := l.p.ByName.Variables[name]; variable != nil {
		l.reportDuplicate(l.place(nameNode), variable.Place, "Variables and keys share their names, and", name)
	} else if stat := l.p.ByName.Stats[name]; stat != nil {
		l.reportDuplicate(l.place(nameNode), stat.Place, "Stats and keys share their names, and", name)
	} else if first := l.p.ByName.Keys[name]; first != nil {
		l.reportDuplicate(l.place(nameNode), first.Place, "The key", name)
	} else if ok {
		key = l.introduceKey(name, l.entryPlace(nameNode, value))
	}
	key.Declared = true
	var computed *source.Node
	for f := range l.fields(value, "a key", content.KeyFields) {
		l.readField(f, key)
		if f.Name == "computed" {
			computed = f.value
		}
	}
	if computed == nil {
		return
	}
	if key.Held || key.External {
		l.report(content.BadValue, computed, "A computed key follows its rule, so it cannot also be held or external.")
	}
	key.Ref.Op = expr.OpComputed
}

// key finds a key, or adds it.
func (l *linker) key(name string, at content.Place) *content.Key {
	key := l.p.ByName.Keys[name]
	if key == nil {
		key = &content.Key{Name: name, Index: len(l.p.Keys), Place: at}
		key.Ref = &expr.Node{Op: expr.OpKey, Type: expr.Bool, Slot: key.Index, Text: name}
		l.p.ByName.Keys[name], l.p.Keys, l.introduced = key, append(l.p.Keys, key), append(l.introduced, false)
	}
	return key
}

// introducedKey finds a key that something declares or grants, or gives nil.
func (l *linker) introducedKey(name string) *content.Key {
	if key := l.p.ByName.Keys[name]; key != nil && l.introduced[key.Index] {
		return key
	}
	return nil
}

func (l *linker) introduceKey(name string, at content.Place) *content.Key {
	key := l.key(name, at)
	l.introduced[key.Index] = true
	return key
}

// declareGrants introduces the keys that a list of steps grants, at any depth.
func (l *linker) declareGrants(steps *source.Node) {
	for i := 0; steps.Kind == source.List && i < len(steps.Items); i++ {
		for key, value := range steps.Items[i].Pairs() {
			switch f := cmp.Or(stepWords[key.Text], menuVerbs.Find(key.Text)); {
			case f == nil:
			case f.Shape.HoldsSteps():
				l.declareGrants(value)
			case f.Grants:
				for _, item := range oneOrMany(value) {
					name := expr.Normalize(item.Text)
					if expr.IsName(name) && l.p.ByName.Variables[name] == nil && l.p.ByName.Stats[name] == nil {
						l.introduceKey(name, l.place(&item))
					}
				}
			}
		}
	}
}

// storedKeys reads the keys of a grant, a revoke or a node's grants.
func (l *linker) storedKeys(n *source.Node, introduce bool) []*content.Key {
	keys := []*content.Key{}
	for _, item := range oneOrMany(n) {
		name, ok := l.newName(&item, "a key")
		if !ok {
			continue
		}
		if l.p.ByName.Variables[name] != nil {
			l.report(content.BadValue, &item, "“%s” is a variable, not a key. Change it with a set step.", name)
			continue
		}
		if l.p.ByName.Stats[name] != nil {
			l.report(content.BadValue, &item, "“%s” is a stat, not a key. Only the effects of nodes change it.", name)
			continue
		}
		if l.introducedKey(name) == nil && !l.mayAddKey() {
			continue
		}
		switch key := l.key(name, l.place(&item)); {
		case key.Ref.Op == expr.OpComputed:
			l.report(content.BadValue, &item,
				"“%s” is a computed key, which follows its rule. It cannot be granted or revoked.", name).Key = name
		case l.introduced[key.Index]:
			keys = append(keys, key)
		case introduce:
			l.introduced[key.Index] = true
			keys = append(keys, key)
		default:
			l.reportUndefinedKey(undefinedKey{key, l.place(&item)})
			keys = append(keys, key)
		}
	}
	return keys
}
