package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
)

func (p *printer) balance(r *balanceReport) {
	if r.against != "" {
		p.movedNodes(r)
		p.groupsBelow(balance.CompareGroups(r.before, r.Result))
		p.targetsBelow(balance.CompareTargets(r.before, r.Result))
	} else {
		p.routes(r)
		if !r.IsTimeless() {
			p.groupsBelow(balance.CompareGroups(r.Result, r.Result))
		}
		p.targetsBelow(balance.CompareTargets(r.Result, r.Result))
		p.findings(r)
	}
	if r.goal != nil && r.Of(r.goal).Reachable {
		p.line()
		p.line(strong.f("Route to %s: ", r.goal.ID), plain.of(strings.Join(mapped(r.Of(r.goal).Steps, nodeID), ", ")))
		turns := mapped(r.Takes(r.Of(r.goal)), func(take balance.Take) string { return turnOrNever(take.Turn) })
		p.line(strong.of("In turns: "), plain.of(strings.Join(turns, ", ")))
	}
}

// routes lists the nodes in the order in which they can be had.
func (p *printer) routes(r *balanceReport) {
	order, shapes := make([]int, len(r.Routes)), r.Tree.Graph.Shape()
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &r.Routes[i], &r.Routes[j]
		if a.Reachable != b.Reachable {
			return len(b.Steps) - len(a.Steps)
		}
		return cmp.Or(cmp.Compare(a.Turn, b.Turn), cmp.Compare(a.Sum, b.Sum))
	})
	rows := [][]span{
		mapped([]string{"node", "tier", "cost", "route total", "takes", "turn", "most players", ""}, strong.of),
	}
	for _, i := range order {
		route := &r.Routes[i]
		row := []span{
			plain.of(route.Node.ID), plain.f("%d", shapes[i].Column+1), plain.of(costText(r.Result, route)),
			bad.of(totalText(r.Result, route)),
		}
		if route.Reachable {
			row[3].tone = plain
			row = append(row, plain.f("%d", len(route.Steps)), plain.of(turnText(route)),
				plain.of(spreadText(r.Pacing.All[i])))
			row = append(row, caution.of(r.remarks(route)))
		}
		rows = append(rows, row)
	}
	if slices.ContainsFunc(r.Tree.Nodes, func(node *content.Node) bool { return node.Ranks > 1 }) {
		rows[0] = slices.Insert(rows[0], 2, strong.of("ranks"))
		for row, i := range order {
			rows[row+1] = slices.Insert(rows[row+1], 2, plain.of(ranksText(r.Tree.Nodes[i])))
		}
	}
	isUnpaid := func(route balance.Route) bool { return route.Reachable && route.Turn == balance.Never }
	if r.IsTimeless() && !slices.ContainsFunc(r.Routes, isUnpaid) {
		const turn, remarks = 5, 7 // columns
		for i, row := range rows {
			rows[i] = slices.Delete(row, min(turn, len(row)), min(remarks, len(row)))
		}
	}
	p.table("", rows)
}

func (r *balanceReport) remarks(route *balance.Route) string {
	var remarks []string
	if outlier, is := r.outliers[route.Node]; is {
		remarks = append(remarks, outlier.String())
	}
	if len(route.Assumes) > 0 {
		remarks = append(remarks, "assumes "+strings.Join(route.Assumes, ", "))
	}
	return strings.Join(remarks, "; ")
}

func ranksText(node *content.Node) string {
	if node.Ranks == content.Unlimited {
		return "unlimited"
	}
	return strconv.Itoa(node.Ranks)
}

func (p *printer) findings(r *balanceReport) {
	if len(r.findings) > 0 {
		p.line()
	}
	for _, f := range r.findings {
		p.line(plain.of(f.Message), quiet.f(" [%s: %s]", f.Code, f.ID()))
	}
	if r.moreFindings > 0 {
		p.line(quiet.f("With --all: %s.", count(r.moreFindings, "more finding")))
	}
}

func (p *printer) movedNodes(r *balanceReport) {
	if len(r.changes) == 0 {
		p.line(plain.f("No cost, route total or turn differs from %s.", r.against))
		return
	}
	rows := [][]span{mapped([]string{"node", "cost", "route total", "turn", "median", ""}, strong.of)}
	for _, c := range r.changes {
		var note span
		before, after := figureTexts(r.before, c.Before), figureTexts(r.Result, c.After)
		switch {
		case c.Before == nil:
			note, before = good.of("new"), after
		case c.After == nil:
			note, after = bad.of("gone"), before
		default:
			note = quiet.of(otherChanges(c))
		}
		row := []span{plain.of(c.Node().ID)}
		for i, moved := range []bool{c.Cost, c.Total || c.Reachable, c.Turn, c.Median} {
			if moved {
				row = append(row, accent.of(before[i]+" → "+after[i]))
			} else {
				row = append(row, plain.of(after[i]))
			}
		}
		rows = append(rows, append(row, note))
	}
	p.table("", rows)
}

func figureTexts(r *balance.Result, route *balance.Route) []string {
	if route == nil {
		return nil
	}
	median := r.Pacing.All[economy.Index(route.Node)].Median
	return []string{costText(r, route), totalText(r, route), turnText(route), turnOrNever(median)}
}

// costText writes what a node's first rank costs on its route. A formula is shown as such only if there is no route.
func costText(r *balance.Result, route *balance.Route) string {
	if len(route.Steps) == 0 {
		return cmp.Or(route.Node.CostText(), "free")
	}
	amounts := mapped(route.Node.Cost, func(cost content.Amount) string {
		return priceText(r, route, cost) + " " + cost.Variable.Name
	})
	return cmp.Or(strings.Join(amounts, ", "), "free")
}

func totalText(r *balance.Result, route *balance.Route) string {
	var amounts []string
	for i, total := range totalsOf(r, route) {
		if route.Total[i] > 0 {
			amounts = append(amounts, total+" "+r.Resources[i].Variable.Name)
		}
	}
	text := cmp.Or(strings.Join(amounts, ", "), "free")
	if !route.Reachable {
		text = "no route"
	}
	if !route.Exact {
		return "~" + text
	}
	return text
}

func turnOrNever(turn int) string {
	if turn == balance.Never {
		return "never"
	}
	return strconv.Itoa(turn)
}

func turnText(route *balance.Route) string {
	text := turnOrNever(route.Turn)
	if route.Reachable && route.AtLeastTurn < route.Turn {
		return fmt.Sprintf("~%s (at least %d)", text, route.AtLeastTurn)
	}
	return text
}

// spreadText gives the turns of the middle half of the players who take a node.
func spreadText(s balance.Spread) string {
	if s.Share == 0 {
		return ""
	}
	text := strconv.Itoa(s.Lower)
	if s.Upper != s.Lower {
		text += "–" + strconv.Itoa(s.Upper)
	}
	if s.Share < 1 {
		text += fmt.Sprintf(" (%d%% take it)", max(1, int(s.Share*100)))
	}
	return text
}
