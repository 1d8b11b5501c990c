// Package source shows a content file as its YAML.
package source

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

const gutter = 40

// Source is the pane.
type Source struct {
	*ui.Sheet
	desk *desk.Desk
	name string
	line int // the marked one, from 1
}

// New makes a pane that shows no file yet.
func New(d *desk.Desk) *Source {
	s := &Source{desk: d}
	s.Sheet = ui.NewSheet(d.Env, s.rows)
	s.Ground, s.PadX = ui.Background, 12
	d.ContentChanged.Listen(s.Invalidate)
	return s
}

// Tab gives the pane as a tab, which names the file.
func (s *Source) Tab() ui.Tab {
	return ui.Tab{Name: "Source", Page: s.Sheet, Actions: func() []ui.Span { return []ui.Span{ui.Note(s.name)} }}
}

// Show marks a place, and brings it into view.
func (s *Source) Show(place content.Place) {
	if place.File == nil {
		return
	}
	s.name, s.line = place.File.Name, place.Line()
	s.ScrollTo(s.line - 3)
	s.Invalidate()
}

func (s *Source) rows() ui.Rows {
	file := s.desk.Content().File(s.name)
	if file == nil {
		return ui.List(ui.Empty("The YAML of what you pick shows here."))
	}
	file = file.Latest()
	problems := map[int][]content.Problem{}
	for _, problem := range s.desk.Content().Problems {
		if problem.Place.File == file {
			problems[problem.Line] = append(problems[problem.Line], problem)
		}
	}
	return ui.Rows{Count: file.LineCount(), At: func(i int) ui.Row {
		rows := ui.Stack{s.lineRow(file, i+1)}
		for _, problem := range problems[i+1] {
			note := inspect.ProblemNote(problem)
			note.Indent = gutter
			rows = append(rows, note)
		}
		return rows
	}}
}

var leadingKey = regexp.MustCompile(`^[\s-]*[\pL\pN_ ]+:(\s|$)`)

func (s *Source) lineRow(file *source.File, line int) ui.Row {
	_, text := file.Line(line)
	if len(text) > 4000 {
		text = strings.ToValidUTF8(text[:4000], "") + "…"
	}
	keyEnd, ink := len(leadingKey.FindString(text)), ui.Plain
	if strings.HasPrefix(strings.TrimSpace(text), "#") {
		ink = ui.Muted
	}
	return ui.RowFunc(func(p ui.Pen) float32 {
		pitch, width := ui.LineHeight(ui.Code), p.Width-gutter
		hang := min(ui.Code.Measure(text[:len(text)-len(strings.TrimLeft(text, " -"))]+"  "), width/2)
		parts := ui.Code.Wrap(text, width, width-hang)
		height := pitch * float32(len(parts))
		if line == s.line {
			p.Fill(paint.Box(-12, 0, p.Width+24, height), p.Color(ui.Blue.Faded(0.15)))
		}
		number := strconv.Itoa(line)
		p.Write(number, paint.Pt(gutter-10-ui.Code.Measure(number), pitch/2), ui.Code, ui.Muted.Faded(0.6))
		for i, part := range parts {
			at, split := paint.Pt(gutter+hang*float32(min(i, 1)), (float32(i)+0.5)*pitch), min(max(keyEnd, part.Start), part.End)
			at.X += p.Write(text[part.Start:split], at, ui.Code, ui.Blue)
			p.Write(text[split:part.End], at, ui.Code, ink)
		}
		return height
	})
}
