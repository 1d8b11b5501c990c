package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// reader reads fields with the names of the newer version.
type reader struct {
	project *content.Project
	renames map[content.Name]string
	field
}

func (c *Comparison) oldReader() *reader {
	return &reader{project: c.Older.Project, renames: c.Renames}
}
func (c *Comparison) newReader() *reader { return &reader{project: c.Newer.Project} }

func (r *reader) step(step *content.Step) (fields []field) {
	if id := SpeakerID(r.project, step); id != "" {
		r.field = field{name: Speaker, isWords: true, text: id}
		r.addName(content.CharacterName, id)
		fields = append(fields, r.field)
	}
	for _, f := range append(content.Fields{step.Verb.Argument()}, step.Verb.Fields()...) {
		r.read(f, step)
		if written := step.Source.Get(f.Name); step.Broken && r.form == "" && written != nil && !isIgnored(f) &&
			(written.Kind == source.Scalar || !f.Shape.HoldsSteps()) {
			r.text, r.form = written.Inline(), written.Inline() // it did not compile
		}
		if f.Shape == content.ShapeLine {
			r.name = Text
		}
		if r.form != "" || r.names != nil {
			fields = append(fields, r.field)
		}
	}
	return fields
}

// SpeakerID gives who says a line, also if there is no such character. It is "" for any other step.
func SpeakerID(p *content.Project, step *content.Step) string {
	switch {
	case step.Speaker != nil:
		return step.Speaker.ID
	case step.Verb == content.VerbSay && step.Broken:
		return expr.Normalize(p.SpeakerKey(step.Source.Keys()))
	}
	return ""
}

func (r *reader) declaration(d declaration) (fields []field) {
	for _, f := range d.fields {
		r.read(f, d.owner)
		isDefault := r.text == d.name && (f.Grants || f.Name == "title" || f.Name == "name")
		if (r.form != "" || r.names != nil) && !isDefault {
			fields = append(fields, r.field)
		}
	}
	return fields
}

func isIgnored(f *content.Field) bool {
	return f.Shape == content.ShapeColor || f.Shape == content.ShapeStatus || f.Shape == content.ShapeComments
}

// read makes the reader's field that of an owner. One that is not set has no form and no names.
func (r *reader) read(f *content.Field, owner any) {
	r.field = field{name: f.Name, isWords: f.Shape == content.ShapeLine || f.Shape == content.ShapeProse}
	switch {
	case f.Shape == content.ShapeValue:
		start := owner.(*content.Variable).Start
		r.text = start.Quoted()
		r.addValue(start)
	case f.Shape == content.ShapeResult && owner.(*content.Step).Result == nil:
		r.form = f.Name
	case f.Name == "params":
		for _, param := range owner.(*content.Sequence).Params {
			r.text = strings.TrimPrefix(r.text+", "+param.Name+" "+param.Start.Quoted(), ", ")
			r.form += param.Name
			r.addValue(param.Start)
		}
	case f.Shape == content.ShapeLists:
		r.addItems(owner.(*content.List))
	case f.Name == "limits":
		limits := owner.(*content.Project).Limits
		r.addText(fmt.Sprintf("depth %d, steps %d", limits.Depth, limits.Steps))
	case f.Slot == nil || isIgnored(f):
	case f.Shape == content.ShapeChoice:
		if chosen := f.Chosen(owner); chosen != f.Choices[0] {
			r.addText(chosen.Name)
		}
	case f.Shape == content.ShapeAssignment || f.OrGroup:
		r.addSlot(f, f.Slot(owner))
		r.text = owner.(*content.Step).Text.Source
	default:
		r.addSlot(f, f.Slot(owner))
	}
}

// addItems shows only the numbers and the titles that do not go without saying.
func (r *reader) addItems(list *content.List) {
	next := int64(1)
	for _, item := range list.Items {
		r.addListed(content.ItemName, item.Name)
		r.form += ","
		if item.Number != next {
			r.addText(fmt.Sprint(" ", item.Number))
		}
		if item.Title != "" && item.Title != item.Name {
			r.addText(" “" + item.Title + "”")
		}
		next = item.Number + 1
	}
}

func (r *reader) addSlot(f *content.Field, slot any) {
	switch v := slot.(type) {
	case *string:
		r.addText(*v)
	case *[]string:
		r.addText(strings.Join(*v, ", "))
	case *bool:
		if *v != f.OnByDefault {
			r.addText(strconv.FormatBool(*v))
		}
	case *int:
		if *v == content.Unlimited {
			r.addText("unlimited")
		} else if *v > 1 {
			r.addText(strconv.Itoa(*v))
		}
	case **int:
		if *v != nil {
			r.addText(strconv.Itoa(**v))
		}
	case *expr.Template:
		r.text = v.Source
		r.addTemplate(*v)
	case **content.Rule:
		if *v != nil {
			r.addExpression((*v).Text, (*v).Expr)
		}
	case **content.Formula:
		if *v != nil {
			r.addExpression((*v).Text, (*v).Expr)
		}
	case **expr.Assignment:
		if *v != nil {
			r.addNode((*v).Variable)
			r.addOperand((*v).Value, (*v).Variable.Type == expr.List)
		}
	case **expr.Node:
		r.addExpression("", *v)
	case **content.Variable:
		if *v != nil {
			r.addListed(content.VariableName, (*v).Name)
		}
	case **content.Node:
		if *v != nil {
			r.addListed(content.NodeName, (*v).ID)
		}
	case *[]*content.Key:
		for _, key := range *v {
			r.addListed(content.KeyName, key.Name)
		}
	case *[]*content.Group:
		for _, group := range *v {
			r.addListed(content.GroupName, group.Name)
		}
	case **content.Target:
		if *v != nil && (*v).Call == f.Calls && (*v).Jump == f.Jumps { // an option's targets share a slot
			r.addTarget(*v)
		}
	case *[]*content.Target:
		for _, target := range *v {
			r.addTarget(target)
		}
	case **content.Arm:
		if *v != nil && (*v).Target != nil {
			r.addTarget((*v).Target)
		}
	case **content.Data:
		if *v != nil {
			r.text = r.addData(**v)
		}
	case *[]content.Amount:
		resource := func(a content.Amount) string { return r.now(content.VariableName, a.Variable.Name) }
		for _, amount := range sortedBy(*v, resource) {
			r.addListed(content.VariableName, amount.Variable.Name)
			r.addExpression(" "+amount.Text(), amount.Expr())
		}
	case *[]content.Effect:
		stat := func(e content.Effect) string { return r.now(content.StatName, e.Stat.Name) }
		for _, effect := range sortedBy(*v, stat) {
			r.addListed(content.StatName, effect.Stat.Name)
			r.addText(" " + effect.Text())
		}
	}
}

// sortedBy puts the entries of a map in order, since the order in which they are written means nothing.
func sortedBy[T any](entries []T, key func(T) string) []T {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

func (r *reader) now(kind content.NameKind, name string) string {
	return cmp.Or(r.renames[content.Name{Kind: kind, Text: name}], name)
}

func (r *reader) addText(text string) { r.text, r.form = r.text+text, r.form+text }

func (r *reader) addName(kind content.NameKind, name string) {
	r.names = append(r.names, content.Name{Kind: kind, Text: r.now(kind, name)})
}

func (r *reader) addListed(kind content.NameKind, name string) {
	r.text = strings.TrimPrefix(r.text+", "+name, ", ")
	r.addName(kind, name)
}

func (r *reader) addTarget(target *content.Target) {
	if target.Variable == nil {
		r.addListed(content.SequenceName, target.Name)
		return
	}
	r.text = target.Name
	r.addName(content.VariableName, target.Variable.Name)
}

func (r *reader) addValue(value expr.Value) {
	if value.Type() == expr.List {
		var items []string
		for item := range value.Items() {
			items = append(items, r.now(content.ItemName, item))
		}
		value = expr.ListValue(items...)
	}
	if value.Type() == expr.Sequence {
		r.addName(content.SequenceName, value.String())
	} else {
		r.form += fmt.Sprintf("%s %q", value.Type(), value.Exact())
	}
}

func (r *reader) addExpression(text string, compiled *expr.Node) {
	if compiled == nil {
		r.addText(text)
		return
	}
	r.text += text
	r.addNode(compiled)
}

func (r *reader) addNode(n *expr.Node) {
	r.form += "(" + strconv.Itoa(int(n.Op))
	if name, isName := r.project.NameOf(n); isName {
		r.addName(name.Kind, name.Text)
	} else if n.Op == expr.OpConstant {
		r.addValue(n.Value)
	} else {
		isList := func(n *expr.Node) bool { return n.Type == expr.List }
		for _, arg := range n.Args {
			r.addOperand(arg, isList(n) || slices.ContainsFunc(n.Args, isList))
		}
	}
	r.form += ")"
}

// addOperand takes quoted text that stands with a list for the name of an item or of a declared list.
func (r *reader) addOperand(n *expr.Node, withList bool) {
	if withList && n.Op == expr.OpConstant && n.Type == expr.String {
		r.form += strconv.Quote(r.now(content.ListName, r.now(content.ItemName, n.Value.String())))
		return
	}
	r.addNode(n)
}

func (r *reader) addTemplate(t expr.Template) {
	if t.Parts == nil {
		r.form += t.Source
		return
	}
	r.form += expr.RenameIn(t.Source, func(expr.RefKind, string) string { return "_" })
	for _, part := range t.Parts {
		if part.Value != nil {
			r.addNode(part.Value)
		}
	}
}

// addData gives the data as text too.
func (r *reader) addData(d content.Data) string {
	r.form += fmt.Sprintf("(%d %q %d)", d.Kind, d.Name, len(d.Items))
	var items []string
	for _, item := range sortedBy(d.Items, func(item content.Data) string { return item.Name }) {
		items = append(items, strings.TrimPrefix(item.Name+": ", ": ")+r.addData(item))
	}
	switch d.Kind {
	case content.DataValue:
		r.addValue(d.Value)
		return d.Value.Quoted()
	case content.DataTemplate:
		r.addTemplate(d.Template)
		return strconv.Quote(d.Template.Source)
	case content.DataList:
		return "[" + strings.Join(items, ", ") + "]"
	case content.DataMap:
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "null"
}
