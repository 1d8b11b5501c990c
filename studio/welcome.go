package studio

import (
	"path/filepath"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
)

func projectName(path string) string { return filepath.Base(path) }

func (s *Shell) welcomeRows() ui.Rows {
	if s.opening.Running() {
		return ui.List(ui.Gap(160), ui.Line{Spans: []ui.Span{ui.Text("Opening…").WithColor(ui.Muted)}, Centered: true})
	}
	card := func(icon paint.Icon, title, detail string, tap func()) ui.Row {
		return ui.Box{Fill: ui.Panel, PadX: 18, PadY: 14, Below: 14, Tap: tap, Row: ui.Stack{
			ui.Line{
				Lead:  []ui.Span{ui.Icon(icon, ui.Blue)},
				Spans: []ui.Span{ui.Text(title).WithFont(paint.Bold.At(15))}, Pad: 2,
			},
			ui.Paragraph(ui.Text(detail).WithColor(ui.Muted)),
		}}
	}
	page := ui.Stack{
		ui.Gap(70),
		ui.Paragraph(ui.Text("Plotloom").WithFont(paint.Bold.At(34))),
		ui.Paragraph(ui.Text("Branching dialog, the rules that gate it, and tech trees, in plain YAML.").
			WithFont(ui.Prose).WithColor(ui.Muted)),
		ui.Gap(28),
		ui.Columns(14,
			card(paint.Play, "Open the sample",
				"Your own copy of The Drowned Bell, a short game that uses every feature.", s.OpenSample),
			card(paint.Plus, "New project", "A folder with a small story and a small tree, to make your own.",
				s.askNew)),
		ui.Columns(14,
			card(paint.Search, "Open a project",
				"A folder of YAML files, or one file. You can also drop it on this window.", s.askOpen),
			card(paint.ArrowRight, "Import",
				"Bring in an ink, Yarn Spinner or Twine game, or a tech tree from a spreadsheet.", s.Import)),
		ui.Columns(14,
			card(paint.Play, "A 4X tree", "The Long River: four eras of research, with a growing income and targets.",
				s.openEmpire),
			card(paint.Play, "A talent tree", "The Stormwarden: ranks, gates and stats, with a trap and a tax to find.",
				s.openTalents)),
	}
	if recent := recentProjects(); len(recent) > 0 {
		page = append(page, ui.Heading("Recent"))
		for _, path := range recent {
			page = append(page, ui.Line{
				Spans: []ui.Span{ui.Text(projectName(path)), ui.Note(path)}, Pad: 5, Cut: true,
				Tap: func() { s.Open(path) },
			})
		}
	}
	return ui.List(ui.Narrow(700, page))
}
