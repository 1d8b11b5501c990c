// Package script shows a sequence as a screenplay.
package script

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// Script is the pane.
type Script struct {
	*ui.Sheet
	desk     *desk.Desk
	sequence *content.Sequence
	items    []item
	selected *content.Step
}

// New makes a pane that shows nothing yet.
func New(d *desk.Desk) *Script {
	s := &Script{desk: d}
	s.Sheet = ui.NewSheet(d.Env, s.rows)
	s.PadX, s.OnKey = 20, s.press
	d.Play.Changed.Listen(s.Repaint)
	return s
}

// Show shows a sequence, or none. A newer version of the one shown keeps its scroll and its selection.
func (s *Script) Show(sequence *content.Sequence) {
	if s.sequence == nil || sequence == nil || s.sequence.Name != sequence.Name {
		s.selected = nil
		s.ScrollTo(0)
	} else if s.selected != nil {
		s.selected = s.desk.Current(s.selected)
	}
	if s.sequence, s.items = sequence, nil; sequence != nil {
		s.items = outline(nil, sequence.Steps, 0)
	}
	s.Invalidate()
}

// Select marks a step of the sequence shown, and brings it into view.
func (s *Script) Select(step *content.Step) {
	s.selected = step
	s.Reveal(1 + s.indexOf(step))
}

// Place gives where the selected step is, or else the sequence.
func (s *Script) Place() content.Place {
	switch {
	case s.selected != nil:
		return s.selected.Place()
	case s.sequence != nil:
		return s.sequence.Place
	}
	return content.Place{}
}

func (s *Script) indexOf(step *content.Step) int {
	return slices.IndexFunc(s.items, func(it item) bool { return it.step == step })
}

func (s *Script) press(key ui.Key) bool {
	way := map[ui.Key]int{ui.Bare(fyne.KeyUp): -1, ui.Bare(fyne.KeyDown): 1}[key]
	for i := s.indexOf(s.selected) + way; way != 0 && i >= 0 && i < len(s.items); i += way {
		if !s.items[i].isElse {
			s.Select(s.items[i].step)
			return true
		}
	}
	return false
}

func (s *Script) rows() ui.Rows {
	if s.sequence == nil {
		return ui.List(ui.Empty("Pick a card, or a sequence in the list, to read it here as a script."))
	}
	return ui.Join(ui.List(s.header()), ui.Each(s.items, s.row))
}

func (s *Script) header() ui.Row {
	name := s.sequence.Name
	rows := ui.Stack{
		ui.Line{Spans: []ui.Span{ui.Text(name).Set(ui.Title)}, Pad: 2, Right: []ui.Span{ui.Button("Play from here", func() {
			s.desk.Play.Start(name)
			s.desk.ShowPlayer()
		}).After(paint.Play)}},
		ui.Say(ui.Note(desk.Where(s.sequence.Place) + " · " + ui.Count(s.sequence.Lines, "line") + " · " + ui.Count(s.sequence.Words, "word"))),
	}
	if s.sequence.Place.File.Newer != nil {
		rows = append(rows, ui.Say(ui.Note("Its file cannot be read just now. This is the last version that could.").In(ui.Amber)))
	}
	for _, problem := range s.desk.ProblemsOf(nil) {
		if problem.Sequence == name {
			rows = append(rows, inspect.ProblemNote(problem))
		}
	}
	if len(s.items) == 0 {
		rows = append(rows, ui.Empty("This sequence has no steps yet."))
	}
	return append(rows, ui.Gap(6))
}
