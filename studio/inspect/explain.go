// Package inspect has the debugging panes: problems, a play's state and changes, why a rule fails, and a name's uses.
package inspect

import (
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

const maxExplanationRows = 200

// Explanation shows a rule part by part, with the values read and the step that last set each failing one.
func Explanation(bench *workbench.Workbench, at workbench.Moment, why *story.Explanation) ui.Row {
	x := explanation{bench: bench, at: at}
	x.add(why, 0, false)
	return x.rows
}

type explanation struct {
	bench *workbench.Workbench
	at    workbench.Moment
	rows  ui.Stack
}

// add appends the rows of a part of a rule. To keep them few, it leaves out a top-level "all of", and collapses the
// parts that hold inside one that fails.
func (x *explanation) add(part *story.Explanation, depth int, folded bool) {
	switch isAll := part.Leaf == nil && strings.HasPrefix(part.Text, "all of") && len(part.Parts) > 0; {
	case len(x.rows) == maxExplanationRows:
		x.rows = append(x.rows, ui.Paragraph(ui.Note("and more")))
	case len(x.rows) > maxExplanationRows:
	case isAll && depth == 0:
		for i := range part.Parts {
			x.add(&part.Parts[i], 0, !part.Holds && part.Parts[i].Holds)
		}
	default:
		x.rows = append(x.rows, x.line(part, depth, folded))
		for i := 0; !folded && i < len(part.Parts); i++ {
			x.add(&part.Parts[i], depth+1, !part.Holds && part.Parts[i].Holds && part.Text != "not")
		}
	}
}

func (x *explanation) line(part *story.Explanation, depth int, folded bool) ui.Row {
	project := x.at.Story.Program().Project()
	icon, themeColor := paint.Ring, ui.Plain // a rule that does not hold is no error
	if part.Holds {
		icon, themeColor = paint.Check, ui.Green
	}
	text := ui.Mono(part.Text, themeColor)
	if part.Leaf != nil {
		if name, named := project.NameOf(part.Leaf); named {
			if part.Leaf.Op == expr.OpVariable {
				name = project.VariableAt(part.Leaf.Slot).FullName()
			}
			text.Tap = x.bench.To(name.Kind, name.Text)
		}
	} else if folded && len(part.Parts) > 0 {
		inner := make([]string, len(part.Parts))
		for i := range inner {
			inner[i] = part.Parts[i].Text
		}
		text.Text += ": " + strings.Join(inner, ", ")
	}
	line := ui.Line{
		Indent: float32(16 * min(depth, 8)), Pad: 2, Lead: []ui.Span{ui.Icon(icon, themeColor).WithFont(ui.Code)},
		Spans: []ui.Span{text},
	}
	if detail := part.Detail(); detail != "" {
		line.Spans = append(line.Spans, ui.Mono("("+detail+")", ui.Muted))
	}
	if title := granterTitle(project, part.Leaf); title != "" {
		line.Spans = append(line.Spans, ui.Note(title))
	}
	if !part.Holds {
		line.Spans = append(line.Spans, lastWrites(x.bench, x.at, part)...)
	}
	return line
}

// granterTitle gives the title of the one node that grants a key, where it says more than the key does.
func granterTitle(project *content.Project, leaf *expr.Node) string {
	if leaf == nil || leaf.Op != expr.OpKey || len(project.Keys[leaf.Slot].Nodes) != 1 {
		return ""
	}
	if title := project.Keys[leaf.Slot].Nodes[0].Title; !strings.EqualFold(strings.ReplaceAll(title, " ", "_"),
		leaf.Text) {
		return title
	}
	return ""
}

func lastWrites(bench *workbench.Workbench, at workbench.Moment, part *story.Explanation) (spans []ui.Span) {
	for _, entry := range at.Timeline.Causes(part, at.Index) {
		what := writeVerb(entry.Write)
		if len(part.Reads) > 1 {
			what = entry.Write.Name + " " + what
		}
		if entry.Step == nil {
			spans = append(spans, ui.Note(what+" from outside"))
		} else {
			spans = append(spans,
				ui.Link(what+" at "+workbench.Where(entry.Step.Place()), bench.ToStep(entry.Step)).WithFont(ui.Small))
		}
	}
	return spans
}

// writeVerb says what a write did, in a word.
func writeVerb(w *story.Write) string {
	switch {
	case w.Op == expr.OpVariable:
		return "set"
	case isRefund(w):
		return "refunded"
	case w.Op == expr.OpTaken || w.Op == expr.OpRank:
		return "taken"
	case w.After.Bool():
		return "granted"
	}
	return "revoked"
}

func isRefund(w *story.Write) bool {
	return (w.Op == expr.OpTaken || w.Op == expr.OpRank) && w.After.Int() < w.Before.Int()
}

// WriteChip shows a write as a chip, which leads to its step.
func WriteChip(bench *workbench.Workbench, w *story.Write) ui.Span {
	chip, kind := ui.Chip(w.Name+" "+w.Before.Quoted()+" → "+w.After.Quoted(), ui.Green), content.VariableName
	switch {
	case isRefund(w):
		chip, kind = ui.Chip("refunded "+w.Name+rankText(w, w.Before), ui.Amber), content.NodeName
	case w.Op == expr.OpTaken || w.Op == expr.OpRank:
		chip, kind = ui.Chip("took "+w.Name+rankText(w, w.After), ui.Purple), content.NodeName
	case w.Op == expr.OpKey && w.After.Bool():
		chip, kind = ui.Chip("+ "+w.Name, ui.Green), content.KeyName
	case w.Op == expr.OpKey:
		chip, kind = ui.Chip("− "+w.Name, ui.Amber), content.KeyName
	case w.After.Type() == expr.List:
		chip.Text = w.Name + listChange(" − ", w.Before, w.After) + listChange(" + ", w.After, w.Before)
	}
	if w.Step == nil {
		return chip.WithTap(bench.To(kind, w.Name))
	}
	return chip.WithTap(bench.ToStep(w.Step))
}

func rankText(w *story.Write, rank expr.Value) string {
	if w.Op != expr.OpRank {
		return ""
	}
	return ", rank " + rank.String()
}

// EffectChips shows what a take does to each stat. For any other write it gives nothing.
func EffectChips(bench *workbench.Workbench, w *story.Write) (chips []ui.Span) {
	node := bench.Content().Node(w.Name)
	if node == nil || w.Op != expr.OpTaken && w.Op != expr.OpRank || isRefund(w) {
		return nil
	}
	for _, effect := range node.Effects {
		chip := ui.Chip(effect.Stat.Name+" "+effect.Text(), ui.Purple)
		chips = append(chips, chip.WithTap(bench.To(content.StatName, effect.Stat.Name)))
	}
	return chips
}

func listChange(sign string, list, other expr.Value) (text string) {
	for item := range list.Items() {
		if !other.Contains(item) && len(text) < 200 {
			text += sign + item
		}
	}
	return text
}
