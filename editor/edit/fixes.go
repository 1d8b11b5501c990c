package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Fix is an evident way to mend a problem.
type Fix struct {
	Label string
	Op    Op
	// Deletes says that it removes something that was written, so it must be picked on purpose.
	Deletes bool
}

func offer(label string, op Op) []Fix { return []Fix{{Label: label, Op: op}} }

func offerToDelete(label string, op Op) []Fix { return []Fix{{Label: label, Op: op, Deletes: true}} }

// Fixes gives the evident ways to mend a problem of the project, the likeliest first.
func Fixes(p *content.Project, problem content.Problem) (fixes []Fix) {
	if problem.Place.File == nil {
		return nil
	}
	if file := problem.Place.File; problem.Quoting != (source.Splice{}) {
		fixes = offer("Put the text in quotes", func(p *content.Project) (Change, error) {
			return Retype(file.Name, file, applySplices(file.Text, []Splice{Splice(problem.Quoting)}))(p)
		})
	}
	if canSplice(problem.Place.File) {
		if problem.Suggestion != "" {
			fixes = append(fixes, offer("Use “"+problem.Suggestion+"”", useSuggestion(problem))...)
		}
		fixes = slices.Concat(fixes, additions(p, problem), asParam(p, problem), repairs(p, problem))
	}
	for i, fix := range fixes {
		fixes[i].Op = Then(fix.Label, fix.Op)
	}
	return fixes
}

// additions offer to make what a problem finds missing.
func additions(p *content.Project, problem content.Problem) []Fix {
	name := problem.Missing
	if name.Kind == "" || cmp.Or(checkSpelling(name), checkNotFormer(p, name, ""), checkAgainstParams(p, name)) != nil {
		return nil
	}
	quoted := "“" + name.Text + "”"
	switch name.Kind {
	case content.SequenceName:
		return offer("Create the sequence "+quoted, CreateSequence(name.Text, "", problem.Sequence))
	case content.ListName:
		return offer("Add the list "+quoted, Declare(name, Value{}))
	case content.ItemName:
		list := p.Item(problem.Suggestion).List
		return offer("Add "+quoted+" to the list “"+list+"”", AddItems(list, name.Text))
	case content.ParamName:
		sequence, param := name.Split()
		declare := Declare(name, Of(likelyDefault(problem.Step, param)))
		return offer("Add the param “"+param+"” to “"+sequence+"”", declare)
	case content.CharacterName:
		return offer("Add the character "+quoted, Declare(name, Value{}))
	case content.VariableName:
		fixes := offer("Add the variable "+quoted, Declare(name, Of(likelyStart(p, problem))))
		isAmount := strings.HasPrefix(strings.TrimLeft(problem.Place.File.Text[problem.Place.End:], `"' `), ":")
		if problem.Step != nil || isAmount {
			return fixes
		}
		stat := content.Name{Kind: content.StatName, Text: name.Text}
		return append(fixes, offer("Add the stat "+quoted, Declare(stat, Value{}))...)
	case content.StatName:
		return offer("Add the stat "+quoted, Declare(name, Of(likelyBase(p, problem))))
	case content.KeyName:
		variable := content.Name{Kind: content.VariableName, Text: name.Text}
		return slices.Concat(
			offer("Add the key "+quoted+", which the game grants", Define(name, Field{"external", Bool(true)})),
			offer("Add the key "+quoted+", held at the start", Define(name, Field{"held", Bool(true)})),
			offer("Add the variable "+quoted, Declare(variable, Bool(false))),
		)
	}
	trees := p.Trees
	if node := p.Node(problem.Node); node != nil {
		trees = []*content.Tree{node.Tree}
	}
	switch {
	case len(trees) != 1:
		return nil
	case name.Kind == content.GroupName:
		return offer("Add the group "+quoted, CreateGroup(trees[0].Name, name.Text))
	}
	return offer("Add the node "+quoted, CreateNode(trees[0].Name, name.Text, ""))
}

// asParam offers to make what a step finds missing a param of its own sequence, if that has params or is called.
func asParam(p *content.Project, problem content.Problem) []Fix {
	name, value := content.ParamOf(problem.Sequence, problem.Missing.Text), expr.BoolValue(false)
	if problem.Step == nil || !slices.Contains(valueKinds, problem.Missing.Kind) || checkFree(p, name, "") != nil {
		return nil
	}
	if own := problem.Step.Sequence; own.Params == nil && !mayBeCalled(p, own) {
		return nil
	}
	if problem.Missing.Kind != content.KeyName {
		value = likelyStart(p, problem)
	}
	return offer("Add the param “"+problem.Missing.Text+"”", Declare(name, Of(value)))
}

// likelyDefault gives a missing param the type of what a step passes for it.
func likelyDefault(step *content.Step, param string) expr.Value {
	for _, passed := range step.With.Items {
		switch parts := passed.Template.Parts; {
		case normal(passed.Name) != param:
		case passed.Kind != content.DataTemplate:
			value, _ := passed.AsParam(expr.Invalid, nil) // only a template can fail
			return expr.Zero(value.Type())
		case len(parts) == 1 && parts[0].Value != nil && parts[0].Value.Type == expr.Sequence:
			return expr.SequenceValue(step.Sequence.Name)
		case len(parts) == 1 && parts[0].Value != nil:
			return expr.Zero(parts[0].Value.Type)
		}
	}
	return expr.StringValue("")
}

// likelyBase gives a missing stat the base 0, or else 1 if its effect would do nothing to that.
func likelyBase(p *content.Project, problem content.Problem) expr.Value {
	node := p.Node(problem.Node)
	if node == nil {
		return expr.IntValue(0)
	}
	for key, value := range node.Source.Get("effects").Pairs() {
		effect, _ := content.ParseEffect(value.Text)
		if key.Text == problem.Missing.Text && effect.Kind != content.Flat {
			return expr.IntValue(1)
		}
	}
	return expr.IntValue(0)
}

// likelyStart guesses a missing variable's type from the line that uses it.
func likelyStart(p *content.Project, problem content.Problem) expr.Value {
	t, name := fileText(problem.Place.File.Text), problem.Missing.Text
	_, rest, _ := strings.Cut(string(t[problem.Place.Start:t.lineEnd(problem.Place.Start)]), name)
	operand := strings.TrimLeft(rest, " =!<>+-*/")
	isCompared := len(operand) < len(strings.TrimLeft(rest, " "))
	startsWith := func(prefixes ...string) bool {
		return isCompared && slices.ContainsFunc(prefixes, func(prefix string) bool {
			return strings.HasPrefix(operand, prefix)
		})
	}
	isIn := func(field string) bool {
		return problem.Step != nil && holds(problem.Step.Source.Get(field), problem.Place)
	}
	switch {
	case isIn("who") || isIn("capture"):
		return expr.StringValue("")
	case strings.Contains(problem.Place.Text(), "$"+name) || startsWith("sequence("):
		if problem.Sequence != "" || p.Start == nil {
			return expr.SequenceValue(problem.Sequence)
		}
		return expr.SequenceValue(p.Start.Name)
	case strings.HasPrefix(operand, "has ") || startsWith("[") ||
		startsWith(`"`, "'") && strings.ContainsAny(rest[:len(rest)-len(operand)], "+-"):
		return expr.ListValue()
	case startsWith(`"`, `\"`, "'"):
		return expr.StringValue("")
	case startsWith("true", "false", "not "):
		return expr.BoolValue(false)
	case isCompared && strings.HasPrefix(strings.TrimLeft(operand, "0123456789"), "."):
		return expr.FloatValue(0)
	}
	return expr.IntValue(0)
}

// repairs are the fixes that go by a problem's code.
func repairs(p *content.Project, problem content.Problem) []Fix {
	startAt := func(sequence *content.Sequence) []Fix {
		return offer("Start at “"+sequence.Name+"”", SetHeader(Field{"start", Text(sequence.Name)}))
	}
	switch step := problem.Step; {
	case problem.Code == content.NoStart,
		len(p.Sequences) > 0 && p.Start != nil && p.Start.IsMissing() && p.Start.Place == problem.Place:
		return startAt(p.Sequences[0])
	case problem.Code == content.UnusedSequence:
		return offer("Add “"+problem.Sequence+"” to the entries", addEntry(problem.Sequence))
	case problem.Code == content.GrantsNothing:
		return offer("Let it grant its own key", Define(nodeName(problem.Node), Field{Name: "grants"}))
	case problem.Code == content.UnusedParam:
		params := p.Sequence(problem.Sequence).Params
		if i := slices.IndexFunc(params, func(v *content.Variable) bool { return v.Place == problem.Place }); i >= 0 {
			return offerToDelete("Remove the param “"+params[i].Name+"”", Undeclare(params[i].FullName()))
		}
	case step == nil:
	case problem.Code == content.DeadStep:
		return deleteDeadSteps(fromHereOn(step))
	case problem.Code == content.DuplicateName && step.ID != "" &&
		problem.Place.Start == int(step.Source.Get("id").Start):
		remove := func(owner *pendingNode, e *entry, _ *pendingNode) { owner.remove(e) }
		return offerToDelete("Remove the id “"+step.ID+"”", onPlace(problem.Place, remove))
	case step.Source.IsEmpty():
		return offerToDelete("Remove the empty step", Delete(step))
	case step.Source.Kind == source.Scalar && step.Source.Text == content.End && !step.Verb.IsInMenu():
		return offer("Write “goto: END”", Replace(step, jump("goto", content.End)))
	case step.Source.Kind == source.Scalar && step.Verb == content.VerbOption:
		return offer("Make it an option", Replace(step, Map(Field{"text", Text(step.Source.Text)})))
	case step.Source.Kind == source.Scalar:
		return offer("Make it a line", Replace(step, Map(Field{"say", Text(step.Source.Text)})))
	}
	return nil
}

func deleteDeadSteps(dead []*content.Step) []Fix {
	count := 0
	for pending := slices.Clone(dead); len(pending) > 0; count++ {
		pending = append(pending[1:], children(pending[0])...)
	}
	if count == 1 {
		return offerToDelete("Remove this step, which never runs", Delete(dead...))
	}
	return offerToDelete(fmt.Sprintf("Remove the %d steps that never run", count), Delete(dead...))
}

func addEntry(name string) Op {
	return func(p *content.Project) (Change, error) {
		var entries []Value
		for _, entry := range p.Entries {
			entries = append(entries, Text(entry.Name))
		}
		return SetHeader(Field{"entries", List(append(entries, Text(name))...)})(p)
	}
}

// fromHereOn gives a step and those after it in its list.
func fromHereOn(step *content.Step) []*content.Step {
	list := siblings(step)
	return list[slices.Index(list, step):]
}

func holds(n *source.Node, place content.Place) bool {
	return n != nil && int(n.Start) <= place.Start && place.End <= int(n.End)
}

func checkUnchanged(p *content.Project, file *source.File) error {
	if now := p.File(file.Name); now == nil || now.Latest().Text != file.Text {
		return ErrChanged
	}
	return nil
}

// onPlace makes an op that changes the innermost key or value at a place, given its entry and that entry's collection.
func onPlace(place content.Place, change func(owner *pendingNode, e *entry, found *pendingNode)) Op {
	return newOp("", func(wc *workingCopy) error {
		if err := checkUnchanged(wc.project, place.File); err != nil {
			return err
		}
		var owner, found *pendingNode
		inside := func(e *entry) bool { return e.key != nil && holds(e.key.node, place) || holds(e.value.node, place) }
		for _, p := range wc.treeOf(place.File.Name).roots {
			for i := slices.IndexFunc(p.items(), inside); i >= 0; i = slices.IndexFunc(p.items(), inside) {
				owner, wc.focus = p, p.entries[i]
				p = wc.focus.value
				if wc.focus.key != nil && holds(wc.focus.key.node, place) {
					p = wc.focus.key
				}
				found = p
			}
		}
		if found == nil {
			return ErrChanged
		}
		change(owner, wc.focus, found)
		return nil
	})
}

// useSuggestion respells the name or the field that a problem is about.
func useSuggestion(problem content.Problem) Op {
	kinds := sameNamespace(problem.Missing.Kind)
	if problem.Missing.Kind == content.GroupName {
		kinds = []content.NameKind{rankedName}
	}
	rename := renamer(func(name content.Name) string {
		if name.Text == problem.Missing.Text && slices.Contains(kinds, name.Kind) {
			return problem.Suggestion
		}
		return name.Text
	})
	return onPlace(problem.Place, func(_ *pendingNode, e *entry, found *pendingNode) {
		m := mention{pendingNode: found, Field: content.VerbSay.Argument()}
		if problem.Step == nil || e.key != nil && holdsExpression(e.key.text) {
			m.Field = content.VerbIf.Argument()
		}
		_, word := problem.Missing.Split()
		switch typed, text := problem.Place.Text(), normal(found.text); {
		case problem.Missing.Kind == content.ParamName:
			e.value.find(word).key.setText(problem.Suggestion, asAnyText)
		case problem.Missing.Kind == content.ItemName && text != word:
			for _, quote := range []string{`"`, "'"} {
				text = strings.ReplaceAll(text, quote+word+quote, quote+problem.Suggestion+quote)
			}
			found.setText(text, asAnyText)
		case problem.Missing.Text != "" && text == "$"+problem.Missing.Text:
			found.setText("$"+problem.Suggestion, asAnyText)
		case text == problem.Missing.Text || found == e.key || problem.Code == content.BadValue:
			found.setText(problem.Suggestion, asAnyText)
		case problem.Missing.Text != "":
			rename.apply(m)
		default: // a function
			found.setText(strings.ReplaceAll(found.text, typed+"(", problem.Suggestion+"("), asAnyText)
		}
	})
}
