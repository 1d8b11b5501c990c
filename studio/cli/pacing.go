package cli

import (
	"cmp"
	"math"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
)

// pacingJSON is what balance says of the simulated players, besides each node's spread.
type pacingJSON struct {
	Groups        []groupJSON        `json:"groups"`
	Targets       []targetJSON       `json:"targets"`
	Incomes       []incomeJSON       `json:"incomes"`
	Stats         []statRangeJSON    `json:"stats"`
	TargetChanges []targetChangeJSON `json:"target_changes,omitzero"`
	GroupChanges  []groupChangeJSON  `json:"group_changes,omitzero"`
}

type groupJSON struct {
	ID      string      `json:"id"`
	Pacing  *spreadJSON `json:"pacing"`
	Entered *spreadJSON `json:"entered"`
}

type incomeJSON struct {
	Resource string           `json:"resource"`
	Start    float64          `json:"start"`
	Steps    []incomeStepJSON `json:"steps"`
}

type incomeStepJSON struct {
	Turn   int     `json:"turn"`
	Income float64 `json:"income"`
	Node   string  `json:"node"`
	Rank   int     `json:"rank"`
}

type statRangeJSON struct {
	ID    string   `json:"id"`
	Start *float64 `json:"start"`
	End   *float64 `json:"end"`
}

func (r *balanceReport) pacingToJSON() pacingJSON {
	report := pacingJSON{
		Groups: []groupJSON{}, Targets: mapped(r.Pacing.Targets, targetToJSON),
		Incomes: mapped(r.Pacing.Incomes, func(income balance.Income) incomeJSON {
			return incomeJSON{income.Resource.Name, income.Start, mapped(income.Steps, incomeStepToJSON)}
		}),
		Stats: mapped(r.Pacing.Stats, func(s balance.StatRange) statRangeJSON {
			return statRangeJSON{s.Stat.Name, finiteOrNull(s.Start), finiteOrNull(s.End)}
		}),
	}
	for i, group := range r.Tree.Groups {
		report.Groups = append(report.Groups, groupJSON{ID: group.Name})
		if spread := spreadJSON(r.Pacing.Groups[i]); spread.Share > 0 {
			report.Groups[i].Pacing, report.Groups[i].Entered = &spread, new(spreadJSON(r.Pacing.Entries[i]))
		}
	}
	if r.against != "" {
		report.TargetChanges = mapped(balance.CompareTargets(r.before, r.Result), targetChangeToJSON)
		report.GroupChanges = mapped(balance.CompareGroups(r.before, r.Result), groupChangeToJSON)
	}
	return report
}

func incomeStepToJSON(step balance.IncomeStep) incomeStepJSON {
	return incomeStepJSON{step.Turn, step.Income, step.Node.ID, step.Rank}
}

func finiteOrNull(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// movesJSON is what a comparison says of a node, besides its routes.
type movesJSON struct {
	MedianBefore *int     `json:"median_before"`
	MedianAfter  *int     `json:"median_after"`
	Moved        []string `json:"moved"`
}

func movesOf(c balance.Change) movesJSON {
	moves := movesJSON{turnJSON(c.MedianBefore), turnJSON(c.MedianAfter), []string{}}
	for _, figure := range []struct {
		name  string
		moved bool
	}{
		{"cost", c.Cost}, {"total", c.Total}, {"turn", c.Turn}, {"reachable", c.Reachable},
		{"median", c.Median}, {"effects", c.Effects}, {"ranks", c.Ranks}, {"target", c.Target},
	} {
		if figure.moved {
			moves.Moved = append(moves.Moved, figure.name)
		}
	}
	return moves
}

// otherChanges writes those of a node's changes that have no column.
func otherChanges(c balance.Change) string {
	var notes []string
	before, after := c.Before.Node, c.After.Node
	if before.ID != after.ID {
		notes = append(notes, "was "+before.ID)
	}
	if c.Ranks {
		notes = append(notes, "ranks "+ranksText(before)+" → "+ranksText(after))
	}
	if c.Effects {
		notes = append(notes, effectsText(before)+" → "+effectsText(after))
	}
	return strings.Join(notes, "; ")
}

func effectsText(node *content.Node) string {
	texts := mapped(node.Effects, func(e content.Effect) string { return e.Stat.Name + " " + e.Text() })
	return cmp.Or(strings.Join(texts, ", "), "no effects")
}
