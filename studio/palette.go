package studio

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/sahilm/fuzzy"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/studio/ui"
)

const (
	palettePrompt = "Go to a sequence, line, key or command"
	// paletteRows is how many results show at once, and mostResults how many are kept.
	paletteRows = 12
	mostResults = 200
)

// destination is something that the palette can go to or run.
type destination struct {
	name, kind, detail string
	run                func()
}

type destinations []destination

func (d destinations) String(i int) string { return d[i].name }
func (d destinations) Len() int            { return len(d) }

// palette finds names and commands by fuzzy match, and lines by their words.
type palette struct {
	shell   *Shell
	field   *ui.Field
	all     destinations
	results destinations
	// picked is the result that Enter takes, and first the one at the top.
	picked, first int
}

func (s *Shell) openPalette() {
	p := &palette{shell: s, field: ui.NewField("", palettePrompt), all: s.destinations()}
	p.field.Font, p.field.OnChange, p.field.OnKey = ui.Prose, p.search, p.press
	p.field.OnSubmit = func() { p.take(p.picked) }
	sheet := ui.NewSheet(s.Env, p.rows)
	sheet.PadY = 12
	sheet.Edit(p.field)
	p.search()
	s.overlay.Open(sheet, 680)
}

func (s *Shell) destinations() (all destinations) {
	if s.desk != nil {
		project := s.desk.Content()
		add := func(kind content.NameKind, id, name, detail string) {
			all = append(all, destination{name, string(kind), detail, s.desk.To(kind, id)})
		}
		for _, sequence := range project.Sequences {
			add(content.SequenceName, sequence.Name, sequence.Name, sequence.Place.File.Name)
		}
		for _, node := range project.Nodes {
			add(content.NodeName, node.ID, node.Title, node.Tree.Title)
		}
		for _, character := range project.Characters {
			add(content.CharacterName, character.ID, character.Name, character.ID)
		}
		for _, variable := range project.Variables {
			add(content.VariableName, variable.Name, variable.Name, "")
		}
		for _, key := range project.Keys {
			add(content.KeyName, key.Name, key.Name, "")
		}
		for _, file := range project.Files {
			all = append(all, destination{file.Name, "file", "", func() { s.ShowPlace(content.Place{File: file}) }})
		}
	}
	for _, command := range s.commands {
		all = append(all, destination{command.Name, "command", command.Key.String(), command.Run})
	}
	for _, path := range recentProjects() {
		all = append(all, destination{projectName(path), "project", path, func() { s.Open(path) }})
	}
	return all
}

func (p *palette) search() {
	query := strings.ToLower(strings.TrimSpace(p.field.Text()))
	p.results, p.picked, p.first = nil, 0, 0
	// Names that hold the query as typed come first, then lines that do, and then the looser matches.
	var exact []int
	var loose destinations
	for _, match := range fuzzy.FindFrom(query, p.all) {
		switch found, name := p.all[match.Index], strings.ToLower(match.Str); {
		case name == query:
			exact = append(exact, match.Index)
		case strings.Contains(name, query) && len(p.results) < mostResults:
			p.results = append(p.results, found)
		case len(loose) < mostResults:
			loose = append(loose, found)
		}
	}
	slices.Sort(exact)
	for i, index := range exact {
		p.results = slices.Insert(p.results, i, p.all[index])
	}
	if p.results = slices.Concat(p.results, p.lines(query), loose); query == "" {
		p.results = p.all
	}
	p.shell.overlay.Invalidate()
}

func (p *palette) lines(query string) (found destinations) {
	d := p.shell.desk
	if d == nil || len(query) < 3 {
		return nil
	}
	for _, sequence := range d.Content().Sequences {
		for step := range sequence.Walk() {
			if (step.Verb == content.VerbSay || step.Verb == content.VerbOption) && strings.Contains(strings.ToLower(step.Text.Source), query) {
				if found = append(found, destination{step.Text.Source, "line", sequence.Name, d.ToStep(step)}); len(found) == mostResults {
					return found
				}
			}
		}
	}
	return found
}

func (p *palette) press(key ui.Key) bool {
	step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -paletteRows, fyne.KeyPageDown: paletteRows}[key.Name]
	p.picked = max(min(p.picked+step, len(p.results)-1), 0)
	if p.first = max(min(p.first, p.picked), p.picked-paletteRows+1); step != 0 {
		p.shell.overlay.Invalidate()
	}
	return step != 0
}

func (p *palette) take(i int) {
	if i < len(p.results) {
		p.shell.overlay.Close()
		p.results[i].run()
	}
}

func (p *palette) rows() ui.Rows {
	rows := []ui.Row{p.field.Framed(), ui.Gap(4)}
	for i := p.first; i < min(len(p.results), p.first+paletteRows); i++ {
		result := p.results[i]
		rows = append(rows, ui.Line{
			Lead: []ui.Span{ui.Note(result.kind).Column(70)}, Spans: []ui.Span{ui.Text(result.name)}, Right: []ui.Span{ui.Note(result.detail)},
			Indent: 6, Pad: 5, Cut: true, Selected: i == p.picked, Tap: func() { p.take(i) },
		})
	}
	if len(p.results) == 0 {
		rows = append(rows, ui.Say(ui.Text("Nothing matches.").In(ui.Muted)))
	}
	return ui.List(rows...)
}
