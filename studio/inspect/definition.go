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

// Definition shows a character, a variable or a key, and all that uses it.
func Definition(d *desk.Desk, name content.Name) ui.Rows {
	project := d.Content()
	place, defined := project.PlaceOf(name)
	if !defined {
		return ui.List(ui.Empty("The project has no " + string(name.Kind) + " “" + name.Text + "”."))
	}
	rows := []ui.Row{
		ui.Line{Spans: []ui.Span{ui.Text(name.Text).Set(ui.Title)}, Right: []ui.Span{ui.Chip(string(name.Kind), ui.Muted)}, Pad: 6},
		Fact("Defined at", ui.Link(desk.Where(place), func() { d.ShowPlace(place) })),
	}
	var note string
	switch name.Kind {
	case content.CharacterName:
		character := project.Character(name.Text)
		note, rows = character.Note, append(rows, Fact("Name", ui.Text(character.Name).In(SpeakerInk(character))))
	case content.VariableName:
		note, rows = project.Variable(name.Text).Note, append(rows, variableFacts(d, project.Variable(name.Text))...)
	case content.KeyName:
		note, rows = project.Key(name.Text).Note, append(rows, keyFacts(d, project.Key(name.Text))...)
	}
	if note != "" {
		rows = append(rows, Fact("Note", ui.Text(note)))
	}
	return ui.Join(ui.List(rows...), UseRows(d, name))
}

func variableFacts(d *desk.Desk, variable *content.Variable) []ui.Row {
	rows := []ui.Row{Fact("Starts as", ui.Mono(variable.Start.Quoted(), nil), ui.Note(variable.Start.Type().Noun()))}
	if variable.External {
		rows = append(rows, Fact("External", ui.Text("The game sets it.")))
	}
	if d.Play.Timeline != nil {
		if value, known := d.Play.Story().Value(variable.Name); known {
			rows = append(rows, Fact("In the play", ui.Mono(value.Quoted(), ui.Green)))
		}
	}
	return rows
}

func keyFacts(d *desk.Desk, key *content.Key) (rows []ui.Row) {
	if key.Held {
		rows = append(rows, Fact("At the start", HeldSign(true)))
	}
	if key.External {
		rows = append(rows, Fact("External", ui.Text("The game grants and revokes it.")))
	}
	switch {
	case key.Computed != nil && d.Play.IsCurrent():
		rows = append(rows, ui.Heading("Computed from"), Explanation(d, d.Play.Now(), d.Play.Story().Explain(key.Computed)))
	case key.Computed != nil:
		rows = append(rows, Fact("Computed", ui.Mono(key.Computed.Text, ui.Amber)))
	case d.Play.Timeline != nil:
		rows = append(rows, Fact("In the play", HeldSign(d.Play.Story().Holds(key.Name)).To(func() { d.Play.Toggle(key.Name) })))
	}
	return rows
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
		return section(heading+" · "+ui.Number(len(part)), ui.Each(part, func(use content.Use) ui.Row { return UseRow(d, use) }))
	}
	return ui.Join(group(actHeadings[name.Kind], true), group("Read by", false))
}

// UseRow shows one use, and leads to it.
func UseRow(d *desk.Desk, use content.Use) ui.Row {
	where, what, tap := desk.Where(use.Place), "", func() { d.ShowPlace(use.Place) }
	switch {
	case use.Step != nil:
		where, what, tap = use.Step.Sequence.Name, Summary(use.Step), d.ToStep(use.Step)
	case use.Node != nil:
		where, what, tap = use.Node.Tree.Title, use.Node.Title, d.To(content.NodeName, use.Node.ID)
	default:
		_, line := use.Place.File.Line(use.Place.Line())
		what = strings.TrimSpace(line)
	}
	return ui.Line{Spans: []ui.Span{ui.Text(what)}, Right: []ui.Span{ui.Note(where)}, Pad: 3, Cut: true, Tap: tap}
}

// Summary gives a step in one line.
func Summary(step *content.Step) string {
	if step.Verb == content.VerbSay || step.Verb == content.VerbOption {
		return step.Argument()
	}
	return strings.TrimSpace(step.Verb.String() + " " + step.Argument())
}
