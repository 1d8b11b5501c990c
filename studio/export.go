package studio

import (
	"bytes"
	"errors"

	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

func (s *Shell) askExport() {
	scene := s.current.Board().Scene()
	if scene == nil {
		s.say("There is no graph here to export.")
		return
	}
	s.desk.AskToWrite("Export the graph", "File: .svg, .png, .dot or .json", s.desk.Project.Name()+".svg", func(extension string) ([]byte, error) {
		write, known := draw.WriterFor(extension)
		if !known {
			return nil, errors.New("end the name with .svg, .png, .dot or .json")
		}
		var picture bytes.Buffer
		err := write(&picture, scene, s.Palette, graph.Marks{})
		return picture.Bytes(), err
	})
}

func (s *Shell) askExportScript() {
	name := s.desk.Project.Name()
	s.desk.AskToWrite("Export a script for actors", "File: one HTML page, which prints well", name+".html", func(string) ([]byte, error) {
		return exchange.Script(s.desk.Content(), name)
	})
}

// askExportPlotline exports the tree that Trees shows, or from any other workspace the sequences.
func (s *Shell) askExportPlotline() {
	s.desk.Flush()
	var tree *content.Tree
	what := "the sequences"
	if s.current == workspace(s.trees) {
		tree, what = s.desk.Content().Tree(s.desk.Recall("tree")), "this tree"
	}
	data, problems := exchange.Plotline(s.desk.Content(), tree)
	write := func() {
		s.desk.AskToWrite("Export "+what+" for plotline", "File", s.desk.Project.Name()+".json", func(string) ([]byte, error) { return data, nil })
	}
	switch {
	case data == nil:
		s.showReport(ui.Form{Title: "Mend the project's errors first"}, problems)
	case len(problems) > 0:
		s.showReport(ui.Form{Title: "Not all of it fits plotline's shape", Others: []ui.Span{ui.Button("Export what fits…", write)}}, problems)
	default:
		write()
	}
}
