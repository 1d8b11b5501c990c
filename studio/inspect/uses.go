package inspect

import (
	"image/color"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/progress"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// SpeakerColor gives a character's colour.
func SpeakerColor(character *content.Character) ui.ThemeColor {
	return func(p *paint.Palette) color.NRGBA { return p.Speaker(character.ID, character.Color) }
}

// SpeakerWidth is the width of a column of speakers.
const SpeakerWidth = 104

// Speaker says whose a step is: a character's, the narration's or an option. Any other step has no label.
func Speaker(step *content.Step) ui.Span {
	switch {
	case step.Speaker != nil:
		return ui.Capitals(step.Speaker.Name, SpeakerColor(step.Speaker))
	case step.Who != nil:
		return ui.Capitals("$"+step.Who.Name, ui.Purple)
	case step.Verb == content.VerbOption:
		return ui.Capitals("option", ui.Blue)
	case step.Verb == content.VerbSay:
		return ui.Capitals("narration", ui.Muted)
	}
	return ui.Span{}
}

// Fact shows a labelled value.
func Fact(label string, values ...ui.Span) ui.Row {
	return ui.Line{Lead: []ui.Span{ui.Note(label).Column(84)}, Spans: values, Pad: 3}
}

var actHeadings = map[content.NameKind]string{
	content.VariableName: "Changed by", content.KeyName: "Granted or revoked by",
	content.NodeName: "Taken or refunded by", content.SequenceName: "Reached from",
	content.StatName: "Changed by", content.GroupName: "Its nodes and refunds", content.TreeName: "Refunded by",
	content.ParamName: "Passed or changed by",
}

// UseRows lists what acts on a name, and then what reads it.
func UseRows(bench *workbench.Workbench, name content.Name) ui.Rows {
	uses := bench.Content().Uses(name)
	broken := brokenMentions(bench.Content(), name, uses)
	if len(uses)+len(broken) == 0 {
		return ui.List(ui.Empty("Nothing uses it yet."))
	}
	section := func(heading string, uses []content.Use) ui.Rows {
		rows := ui.Each(uses, func(use content.Use) ui.Row { return UseRow(bench, use) })
		return Section(heading+" · "+ui.Number(len(uses)), rows)
	}
	acts := slices.DeleteFunc(slices.Clone(uses), func(use content.Use) bool { return !use.Acts })
	reads := slices.DeleteFunc(slices.Clone(uses), func(use content.Use) bool { return use.Acts })
	first := section(actHeadings[name.Kind], acts)
	if name.Kind == content.CharacterName {
		lines := progress.Lines(bench.Content(), progress.Role{Character: name.Text})
		first = Section("Lines · "+ui.Number(len(lines)), LineRows(bench, lines))
	}
	return ui.Join(first, section("Read by", reads), section("Named in steps with errors", broken))
}

// brokenMentions gives the steps that mention a name, but have errors that keep them from counting as uses.
func brokenMentions(project *content.Project, name content.Name, known []content.Use) (uses []content.Use) {
	listed := map[*content.Step]bool{nil: true}
	sequence, word := name.Split()
	for _, use := range known {
		listed[use.Step] = true
	}
	for _, problem := range project.Problems {
		step := problem.Step
		if listed[step] || !step.Broken || sequence != "" && sequence != problem.Sequence {
			continue
		}
		_, line := problem.Place.File.Line(problem.Place.Line())
		if slices.Contains(strings.FieldsFunc(line, func(r rune) bool { return !expr.IsNameRune(r) }), word) {
			listed[step], uses = true, append(uses, content.Use{Place: step.Place(), Step: step})
		}
	}
	return uses
}

// UseRow shows one use, and leads to it.
func UseRow(bench *workbench.Workbench, use content.Use) ui.Row {
	line := UseLine(use)
	switch {
	case use.Step != nil:
		line.Tap = bench.ToStep(use.Step)
	case use.Node != nil:
		line.Tap = bench.To(content.NodeName, use.Node.ID)
	default:
		line.Tap = func() { bench.ShowPlace(use.Place) }
	}
	return line
}

// UseLine shows one use.
func UseLine(use content.Use) ui.Line {
	_, what := use.Place.File.Line(use.Place.Line())
	where := workbench.Where(use.Place)
	if use.Step != nil {
		where, what = use.Step.Sequence.Name, Summary(use.Step)
	} else if use.Node != nil {
		where, what = use.Node.Tree.Title, use.Node.Title
	}
	return ui.Line{
		Spans: []ui.Span{ui.Text(strings.TrimSpace(what))}, Right: []ui.Span{ui.Note(where)}, Pad: 3, Cut: true,
	}
}

// Summary gives a step in one line.
func Summary(step *content.Step) string {
	if step.IsPhrase() {
		return expr.Plain(step.Argument())
	}
	return strings.TrimSpace(step.Verb.String() + " " + step.Argument())
}
