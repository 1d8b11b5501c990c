package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// mention is a scalar that may hold names or words. Its Field says which.
type mention struct {
	*pendingNode
	*content.Field
	key   string       // that it stands under: the field's name, or a speaker
	owner *pendingNode // the map that has the key
	in    string       // the definition whose field it is; "" in a step
	// sequence is the one that it stands in, if the project has that.
	sequence *content.Sequence
}

// mentionVisitor visits each mention. It goes by the text alone, so that it also reads what is broken.
type mentionVisitor func(mention)

func (visit mentionVisitor) project(wc *workingCopy) {
	for _, s := range wc.trees {
		for _, root := range s.roots {
			visit.fields(wc.project, root, content.Sections, "")
		}
	}
}

// fields reads a file, the header or a definition.
func (visit mentionVisitor) fields(p *content.Project, owner *pendingNode, declared content.Fields, in string) {
	for _, e := range slices.Clone(owner.pairs()) { // a visit may remove a field
		f := declared.Find(e.key.text)
		if f == nil {
			continue
		}
		switch f.Shape {
		case content.ShapeFields:
			visit.fields(p, e.value, f.Fields, f.Name)
		case content.ShapeDefinitions:
			visit.definitions(p, f, e.value)
		case content.ShapeSteps:
			visit.steps(p, e.value, false)
		case content.ShapeAmounts:
			for _, amount := range e.value.pairs() {
				visit.names(amount.key, content.VariableName)
				visit.formula(amount.value)
			}
		case content.ShapeEffects:
			for _, effect := range e.value.pairs() {
				visit.names(effect.key, content.StatName)
			}
		case content.ShapeValue:
			if typed := owner.get("type"); typed != nil && typed.text == expr.Sequence.String() {
				visit.names(e.value, content.SequenceName)
			} else if e.value.kind == source.List {
				visit.names(e.value, content.ItemName)
			}
		case content.ShapeLists:
			visit.lists(p, e.value)
		case content.ShapeData, content.ShapeRenames: // they insert no values; old names stay
		default:
			visit.each(mention{pendingNode: e.value, Field: f, key: f.Name, owner: owner, in: in})
		}
	}
}

func (visit mentionVisitor) definitions(p *content.Project, section *content.Field, body *pendingNode) {
	for _, e := range body.pairs() {
		switch {
		case section.Refers == content.SequenceName:
			visit.sequence(p, e)
		case section.Refers == content.StatName && e.value.kind == source.Scalar:
			visit.formula(e.value)
		case section.Refers == content.VariableName && e.value.kind == source.List:
			visit.names(e.value, content.ItemName)
		default:
			visit.fields(p, e.value, section.Fields, section.Name+"."+e.key.text)
		}
		visit.names(e.key, section.Refers) // last, since a visit may change it
	}
}

func (visit mentionVisitor) lists(p *content.Project, body *pendingNode) {
	for _, list := range body.pairs() {
		visit.names(list.key, content.ListName)
		for _, item := range list.value.items() {
			name := itemNameIn(item.value)
			visit.fields(p, item.value, content.ListItemFields, "items."+name.text)
			visit.names(name, content.ItemName)
		}
	}
}

func (visit mentionVisitor) sequence(p *content.Project, e *entry) {
	sequence := p.Sequence(e.name())
	inside := mentionVisitor(func(m mention) {
		m.sequence = sequence
		if m.Shape == content.ShapeTarget {
			visit.arguments(p, m)
		}
		visit(m)
	})
	if e.value.kind == source.Map {
		inside.fields(p, e.value, content.SequenceFields, "sequences."+e.key.text)
	} else {
		inside.steps(p, e.value, false)
	}
}

// arguments visits the names among the plain values that go with a target.
func (visit mentionVisitor) arguments(p *content.Project, target mention) {
	takesSequence := func(param *content.Variable) bool { return param.Ref.Type == expr.Sequence }
	for _, e := range target.owner.get("with").pairs() {
		if e.value.kind == source.List {
			visit.names(e.value, content.ItemName)
		} else if slices.ContainsFunc(p.ParamsPassed(target.sequence, target.text, e.name()), takesSequence) {
			visit.names(e.value, content.SequenceName)
		}
	}
}

func (visit mentionVisitor) steps(p *content.Project, list *pendingNode, options bool) {
	for i := 0; list.kind == source.List && i < len(list.items()); i++ {
		step := list.entries[i].value
		speaker := p.SpeakerKey(step.keys())
		for _, e := range slices.Clone(step.pairs()) { // a visit may remove a field
			f := stepAndOptionKeys.Find(e.key.text)
			if !options && (e.key.text == speaker || !content.IsStepWord(e.key.text)) {
				visit.names(e.key, content.CharacterName)
				f = content.VerbSay.Argument()
			}
			switch {
			case f == nil, f.Shape.HoldsSteps() && e.value.isNull():
			case f.Shape.HoldsSteps() && e.value.kind != source.Scalar:
				visit.steps(p, e.value, f.Shape == content.ShapeOptions)
			default:
				visit.each(mention{pendingNode: e.value, Field: f, key: e.key.text, owner: step})
			}
		}
	}
}

var stepAndOptionKeys = slices.Concat(content.Verbs, content.StepFields)

// names visits one name, or a list of them.
func (visit mentionVisitor) names(p *pendingNode, kind content.NameKind) {
	visit.each(mention{pendingNode: p, Field: &content.Field{Shape: content.ShapeNames, Refers: kind}})
}

func (visit mentionVisitor) formula(p *pendingNode) {
	visit.each(mention{pendingNode: p, Field: &content.Field{Shape: content.ShapeFormula}})
}

// each visits a scalar, or all the values below a collection. Of comments, it visits only the texts.
func (visit mentionVisitor) each(m mention) {
	if m.kind == source.Scalar {
		visit(m)
	}
	for _, e := range m.items() {
		if m.Shape == content.ShapeComments && e.key != nil && e.key.text == "by" {
			continue
		}
		m.pendingNode = e.value
		visit.each(m)
	}
}

// holdsExpression reports whether the value of a key, wherever that stands, is an expression.
func holdsExpression(key string) bool {
	f := slices.Concat(stepAndOptionKeys, content.KeyFields, content.NodeFields).Find(key)
	return f != nil && (f.Shape == content.ShapeRule || f.Shape == content.ShapeAssignment ||
		f.Shape == content.ShapeResult)
}

// renamer gives the name that stands for another, or the same one.
type renamer func(content.Name) string

// rankedName is the kind of a name in a rank() or a refund. Only a project can tell which of rankedKinds it is.
const rankedName content.NameKind = "rank"

// rankedKinds are in the order in which such a name is looked up.
var rankedKinds = []content.NameKind{content.NodeName, content.GroupName, content.TreeName}

// isRanked reports whether a rank() or a refund with this text means this very name.
func isRanked(p *content.Project, name content.Name) bool {
	rank := p.RankOf(name.Text)
	if rank == nil {
		return false
	}
	meant, _ := p.NameOf(rank)
	return meant == name
}

func (rename renamer) apply(m mention) {
	text, readAs := m.text, asAnyText
	whole := func(kind content.NameKind, lead string) {
		name := normal(strings.TrimPrefix(text, lead))
		if next := rename(content.Name{Kind: kind, Text: name}); next != name {
			text = lead + next
		}
	}
	switch m.Shape {
	case content.ShapeName, content.ShapeNames:
		if m.OrGroup {
			whole(rankedName, "")
		} else {
			whole(m.Refers, m.Sign)
		}
	case content.ShapeTarget, content.ShapeBranch:
		if strings.HasPrefix(text, "$") {
			whole(content.VariableName, "$")
		} else {
			whole(content.SequenceName, "")
		}
		if m.Shape == content.ShapeBranch && typedWord.MatchString(text) {
			readAs = asString
		}
	case content.ShapeRule, content.ShapeAssignment, content.ShapeFormula, content.ShapeResult:
		text = strings.TrimSuffix(expr.RenameIn("{ "+text+"}", rename.inExpression)[2:], "}")
	case content.ShapeLine, content.ShapeData:
		text = expr.RenameIn(text, rename.inExpression)
	}
	m.setText(text, readAs)
}

func (rename renamer) inExpression(ref expr.RefKind, name string) string {
	switch ref {
	case expr.RefSequence:
		return rename(content.Name{Kind: content.SequenceName, Text: name})
	case expr.RefTaken, expr.RefCanTake:
		return rename(content.Name{Kind: content.NodeName, Text: name})
	case expr.RefRank:
		return rename(content.Name{Kind: rankedName, Text: name})
	case expr.RefList:
		return rename(content.Name{Kind: content.ListName, Text: name})
	}
	for _, kind := range valueKinds {
		name = rename(content.Name{Kind: kind, Text: name})
	}
	return name
}
