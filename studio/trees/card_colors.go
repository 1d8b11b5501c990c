package trees

import (
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph"
)

// colorMode is what the cards are coloured by.
type colorMode uint8

const (
	byStatus colorMode = iota
	byRoute
	byTurn
)

var colorModeNames = [...]string{byStatus: "Status", byRoute: "Route cost", byTurn: "Turn"}

func (w *Workspace) setColorMode(by colorMode) {
	w.colorMode = by
	w.repaint()
}

func (w *Workspace) tints() map[string]graph.Tint {
	result := w.analysis.result
	if w.colorMode == byStatus || result == nil {
		return nil
	}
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
