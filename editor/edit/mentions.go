package edit

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/source"
)

// role is what a scalar is for.
type role uint8

const (
	nameRole   role = iota // all of it is a name
	targetRole             // a sequence's name, or a $variable
	ruleRole               // an expression
	lineRole               // text that players read, which may insert values
	dataRole               // text for the game, which may insert values
	proseRole              // a note, a title or a shown name
	idRole
)

// mention is a scalar that may hold names or words.
type mention struct {
	*part
	role  role
	kind  content.NameKind // of a name
	field string
	owner *part  // the map that has the field
	in    string // the definition that it is in, other than a sequence
}

// reader visits each mention. It goes by the text alone, so that it also reads what is broken.
type reader func(mention)

func (r reader) project(d *draft) {
	for _, s := range d.sheets {
		for _, root := range s.roots {
			for _, section := range root.pairs() {
				r.section(section.key.text, section.value)
			}
		}
	}
}

func (r reader) section(name string, body *part) {
	if name == "project" {
		r.fields(body, name)
		return
	}
	for _, e := range body.pairs() {
		switch in := name + "." + e.key.text; name {
		case "sequences":
			r.names(e.key, content.SequenceName)
			r.steps(e.value, false)
		case "characters", "variables", "keys":
			r.names(e.key, content.NameKind(strings.TrimSuffix(name, "s")))
			r.fields(e.value, in)
		case "trees":
			r.fields(e.value, in)
			for _, node := range e.value.get("nodes").pairs() {
				r.names(node.key, content.NodeName)
				r.fields(node.value, "nodes."+node.key.text)
			}
		}
	}
}

// names visits one name, or a list of them.
func (r reader) names(p *part, kind content.NameKind) {
	r.each(mention{part: p, role: nameRole, kind: kind})
}

// each visits a scalar, or all the values below a collection.
func (r reader) each(m mention) {
	if m.part.kind == source.Scalar {
		r(m)
	}
	for _, e := range m.items() {
		m.part = e.value
		r.each(m)
	}
}

// fields reads the header or a definition.
func (r reader) fields(owner *part, in string) {
	for _, e := range owner.pairs() {
		m := mention{part: e.value, field: e.key.text, owner: owner, in: in}
		switch m.field {
		case "title", "note", "name":
			m.role = proseRole
			r.each(m)
		case "requires", "computed":
			m.role = ruleRole
			r.each(m)
		case "grants":
			r.names(e.value, content.KeyName)
		case "cost", "income":
			for _, amount := range e.value.pairs() {
				r.names(amount.key, content.VariableName)
			}
		case "start", "entries":
			if declared := owner.get("type"); in == "project" || declared != nil && declared.text == expr.Sequence.String() {
				r.names(e.value, content.SequenceName)
			}
		}
	}
}

var (
	fieldRoles = map[string]role{
		"when": ruleRole, "requires": ruleRole, "if": ruleRole, "set": ruleRole, "say": lineRole, "text": lineRole,
		"goto": targetRole, "call": targetRole, "then": targetRole, "else": targetRole, "with": dataRole, "note": proseRole, "id": idRole,
	}
	fieldKinds = map[string]content.NameKind{"grant": content.KeyName, "revoke": content.KeyName, "take": content.NodeName, "into": content.VariableName}
)

func (r reader) steps(list *part, options bool) {
	for i := 0; list.kind == source.List && i < len(list.items()); i++ {
		step := list.entries[i].value
		for _, e := range slices.Clone(step.pairs()) { // a visit may remove a field
			m := mention{part: e.value, field: e.key.text, owner: step}
			role, hasRole := fieldRoles[m.field]
			switch {
			case !options && !loader.IsStepField(m.field):
				r.names(e.key, content.CharacterName)
				m.role = lineRole
				r.each(m)
			case holdsSteps(m.field) && e.value.kind != source.Scalar:
				r.steps(e.value, m.field == "choose")
			case holdsSteps(m.field) && e.value.isNull():
			case hasRole:
				m.role = role
				r.each(m)
			case fieldKinds[m.field] != "":
				r.names(e.value, fieldKinds[m.field])
			}
		}
	}
}

// renamer gives the name that stands for another, or the same one.
type renamer func(content.Name) string

func (rename renamer) apply(m mention) {
	text, typing := m.text, asWords
	whole := func(kind content.NameKind, lead string) {
		name := normal(strings.TrimPrefix(text, lead))
		if next := rename(content.Name{Kind: kind, Text: name}); next != name {
			text = lead + next
		}
	}
	switch {
	case m.role == nameRole:
		whole(m.kind, "")
	case m.role == targetRole && strings.HasPrefix(text, "$"):
		whole(content.VariableName, "$")
	case m.role == targetRole:
		if whole(content.SequenceName, ""); holdsSteps(m.field) && typedWord.MatchString(text) {
			typing = asString
		}
	case m.role == ruleRole:
		text = expr.RenameIn("{ "+text, rename.inExpression)[2:]
	case m.role == lineRole || m.role == dataRole:
		text = expr.RenameIn(text, rename.inExpression)
	}
	m.reword(text, typing)
}

func (rename renamer) inExpression(ref expr.RefKind, name string) string {
	switch ref {
	case expr.RefSequence:
		return rename(content.Name{Kind: content.SequenceName, Text: name})
	case expr.RefTaken, expr.RefCanTake:
		return rename(content.Name{Kind: content.NodeName, Text: name})
	}
	return rename(content.Name{Kind: content.KeyName, Text: rename(content.Name{Kind: content.VariableName, Text: name})})
}
