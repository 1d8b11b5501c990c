package form

import (
	"errors"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Settings names the page of the project's own fields.
var Settings = content.Name{Kind: "project", Text: "Project"}

// Page is the form of a character, a variable, a param, a list, an item, a stat, a key or the project,
// with all that uses it.
type Page struct {
	*ui.ListView
	Form  *Form
	bench *workbench.Workbench
	name  content.Name
}

// NewPage makes a page that shows nothing yet.
func NewPage(bench *workbench.Workbench) *Page {
	p := &Page{bench: bench}
	p.ListView = ui.NewListView(bench.Env, p.rows)
	p.Form, p.PadX = New(bench, p.ListView), 20
	bench.ContentChanged.Listen(func() {
		p.name = bench.NameNow(p.name)
		if _, defined := bench.Content().PlaceOf(p.name); !defined && p.name != Settings {
			p.Form.Abandon()
		}
		p.Invalidate()
		if p.Editing() != nil {
			p.Labels() // before a later change can be taken for this one
		}
	})
	bench.Play.Changed.Listen(p.Invalidate)
	return p
}

// Show shows a name's form.
func (p *Page) Show(name content.Name) {
	if name != p.name {
		p.Edit(nil)
		p.Form.Clear()
		p.name = name
		p.ScrollTo(0)
	}
	p.Invalidate()
}

func (p *Page) rows() ui.Rows {
	bench, name, project := p.bench, p.name, p.bench.Content()
	if name == Settings {
		return ui.List(p.settingsRows()...)
	}
	place, defined := project.PlaceOf(name)
	if !defined {
		return ui.List(ui.Empty("The project has no " + string(name.Kind) + " “" + name.Text + "”."))
	}
	rows := []ui.Row{
		ui.Line{
			Spans: []ui.Span{ui.Text(name.Text).WithFont(ui.Title)},
			Right: []ui.Span{ui.Button("Rename", func() { bench.AskRename(name) })}, Pad: 2,
		},
		ui.Line{
			Spans: []ui.Span{
				ui.Note(string(name.Kind) + " ·"),
				ui.Link(workbench.Where(place), func() { bench.ShowPlace(place) }).WithFont(ui.Small),
			},
		},
	}
	note := ""
	switch name.Kind {
	case content.CharacterName:
		note, rows = project.Character(name.Text).Note, append(rows, p.characterRows(project.Character(name.Text))...)
	case content.VariableName, content.ParamName:
		note, rows = project.VariableNamed(name).Note, append(rows, p.variableRows(project.VariableNamed(name))...)
	case content.ListName:
		rows = append(rows, p.listRows(project.List(name.Text))...)
	case content.ItemName:
		rows = append(rows, p.itemRows(project.Item(name.Text))...)
	case content.KeyName:
		note, rows = project.Key(name.Text).Note, append(rows, p.keyRows(project.Key(name.Text))...)
	case content.StatName:
		note, rows = project.Stat(name.Text).Note, append(rows, p.Form.StatRows(project.Stat(name.Text))...)
	}
	if name.Kind != content.ListName && name.Kind != content.ItemName {
		rows = append(rows, p.Form.Row(Spec{
			Label: "Note", Value: note, Placeholder: "For writers; the game never sees it",
			Save: Defining(name, "note"),
		}))
	}
	if key := project.Key(name.Text); name.Kind != content.KeyName || key.Declared {
		rows = append(rows, ui.Line{
			Right: []ui.Span{
				ui.Link("Delete this "+string(name.Kind), func() { AskUndeclare(bench, name) }).WithFont(ui.Small).
					WithColor(ui.Red),
			}, Pad: 2,
		})
	}
	return ui.Join(ui.List(rows...), inspect.UseRows(bench, name))
}

// AskUndeclare deletes a definition, after showing what uses it.
func AskUndeclare(bench *workbench.Workbench, name content.Name) {
	var rows []ui.Row
	for _, use := range bench.Content().Uses(name) {
		if owner, _ := name.Split(); owner == "" || use.Step.Sequence.Name == owner { // what callers pass goes too
			rows = append(rows, inspect.UseLine(use))
		}
	}
	bench.AskDelete("the "+string(name.Kind)+" “"+name.Text+"”", edit.Undeclare(name), rows)
}

func (p *Page) toggle(label, field string, on bool) ui.Row {
	return ui.Checkbox(label, on, func() { p.bench.Apply(edit.Define(p.name, Flag(field, !on))) })
}

var hexColor = regexp.MustCompile(`^(#[\da-fA-F]{6})?$`)

// Swatches are the colours that the studio offers.
var Swatches = []struct{ Name, Hex string }{
	{"Red", "#f07470"}, {"Orange", "#e8904b"}, {"Yellow", "#e8c54b"}, {"Lime", "#a3cf5c"}, {"Green", "#5cc98b"},
	{"Teal", "#52c7c7"}, {"Blue", "#6ea8fe"}, {"Violet", "#9a93f5"}, {"Purple", "#d393f0"}, {"Pink", "#f08fbd"},
}

func (p *Page) characterRows(character *content.Character) []ui.Row {
	return []ui.Row{
		p.Form.Row(Spec{
			Label: "Name that players see", Value: character.Name, Placeholder: character.ID,
			Save: Defining(p.name, "name"),
		}),
		p.Form.colorField(p.name, character.Color), p.Form.swatches(p.name),
	}
}

func (f *Form) colorField(name content.Name, value string) ui.Row {
	return f.Row(Spec{Label: "Colour", Value: value, Placeholder: "Pick one below, or type #rrggbb",
		Code: true, Save: func(text string) (edit.Op, error) {
			if !hexColor.MatchString(text) {
				return nil, errors.New("a colour is # and six digits, as in #d393f0")
			}
			return Defining(name, "color")(text)
		}})
}

func (f *Form) swatches(name content.Name) ui.Row {
	colors := ui.Paragraph()
	for _, swatch := range Swatches {
		hex := swatch.Hex
		themeColor := func(palette *paint.Palette) color.NRGBA { return palette.Speaker("", hex) }
		colors.Spans = append(colors.Spans,
			ui.Icon(paint.Dot, themeColor).WithFont(paint.Regular.At(22)).WithTap(func() {
				f.bench.Apply(edit.Define(name, Optional("color", hex)))
			}))
	}
	return colors
}

var variableTypes = []struct {
	expr.Type
	label string
}{{expr.Int, "whole number"}, {expr.Float, "decimal"}, {expr.Bool, "true or false"}, {expr.String, "text"},
	{expr.List, "list"}, {expr.Sequence, "sequence"}}

// startingAs gives the fields of a variable that starts as a value.
func startingAs(value expr.Value) []edit.Field {
	fields := []edit.Field{{Name: "type"}, {Name: "start", Value: edit.Of(value)}}
	if value.Type() == expr.Sequence {
		fields[0].Value, fields[1].Value = edit.Text(expr.Sequence.String()), edit.Text(value.String())
	}
	return fields
}

// StartSpec gives the field for the value that a variable starts as.
func StartSpec(label string, variable *content.Variable) Spec {
	spec := Spec{Label: label, Value: variable.Start.String(), Code: true, Save: func(text string) (edit.Op, error) {
		value, err := expr.ParseValue(variable.Start.Type(), text)
		if err != nil {
			return nil, err
		}
		return edit.Define(variable.FullName(), startingAs(value)...), nil
	}}
	if variable.Start.Type() == expr.Sequence {
		spec.Syntax = complete.Sequences
	} else if variable.Start.Type() == expr.List {
		spec.Syntax, spec.Placeholder = complete.Items, "Items, with commas between them"
	}
	return spec
}

func (p *Page) variableRows(variable *content.Variable) []ui.Row {
	name, kind, types := p.name, variable.Start.Type(), ui.Paragraph()
	for _, choice := range variableTypes {
		chip := ui.Chip(choice.label, ui.Muted).WithTap(func() {
			value, err := expr.ParseValue(choice.Type, variable.Start.String())
			if start := p.bench.Content().Start; choice.Type == expr.Sequence && start != nil {
				value = expr.SequenceValue(start.Name)
			} else if err != nil || choice.Type == expr.List {
				value = expr.Zero(choice.Type)
			}
			p.bench.Apply(edit.Define(name, startingAs(value)...))
		})
		if choice.Type == kind {
			chip = chip.WithColor(ui.Blue).WithIcon(paint.Check).WithTap(nil)
		}
		types.Spans = append(types.Spans, chip)
	}
	if variable.Owner != "" {
		return []ui.Row{
			inspect.Fact("Belongs to", ui.Link(variable.Owner, p.bench.To(content.SequenceName, variable.Owner))),
			ui.Heading("Type"), types, p.Form.Row(StartSpec("Default", variable)),
		}
	}
	rows := []ui.Row{
		ui.Heading("Type"), types, p.Form.Row(StartSpec("Starts as", variable)),
		p.toggle("External: the game sets it", "external", variable.External),
	}
	if play := p.bench.Play; play.Timeline != nil {
		if value, known := play.Story().Value(variable.Name); known {
			rows = append(rows, inspect.Fact("In the play", ui.Mono(value.Quoted(), ui.Green)))
		}
	}
	return rows
}

func (p *Page) keyRows(key *content.Key) (rows []ui.Row) {
	computed := Spec{
		Label: "Computed from", Placeholder: "A rule, for a key that nothing grants", Syntax: complete.Rule,
		Save: Defining(p.name, "computed"),
	}
	if key.Computed != nil {
		computed.Value = key.Computed.Text
	} else {
		rows = append(rows, ui.Gap(8), p.toggle("Held at the start", "held", key.Held),
			p.toggle("External: the game grants and revokes it", "external", key.External))
	}
	if key.Computed != nil || !key.Held && !key.External && len(key.GrantedBy)+len(key.Nodes) == 0 {
		rows = append(rows, p.Form.Row(computed))
	}
	if play := p.bench.Play; play.Timeline != nil {
		held := inspect.HeldSign(play.Story().Holds(key.Name))
		if key.Computed == nil {
			held.Tap = func() { play.Toggle(key.Name) }
		}
		rows = append(rows, inspect.Fact("In the play", held))
	}
	return rows
}

func (p *Page) settingsRows() []ui.Row {
	project := p.bench.Content()
	header := func(field string) func(string) (edit.Op, error) {
		return func(text string) (edit.Op, error) { return edit.SetHeader(Optional(field, text)), nil }
	}
	start, entries := "", make([]string, len(project.Entries))
	if project.Start != nil {
		start = project.Start.Name
	}
	for i, entry := range project.Entries {
		entries[i] = entry.Name
	}
	return []ui.Row{
		ui.Line{Spans: []ui.Span{ui.Text("Project").WithFont(ui.Title)}, Pad: 4},
		ui.Paragraph(ui.Note(p.bench.Project.Path())),
		p.Form.Row(Spec{
			Label: "Title", Value: project.Title, Placeholder: p.bench.Project.Name(), Save: header("title"),
		}),
		p.Form.Row(Spec{Label: "Language", Value: project.Language, Placeholder: "en", Save: header("language")}),
		p.Form.Row(Spec{Label: "Starts at", Value: start, Syntax: complete.Sequences, Save: header("start")}),
		p.Form.Row(Spec{Label: "Entries", Value: strings.Join(entries, ", "),
			Placeholder: "Other sequences that the game starts by itself", Syntax: complete.Sequences,
			Save: func(text string) (edit.Op, error) {
				list, _ := ListOf(text)
				return edit.SetHeader(edit.Field{Name: "entries", Value: list}), nil
			}}),
		p.limitRow("Most calls inside one another", "32", func(l *content.Limits) *int { return &l.Depth }),
		p.limitRow("Most steps with no output", "10000", func(l *content.Limits) *int { return &l.Steps }),
		p.Form.Row(Spec{
			Label: "Your name on comments", Value: p.bench.ChosenAuthor(), Placeholder: p.bench.DefaultAuthor(),
			Save: func(text string) (edit.Op, error) {
				p.bench.ChooseAuthor(text)
				return nil, nil
			}}),
		ui.Paragraph(ui.Note("Your name is kept on this computer, for all your projects.")),
	}
}

// limitRow gives the field of one of the project's limits.
func (p *Page) limitRow(label, otherwise string, limit func(*content.Limits) *int) ui.Row {
	spec := Spec{Label: label, Placeholder: otherwise, Code: true, Save: func(text string) (edit.Op, error) {
		limits := p.bench.Content().Limits
		var err error
		*limit(&limits), err = strconv.Atoi(strings.TrimSpace(text))
		if text != "" && (err != nil || *limit(&limits) < 1) {
			return nil, errors.New("a limit is a whole number from 1")
		}
		var fields []edit.Field
		for _, f := range content.LimitFields {
			count := *f.Slot(&limits).(*int)
			if count > f.Most {
				return nil, errors.New("the most is " + ui.Number(f.Most))
			} else if count > 0 {
				fields = append(fields, edit.Field{Name: f.Name, Value: edit.Of(expr.IntValue(int64(count)))})
			}
		}
		if fields == nil {
			return edit.SetHeader(edit.Field{Name: "limits"}), nil
		}
		return edit.SetHeader(edit.Field{Name: "limits", Value: edit.Map(fields...)}), nil
	}}
	if count := *limit(new(p.bench.Content().Limits)); count > 0 {
		spec.Value = strconv.Itoa(count)
	}
	return p.Form.Row(spec)
}
