package trees

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// parseFactor reads 0.5, ×2 or 80%.
func parseFactor(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(strings.TrimLeft(strings.TrimSpace(text), "×x*"), "%")
	factor, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		factor /= 100
	}
	if err != nil || !(factor >= 0 && factor <= 1e6) || strings.ContainsAny(number, "+-") {
		return 0, errors.New("give a factor such as 0.5, 2 or 80%")
	}
	return factor, nil
}

func scaled(cost []content.Amount, factor float64) []content.Amount {
	cost = slices.Clone(cost)
	for i, amount := range cost {
		exact := decimal.Round(amount.Value.Float() * factor)
		cost[i].Value = expr.FloatValue(math.Round(exact*1e6) / 1e6)
		if amount.Value.Type() == expr.Int {
			cost[i].Value = expr.IntValue(int64(min(math.Round(exact), 1<<62)))
		}
	}
	return cost
}

// askScale multiplies the costs of the selected nodes, or with none selected of all,
// and shows first what they would be.
func (w *Workspace) askScale() {
	const previewed = 10
	nodes := slices.DeleteFunc(slices.Clone(w.tree.Nodes), func(node *content.Node) bool {
		return len(node.Cost) == 0 || len(w.selected) > 0 && !slices.Contains(w.selected, node.ID)
	})
	field := ui.NewField("0.5", "Such as 0.5, 2 or 80%")
	preview := ui.RowFunc(func(p ui.Pen) float32 {
		factor, err := parseFactor(field.Text())
		if err != nil {
			factor = 1
		}
		rows := ui.Stack{ui.Gap(6)}
		for _, node := range nodes[:min(len(nodes), previewed)] {
			rows = append(rows, ui.Line{Spans: []ui.Span{ui.Text(node.Title)}, Cut: true, Pad: 1,
				Right: []ui.Span{
					ui.Mono(w.costText(node.Cost)+" →", ui.Muted),
					ui.Mono(w.costText(scaled(node.Cost, factor)), ui.Green),
				}})
		}
		if len(nodes) > previewed {
			rows = append(rows, ui.Paragraph(ui.Note("And "+ui.Number(len(nodes)-previewed)+" more.")))
		}
		return rows.Draw(p)
	})
	w.bench.Overlay.Ask(ui.Form{
		Title: "Scale the costs of " + ui.Count(len(nodes), "node"), Intro: "Whole numbers are rounded.",
		Rows:   []ui.Row{preview},
		Inputs: []ui.Input{{Label: "Multiply by", Field: field}}, Confirm: "Scale",
		Submit: func() error {
			factor, err := parseFactor(field.Text())
			if err != nil {
				return err
			}
			costs := map[string][]content.Amount{}
			for _, node := range nodes {
				if now := w.bench.Content().Node(node.ID); now != nil {
					costs[node.ID] = scaled(now.Cost, factor)
				}
			}
			return w.bench.Try(workbench.Edit{Op: edit.SetCosts(costs)})
		},
	})
}
