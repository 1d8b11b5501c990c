package exchange

import (
	"errors"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/plotline"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
)

// Exporters lists every format that can be written. The export command and the studio's menus follow from it.
var Exporters = []Exporter{
	{
		Name: "csv", Title: "as a table", Hint: "File. Import it again to bring edits back",
		Extensions: []string{".csv"}, Needs: NeedsTree, Export: exportTable,
	},
	{
		Name: "script", Title: "a script for actors", Hint: "File: one HTML page, which prints well",
		Extensions: []string{".html"}, Needs: NeedsSequences, Export: exportScript,
	},
	{
		Name: "plotline", Title: "for plotline", Hint: "File",
		Extensions: []string{".json"}, Needs: NeedsEither, Export: exportPlotline,
	},
}

// Exporter writes one format.
type Exporter struct {
	Name       string   // as --format takes it
	Title      string   // what follows “Export”, or “Export the tree”, in a menu
	Hint       string   // the label of the field that asks for the file
	Extensions []string // the usual one first
	Needs      Needs
	// Export gives the file, and what does not fit in it. An error among the problems is lost meaning or,
	// if there is no data, a fault of the project's that must be mended first.
	Export func(Subject) (data []byte, problems []content.Problem, err error)
}

// Needs says which part of a project an exporter writes.
type Needs uint8

// The parts that an exporter can need.
const (
	NeedsSequences Needs = iota
	NeedsTree
	NeedsEither // the tree if one is given, and otherwise the sequences
)

// Subject is what to export.
type Subject struct {
	Project *content.Project
	Tree    *content.Tree
	Name    string // stands in for a title that the project lacks
}

// ExporterNamed finds the exporter of a format.
func ExporterNamed(name string) (Exporter, bool) {
	i := slices.IndexFunc(Exporters, func(e Exporter) bool { return e.Name == name })
	if i < 0 {
		return Exporter{}, false
	}
	return Exporters[i], true
}

func exportTable(s Subject) ([]byte, []content.Problem, error) {
	return treetable.Export(s.Project, s.Tree), nil, nil
}

func exportScript(s Subject) ([]byte, []content.Problem, error) {
	if len(s.Project.Sequences) == 0 {
		return nil, nil, errors.New("the project has no sequences to make a script of")
	}
	page, err := screenplay.Page(s.Project, s.Name)
	return page, nil, err
}

func exportPlotline(s Subject) (data []byte, problems []content.Problem, _ error) {
	for _, problem := range s.Project.Problems {
		if problem.BlocksPlay() {
			problems = append(problems, problem)
		}
	}
	switch {
	case problems != nil:
	case s.Tree != nil:
		data, problems = plotline.Unlocks(s.Project, s.Tree)
	default:
		data, problems = plotline.Library(s.Project)
	}
	return data, problems, nil
}
