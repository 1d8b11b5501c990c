package exchange

import (
	"github.com/plotloom/plotloom/editor/exchange/plotline"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
)

// Script gives the dialog as a screenplay, on one HTML page. name stands in for a title that the project lacks.
func Script(p *content.Project, name string) ([]byte, error) { return screenplay.Page(p, name) }

// Plotline gives a tree as plotline's JSON or, if tree is nil, the sequences. The problems name what does not fit
// that shape, and an error among them is lost meaning. A project that cannot be played gives only its own errors.
func Plotline(p *content.Project, tree *content.Tree) (data []byte, problems []content.Problem) {
	for _, problem := range p.Problems {
		if problem.BlocksPlay() {
			problems = append(problems, problem)
		}
	}
	switch {
	case problems != nil:
		return nil, problems
	case tree != nil:
		return plotline.Unlocks(p, tree)
	}
	return plotline.Library(p)
}

// Table gives a tree as CSV that spreadsheets open as UTF-8, and that [UpdateTree] reads back.
func Table(p *content.Project, tree *content.Tree) []byte { return treetable.Export(p, tree) }
