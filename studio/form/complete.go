package form

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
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
	item.Run()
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

// NameAt gives the name at a field's caret, if it is one that the project has.
func NameAt(in complete.Context, field *ui.Field, syntax complete.Syntax) (content.Name, bool) {
	return complete.NameAt(in, field.Text(), field.Caret(), syntax)
}

// Names lists the project's names of a kind, as the items of a menu.
func Names(project *content.Project, kind content.NameKind) []ui.Item {
	return menuItems(complete.Names(project, kind))
}

func menuItems(candidates []complete.Candidate) []ui.Item {
	items := make([]ui.Item, len(candidates))
	for i, candidate := range candidates {
		items[i] = ui.Item{Name: candidate.Name, Detail: candidate.Detail}
	}
	return items
}

// Complete offers what the word at the caret may become.
func (c *Completer) Complete(in complete.Context, field *ui.Field, syntax complete.Syntax) {
	start, candidates := complete.At(in, field.Text(), field.Caret(), syntax)
	word := field.Text()[start:field.Caret()]
	near, _ := ui.Matching(word, menuItems(candidates))
	near = slices.DeleteFunc(near, func(item ui.Item) bool { return item.Name == word })
	for i, item := range near {
		near[i].Run = func() {
			field.Select(start, field.Caret())
			field.Type(item.Name)
		}
	}
	c.Offer(near, false)
}

// Check shows how text stands while it is typed: a rule's ✓ and ✗ in the live play, or why it does not compile.
// The params of in, which may be nil, are known too.
func Check(bench *workbench.Workbench, in *content.Sequence, text string, syntax complete.Syntax) ui.Row {
	project, scope := bench.Content(), content.Scope{Project: bench.Content(), In: in}
	if bench.Play.Timeline != nil {
		project = bench.Play.Program().Project()
	}
	var rule *content.Rule
	var compiled *expr.Node
	var err error
	switch {
	case strings.TrimSpace(text) == "":
	case syntax == complete.Assignment:
		_, err = expr.CompileAssignment(text, scope)
	case syntax == complete.Value:
		_, err = expr.CompileValue(text, scope)
	case syntax == complete.Formula:
		_, err = expr.CompileNumber(text, expr.Float, scope)
	case syntax == complete.Rule:
		compiled, _, err = expr.CompileRule(text, scope)
	case syntax == complete.Check:
		compiled, _, err = expr.CompileCheck(text, scope)
	}
	if compiled != nil && !readsParam(bench.Content(), compiled) { // a param has no value outside its call
		rule, _ = project.TryRule(text) // it may roll dice, and a stale play may lack one of its names
	}
	if err != nil {
		return inspect.ProblemNote(content.Problem{Severity: content.Warning, Message: ui.Sentence(err)})
	}
	if rule == nil || bench.Play.Timeline == nil {
		return ui.Gap(0)
	}
	return inspect.Explanation(bench, bench.Play.Now(), bench.Play.Story().Explain(rule))
}

func readsParam(project *content.Project, rule *expr.Node) bool {
	for n := range rule.Walk() {
		if n.Op == expr.OpVariable && n.Slot >= len(project.Variables) {
			return true
		}
	}
	return false
}

// Help explains the function whose brackets a field's caret is in.
func Help(field *ui.Field, syntax complete.Syntax) ui.Row {
	if help := complete.Help(field.Text()[:field.Caret()], syntax); help != "" {
		return ui.Paragraph(ui.Note(help))
	}
	return ui.Gap(0)
}
