package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions find, add, rename and remove params, and keep what callers pass in step with them.

func (wc *workingCopy) paramDefinition(name content.Name) (definition, error) {
	sequence, word := name.Split()
	e, err := wc.finder().sequence(sequence)
	if err != nil {
		return definition{}, err
	}
	params := e.value.get("params")
	if params.find(word) == nil {
		return definition{}, missing("param", name.Text)
	}
	return definition{owner: params, entry: params.find(word)}, nil
}

func (wc *workingCopy) declareParam(name content.Name) (definition, error) {
	sequence, word := name.Split()
	e, err := wc.finder().sequence(sequence)
	if err != nil {
		return definition{}, err
	}
	if !isSequence(e.value) {
		return definition{}, wrongShape(sequence)
	}
	if params := e.value.get("params"); params == nil || params.isNull() {
		setSequenceFields(e.value, []Field{{"params", Map()}})
	}
	def := definition{owner: e.value.get("params"), entry: newEntry(word, &pendingNode{})}
	if def.owner.kind != source.Map {
		return definition{}, wrongShape("params")
	}
	def.owner.insertAfter(nil, def.entry)
	return def, nil
}

// eachPassing visits the steps whose with has a key for a param. It tells whether that key also stands for others.
func (wc *workingCopy) eachPassing(param *content.Variable, visit func(step *pendingNode, isShared bool)) {
	mentionVisitor(func(m mention) {
		if m.Shape != content.ShapeTarget || m.owner.get("with").find(param.Name) == nil {
			return
		}
		if passed := wc.project.ParamsPassed(m.sequence, m.text, param.Name); slices.Contains(passed, param) {
			visit(m.owner, len(passed) > 1)
		}
	}).project(wc)
}

// deleteParam also removes what callers pass for it. Its uses stay, and show as problems.
func deleteParam(name content.Name) Op {
	return newOp("Delete the param “"+name.Text+"”", func(wc *workingCopy) error {
		def, err := wc.paramDefinition(name)
		param := wc.project.VariableNamed(name)
		if err != nil || param == nil {
			return missing("param", name.Text)
		}
		wc.eachPassing(param, func(step *pendingNode, isShared bool) {
			if !isShared {
				removeFrom(step, "with", param.Name)
			}
		})
		def.owner.remove(def.entry)
		sequence, err := wc.finder().sequence(param.Owner)
		if err == nil {
			removeFrom(sequence.value, "params", param.Name)
		}
		return err
	})
}

// removeFrom takes a key out of a field that is a map, and the field too if that empties it.
func removeFrom(owner *pendingNode, field, key string) {
	e := owner.find(field)
	e.value.remove(e.value.find(key))
	if e.value.isEmpty() {
		owner.remove(e)
	}
}

// paramRespeller renames a param in its callers, and gives the visitor that renames it in its own sequence.
func (wc *workingCopy) paramRespeller(param *content.Variable, fullName string) (visit mentionVisitor, err error) {
	_, word := content.Name{Kind: content.ParamName, Text: fullName}.Split()
	wc.eachPassing(param, func(step *pendingNode, isShared bool) {
		step.get("with").find(param.Name).key.setText(word, asAnyText)
		if isShared {
			err = refuse("A link through a variable passes “%s” to “%s” and to other sequences, so all of them need "+
				"the same name for it.", param.Name, param.Owner)
		}
	})
	rename := renamer(func(met content.Name) string {
		if met == (content.Name{Kind: content.VariableName, Text: param.Name}) {
			return word
		}
		return met.Text
	})
	return func(m mention) {
		if m.sequence.Param(param.Name) == param {
			rename.apply(m)
		}
	}, err
}

// followSequence brings the sequence in the names of some params up to date.
func (wc *workingCopy) followSequence(names ...*pendingNode) {
	for _, name := range names {
		sequence, word := content.Name{Kind: content.ParamName, Text: name.text}.Split()
		name.setText(content.ParamOf(wc.project.Renamed.Sequences.Current(sequence), word).Text, asAnyText)
	}
}

// passing gives the with that hands params on under their own names.
func passing(params []*content.Variable) Value {
	if params == nil {
		return Value{}
	}
	var fields []Field
	for _, param := range params {
		fields = append(fields, Field{param.Name, Text("{" + param.Name + "}")})
	}
	return Map(fields...)
}

// declarationsOf copies the declarations of some of a sequence's params.
func declarationsOf(sequence *pendingNode, params []*content.Variable) *pendingNode {
	copied := &pendingNode{kind: source.Map, flow: true}
	for _, param := range params {
		copied.entries = append(copied.entries, newEntry(param.Name, sequence.get("params").get(param.Name).clone()))
	}
	return copied
}

// CopyParams gives the declarations of the params that a run uses, for [PasteParams]. It gives "" for none.
func CopyParams(p *content.Project, steps []*content.Step) string {
	used, _ := p.ParamsUsedBy(steps)
	if used == nil {
		return ""
	}
	sequence, err := newWorkingCopy(p).finder().sequence(used[0].Owner)
	if err != nil {
		return ""
	}
	w := newWriter(styleOf(steps[0].Place().File))
	w.json = false
	return w.entryLines(newEntry("params", declarationsOf(sequence.value, used)), blockLevel{gap: w.gap})
}

// PasteParams gives the edits that add copied params to a sequence, for those whose names are free there.
func PasteParams(p *content.Project, sequence, text string) (ops []Op) {
	copied, _ := Parse(text) // text that is no YAML has no params
	for _, e := range copied.tree.get("params").pairs() {
		if name := content.ParamOf(sequence, e.name()); checkFree(p, name, "") == nil {
			ops = append(ops, Declare(name, Value{tree: e.value}))
		}
	}
	return ops
}
