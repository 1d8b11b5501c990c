package studio

import (
	"bytes"
	"errors"

	"github.com/plotloom/plotloom/editor/exchange"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/studio/ui"
)

// exportCommands are those of the File menu. The formats that need a tree are in the menu of Trees.
func (s *Shell) exportCommands() []ui.Command {
	commands := []ui.Command{{Menu: "File", Name: "Export the graph…", Apart: true, Run: s.askExportGraph}}
	for _, exporter := range exchange.Exporters {
		if exporter.Needs != exchange.NeedsTree {
			run := func() { s.askExport(exporter) }
			commands = append(commands, ui.Command{Menu: "File", Name: "Export " + exporter.Title + "…", Run: run})
		}
	}
	return commands
}

func (s *Shell) askExportGraph() {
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

// askExport exports the sequences or, where the format can hold one, the tree that Trees is showing.
func (s *Shell) askExport(exporter exchange.Exporter) {
	s.desk.Flush()
	subject := exchange.Subject{Project: s.desk.Content(), Name: s.desk.Project.Name()}
	what := ""
	if exporter.Needs == exchange.NeedsEither {
		what = "the sequences "
		if s.current == workspace(s.trees) {
			subject.Tree, what = subject.Project.Tree(s.desk.Recall("tree")), "this tree "
		}
	}
	data, problems, err := exporter.Export(subject)
	write := func() {
		s.desk.AskToWrite("Export "+what+exporter.Title, exporter.Hint, subject.Name+exporter.Extensions[0],
			func(string) ([]byte, error) { return data, err })
	}
	switch {
	case data == nil && err == nil:
		s.showReport(ui.Form{Title: "Mend the project's errors first"}, problems)
	case len(problems) > 0:
		title := "Not all of it fits " + exporter.Name + "'s shape"
		s.showReport(ui.Form{Title: title, Others: []ui.Span{ui.Button("Export what fits…", write)}}, problems)
	default:
		write()
	}
}
