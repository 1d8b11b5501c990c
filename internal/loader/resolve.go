package loader

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions compile rules and text, and resolve the names in them.

// errReported fails a compilation whose problem is already in the list.
var errReported = errors.New("already reported")

// undefinedKey is a use of a key that nothing grants or declares.
type undefinedKey struct {
	key   *content.Key
	place content.Place
}

// Resolve gives a name in the expression being compiled its meaning.
func (l *linker) Resolve(ref expr.Ref) (*expr.Node, error) {
	at := l.placeIn(l.compiling, ref.Offset, len(ref.Name))
	switch ref.Kind {
	case expr.RefSequence:
		l.findSequence(ref.Name, at)
		return content.SequenceConstant(ref.Name), nil
	case expr.RefTaken, expr.RefCanTake:
		node := l.findNode(ref.Name, at)
		if node == nil {
			return nil, errReported
		} else if ref.Kind == expr.RefTaken {
			return node.Taken, nil
		}
		return node.CanTake, nil
	case expr.RefList:
		return l.findList(ref.Name, at)
	case expr.RefItem:
		l.warnIfMisspeltItem(ref.Name, at)
		return &expr.Node{}, nil
	case expr.RefRank:
		if rank := l.findRank(ref.Name, at); rank != nil {
			return rank, nil
		}
		return nil, errReported
	}
	if stat := l.p.ByName.Stats[ref.Name]; stat != nil && ref.Kind != expr.RefAssigned {
		return stat.Ref, nil
	}
	if l.p.ByName.Variables[ref.Name] != nil || l.sequence.Param(ref.Name) != nil || ref.Kind == expr.RefAssigned {
		if variable := l.findVariable(ref.Name, at); variable != nil {
			return variable.Ref, nil
		}
		return nil, errReported
	}
	if key := l.introducedKey(ref.Name); key != nil {
		return key.Ref, nil
	}
	if ref.Kind == expr.RefLeaf && l.mayAddKey() {
		key := l.key(ref.Name, at)
		l.undefinedKeys = append(l.undefinedKeys, undefinedKey{key, at})
		return key.Ref, nil
	}
	if !l.mayBeInUnparsedFile(ref.Name) {
		message := "“%s” is not a variable, and not a key that is granted or declared."
		if ref.Kind == expr.RefValue && (ref.Name == expr.Italic || ref.Name == expr.Bold) {
			message += " If it starts a mark, add {/%[1]s} where that ends."
		}
		l.reportAt(content.UnknownName, at, message, ref.Name).missing(content.VariableName, ref.Name).
			suggest(l.speller.nearest(ref.Name, l.variableNames(), l.introducedKeyNames(), maps.Keys(l.p.ByName.Stats)),
				"Declare it as a variable. If it is text, put it in quotes in a rule, or double its braces in a line.")
	}
	return nil, errReported
}

// TextLanguage is part of [expr.Scope].
func (l *linker) TextLanguage() string { return l.p.SourceLanguage() }

// placeIn finds a part of a scalar's text in the file, or else gives the whole scalar.
func (l *linker) placeIn(n *source.Node, offset, length int) content.Place {
	at := l.place(n)
	lead := 0
	if n.Quoted && at.End > at.Start {
		lead = 1
	}
	end := min(offset+length, len(n.Text))
	if offset > end {
		return at
	}
	typed := at.Text()
	if len(typed) == len(n.Text)+2*lead && typed[lead+offset:lead+end] == n.Text[offset:end] { // it has no escapes
		return content.Place{File: l.file, Start: at.Start + lead + offset, End: at.Start + lead + end}
	}
	if l.sourceMap.Node != n {
		l.sourceMap = parse.NewSourceMap(l.file, n)
	}
	from, to, found := l.sourceMap.InFile(offset, end)
	if !found {
		return at
	}
	return content.Place{File: l.file, Start: from, End: to}
}

func (l *linker) findSequence(name string, at content.Place) *content.Sequence {
	sequence := l.p.ByName.Sequences[name]
	if sequence == nil && !l.mayBeInUnparsedFile(name) {
		l.reportAt(content.MissingSequence, at, "There is no sequence “%s”.", short(name)).missing(content.SequenceName,
			name).
			suggest(l.speller.nearest(name, maps.Keys(l.p.ByName.Sequences), slices.Values([]string{content.End})),
				"Add it, or point this at another.")
	}
	return sequence
}

func (l *linker) findNode(id string, at content.Place) *content.Node {
	node := l.p.ByName.Nodes[id]
	if node == nil && !l.mayBeInUnparsedFile(id) {
		l.reportAt(content.UnknownName, at, "No tree has a node “%s”.", short(id)).missing(content.NodeName, id).
			suggest(l.speller.nearest(id, maps.Keys(l.p.ByName.Nodes)), "")
	}
	return node
}

// findVariable finds a variable, or a param of the sequence being read. It gives nil for one that is missing, or whose
// declaration is broken.
func (l *linker) findVariable(name string, at content.Place) *content.Variable {
	variable := cmp.Or(l.sequence.Param(name), l.p.ByName.Variables[name])
	delete(l.unusedParams, variable)
	switch {
	case variable != nil && variable.Start.Type() != expr.Invalid:
		return variable
	case variable != nil || l.mayBeInUnparsedFile(name):
		l.breakStep()
	case l.p.ByName.Stats[name] != nil:
		l.reportAt(content.UnknownName, at,
			"“%s” is a stat, not a variable. Only the effects of nodes change it.", name)
	case l.introducedKey(name) != nil:
		l.reportAt(content.UnknownName, at, "“%s” is a key, not a variable. Keys change by grant and revoke.", name)
	default:
		l.reportAt(content.UnknownName, at, "There is no variable “%s”.", short(name)).missing(content.VariableName,
			name).
			suggest(l.speller.nearest(name, l.variableNames()), "Declare it, with its first value.")
	}
	return nil
}

func (l *linker) reportUndefinedKey(use undefinedKey) {
	if name := use.key.Name; !l.mayBeInUnparsedFile(name) {
		l.reportAt(content.NeverGranted, use.place, "Nothing grants the key “%s”, so it is never held.",
			name).missing(content.KeyName, name).
			suggest(l.speller.nearest(name, l.introducedKeyNames(), l.variableNames(),
				slices.Values([]string{"true", "false"})),
				"Grant it somewhere, or declare it as a key that is held from the start or external.").Key = name
	}
}

// expressionText gives the text of a rule or a set. It undoes YAML's reading of !key as a tag.
func (l *linker) expressionText(n *source.Node, what string) (string, bool) {
	l.compiling = n
	if typed := l.place(n).Text(); n.Decorated && typed[0] == '!' {
		return typed, true
	}
	text, ok := l.scalar(n)
	if ok && strings.TrimSpace(text) == "" {
		l.report(content.BadExpression, n, "%s is missing here.", what)
		return text, false
	}
	return text, ok
}

func (l *linker) rule(n *source.Node, compile ruleCompiler) *content.Rule {
	r := l.slabs.rules.New(content.Rule{Place: l.place(n)})
	if n.Kind == source.List &&
		!slices.ContainsFunc(n.Items, func(item source.Node) bool { return item.Kind != source.Scalar }) {
		r.Text = r.Place.Text()
		l.report(content.BadValue, n,
			"A rule is one line, not a list. Join its parts with “and” or “or”, as in: ring and not proud")
		return r
	}
	var ok bool
	r.Text, ok = l.expressionText(n, "A rule")
	if !ok {
		return r
	}
	if same := l.compiledRules[r.Text]; same != nil {
		r.Expr, r.Requirement = same.Expr, same.Requirement
		return r
	}
	problems := l.reported
	l.compileRule(r, n, compile)
	if r.Expr != nil && l.reported == problems && len(l.undefinedKeys) == 0 && !r.Expr.HasDice() {
		l.compiledRules[r.Text] = r
	}
	return r
}

// ruleCompiler is [expr.CompileRule] or [expr.CompileCheck].
type ruleCompiler func(string, expr.Scope) (*expr.Node, expr.Rule, error)

func (l *linker) compileRule(r *content.Rule, n *source.Node, compile ruleCompiler) {
	var err error
	l.undefinedKeys = l.undefinedKeys[:0]
	r.Expr, r.Requirement, err = compile(r.Text, l)
	if err != nil {
		l.reportExpression(n, err)
		l.warnIfCutByComment(n)
		return
	}
	l.warnIfSuspicious(r.Expr, n)
	if len(l.undefinedKeys) == 0 {
		return
	}
	// What a node requires outright is reported as ungrantable.
	reported := map[*expr.Node]bool{}
	if l.node != nil {
		for _, key := range r.Requirement.Required() {
			reported[key] = true
		}
	}
	for _, use := range l.undefinedKeys {
		if !reported[use.key.Ref] {
			reported[use.key.Ref] = true
			l.reportUndefinedKey(use)
		}
	}
}

func (l *linker) warnIfSuspicious(compiled *expr.Node, n *source.Node) {
	for _, warning := range compiled.Warnings() {
		l.report(content.SuspiciousRule, n, "This rule is surely a slip: %s.", warning)
	}
}

func (l *linker) template(n *source.Node) expr.Template {
	text := l.prose(n)
	if strings.IndexByte(text, '{') < 0 && strings.IndexByte(text, '}') < 0 {
		return expr.Template{Source: text}
	}
	l.compiling = n
	template, err := expr.CompileTemplate(text, l)
	l.reportExpression(n, err)
	for _, part := range template.Parts {
		if part.Value != nil {
			l.warnIfSuspicious(part.Value, n)
		}
	}
	return template
}

func (l *linker) reportExpression(n *source.Node, err error) {
	if err == nil {
		return
	}
	l.breakStep()
	l.reportCompileError(err, l.place(n), func(offset, length int) content.Place {
		return l.placeIn(n, offset, length)
	}, "To call the game, use an ask step.")
}

// reportCompileError adds nothing for an error that the scope has reported itself.
// The advice is for an unknown function.
func (l *linker) reportCompileError(err error, whole content.Place, part func(
	offset, length int,
) content.Place, advice string) problemBuilder {
	if unknown, ok := errors.AsType[*expr.UnknownFunction](err); ok {
		return l.reportAt(content.BadExpression, part(unknown.Offset, len(unknown.Name)), "%v", unknown).
			suggest(l.speller.nearest(unknown.Name, slices.Values(expr.FunctionNames())), advice)
	}
	switch fault, ok := errors.AsType[*expr.Error](err); {
	case !ok:
		return problemBuilder{new(content.Problem)}
	case fault.Limit:
		return l.reportAt(content.Limit, whole, "%v", fault)
	default:
		return l.reportAt(content.BadExpression, part(fault.Offset, 1), "%v", fault)
	}
}
