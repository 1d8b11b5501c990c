package form

import (
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// Syntax says what a field holds, and so what it completes and checks.
type Syntax uint8

// The syntaxes.
const (
	Words      Syntax = iota // anything
	Line                     // text that may insert values
	Rule                     // a rule
	Assignment               // the text of a set
	Keys
	Node
	Variable
	Sequences
)

// Completer offers names for the word at a field's caret.
type Completer struct{ ui.Menu }

// Offer shows some items. With sure, Enter takes the first; otherwise only Tab does.
func (c *Completer) Offer(items []ui.Item, sure bool) {
	*c = Completer{ui.Menu{Items: items, Shown: 7, Picked: -1}}
	if sure {
		c.Picked = 0
	}
}

// IsOpen reports whether anything is offered.
func (c *Completer) IsOpen() bool { return len(c.Items) > 0 }

// Close takes the offer away.
func (c *Completer) Close() { *c = Completer{} }

// Press reports whether it used the key.
func (c *Completer) Press(key ui.Key) bool {
	switch {
	case !c.IsOpen():
		return false
	case key == ui.Bare(fyne.KeyTab), key == ui.Bare(fyne.KeyReturn) && c.Picked >= 0:
		c.take(c.Items[max(c.Picked, 0)])
	case key == ui.Bare(fyne.KeyEscape):
		c.Close()
	case key == ui.Bare(fyne.KeyUp) && c.Picked < 0, !c.Menu.Press(key):
		c.Close()
		return false
	}
	return true
}

func (c *Completer) take(item ui.Item) {
	c.Close()
	item.Take()
}

// Draw is part of [ui.Row].
func (c *Completer) Draw(p ui.Pen) float32 {
	if !c.IsOpen() {
		return 0
	}
	rows := c.Rows(c.take)
	if c.Picked < 0 {
		rows = append(rows, ui.Line{Right: []ui.Span{ui.Note("Tab takes the first")}})
	}
	return rows.Draw(p)
}

var openName = regexp.MustCompile(`\b(visits|turns_since|sequence|taken|can_take)\(\s*["']([^"']*)$`)

// wordAt gives where the name at the caret starts, and what kinds of name can stand there.
func wordAt(text string, caret int, syntax Syntax) (start int, kinds []content.NameKind) {
	before := text[:caret]
	start = len(strings.TrimRightFunc(before, expr.IsNameRune))
	switch quoted := openName.FindStringSubmatch(before); {
	case syntax == Keys:
		return start, []content.NameKind{content.KeyName}
	case syntax == Node:
		return start, []content.NameKind{content.NodeName}
	case syntax == Variable:
		return start, []content.NameKind{content.VariableName}
	case syntax == Sequences:
		return len(before) - len(strings.TrimLeft(before[strings.LastIndexByte(before, ',')+1:], " ")), []content.NameKind{content.SequenceName}
	case syntax == Words, syntax == Line && strings.LastIndexByte(before, '{') <= strings.LastIndexByte(before, '}'):
		return start, nil
	case quoted != nil && strings.Contains(quoted[1], "take"):
		return caret - len(quoted[2]), []content.NameKind{content.NodeName}
	case quoted != nil:
		return caret - len(quoted[2]), []content.NameKind{content.SequenceName}
	}
	return start, []content.NameKind{content.VariableName, content.KeyName}
}

// NameAt gives the name at a field's caret, if it is one that the project has.
func NameAt(project *content.Project, field *ui.Field, syntax Syntax) (content.Name, bool) {
	text := field.Text()
	start, kinds := wordAt(text, field.Caret(), syntax)
	end := len(text) - len(strings.TrimLeftFunc(text[field.Caret():], expr.IsNameRune))
	for _, kind := range kinds {
		name := content.Name{Kind: kind, Text: text[start:end]}
		if _, defined := project.PlaceOf(name); defined {
			return name, true
		}
	}
	return content.Name{}, false
}

// Names lists the project's names of a kind, each with a word about it.
func Names(project *content.Project, kind content.NameKind) (items []ui.Item) {
	add := func(name, detail string) { items = append(items, ui.Item{Name: name, Detail: detail}) }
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
			if key.Declared || len(key.GrantedBy)+len(key.Nodes) > 0 { // not one that is only half typed
				add(key.Name, "key")
			}
		}
	case content.NodeName:
		for _, node := range project.Nodes {
			add(node.ID, node.Title)
		}
	case content.CharacterName:
		for _, character := range project.Characters {
			add(character.ID, character.Name)
		}
	}
	return items
}

// Complete offers what the word at the caret may become.
func (c *Completer) Complete(project *content.Project, field *ui.Field, syntax Syntax) {
	start, kinds := wordAt(field.Text(), field.Caret(), syntax)
	word := field.Text()[start:field.Caret()]
	var names []ui.Item
	for _, kind := range kinds {
		names = append(names, Names(project, kind)...)
	}
	if len(kinds) > 1 {
		for _, function := range expr.FunctionNames() {
			names = append(names, ui.Item{Name: function + "(", Detail: "function"})
		}
	}
	near, _ := ui.Matching(word, names)
	if word == "" && len(kinds) > 1 || expr.IsReserved(word) || len(near) > 0 && near[0].Name == word && len(near) == 1 {
		near = nil
	}
	near = slices.DeleteFunc(slices.Clone(near), func(item ui.Item) bool { return item.Name == word })
	for i, item := range near {
		near[i].Take = func() {
			field.Select(start, field.Caret())
			field.Type(item.Name)
		}
	}
	c.Offer(near, false)
}

// Check shows how text stands while it is typed: a rule's ✓ and ✗ in the live play, or why it does not compile.
func Check(d *desk.Desk, text string, syntax Syntax) ui.Row {
	project := d.Content()
	if d.Play.Timeline != nil {
		project = d.Play.Program().Project()
	}
	var rule *content.Rule
	var err error
	switch {
	case strings.TrimSpace(text) == "":
	case syntax == Assignment:
		err = d.Content().TrySet(text)
	case syntax == Rule:
		if _, err = d.Content().TryRule(text); err == nil {
			rule, _ = project.TryRule(text) // a stale play may lack one of its names
		}
	}
	if err != nil {
		return inspect.ProblemNote(content.Problem{Severity: content.Warning, Message: ui.Sentence(err)})
	}
	if rule == nil || d.Play.Timeline == nil {
		return ui.Gap(0)
	}
	return inspect.Explanation(d, d.Play.Now(), d.Play.Story().Explain(rule))
}
