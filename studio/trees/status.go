package trees

import (
	"strings"

	"github.com/plotloom/plotloom/studio/ui"
)

// Status gives the workspace's line for the status bar.
func (w *Workspace) Status() string {
	if w.tree == nil {
		return "No trees"
	}
	parts := []string{w.tree.Title, w.shownText()}
	matching, taken := 0, 0
	for _, node := range w.inScope {
		if w.matches(node) {
			matching++
		}
	}
	if !w.filter.isEmpty() {
		parts = append(parts, "the filter leaves "+ui.Number(matching))
	}
	for _, node := range w.tree.Nodes {
		if w.bench.Play.Timeline != nil && w.bench.Play.Story().Taken(node.ID) {
			taken++
		}
	}
	if ranks := w.ranksTaken(w.tree.Nodes); ranks > taken {
		parts = append(parts, ui.Number(taken)+" taken, "+ui.Count(ranks, "rank"))
	} else if taken > 0 || len(w.targets) == 0 {
		parts = append(parts, ui.Number(taken)+" taken")
	}
	if len(w.targets) > 0 {
		parts = append(parts, ui.Number(w.simulation.met)+" of "+ui.Count(w.simulation.targets, "target")+" met")
	}
	return strings.Join(parts, " · ") + w.analysis.status()
}

// shownText says how much of the tree the canvas has.
func (w *Workspace) shownText() string {
	all := ui.Count(len(w.tree.Nodes), "node")
	share := w.scopeTitle + ": " + ui.Number(len(w.inScope)) + " of " + all
	switch {
	case w.scope.IsWhole():
		return all
	case w.scope.Focus != "":
		return "focused on " + share
	}
	return "inside " + share
}
