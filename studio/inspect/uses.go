package inspect

import (
	"image/color"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// SpeakerInk gives a character's colour.
func SpeakerInk(character *content.Character) ui.Ink {
	return func(p *paint.Palette) color.NRGBA { return p.Speaker(character.ID, character.Color) }
}

// Fact shows a labelled value.
func Fact(label string, values ...ui.Span) ui.Row {
	return ui.Line{Lead: []ui.Span{ui.Note(label).Column(84)}, Spans: values, Pad: 3}
}

var actHeadings = map[content.NameKind]string{
	content.CharacterName: "Lines", content.VariableName: "Changed by", content.KeyName: "Granted or revoked by",
	content.NodeName: "Taken by", content.SequenceName: "Reached from",
}

// UseRows lists what acts on a name, and then what reads it.
func UseRows(d *desk.Desk, name content.Name) ui.Rows {
	uses := d.Content().Uses(name)
	if len(uses) == 0 {
		return ui.List(ui.Empty("Nothing uses it yet."))
	}
	group := func(heading string, acts bool) ui.Rows {
		part := slices.DeleteFunc(slices.Clone(uses), func(use content.Use) bool { return use.Acts != acts })
		return Section(heading+" · "+ui.Number(len(part)), ui.Each(part, func(use content.Use) ui.Row { return UseRow(d, use) }))
	}
	return ui.Join(group(actHeadings[name.Kind], true), group("Read by", false))
}

// UseRow shows one use, and leads to it.
func UseRow(d *desk.Desk, use content.Use) ui.Row {
	line := UseLine(use)
	switch {
	case use.Step != nil:
		line.Tap = d.ToStep(use.Step)
	case use.Node != nil:
		line.Tap = d.To(content.NodeName, use.Node.ID)
	default:
		line.Tap = func() { d.ShowPlace(use.Place) }
	}
	return line
}

// UseLine shows one use.
func UseLine(use content.Use) ui.Line {
	_, what := use.Place.File.Line(use.Place.Line())
	where := desk.Where(use.Place)
	if use.Step != nil {
		where, what = use.Step.Sequence.Name, Summary(use.Step)
	} else if use.Node != nil {
		where, what = use.Node.Tree.Title, use.Node.Title
	}
	return ui.Line{Spans: []ui.Span{ui.Text(strings.TrimSpace(what))}, Right: []ui.Span{ui.Note(where)}, Pad: 3, Cut: true}
}

// Summary gives a step in one line.
func Summary(step *content.Step) string {
	if step.Verb == content.VerbSay || step.Verb == content.VerbOption {
		return step.Argument()
	}
	return strings.TrimSpace(step.Verb.String() + " " + step.Argument())
}
