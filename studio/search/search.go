// Package search is the pane that finds and replaces words across a project.
package search

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// Search is the pane.
type Search struct {
	bench         *workbench.Workbench
	fields, list  *ui.ListView
	dock          *ui.Dock
	find, replace *ui.Field
	query         edit.Query
	matches       []edit.Match
	at            int // the match last gone to, or -1
	job           ui.Job
}

// New makes the pane.
func New(bench *workbench.Workbench) *Search {
	s := &Search{
		bench: bench, find: ui.NewField("", "Find in lines, options, notes and titles"),
		replace: ui.NewField("", "Replace with"), at: -1,
	}
	s.fields, s.list = ui.NewListView(bench.Env, s.fieldRows), ui.NewListView(bench.Env, s.matchRows)
	s.fields.PadY, s.list.PadY = 6, 0
	s.dock = ui.NewDock(s.fields, ui.Top, 0.8, s.list)
	s.find.OnChange, s.find.OnSubmit, s.replace.OnSubmit = s.run, s.next, s.replaceAll
	s.replace.OnChange = s.dock.Invalidate
	bench.ContentChanged.Listen(s.run)
	return s
}

// Tab gives the pane as a tab.
func (s *Search) Tab() ui.Tab {
	return ui.Tab{Name: "Search", Page: s.dock.Container}
}

// Focus focuses the Find field. With toReplace it focuses the Replace field instead, if Find has text.
func (s *Search) Focus(toReplace bool) {
	field := s.find
	if toReplace && s.find.Text() != "" {
		field = s.replace
	}
	field.SelectAll()
	s.fields.Edit(field)
	s.fields.Focus()
}

// Busy reports whether a search is under way.
func (s *Search) Busy() bool { return s.job.Running() }

func (s *Search) run() {
	s.query.Text = s.find.Text()
	if s.query.Text == "" && s.matches == nil {
		s.job.Cancel()
		return
	}
	project, query := s.bench.Content(), s.query
	s.job.Start(s.bench.Env, func(ctx context.Context) func() {
		matches := edit.Search(ctx, project, query)
		return func() {
			s.matches, s.at = matches, -1
			s.list.Invalidate()
			s.dock.Invalidate()
		}
	})
}

func (s *Search) next() {
	if len(s.matches) > 0 {
		s.goTo((s.at+1)%len(s.matches), true)
		s.fields.Focus()
	}
}

// goTo shows a match. With stay, a node is shown in Source, since switching to Trees would move the focus to its
// canvas.
func (s *Search) goTo(i int, stay bool) {
	s.at = i
	s.list.Reveal(len(s.nameRows()) + i)
	if match := s.matches[i]; match.Step != nil {
		s.bench.ShowStep(match.Step)
	} else if name, named := s.bench.Content().NameAt(match.Place); named && (!stay || name.Kind != content.NodeName) {
		s.bench.ShowEdit(match.Place)
	} else {
		s.bench.ShowPlace(match.Place)
	}
}

func (s *Search) replaceAll() {
	s.bench.Flush()
	s.query.Text = s.find.Text()
	count := len(edit.Search(s.bench.Life, s.bench.Content(), s.query))
	if count == 0 {
		return
	}
	replaced := s.bench.Apply(edit.ReplaceMatches(s.query, s.replace.Text()))
	if replaced {
		s.bench.ShowMessage("Replaced in " + ui.Count(count, "place") + ".")
	}
}

func (s *Search) fieldRows() ui.Rows {
	toggle := func(label string, on *bool) ui.Span {
		return ui.Choice(label, *on, func() {
			*on = !*on
			s.run()
			s.dock.Invalidate()
		})
	}
	right := []ui.Span{
		toggle("case", &s.query.MatchCase), toggle("whole word", &s.query.WholeWord),
		ui.Note(ui.Number(len(s.matches)) + " found").Column(70), ui.Button("Replace all", s.replaceAll),
	}
	return ui.List(ui.Line{Body: ui.Columns(8, s.find.Framed(), s.replace.Framed()), Right: right})
}

func (s *Search) matchRows() ui.Rows {
	if s.query.Text == "" {
		return ui.List(ui.Paragraph(ui.Text("Searches the words of the whole project. " +
			"To change a name everywhere, rename it with F2.").WithColor(ui.Muted)))
	}
	return ui.Join(ui.List(s.nameRows()...), ui.Rows{Count: len(s.matches), At: func(i int) ui.Row {
		match := s.matches[i]
		right := []ui.Span{
			ui.Note(where(match)),
			ui.Link("Replace", func() { s.bench.Apply(edit.ReplaceMatches(s.query, s.replace.Text(), match)) }).
				WithFont(ui.Small),
		}
		return ui.Line{
			Body: excerpt(match), Right: right, Pad: 3, Selected: i == s.at, Tap: func() { s.goTo(i, false) },
		}
	}})
}

// nameRows offers to list or rename anything that the query names, since the search skips names.
func (s *Search) nameRows() (rows []ui.Row) {
	for _, name := range s.bench.NamesOf(strings.Trim(s.query.Text, "{ }")) {
		rows = append(rows, ui.Line{Pad: 3, Spans: []ui.Span{
			ui.Text("“" + name.Text + "” is the name of a " + string(name.Kind) + ".").WithColor(ui.Muted),
			ui.Link("List its uses", func() { s.bench.ShowUses(name) }),
			ui.Link("Rename it everywhere…", func() { s.bench.AskRename(name) }),
		}})
	}
	return rows
}

func where(match edit.Match) string {
	if match.Step != nil {
		return match.Step.Sequence.Name
	}
	return workbench.Where(content.Place{File: match.Place.File, Start: match.Place.Start})
}

// excerpt shows a match, marked, with what stands around it.
func excerpt(match edit.Match) ui.Row {
	const lead = 48
	before := match.Text[:match.Start]
	if utf8.RuneCountInString(before) > lead {
		before = "…" + strings.ToValidUTF8(before[len(before)-lead:], "")
	}
	return ui.RowFunc(func(p ui.Pen) float32 {
		height, found := ui.LineHeight(ui.Body), match.Text[match.Start:match.End]
		p.RoundRect(paint.Box(ui.Body.Measure(before)-1, 1, min(ui.Body.Measure(found)+2, p.Width), height-2), 3,
			p.Color(ui.Amber.Faded(0.3)))
		p.Write(ui.Body.Truncate(before+match.Text[match.Start:], p.Width), paint.Pt(0, height/2), ui.Body, ui.Plain)
		return height
	})
}
