package trees

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/studio/ui"
)

// colorMode is what the cards are coloured by.
type colorMode uint8

const (
	byStatus colorMode = iota
	byGroup
	byRoute
	byTurn
	byMiss
)

var colorModeNames = []string{
	byStatus: "status", byGroup: "group", byRoute: "route cost", byTurn: "turn", byMiss: "miss of target",
}

const colorPreference = "tree colour by"

func (w *Workspace) recallColorMode() {
	w.colorMode = colorMode(max(slices.Index(colorModeNames, w.bench.Preference(colorPreference)), 0))
}

func (w *Workspace) colorCommands() (commands []ui.Command) {
	for mode, name := range colorModeNames {
		commands = append(commands, w.onTree("Colour the cards by "+name, ui.Key{}, false, func() {
			w.colorMode = colorMode(mode)
			w.bench.SetPreference(colorPreference, name)
			w.repaint()
		}))
		commands[mode].Checked = w.colorMode == colorMode(mode)
	}
	return commands
}

func (w *Workspace) tints() map[string]graph.Tint {
	switch {
	case w.colorMode == byGroup:
		return w.groupTints()
	case w.colorMode == byMiss:
		return w.missTints()
	case w.colorMode == byStatus || w.analysis.result == nil:
		return nil
	}
	return w.routeTints(w.analysis.result)
}

func (w *Workspace) groupTints() map[string]graph.Tint {
	tints, eras := map[string]graph.Tint{}, graph.Eras(w.tree)
	for _, node := range w.tree.Nodes {
		if group := graph.ColorGroup(node, eras); group != nil {
			tints[node.ID] = graph.Tint{Color: graph.GroupColor(group), Strength: 0.55}
		}
	}
	return tints
}

// missTints colours each node by its own target, or else by that of the first of its groups that has one.
func (w *Workspace) missTints() map[string]graph.Tint {
	tints := map[string]graph.Tint{}
	for _, node := range w.tree.Nodes {
		tint, found := w.targets[node.ID]
		for i := 0; i < len(node.Groups) && !found; i++ {
			tint, found = w.targets[graph.GroupID(node.Groups[i])]
		}
		if found {
			tints[node.ID] = graph.Tint{Tone: tint.Tone, Strength: tint.Strength}
		}
	}
	return tints
}

// targetMarks says how each target is met, by the id of its card or its band.
func targetMarks(targets []balance.Target) map[string]graph.Tint {
	const faint = 0.3
	marks := make(map[string]graph.Tint, len(targets))
	for _, target := range targets {
		id, median := target.ID(), "never"
		if target.Group != nil {
			id = graph.GroupID(target.Group)
		}
		if target.Median != balance.Never {
			median = ui.Number(target.Median)
		}
		mark := graph.Tint{Tone: graph.Good, Strength: faint, Text: ui.Number(target.Turn) + " · is " + median}
		if target.Entered {
			mark.Text = "entered " + mark.Text
		}
		if _, isMarked := marks[id]; isMarked && target.Met() {
			continue // a band has room for one of its group's two targets, and a miss matters more
		}
		if !target.Met() {
			mark.Tone, mark.Strength = graph.Broken, float32(min(faint+math.Abs(target.Miss()), 1))
		}
		marks[id] = mark
	}
	return marks
}

func (w *Workspace) routeTints(result *balance.Result) map[string]graph.Tint {
	measure := func(route *balance.Route) (value float64, text string, finite bool) {
		if w.colorMode == byTurn {
			return float64(route.Turn), "turn " + turnText(route), route.Reachable && route.Turn != balance.Never
		}
		return w.analysis.total(route, result), "route " + amountText(w.analysis.total(route, result)), route.Reachable
	}
	most := 1e-9
	for i := range result.Routes {
		if value, _, finite := measure(&result.Routes[i]); finite {
			most = max(most, value)
		}
	}
	tints := make(map[string]graph.Tint, len(result.Routes))
	for i := range result.Routes {
		tint := graph.Tint{Tone: graph.Broken, Strength: 0.4, Text: turnText(&result.Routes[i])}
		if value, text, finite := measure(&result.Routes[i]); finite {
			tint = graph.Tint{Tone: graph.Conditional, Strength: float32(value / most), Text: text}
		}
		tints[result.Routes[i].Node.ID] = tint
	}
	return tints
}
