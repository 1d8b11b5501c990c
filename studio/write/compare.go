package write

import (
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/board"
)

// followComparison makes the workspace show what differs from another version.
func (w *Workspace) followComparison() {
	w.comparison.OnShow = w.showChange
	w.comparison.OnStart = func() {
		w.activate()
		w.bottomTabs.Open("Compare")
	}
	w.comparison.Changed.Listen(w.sidebar.Invalidate, w.bottomTabs.Invalidate, func() { w.markBoard() })
}

// markBoard marks the cards with the play and with the comparison.
func (w *Workspace) markBoard() graph.Marks {
	marks := board.FlowMarks(w.bench.Play.Now())
	marks.Tints = w.comparison.Tints
	w.board.Mark(marks)
	return marks
}

func (w *Workspace) showChange(change *changes.Change) {
	w.activate()
	_, exists := w.bench.Content().PlaceOf(change.Name)
	switch {
	case change.Name.Kind == content.SequenceName && exists:
		w.showReader()
		w.editorTabs.Open("Script")
		w.ShowName(change.Name)
		w.script.RevealChange(change)
	case exists || change.Name == changes.Settings:
		w.bench.ShowName(change.Name)
	default: // only the list has what is gone
		w.bottomTabs.Open("Compare")
	}
}
