package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

// These functions check new names, and find ones that are free.

func normal(name string) string { return expr.Normalize(name) }

// checkSpelling refuses a name that nothing of its kind can have.
func checkSpelling(name content.Name) error {
	switch _, text := name.Split(); {
	case strings.TrimSpace(text) == "":
		return refuse("The %s needs a name.", name.Kind)
	case name.Kind == content.SequenceName && !loader.IsSequenceName(text):
		return refuse("“%s” cannot name a sequence. A name is one line, is not END, and does not start with $.", text)
	case name.Kind == content.SequenceName, name.Kind == content.GroupName, name.Kind == content.TreeName:
	case name.Kind == content.ItemName && strings.ContainsAny(text, `"'\{},`):
		return refuse("“%s” cannot name an item. That has no quotes, braces or commas, though its title may.", text)
	case name.Kind == content.ItemName:
	case expr.IsReserved(text):
		return refuse("“%s” is a word of the rule language, so it cannot name a %s.", text, name.Kind)
	case !expr.IsName(text):
		return refuse("“%s” cannot name a %s. A name has only letters, digits and _, and does not start with a digit.",
			text, name.Kind)
	case name.Kind == content.CharacterName && content.IsStepWord(text):
		return refuse("“%s” is a field of a step, so it cannot be a character's id.", text)
	}
	return nil
}

// valueKinds are those that a bare name in an expression can be.
var valueKinds = []content.NameKind{content.VariableName, content.KeyName, content.StatName}

// sameNamespace are the kinds whose names one of this kind must differ from.
// A node and a tree may have one name, as they could before rank() counted either.
func sameNamespace(kind content.NameKind) []content.NameKind {
	switch {
	case slices.Contains(valueKinds, kind):
		return valueKinds
	case kind == content.GroupName:
		return rankedKinds
	case slices.Contains(rankedKinds, kind):
		return []content.NameKind{kind, content.GroupName}
	}
	return []content.NameKind{kind}
}

// checkFree refuses a name that is misspelt, in use, or the former name of anything but the thing called formerly.
func checkFree(p *content.Project, name content.Name, formerly string) error {
	if err := checkSpelling(name); err != nil {
		return err
	}
	for _, kind := range sameNamespace(name.Kind) {
		if isDefined(p, content.Name{Kind: kind, Text: name.Text}) {
			return refuse("There is already %s “%s”.", withArticle(kind), name.Text)
		}
	}
	if err := checkAgainstParams(p, name); err != nil {
		return err
	}
	if err := checkHidesNoTree(p, name, formerly); err != nil {
		return err
	}
	return checkNotFormer(p, name, formerly)
}

func withArticle(kind content.NameKind) string {
	if kind == content.ItemName {
		return "an item"
	}
	return "a " + string(kind)
}

// checkAgainstParams refuses one name for a param and for a variable, a key or a stat.
func checkAgainstParams(p *content.Project, name content.Name) error {
	_, word := name.Split()
	if name.Kind == content.ParamName {
		for _, kind := range valueKinds {
			if isDefined(p, content.Name{Kind: kind, Text: word}) {
				return refuse("There is already a %s “%s”.", kind, word)
			}
		}
		return checkNotFormer(p, content.Name{Kind: content.VariableName, Text: word}, "")
	}
	i := slices.IndexFunc(p.Params, func(param *content.Variable) bool { return param.Name == word })
	if i >= 0 && slices.Contains(valueKinds, name.Kind) {
		return refuse("“%s” has a param “%s”, so no %s can have that name.", p.Params[i].Owner, word, name.Kind)
	}
	return nil
}

// checkHidesNoTree refuses one name for a node and a tree, if a rank() or a refund of the tree would become the node's.
func checkHidesNoTree(p *content.Project, name content.Name, formerly string) error {
	tree := name.Text
	if name.Kind == content.TreeName && p.Node(name.Text) != nil {
		tree = formerly
	} else if name.Kind != content.NodeName {
		return nil
	}
	if p.Tree(tree) == nil || p.Uses(treeName(tree)) == nil {
		return nil
	}
	return refuse("A node and a tree would both be “%s”, so what counts or refunds the tree would mean the node.",
		name.Text)
}

// isDefined reports whether something has a name. A key that rules only read is still to be defined.
func isDefined(p *content.Project, name content.Name) bool {
	if key := p.Key(name.Text); key != nil && name.Kind == content.KeyName {
		return !isOnlyRead(key)
	}
	_, defined := p.PlaceOf(name)
	return defined
}

func isOnlyRead(key *content.Key) bool {
	return !key.IsIntroduced()
}

func checkNotFormer(p *content.Project, name content.Name, formerly string) error {
	for _, kind := range sameNamespace(name.Kind) {
		if now := p.Renamed.Of(kind).Current(name.Text); now != name.Text && (now != formerly || kind != name.Kind) {
			return refuse(
				"“%s” is the former name of the %s “%s”. Old journals could not tell the two apart, so pick another.",
				name.Text, kind, now)
		}
	}
	return nil
}

// FreeName gives a name of some kind that is neither defined nor mentioned, as near to base as it can be.
func FreeName(p *content.Project, kind content.NameKind, base string) string {
	return freeName(p, kind, base, nil)
}

var numbered = regexp.MustCompile(`^(.+)[_ ]\d+$`)

func freeName(p *content.Project, kind content.NameKind, base string, alsoTaken map[string]bool) string {
	mentioned := undefinedNames(p, kind)
	isFree := func(text string) bool {
		return !alsoTaken[text] && !slices.Contains(mentioned, text) && canDefine(p, kind, text)
	}
	base = sanitizeName(kind, normal(base))
	if isFree(base) {
		return base
	}
	joint := "_"
	if strings.Contains(base, " ") {
		joint = " "
	}
	base = numbered.ReplaceAllString(base, "$1")
	for n := 2; ; n++ {
		if name := fmt.Sprint(base, joint, n); isFree(name) {
			return name
		}
	}
}

// canDefine reports whether something new can have a name. A node needs it for its own key too.
func canDefine(p *content.Project, kind content.NameKind, text string) bool {
	asKey := kind != content.NodeName || checkFree(p, content.Name{Kind: content.KeyName, Text: text}, "") == nil
	return asKey && checkFree(p, content.Name{Kind: kind, Text: text}, "") == nil
}

// sanitizeName drops from text what no name of a kind can hold.
func sanitizeName(kind content.NameKind, text string) string {
	if kind == content.SequenceName {
		text = strings.TrimLeft(strings.Join(strings.Fields(text), " "), "$ ")
	} else {
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !expr.IsNameRune(r) }), "_")
	}
	switch {
	case text == "":
		return string(kind)
	case kind != content.SequenceName && !expr.IsName(text+"_"):
		return "_" + text
	}
	return text
}
