// Package complete finds the names that may stand at a caret. It serves the studio's fields and the shell.
// Ranking them against what was typed is left to whoever shows them.
package complete

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Syntax says what a text holds, and so what it completes.
type Syntax uint8

// The syntaxes.
const (
	Words      Syntax = iota // anything
	Line                     // text that may insert values
	Rule                     // a rule
	Assignment               // the text of a set
	Formula                  // a number, or an expression that gives one
	Check                    // the rule of an if, which may roll dice
	Value                    // an expression of any type
	Arguments                // values for the params of a target
	Items                    // items of declared lists
	Ranked                   // a node, a group or a tree
	Keys
	Node
	Variable
	Sequences
)

// expressions are the syntaxes whose whole text is made of expressions.
var expressions = []Syntax{Rule, Assignment, Formula, Check, Value, Arguments}

// Context is where a text stands. Sequence and Target may be empty.
type Context struct {
	Project  *content.Project
	Sequence *content.Sequence // whose params are known
	Target   string            // as written; its params are what Arguments name
}

// Scope gives the scope in which to compile the text.
func (c Context) Scope() content.Scope { return content.Scope{Project: c.Project, In: c.Sequence} }

// Variables lists the params, and then the variables.
func (c Context) Variables() []*content.Variable {
	if c.Sequence == nil {
		return c.Project.Variables
	}
	return slices.Concat(c.Sequence.Params, c.Project.Variables)
}

// Candidate is a name that can be offered, with a word about it.
type Candidate struct{ Name, Detail string }

// Names lists the project's names of a kind.
func Names(project *content.Project, kind content.NameKind) (names []Candidate) {
	add := func(name, detail string) { names = append(names, Candidate{name, detail}) }
	switch kind {
	case content.SequenceName:
		for _, sequence := range project.Sequences {
			add(sequence.Name, sequence.Place.File.Name)
		}
	case content.VariableName:
		for _, variable := range project.Variables {
			add(variable.Name, variable.Start.Type().Noun())
		}
	case content.KeyName:
		for _, key := range project.Keys {
			if key.IsIntroduced() { // not one that is only half typed
				add(key.Name, "key")
			}
		}
	case content.NodeName:
		for _, node := range project.Nodes {
			add(node.ID, node.Title)
		}
	case content.StatName:
		for _, stat := range project.Stats {
			add(stat.Name, "stat")
		}
	case content.GroupName:
		for _, group := range project.Groups {
			add(group.Name, "group of "+group.Tree.Title)
		}
	case content.TreeName:
		for _, tree := range project.Trees {
			add(tree.Name, "tree")
		}
	case content.ListName:
		for _, list := range project.Lists {
			add(list.Name, "list")
		}
	case content.ItemName:
		for _, list := range project.Lists {
			for _, item := range list.Items {
				add(item.Name, "item of "+list.Name)
			}
		}
	case content.ParamName:
		for _, param := range project.Params {
			add(param.FullName().Text, param.Start.Type().Noun())
		}
	case content.CharacterName:
		for _, character := range project.Characters {
			add(character.ID, character.Name)
		}
	}
	return names
}

// At gives where the word before a caret starts, and everything that may replace it.
func At(in Context, text string, caret int, syntax Syntax) (start int, candidates []Candidate) {
	start, kinds := wordAt(text[:caret], syntax)
	word, inExpression := text[start:caret], slices.Contains(kinds, content.StatName)
	if syntax == Arguments && startsArgument(text[:start]) {
		candidates = in.unpassed(text)
	}
	if expr.IsReserved(word) || word == "" && inExpression {
		return start, candidates
	}
	if in.Sequence != nil && slices.Contains(kinds, content.VariableName) {
		for _, param := range in.Sequence.Params {
			candidates = append(candidates, Candidate{param.Name, "param, " + param.Start.Type().Noun()})
		}
	}
	for _, kind := range kinds {
		candidates = append(candidates, Names(in.Project, kind)...)
	}
	if inExpression {
		for _, function := range expr.FunctionNames() {
			candidates = append(candidates, Candidate{function + "(", functionHelp[function]})
		}
	}
	return start, candidates
}

// startsArgument reports whether the name of a param can follow a text.
func startsArgument(before string) bool {
	before = strings.TrimSpace(before)
	isOpen := func(brackets string) bool {
		return strings.Count(before, brackets[:1]) > strings.Count(before, brackets[1:])
	}
	return before == "" || strings.HasSuffix(before, ",") && !isOpen("()") && !isOpen("[]")
}

// unpassed lists the params of the target that some arguments do not name yet.
func (c Context) unpassed(arguments string) (names []Candidate) {
	seen := map[string]bool{}
	for _, callee := range c.Project.Callees(c.Sequence, c.Target) {
		for _, param := range callee.Params {
			if !seen[param.Name] && !strings.Contains(" "+arguments, " "+param.Name+":") {
				names = append(names, Candidate{param.Name + ": ", param.Start.Type().Noun()})
			}
			seen[param.Name] = true
		}
	}
	return names
}

// NameAt gives the name around a caret, if the project defines it.
func NameAt(in Context, text string, caret int, syntax Syntax) (content.Name, bool) {
	start, kinds := wordAt(text[:caret], syntax)
	end := len(text) - len(strings.TrimLeftFunc(text[caret:], expr.IsNameRune))
	params := []*content.Variable{in.Sequence.Param(text[start:end])}
	if syntax == Arguments && strings.HasPrefix(text[end:], ":") {
		params = in.Project.ParamsPassed(in.Sequence, in.Target, text[start:end])
	}
	if len(params) > 0 && params[0] != nil && slices.Contains(kinds, content.VariableName) {
		return params[0].FullName(), true
	}
	for _, kind := range kinds {
		name := content.Name{Kind: kind, Text: text[start:end]}
		if _, defined := in.Project.PlaceOf(name); defined {
			return name, true
		}
	}
	return content.Name{}, false
}

// openArgument matches a call whose quoted argument is still being typed.
var openArgument = regexp.MustCompile(`\b(visits|turns_since|sequence|taken|can_take|rank|items?)\(\s*["']([^"']*)$`)

// openItem matches text in quotes that is still being typed, where an item of a list can stand.
var openItem = regexp.MustCompile(`(?:\bhas|[-+]=?|\[|\[[^\]]*,)\s*["']([^"']*)$`)

// wordAt gives where the last word of a text starts, and what kinds of name can stand there.
func wordAt(before string, syntax Syntax) (start int, kinds []content.NameKind) {
	start = len(strings.TrimRightFunc(before, expr.IsNameRune))
	closesMark := strings.HasSuffix(before[:start], "{/")
	inBraces := strings.LastIndexByte(before, '{') > strings.LastIndexByte(before, '}') && !closesMark
	call, item := openArgument.FindStringSubmatch(before), openItem.FindStringSubmatch(before)
	last := strings.TrimLeft(before[strings.LastIndexByte(before, ',')+1:], " ")
	ranked := []content.NameKind{content.NodeName, content.GroupName, content.TreeName}
	switch {
	case syntax == Ranked:
		return start, ranked
	case syntax == Keys:
		return start, []content.NameKind{content.KeyName}
	case syntax == Node:
		return start, []content.NameKind{content.NodeName}
	case syntax == Variable:
		return start, []content.NameKind{content.VariableName}
	case syntax == Sequences:
		return len(before) - len(last), []content.NameKind{content.SequenceName}
	case syntax == Items:
		return len(before) - len(last), []content.NameKind{content.ItemName}
	case syntax == Words, syntax == Line && !inBraces:
		return start, nil
	case call != nil && call[1] == "rank":
		return len(before) - len(call[2]), ranked
	case item != nil:
		return len(before) - len(item[1]), []content.NameKind{content.ItemName}
	case call != nil && strings.HasPrefix(call[1], "item"):
		return len(before) - len(call[2]), []content.NameKind{content.ListName}
	case call != nil && strings.Contains(call[1], "take"):
		return len(before) - len(call[2]), []content.NameKind{content.NodeName}
	case call != nil:
		return len(before) - len(call[2]), []content.NameKind{content.SequenceName}
	}
	return start, []content.NameKind{content.VariableName, content.StatName, content.KeyName}
}
